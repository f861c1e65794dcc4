// Vector instructions in which each lane of the result depends only on the same lane of the
// sources.
#pragma once

#include "runtime/abi/vector.h"

namespace foothill::abi {

// With a = src0 and b = src1. Every step rounds to the type of dst, except that dav-3510 fuses a
// product with the sum that follows it. The first three groups read a; a and b; and dst too.
enum class Operation : uint8_t {
  kCopy,  // Of any type from 8 bits up, like the bitwise operations. Of a scalar, it fills.
  kNot,
  kAbs,
  kNeg,
  kRelu,
  kExp,
  kLog,
  kSqrt,
  kRsqrt,
  kReciprocal,

  kAnd,
  kOr,
  kXor,
  kAdd,
  kSub,
  kMul,
  kDiv,
  kMin,
  kMax,
  kShiftLeft,
  kShiftRight,
  kShiftRightRounded,  // Adds the last bit shifted out, if a is signed.
  kLeakyRelu,          // a if it is positive, else a * b.
  kAddRelu,
  kSubRelu,
  kAddDequantizeRelu,  // relu((a + b) * scale), from int32 to half; the scale is as in Convert.

  kAccumulateProduct,  // dst + a * b
  kScaleAndAdd,        // dst * a + b
  kScaleAndAddRelu,

  kAbsSub,        // abs(a - b)
  kExpSub,        // exp(a - b)
  kRoundToWhole,  // Of a, in the instruction's mode.
};

constexpr bool ReadsSecondSource(Operation operation) {
  return operation >= Operation::kAnd && operation != Operation::kRoundToWhole;
}

constexpr bool ReadsDestination(Operation operation) {
  return operation >= Operation::kAccumulateProduct && operation <= Operation::kScaleAndAddRelu;
}

enum class Rounding : uint8_t {
  kDefault,  // Nearest even, where the conversion has a form that names no rounding.
  kNearestEven,
  kDown,
  kUp,
  kNearestAway,
  kTowardZero,
  kOdd,     // Toward zero, with the last bit set if anything was lost.
  kHybrid,  // To hifloat8 only: the low bits of the value are the threshold for rounding it up.
};

// Which source, if any, is one value for all lanes.
enum class ScalarSource : uint8_t { kNone, kSrc0, kSrc1 };

struct ElementwiseInstruction {
  const char* call;
  Operation operation;
  Type dst_type;
  Type src_type;  // Differs only for kMul, kAddRelu and kSubRelu, which can narrow, for
                  // kAccumulateProduct, kExpSub and a complex kAbs, and for kAddDequantizeRelu.
  ScalarSource scalar_source;
  uint64_t scalar;  // Its bits, as a src_type.
  Lanes lanes;
  VectorOperand dst;
  VectorOperand src0;
  VectorOperand src1;
  // Without it, dav-3510 takes subnormals as zeros in division, roots, exponentials and logarithms.
  bool keep_subnormals = false;
  Rounding rounding = Rounding::kDefault;
};

FOOTHILL_API void Elementwise(const ElementwiseInstruction& instruction);

// The bits of one element of UB, as the vector pipe reads it for an instruction's scalar.
FOOTHILL_API uint64_t ReadVectorScalar(const char* call, Address element, uint32_t bytes);

// From float to float it rounds to a whole number. From int32 to half it ignores `rounding`, and
// multiplies by the half in the low bits of the kDequantScale register.
struct ConvertInstruction {
  const char* call;
  Type dst_type;
  Type src_type;
  Rounding rounding;
  Lanes lanes;
  VectorOperand dst;
  VectorOperand src;
};

FOOTHILL_API void Convert(const ConvertInstruction& instruction);

// From int16 to bytes: scales, adds an offset, rounds and saturates. The 16 results of a block go
// to one half of a block of dst.
struct RequantizeInstruction {
  const char* call;
  // Whether kDequantScale holds the index of a block of UB where 16 factors start, one for each
  // lane of a block, rather than one factor for all.
  bool per_lane;
  bool upper_half;
  Lanes lanes;
  VectorOperand dst;
  VectorOperand src;
};

// A factor is 64 bits: a float scale, of which the top 19 bits count, a 9-bit signed offset, and
// whether the result is signed.
inline constexpr int kFactorOffsetBit = 37;
inline constexpr int kFactorSignedBit = 46;
inline constexpr uint32_t kFactorsPerBlock = 16;

FOOTHILL_API void Requantize(const RequantizeInstruction& instruction);

}  // namespace foothill::abi
