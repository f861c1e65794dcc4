// MGATHER and MSCATTER, between a Vec tile and the rows or elements of a table in global memory.
#pragma once

#include "foothill/pto/load_store.h"
#include "foothill/pto/vec_copy.h"

namespace pto {

enum class Coalesce : uint8_t { Row, Elem };
enum class GatherOOB : uint8_t { Undefined, Clamp, Wrap, Zero };
enum class ScatterOOB : uint8_t { Undefined, Skip, Clamp, Wrap };
enum class ScatterAtomicOp : uint8_t { None, Add, Max, Min };

}  // namespace pto

namespace foothill::tiles {

using Beyond = abi::IndexedMoveInstruction::Beyond;

template <class Policy>
constexpr Beyond BeyondOf(Policy policy) {
  if (policy == Policy::Undefined) return Beyond::kUnchecked;
  if (policy == Policy::Clamp) return Beyond::kClamp;
  return policy == Policy::Wrap ? Beyond::kWrap : Beyond::kDrop;
}

template <class Table>
void DescribeTable(const Table& table, abi::IndexedMoveInstruction& move) {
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
}

// The scalar pipe drives it on the device, so it follows all earlier work on UB and precedes all
// later work.
template <class Call, pto::Coalesce kUnit, class Tile, class Table, class Indices>
pto::RecordEvent MoveThroughTable(const Tile& tile, const Table& table, const Indices& indices,
                                  Beyond beyond, abi::AtomicOperation atomic) {
  using abi::Pipe;
  using Index = typename Indices::DType;
  constexpr bool kScatters = std::is_same_v<Call, call::MSCATTER>;
  constexpr bool kRows = kUnit == pto::Coalesce::Row;
  CheckTypes<Call, Tile, Table>();
  static_assert(std::is_integral_v<Index> && sizeof(Index) == 4,
                "MGATHER, MSCATTER: the indices must be 32-bit integers");
  static_assert(kLayoutOf<Tile> == Table::layout && Table::layout != pto::Layout::DN,
                "MGATHER, MSCATTER: the tile and the table must both be ND, or both NZ");
  RequireEqual(Call::kName, "valid rows of indices", indices.GetValidRow(),
               kRows ? 1 : tile.GetValidRow());
  RequireEqual(Call::kName, "valid columns of indices", indices.GetValidCol(),
               kRows ? tile.GetValidRow() : tile.GetValidCol());
  abi::IndexedMoveInstruction move = {Call::kName,
                                      kScatters,
                                      cce::TypeOf<typename Tile::DType>(),
                                      tile.GetValidRow(),
                                      tile.GetValidCol(),
                                      MatrixOf<Call>(tile),
                                      {FirstRowOf<Call>(indices), Indices::Cols},
                                      sizeof(Index),
                                      {},
                                      kRows};
  move.beyond = beyond;
  move.atomic = atomic;
  DescribeTable(table, move);
  for (const Pipe pipe : {Pipe::kVector, Pipe::kMte2, Pipe::kMte3}) {
    Handshake(Call::kName, pipe, Pipe::kScalar);
  }
  abi::MoveIndexed(move);
  Handshake(Call::kName, kScatters ? Pipe::kMte3 : Pipe::kMte2, Pipe::kScalar);
  return {};
}

}  // namespace foothill::tiles

namespace pto {

template <Coalesce kUnit = Coalesce::Row, GatherOOB kBeyond = GatherOOB::Undefined, class Dst,
          class Table, class Indices, class... Events>
foothill::tiles::IfVecTile<Dst, Events...> MGATHER(Dst& dst, Table& table, Indices& indices,
                                                   Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  return MoveThroughTable<call::MGATHER, kUnit>(dst, table, indices, BeyondOf(kBeyond),
                                                foothill::abi::AtomicOperation::kNone);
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
