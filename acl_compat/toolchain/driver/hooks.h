// Finishes a checked twin in its assembly.
//
// Both compilers' ThreadSanitizer pass puts a call before every load and store that might reach
// shared memory. Here those that the toolkit's own headers make are dropped, which only the line
// table can tell once they are inlined. The rest skip the stack in line, and otherwise go to
// runtime/abi/plain_access.h. No sanitizer's runtime is involved.
#pragma once

#include <string>
#include <string_view>

#include "acl_compat/toolchain/driver/host_compiler.h"

namespace foothill::driver {

// The compiler's flags for a twin, to follow those of KernelCommand.
Command TwinFlags(const HostCompiler& compiler, const Options& options);

// Whether the user's flags instrument the code themselves. A twin would run in its place.
bool HasOwnInstrumentation(const Options& options);

// A twin calls the device function F of another file through the symbol F + kCheckedSuffix if that
// file has a twin, else through F + kPlainSuffix, which JoinVariants resolves.
inline constexpr std::string_view kCheckedSuffix = ".checked";
inline constexpr std::string_view kPlainSuffix = ".plain";

// Also makes the file's private variables weak symbols, so that they can be bound to the plain
// variant's. Throws Error for a sanitizer call that has no counterpart.
std::string ConnectHooks(std::string_view assembly, bool allow_host_memory);

}  // namespace foothill::driver
