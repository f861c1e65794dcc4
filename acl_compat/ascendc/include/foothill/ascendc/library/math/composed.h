// High-level elementwise functions. Halves are computed in float and rounded once.
#pragma once

#include "foothill/ascendc/arithmetic.h"
#include "foothill/ascendc/library/math/sizes.h"
#include "foothill/ascendc/library/scratch.h"

namespace foothill::ascendc {

// exp(floor(x)) times `degree` terms beyond the first of the series for the rest of x.
inline void ExpBySeries(const FloatTensor& result, const FloatTensor& x, const FloatTensor& whole,
                        const FloatTensor& rest, uint32_t degree, uint32_t count) {
  // Beyond this the result is 0 or infinite, and an infinity would leave a rest of NaN.
  constexpr float kLimit = 200;
  AscendC::Maxs(rest, x, -kLimit, count);
  Then();
  AscendC::Mins(rest, rest, kLimit, count);
  Then();
  AscendC::Cast(whole, rest, AscendC::RoundMode::CAST_FLOOR, count);
  Then();
  AscendC::Sub(rest, rest, whole, count);
  AscendC::Duplicate(result, 1.0F, count);
  for (uint32_t term = degree; term != 0; --term) {
    Then();
    AscendC::Mul(result, result, rest, count);
    Then();
    AscendC::Muls(result, result, 1.0F / static_cast<float>(term), count);
    Then();
    AscendC::Adds(result, result, 1.0F, count);
  }
  AscendC::Exp(whole, whole, count);
  Then();
  AscendC::Mul(result, result, whole, count);
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T, bool kReuseSource = false>
void Ceil(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
          uint32_t count) {
  using namespace foothill::ascendc;
  CheckedType<call::Ceil, T>();
  InChunks<1>("Ceil", scratch, CeilScratch(sizeof(T)), count,
              [&](uint32_t first, uint32_t n, const FloatTensor* room) {
                ComputeInFloat(dst[first], room[0], n, [&](const FloatTensor& result) {
                  Cast(result, Widened(src[first], room[0], n), RoundMode::CAST_CEIL, n);
                });
              });
}

template <class T, bool kReuseSource = false>
void Ceil(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  Ceil<T>(dst, src, foothill::ascendc::StackScratch(), count);
}

// Degree 0 is the instruction.
template <class T, uint8_t kDegree, bool kReuseSource = false>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
         uint32_t count) {
  using namespace foothill::ascendc;
  CheckedType<call::LibraryExp, T>();
  if (kDegree == 0) return Exp(dst, src, count);
  constexpr int kTemporaries = std::is_same_v<T, float> ? 2 : 3;
  InChunks<kTemporaries>(
      "Exp", scratch, ExpScratch(sizeof(T), kReuseSource), count,
      [&](uint32_t first, uint32_t n, const FloatTensor* room) {
        ComputeInFloat(dst[first], room[kTemporaries - 1], n, [&](const FloatTensor& result) {
          ExpBySeries(result, Widened(src[first], room[1], n), room[0], room[1], kDegree, n);
        });
      });
}

template <class T, uint8_t kDegree, bool kReuseSource = false>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  Exp<T, kDegree, kReuseSource>(
      dst, src, kDegree == 0 ? LocalTensor<uint8_t>() : foothill::ascendc::StackScratch(), count);
}

template <class T, class U, bool kReuseSource = false>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const U scale,
          const LocalTensor<uint8_t>& scratch, uint32_t count) {
  using namespace foothill::ascendc;
  CheckedType<call::LibraryAxpy, T>();
  CheckedType<call::LibraryAxpy, U>();
  if constexpr (std::is_same_v<U, float>) {
    Axpy(dst, src, scale, count);
  } else {
    InChunks<2>("Axpy", scratch, AxpyScratch(sizeof(U)), count,
                [&](uint32_t first, uint32_t n, const FloatTensor* room) {
                  Muls(room[0], Widened(src[first], room[0], n), static_cast<float>(scale), n);
                  Then();
                  ComputeInFloat(dst[first], room[1], n, [&](const FloatTensor& result) {
                    Add(result, Widened(dst[first], room[1], n), room[0], n);
                  });
                });
  }
}

}  // namespace AscendC
