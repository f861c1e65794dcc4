// What the cube core's calls share. Both kinds of core run the whole of a mix kernel, so each call
// does nothing on a vector core.
#pragma once

#include "foothill/ascendc/core_state.h"
#include "foothill/ascendc/table.h"
#include "foothill/ascendc/tensor.h"
#include "foothill/cce/lowering.h"
#include "runtime/abi/cube.h"
#include "runtime/abi/registers.h"

#define FOOTHILL_NO_CUBE_MESSAGE "the Ascend 950's cube core is not supported yet"

namespace foothill::ascendc {

// Starts each call that needs the matrix unit. T is any of the call's template parameters, so that
// only a use of the call is refused.
template <class T>
constexpr void RequireCube() {
  static_assert(__NPU_ARCH__ == 2201 || sizeof(T*) == 0, FOOTHILL_NO_CUBE_MESSAGE);
}

template <class Layout>
void SetCubeRegister(const char* call, abi::Register name, const Layout& value) {
  if (OnCubeCore()) abi::SetRegister(call, name, cce::BitsOfScalar(value));
}

inline void CheckField(const char* call, const char* field, uint32_t value, uint32_t low,
                       uint32_t high) {
  if (value < low || value > high) {
    abi::Fail(call, abi::Fault::kBadArgument, "%s is %u, outside [%u, %u]", field, value, low,
              high);
  }
}

using cce::UnitFlagOf;
using cce::WordOfCopies;

// A LocalTensor that was never given a place is at 0 in GM. The device takes only the offset of
// a result, so for it that is the start of L0C, and published kernels depend on this.
constexpr abi::Address AsResult(abi::Address address) {
  if (address.space == abi::Space::kGlobal) address.space = abi::Space::kL0C;
  return address;
}

// For a form that the vendor declares for every chip, so that it must compile.
inline void FailAsOtherChips(const char* call, const char* form) {
  abi::Fail(call, abi::Fault::kUnsupported, "dav-2201 does not have %s", form);
}

}  // namespace foothill::ascendc
