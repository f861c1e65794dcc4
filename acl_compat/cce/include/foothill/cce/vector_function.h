// The words that mark the vector functions of dav-3510.
#pragma once

#include "runtime/abi/vector_function.h"

namespace foothill::cce {

// While one lives, the kernel's code counts as running on the vector pipe.
class VectorFunction {
 public:
  VectorFunction() { abi::BeginVectorFunction("a vector function"); }
  VectorFunction(const VectorFunction&) = delete;
  VectorFunction& operator=(const VectorFunction&) = delete;
  ~VectorFunction() { abi::EndVectorFunction("a vector function"); }

  // Both kinds of core run all of a mix kernel, but a cube core skips its vector functions.
  explicit operator bool() const { return abi::CurrentCore().kind == abi::CoreKind::kVector; }
};

}  // namespace foothill::cce

// The `else` leaves a following one to the kernel's own `if`.
#define __VEC_SCOPE__ FOOTHILL_VECTOR_SCOPE(__COUNTER__)
#define FOOTHILL_VECTOR_SCOPE(number) FOOTHILL_VECTOR_SCOPE_NAMED(number)
#define FOOTHILL_VECTOR_SCOPE_NAMED(number)                                                    \
  if (const ::foothill::cce::VectorFunction foothill_scope##number; !foothill_scope##number) { \
  } else

// The driver takes both for __aicore__, and starts the body of the first with a VectorFunction.
#ifdef __FOOTHILL_CC__
#define __simd_vf__ __vector_function__
#define __simd_callee__ __vector_callee__
#else
#define __simd_vf__
#define __simd_callee__
#endif
#define __no_simd_vf_fusion__
