// Both operands are first packed into 32-bit words, each a float or a pair of int16: the left as
// plain rows, the right as strips with 16 words for each step along k. One register-blocked loop
// then serves every type.
#include "runtime/numeric/matrix_product.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "runtime/abi/cube.h"
#include "runtime/numeric/scratch.h"
#include "runtime/numeric/targets.h"
#include "runtime/numeric/tile_transpose.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/numeric/matrix_product.cc"
#include "hwy/foreach_target.h"
#include "runtime/numeric/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::numeric::HWY_NAMESPACE {
namespace {

using abi::kBlockBytes;
using abi::cube::kFractalBytes;
using abi::cube::kFractalRows;

constexpr size_t kStripWords = 16;
constexpr size_t kLanes = hn::MaxLanes(hn::ScalableTag<float>());

// The block of the result that stays in registers: 24 of 32 with AVX-512, 12 of 16 with AVX2.
constexpr size_t kBlockRows = 6;
constexpr size_t kBlockStrips = kLanes == kStripWords ? 4 : 1;

template <class Word>
struct Terms;

template <>
struct Terms<float> {
  using D = hn::ScalableTag<float>;
  using V = hn::Vec<D>;

  static HWY_INLINE V Start(const float* addend) { return hn::LoadU(D(), addend); }
  static HWY_INLINE V Add(V left, V right, V sum) { return FusedMulAdd(left, right, sum); }
  static HWY_INLINE V Finish(V sum, const float*) { return sum; }
};

// The terms of one product cannot overflow, so only the addend needs care.
template <>
struct Terms<int32_t> {
  using D = hn::ScalableTag<int32_t>;
  using V = hn::Vec<D>;

  static HWY_INLINE V Start(const int32_t*) { return hn::Zero(D()); }

  static HWY_INLINE V Add(V left, V right, V sum) {
    const hn::Repartition<int16_t, D> pairs;
    V odd = hn::Zero(D());
    const V even = hn::ReorderWidenMulAccumulate(D(), hn::BitCast(pairs, left),
                                                 hn::BitCast(pairs, right), sum, odd);
    sum = hn::RearrangeToOddPlusEven(even, odd);
#if HWY_TARGET <= HWY_AVX2
    // Else g++ does all of a step's multiplies before its adds, and runs out of registers.
    asm volatile("" : "+v"(sum.raw));
#endif
    return sum;
  }

  static HWY_INLINE V Finish(V sum, const int32_t* addend) {
    const V other = hn::LoadU(D(), addend);
    const V total = hn::Add(sum, other);
    const V overflowed = hn::And(hn::Xor(total, sum), hn::Xor(total, other));
    const V limit =
        hn::Xor(hn::BroadcastSignBit(sum), hn::Set(D(), std::numeric_limits<int32_t>::max()));
    return hn::IfThenElse(hn::Lt(overflowed, hn::Zero(D())), limit, total);
  }
};

template <class Word>
struct Packed {
  Word* left;
  Word* right;
  size_t steps;  // Words along k.
  size_t row_pitch;
  size_t strip_pitch;
};

template <class Word, class Byte>
HWY_INLINE Word* WordAt(const WordStrips<Byte>& strips, size_t row, size_t column) {
  return reinterpret_cast<Word*>(strips.data + row * strips.row_stride +
                                 column / kStripWords * strips.strip_stride) +
         column % kStripWords;
}

template <size_t kRows, size_t kStrips, class Word>
HWY_NOINLINE void MultiplyBlock(const MatrixProduct& product, const Packed<Word>& packed,
                                size_t row, size_t strip) {
  using T = Terms<Word>;
  constexpr size_t kVectors = kStrips * kStripWords / kLanes;
  const typename T::D d;
  const WordStrips<const std::byte> addend = product.addend;
  const WordStrips<std::byte> result = product.result;
  const size_t column = strip * kStripWords;

  typename T::V sums[kRows][kVectors];
#pragma GCC unroll 6
  for (size_t r = 0; r < kRows; ++r) {
#pragma GCC unroll 4
    for (size_t v = 0; v < kVectors; ++v) {
      sums[r][v] = T::Start(WordAt<const Word>(addend, row + r, column + v * kLanes));
    }
  }

  const Word* left = packed.left + row * packed.row_pitch;
  const Word* right = packed.right + strip * packed.strip_pitch;
  for (size_t step = 0; step < packed.steps; ++step, right += kStripWords) {
    typename T::V columns[kVectors];
#pragma GCC unroll 4
    for (size_t v = 0; v < kVectors; ++v) {
      const size_t lane = v * kLanes;
      columns[v] =
          hn::Load(d, right + lane / kStripWords * packed.strip_pitch + lane % kStripWords);
    }
#pragma GCC unroll 6
    for (size_t r = 0; r < kRows; ++r) {
      const auto factor = hn::Set(d, left[r * packed.row_pitch + step]);
#pragma GCC unroll 4
      for (size_t v = 0; v < kVectors; ++v) sums[r][v] = T::Add(factor, columns[v], sums[r][v]);
    }
  }

#pragma GCC unroll 6
  for (size_t r = 0; r < kRows; ++r) {
#pragma GCC unroll 4
    for (size_t v = 0; v < kVectors; ++v) {
      const size_t at = column + v * kLanes;
      hn::StoreU(T::Finish(sums[r][v], WordAt<const Word>(addend, row + r, at)), d,
                 WordAt<Word>(result, row + r, at));
    }
  }
}

// Takes the strips from `strip` on, kStrips at a time, and the rest in narrower blocks.
template <size_t kStrips, class Word>
void MultiplyStrips(const MatrixProduct& product, const Packed<Word>& packed, size_t strip) {
  for (; strip + kStrips <= product.strips(); strip += kStrips) {
    size_t row = 0;
    for (; row + kBlockRows <= product.rows; row += kBlockRows) {
      MultiplyBlock<kBlockRows, kStrips>(product, packed, row, strip);
    }
    for (; row + 2 <= product.rows; row += 2)
      MultiplyBlock<2, kStrips>(product, packed, row, strip);
    if (row < product.rows) MultiplyBlock<1, kStrips>(product, packed, row, strip);
  }
  if constexpr (kStrips > 1) MultiplyStrips<kStrips / 2>(product, packed, strip);
}

template <class T>
using WordOf = std::conditional_t<kIsFloat<T>, float, int32_t>;

// How much of an operand makes one word.
template <class T>
constexpr uint32_t kBytesPerWord = std::is_same_v<T, int8_t> ? 2 : sizeof(T);

template <class T>
constexpr size_t kWordsPerBlock = kBlockBytes / kBytesPerWord<T>;

int32_t PairOf(int first, int second) {
  return static_cast<int32_t>(static_cast<uint16_t>(first) | static_cast<uint32_t>(second) << 16);
}

template <class T>
HWY_INLINE void WidenBlock(const std::byte* block, WordOf<T>* words) {
  const auto* from = reinterpret_cast<const T*>(block);
  if constexpr (kIsFloat<T>) {
    const hn::CappedTag<float, kWordsPerBlock<T>> d;
    for (size_t i = 0; i < kWordsPerBlock<T>; i += hn::Lanes(d)) {
      hn::StoreU(LoadWide(d, from + i), d, words + i);
    }
  } else if constexpr (std::is_same_v<T, int8_t>) {
    const hn::ScalableTag<int32_t> d;
    const hn::Repartition<int16_t, decltype(d)> pairs;
    for (size_t i = 0; i < kWordsPerBlock<T>; i += hn::Lanes(d)) {
      const auto bytes = hn::LoadU(hn::Rebind<int8_t, decltype(pairs)>(), from + 2 * i);
      hn::StoreU(hn::BitCast(d, hn::PromoteTo(pairs, bytes)), d, words + i);
    }
  } else {
    for (size_t i = 0; i < kWordsPerBlock<T>; ++i) {
      words[i] =
          PairOf(static_cast<int8_t>(block[i] << 4) >> 4, static_cast<int8_t>(block[i]) >> 4);
    }
  }
}

// The most rows that Straighten makes of `extent`.
size_t StraightRows(size_t extent) { return hwy::RoundUpTo(extent, 2 * kBlockBytes); }

// Gives an operand with `extent` along m or n rows along k, in `room` if it is turned.
Fractals Straighten(const MatrixProduct& product, const Fractals& operand, size_t extent,
                    std::byte* room) {
  if (!operand.turned) return operand;
  const uint32_t bits = abi::BitsOf(product.type);
  const uint32_t side = 8 * kBlockBytes / bits;
  const size_t block_stride = StraightRows(extent) * kBlockBytes;
  std::byte last[2 * kBlockBytes * kBlockBytes] = {};
  for (size_t first = 0; first < extent; first += side) {
    for (size_t k = 0; k < product.k; k += side) {
      const std::byte* square =
          operand.data + first / side * operand.block_stride + k * kBlockBytes;
      if (product.k - k < side) {
        std::memcpy(last, square, (product.k - k) * kBlockBytes);
        square = last;
      }
      TransposeTile({bits, side, side, kBlockBytes, kBlockBytes}, square,
                    room + k / side * block_stride + first * kBlockBytes);
    }
  }
  return {room, kFractalBytes, block_stride, false};
}

template <class T>
void PackLeft(const MatrixProduct& product, Fractals left, size_t blocks,
              const Packed<WordOf<T>>& packed) {
  for (size_t row = 0; row < product.rows; ++row) {
    const std::byte* from =
        left.data + row / kFractalRows * left.row_group_stride + row % kFractalRows * kBlockBytes;
    WordOf<T>* to = packed.left + row * packed.row_pitch;
    for (size_t block = 0; block < blocks; ++block) {
      WidenBlock<T>(from + block * left.block_stride, to + block * kWordsPerBlock<T>);
    }
    if constexpr (!kIsFloat<T>) {
      if (product.k % 2 != 0) to[packed.steps - 1] &= 0xFFFF;
    }
  }
}

// `turned` has room for the fractals of one strip.
template <class T>
void PackRight(const MatrixProduct& product, Fractals right, size_t blocks, std::byte* turned,
               const Packed<WordOf<T>>& packed) {
  constexpr TileShape kShape = {8 * kBytesPerWord<T>, kFractalRows, kWordsPerBlock<T>, kBlockBytes,
                                kStripWords * kBytesPerWord<T>};
  for (size_t strip = 0; strip < product.strips(); ++strip) {
    for (size_t block = 0; block < blocks; ++block) {
      TransposeTile(kShape,
                    right.data + block * right.block_stride + strip * right.row_group_stride,
                    turned + block * kFractalBytes);
    }
    WordOf<T>* to = packed.right + strip * packed.strip_pitch;
    for (size_t i = 0; i < blocks * kFractalRows; ++i) {
      WidenBlock<T>(turned + i * kBlockBytes, to + i * kWordsPerBlock<T>);
    }
  }
}

// Floats that have a row for each k are in the packed order already.
template <class T>
void PackTurnedRight(const MatrixProduct& product, const Packed<float>& packed) {
  constexpr size_t kBlocksPerStrip = kStripWords / kWordsPerBlock<T>;
  const size_t steps = packed.steps;
  for (size_t block = 0; block * kWordsPerBlock<T> < product.columns; ++block) {
    const std::byte* from = product.right.data + block * product.right.block_stride;
    float* to = packed.right + block / kBlocksPerStrip * packed.strip_pitch +
                block % kBlocksPerStrip * kWordsPerBlock<T>;
    for (size_t step = 0; step < steps; ++step) {
      WidenBlock<T>(from + step * kBlockBytes, to + step * kStripWords);
    }
  }
}

// Puts each kept pair back among its four. The second position counts from the second of the four.
void PackSparseRight(const MatrixProduct& product, const Packed<int32_t>& packed) {
  constexpr size_t kGroupsPerBlock = kBlockBytes / 2;
  for (size_t column = 0; column < product.strips() * kStripWords; ++column) {
    int32_t* to = packed.right + column / kStripWords * packed.strip_pitch + column % kStripWords;
    for (size_t group = 0; 2 * group < packed.steps; ++group) {
      const size_t at = group / kGroupsPerBlock * product.right.block_stride +
                        column * kBlockBytes + group % kGroupsPerBlock * 2;
      const int positions = static_cast<int>(product.positions[at / 4]) >> (at % 4 * 2);
      int values[4] = {};
      values[positions & 3] += static_cast<int8_t>(product.right.data[at]);
      values[std::min((positions >> 2 & 3) + 1, 3)] +=
          static_cast<int8_t>(product.right.data[at + 1]);
      to[2 * group * kStripWords] = PairOf(values[0], values[1]);
      to[(2 * group + 1) * kStripWords] = PairOf(values[2], values[3]);
    }
  }
}

// `count` is a multiple of 16.
void DropLowBits(const MatrixProduct& product, float* values, size_t count) {
  const hn::ScalableTag<float> d;
  const hn::RebindToUnsigned<decltype(d)> du;
  const uint32_t unit = uint32_t{1} << product.dropped_bits;
  const auto always_up = hn::Set(du, product.ties_away ? 1 : 0);
  for (size_t i = 0; i < count; i += kLanes) {
    const auto value = hn::Load(d, values + i);
    const auto bits = hn::BitCast(du, value);
    const auto odd = hn::And(hn::ShiftRightSame(bits, product.dropped_bits), hn::Set(du, 1));
    const auto raised = hn::Add(hn::Add(bits, hn::Or(odd, always_up)), hn::Set(du, unit / 2 - 1));
    const auto rounded = hn::BitCast(d, hn::AndNot(hn::Set(du, unit - 1), raised));
    hn::Store(hn::IfThenElse(hn::IsNaN(value), value, rounded), d, values + i);
  }
}

template <class T>
void MultiplyAs(const MatrixProduct& product) {
  using Word = WordOf<T>;
  Packed<Word> packed;
  packed.steps = kIsFloat<T> ? product.k : hwy::DivCeil(product.k, 2);
  const size_t blocks = hwy::DivCeil(packed.steps, kWordsPerBlock<T>);
  // The extra cache line keeps rows and strips that are read together out of each other's sets.
  packed.row_pitch = hwy::RoundUpTo(blocks * kWordsPerBlock<T>, kStripWords) + kStripWords;
  packed.strip_pitch = (blocks * kWordsPerBlock<T> + 1) * kStripWords;
  const size_t left_words = product.rows * packed.row_pitch;
  const size_t words = left_words + product.strips() * packed.strip_pitch;
  const size_t straight_bytes =
      product.left.turned || product.right.turned
          ? StraightRows(std::max(product.rows, product.columns)) * blocks * kBlockBytes
          : 0;
  std::byte* scratch = Scratch(words * sizeof(Word) + blocks * kFractalBytes + straight_bytes);
  std::byte* turned = scratch + words * sizeof(Word);
  std::byte* straight = turned + blocks * kFractalBytes;
  packed.left = reinterpret_cast<Word*>(scratch);
  packed.right = packed.left + left_words;

  PackLeft<T>(product, Straighten(product, product.left, product.rows, straight), blocks, packed);
  if (product.positions != nullptr) {
    if constexpr (std::is_same_v<T, int8_t>) PackSparseRight(product, packed);
  } else if (kIsFloat<T> && product.right.turned) {
    if constexpr (kIsFloat<T>) PackTurnedRight<T>(product, packed);
  } else {
    PackRight<T>(product, Straighten(product, product.right, product.columns, straight), blocks,
                 turned, packed);
  }
  if constexpr (std::is_same_v<T, float>) {
    if (product.dropped_bits != 0) DropLowBits(product, packed.left, words);
  }
  MultiplyStrips<kBlockStrips>(product, packed, 0);
}

}  // namespace

void MultiplyAnyType(const MatrixProduct& product) {
  switch (product.type) {
    case abi::Type::kI4:
      return MultiplyAs<Int4Pair>(product);
    case abi::Type::kI8:
      return MultiplyAs<int8_t>(product);
    case abi::Type::kF16:
      return MultiplyAs<Half>(product);
    case abi::Type::kBF16:
      return MultiplyAs<BFloat16>(product);
    default:
      return MultiplyAs<float>(product);
  }
}

}  // namespace foothill::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::numeric {

HWY_EXPORT(MultiplyAnyType);

void Multiply(const MatrixProduct& product) { HWY_DYNAMIC_DISPATCH(MultiplyAnyType)(product); }

}  // namespace foothill::numeric
#endif
