// A matrix product whose operands stay in L1: the loads into L0A and L0B and the products that a
// library would issue for one panel of k, as a single instruction of the matrix pipe.
#pragma once

#include "runtime/abi/cube.h"

namespace foothill::abi::cube {

// A matrix in L1, cut into strips that are one block wide and hold row after row.
struct Panel {
  uint32_t offset;
  uint32_t strip_stride;  // In bytes. A strip has room for whole fractals.
  bool rows_along_k;      // Else it has a row for each step of k.
};

// result (m by n) = addend + left (m by k) times right (k by n), with the arithmetic of Multiply.
// What pads the result to whole fractals is zero.
struct PanelProductInstruction {
  const char* call;
  uint32_t result;  // In L0C.
  Panel left;
  Panel right;
  Type type;  // Of the operands.
  Addend addend;
  UnitFlag unit_flag;
  Type bias_type;  // That of the result, or kF16 for a result of floats.
  uint32_t bias;   // In L1.
  // A sparse right operand has half as many values along k. Its positions are in L1 too, laid out
  // as it is in a quarter of the size.
  bool sparse;
  uint32_t positions;
  uint32_t m;
  uint32_t n;
  uint32_t k;
};
FOOTHILL_API void MultiplyPanels(const PanelProductInstruction& product);

}  // namespace foothill::abi::cube
