// Arange: an arithmetic progression.
#pragma once

#include "foothill/ascendc/library/scratch.h"
#include "foothill/ascendc/vector_call.h"
#include "runtime/abi/spread.h"

namespace foothill::ascendc {

template <class Call, class T>
void FillWithProgression(const AscendC::LocalTensor<T>& dst, T first, T step, int32_t count) {
  if (OnCubeCore()) return;
  const uint32_t terms = InRange(Call::kName, "count", count, 0, INT32_MAX);
  // dav-2201 stores the first block on the scalar pipe, and makes the others from it.
  const bool starts_scalar = !OnDav3510();
  if (starts_scalar) OrderPipes(Call::kName, abi::Pipe::kScalar, abi::Pipe::kVector);
  Then();
  abi::WriteProgression({Call::kName, CheckedType<Call, T>(), terms, AddressOf(dst),
                         cce::BitsOfScalar(first), cce::BitsOfScalar(step)});
  if (starts_scalar && terms * sizeof(T) <= abi::kBlockBytes) {
    OrderPipes(Call::kName, abi::Pipe::kVector, abi::Pipe::kScalar);
  } else {
    FinishCall();
  }
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T>
void Arange(const LocalTensor<T>& dst, T first, T step, int32_t count) {
  using namespace foothill::ascendc;
  FillWithProgression<call::Arange>(dst, first, step, count);
}

// The superseded spelling.
template <class T>
void ArithProgression(const LocalTensor<T>& dst, T first, T step, int32_t count) {
  using namespace foothill::ascendc;
  FillWithProgression<call::ArithProgression>(dst, first, step, count);
}

}  // namespace AscendC
