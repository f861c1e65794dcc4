// The tiling data of elementwise operators. Every count is in elements.
#pragma once

#include <cstdint>

namespace Ops::Base {

inline constexpr uint64_t ELEWISE_MAX_SCALAR_BYTES = 16;

struct EleBaseTilingData {
  int64_t dim0;  // The whole tensor.
  int32_t coreNum;
  int32_t ubFormer;     // A tile.
  int64_t blockFormer;  // The share of each block but the last.
  int64_t blockNum;
  int64_t ubLoopOfFormerBlock;  // Tiles in a block, the last of which has the length ubTail.
  int64_t ubLoopOfTailBlock;
  int64_t ubTailOfFormerBlock;
  int64_t ubTailOfTailBlock;
  int64_t elemNum;  // What a buffer holds.
  uint64_t scheMode;
};
using EleBaseTilingDataV2 = EleBaseTilingData;

// The short forms leave the rest to the kernel. scalarData holds the graph's Vars, packed in order.
struct EleBaseTilingData16B {
  int64_t dim0;
  int32_t coreNum;
  int32_t ubFormer;
};

struct EleBaseTilingData24B {
  int64_t dim0;
  int32_t coreNum;
  int32_t ubFormer;
  char scalarData[8];
};

struct EleBaseTilingData32B {
  int64_t dim0;
  int32_t coreNum;
  int32_t ubFormer;
  char scalarData[ELEWISE_MAX_SCALAR_BYTES];
};

}  // namespace Ops::Base

namespace foothill::atvoss {

// blockFormer, for a positive number of cores.
constexpr int64_t ShareOfCore(int64_t elements, int64_t cores) {
  constexpr int64_t kUnit = 512;
  return (elements + cores * kUnit - 1) / (cores * kUnit) * kUnit;
}

}  // namespace foothill::atvoss
