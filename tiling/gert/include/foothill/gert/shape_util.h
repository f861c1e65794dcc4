// What shape inference and tilings commonly do with shapes and constant inputs.
#pragma once

#include <vector>

#include "foothill/gert/infer_context.h"
#include "foothill/gert/log.h"

#define OPBASE_API

namespace Ops::Base {

using namespace ge;

// [1] for a scalar.
FOOTHILL_API const gert::Shape& EnsureNotScalar(const gert::Shape& shape);

FOOTHILL_API bool IsUnknownRank(const gert::Shape& shape);
FOOTHILL_API bool IsUnknownShape(const gert::Shape& shape);  // Some extent is UNKNOWN_DIM.
FOOTHILL_API void SetUnknownRank(gert::Shape& shape);
FOOTHILL_API void SetUnknownShape(int64_t rank, gert::Shape& shape);

// A negative axis counts from the end.
template <class Rank, class Axis>
bool CheckAxisBounds(Rank rank, Axis axis) {
  return -static_cast<int64_t>(rank) <= static_cast<int64_t>(axis) &&
         static_cast<int64_t>(axis) < static_cast<int64_t>(rank);
}

// By NumPy's rules. False, with an error logged, if the shapes do not go together.
FOOTHILL_API bool BroadcastShape(const std::vector<const gert::Shape*>& shapes,
                                 gert::Shape* result);
inline bool BroadcastShape(const gert::Shape* a, const gert::Shape* b, gert::Shape* result) {
  return BroadcastShape({a, b}, result);
}

// Output 0 has the shape of input 0.
FOOTHILL_API ge::graphStatus InferShape4Elewise(gert::InferShapeContext* context);
// Output 0 has the broadcast shape of the first inputs: two, unless a number is given.
FOOTHILL_API ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context);
FOOTHILL_API ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context, size_t inputs);
// Input 1 holds the axes, and attribute 0 says whether they are kept. No axes reduce nothing.
FOOTHILL_API ge::graphStatus InferShape4Reduce(gert::InferShapeContext* context);

FOOTHILL_API ge::graphStatus ReduceDims(const gert::Shape& shape, const std::vector<int64_t>& axes,
                                        bool keep_axes, gert::Shape& result);

template <class T>
ge::graphStatus ReduceDimsWithKeepDims(const gert::Shape* shape, const T* axes, int32_t count,
                                       gert::Shape* result) {
  return ReduceDims(*shape, std::vector<int64_t>(axes, axes + count), true, *result);
}

template <class T>
ge::graphStatus ReduceDimsWithoutKeepDims(const gert::Shape* shape, const T* axes, int32_t count,
                                          gert::Shape* result) {
  return ReduceDims(*shape, std::vector<int64_t>(axes, axes + count), false, *result);
}

template <class T>
ge::graphStatus ReduceDims(const gert::Shape* shape, const gert::Tensor* axes, int32_t count,
                           bool keep_axes, gert::Shape* result) {
  const T* values = axes->GetData<T>();
  OP_CHECK_IF(values == nullptr && count != 0, OP_LOGE("ReduceDims", "the axes are not known"),
              return ge::GRAPH_FAILED);
  return ReduceDims(*shape, std::vector<int64_t>(values, values + count), keep_axes, *result);
}

// The values of a tensor of 32- or 64-bit integers. False, with an error logged, if it is null or
// of another type, or its values are not known.
FOOTHILL_API bool GetIntegers(const char* who, const gert::Tensor* tensor,
                              std::vector<int64_t>& values);

template <class Context, class T>
bool GetConstInt(const Context* context, int64_t input, T& value) {
  std::vector<int64_t> values;
  if (!GetIntegers(context->GetNodeName(), context->GetInputTensor(input), values)) return false;
  OP_CHECK_IF(values.empty(), OP_LOGE(context, "input %" PRId64 " is empty", input), return false);
  value = static_cast<T>(values[0]);
  return true;
}

template <class Context>
bool GetConstIntToShape(const Context* context, int64_t input, gert::Shape& shape) {
  std::vector<int64_t> values;
  if (!GetIntegers(context->GetNodeName(), context->GetInputTensor(input), values)) return false;
  OP_CHECK_IF(values.size() > gert::Shape::kMaxDimNum,
              OP_LOGE(context, "input %" PRId64 " is too long for a shape", input), return false);
  shape.SetScalar();
  for (const int64_t extent : values) shape.AppendDim(extent);
  return true;
}

template <class T>
bool GetValueToShape(const gert::Tensor* tensor, gert::Shape& shape) {
  const T* values = tensor->GetData<T>();
  const auto count = static_cast<size_t>(tensor->GetShapeSize());
  if (values == nullptr || count > gert::Shape::kMaxDimNum) return false;
  shape.SetScalar();
  for (size_t i = 0; i < count; ++i) shape.AppendDim(values[i]);
  return true;
}

}  // namespace Ops::Base
