// Three operators that, between them, use all that a definition and an entry can have.
#include <cstring>

#include "foothill/library_tiling/matmul.h"
#include "graph/operator_reg.h"
#include "log/log.h"
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
#include "scale_key.h"

namespace ge {
REG_OP(Bump).INPUT(x, TensorType({DT_INT32})).ATTR(step, Int, 1).OP_END_FACTORY_REG(Bump)
}  // namespace ge

namespace optiling {

BEGIN_TILING_DATA_DEF(ScaleTiling)
TILING_DATA_FIELD_DEF(int64_t, elements);
END_TILING_DATA_DEF
REGISTER_TILING_DATA_CLASS(Scale, ScaleTiling)
REGISTER_TILING_DATA_CLASS(Bump, ScaleTiling)

constexpr int kValues = 5;

BEGIN_TILING_DATA_DEF(Inner)
TILING_DATA_FIELD_DEF(float, ratio);
TILING_DATA_FIELD_DEF_ARR(int64_t, kValues, values);
END_TILING_DATA_DEF
REGISTER_TILING_DATA_CLASS(InnerOp, Inner)

BEGIN_TILING_DATA_DEF(ReportTiling)
TILING_DATA_FIELD_DEF(uint8_t, flag);
TILING_DATA_FIELD_DEF_STRUCT(Inner, inner);
END_TILING_DATA_DEF
REGISTER_TILING_DATA_CLASS(Report, ReportTiling)

BEGIN_TILING_DATA_DEF(CubeTiling)
TILING_DATA_FIELD_DEF(int16_t, first);
TILING_DATA_FIELD_DEF_STRUCT(TCubeTiling, product);
TILING_DATA_FIELD_DEF(int8_t, last);
END_TILING_DATA_DEF
REGISTER_TILING_DATA_CLASS(Report_7, CubeTiling)

template <class Data>
ge::graphStatus Save(gert::TilingContext* context, Data& data) {
  gert::TilingData* const raw = context->GetRawTilingData();
  data.SaveToBuffer(raw->GetData(), raw->GetCapacity());
  raw->SetDataSize(data.GetDataSize());
  return context->SetBlockDim(1);
}

static ge::graphStatus TileScale(gert::TilingContext* context) {
  const int64_t factor = *context->GetAttrs()->GetInt(0);
  OP_CHECK_IF(factor < 0, OP_LOGE(context, "the factor %ld is negative", factor),
              return ge::GRAPH_FAILED);
  ScaleTiling data;
  data.set_elements(context->GetInputShape(0)->GetStorageShape().GetShapeSize());
  context->SetTilingKey(
      GET_TPL_TILING_KEY(static_cast<uint64_t>(factor),
                         static_cast<uint64_t>(context->GetOutputDesc(0)->GetDataType())));
  return Save(context, data);
}

static ge::graphStatus TileBump(gert::TilingContext* context) {
  ScaleTiling data;
  data.set_elements(context->GetInputShape(0)->GetStorageShape().GetShapeSize());
  return Save(context, data);
}

static ge::graphStatus TileReport(gert::TilingContext* context) {
  const gert::RuntimeAttrs& attrs = *context->GetAttrs();
  context->SetTilingKey(*attrs.GetInt(0));
  if (*attrs.GetInt(0) == 7) {
    CubeTiling data;
    data.set_first(-77);
    data.set_last(5);
    matmul_tiling::MatmulApiTiling tiler(
        platform_ascendc::PlatformAscendC(context->GetPlatformInfo()));
    tiler.SetShape(40, 24, 8);
    if (tiler.GetTiling(data.product) != 0) return ge::GRAPH_FAILED;
    return Save(context, data);
  }
  ReportTiling data;
  data.set_flag(*attrs.GetBool(1) ? 1 : 0);
  data.inner.set_ratio(*attrs.GetFloat(2));
  int64_t values[kValues] = {static_cast<int64_t>(std::strlen(attrs.GetStr(3))),
                             attrs.GetListInt(4)->GetData()[1], *attrs.GetInt(5),
                             context->GetRequiredInputTensor(2)->GetData<int32_t>()[1],
                             context->GetOptionalInputShape(3) != nullptr ? 1 : 0};
  data.inner.set_values(values);
  context->GetWorkspaceSizes(1)[0] = (16 << 20) + 1;
  return Save(context, data);
}

}  // namespace optiling

namespace ops {

struct Scale : OpDef {
  explicit Scale(const char* name) : OpDef(name) {
    const std::vector<ge::DataType> results = {ge::DT_INT32, ge::DT_INT32, ge::DT_FLOAT};
    Input("x").DataType({ge::DT_INT32, ge::DT_INT8, ge::DT_FLOAT}).FormatList({ge::FORMAT_ND});
    Input("addend").ParamType(OPTIONAL).DataType(results).FormatList({ge::FORMAT_ND});
    Output("y").DataType(results).FormatList({ge::FORMAT_ND});
    Attr("factor").Int();
    AICore().SetTiling(optiling::TileScale).AddConfig("ascend910b");
  }
};
OP_ADD(Scale);

struct Report : OpDef {
  explicit Report(const char* name) : OpDef(name) {
    const auto always = [](OpParamDef& parameter, ge::DataType type) -> OpParamDef& {
      return parameter.DataType({type, type}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
    };
    Input("list")
        .ParamType(DYNAMIC)
        .DataType({ge::DT_INT32, ge::DT_FLOAT})
        .Format({ge::FORMAT_ND, ge::FORMAT_FRACTAL_NZ});
    always(Input("scalar"), ge::DT_FLOAT)
        .DataType({ge::DT_INT32, ge::DT_FLOAT})
        .Scalar()
        .To("list");
    always(Input("host_values"), ge::DT_INT32).ValueDepend(REQUIRED);
    always(Input("late"), ge::DT_FLOAT).ParamType(OPTIONAL).Version(2);
    always(Output("total"), ge::DT_FLOAT).InitValue({ScalarType::FLOAT32, 0.5F});
    always(Output("facts"), ge::DT_DOUBLE);
    Attr("key").Int();
    Attr("flag").Bool();
    Attr("ratio").Float();
    Attr("text").AttrType(OPTIONAL).String("four");
    Attr("pair").AttrType(OPTIONAL).ListInt({5, 6});
    Attr("late_number").AttrType(OPTIONAL).Int(9).Version(2);
    AICore().SetTiling(optiling::TileReport).AddConfig("ascend910b");
  }
};
OP_ADD(Report);

struct Bump : OpDef {
  explicit Bump(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_INT32}).Format({ge::FORMAT_ND});
    AICore().SetTiling(optiling::TileBump).AddConfig("ascend910b");
  }
};
OP_ADD(Bump);

}  // namespace ops
