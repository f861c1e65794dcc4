// The TPART family. One source has dst's valid region and the other may have less: where both are
// valid they are combined, and elsewhere the larger one is copied.
#pragma once

#include <initializer_list>

#include "foothill/pto/event.h"
#include "foothill/pto/rows.h"
#include "runtime/abi/compare.h"
#include "runtime/abi/registers.h"

namespace foothill::tiles {

// Where the two sources of a TPART instruction are valid.
class Coverage {
 public:
  Coverage(const char* call, const TileState& dst, const TileState& src0, const TileState& src1)
      : call_(call),
        all_(dst),
        first_is_whole_(SameRegion(src0, dst)),
        both_(first_is_whole_ ? src1 : src0) {
    if (empty()) return;
    if (!SameRegion(first_is_whole_ ? src0 : src1, dst) || both_.valid_rows > dst.valid_rows ||
        both_.valid_cols > dst.valid_cols) {
      abi::Fail(
          call, abi::Fault::kBadArgument,
          "the valid regions are %ux%u for dst, %ux%u for src0 and %ux%u for src1; one source "
          "must match dst, and the other may not exceed it",
          dst.valid_rows, dst.valid_cols, src0.valid_rows, src0.valid_cols, src1.valid_rows,
          src1.valid_cols);
    }
  }

  static bool SameRegion(const TileState& a, const TileState& b) {
    return a.valid_rows == b.valid_rows && a.valid_cols == b.valid_cols;
  }

  bool empty() const { return all_.valid_rows == 0 || all_.valid_cols == 0; }
  uint32_t shared_rows() const { return both_.valid_rows; }
  uint32_t shared_cols() const { return both_.valid_cols; }

  // Copies the larger source's rows that reach beyond the smaller one. An operand cannot start in
  // the middle of a block, so they are copied whole, before the shared region is computed.
  void CopyUnshared(abi::Type type, const abi::VectorOperand& dst, const abi::VectorOperand& src0,
                    const abi::VectorOperand& src1) const {
    const uint32_t first = both_.valid_cols < all_.valid_cols ? 0 : both_.valid_rows;
    if (first == all_.valid_rows) return;
    abi::Elementwise({call_,
                      abi::Operation::kCopy,
                      type,
                      type,
                      abi::ScalarSource::kNone,
                      0,
                      abi::Lanes::Rows(all_.valid_rows - first, all_.valid_cols),
                      FromRow(dst, first),
                      FromRow(first_is_whole_ ? src0 : src1, first),
                      {}});
    abi::PipeBarrier(call_, abi::Pipe::kVector);
  }

 private:
  const char* call_;
  TileState all_;
  bool first_is_whole_;
  TileState both_;
};

template <class Call, class Dst, class Src0, class Src1>
pto::RecordEvent Partial(const Dst& dst, const Src0& src0, const Src1& src1) {
  const Coverage coverage(Call::kName, dst.state, src0.state, src1.state);
  if (coverage.empty()) return {};
  abi::ElementwiseInstruction shared = Over<Call, Dst, Src0, Src1>(dst);
  shared.src0 = RowsOf<Call>(src0);
  shared.src1 = RowsOf<Call>(src1);
  shared.lanes = abi::Lanes::Rows(coverage.shared_rows(), coverage.shared_cols());
  coverage.CopyUnshared(shared.dst_type, shared.dst, shared.src0, shared.src1);
  abi::Elementwise(shared);
  return {};
}

// The values, or the indices, of a TPARTARG instruction.
struct Choice {
  abi::Type type;
  abi::VectorOperand dst;
  abi::VectorOperand src0;
  abi::VectorOperand src1;

  // The repeat that starts at this element, with selections' floating-point type of the same width.
  Choice At(uint32_t row, uint32_t col) const {
    const uint32_t bits = abi::BitsOf(type);
    const auto repeat = [&](const abi::VectorOperand& rows) {
      abi::Address address = FromRow(rows, row).address;
      address.value += col * bits / 8;
      return abi::VectorOperand{address};
    };
    return {bits == 32 ? abi::Type::kF32 : abi::Type::kF16, repeat(dst), repeat(src0),
            repeat(src1)};
  }
};

// Takes src0's value and index where `relation` holds, and src1's elsewhere. The comparison goes
// through the compare register, a repeat at a time, so it needs no scratch memory.
inline void ChooseWithIndex(const char* call, const Coverage& coverage, abi::Relation relation,
                            const Choice& values, const Choice& indices) {
  constexpr uint32_t kStep = 64;  // What a repeat holds of the wider type.
  for (const Choice& choice : {values, indices}) {
    coverage.CopyUnshared(choice.type, choice.dst, choice.src0, choice.src1);
  }
  abi::SetRegister(call, abi::Register::kMaskCounts, 0);
  for (uint32_t row = 0; row < coverage.shared_rows(); ++row) {
    for (uint32_t col = 0; col < coverage.shared_cols(); col += kStep) {
      const uint32_t left = coverage.shared_cols() - col;
      const auto lanes =
          abi::Lanes::Mask(1, left >= kStep ? UINT64_MAX : (uint64_t{1} << left) - 1, 0);
      const Choice compared = values.At(row, col);
      abi::CompareToRegister(call, {relation, compared.type, compared.src0, compared.src1}, lanes);
      abi::PipeBarrier(call, abi::Pipe::kVector);
      for (const Choice& choice : {compared, indices.At(row, col)}) {
        abi::SelectInstruction select{call, choice.type, lanes, choice.dst, choice.src0};
        select.bits_from = abi::SelectInstruction::Bits::kInRegister;
        select.if_clear = choice.src1;
        abi::Select(select);
      }
    }
  }
  abi::SetRegister(call, abi::Register::kMaskLow, UINT64_MAX);
  abi::SetRegister(call, abi::Register::kMaskHigh, UINT64_MAX);
}

// On a tie src0 wins, as in the device's implementation.
template <class Call, class Dst, class Src0, class Src1, class DstIndex, class Index0, class Index1>
pto::RecordEvent PartialWithIndex(const Dst& dst, const Src0& src0, const Src1& src1,
                                  const DstIndex& dst_index, const Index0& index0,
                                  const Index1& index1) {
  using Index = typename DstIndex::DType;
  static_assert(std::is_integral_v<Index> && sizeof(Index) >= sizeof(typename Dst::DType) &&
                    sizeof(Index) <= 4,
                "the indices must be 32-bit integers, or 16-bit ones for half");
  static_assert(std::is_same_v<Index, typename Index0::DType> &&
                    std::is_same_v<Index, typename Index1::DType>,
                "the index tiles must have the same element type");
  const Coverage coverage(Call::kName, dst.state, src0.state, src1.state);
  if (coverage.empty()) return {};
  if (!Coverage::SameRegion(dst.state, dst_index.state) ||
      !Coverage::SameRegion(src0.state, index0.state) ||
      !Coverage::SameRegion(src1.state, index1.state)) {
    abi::Fail(Call::kName, abi::Fault::kBadArgument,
              "each index tile must have the valid region of its value tile");
  }
  const abi::ElementwiseInstruction values = Over<Call, Dst, Src0, Src1>(dst);
  ChooseWithIndex(
      Call::kName, coverage,
      Call::kOperation == abi::Operation::kMax ? abi::Relation::kGreaterEqual
                                               : abi::Relation::kLessEqual,
      {values.dst_type, values.dst, RowsOf<Call>(src0), RowsOf<Call>(src1)},
      {cce::TypeOf<Index>(), RowsOf<Call>(dst_index), RowsOf<Call>(index0), RowsOf<Call>(index1)});
  return {};
}

}  // namespace foothill::tiles
