// Brings the rows of an operand into arrays of floats, and back.
#pragma once

#include <algorithm>
#include <array>

#include "runtime/abi/float_rows.h"
#include "runtime/abi/registers.h"
#include "runtime/isa/ub.h"
#include "runtime/numeric/row_loops.h"
#include "runtime/numeric/scratch.h"

namespace foothill::isa {

// One that was left out is false, and ignores all but `At`.
class FloatRows {
 public:
  FloatRows(Core& core, const abi::FloatOperand& operand, const abi::RowLayout& layout,
            uint32_t alignment = abi::kBlockBytes)
      : role_(operand.role),
        type_(operand.type),
        saturate_((core.registers()[abi::Register::kControl] & abi::kControlKeepInfinities) == 0),
        layout_(layout),
        start_(role_ != nullptr ? UbOffset(role_, operand.address, alignment) : 0) {
    static_assert(abi::RowLayout::kStripColumns == numeric::kRowGroup);
    if (type_ != abi::Type::kBF16) CheckHalfOrFloat(type_);
    if (layout_.in_strips) layout_.stride = abi::RowLayout::kStripColumns;
  }

  // A value for each of `rows` rows. dav-3510 reaches these at any element.
  static FloatRows Values(Core& core, const abi::FloatOperand& operand, uint32_t rows) {
    const bool anywhere = core.chip().arch == abi::Arch::kDav3510;
    return {core,
            operand,
            {rows, operand.copies, operand.copies, operand.copies},
            anywhere ? abi::BitsOf(operand.type) / 8 : abi::kBlockBytes};
  }

  // A value for each of `columns` columns, as row 0.
  static FloatRows Line(Core& core, const abi::FloatOperand& operand, uint32_t columns) {
    return {core, operand, {1, columns, columns, columns}};
  }

  explicit operator bool() const { return role_ != nullptr; }

  void DeclareRead(Accesses& accesses) const {
    if (*this) accesses.Read(role_, Region());
  }
  void DeclareWrite(Accesses& accesses) const {
    if (*this) accesses.Write(role_, Region());
  }

  // Returns `to`, or null if the operand was left out.
  float* Load(std::byte* ub, uint32_t row, float* to) const {
    if (!*this) return nullptr;
    numeric::WidenRow(Stored(ub, row, layout_.columns), to);
    return to;
  }
  void Store(std::byte* ub, uint32_t row, const float* from) const {
    if (*this) numeric::NarrowRow(from, saturate_, Stored(ub, row, layout_.columns));
  }

  // The first element of the row.
  float At(std::byte* ub, uint32_t row) const {
    const numeric::StoredRow first = Stored(ub, row, 1);
    if (type_ == abi::Type::kF32) return ReadAs<float>(first.start);
    float group[numeric::kRowGroup];
    numeric::WidenRow(first, group);
    return group[0];
  }

  // For rows of at most one group.
  void Fill(std::byte* ub, uint32_t row, double value) const {
    if (!*this) return;
    float group[numeric::kRowGroup];
    std::ranges::fill(group, static_cast<float>(value));
    Store(ub, row, group);
  }

 private:
  uint64_t BytesOf(uint64_t elements) const { return elements * abi::BitsOf(type_) / 8; }

  Footprint Region() const {
    if (layout_.in_strips || layout_.stride == layout_.columns)
      return UbBytes(start_, BytesOf(uint64_t{layout_.rows} * layout_.columns));
    return UbBytes(start_, BytesOf(layout_.columns)).Repeat(layout_.rows, BytesOf(layout_.stride));
  }

  numeric::StoredRow Stored(std::byte* ub, uint32_t row, uint32_t count) const {
    return {type_, ub + start_ + row * BytesOf(layout_.stride), count,
            BytesOf(numeric::kRowGroup * (layout_.in_strips ? layout_.rows : 1))};
  }

  const char* role_;
  abi::Type type_;
  bool saturate_;
  abi::RowLayout layout_;
  uint64_t start_;
};

// Returns whether there are any rows.
inline bool CheckRowLayout(Core& core, const abi::RowLayout& layout) {
  core.RequireKind(abi::CoreKind::kVector);
  if (layout.counted == 0 || layout.counted > layout.columns ||
      (!layout.in_strips && layout.columns > layout.stride)) {
    Fail(
        abi::Fault::kBadArgument,
        "rows have %u elements before padding and %u after; the first must be from 1 to the second",
        layout.counted, layout.in_strips ? layout.columns : layout.stride);
  }
  if (layout.in_strips && layout.columns % abi::RowLayout::kStripColumns != 0) {
    Fail(abi::Fault::kBadArgument, "rows have %u elements; in fractals they need a multiple of %u",
         layout.columns, abi::RowLayout::kStripColumns);
  }
  return layout.rows != 0;
}

// Arrays that each hold a row, in the thread's scratch memory.
template <size_t kCount>
std::array<float*, kCount> RowArrays(uint32_t columns) {
  const size_t room = (columns / numeric::kRowGroup + 1) * numeric::kRowGroup;
  auto* const floats = reinterpret_cast<float*>(numeric::Scratch(kCount * room * sizeof(float)));
  std::array<float*, kCount> arrays;
  for (size_t i = 0; i < kCount; ++i) arrays[i] = floats + i * room;
  return arrays;
}

}  // namespace foothill::isa
