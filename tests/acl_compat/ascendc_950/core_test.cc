// dav-3510 as a target: its chip, its control register, mutexes and scalar atomics.
#include <cmath>

#include "acl/acl.h"
#include "tests/acl_compat/ascendc_950/tensors.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

TEST(Dav3510, IsReportedAndSharesTheProcessWithDav2201) {
  EXPECT_STREQ(aclrtGetSocName(), "Ascend950PR_9599");
  const auto fill_the_top = [] {
    Duplicate(LocalTensor<float>(TPosition::VECCALC, GetUBSizeInBytes() - 32, 8), 0.0F, 8);
  };
  EXPECT_TRUE(IsClean(RunKernel(fill_the_top)));
  EXPECT_TRUE(
      IsFault(RunKernel(fill_the_top, 1, kVectorKernel, abi::Arch::kDav2201), "out-of-bounds"));
  const auto fill_words = [] { Duplicate(Slot<int64_t>(0), int64_t{1}, 8); };
  EXPECT_TRUE(IsClean(RunKernel(fill_words)));
  EXPECT_TRUE(IsFault(RunKernel(fill_words, 1, kVectorKernel, abi::Arch::kDav2201), "bad-argument",
                      {"int64_t", "Ascend910B1"}));
}

TEST(Dav3510, ControlBitsChooseWhatSaturates) {
  EXPECT_TRUE(IsClean(RunKernel([] {
    const auto narrowed = [] {
      Cast(Slot<fp8_e5m2_t>(0), Holding<float>(1, {1e9F, NAN}), RoundMode::CAST_RINT, 2);
      return FirstOf(Slot<uint8_t>(0), 2);
    };
    const auto doubled = [] {
      Muls(Slot<half>(0), Holding<half>(1, {60000}), half{2}, 1);
      return static_cast<float>(FirstOf(Slot<half>(0), 1)[0]);
    };
    using Bytes = std::vector<uint8_t>;
    EXPECT_EQ(narrowed(), (Bytes{0x7C, 0x7F}));
    SetCtrlSpr<60, 60>(0);
    EXPECT_EQ(narrowed(), (Bytes{0x7B, 0}));
    SetCtrlSpr<50, 50>(1);
    EXPECT_EQ(narrowed(), (Bytes{0x7B, 0x7F}));
    SetCtrlSpr<48, 48>(0);
    EXPECT_EQ(doubled(), INFINITY);
    InitSocState();
    EXPECT_EQ((GetCtrlSpr<48, 60>()), 1 << 12);
    EXPECT_EQ(doubled(), 65504);
  })));
  EXPECT_TRUE(IsFault(RunKernel([] { SetCtrlSpr<6, 8>(8); }), "bad-argument", {"from 0 to 7"}));
}

TEST(Dav3510, ControlBitsShowAndSetTheAtomicMode) {
  const DeviceArray<int32_t> global(std::vector<int32_t>(8, 5));
  EXPECT_TRUE(IsClean(RunKernel([&] {
    SetAtomicMin<half>();
    EXPECT_EQ((GetCtrlSpr<6, 10>()), 0b10'010);
    ResetCtrlSpr<6, 8>();
    SetCtrlSpr<9, 10>(1);
    SetCtrlSpr<6, 8>(4);
    DataCopy(InGlobal(global), Holding(0, Counting<int32_t>(8)), 8);
  })));
  EXPECT_EQ(global.ToVector(), (std::vector<int32_t>{5, 5, 5, 5, 5, 5, 6, 7}));
}

TEST(Dav3510, NarrowScalarsAndLimitsHaveTheirValues) {
  EXPECT_EQ(Cast(fp8_e4m3fn_t(17)), 16);
  EXPECT_EQ(Cast(hifloat8_t(18)), 20);
  EXPECT_EQ(ToFloat(fp4x2_e2m1_t(-100)), -6);
  EXPECT_EQ(NumericLimits<bfloat16_t>::NegativeInfinity().bits, 0xFF80);
  EXPECT_TRUE(IsClean(RunKernel([] {
    NumericLimits<int8_t>::Lowest(Holding<int8_t>(0, {}), 2);
    EXPECT_EQ(FirstOf(Slot<int8_t>(0), 3), (std::vector<int8_t>{-128, -128, 0}));
    // A tensor of 4-bit floats is indexed by value.
    const auto nibbles = Holding<uint8_t>(0, {0x72, 0x10}).ReinterpretCast<fp4x2_e2m1_t>();
    EXPECT_EQ(Cast(nibbles.GetValue(1)), 6);
    EXPECT_EQ(Cast(nibbles.GetValue(3)), 0.5F);
  })));
}

// Doubles 8 tiles through one buffer. The vector pipe takes the mutex `vector_id`.
KernelResult DoubleTiles(const DeviceArray<float>& data, MutexID vector_id, bool load_waits) {
  return RunKernel([&] {
    const MutexID id = AllocMutexID();
    if (load_waits) WaitFlag<HardEvent::S_MTE2>(0);
    for (uint32_t tile = 0; tile < 8; ++tile) {
      Mutex::Lock<PIPE_MTE2>(id);
      DataCopy(Slot<float>(0), InGlobal(data)[tile * 64], 64);
      Mutex::Unlock<PIPE_MTE2>(id);
      Mutex::Lock<PIPE_V>(vector_id);
      Muls(Slot<float>(0), Slot<float>(0), 2.0F, 64);
      Mutex::Unlock<PIPE_V>(vector_id);
      Mutex::Lock<PIPE_MTE3>(id);
      DataCopy(InGlobal(data)[tile * 64], Slot<float>(0), 64);
      Mutex::Unlock<PIPE_MTE3>(id);
    }
    if (load_waits) SetFlag<HardEvent::S_MTE2>(0);
    ReleaseMutexID(id);
  });
}

TEST(Dav3510, AMutexOrdersThePipesThatTakeIt) {
  const DeviceArray<float> data(Counting<float>(512));
  EXPECT_TRUE(IsClean(DoubleTiles(data, 0, false)));
  EXPECT_TRUE(IsClean(DoubleTiles(data, 0, true)));
  for (int i = 0; i < 512; ++i) ASSERT_EQ(data[i], 4 * i);
  EXPECT_NE(DoubleTiles(data, 1, false).printed.find("race"), std::string::npos);
}

TEST(Dav3510, AMutexFaultsUnlessLocksAndUnlocksAlternate) {
  EXPECT_TRUE(
      IsFault(RunKernel([] { Mutex::Unlock<PIPE_V>(3); }), "bad-argument", {"mutex 3", "no pipe"}));
  EXPECT_TRUE(IsFault(RunKernel([] {
                        Mutex::Lock<PIPE_MTE2>(3);
                        Mutex::Lock<PIPE_V>(3);
                      }),
                      "deadlock", {"V locks mutex 3", "MTE2"}));
  EXPECT_TRUE(IsFault(RunKernel([] { Mutex::Lock<PIPE_V>(32); }), "bad-argument", {"0 to 31"}));
  EXPECT_TRUE(IsFault(RunKernel([] {
                        while (true) AllocMutexID();
                      }),
                      "bad-argument", {"all 28"}));
}

TEST(Dav3510, ScalarAtomicsCombineWhatEveryCoreBrings) {
  constexpr int kCores = 72;
  const DeviceArray<float> sum(std::vector<float>{0});
  const DeviceArray<int64_t> extremes(std::vector<int64_t>{0, 0});
  const DeviceArray<uint32_t> turn(std::vector<uint32_t>{kCores - 1});
  const DeviceArray<uint64_t> last(std::vector<uint64_t>{kCores});
  EXPECT_TRUE(IsClean(RunKernel(
      [&] {
        const auto core = static_cast<uint32_t>(GetBlockIdx());
        AtomicAdd(sum.data(), 0.5F);
        AtomicMax(&extremes[0], int64_t{core} << 32);
        AtomicMin(&extremes[1], -int64_t{core});
        // The cores take turns, from the last down.
        while (AtomicCas(turn.data(), core, core + kCores) != core) {
        }
        EXPECT_EQ(AtomicExch(last.data(), uint64_t{core}), core + 1);
        AtomicExch(turn.data(), core - 1);
      },
      kCores)));
  EXPECT_EQ(sum[0], kCores / 2);
  EXPECT_EQ(extremes.ToVector(), (std::vector<int64_t>{int64_t{kCores - 1} << 32, 1 - kCores}));
}

}  // namespace
}  // namespace foothill::testing
