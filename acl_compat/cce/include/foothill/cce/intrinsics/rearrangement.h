// Raw intrinsics that move elements about within UB: broadcasts, gathers, sorts and transposes.
#pragma once

#include "foothill/cce/intrinsics/operands.h"
#include "runtime/abi/gather.h"
#include "runtime/abi/sort.h"
#include "runtime/abi/spread.h"
#include "runtime/abi/transpose.h"

// Registers that hold eight addresses each.
enum ub_addr8_t { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 };

namespace foothill::built_in::rearrangement {
namespace detail {

using namespace cce::raw;

template <class T>
constexpr uint32_t ElementBytes() {
  return abi::BitsOf(Checked<T, kB16 | kB32>()) / 8;
}

inline constexpr uint32_t kAddressesInRegister = 8;
inline constexpr uint32_t kAddresses = (VA7 + 1) * kAddressesInRegister;

inline uint32_t* AddressRegister(const char* call, ub_addr8_t name, uint32_t registers) {
  static constexpr char kKey = 0;
  if (name + registers > VA7 + 1) {
    abi::Fail(call, abi::Fault::kBadArgument, "there is no address register after VA7");
  }
  return static_cast<uint32_t*>(abi::CoreLocal(&kKey, kAddresses * sizeof(uint32_t))) +
         name * kAddressesInRegister;
}

inline void Transpose(const char* call, uint32_t element_bytes, ub_addr8_t dst, ub_addr8_t src,
                      uint32_t repeats, uint32_t dst_stride, uint32_t src_stride,
                      bool dst_high = false, bool src_high = false) {
  abi::BlockTransposeInstruction transpose{call,       element_bytes, repeats,  {},      {},
                                           dst_stride, src_stride,    dst_high, src_high};
  const uint32_t* to = AddressRegister(call, dst, 2);
  const uint32_t* from = AddressRegister(call, src, 2);
  for (uint32_t row = 0; row < abi::kTransposeRows; ++row) {
    transpose.dst[row] = {Space::kUb, to[row]};
    transpose.src[row] = {Space::kUb, from[row]};
  }
  abi::TransposeBlocks(transpose);
}

}  // namespace detail

template <class T>
void vbrcb(T* dst, const T* src, uint16_t dst_block, uint16_t dst_repeat, uint8_t repeats) {
  using namespace detail;
  abi::BroadcastToBlocks(
      {"vbrcb", ElementBytes<T>(), repeats, Ub(dst, dst_block, dst_repeat), In(Space::kUb, src)});
}

template <class T>
void vgather(T* dst, const uint32_t* offsets, uint64_t base, uint16_t dst_repeat, uint8_t repeats) {
  using namespace detail;
  abi::Gather({"vgather", ElementBytes<T>(), abi::Lanes::Registers(repeats), Ub(dst, 1, dst_repeat),
               abi::Address{Space::kUb, 0}, static_cast<uint32_t>(base), In(Space::kUb, offsets)});
}

// It neither follows the mask nor changes it.
template <class T>
void vgatherb(T* dst, const uint32_t* offsets, uint64_t base, uint16_t dst_repeat,
              uint8_t dst_block, uint8_t repeats) {
  using namespace detail;
  constexpr const char* kCall = "vgatherb";
  constexpr abi::Register kMask[] = {abi::Register::kMaskLow, abi::Register::kMaskHigh,
                                     abi::Register::kMaskCounts};
  uint64_t kept[3];
  for (int i = 0; i < 3; ++i) kept[i] = abi::GetRegister(kCall, kMask[i]);
  abi::Gather({kCall, abi::kBlockBytes, abi::Lanes::Count(repeats * abi::kRepeatBlocks),
               Ub(dst, dst_block, dst_repeat), abi::Address{Space::kUb, 0},
               static_cast<uint32_t>(base), In(Space::kUb, offsets)});
  for (int i = 0; i < 3; ++i) abi::SetRegister(kCall, kMask[i], kept[i]);
}

// Pattern 0 takes the bits from src1.
template <class T, class Pattern>
void vreducev2(T* dst, const T* src0, const void* src1, uint16_t repeats, uint8_t src0_block,
               Pattern pattern, uint16_t src0_repeat, uint8_t src1_repeat) {
  using namespace detail;
  const auto number = static_cast<uint8_t>(pattern);
  abi::Compress({"vreducev2", ElementBytes<T>(), repeats, In(Space::kUb, dst),
                 Ub(src0, src0_block, src0_repeat),
                 number == 0 ? number : cce::GatherPattern("vreducev2", number),
                 Ub(src1, 1, src1_repeat)});
}

template <class T>
void vbitsort(T* dst, const T* scores, const uint32_t* indices, uint8_t repeats) {
  using namespace detail;
  abi::SortGroups({"vbitsort", Checked<T, kF16 | kF32>(), repeats, In(Space::kUb, dst),
                   In(Space::kUb, scores), In(Space::kUb, indices)});
}

// `lengths` has 16 bits for each list. `config` has the repeats in bits 0 to 7, a bit for each list
// from bit 8 on, and in bit 12 whether to stop when one runs out.
template <class T>
void vmrgsort4(T* dst, T* const* lists, uint64_t lengths, uint64_t config) {
  using namespace detail;
  const uint32_t valid = Field(config, 8, 4);
  if (valid == 0 || (valid & (valid + 1)) != 0) {
    abi::Fail("vmrgsort4", abi::Fault::kBadArgument,
              "the lists that take part are 0x%x; they must be the first one to four", valid);
  }
  abi::MergeInstruction merge{"vmrgsort4", Checked<T, kF16 | kF32>(), Field(config, 0, 8),
                              In(Space::kUb, dst)};
  merge.stop_when_one_ends = Field(config, 12, 1) != 0;
  for (int list = 0; (valid >> list & 1) != 0; ++list, ++merge.list_count) {
    merge.lists[list] = In(Space::kUb, lists[list]);
    merge.lengths[list] = static_cast<uint16_t>(Field(lengths, 16 * list, 16));
  }
  abi::Merge(merge);
}

template <class T>
void vmrgsort4(T* dst, T* const* lists, uint8_t repeats, uint16_t length0, uint16_t length1,
               uint16_t length2, uint16_t length3, bool stop_when_one_ends, uint8_t valid) {
  vmrgsort4(dst, lists,
            length0 | uint64_t{length1} << 16 | uint64_t{length2} << 32 | uint64_t{length3} << 48,
            repeats | (valid & 0xFU) << 8 | uint64_t{stop_when_one_ends} << 12);
}

inline void set_va_reg_sb(ub_addr8_t name, const uint64_t* addresses) {
  uint32_t* target = detail::AddressRegister("set_va_reg_sb", name, 1);
  for (uint32_t i = 0; i < detail::kAddressesInRegister; ++i) {
    target[i] = static_cast<uint32_t>(addresses[i]);
  }
}

// Each takes its sixteen rows from the register that it names and the next.
inline void scatter_vnchwconv_b8(ub_addr8_t dst, ub_addr8_t src, uint8_t repeats,
                                 uint16_t dst_stride, uint16_t src_stride, bool dst_high,
                                 bool src_high) {
  detail::Transpose("scatter_vnchwconv_b8", 1, dst, src, repeats, dst_stride, src_stride, dst_high,
                    src_high);
}
inline void scatter_vnchwconv_b16(ub_addr8_t dst, ub_addr8_t src, uint8_t repeats,
                                  uint16_t dst_stride, uint16_t src_stride) {
  detail::Transpose("scatter_vnchwconv_b16", 2, dst, src, repeats, dst_stride, src_stride);
}
inline void scatter_vnchwconv_b32(ub_addr8_t dst, ub_addr8_t src, uint8_t repeats,
                                  uint16_t dst_stride, uint16_t src_stride) {
  detail::Transpose("scatter_vnchwconv_b32", 4, dst, src, repeats, dst_stride, src_stride);
}

template <class T>
void vtranspose(T* dst, const T* src) {
  using namespace detail;
  Checked<T, kB16>();
  abi::BlockTransposeInstruction transpose{"vtranspose", 2, 1, {}, {}, 0, 0, false, false};
  for (uint32_t row = 0; row < abi::kTransposeRows; ++row) {
    transpose.dst[row] = {Space::kUb, In(Space::kUb, dst).value + row * abi::kBlockBytes};
    transpose.src[row] = {Space::kUb, In(Space::kUb, src).value + row * abi::kBlockBytes};
  }
  abi::TransposeBlocks(transpose);
}

}  // namespace foothill::built_in::rearrangement
