// Reserved address ranges, and the physical memory that is mapped into them.
#pragma once

#include <cstdint>

namespace foothill::acl {

inline constexpr uint64_t kHugePageBytes = uint64_t{2} << 20;

// Whether the range meets a reservation, mapped or not.
bool IsReserved(uint64_t address, uint64_t bytes = 1);

}  // namespace foothill::acl
