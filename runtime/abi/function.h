// Mathematical functions of whole operands, each as one instruction of the vector pipe.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

// With a, b and c the sources, and p the parameter. Unless it says otherwise, each takes floats of
// 16 or 32 bits, computes in at least 32, and rounds to the type of dst at the end.
enum class Function : uint8_t {
  kSin,
  kCos,
  kTan,
  kAsin,
  kAcos,
  kAtan,
  kSinh,
  kCosh,
  kTanh,
  kAsinh,
  kAcosh,
  kAtanh,
  kLog,
  kLog2,
  kLog10,
  kExpBySeries,  // exp(floor(a)), times the series of degree p for the rest of a.
  kErf,
  kErfc,
  kLogGamma,
  kDigamma,
  kFloor,
  kCeil,
  kTrunc,
  kNearestEven,
  kFraction,  // a - trunc(a)
  kSign,      // 0 for a NaN. Of integers too.

  kSigmoid,
  kSwish,          // a * sigmoid(p * a)
  kGelu,           // In the approximation by tanh.
  kQuadraticGelu,  // With a clipped parabola for erf.
  kGatedRelu,      // a * max(b, 0)
  kGatedSwish,     // a * swish(b)
  kGatedGelu,      // a * gelu(b)

  kPower,      // Of integers too: those wrap, and a negative power is cut toward zero.
  kRemainder,  // With the sign of a.
  kHypot,
  kScaleAndAdd,  // a * p + b, in two steps.
  kFusedMultiplyAdd,
  kXor,     // Of integers only.
  kSelect,  // a where the byte c is not 0, else b. Of any type from 8 bits up.

  // These give 1 or 0, as a float or a byte. The logical ones take integers too.
  kIsNan,
  kIsInfinite,
  kIsFinite,
  kLogicalNot,
  kLogicalAnd,
  kLogicalOr,
  kLogicalXor,
};

// Elements that lie side by side from the start of a block of UB, or one value for all.
struct FunctionSource {
  Type type;
  bool is_scalar;
  bool may_be_dst;
  uint64_t scalar;  // Its bits.
  Address address;
};

struct FunctionInstruction {
  static constexpr uint32_t kMaxSources = 3;

  const char* call;
  Function function;
  float parameter;
  uint32_t count;
  Type dst_type;
  Address dst;
  uint32_t source_count;
  FunctionSource sources[kMaxSources];
  // What the call has claimed as scratch memory. No operand may lie there.
  Address scratch;
  uint32_t scratch_bytes;
};

FOOTHILL_API void ApplyFunction(const FunctionInstruction& instruction);

// Each element of a dense matrix of halves or floats becomes the sum of itself and those before it
// in its row, or else in its column. They are added in order, as floats.
struct RunningSumInstruction {
  const char* call;
  Type type;
  bool along_rows;
  uint32_t rows;
  uint32_t columns;
  Address dst;
  Address src;
};

FOOTHILL_API void RunningSum(const RunningSumInstruction& instruction);

}  // namespace foothill::abi
