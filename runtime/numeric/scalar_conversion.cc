#include "runtime/numeric/scalar_conversion.h"

#include <bit>

namespace foothill::numeric {
namespace {

using abi::Rounding;

// Whether a magnitude that was cut short goes up by one. `lost` is the part cut off, from 0 to 1.
bool RoundsOutward(Rounding rounding, bool negative, bool odd, long double lost) {
  switch (rounding) {
    case Rounding::kDefault:
    case Rounding::kNearestEven:
      return lost > 0.5 || (lost == 0.5 && odd);
    case Rounding::kDown:
      return lost > 0 && negative;
    case Rounding::kUp:
      return lost > 0 && !negative;
    case Rounding::kNearestAway:
    case Rounding::kHybrid:
      return lost >= 0.5;
    case Rounding::kOdd:
      return lost > 0 && !odd;
    case Rounding::kTowardZero:
      break;
  }
  return false;
}

}  // namespace

int64_t RoundToInt64(double value, Rounding rounding, bool saturate) {
  const bool negative = value < 0;
  double magnitude = std::abs(value);
  if (!(magnitude < 0x1p63)) {
    if (std::isnan(value)) return 0;
    if (saturate) return negative ? kLowest<int64_t> : kHighest<int64_t>;
    magnitude = std::isinf(value) ? 0 : std::fmod(magnitude, 0x1p64);
  }
  auto whole = static_cast<uint64_t>(magnitude);
  whole += RoundsOutward(rounding, negative, whole & 1, magnitude - static_cast<double>(whole));
  return static_cast<int64_t>(negative ? -whole : whole);
}

long double RoundToDigits(long double value, int digits, int min_exponent, Rounding rounding) {
  if (value == 0 || !std::isfinite(value)) return value;
  const int unit = std::max(std::ilogb(value) + 1 - digits, min_exponent);
  const long double units = std::scalbn(std::abs(value), -unit);
  auto whole = static_cast<int64_t>(units);
  whole += RoundsOutward(rounding, value < 0, whole & 1, units - whole);
  return std::copysign(std::scalbn(static_cast<long double>(whole), unit), value);
}

std::byte Requantize(int16_t value, uint64_t factor) {
  const auto scale = std::bit_cast<float>(static_cast<uint32_t>(factor) & 0xFFFFE000);
  const int offset = static_cast<int>((factor >> abi::kFactorOffsetBit & 0x1FF) ^ 256) - 256;
  const int64_t rounded = RoundToInt64(
      static_cast<float>(value) * scale + static_cast<float>(offset), Rounding::kNearestEven, true);
  const int64_t lowest = (factor >> abi::kFactorSignedBit & 1) != 0 ? -128 : 0;
  return static_cast<std::byte>(std::clamp(rounded, lowest, lowest + 255));
}

}  // namespace foothill::numeric
