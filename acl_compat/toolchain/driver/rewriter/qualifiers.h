// Removes the kernel language's qualifiers, and keeps what they meant where it matters.
#pragma once

#include <string_view>

#include "acl_compat/toolchain/driver/rewriter/edits.h"
#include "acl_compat/toolchain/driver/rewriter/outline.h"

namespace foothill::driver {

// Device functions get this attribute, by which the driver knows their symbols in an object file.
// It also keeps another library's function of the same name from standing in for one.
inline constexpr std::string_view kDeviceAttribute = "__attribute__((visibility(\"protected\")))";

// The abi::Space that an address-space qualifier stands for, else an empty string.
std::string SpaceOf(std::string_view qualifier);

void RewriteQualifiers(const Tokens& tokens, Edits& edits);

// Opens a cce::VectorFunction in the body of each `__simd_vf__` function, which kernels may call
// directly.
void ScopeVectorFunctions(const Tokens& tokens, const Outline& outline, Edits& edits);

// Sends device code's `reinterpret_cast<typename T::Name>` through cce::Reinterpret.
void RewriteDependentCasts(const Tokens& tokens, const Outline& outline, Edits& edits);

// Replaces the device's instructions in `asm` statements, which the host cannot assemble.
void RewriteAssembly(const Tokens& tokens, const Outline& outline, Edits& edits);

// Makes device code call the toolkit's printf template. C's would win a call with one argument.
void RewritePrintf(const Tokens& tokens, const Outline& outline, Edits& edits);

}  // namespace foothill::driver
