#pragma once

#include <span>

#include "runtime/core/core.h"
#include "runtime/core/layout.h"

namespace foothill {

// The finding for a launch whose live cores are all parked, given in order of index. Cores from
// `started` on never ran.
FaultRecord DescribeDeadlock(std::span<const std::unique_ptr<Core>> cores, const Layout& layout,
                             uint32_t started);

}  // namespace foothill
