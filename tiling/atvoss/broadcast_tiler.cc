#include "foothill/atvoss/broadcast_tiler.h"

#include <algorithm>
#include <optional>

#include "foothill/gert/log.h"
#include "foothill/gert/math_util.h"
#include "foothill/gert/platform_util.h"
#include "foothill/gert/type_names.h"

namespace foothill::atvoss {
namespace {

using Ops::Base::CeilDiv;
using Strides = std::vector<uint64_t>;

constexpr int64_t kTileUnitBytes = 256;
constexpr int64_t kMinBytesPerCore = 8192;
constexpr size_t kWorkspaceBytes = 16 << 20;
constexpr uint64_t kDmaMode = 1;
constexpr uint64_t kVectorMode = 101;
constexpr uint64_t kOneAxisMode = 202;

// An input's strides along the axes of `output`, innermost first. None if it does not broadcast.
std::optional<Strides> StridesWithin(const gert::Shape& output, const gert::Shape& input,
                                     const gert::Stride* view) {
  Strides strides(output.GetDimNum());
  uint64_t elements = 1;
  for (size_t depth = 0; depth < input.GetDimNum(); ++depth) {
    const size_t axis = input.GetDimNum() - 1 - depth;
    const int64_t size = input.GetDim(axis);
    if (size == 1) continue;
    if (depth >= strides.size() || size != output.GetDim(strides.size() - 1 - depth)) {
      return std::nullopt;
    }
    strides[depth] = view != nullptr ? view->GetStride(axis) : elements;
    elements *= size;
  }
  return strides;
}

// Tiles take whole axes, from the innermost, for as long as they fit in `room` elements.
void CutBroadcast(BroadcastData& tiling, uint64_t room, uint64_t cores) {
  const int last = std::min(tiling.rank, BroadcastData::kMaxTileAxes) - 1;
  tiling.inner = 1;
  while (tiling.cut < last && tiling.shape[tiling.cut] <= room / tiling.inner) {
    tiling.inner *= tiling.shape[tiling.cut++];
  }
  tiling.step = std::min(room / tiling.inner, tiling.shape[tiling.cut]);
  tiling.tiles = CeilDiv<uint64_t>(tiling.shape[tiling.cut], tiling.step);
  for (int axis = tiling.cut + 1; axis < tiling.rank; ++axis) tiling.tiles *= tiling.shape[axis];
  tiling.tiles_per_core = CeilDiv(tiling.tiles, cores);
}

}  // namespace

// Leaves out axes of size 1, and merges two neighbours where every input allows it.
bool BroadcastTiler::DescribeAxes(BroadcastData& tiling) const {
  const gert::Shape& output = context_->GetOutputShape(0)->GetStorageShape();
  const size_t given = shapes_.empty() ? context_->GetComputeNodeInputNum() : shapes_.size();
  OP_CHECK_IF(
      given < graph_.inputs,
      OP_LOGE(context_, "the graph has %zu inputs, and %zu have shapes", graph_.inputs, given),
      return false);
  std::vector<Strides> inputs;
  for (size_t i = 0; i < graph_.inputs; ++i) {
    const bool is_view = shapes_.empty() && context_->InputIsView(i);
    const gert::Shape& shape = !shapes_.empty() ? shapes_[i]
                               : is_view        ? context_->GetInputShape(i)->GetOriginShape()
                                                : context_->GetInputShape(i)->GetStorageShape();
    auto strides = StridesWithin(output, shape, is_view ? context_->GetInputStride(i) : nullptr);
    OP_CHECK_IF(!strides,
                OP_LOGE(context_, "input %zu has the shape %s, which does not broadcast to %s", i,
                        Ops::Base::ToString(shape).c_str(), Ops::Base::ToString(output).c_str()),
                return false);
    inputs.push_back(std::move(*strides));
  }

  for (size_t depth = 0; depth < output.GetDimNum(); ++depth) {
    const uint64_t size = output.GetDim(output.GetDimNum() - 1 - depth);
    if (size == 1) continue;
    const int inner = tiling.rank - 1;
    bool merges = inner >= 0;
    for (size_t i = 0; merges && i < inputs.size(); ++i) {
      merges = inputs[i][depth] == tiling.strides[i][inner] * tiling.shape[inner];
    }
    if (merges) {
      tiling.shape[inner] *= size;
      continue;
    }
    OP_CHECK_IF(tiling.rank == BroadcastData::kMaxAxes,
                OP_LOGE(context_, "the broadcast needs more than %d axes", tiling.rank),
                return false);
    for (size_t i = 0; i < inputs.size(); ++i) tiling.strides[i][tiling.rank] = inputs[i][depth];
    tiling.shape[tiling.rank++] = size;
  }
  if (tiling.rank == 0) tiling.shape[tiling.rank++] = 1;
  return true;
}

ge::graphStatus BroadcastTiler::DoTiling(int64_t spare_bytes, int64_t spare_buffers, bool spread) {
  OP_CHECK_NULL_WITH_CONTEXT(context_, context_);
  auto* tiling = context_->GetTilingData<BroadcastData>();
  size_t* workspaces = context_->GetWorkspaceSizes(1);
  const gert::StorageShape* output = context_->GetOutputShape(0);
  OP_CHECK_IF(tiling == nullptr || workspaces == nullptr || output == nullptr,
              OP_LOGE(context_, "it needs an output, a workspace and %zu bytes of tiling data",
                      sizeof(BroadcastData)),
              return ge::GRAPH_FAILED);
  const int64_t elements = output->GetStorageShape().GetShapeSize();
  OP_CHECK_IF(elements <= 0, OP_LOGE(context_, "an empty tensor cannot be tiled"),
              return ge::GRAPH_FAILED);
  *tiling = {};
  if (!DescribeAxes(*tiling)) return ge::GRAPH_FAILED;

  const int64_t cores = Ops::Base::GetAivCoreNum(context_);
  const int64_t ub_bytes = Ops::Base::GetUbSize(context_);
  const int64_t unit = kTileUnitBytes / graph_.min_element_bytes;
  const int64_t bytes_per_element = (graph_.buffers + spare_buffers) * graph_.max_element_bytes;
  const int64_t fitting =
      Ops::Base::FloorAlign(Ops::Base::FloorDiv(ub_bytes - spare_bytes, bytes_per_element), unit);
  OP_CHECK_IF(fitting <= 0 || cores == 0,
              OP_LOGE(context_, "no tile fits in %ld bytes of UB, of which %ld must stay free",
                      ub_bytes, spare_bytes),
              return ge::GRAPH_FAILED);
  const int64_t share = std::max(CeilDiv(elements, cores),
                                 spread ? unit : kMinBytesPerCore / graph_.max_element_bytes);
  CutBroadcast(*tiling, std::min(fitting, Ops::Base::CeilAlign(share, unit)), cores);

  const bool vector_only =
      kernel_type_ ==
      static_cast<uint32_t>(Ops::Base::BROADCAST_KERNEL_TYPE::KERNEL_TYPE_UB_BROADCAST);
  mode_ = tiling->rank == 1 ? kOneAxisMode : vector_only ? kVectorMode : kDmaMode;
  workspaces[0] = kWorkspaceBytes;
  context_->SetBlockDim(CeilDiv(tiling->tiles, tiling->tiles_per_core));
  return scalars_.Place(context_, tiling->scalarData, sizeof(tiling->scalarData));
}

}  // namespace foothill::atvoss
