// How findings spell the machine's parts.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill {

const char* NameOf(abi::CoreKind kind);  // "vector"
const char* NameOf(abi::Pipe pipe);      // "MTE2"
const char* NameOf(abi::Space space);    // "UB"
const char* NameOf(abi::Type type);      // "half"
const char* NameOf(abi::Fault fault);    // "out-of-bounds"

}  // namespace foothill
