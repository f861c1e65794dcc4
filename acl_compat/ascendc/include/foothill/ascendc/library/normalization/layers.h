// The normalizations of each row: LayerNorm, Normalize, DeepNorm and RmsNorm.
#pragma once

#include "foothill/ascendc/library/normalization/steps.h"
#include "foothill/ascendc/library/reduce/pattern_names.h"

namespace AscendC {

struct LayerNormConfig {
  bool isNoBeta = false;
  bool isNoGamma = false;
  bool isOnlyOutput = false;
  bool isOutputRstd = true;  // Else the variance, which only dav-3510 gives.
};
inline constexpr LayerNormConfig LNCFG_NORM = {};

struct LayerNormPara {
  uint32_t aLength;  // Rows.
  uint32_t rLength;
  uint32_t rLengthWithPadding;
};

struct NormalizeConfig {
  ReducePattern reducePattern = ReducePattern::AR;
  int32_t aLength = -1;  // The rows, if they are known when compiling.
  bool isNoBeta = false;
  bool isNoGamma = false;
  bool isOnlyOutput = false;
};
inline constexpr NormalizeConfig NLCFG_NORM = {};
inline constexpr NormalizeConfig NLCFG_NOBETA = {ReducePattern::AR, -1, true, false};
inline constexpr NormalizeConfig NLCFG_NOGAMMA = {ReducePattern::AR, -1, false, true};
inline constexpr NormalizeConfig NLCFG_NOOPT = {ReducePattern::AR, -1, true, true};

struct NormalizePara {
  uint32_t aLength;
  uint32_t rLength;
  uint32_t rLengthWithPadding;
};

}  // namespace AscendC

namespace foothill::ascendc {

// For the calls that take a shape [A, R] and a config.
template <class Call, class U, class T, class Config, class Shape>
abi::StandardizeInstruction DescribeConfiguredNorm(const AscendC::LocalTensor<T>& dst,
                                                   const AscendC::LocalTensor<T>& src,
                                                   const AscendC::LocalTensor<U>& gamma,
                                                   const AscendC::LocalTensor<U>& beta,
                                                   float epsilon, const Config& config,
                                                   const Shape& shape) {
  RequireType(Call::kName, ElementType<Call, U>(), SetOf(ElementType<Call, T>()) | kF32);
  InRange(Call::kName, "the config's isOnlyOutput", config.isOnlyOutput, 0, 0);
  RequireWholeBlocks(Call::kName, "rLengthWithPadding", shape.rLengthWithPadding, sizeof(T));
  abi::StandardizeInstruction what{
      Call::kName,
      {shape.aLength, shape.rLength, shape.rLength, shape.rLengthWithPadding},
      FloatsOf<Call>("output", dst),
      FloatsOf<Call>("inputX", src),
      epsilon};
  if (!config.isNoGamma) what.gamma = FloatsOf<Call>("gamma", gamma);
  if (!config.isNoBeta) what.beta = FloatsOf<Call>("beta", beta);
  return what;
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T, bool kReuseSource = false>
void LayerNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean,
               const LocalTensor<T>& variance, const LocalTensor<T>& src,
               const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               const LocalTensor<uint8_t>& scratch, const T epsilon,
               const LayerNormTiling& tiling) {
  using namespace foothill::ascendc;
  using Call = call::LayerNorm;
  if (OnCubeCore()) return;
  const auto layout = LayerLayout<Call, T>(tiling);
  ClaimChunks(Call::kName, scratch,
              StandardNeedOf(layout.rows, layout.columns, sizeof(T), kReuseSource),
              tiling.oneTmpSize);
  RunStandardize(
      {Call::kName, layout, FloatsOf<Call>("output", dst), FloatsOf<Call>("inputX", src),
       static_cast<float>(epsilon), FloatsOf<Call>("gamma", gamma), FloatsOf<Call>("beta", beta),
       FloatsOf<Call>("outputMean", mean), FloatsOf<Call>("outputVariance", variance)},
      kReuseSource);
}

template <class T, bool kReuseSource = false>
void LayerNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean,
               const LocalTensor<T>& variance, const LocalTensor<T>& src,
               const LocalTensor<T>& gamma, const LocalTensor<T>& beta, const T epsilon,
               const LayerNormTiling& tiling) {
  LayerNorm<T, kReuseSource>(dst, mean, variance, src, gamma, beta,
                             foothill::ascendc::VectorStackScratch(), epsilon, tiling);
}

// `spread` gets the inverse of the deviation or, if the config says so, the variance.
template <class U, class T, bool kReuseSource = false, const LayerNormConfig& kConfig = LNCFG_NORM>
void LayerNorm(const LocalTensor<T>& dst, const LocalTensor<float>& mean,
               const LocalTensor<float>& spread, const LocalTensor<T>& src,
               const LocalTensor<U>& gamma, const LocalTensor<U>& beta, const float epsilon,
               const LocalTensor<uint8_t>& scratch, const LayerNormPara& shape,
               const LayerNormSeparateTiling& tiling) {
  using namespace foothill::ascendc;
  using Call = call::LayerNorm;
  if (OnCubeCore()) return;
  if (!OnDav3510()) InRange(Call::kName, "the config's isOutputRstd", kConfig.isOutputRstd, 1, 1);
  InRange(Call::kName, "the tiling's rLength", tiling.rLength, shape.rLength,
          Std::max(shape.rLength, shape.rLengthWithPadding));
  auto what = DescribeConfiguredNorm<Call>(dst, src, gamma, beta, epsilon, kConfig, shape);
  what.mean = FloatsOf<Call>("outputMean", mean);
  (kConfig.isOutputRstd ? what.inverse_deviation : what.variance) =
      FloatsOf<Call>("outputRstd", spread);
  const auto bounds = NormBounds::SeparateLayerNorm(shape.aLength, shape.rLength, sizeof(U));
  ClaimRowScratch(Call::kName, scratch, bounds.least, bounds.most);
  RunStandardize(what);
}

template <class U, class T, bool kReuseSource = false, const LayerNormConfig& kConfig = LNCFG_NORM>
void LayerNorm(const LocalTensor<T>& dst, const LocalTensor<float>& mean,
               const LocalTensor<float>& spread, const LocalTensor<T>& src,
               const LocalTensor<U>& gamma, const LocalTensor<U>& beta, const float epsilon,
               const LayerNormPara& shape, const LayerNormSeparateTiling& tiling) {
  LayerNorm<U, T, kReuseSource, kConfig>(dst, mean, spread, src, gamma, beta, epsilon,
                                         foothill::ascendc::VectorStackScratch(), shape, tiling);
}

template <class U, class T, bool kReuseSource = false, const NormalizeConfig& kConfig = NLCFG_NORM>
void Normalize(const LocalTensor<T>& dst, const LocalTensor<float>& inverse_deviation,
               const LocalTensor<float>& mean, const LocalTensor<float>& variance,
               const LocalTensor<T>& src, const LocalTensor<U>& gamma, const LocalTensor<U>& beta,
               const LocalTensor<uint8_t>& scratch, const float epsilon,
               const NormalizePara& shape) {
  using namespace foothill::ascendc;
  using Call = call::Normalize;
  if (OnCubeCore()) return;
  if (kConfig.reducePattern != ReducePattern::AR) {
    foothill::abi::Fail(Call::kName, foothill::abi::Fault::kBadArgument,
                        "the config's reducePattern must be AR");
  }
  if (kConfig.aLength != -1)
    InRange(Call::kName, "the config's aLength", kConfig.aLength, shape.aLength, shape.aLength);
  auto what = DescribeConfiguredNorm<Call>(dst, src, gamma, beta, epsilon, kConfig, shape);
  what.moments_given = true;
  what.mean = FloatsOf<Call>("inputMean", mean);
  what.variance = FloatsOf<Call>("inputVariance", variance);
  what.inverse_deviation = FloatsOf<Call>("outputRstd", inverse_deviation);
  const auto bounds = NormBounds::Normalize(shape.aLength, shape.rLength, sizeof(U));
  ClaimRowScratch(Call::kName, scratch, bounds.least, bounds.most);
  RunStandardize(what);
}

template <class U, class T, bool kReuseSource = false, const NormalizeConfig& kConfig = NLCFG_NORM>
void Normalize(const LocalTensor<T>& dst, const LocalTensor<float>& inverse_deviation,
               const LocalTensor<float>& mean, const LocalTensor<float>& variance,
               const LocalTensor<T>& src, const LocalTensor<U>& gamma, const LocalTensor<U>& beta,
               const float epsilon, const NormalizePara& shape) {
  Normalize<U, T, kReuseSource, kConfig>(dst, inverse_deviation, mean, variance, src, gamma, beta,
                                         foothill::ascendc::VectorStackScratch(), epsilon, shape);
}

// The LayerNorm of alpha * src + sublayer. The vendor calls `variance` rstdLocal.
template <class T, bool kReuseSource = false, bool kBasicBlock = false>
void DeepNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
              const LocalTensor<T>& src, const LocalTensor<T>& sublayer, const LocalTensor<T>& beta,
              const LocalTensor<T>& gamma, const LocalTensor<uint8_t>& scratch, const T alpha,
              const T epsilon, const DeepNormTiling& tiling) {
  using namespace foothill::ascendc;
  using Call = call::DeepNorm;
  if (OnCubeCore()) return;
  const auto layout = LayerLayout<Call, T>(tiling);
  if (!OnDav3510()) InRange(Call::kName, "the tiling's hLength", layout.columns, 1, 2040);
  if (kBasicBlock) RequireBasicBlock(Call::kName, layout.rows, layout.counted);
  foothill::abi::StandardizeInstruction what{Call::kName,
                                             layout,
                                             FloatsOf<Call>("dst", dst),
                                             FloatsOf<Call>("src", src),
                                             static_cast<float>(epsilon),
                                             FloatsOf<Call>("gamma", gamma),
                                             FloatsOf<Call>("beta", beta),
                                             FloatsOf<Call>("mean", mean),
                                             FloatsOf<Call>("rstd", variance)};
  what.residual = FloatsOf<Call>("gx", sublayer);
  what.src_weight = static_cast<float>(alpha);
  ClaimChunks(Call::kName, scratch,
              StandardNeedOf(layout.rows, layout.columns, sizeof(T), kReuseSource),
              tiling.oneTmpSize);
  RunStandardize(what, kReuseSource);
}

template <class T, bool kReuseSource = false, bool kBasicBlock = false>
void DeepNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
              const LocalTensor<T>& src, const LocalTensor<T>& sublayer, const LocalTensor<T>& beta,
              const LocalTensor<T>& gamma, const T alpha, const T epsilon,
              const DeepNormTiling& tiling) {
  DeepNorm<T, kReuseSource, kBasicBlock>(dst, mean, variance, src, sublayer, beta, gamma,
                                         foothill::ascendc::VectorStackScratch(), alpha, epsilon,
                                         tiling);
}

template <class T, bool kBasicBlock = false>
void RmsNorm(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& gamma,
             const LocalTensor<uint8_t>& scratch, const T epsilon, const RmsNormTiling& tiling) {
  using namespace foothill::ascendc;
  using Call = call::RmsNorm;
  if (OnCubeCore()) return;
  const auto layout = LayerLayout<Call, T>(tiling);
  if (kBasicBlock) RequireBasicBlock(Call::kName, layout.rows, layout.columns);
  foothill::abi::StandardizeInstruction what{Call::kName,
                                             layout,
                                             FloatsOf<Call>("dst", dst),
                                             FloatsOf<Call>("src", src),
                                             static_cast<float>(epsilon),
                                             FloatsOf<Call>("gamma", gamma)};
  what.centered = false;
  ClaimChunks(Call::kName, scratch, NormNeed::Rms(layout.rows, layout.columns, sizeof(T)),
              tiling.mainBshLength);
  RunStandardize(what);
}

template <class T, bool kBasicBlock = false>
void RmsNorm(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& gamma,
             const T epsilon, const RmsNormTiling& tiling) {
  RmsNorm<T, kBasicBlock>(dst, src, gamma, foothill::ascendc::VectorStackScratch(), epsilon,
                          tiling);
}

}  // namespace AscendC
