// The vconv intrinsics. A name has the two types, and a letter for the rounding.
#pragma once

#include "foothill/cce/intrinsics/operands.h"

namespace foothill::built_in::conversion {

// 4-bit operands come as pointers to void, which stands for them here.
#define FOOTHILL_CONVERSION(name, From, To, rounding)                                         \
  inline void name(To* dst, const From* src, uint8_t repeats, uint16_t dst_block,             \
                   uint16_t src_block, uint16_t dst_repeat, uint16_t src_repeat) {            \
    abi::Convert({#name, detail::kTypeOf<To>, detail::kTypeOf<From>, abi::Rounding::rounding, \
                  abi::Lanes::Registers(repeats), cce::raw::Ub(dst, dst_block, dst_repeat),   \
                  cce::raw::Ub(src, src_block, src_repeat)});                                 \
  }
#define FOOTHILL_PLAIN(pair, From, To) FOOTHILL_CONVERSION(vconv_##pair, From, To, kDefault)
#define FOOTHILL_ROUNDED(pair, From, To)                       \
  FOOTHILL_CONVERSION(vconv_##pair##a, From, To, kNearestAway) \
  FOOTHILL_CONVERSION(vconv_##pair##c, From, To, kUp)          \
  FOOTHILL_CONVERSION(vconv_##pair##f, From, To, kDown)        \
  FOOTHILL_CONVERSION(vconv_##pair##r, From, To, kNearestEven) \
  FOOTHILL_CONVERSION(vconv_##pair##z, From, To, kTowardZero)
#define FOOTHILL_BOTH(pair, From, To) \
  FOOTHILL_PLAIN(pair, From, To) FOOTHILL_ROUNDED(pair, From, To)

namespace detail {
template <class T>
inline constexpr abi::Type kTypeOf =
    cce::TypeOf<std::conditional_t<std::is_void_v<T>, cce::int4b_t, T>>();
}

FOOTHILL_ROUNDED(bf162s32, bfloat16_t, int32_t)
FOOTHILL_ROUNDED(f162s16, half, int16_t)
FOOTHILL_ROUNDED(f162s32, half, int32_t)
FOOTHILL_ROUNDED(f322bf16, float, bfloat16_t)
FOOTHILL_ROUNDED(f322f32, float, float)
FOOTHILL_ROUNDED(f322s16, float, int16_t)
FOOTHILL_ROUNDED(f322s32, float, int32_t)
FOOTHILL_ROUNDED(f322s64, float, int64_t)
FOOTHILL_ROUNDED(s642f32, int64_t, float)

FOOTHILL_BOTH(f162s4, half, void)
FOOTHILL_BOTH(f162s8, half, int8_t)
FOOTHILL_BOTH(f162u8, half, uint8_t)
FOOTHILL_BOTH(f322f16, float, half)
FOOTHILL_BOTH(s162f16, int16_t, half)
FOOTHILL_BOTH(s322f32, int32_t, float)
FOOTHILL_CONVERSION(vconv_f322f16o, float, half, kOdd)

FOOTHILL_PLAIN(bf162f32, bfloat16_t, float)
FOOTHILL_PLAIN(deq, int32_t, half)
FOOTHILL_PLAIN(f162f32, half, float)
FOOTHILL_PLAIN(s162f32, int16_t, float)
FOOTHILL_PLAIN(s322s16, int32_t, int16_t)
FOOTHILL_PLAIN(s322s64, int32_t, int64_t)
FOOTHILL_PLAIN(s42f16, void, half)
FOOTHILL_PLAIN(s642s32, int64_t, int32_t)
FOOTHILL_PLAIN(s82f16, int8_t, half)
FOOTHILL_PLAIN(u82f16, uint8_t, half)

#define FOOTHILL_REQUANTIZE(name, per_lane, upper_half)                                \
  template <class Byte>                                                                \
  void name(Byte* dst, const int16_t* src, uint8_t repeats, uint16_t dst_block,        \
            uint16_t src_block, uint16_t dst_repeat, uint16_t src_repeat) {            \
    using namespace cce::raw;                                                          \
    Checked<Byte, kB8>();                                                              \
    abi::Requantize({#name, per_lane, upper_half, abi::Lanes::Registers(repeats),      \
                     Ub(dst, dst_block, dst_repeat), Ub(src, src_block, src_repeat)}); \
  }

FOOTHILL_REQUANTIZE(vconv_deqs162b8l, false, false)
FOOTHILL_REQUANTIZE(vconv_deqs162b8h, false, true)
FOOTHILL_REQUANTIZE(vconv_vdeqs162b8l, true, false)
FOOTHILL_REQUANTIZE(vconv_vdeqs162b8h, true, true)

// A half, or the 64 bits of a factor.
template <class T>
void set_deqscale(T scale) {
  static_assert(std::is_same_v<T, half> || std::is_integral_v<T>, "the scale is a half or a word");
  abi::SetRegister("set_deqscale", abi::Register::kDequantScale, cce::BitsOfScalar(scale));
}

#undef FOOTHILL_REQUANTIZE
#undef FOOTHILL_BOTH
#undef FOOTHILL_ROUNDED
#undef FOOTHILL_PLAIN
#undef FOOTHILL_CONVERSION

}  // namespace foothill::built_in::conversion
