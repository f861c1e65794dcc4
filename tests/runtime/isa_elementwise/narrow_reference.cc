#include "tests/runtime/isa_elementwise/narrow_reference.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <map>

namespace foothill::testing {
namespace {

using abi::Rounding;
using abi::Type;
using enum abi::Type;

Real FieldsValue(uint64_t code, int fraction_bits, int bias) {
  const int exponent = static_cast<int>(code >> fraction_bits);
  const Real fraction = std::ldexp(Real(code % (1U << fraction_bits)), -fraction_bits);
  return exponent == 0 ? std::ldexp(fraction, 1 - bias) : std::ldexp(1 + fraction, exponent - bias);
}

// Reads the seven bits as text, by the format's table of prefixes.
Real HiF8Value(uint64_t code) {
  const std::string text = std::bitset<7>(code).to_string();
  if (text.starts_with("0000"))
    return code == 0 ? 0 : std::ldexp(1.0L, static_cast<int>(code) - 23);
  static const std::map<std::string, size_t> kExponentBits = {
      {"0001", 0}, {"001", 1}, {"01", 2}, {"10", 3}, {"11", 4}};
  const auto& [prefix, width] = *std::ranges::find_if(
      kExponentBits, [&](const auto& row) { return text.starts_with(row.first); });
  const std::string field = text.substr(prefix.size(), width);
  const std::string fraction = text.substr(prefix.size() + width);
  const int exponent =
      width == 0 ? 0 : (field[0] == '1' ? -1 : 1) * std::stoi("1" + field.substr(1), nullptr, 2);
  return std::ldexp(Real(std::stoi("1" + fraction, nullptr, 2)),
                    exponent - static_cast<int>(fraction.size()));
}

// As if no code were infinite or a NaN.
Real PlainValue(Type type, uint64_t code) {
  if (type == kF8E4M3) return FieldsValue(code, 3, 7);
  if (type == kF8E5M2) return FieldsValue(code, 2, 15);
  if (type == kHiF8) return HiF8Value(code);
  return FieldsValue(code, type == kF4E2M1 ? 1 : 2, 1);
}

uint64_t SignOf(Type type) { return uint64_t{1} << (abi::BitsOf(type) - 1); }

// The code that a value beyond the range gets. The 4-bit types have none.
uint64_t OverflowOf(Type type) {
  return type == kF8E4M3 ? 0x7F : type == kF8E5M2 ? 0x7C : type == kHiF8 ? 0x6F : 8;
}

struct Ladder {
  std::vector<Real> values;
  std::vector<uint64_t> codes;
};

const Ladder& LadderFor(Type type) {
  static std::map<Type, Ladder> ladders;
  Ladder& ladder = ladders[type];
  if (ladder.values.empty()) {
    std::map<Real, uint64_t> sorted;
    const uint64_t last = type == kHiF8 ? 0x7F : OverflowOf(type);
    for (uint64_t code = 0; code <= last; ++code) sorted[PlainValue(type, code)] = code;
    for (const auto& [value, code] : sorted) {
      ladder.values.push_back(value);
      ladder.codes.push_back(code);
    }
  }
  return ladder;
}

// The rung at or below a magnitude, short of the last.
size_t RungOf(const Ladder& ladder, Real magnitude) {
  return std::upper_bound(ladder.values.begin(), ladder.values.end() - 1, magnitude) -
         ladder.values.begin() - 1;
}

uint64_t CodeAt(Type type, size_t rung, bool negative, bool saturate) {
  const Ladder& ladder = LadderFor(type);
  if (saturate || abi::BitsOf(type) == 4) rung = std::min(rung, ladder.codes.size() - 2);
  return ladder.codes[rung] | (negative && (type != kHiF8 || rung != 0) ? SignOf(type) : 0);
}

}  // namespace

bool IsNarrow(Type type) { return type >= kF8E4M3 && type <= kF4E1M2; }

const std::vector<Real>& LadderOf(Type type) { return LadderFor(type).values; }

Real DecodeNarrow(Type type, uint64_t bits) {
  if (type == kF8E8M0) return bits == 255 ? NAN : std::ldexp(1.0L, static_cast<int>(bits) - 127);
  const uint64_t code = bits % SignOf(type);
  if ((type == kHiF8 && bits == 0x80) || (type == kF8E4M3 && code == 0x7F) ||
      (type == kF8E5M2 && code > 0x7C)) {
    return NAN;
  }
  const Real magnitude = code == OverflowOf(type) ? INFINITY : PlainValue(type, code);
  return bits == code ? magnitude : -magnitude;
}

uint64_t EncodeNarrow(Type type, Real value, Rounding rounding, bool saturate) {
  if (type == kF8E8M0)
    return std::isnan(value) ? 255 : std::clamp(std::ilogb(value), -127, 127) + 127;
  if (std::isnan(value))
    return saturate || abi::BitsOf(type) == 4 ? 0 : type == kHiF8 ? 0x80 : 0x7F;
  const Ladder& ladder = LadderFor(type);
  const bool negative = std::signbit(value);
  const Real magnitude = std::abs(value);
  const size_t rung = RungOf(ladder, magnitude);
  const Real middle = (ladder.values[rung] + ladder.values[rung + 1]) / 2;
  const bool inexact = magnitude != ladder.values[rung];
  bool up = magnitude > middle || (magnitude == middle && rung % 2 != 0);
  if (rounding == Rounding::kNearestAway) up = magnitude >= middle;
  if (rounding == Rounding::kDown) up = inexact && negative;
  if (rounding == Rounding::kUp) up = inexact && !negative;
  if (rounding == Rounding::kTowardZero) up = false;
  return CodeAt(type, rung + (up || std::isinf(value) ? 1 : 0), negative, saturate);
}

uint64_t EncodeHybrid(Type source, uint64_t bits, bool saturate) {
  const Real value = Decode(source, bits);
  const Real magnitude = std::abs(value);
  if (!(magnitude >= 0x1p-23L && magnitude < 0x1.8p15L) ||
      (magnitude >= 0.125L && magnitude < 16)) {
    return EncodeNarrow(kHiF8, value, Rounding::kNearestAway, saturate);
  }
  const Ladder& ladder = LadderFor(kHiF8);
  const size_t rung = RungOf(ladder, magnitude);
  const Real lost =
      (magnitude - ladder.values[rung]) / (ladder.values[rung + 1] - ladder.values[rung]);
  // A subnormal half is normalised first, and so ends in a zero.
  const Real half_threshold = bits % 2 != 0 && magnitude >= 0x1p-14L ? 0.75L : 0.25L;
  const Real threshold = source == kF32 ? Real(bits % 16384) / 16384 : half_threshold;
  return CodeAt(kHiF8, rung + (lost >= threshold ? 1 : 0), value < 0, saturate);
}

}  // namespace foothill::testing
