// Reductions of each row, or each column, of the source's valid region.
#pragma once

#include "foothill/pto/event.h"
#include "foothill/pto/rows.h"
#include "runtime/abi/reduce.h"

namespace foothill::tiles {

constexpr abi::TileFoldInstruction::Fold FoldOf(abi::Operation operation) {
  using Fold = abi::TileFoldInstruction::Fold;
  if (operation == abi::Operation::kAdd) return Fold::kSum;
  if (operation == abi::Operation::kMul) return Fold::kProduct;
  return operation == abi::Operation::kMax ? Fold::kMax : Fold::kMin;
}

// A reduction of `Src`, whose results are yet to be given a place.
template <class Call, bool kOfRows, class Src>
class Folding {
 public:
  explicit Folding(const Src& src)
      : fold_{Call::kName,
              FoldOf(Call::kOperation),
              cce::TypeOf<typename Src::DType>(),
              kOfRows,
              src.state.valid_rows,
              src.state.valid_cols,
              ElementsOf<Call>(src)} {
    CheckTypes<Call, Src>();
  }

  template <class Dst>
  Folding& ValuesTo(const Dst& dst) {
    CheckTypes<Call, Src, Dst>();
    fold_.values = ResultsIn(dst);
    return *this;
  }

  // Beside a value of 16 bits, an index may be as narrow.
  template <bool kBesideValues, class Dst>
  Folding& IndicesTo(const Dst& dst) {
    using Index = typename Dst::DType;
    static_assert(
        std::is_integral_v<Index> &&
            (sizeof(Index) == 4 || (kBesideValues && sizeof(Index) == sizeof(typename Src::DType))),
        "the indices must be 32-bit integers, or as wide as the values beside them");
    fold_.indices = ResultsIn(dst);
    fold_.index_bytes = sizeof(Index);
    return *this;
  }

  pto::RecordEvent Issue() const {
    abi::FoldTile(fold_);
    return {};
  }

 private:
  template <class Dst>
  abi::TileFoldInstruction::Results ResultsIn(const Dst& dst) const {
    static_assert(Dst::Loc == pto::TileType::Vec && !Dst::isBoxedLayout &&
                      (Dst::isRowMajor || (kOfRows && Dst::Cols == 1)),
                  "a reduction's result must be a row-major Vec tile or, for rows, one column");
    const uint32_t lines = kOfRows ? fold_.rows : fold_.columns;
    const uint32_t room = kOfRows ? Dst::Rows : Dst::Cols;
    if (lines > room) {
      abi::Fail(Call::kName, abi::Fault::kBadArgument, "src has %u valid %s, but dst has only %u",
                lines, kOfRows ? "rows" : "columns", room);
    }
    return {AddressOf(Call::kName, dst), kOfRows ? Dst::RowStride : 1};
  }

  abi::TileFoldInstruction fold_;
};

// dst = ((row 0 OP row 1) OP row 2) ..., rounding at each step.
template <class Call, class Dst, class Src>
pto::RecordEvent AccumulateRows(const Dst& dst, const Src& src) {
  abi::ElementwiseInstruction step = Over<Call, Dst, Src>(dst);
  if (src.state.valid_rows == 0) return {};
  step.operation = abi::Operation::kCopy;
  step.lanes = abi::Lanes::Rows(1, src.state.valid_cols);
  step.src0 = RowsOf<Call>(src);
  abi::Elementwise(step);
  Barrier<Call>();
  step.operation = Call::kOperation;
  step.lanes.repeats = src.state.valid_rows - 1;
  step.dst.repeat_stride = 0;
  step.src1 = FromRow(step.src0, 1);
  step.src0 = step.dst;
  abi::Elementwise(step);
  return {};
}

}  // namespace foothill::tiles

namespace pto {

#define FOOTHILL_PTO_REDUCE(suffix)                                                          \
  template <class Dst, class Src, class Scratch, class... Events>                            \
  RecordEvent TROW##suffix(Dst& dst, Src& src, Scratch&, Events&... events) {                \
    using namespace foothill::tiles;                                                         \
    TSYNC(events...);                                                                        \
    return Folding<call::TROW##suffix, true, Src>(src).ValuesTo(dst).Issue();                \
  }                                                                                          \
  template <class Dst, class Src, class... Events, foothill::tiles::IfEvents<Events...> = 0> \
  RecordEvent TCOL##suffix(Dst& dst, Src& src, Events&... events) {                          \
    TSYNC(events...);                                                                        \
    return foothill::tiles::AccumulateRows<foothill::tiles::call::TCOL##suffix>(dst, src);   \
  }
FOOTHILL_PTO_REDUCE(SUM)
FOOTHILL_PTO_REDUCE(PROD)
FOOTHILL_PTO_REDUCE(MAX)
FOOTHILL_PTO_REDUCE(MIN)
#undef FOOTHILL_PTO_REDUCE

#define FOOTHILL_PTO_ARG(name, of_rows)                                                       \
  template <class Indices, class Src, class Scratch, class... Events,                         \
            foothill::tiles::IfEvents<Events...> = 0>                                         \
  RecordEvent name(Indices& indices, Src& src, Scratch&, Events&... events) {                 \
    using namespace foothill::tiles;                                                          \
    TSYNC(events...);                                                                         \
    return Folding<call::name, of_rows, Src>(src).template IndicesTo<false>(indices).Issue(); \
  }                                                                                           \
  template <class Values, class Indices, class Src, class Scratch, class... Events,           \
            foothill::tiles::IfTile<Scratch> = 0>                                             \
  RecordEvent name(Values& values, Indices& indices, Src& src, Scratch&, Events&... events) { \
    using namespace foothill::tiles;                                                          \
    TSYNC(events...);                                                                         \
    return Folding<call::name, of_rows, Src>(src)                                             \
        .ValuesTo(values)                                                                     \
        .template IndicesTo<true>(indices)                                                    \
        .Issue();                                                                             \
  }
FOOTHILL_PTO_ARG(TROWARGMAX, true)
FOOTHILL_PTO_ARG(TROWARGMIN, true)
FOOTHILL_PTO_ARG(TCOLARGMAX, false)
FOOTHILL_PTO_ARG(TCOLARGMIN, false)
#undef FOOTHILL_PTO_ARG

template <class Dst, class Src, class Scratch, class... Events>
RecordEvent TCOLSUM(Dst& dst, Src& src, Scratch& /*scratch*/, bool as_tree, Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  return as_tree ? Folding<call::TCOLSUM, false, Src>(src).ValuesTo(dst).Issue()
                 : AccumulateRows<call::TCOLSUM>(dst, src);
}

// The sums of each row's neighbouring pairs go to the first half of that row of dst. An odd last
// element is left out.
template <class Dst, class Src, class... Events>
RecordEvent TPAIRREDUCESUM(Dst& dst, Src& src, Events&... events) {
  using namespace foothill;
  namespace abi = foothill::abi;
  using Call = tiles::call::TPAIRREDUCESUM;
  tiles::CheckTypes<Call, Dst, Src>();
  TSYNC(events...);
  for (uint32_t row = 0; row < dst.state.valid_rows; ++row) {
    abi::Reduce({Call::kName,
                 abi::Reduction::kSum,
                 abi::ReduceInstruction::Group::kPair,
                 cce::TypeOf<typename Dst::DType>(),
                 abi::Lanes::Count(dst.state.valid_cols / 2 * 2),
                 {tiles::FromRow(tiles::RowsOf<Call>(src), row).address},
                 tiles::FromRow(tiles::RowsOf<Call>(dst), row).address});
  }
  return {};
}

}  // namespace pto
