// Operations on whole tiles of UB for which the chip has no one instruction. On the device they are
// sequences of vector and scalar steps; here each is one step of the vector pipe, and neither heeds
// nor changes the mask registers.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

// Element (row, column) lies `row * row_stride + column` elements after `address`.
struct TileOperand {
  Address address;
  uint32_t row_stride;
};

// Reduces each row, or each column, to one value. It takes half, bfloat16, float and integers of 8
// bits or more.
struct TileFoldInstruction {
  // A sum or a product is a binary tree over neighbours that rounds, or wraps, at every level. A
  // NaN wins kMax and kMin, and an index is that of the first element that holds the result.
  // Sums of halves heed the core's saturating mode. kMean divides the sum of some floats.
  enum class Fold : uint8_t { kSum, kMax, kMin, kProduct, kMean };

  // One element for each row or column, `stride` elements apart. A stride of 0 asks for none.
  struct Results {
    Address address = {};
    uint32_t stride = 0;
  };

  const char* call;
  Fold fold;
  Type type;
  bool of_rows;
  uint32_t rows;
  uint32_t columns;
  TileOperand src;
  Results values = {};
  Results indices = {};  // Of kMax and kMin only.
  uint32_t index_bytes = 4;
  // For half and int16: the tree has 32 bits, and only its result is rounded, or clamped.
  bool wide = false;
};

FOOTHILL_API void FoldTile(const TileFoldInstruction& fold);

// A function of two elements, a and b. It takes float and integers of up to 32 bits, which wrap.
struct TileMapInstruction {
  enum class Function : uint8_t {
    kShiftLeft,  // Of integers. A distance that is negative, or too far, shifts every bit out.
    kShiftRight,
    kPower,               // As C's pow. An integer's negative power drops its fraction.
    kFlooredRemainder,    // Exact, with the sign of b. An integer's remainder by zero is 0.
    kTruncatedRemainder,  // Likewise, with the sign of a.
    kQuotient,            // a / b. Integers drop the fraction, and give 0 for a divisor of zero.
    kInverseQuotient,     // b / a.
  };

  const char* call;
  Function function;
  Type type;
  uint32_t rows;
  uint32_t columns;
  TileOperand dst;
  TileOperand a;
  TileOperand b = {};
  bool b_is_scalar = false;
  uint64_t scalar = 0;
};

FOOTHILL_API void MapTile(const TileMapInstruction& map);

// The scalar pipe stores first, first + step, ... in `count` elements of 16 or 32 bits.
FOOTHILL_API void StoreProgression(const char* call, Type type, Address dst, uint32_t count,
                                   uint64_t first, int32_t step);

}  // namespace foothill::abi
