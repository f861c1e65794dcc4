// Matches the arguments of a call with the parameters of an operator's definition.
#pragma once

#include <vector>

#include "foothill/aclnn/operator.h"
#include "foothill/gert/op_def.h"
#include "tiling/aclnn/executor.h"

namespace foothill::aclnn {

// Fills in the executor's inputs and outputs, and returns which of the definition's combinations of
// types they have. Refuses arguments that fit none.
size_t BindTensors(const ops::OpDef& definition, const tiling::Signature& signature,
                   const Arguments& arguments, Executor& executor);

tiling::Attribute BindAttribute(const tiling::AttrSpec& spec, const Argument& argument);

}  // namespace foothill::aclnn
