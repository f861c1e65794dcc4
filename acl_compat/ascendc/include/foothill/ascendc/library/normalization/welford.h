// The mean and the variance of a row that comes in parts, by Welford's method.
#pragma once

#include "foothill/ascendc/library/normalization/steps.h"

namespace AscendC {

struct WelfordUpdateConfig {
  constexpr WelfordUpdateConfig(bool in_place) : isInplace(in_place) {}

  bool isInplace;  // Whether the moments beyond abComputeLength are copied.
};
inline constexpr WelfordUpdateConfig WFUPDATE_DEFAULT_CFG = {false};

struct WelfordUpdateParam {
  uint32_t rnLength;
  uint32_t abLength;
  uint32_t abComputeLength;
  float nRec;  // One over the number of parts, this one included.
};

struct WelfordFinalizeConfig {
  constexpr WelfordFinalizeConfig(bool corrected) : isCorrection(corrected) {}

  bool isCorrection;  // Only for dav-3510.
};
inline constexpr WelfordFinalizeConfig WFFINALIZE_DEFAULT_CFG = {false};

struct WelfordFinalizePara {
  uint32_t rnLength;  // Parts.
  uint32_t abLength;  // Elements in a part.
  uint32_t headCount;
  uint32_t headCountLength;
  uint32_t tailCount;
  uint32_t tailCountLength;
  float abRec;
  float rRec;  // One over the length of the whole row.
  float rRecWithCorrection = 0;
};

}  // namespace AscendC

namespace foothill::ascendc {

// `counts` is null for the form that has none.
template <bool kCorrected>
void RunWelfordFinalize(const FloatTensor& mean, const FloatTensor& variance,
                        const FloatTensor& means, const FloatTensor& squares,
                        const AscendC::LocalTensor<int32_t>* counts, const Scratch& scratch,
                        const AscendC::WelfordFinalizePara& parts) {
  using Call = call::WelfordFinalize;
  if (OnCubeCore()) return;
  if (!OnDav3510()) InRange(Call::kName, "the config's isCorrection", kCorrected, 0, 0);
  RequireWholeBlocks(Call::kName, "abLength", parts.abLength, sizeof(float));
  abi::MomentsMergeInstruction merge{
      Call::kName,
      parts.abLength,
      FloatsOf<Call>("outputMean", mean),
      FloatsOf<Call>("outputVariance", variance),
      {FloatsOf<Call>("inputMean", means), FloatsOf<Call>("inputVariance", squares)},
      parts.rRec,
      kCorrected ? parts.rRecWithCorrection : parts.rRec};
  if (counts != nullptr) {
    merge.has_counts = true;
    merge.counts = AddressOf(*counts);
  } else {
    InRange(Call::kName, "headCountLength + tailCountLength",
            int64_t{parts.headCountLength} + parts.tailCountLength, parts.abLength, parts.abLength);
    if (parts.tailCountLength != 0 && !OnDav3510())
      InRange(Call::kName, "tailCount", parts.tailCount, 1, UINT32_MAX);
    merge.head_series = parts.headCountLength;
    merge.head_count = parts.headCount;
    merge.tail_count = parts.tailCount;
    if (parts.tailCountLength == 0) {
      merge.head_count = InRange(Call::kName, "rnLength", parts.rnLength, 1, UINT32_MAX);
      merge.mean_scale = double{parts.abRec} / parts.rnLength;
    }
  }
  const NormBounds bounds = NormBounds::WelfordFinalize(parts.abLength);
  ClaimRowScratch(Call::kName, scratch, bounds.least, bounds.most);
  abi::MergeMoments(merge);
  FinishCall();
}

}  // namespace foothill::ascendc

namespace AscendC {

// `squares` are sums of squared distances from the means.
template <class T, class U, bool kReuseSource = false,
          const WelfordUpdateConfig& kConfig = WFUPDATE_DEFAULT_CFG>
void WelfordUpdate(const LocalTensor<U>& means, const LocalTensor<U>& squares,
                   const LocalTensor<U>& previous_means, const LocalTensor<U>& previous_squares,
                   const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                   const WelfordUpdateParam& part) {
  using namespace foothill::ascendc;
  using Call = call::WelfordUpdate;
  if (OnCubeCore()) return;
  RequireType(Call::kName, ElementType<Call, U>(), kF32);
  InRange(Call::kName, "rnLength", part.rnLength, 1, 1);
  RequireWholeBlocks(Call::kName, "abLength", part.abLength, sizeof(T));
  const uint32_t count =
      InRange(Call::kName, "abComputeLength", part.abComputeLength, 1, part.abLength);
  const foothill::abi::MomentsUpdateInstruction update{
      Call::kName,
      {1, kConfig.isInplace ? part.abLength : count, count, part.abLength},
      {FloatsOf<Call>("outputMean", means), FloatsOf<Call>("outputVariance", squares)},
      {FloatsOf<Call>("inputMean", previous_means),
       FloatsOf<Call>("inputVariance", previous_squares)},
      FloatsOf<Call>("inputX", src),
      part.nRec};
  const NormBounds bounds = NormBounds::WelfordUpdate(count, sizeof(T), kReuseSource);
  ClaimRowScratch(Call::kName, scratch, bounds.least, bounds.most);
  foothill::abi::UpdateMoments(update);
  if (kReuseSource)
    SpendSource(Call::kName, update.samples, count, {update.results.mean, update.results.squares});
  FinishCall();
}

template <class T, class U, bool kReuseSource = false,
          const WelfordUpdateConfig& kConfig = WFUPDATE_DEFAULT_CFG>
void WelfordUpdate(const LocalTensor<U>& means, const LocalTensor<U>& squares,
                   const LocalTensor<U>& previous_means, const LocalTensor<U>& previous_squares,
                   const LocalTensor<T>& src, const WelfordUpdateParam& part) {
  WelfordUpdate<T, U, kReuseSource, kConfig>(means, squares, previous_means, previous_squares, src,
                                             foothill::ascendc::VectorStackScratch(), part);
}

template <bool kReuseSource = false, const WelfordFinalizeConfig& kConfig = WFFINALIZE_DEFAULT_CFG>
void WelfordFinalize(const LocalTensor<float>& mean, const LocalTensor<float>& variance,
                     const LocalTensor<float>& means, const LocalTensor<float>& squares,
                     const LocalTensor<uint8_t>& scratch, const WelfordFinalizePara& parts) {
  foothill::ascendc::RunWelfordFinalize<kConfig.isCorrection>(mean, variance, means, squares,
                                                              nullptr, scratch, parts);
}

template <bool kReuseSource = false, const WelfordFinalizeConfig& kConfig = WFFINALIZE_DEFAULT_CFG>
void WelfordFinalize(const LocalTensor<float>& mean, const LocalTensor<float>& variance,
                     const LocalTensor<float>& means, const LocalTensor<float>& squares,
                     const LocalTensor<int32_t>& counts, const LocalTensor<uint8_t>& scratch,
                     const WelfordFinalizePara& parts) {
  foothill::ascendc::RunWelfordFinalize<kConfig.isCorrection>(mean, variance, means, squares,
                                                              &counts, scratch, parts);
}

template <bool kReuseSource = false, const WelfordFinalizeConfig& kConfig = WFFINALIZE_DEFAULT_CFG>
void WelfordFinalize(const LocalTensor<float>& mean, const LocalTensor<float>& variance,
                     const LocalTensor<float>& means, const LocalTensor<float>& squares,
                     const WelfordFinalizePara& parts) {
  WelfordFinalize<kReuseSource, kConfig>(mean, variance, means, squares,
                                         foothill::ascendc::VectorStackScratch(), parts);
}

template <bool kReuseSource = false, const WelfordFinalizeConfig& kConfig = WFFINALIZE_DEFAULT_CFG>
void WelfordFinalize(const LocalTensor<float>& mean, const LocalTensor<float>& variance,
                     const LocalTensor<float>& means, const LocalTensor<float>& squares,
                     const LocalTensor<int32_t>& counts, const WelfordFinalizePara& parts) {
  WelfordFinalize<kReuseSource, kConfig>(mean, variance, means, squares, counts,
                                         foothill::ascendc::VectorStackScratch(), parts);
}

}  // namespace AscendC
