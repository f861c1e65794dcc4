#include "aclnn_dynamic_quant_v2.h"

#include <cinttypes>

#include "../../dynamic_quant/op_api/quantization.h"
#include "aclnnInner_dynamic_quant_v2.h"

using namespace foothill::aclnn;

aclnnStatus aclnnDynamicQuantV2GetWorkspaceSize(
    const aclTensor* x, const aclTensor* smoothScalesOptional, const aclTensor* groupIndexOptional,
    int64_t dstType, const aclTensor* yOut, const aclTensor* scaleOut, const aclTensor* offsetOut,
    uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Entry(__func__, [&] {
    const foothill::opapi::Quantization call(x, smoothScalesOptional, groupIndexOptional, yOut,
                                             scaleOut);
    const aclDataType given = Operand(yOut, "yOut").type();
    if (dstType != given && dstType != call.y_type) {
      Reject("dstType is %" PRId64 ", but the dtype of yOut is %d", dstType, given);
    }
    if (offsetOut == nullptr) return call.PrepareSymmetric(workspaceSize, executor);
    call.CheckPerRow(Operand(offsetOut, "offsetOut"));
    return aclnnInnerDynamicQuantV2GetWorkspaceSize(call.x, call.smooth, call.groups, call.y_type,
                                                    call.y, call.scale, offsetOut, workspaceSize,
                                                    executor);
  });
}

aclnnStatus aclnnDynamicQuantV2(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                                aclrtStream stream) {
  return Entry(__func__, [&] {
    return aclnnInnerDynamicQuantV2(workspace, workspaceSize, executor, stream);
  });
}
