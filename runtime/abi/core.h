// The running core, as kernel code sees it. A `call` parameter is the name of the user's call, for
// findings; it must outlive the kernel.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

struct CoreInfo {
  const Chip* chip;  // Null in host code.
  CoreKind kind;
  uint32_t block;
  uint32_t blocks;
  uint32_t sub_block;   // Among the block's cores of this kind.
  uint32_t sub_blocks;  // How many of those there are.
  uint8_t cube_cores;   // In each block of the launch.
  uint8_t vector_cores;
  uint32_t dynamic_ub_bytes;
  void* system_workspace;  // Front ends may change it.
  uint64_t tiling_key;
  // The front ends' own per-core state, zeroed when a block starts. A global or thread-local
  // variable cannot serve: cores share threads and move between them.
  alignas(16) unsigned char front_end[128];
  bool checked;  // Whether hazards are looked for.
};

// Constant for as long as a kernel's body runs, so compilers may call it once.
FOOTHILL_API __attribute__((const)) CoreInfo& CurrentCore();

// Zeroed storage that is private to the running core and lasts until its block ends. The same `key`
// gives the same storage.
FOOTHILL_API void* CoreLocal(const void* key, size_t bytes);

// A host pointer into the running core's copy of an on-chip buffer. The low 32 bits of the pointer
// equal `offset`, since kernels cast such pointers back to addresses. Only UB can be dereferenced:
// the others give a pointer that faults.
FOOTHILL_API void* OnChipPointer(Space space, uint32_t offset);

// The reverse for a pointer that kernel code made: UB if it points into this core's, else global.
FOOTHILL_API Address AddressOf(const volatile void* pointer);

// Checks and observes a load or store by the scalar pipe, and returns where to make it.
FOOTHILL_API void* ScalarAccess(const char* call, Address address, uint32_t bytes, bool write);

// Faults unless the range lies in its buffer or allocation and starts on a multiple of `alignment`.
FOOTHILL_API void CheckRange(const char* call, Address address, uint64_t bytes, uint32_t alignment);

// Says that the core is polling, so that others run before it tries again.
FOOTHILL_API void Yield();

// Ends the kernel with a fault. The finding reads "CALL: MESSAGE".
[[noreturn]] FOOTHILL_API __attribute__((format(printf, 3, 4))) void Fail(const char* call,
                                                                          Fault fault,
                                                                          const char* format, ...);

// The fault for an element type that a call does not take. `accepted` has a bit for each Type.
[[noreturn]] FOOTHILL_API void FailOnType(const char* call, Type given, uint32_t accepted);

}  // namespace foothill::abi
