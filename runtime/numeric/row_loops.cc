#include "runtime/numeric/row_loops.h"

#include <cstring>
#include <limits>

// clang-format off
#include "runtime/numeric/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/numeric/row_loops.cc"
#include "hwy/foreach_target.h"
#include "runtime/numeric/exp_log-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace foothill::numeric::HWY_NAMESPACE {
namespace {

using RowDoubleTag = hn::ScalableTag<double>;
using RowDoubles = hn::Vec<RowDoubleTag>;
using RowHalfwayTag = hn::Rebind<float, RowDoubleTag>;

constexpr size_t kRowFloatLanes = hn::MaxLanes(FloatTag());
constexpr size_t kRowDoubleLanes = hn::MaxLanes(RowDoubleTag());

HWY_INLINE RowDoubles LoadAsDoubles(const float* from) {
  return hn::PromoteTo(RowDoubleTag(), hn::LoadU(RowHalfwayTag(), from));
}

template <class T>
HWY_INLINE void WidenGroup(const T* from, float* to) {
  for (size_t i = 0; i < kRowGroup; i += kRowFloatLanes)
    hn::StoreU(LoadWide(FloatTag(), from + i), FloatTag(), to + i);
}

template <class T>
HWY_INLINE void WidenGroups(StoredRow from, float* to) {
  for (; from.count >= kRowGroup; from.count -= kRowGroup) {
    WidenGroup(reinterpret_cast<const T*>(from.start), to);
    from.start += from.group_step;
    to += kRowGroup;
  }
  if (from.count == 0) return;
  T rest[kRowGroup] = {};
  std::memcpy(rest, from.start, from.count * sizeof(T));
  WidenGroup(rest, to);
}

void WidenAnyRow(const StoredRow& from, float* to) {
  if (from.type == abi::Type::kF32) return WidenGroups<float>(from, to);
  from.type == abi::Type::kF16 ? WidenGroups<Half>(from, to) : WidenGroups<BFloat16>(from, to);
}

template <class T>
HWY_INLINE void NarrowGroup(const float* from, bool saturate, T* to) {
  for (size_t i = 0; i < kRowGroup; i += kRowFloatLanes)
    StoreShortFloat(hn::LoadU(FloatTag(), from + i), sizeof(T) == 2 && saturate, to + i);
}

template <class T>
HWY_INLINE void NarrowGroups(const float* from, bool saturate, StoredRow to) {
  for (; to.count >= kRowGroup; to.count -= kRowGroup) {
    NarrowGroup(from, saturate, reinterpret_cast<T*>(to.start));
    to.start += to.group_step;
    from += kRowGroup;
  }
  if (to.count == 0) return;
  T rest[kRowGroup];
  NarrowGroup(from, saturate, rest);
  std::memcpy(to.start, rest, to.count * sizeof(T));
}

void NarrowAnyRow(const float* from, bool saturate, const StoredRow& to) {
  if (to.type == abi::Type::kF32) return NarrowGroups<float>(from, saturate, to);
  to.type == abi::Type::kF16 ? NarrowGroups<Half>(from, saturate, to)
                             : NarrowGroups<BFloat16>(from, saturate, to);
}

float MaximumOfRow(const float* x, size_t count) {
  const FloatTag d;
  const Floats lowest = Splat(-std::numeric_limits<float>::infinity());
  Floats best = lowest;
  for (size_t i = 0; i < count; i += kRowFloatLanes) {
    Floats next = hn::LoadU(d, x + i);
    if (count - i < kRowFloatLanes) next = hn::IfThenElse(hn::FirstN(d, count - i), next, lowest);
    best = Maximum(next, best);
  }
  if (!hn::AllFalse(d, hn::IsNaN(best))) return std::numeric_limits<float>::quiet_NaN();
  // Which zero MaxOfLanes prefers depends on the target, so both become +0.
  return hn::GetLane(hn::MaxOfLanes(d, best)) + 0.0F;
}

// Each place in a group has its own sum, whatever the width of a vector.
template <class Term>
HWY_INLINE double SumOfTerms(size_t count, Term term) {
  constexpr size_t kVectors = kRowGroup / kRowDoubleLanes;
  const RowDoubleTag d;
  RowDoubles sums[kVectors];
  for (RowDoubles& sum : sums) sum = hn::Zero(d);
  size_t i = 0;
  while (i + kRowGroup <= count) {
#pragma GCC unroll 8
    for (size_t k = 0; k < kVectors; ++k, i += kRowDoubleLanes) sums[k] = hn::Add(sums[k], term(i));
  }
  double places[kRowGroup];
#pragma GCC unroll 8
  for (size_t k = 0; k < kVectors; ++k, i += kRowDoubleLanes) {
    if (i < count)
      sums[k] = hn::Add(sums[k], hn::IfThenElseZero(hn::FirstN(d, count - i), term(i)));
    hn::StoreU(sums[k], d, places + k * kRowDoubleLanes);
  }
  for (size_t half = kRowGroup / 2; half > 0; half /= 2) {
    for (size_t k = 0; k < half; ++k) places[k] += places[k + half];
  }
  return places[0];
}

double SumOfRow(const float* x, size_t count) {
  return SumOfTerms(count, [=](size_t i) HWY_ATTR { return LoadAsDoubles(x + i); });
}

double DotProductOfRows(const float* a, const float* b, size_t count) {
  return SumOfTerms(count, [=](size_t i) HWY_ATTR {
    return hn::Mul(LoadAsDoubles(a + i), LoadAsDoubles(b + i));
  });
}

double SquaredDistanceOfRow(const float* x, size_t count, double center) {
  return SumOfTerms(count, [=](size_t i) HWY_ATTR {
    const RowDoubles distance = hn::Sub(LoadAsDoubles(x + i), hn::Set(RowDoubleTag(), center));
    return hn::Mul(distance, distance);
  });
}

void ExponentialsOfRow(const float* x, size_t count, float shift, float* to) {
  for (size_t i = 0; i < count; i += kRowFloatLanes) {
    const Floats power = hn::Sub(hn::LoadU(FloatTag(), x + i), Splat(shift));
    // Masked scores are common, and a product that underflows is very slow.
    const auto vanishes = hn::Lt(power, Splat(-104));
    hn::StoreU(hn::IfThenZeroElse(vanishes, Exponential(hn::IfThenZeroElse(vanishes, power))),
               FloatTag(), to + i);
  }
}

void QuotientsOfRow(float* x, size_t count, float divisor) {
  for (size_t i = 0; i < count; i += kRowFloatLanes)
    hn::StoreU(hn::Div(hn::LoadU(FloatTag(), x + i), Splat(divisor)), FloatTag(), x + i);
}

void RescaleAnyRow(float* x, size_t count, const Rescaling& rescaling) {
  const RowDoubleTag d;
  const auto [center, scale, offset, gains, biases] = rescaling;
  for (size_t i = 0; i < count; i += kRowDoubleLanes) {
    RowDoubles y = hn::Mul(hn::Sub(LoadAsDoubles(x + i), hn::Set(d, center)), hn::Set(d, scale));
    if (gains != nullptr) y = hn::Mul(y, LoadAsDoubles(gains + i));
    y = hn::Add(y, hn::Set(d, offset));
    if (biases != nullptr) y = hn::Add(y, LoadAsDoubles(biases + i));
#if HWY_TARGET == HWY_EMU128
    // Highway's portable conversion never overflows to infinity.
    for (size_t k = 0; k < kRowDoubleLanes; ++k) x[i + k] = static_cast<float>(y.raw[k]);
#else
    hn::StoreU(hn::DemoteTo(RowHalfwayTag(), y), RowHalfwayTag(), x + i);
#endif
  }
}

}  // namespace
}  // namespace foothill::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::numeric {

HWY_EXPORT(WidenAnyRow);
HWY_EXPORT(NarrowAnyRow);
HWY_EXPORT(MaximumOfRow);
HWY_EXPORT(SumOfRow);
HWY_EXPORT(DotProductOfRows);
HWY_EXPORT(SquaredDistanceOfRow);
HWY_EXPORT(ExponentialsOfRow);
HWY_EXPORT(QuotientsOfRow);
HWY_EXPORT(RescaleAnyRow);

void WidenRow(const StoredRow& from, float* to) { HWY_DYNAMIC_DISPATCH(WidenAnyRow)(from, to); }

void NarrowRow(const float* from, bool saturate, const StoredRow& to) {
  HWY_DYNAMIC_DISPATCH(NarrowAnyRow)(from, saturate, to);
}

float RowMaximum(const float* x, size_t count) {
  return HWY_DYNAMIC_DISPATCH(MaximumOfRow)(x, count);
}

double RowSum(const float* x, size_t count) { return HWY_DYNAMIC_DISPATCH(SumOfRow)(x, count); }

double RowDotProduct(const float* a, const float* b, size_t count) {
  return HWY_DYNAMIC_DISPATCH(DotProductOfRows)(a, b, count);
}

double RowSquaredDistance(const float* x, size_t count, double center) {
  return HWY_DYNAMIC_DISPATCH(SquaredDistanceOfRow)(x, count, center);
}

void ExponentiateRow(const float* x, size_t count, float shift, float* to) {
  HWY_DYNAMIC_DISPATCH(ExponentialsOfRow)(x, count, shift, to);
}

void DivideRow(float* x, size_t count, float divisor) {
  HWY_DYNAMIC_DISPATCH(QuotientsOfRow)(x, count, divisor);
}

void RescaleRow(float* x, size_t count, const Rescaling& rescaling) {
  HWY_DYNAMIC_DISPATCH(RescaleAnyRow)(x, count, rescaling);
}

}  // namespace foothill::numeric
#endif
