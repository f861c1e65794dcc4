// TGATHER, TGATHERB and TSCATTER, which pick elements within UB.
#pragma once

#include "foothill/pto/vec_moves.h"
#include "runtime/abi/gather.h"

namespace foothill::tiles {

struct Comb {
  constexpr uint64_t CountIn(uint64_t length) const { return (length + step - 1 - first) / step; }

  uint64_t first;
  uint64_t step;
};

template <pto::MaskPattern kPattern>
constexpr Comb CombOf() {
  static_assert(kPattern >= pto::MaskPattern::P0101 && kPattern <= pto::MaskPattern::P1111,
                "there is no such MaskPattern");
  constexpr Comb kCombs[] = {{0, 2}, {1, 2}, {0, 4}, {1, 4}, {2, 4}, {3, 4}, {0, 1}};
  return kCombs[static_cast<int>(kPattern) - 1];
}

// Each index counts elements from the start of `table`, whatever its shape.
template <class Call, class Tile, class Table, class Indices>
pto::RecordEvent MoveByIndex(bool scatters, const TileState& region, const Tile& tile,
                             const Table& table, const Indices& indices) {
  CheckTypes<Call, Tile, Table>();
  static_assert(Table::Loc == pto::TileType::Vec, "this instruction takes only Vec tiles");
  abi::MoveIndexed({Call::kName,
                    scatters,
                    cce::TypeOf<typename Tile::DType>(),
                    region.valid_rows,
                    region.valid_cols,
                    MatrixOf<Call>(tile),
                    {FirstRowOf<Call>(indices), Indices::Cols},
                    sizeof(typename Indices::DType),
                    {AddressOf(Call::kName, table), 1}});
  return {};
}

template <class Dst>
void ClearForScatter(const Dst& dst) {
  using Call = call::TSCATTER;
  Copier::For<Call, Dst>().Fill(AddressOf(Call::kName, dst), 0, {{Dst::Numel, 1}});
  Barrier<Call>();
}

}  // namespace foothill::tiles

namespace pto {

template <class Dst, class Src, class Indices, class Scratch, class... Events>
foothill::tiles::RecordIf<is_tile_data_v<Scratch>, Events...> TGATHER(Dst& dst, Src& src,
                                                                      Indices& indices,
                                                                      Scratch& /*scratch*/,
                                                                      Events&... events) {
  using namespace foothill::tiles;
  static_assert(sizeof(typename Indices::DType) == 4 &&
                    std::is_same_v<typename Indices::DType, typename Scratch::DType>,
                "TGATHER: the indices and the scratch tile must have the same 32-bit type");
  TSYNC(events...);
  return MoveByIndex<call::TGATHER>(false, dst.state, dst, src, indices);
}

// GATHER_ROW picks within each row and packs all that it picks, whatever the shape of dst.
// GATHER_COL picks whole rows.
template <class Dst, class Src, MaskPattern kPattern = MaskPattern::P1111,
          auto kAxis = GatherAxis::GATHER_ROW, class... Events>
foothill::tiles::RecordIf<true, Events...> TGATHER(Dst& dst, Src& src, Events&... events) {
  using namespace foothill::tiles;
  using Call = call::TGATHER;
  static_assert(sizeof(typename Dst::DType) == sizeof(typename Src::DType),
                "TGATHER: the tiles' elements must have the same size");
  TSYNC(events...);
  constexpr Copier kCopier = Copier::For<Call, Src>();
  constexpr Comb kComb = CombOf<kPattern>();
  const foothill::abi::Address to = FirstRowOf<Call>(dst);
  const foothill::abi::Address from = FirstRowOf<Call>(src);
  if constexpr (kAxis == GatherAxis::GATHER_ROW) {
    const uint64_t kept = kComb.CountIn(src.GetValidCol());
    kCopier.Copy(to, kCopier.Skip(from, kComb.first),
                 {{kept, 1, kComb.step}, {src.GetValidRow(), kept, Src::Cols}});
  } else {
    RequireEqual(Call::kName, "valid rows of src", src.GetValidRow(),
                 dst.GetValidRow() * kComb.step);
    kCopier.Copy(
        to, kCopier.Skip(from, kComb.first * Src::Cols),
        {{src.GetValidCol(), 1, 1}, {dst.GetValidRow(), Dst::Cols, kComb.step * Src::Cols}});
  }
  return {};
}

// Lists where each row of src equals, or exceeds, its key, counting elements of src from `first`.
template <class Dst, class Src, class Keys, class Counts, class Scratch, CmpMode kMode,
          class... Events>
RecordEvent TGATHER(Dst& dst, Src& src, Keys& keys, Counts& counts, Scratch& /*scratch*/, int first,
                    Events&... events) {
  using namespace foothill::tiles;
  using Call = call::TGATHER;
  using T = typename Src::DType;
  static_assert(kMode == CmpMode::GT || kMode == CmpMode::EQ, "TGATHER: compares by GT or EQ");
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, half> ||
                    (std::is_same_v<T, int32_t> && kMode == CmpMode::EQ),
                "TGATHER: compares half and float, and int32_t for equality");
  static_assert(std::is_integral_v<typename Dst::DType> && sizeof(typename Dst::DType) == 4 &&
                    sizeof(typename Counts::DType) == 4,
                "TGATHER: positions and counts are 32-bit integers");
  static_assert(std::is_integral_v<typename Keys::DType>, "TGATHER: the keys are integers");
  TSYNC(events...);
  foothill::abi::SearchRows(
      {Call::kName,
       foothill::cce::TypeOf<T>(),
       kMode == CmpMode::GT,
       src.GetValidRow(),
       src.GetValidCol(),
       {FirstRowOf<Call>(src), Src::Cols},
       {AddressOf(Call::kName, keys), Keys::Rows == 1 ? 1 : Keys::RowStride},
       sizeof(typename Keys::DType),
       static_cast<uint32_t>(first),
       {FirstRowOf<Call>(dst), Dst::Cols},
       {AddressOf(Call::kName, counts), Counts::Rows == 1 ? 1 : Counts::RowStride}});
  return {};
}

// Each 32-byte block of dst comes from its own offset into src, in bytes.
template <class Dst, class Src, class Offsets, class... Events>
RecordEvent TGATHERB(Dst& dst, Src& src, Offsets& offsets, Events&... events) {
  using namespace foothill::tiles;
  using Call = call::TGATHERB;
  CheckTypes<Call, Dst>();
  static_assert(sizeof(typename Offsets::DType) == 4, "TGATHERB: an offset has 32 bits");
  TSYNC(events...);
  const auto blocks =
      foothill::abi::Lanes::Count(CeilDivision(dst.GetValidCol(), kPerBlock<typename Dst::DType>));
  for (uint32_t row = 0; row < dst.GetValidRow(); ++row) {
    foothill::abi::Gather({Call::kName,
                           BLOCK_BYTE_SIZE,
                           blocks,
                           {FromRow(RowsOf<Call>(dst), row).address},
                           AddressOf(Call::kName, src),
                           0,
                           FromRow(RowsOf<Call>(offsets), row).address});
  }
  return {};
}

// Both forms first clear the whole of dst.
template <class Dst, class Src, class Indices, class... Events>
foothill::tiles::RecordIf<is_tile_data_v<Indices>, Events...> TSCATTER(Dst& dst, Src& src,
                                                                       Indices& indices,
                                                                       Events&... events) {
  using namespace foothill::tiles;
  using Index = typename Indices::DType;
  static_assert(
      std::is_integral_v<Index> && sizeof(Index) == (sizeof(typename Dst::DType) == 4 ? 4 : 2),
      "TSCATTER: the indices are integers of 32 bits for 32-bit elements, and else of 16");
  TSYNC(events...);
  ClearForScatter(dst);
  return MoveByIndex<call::TSCATTER>(true, indices.state, src, dst, indices);
}

template <MaskPattern kPattern = MaskPattern::P1111, auto kAxis = ScatterAxis::SCATTER_ROW,
          class Dst, class Src, class... Events>
foothill::tiles::RecordIf<true, Events...> TSCATTER(Dst& dst, Src& src, Events&... events) {
  using namespace foothill::tiles;
  using Call = call::TSCATTER;
  CheckTypes<Call, Dst, Src>();
  TSYNC(events...);
  constexpr Copier kCopier = Copier::For<Call, Src>();
  constexpr Comb kComb = CombOf<kPattern>();
  constexpr bool kWithinRows = kAxis == ScatterAxis::SCATTER_ROW;
  constexpr uint32_t kAcross = kWithinRows ? kComb.step : 1;
  constexpr uint32_t kDown = kWithinRows ? 1 : kComb.step;
  RequireWithin(Call::kName, {0, 0, src.GetValidRow() * kDown, src.GetValidCol() * kAcross},
                Dst::Rows, Dst::Cols);
  if (kPattern != MaskPattern::P1111) ClearForScatter(dst);
  kCopier.Copy(kCopier.Skip(FirstRowOf<Call>(dst), kComb.first * (kWithinRows ? 1 : Dst::Cols)),
               FirstRowOf<Call>(src),
               {{src.GetValidCol(), kAcross, 1},
                {src.GetValidRow(), uint64_t{kDown} * Dst::Cols, Src::Cols}});
  return {};
}

}  // namespace pto
