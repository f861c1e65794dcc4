#include "runtime/numeric/tile_transpose.h"

#include "runtime/numeric/targets.h"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/numeric/tile_transpose.cc"
#include "hwy/foreach_target.h"
#include "runtime/numeric/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::numeric::HWY_NAMESPACE {
namespace {

// Interleaving the first half of n rows with the second, log2(n) times over, transposes them.
template <class T>
HWY_INLINE void TransposeSquare(const std::byte* src, size_t src_pitch, std::byte* dst,
                                size_t dst_pitch) {
  constexpr size_t kSide = 16 / sizeof(T);
  const hn::FixedTag<T, kSide> d;
  hn::Vec<decltype(d)> rows[kSide];
#pragma GCC unroll 16
  for (size_t i = 0; i < kSide; ++i) {
    rows[i] = hn::LoadU(d, reinterpret_cast<const T*>(src + i * src_pitch));
  }
#pragma GCC unroll 4
  for (int round = 0; round < __builtin_ctz(kSide); ++round) {
    hn::Vec<decltype(d)> mixed[kSide];
#pragma GCC unroll 8
    for (size_t i = 0; i < kSide / 2; ++i) {
      mixed[2 * i] = hn::InterleaveLower(d, rows[i], rows[i + kSide / 2]);
      mixed[2 * i + 1] = hn::InterleaveUpper(d, rows[i], rows[i + kSide / 2]);
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < kSide; ++i) rows[i] = mixed[i];
  }
#pragma GCC unroll 16
  for (size_t i = 0; i < kSide; ++i) {
    hn::StoreU(rows[i], d, reinterpret_cast<T*>(dst + i * dst_pitch));
  }
}

template <class T>
void TransposeBySquares(TileShape shape, const std::byte* src, std::byte* dst) {
  constexpr size_t kSide = 16 / sizeof(T);
  for (size_t row = 0; row < shape.rows; row += kSide) {
    for (size_t column = 0; column < shape.columns; column += kSide) {
      TransposeSquare<T>(src + row * shape.src_pitch + column * sizeof(T), shape.src_pitch,
                         dst + column * shape.dst_pitch + row * sizeof(T), shape.dst_pitch);
    }
  }
}

void TransposeNibbles(TileShape shape, const std::byte* src, std::byte* dst) {
  for (size_t row = 0; row < shape.rows; row += 2) {
    for (size_t column = 0; column < shape.columns; column += 2) {
      const std::byte upper = src[row * shape.src_pitch + column / 2];
      const std::byte lower = src[(row + 1) * shape.src_pitch + column / 2];
      dst[column * shape.dst_pitch + row / 2] = (upper & std::byte{0x0F}) | lower << 4;
      dst[(column + 1) * shape.dst_pitch + row / 2] = upper >> 4 | (lower & std::byte{0xF0});
    }
  }
}

}  // namespace

void TransposeAnyTile(const TileShape& shape, const std::byte* src, std::byte* dst) {
  switch (shape.element_bits) {
    case 4:
      return TransposeNibbles(shape, src, dst);
    case 8:
      return TransposeBySquares<uint8_t>(shape, src, dst);
    case 16:
      return TransposeBySquares<uint16_t>(shape, src, dst);
    default:
      return TransposeBySquares<uint32_t>(shape, src, dst);
  }
}

}  // namespace foothill::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::numeric {

HWY_EXPORT(TransposeAnyTile);

void TransposeTile(const TileShape& shape, const std::byte* src, std::byte* dst) {
  HWY_DYNAMIC_DISPATCH(TransposeAnyTile)(shape, src, dst);
}

}  // namespace foothill::numeric
#endif
