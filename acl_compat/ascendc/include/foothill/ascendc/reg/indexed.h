// Loads and stores that take an address for each lane.
#pragma once

#include "foothill/ascendc/reg/registers.h"

namespace foothill::ascendc::reg {

// A lane is as wide as the register's element or, if that is narrower, as its index.
template <class Element, class R, class Indices>
abi::IndexedMove Indexed(const char* call, const Joined<Indices>& indices) {
  constexpr uint32_t kIndexBytes = sizeof(ElementOf<Indices>);
  constexpr uint32_t kLaneBytes = kLanesOf<R>.bytes > kIndexBytes ? kLanesOf<R>.bytes : kIndexBytes;
  constexpr abi::RegisterLanes kLanes{kLaneBytes, kBytesOf<R> / kLaneBytes};
  static_assert(std::is_integral_v<ElementOf<Indices>> && kIndexBytes >= 2 &&
                    kLanesOf<Indices>.count >= kLanes.count && sizeof(Element) <= kLaneBytes,
                "each lane needs an index of 16, 32 or 64 bits, and room for an element");
  return {call, kLanes, sizeof(Element), kIndexBytes, indices.reg};
}

}  // namespace foothill::ascendc::reg

namespace AscendC::Reg {

// Indices count elements; those of GatherB count bytes.
#define FOOTHILL_INDEXED_MOVES(prefix)                                                            \
  template <class T0 = DefaultType, class T1, class T2 = DefaultType, class T3, class T4>         \
  FOOTHILL_IN_CALLER void prefix##Gather(T3& dstReg, T1* baseAddr, const T4& index,               \
                                         const MaskReg& mask) {                                   \
    const foothill_reg::Joined<T4> indices(index);                                                \
    foothill::abi::GatherToRegister(foothill_reg::Indexed<T1, T3>(#prefix "Gather", indices),     \
                                    dstReg.reg, baseAddr, mask);                                  \
    foothill_reg::Split(dstReg);                                                                  \
  }                                                                                               \
  template <class T = DefaultType, class U, class S>                                              \
  FOOTHILL_IN_CALLER void prefix##GatherB(U& dstReg, T* baseAddr, const S& index,                 \
                                          const MaskReg& mask) {                                  \
    static_assert(U::kInUse == 1 && sizeof(typename S::ActualT) == 4,                             \
                  "GatherB takes RegTraitNumOne and indices of 32 bits");                         \
    foothill::abi::GatherRegisterBlocks(#prefix "GatherB", dstReg.reg[0], baseAddr, index.reg[0], \
                                        mask);                                                    \
  }                                                                                               \
  template <class T = DefaultType, class U = DefaultType, class S, class V>                       \
  FOOTHILL_IN_CALLER void prefix##Scatter(T* baseAddr, const S& srcReg, const V& index,           \
                                          const MaskReg& mask) {                                  \
    const foothill_reg::Joined<V> indices(index);                                                 \
    foothill::abi::ScatterFromRegister(foothill_reg::Indexed<T, S>(#prefix "Scatter", indices),   \
                                       baseAddr, foothill_reg::Joined<S>(srcReg).reg, mask);      \
  }

FOOTHILL_INDEXED_MOVES()
FOOTHILL_INDEXED_MOVES(DataCopy)

#undef FOOTHILL_INDEXED_MOVES

}  // namespace AscendC::Reg
