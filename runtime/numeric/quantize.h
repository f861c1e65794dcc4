// The arithmetic of the fixpipe: ReLU, scaling and narrowing of the matrix unit's results.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/abi/machine.h"

namespace foothill::numeric {

// The scales of a strip's 16 columns, decoded so that they load as vectors.
struct StripScales {
  static constexpr int kColumns = 16;

  // From the low end, a word holds: a float multiplier, of which the top 19 bits count; 4 bits of a
  // shift less one; a bit that applies that shift to an integer and saturates it to 16 bits; a
  // signed 9-bit offset for bytes; and a bit that makes bytes signed. A result of int16 is
  // always shifted, and nothing else.
  void Set(int column, uint64_t word, abi::Type to);

  float multiplier[kColumns];
  int32_t shift[kColumns];
  int32_t input_max[kColumns];
  int32_t offset[kColumns];
  int32_t byte_min[kColumns];
};

struct Quantization {
  abi::Type from;  // kF32 or kI32.
  abi::Type to;    // The same, kF16, kBF16 (from kF32), kI16 (from kI32) or a byte.
  bool relu;
  bool saturate;  // For half and bfloat16. Bytes always do.

  bool scaled() const {
    return abi::BitsOf(to) == 8 || (from == abi::Type::kI32 && to != abi::Type::kI32);
  }
};

// Converts dense rows of 16 elements. `scales` is read only if the conversion is scaled.
void QuantizeStrip(const Quantization& how, const StripScales& scales, const std::byte* src,
                   std::byte* dst, size_t rows);

}  // namespace foothill::numeric
