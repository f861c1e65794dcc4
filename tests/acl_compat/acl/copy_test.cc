#include <algorithm>
#include <cstring>
#include <random>

#include "tests/acl_compat/acl/fixture.h"

namespace foothill::test {
namespace {

using CopyTest = AclTest;

constexpr auto kToDevice = ACL_MEMCPY_HOST_TO_DEVICE;
constexpr auto kToHost = ACL_MEMCPY_DEVICE_TO_HOST;

TEST_F(CopyTest, CountZeroComesBeforeEveryCheck) {
  OnNewThread([] {
    EXPECT_OK(aclrtMemcpy(nullptr, 0, nullptr, 0, kToDevice));
    EXPECT_OK(aclrtMemcpyAsync(nullptr, 0, nullptr, 0, kToDevice, nullptr));
    EXPECT_OK(aclrtMemcpy2d(nullptr, 0, nullptr, 0, 0, 1, kToDevice));
    EXPECT_OK(aclrtMemset(nullptr, 0, 0, 0));
    EXPECT_OK(aclrtMemsetAsync(nullptr, 0, 0, 0, nullptr));
  });
}

TEST_F(CopyTest, RefusesBadOperands) {
  char host[256] = {};
  void* freed = nullptr;
  EXPECT_OK(aclrtMalloc(&freed, 8, ACL_MEM_MALLOC_HUGE_FIRST));
  EXPECT_OK(aclrtFree(freed));
  const struct {
    void* to;
    size_t room;
    const void* from;
    size_t count;
    aclError code;
    const char* cause;
  } cases[] = {
      {nullptr, 8, host, 8, 100000, "dst is null"},
      {trace_, 8, nullptr, 8, 100000, "src is null"},
      {trace_, 7, host, 8, 107000, "destMax is 7"},
      {trace_, 256, host, 65, 107000, "dst: 65 bytes at offset 0 run past"},
      {trace_ + 4, 256, host, 33, 107000, "at offset 32"},
      {trace_, SIZE_MAX, host, SIZE_MAX, 107000, "run past"},
      {freed, 8, host, 8, 107000, "has been freed"},
      {trace_, 8, reinterpret_cast<void*>(0x1234), 8, 107000, "not all mapped"},
  };
  for (const auto& [to, room, from, count, code, cause] : cases) {
    EXPECT_REFUSED(aclrtMemcpy(to, room, from, count, kToDevice), code, cause);
    EXPECT_REFUSED(aclrtMemcpyAsync(to, room, from, count, kToDevice, stream_), code, cause);
    if (from != host) continue;
    EXPECT_EQ(aclrtMemset(to, room, 0, count), code);
    EXPECT_EQ(aclrtMemsetAsync(to, room, 0, count, stream_), code);
  }
  EXPECT_REFUSED(aclrtMemcpy(trace_, 8, host, 8, ACL_MEMCPY_INTER_DEVICE_TO_DEVICE), 100000,
                 "kind");
}

TEST_F(CopyTest, AddressesDecideTheDirection) {
  uint64_t pageable = 5;
  uint64_t* pinned = Pinned();
  EXPECT_OK(aclrtMemcpy(trace_, 8, &pageable, 8, kToHost));
  EXPECT_OK(aclrtMemcpy(trace_, 8, trace_, 8, kToHost));
  EXPECT_OK(aclrtMemcpyAsync(pinned, 8, trace_, 8, kToDevice, stream_));
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_EQ(*pinned, 5);
  for (const auto kind : {ACL_MEMCPY_DEVICE_TO_DEVICE, ACL_MEMCPY_DEFAULT}) {
    EXPECT_OK(aclrtMemcpyAsync(trace_, 8, &pageable, 8, kind, stream_));
    EXPECT_OK(aclrtMemcpyAsync(&pageable, 8, trace_, 8, kind, stream_));
  }
  EXPECT_REFUSED(aclrtMemcpyAsync(trace_, 8, &pageable, 8, kToHost, stream_), 107000, "kind");
  EXPECT_EQ(aclrtMemcpyAsync(&pageable, 8, trace_, 8, kToDevice, stream_), 107000);
  EXPECT_EQ(aclrtMemcpyAsync(pinned, 8, &pageable, 8, ACL_MEMCPY_HOST_TO_HOST, stream_), 207000);
}

TEST_F(CopyTest, PinnedMemoryIsReadInStreamOrderAndStagedMemoryAtOnce) {
  uint64_t* pinned = Pinned();
  uint64_t* staged_to = OnDevice();
  uint64_t staged = 3;
  Gate gate(stream_);
  EXPECT_OK(aclrtMemcpyAsync(trace_, 8, pinned, 8, kToDevice, stream_));
  EXPECT_OK(LaunchDigit(stream_, trace_, 2));
  EXPECT_OK(aclrtMemcpyAsync(pinned, 8, trace_, 8, kToHost, stream_));
  EXPECT_OK(aclrtMemcpyAsync(staged_to, 8, &staged, 8, ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE, stream_));
  *pinned = staged = 1;
  gate.Open();
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_EQ(*pinned, 12);
  EXPECT_EQ(*staged_to, 3);
}

TEST_F(CopyTest, PageableCopySynchronizesItsStream) {
  uint64_t pageable = 0;
  EXPECT_OK(LaunchDigit(stream_, trace_, 7));
  EXPECT_OK(aclrtMemcpyAsync(&pageable, 8, trace_, 8, kToHost, stream_));
  EXPECT_EQ(pageable, 7);
  EXPECT_OK(LaunchFault(stream_));
  EXPECT_EQ(aclrtMemcpyAsync(&pageable, 8, trace_, 8, kToHost, stream_), 507035);
}

TEST_F(CopyTest, MemoryFreedBeforeItsCopyRunsFailsTheStream) {
  void* pinned = nullptr;
  EXPECT_OK(aclrtMallocHost(&pinned, 8));
  Gate gate(stream_);
  EXPECT_OK(aclrtMemcpyAsync(trace_, 8, pinned, 8, kToDevice, stream_));
  EXPECT_OK(aclrtFreeHost(pinned));
  gate.Open();
  EXPECT_REFUSED(aclrtSynchronizeStream(stream_), 507013, "before freeing");
  EXPECT_EQ(*trace_, 0);
}

TEST_F(CopyTest, RandomRectanglesMatchAPlainLoop) {
  constexpr size_t kBytes = 24 << 20;  // Enough for several steps, on several threads.
  auto* from = Pinned<uint8_t>(kBytes);
  auto* to = OnDevice<uint8_t>(kBytes);
  std::vector<uint8_t> expected(kBytes);
  std::mt19937 random(2);
  std::generate_n(from, 4099, random);
  for (size_t done = 4099; done < kBytes; done *= 2) {
    std::memcpy(from + done, from, std::min(done, kBytes - done));
  }
  for (int round = 0; round < 12; ++round) {
    const size_t width = 1 + random() % 3000;
    const size_t to_pitch = width + random() % 100;
    const size_t from_pitch = width + random() % 100;
    const size_t rows = kBytes / (width + 100) / (round < 6 ? 1 : 1 + random() % 1000);
    for (size_t row = 0; row < rows; ++row) {
      std::memcpy(&expected[row * to_pitch], from + row * from_pitch, width);
    }
    EXPECT_OK(round % 3 == 0 ? aclrtMemcpy2d(to, to_pitch, from, from_pitch, width, rows, kToDevice)
                             : aclrtMemcpy2dAsync(to, to_pitch, from, from_pitch, width, rows,
                                                  kToDevice, stream_));
    EXPECT_OK(aclrtSynchronizeStream(stream_));
    ASSERT_EQ(std::memcmp(to, expected.data(), kBytes), 0) << "round " << round;
  }
  EXPECT_REFUSED(aclrtMemcpy2d(to, 4, from, 8, 5, 2, kToDevice), 100000, "width is 5");
  EXPECT_REFUSED(aclrtMemcpy2d(to, SIZE_MAX / 2 + 1, from, 8, 8, 3, kToDevice), 107000, "past");
  EXPECT_REFUSED(aclrtMemcpy2d(to, 1, from, 1, 1, 6 << 20, kToDevice), 107000, "height");
  EXPECT_EQ(aclrtMemcpy2d(to, 8, trace_, 8, 8, 1, ACL_MEMCPY_DEVICE_TO_DEVICE), 207000);
}

TEST_F(CopyTest, BatchIsCheckedWholeThenCopied) {
  uint64_t* device = OnDevice(3);
  uint64_t* pinned = Pinned(2);
  uint64_t pageable = 3;
  pinned[0] = 1;
  pinned[1] = 2;
  void* to[] = {device + 2, device + 1, device};
  void* from[] = {pinned, pinned + 1, &pageable};
  size_t sizes[] = {8, 8, 8};
  const aclrtMemLocation on_device{0, ACL_MEM_LOCATION_TYPE_DEVICE};
  const aclrtMemLocation on_host{0, ACL_MEM_LOCATION_TYPE_HOST};
  aclrtMemcpyBatchAttr attrs[] = {{on_device, on_host, {}}, {on_host, on_device, {}}};
  size_t starts[] = {0, 2};
  size_t failed = 0;
  EXPECT_REFUSED(aclrtMemcpyBatch(to, sizes, from, sizes, 3, attrs, starts, 2, &failed), 107000,
                 "attrs[1]");
  EXPECT_EQ(failed, 2);
  EXPECT_EQ(device[2], 0);
  EXPECT_REFUSED(aclrtMemcpyBatchV2(to, sizes, from, sizes, 3, attrs, starts + 1, 1), 107000,
                 "attrsIndexes");
  EXPECT_OK(aclrtMemcpyBatchAsync(to, sizes, from, sizes, 3, attrs, starts, 1, &failed, stream_));
  EXPECT_EQ(failed, SIZE_MAX);
  EXPECT_EQ(std::vector(device, device + 3), (std::vector<uint64_t>{3, 2, 1}));

  Gate gate(stream_);
  EXPECT_OK(aclrtMemcpyBatchAsyncV2(from, sizes, to, sizes, 2, attrs + 1, starts, 1, stream_));
  device[2] = 9;
  gate.Open();
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_EQ(pinned[0], 9);
}

TEST_F(CopyTest, SetsBytesAndWords) {
  auto* words = OnDevice<uint32_t>(5);
  EXPECT_OK(aclrtMemsetD32(words, 20, 0x01020304, 4));
  Gate gate(stream_);
  EXPECT_OK(aclrtMemsetD32Async(words, 20, 0xAABBCCDD, 3, stream_));
  EXPECT_OK(aclrtMemsetAsync(words, 20, 0x1EE, 5, stream_));
  EXPECT_EQ(words[0], 0x01020304);
  gate.Open();
  EXPECT_OK(aclrtSynchronizeStream(stream_));
  EXPECT_EQ(std::vector(words, words + 5),
            (std::vector<uint32_t>{0xEEEEEEEE, 0xAABBCCEE, 0xAABBCCDD, 0x01020304, 0}));
  uint32_t pageable = 0;
  EXPECT_EQ(aclrtMemsetD32(words, 20, 0, 6), 100000);
  EXPECT_EQ(aclrtMemsetD32(&pageable, 4, 0, 1), 100000);
  EXPECT_REFUSED(aclrtMemsetAsync(&pageable, 4, 0, 4, stream_), 107000, "pageable");
}

}  // namespace
}  // namespace foothill::test
