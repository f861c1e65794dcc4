// The tiling data of reduce operators, and the meaning of their keys.
//
// A tensor is seen as axes that are in turn kept (A) and reduced (R), starting with a kept one. A
// tile is a box. Of each kind, one axis is cut into steps: a tile has all of the axes inside that
// one, and one index of those outside it.
#pragma once

#include <cstdint>

namespace Ops::Base {

namespace ReduceOpTmpl {
inline constexpr int32_t MAX_DIM = 9;
}

struct ReduceOpTilingData {
  uint64_t factorACntPerCore;  // Tiles along the kept axes, for each core and in all.
  uint64_t factorATotalCnt;
  uint64_t ubFactorA;  // The step of the kept axis that is cut.
  uint64_t factorRCntPerCore;
  uint64_t factorRTotalCnt;
  uint64_t ubFactorR;
  uint64_t groupR;  // How many cores share each result.
  uint64_t outSize;
  uint64_t basicBlock;   // The most bytes of the narrowest type in a tile.
  uint64_t resultBlock;  // The most bytes in the results of a tile.
  int32_t coreNum;       // Of the chip.
  int32_t useNddma;
  float meanVar;  // One over the number of elements that give a result.
  uint64_t shape[ReduceOpTmpl::MAX_DIM] = {};
  int64_t stride[ReduceOpTmpl::MAX_DIM] = {};
  int64_t dstStride[ReduceOpTmpl::MAX_DIM] = {};
  uint64_t sliceNum[ReduceOpTmpl::MAX_DIM] = {};
  uint64_t sliceShape[ReduceOpTmpl::MAX_DIM] = {};
  uint64_t sliceStride[ReduceOpTmpl::MAX_DIM] = {};
};

}  // namespace Ops::Base

namespace foothill::atvoss {

inline constexpr int kMaxAxes = Ops::Base::ReduceOpTmpl::MAX_DIM;

// What the three numbers of a key say.
struct ReducePattern {
  static constexpr ReducePattern OfKey(uint32_t id, uint32_t outer_loops, uint32_t inner_loops) {
    const int kept = static_cast<int>(outer_loops / 10);
    const bool shared = outer_loops % 10 != 0;
    const int reduced = static_cast<int>(shared ? outer_loops % 10 - kept : inner_loops);
    const int rank = id == 0 ? 0 : id == kCopyId ? 1 : static_cast<int>(id / 10) + 1;
    return {rank, 2 * kept - 2, 2 * reduced - 1, shared};
  }

  constexpr uint32_t Id() const {
    return rank == 0 ? 0 : rank == 1 ? kCopyId : 10 * (rank - 1) + EndsReduced();
  }
  constexpr uint32_t OuterLoops() const {
    return rank == 0 ? 0 : 10 * KeptLoops() + (shared ? KeptLoops() + ReducedLoops() : 0);
  }
  constexpr uint32_t InnerLoops() const { return shared ? 0 : ReducedLoops(); }

  constexpr int KeptLoops() const { return kept_cut / 2 + 1; }
  constexpr int ReducedLoops() const { return (reduced_cut + 1) / 2; }
  constexpr bool EndsReduced() const { return rank % 2 == 0; }

  static constexpr uint32_t kCopyId = 100;

  int rank = 0;  // 0 if the input is empty.
  int kept_cut = 0;
  int reduced_cut = -1;  // -1 if a tile has all the elements of its results.
  bool shared = false;   // Whether several cores share each result.
};

// Besides the graph's buffers, a core keeps partial results: up to one for each bit in its count of
// tiles. It also has these, whose elements are at least as wide as an offset.
inline constexpr uint32_t kScratchResultBuffers = 2;
inline constexpr uint32_t kMinResultElementBytes = 4;

}  // namespace foothill::atvoss
