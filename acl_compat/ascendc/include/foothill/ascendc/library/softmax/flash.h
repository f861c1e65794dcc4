// The softmax of rows that come in parts, as in flash attention.
#pragma once

#include "foothill/ascendc/library/softmax/shape.h"

namespace foothill::ascendc {

// `own_max` is null for the forms that have no such result.
template <bool kUpdate, class X, class S>
void RunFlashV2(const AscendC::LocalTensor<X>& dst, const AscendC::LocalTensor<S>* own_max,
                const AscendC::LocalTensor<S>& sum, const AscendC::LocalTensor<S>& max,
                const AscendC::LocalTensor<X>& src, const AscendC::LocalTensor<X>& correction,
                const AscendC::LocalTensor<S>& previous_sum,
                const AscendC::LocalTensor<S>& previous_max, const Scratch& scratch,
                SoftmaxOptions options, const SoftMaxTiling& tiling,
                const AscendC::SoftMaxShapeInfo& shape) {
  using Call = call::SoftmaxFlashV2;
  if (OnCubeCore()) return;
  const bool packed = options.config.mode == AscendC::SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC;
  if (packed && options.nz) {
    abi::Fail(Call::kName, abi::Fault::kBadArgument, "SOFTMAX_OUTPUT_WITHOUT_BRC needs ND data");
  }
  if (own_max != nullptr) {
    if (!packed) {
      abi::Fail(Call::kName, abi::Fault::kBadArgument,
                "with outReduceMax the device does nothing unless the mode is "
                "SOFTMAX_OUTPUT_WITHOUT_BRC");
    }
    options.config.isCheckTiling = true;  // It is reserved in this form.
  }
  const auto values = [packed](const char* role, const auto& tensor) {
    return packed ? FloatsOf<Call>(role, tensor) : BlocksOf<Call>(role, tensor);
  };
  auto softmax =
      DescribeSoftmax<Call, S>(SoftmaxFunction::kExponential, dst, src, options, tiling, shape);
  softmax.results = {values("max", max), values("expSum", sum)};
  if (kUpdate) {
    softmax.previous = {values("inMax", previous_max), values("inExpSum", previous_sum)};
    softmax.correction = values("expMax", correction);
    if (own_max != nullptr) softmax.own_max = values("outReduceMax", *own_max);
  }
  const abi::RowLayout& layout = softmax.layout;
  // A constant shape may run as a basic block, and packed results then need less.
  const bool basic_block = options.UsesBasicBlocks() || (packed && options.HasConstantShape());
  RunSoftmax(
      softmax, scratch,
      SoftmaxNeed::FlashV2(layout.rows, layout.columns, sizeof(X), sizeof(S), basic_block, packed));
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T = void, bool kReuseSource = false, bool kBasicBlock = false, class X, class S>
void SoftmaxFlash(const LocalTensor<X>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
                  const LocalTensor<X>& src, const LocalTensor<X>& correction,
                  const LocalTensor<S>& previous_sum, const LocalTensor<S>& previous_max,
                  const LocalTensor<uint8_t>& scratch, const SoftMaxTiling& tiling,
                  bool update = false, const SoftMaxShapeInfo& shape = {}) {
  using namespace foothill::ascendc;
  using Call = call::SoftmaxFlash;
  if (OnCubeCore()) return;
  auto softmax = DescribeSoftmax<Call, S>(SoftmaxFunction::kQuotient, dst, src,
                                          {kBasicBlock, false}, tiling, shape);
  softmax.results = {BlocksOf<Call>("max", max), BlocksOf<Call>("sum", sum)};
  if (update) {
    softmax.previous = {BlocksOf<Call>("inMax", previous_max),
                        BlocksOf<Call>("inSum", previous_sum)};
    softmax.correction = BlocksOf<Call>("expMax", correction);
  }
  RunSoftmax(softmax, scratch,
             SoftmaxNeed::Flash(softmax.layout.rows, softmax.layout.columns, sizeof(S), update));
}

template <class T = void, bool kReuseSource = false, bool kBasicBlock = false, class X, class S>
void SoftmaxFlash(const LocalTensor<X>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
                  const LocalTensor<X>& src, const LocalTensor<X>& correction,
                  const LocalTensor<S>& previous_sum, const LocalTensor<S>& previous_max,
                  const SoftMaxTiling& tiling, bool update = false,
                  const SoftMaxShapeInfo& shape = {}) {
  SoftmaxFlash<T, kReuseSource, kBasicBlock>(dst, sum, max, src, correction, previous_sum,
                                             previous_max, foothill::ascendc::VectorStackScratch(),
                                             tiling, update, shape);
}

// The vendor's operators call this one too. It counts the scratch memory in floats.
constexpr SoftMaxTiling SoftMaxFlashV2TilingFuncImpl(
    uint32_t rows, uint32_t columns, uint32_t element_bytes, uint32_t statistic_bytes,
    uint32_t scratch_floats, bool /*update*/ = false, bool basic_block = false, bool /*nz*/ = false,
    bool packed = false) {
  SoftMaxTiling tiling;
  foothill::ascendc::SoftmaxNeed::FlashV2(rows, columns, element_bytes, statistic_bytes,
                                          basic_block, packed)
      .Fill(scratch_floats * uint32_t{sizeof(float)}, tiling);
  return tiling;
}

constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(const SoftMaxShapeInfo& shape,
                                                 uint32_t element_bytes, uint32_t statistic_bytes,
                                                 uint32_t scratch_bytes, bool update = false,
                                                 bool basic_block = false, bool nz = false,
                                                 bool packed = false) {
  return SoftMaxFlashV2TilingFuncImpl(shape.srcM, shape.srcK, element_bytes, statistic_bytes,
                                      scratch_bytes / uint32_t{sizeof(float)}, update, basic_block,
                                      nz, packed);
}

template <class T = void, bool kUpdate = false, bool kReuseSource = false, bool kBasicBlock = false,
          bool kNz = false, const SoftmaxConfig& kConfig = SOFTMAX_DEFAULT_CFG, class X, class S>
void SoftmaxFlashV2(const LocalTensor<X>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
                    const LocalTensor<X>& src, const LocalTensor<X>& correction,
                    const LocalTensor<S>& previous_sum, const LocalTensor<S>& previous_max,
                    const LocalTensor<uint8_t>& scratch, const SoftMaxTiling& tiling,
                    const SoftMaxShapeInfo& shape = {}) {
  foothill::ascendc::RunFlashV2<kUpdate, X, S>(dst, nullptr, sum, max, src, correction,
                                               previous_sum, previous_max, scratch,
                                               {kBasicBlock, kNz, kConfig}, tiling, shape);
}

template <class T = void, bool kUpdate = false, bool kReuseSource = false, bool kBasicBlock = false,
          bool kNz = false, const SoftmaxConfig& kConfig = SOFTMAX_DEFAULT_CFG, class X, class S>
void SoftmaxFlashV2(const LocalTensor<X>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
                    const LocalTensor<X>& src, const LocalTensor<X>& correction,
                    const LocalTensor<S>& previous_sum, const LocalTensor<S>& previous_max,
                    const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}) {
  SoftmaxFlashV2<T, kUpdate, kReuseSource, kBasicBlock, kNz, kConfig>(
      dst, sum, max, src, correction, previous_sum, previous_max,
      foothill::ascendc::VectorStackScratch(), tiling, shape);
}

// An update also gives the maxima of this part alone.
template <class T, bool kUpdate = false, bool kReuseSource = false, bool kBasicBlock = false,
          bool kNz = false, const SoftmaxConfig& kConfig = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<T>& own_max,
                    const LocalTensor<T>& sum, const LocalTensor<T>& max, const LocalTensor<T>& src,
                    const LocalTensor<T>& correction, const LocalTensor<T>& previous_sum,
                    const LocalTensor<T>& previous_max, const LocalTensor<uint8_t>& scratch,
                    const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}) {
  foothill::ascendc::RunFlashV2<kUpdate>(dst, &own_max, sum, max, src, correction, previous_sum,
                                         previous_max, scratch, {kBasicBlock, kNz, kConfig}, tiling,
                                         shape);
}

template <class T, bool kUpdate = false, bool kReuseSource = false, bool kBasicBlock = false,
          bool kNz = false, const SoftmaxConfig& kConfig = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<T>& own_max,
                    const LocalTensor<T>& sum, const LocalTensor<T>& max, const LocalTensor<T>& src,
                    const LocalTensor<T>& correction, const LocalTensor<T>& previous_sum,
                    const LocalTensor<T>& previous_max, const SoftMaxTiling& tiling,
                    const SoftMaxShapeInfo& shape = {}) {
  SoftmaxFlashV2<T, kUpdate, kReuseSource, kBasicBlock, kNz, kConfig>(
      dst, own_max, sum, max, src, correction, previous_sum, previous_max,
      foothill::ascendc::VectorStackScratch(), tiling, shape);
}

struct SoftMaxParams {
  uint32_t srcM = 0;
  uint32_t srcK = 0;
  uint32_t oriSrcM = 0;
  uint32_t oriSrcK = 0;
  uint32_t loopCnt = 1;       // The parts so far, this one included.
  uint32_t splitMeanCnt = 8;  // The pieces of a row that each have a mean.
  float alpha = 0.9375;       // The share of their means that was taken from the scores.
};

template <class T, class U, bool kUpdate = false, bool kReuseSource = false,
          bool kBasicBlock = false, bool kNz = false,
          const SoftmaxConfig& kConfig = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV3(const LocalTensor<T>& dst, const LocalTensor<U>& mean,
                    const LocalTensor<U>& sum, const LocalTensor<U>& max, const LocalTensor<T>& src,
                    const LocalTensor<T>& correction, const LocalTensor<U>& previous_mean,
                    const LocalTensor<U>& previous_sum, const LocalTensor<U>& previous_max,
                    const LocalTensor<uint8_t>& scratch, const SoftMaxTiling& tiling,
                    const SoftMaxParams& params) {
  using namespace foothill::ascendc;
  using Call = call::SoftmaxFlashV3;
  if (OnCubeCore()) return;
  RequireType(Call::kName, ElementType<Call, T>(), kF16);
  RequireType(Call::kName, ElementType<Call, U>(), kF32);
  InRange(Call::kName, "isDataFormatNZ", kNz, 0, 0);
  InRange(Call::kName, "splitMeanCnt", params.splitMeanCnt, 8, 8);
  InRange(Call::kName, "oriSrcK", params.oriSrcK, params.srcK, params.srcK);
  auto softmax =
      DescribeSoftmax<Call, U>(SoftmaxFunction::kExponential, dst, src, {false, false}, tiling,
                               {params.srcM, params.srcK, params.oriSrcM, params.oriSrcK});
  softmax.results = {BlocksOf<Call>("max", max), BlocksOf<Call>("expSum", sum),
                     BlocksOf<Call>("mean", mean)};
  softmax.mean_gain = params.alpha / (1 - params.alpha);
  if (kUpdate) {
    softmax.previous = {BlocksOf<Call>("inMax", previous_max),
                        BlocksOf<Call>("inExpSum", previous_sum),
                        BlocksOf<Call>("inMean", previous_mean)};
    softmax.correction = BlocksOf<Call>("expMax", correction);
    softmax.parts = InRange(Call::kName, "loopCnt", params.loopCnt, 1, UINT32_MAX);
  }
  RunSoftmax(softmax, scratch, SoftmaxNeed::FlashV3(softmax.layout.rows, softmax.layout.columns));
}

template <class T, class U, bool kUpdate = false, bool kReuseSource = false,
          bool kBasicBlock = false, bool kNz = false,
          const SoftmaxConfig& kConfig = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV3(const LocalTensor<T>& dst, const LocalTensor<U>& mean,
                    const LocalTensor<U>& sum, const LocalTensor<U>& max, const LocalTensor<T>& src,
                    const LocalTensor<T>& correction, const LocalTensor<U>& previous_mean,
                    const LocalTensor<U>& previous_sum, const LocalTensor<U>& previous_max,
                    const SoftMaxTiling& tiling, const SoftMaxParams& params) {
  SoftmaxFlashV3<T, U, kUpdate, kReuseSource, kBasicBlock, kNz, kConfig>(
      dst, mean, sum, max, src, correction, previous_mean, previous_sum, previous_max,
      foothill::ascendc::VectorStackScratch(), tiling, params);
}

}  // namespace AscendC
