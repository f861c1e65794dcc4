// How DynamicQuant's rows are shared among the cores, and cut to fit UB.
#pragma once

#include "register/tilingdata_base.h"

namespace optiling {

// clang-format off
BEGIN_TILING_DATA_DEF(DynamicQuantTilingData)
  TILING_DATA_FIELD_DEF(uint32_t, coreNum)
  TILING_DATA_FIELD_DEF(uint32_t, rowLen)
  // The first cores take one row more than the others.
  TILING_DATA_FIELD_DEF(uint32_t, headCoreNum)
  TILING_DATA_FIELD_DEF(uint32_t, rowPerHeadCore)
  TILING_DATA_FIELD_DEF(uint32_t, rowPerTailCore)
  // The rows that are in UB at once.
  TILING_DATA_FIELD_DEF(uint32_t, multiRowNumHeadCore)
  TILING_DATA_FIELD_DEF(uint32_t, multiRowNumTailCore)
  // A long row's pieces: their length, how many are whole, and what is left. 0 if rows fit in UB.
  TILING_DATA_FIELD_DEF(uint32_t, innerLoopEle)
  TILING_DATA_FIELD_DEF(uint32_t, innerLoopTimes)
  TILING_DATA_FIELD_DEF(uint32_t, innerLoopTail)
  TILING_DATA_FIELD_DEF(uint32_t, groupNum)
  TILING_DATA_FIELD_DEF(uint32_t, alignGroupNum)
  TILING_DATA_FIELD_DEF(uint32_t, hasSmooth)
  // The vendor's other kernels use the rest of its 240 bytes.
  TILING_DATA_FIELD_DEF_ARR(uint32_t, 47, reserved)
END_TILING_DATA_DEF
// clang-format on

}  // namespace optiling
