#include "aclnn_zero.h"

#include "aclnnInner_zeros_like.h"
#include "foothill/aclnn/checks.h"

using namespace foothill::aclnn;

aclnnStatus aclnnInplaceZeroGetWorkspaceSize(aclTensor* selfRef, uint64_t* workspaceSize,
                                             aclOpExecutor** executor) {
  return Entry(__func__, [&] {
    const Operand self(selfRef, "selfRef");
    self.RequireType({ACL_FLOAT, ACL_FLOAT16, ACL_BF16, ACL_DOUBLE, ACL_INT8, ACL_UINT8, ACL_INT16,
                      ACL_UINT16, ACL_INT32, ACL_INT64, ACL_BOOL, ACL_COMPLEX64, ACL_COMPLEX128,
                      ACL_FLOAT8_E5M2, ACL_FLOAT8_E4M3FN, ACL_HIFLOAT8, ACL_FLOAT4_E2M1,
                      ACL_FLOAT4_E1M2});
    const auto zero = [&](const aclTensor* tensor) {
      return aclnnInnerZerosLikeGetWorkspaceSize(tensor, tensor, workspaceSize, executor);
    };
    switch (self.type()) {
      // The operator lacks these types, but zero has the same bits in all.
      case ACL_INT16:
      case ACL_UINT16:
        return zero(Alias(selfRef, ACL_FLOAT16, self.shape()).get());
      case ACL_DOUBLE:
      case ACL_COMPLEX64:
        return zero(Alias(selfRef, ACL_INT64, self.shape()).get());
      case ACL_COMPLEX128:
        return zero(Alias(selfRef, ACL_INT64, {self.elements(), 2}).get());
      default:
        return zero(selfRef);
    }
  });
}

aclnnStatus aclnnInplaceZero(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor,
                             aclrtStream stream) {
  return Entry(__func__,
               [&] { return aclnnInnerZerosLike(workspace, workspaceSize, executor, stream); });
}
