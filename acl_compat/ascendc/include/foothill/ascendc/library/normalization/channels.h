// BatchNorm and GroupNorm, which have one gamma and one beta for each row.
#pragma once

#include "foothill/ascendc/library/normalization/steps.h"

namespace AscendC {

// Normalizes each column of [B, S * H].
template <class T, bool kReuseSource = false, bool kBasicBlock = false>
void BatchNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean,
               const LocalTensor<T>& variance, const LocalTensor<T>& src,
               const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               const LocalTensor<uint8_t>& scratch, const T epsilon,
               const BatchNormTiling& tiling) {
  using namespace foothill::ascendc;
  using Call = call::BatchNorm;
  if (OnCubeCore()) return;
  const uint32_t rows =
      InRange(Call::kName, "the tiling's originalBLength", tiling.originalBLength, 1, UINT32_MAX);
  const uint32_t columns = tiling.meanVarSize;
  RequireWholeBlocks(Call::kName, "S * H", columns, sizeof(T));
  if (kBasicBlock) RequireBasicBlock(Call::kName, rows, columns);
  foothill::abi::StandardizeInstruction what{Call::kName,
                                             {rows, columns, columns, columns},
                                             FloatsOf<Call>("output", dst),
                                             FloatsOf<Call>("inputX", src),
                                             static_cast<float>(epsilon),
                                             FloatsOf<Call>("gamma", gamma),
                                             FloatsOf<Call>("beta", beta),
                                             FloatsOf<Call>("outputMean", mean),
                                             FloatsOf<Call>("outputVariance", variance)};
  what.over = foothill::abi::StandardizeInstruction::Over::kColumn;
  what.channels = rows;
  ClaimChunks(Call::kName, scratch, StandardNeedOf(columns, rows, sizeof(T), false),
              tiling.oneTmpSize);
  RunStandardize(what);
}

template <class T, bool kReuseSource = false, bool kBasicBlock = false>
void BatchNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean,
               const LocalTensor<T>& variance, const LocalTensor<T>& src,
               const LocalTensor<T>& gamma, const LocalTensor<T>& beta, const T epsilon,
               const BatchNormTiling& tiling) {
  BatchNorm<T, kReuseSource, kBasicBlock>(dst, mean, variance, src, gamma, beta,
                                          foothill::ascendc::VectorStackScratch(), epsilon, tiling);
}

// Normalizes groups of the channels of [N, C, H * W]. Each channel is padded to whole blocks.
template <class T, bool kReuseSource = false>
void GroupNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean,
               const LocalTensor<T>& variance, const LocalTensor<T>& src,
               const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               const LocalTensor<uint8_t>& scratch, const T epsilon,
               const GroupNormTiling& tiling) {
  using namespace foothill::ascendc;
  using Call = call::GroupNorm;
  if (OnCubeCore()) return;
  RequireWholeBlocks(Call::kName, "the tiling's hwAlignSize", tiling.hwAlignSize, sizeof(T));
  foothill::abi::StandardizeInstruction what{
      Call::kName,
      {tiling.n * tiling.c, tiling.hwAlignSize, tiling.hw, tiling.hwAlignSize},
      FloatsOf<Call>("output", dst),
      FloatsOf<Call>("inputX", src),
      static_cast<float>(epsilon),
      FloatsOf<Call>("gamma", gamma),
      FloatsOf<Call>("beta", beta),
      FloatsOf<Call>("outputMean", mean),
      FloatsOf<Call>("outputVariance", variance)};
  what.over = foothill::abi::StandardizeInstruction::Over::kRowGroup;
  what.channels = InRange(Call::kName, "the tiling's c", tiling.c, 1, UINT32_MAX);
  what.group_rows = tiling.d;
  ClaimChunks(
      Call::kName, scratch,
      StandardNeedOf(tiling.n * tiling.g, tiling.d * tiling.hwAlignSize, sizeof(T), kReuseSource),
      tiling.oneTmpSize);
  RunStandardize(what, kReuseSource);
}

template <class T, bool kReuseSource = false>
void GroupNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean,
               const LocalTensor<T>& variance, const LocalTensor<T>& src,
               const LocalTensor<T>& gamma, const LocalTensor<T>& beta, const T epsilon,
               const GroupNormTiling& tiling) {
  GroupNorm<T, kReuseSource>(dst, mean, variance, src, gamma, beta,
                             foothill::ascendc::VectorStackScratch(), epsilon, tiling);
}

}  // namespace AscendC
