// Vector operations that give the same bits on every target, where Highway's own do not. Compiled
// once for each target: see targets.h.
#if defined(FOOTHILL_NUMERIC_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_NUMERIC_SIMD_INL_H
#undef FOOTHILL_NUMERIC_SIMD_INL_H
#else
#define FOOTHILL_NUMERIC_SIMD_INL_H
#endif

#include "runtime/numeric/formats.h"
#include "runtime/numeric/targets.h"

#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::numeric::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Loads a vector of Wide<T>, exactly. `d` is any tag of that type.
template <class D, class T>
HWY_INLINE hn::Vec<D> LoadWide(D d, const T* from) {
  if constexpr (sizeof(T) == 4) {
    return hn::LoadU(d, from);
  } else if constexpr (std::is_same_v<T, BFloat16>) {
    const auto bits = LoadWide(hn::RebindToSigned<D>(), reinterpret_cast<const uint16_t*>(from));
    return hn::BitCast(d, hn::ShiftLeft<16>(bits));
  } else if constexpr (std::is_same_v<T, Half>) {
#if HWY_TARGET == HWY_EMU128
    // Highway's portable conversions know no infinity or NaN, and do not round.
    float lanes[hn::MaxLanes(d)];
    for (size_t i = 0; i < hn::Lanes(d); ++i) {
      Half value;
      hwy::CopyBytes<sizeof(Half)>(from + i, &value);
      lanes[i] = ToFloat(value);
    }
    return hn::LoadU(d, lanes);
#else
    const hn::Rebind<hwy::float16_t, D> narrow;
    return hn::PromoteTo(d, hn::LoadU(narrow, reinterpret_cast<const hwy::float16_t*>(from)));
#endif
  } else {
    return hn::PromoteTo(d, hn::LoadU(hn::Rebind<T, D>(), from));
  }
}

// Stores a vector of Wide<T>. Floats round to nearest, ties to even, and overflow to infinity.
// Integers saturate.
template <class D, class T>
HWY_INLINE void StoreNarrow(hn::Vec<D> value, D d, T* to) {
  if constexpr (sizeof(T) == 4) {
    hn::StoreU(value, d, to);
  } else if constexpr (std::is_same_v<T, BFloat16>) {
    const hn::RebindToUnsigned<D> du;
    const auto bits = hn::BitCast(du, value);
    const auto odd = hn::And(hn::ShiftRight<16>(bits), hn::Set(du, 1));
    const auto rounded =
        hn::IfThenElse(hn::RebindMask(du, hn::IsNaN(value)), hn::Or(bits, hn::Set(du, 0x400000)),
                       hn::Add(hn::Add(bits, odd), hn::Set(du, 0x7FFF)));
    const hn::RebindToSigned<D> di;
    StoreNarrow(hn::BitCast(di, hn::ShiftRight<16>(rounded)), di, reinterpret_cast<uint16_t*>(to));
  } else if constexpr (std::is_same_v<T, Half>) {
#if HWY_TARGET == HWY_EMU128
    float lanes[hn::MaxLanes(d)];
    hn::StoreU(value, d, lanes);
    for (size_t i = 0; i < hn::Lanes(d); ++i) {
      const Half rounded = ToHalf(lanes[i]);
      hwy::CopyBytes<sizeof(Half)>(&rounded, to + i);
    }
#else
    const hn::Rebind<hwy::float16_t, D> narrow;
    hn::StoreU(hn::DemoteTo(narrow, value), narrow, reinterpret_cast<hwy::float16_t*>(to));
#endif
  } else {
    const hn::Rebind<T, D> narrow;
    hn::StoreU(hn::DemoteTo(narrow, value), narrow, to);
  }
}

// The value as T would hold it, for steps between which the device rounds.
template <class T, class D>
HWY_INLINE hn::Vec<D> RoundTo(D d, hn::Vec<D> value) {
  if constexpr (sizeof(T) == 4) {
    return value;
  } else {
    T lanes[hn::MaxLanes(d)];
    StoreNarrow(value, d, lanes);
    return LoadWide(d, lanes);
  }
}

// a * b + c on floats, rounded once.
template <class V>
HWY_INLINE V FusedMulAdd(V a, V b, V c) {
#if HWY_TARGET == HWY_EMU128
  for (size_t i = 0; i < hn::Lanes(hn::DFromV<V>()); ++i) {
    a.raw[i] = __builtin_fmaf(a.raw[i], b.raw[i], c.raw[i]);
  }
  return a;
#else
  return hn::MulAdd(a, b, c);
#endif
}

// As on the device, a NaN wins, and -0 is less than +0.
template <class V>
HWY_INLINE V Maximum(V a, V b) {
  if constexpr (hwy::IsFloat<hn::TFromV<V>>()) {
    const V larger =
        hn::IfThenElse(hn::Eq(a, b), hn::And(a, b), hn::IfThenElse(hn::Gt(a, b), a, b));
    return hn::IfThenElse(hn::IsNaN(a), a, larger);
  } else {
    return hn::Max(a, b);
  }
}

template <class V>
HWY_INLINE V Minimum(V a, V b) {
  if constexpr (hwy::IsFloat<hn::TFromV<V>>()) {
    const V smaller =
        hn::IfThenElse(hn::Eq(a, b), hn::Or(a, b), hn::IfThenElse(hn::Lt(a, b), a, b));
    return hn::IfThenElse(hn::IsNaN(a), a, smaller);
  } else {
    return hn::Min(a, b);
  }
}

// What the saturating mode makes of a float: 0 for a NaN, else at most `limit` in magnitude.
template <class V>
HWY_INLINE V SaturateFloat(V value, float limit) {
  const hn::DFromV<V> d;
  const V clamped = hn::Min(hn::Max(value, hn::Set(d, -limit)), hn::Set(d, limit));
  return hn::IfThenZeroElse(hn::IsNaN(value), clamped);
}

}  // namespace foothill::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
