// A base for tilings that come as several strategies, each of which says whether it applies.
#pragma once

#include <memory>

#include "foothill/gert/platform_util.h"

#define ASCENDC_EXTERN_C

namespace Ops::Base {

struct AiCoreParams {
  uint64_t ubSize = 0;
  uint64_t numBlocks = 0;
  uint64_t aicNum = 0;
  uint64_t l1Size = 0;
  uint64_t l0aSize = 0;
  uint64_t l0bSize = 0;
  uint64_t l0cSize = 0;
};

struct CompileInfoCommon {
  uint32_t aivNum;
  uint32_t aicNum;
  uint64_t ubSize;
  uint64_t l1Size;
  uint64_t l0aSize;
  uint64_t l0bSize;
  uint64_t l0cSize;
  uint64_t l2CacheSize;
  int64_t coreNum;
  int32_t socVersion;
  uint32_t rsvd;
};

class TilingBaseClass {
 public:
  explicit TilingBaseClass(gert::TilingContext* context) : context_(context) {}
  virtual ~TilingBaseClass() = default;

  // Runs the steps in the order of their declarations, up to the first that fails.
  // GRAPH_PARAM_INVALID means that this strategy does not apply, and the next may be tried.
  ge::graphStatus DoTiling() {
    using Self = TilingBaseClass;
    OP_CHECK_NULL_WITH_CONTEXT(context_, context_);
    for (const auto step :
         {&Self::GetShapeAttrsInfo, &Self::GetPlatformInfo, &Self::CheckCapable, &Self::DoOpTiling,
          &Self::DoLibApiTiling, &Self::GetWorkspaceSize, &Self::PostTiling}) {
      if (const ge::graphStatus status = (this->*step)(); status != ge::GRAPH_SUCCESS)
        return status;
    }
    context_->SetTilingKey(GetTilingKey());
    DumpTilingInfo();
    return ge::GRAPH_SUCCESS;
  }

  virtual void Reset(gert::TilingContext* context) { context_ = context; }

 protected:
  virtual ge::graphStatus GetShapeAttrsInfo() = 0;
  virtual ge::graphStatus GetPlatformInfo() = 0;
  virtual bool IsCapable() = 0;
  virtual ge::graphStatus DoOpTiling() = 0;
  virtual ge::graphStatus DoLibApiTiling() = 0;
  virtual ge::graphStatus GetWorkspaceSize() = 0;
  virtual ge::graphStatus PostTiling() = 0;
  virtual uint64_t GetTilingKey() const = 0;
  virtual void DumpTilingInfo() {
    OP_LOGD(context_, "key %" PRIu64 ", %u blocks", context_->GetTilingKey(),
            context_->GetBlockDim());
  }

  // The blocks to launch so that `slices` vector cores run.
  static uint32_t CalcTschBlockDim(uint32_t slices, uint32_t cube_cores, uint32_t vector_cores) {
    if (cube_cores == 0 || vector_cores < cube_cores) return slices;
    const uint32_t per_block = vector_cores / cube_cores;
    return slices / per_block + (slices % per_block != 0);
  }

  gert::TilingContext* context_;
  std::unique_ptr<platform_ascendc::PlatformAscendC> ascendcPlatform_;
  uint32_t blockDim_ = 0;
  uint64_t workspaceSize_ = 0;
  uint64_t tilingKey_ = 0;
  AiCoreParams aicoreParams_;

 private:
  ge::graphStatus CheckCapable() {
    return IsCapable() ? ge::GRAPH_SUCCESS : ge::GRAPH_PARAM_INVALID;
  }
};

}  // namespace Ops::Base
