#include "runtime/numeric/neighbours.h"

#include <algorithm>
#include <utility>

// clang-format off
#include "runtime/numeric/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/numeric/neighbours.cc"
#include "hwy/foreach_target.h"
#include "runtime/numeric/simd-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace foothill::numeric::HWY_NAMESPACE {
namespace {

using abi::Reduction;

// One level of the tree. It may run in place, and rounds `count` up to two vectors.
template <Reduction kReduction, class T>
HWY_INLINE void FoldPairs(const T* in, size_t count, bool saturate, T* out) {
  const hn::ScalableTag<float> d;
  for (size_t i = 0; i < count; i += 2 * hn::Lanes(d)) {
    const auto low = LoadWide(d, in + i);
    const auto high = LoadWide(d, in + i + hn::Lanes(d));
    const auto even = hn::ConcatEven(d, high, low);
    const auto odd = hn::ConcatOdd(d, high, low);
    auto result = even;
    if constexpr (kReduction == Reduction::kMax) result = Maximum(even, odd);
    if constexpr (kReduction == Reduction::kMin) result = Minimum(even, odd);
    if constexpr (kReduction == Reduction::kSum) {
      result = hn::Add(even, odd);
      if (std::is_same_v<T, Half> && saturate) result = SaturateFloat(result, kHalfMax);
    }
    StoreNarrow(result, d, out + i / 2);
  }
}

// The first level fills at least two vectors of `results`, so later ones read nothing unwritten.
template <Reduction kReduction, class T>
void FoldLevels(const Fold& fold, const T* in, size_t count, T* results) {
  const bool saturate = fold.saturate;
  for (uint32_t level = fold.levels; level > 0; --level, count /= 2, in = results) {
    FoldPairs<kReduction>(in, count, saturate, results);
  }
}

template <class T>
void FoldElements(const Fold& fold, const std::byte* elements, uint32_t repeats,
                  std::byte* results) {
  constexpr decltype(&FoldLevels<Reduction::kSum, T>) kLoops[] = {FoldLevels<Reduction::kSum, T>,
                                                                  FoldLevels<Reduction::kMax, T>,
                                                                  FoldLevels<Reduction::kMin, T>};
  kLoops[static_cast<int>(fold.reduction)](fold, reinterpret_cast<const T*>(elements),
                                           repeats * (abi::kRepeatBytes / sizeof(T)),
                                           reinterpret_cast<T*>(results));
}

void FoldRepeats(const Fold& fold, const std::byte* elements, uint32_t repeats,
                 std::byte* results) {
  if (fold.type == abi::Type::kF16) return FoldElements<Half>(fold, elements, repeats, results);
  FoldElements<float>(fold, elements, repeats, results);
}

// Putting the even elements before the odd ones turns every index right by one bit. Done once for
// each bit of the column, that makes the column the row.
template <class T>
void TransposeElements(TransposeTile& tile) {
  constexpr size_t kColumns = std::min<size_t>(16, abi::kBlockBytes / sizeof(T));
  constexpr size_t kHalf = abi::kTransposeRows * kColumns / 2;
  const hn::ScalableTag<T> d;
  TransposeTile spare;
  T* in = reinterpret_cast<T*>(tile.bytes);
  T* out = reinterpret_cast<T*>(spare.bytes);
  for (size_t columns = kColumns; columns > 1; columns /= 2, std::swap(in, out)) {
    for (size_t i = 0; i < kHalf; i += hn::Lanes(d)) {
      const auto low = hn::Load(d, in + 2 * i);
      const auto high = hn::Load(d, in + 2 * i + hn::Lanes(d));
      hn::Store(hn::ConcatEven(d, high, low), d, out + i);
      hn::Store(hn::ConcatOdd(d, high, low), d, out + kHalf + i);
    }
  }
  if (in == reinterpret_cast<T*>(spare.bytes)) tile = spare;
}

void TransposeAny(uint32_t element_bytes, TransposeTile& tile) {
  if (element_bytes == 1) return TransposeElements<uint8_t>(tile);
  if (element_bytes == 2) return TransposeElements<uint16_t>(tile);
  TransposeElements<uint32_t>(tile);
}

}  // namespace
}  // namespace foothill::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::numeric {

HWY_EXPORT(FoldRepeats);
HWY_EXPORT(TransposeAny);

void FoldNeighbours(const Fold& fold, const std::byte* elements, uint32_t repeats,
                    std::byte* results) {
  HWY_DYNAMIC_DISPATCH(FoldRepeats)(fold, elements, repeats, results);
}

void Transpose(uint32_t element_bytes, TransposeTile& tile) {
  HWY_DYNAMIC_DISPATCH(TransposeAny)(element_bytes, tile);
}

}  // namespace foothill::numeric
#endif
