// The tiling data and the key of operators whose inputs are broadcast to the output's shape.
#pragma once

#include <cstdint>

#include "ascendc/host_api/tiling/template_argument.h"

// The modes say how the device loads. Foothill's tiler gives 1, 101 or 202, and all run alike.
#define FOOTHILL_DMA_MODES 1, 2
#define FOOTHILL_VECTOR_MODES 101, 102, 103, 104, 109
#define FOOTHILL_NDDMA_MODES FOOTHILL_DMA_MODES, 201, 202, 301, 303, 304, 305
#define FOOTHILL_VEC_MODES FOOTHILL_VECTOR_MODES, 201, 202, 301, 302, 303, 304, 305
#define FOOTHILL_ALL_MODES FOOTHILL_DMA_MODES, FOOTHILL_VEC_MODES
#define FOOTHILL_CUSTOM_MODE 999
#define FOOTHILL_DECLARE_MODES(field, ...) \
  ASCENDC_TPL_UINT_DECL(field, 16, ASCENDC_TPL_UI_LIST, __VA_ARGS__, FOOTHILL_CUSTOM_MODE)
#define FOOTHILL_SELECT_MODES(field, ...) \
  ASCENDC_TPL_UINT_SEL(field, ASCENDC_TPL_UI_LIST, __VA_ARGS__)

#define BRC_NDDMA_SCH_MODE_KEY_DECL(field) FOOTHILL_DECLARE_MODES(field, FOOTHILL_NDDMA_MODES)
#define BRC_VEC_SCH_CUSTOM_MODE_KEY_DECL(field) FOOTHILL_DECLARE_MODES(field, FOOTHILL_VEC_MODES)
#define BRC_TEMP_SCH_MODE_KEY_DECL(field) FOOTHILL_DECLARE_MODES(field, FOOTHILL_ALL_MODES)
#define BRC_NDDMA_SCH_MODE_KEY_SEL(field) FOOTHILL_SELECT_MODES(field, FOOTHILL_NDDMA_MODES)
#define BRC_VEC_SCH_MODE_KEY_SEL(field) FOOTHILL_SELECT_MODES(field, FOOTHILL_VEC_MODES)
#define BRC_TEMP_SCH_MODE_KEY_SEL(field) FOOTHILL_SELECT_MODES(field, FOOTHILL_ALL_MODES)
#define BRC_NDDMA_SCH_CUSTOM_MODE_KEY_SEL(field) FOOTHILL_SELECT_MODES(field, FOOTHILL_CUSTOM_MODE)
#define BRC_VEC_SCH_CUSTOM_MODE_KEY_SEL(field) FOOTHILL_SELECT_MODES(field, FOOTHILL_CUSTOM_MODE)
#define BRC_TEMP_SCH_CUSTOM_MODE_KEY_SEL(field) FOOTHILL_SELECT_MODES(field, FOOTHILL_CUSTOM_MODE)

namespace Ops::Base {

inline constexpr uint64_t BROADCAST_MAX_DIMS_NUM = 8;
inline constexpr uint64_t BROADCAST_MAX_SCALAR_BYTES = 16;

}  // namespace Ops::Base

namespace foothill::atvoss {

// A tile is a run of the output: a step along one axis, and all of the axes inside it.
struct BroadcastData {
  static constexpr int kMaxAxes = Ops::Base::BROADCAST_MAX_DIMS_NUM;
  static constexpr int kMaxTileAxes = 5;  // That one copy can take.
  static constexpr int kMaxInputs = 12;

  int32_t rank;
  int32_t cut;
  uint32_t step;
  uint32_t inner;  // Elements in the axes inside the cut.
  uint64_t tiles;
  uint64_t tiles_per_core;
  uint64_t shape[kMaxAxes];  // The innermost axis comes first.
  uint64_t strides[kMaxInputs][kMaxAxes];
  char scalarData[Ops::Base::BROADCAST_MAX_SCALAR_BYTES];
};

}  // namespace foothill::atvoss
