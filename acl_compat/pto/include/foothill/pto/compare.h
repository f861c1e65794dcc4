// Comparisons and selections. Each row of a mask tile has a bit for each element of that row, from
// the low bit of its first byte up.
#pragma once

#include "foothill/pto/event.h"
#include "foothill/pto/rows.h"
#include "runtime/abi/compare.h"

namespace foothill::tiles {

// The chip's own "not equal" is false for a NaN, so PTO's inverts "equal". The chip compares int32
// only for equality, and takes the bits of 16-bit integers for halves.
template <class Call, class Dst, class Src>
pto::RecordEvent Compare(const Dst& dst, const Src& src, const abi::VectorOperand* right,
                         uint64_t scalar, pto::CmpMode mode) {
  using abi::Relation;
  using T = typename Src::DType;
  CheckTypes<Call, Src>();
  constexpr Relation kRelations[] = {Relation::kEqual,   Relation::kEqual,
                                     Relation::kLess,    Relation::kLessEqual,
                                     Relation::kGreater, Relation::kGreaterEqual};
  if (mode > pto::CmpMode::GE) {
    abi::Fail(Call::kName, abi::Fault::kBadArgument, "the mode is %d; it must be from 0 to 5",
              static_cast<int>(mode));
  }
  abi::Comparison comparison{
      std::is_same_v<T, int32_t> ? Relation::kEqual : kRelations[static_cast<int>(mode)],
      sizeof(T) == 2 ? abi::Type::kF16 : cce::TypeOf<T>(),
      {},
      {},
      right == nullptr,
      scalar};
  const abi::VectorOperand bits = RowsOf<Call>(dst);
  const abi::VectorOperand left = RowsOf<Call>(src);
  const TileState& region = src.state;
  for (uint32_t row = 0; row < region.valid_rows; ++row) {
    comparison.left.address = FromRow(left, row).address;
    if (right != nullptr) comparison.right.address = FromRow(*right, row).address;
    abi::CompareLanesToMemory(Call::kName, comparison, abi::Lanes::Count(region.valid_cols),
                              FromRow(bits, row).address);
  }
  if (mode != pto::CmpMode::NE) return {};
  Barrier<Call>();
  abi::Elementwise({Call::kName,
                    abi::Operation::kNot,
                    abi::Type::kU8,
                    abi::Type::kU8,
                    abi::ScalarSource::kNone,
                    0,
                    abi::Lanes::Rows(region.valid_rows, (region.valid_cols + 7) / 8),
                    bits,
                    bits,
                    {}});
  return {};
}

// Without `if_clear`, a clear bit takes the scalar.
template <class Call, class Dst, class Mask, class Src>
pto::RecordEvent Select(const Dst& dst, const Mask& mask, const Src& if_set,
                        const abi::VectorOperand* if_clear, uint64_t scalar) {
  CheckTypes<Call, Dst, Src>();
  abi::SelectInstruction select{Call::kName,
                                cce::TypeOf<typename Dst::DType>(),
                                abi::Lanes::Count(dst.state.valid_cols),
                                {},
                                {}};
  if (if_clear == nullptr) select.if_clear_from = abi::SelectInstruction::IfClear::kScalar;
  select.scalar = scalar;
  for (uint32_t row = 0; row < dst.state.valid_rows; ++row) {
    select.dst.address = FromRow(RowsOf<Call>(dst), row).address;
    select.bits = FromRow(RowsOf<Call>(mask), row).address;
    select.if_set.address = FromRow(RowsOf<Call>(if_set), row).address;
    if (if_clear != nullptr) select.if_clear.address = FromRow(*if_clear, row).address;
    abi::Select(select);
  }
  return {};
}

}  // namespace foothill::tiles

namespace pto {

template <class Dst, class Src0, class Src1, class... Events>
RecordEvent TCMP(Dst& dst, Src0& src0, Src1& src1, CmpMode mode, Events&... events) {
  using namespace foothill::tiles;
  CheckTypes<call::TCMP, Src0, Src1>();
  TSYNC(events...);
  const foothill::abi::VectorOperand right = RowsOf<call::TCMP>(src1);
  return Compare<call::TCMP>(dst, src0, &right, 0, mode);
}

template <class Dst, class Src, class... Events>
RecordEvent TCMPS(Dst& dst, Src& src, typename Src::DType scalar, CmpMode mode, Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  return Compare<call::TCMPS>(dst, src, nullptr, foothill::cce::BitsOfScalar(scalar), mode);
}

// The scalar is the first element of `src1`.
template <class Dst, class Src0, class Src1, class... Events, foothill::tiles::IfTile<Src1> = 0>
RecordEvent TCMPS(Dst& dst, Src0& src0, Src1& src1, CmpMode mode, Events&... events) {
  using namespace foothill::tiles;
  using Call = call::TCMPS;
  CheckTypes<Call, Src0, Src1>();
  TSYNC(events...);
  const uint64_t scalar = foothill::abi::ReadVectorScalar(Call::kName, AddressOf(Call::kName, src1),
                                                          sizeof(typename Src1::DType));
  return Compare<Call>(dst, src0, nullptr, scalar, mode);
}

template <class Data, class Mask, class Scratch, class... Events>
RecordEvent TSEL(Data& dst, Mask& mask, Data& if_set, Data& if_clear, Scratch& /*scratch*/,
                 Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  const foothill::abi::VectorOperand otherwise = RowsOf<call::TSEL>(if_clear);
  return Select<call::TSEL>(dst, mask, if_set, &otherwise, 0);
}

template <class Dst, class Mask, class Src, class Scratch, class... Events>
RecordEvent TSELS(Dst& dst, Mask& mask, Src& if_set, Scratch& /*scratch*/,
                  typename Src::DType if_clear, Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  return Select<call::TSELS>(dst, mask, if_set, nullptr, foothill::cce::BitsOfScalar(if_clear));
}

}  // namespace pto
