// What the aclnn entries that foothill_add_operator generates are made of.
#pragma once

#include <initializer_list>
#include <variant>

#include "aclnn/acl_meta.h"
#include "foothill/aclnn/kernel_table.h"
#include "runtime/abi/machine.h"

namespace foothill::aclnn {

struct Operator {
  const char* type;
  // As in its definition's AddConfig.
  const char* soc;
  abi::Arch arch;
  const KernelTable* kernels;
  // The library whose definition and tiling function it uses.
  const void* module;
};

struct Argument {
  const char* name;
  // Empty for a parameter that this version of the entry lacks.
  std::variant<std::monostate, const aclTensor*, const aclTensorList*, const aclScalar*,
               const aclScalarList*, const aclIntArray*, const aclFloatArray*, const aclBoolArray*,
               int64_t, double, bool, const char*>
      value;
};

// Each in the order of the operator's definition.
struct Arguments {
  std::initializer_list<Argument> inputs;
  std::initializer_list<Argument> attributes;
  std::initializer_list<Argument> outputs;
};

// The first call: chooses the types, tiles, and finds the kernel. `function` is for messages.
FOOTHILL_API aclnnStatus Prepare(const char* function, const Operator& op,
                                 const Arguments& arguments, uint64_t* workspace_size,
                                 aclOpExecutor** executor);

// The second call: queues the work on the stream.
FOOTHILL_API aclnnStatus Run(const char* function, void* workspace, uint64_t workspace_size,
                             aclOpExecutor* executor, aclrtStream stream);

}  // namespace foothill::aclnn
