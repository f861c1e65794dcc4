// What the entries of DynamicQuant and DynamicQuantV2 share.
#pragma once

#include <optional>

#include "foothill/aclnn/checks.h"

namespace foothill::opapi {

// Arguments that have been checked, as the operators take them. Use it inside an aclnn::Entry.
struct __attribute__((visibility("hidden"))) Quantization {
  Quantization(const aclTensor* input, const aclTensor* smooth_scales, const aclTensor* group_index,
               const aclTensor* output, const aclTensor* output_scale);

  // Checks an output that has a float for each row.
  void CheckPerRow(const aclnn::Operand& values) const;

  aclnnStatus PrepareSymmetric(uint64_t* workspace_size, aclOpExecutor** executor) const;

  const aclTensor* x;
  const aclTensor* smooth;
  const aclTensor* groups;
  const aclTensor* y;
  const aclTensor* scale;
  // Where the caller's y is int32, these are those of the int4 that it holds.
  aclDataType y_type;
  std::optional<aclnn::Alias> unpacked;
};

}  // namespace foothill::opapi
