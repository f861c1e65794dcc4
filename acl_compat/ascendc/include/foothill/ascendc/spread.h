// Copy, Brcb and CreateVecIndex.
#pragma once

#include "foothill/ascendc/vector_call.h"
#include "foothill/cce/lowering.h"
#include "runtime/abi/elementwise.h"
#include "runtime/abi/spread.h"

namespace AscendC {

// Strides count blocks: the first two within a repeat, the others between repeats.
struct CopyRepeatParams {
  constexpr CopyRepeatParams() = default;
  constexpr CopyRepeatParams(uint16_t dst_block, uint16_t src_block, uint16_t dst_repeat,
                             uint16_t src_repeat)
      : dstStride(dst_block),
        srcStride(src_block),
        dstRepeatSize(dst_repeat),
        srcRepeatSize(src_repeat) {}

  uint16_t dstStride = 0;
  uint16_t srcStride = 0;
  uint16_t dstRepeatSize = DEFAULT_REPEAT_STRIDE;
  uint16_t srcRepeatSize = DEFAULT_REPEAT_STRIDE;
};

// Strides count blocks. The device reads only those of dst.
struct BrcbRepeatParams {
  constexpr BrcbRepeatParams() = default;
  constexpr BrcbRepeatParams(uint16_t dst_block, uint16_t dst_repeat)
      : dstRepStride(dst_repeat), dstBlkStride(dst_block) {}

  uint32_t blockNumber = DEFAULT_BLK_NUM;
  uint16_t dstRepStride = DEFAULT_REPEAT_STRIDE;
  uint16_t dstBlkStride = DEFAULT_BLK_STRIDE;
  uint8_t src0BlkStride = DEFAULT_BLK_STRIDE;
  uint8_t src1BlkStride = DEFAULT_BLK_STRIDE;
  uint8_t src0RepStride = DEFAULT_REPEAT_STRIDE;
  uint8_t src1RepStride = DEFAULT_REPEAT_STRIDE;
  bool repeatStrideMode = false;
  bool strideSizeMode = false;
};

}  // namespace AscendC

namespace foothill::ascendc {

template <class T>
void NumberLanes(abi::VectorOperand dst, T first, abi::Lanes lanes) {
  abi::WriteSequence({"CreateVecIndex", ElementType<call::CreateVecIndex, T>(), lanes, dst,
                      cce::BitsOfScalar(first)});
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T, bool kSetMask = true>
void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, foothill::ascendc::Mask mask,
          uint8_t repeats, const CopyRepeatParams& params) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  const char* name = "Copy";
  foothill::cce::CopyLanes("Copy", ElementType<call::Copy, T>(),
                           mask.Over<PrimT<T>, kSetMask>(name, repeats),
                           {AddressOf(dst), params.dstStride,
                            InRange(name, "dstRepeatSize", params.dstRepeatSize, 0, 4095)},
                           {AddressOf(src), params.srcStride,
                            InRange(name, "srcRepeatSize", params.srcRepeatSize, 0, 4095)});
}

template <class T>
void Brcb(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint8_t repeats,
          const BrcbRepeatParams& params) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  const uint32_t block_stride = params.dstBlkStride == 0 ? 1 : params.dstBlkStride;
  foothill::abi::BroadcastToBlocks({"Brcb",
                                    ElementBytes<call::Brcb, T>(),
                                    repeats,
                                    {AddressOf(dst), block_stride, params.dstRepStride},
                                    AddressOf(src)});
}

template <class T>
void CreateVecIndex(const LocalTensor<T>& dst, const T& first, uint32_t count) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  NumberLanes({AddressOf(dst)}, first, CountLanes("CreateVecIndex", count));
}

template <class T>
void CreateVecIndex(const LocalTensor<T>& dst, const T& first, foothill::ascendc::Mask mask,
                    uint8_t repeats, uint16_t dst_block_stride, uint8_t dst_repeat_stride) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  NumberLanes({AddressOf(dst), dst_block_stride, dst_repeat_stride}, first,
              mask.Over<T>("CreateVecIndex", repeats));
}

}  // namespace AscendC
