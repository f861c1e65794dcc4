#include "aclnn_dynamic_quant.h"

#include "aclnnInner_dynamic_quant.h"
#include "quantization.h"

using foothill::aclnn::Entry;

aclnnStatus aclnnDynamicQuantGetWorkspaceSize(const aclTensor* x,
                                              const aclTensor* smoothScalesOptional,
                                              const aclTensor* yOut, const aclTensor* scaleOut,
                                              uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Entry(__func__, [&] {
    return foothill::opapi::Quantization(x, smoothScalesOptional, nullptr, yOut, scaleOut)
        .PrepareSymmetric(workspaceSize, executor);
  });
}

aclnnStatus aclnnDynamicQuant(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                              aclrtStream stream) {
  return Entry(__func__,
               [&] { return aclnnInnerDynamicQuant(workspace, workspaceSize, executor, stream); });
}
