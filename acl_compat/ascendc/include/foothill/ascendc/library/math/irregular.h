// The mathematical calls that have forms of their own.
#pragma once

#include "foothill/ascendc/arithmetic.h"
#include "foothill/ascendc/library/math/evaluate.h"

namespace foothill::ascendc {

// A call that is one basic instruction, and so has no use for scratch memory.
template <class Call, class T, class... Sources>
void AsOneInstruction(abi::Operation operation, const AscendC::LocalTensor<T>& dst, uint32_t count,
                      const Sources&... sources) {
  if (SkipsVectorCalls()) return;
  Then();
  Shape<Call, T, T>::Count(count).Apply(operation, dst, sources...);
  Then();
}

// Degree 0 is the instruction.
template <uint8_t kDegree, class T>
void ExpOfDegree(bool reuse_source, const AscendC::LocalTensor<T>& dst,
                 const AscendC::LocalTensor<T>& src, const Scratch* scratch, uint32_t count) {
  CheckedType<call::LibraryExp, T>();
  if constexpr (kDegree == 0) {
    AsOneInstruction<call::Exp>(abi::Operation::kExp, dst, count, src);
  } else {
    EvaluateFunction<call::Exp>(
        {abi::Function::kExpBySeries, kExpScratch, InPlace::kWorks, reuse_source, kDegree}, dst,
        scratch, count, src);
  }
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T, uint8_t kDegree, bool kReuseSource = false>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
         uint32_t count) {
  foothill::ascendc::ExpOfDegree<kDegree>(kReuseSource, dst, src, &scratch, count);
}

template <class T, uint8_t kDegree, bool kReuseSource = false>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  foothill::ascendc::ExpOfDegree<kDegree>(kReuseSource, dst, src, nullptr, count);
}

template <class T, class U, bool kReuseSource = false>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const U scale,
          const LocalTensor<uint8_t>& scratch, uint32_t count) {
  using namespace foothill::ascendc;
  CheckedType<call::LibraryAxpy, T>();
  CheckedType<call::LibraryAxpy, U>();
  if constexpr (std::is_same_v<U, float>) {
    Axpy(dst, src, scale, count);
  } else {
    EvaluateFunction<call::Axpy>({foothill::abi::Function::kScaleAndAdd, kAxpyScratch,
                                  InPlace::kWorks, false, static_cast<float>(scale)},
                                 dst, &scratch, count, src, dst);
  }
}

#define FOOTHILL_CLAMP(name, operation)                                                      \
  template <class T, bool kReuseSource = false>                                              \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PrimT<T> limit,      \
            uint32_t count) {                                                                \
    foothill::ascendc::AsOneInstruction<foothill::ascendc::call::name>(                      \
        foothill::abi::Operation::operation, dst, count, src, limit);                        \
  }                                                                                          \
  template <class T, bool kReuseSource = false>                                              \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src,                            \
            const LocalTensor<uint8_t>& /*scratch*/, const PrimT<T> limit, uint32_t count) { \
    name<T>(dst, src, limit, count);                                                         \
  }

FOOTHILL_CLAMP(ClampMax, kMin)
FOOTHILL_CLAMP(ClampMin, kMax)

#undef FOOTHILL_CLAMP

}  // namespace AscendC
