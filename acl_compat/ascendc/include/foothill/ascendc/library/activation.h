// Activations. Sigmoid and the gated ones have the forms of the mathematical functions, and are
// declared with those.
#pragma once

#include "foothill/ascendc/library/activation/sizes.h"
#include "foothill/ascendc/library/math/functions.h"

namespace AscendC {

template <class T, bool kReuseSource = false>
void Silu(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  using namespace foothill::ascendc;
  EvaluateFunction<call::Silu>(
      {foothill::abi::Function::kSwish, kNoFunctionScratch, InPlace::kBreaks, false, 1}, dst,
      nullptr, count, src);
}

template <class T, bool kReuseSource = false>
void Swish(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count,
           const PrimT<T> beta) {
  using namespace foothill::ascendc;
  EvaluateFunction<call::Swish>({foothill::abi::Function::kSwish, kNoFunctionScratch,
                                 InPlace::kBreaks, false, static_cast<float>(beta)},
                                dst, nullptr, count, src);
}

// Each is computed as with kHighPrecision and without kHighPerformance.
#define FOOTHILL_GELU_FORM(name, function, beta, given, ...)                                  \
  template <class T, bool kHighPrecision = false, bool kHighPerformance = false>              \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, __VA_ARGS__) {              \
    using namespace foothill::ascendc;                                                        \
    EvaluateFunction<call::name>(                                                             \
        {foothill::abi::Function::function, kGeluScratch, InPlace::kWorks, false, beta}, dst, \
        given, count, src);                                                                   \
  }
#define FOOTHILL_GELU(...)                                                                       \
  FOOTHILL_GELU_FORM(__VA_ARGS__, &scratch, const LocalTensor<uint8_t>& scratch, uint32_t count) \
  FOOTHILL_GELU_FORM(__VA_ARGS__, nullptr, uint32_t count)

FOOTHILL_GELU(Gelu, kGelu, 0)
FOOTHILL_GELU(FasterGelu, kSwish, 1.702F)
FOOTHILL_GELU(FasterGeluV2, kQuadraticGelu, 0)

#undef FOOTHILL_GELU
#undef FOOTHILL_GELU_FORM

}  // namespace AscendC
