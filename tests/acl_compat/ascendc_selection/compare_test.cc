#include "tests/acl_compat/ascendc_selection/ub_model.h"
#include "tests/support/simd_targets.h"

namespace foothill::testing {
namespace {

using namespace AscendC;

template <class T>
bool Holds(CMPMODE mode, T a, T b) {
  const bool results[] = {a<b, a> b, a == b, a <= b, a >= b, a < b || a > b};
  return results[static_cast<int>(mode)];
}

template <class T>
void CheckComparisons(uint32_t first_mode, uint32_t last_mode) {
  const Ub ub = Ub::Of<T>(!std::is_integral_v<T>);
  Random random;
  for (int trial = 0; trial < 24; ++trial) {
    const auto mode = static_cast<CMPMODE>(first_mode + trial % (last_mode - first_mode + 1));
    const Strided left = Strided::Source(random, kSrc0);
    const Strided right = Strided::Source(random, kSrc1);
    const uint32_t repeats = random.Between(0, 9);
    const T scalar = ub.Get<T>(kSrc0, trial);
    Ub expected = ub;
    for (uint32_t i = 0; i < repeats * kLanes<T>; ++i) {
      const T a = ub.Get<T>(left.Of<T>(i / kLanes<T>, i % kLanes<T>));
      expected.SetBit(kDst, i,
                      Holds(mode, a, ub.Get<T>(right.Of<T>(i / kLanes<T>, i % kLanes<T>))));
      expected.SetBit(kDst + 1024, i, Holds(mode, a, scalar));
      expected.SetBit(kDst + 2048, i, Holds(mode, ub.Get<T>(kSrc0, i), ub.Get<T>(kSrc1, i)));
      expected.SetBit(kDst + 3072, i, Holds(mode, ub.Get<T>(kSrc0, i), scalar));
    }
    const Ub actual = ub.After([&] {
      // The mask of 3 lanes has no effect.
      Compare(At<uint8_t>(kDst), At<T>(kSrc0), At<T>(kSrc1), mode, 3, repeats,
              {1, left.block, right.block, 8, left.repeat, right.repeat});
      Compares(At<uint8_t>(kDst + 1024), At<T>(kSrc0), scalar, mode, 3, repeats,
               {1, left.block, 8, left.repeat});
      Compare(At<uint8_t>(kDst + 2048), At<T>(kSrc0), At<T>(kSrc1), mode, repeats * kLanes<T>);
      CompareScalar(At<uint8_t>(kDst + 3072), At<T>(kSrc0), scalar, mode, repeats * kLanes<T>);
    });
    ASSERT_TRUE(actual.Is(expected)) << "trial " << trial;
  }
}

TEST(Compare, GivesABitForEachLane) {
  ForEachSimdTarget([] {
    CheckComparisons<half>(0, 5);
    CheckComparisons<float>(0, 5);
    CheckComparisons<int32_t>(2, 2);
  });
}

TEST(Compare, FindsNoNanUnequalAndBothZerosEqual) {
  Ub ub;
  ub.Set(kSrc0, std::numeric_limits<float>::quiet_NaN());
  ub.Set(kSrc0 + 4, -0.0F);
  ub.Set(kSrc0 + 8, 1.0F);
  const Ub after =
      ub.After([] { Compares(At<uint8_t>(kDst), At<float>(kSrc0), 0.0F, CMPMODE::NE, 64); });
  EXPECT_EQ(after.Get<uint64_t>(kDst), 0b100U);
}

template <class T>
void CheckRegisterComparisons() {
  const Ub ub = Ub::Of<T>(true);
  Random random;
  for (int trial = 0; trial < 18; ++trial) {
    const auto mode = static_cast<CMPMODE>(trial % 6);
    const RandomMask mask(random, kLanes<T>);
    const Strided left = Strided::Source(random, kSrc0);
    Ub expected = ub;
    for (uint32_t lane = 0; lane < 128; ++lane) {
      const bool taken = lane < kLanes<T> && mask.Has(0, lane);
      expected.SetBit(kDst + 16, lane,
                      taken ? Holds(mode, ub.Get<T>(left.Of<T>(0, lane)), ub.Get<T>(kSrc1, lane))
                            : ub.Bit(kExtra, lane));
    }
    const Ub actual = ub.After([&] {
      SetCmpMask(At<uint64_t>(kExtra));
      Compare(At<T>(kSrc0), At<T>(kSrc1), mode, mask.Apply(), {1, left.block, 1, 8, 8, 8});
      GetCmpMask(At<uint8_t>(kDst + 16));
    });
    ASSERT_TRUE(actual.Is(expected)) << "trial " << trial;
  }
}

TEST(Compare, IntoTheRegisterKeepsTheBitsOfOtherLanes) {
  CheckRegisterComparisons<half>();
  CheckRegisterComparisons<float>();
}

// Through the overloads that take the mask, or those that take it from the registers.
template <class T>
void SelectIn(SELMODE mode, bool from_registers, const RandomMask& mask,
              const BinaryRepeatParams& params) {
  const auto dst = At<T>(kDst);
  const auto src0 = At<T>(kSrc0);
  const auto src1 = At<T>(kSrc1);
  const auto bits = At<uint8_t>(kExtra + 32);
  const uint8_t repeats = mask.repeats();
  if (!from_registers) {
    if (mode != SELMODE::VSEL_TENSOR_SCALAR_MODE) {
      return Select(dst, bits, src0, src1, mode, mask.Apply(), repeats, params);
    }
    return Select(dst, bits, src0, src1.GetValue(0), mode, mask.Apply(), repeats, params);
  }
  const abi::Lanes lanes = mask.Apply().Over<T>("test", repeats);
  SetVectorMask<T>(lanes.high, lanes.low);
  if (mode == SELMODE::VSEL_CMPMASK_SPR) {
    SetCmpMask(bits);
    Select<T, SELMODE::VSEL_CMPMASK_SPR>(dst, src0, src1, repeats, params);
  } else if (mode == SELMODE::VSEL_TENSOR_SCALAR_MODE) {
    SetCmpMask(src1);
    Select(dst, bits, src0, repeats, params);
  } else {
    const auto address = At<uint64_t>(4 * kRegionBytes);
    address.SetValue(0, bits.GetPhyAddr());
    SetCmpMask(address);
    Select<T, SELMODE::VSEL_TENSOR_TENSOR_MODE>(dst, src0, src1, repeats, params);
  }
}

// The model moves bits, since noise holds NaNs.
template <class T, class Bits>
void CheckSelections() {
  Ub ub = Ub::OfNoise();
  ub.Set(kSrc1, T{3});
  Random random;
  for (int trial = 0; trial < 36; ++trial) {
    const auto mode = static_cast<SELMODE>(trial % 3);
    const RandomMask mask(random, kLanes<T>);
    const Strided dst = Strided::Destination(random);
    const Strided src0 = Strided::Source(random, kSrc0);
    const Strided src1 = Strided::Source(random, kSrc1);
    Ub expected = ub;
    mask.ForEachLane([&](uint32_t repeat, uint32_t lane) {
      const uint32_t bit = mode == SELMODE::VSEL_CMPMASK_SPR ? lane : repeat * kLanes<T> + lane;
      const uint32_t other =
          mode == SELMODE::VSEL_TENSOR_SCALAR_MODE ? kSrc1 : src1.Of<T>(repeat, lane);
      expected.Set(dst.Of<T>(repeat, lane),
                   ub.Get<Bits>(ub.Bit(kExtra + 32, bit) ? src0.Of<T>(repeat, lane) : other));
    });
    const Ub actual = ub.After([&] {
      SelectIn<T>(mode, trial % 2 == 0, mask,
                  {dst.block, src0.block, src1.block, dst.repeat, src0.repeat, src1.repeat});
    });
    ASSERT_TRUE(actual.Is(expected)) << "trial " << trial;
  }
}

TEST(Select, TakesEachLaneByItsBit) {
  ForEachSimdTarget([] {
    CheckSelections<half, uint16_t>();
    CheckSelections<float, uint32_t>();
  });
}

TEST(Select, WorksInPlaceOnACount) {
  const Ub ub = Ub::Of<float>();
  Ub expected = ub;
  for (uint32_t i = 0; i < 201; ++i) {
    if (ub.Bit(kExtra, i)) continue;
    expected.Set(kSrc0 + 4 * i, 7.0F);
    expected.Set(kDst + 4 * i, ub.Get<float>(kSrc1, i));
  }
  const Ub actual = ub.After([] {
    Select(At<float>(kSrc0), At<uint8_t>(kExtra), At<float>(kSrc0), 7.0F,
           SELMODE::VSEL_TENSOR_SCALAR_MODE, 201);
    Select(At<float>(kDst), At<uint64_t>(kExtra), At<float>(kDst), At<float>(kSrc1),
           SELMODE::VSEL_TENSOR_TENSOR_MODE, 201);
  });
  EXPECT_TRUE(actual.Is(expected));
}

TEST(Select, HeldBehindAFlagGoesByTheComparisonBeforeIt) {
  const Ub ub = Ub::Of<float>();
  Ub expected = ub;
  for (uint32_t i = 0; i < 64; ++i) {
    expected.Set(kDst + 4 * i, std::min(ub.Get<float>(kSrc0, i), ub.Get<float>(kSrc1, i)));
  }
  const Ub actual = ub.After([] {
    WaitFlag<HardEvent::MTE2_V>(0);
    Compare(At<float>(kSrc0), At<float>(kSrc1), CMPMODE::LT, 64, {});
    Select<float, SELMODE::VSEL_CMPMASK_SPR>(At<float>(kDst), At<float>(kSrc0), At<float>(kSrc1), 1,
                                             {});
    SetFlag<HardEvent::MTE2_V>(0);
  });
  EXPECT_TRUE(actual.Is(expected));
}

TEST(Compare, RefusesWhatTheDeviceWould) {
  const auto compare = [](auto scalar, CMPMODE mode, uint32_t count, uint32_t dst = kDst) {
    return RunKernel(
        [&] { Compares(At<uint8_t>(dst), At<decltype(scalar)>(kSrc0), scalar, mode, count); });
  };
  EXPECT_TRUE(IsFault(compare(0.0F, CMPMODE::LT, 100), "bad-argument", {"Compares", "100", "64"}));
  EXPECT_TRUE(IsFault(compare(0, CMPMODE::LT, 64), "bad-argument", {"int32", "equality"}));
  EXPECT_TRUE(IsFault(compare(int16_t{0}, CMPMODE::EQ, 128), "bad-argument", {"int16"}));
  EXPECT_TRUE(IsFault(compare(0.0F, CMPMODE::LT, 64, 8), "misaligned", {"dst", "0x8"}));
  EXPECT_TRUE(IsFault(compare(0.0F, CMPMODE::LT, 64 << 10), "out-of-bounds", {"src0"}));
}

TEST(Select, RefusesAModeThatDoesNotSuitItsOperands) {
  EXPECT_TRUE(IsFault(RunKernel([] {
                        Select(At<float>(kDst), At<uint8_t>(kExtra), At<float>(kSrc0), 0.0F,
                               SELMODE::VSEL_CMPMASK_SPR, 64);
                      }),
                      "bad-argument", {"Select", "VSEL_TENSOR_SCALAR_MODE"}));
  EXPECT_TRUE(IsFault(RunKernel([] {
                        Select(At<float>(kDst), At<uint8_t>(kExtra), At<float>(kSrc0),
                               At<float>(kSrc1), SELMODE::VSEL_TENSOR_SCALAR_MODE, 64);
                      }),
                      "bad-argument", {"Select", "VSEL_TENSOR_TENSOR_MODE"}));
}

}  // namespace
}  // namespace foothill::testing
