// The C API's calls that move elements about within UB: broadcasts, gathers, sorts and transposes.
#pragma once

#include "foothill/c_api/forms.h"

#define FOOTHILL_TYPED(name, parameters, arguments, ...)                      \
  FOOTHILL_C_BOTH(kVector, (template <class T>), name, parameters, arguments, \
                  built_in::rearrangement::__VA_ARGS__)

FOOTHILL_TYPED(asc_brcb,
               (T * dst, T* src, uint16_t dst_block, uint16_t dst_repeat, uint8_t repeats),
               (dst, src, dst_block, dst_repeat, repeats),
               vbrcb(dst, src, dst_block, dst_repeat, repeats))
FOOTHILL_TYPED(asc_gather_datablock,
               (T * dst, T* src, uint32_t* offsets, uint16_t dst_repeat, uint8_t dst_block,
                uint8_t repeats),
               (dst, src, offsets, dst_repeat, dst_block, repeats),
               vgatherb(dst, offsets, c_api::OffsetOf(src), dst_repeat, dst_block, repeats))
FOOTHILL_TYPED(asc_transpose, (T * dst, T* src), (dst, src), vtranspose(dst, src))
FOOTHILL_TYPED(asc_bitsort, (T * dst, T* scores, uint32_t* indices, int32_t repeats),
               (dst, scores, indices, repeats),
               vbitsort(dst, scores, indices, static_cast<uint8_t>(repeats)))
FOOTHILL_TYPED(asc_mrgsort4,
               (T * dst, T** lists, uint8_t repeats, uint16_t length0, uint16_t length1,
                uint16_t length2, uint16_t length3, bool stop_when_one_ends, uint8_t valid),
               (dst, lists, repeats, length0, length1, length2, length3, stop_when_one_ends, valid),
               vmrgsort4(dst, lists, repeats, length0, length1, length2, length3,
                         stop_when_one_ends, valid))
#undef FOOTHILL_TYPED

inline void asc_get_vms4_sr(uint16_t* taken) {
  const auto word = static_cast<uint64_t>(foothill::built_in::scalar::get_vms4_sr());
  for (int list = 0; list < ASC_C_API_MRGSORT_ELEMENT_LEN; ++list) {
    taken[list] = static_cast<uint16_t>(word >> 16 * list);
  }
}

FOOTHILL_C_CALL(kVector, (template <class T>), asc_gather,
                (T * dst, T* src, uint32_t* offsets, uint16_t dst_repeat, uint8_t repeats),
                built_in::rearrangement::vgather(dst, offsets, c_api::OffsetOf(src), dst_repeat,
                                                 repeats))
FOOTHILL_C_COUNTED((template <class T>), asc_gather, (T * dst, T* src, uint32_t* offsets),
                   (dst, src, offsets), abi::kRepeatBlocks, 1)

// Despite its name, this keeps the elements whose bit is set.
FOOTHILL_C_CALL(kVector, (template <class T>), asc_reduce,
                (T * dst, T* src, foothill::c_api::Given<T>* bits, uint16_t repeats,
                 uint8_t src_block, uint8_t pattern, uint16_t src_repeat, uint8_t bits_repeat),
                built_in::rearrangement::vreducev2(dst, src, bits, repeats, src_block, pattern,
                                                   src_repeat, bits_repeat))
FOOTHILL_C_COUNTED((template <class T>), asc_reduce, (T * dst, T* src, T* bits), (dst, src, bits),
                   1, 1, 0, abi::kRepeatBlocks, 0)

template <class T>
void asc_squeeze(T* dst, T* src, T* bits, FOOTHILL_C_BINARY_STRIDES) {
  foothill::cce::raw::RefuseIf(
      dst_block != 1 || src1_block != 1 || (repeats > 1 && dst_repeat != ASC_C_API_DATABLOCK_NUM),
      "asc_squeeze", "a gap in the result or in a repeat's bits");
  asc_reduce(dst, src, bits, repeats, src0_block, 0, src0_repeat, src1_repeat);
}

template <class T>
void asc_set_va_reg(ub_addr8_t name, T** rows) {
  uint64_t offsets[ASC_C_API_DATABLOCK_NUM];
  for (uint64_t& offset : offsets) offset = foothill::c_api::OffsetOf(*rows++);
  foothill::built_in::rearrangement::set_va_reg_sb(name, offsets);
}

#define FOOTHILL_ROWS \
  ub_addr8_t dst, ub_addr8_t src, uint8_t repeats, uint16_t dst_stride, uint16_t src_stride
#define FOOTHILL_STEPS dst, src, repeats, dst_stride, src_stride
#define FOOTHILL_TRANSPOSE(width, parameters, arguments)                            \
  FOOTHILL_C_BOTH(kVector, (inline), asc_transto5hd_##width, parameters, arguments, \
                  built_in::rearrangement::scatter_vnchwconv_##width arguments)

FOOTHILL_TRANSPOSE(b8, (FOOTHILL_ROWS, bool dst_high, bool src_high),
                   (FOOTHILL_STEPS, dst_high, src_high))
FOOTHILL_TRANSPOSE(b16, (FOOTHILL_ROWS), (FOOTHILL_STEPS))
FOOTHILL_TRANSPOSE(b32, (FOOTHILL_ROWS), (FOOTHILL_STEPS))
#undef FOOTHILL_TRANSPOSE
#undef FOOTHILL_STEPS
#undef FOOTHILL_ROWS
