// For the functions that work out an operator's outputs from its inputs.
#pragma once

#include "foothill/gert/context.h"

namespace gert {

class InferShapeContext : public ExtendedKernelContext {
 public:
  const Shape* GetInputShape(size_t index) const { return GetInputPointer<Shape>(index); }
  FOOTHILL_INPUTS_BY_IR_INDEX(Shape)

  const Tensor* GetInputTensor(size_t index) const { return GetInputPointer<Tensor>(index); }
  FOOTHILL_INPUTS_BY_IR_INDEX(Tensor)

  Shape* GetOutputShape(size_t index) { return GetOutputPointer<Shape>(index); }
};

using TensorRange = Range<Tensor>;

class InferShapeRangeContext : public ExtendedKernelContext {
 public:
  const Range<Shape>* GetInputShapeRange(size_t index) const {
    return GetInputPointer<Range<Shape>>(index);
  }
  FOOTHILL_INPUTS_BY_IR_INDEX(ShapeRange)

  const TensorRange* GetInputTensorRange(size_t index) const {
    return GetInputPointer<TensorRange>(index);
  }
  FOOTHILL_INPUTS_BY_IR_INDEX(TensorRange)

  Range<Shape>* GetOutputShapeRange(size_t index) { return GetOutputPointer<Range<Shape>>(index); }
};

// The type of what is not there is DT_UNDEFINED.
class InferDataTypeContext : public ExtendedKernelContext {
 public:
  ge::DataType GetInputDataType(size_t index) const { return TypeOf(GetInputDesc(index)); }
  FOOTHILL_INPUTS_BY_IR_INDEX(DataType)

  ge::DataType GetOutputDataType(size_t index) const { return TypeOf(GetOutputDesc(index)); }

  ge::graphStatus SetOutputDataType(size_t index, ge::DataType type) {
    if (index >= GetComputeNodeOutputNum()) return ge::GRAPH_FAILED;
    node().outputs.descs[index].SetDataType(type);
    return ge::GRAPH_SUCCESS;
  }

 private:
  static ge::DataType TypeOf(const CompileTimeTensorDesc* desc) {
    return desc != nullptr ? desc->GetDataType() : ge::DT_UNDEFINED;
  }
};

}  // namespace gert
