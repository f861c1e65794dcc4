// The scratch memory of one call, for calls whose need depends on their shape.
#pragma once

#include <cstdint>

namespace foothill::ascendc {

// In bytes: what the device cannot do without, and what it uses if it is there.
struct ScratchBytes {
  uint32_t least = 0;
  uint32_t most = 0;
};

constexpr uint32_t WholeUnits(uint32_t count, uint32_t unit) {
  return (count + unit - 1) / unit * unit;
}

}  // namespace foothill::ascendc
