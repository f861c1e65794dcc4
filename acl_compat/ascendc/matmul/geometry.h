// Where a product's tiles are, in its matrices and on the chip, and which tilings are valid.
#pragma once

#include "foothill/ascendc/library/matmul/engine.h"
#include "runtime/abi/core.h"
#include "runtime/abi/cube.h"

namespace foothill::ascendc::matmul_engine {

inline constexpr Side kSides[] = {kA, kB};
inline constexpr uint32_t kFractalSide = abi::cube::kFractalRows;

constexpr uint64_t UnitsIn(uint64_t value, uint64_t unit) { return (value + unit - 1) / unit; }
constexpr uint64_t RoundedUp(uint64_t value, uint64_t unit) { return UnitsIn(value, unit) * unit; }
constexpr uint64_t BytesIn(abi::Type type, uint64_t elements) {
  return elements * abi::BitsOf(type) / 8;
}
constexpr uint32_t PerBlock(abi::Type type) { return 8 * abi::kBlockBytes / abi::BitsOf(type); }
constexpr abi::Address Beyond(abi::Address address, uint64_t bytes) {
  return {address.space, address.value + bytes};
}

// The fault for a broken rule. The arguments are those of printf.
#define FOOTHILL_MATMUL_REQUIRE(call, condition, ...) \
  ((condition) ? void()                               \
               : ::foothill::abi::Fail(call, ::foothill::abi::Fault::kBadArgument, __VA_ARGS__))

inline abi::Type OperandType(const Problem& problem) { return problem.traits.operands[kA].type; }
inline abi::Type SumType(const Problem& problem) {
  return abi::BitsOf(OperandType(problem)) <= 8 ? abi::Type::kI32 : abi::Type::kF32;
}
// Whether the sums are scaled on their way out.
inline bool IsScaled(const Problem& problem) {
  const abi::Type to = problem.traits.result.type;
  return abi::BitsOf(to) == 8 || (SumType(problem) == abi::Type::kI32 && to != abi::Type::kI32);
}
inline uint32_t BaseOf(const Problem& problem, Side side) {
  return side == kA ? problem.tiling.baseM : problem.tiling.baseN;
}
inline bool LoadsInBulk(const MatmulConfig& config) {
  return config.doMultiDataLoad || config.doSpecialMDL;
}
// Whether a row has the same row of several matrices side by side.
constexpr bool Interleaves(LayoutMode layout) {
  return layout == LayoutMode::BSNGD || layout == LayoutMode::SBNGD;
}
constexpr bool RowsAlongK(Side side, bool transposed) { return transposed == (side == kB); }

// What panels of k are whole multiples of.
uint32_t LeastDepth(const Problem& problem);

// The rows that each strip of a matrix in L1 has room for.
uint32_t RowsInL1(abi::Type type, bool rows_along_k, uint32_t rows);

// What `extent` along m or n, by `k`, takes in L1. Positions are not counted.
uint64_t BytesInL1(const Problem& problem, Side side, bool rows_along_k, uint32_t extent,
                   uint32_t k);

// Takes the shapes from the problem's tiling and divides L1, or faults with the rule that it
// breaks.
Room AdoptTiling(const char* call, Problem& problem);

// Faults unless all that has been set since makes a product.
void CheckProduct(const char* call, const Problem& problem);

// What one Iterate computes.
struct Tile {
  uint32_t index[2];  // In base blocks, along m and n.
  uint32_t first[2];
  uint32_t extent[2];
  uint32_t first_k;
  uint32_t k;
  bool skipped;  // By a triangular policy.
};

uint32_t CountTiles(const Problem& problem);
Tile TileAt(const Problem& problem, uint32_t number);

}  // namespace foothill::ascendc::matmul_engine
