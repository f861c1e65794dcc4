#include "runtime/base/names.h"

#include <initializer_list>

namespace foothill {
namespace {

template <class Enum>
const char* Pick(Enum value, std::initializer_list<const char*> names) {
  const auto index = static_cast<size_t>(value);
  return index < names.size() ? names.begin()[index] : "?";
}

}  // namespace

const char* NameOf(abi::CoreKind kind) { return Pick(kind, {"cube", "vector"}); }

const char* NameOf(abi::Pipe pipe) {
  return Pick(pipe, {"S", "V", "M", "MTE1", "MTE2", "MTE3", "FIX", "ALL"});
}

const char* NameOf(abi::Space space) {
  return Pick(space,
              {"GM", "UB", "L1", "L0A", "L0B", "L0C", "the bias table", "the fixpipe buffer"});
}

const char* NameOf(abi::Type type) {
  return Pick(type, {"int4b_t",    "int8_t",     "uint8_t",      "int16_t",      "uint16_t",
                     "int32_t",    "uint32_t",   "int64_t",      "uint64_t",     "half",
                     "bfloat16_t", "float",      "double",       "fp8_e4m3fn_t", "fp8_e5m2_t",
                     "fp8_e8m0_t", "hifloat8_t", "fp4x2_e2m1_t", "fp4x2_e1m2_t", "complex32",
                     "complex64"});
}

const char* NameOf(abi::Fault fault) {
  return Pick(fault,
              {"out-of-bounds", "misaligned", "bad-argument", "deadlock", "crash", "unsupported"});
}

}  // namespace foothill
