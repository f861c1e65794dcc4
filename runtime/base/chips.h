// The table of modelled chips.
#pragma once

#include <span>
#include <string_view>

#include "runtime/abi/machine.h"

namespace foothill {

std::span<const abi::Chip> AllChips();

// Ignores letter case. Null if the chip is not modelled.
const abi::Chip* FindChip(std::string_view name);

// The chip on which a kernel built for `arch` runs: the reported one if it fits.
const abi::Chip& ChipFor(abi::Arch arch);

}  // namespace foothill
