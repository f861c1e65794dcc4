// Conversions between element types.
#include "runtime/numeric/targets.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "runtime/numeric/loop.h"
#include "runtime/numeric/scalar_conversion.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/numeric/conversion.cc"
#include "hwy/foreach_target.h"
#include "runtime/numeric/narrow-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::numeric::HWY_NAMESPACE {
namespace {

using abi::Rounding;

constexpr size_t kLanes = hn::MaxLanes(FloatTag());

// The codes of a type of 8 or 4 bits, one in each lane.
template <class T>
HWY_INLINE Ints LoadCodes(const std::byte* elements, size_t index) {
  if constexpr (abi::BitsOf(TypeOf<T>()) == 4) {
    int32_t lanes[kLanes];
    for (size_t i = 0; i < kLanes; ++i) lanes[i] = LoadInt4(elements, index + i) & 0xF;
    return hn::LoadU(IntTag(), lanes);
  } else {
    return LoadWide(IntTag(), reinterpret_cast<const uint8_t*>(elements) + index);
  }
}

template <class T>
HWY_INLINE auto LoadAt(const std::byte* elements, size_t index) {
  if constexpr (kIsNarrow<T>) {
    return hn::GatherIndex(FloatTag(), kNarrowValues<TypeOf<T>()>.data(),
                           LoadCodes<T>(elements, index));
  } else if constexpr (std::is_same_v<T, Int4Pair>) {
    return hn::ShiftRight<28>(hn::ShiftLeft<28>(LoadCodes<T>(elements, index)));
  } else {
    return LoadWide(hn::ScalableTag<Wide<T>>(), reinterpret_cast<const T*>(elements) + index);
  }
}

// Of integers that T holds, or of codes.
template <class T>
HWY_INLINE void StoreIntegersAt(Ints values, std::byte* elements, size_t index) {
  if constexpr (abi::BitsOf(TypeOf<T>()) == 4) {
    int32_t lanes[kLanes];
    hn::StoreU(values, IntTag(), lanes);
    for (size_t i = 0; i < kLanes; i += 2) {
      elements[(index + i) / 2] = PackInt4(lanes[i], lanes[i + 1]);
    }
  } else {
    using Stored =
        std::conditional_t<kIsNarrow<T>, uint8_t, std::conditional_t<sizeof(T) == 4, int32_t, T>>;
    StoreNarrow(values, IntTag(), reinterpret_cast<Stored*>(elements) + index);
  }
}

// An integer as To holds it. Only a narrower type can wrap.
template <class To, class From, class V>
HWY_INLINE Ints FitInteger(V value, bool saturate) {
  constexpr int kSpare = 32 - abi::BitsOf(TypeOf<To>());
  if (sizeof(To) < sizeof(From) && !saturate) {
    const Ints bits = hn::BitCast(IntTag(), value);
    if (std::is_unsigned_v<To>) return hn::And(bits, SplatInt(static_cast<int32_t>(kHighest<To>)));
    return hn::ShiftRight<kSpare>(hn::ShiftLeft<kSpare>(bits));
  }
  const hn::DFromV<V> d;
  if constexpr (kHighest<To> < kHighest<From>) value = hn::Min(value, hn::Set(d, kHighest<To>));
  if constexpr (kLowest<To> > kLowest<From>) value = hn::Max(value, hn::Set(d, kLowest<To>));
  return hn::BitCast(IntTag(), value);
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
      StoreIntegersAt<To>(FitInteger<To, From>(source, saturate), to, i);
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
void ConvertToNarrow(const LoopOperands& operands, const LoopOptions& given) {
  const LoopOptions options = given;
  const std::byte* const from = operands.sources[0];
  std::byte* const to = operands.dst;
  for (size_t i = 0, count = operands.count; i < count; i += kLanes) {
    StoreIntegersAt<To>(EncodeNarrow<TypeOf<To>(), From>(LoadAt<From>(from, i), options), to, i);
  }
}

// A complex number is two floats to convert.
template <class To, class From>
void ConvertParts(const LoopOperands& operands, const LoopOptions& options) {
  LoopOperands parts = operands;
  parts.count *= 2;
  ConvertVectors<decltype(To::real), decltype(From::real)>(parts, options);
}

template <class To, class From, bool kSaturate>
constexpr Loop LoopFor() {
  if constexpr (kIsNarrow<To>) {
    return ConvertToNarrow<To, From>;
  } else if constexpr (std::is_class_v<To>) {
    return ConvertParts<To, From>;
  } else if constexpr (sizeof(To) == 8 || sizeof(From) == 8 ||
                       (kIsFloat<From> && !kIsFloat<To> && !kSaturate)) {
    // Vectors have 32-bit lanes, and their floats saturate on the way to integers.
    return ConvertScalars<To, From>;
  } else {
    return ConvertVectors<To, From>;
  }
}

struct Conversions {
  template <class Source, class... To>
  constexpr void From() {
    auto& row = loops[static_cast<int>(TypeOf<Source>())];
    ((row[static_cast<int>(TypeOf<To>())] = {LoopFor<To, Source, false>(),
                                             LoopFor<To, Source, true>()}),
     ...);
  }

  constexpr Conversions() {
    using enum abi::Type;
    using E4M3 = Narrow<kF8E4M3>;
    using E5M2 = Narrow<kF8E5M2>;
    using E8M0 = Narrow<kF8E8M0>;
    using HiF8 = Narrow<kHiF8>;
    using E2M1 = Narrow<kF4E2M1>;
    using E1M2 = Narrow<kF4E1M2>;
    From<float, Half, BFloat16, float, int16_t, int32_t, int64_t>();
    From<float, E4M3, E5M2, E8M0, HiF8, E2M1, E1M2>();
    From<Half, float, BFloat16, HiF8, Int4Pair, int8_t, uint8_t, int16_t, int32_t>();
    From<BFloat16, float, Half, E8M0, E2M1, E1M2, int32_t>();
    From<double, float, BFloat16, int32_t, int64_t>();
    From<E4M3, float>();
    From<E5M2, float>();
    From<E8M0, float, BFloat16>();
    From<HiF8, float, Half>();
    From<E2M1, float, BFloat16>();
    From<E1M2, float, BFloat16>();
    From<Int4Pair, Half, BFloat16, int16_t>();
    From<int8_t, Half, int16_t, int32_t>();
    From<uint8_t, Half, uint16_t, uint32_t>();
    From<int16_t, float, Half, Int4Pair, uint8_t, int32_t, uint32_t>();
    From<uint16_t, uint8_t, uint32_t>();
    From<int32_t, float, Half, uint8_t, int16_t, uint16_t, int64_t>();
    From<uint32_t, uint8_t, int16_t, uint16_t>();
    From<int64_t, float, double, int32_t>();
    From<Complex<Half>, Complex<float>>();
    From<Complex<float>, Complex<Half>, Complex<float>>();
  }

  // By source, by result, and by whether it saturates.
  std::array<Loop, 2> loops[std::size(abi::kTypeBits)][std::size(abi::kTypeBits)] = {};
};

Loop ChooseConversion(abi::Type dst, abi::Type src, bool saturate) {
  static constexpr Conversions kConversions;
  return kConversions.loops[static_cast<int>(src)][static_cast<int>(dst)][saturate ? 1 : 0];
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
