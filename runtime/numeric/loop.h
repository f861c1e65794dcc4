// A loop applies one operation to elements that lie side by side.
#pragma once

#include <cstddef>

#include "runtime/abi/elementwise.h"

namespace foothill::numeric {

// Loops have no tails: a count is a multiple of this, the lanes of the widest target.
inline constexpr size_t kLoopLanes = 16;

struct LoopOptions {
  abi::Rounding rounding = abi::Rounding::kDefault;
  // For half and bfloat16 results, whether infinities and NaNs become finite. For integer results,
  // whether they clamp rather than wrap.
  bool saturate = false;
  // Whether a source is kLoopLanes copies of one value, to be read again and again.
  bool fixed[2] = {};
  float scale = 1;
  bool keep_nans = false;         // In kF8E4M3 and kF8E5M2 results that saturate.
  bool clamp_infinities = false;  // In integer results that wrap.
};

// A loop runs forwards, and reads each element of its sources before it writes that of dst.
struct LoopOperands {
  std::byte* dst;
  const std::byte* previous;  // What dst held, for operations that read it.
  const std::byte* sources[2];
  size_t count;
};

using Loop = void (*)(const LoopOperands& operands, const LoopOptions& options);

// Each returns the fastest loop for this CPU, or null for types that the operation does not take.
Loop FindArithmetic(abi::Operation operation, abi::Type dst, abi::Type src, bool saturate);
// The same for dav-3510, which has more operations and types. A scalar shift may be at most the
// type's width.
Loop FindExtendedArithmetic(abi::Operation operation, abi::Type dst, abi::Type src,
                            const LoopOptions& options, bool keep_subnormals);
// It serves the pairs of every chip. To kHiF8 it rounds ties away, unless the mode is kHybrid; to
// kF8E8M0 it keeps the exponent; to a 4-bit float it always saturates.
Loop FindConversion(abi::Type dst, abi::Type src, bool saturate);

}  // namespace foothill::numeric
