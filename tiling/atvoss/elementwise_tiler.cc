#include "foothill/atvoss/elementwise_tiler.h"

#include <algorithm>

#include "foothill/gert/log.h"
#include "foothill/gert/math_util.h"
#include "foothill/gert/platform_util.h"
#include "foothill/gert/type_names.h"

namespace Ops::Base {
namespace {

constexpr int64_t kMinBitsPerCore = 4096 * BITS_NUM;
constexpr int64_t kRegisterBits = 256 * BITS_NUM;
constexpr uint64_t kInnerKey = 100;

struct Chip {
  int64_t cores;
  int64_t ub_bytes;
};

struct Demand {
  int64_t elements;
  int64_t min_element_bits;
  int64_t bits_per_element;  // Over all buffers.
  int64_t spare_bytes;
};

ge::graphStatus Cut(const char* who, const Chip& chip, const Demand& demand,
                    ElewiseTilingData& tiling) {
  OP_CHECK_IF(demand.elements <= 0, OP_LOGE(who, "an empty tensor cannot be tiled"),
              return ge::GRAPH_FAILED);
  OP_CHECK_IF(chip.cores <= 0, OP_LOGE(who, "the number of cores is %ld", chip.cores),
              return ge::GRAPH_FAILED);
  const int64_t fitting = (chip.ub_bytes - demand.spare_bytes) * BITS_NUM / demand.bits_per_element;
  const int64_t tile = FloorAlign(fitting, kRegisterBits / demand.min_element_bits);
  OP_CHECK_IF(tile <= 0,
              OP_LOGE(who, "no tile fits in %ld bytes of UB, of which %ld must stay free",
                      chip.ub_bytes, demand.spare_bytes),
              return ge::GRAPH_FAILED);

  const int64_t cores =
      std::min(chip.cores, CeilDiv(demand.elements, kMinBitsPerCore / demand.min_element_bits));
  const int64_t share = foothill::atvoss::ShareOfCore(demand.elements, cores);
  const auto last_piece = [](int64_t whole, int64_t piece) { return (whole - 1) % piece + 1; };
  const int64_t last_share = last_piece(demand.elements, share);
  tiling = {.innerKey = kInnerKey,
            .dim0 = demand.elements,
            .ubFormer = tile,
            .blockFormer = share,
            .blockNum = CeilDiv(demand.elements, share),
            .coreNum = cores,
            .ubLoopOfFormerBlock = CeilDiv(share, tile),
            .ubLoopOfTailBlock = CeilDiv(last_share, tile),
            .ubTailOfFormerBlock = last_piece(share, tile),
            .ubTailOfTailBlock = last_piece(last_share, tile),
            .elemNum = tile};
  return ge::GRAPH_SUCCESS;
}

Chip ChipOf(const gert::TilingContext* context) {
  const auto* info = context->GetCompileInfo<ElewiseCompileInfo>();
  if (context->GetPlatformInfo() == nullptr && info != nullptr) {
    return {static_cast<int64_t>(info->coreNum), static_cast<int64_t>(info->ubSize)};
  }
  return {GetAivCoreNum(context), GetUbSize(context)};
}

bool ShapesAgree(const gert::TilingContext* context, const gert::Shape& shape) {
  const auto agrees = [&](const char* kind, size_t index, const gert::StorageShape* other) {
    if (other == nullptr || IsSameElewiseShape(other->GetStorageShape(), shape)) return true;
    OP_LOGE(context, "%s %zu has the shape %s, and the first output has %s", kind, index,
            ToString(other->GetStorageShape()).c_str(), ToString(shape).c_str());
    return false;
  };
  for (size_t i = 0; i < context->GetComputeNodeInputNum(); ++i) {
    if (!agrees("input", i, context->GetInputShape(i))) return false;
  }
  for (size_t i = 1; i < context->GetComputeNodeOutputNum(); ++i) {
    if (!agrees("output", i, context->GetOutputShape(i))) return false;
  }
  return true;
}

}  // namespace

ge::graphStatus ElewiseTiling(const ElewiseTilingParams& params, ElewiseTilingData& tiling) {
  constexpr const char* kWho = "ElewiseTiling";
  const auto found = params.computeMap.find(0);
  OP_CHECK_IF(found == params.computeMap.end(), OP_LOGE(kWho, "computeMap lacks the key 0"),
              return ge::GRAPH_FAILED);
  const ComputeParams& compute = found->second;
  OP_CHECK_IF(compute.extraSize.empty() || compute.bufferDivisor.empty() ||
                  compute.bufferDivisor[0] <= 0 || compute.minDtypeBits <= 0 ||
                  compute.minDtypeBits > kRegisterBits,
              OP_LOGE(kWho, "it needs an extraSize, a positive bufferDivisor and minDtypeBits"),
              return ge::GRAPH_FAILED);
  return Cut(kWho, {params.coreNum, params.ubSize},
             {params.shape.GetShapeSize(), compute.minDtypeBits, compute.bufferDivisor[0],
              compute.extraSize[0]},
             tiling);
}

bool IsSameElewiseShape(const gert::Shape& a, const gert::Shape& b) {
  return a == b || a.GetShapeSize() == 1 || b.GetShapeSize() == 1;
}

ge::graphStatus ElewiseBaseTiling::Fill(ElewiseTilingData& tiling, const Request& request) {
  OP_CHECK_NULL_WITH_CONTEXT(context_, context_);
  const gert::StorageShape* first_output = context_->GetOutputShape(0);
  OP_CHECK_NULL_WITH_CONTEXT(context_, first_output);
  const gert::Shape& shape = first_output->GetStorageShape();
  if (request.check_shapes && !ShapesAgree(context_, shape)) return ge::GRAPH_FAILED;
  OP_CHECK_IF(request.buffers <= 0,
              OP_LOGE(context_, "the number of buffers is %ld", request.buffers),
              return ge::GRAPH_FAILED);
  const Demand demand{CeilDiv(shape.GetShapeSize(), request.packing),
                      request.min_element_bytes * BITS_NUM,
                      request.buffers * request.max_element_bytes * BITS_NUM, request.spare_bytes};
  const ge::graphStatus status = Cut(context_->GetNodeName(), ChipOf(context_), demand, tiling);
  if (status == ge::GRAPH_SUCCESS) blocks_ = tiling.blockNum;
  return status;
}

ge::graphStatus ElewiseBaseTiling::Fill(EleBaseTilingData& tiling, const Request& request) {
  ElewiseTilingData cut;
  if (Fill(cut, request) != ge::GRAPH_SUCCESS) return ge::GRAPH_FAILED;
  tiling = {.dim0 = cut.dim0,
            .coreNum = static_cast<int32_t>(cut.coreNum),
            .ubFormer = static_cast<int32_t>(cut.ubFormer),
            .blockFormer = cut.blockFormer,
            .blockNum = cut.blockNum,
            .ubLoopOfFormerBlock = cut.ubLoopOfFormerBlock,
            .ubLoopOfTailBlock = cut.ubLoopOfTailBlock,
            .ubTailOfFormerBlock = cut.ubTailOfFormerBlock,
            .ubTailOfTailBlock = cut.ubTailOfTailBlock,
            .elemNum = cut.elemNum,
            .scheMode = DEFAULT_SCHEMODE};
  return ge::GRAPH_SUCCESS;
}

ge::graphStatus ElewiseBaseTiling::Fill(EleBaseTilingData16B& tiling, const Request& request) {
  EleBaseTilingData whole;
  if (Fill(whole, request) != ge::GRAPH_SUCCESS) return ge::GRAPH_FAILED;
  tiling = {whole.dim0, whole.coreNum, whole.ubFormer};
  return ge::GRAPH_SUCCESS;
}

ge::graphStatus ElewiseBaseTiling::FillContext(size_t scalar_capacity, const Request& request) {
  EleBaseTilingData16B head;
  if (Fill(head, request) != ge::GRAPH_SUCCESS) return ge::GRAPH_FAILED;
  gert::TilingData* data = context_->GetRawTilingData();
  OP_CHECK_NULL_WITH_CONTEXT(context_, data);
  data->SetDataSize(0);
  const bool fits = data->Append(head) == ge::GRAPH_SUCCESS;
  auto* scalars = fits ? static_cast<char*>(data->Expand(scalar_capacity)) : nullptr;
  OP_CHECK_IF(scalars == nullptr,
              OP_LOGE(context_, "the tiling data has room for only %zu bytes", data->GetCapacity()),
              return ge::GRAPH_FAILED);
  return scalars_.Place(context_, scalars, scalar_capacity);
}

}  // namespace Ops::Base
