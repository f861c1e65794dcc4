// The text of printf and of dumps.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "foothill/cce/debug.h"

namespace foothill::cce {

// As C's printf, but for lengths: every integer has 64 bits. A conversion that is unknown, has no
// argument or is a %s without a string stays in the text as it was written.
std::string FormatPrint(std::string_view format, std::span<const PrintArgument> arguments);

// Elements as one list, or nested by `extents` with a dash for each that is missing.
std::string FormatElements(std::span<const std::string> elements,
                           std::span<const uint32_t> extents);

}  // namespace foothill::cce
