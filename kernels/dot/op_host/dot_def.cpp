// Dot: the inner product of two vectors.
#include "log/log.h"
#include "register/op_def_registry.h"

namespace ops {
namespace {

ge::graphStatus InferScalar(gert::InferShapeContext* context) {
  const gert::Shape* x = context->GetInputShape(0);
  const gert::Shape* y = context->GetInputShape(1);
  gert::Shape* output = context->GetOutputShape(0);
  OP_CHECK_IF(x == nullptr || y == nullptr || output == nullptr,
              OP_LOGE(context, "it takes two inputs and an output"), return ge::GRAPH_FAILED);
  OP_CHECK_IF(x->GetDimNum() != 1 || *x != *y,
              OP_LOGE(context, "the shapes are %s and %s; they must be vectors of one length",
                      Ops::Base::ToString(*x).c_str(), Ops::Base::ToString(*y).c_str()),
              return ge::GRAPH_FAILED);
  *output = gert::Shape();
  return ge::GRAPH_SUCCESS;
}

}  // namespace

class Dot : public OpDef {
 public:
  explicit Dot(const char* name) : OpDef(name) {
    const std::vector<ge::DataType> types = {ge::DT_FLOAT, ge::DT_FLOAT16, ge::DT_BF16,
                                             ge::DT_INT32, ge::DT_INT8,    ge::DT_UINT8};
    Input("input_x").ParamType(REQUIRED).DataType(types);
    Input("input_y").ParamType(REQUIRED).DataType(types);
    Output("output").ParamType(REQUIRED).Follow("input_x", FollowType::DTYPE);
    SetInferShape(InferScalar);
    AICore().AddConfig("ascend950");
  }
};
OP_ADD(Dot);

}  // namespace ops
