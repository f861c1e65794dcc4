#include "tests/runtime/isa_elementwise/reference.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "runtime/abi/core.h"
#include "tests/runtime/isa_elementwise/narrow_reference.h"

namespace foothill::testing {
namespace {

using abi::Rounding;
using abi::Type;

struct FloatFormat {
  explicit FloatFormat(Type type)
      : fraction_bits(type == Type::kF64   ? 52
                      : type == Type::kF32 ? 23
                      : type == Type::kF16 ? 10
                                           : 7),
        bias((1 << (abi::BitsOf(type) - fraction_bits - 2)) - 1),
        sign(uint64_t{1} << (abi::BitsOf(type) - 1)),
        unit(uint64_t{1} << fraction_bits),
        infinity(sign - unit) {}

  int fraction_bits;
  int bias;
  uint64_t sign;
  uint64_t unit;
  uint64_t infinity;
};

bool IsUnsigned(Type type) {
  return type == Type::kU8 || type == Type::kU16 || type == Type::kU32 || type == Type::kU64;
}

uint64_t AllBits(Type type) { return ~uint64_t{0} >> (64 - abi::BitsOf(type)); }

// The C library's functions on long double are too slow for exhaustive tests.
Real TwoTo(int exponent) {
  if (std::abs(exponent) > 1000) return std::ldexp(1.0L, exponent);
  return __builtin_bit_cast(double, uint64_t(exponent + 1023) << 52);
}

uint64_t EncodeFloat(const FloatFormat& format, Real value, Rounding rounding, bool saturate) {
  if (std::isnan(value)) return saturate ? 0 : format.infinity | format.unit / 2;
  const bool negative = std::signbit(value);
  const uint64_t sign = negative ? format.sign : 0;
  if (std::isinf(value)) return sign | (format.infinity - saturate);
  if (value == 0) return sign;
  const int exponent = std::clamp(std::ilogb(value), 1 - format.bias, format.bias + 1);
  const Real units =
      std::abs(RoundToWhole(value * TwoTo(format.fraction_bits - exponent), rounding));
  const Real magnitude = Real(exponent + format.bias - 1) * format.unit + units;
  if (magnitude < format.infinity) return sign | static_cast<uint64_t>(magnitude);
  const bool stays_finite = saturate || rounding == Rounding::kTowardZero ||
                            rounding == Rounding::kOdd ||
                            rounding == (negative ? Rounding::kUp : Rounding::kDown);
  return sign | (format.infinity - stays_finite);
}

uint64_t EncodeInteger(Type type, Real value, Rounding rounding, bool saturate) {
  if (std::isnan(value) || (std::isinf(value) && !saturate)) return 0;
  const Real range = TwoTo(static_cast<int>(abi::BitsOf(type)));
  const Real lowest = IsUnsigned(type) ? 0 : -range / 2;
  Real whole = RoundToWhole(value, rounding);
  if (saturate) whole = std::clamp(whole, lowest, lowest + range - 1);
  if (std::abs(whole) >= 0x1p64L) whole = std::fmod(whole, 0x1p64L);
  const auto magnitude = static_cast<uint64_t>(std::abs(whole));
  return (whole < 0 ? -magnitude : magnitude) & AllBits(type);
}

}  // namespace

bool IsFloat(Type type) { return type >= Type::kF16; }

std::string NameOf(Type type) {
  if (type == Type::kBF16) return "bf16";
  static constexpr const char* kNarrow[] = {"e4m3", "e5m2", "e8m0", "hif8", "e2m1", "e1m2"};
  if (IsNarrow(type)) return kNarrow[static_cast<int>(type) - static_cast<int>(Type::kF8E4M3)];
  return (IsFloat(type) ? "f" : (IsUnsigned(type) ? "u" : "i")) + std::to_string(abi::BitsOf(type));
}

Real Decode(Type type, uint64_t bits) {
  if (IsNarrow(type)) return DecodeNarrow(type, bits);
  if (!IsFloat(type)) {
    const bool negative = !IsUnsigned(type) && bits > AllBits(type) / 2;
    return negative ? -Real(-bits & AllBits(type)) : Real(bits);
  }
  const FloatFormat format(type);
  const uint64_t magnitude = bits & (format.sign - 1);
  if (magnitude > format.infinity) return NAN;
  const int field = static_cast<int>(magnitude / format.unit);
  const Real value = magnitude == format.infinity
                         ? INFINITY
                         : Real(magnitude % format.unit + (field > 0 ? format.unit : 0)) *
                               TwoTo(std::max(field, 1) - format.bias - format.fraction_bits);
  return (bits & format.sign) != 0 ? -value : value;
}

Real RoundToWhole(Real value, Rounding rounding) {
  if (!(std::abs(value) < 0x1p62L)) return value;
  const auto truncated = static_cast<int64_t>(value);
  if (truncated == value) return value;
  const int64_t below = truncated - (value < 0);
  const Real middle = below + 0.5L;
  bool up = value > middle || (value == middle && below % 2 != 0);
  if (rounding == Rounding::kDown || rounding == Rounding::kUp) up = rounding == Rounding::kUp;
  if (rounding == Rounding::kNearestAway) up = value > middle || (value == middle && value > 0);
  if (rounding == Rounding::kTowardZero) up = value < 0;
  if (rounding == Rounding::kOdd) up = below % 2 == 0;
  return std::copysign(Real(below + up), value);
}

uint64_t Encode(Type type, Real value, Rounding rounding, bool saturate) {
  if (IsNarrow(type)) return EncodeNarrow(type, value, rounding, saturate);
  if (!IsFloat(type)) return EncodeInteger(type, value, rounding, saturate);
  return EncodeFloat(FloatFormat(type), value, rounding, saturate);
}

Elements EdgeValues(Type type) {
  const uint64_t top = AllBits(type) / 2 + 1;
  if (!IsFloat(type) || IsNarrow(type)) return {0, 1, 2, top - 1, top, top + 1, AllBits(type)};
  const FloatFormat format(type);
  Elements values;
  for (const uint64_t magnitude : {uint64_t{0}, uint64_t{1}, format.unit - 1, format.unit,
                                   Encode(type, 1), format.infinity - 1, format.infinity}) {
    values.insert(values.end(), {magnitude, top | magnitude});
  }
  values.insert(values.end(), {format.infinity + 1, AllBits(type)});
  return values;
}

uint64_t LoadElement(const uint8_t* bytes, uint32_t bits, size_t index) {
  if (bits == 4) return bytes[index / 2] >> (index % 2 * 4) & 0xF;
  uint64_t value = 0;
  std::memcpy(&value, bytes + index * bits / 8, bits / 8);
  return value;
}

void StoreElement(uint8_t* bytes, uint32_t bits, size_t index, uint64_t value) {
  if (bits == 4) {
    const size_t shift = index % 2 * 4;
    bytes[index / 2] = (bytes[index / 2] & ~(0xF << shift)) | value << shift;
  } else {
    std::memcpy(bytes + index * bits / 8, &value, bits / 8);
  }
}

size_t FirstDifference(Type type, const Elements& a, const Elements& b, uint64_t ulps) {
  for (size_t i = 0; i < a.size(); ++i) {
    if (a[i] == b[i]) continue;
    const Real x = Decode(type, a[i]);
    const Real y = Decode(type, b[i]);
    if (std::isnan(x) && std::isnan(y)) continue;
    if (std::isnan(x + y) || std::max(a[i], b[i]) - std::min(a[i], b[i]) > ulps) return i;
  }
  return a.size();
}

Elements MapThroughUb(Type dst_type, Type src_type, const Elements& src0, const Elements& src1,
                      const Elements& previous, const IssuePiece& issue) {
  constexpr size_t kPiece = 4090;  // Not a whole number of vectors.
  constexpr uint32_t kApart = 32 << 10;
  auto* const ub = static_cast<uint8_t*>(abi::OnChipPointer(abi::Space::kUb, 0));
  const uint32_t dst_bits = abi::BitsOf(dst_type);
  const uint32_t src_bits = abi::BitsOf(src_type);
  Elements results;
  for (size_t first = 0; first < src0.size(); first += kPiece) {
    const size_t count = std::min(kPiece, src0.size() - first);
    const auto place = [&](uint32_t offset, uint32_t bits, const Elements& values) {
      for (size_t i = 0; i < count && !values.empty(); ++i) {
        StoreElement(ub + offset, bits, i, values[first + i]);
      }
      return abi::Packed({abi::Space::kUb, offset}, bits, std::max(dst_bits, src_bits));
    };
    issue(abi::Lanes::Count(count), place(0, dst_bits, previous), place(kApart, src_bits, src0),
          place(2 * kApart, src_bits, src1));
    for (size_t i = 0; i < count; ++i) results.push_back(LoadElement(ub, dst_bits, i));
  }
  return results;
}

}  // namespace foothill::testing
