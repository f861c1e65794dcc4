// The operands of compound instructions that compute statistics of rows. Each such instruction is
// one step of the vector pipe, computes in float or better, and ignores the mask registers.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

// Half, bfloat16 or float elements in UB.
struct FloatOperand {
  const char* role = nullptr;  // Names it in findings. Null for an operand that is left out.
  Address address = {};
  Type type = Type::kF32;
  // Where it has one value for each row: how many times the value stands. The first is read.
  uint32_t copies = 1;
};

struct RowLayout {
  static constexpr uint32_t kStripColumns = 16;

  uint32_t rows;
  uint32_t columns;  // Those that get a result.
  uint32_t counted;  // The first so many of them make up the statistics.
  uint32_t stride;   // In elements.
  // Whether kStripColumns of every row come before the next ones, and `stride` is ignored.
  bool in_strips = false;
};

}  // namespace foothill::abi
