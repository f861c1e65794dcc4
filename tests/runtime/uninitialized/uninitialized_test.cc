// Each kernel runs twice: with a mistake that lets unwritten memory reach the host, and repaired.
#include <gtest/gtest.h>

#include <atomic>
#include <random>

#include "acl/acl.h"
#include "kernel_operator.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {
namespace {

using namespace AscendC;
using Floats = std::vector<float>;

// The lines that the finding must name.
std::atomic<int> read_line;
std::atomic<int> store_line;
#define READ read_line = __LINE__,
#define STORE store_line = __LINE__,

template <class T = float>
LocalTensor<T> Tile(uint32_t kibibytes, TPosition position = TPosition::VECCALC) {
  return LocalTensor<T>(position, kibibytes << 10, 4096 / sizeof(T));
}

template <class T>
GlobalTensor<T> Global(const DeviceArray<T>& array) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(array.data());
  return tensor;
}

void Barrier() { PipeBarrier<PIPE_ALL>(); }

// Returns what copying the first `count` values to the host prints.
template <class T>
std::string CopyBack(const DeviceArray<T>& array, size_t count) {
  std::vector<T> host(count);
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(aclrtMemcpy(host.data(), count * sizeof(T), array.data(), count * sizeof(T),
                        ACL_MEMCPY_DEVICE_TO_HOST),
            ACL_SUCCESS);
  return ::testing::internal::GetCapturedStderr();
}

void ExpectParts(const std::string& printed, std::initializer_list<std::string> parts) {
  for (const std::string& part : parts)
    EXPECT_NE(printed.find(part), printed.npos) << part << "\n" << printed;
}

void ExpectFinding(const std::string& printed, const std::string& part) {
  ExpectParts(printed, {"warning: uninitialized: ", part});
  for (const auto& [role, line] : {std::pair{"  read ", &read_line}, {"  store ", &store_line}}) {
    const std::string row = printed.substr(std::min(printed.size(), printed.find(role)));
    ExpectParts(row.substr(0, row.find('\n')), {"test.cc:" + std::to_string(*line) + " "});
  }
}

// The kernel writes `count` floats.
void ExpectPair(size_t count, const std::string& part,
                const std::function<void(GlobalTensor<float>, bool)>& kernel,
                BlockCores cores = kVectorKernel, uint32_t blocks = 1) {
  for (const bool repaired : {true, false}) {
    const DeviceArray<float> out(count);
    const KernelResult result = RunKernel([&] { kernel(Global(out), repaired); }, blocks, cores);
    EXPECT_EQ(result.error, ACL_SUCCESS) << result.message;
    const std::string printed = result.printed + CopyBack(out, count);
    if (repaired) {
      EXPECT_EQ(printed, "");
    } else {
      ExpectFinding(printed, part);
    }
  }
}

TEST(Uninitialized, ElementwiseWorkOnPaddingMattersOnlyIfItIsStored) {
  ExpectPair(64, "bytes [160, 256)", [](GlobalTensor<float> out, bool repaired) {
    Duplicate(Tile(0), 1.0F, 40);
    READ Exp(Tile(4), Tile(0), 64);
    Cast(Tile<half>(8), Tile(4), RoundMode::CAST_NONE, 64);
    Cast(Tile(4), Tile<half>(8), RoundMode::CAST_NONE, 64);
    if (repaired) Duplicate(Tile(4)[40], 0.0F, 24);
    Barrier();
    STORE DataCopy(out, Tile(4), 64);
  });
}

TEST(Uninitialized, WhatOnlyRoundsAResultUpToABlockIsNotReported) {
  const DeviceArray<float> out(8);
  EXPECT_TRUE(IsClean(RunKernel([&] {
    Duplicate(Tile(0), 1.0F, 1);
    Barrier();
    DataCopy(Global(out), Tile(0), 8);
  })));
  EXPECT_EQ(CopyBack(out, 8), "");
}

TEST(Uninitialized, AReductionTakesInItsWholeRow) {
  ExpectPair(8, "bytes [0, 4)", [](GlobalTensor<float> out, bool repaired) {
    Duplicate(Tile(0), 1.0F, 60);
    Duplicate(Tile(4), 0.0F, 8);
    READ ReduceSum(Tile(4), Tile(0), Tile(8), repaired ? 60 : 64);
    Barrier();
    STORE DataCopy(out, Tile(4), 8);
  });
}

TEST(Uninitialized, ABroadcastSpreadsOneElementToItsBlock) {
  ExpectPair(64, "bytes [224, 256)", [](GlobalTensor<float> out, bool repaired) {
    Duplicate(Tile(0), 1.0F, repaired ? 8 : 7);
    READ Brcb(Tile(4), Tile(0), 1, {1, 8});
    Barrier();
    STORE DataCopy(out, Tile(4), 64);
  });
}

TEST(Uninitialized, ASelectTakesOnlyTheLanesThatItsMaskNames) {
  ExpectPair(64, "bytes [176, 180)", [](GlobalTensor<float> out, bool repaired) {
    Duplicate(Tile(0), 1.0F, 44);
    Tile<uint64_t>(8).SetValue(0, (uint64_t{1} << (repaired ? 44 : 45)) - 1);
    Barrier();
    READ Select(Tile(4), Tile<uint8_t>(8), Tile(0), 0.0F, SELMODE::VSEL_TENSOR_SCALAR_MODE, 64);
    Barrier();
    STORE DataCopy(out, Tile(4), 64);
  });
}

TEST(Uninitialized, AGatherIsFollowedToTheByte) {
  std::mt19937 random(7);
  for (int round = 0; round < 20; ++round) {
    const uint32_t written = 1 + random() % 200;
    const uint32_t bad_lane = round == 19 ? 8 * (random() % 8) : 64;
    std::vector<uint32_t> offsets(64);
    for (uint32_t& offset : offsets) offset = 4 * (random() % written);
    if (bad_lane < 64) offsets[bad_lane] = 4 * written;
    const DeviceArray<float> out(64);
    const KernelResult result = RunKernel([&] {
      Duplicate(Tile(0), 1.0F, static_cast<int32_t>(written));
      for (int lane = 0; lane < 64; ++lane) Tile<uint32_t>(8).SetValue(lane, offsets[lane]);
      Barrier();
      READ Gather(Tile(4), Tile(0), Tile<uint32_t>(8), 0, 64);
      Barrier();
      STORE DataCopy(Global(out), Tile(4), 64);
    });
    const std::string printed = result.printed + CopyBack(out, 64);
    if (bad_lane == 64) {
      EXPECT_EQ(printed, "");
    } else {
      ExpectFinding(printed,
                    "[" + std::to_string(4 * bad_lane) + ", " + std::to_string(4 * bad_lane + 4));
    }
  }
}

TEST(Uninitialized, AScalarCarriesItBackIntoTheVectorPipe) {
  ExpectPair(8, "unwritten UB", [](GlobalTensor<float> out, bool repaired) {
    Duplicate(Tile(0), 2.0F, 8);
    Barrier();
    Tile(0).GetValue(9);  // Loaded to no purpose.
    const float scale = (READ Tile(0).GetValue(repaired ? 7 : 8));
    Muls(Tile(4), Tile(0), 1 / scale, 8);
    Barrier();
    STORE DataCopy(out, Tile(4), 8);
  });
}

// Each row of a padded copy starts on a block of its own.
TEST(Uninitialized, RowsOfAPaddedCopyLeaveAPackedColumn) {
  ExpectPair(4, "bytes [4, 16)", [](GlobalTensor<float> out, bool repaired) {
    Duplicate(Tile(0), 1.0F, 4);
    Barrier();
    const DataCopyExtParams flat(1, 16, 0, 0, 0);
    READ STORE DataCopyPad(out, Tile(0), repaired ? flat : DataCopyExtParams(4, 4, 0, 0, 0));
  });
}

// K is 20, and the operands are padded to 32. Only 8 of their 16 rows and columns are stored.
TEST(Uninitialized, AMatrixProductTakesInPaddingAlongKOnly) {
  const DeviceArray<half> left(32 * 16);
  const DeviceArray<half> right(32 * 16);
  const std::vector<half> ones(16, 1);
  for (const DeviceArray<half>* operand : {&left, &right}) {
    for (int row = 0; row < 8; ++row) {
      aclrtMemcpy(&(*operand)[row * 16], 32, ones.data(), 32, ACL_MEMCPY_HOST_TO_DEVICE);
      aclrtMemcpy(&(*operand)[256 + row * 16], 8, ones.data(), 8, ACL_MEMCPY_HOST_TO_DEVICE);
    }
  }
  const auto kernel = [&](GlobalTensor<float> out, bool repaired) {
    const LoadData2DParams both_fractals(0, 2, 1, 0, 0, false, 0);
    READ DataCopy(Tile<half>(0, TPosition::A1), Global(left), 512);
    DataCopy(Tile<half>(4, TPosition::B1), Global(right), 512);
    Barrier();
    LoadData(Tile<half>(0, TPosition::A2), Tile<half>(0, TPosition::A1), both_fractals);
    LoadData(Tile<half>(0, TPosition::B2), Tile<half>(4, TPosition::B1), both_fractals);
    Barrier();
    Mmad(Tile(0, TPosition::CO1), Tile<half>(0, TPosition::A2), Tile<half>(0, TPosition::B2),
         MmadParams(16, 16, repaired ? 20 : 32, 0, false, true));
    Barrier();
    STORE Fixpipe(out, Tile(0, TPosition::CO1), FixpipeParamsV220(8, 8, 16, 8, false));
  };
  ExpectPair(64, "unwritten GM", kernel, kCubeKernel);
}

TEST(Uninitialized, AnAtomicAddNeedsAClearedDestination) {
  const auto kernel = [](GlobalTensor<float> out, bool repaired) {
    Duplicate(Tile(0), 1.0F, 8);
    Barrier();
    if (repaired && GetBlockIdx() == 0) DataCopy(out, Tile(0), 8);
    SyncAll();
    SetAtomicAdd<float>();
    READ STORE DataCopy(out, Tile(0), 8);
    SetAtomicNone();
  };
  ExpectPair(8, "block 0", kernel, kVectorKernel, 8);
}

TEST(Uninitialized, IsFollowedThroughAWorkspaceAndACopyOnTheDevice) {
  const DeviceArray<float> workspace(32);
  const DeviceArray<float> out(32);
  const DeviceArray<float> copied(32);
  const auto first = [&] {
    Duplicate(Tile(0), 1.0F, 16);
    Barrier();
    READ DataCopy(Global(workspace), Tile(0), 32);
  };
  const auto second = [&] {
    DataCopy(Tile(0), Global(workspace), 32);
    Barrier();
    STORE DataCopy(Global(out), Tile(0), 32);
  };
  EXPECT_TRUE(IsClean(RunKernel(first)));
  EXPECT_TRUE(IsClean(RunKernel(second)));
  aclrtMemcpy(copied.data(), 128, out.data(), 128, ACL_MEMCPY_DEVICE_TO_DEVICE);
  EXPECT_EQ(CopyBack(copied, 16), "");
  ExpectFinding(CopyBack(copied, 32), "bytes [64, 128)");
  aclrtMemset(&copied[16], 64, 0xFF, 64);
  EXPECT_EQ(CopyBack(copied, 32), "");
}

TEST(Uninitialized, NineValuesOfTenLeaveAGap) {
  for (const int written : {10, 9}) {
    const DeviceArray<int32_t> out(10);
    EXPECT_TRUE(IsClean(RunKernel([&] {
      for (int i = 0; i < written; ++i) Global(out).SetValue(i, -1);
    })));
    const std::string printed = CopyBack(out, 10);
    EXPECT_EQ(printed.empty(), written == 10) << printed;
    if (written == 9)
      ExpectParts(printed, {"bytes [36, 40)", "nothing has written them", "test.cc:"});
  }
}

TEST(Uninitialized, OneResultInARoomyBufferIsNoGap) {
  const DeviceArray<int32_t> out(1024);
  EXPECT_TRUE(IsClean(RunKernel([&] { Global(out).SetValue(0, 5); })));
  EXPECT_EQ(CopyBack(out, 1024), "");
}

// This file has no twin, and the host writes its input directly.
TEST(Uninitialized, StoresThatAreNotSeenRaiseNoAlarm) {
  const DeviceArray<int32_t> in(std::vector<int32_t>{-1, -1, 255, -1, -1, -1, -1, -1});
  const DeviceArray<int32_t> out(24);
  EXPECT_TRUE(IsClean(RunKernel([&] {
    DataCopy(Tile<int32_t>(0), Global(in), 8);
    Barrier();
    for (int i = 8; i < 16; ++i) Tile<int32_t>(0)(i) = -1;
    Barrier();
    DataCopy(Global(out), Tile<int32_t>(0), 16);
    Barrier();
    std::fill_n(reinterpret_cast<int32_t*>(Tile<int32_t>(4).GetPhyAddr()), 8, -1);
    DataCopy(Global(out)[16], Tile<int32_t>(4), 8);
  })));
  EXPECT_EQ(CopyBack(out, 24), "");
}

}  // namespace
}  // namespace foothill::testing
