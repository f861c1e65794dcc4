// TMOV, TEXTRACT, TINSERT, TFILLPAD and TCONCAT between Vec tiles.
#pragma once

#include "foothill/pto/load_store.h"
#include "foothill/pto/vec_copy.h"

namespace foothill::tiles {

// `Part` is the smaller tile. One of a single element may lie anywhere in the other.
template <class Call, class Part, class Whole>
void CheckPart(uint32_t row, uint32_t col) {
  CheckTypes<Call, Part, Whole>();
  static_assert(Part::isRowMajor != kIsNz<Part>, "TEXTRACT, TINSERT: Vec tiles must be ND or NZ");
  if (Part::ValidRow == 1 && Part::ValidCol == 1) return;
  RequireStart(Call::kName, "column", col, kPerBlock<typename Part::DType>);
  if (kIsNz<Part> && std::is_same_v<Call, call::TEXTRACT>) {
    RequireStart(Call::kName, "row", row, pto::FRACTAL_NZ_ROW);
  }
}

// The first element of a row of `lengths` is a number of columns times that element's own size.
template <class Lengths>
uint32_t ColumnsIn(const Lengths& lengths, uint32_t row) {
  using T = typename Lengths::DType;
  static_assert(std::is_integral_v<T> && sizeof(T) <= 4,
                "TCONCAT: lengths must be integers of at most 32 bits");
  return static_cast<std::make_unsigned_t<T>>(lengths.GetValue(row * Lengths::RowStride)) /
         sizeof(T);
}

// Tells `report` each row and its new number of columns.
template <class Dst, class Src0, class Src1, class Lengths0, class Lengths1, class Report>
pto::RecordEvent JoinRaggedRows(const Dst& dst, const Src0& src0, const Src1& src1,
                                const Lengths0& lengths0, const Lengths1& lengths1, Report report) {
  using Call = call::TCONCAT;
  CheckTypes<Call, Dst, Src0, Src1>();
  CheckTypes<Call, Lengths0, Lengths1>();
  static_assert(Dst::isRowMajor, "TCONCAT: the tiles must be row-major");
  Handshake(Call::kName, abi::Pipe::kVector, abi::Pipe::kScalar);
  for (uint32_t row = 0; row < dst.GetValidRow(); ++row) {
    const uint32_t left = Smaller(ColumnsIn(lengths0, row), dst.GetValidCol());
    const uint32_t right = Smaller(ColumnsIn(lengths1, row), dst.GetValidCol() - left);
    CopyWindow<Call>(dst, row, 0, src0, {row, 0, 1, left});
    CopyWindow<Call>(dst, row, left, src1, {row, 0, 1, right});
    report(row, left + right);
  }
  Handshake(Call::kName, abi::Pipe::kScalar, abi::Pipe::kVector);
  return {};
}

}  // namespace foothill::tiles

namespace pto {

// Copies what is valid in both tiles.
template <class Dst, class Src, class... Events>
foothill::tiles::IfVecTile<Dst, Events...> TMOV(Dst& dst, Src& src, Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  return CopyWindow<call::TMOV>(dst, 0, 0, src,
                                {0, 0, Smaller(dst.GetValidRow(), src.GetValidRow()),
                                 Smaller(dst.GetValidCol(), src.GetValidCol())});
}

template <class Dst, class Src, class... Events>
foothill::tiles::IfVecTile<Dst, Events...> TEXTRACT(Dst& dst, Src& src, uint16_t row = 0,
                                                    uint16_t col = 0, Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  CheckPart<call::TEXTRACT, Dst, Src>(row, col);
  return CopyWindow<call::TEXTRACT>(dst, 0, 0, src,
                                    {row, col, dst.GetValidRow(), dst.GetValidCol()});
}

template <class Dst, class Src, class... Events>
foothill::tiles::IfVecTile<Dst, Events...> TINSERT(Dst& dst, Src& src, uint16_t row = 0,
                                                   uint16_t col = 0, Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  CheckPart<call::TINSERT, Src, Dst>(row, col);
  return CopyWindow<call::TINSERT>(dst, row, col, src,
                                   {0, 0, src.GetValidRow(), src.GetValidCol()});
}

// All of dst that lies outside the valid region of src gets dst's padding.
template <TFillPadMode kMode = TFillPadMode::Normal, class Dst, class Src, class... Events>
foothill::tiles::IfVecTile<Dst, Events...> TFILLPAD(Dst& dst, Src& src, Events&... events) {
  using namespace foothill::tiles;
  using Call = call::TFILLPAD;
  static_assert(Dst::PadVal != PadValue::Null, "TFILLPAD: dst must have a PadValue");
  static_assert(kMode == TFillPadMode::Expand ? Dst::Rows >= Src::Rows && Dst::Cols >= Src::Cols
                                              : Dst::Rows == Src::Rows && Dst::Cols == Src::Cols,
                "TFILLPAD: the tiles must have the same shape; with Expand, dst may be larger");
  TSYNC(events...);
  constexpr Copier kCopier = Copier::For<Call, Dst>();
  const uint64_t rows = src.GetValidRow();
  const uint64_t cols = src.GetValidCol();
  if (kMode != TFillPadMode::InPlace) {
    CopyWindow<Call>(dst, 0, 0, src, {0, 0, src.GetValidRow(), src.GetValidCol()});
    Barrier<Call>();
  }
  const uint64_t bits = PaddingBits<typename Dst::DType>(Dst::PadVal);
  const foothill::abi::Address start = FirstRowOf<Call>(dst);
  kCopier.Fill(kCopier.Skip(start, cols), bits, {{Dst::Cols - cols, 1}, {rows, Dst::Cols}});
  kCopier.Fill(kCopier.Skip(start, rows * Dst::Cols), bits, {{(Dst::Rows - rows) * Dst::Cols, 1}});
  return {};
}

template <class Dst, class Src, class... Events>
RecordEvent TFILLPAD_INPLACE(Dst& dst, Src& src, Events&... events) {
  return TFILLPAD<TFillPadMode::InPlace>(dst, src, events...);
}

template <class Dst, class Src, class... Events>
RecordEvent TFILLPAD_EXPAND(Dst& dst, Src& src, Events&... events) {
  return TFILLPAD<TFillPadMode::Expand>(dst, src, events...);
}

template <class Dst, class Src0, class Src1, class... Events>
foothill::tiles::RecordIf<true, Events...> TCONCAT(Dst& dst, Src0& src0, Src1& src1,
                                                   Events&... events) {
  using namespace foothill::tiles;
  using Call = call::TCONCAT;
  CheckTypes<Call, Dst, Src0, Src1>();
  static_assert(Dst::isRowMajor, "TCONCAT: the tiles must be row-major");
  TSYNC(events...);
  const uint32_t rows = dst.GetValidRow();
  RequireEqual(Call::kName, "valid rows of src0", src0.GetValidRow(), rows);
  RequireEqual(Call::kName, "valid rows of src1", src1.GetValidRow(), rows);
  CopyWindow<Call>(dst, 0, 0, src0, {0, 0, rows, src0.GetValidCol()});
  return CopyWindow<Call>(dst, 0, src0.GetValidCol(), src1, {0, 0, rows, src1.GetValidCol()});
}

template <class Dst, class Src0, class Src1, class Lengths0, class Lengths1, class... Events>
foothill::tiles::RecordIf<is_tile_data_v<Lengths1>, Events...> TCONCAT(
    Dst& dst, Src0& src0, Src1& src1, Lengths0& lengths0, Lengths1& lengths1, Events&... events) {
  TSYNC(events...);
  return foothill::tiles::JoinRaggedRows(dst, src0, src1, lengths0, lengths1,
                                         [](uint32_t, uint32_t) {});
}

template <class Dst, class Src0, class Src1, class Lengths, class Lengths0, class Lengths1,
          class... Events>
foothill::tiles::RecordIf<is_tile_data_v<Lengths1>, Events...> TCONCAT(Dst& dst, Src0& src0,
                                                                       Src1& src1, Lengths& lengths,
                                                                       Lengths0& lengths0,
                                                                       Lengths1& lengths1,
                                                                       Events&... events) {
  using namespace foothill::tiles;
  using T = typename Lengths::DType;
  CheckTypes<call::TCONCAT, Lengths, Lengths0>();
  TSYNC(events...);
  return JoinRaggedRows(dst, src0, src1, lengths0, lengths1, [&](uint32_t row, uint32_t cols) {
    lengths.SetValue(row * Lengths::RowStride, static_cast<T>(cols * sizeof(T)));
  });
}

// Kernels also call it by this name, which takes no events.
template <class... Tiles>
void TCONCAT_IMPL(Tiles&... tiles) {
  TCONCAT(tiles...);
}

}  // namespace pto
