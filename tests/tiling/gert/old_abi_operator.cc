// A second library with an operator of the same type as the test's own.
#include "graph/utils/type_utils.h"
#include "log/log.h"
#include "op_common/op_host/util/platform_util.h"
#include "register/op_def_registry.h"

namespace {

ge::graphStatus Tile(gert::TilingContext* context) {
  std::string chip;
  context->GetPlatformInfo()->GetPlatformRes("version", "SoC_version", chip);
  OP_LOGE(context, "%s has no %s", chip.c_str(),
          ge::TypeUtils::DataTypeToSerialString(context->GetInputDesc(0)->GetDataType()).c_str());
  return ge::GRAPH_FAILED;
}

IMPL_OP_OPTILING(Scale).Tiling(Tile);

}  // namespace

extern "C" const void* OperatorModule() { return foothill::tiling::ThisModule(); }
