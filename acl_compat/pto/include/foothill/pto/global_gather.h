// MGATHER and MSCATTER, between a tile and the rows or elements of a table in global memory.
#pragma once

#include "foothill/pto/load_store.h"
#include "foothill/pto/vec_copy.h"

namespace foothill::tiles {

using Beyond = abi::IndexedMoveInstruction::Beyond;

template <class Policy>
constexpr Beyond BeyondOf(Policy policy) {
  if (policy == Policy::Undefined) return Beyond::kUnchecked;
  if (policy == Policy::Clamp) return Beyond::kClamp;
  return policy == Policy::Wrap ? Beyond::kWrap : Beyond::kDrop;
}

template <class Call, pto::Coalesce kUnit, class Index, class Tile, class Table>
abi::IndexedMoveInstruction DescribeIndexed(const Tile& tile, const Table& table,
                                            const abi::StripMatrix& indices, Beyond beyond) {
  CheckTypes<Call, Tile, Table>();
  static_assert(std::is_integral_v<Index> && sizeof(Index) == 4,
                "MGATHER, MSCATTER: the indices must be 32-bit integers");
  abi::IndexedMoveInstruction move = {Call::kName,
                                      std::is_same_v<Call, call::MSCATTER>,
                                      cce::TypeOf<typename Tile::DType>(),
                                      tile.GetValidRow(),
                                      tile.GetValidCol(),
                                      MatrixOf<Call>(tile),
                                      indices,
                                      sizeof(Index),
                                      {},
                                      kUnit == pto::Coalesce::Row};
  move.beyond = beyond;
  const auto extent = [&](int axis) { return static_cast<uint64_t>(table.GetShape(axis)); };
  const auto stride = [&](int axis) { return static_cast<uint64_t>(table.GetStride(axis)); };
  if constexpr (Table::layout == pto::Layout::NZ) {
    constexpr uint32_t kWidth = kPerBlock<typename Table::DType>;
    static_assert(Table::staticShape[3] == pto::FRACTAL_NZ_ROW && Table::staticShape[4] == kWidth,
                  "MGATHER, MSCATTER: an NZ table's last two axes must be 16 rows of 32 bytes");
    if ((extent(2) > 1 && stride(2) != extent(3) * stride(3)) ||
        (extent(0) > 1 && stride(0) != extent(1) * stride(1))) {
      abi::Fail(move.call, abi::Fault::kUnsupported,
                "the rows of an NZ table, and its strips, must be evenly spaced");
    }
    move.table = {StartOf(table), stride(3), kWidth, stride(1)};
    move.table_rows = extent(2) * extent(3);
    move.table_columns = extent(0) * extent(1) * kWidth;
  } else {
    move.table = {StartOf(table), move.whole_rows ? stride(3) : extent(4)};
    move.table_rows = extent(0) * extent(1) * extent(2) * extent(3);
    move.table_columns = extent(4);
  }
  return move;
}

// A cube core has no UB, so the indices are in global memory too.
template <pto::Coalesce kUnit, class Mat, class Table, class Indices>
pto::RecordEvent GatherIntoL1(const Mat& dst, const Table& table, const Indices& indices,
                              Beyond beyond) {
  static_assert(Mat::Loc == pto::TileType::Mat && kIsNz<Mat> && Table::layout == pto::Layout::ND &&
                    pto::is_global_data_v<Indices>,
                "MGATHER: a Mat tile must be NZ, its table ND, and its indices a GlobalTensor");
  abi::MoveIndexed(DescribeIndexed<call::MGATHER, kUnit, typename Indices::DType>(
      dst, table, {StartOf(indices), static_cast<uint64_t>(indices.GetStride(3))}, beyond));
  return {};
}

// The scalar pipe drives it on the device, so it follows all earlier work on UB and precedes all
// later work.
template <class Call, pto::Coalesce kUnit, class Tile, class Table, class Indices>
pto::RecordEvent MoveThroughTable(const Tile& tile, const Table& table, const Indices& indices,
                                  Beyond beyond, abi::AtomicOperation atomic) {
  using abi::Pipe;
  constexpr bool kRows = kUnit == pto::Coalesce::Row;
  static_assert(kLayoutOf<Tile> == Table::layout && Table::layout != pto::Layout::DN,
                "MGATHER, MSCATTER: the tile and the table must both be ND, or both NZ");
  RequireEqual(Call::kName, "valid rows of indices", indices.GetValidRow(),
               kRows ? 1 : tile.GetValidRow());
  RequireEqual(Call::kName, "valid columns of indices", indices.GetValidCol(),
               kRows ? tile.GetValidRow() : tile.GetValidCol());
  abi::IndexedMoveInstruction move = DescribeIndexed<Call, kUnit, typename Indices::DType>(
      tile, table, {FirstRowOf<Call>(indices), Indices::Cols}, beyond);
  move.atomic = atomic;
  for (const Pipe pipe : {Pipe::kVector, Pipe::kMte2, Pipe::kMte3}) {
    Handshake(Call::kName, pipe, Pipe::kScalar);
  }
  abi::MoveIndexed(move);
  Handshake(Call::kName, move.scatters ? Pipe::kMte3 : Pipe::kMte2, Pipe::kScalar);
  return {};
}

}  // namespace foothill::tiles

namespace pto {

template <Coalesce kUnit = Coalesce::Row, GatherOOB kBeyond = GatherOOB::Undefined, class Dst,
          class Table, class Indices, class... Events>
foothill::tiles::RecordIf<true, Events...> MGATHER(Dst& dst, Table& table, Indices& indices,
                                                   Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  if constexpr (Dst::Loc != TileType::Vec) {
    static_assert(kUnit == Coalesce::Row,
                  "MGATHER: single elements reach a Mat tile only through a scratch tensor");
    return GatherIntoL1<kUnit>(dst, table, indices, BeyondOf(kBeyond));
  } else {
    return MoveThroughTable<call::MGATHER, kUnit>(dst, table, indices, BeyondOf(kBeyond),
                                                  foothill::abi::AtomicOperation::kNone);
  }
}

template <Coalesce kUnit, GatherOOB kBeyond = GatherOOB::Undefined, class Dst, class Table,
          class Indices, class Scratch>
foothill::tiles::RecordIf<is_global_data_v<Scratch>> MGATHER(Dst& dst, Table& table,
                                                             Indices& indices,
                                                             Scratch& /*scratch*/) {
  using namespace foothill::tiles;
  CheckTypes<call::MGATHER, Dst, Scratch>();
  return GatherIntoL1<kUnit>(dst, table, indices, BeyondOf(kBeyond));
}

template <Coalesce kUnit = Coalesce::Row, ScatterAtomicOp kAtomic = ScatterAtomicOp::None,
          ScatterOOB kBeyond = ScatterOOB::Undefined, class Table, class Src, class Indices,
          class... Events>
RecordEvent MSCATTER(Table& table, Src& src, Indices& indices, Events&... events) {
  using namespace foothill::tiles;
  using foothill::abi::AtomicOperation;
  constexpr bool kAdds = kAtomic == ScatterAtomicOp::Add;
  static_assert(
      kAtomic == ScatterAtomicOp::None || (kAdds && !std::is_unsigned_v<typename Src::DType>),
      "MSCATTER: the one atomic operation is Add, and it takes no unsigned type");
  TSYNC(events...);
  return MoveThroughTable<call::MSCATTER, kUnit>(
      src, table, indices, BeyondOf(kBeyond),
      kAdds ? AtomicOperation::kAdd : AtomicOperation::kNone);
}

}  // namespace pto
