// Raw intrinsics that copy to, from and within UB and L1. `sid` names an address translation, of
// which there is only one here.
#pragma once

#include "foothill/cce/intrinsics/operands.h"
#include "runtime/abi/layout_move.h"
#include "runtime/abi/move.h"

namespace foothill::built_in::copy {
namespace detail {

using namespace cce::raw;

// The instruction has twelve bits for the count.
inline void CheckBursts(const char* call, uint32_t bursts) {
  if (bursts > 4095) {
    abi::Fail(call, abi::Fault::kBadArgument, "the burst count is %u; the most is 4095", bursts);
  }
}

inline void MoveBlocks(const char* call, abi::Address dst, abi::Address src, uint32_t bursts,
                       uint64_t blocks, uint32_t src_gap, uint32_t dst_gap) {
  CheckBursts(call, bursts);
  abi::MoveInstruction move(call, dst, src, blocks * abi::kBlockBytes);
  move.Repeat(bursts, (blocks + dst_gap) * abi::kBlockBytes, (blocks + src_gap) * abi::kBlockBytes);
  abi::Move(move);
}

// Gaps are in bytes in global memory and in blocks in UB. Padding is in elements.
inline void MoveBytes(const char* call, uint8_t element_bytes, abi::Address dst, abi::Address src,
                      uint32_t bursts, uint32_t bytes, uint32_t left, uint32_t right,
                      uint64_t src_gap, uint64_t dst_gap) {
  CheckBursts(call, bursts);
  const bool inward = dst.space == Space::kUb;
  left *= element_bytes;
  right *= element_bytes;
  RefuseIf(!inward && left + right > 0, call, "padding on the way out");
  if (left > abi::kBlockBytes || right > abi::kBlockBytes) {
    abi::Fail(call, abi::Fault::kBadArgument, "the padding is %u and %u bytes; the most is 32",
              left, right);
  }
  abi::MoveInstruction move(call, dst, src, bytes);
  move.element_bytes = element_bytes;
  move.may_finish_line = inward;  // TLOAD comes here, with more rows than some tensors have.
  move.left_padding_bytes = static_cast<uint8_t>(left);
  move.right_padding_bytes = static_cast<uint8_t>(right);
  const uint64_t blocks =
      (uint64_t{left} + bytes + right + abi::kBlockBytes - 1) / abi::kBlockBytes;
  move.Repeat(bursts, inward ? (blocks + dst_gap) * abi::kBlockBytes : bytes + dst_gap,
              inward ? bytes + src_gap : (blocks + src_gap) * abi::kBlockBytes);
  abi::Move(move);
}

}  // namespace detail

#define FOOTHILL_BLOCK_COPY(name, to, from)                                                        \
  inline void name(void* dst, const void* src, uint8_t /*sid*/, uint16_t bursts, uint16_t blocks,  \
                   uint16_t src_gap, uint16_t dst_gap) {                                           \
    using namespace detail;                                                                        \
    MoveBlocks(#name, In(Space::to, dst), In(Space::from, src), bursts, blocks, src_gap, dst_gap); \
  }

FOOTHILL_BLOCK_COPY(copy_gm_to_ubuf, kUb, kGlobal)
FOOTHILL_BLOCK_COPY(copy_ubuf_to_gm, kGlobal, kUb)
FOOTHILL_BLOCK_COPY(copy_ubuf_to_ubuf, kUb, kUb)
FOOTHILL_BLOCK_COPY(copy_cbuf_to_gm, kGlobal, kL1)
#undef FOOTHILL_BLOCK_COPY

inline void copy_gm_to_cbuf(void* dst, const void* src, uint8_t /*sid*/, uint16_t bursts,
                            uint16_t blocks, uint16_t src_gap, uint16_t dst_gap, pad_t padding) {
  using namespace detail;
  RefuseIf(padding != PAD_NONE, "copy_gm_to_cbuf", "a padding mode");
  MoveBlocks("copy_gm_to_cbuf", In(Space::kL1, dst), In(Space::kGlobal, src), bursts, blocks,
             src_gap, dst_gap);
}

#define FOOTHILL_BYTE_COPY(name, to, from, element_bytes)                                          \
  inline void name(void* dst, const void* src, uint8_t /*sid*/, uint16_t bursts, uint32_t bytes,   \
                   uint8_t left, uint8_t right, uint32_t src_gap, uint32_t dst_gap) {              \
    using namespace detail;                                                                        \
    MoveBytes(#name, element_bytes, In(Space::to, dst), In(Space::from, src), bursts, bytes, left, \
              right, src_gap, dst_gap);                                                            \
  }

FOOTHILL_BYTE_COPY(copy_gm_to_ubuf_align_b8, kUb, kGlobal, 1)
FOOTHILL_BYTE_COPY(copy_gm_to_ubuf_align_b16, kUb, kGlobal, 2)
FOOTHILL_BYTE_COPY(copy_gm_to_ubuf_align_b32, kUb, kGlobal, 4)
FOOTHILL_BYTE_COPY(copy_ubuf_to_gm_align_b8, kGlobal, kUb, 1)
FOOTHILL_BYTE_COPY(copy_ubuf_to_gm_align_b16, kGlobal, kUb, 2)
FOOTHILL_BYTE_COPY(copy_ubuf_to_gm_align_b32, kGlobal, kUb, 4)
#undef FOOTHILL_BYTE_COPY

// The strides between strips and between their rows are in blocks, and the others in elements.
#define FOOTHILL_ROWS_TO_STRIPS(name, size)                                                       \
  inline void name(void* dst, const void* src, uint8_t /*sid*/, uint16_t matrices, uint16_t rows, \
                   uint16_t columns, uint16_t src_matrix, uint16_t src_row, uint16_t dst_strip,   \
                   uint16_t dst_row, uint16_t dst_matrix) {                                       \
    using namespace detail;                                                                       \
    constexpr uint32_t kBlock = abi::kBlockBytes;                                                 \
    abi::MoveStrips({#name, In(Space::kL1, dst), In(Space::kGlobal, src), matrices, rows,         \
                     columns * size, kBlock,                                                      \
                     abi::MatrixStrides{dst_matrix * size, dst_row * kBlock, dst_strip * kBlock}, \
                     abi::MatrixStrides{src_matrix * size, src_row * size, kBlock}});             \
  }

FOOTHILL_ROWS_TO_STRIPS(copy_gm_to_cbuf_multi_nd2nz_b8, 1U)
FOOTHILL_ROWS_TO_STRIPS(copy_gm_to_cbuf_multi_nd2nz_b16, 2U)
FOOTHILL_ROWS_TO_STRIPS(copy_gm_to_cbuf_multi_nd2nz_b32s, 4U)
#undef FOOTHILL_ROWS_TO_STRIPS

// The bias table's address may come as a pointer or as a number.
template <class Place>
void copy_cbuf_to_bt(Place dst, const void* src, uint16_t widen, uint16_t bursts, uint16_t blocks,
                     uint16_t src_gap, uint16_t dst_gap) {
  using namespace detail;
  abi::MoveToTable({"copy_cbuf_to_bt", abi::Address{Space::kBias, uint32_t(uint64_t(dst))},
                    In(Space::kL1, src), widen != 0, bursts, blocks, src_gap, dst_gap});
}

inline void copy_cbuf_to_fbuf(void* dst, const void* src, uint16_t bursts, uint16_t blocks,
                              uint16_t src_gap, uint16_t dst_gap) {
  using namespace detail;
  abi::MoveToTable({"copy_cbuf_to_fbuf", In(Space::kFixpipe, dst), In(Space::kL1, src), false,
                    bursts, blocks, src_gap, dst_gap});
}

}  // namespace foothill::built_in::copy
