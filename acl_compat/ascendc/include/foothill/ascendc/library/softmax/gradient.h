// The gradient of the softmax.
#pragma once

#include "foothill/ascendc/library/softmax/shape.h"

namespace foothill::ascendc {

// The front is only each row's sum of products, which fills a block of `dst`.
template <class Call, class T>
void RunSoftmaxGradient(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& gradient,
                        const AscendC::LocalTensor<T>& src, const Scratch& scratch, bool front,
                        const SoftmaxOptions& options, const SoftMaxTiling& tiling,
                        const AscendC::SoftMaxShapeInfo& shape) {
  if (OnCubeCore()) return;
  const abi::RowLayout layout = SoftmaxLayout<Call>(src, options, tiling, shape);
  abi::SoftmaxGradientInstruction instruction{Call::kName, layout, FloatsOf<Call>("grad", gradient),
                                              FloatsOf<Call>("src", src)};
  if (front) {
    instruction.products = BlocksOf<Call>("dst", dst);
  } else {
    instruction.dst = FloatsOf<Call>("dst", dst);
  }
  const SoftmaxNeed need = SoftmaxNeed::Gradient(layout.rows, layout.columns, sizeof(T), front);
  ClaimRowScratch(Call::kName, scratch, need.Least(), need.Most());
  abi::SoftmaxGradient(instruction);
  FinishCall();
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T, bool kReuseSource = false, bool kNz = false>
void SoftmaxGrad(const LocalTensor<T>& dst, const LocalTensor<T>& gradient,
                 const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                 const SoftMaxTiling& tiling, bool front = false,
                 const SoftMaxShapeInfo& shape = {}) {
  using namespace foothill::ascendc;
  RunSoftmaxGradient<call::SoftmaxGrad>(dst, gradient, src, scratch, front, {false, kNz}, tiling,
                                        shape);
}

template <class T, bool kReuseSource = false, bool kNz = false>
void SoftmaxGrad(const LocalTensor<T>& dst, const LocalTensor<T>& gradient,
                 const LocalTensor<T>& src, const SoftMaxTiling& tiling, bool front = false,
                 const SoftMaxShapeInfo& shape = {}) {
  SoftmaxGrad<T, kReuseSource, kNz>(dst, gradient, src, foothill::ascendc::VectorStackScratch(),
                                    tiling, front, shape);
}

template <class T, bool kBasicBlock = false, bool kNz = false>
void SoftmaxGradFront(const LocalTensor<T>& dst, const LocalTensor<T>& gradient,
                      const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                      const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}) {
  using namespace foothill::ascendc;
  RunSoftmaxGradient<call::SoftmaxGradFront>(dst, gradient, src, scratch, true, {kBasicBlock, kNz},
                                             tiling, shape);
}

template <class T, bool kBasicBlock = false, bool kNz = false>
void SoftmaxGradFront(const LocalTensor<T>& dst, const LocalTensor<T>& gradient,
                      const LocalTensor<T>& src, const SoftMaxTiling& tiling,
                      const SoftMaxShapeInfo& shape = {}) {
  SoftmaxGradFront<T, kBasicBlock, kNz>(dst, gradient, src, foothill::ascendc::VectorStackScratch(),
                                        tiling, shape);
}

}  // namespace AscendC
