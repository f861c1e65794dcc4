// The gradients of LayerNorm.
#pragma once

#include "foothill/ascendc/library/normalization/steps.h"

namespace AscendC {

struct LayerNormGradShapeInfo {
  DataFormat dataFormat = DataFormat::ND;
};

// The gradient of the source. `standardized` is what LayerNormGradBeta takes.
template <class T, bool kReuseSource = false>
void LayerNormGrad(const LocalTensor<T>& dst, const LocalTensor<T>& standardized,
                   const LocalTensor<T>& gradient, const LocalTensor<T>& src,
                   const LocalTensor<T>& variance, const LocalTensor<T>& mean,
                   const LocalTensor<T>& gamma, const LocalTensor<uint8_t>& scratch, T epsilon,
                   const LayerNormGradTiling& tiling, const LayerNormGradShapeInfo& format = {}) {
  using namespace foothill::ascendc;
  using Call = call::LayerNormGrad;
  if (OnCubeCore()) return;
  if (format.dataFormat != DataFormat::ND)
    foothill::abi::Fail(Call::kName, foothill::abi::Fault::kBadArgument, "the format must be ND");
  const auto layout = LayerLayout<Call, T>(tiling);
  const bool reuses = NormNeed::Reuses(sizeof(T), kReuseSource);
  const foothill::abi::StandardizeGradientInstruction what{
      Call::kName,
      layout,
      FloatsOf<Call>("outputPdX", dst),
      FloatsOf<Call>("resForGamma", standardized),
      FloatsOf<Call>("inputDy", gradient),
      FloatsOf<Call>("inputX", src),
      FloatsOf<Call>("inputMean", mean),
      FloatsOf<Call>("inputVariance", variance),
      FloatsOf<Call>("inputGamma", gamma),
      static_cast<float>(epsilon)};
  ClaimChunks(Call::kName, scratch,
              NormNeed::Gradient(layout.rows, layout.columns, sizeof(T), reuses),
              tiling.oneCalSize);
  foothill::abi::StandardizeGradient(what);
  if (reuses)
    SpendSource(Call::kName, what.src, layout.rows * layout.stride, {what.dst, what.standardized});
  FinishCall();
}

template <class T, bool kReuseSource = false>
void LayerNormGrad(const LocalTensor<T>& dst, const LocalTensor<T>& standardized,
                   const LocalTensor<T>& gradient, const LocalTensor<T>& src,
                   const LocalTensor<T>& variance, const LocalTensor<T>& mean,
                   const LocalTensor<T>& gamma, T epsilon, const LayerNormGradTiling& tiling,
                   const LayerNormGradShapeInfo& format = {}) {
  LayerNormGrad<T, kReuseSource>(dst, standardized, gradient, src, variance, mean, gamma,
                                 foothill::ascendc::VectorStackScratch(), epsilon, tiling, format);
}

template <class T, bool kReuseSource = false>
void LayerNormGradBeta(const LocalTensor<T>& gamma_gradient, const LocalTensor<T>& beta_gradient,
                       const LocalTensor<T>& standardized, const LocalTensor<T>& gradient,
                       const LocalTensor<uint8_t>& scratch, const LayerNormGradBetaTiling& tiling) {
  using namespace foothill::ascendc;
  using Call = call::LayerNormGradBeta;
  if (OnCubeCore()) return;
  const auto layout = LayerLayout<Call, T>(tiling);
  const bool reuses = NormNeed::Reuses(sizeof(T), kReuseSource);
  const foothill::abi::ColumnSumsInstruction what{Call::kName,
                                                  layout,
                                                  FloatsOf<Call>("outputPdBeta", beta_gradient),
                                                  FloatsOf<Call>("outputPdGamma", gamma_gradient),
                                                  FloatsOf<Call>("inputDy", gradient),
                                                  FloatsOf<Call>("resForGamma", standardized)};
  NormNeed need = NormNeed::ParameterGradient(layout.rows, layout.columns, sizeof(T));
  if (reuses) need.temporaries = 0;
  ClaimChunks(Call::kName, scratch, need, tiling.oneCalSize);
  foothill::abi::SumColumns(what);
  if (reuses)
    SpendSource(Call::kName, what.a, layout.rows * layout.stride, {what.sums, what.products});
  FinishCall();
}

template <class T, bool kReuseSource = false>
void LayerNormGradBeta(const LocalTensor<T>& gamma_gradient, const LocalTensor<T>& beta_gradient,
                       const LocalTensor<T>& standardized, const LocalTensor<T>& gradient,
                       const LayerNormGradBetaTiling& tiling) {
  LayerNormGradBeta<T, kReuseSource>(gamma_gradient, beta_gradient, standardized, gradient,
                                     foothill::ascendc::VectorStackScratch(), tiling);
}

}  // namespace AscendC
