// The C API's copies to, from and within UB and L1.
#pragma once

#include "foothill/c_api/forms.h"

namespace foothill::c_api {

// The length of a burst of `bytes`, in units that may be larger than a block.
inline uint16_t BurstOf(const char* call, uint32_t bytes, uint32_t unit = abi::kBlockBytes) {
  if (bytes % abi::kBlockBytes != 0 || bytes / abi::kBlockBytes > UINT16_MAX) {
    abi::Fail(call, abi::Fault::kBadArgument,
              "the size is %u bytes; it must be a multiple of 32 below 2 MiB", bytes);
  }
  return static_cast<uint16_t>((bytes + unit - 1) / unit);
}

// Which of three intrinsics moves Ts. The last serves 64-bit elements too.
template <class T, class Intrinsic>
constexpr Intrinsic* ForWidth(Intrinsic* b8, Intrinsic* b16, Intrinsic* b32) {
  return sizeof(T) == 1 ? b8 : sizeof(T) == 2 ? b16 : b32;
}

}  // namespace foothill::c_api

#define FOOTHILL_BURSTS uint16_t bursts, uint16_t blocks, uint16_t src_gap, uint16_t dst_gap
#define FOOTHILL_STEPS bursts, blocks, src_gap, dst_gap

// The size form of a copy whose burst form counts in `unit` bytes.
#define FOOTHILL_SIZED(core, name, unit)                                                           \
  FOOTHILL_C_BOTH(core, (inline), name, (void* dst, void* src, uint32_t bytes), (dst, src, bytes), \
                  name(dst, src, 1, c_api::BurstOf(#name, bytes, unit), 0, 0))
#define FOOTHILL_BLOCK_COPY(core, name, intrinsic, ...)                          \
  FOOTHILL_C_CALL(core, (inline), name, (void* dst, void* src, FOOTHILL_BURSTS), \
                  built_in::copy::intrinsic(dst, src, 0, __VA_ARGS__))           \
  FOOTHILL_SIZED(core, name, abi::kBlockBytes)

FOOTHILL_BLOCK_COPY(kVector, asc_copy_gm2ub, copy_gm_to_ubuf, FOOTHILL_STEPS)
FOOTHILL_BLOCK_COPY(kVector, asc_copy_ub2gm, copy_ubuf_to_gm, FOOTHILL_STEPS)
FOOTHILL_BLOCK_COPY(kVector, asc_copy_ub2ub, copy_ubuf_to_ubuf, FOOTHILL_STEPS)
FOOTHILL_BLOCK_COPY(kCube, asc_copy_gm2l1, copy_gm_to_cbuf, FOOTHILL_STEPS, PAD_NONE)
FOOTHILL_BLOCK_COPY(kCube, asc_copy_gm2l1_pad1, copy_gm_to_cbuf, FOOTHILL_STEPS, PAD_MODE1)
FOOTHILL_BLOCK_COPY(kCube, asc_copy_gm2l1_pad2, copy_gm_to_cbuf, FOOTHILL_STEPS, PAD_MODE2)
FOOTHILL_BLOCK_COPY(kCube, asc_copy_gm2l1_pad3, copy_gm_to_cbuf, FOOTHILL_STEPS, PAD_MODE3)
FOOTHILL_BLOCK_COPY(kCube, asc_copy_gm2l1_pad4, copy_gm_to_cbuf, FOOTHILL_STEPS, PAD_MODE4)
FOOTHILL_BLOCK_COPY(kCube, asc_copy_gm2l1_pad5, copy_gm_to_cbuf, FOOTHILL_STEPS, PAD_MODE5)
FOOTHILL_BLOCK_COPY(kCube, asc_copy_gm2l1_pad6, copy_gm_to_cbuf, FOOTHILL_STEPS, PAD_MODE6)
FOOTHILL_BLOCK_COPY(kCube, asc_copy_gm2l1_pad7, copy_gm_to_cbuf, FOOTHILL_STEPS, PAD_MODE7)
FOOTHILL_BLOCK_COPY(kCube, asc_copy_gm2l1_pad8, copy_gm_to_cbuf, FOOTHILL_STEPS, PAD_MODE8)

FOOTHILL_C_BOTH(kCube, (inline), asc_copy_l12gm, (void* dst, void* src, FOOTHILL_BURSTS),
                (dst, src, FOOTHILL_STEPS),
                built_in::copy::copy_cbuf_to_gm(dst, src, 0, FOOTHILL_STEPS))

FOOTHILL_C_CALL(kCube, (inline), asc_copy_l12fb, (void* dst, void* src, FOOTHILL_BURSTS),
                built_in::copy::copy_cbuf_to_fbuf(dst, src, FOOTHILL_STEPS))
FOOTHILL_SIZED(kCube, asc_copy_l12fb, abi::TableBlockBytes(abi::Space::kFixpipe))

FOOTHILL_C_CALL(kCube, (inline), asc_copy_l12bt,
                (uint64_t dst, void* src, uint16_t widen, FOOTHILL_BURSTS),
                built_in::copy::copy_cbuf_to_bt(dst, src, widen, FOOTHILL_STEPS))
FOOTHILL_C_BOTH(kCube, (inline), asc_copy_l12bt, (uint64_t dst, void* src, uint32_t bytes),
                (dst, src, bytes),
                asc_copy_l12bt(dst, src, 0, 1,
                               c_api::BurstOf("asc_copy_l12bt", bytes,
                                              abi::TableBlockBytes(abi::Space::kBias)),
                               0, 0))
#undef FOOTHILL_BLOCK_COPY
#undef FOOTHILL_SIZED
#undef FOOTHILL_STEPS
#undef FOOTHILL_BURSTS

#define FOOTHILL_BYTE_COPY(name, intrinsic)                                                        \
  FOOTHILL_C_CALL(                                                                                 \
      kVector, (template <class T>), name,                                                         \
      (T * dst, T * src, uint16_t bursts, uint32_t bytes, uint8_t left, uint8_t right,             \
       uint32_t src_gap, uint32_t dst_gap),                                                        \
      c_api::ForWidth<T>(built_in::copy::intrinsic##_b8, built_in::copy::intrinsic##_b16,          \
                         built_in::copy::intrinsic##_b32)(dst, src, 0, bursts, bytes, left, right, \
                                                          src_gap, dst_gap))                       \
  FOOTHILL_C_BOTH(kVector, (template <class T>), name, (T * dst, T * src, uint32_t bytes),         \
                  (dst, src, bytes), name(dst, src, 1, bytes, 0, 0, 0, 0))

FOOTHILL_BYTE_COPY(asc_copy_gm2ub_align, copy_gm_to_ubuf_align)
FOOTHILL_BYTE_COPY(asc_copy_ub2gm_align, copy_ubuf_to_gm_align)
#undef FOOTHILL_BYTE_COPY

FOOTHILL_C_CALL(kVector, (template <class T>), asc_set_copy_pad_val, (T value),
                static_assert(sizeof(T) <= 4, "the padding is an element of at most 32 bits");
                built_in::scalar::set_mov_pad_val(cce::WordOfCopies(value)))

#define FOOTHILL_STEPS matrices, rows, columns, src_matrix, src_row, dst_strip, dst_row, dst_matrix
FOOTHILL_C_BOTH(
    kCube, (template <class T>), asc_copy_gm2l1_nd2nz,
    (T * dst, T* src, uint16_t matrices, uint16_t rows, uint16_t columns, uint16_t src_matrix,
     uint16_t src_row, uint16_t dst_strip, uint16_t dst_row, uint16_t dst_matrix),
    (dst, src, FOOTHILL_STEPS), static_assert(sizeof(T) <= 4, "the elements have at most 32 bits");
    c_api::ForWidth<T>(built_in::copy::copy_gm_to_cbuf_multi_nd2nz_b8,
                       built_in::copy::copy_gm_to_cbuf_multi_nd2nz_b16,
                       built_in::copy::copy_gm_to_cbuf_multi_nd2nz_b32s)(dst, src, 0,
                                                                         FOOTHILL_STEPS))
#undef FOOTHILL_STEPS
