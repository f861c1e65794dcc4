// The class behind the vendor's tiling function for ZerosLike, which builds in place of ours.
// Ours needs no class.
#pragma once

#include <map>

#include "../../op_kernel/zeros_like_struct.h"
#include "atvoss/elewise/elewise_tiling.h"
#include "register/op_impl_registry.h"

namespace optiling {

using namespace Ops::Base;
using namespace ZerosLikeNs;

class ZerosLikeTiling {
 public:
  explicit ZerosLikeTiling(gert::TilingContext* context) : tilingContext(context) {}

  ge::graphStatus RunTiling();

 private:
  ge::graphStatus CalcOutputDtype();
  ge::graphStatus CheckShape();
  ge::graphStatus SetTilingData();

  gert::TilingContext* tilingContext;
  ZerosLikeTilingData* tiling = nullptr;
  ge::DataType inputDtype = ge::DT_UNDEFINED;
  ge::DataType outputDtype = ge::DT_UNDEFINED;
  uint64_t schMode = 0;
};

}  // namespace optiling
