// Conversions between element types.
#include "runtime/numeric/targets.h"

#include <algorithm>
#include <cstring>

#include "runtime/numeric/loop.h"
#include "runtime/numeric/scalar_conversion.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/numeric/conversion.cc"
#include "hwy/foreach_target.h"
#include "runtime/numeric/rounding-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::numeric::HWY_NAMESPACE {
namespace {

using abi::Rounding;

constexpr size_t kLanes = hn::MaxLanes(FloatTag());

template <class T>
HWY_INLINE auto LoadAt(const std::byte* elements, size_t index) {
  if constexpr (std::is_same_v<T, Int4Pair>) {
    int32_t lanes[kLanes];
    for (size_t i = 0; i < kLanes; ++i) lanes[i] = LoadInt4(elements, index + i);
    return hn::LoadU(IntTag(), lanes);
  } else {
    return LoadWide(hn::ScalableTag<Wide<T>>(), reinterpret_cast<const T*>(elements) + index);
  }
}

template <class T>
HWY_INLINE void StoreIntegersAt(Ints values, std::byte* elements, size_t index) {
  if constexpr (std::is_same_v<T, Int4Pair>) {
    int32_t lanes[kLanes];
    hn::StoreU(values, IntTag(), lanes);
    for (size_t i = 0; i < kLanes; i += 2) {
      elements[(index + i) / 2] = PackInt4(lanes[i], lanes[i + 1]);
    }
  } else {
    StoreNarrow(values, IntTag(), reinterpret_cast<T*>(elements) + index);
  }
}

// The value as a float. It is exact, except from int32.
template <class To, class From, class V>
HWY_INLINE Floats AsFloats(V value, Rounding rounding, float scale) {
  if constexpr (kIsFloat<From>) {
    return value;
  } else if constexpr (sizeof(From) < 4) {
    return hn::ConvertTo(FloatTag(), value);
  } else if constexpr (std::is_same_v<To, Half>) {
    return hn::Mul(hn::ConvertTo(FloatTag(), value), Splat(scale));
  } else {
    return RoundToFloat(value, rounding);
  }
}

template <class To, class From>
HWY_INLINE void ConvertRounding(const LoopOperands& operands, Rounding rounding, bool saturate,
                                float scale) {
  const std::byte* const from = operands.sources[0];
  std::byte* const to = operands.dst;
  for (size_t i = 0, count = operands.count; i < count; i += kLanes) {
    const auto source = LoadAt<From>(from, i);
    if constexpr (!kIsFloat<To> && !kIsFloat<From>) {
      StoreIntegersAt<To>(source, to, i);
    } else if constexpr (!kIsFloat<To>) {
      StoreIntegersAt<To>(SaturateToInteger<To>(RoundToWhole(source, rounding)), to, i);
    } else if constexpr (sizeof(To) == 2) {
      Floats value = AsFloats<To, From>(source, rounding, scale);
      if (rounding > Rounding::kNearestEven) value = RoundToPrecision<To>(value, rounding);
      StoreShortFloat(value, saturate, reinterpret_cast<To*>(to) + i);
    } else {
      Floats value = AsFloats<To, From>(source, rounding, scale);
      // The device gives +0 for -0 here.
      if (std::is_same_v<From, float>) value = hn::Add(RoundToWhole(value, rounding), Splat(0));
      hn::StoreU(value, FloatTag(), reinterpret_cast<float*>(to) + i);
    }
  }
}

template <class To, class From>
void ConvertVectors(const LoopOperands& operands, const LoopOptions& options) {
  constexpr bool kExact = sizeof(From) == 1 || (sizeof(From) == 2 && std::is_same_v<To, float>);
  constexpr bool kNarrowsFloat = std::is_same_v<From, float> && kIsFloat<To> && sizeof(To) == 2;
  // The commonest conversions get a loop that has no modes to test.
  if (kExact ||
      (kNarrowsFloat && options.rounding <= Rounding::kNearestEven && !options.saturate)) {
    ConvertRounding<To, From>(operands, Rounding::kNearestEven, false, 1);
  } else {
    ConvertRounding<To, From>(operands, options.rounding, options.saturate, options.scale);
  }
}

template <class To, class From>
HWY_INLINE bool Choose(abi::Type dst, abi::Type src, bool saturate, Loop& loop) {
  if (dst != TypeOf<To>() || src != TypeOf<From>()) return false;
  // Vectors have 32-bit lanes, and their integers saturate.
  if constexpr (sizeof(To) == 8 || sizeof(From) == 8) {
    loop = ConvertScalars<To, From>;
  } else if constexpr (kIsFloat<To>) {
    loop = ConvertVectors<To, From>;
  } else {
    loop = saturate ? ConvertVectors<To, From> : ConvertScalars<To, From>;
  }
  return true;
}

template <class From, class... To>
HWY_INLINE bool ChooseFrom(abi::Type dst, abi::Type src, bool saturate, Loop& loop) {
  return (Choose<To, From>(dst, src, saturate, loop) || ...);
}

Loop ChooseConversion(abi::Type dst, abi::Type src, bool saturate) {
  Loop loop = nullptr;
  const bool found = ChooseFrom<float, Half, BFloat16, float, int16_t, int32_t, int64_t>(
                         dst, src, saturate, loop) ||
                     ChooseFrom<Half, float, Int4Pair, int8_t, uint8_t, int16_t, int32_t>(
                         dst, src, saturate, loop) ||
                     ChooseFrom<BFloat16, float, int32_t>(dst, src, saturate, loop) ||
                     ChooseFrom<int32_t, float, Half, int16_t, int64_t>(dst, src, saturate, loop) ||
                     ChooseFrom<int16_t, float, Half>(dst, src, saturate, loop) ||
                     ChooseFrom<int8_t, Half>(dst, src, saturate, loop) ||
                     ChooseFrom<uint8_t, Half>(dst, src, saturate, loop) ||
                     ChooseFrom<Int4Pair, Half>(dst, src, saturate, loop) ||
                     ChooseFrom<int64_t, float, int32_t>(dst, src, saturate, loop);
  return found ? loop : nullptr;
}

}  // namespace
}  // namespace foothill::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::numeric {

HWY_EXPORT(ChooseConversion);

Loop FindConversion(abi::Type dst, abi::Type src, bool saturate) {
  return HWY_DYNAMIC_DISPATCH(ChooseConversion)(dst, src, saturate);
}

}  // namespace foothill::numeric
#endif
