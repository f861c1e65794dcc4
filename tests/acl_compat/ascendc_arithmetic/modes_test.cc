// Masks, saturation and scales as state of the core, and the calls' special cases and faults.
#include <cmath>
#include <sstream>

#include "tests/acl_compat/ascendc_arithmetic/tensors.h"

namespace foothill::testing {
namespace {

using namespace AscendC;
using Indices = std::vector<int>;

#define KERNEL_TEST(suite, name)                                      \
  void suite##name();                                                 \
  TEST(suite, name) { EXPECT_TRUE(IsClean(RunKernel(suite##name))); } \
  void suite##name()

// The halves that one repeat reaches under the mask registers.
Indices MaskedLanes() {
  Duplicate<half, false>(Filled<half>(0, 0), 1, MASK_PLACEHOLDER, 1, 1, 8);
  return IndicesOf<half>(0, 1);
}

KERNEL_TEST(Masks, AMaskFormLeavesItsMaskAndACountFormResetsIt) {
  const LocalTensor<half> x = Filled<half>(1, 1);
  EXPECT_EQ(MaskedLanes().size(), 128U);
  Abs(x, x, 3, 1, {});
  EXPECT_EQ(MaskedLanes(), Indices({0, 1, 2}));
  uint64_t bits[] = {2, 4};
  Abs(x, x, bits, 0, {});
  EXPECT_EQ(MaskedLanes(), Indices({1, 66}));
  SetMaskCount();
  Abs(x, x, 0);
  EXPECT_EQ(MaskedLanes().size(), 128U);
  SetVectorMask<half>(65);
  EXPECT_EQ(MaskedLanes().size(), 65U);
  ResetMask();
  EXPECT_EQ(MaskedLanes().size(), 128U);
}

KERNEL_TEST(Masks, CounterModeIgnoresRepeatsAndKeepsStrides) {
  const LocalTensor<float> x = Filled<float>(1, 1);
  SetMaskCount();
  SetVectorMask<float, MaskMode::COUNTER>(130);
  EXPECT_EQ(MaskedLanes().size(), 130U);
  Adds<float, false>(Filled<float>(0, 0), x, 1, 1);
  EXPECT_EQ(IndicesOf<float>(0, 2).size(), 130U);
  uint64_t count[] = {65};
  Adds(Filled<float>(0, 0), x, 1.F, count, 7, {2, 1, 16, 8});
  EXPECT_EQ(IndicesOf<float>(0, 2).size(), 65U);
  EXPECT_EQ(IndicesOf<float>(0, 2).back(), 128);
  SetMaskNorm();
  EXPECT_EQ(MaskedLanes(), Indices({0, 6}));
}

KERNEL_TEST(Masks, NoneIsNothingAndTooManyIsAWholeRepeat) {
  for (const auto& [mask, lanes] : {std::pair{0, 0U}, {64, 64U}, {65, 64U}, {1000, 64U}}) {
    Duplicate(Filled<float>(0, 0), 1.F, mask, 1, 1, 8);
    EXPECT_EQ(IndicesOf<float>(0, 1).size(), lanes);
  }
  Duplicate(Filled<float>(0, 0), 1.F, 0, 1, 1, 8);  // A literal could also be a null array.
  EXPECT_EQ(IndicesOf<float>(0, 1).size(), 0U);
}

KERNEL_TEST(Masks, TheKernelLanguageSetsTheSameRegisters) {
  set_vector_mask(4, 2);
  EXPECT_EQ(MaskedLanes(), Indices({1, 66}));
  set_mask_count();
  set_vector_mask(0, 130);
  EXPECT_EQ(MaskedLanes().size(), 130U);
  set_mask_norm();
  EXPECT_EQ(MaskedLanes(), Indices({1, 7}));
}

KERNEL_TEST(Saturation, EachFlagRulesItsOwnInstructions) {
  const auto results = [] {
    const LocalTensor<half> big = Filled<half>(0, 60000);
    const LocalTensor<int16_t> words = Filled<int16_t>(1, 30000);
    Add(big, big, big, 1);
    Add(words, words, words, 1);
    Cast(Filled<int8_t>(2, 0), Filled<half>(3, 300), RoundMode::CAST_NONE, 1);
    return std::vector({ValuesIn<half>(0)[0], ValuesIn<int16_t>(1)[0], ValuesIn<int8_t>(2)[0]});
  };
  EXPECT_EQ(results(), std::vector<float>({INFINITY, -5536, 127}));
  EXPECT_FALSE(GetSaturationFlag<SaturationMode::FLOAT>());
  EXPECT_TRUE(GetSaturationFlag<SaturationMode::CAST>());
  SetSaturationFlag<SaturationMode::FLOAT>(true);
  EXPECT_EQ((GetCtrlSpr<48, 48>()), 0);
  EXPECT_EQ(results(), std::vector<float>({65504, -5536, 127}));
  SetCtrlSpr<48, 48>(1);
  SetSaturationFlag<SaturationMode::INT>(true);
  SetSaturationFlag<SaturationMode::CAST>(false);
  EXPECT_EQ(results(), std::vector<float>({INFINITY, 32767, 44}));
}

KERNEL_TEST(Dequantize, FillsTheChosenHalfOfEachBlock) {
  const LocalTensor<int16_t> source = Filled<int16_t>(1, 10);
  SetDeqScale(0.5F, -20, true);
  CastDequant<int8_t, int16_t, false, false>(Filled<int8_t>(0, 0), source, 130);
  EXPECT_EQ(IndicesOf<int8_t>(0, -15).size(), 130U);
  EXPECT_EQ(IndicesOf<int8_t>(0, -15).back(), 257);

  VdeqInfo factors;
  factors.vdeqScale[1] = 20;
  factors.vdeqOffset[1] = 7;
  SetDeqScale(Filled<uint64_t>(2, 0), factors);
  uint64_t bits[] = {0x20002, 0};
  CastDeq<uint8_t, int16_t>(Filled<uint8_t>(0, 0), source, bits, 2, {2, 1, 9, 8});
  EXPECT_EQ(IndicesOf<uint8_t>(0, 207), Indices({17, 81, 305, 369}));
}

KERNEL_TEST(Calls, AndCountsWordsOfWiderElements) {
  And(Filled<int32_t>(0, 0), Filled<int32_t>(1, 0x30003), Filled<int32_t>(2, 0x60006), 4);
  EXPECT_EQ(IndicesOf<int32_t>(0, 0x20002), Indices({0, 1}));
}

KERNEL_TEST(Calls, ShiftRightCanRound) {
  const LocalTensor<int16_t> x = Filled<int16_t>(1, 17);
  ShiftRight(Filled<int16_t>(0, 9), x, int16_t{5}, 1, 1, {}, true);
  EXPECT_EQ(IndicesOf<int16_t>(0, 1), Indices({0}));
  ShiftRight<int16_t, int16_t>(Filled<int16_t>(0, 9), x, 5, 1, 1, {}, false);
  EXPECT_EQ(IndicesOf<int16_t>(0, 0), Indices({0}));
}

KERNEL_TEST(Calls, CastPacksAndUnpacksInt4) {
  const LocalTensor<int4b_t> packed = Filled<uint8_t>(0, 0).ReinterpretCast<int4b_t>();
  Cast(packed, Filled<half>(1, -2.5), RoundMode::CAST_ROUND, 260);
  EXPECT_EQ(IndicesOf<uint8_t>(0, 0xDD).size(), 130U);
  Cast(Filled<half>(1, 0), packed, RoundMode::CAST_NONE, 260);
  EXPECT_EQ(IndicesOf<half>(1, -3).size(), 260U);
}

KERNEL_TEST(Calls, HaveTheVendorsFunctionTypes) {
  using Tensor = const LocalTensor<float>&;
  void (*unary)(Tensor, Tensor, const int32_t&) = Abs;
  void (*binary)(Tensor, Tensor, Tensor, const int32_t&) = Mul<float>;
  void (*scalar)(Tensor, Tensor, const float&, const int32_t&) = Adds<float, true>;
  void (*masked_unary)(Tensor, Tensor, uint64_t, uint8_t, const UnaryRepeatParams&) = Sqrt;
  void (*masked_binary)(Tensor, Tensor, Tensor, uint64_t, uint8_t, const BinaryRepeatParams&) = Sub;
  void (*masked_scalar)(Tensor, Tensor, const float&, uint64_t, uint8_t, const UnaryRepeatParams&) =
      Muls<float, true>;
  const LocalTensor<float> x = Filled<float>(0, -3);
  unary(x, x, 6);
  binary(x, x, x, 5);
  scalar(x, x, 7, 4);
  masked_unary(x, x, 3, 1, {});
  masked_scalar(x, x, 5, 2, 1, {});
  masked_binary(x, x, x, 1, 1, {});
  EXPECT_EQ(std::vector(Slot<float>(0), Slot<float>(0) + 7),
            std::vector<float>({0, 20, 4, 16, 9, 3, -3}));
}

KERNEL_TEST(Calls, TakeTensorsOfATrait) {
  LocalTensor<TensorTrait<float>> x;
  x.SetAddr(Filled<float>(0, 2).address_);
  Muls(x, x, 3.F, 2);
  Add(x, x, x, 1);
  EXPECT_EQ(IndicesOf<float>(0, 12), Indices({0}));
  EXPECT_EQ(IndicesOf<float>(0, 6), Indices({1}));
}

TEST(Calls, DoNothingOnACubeCore) {
  const auto body = [] {
    const LocalTensor<float> x;
    Add(x, x, x, 64);
    Cast(x, x, RoundMode::CAST_RINT, 64);
    SetVectorMask<float>(3);
  };
  EXPECT_TRUE(IsClean(RunKernel(body, 1, kCubeKernel)));
}

TEST(Calls, FaultsNameTheCallTheValueAndTheLimit) {
  const auto refuses = [](std::initializer_list<std::string> parts, void (*body)()) {
    return IsFault(RunKernel(body), "bad-argument", parts);
  };
  EXPECT_TRUE(refuses({"Div", "int32_t", "float", "modes_test.cc"}, [] {
    Div(Filled<int32_t>(0, 0), Filled<int32_t>(1, 0), Filled<int32_t>(2, 0), 8);
  }));
  EXPECT_TRUE(
      refuses({"Exp", "count is -1"}, [] { Exp(Filled<half>(0, 0), Filled<half>(1, 0), -1); }));
  EXPECT_TRUE(refuses({"Duplicate", "mask is -3", "64"},
                      [] { Duplicate(Filled<float>(0, 0), 0.F, -3, 1, 1, 8); }));
  EXPECT_TRUE(refuses({"ShiftLeft", "17", "0 to 16"}, [] {
    ShiftLeft(Filled<uint16_t>(0, 0), Filled<uint16_t>(1, 0), uint16_t{17}, 8);
  }));
  EXPECT_TRUE(refuses({"ShiftRight", "-1", "0 to 32"},
                      [] { ShiftRight(Filled<int32_t>(0, 0), Filled<int32_t>(1, 0), -1, 8); }));
  EXPECT_TRUE(refuses({"Cast", "mode is none", "rint"}, [] {
    Cast(Filled<int32_t>(0, 0), Filled<float>(1, 0), RoundMode::CAST_NONE, 8);
  }));
  EXPECT_TRUE(refuses({"MulCast", "type of the sources"}, [] {
    MulCast(Filled<half>(0, 0), Filled<half>(1, 0), Filled<half>(2, 0), 8);
  }));
  EXPECT_TRUE(refuses({"Axpy", "float sources", "half result"},
                      [] { Axpy(Filled<half>(0, 0), Filled<float>(1, 0), 1.F, 8); }));
  EXPECT_TRUE(refuses({"CastDeq", "float", "half"},
                      [] { CastDeq(Filled<float>(0, 0), Filled<int32_t>(1, 0), 8); }));
  EXPECT_TRUE(refuses({"SetCtrlSpr", "2"}, [] { SetCtrlSpr<48, 48>(2); }));
}

TEST(ShortFloats, HaveTheirLimits) {
  using Half = std::numeric_limits<half>;
  using Brain = std::numeric_limits<bfloat16_t>;
  const auto limits = []<class Limits>(Limits) {
    return std::vector<float>({Limits::max(), Limits::lowest(), Limits::min(), Limits::denorm_min(),
                               Limits::epsilon(), Limits::infinity(), Limits::digits10,
                               Limits::max_digits10, Limits::min_exponent10,
                               Limits::max_exponent10});
  };
  EXPECT_EQ(limits(Half()),
            std::vector<float>({65504, -65504, 0x1p-14, 0x1p-24, 0x1p-10, INFINITY, 3, 5, -4, 4}));
  EXPECT_EQ(limits(Brain()), std::vector<float>({0x1.fep127, -0x1.fep127, 0x1p-126, 0x1p-133,
                                                 0x1p-7, INFINITY, 2, 4, -37, 38}));
  EXPECT_TRUE(std::isnan(static_cast<float>(Half::quiet_NaN())));
  EXPECT_TRUE(std::isnan(static_cast<float>(Brain::quiet_NaN())));
}

TEST(ShortFloats, RoundToEvenAndPrint) {
  bfloat16_t value = 256;
  value += 1;
  std::ostringstream text;
  text << value << ' ' << bfloat16_t(259) << ' ' << std::abs(static_cast<half>(-1.5));
  EXPECT_EQ(text.str(), "256 260 1.5");
}

}  // namespace
}  // namespace foothill::testing
