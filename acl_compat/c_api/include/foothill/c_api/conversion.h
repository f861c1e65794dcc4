// The C API's conversions between element types.
#pragma once

#include "foothill/c_api/forms.h"

using foothill::cce::int4b_t;

#define FOOTHILL_PLAIN(name, pair, From, To) \
  FOOTHILL_C_UNARY((inline), name, To, From, built_in::conversion::vconv_##pair)
#define FOOTHILL_ROUNDED(name, pair, From, To)  \
  FOOTHILL_PLAIN(name##_rd, pair##f, From, To)  \
  FOOTHILL_PLAIN(name##_rn, pair##r, From, To)  \
  FOOTHILL_PLAIN(name##_rna, pair##a, From, To) \
  FOOTHILL_PLAIN(name##_ru, pair##c, From, To)  \
  FOOTHILL_PLAIN(name##_rz, pair##z, From, To)
#define FOOTHILL_BOTH(name, pair, From, To) \
  FOOTHILL_PLAIN(name, pair, From, To) FOOTHILL_ROUNDED(name, pair, From, To)

FOOTHILL_ROUNDED(asc_bfloat162int32, bf162s32, bfloat16_t, int32_t)
FOOTHILL_ROUNDED(asc_float2bfloat16, f322bf16, float, bfloat16_t)
FOOTHILL_ROUNDED(asc_float2float, f322f32, float, float)
FOOTHILL_ROUNDED(asc_float2int16, f322s16, float, int16_t)
FOOTHILL_ROUNDED(asc_float2int32, f322s32, float, int32_t)
FOOTHILL_ROUNDED(asc_float2int64, f322s64, float, int64_t)
FOOTHILL_ROUNDED(asc_half2int16, f162s16, half, int16_t)
FOOTHILL_ROUNDED(asc_half2int32, f162s32, half, int32_t)
FOOTHILL_ROUNDED(asc_int642float, s642f32, int64_t, float)

FOOTHILL_BOTH(asc_float2half, f322f16, float, half)
FOOTHILL_BOTH(asc_half2int4, f162s4, half, int4b_t)
FOOTHILL_BOTH(asc_half2int8, f162s8, half, int8_t)
FOOTHILL_BOTH(asc_half2uint8, f162u8, half, uint8_t)
FOOTHILL_BOTH(asc_int162half, s162f16, int16_t, half)
FOOTHILL_BOTH(asc_int322float, s322f32, int32_t, float)

FOOTHILL_PLAIN(asc_bfloat162float, bf162f32, bfloat16_t, float)
FOOTHILL_PLAIN(asc_deq_int322half, deq, int32_t, half)
FOOTHILL_PLAIN(asc_float2half_ro, f322f16o, float, half)
FOOTHILL_PLAIN(asc_half2float, f162f32, half, float)
FOOTHILL_PLAIN(asc_int162float, s162f32, int16_t, float)
FOOTHILL_PLAIN(asc_int322int16, s322s16, int32_t, int16_t)
FOOTHILL_PLAIN(asc_int322int64, s322s64, int32_t, int64_t)
FOOTHILL_PLAIN(asc_int42half, s42f16, int4b_t, half)
FOOTHILL_PLAIN(asc_int642int32, s642s32, int64_t, int32_t)
FOOTHILL_PLAIN(asc_int82half, s82f16, int8_t, half)
FOOTHILL_PLAIN(asc_uint82half, u82f16, uint8_t, half)
#undef FOOTHILL_BOTH
#undef FOOTHILL_ROUNDED
#undef FOOTHILL_PLAIN

// Each block of results is half empty, so they take as much room as the source.
#define FOOTHILL_REQUANTIZE(name, intrinsic)                                                       \
  FOOTHILL_C_CALL(kVector, (template <class Byte>), name,                                          \
                  (Byte * dst, int16_t * src, FOOTHILL_C_UNARY_STRIDES),                           \
                  built_in::conversion::intrinsic(dst, src, FOOTHILL_C_UNARY_STEPS))               \
  FOOTHILL_C_COUNTED((template <class Byte>), name, (Byte * dst, int16_t * src), (dst, src), 1, 1, \
                     1, abi::kRepeatBlocks, abi::kRepeatBlocks)

FOOTHILL_REQUANTIZE(asc_deq_int162b8_h, vconv_deqs162b8h)
FOOTHILL_REQUANTIZE(asc_deq_int162b8_l, vconv_deqs162b8l)
FOOTHILL_REQUANTIZE(asc_vdeq_int162b8_h, vconv_vdeqs162b8h)
FOOTHILL_REQUANTIZE(asc_vdeq_int162b8_l, vconv_vdeqs162b8l)
#undef FOOTHILL_REQUANTIZE

namespace foothill::c_api {

inline void SetFactors(uint64_t* table, const float* scales, const int16_t* offsets,
                       const bool* is_signed) {
  constexpr const char* kCall = "asc_set_deq_scale";
  constexpr uint32_t kBytes = ASC_VDEQ_SIZE * sizeof(uint64_t);
  const abi::Address address = cce::raw::In(abi::Space::kUb, table);
  abi::CheckRange(kCall, address, kBytes, abi::kBlockBytes);
  auto* const factors = static_cast<uint64_t*>(abi::ScalarAccess(kCall, address, kBytes, true));
  for (int lane = 0; lane < ASC_VDEQ_SIZE; ++lane) {
    factors[lane] = cce::FactorOf(scales[lane], offsets[lane], is_signed[lane]);
  }
  built_in::conversion::set_deqscale(address.value / abi::kBlockBytes);
}

}  // namespace foothill::c_api

FOOTHILL_C_CALL(kVector, (inline), asc_set_deq_scale, (half scale),
                built_in::conversion::set_deqscale(scale))
FOOTHILL_C_CALL(kVector, (inline), asc_set_deq_scale, (float scale, int16_t offset, bool is_signed),
                built_in::conversion::set_deqscale(cce::FactorOf(scale, offset, is_signed)))
FOOTHILL_C_CALL(kVector, (inline), asc_set_deq_scale,
                (uint64_t * table, const float* scales, const int16_t* offsets,
                 const bool* is_signed),
                c_api::SetFactors(table, scales, offsets, is_signed))
