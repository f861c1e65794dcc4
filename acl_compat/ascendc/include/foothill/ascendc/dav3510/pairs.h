// The calls of dav-3510 that have two results.
#pragma once

#include "foothill/ascendc/vector_call.h"
#include "runtime/abi/pair.h"

namespace foothill::ascendc {

using PairOperation = abi::PairInstruction::Operation;

template <class Call, class T>
void ComputePair(PairOperation operation, const AscendC::LocalTensor<T>& dst0,
                 const AscendC::LocalTensor<T>& dst1, abi::Address src0, abi::Address src1,
                 int64_t count) {
  if (SkipsVectorCalls()) return;
  abi::ComputePair({Call::kName, operation, ElementType<Call, T>(),
                    InRange(Call::kName, "count", count, 0, INT32_MAX), AddressOf(dst0),
                    AddressOf(dst1), src0, src1});
}

inline int32_t EvenCount(const char* call, int32_t count) {
  if (count % 2 != 0)
    abi::Fail(call, abi::Fault::kBadArgument, "count is %d; it must be even", count);
  return count;
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T>
void Interleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src0,
                const LocalTensor<T>& src1, int32_t count) {
  using namespace foothill::ascendc;
  ComputePair<call::Interleave>(PairOperation::kInterleave, dst0, dst1, AddressOf(src0),
                                AddressOf(src1), EvenCount("Interleave", count));
}

template <class T>
void DeInterleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1,
                  const LocalTensor<T>& src0, const LocalTensor<T>& src1, int32_t count) {
  using namespace foothill::ascendc;
  ComputePair<call::DeInterleave>(PairOperation::kDeinterleave, dst0, dst1, AddressOf(src0),
                                  AddressOf(src1), EvenCount("DeInterleave", count));
}

// Each result gets half of the elements.
template <class T>
void DeInterleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src,
                  int32_t count) {
  using namespace foothill::ascendc;
  const int32_t each = EvenCount("DeInterleave", count) / 2;
  ComputePair<call::DeInterleave>(PairOperation::kDeinterleave, dst0, dst1, AddressOf(src),
                                  Advanced(AddressOf(src), BytesOfElements<T>(each)), each);
}

// The low words of the products, and the high.
template <class T>
void Mull(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src0,
          const LocalTensor<T>& src1, uint32_t count) {
  using namespace foothill::ascendc;
  ComputePair<call::Mull>(PairOperation::kWideProduct, dst0, dst1, AddressOf(src0), AddressOf(src1),
                          count);
}

}  // namespace AscendC
