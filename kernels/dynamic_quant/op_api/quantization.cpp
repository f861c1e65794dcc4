#include "quantization.h"

#include <cinttypes>

#include "aclnnInner_dynamic_quant.h"

namespace foothill::opapi {
namespace {

using aclnn::Operand;
using aclnn::Reject;

constexpr int64_t kMostGroups = 1024;
constexpr int64_t kInt4InInt32 = 8;

void CheckSmoothing(const Operand& x, const aclTensor* scales, const aclTensor* group_index) {
  if (scales == nullptr) {
    if (group_index != nullptr)
      Reject("groupIndexOptional needs smoothScalesOptional, which is null");
    return;
  }
  const Operand smooth(scales, "smoothScalesOptional");
  smooth.RequireType({x.type()});
  if (group_index == nullptr) return smooth.RequireShape({x.shape().back()});
  const Operand groups(group_index, "groupIndexOptional");
  groups.RequireType({ACL_INT32});
  groups.RequireRank(1, 1);
  if (groups.elements() > kMostGroups || (groups.elements() == 0 && x.elements() > 0)) {
    Reject("the shape of groupIndexOptional is [%" PRId64 "], but there must be 1 to %" PRId64
           " groups",
           groups.elements(), kMostGroups);
  }
  smooth.RequireShape({groups.elements(), x.shape().back()});
}

void CheckQuantized(const Operand& x, const Operand& y) {
  y.RequireType({ACL_INT8, ACL_INT4, ACL_INT32, ACL_FLOAT8_E4M3FN, ACL_FLOAT8_E5M2, ACL_HIFLOAT8});
  const int64_t multiple = y.type() == ACL_INT32 ? kInt4InInt32 : y.type() == ACL_INT4 ? 2 : 1;
  std::vector<int64_t> shape = x.shape();
  if (shape.back() % multiple != 0) {
    Reject("the last dimension in the shape of x is %" PRId64
           ", but for this dtype of yOut it must be a multiple of %" PRId64,
           shape.back(), multiple);
  }
  if (y.type() == ACL_INT32) shape.back() /= kInt4InInt32;
  y.RequireShape(shape);
}

}  // namespace

Quantization::Quantization(const aclTensor* input, const aclTensor* smooth_scales,
                           const aclTensor* group_index, const aclTensor* output,
                           const aclTensor* output_scale)
    : x(input), smooth(smooth_scales), groups(group_index), y(output), scale(output_scale) {
  const Operand rows(x, "x");
  const Operand quantized(y, "yOut");
  const Operand scales(scale, "scaleOut");
  rows.RequireType({ACL_FLOAT16, ACL_BF16});
  rows.RequireRank(2, 8);
  CheckSmoothing(rows, smooth, groups);
  CheckQuantized(rows, quantized);
  CheckPerRow(scales);
  y_type = quantized.type() == ACL_INT32 ? ACL_INT4 : quantized.type();
  if (y_type != quantized.type()) y = unpacked.emplace(y, y_type, rows.shape()).get();
}

void Quantization::CheckPerRow(const Operand& values) const {
  std::vector<int64_t> shape = Operand(x, "x").shape();
  shape.pop_back();
  values.RequireType({ACL_FLOAT});
  values.RequireShape(shape);
}

aclnnStatus Quantization::PrepareSymmetric(uint64_t* workspace_size,
                                           aclOpExecutor** executor) const {
  return aclnnInnerDynamicQuantGetWorkspaceSize(x, smooth, groups, y_type, y, scale, workspace_size,
                                                executor);
}

}  // namespace foothill::opapi
