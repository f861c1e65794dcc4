// SoftMax, SimpleSoftMax and LogSoftMax, which take whole rows, and AdjustSoftMaxRes.
//
// In this family the tensors decide the types, which are X for rows and S for their statistics.
#pragma once

#include "foothill/ascendc/arithmetic.h"
#include "foothill/ascendc/library/softmax/shape.h"

namespace AscendC {

template <class T = void, bool kReuseSource = false, bool kBasicBlock = false, bool kNz = false,
          const SoftmaxConfig& kConfig = SOFTMAX_DEFAULT_CFG, class X, class S>
void SoftMax(const LocalTensor<X>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
             const LocalTensor<X>& src, const LocalTensor<uint8_t>& scratch,
             const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}) {
  using namespace foothill::ascendc;
  using Call = call::SoftMax;
  if (OnCubeCore()) return;
  if (kConfig.mode != SoftmaxMode::SOFTMAX_NORMAL && !OnDav3510()) {
    foothill::abi::Fail(Call::kName, foothill::abi::Fault::kBadArgument,
                        "its config must have the mode SOFTMAX_NORMAL");
  }
  auto softmax = DescribeSoftmax<Call, S>(SoftmaxFunction::kQuotient, dst, src,
                                          {kBasicBlock, kNz, kConfig}, tiling, shape);
  softmax.results = {BlocksOf<Call>("max", max), BlocksOf<Call>("sum", sum)};
  RunSoftmax(softmax, scratch,
             SoftmaxNeed::Plain(softmax.layout.rows, softmax.layout.columns, sizeof(S)));
}

template <class T = void, bool kReuseSource = false, bool kBasicBlock = false, bool kNz = false,
          const SoftmaxConfig& kConfig = SOFTMAX_DEFAULT_CFG, class X, class S>
void SoftMax(const LocalTensor<X>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
             const LocalTensor<X>& src, const SoftMaxTiling& tiling,
             const SoftMaxShapeInfo& shape = {}) {
  SoftMax<T, kReuseSource, kBasicBlock, kNz, kConfig>(
      dst, sum, max, src, foothill::ascendc::VectorStackScratch(), tiling, shape);
}

template <class T, bool kReuseSource = false, bool kBasicBlock = false,
          const SoftmaxConfig& kConfig = SOFTMAX_DEFAULT_CFG>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src,
             const LocalTensor<uint8_t>& scratch, const SoftMaxTiling& tiling,
             const SoftMaxShapeInfo& shape = {}) {
  using namespace foothill::ascendc;
  if (OnCubeCore()) return;
  const auto softmax = DescribeSoftmax<call::SoftMax, T>(
      SoftmaxFunction::kQuotient, dst, src, {kBasicBlock, false, kConfig}, tiling, shape);
  RunSoftmax(softmax, scratch,
             SoftmaxNeed::Plain(softmax.layout.rows, softmax.layout.columns, sizeof(float)));
}

template <class T, bool kReuseSource = false, bool kBasicBlock = false,
          const SoftmaxConfig& kConfig = SOFTMAX_DEFAULT_CFG>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const SoftMaxTiling& tiling,
             const SoftMaxShapeInfo& shape = {}) {
  SoftMax<T, kReuseSource, kBasicBlock, kConfig>(dst, src, foothill::ascendc::VectorStackScratch(),
                                                 tiling, shape);
}

template <class T = void, bool kReuseSource = false, bool kBasicBlock = false, bool kNz = false,
          const SoftmaxConfig& kConfig = SOFTMAX_DEFAULT_CFG, class X, class S>
void SimpleSoftMax(const LocalTensor<X>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
                   const LocalTensor<X>& src, const LocalTensor<uint8_t>& scratch,
                   const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}) {
  using namespace foothill::ascendc;
  using Call = call::SimpleSoftMax;
  if (OnCubeCore()) return;
  auto softmax = DescribeSoftmax<Call, S>(SoftmaxFunction::kKnownQuotient, dst, src,
                                          {kBasicBlock, kNz, kConfig}, tiling, shape);
  softmax.previous = {BlocksOf<Call>("inMax", max), BlocksOf<Call>("inSum", sum)};
  SoftmaxNeed need = SoftmaxNeed::Plain(softmax.layout.rows, softmax.layout.columns, sizeof(S));
  // Floats have nothing to widen and nothing to reduce.
  if (sizeof(X) == sizeof(float)) need.least_rows = 0;
  RunSoftmax(softmax, scratch, need);
}

template <class T = void, bool kReuseSource = false, bool kBasicBlock = false, bool kNz = false,
          const SoftmaxConfig& kConfig = SOFTMAX_DEFAULT_CFG, class X, class S>
void SimpleSoftMax(const LocalTensor<X>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
                   const LocalTensor<X>& src, const SoftMaxTiling& tiling,
                   const SoftMaxShapeInfo& shape = {}) {
  SimpleSoftMax<T, kReuseSource, kBasicBlock, kNz, kConfig>(
      dst, sum, max, src, foothill::ascendc::VectorStackScratch(), tiling, shape);
}

// The logarithm is to base 10.
template <class T, bool kReuseSource = false, bool kNz = false>
void LogSoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& sum, const LocalTensor<T>& max,
                const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                const LogSoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}) {
  using namespace foothill::ascendc;
  using Call = call::LogSoftMax;
  if (OnCubeCore()) return;
  auto softmax =
      DescribeSoftmax<Call, T>(SoftmaxFunction::kLog10, dst, src, {false, kNz}, tiling, shape);
  softmax.results = {BlocksOf<Call>("max", max), BlocksOf<Call>("sum", sum)};
  RunSoftmax(softmax, scratch,
             SoftmaxNeed::Plain(softmax.layout.rows, softmax.layout.columns, sizeof(T)));
}

// Fills with `to` each row whose maximum has the bits `from`, and says whether there was one.
template <class X, class S, bool kNz = false, uint8_t kPackedMaxima = 0>
bool AdjustSoftMaxRes(const LocalTensor<X>& results, const LocalTensor<S>& max, uint32_t from, X to,
                      const SoftMaxShapeInfo& shape) {
  using namespace foothill::ascendc;
  using Call = call::AdjustSoftMaxRes;
  using Bits = std::conditional_t<sizeof(S) == 2, uint16_t, uint32_t>;
  if (OnCubeCore()) return false;
  if (kNz && kPackedMaxima != 0) {
    foothill::abi::Fail(Call::kName, foothill::abi::Fault::kBadArgument,
                        "with NZ data, stepSizeMode must be 0");
  }
  const auto layout = SoftmaxLayout<Call>(results, {false, kNz}, SoftMaxTiling(), shape);
  const uint32_t copies = BlocksOf<Call>("max", max).copies;
  const uint32_t run = kNz ? layout.kStripColumns : layout.columns;
  const LocalTensor<Bits> maxima = max.template ReinterpretCast<Bits>();
  Then();
  OrderPipes(Call::kName, foothill::abi::Pipe::kVector, foothill::abi::Pipe::kScalar);
  bool found = false;
  for (uint32_t row = 0; row < layout.rows; ++row) {
    if (maxima.GetValue(kPackedMaxima != 0 ? row : row * copies) != static_cast<Bits>(from))
      continue;
    found = true;
    for (uint32_t column = 0; column < layout.columns; column += run)
      Duplicate(results[column * layout.rows + row * run], to, run);
  }
  FinishCall();
  return found;
}

}  // namespace AscendC
