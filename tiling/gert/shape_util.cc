#include "foothill/gert/shape_util.h"

#include <algorithm>

namespace Ops::Base {
namespace {

// An unknown extent yields to any but 1. Returns false if the two differ otherwise.
bool BroadcastExtent(int64_t extent, int64_t& result) {
  if (extent == result || extent == 1) return true;
  if (result == 1 || result == UNKNOWN_DIM) {
    result = extent;
    return true;
  }
  return extent == UNKNOWN_DIM;
}

template <class T>
void Widen(const gert::Tensor& tensor, std::vector<int64_t>& values) {
  values.assign(tensor.GetData<T>(), tensor.GetData<T>() + tensor.GetShapeSize());
}

}  // namespace

const gert::Shape& EnsureNotScalar(const gert::Shape& shape) {
  static const gert::Shape kOne = {1};
  return shape.IsScalar() ? kOne : shape;
}

bool IsUnknownRank(const gert::Shape& shape) { return shape == gert::Shape{UNKNOWN_DIM_NUM}; }
bool IsUnknownShape(const gert::Shape& shape) {
  return std::ranges::count(shape, UNKNOWN_DIM) != 0;
}
void SetUnknownRank(gert::Shape& shape) { shape = {UNKNOWN_DIM_NUM}; }

void SetUnknownShape(int64_t rank, gert::Shape& shape) {
  shape.SetDimNum(std::max<int64_t>(rank, 0));
  for (size_t axis = 0; axis < shape.GetDimNum(); ++axis) shape[axis] = UNKNOWN_DIM;
}

bool BroadcastShape(const std::vector<const gert::Shape*>& shapes, gert::Shape* result) {
  OP_CHECK_IF(result == nullptr || shapes.empty() || std::ranges::count(shapes, nullptr) != 0,
              OP_LOGE("BroadcastShape", "a shape is missing"), return false);
  gert::Shape joint;
  for (const gert::Shape* shape : shapes) {
    if (IsUnknownRank(*shape)) {
      SetUnknownRank(*result);
      return true;
    }
    while (joint.GetDimNum() < shape->GetDimNum()) joint.AppendDim(1);
  }
  for (const gert::Shape* shape : shapes) {
    size_t axis = joint.GetDimNum() - shape->GetDimNum();
    for (const int64_t extent : *shape) {
      OP_CHECK_IF(!BroadcastExtent(extent, joint[axis++]),
                  OP_LOGE("BroadcastShape", "%s cannot be broadcast", ToString(shapes).c_str()),
                  return false);
    }
  }
  *result = joint;
  return true;
}

ge::graphStatus InferShape4Elewise(gert::InferShapeContext* context) {
  return InferShape4Broadcast(context, 1);
}

ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context) {
  return InferShape4Broadcast(context, 2);
}

ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context, size_t inputs) {
  std::vector<const gert::Shape*> shapes(inputs);
  for (size_t input = 0; input < inputs; ++input) shapes[input] = context->GetInputShape(input);
  return BroadcastShape(shapes, context->GetOutputShape(0)) ? GRAPH_SUCCESS : GRAPH_FAILED;
}

ge::graphStatus InferShape4Reduce(gert::InferShapeContext* context) {
  const gert::Shape* input = context->GetInputShape(0);
  gert::Shape* output = context->GetOutputShape(0);
  const bool* keep_axes = context->GetAttrs()->GetBool(0);
  OP_CHECK_NULL_WITH_CONTEXT(context, input);
  OP_CHECK_NULL_WITH_CONTEXT(context, output);
  OP_CHECK_NULL_WITH_CONTEXT(context, keep_axes);
  std::vector<int64_t> axes;
  if (!GetIntegers(context->GetNodeName(), context->GetInputTensor(1), axes)) return GRAPH_FAILED;
  return ReduceDims(*input, axes, *keep_axes, *output);
}

ge::graphStatus ReduceDims(const gert::Shape& shape, const std::vector<int64_t>& axes,
                           bool keep_axes, gert::Shape& result) {
  if (IsUnknownRank(shape)) {
    SetUnknownRank(result);
    return GRAPH_SUCCESS;
  }
  const auto rank = static_cast<int64_t>(EnsureNotScalar(shape).GetDimNum());
  uint32_t reduced = 0;
  for (const int64_t axis : axes) {
    OP_CHECK_IF(!CheckAxisBounds(rank, axis),
                OP_LOGE("ReduceDims", "%s has no axis %" PRId64, ToString(shape).c_str(), axis),
                return GRAPH_FAILED);
    reduced |= 1U << (axis < 0 ? axis + rank : axis);
  }
  gert::Shape kept;
  for (size_t axis = 0; axis < shape.GetDimNum(); ++axis) {
    const bool is_reduced = (reduced >> axis & 1) != 0;
    if (!is_reduced || keep_axes) kept.AppendDim(is_reduced ? 1 : shape[axis]);
  }
  result = kept;
  return GRAPH_SUCCESS;
}

bool GetIntegers(const char* who, const gert::Tensor* tensor, std::vector<int64_t>& values) {
  OP_CHECK_IF(tensor == nullptr || tensor->GetShapeSize() < 0 ||
                  (tensor->GetAddr() == nullptr && tensor->GetShapeSize() != 0),
              OP_LOGE(who, "the values of an input are needed, but are not known"), return false);
  switch (tensor->GetDataType()) {
    case DT_INT32:
      Widen<int32_t>(*tensor, values);
      return true;
    case DT_UINT32:
      Widen<uint32_t>(*tensor, values);
      return true;
    case DT_INT64:
    case DT_UINT64:
      Widen<int64_t>(*tensor, values);
      return true;
    default:
      OP_LOGE(who, "an input is %s, but must hold 32- or 64-bit integers",
              ToString(tensor->GetDataType()).c_str());
      return false;
  }
}

}  // namespace Ops::Base
