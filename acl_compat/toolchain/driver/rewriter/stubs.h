// Turns the definition of a kernel into that of the host function which launches it:
//
//   void add(float* x) {
//     struct foothill_body { static void add(float* x) { ORIGINAL BODY } };
//     struct foothill_kernel { ... };
//     ::foothill::cce::Stub<foothill_kernel>::Launch(x);
//   }
//
// A launch is then an ordinary call, and the compiler overloads, deduces and converts for it.
#pragma once

#include <cstdint>

#include "acl_compat/toolchain/driver/rewriter/edits.h"
#include "acl_compat/toolchain/driver/rewriter/kernels.h"

namespace foothill::driver {

enum class CoreKind : uint8_t { kCube, kVector };

// One of the compilations of a source file.
struct Variant {
  CoreKind core = CoreKind::kVector;
  // The primary variant also supplies the file's host code. Any other only adds kernel entries.
  bool primary = true;
  bool auto_sync = true;
  // Shared by the variants of a file, so that they find each other at run time.
  uint64_t unit = 0;
  bool launchers = false;
  // Whether a checked twin is made of it, and whether this is that twin.
  bool twinned = false;
  bool checked = false;
};

// What generated code calls a parameter that has no name of its own.
inline std::string ArgumentName(size_t index) {
  return "foothill_argument" + std::to_string(index);
}

// The kernel's cores must be known. Call this after the edits inside the definition.
void WriteStub(const Tokens& tokens, const KernelDefinition& kernel, const Variant& variant,
               Edits& edits);

}  // namespace foothill::driver
