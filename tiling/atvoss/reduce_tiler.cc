#include "foothill/atvoss/reduce_tiler.h"

#include <algorithm>
#include <bit>

#include "foothill/gert/log.h"
#include "foothill/gert/math_util.h"
#include "foothill/gert/platform_util.h"
#include "tiling/atvoss/reduce_axes.h"

namespace foothill::atvoss {
namespace {

using Ops::Base::CeilAlign;
using Ops::Base::CeilDiv;
using Ops::Base::FloorAlign;
using Ops::Base::ReduceOpInputParam;
using Ops::Base::ReduceOpTilingData;

constexpr uint64_t kBlockBytes = 32;
constexpr uint64_t kRegisterBytes = 256;
constexpr uint64_t kMinResultBlock = 512;
constexpr uint64_t kMaxResultBlock = 16384;
constexpr uint64_t kWantedOccupancyPercent = 95;
// All blocks start together, as SyncAll needs.
constexpr uint32_t kAllCoresAtOnce = 1;

// How the axes of one kind are cut.
struct Cut {
  int axis;  // -1 if a tile has them all.
  uint64_t step;
  uint64_t lanes;  // That a tile takes in UB along these axes.
  uint64_t tiles;
};

class Tiler {
 public:
  Tiler(const ReduceNeeds& needs, const ReduceAxes& shape, uint64_t cores,
        ReduceOpTilingData& tiling)
      : needs_(needs),
        shape_(shape),
        axes_(shape.axes),
        last_(static_cast<int>(axes_.size()) - 1),
        cores_(cores),
        narrowest_(needs.whole.min_element_bytes),
        widest_(needs.whole.max_element_bytes),
        tiling_(tiling) {
    tiling_ = {};
    tiling_.coreNum = static_cast<int32_t>(cores);
    tiling_.outSize = shape.results;
    tiling_.meanVar = 1.0F / static_cast<float>(shape.elements_per_result);
  }

  // Shares UB between tiles and results. False if it is too small.
  bool SizeBuffers(uint64_t ub_bytes, const ReduceOpInputParam& input) {
    if (ub_bytes <= input.reservedSize + Ops::Base::CACHE_BUF_SIZE) return false;
    const uint64_t usable = ub_bytes - input.reservedSize - Ops::Base::CACHE_BUF_SIZE;
    // These count basic blocks. A load holds the narrowest type, and other buffers the widest.
    const uint64_t widening = widest_ / narrowest_;
    const Needs& before = needs_.before;
    const uint64_t used = (before.buffers + input.reservedNode) * widening;
    const uint64_t loads = 2 * before.loads;
    const uint64_t others = before.DeviceBuffers() - loads + input.reservedNode;
    const uint64_t per_tile = std::max(used, loads + others * widening);
    const uint64_t per_result = needs_.after.DeviceBuffers();

    const uint64_t ratio =
        CeilAlign(std::clamp<uint64_t>(shape_.elements_per_result, 1, usable), Alignment());
    tiling_.resultBlock = std::clamp(
        FloorAlign(usable * widening / (per_tile * ratio + per_result * widening), kRegisterBytes),
        kMinResultBlock, kMaxResultBlock);
    if (usable < per_result * tiling_.resultBlock + per_tile * kRegisterBytes) return false;
    tiling_.basicBlock =
        FloorAlign((usable - per_result * tiling_.resultBlock) / per_tile, kRegisterBytes);
    tile_lanes_ = tiling_.basicBlock / narrowest_;

    const uint64_t rest = ub_bytes - input.reservedSize - used * tiling_.basicBlock;
    const uint64_t result_buffers =
        std::max<uint64_t>(std::bit_width(shape_.elements_per_result), needs_.after.buffers) +
        kScratchResultBuffers;
    const uint64_t result_bytes =
        std::min(tiling_.resultBlock, FloorAlign(rest / result_buffers, kRegisterBytes));
    const uint64_t result_element = std::max<uint64_t>(widest_, kMinResultElementBytes);
    result_lanes_ = std::min(tile_lanes_, FloorAlign(result_bytes / result_element, Alignment()));
    return result_lanes_ != 0;
  }

  // With `invariant`, how the reduced axes are cut does not depend on the kept ones.
  ReducePattern Plan(bool invariant) {
    if (axes_.empty()) {
      Assign({0, tile_lanes_, tile_lanes_, CeilDiv(shape_.results, tile_lanes_)}, {-1, 1, 1, 1}, 1);
      return {};
    }
    // The kind that has the last axis chooses first, so that copies are long.
    Cut kept;
    Cut reduced;
    if (ReduceAxes::IsReduced(last_)) {
      reduced = CutAxes(1, tile_lanes_);
      kept = CutAxes(0, std::min(result_lanes_, tile_lanes_ / reduced.lanes));
    } else {
      kept = CutAxes(0, result_lanes_);
      reduced = CutAxes(1, tile_lanes_ / (invariant ? result_lanes_ : kept.lanes));
    }
    if (kept.axis < 0) kept = {0, axes_[0].size, kept.lanes, 1};

    const uint64_t sharers = invariant ? 1 : std::max<uint64_t>(1, cores_ / kept.tiles);
    if (reduced.axis == last_ && sharers > 1) ShortenToOccupy(reduced, sharers);
    Assign(kept, reduced, sharers);
    DescribeAxes();
    return {last_ + 1, kept.axis, reduced.axis, tiling_.groupR > 1};
  }

  uint32_t Blocks() const {
    return std::max<uint64_t>(1, CeilDiv(tiling_.factorATotalCnt, tiling_.factorACntPerCore)) *
           tiling_.groupR;
  }

  // Where results are shared, each core has a slot that could hold them all.
  uint64_t SharedBytes() const { return tiling_.groupR > 1 ? cores_ * slot_bytes_ : 0; }

 private:
  // Lines start at a block whatever their type.
  uint64_t Alignment() const { return kBlockBytes / narrowest_; }

  // Takes axes of one parity, from the innermost, for as long as they fit in `most_lanes`.
  Cut CutAxes(int parity, uint64_t most_lanes) const {
    Cut cut{-1, 1, 1, 1};
    for (int axis = last_ - (last_ + parity) % 2; axis >= 0; axis -= 2) {
      const uint64_t size = axes_[axis].size;
      const uint64_t room = most_lanes / cut.lanes;
      if (cut.axis >= 0) {
        cut.tiles *= size;
      } else if (size <= room) {
        cut.lanes *= axis == last_ ? CeilAlign(size, Alignment()) : size;
      } else {
        cut = {axis, room, cut.lanes * room, CeilDiv(size, room)};
      }
    }
    return cut;
  }

  // Cuts the last axis at the longest step that leaves few of `cores` idle, if there is one.
  void ShortenToOccupy(Cut& cut, uint64_t cores) const {
    const uint64_t size = axes_[last_].size;
    const uint64_t outer = shape_.elements_per_result / size;
    for (uint64_t step = cut.step; step * narrowest_ > kRegisterBytes; step -= Alignment()) {
      const uint64_t tiles = outer * CeilDiv(size, step);
      if (tiles * 100 > CeilAlign(tiles, cores) * kWantedOccupancyPercent) {
        cut = {cut.axis, step, step, tiles};
        return;
      }
    }
  }

  void Assign(const Cut& kept, const Cut& reduced, uint64_t sharers) {
    tiling_.ubFactorA = kept.step;
    tiling_.factorATotalCnt = kept.tiles;
    tiling_.factorACntPerCore = CeilDiv(kept.tiles, cores_);
    tiling_.ubFactorR = reduced.step;
    tiling_.factorRTotalCnt = reduced.tiles;
    tiling_.factorRCntPerCore = CeilDiv(reduced.tiles, sharers);
    tiling_.groupR = CeilDiv(reduced.tiles, tiling_.factorRCntPerCore);
    slot_bytes_ = CeilAlign(std::max(kept.lanes, shape_.results) * widest_, kRegisterBytes);
  }

  void DescribeAxes() {
    uint64_t results = 1;
    for (int axis = last_; axis >= 0; --axis) {
      tiling_.shape[axis] = tiling_.sliceShape[axis] = axes_[axis].size;
      tiling_.sliceStride[axis] = tiling_.stride[axis] = axes_[axis].stride;
      tiling_.sliceNum[axis] = 1;
      tiling_.dstStride[axis] = static_cast<int64_t>(results);
      if (!ReduceAxes::IsReduced(axis)) results *= axes_[axis].size;
    }
    tiling_.useNddma = axes_[last_].size < Alignment();
  }

  const ReduceNeeds& needs_;
  const ReduceAxes& shape_;
  const std::vector<ReduceAxes::Axis>& axes_;
  int last_;
  uint64_t cores_;
  uint64_t narrowest_;
  uint64_t widest_;
  ReduceOpTilingData& tiling_;
  uint64_t tile_lanes_ = 0;
  uint64_t result_lanes_ = 0;
  uint64_t slot_bytes_ = 0;
};

}  // namespace

ge::graphStatus TileReduction(gert::TilingContext* context, const ReduceNeeds& needs,
                              const ReduceOpInputParam& input,
                              const Ops::Base::ReduceOpCompileInfo* chip,
                              Ops::Base::ReduceTilingKey& key, ReduceOpTilingData* tiling) {
  OP_CHECK_NULL_WITH_CONTEXT(context, context);
  if (tiling == nullptr) tiling = context->GetTilingData<ReduceOpTilingData>();
  OP_CHECK_NULL_WITH_CONTEXT(context, tiling);
  size_t* workspaces = context->GetWorkspaceSizes(1);
  OP_CHECK_NULL_WITH_CONTEXT(context, workspaces);

  const bool given = chip != nullptr && chip->vectorCoreNum != 0 && chip->ubSize != 0;
  const uint64_t cores = given ? chip->vectorCoreNum : Ops::Base::GetAivCoreNum(context);
  const uint64_t ub_bytes = given ? chip->ubSize : Ops::Base::GetUbSize(context);
  OP_CHECK_IF(cores == 0, OP_LOGE(context, "the chip has no vector cores"),
              return ge::GRAPH_FAILED);
  const std::optional<ReduceAxes> shape = Alternate(context, input, key.batchInvariant);
  if (!shape) return ge::GRAPH_FAILED;

  Tiler tiler(needs, *shape, cores, *tiling);
  OP_CHECK_IF(!tiler.SizeBuffers(ub_bytes, input),
              OP_LOGE(context, "no tile fits in %lu bytes of UB, of which %u must stay free",
                      ub_bytes, input.reservedSize),
              return ge::GRAPH_FAILED);
  const ReducePattern pattern = tiler.Plan(key.batchInvariant);
  key.patternID = pattern.Id();
  key.loopARCount = pattern.OuterLoops();
  key.loopInnerARCount = pattern.InnerLoops();
  key.isContiguous = shape->contiguous;
  workspaces[0] = Ops::Base::WORKSPACE_SIZE + tiler.SharedBytes();
  context->SetBlockDim(tiler.Blocks());
  if (pattern.shared) context->SetScheduleMode(kAllCoresAtOnce);
  return ge::GRAPH_SUCCESS;
}

}  // namespace foothill::atvoss
