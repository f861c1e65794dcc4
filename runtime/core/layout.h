// How a launch's cores are numbered.
#pragma once

#include <algorithm>

#include "runtime/abi/launch.h"
#include "runtime/report/finding.h"

namespace foothill {

struct Layout {
  uint32_t blocks;
  uint8_t cube_cores;  // In each block.
  uint8_t vector_cores;

  uint32_t PerBlock(abi::CoreKind kind) const {
    return kind == abi::CoreKind::kCube ? cube_cores : vector_cores;
  }
  uint32_t per_block() const { return cube_cores + vector_cores; }
  uint32_t cores() const { return blocks * per_block(); }

  uint32_t IndexOf(uint32_t block, abi::CoreKind kind, uint32_t sub_block) const {
    return block * per_block() + (kind == abi::CoreKind::kCube ? 0 : cube_cores) + sub_block;
  }

  CoreId IdOf(uint32_t index) const {
    const auto place = static_cast<uint8_t>(index % per_block());
    const uint32_t block = index / per_block();
    if (place < cube_cores) return {index, block, abi::CoreKind::kCube, place, cube_cores};
    return {index, block, abi::CoreKind::kVector, static_cast<uint8_t>(place - cube_cores),
            vector_cores};
  }

  // How many blocks the chip runs at once.
  uint32_t ResidentBlocks(const abi::Chip& chip) const {
    return cube_cores > 0 ? chip.cube_cores : chip.vector_cores / vector_cores;
  }
};

}  // namespace foothill
