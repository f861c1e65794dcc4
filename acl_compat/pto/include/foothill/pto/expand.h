// Instructions that spread one value of a source along each row, or down each column.
#pragma once

#include "foothill/pto/event.h"
#include "foothill/pto/rows.h"
#include "runtime/abi/registers.h"
#include "runtime/abi/spread.h"

namespace foothill::tiles {

inline constexpr abi::Address kFixedScratch = {abi::Space::kUb, pto::TMP_UB_OFFSET};

// dst = dst OP scalar, or a fill, where each row's scalar is the first of that row of `scalars`.
template <class Call, class Dst, class Scalars>
void WithFirstOfEachRow(abi::Operation operation, const Dst& dst, const Scalars& scalars) {
  using T = typename Dst::DType;
  abi::Address scalar = AddressOf(Call::kName, scalars);
  const abi::VectorOperand rows = RowsOf<Call>(dst);
  const auto side =
      abi::ReadsSecondSource(operation) ? abi::ScalarSource::kSrc1 : abi::ScalarSource::kSrc0;
  for (uint32_t row = 0; row < dst.state.valid_rows; ++row) {
    const abi::VectorOperand line = FromRow(rows, row);
    abi::Elementwise({Call::kName, operation, cce::TypeOf<T>(), cce::TypeOf<T>(), side,
                      abi::ReadVectorScalar(Call::kName, scalar, sizeof(T)),
                      abi::Lanes::Rows(1, dst.state.valid_cols), line, line, line});
    scalar.value += Scalars::RowStride * sizeof(T);
  }
}

// Runs a whole-tile instruction a repeat's width at a time, which lets a source with block stride
// 0 give the same block all along a row.
inline void IssueInRepeats(abi::ElementwiseInstruction instruction) {
  const char* call = instruction.call;
  const uint32_t width = abi::kRepeatBytes * 8 / abi::BitsOf(instruction.dst_type);
  const auto first_bits = [](uint64_t count) {
    return count >= 64 ? UINT64_MAX : (uint64_t{1} << count) - 1;
  };
  const abi::Lanes all = instruction.lanes;
  abi::SetRegister(call, abi::Register::kMaskCounts, 0);
  for (uint64_t col = 0; col < all.low; col += width) {
    const uint64_t left = all.low - col;
    instruction.lanes =
        abi::Lanes::Mask(all.repeats, first_bits(left), left > 64 ? first_bits(left - 64) : 0);
    abi::Elementwise(instruction);
    for (abi::VectorOperand* operand : {&instruction.dst, &instruction.src0, &instruction.src1}) {
      operand->address.value += uint64_t{operand->block_stride} * abi::kRepeatBytes;
    }
  }
  abi::SetRegister(call, abi::Register::kMaskLow, UINT64_MAX);
  abi::SetRegister(call, abi::Register::kMaskHigh, UINT64_MAX);
}

// The same where one source is a dense column, each element of which first fills a block of
// `scratch`. It takes as many rows at a time as the device does, which decides the scratch needed.
inline void IssueWithColumn(abi::ElementwiseInstruction instruction, bool column_is_first,
                            abi::Address scratch) {
  constexpr uint32_t kAllAtOnce = 255;
  constexpr uint32_t kBatch = 240;
  const uint32_t bytes = abi::BitsOf(instruction.dst_type) / 8;
  const uint32_t rows = instruction.lanes.repeats;
  abi::VectorOperand& spread = column_is_first ? instruction.src0 : instruction.src1;
  abi::VectorOperand& whole = column_is_first ? instruction.src1 : instruction.src0;
  abi::Address column = spread.address;
  spread = {scratch, 0, 1};
  for (uint32_t left = rows; left != 0;) {
    const uint32_t count = rows <= kAllAtOnce || left < kBatch ? left : kBatch;
    abi::BroadcastToBlocks({instruction.call, bytes, (count + 7) / 8, {scratch}, column});
    abi::PipeBarrier(instruction.call, abi::Pipe::kVector);
    instruction.lanes.repeats = count;
    IssueInRepeats(instruction);
    abi::PipeBarrier(instruction.call, abi::Pipe::kVector);
    column.value += uint64_t{count} * bytes;
    instruction.dst = FromRow(instruction.dst, count);
    whole = FromRow(whole, count);
    left -= count;
  }
}

// A source of an instruction that expands rows: a row-major tile, or a column.
template <class Call, class Tile>
abi::VectorOperand RowsOrColumnOf(const Tile& tile) {
  static_assert(Tile::Loc == pto::TileType::Vec && !Tile::isBoxedLayout,
                "this instruction takes only Vec tiles without boxes");
  if constexpr (Tile::isRowMajor) {
    return RowsOf<Call>(tile);
  } else {
    return {AddressOf(Call::kName, tile)};
  }
}

template <class Src, class Dst>
bool Covers(const Src& src, const Dst& dst) {
  return Src::isRowMajor && src.state.valid_rows == dst.state.valid_rows &&
         src.state.valid_cols == dst.state.valid_cols;
}

// One source has dst's region. The other is a column, or has a block for each row.
template <class Call, class Dst, class Src0, class Src1>
void ExpandRows(abi::Operation operation, const Dst& dst, const Src0& src0, const Src1& src1,
                abi::Address scratch) {
  static_assert(Src0::isRowMajor || Src1::isRowMajor, "one source must be a row-major tile");
  abi::ElementwiseInstruction instruction = Over<Call, Dst, Src0, Src1>(dst);
  instruction.operation = operation;
  instruction.src0 = RowsOrColumnOf<Call>(src0);
  instruction.src1 = RowsOrColumnOf<Call>(src1);
  const bool spreads_first = !Covers(src0, dst);
  if (spreads_first && !Covers(src1, dst)) {
    abi::Fail(Call::kName, abi::Fault::kBadArgument,
              "one source must be row-major and have dst's valid region, %ux%u",
              dst.state.valid_rows, dst.state.valid_cols);
  }
  if (!(spreads_first ? Src0::isRowMajor : Src1::isRowMajor)) {
    return IssueWithColumn(instruction, spreads_first, scratch);
  }
  (spreads_first ? instruction.src0 : instruction.src1).block_stride = 0;
  IssueInRepeats(instruction);
}

// The first row of the source that lacks dst's region serves for every row.
template <class Call, class Dst, class Src0, class Src1>
void ExpandColumns(abi::Operation operation, const Dst& dst, const Src0& src0, const Src1& src1) {
  abi::ElementwiseInstruction instruction = Over<Call, Dst, Src0, Src1>(dst);
  instruction.operation = operation;
  instruction.src0 = RowsOf<Call>(src0);
  instruction.src1 = RowsOf<Call>(src1);
  const bool spreads_first = !Covers(src0, dst) && Covers(src1, dst);
  (spreads_first ? instruction.src0 : instruction.src1).repeat_stride = 0;
  abi::Elementwise(instruction);
}

// dav-2201 has exp(a - b) only as two instructions.
template <class Call>
inline constexpr abi::Operation kFirstStep =
    Call::kOperation == abi::Operation::kExpSub ? abi::Operation::kSub : Call::kOperation;

template <class Call, class Dst>
pto::RecordEvent SecondStep(const Dst& dst) {
  if constexpr (Call::kOperation == abi::Operation::kExpSub) {
    abi::ElementwiseInstruction instruction = Over<Call, Dst, Dst>(dst);
    instruction.operation = abi::Operation::kExp;
    instruction.src0 = instruction.dst;
    Barrier<Call>();
    abi::Elementwise(instruction);
  }
  return {};
}

}  // namespace foothill::tiles

namespace pto {

#define FOOTHILL_PTO_ROW_EXPAND(name, ...)                                                    \
  template <__VA_ARGS__ class Src0, class Src1, class... Events,                              \
            foothill::tiles::IfEvents<Events...> = 0>                                         \
  RecordEvent name(Dst& dst, Src0& src0, Src1& src1, Events&... events) {                     \
    using namespace foothill::tiles;                                                          \
    TSYNC(events...);                                                                         \
    ExpandRows<call::name>(kFirstStep<call::name>, dst, src0, src1, kFixedScratch);           \
    return SecondStep<call::name>(dst);                                                       \
  }                                                                                           \
  template <__VA_ARGS__ class Src0, class Src1, class Scratch, class... Events,               \
            foothill::tiles::IfTile<Scratch> = 0>                                             \
  RecordEvent name(Dst& dst, Src0& src0, Src1& src1, Scratch& scratch, Events&... events) {   \
    using namespace foothill::tiles;                                                          \
    TSYNC(events...);                                                                         \
    ExpandRows<call::name>(kFirstStep<call::name>, dst, src0, src1, PlaceOf(#name, scratch)); \
    return SecondStep<call::name>(dst);                                                       \
  }
#define FOOTHILL_PTO_COLUMN_EXPAND(name, ...)                             \
  template <__VA_ARGS__ class Src0, class Src1, class... Events>          \
  RecordEvent name(Dst& dst, Src0& src0, Src1& src1, Events&... events) { \
    using namespace foothill::tiles;                                      \
    TSYNC(events...);                                                     \
    ExpandColumns<call::name>(kFirstStep<call::name>, dst, src0, src1);   \
    return SecondStep<call::name>(dst);                                   \
  }
#define FOOTHILL_PTO_EXPAND(suffix, ...)                   \
  FOOTHILL_PTO_ROW_EXPAND(TROWEXPAND##suffix, __VA_ARGS__) \
  FOOTHILL_PTO_COLUMN_EXPAND(TCOLEXPAND##suffix, __VA_ARGS__)
FOOTHILL_PTO_EXPAND(ADD, class Dst, )
FOOTHILL_PTO_EXPAND(SUB, class Dst, )
FOOTHILL_PTO_EXPAND(MUL, class Dst, )
FOOTHILL_PTO_EXPAND(DIV, auto = 0, class Dst, )
FOOTHILL_PTO_EXPAND(MAX, class Dst, )
FOOTHILL_PTO_EXPAND(MIN, class Dst, )
FOOTHILL_PTO_EXPAND(EXPDIF, class Dst, )
#undef FOOTHILL_PTO_EXPAND
#undef FOOTHILL_PTO_COLUMN_EXPAND
#undef FOOTHILL_PTO_ROW_EXPAND

// Fills each row with the first element of that row of `src`. A `src` of one row, with an element
// for each row of a `dst` that is one block wide, counts as a column.
template <class Dst, class Src, class... Events>
RecordEvent TROWEXPAND(Dst& dst, Src& src, Events&... events) {
  using namespace foothill::tiles;
  using Call = call::TROWEXPAND;
  using T = typename Dst::DType;
  CheckTypes<Call, Dst, Src>();
  TSYNC(events...);
  if constexpr (Src::isRowMajor && Src::Rows == 1 && Src::Cols == Dst::Rows &&
                Dst::Cols * sizeof(T) == BLOCK_BYTE_SIZE) {
    Tile<Src::Loc, T, Src::Cols, 1, BLayout::ColMajor> column;
    column.state.offset = src.state.offset;
    WithFirstOfEachRow<Call>(Call::kOperation, dst, column);
  } else {
    WithFirstOfEachRow<Call>(Call::kOperation, dst, src);
  }
  return {};
}

template <class Dst, class Src, class... Events>
RecordEvent TCOLEXPAND(Dst& dst, Src& src, Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  foothill::abi::ElementwiseInstruction copy = Over<call::TCOLEXPAND, Dst, Src>(dst);
  copy.src0 = RowsOf<call::TCOLEXPAND>(src);
  copy.src0.repeat_stride = 0;
  foothill::abi::Elementwise(copy);
  return {};
}

}  // namespace pto
