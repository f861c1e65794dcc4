#include <algorithm>
#include <cstring>
#include <random>

#include "runtime/abi/core.h"
#include "tests/acl_compat/acl/fixture.h"

namespace foothill::test {
namespace {

using MemoryTest = AclTest;

constexpr auto kPolicy = ACL_MEM_MALLOC_HUGE_FIRST;
constexpr size_t kMiB = size_t{1} << 20;

uint8_t* Malloc(size_t bytes) {
  void* pointer = nullptr;
  EXPECT_OK(aclrtMalloc(&pointer, bytes, kPolicy));
  return static_cast<uint8_t*>(pointer);
}

bool Holds(const uint8_t* bytes, size_t count, uint8_t value) {
  return bytes[0] == value && std::memcmp(bytes, bytes + 1, count - 1) == 0;
}

// Whether an instruction may touch the range.
aclError Reach(aclrtStream stream, const void* pointer, uint64_t bytes) {
  EXPECT_OK(Launch(stream, [=] { abi::CheckRange("Test", abi::AddressOf(pointer), bytes, 1); }));
  return aclrtSynchronizeStream(stream);
}

TEST_F(MemoryTest, RefusesBadRequests) {
  void* pointer = nullptr;
  EXPECT_REFUSED(aclrtMalloc(&pointer, 0, kPolicy), 100000, "size is 0");
  EXPECT_EQ(aclrtMallocHost(&pointer, 0), 100000);
  EXPECT_EQ(aclrtMalloc(nullptr, 8, kPolicy), 100000);
  EXPECT_EQ(aclrtMallocHost(nullptr, 8), 100000);
  for (const size_t bytes : {size_t{1} << 50, SIZE_MAX, SIZE_MAX - 40}) {
    EXPECT_REFUSED(aclrtMallocHost(&pointer, bytes), 207001, "out of memory");
    EXPECT_EQ(aclrtMalloc(&pointer, bytes, kPolicy), 207001);
  }
  EXPECT_REFUSED(aclrtMalloc(&pointer, size_t{1} << 40, kPolicy), 207001, "1099511627776 bytes");
  EXPECT_EQ(pointer, nullptr);
}

TEST_F(MemoryTest, RefusesBadFrees) {
  uint8_t* freed = Malloc(100);
  EXPECT_OK(aclrtFree(freed));
  OnDevice<uint8_t>(100);
  EXPECT_REFUSED(aclrtFree(freed), 107000, "freed already");
  EXPECT_EQ(aclrtFree(nullptr), 100000);
  EXPECT_EQ(aclrtFreeHost(nullptr), 100000);
  EXPECT_REFUSED(aclrtFreeHost(trace_), 107000, "is device memory");
  EXPECT_REFUSED(aclrtFree(Pinned()), 107000, "is pinned host memory");
  EXPECT_REFUSED(aclrtFree(trace_ + 1), 107000, "8 bytes inside");
  EXPECT_REFUSED(aclrtFree(&freed), 107000, "was not allocated");
}

TEST_F(MemoryTest, KernelsReachThePaddingAndNoFurther) {
  auto* padded = OnDevice<uint8_t>(33);
  EXPECT_OK(Reach(stream_, padded, 96));
  EXPECT_EQ(Reach(stream_, padded, 97), 507035);
  EXPECT_EQ(Reach(stream_, Pinned(), 8), 507035);
  void* exact[2] = {};
  EXPECT_OK(aclrtMallocAlign32(&exact[0], 33, kPolicy));
  EXPECT_OK(aclrtMallocWithCfg(&exact[1], 33, ACL_MEM_MALLOC_HUGE1G_ONLY, nullptr));
  for (void* pointer : exact) {
    EXPECT_OK(Reach(stream_, pointer, 64));
    EXPECT_EQ(Reach(stream_, pointer, 65), 507035);
    EXPECT_OK(aclrtFree(pointer));
    EXPECT_EQ(Reach(stream_, pointer, 1), 507035);
  }
}

TEST_F(MemoryTest, RandomBlocksAreAlignedPoisonedAndApart) {
  struct Block {
    uint8_t* pointer;
    size_t bytes;
    uint8_t mark;
  };
  std::mt19937 random(1);
  std::vector<Block> live;
  for (int step = 0; step < 4000 || !live.empty(); ++step) {
    if (step < 4000 && random() % 100 >= live.size()) {
      const size_t bytes = 1 + random() % (size_t{1} << random() % 20);
      const Block block{Malloc(bytes), bytes, static_cast<uint8_t>(step % 255)};
      ASSERT_EQ(reinterpret_cast<uintptr_t>(block.pointer) % 64, 0);
      ASSERT_TRUE(Holds(block.pointer, bytes + 32, 0xFF)) << "step " << step;
      std::memset(block.pointer, block.mark, bytes + 32);
      live.push_back(block);
    } else {
      std::swap(live[random() % live.size()], live.back());
      ASSERT_TRUE(Holds(live.back().pointer, live.back().bytes + 32, live.back().mark));
      EXPECT_OK(aclrtFree(live.back().pointer));
      live.pop_back();
    }
  }
}

TEST_F(MemoryTest, UntouchedMemoryCostsNothingYetCountsAgainstTheDevice) {
  size_t free_before = 0;
  size_t free = 0;
  size_t total = 0;
  EXPECT_OK(aclrtGetMemInfo(ACL_HBM_MEM, &free_before, &total));
  const int64_t resident = ProcessStatus("VmRSS");
  uint8_t* huge = Malloc(8192 * kMiB);
  EXPECT_OK(aclrtMemset(huge + 5000 * kMiB, kMiB, 1, kMiB));
  EXPECT_TRUE(Holds(huge + 8191 * kMiB, kMiB, 0xFF));
  EXPECT_LT(ProcessStatus("VmRSS") - resident, 64 * 1024);

  EXPECT_OK(aclrtGetMemInfo(ACL_HBM_MEM, &free, &total));
  EXPECT_EQ(free_before - free, 8192 * kMiB + 32);
  void* rest = nullptr;
  EXPECT_EQ(aclrtMallocAlign32(&rest, free + 1, kPolicy), 207001);
  EXPECT_OK(aclrtFree(huge));
  aclrtMemUsageInfo usage{};
  size_t entries = 0;
  EXPECT_OK(aclrtGetMemUsageInfo(0, &usage, 1, &entries));
  EXPECT_EQ(usage.curMemSize, total - free_before);
  EXPECT_GE(usage.memPeakSize, 8192 * kMiB);
}

TEST_F(MemoryTest, ConfigurationChoosesTheDevice) {
  aclrtMallocAttribute attribute{ACL_RT_MEM_ATTR_DEVICE_ID, {.deviceId = 1}};
  aclrtMallocConfig config{&attribute, 1};
  void* pointer = nullptr;
  EXPECT_OK(aclrtMallocWithCfg(&pointer, 64, kPolicy, &config));
  EXPECT_REFUSED(aclrtMemcpy(trace_, 8, pointer, 8, ACL_MEMCPY_DEFAULT), 107000, "from device 1");
  EXPECT_OK(aclrtMemFlush(pointer, 64));
  EXPECT_OK(aclrtFree(pointer));
  EXPECT_EQ(aclrtMemInvalidate(pointer, 64), 107000);
}

TEST_F(MemoryTest, OnlyFreeWithDevSyncWaits) {
  {
    const Gate gate(nullptr);
    uint8_t* pointer = Malloc(8);
    EXPECT_OK(aclrtMemset(pointer, 8, 0, 8));
    EXPECT_OK(aclrtMemcpy(trace_, 8, pointer, 8, ACL_MEMCPY_DEVICE_TO_DEVICE));
    EXPECT_OK(aclrtFree(pointer));
    EXPECT_FALSE(IsIdle(nullptr));
  }
  EXPECT_OK(LaunchDigit(stream_, trace_, 1));
  EXPECT_OK(aclrtFreeWithDevSync(Malloc(8)));
  EXPECT_EQ(*trace_, 1);
  void* host = nullptr;
  EXPECT_OK(aclrtMallocHostWithCfg(&host, 8, nullptr));
  EXPECT_OK(LaunchDigit(stream_, trace_, 2));
  EXPECT_OK(aclrtFreeHostWithDevSync(host));
  EXPECT_EQ(*trace_, 12);
}

}  // namespace
}  // namespace foothill::test
