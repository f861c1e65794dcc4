#include "runtime/numeric/neighbours.h"

#include <algorithm>
#include <utility>

// clang-format off
#include "runtime/numeric/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/numeric/neighbours.cc"
#include "hwy/foreach_target.h"
#include "runtime/numeric/rounding-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace foothill::numeric::HWY_NAMESPACE {
namespace {

using abi::Reduction;

// Takes 2^kLevels vectors that many levels up the tree. The last is left for the store to round.
template <Reduction kReduction, int kLevels, class T>
HWY_INLINE hn::Vec<FloatTag> Subtrees(const T* in, bool saturate) {
  const FloatTag d;
  if constexpr (kLevels == 0) {
    return LoadWide(d, in);
  } else {
    auto low = Subtrees<kReduction, kLevels - 1>(in, saturate);
    auto high = Subtrees<kReduction, kLevels - 1>(in + (hn::Lanes(d) << (kLevels - 1)), saturate);
    constexpr bool kRounds = std::is_same_v<T, Half> && kReduction == Reduction::kSum;
    if constexpr (kRounds && kLevels > 1) {
      low = RoundTo<Half>(d, low);
      high = RoundTo<Half>(d, high);
    }
    const auto even = hn::ConcatEven(d, high, low);
    const auto odd = hn::ConcatOdd(d, high, low);
    if constexpr (kReduction == Reduction::kMax) return Maximum(even, odd);
    if constexpr (kReduction == Reduction::kMin) return Minimum(even, odd);
    const auto sum = hn::Add(even, odd);
    return kRounds && saturate ? SaturateFloat(sum, kHalfMax) : sum;
  }
}

// It may run in place, and rounds `count` up to 2^kLevels vectors.
template <Reduction kReduction, int kLevels, class T>
HWY_INLINE void FoldPass(const T* in, size_t count, bool saturate, T* out) {
  const FloatTag d;
  for (size_t i = 0; i < count; i += hn::Lanes(d) << kLevels) {
    StoreNarrow(Subtrees<kReduction, kLevels>(in + i, saturate), d, out + (i >> kLevels));
  }
}

// The first pass fills at least two vectors of `results`, so later ones read nothing unwritten.
template <Reduction kReduction, class T>
void FoldLevels(const Fold& fold, const T* in, size_t count, T* results) {
  constexpr uint32_t kDeep = 3;  // As many levels as stay in the registers of AVX2.
  const bool saturate = fold.saturate;
  for (uint32_t left = fold.levels; left > 0; in = results) {
    const bool deep = left >= kDeep && count % (2 * hn::Lanes(FloatTag()) << kDeep) == 0;
    deep ? FoldPass<kReduction, kDeep>(in, count, saturate, results)
         : FoldPass<kReduction, 1>(in, count, saturate, results);
    left -= deep ? kDeep : 1;
    count >>= deep ? kDeep : 1;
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
