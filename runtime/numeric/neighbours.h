// Loops that split elements into their even and odd neighbours, level after level.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/abi/reduce.h"
#include "runtime/abi/transpose.h"

namespace foothill::numeric {

struct Fold {
  abi::Reduction reduction;
  abi::Type type;  // Half or float.
  uint32_t levels;
  bool saturate;  // Each partial sum of halves.
};

// Reduces every 2^levels neighbours of some whole repeats as a binary tree, rounding to the type at
// each level. `results` needs room for half of the input, whatever the levels.
void FoldNeighbours(const Fold& fold, const std::byte* elements, uint32_t repeats,
                    std::byte* results);

// A dense matrix of sixteen rows. A row has 16 elements of 1 or 2 bytes, or 8 of 4.
struct alignas(64) TransposeTile {
  std::byte bytes[abi::kTransposeRows * abi::kBlockBytes];
};

void Transpose(uint32_t element_bytes, TransposeTile& tile);

}  // namespace foothill::numeric
