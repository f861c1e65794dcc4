// Reads the description of a reduction from a tiling context.
#include <numeric>

#include "foothill/atvoss/reduce_tiler.h"
#include "foothill/gert/log.h"

namespace Ops::Base::ReduceOpTmpl {
namespace {

ge::graphStatus ReadShape(gert::TilingContext* context, int32_t input, bool as_viewed,
                          std::vector<int64_t>& sizes) {
  const gert::StorageShape* shapes = context->GetInputShape(input);
  OP_CHECK_IF(shapes == nullptr, OP_LOGE(context, "there is no input %d", input),
              return ge::GRAPH_FAILED);
  const gert::Shape& shape = as_viewed ? shapes->GetOriginShape() : shapes->GetStorageShape();
  sizes.assign(shape.IsScalar() ? 1 : 0, 1);
  for (size_t axis = 0; axis < shape.GetDimNum(); ++axis) sizes.push_back(shape.GetDim(axis));
  return ge::GRAPH_SUCCESS;
}

}  // namespace

ge::graphStatus GetInputShape(gert::TilingContext* context, int32_t input,
                              std::vector<int64_t>& shape) {
  return ReadShape(context, input, context->InputIsView(input), shape);
}

ge::graphStatus GetInputStorageShape(gert::TilingContext* context, int32_t input,
                                     std::vector<int64_t>& shape) {
  return ReadShape(context, input, false, shape);
}

ge::graphStatus GetInputStride(const gert::TilingContext* context, int32_t input,
                               std::vector<int64_t>& strides) {
  strides.clear();
  const gert::Stride* stride = context->GetInputStride(input);
  for (size_t axis = 0; stride != nullptr && axis < stride->GetDimNum(); ++axis) {
    strides.push_back(stride->GetStride(axis));
  }
  return ge::GRAPH_SUCCESS;
}

ge::graphStatus GetInputDtype(gert::TilingContext* context, int32_t input, ge::DataType& type) {
  const gert::CompileTimeTensorDesc* description = context->GetInputDesc(input);
  OP_CHECK_IF(description == nullptr, OP_LOGE(context, "there is no input %d", input),
              return ge::GRAPH_FAILED);
  type = description->GetDataType();
  return ge::GRAPH_SUCCESS;
}

ge::graphStatus GetInputParam(gert::TilingContext* context, ReduceOpInputParam& param,
                              int32_t input) {
  if (GetInputDtype(context, input, param.inputDtype) != ge::GRAPH_SUCCESS ||
      GetInputShape(context, input, param.shape) != ge::GRAPH_SUCCESS) {
    return ge::GRAPH_FAILED;
  }
  return GetInputStride(context, input, param.dimStrides);
}

ge::graphStatus GetInputParam(gert::TilingContext* context, ReduceOpInputParam& param,
                              int32_t input, int32_t axes_input, int32_t output) {
  if (GetInputParam(context, param, input) != ge::GRAPH_SUCCESS) return ge::GRAPH_FAILED;
  const gert::CompileTimeTensorDesc* axes = context->GetInputDesc(axes_input);
  const ge::DataType type = axes != nullptr ? axes->GetDataType() : ge::DT_UNDEFINED;
  const auto read = type == ge::DT_INT32 ? GetConstInputData<int32_t> : GetConstInputData<int64_t>;
  if ((type == ge::DT_INT32 || type == ge::DT_INT64) &&
      read(context, axes_input, param.axes) == ge::GRAPH_SUCCESS) {
    return ge::GRAPH_SUCCESS;
  }

  const gert::StorageShape* result = context->GetOutputShape(output);
  OP_CHECK_IF(
      result == nullptr || result->GetStorageShape().GetShapeSize() != 1,
      OP_LOGE(context, "the axes, input %d, are not known values of int32 or int64", axes_input),
      return ge::GRAPH_FAILED);
  param.axes.resize(param.shape.size());
  std::iota(param.axes.begin(), param.axes.end(), 0);
  return ge::GRAPH_SUCCESS;
}

}  // namespace Ops::Base::ReduceOpTmpl
