// Raw intrinsics in which each lane of the result comes from the same lane of the sources.
#pragma once

#include "foothill/cce/intrinsics/operands.h"

namespace foothill::built_in::arithmetic {
namespace detail {

using namespace cce::raw;
using abi::Operation;

inline void Compute(const char* call, Operation operation, abi::Type to, abi::Type from,
                    uint32_t repeats, abi::VectorOperand dst, abi::VectorOperand src0,
                    abi::VectorOperand src1 = {}) {
  abi::Elementwise({call, operation, to, from, abi::ScalarSource::kNone, 0,
                    abi::Lanes::Registers(repeats), dst, src0, src1});
}

template <class T>
void ComputeWith(const char* call, Operation operation, abi::Type to, abi::Type from,
                 uint32_t repeats, abi::VectorOperand dst, abi::VectorOperand src, T scalar) {
  abi::Elementwise({call, operation, to, from, abi::ScalarSource::kSrc1, cce::BitsOfScalar(scalar),
                    abi::Lanes::Registers(repeats), dst, src, abi::VectorOperand{}});
}

inline constexpr TypeSet kFloats = kF16 | kF32;
inline constexpr TypeSet kSigned = kFloats | kI16 | kI32;
inline constexpr TypeSet kBits16 = kI16 | kU16;
inline constexpr TypeSet kIntegers = kBits16 | kI32 | kU32;

// A product may be added into floats or into its own type.
template <class To, class From>
constexpr abi::Type Accumulator() {
  static_assert(sizeof(To) >= sizeof(From), "the destination may not be narrower than the sources");
  return Checked<To, kFloats>();
}

}  // namespace detail

#define FOOTHILL_UNARY_STRIDES \
  uint8_t repeats, uint16_t dst_block, uint16_t src_block, uint16_t dst_repeat, uint16_t src_repeat
#define FOOTHILL_UNARY_OPERANDS \
  repeats, Ub(dst, dst_block, dst_repeat), Ub(src, src_block, src_repeat)
#define FOOTHILL_BINARY_STRIDES                                                                   \
  uint8_t repeats, uint8_t dst_block, uint8_t src0_block, uint8_t src1_block, uint8_t dst_repeat, \
      uint8_t src0_repeat, uint8_t src1_repeat
#define FOOTHILL_BINARY_OPERANDS                                              \
  repeats, Ub(dst, dst_block, dst_repeat), Ub(src0, src0_block, src0_repeat), \
      Ub(src1, src1_block, src1_repeat)

#define FOOTHILL_UNARY(name, operation, types)                                  \
  template <class T>                                                            \
  void name(T* dst, const T* src, FOOTHILL_UNARY_STRIDES) {                     \
    using namespace detail;                                                     \
    Compute(#name, Operation::operation, Checked<T, types>(), cce::TypeOf<T>(), \
            FOOTHILL_UNARY_OPERANDS);                                           \
  }

FOOTHILL_UNARY(vabs, kAbs, kFloats)
FOOTHILL_UNARY(vexp, kExp, kFloats)
FOOTHILL_UNARY(vln, kLog, kFloats)
FOOTHILL_UNARY(vnot, kNot, kBits16)
FOOTHILL_UNARY(vrec, kReciprocal, kFloats)
FOOTHILL_UNARY(vrelu, kRelu, kFloats | kI32)
FOOTHILL_UNARY(vrsqrt, kRsqrt, kFloats)
FOOTHILL_UNARY(vsqrt, kSqrt, kFloats)

#define FOOTHILL_BINARY(name, operation, types)                                 \
  template <class T>                                                            \
  void name(T* dst, const T* src0, const T* src1, FOOTHILL_BINARY_STRIDES) {    \
    using namespace detail;                                                     \
    Compute(#name, Operation::operation, Checked<T, types>(), cce::TypeOf<T>(), \
            FOOTHILL_BINARY_OPERANDS);                                          \
  }

FOOTHILL_BINARY(vadd, kAdd, kSigned)
FOOTHILL_BINARY(vsub, kSub, kSigned)
FOOTHILL_BINARY(vmul, kMul, kSigned)
FOOTHILL_BINARY(vdiv, kDiv, kFloats)
FOOTHILL_BINARY(vmax, kMax, kSigned)
FOOTHILL_BINARY(vmin, kMin, kSigned)
FOOTHILL_BINARY(vand, kAnd, kBits16)
FOOTHILL_BINARY(vor, kOr, kBits16)
FOOTHILL_BINARY(vaddrelu, kAddRelu, kFloats | kI16)
FOOTHILL_BINARY(vsubrelu, kSubRelu, kFloats | kI16)
FOOTHILL_BINARY(vmadd, kScaleAndAdd, kFloats)
FOOTHILL_BINARY(vmaddrelu, kScaleAndAddRelu, kFloats)

#define FOOTHILL_NARROWING(name, operation, To, From)                                    \
  inline void name(To* dst, const From* src0, const From* src1, FOOTHILL_BINARY_STRIDES, \
                   bool upper_half = false) {                                            \
    using namespace detail;                                                              \
    RefuseIf(upper_half, #name, "a result in the upper half of each block");             \
    Compute(#name, Operation::operation, cce::TypeOf<To>(), cce::TypeOf<From>(),         \
            FOOTHILL_BINARY_OPERANDS);                                                   \
  }

FOOTHILL_NARROWING(vaddreluconv_f162s8, kAddRelu, int8_t, half)
FOOTHILL_NARROWING(vaddreluconv_f322f16, kAddRelu, half, float)
FOOTHILL_NARROWING(vaddreluconv_s162s8, kAddRelu, int8_t, int16_t)
FOOTHILL_NARROWING(vsubreluconv_f162s8, kSubRelu, int8_t, half)
FOOTHILL_NARROWING(vsubreluconv_f322f16, kSubRelu, half, float)
FOOTHILL_NARROWING(vsubreluconv_s162s8, kSubRelu, int8_t, int16_t)
FOOTHILL_NARROWING(vmulconv_f162s8, kMul, int8_t, half)
FOOTHILL_NARROWING(vmulconv_f162u8, kMul, uint8_t, half)

#define FOOTHILL_WITH_SCALAR(name, operation, types)                                 \
  template <class T>                                                                 \
  void name(T* dst, const T* src, detail::Given<T> scalar, FOOTHILL_UNARY_STRIDES) { \
    using namespace detail;                                                          \
    ComputeWith(#name, Operation::operation, Checked<T, types>(), cce::TypeOf<T>(),  \
                FOOTHILL_UNARY_OPERANDS, scalar);                                    \
  }

FOOTHILL_WITH_SCALAR(vadds, kAdd, kSigned)
FOOTHILL_WITH_SCALAR(vmuls, kMul, kSigned)
FOOTHILL_WITH_SCALAR(vmaxs, kMax, kSigned)
FOOTHILL_WITH_SCALAR(vmins, kMin, kSigned)
FOOTHILL_WITH_SCALAR(vlrelu, kLeakyRelu, kFloats)
FOOTHILL_WITH_SCALAR(vshl, kShiftLeft, kIntegers)

template <class T>
void vshr(T* dst, const T* src, detail::Given<T> bits, FOOTHILL_UNARY_STRIDES, bool round = false) {
  using namespace detail;
  ComputeWith("vshr", round ? Operation::kShiftRightRounded : Operation::kShiftRight,
              Checked<T, kIntegers>(), cce::TypeOf<T>(), FOOTHILL_UNARY_OPERANDS, bits);
}

template <class To, class From>
void vaxpy(To* dst, const From* src, detail::Given<From> factor, FOOTHILL_UNARY_STRIDES) {
  using namespace detail;
  ComputeWith("vaxpy", Operation::kAccumulateProduct, Accumulator<To, From>(),
              Checked<From, kFloats>(), FOOTHILL_UNARY_OPERANDS, factor);
}

template <class To, class From>
void vmla(To* dst, const From* src0, const From* src1, FOOTHILL_BINARY_STRIDES) {
  using namespace detail;
  Compute("vmla", Operation::kAccumulateProduct, Accumulator<To, From>(), Checked<From, kFloats>(),
          FOOTHILL_BINARY_OPERANDS);
}

template <class T>
void vcopy(T* dst, const T* src, FOOTHILL_UNARY_STRIDES) {
  using namespace detail;
  cce::CopyLanes("vcopy", Checked<T, kB16 | kB32>(), abi::Lanes::Registers(repeats),
                 Ub(dst, dst_block, dst_repeat), Ub(src, src_block, src_repeat));
}

template <class T>
void vector_dup(T* dst, detail::Given<T> value, uint8_t repeats, uint16_t dst_block,
                uint16_t /*src_block*/, uint16_t dst_repeat, uint16_t /*src_repeat*/) {
  using namespace detail;
  abi::Elementwise({"vector_dup", Operation::kCopy, Checked<T, kB16 | kB32>(), cce::TypeOf<T>(),
                    abi::ScalarSource::kSrc0, cce::BitsOfScalar(value),
                    abi::Lanes::Registers(repeats), Ub(dst, dst_block, dst_repeat),
                    abi::VectorOperand{}, abi::VectorOperand{}});
}

#undef FOOTHILL_WITH_SCALAR
#undef FOOTHILL_NARROWING
#undef FOOTHILL_BINARY
#undef FOOTHILL_UNARY
#undef FOOTHILL_BINARY_OPERANDS
#undef FOOTHILL_BINARY_STRIDES
#undef FOOTHILL_UNARY_OPERANDS
#undef FOOTHILL_UNARY_STRIDES

}  // namespace foothill::built_in::arithmetic
