// The TEXTRACT that cuts two NZ tiles out of one row-major Vec tile.
#pragma once

#include "foothill/pto/cube_vocabulary.h"
#include "foothill/pto/table.h"
#include "runtime/abi/move.h"

namespace foothill::tiles {

// The vector pipe needs a start on a block. Other windows, and a lone element, take the scalar
// pipe.
template <class Dst, class Src>
void ExtractStrips(const char* call, const Dst& dst, const Src& src, uint32_t row, uint32_t col) {
  using T = typename Src::DType;
  static_assert(
      Src::Loc == pto::TileType::Vec && Src::isRowMajor && !Src::isBoxedLayout &&
          Dst::Loc == pto::TileType::Vec && kIsNz<Dst>,
      "TEXTRACT: two destinations must be NZ Vec tiles, and their source a row-major one");
  static_assert(std::is_same_v<T, typename Dst::DType> &&
                    (SetOf(cce::TypeOf<T>()) & (kI8 | kI32 | kF16 | kBF16 | kF32)) != 0,
                "TEXTRACT: the tiles must all hold int8_t, int32_t, half, bfloat16_t or float");
  constexpr uint64_t kRowBytes = Src::Cols * sizeof(T);
  const uint32_t rows = dst.GetValidRow();
  const uint32_t cols = dst.GetValidCol();
  RequireWithin(call, {row, col, rows, cols}, Src::Rows, Src::Cols);
  abi::Address to = AddressOf(call, dst);
  abi::Address from = Past(AddressOf(call, src), row * kRowBytes + col * sizeof(T));
  for (uint32_t done = 0; done < cols; done += kPerBlock<T>) {
    const uint32_t bytes = Smaller(cols - done, kPerBlock<T>) * sizeof(T);
    if (col % kPerBlock<T> == 0 && rows * cols > 1) {
      abi::MoveInstruction move(call, to, from, bytes);
      move.Repeat(rows, abi::kBlockBytes, kRowBytes);
      abi::Move(move);
    } else {
      for (uint64_t i = 0; i < rows; ++i) {
        const void* line = abi::ScalarAccess(call, Past(from, i * kRowBytes), bytes, false);
        __builtin_memmove(abi::ScalarAccess(call, Past(to, i * abi::kBlockBytes), bytes, true),
                          line, bytes);
      }
    }
    to.value += uint64_t{Dst::Rows} * abi::kBlockBytes;
    from.value += abi::kBlockBytes;
  }
}

}  // namespace foothill::tiles

namespace pto {

template <class Dst0, class Dst1, class Src, class... Events>
foothill::tiles::RecordIf<is_tile_data_v<Src>, Events...> TEXTRACT(
    Dst0& dst0, Dst1& dst1, Src& src, uint16_t row0 = 0, uint16_t col0 = 0, uint16_t row1 = 0,
    uint16_t col1 = 0, Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  ExtractStrips(call::TEXTRACT::kName, dst0, src, row0, col0);
  ExtractStrips(call::TEXTRACT::kName, dst1, src, row1, col1);
  return {};
}

}  // namespace pto
