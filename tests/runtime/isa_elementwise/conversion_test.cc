// Every conversion in every rounding mode, bit for bit, on every SIMD target.
#include <algorithm>
#include <cmath>
#include <random>

#include "runtime/abi/core.h"
#include "runtime/abi/registers.h"
#include "tests/runtime/isa_elementwise/reference.h"
#include "tests/support/kernel_test.h"
#include "tests/support/simd_targets.h"

namespace foothill::testing {
namespace {

using abi::Rounding;
using abi::Type;
using enum abi::Type;

constexpr float kScale = 0.01171875F;

// A letter for each abi::Rounding, in order.
constexpr std::string_view kModes = "nrfcazo";

struct Conversion {
  Type src;
  Type dst;
  std::string_view modes;
};

constexpr Conversion kConversions[] = {
    {kI4, kF16, "n"},      {kI8, kF16, "n"},      {kU8, kF16, "n"},        {kI16, kF16, "nrfcaz"},
    {kI16, kF32, "n"},     {kF16, kI4, "nrfcaz"}, {kF16, kI8, "nrfcaz"},   {kF16, kU8, "nrfcaz"},
    {kF16, kI16, "rfcaz"}, {kF16, kI32, "rfcaz"}, {kF16, kF32, "n"},       {kBF16, kI32, "rfcaz"},
    {kBF16, kF32, "n"},    {kI32, kI16, "n"},     {kI32, kF16, "nrfcazo"}, {kI32, kF32, "nrfcaz"},
    {kI32, kI64, "n"},     {kF32, kI16, "rfcaz"}, {kF32, kF16, "nrfcazo"}, {kF32, kBF16, "rfcaz"},
    {kF32, kI32, "rfcaz"}, {kF32, kF32, "rfcaz"}, {kF32, kI64, "rfcaz"},   {kI64, kI32, "n"},
    {kI64, kF32, "rfcaz"},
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

uint64_t Expected(const Conversion& conversion, uint64_t bits, Rounding rounding, bool saturate) {
  Real value = Decode(conversion.src, bits);
  if (conversion.src == kF32 && conversion.dst == kF32) value = RoundToWhole(value, rounding) + 0;
  if (conversion.src == kI32 && conversion.dst == kF16) {
    value = static_cast<float>(value) * kScale;
    rounding = Rounding::kNearestEven;
  }
  return Encode(conversion.dst, value, rounding, saturate && conversion.dst != kF32);
}

void Check(const Conversion& conversion, const Elements& inputs, Rounding rounding,
           uint64_t control) {
  SCOPED_TRACE(::testing::Message() << NameOf(conversion.src) << " to " << NameOf(conversion.dst)
                                    << " in mode " << kModes[static_cast<int>(rounding)]);
  const bool saturate = (control & (IsFloat(conversion.dst) ? abi::kControlKeepInfinities
                                                            : abi::kControlWrapConversions)) == 0;
  Elements expected;
  for (const uint64_t bits : inputs) {
    expected.push_back(Expected(conversion, bits, rounding, saturate));
  }
  ForEachSimdTarget([&] {
    Elements results;
    ASSERT_TRUE(IsClean(RunKernel([&] {
      if (control != abi::kInitialControl)
        abi::SetRegister("test", abi::Register::kControl, control);
      abi::SetRegister("test", abi::Register::kDequantScale, Encode(kF16, kScale));
      results = MapThroughUb(
          conversion.dst, conversion.src, inputs, {}, {},
          [&](abi::Lanes lanes, auto dst, auto src, auto) {
            abi::Convert({"test", conversion.dst, conversion.src, rounding, lanes, dst, src});
          });
    })));
    const size_t i = FirstDifference(conversion.dst, results, expected);
    ASSERT_EQ(i, results.size()) << std::hex << inputs[i] << " gave " << results[i] << ", not "
                                 << expected[i];
  });
}

TEST(Conversion, RoundsAndSaturatesExactly) {
  for (const Conversion& conversion : kConversions) {
    const Elements inputs = InputsOf(conversion);
    // The other modes of saturation change only what overflows, so a sample serves for them.
    Elements sample = EdgeValues(conversion.src);
    for (size_t i = 0; i < inputs.size(); i += inputs.size() / 2000) sample.push_back(inputs[i]);
    sample.insert(sample.end(), inputs.end() - 50 - sample.size() % 2, inputs.end());
    for (const char mode : conversion.modes) {
      const auto rounding = static_cast<Rounding>(kModes.find(mode));
      Check(conversion, inputs, rounding, abi::kInitialControl);
      Check(conversion, sample, rounding, abi::kControlWrapConversions);
    }
  }
}

TEST(Conversion, RefusesEveryPairAndModeThatTheChipLacks) {
  const auto convert = [](Type dst, Type src, size_t mode) {
    return RunKernel([=] {
      abi::Convert({"test",
                    dst,
                    src,
                    static_cast<Rounding>(mode),
                    abi::Lanes::Count(2),
                    {{abi::Space::kUb, 0}},
                    {{abi::Space::kUb, 256}}});
    });
  };
  for (int pair = 0; pair < 12 * 12; ++pair) {
    const auto src = static_cast<Type>(pair / 12);
    const auto dst = static_cast<Type>(pair % 12);
    const auto* known = std::ranges::find_if(
        kConversions, [&](const Conversion& row) { return row.src == src && row.dst == dst; });
    if (known == std::end(kConversions)) {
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
