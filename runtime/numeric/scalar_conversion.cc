#include "runtime/numeric/scalar_conversion.h"

#include <bit>

namespace foothill::numeric {
namespace {

using abi::Rounding;

// Whether a magnitude that was cut short goes up by one. `lost` is the part cut off, from 0 to 1.
bool RoundsOutward(Rounding rounding, bool negative, bool odd, double lost) {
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

int64_t RoundToInt64(float value, Rounding rounding, bool saturate) {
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

float RoundInt64ToFloat(int64_t value, Rounding rounding) {
  const bool negative = value < 0;
  const uint64_t magnitude = negative ? -static_cast<uint64_t>(value) : value;
  const int dropped = static_cast<int>(std::bit_width(magnitude)) - 24;
  if (dropped <= 0) return static_cast<float>(value);
  const uint64_t unit = uint64_t{1} << dropped;
  const double lost = static_cast<double>(magnitude & (unit - 1)) / static_cast<double>(unit);
  uint64_t kept = magnitude >> dropped;
  kept += RoundsOutward(rounding, negative, kept & 1, lost);
  const auto result = static_cast<float>(kept << dropped);
  return negative ? -result : result;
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
