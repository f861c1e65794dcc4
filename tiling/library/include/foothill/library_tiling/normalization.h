// Normalization, for host code. A request that cannot be met is explained on stderr. It gives
// false, sizes of 0, or a tiling with empty chunks, on which the kernel faults.
#pragma once

#include <cstring>

#include "foothill/library_tiling/normalization_chunks.h"

namespace foothill::ascendc {

inline NormNeed LayerNeed(const NormRequest& shape, uint32_t element_bytes, bool may_reuse) {
  return NormNeed::Standard(shape.Rows(), shape[2], NormNeed::Reuses(element_bytes, may_reuse));
}

inline uint32_t PaddedLength(uint32_t length, uint32_t element_bytes) {
  const uint32_t block = element_bytes == 2 ? 16 : 8;
  return (length + block - 1) / block * block;
}

// Of a shape [N, C, H, W].
inline NormNeed GroupNeed(NormRequest& shape, uint32_t element_bytes, bool may_reuse,
                          uint32_t groups) {
  shape.Require(groups != 0 && shape[1] % groups == 0, "groupNum must divide C");
  return NormNeed::Standard(
      shape[0] * groups,
      shape ? shape[1] / groups * PaddedLength(shape[2] * shape[3], element_bytes) : 0,
      NormNeed::Reuses(element_bytes, may_reuse));
}

// Its lines are the columns of [B, S * H].
inline NormNeed BatchNeed(NormRequest& shape, const ge::Shape& original, bool basic_block) {
  const auto batch = static_cast<uint32_t>(original.GetDim(0));
  const uint32_t columns = shape[1] * shape[2];
  shape.Require(batch >= 1 && batch <= shape[0], "the original B must be from 1 to B");
  shape.RequireWholeBlocks(columns);
  if (basic_block) shape.RequireBasicBlock(batch, columns);
  return NormNeed::Standard(columns, batch, false);
}

inline float ReciprocalOf(uint32_t count) { return 1 / static_cast<float>(count); }

}  // namespace foothill::ascendc

namespace AscendC {

// The shape is [B, S, H, H before padding].
inline void GetLayerNormMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                      bool reuse_source, uint32_t& most, uint32_t& least) {
  const foothill::ascendc::NormRequest request(__func__, shape, 3, element_bytes);
  request.Report(LayerNeed(request, element_bytes, reuse_source), 1, most, least);
}

inline void GetLayerNormNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes,
                                     uint32_t element_bytes, bool reuse_source,
                                     tiling::LayerNormTiling& tiling) {
  using namespace foothill::ascendc;
  NormRequest request(__func__, shape, 3, element_bytes);
  request.FillLayerShape(request.Unpadded(), tiling);
  const NormNeed need = LayerNeed(request, element_bytes, reuse_source);
  FillStandardChunks(need, request.ChunkLines(need, scratch_bytes), scratch_bytes, tiling);
  tiling.lastDimValueBack = ReciprocalOf(tiling.originalHLength);
}

// The vendor's older spelling.
inline void GetLayerNormNDTillingInfo(const TensorShape& shape, uint32_t scratch_bytes,
                                      uint32_t element_bytes, bool reuse_source,
                                      tiling::LayerNormTiling& tiling) {
  GetLayerNormNDTilingInfo(shape, scratch_bytes, element_bytes, reuse_source, tiling);
}

// The shape is [A, R].
inline void GetLayerNormMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                      bool /*reuse_source*/, bool /*inverse_deviation*/,
                                      bool only_output, uint32_t& most, uint32_t& least) {
  using namespace foothill::ascendc;
  NormRequest request(__func__, shape, 2, element_bytes);
  request.Require(!only_output, "isOnlyOutput must be false");
  NormBounds bounds = NormBounds::SeparateLayerNorm(request[0], request[1], element_bytes);
  // Many short rows need room for their means as well.
  bounds.least = std::max(bounds.least, NormNeed::Bytes(2 * NormNeed::InBlocks(request[0])));
  request.Report(bounds, most, least);
}

inline void GetLayerNormNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes,
                                     uint32_t element_bytes, bool /*reuse_source*/,
                                     bool /*inverse_deviation*/,
                                     tiling::LayerNormSeparateTiling& tiling) {
  using namespace foothill::ascendc;
  NormRequest request(__func__, shape, 2, element_bytes);
  const NormNeed need{request[0], static_cast<uint32_t>(NormNeed::InBlocks(request[1])), 2,
                      NormNeed::InBlocks(request[0])};
  tiling = {};
  FillRowChunks(need, request.ChunkLines(need, scratch_bytes), scratch_bytes, tiling);
  if (!request) return;
  tiling.aLength = request[0];
  tiling.rLength = request[1];
  tiling.arCurLength = tiling.inputRoundSize;
  tiling.aCurLength = tiling.meanVarRoundSize;
  tiling.rValueBack = ReciprocalOf(tiling.rLength);
  // The device adds by halves: the head is a power of two, and at least one repeat.
  for (tiling.rHeadLength = 64; tiling.rHeadLength <= tiling.rLength / 2; tiling.rHeadLength *= 2)
    ++tiling.halfAddRepeatTimes;
  const uint32_t power = tiling.rHeadLength * (tiling.rHeadLength < tiling.rLength ? 2 : 1);
  tiling.k2Rec = ReciprocalOf(power);
  tiling.k2RRec = static_cast<float>(power) * tiling.rValueBack;
}

inline void GetNormalizeMaxMinTmpSize(const TensorShape& shape, uint32_t parameter_bytes,
                                      uint32_t element_bytes, bool /*reuse_source*/,
                                      bool /*inverse_deviation*/, bool only_output, uint32_t& most,
                                      uint32_t& least) {
  using namespace foothill::ascendc;
  NormRequest request(__func__, shape, 2, element_bytes);
  request.Require(!only_output, "isOnlyOutput must be false");
  request.Require(parameter_bytes == element_bytes || parameter_bytes == sizeof(float),
                  "gamma and beta must be floats, or of the source's type");
  request.Report(NormBounds::Normalize(request[0], request[1], parameter_bytes), most, least);
}

inline void GetLayerNormGradMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                          bool reuse_source, uint32_t& most, uint32_t& least) {
  using namespace foothill::ascendc;
  const NormRequest request(__func__, shape, 3, element_bytes);
  const NormNeed need = NormNeed::Gradient(request.Rows(), request[2], element_bytes,
                                           NormNeed::Reuses(element_bytes, reuse_source));
  const auto bytes_for = [&](uint64_t elements) {
    return NormNeed::Bytes(need.temporaries * elements * element_bytes / 4);
  };
  request.Report({std::max(need.BytesFor(1), bytes_for(need.lines)),
                  bytes_for(uint64_t{need.lines} * need.length)},
                 most, least);
}

inline void GetLayerNormGradNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes,
                                         uint32_t element_bytes, bool reuse_source,
                                         tiling::LayerNormGradTiling& tiling) {
  using namespace foothill::ascendc;
  NormRequest request(__func__, shape, 3, element_bytes);
  request.FillLayerShape(request.Unpadded(), tiling);
  const NormNeed need = NormNeed::Gradient(request.Rows(), request[2], element_bytes,
                                           NormNeed::Reuses(element_bytes, reuse_source));
  const NormChunks chunks(need, request.ChunkLines(need, scratch_bytes));
  tiling.stackBufferSize = scratch_bytes;
  tiling.oneCalSize = tiling.tmpTensorBSHSize = tiling.pdVarTensorSize = tiling.pdMeanTensorSize =
      tiling.x1TensorSize = tiling.x2TensorSize = tiling.x3TensorSize = tiling.tmpTensorSize =
          tiling.tmpTensor1Size = tiling.tmpTensor2Size = chunks.elements;
  tiling.nohCalSize = chunks.lines;
  tiling.loopNum = chunks.whole;
  tiling.tailSize = chunks.tail_elements;
  tiling.nohTailSize = chunks.tail_lines;
  // Those that the call does without come last, and start at 0.
  uint32_t index = 0;
  for (uint32_t* start : {&tiling.tmpTensorBSHPos, &tiling.pdVarTensorPos, &tiling.pdMeanTensorPos,
                          &tiling.x3TensorPos, &tiling.x1TensorPos, &tiling.x2TensorPos,
                          &tiling.tmpTensorPos, &tiling.tmpTensor1Pos, &tiling.tmpTensor2Pos}) {
    *start = index < need.temporaries ? index++ * chunks.elements : 0;
  }
  // These two hold the bits of floats.
  const float once = ReciprocalOf(tiling.originalHLength);
  const float twice = 2 * once;
  std::memcpy(&tiling.lastDimValueBack, &once, sizeof(float));
  std::memcpy(&tiling.lastDimValueBackMulTwo, &twice, sizeof(float));
}

inline void GetLayerNormGradBetaMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                              bool reuse_source, uint32_t& most, uint32_t& least) {
  using namespace foothill::ascendc;
  const NormRequest request(__func__, shape, 3, element_bytes);
  const uint32_t temporaries = element_bytes == 2 ? 4 : reuse_source ? 1 : 2;
  request.Report({request.Rows(), request[2], temporaries, 0}, 1, most, least);
}

inline void GetLayerNormGradBetaNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes,
                                             uint32_t element_bytes, bool /*reuse_source*/,
                                             tiling::LayerNormGradBetaTiling& tiling) {
  using namespace foothill::ascendc;
  NormRequest request(__func__, shape, 3, element_bytes);
  tiling = {};
  request.FillLayerShape(request.Unpadded(), tiling);
  const NormNeed need = NormNeed::ParameterGradient(request.Rows(), request[2], element_bytes);
  const NormChunks chunks(need, request.ChunkLines(need, scratch_bytes));
  tiling.stackBufferSize = scratch_bytes / 4;
  tiling.bsLength = need.lines;
  tiling.bshLength = need.lines * need.length;
  tiling.oneCalSize = tiling.bshCurLength = chunks.elements;
  tiling.bsCurLength = chunks.lines;
  tiling.numberOfTmpBuf = need.temporaries;
  tiling.loopRound = chunks.whole;
  tiling.inputTailSize = chunks.tail_elements;
  tiling.inputTailPos = chunks.whole * chunks.elements;
  tiling.bsTailSize = chunks.tail_lines;
  if (element_bytes == sizeof(float)) return;
  tiling.betaTempTensorPos = need.length;
  tiling.inputDyTmpTensorPos = 2 * need.length;
  tiling.resForGammaTmpTensorPos = 2 * need.length + chunks.elements;
}

inline bool GetDeepNormMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                     bool reuse_source, bool basic_block, uint32_t& most,
                                     uint32_t& least) {
  foothill::ascendc::NormRequest request(__func__, shape, 3, element_bytes);
  if (basic_block) request.RequireBasicBlock(request.Rows(), request[2]);
  return request.Report(LayerNeed(request, element_bytes, reuse_source), basic_block ? 8 : 1, most,
                        least);
}

inline bool GetDeepNormTilingInfo(const TensorShape& shape, const TensorShape& original,
                                  uint32_t scratch_bytes, uint32_t element_bytes, bool reuse_source,
                                  bool basic_block, tiling::DeepNormTiling& tiling) {
  using namespace foothill::ascendc;
  NormRequest request(__func__, shape, 3, element_bytes);
  request.FillLayerShape(request.UnpaddedIn(original), tiling);
  request.Require(tiling.hLength <= 2040, "H must be at most 2040");
  if (basic_block) {
    request.RequireBasicBlock(request.Rows(), tiling.hLength);
    request.Require(tiling.originalHLength == tiling.hLength, "a basic block has no padding");
  }
  const NormNeed need = LayerNeed(request, element_bytes, reuse_source);
  FillStandardChunks(need, request.ChunkLines(need, scratch_bytes, basic_block ? 8 : 1),
                     scratch_bytes, tiling);
  tiling.lastDimValueBack = ReciprocalOf(tiling.originalHLength);
  return static_cast<bool>(request);
}

inline bool GetRmsNormMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                    uint32_t& most, uint32_t& least, bool basic_block = false) {
  using namespace foothill::ascendc;
  NormRequest request(__func__, shape, 3, element_bytes);
  if (basic_block) request.RequireBasicBlock(request.Rows(), request[2]);
  return request.Report(NormNeed::Rms(request.Rows(), request[2], element_bytes), 1, most, least);
}

inline bool GetRmsNormTilingInfo(const TensorShape& shape, const TensorShape& original,
                                 uint32_t scratch_bytes, uint32_t element_bytes,
                                 tiling::RmsNormTiling& tiling, bool basic_block = false) {
  using namespace foothill::ascendc;
  NormRequest request(__func__, shape, 3, element_bytes);
  request.FillLayerShape(request.UnpaddedIn(original), tiling);
  if (basic_block) request.RequireBasicBlock(request.Rows(), tiling.hLength);
  const NormNeed need = NormNeed::Rms(request.Rows(), request[2], element_bytes);
  // A row is a repeat of one instruction.
  const NormChunks chunks(need,
                          std::min<uint32_t>(request.ChunkLines(need, scratch_bytes), UINT8_MAX));
  tiling.reciprocalOfHLength = ReciprocalOf(tiling.originalHLength);
  tiling.mainBshLength = chunks.elements;
  tiling.mainBsLength = chunks.lines;
  tiling.mainBsLengthAlign = static_cast<uint32_t>(NormNeed::InBlocks(chunks.lines));
  tiling.loopRound = chunks.whole;
  tiling.inputTailPos = chunks.whole * chunks.elements;
  tiling.tailBshLength = chunks.tail_elements;
  tiling.tailBsLength = chunks.tail_lines;
  return static_cast<bool>(request);
}

inline void GetGroupNormMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                      bool reuse_source, uint32_t groups, uint32_t& most,
                                      uint32_t& least) {
  foothill::ascendc::NormRequest request(__func__, shape, 4, element_bytes);
  request.Report(GroupNeed(request, element_bytes, reuse_source, groups), 1, most, least);
}

inline void GetGroupNormNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes,
                                     uint32_t element_bytes, bool reuse_source, uint32_t groups,
                                     tiling::GroupNormTiling& tiling) {
  using namespace foothill::ascendc;
  NormRequest request(__func__, shape, 4, element_bytes);
  const NormNeed need = GroupNeed(request, element_bytes, reuse_source, groups);
  tiling.n = request[0];
  tiling.c = request[1];
  tiling.hw = request[2] * request[3];
  tiling.g = groups;
  tiling.d = request ? tiling.c / groups : 0;
  tiling.hwAlignSize = PaddedLength(tiling.hw, element_bytes);
  tiling.dhwAlignSize = need.length;
  FillStandardChunks(need, request.ChunkLines(need, scratch_bytes), scratch_bytes, tiling);
  tiling.factor = ReciprocalOf(tiling.d * tiling.hw);
  tiling.smallShape = need.length <= 64;
}

inline bool GetBatchNormMaxMinTmpSize(const TensorShape& shape, const TensorShape& original,
                                      uint32_t element_bytes, bool /*reuse_source*/, uint32_t& most,
                                      uint32_t& least, bool basic_block = false) {
  using namespace foothill::ascendc;
  NormRequest request(__func__, shape, 3, element_bytes);
  return request.Report(BatchNeed(request, original, basic_block),
                        basic_block ? 64 : PaddedLength(1, element_bytes), most, least);
}

inline bool GetBatchNormNDTilingInfo(const TensorShape& shape, const TensorShape& original,
                                     uint32_t scratch_bytes, uint32_t element_bytes,
                                     bool /*reuse_source*/, tiling::BatchNormTiling& tiling,
                                     bool basic_block = false) {
  using namespace foothill::ascendc;
  NormRequest request(__func__, shape, 3, element_bytes);
  const NormNeed need = BatchNeed(request, original, basic_block);
  const uint32_t columns =
      request.ChunkLines(need, scratch_bytes, basic_block ? 64 : PaddedLength(1, element_bytes));
  tiling.bshCurLength = FillChunks(need, columns, scratch_bytes, tiling).elements;
  tiling.inputTailPos = tiling.meanVarTailPos;  // A chunk of columns starts in the first row.
  tiling.originalBLength = need.length;
  tiling.meanTmpTensorPos = 0;
  tiling.varianceTmpTensorPos = need.lines;
  tiling.shCurLength = columns;
  tiling.firstDimValueBack = ReciprocalOf(need.length);
  tiling.castHalfRepStride = need.lines / 16;
  tiling.shCurLengthBlockNum = columns / 8;
  tiling.castHalfOutRepStride = columns / 16;
  return static_cast<bool>(request);
}

inline void GetWelfordUpdateMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                          uint32_t moment_bytes, bool reuse_source,
                                          bool /*in_place*/, uint32_t& most, uint32_t& least) {
  using namespace foothill::ascendc;
  NormRequest request(__func__, shape, 2, element_bytes);
  request.Require(moment_bytes == sizeof(float), "means and variances must be floats");
  request.Report(NormBounds::WelfordUpdate(request.Rows(), element_bytes, reuse_source), most,
                 least);
}

inline void GetWelfordFinalizeMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                            bool /*reuse_source*/, uint32_t& most,
                                            uint32_t& least) {
  using namespace foothill::ascendc;
  const NormRequest request(__func__, shape, 1, element_bytes);
  request.Report(NormBounds::WelfordFinalize(request[0]), most, least);
}

}  // namespace AscendC
