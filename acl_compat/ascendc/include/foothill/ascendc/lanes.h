// Lowers the count, continuous-mask and bit-mask forms of every vector call.
#pragma once

#include "foothill/ascendc/constants.h"
#include "foothill/ascendc/core_state.h"
#include "runtime/abi/core.h"
#include "runtime/abi/vector.h"

namespace AscendC {

inline constexpr uint64_t MASK_PLACEHOLDER = 0;
inline constexpr uint64_t MASK_PLACEHOLDER_LIST[2] = {0, 0};

// Strides count blocks. The device ignores the other members.
struct UnaryRepeatParams {
  constexpr UnaryRepeatParams() = default;
  constexpr UnaryRepeatParams(uint16_t dst_block, uint16_t src_block, uint8_t dst_repeat,
                              uint8_t src_repeat, bool half_block = false)
      : dstBlkStride(dst_block),
        srcBlkStride(src_block),
        dstRepStride(dst_repeat),
        srcRepStride(src_repeat),
        halfBlock(half_block) {}

  uint32_t blockNumber = DEFAULT_BLK_NUM;
  uint16_t dstBlkStride = DEFAULT_BLK_STRIDE;
  uint16_t srcBlkStride = DEFAULT_BLK_STRIDE;
  uint8_t dstRepStride = DEFAULT_REPEAT_STRIDE;
  uint8_t srcRepStride = DEFAULT_REPEAT_STRIDE;
  bool repeatStrideMode = false;
  bool strideSizeMode = false;
  bool halfBlock = false;
};

struct BinaryRepeatParams {
  constexpr BinaryRepeatParams() = default;
  constexpr BinaryRepeatParams(uint8_t dst_block, uint8_t src0_block, uint8_t src1_block,
                               uint8_t dst_repeat, uint8_t src0_repeat, uint8_t src1_repeat)
      : dstBlkStride(dst_block),
        src0BlkStride(src0_block),
        src1BlkStride(src1_block),
        dstRepStride(dst_repeat),
        src0RepStride(src0_repeat),
        src1RepStride(src1_repeat) {}

  uint32_t blockNumber = DEFAULT_BLK_NUM;
  uint8_t dstBlkStride = DEFAULT_BLK_STRIDE;
  uint8_t src0BlkStride = DEFAULT_BLK_STRIDE;
  uint8_t src1BlkStride = DEFAULT_BLK_STRIDE;
  uint8_t dstRepStride = DEFAULT_REPEAT_STRIDE;
  uint8_t src0RepStride = DEFAULT_REPEAT_STRIDE;
  uint8_t src1RepStride = DEFAULT_REPEAT_STRIDE;
  bool repeatStrideMode = false;
  bool strideSizeMode = false;
};

}  // namespace AscendC

namespace foothill::ascendc {

// Both kinds of core run the body of a mix kernel, and vector calls do nothing on the cube core.
inline bool SkipsVectorCalls() {
  const abi::CoreInfo& core = abi::CurrentCore();
  return core.kind == abi::CoreKind::kCube && core.chip != nullptr;
}

// The count form. On dav-2201, without kSetMask, the mask registers rule one repeat instead.
template <bool kSetMask = true>
abi::Lanes CountLanes(const char* call, int64_t count) {
  if (!kSetMask && !OnDav3510()) return abi::Lanes::Registers(1);
  if (count < 0 || count > INT32_MAX) {
    abi::Fail(call, abi::Fault::kBadArgument, "count is %lld; it must be from 0 to %d",
              static_cast<long long>(count), INT32_MAX);
  }
  return abi::Lanes::Count(static_cast<uint32_t>(count));
}

// The `mask` parameter of a call, so that one overload serves both mask forms: a number of leading
// lanes, or an array with a bit for each lane.
class Mask {
 public:
  Mask(uint64_t leading) : leading_(leading) {}
  // A template, so that a literal 0 is a count and not a null pointer.
  template <class = void>
  Mask(const uint64_t* bits) : bits_(bits) {}

  // Widest is the element type of the call's widest operand.
  template <class Widest, bool kSetMask = true>
  abi::Lanes Over(const char* call, uint32_t repeats) const {
    if (!kSetMask) return abi::Lanes::Registers(repeats);
    // For wider elements the array may have only one word.
    if (bits_) return abi::Lanes::Mask(repeats, bits_[0], sizeof(Widest) <= 2 ? bits_[1] : 0);
    // The device takes more than a repeat holds to mean all of it.
    const auto lanes = static_cast<int32_t>(leading_);
    if (lanes < 0) {
      abi::Fail(call, abi::Fault::kBadArgument, "mask is %d; it must be from 0 to %zu", lanes,
                abi::kRepeatBytes / sizeof(Widest));
    }
    return abi::Lanes::Mask(repeats, LowBits(lanes), LowBits(lanes - 64));
  }

 private:
  static constexpr uint64_t LowBits(int32_t count) {
    if (count <= 0) return 0;
    return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
  }

  const uint64_t* bits_ = nullptr;
  uint64_t leading_ = 0;
};

}  // namespace foothill::ascendc
