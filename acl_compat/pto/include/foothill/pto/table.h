// Turns each row of table.def into a type, call::NAME.
#pragma once

#include "foothill/cce/type_sets.h"
#include "foothill/cce/types.h"
#include "runtime/abi/elementwise.h"

namespace foothill::tiles {

using namespace cce::type_sets;

namespace call {
#define FOOTHILL_PTO(name, form, operation, types)                          \
  struct name {                                                             \
    static constexpr const char* kName = #name;                             \
    static constexpr abi::Operation kOperation = abi::Operation::operation; \
    static constexpr TypeSet kTypes = types;                                \
  };
#include "foothill/pto/table.def"
#undef FOOTHILL_PTO
}  // namespace call

// double counts as a 64-bit word, which only copies take.
template <class Call, class T>
inline constexpr bool kTakes = (Call::kTypes & SetOf(cce::TypeOf<T>())) != 0;

}  // namespace foothill::tiles
