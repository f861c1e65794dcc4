// Turns each row of table.def into a type, call::Name, and checks element types against it.
#pragma once

#include "foothill/ascendc/core_state.h"
#include "foothill/cce/target.h"
#include "foothill/cce/type_sets.h"
#include "foothill/cce/types.h"
#include "runtime/abi/core.h"

namespace foothill::ascendc {

using namespace cce::type_sets;

// In a row, the types that only dav-3510 takes.
constexpr uint64_t On3510(TypeSet types) { return uint64_t{types} << 32; }

namespace call {
#define FOOTHILL_CALL(name, form, types)           \
  struct name {                                    \
    static constexpr const char* kName = #name;    \
    static constexpr uint64_t kRow = types;        \
    static constexpr TypeSet kTypes = kRow & kAny; \
  };
#define FOOTHILL_ABSENT(name, reason)
#include "foothill/ascendc/table.def"
#undef FOOTHILL_ABSENT
#undef FOOTHILL_CALL
}  // namespace call

// The machine's type for T, or a fault if the call does not take it. It is not a compile error
// because real kernels instantiate such calls in branches that they never run.
template <class Call, class T>
abi::Type CheckedType() {
  constexpr abi::Type kType = cce::TypeOf<T>();
  if constexpr ((Call::kTypes & SetOf(kType)) == 0) {
    const TypeSet accepted = Call::kTypes | (OnDav3510() ? Call::kRow >> 32 : 0);
    if ((accepted & SetOf(kType)) == 0) abi::FailOnType(Call::kName, kType, accepted);
  }
  return kType;
}

}  // namespace foothill::ascendc
