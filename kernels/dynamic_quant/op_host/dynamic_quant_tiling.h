// The tiling of DynamicQuant, and of DynamicQuantV2, which has a third output for offsets.
#pragma once

#include "../op_kernel/arch35/dynamic_quant_struct.h"
#include "dynamic_quant_checks.h"
#include "dynamic_quant_tiling_data.h"
#include "util/math_util.h"
#include "util/platform_util.h"

namespace optiling {

struct DynamicQuantCompileInfo {
  int32_t vectorCoreNum = 0;
  uint64_t ubSize = 0;
};

}  // namespace optiling

namespace optiling::dynamic_quant {

// The UB budget is the vendor's, so that a shape gets the same key and its kernels fit too.
inline constexpr uint64_t kReservedBytes = 1024;
inline constexpr uint64_t kMostTileRows = 255;
inline constexpr uint64_t kPieceUnit = 128;
inline constexpr uint64_t kLeastUbBytes = 4096;
inline constexpr size_t kSystemWorkspaceBytes = 16 << 20;

inline ge::graphStatus ReadPlatform(gert::TilingParseContext* context) {
  auto* info = context->GetCompiledInfo<DynamicQuantCompileInfo>();
  OP_CHECK_NULL_WITH_CONTEXT(context, info);
  info->vectorCoreNum = static_cast<int32_t>(Ops::Base::GetAivCoreNum(context));
  info->ubSize = Ops::Base::GetUbSize(context);
  return ge::GRAPH_SUCCESS;
}

inline void ShareRows(uint64_t rows, uint64_t cores, DynamicQuantTilingData& data) {
  data.set_coreNum(std::min(cores, rows));
  data.set_headCoreNum(rows % cores);
  data.set_rowPerHeadCore(Ops::Base::CeilDiv(rows, cores));
  data.set_rowPerTailCore(rows / cores);
}

// Chooses how much is in UB at once, and returns the tiling key.
inline uint64_t FitUb(uint64_t ub_bytes, bool is_symmetric, DynamicQuantTilingData& data) {
  const uint64_t length = data.get_rowLen();
  const uint64_t has_smooth = data.get_hasSmooth();
  const uint64_t row_bytes = Ops::Base::CeilAlign<uint64_t>(length, 16) * (11 + 2 * has_smooth);
  const uint64_t rows_that_fit = (ub_bytes - kReservedBytes) / row_bytes;

  const uint64_t tile_rows = std::clamp<uint64_t>(rows_that_fit / 2, 1, kMostTileRows);
  data.set_multiRowNumHeadCore(std::min<uint64_t>(tile_rows, data.get_rowPerHeadCore()));
  data.set_multiRowNumTailCore(std::min<uint64_t>(tile_rows, data.get_rowPerTailCore()));

  const bool has_groups = data.get_groupNum() != 0;
  int mode = has_groups ? TPL_MOE_FULL_LOAD : TPL_COMMON_FULL_LOAD;
  if (rows_that_fit == 0) {
    mode = has_groups ? TPL_MOE_LARGE_SHAPE : TPL_COMMON_LARGE_SHAPE;
    const uint64_t piece =
        Ops::Base::FloorAlign((ub_bytes - 2 * kReservedBytes) / (8 + 4 * has_smooth), kPieceUnit);
    data.set_innerLoopEle(piece);
    data.set_innerLoopTimes(length / piece);
    data.set_innerLoopTail(length % piece);
  }
  using namespace DynamicQuantOp;
  return GET_TPL_TILING_KEY(rows_that_fit != 1, mode, has_smooth, is_symmetric);
}

inline ge::graphStatus Tile(gert::TilingContext* context) {
  const auto* chip = context->GetCompileInfo<DynamicQuantCompileInfo>();
  OP_CHECK_NULL_WITH_CONTEXT(context, chip);
  OP_CHECK_IF(chip->vectorCoreNum < 1 || chip->ubSize < kLeastUbBytes,
              OP_LOGE(context, "cannot tile for %d vector cores with %" PRIu64 " bytes of UB",
                      chip->vectorCoreNum, chip->ubSize),
              return ge::GRAPH_FAILED);
  if (!Checker(*context).Check()) return ge::GRAPH_FAILED;

  const gert::Shape& x = context->GetInputShape(kX)->GetStorageShape();
  const bool is_symmetric = context->GetOutputShape(kOffset) == nullptr;
  DynamicQuantTilingData data;
  if (x.GetShapeSize() == 0) {
    using namespace DynamicQuantOp;
    ASCENDC_TPL_SEL_PARAM(context, 0, TPL_EMPTY_TENSOR, 0, 0);
  } else {
    const gert::StorageShape* groups = context->GetOptionalInputShape(kGroupIndex);
    data.set_rowLen(x[x.GetDimNum() - 1]);
    data.set_groupNum(groups != nullptr ? groups->GetStorageShape()[0] : 0);
    data.set_hasSmooth(context->GetOptionalInputShape(kSmoothScales) != nullptr);
    ShareRows(RowsOf(x).GetShapeSize(), chip->vectorCoreNum, data);
    context->SetTilingKey(FitUb(chip->ubSize, is_symmetric, data));
  }
  context->SetBlockDim(std::max(data.get_coreNum(), 1U));

  size_t* workspace = context->GetWorkspaceSizes(1);
  auto* saved = context->GetTilingData<DynamicQuantTilingData>();
  OP_CHECK_NULL_WITH_CONTEXT(context, workspace);
  OP_CHECK_NULL_WITH_CONTEXT(context, saved);
  *workspace = kSystemWorkspaceBytes + data.get_coreNum() * sizeof(float) * (is_symmetric ? 1 : 2);
  data.SaveToBuffer(saved, data.GetDataSize());
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling::dynamic_quant
