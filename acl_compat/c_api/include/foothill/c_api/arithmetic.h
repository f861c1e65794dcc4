// The C API's calls in which each lane of the result comes from the same lane of the sources.
#pragma once

#include "foothill/c_api/forms.h"

namespace foothill::c_api {

template <class T>
T Negated(T value) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(0U - static_cast<uint32_t>(value));
  } else {
    return static_cast<T>(-static_cast<float>(value));
  }
}

}  // namespace foothill::c_api

#define FOOTHILL_UNARY(name, intrinsic) \
  FOOTHILL_C_UNARY((template <class T>), name, T, T, built_in::arithmetic::intrinsic)

FOOTHILL_UNARY(asc_abs, vabs)
FOOTHILL_UNARY(asc_copy, vcopy)
FOOTHILL_UNARY(asc_exp, vexp)
FOOTHILL_UNARY(asc_log, vln)
FOOTHILL_UNARY(asc_not, vnot)
FOOTHILL_UNARY(asc_rcp, vrec)
FOOTHILL_UNARY(asc_relu, vrelu)
FOOTHILL_UNARY(asc_rsqrt, vrsqrt)
FOOTHILL_UNARY(asc_sqrt, vsqrt)
#undef FOOTHILL_UNARY

#define FOOTHILL_BINARY(name, intrinsic) \
  FOOTHILL_C_BINARY((template <class T>), name, T, T, built_in::arithmetic::intrinsic)

FOOTHILL_BINARY(asc_add, vadd)
FOOTHILL_BINARY(asc_add_relu, vaddrelu)
FOOTHILL_BINARY(asc_and, vand)
FOOTHILL_BINARY(asc_div, vdiv)
FOOTHILL_BINARY(asc_max, vmax)
FOOTHILL_BINARY(asc_min, vmin)
FOOTHILL_BINARY(asc_mul, vmul)
FOOTHILL_BINARY(asc_mul_add, vmadd)
FOOTHILL_BINARY(asc_mul_add_relu, vmaddrelu)
FOOTHILL_BINARY(asc_or, vor)
FOOTHILL_BINARY(asc_sub, vsub)
FOOTHILL_BINARY(asc_sub_relu, vsubrelu)
#undef FOOTHILL_BINARY

FOOTHILL_C_BINARY((template <class To, class From>), asc_fma, To, From, built_in::arithmetic::vmla)

#define FOOTHILL_NARROWING(name, To, From, intrinsic) \
  FOOTHILL_C_BINARY((inline), name, To, From, built_in::arithmetic::intrinsic)

FOOTHILL_NARROWING(asc_add_relu, int8_t, half, vaddreluconv_f162s8)
FOOTHILL_NARROWING(asc_add_relu, half, float, vaddreluconv_f322f16)
FOOTHILL_NARROWING(asc_add_relu, int8_t, int16_t, vaddreluconv_s162s8)
FOOTHILL_NARROWING(asc_sub_relu, int8_t, half, vsubreluconv_f162s8)
FOOTHILL_NARROWING(asc_sub_relu, half, float, vsubreluconv_f322f16)
FOOTHILL_NARROWING(asc_sub_relu, int8_t, int16_t, vsubreluconv_s162s8)
FOOTHILL_NARROWING(asc_mul_cast_half2int8, int8_t, half, vmulconv_f162s8)
FOOTHILL_NARROWING(asc_mul_cast_half2uint8, uint8_t, half, vmulconv_f162u8)
#undef FOOTHILL_NARROWING

// The last arguments are the intrinsic's, after its two operands.
#define FOOTHILL_WITH_SCALAR_INTO(head, To, name, intrinsic, ...)                                 \
  FOOTHILL_C_CALL(kVector, head, name,                                                            \
                  (To * dst, T * src, foothill::c_api::Given<T> value, FOOTHILL_C_UNARY_STRIDES), \
                  built_in::arithmetic::intrinsic(dst, src, __VA_ARGS__))                         \
  FOOTHILL_C_COUNTED(head, name, (To * dst, T * src, foothill::c_api::Given<T> value),            \
                     (dst, src, value), 1, 1, 1, c_api::DenseStride<To, T>(),                     \
                     c_api::DenseStride<T, To>())
#define FOOTHILL_WITH_SCALAR(name, intrinsic, scalar)                         \
  FOOTHILL_WITH_SCALAR_INTO((template <class T>), T, name, intrinsic, scalar, \
                            FOOTHILL_C_UNARY_STEPS)

FOOTHILL_WITH_SCALAR(asc_add_scalar, vadds, value)
FOOTHILL_WITH_SCALAR(asc_leakyrelu, vlrelu, value)
FOOTHILL_WITH_SCALAR(asc_max_scalar, vmaxs, value)
FOOTHILL_WITH_SCALAR(asc_min_scalar, vmins, value)
FOOTHILL_WITH_SCALAR(asc_mul_scalar, vmuls, value)
FOOTHILL_WITH_SCALAR(asc_shiftleft, vshl, value)
FOOTHILL_WITH_SCALAR(asc_shiftright, vshr, value)
FOOTHILL_WITH_SCALAR(asc_sub_scalar, vadds, c_api::Negated(value))
FOOTHILL_WITH_SCALAR_INTO((template <class T>), T, asc_shiftright_round, vshr, value,
                          FOOTHILL_C_UNARY_STEPS, true)
FOOTHILL_WITH_SCALAR_INTO((template <class To, class T>), To, asc_axpy, vaxpy, value,
                          FOOTHILL_C_UNARY_STEPS)
#undef FOOTHILL_WITH_SCALAR
#undef FOOTHILL_WITH_SCALAR_INTO

FOOTHILL_C_CALL(kVector, (template <class T>), asc_duplicate,
                (T * dst, foothill::c_api::Given<T> value, uint8_t repeats, uint16_t dst_block,
                 uint16_t dst_repeat),
                built_in::arithmetic::vector_dup(dst, value, repeats, dst_block, 0, dst_repeat, 0))
FOOTHILL_C_COUNTED((template <class T>), asc_duplicate, (T * dst, foothill::c_api::Given<T> value),
                   (dst, value), 1, 1, abi::kRepeatBlocks)

FOOTHILL_C_CALL(kVector, (inline), asc_set_mask_count, (), set_mask_count())
FOOTHILL_C_CALL(kVector, (inline), asc_set_mask_norm, (), set_mask_norm())
FOOTHILL_C_CALL(kVector, (inline), asc_set_vector_mask, (uint64_t high, uint64_t low),
                set_vector_mask(high, low))
