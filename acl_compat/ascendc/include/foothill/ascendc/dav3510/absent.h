// The parts of dav-3510 that Foothill lacks, declared so that a use of them says why it fails.
#pragma once

#include "foothill/ascendc/cube/common.h"
#include "foothill/ascendc/cube/fixpipe_params.h"

#define FOOTHILL_NO_CUBE __attribute__((unavailable(FOOTHILL_NO_CUBE_MESSAGE)))

namespace AscendC {

struct FOOTHILL_NO_CUBE Dn2NzParams {};
struct FOOTHILL_NO_CUBE Nz2DnParams {};
struct FOOTHILL_NO_CUBE LoadData2DMxParams {};
struct FOOTHILL_NO_CUBE LoadData2dTransposeParamsV2 {};
struct FOOTHILL_NO_CUBE LoadDataRepeatParamWithStride {};

template <CO2Layout kLayout = CO2Layout::ROW_MAJOR>
struct FixpipeParamsArch3510 {
  static_assert(static_cast<int>(kLayout) < 0, FOOTHILL_NO_CUBE_MESSAGE);
};
template <CO2Layout kLayout = CO2Layout::ROW_MAJOR>
using FixpipeParamsC310 = FixpipeParamsArch3510<kLayout>;

template <class... Arguments>
FOOTHILL_NO_CUBE void MmadMx(const Arguments&...);
template <class... Arguments>
FOOTHILL_NO_CUBE void LoadDataWithStride(const Arguments&...);

struct __attribute__((unavailable("the Ascend 950's SIMT API is not supported yet"))) Simt {};

}  // namespace AscendC

#undef FOOTHILL_NO_CUBE
