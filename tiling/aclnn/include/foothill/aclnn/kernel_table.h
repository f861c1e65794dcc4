// The kernels that foothill_add_operator has built for an operator.
#pragma once

#include <cstddef>
#include <cstdint>

namespace foothill::aclnn {

struct KernelInstance {
  // Which of the combinations of types in the operator's definition it serves.
  uint32_t row;
  uint64_t key;
  const void* function;
};

struct KernelTable {
  const KernelInstance* instances;
  size_t count;
  const KernelTable* next;
};

}  // namespace foothill::aclnn
