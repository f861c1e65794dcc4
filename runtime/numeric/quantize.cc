#include "runtime/numeric/quantize.h"

#include <bit>
#include <limits>

#include "runtime/numeric/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/numeric/quantize.cc"
#include "hwy/foreach_target.h"
#include "runtime/numeric/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::numeric::HWY_NAMESPACE {
namespace {

using Floats = hn::ScalableTag<float>;
using Ints = hn::ScalableTag<int32_t>;

HWY_INLINE hn::Vec<Floats> Scale(hn::Vec<Floats> value, const StripScales& scales, size_t column) {
  return hn::Mul(value, hn::LoadU(Floats(), scales.multiplier + column));
}

HWY_INLINE hn::Vec<Ints> Shift(hn::Vec<Ints> value, const StripScales& scales, size_t column) {
  const auto max = hn::LoadU(Ints(), scales.input_max + column);
  const auto shifted = hn::Shr(value, hn::LoadU(Ints(), scales.shift + column));
  return hn::Clamp(shifted, hn::Not(max), max);
}

HWY_INLINE hn::Vec<Floats> Scale(hn::Vec<Ints> value, const StripScales& scales, size_t column) {
  return Scale(hn::ConvertTo(Floats(), Shift(value, scales, column)), scales, column);
}

// The value is rounded to 9 bits before the offset is added.
HWY_INLINE hn::Vec<Ints> ToByte(hn::Vec<Floats> value, const StripScales& scales, size_t column) {
  const Ints d;
  const auto byte = hn::Set(d, 255);
  const auto rounded = hn::Min(hn::NearestInt(SaturateFloat(value, 256)), byte);
  const auto min = hn::LoadU(d, scales.byte_min + column);
  const auto moved = hn::Add(rounded, hn::LoadU(d, scales.offset + column));
  return hn::And(hn::Clamp(moved, min, hn::Add(min, byte)), byte);
}

template <class From, class To>
void Quantize(Quantization how, const StripScales& scales, const std::byte* src, std::byte* dst,
              size_t rows) {
  const hn::ScalableTag<From> d;
  const auto* from = reinterpret_cast<const From*>(src);
  auto* to = reinterpret_cast<To*>(dst);
  for (size_t i = 0; i < rows * StripScales::kColumns; i += hn::Lanes(d)) {
    const size_t column = i % StripScales::kColumns;
    auto value = hn::LoadU(d, from + i);
    if (how.relu) value = Maximum(value, hn::Zero(d));
    if constexpr (std::is_same_v<From, To>) {
      hn::StoreU(value, d, to + i);
    } else if constexpr (std::is_same_v<To, int16_t>) {
      const hn::Rebind<int16_t, Ints> narrow;
      hn::StoreU(hn::DemoteTo(narrow, Shift(value, scales, column)), narrow, to + i);
    } else if constexpr (sizeof(To) == 1) {
      StoreNarrow(ToByte(Scale(value, scales, column), scales, column), Ints(), to + i);
    } else {
      hn::Vec<Floats> wide;
      if constexpr (kIsFloat<From>) {
        wide = value;
      } else {
        wide = Scale(value, scales, column);
      }
      constexpr float kMax = std::is_same_v<To, Half> ? kHalfMax : kBFloat16Max;
      StoreNarrow(how.saturate ? SaturateFloat(wide, kMax) : wide, Floats(), to + i);
    }
  }
}

template <class From>
auto QuantizerTo(abi::Type to) {
  switch (to) {
    case abi::Type::kI8:
    case abi::Type::kU8:
      return Quantize<From, uint8_t>;
    case abi::Type::kI16:
      return Quantize<int32_t, int16_t>;
    case abi::Type::kF16:
      return Quantize<From, Half>;
    case abi::Type::kBF16:
      return Quantize<From, BFloat16>;
    default:
      return Quantize<From, From>;
  }
}

}  // namespace

void QuantizeAnyStrip(const Quantization& how, const StripScales& scales, const std::byte* src,
                      std::byte* dst, size_t rows) {
  const auto quantize =
      how.from == abi::Type::kF32 ? QuantizerTo<float>(how.to) : QuantizerTo<int32_t>(how.to);
  quantize(how, scales, src, dst, rows);
}

}  // namespace foothill::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::numeric {

void StripScales::Set(int column, uint64_t word, abi::Type to) {
  const bool shifts = (word >> 36 & 1) != 0 || to == abi::Type::kI16;
  multiplier[column] = std::bit_cast<float>(static_cast<uint32_t>(word) & 0xFFFFE000);
  shift[column] = shifts ? static_cast<int32_t>(word >> 32 & 0xF) + 1 : 0;
  input_max[column] =
      shifts ? std::numeric_limits<int16_t>::max() : std::numeric_limits<int32_t>::max();
  offset[column] = static_cast<int32_t>(static_cast<int64_t>(word << 18) >> 55);
  byte_min[column] = (word >> 46 & 1) != 0 ? std::numeric_limits<int8_t>::min() : 0;
}

HWY_EXPORT(QuantizeAnyStrip);

void QuantizeStrip(const Quantization& how, const StripScales& scales, const std::byte* src,
                   std::byte* dst, size_t rows) {
  HWY_DYNAMIC_DISPATCH(QuantizeAnyStrip)(how, scales, src, dst, rows);
}

}  // namespace foothill::numeric
#endif
