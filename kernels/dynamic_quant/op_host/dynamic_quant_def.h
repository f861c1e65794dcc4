// What the definitions of DynamicQuant and DynamicQuantV2 share.
#pragma once

#include "dynamic_quant_checks.h"
#include "register/op_def_registry.h"
#include "util/shape_util.h"

namespace optiling::dynamic_quant {

inline ge::graphStatus InferShapes(gert::InferShapeContext* context) {
  const gert::Shape* x = context->GetInputShape(kX);
  OP_CHECK_NULL_WITH_CONTEXT(context, x);
  for (size_t output = 0; output < context->GetComputeNodeOutputNum(); ++output) {
    *context->GetOutputShape(output) =
        output == kY || Ops::Base::IsUnknownRank(*x) ? *x : RowsOf(*x);
  }
  return ge::GRAPH_SUCCESS;
}

inline ge::graphStatus InferTypes(gert::InferDataTypeContext* context) {
  const int64_t* asked = context->GetAttrs()->GetInt(0);
  const auto* type =
      std::find(kOutputTypes.begin(), kOutputTypes.end(), asked != nullptr ? *asked : +ge::DT_INT8);
  OP_CHECK_IF(type == kOutputTypes.end(),
              OP_LOGE_FOR_INVALID_VALUE(context, "dst_type", *asked, "2, 29, 34, 35 or 36"),
              return ge::GRAPH_FAILED);
  for (size_t output = 0; output < context->GetComputeNodeOutputNum(); ++output) {
    context->SetOutputDataType(output, output == kY ? *type : ge::DT_FLOAT);
  }
  return ge::GRAPH_SUCCESS;
}

class Definition : public ops::OpDef {
 public:
  explicit Definition(const char* name) : OpDef(name) {
    Input("x").ParamType(ops::REQUIRED).DataTypeList({kInputTypes.begin(), kInputTypes.end()});
    Input("smooth_scales").ParamType(ops::OPTIONAL).Follow("x", ops::FollowType::DTYPE);
    Input("group_index").ParamType(ops::OPTIONAL).DataTypeList({ge::DT_INT32});
    Output("y").ParamType(ops::REQUIRED).DataTypeList({kOutputTypes.begin(), kOutputTypes.end()});
    Output("scale").ParamType(ops::REQUIRED).DataTypeList({ge::DT_FLOAT});
    Attr("dst_type").AttrType(ops::OPTIONAL).Int(ge::DT_INT8);
    SetInferShape(InferShapes).SetInferDataType(InferTypes);
    AICore().AddConfig("ascend950");
  }
};

}  // namespace optiling::dynamic_quant
