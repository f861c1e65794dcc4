// Vector functions: the stretches of a kernel that run on the vector pipe, with registers.
#pragma once

#include "foothill/ascendc/flags.h"
#include "foothill/ascendc/reg/registers.h"

template <auto funcPtr, class... Args>
void asc_vf_call(Args&&... args) {
  __VEC_SCOPE__ { funcPtr(args...); }
}

namespace AscendC {

template <auto funcPtr, class... Args>
void VF_CALL(Args&&... args) {
  asc_vf_call<funcPtr>(args...);
}

// The bytes that squeezed registers have stored, once the vector functions so far have run.
template <SpecialPurposeReg spr = SpecialPurposeReg::AR>
int64_t GetSpr() {
  foothill::ascendc::OrderPipes("GetSpr", foothill::abi::Pipe::kVector,
                                foothill::abi::Pipe::kScalar);
  return foothill::abi::CurrentSqueezeCursor("GetSpr").offset;
}

template <SpecialPurposeReg spr = SpecialPurposeReg::AR>
void ClearSpr() {
  foothill::abi::CurrentSqueezeCursor("ClearSpr") = {};
}

namespace Reg {

using AscendC::ClearSpr;
using AscendC::GetSpr;

template <MemType src, MemType dst>
void LocalMemBar() {
  constexpr auto is = [](MemType type, MemType first, MemType second) {
    return type == first || type == second;
  };
  constexpr bool kWholePipes =
      src >= MemType::VEC_ALL && dst >= MemType::VEC_ALL && is(MemType::VEC_ALL, src, dst);
  constexpr bool kHazard =
      src < MemType::VEC_ALL && dst < MemType::VEC_ALL &&
      (is(MemType::VEC_STORE, src, dst) ||
       (is(MemType::VEC_LOAD, src, dst) && is(MemType::SCALAR_STORE, src, dst)));
  static_assert(kWholePipes || kHazard, "LocalMemBar does not take this pair");
  if (is(src, MemType::VEC_STORE, MemType::VEC_ALL))
    foothill::abi::FinishRegisterStores("LocalMemBar");
}

// The sum of each loop's index times its stride, in elements. The innermost loop comes last.
template <class T>
AddrReg CreateAddrReg(uint16_t index, uint32_t stride) {
  const uint32_t bytes = stride * static_cast<uint32_t>(sizeof(T));
  return {static_cast<int32_t>(index * bytes), bytes};
}

template <class T, class... Inner>
AddrReg CreateAddrReg(uint16_t index0, uint32_t stride0, uint16_t index1, uint32_t stride1,
                      Inner... inner) {
  static_assert(sizeof...(inner) <= 4, "CreateAddrReg takes at most four loops");
  AddrReg sum = CreateAddrReg<T>(index1, stride1, inner...);
  sum.offset = static_cast<int32_t>(int64_t{sum.offset} + CreateAddrReg<T>(index0, stride0).offset);
  return sum;
}

}  // namespace Reg
}  // namespace AscendC
