// Cuts a reduction over any axes among cores, and into tiles that fit in UB.
// Each function that fails logs why.
#pragma once

#include <string>
#include <vector>

#include "foothill/atvoss/dag.h"
#include "foothill/atvoss/reduce_names.h"
#include "foothill/gert/tiling_context.h"

namespace optiling {}

namespace Ops::Base {

using namespace optiling;
using namespace ReduceOpTmpl;

inline constexpr uint64_t WORKSPACE_SIZE = 16 << 20;
inline constexpr uint64_t BASIC_BLOCK = 64 << 10;
inline constexpr uint64_t POST_BUF_SIZE = 8 << 10;
inline constexpr uint64_t CACHE_BUF_SIZE = 16 << 10;

// Where the first two are 0, the platform gives them.
struct ReduceOpCompileInfo {
  uint64_t vectorCoreNum = 0;
  uint64_t ubSize = 0;
  uint64_t cacheLineSize = 0;
  uint64_t ubBlockSize = 0;
  uint64_t vRegSize = 0;
};

struct ReduceOpInputParam {
  uint32_t reservedSize = 0;  // Bytes of UB to leave free.
  uint32_t reservedNode = 0;  // And as much as this many tiles.
  bool isTailAOne = false;
  ge::DataType inputDtype = ge::DT_UNDEFINED;
  ge::DataType promoteDtpye = ge::DT_UNDEFINED;
  std::vector<int64_t> axes;  // Those to reduce. A negative one counts from the end.
  std::vector<int64_t> shape;
  std::vector<int64_t> dimStrides;  // In elements. None if the input is contiguous.
};

struct ReduceTilingKey {
  uint32_t patternID = 0;
  uint32_t loopARCount = 0;
  uint32_t loopInnerARCount = 0;
  bool isContiguous = true;
  // Set by the operator: the order of a sum then does not depend on the sizes of the kept axes.
  bool batchInvariant = false;
};

namespace ReduceOpTmpl {

// A scalar has the shape [1]. That of a view is its own, not that of its storage.
FOOTHILL_API ge::graphStatus GetInputShape(gert::TilingContext* context, int32_t input,
                                           std::vector<int64_t>& shape);
FOOTHILL_API ge::graphStatus GetInputStorageShape(gert::TilingContext* context, int32_t input,
                                                  std::vector<int64_t>& shape);
FOOTHILL_API ge::graphStatus GetInputStride(const gert::TilingContext* context, int32_t input,
                                            std::vector<int64_t>& strides);
FOOTHILL_API ge::graphStatus GetInputDtype(gert::TilingContext* context, int32_t input,
                                           ge::DataType& type);

// The input's type, shape and strides.
FOOTHILL_API ge::graphStatus GetInputParam(gert::TilingContext* context, ReduceOpInputParam& param,
                                           int32_t input);

// Also the axes, which are the values of another input, of int32 or int64. If it has no such
// values, an output of one element stands for all axes.
FOOTHILL_API ge::graphStatus GetInputParam(gert::TilingContext* context, ReduceOpInputParam& param,
                                           int32_t input, int32_t axes_input, int32_t output);
inline ge::graphStatus GetInputParam(gert::TilingContext* context, ReduceOpInputParam& param,
                                     int32_t input, int32_t axes_input, int32_t output,
                                     ReduceTilingKey& /*key*/) {
  return GetInputParam(context, param, input, axes_input, output);
}

template <class T>
ge::graphStatus GetConstInputData(gert::TilingContext* context, int32_t input,
                                  std::vector<int64_t>& values) {
  const gert::Tensor* tensor = context->GetInputTensor(input);
  if (tensor == nullptr) return ge::GRAPH_FAILED;
  const T* data = tensor->GetData<T>();
  if (data == nullptr && tensor->GetShapeSize() != 0) return ge::GRAPH_FAILED;
  values.assign(data, data + tensor->GetShapeSize());
  return ge::GRAPH_SUCCESS;
}

template <class T, class Count>
std::string VectorToString(const T* values, Count count) {
  std::string text = "[";
  for (Count i = 0; i < count; ++i) text += (i == 0 ? "" : ", ") + std::to_string(values[i]);
  return text + "]";
}

template <class T>
std::string VectorToString(const std::vector<T>& values) {
  return VectorToString(values.data(), values.size());
}

}  // namespace ReduceOpTmpl
}  // namespace Ops::Base

namespace foothill::atvoss {

struct ReduceNeeds {
  Needs whole;
  Needs before;
  Needs after;
};

FOOTHILL_API ge::graphStatus TileReduction(gert::TilingContext* context, const ReduceNeeds& needs,
                                           const Ops::Base::ReduceOpInputParam& input,
                                           const Ops::Base::ReduceOpCompileInfo* chip,
                                           Ops::Base::ReduceTilingKey& key,
                                           Ops::Base::ReduceOpTilingData* tiling);

}  // namespace foothill::atvoss

namespace Ops::Base {

// Fills `key` and `tiling`, or else the context's tiling data. It sets the number of blocks, the
// schedule mode and the workspace; the operator then sets the tiling key.
template <class Dag>
ge::graphStatus Tiling4ReduceOp(gert::TilingContext* context, ReduceOpInputParam& input,
                                ReduceTilingKey& key, const ReduceOpCompileInfo* chip = nullptr,
                                ReduceOpTilingData* tiling = nullptr) {
  using Stages = foothill::atvoss::Stages<Dag>;
  return foothill::atvoss::TileReduction(
      context, {Dag::Program::kNeeds, Stages::Before::kNeeds, Stages::After::kNeeds}, input, chip,
      key, tiling);
}

template <class Dag>
ge::graphStatus Tiling4ReduceOp(gert::TilingContext* context, ReduceOpInputParam& input,
                                ReduceTilingKey& key, ReduceOpTilingData* tiling) {
  return Tiling4ReduceOp<Dag>(context, input, key, nullptr, tiling);
}

}  // namespace Ops::Base
