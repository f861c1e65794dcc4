// Every conversion in every rounding mode, bit for bit, on every SIMD target.
#include <algorithm>
#include <cmath>
#include <random>

#include "runtime/abi/core.h"
#include "runtime/abi/narrow.h"
#include "runtime/abi/registers.h"
#include "tests/runtime/isa_elementwise/narrow_reference.h"
#include "tests/support/kernel_test.h"
#include "tests/support/simd_targets.h"

namespace foothill::testing {
namespace {

using abi::Arch;
using abi::Rounding;
using abi::Type;
using enum abi::Type;

constexpr float kDequantScale = 0.01171875F;

// A letter for each abi::Rounding, in order.
constexpr std::string_view kModes = "nrfcazoh";

struct Conversion {
  Type src;
  Type dst;
  std::string_view modes;
};

constexpr Conversion kConversions[] = {
    {kI4, kF16, "n"},      {kI8, kF16, "n"},      {kU8, kF16, "n"},         {kI16, kF16, "nrfcaz"},
    {kI16, kF32, "n"},     {kF16, kI4, "nrfcaz"}, {kF16, kI8, "nrfcaz"},    {kF16, kU8, "nrfcaz"},
    {kF16, kI16, "rfcaz"}, {kF16, kI32, "rfcaz"}, {kF16, kF32, "n"},        {kBF16, kI32, "rfcaz"},
    {kBF16, kF32, "n"},    {kI32, kI16, "n"},     {kI32, kF16, "nrfcazoh"}, {kI32, kF32, "nrfcaz"},
    {kI32, kI64, "n"},     {kF32, kI16, "rfcaz"}, {kF32, kF16, "nrfcazo"},  {kF32, kBF16, "rfcaz"},
    {kF32, kI32, "rfcaz"}, {kF32, kF32, "rfcaz"}, {kF32, kI64, "rfcaz"},    {kI64, kI32, "n"},
    {kI64, kF32, "rfcaz"},
};

// What dav-3510 adds, but for complex numbers.
constexpr Conversion kDav3510Conversions[] = {
    {kI4, kI16, "n"},          {kI4, kBF16, "n"},         {kI8, kI16, "n"},
    {kI8, kI32, "n"},          {kU8, kU16, "n"},          {kU8, kU32, "n"},
    {kI16, kI4, "n"},          {kI16, kU8, "n"},          {kI16, kI32, "n"},
    {kI16, kU32, "n"},         {kU16, kU8, "n"},          {kU16, kU32, "n"},
    {kI32, kU8, "n"},          {kI32, kU16, "n"},         {kU32, kU8, "n"},
    {kU32, kI16, "n"},         {kU32, kU16, "n"},         {kI64, kF64, "rfcaz"},
    {kF4E2M1, kBF16, "n"},     {kF4E1M2, kBF16, "n"},     {kF8E4M3, kF32, "n"},
    {kF8E5M2, kF32, "n"},      {kHiF8, kF32, "n"},        {kHiF8, kF16, "n"},
    {kF16, kHiF8, "ah"},       {kF16, kBF16, "rfcaz"},    {kBF16, kF16, "rfcaz"},
    {kBF16, kF4E2M1, "rfcaz"}, {kBF16, kF4E1M2, "rfcaz"}, {kF32, kHiF8, "ah"},
    {kF32, kF8E4M3, "r"},      {kF32, kF8E5M2, "r"},      {kF64, kBF16, "rfcaz"},
    {kF64, kF32, "rfcaz"},     {kF64, kI32, "z"},         {kF64, kI64, "z"},
};

// Adds a value of either sign, and its neighbours in the source type.
void AddAround(Elements& values, Type type, Real value) {
  const uint64_t all = ~uint64_t{0} >> (64 - abi::BitsOf(type));
  for (const uint64_t bits : {Encode(type, value), Encode(type, -value)}) {
    values.insert(values.end(), {(bits - 1) & all, bits, (bits + 1) & all});
  }
}

Elements InputsOf(const Conversion& conversion) {
  const Type src = conversion.src;
  Elements values = EdgeValues(src);
  if (abi::BitsOf(src) <= 16) {
    for (uint64_t bits = 0; bits >> abi::BitsOf(src) == 0; ++bits) values.push_back(bits);
  } else if (IsNarrow(conversion.dst)) {
    // Eight steps from each result to the next, and for the hybrid mode any low bits.
    const std::vector<Real>& ladder = LadderOf(conversion.dst);
    std::mt19937 random(2);
    for (size_t i = 0; i < 8 * (ladder.size() - 1); ++i) {
      const Real value = std::lerp(ladder[i / 8], ladder[i / 8 + 1], Real(i % 8) / 8);
      AddAround(values, src, value);
      for (int n = 0; n < 8; ++n) values.push_back(Encode(src, value) ^ (random() & 0x8003FFFF));
    }
  } else if (src == kF64 && IsFloat(conversion.dst)) {
    // The edges of the result's range, and the ties near them.
    for (const uint64_t bits : EdgeValues(conversion.dst)) {
      const Real value = Decode(conversion.dst, bits);
      const Real step = value - Decode(conversion.dst, bits ^ 1);
      for (int n = -4; n <= 4 && std::isfinite(step); ++n)
        AddAround(values, src, value + n * step / 4);
    }
  } else if (src == kF32 && IsFloat(conversion.dst) && conversion.dst != kF32) {
    // Each result, subnormals included, and the tie above it; the last is where overflow starts.
    const uint64_t infinity = Encode(conversion.dst, INFINITY);
    for (uint64_t bits = 0; bits < infinity; ++bits) {
      const Real value = Decode(conversion.dst, bits);
      const Real other = Decode(conversion.dst, bits + 1 < infinity ? bits + 1 : bits - 1);
      values.push_back(Encode(src, bits % 2 ? value : -value));
      AddAround(values, src, value + std::abs(other - value) / 2);
    }
    AddAround(values, src, 65536);
  } else {
    // Near each power of two: whole numbers and their ties, and the ties of a float's precision.
    for (int exponent = -2; exponent < 66; ++exponent) {
      const Real power = std::ldexp(1.0L, exponent);
      for (int steps = -4; steps <= 4; ++steps) {
        AddAround(values, src, power + steps * 0.5L);
        AddAround(values, src, power + steps * power * 0x1p-25L);
        AddAround(values, src, power + steps * power * 0x1p-24L);
        if (conversion.dst == kF64) AddAround(values, src, power + steps * power * 0x1p-54L);
      }
    }
    if (conversion.dst == kI16) {
      for (int whole = 0; whole <= 32768; ++whole) AddAround(values, src, whole + 0.5L);
    }
  }
  std::mt19937_64 random(1);
  while (values.size() < 2000 || values.size() % 2 != 0) {
    values.push_back(random() >> (64 - abi::BitsOf(src)));
  }
  return values;
}

uint64_t Expected(const Conversion& conversion, uint64_t bits, Rounding rounding, uint64_t control,
                  Arch arch) {
  const auto [src, dst, modes] = conversion;
  const bool is_3510 = arch == Arch::kDav3510;
  Real value = Decode(src, bits);
  bool saturate =
      (control & (IsFloat(dst) ? abi::kControlKeepInfinities : abi::kControlWrapConversions)) == 0;
  if (is_3510 && (control & abi::kControlGlobalSaturation) == 0) saturate = true;
  if (IsFloat(dst) && (abi::BitsOf(dst) >= 32 || IsNarrow(src))) saturate = false;
  if (!IsFloat(dst) && ((is_3510 && std::isinf(value)) || (src == kI16 && dst == kU32)))
    saturate = true;
  if (std::isnan(value) && (control & abi::kControlKeepFp8Nans) != 0 &&
      (dst == kF8E4M3 || dst == kF8E5M2))
    saturate = false;

  if (src == kF32 && dst == kF32) value = RoundToWhole(value, rounding) + 0;
  if (src == kI32 && dst == kF16) {
    value = static_cast<float>(value) * kDequantScale;
    rounding = Rounding::kNearestEven;
  }
  if (rounding == Rounding::kHybrid) return EncodeHybrid(src, bits, saturate);
  return Encode(dst, value, rounding, saturate);
}

void Check(const Conversion& conversion, const Elements& inputs, Rounding rounding,
           uint64_t control, Arch arch) {
  SCOPED_TRACE(::testing::Message()
               << NameOf(conversion.src) << " to " << NameOf(conversion.dst) << " in mode "
               << kModes[static_cast<int>(rounding)] << " under " << std::hex << control);
  Elements expected;
  for (const uint64_t bits : inputs) {
    expected.push_back(Expected(conversion, bits, rounding, control, arch));
  }
  ForEachSimdTarget([&] {
    Elements results;
    ASSERT_TRUE(IsClean(RunKernel(
        [&] {
          if (control != abi::InitialControl(arch))
            abi::SetRegister("test", abi::Register::kControl, control);
          abi::SetRegister("test", abi::Register::kDequantScale, Encode(kF16, kDequantScale));
          results = MapThroughUb(
              conversion.dst, conversion.src, inputs, {}, {},
              [&](abi::Lanes lanes, auto dst, auto src, auto) {
                abi::Convert({"test", conversion.dst, conversion.src, rounding, lanes, dst, src});
              });
        },
        1, kVectorKernel, arch)));
    const size_t i = FirstDifference(conversion.dst, results, expected);
    ASSERT_EQ(i, results.size()) << std::hex << inputs[i] << " gave " << results[i] << ", not "
                                 << expected[i];
  });
}

// Every input under the initial control register, and a sample under `others`, which change only
// what overflows.
void CheckModes(const Conversion& conversion, Arch arch, std::initializer_list<uint64_t> others) {
  const Elements inputs = InputsOf(conversion);
  Elements sample = EdgeValues(conversion.src);
  for (size_t i = 0; i < inputs.size(); i += inputs.size() / 2000) sample.push_back(inputs[i]);
  sample.insert(sample.end(), inputs.end() - 50 - sample.size() % 2, inputs.end());
  for (const char mode : conversion.modes) {
    const auto rounding = static_cast<Rounding>(kModes.find(mode));
    Check(conversion, inputs, rounding, abi::InitialControl(arch), arch);
    for (const uint64_t control : others) Check(conversion, sample, rounding, control, arch);
  }
}

TEST(Conversion, RoundsAndSaturatesExactly) {
  for (const Conversion& conversion : kConversions) {
    CheckModes(conversion, Arch::kDav2201, {abi::kControlWrapConversions});
  }
}

TEST(Conversion, RoundsAndSaturatesExactlyOnDav3510) {
  constexpr uint64_t kGlobal = abi::kControlGlobalSaturation | abi::kControlWrapConversions;
  constexpr uint64_t kPerInstruction =
      abi::kControlKeepInfinities | abi::kControlWrapConversions | abi::kControlKeepFp8Nans;
  for (const Conversion& conversion : kDav3510Conversions) {
    CheckModes(conversion, Arch::kDav3510, {kGlobal, kPerInstruction});
  }
  CheckModes({kF16, kU8, "r"}, Arch::kDav3510, {kGlobal, kPerInstruction});
}

TEST(Conversion, TakesAComplexNumberAsItsTwoParts) {
  const auto convert = [](Type dst, Type src, Rounding rounding, uint64_t bits) {
    Elements results;
    EXPECT_TRUE(IsClean(RunKernel(
        [&] {
          results = MapThroughUb(dst, src, Elements(50, bits), {}, {},
                                 [&](abi::Lanes lanes, auto to, auto from, auto) {
                                   abi::Convert({"test", dst, src, rounding, lanes, to, from});
                                 });
        },
        1, kVectorKernel, Arch::kDav3510)));
    return results;
  };
  const auto pair = [](Type part, Real real, Real imaginary) {
    return Encode(part, real) | Encode(part, imaginary) << abi::BitsOf(part);
  };
  const uint64_t wide = pair(kF32, 2049, -0.5);
  EXPECT_EQ(convert(kC32, kC64, Rounding::kUp, wide), Elements(50, pair(kF16, 2050, -0.5)));
  EXPECT_EQ(convert(kC64, kC64, Rounding::kDown, wide), Elements(50, pair(kF32, 2049, -1)));
  EXPECT_EQ(convert(kC64, kC32, Rounding::kDefault, pair(kF16, 3, -7)),
            Elements(50, pair(kF32, 3, -7)));
}

TEST(Conversion, OfOneNarrowFloatWorksOnTheHost) {
  for (const Type type : {kF8E4M3, kF8E5M2, kF8E8M0, kHiF8, kF4E2M1, kF4E1M2}) {
    SCOPED_TRACE(NameOf(type));
    for (uint64_t bits = 0; bits >> abi::BitsOf(type) == 0; ++bits) {
      const float value = abi::NarrowToFloat(type, bits);
      ASSERT_EQ(Encode(kF32, value), Encode(kF32, Decode(type, bits))) << bits;
      const Rounding nearest = type == kHiF8 ? Rounding::kNearestAway : Rounding::kNearestEven;
      for (const float near : {value, value * 1.125F, value * 1.75F}) {
        ASSERT_EQ(FirstDifference(type, {abi::NarrowFromFloat(type, near)},
                                  {Encode(type, near, nearest)}),
                  1)
            << near;
      }
    }
  }
}

void CheckRefusals(Arch arch, const std::vector<Conversion>& conversions) {
  const auto convert = [=](Type dst, Type src, size_t mode) {
    return RunKernel(
        [=] {
          abi::Convert({"test",
                        dst,
                        src,
                        static_cast<Rounding>(mode),
                        abi::Lanes::Count(2),
                        {{abi::Space::kUb, 0}},
                        {{abi::Space::kUb, 256}}});
        },
        1, kVectorKernel, arch);
  };
  constexpr int kRealTypes = static_cast<int>(kC32);
  for (int pair = 0; pair < kRealTypes * kRealTypes; ++pair) {
    const auto src = static_cast<Type>(pair / kRealTypes);
    const auto dst = static_cast<Type>(pair % kRealTypes);
    const auto known = std::ranges::find_if(
        conversions, [&](const Conversion& row) { return row.src == src && row.dst == dst; });
    if (known == conversions.end()) {
      EXPECT_TRUE(IsFault(convert(dst, src, 1), "bad-argument", {"no conversion from"}));
      continue;
    }
    for (size_t mode = 0; mode < kModes.size(); ++mode) {
      if (known->modes.find(kModes[mode]) != std::string_view::npos) continue;
      EXPECT_TRUE(IsFault(convert(dst, src, mode), "bad-argument", {"rounding mode", "has only"}))
          << NameOf(src) << " to " << NameOf(dst);
    }
  }
}

TEST(Conversion, RefusesEveryPairAndModeThatTheChipLacks) {
  std::vector<Conversion> conversions(std::begin(kConversions), std::end(kConversions));
  CheckRefusals(Arch::kDav2201, conversions);
  conversions.insert(conversions.end(), std::begin(kDav3510Conversions),
                     std::end(kDav3510Conversions));
  CheckRefusals(Arch::kDav3510, conversions);
}

TEST(Requantize, ScalesEveryInt16IntoHalfOfEachBlock) {
  struct Factor {
    float scale;
    int offset;
    bool is_signed;
  };
  // The last scale has more bits than the device reads.
  for (const Factor factor : {Factor{0.5F, 3, true}, Factor{-0.01F, -256, false},
                              Factor{1, 255, true}, Factor{0.0123456F, 100, false}}) {
    const uint64_t scale_bits = Encode(kF32, factor.scale);
    const Real scale = Decode(kF32, scale_bits >> 13 << 13);
    const uint64_t bits =
        scale_bits | uint64_t(factor.offset & 511) << 37 | uint64_t{factor.is_signed} << 46;
    const Elements inputs = InputsOf({kI16, kI8, ""});
    Elements results;
    ASSERT_TRUE(IsClean(RunKernel([&] {
      abi::SetRegister("test", abi::Register::kDequantScale, bits);
      // Spreads the upper half of each block over the block, as 16-bit elements.
      results =
          MapThroughUb(kU16, kI16, inputs, {}, {}, [](abi::Lanes lanes, auto dst, auto src, auto) {
            abi::Requantize({"test", false, true, lanes, dst, src});
            auto* ub = static_cast<uint8_t*>(abi::OnChipPointer(abi::Space::kUb, 0));
            for (size_t i = 0; i < lanes.low; ++i)
              StoreElement(ub, 16, i, ub[i / 16 * 32 + 16 + i % 16]);
          });
    })));
    Elements expected;
    for (const uint64_t input : inputs) {
      const float value = static_cast<float>(Decode(kI16, input) * scale) + factor.offset;
      expected.push_back(Encode(factor.is_signed ? kI8 : kU8, value, Rounding::kNearestEven, true));
    }
    EXPECT_EQ(FirstDifference(kU16, results, expected), results.size()) << factor.scale;
  }
}

}  // namespace
}  // namespace foothill::testing
