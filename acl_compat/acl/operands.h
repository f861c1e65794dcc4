// What a pointer that the user passes to a copy or a set points into.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/memory/blocks.h"

namespace foothill::acl {

// The block that holds the start of the range, or none for pageable host memory. Refuses a null
// pointer, memory that is freed or not mapped, and a range that runs past its allocation.
std::optional<memory::Block> InspectOperand(const char* name, const void* pointer, uint64_t bytes);

// The same, but it also refuses host memory, and a pointer that is not a multiple of `alignment`.
memory::Block DeviceOperand(const char* name, const void* pointer, uint64_t bytes,
                            uint64_t alignment = 1);

}  // namespace foothill::acl
