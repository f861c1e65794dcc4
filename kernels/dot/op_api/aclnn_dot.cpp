#include "aclnn_dot.h"

#include "aclnnInner_dot.h"
#include "foothill/aclnn/checks.h"

using namespace foothill::aclnn;

aclnnStatus aclnnDotGetWorkspaceSize(const aclTensor* self, const aclTensor* tensor, aclTensor* out,
                                     uint64_t* workspaceSize, aclOpExecutor** executor) {
  return Entry(__func__, [&] {
    const Operand left(self, "self");
    const Operand right(tensor, "tensor");
    const Operand result(out, "out");
    left.RequireType({ACL_FLOAT, ACL_FLOAT16, ACL_BF16, ACL_INT32, ACL_INT8, ACL_UINT8});
    right.RequireType({left.type()});
    result.RequireType({left.type()});
    left.RequireRank(1, 1);
    right.RequireRank(1, 1);
    right.RequireShape(left.shape());
    result.RequireRank(0, 0);
    return aclnnInnerDotGetWorkspaceSize(self, tensor, out, workspaceSize, executor);
  });
}

aclnnStatus aclnnDot(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                     aclrtStream stream) {
  return Entry(__func__, [&] { return aclnnInnerDot(workspace, workspaceSize, executor, stream); });
}
