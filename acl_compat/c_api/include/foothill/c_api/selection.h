// The C API's calls that compare, select and reduce lanes.
#pragma once

#include "foothill/c_api/forms.h"

#define FOOTHILL_COMPARISONS(relation)                                                             \
  FOOTHILL_C_BOTH(kVector, (template <class T>), asc_##relation,                                   \
                  (T * src0, T * src1, FOOTHILL_C_BINARY_STRIDES),                                 \
                  (src0, src1, FOOTHILL_C_BINARY_STEPS),                                           \
                  built_in::selection::vcmp_##relation(src0, src1, FOOTHILL_C_BINARY_STEPS))       \
  FOOTHILL_C_BOTH(kVector, (template <class T>), asc_##relation,                                   \
                  (uint8_t * dst, T * src0, T * src1, FOOTHILL_C_BINARY_STRIDES),                  \
                  (dst, src0, src1, FOOTHILL_C_BINARY_STEPS),                                      \
                  built_in::selection::vcmpv_##relation(dst, src0, src1, FOOTHILL_C_BINARY_STEPS)) \
  FOOTHILL_C_BOTH(                                                                                 \
      kVector, (template <class T>), asc_##relation##_scalar,                                      \
      (uint8_t * dst, T * src, foothill::c_api::Given<T> value, FOOTHILL_C_UNARY_STRIDES),         \
      (dst, src, value, FOOTHILL_C_UNARY_STEPS),                                                   \
      built_in::selection::vcmpvs_##relation(dst, src, value, FOOTHILL_C_UNARY_STEPS))

FOOTHILL_COMPARISONS(eq)
FOOTHILL_COMPARISONS(ge)
FOOTHILL_COMPARISONS(gt)
FOOTHILL_COMPARISONS(le)
FOOTHILL_COMPARISONS(lt)
FOOTHILL_COMPARISONS(ne)
#undef FOOTHILL_COMPARISONS

FOOTHILL_C_CALL(kVector, (inline), asc_get_cmp_mask, (void* dst),
                built_in::selection::get_cmpmask(dst))
FOOTHILL_C_CALL(kVector, (inline), asc_set_cmp_mask, (void* src),
                built_in::selection::set_cmpmask(src))
FOOTHILL_C_BINARY((template <class T>), asc_select, T, T, built_in::selection::vsel)

#define FOOTHILL_STEPS repeats, dst_repeat, src_block, src_repeat
#define FOOTHILL_REDUCE(name, intrinsic, ...)                                                  \
  FOOTHILL_C_CALL(kVector, (template <class T>), name,                                         \
                  (T * dst, T * src, uint8_t repeats, uint16_t dst_repeat, uint16_t src_block, \
                   uint16_t src_repeat),                                                       \
                  built_in::selection::intrinsic(dst, src, __VA_ARGS__))                       \
  FOOTHILL_C_COUNTED((template <class T>), name, (T * dst, T * src), (dst, src), 1, 1, 1,      \
                     abi::kRepeatBlocks)
#define FOOTHILL_EXTREMES(name, intrinsic)                                    \
  FOOTHILL_REDUCE(name##_index_value, intrinsic, FOOTHILL_STEPS, INDEX_VALUE) \
  FOOTHILL_REDUCE(name##_only_index, intrinsic, FOOTHILL_STEPS, ONLY_INDEX)   \
  FOOTHILL_REDUCE(name##_only_value, intrinsic, FOOTHILL_STEPS, ONLY_VALUE)   \
  FOOTHILL_REDUCE(name##_value_index, intrinsic, FOOTHILL_STEPS, VALUE_INDEX)

FOOTHILL_REDUCE(asc_datablock_reduce_max, vcgmax, FOOTHILL_STEPS)
FOOTHILL_REDUCE(asc_datablock_reduce_min, vcgmin, FOOTHILL_STEPS)
FOOTHILL_REDUCE(asc_datablock_reduce_sum, vcgadd, FOOTHILL_STEPS)
FOOTHILL_REDUCE(asc_pair_reduce_sum, vcpadd, FOOTHILL_STEPS)
FOOTHILL_REDUCE(asc_repeat_reduce_sum, vcadd, FOOTHILL_STEPS, false)
FOOTHILL_EXTREMES(asc_repeat_reduce_max, vcmax)
FOOTHILL_EXTREMES(asc_repeat_reduce_min, vcmin)
#undef FOOTHILL_EXTREMES
#undef FOOTHILL_REDUCE
#undef FOOTHILL_STEPS

// One register serves both kinds of extreme.
template <class T>
void asc_get_reduce_max_cnt(T& value, uint32_t& index) {
  static_assert(foothill::c_api::kIsOneOf<T, half, float>, "the value is a half or a float");
  const auto word = static_cast<uint64_t>(foothill::built_in::scalar::get_max_min_cnt());
  __builtin_memcpy(static_cast<void*>(&value), &word, sizeof(T));
  index = static_cast<uint32_t>(word >> 32);
}

template <class T>
void asc_get_reduce_min_cnt(T& value, uint32_t& index) {
  asc_get_reduce_max_cnt(value, index);
}
