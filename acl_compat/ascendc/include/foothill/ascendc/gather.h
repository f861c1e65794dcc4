// Gather, Gatherb and GatherMask.
#pragma once

#include "foothill/ascendc/vector_call.h"
#include "foothill/cce/lowering.h"
#include "runtime/abi/gather.h"

namespace AscendC {

// Strides count blocks. The device reads only those of dst.
struct GatherRepeatParams {
  constexpr GatherRepeatParams() = default;
  constexpr GatherRepeatParams(uint8_t dst_block, uint8_t dst_repeat)
      : dstRepStride(dst_repeat), dstBlkStride(dst_block) {}

  uint32_t blockNumber = DEFAULT_BLK_NUM;
  uint16_t dstRepStride = DEFAULT_REPEAT_STRIDE;
  uint8_t dstBlkStride = DEFAULT_BLK_STRIDE;
  uint8_t src0BlkStride = DEFAULT_BLK_STRIDE;
  uint8_t src1BlkStride = DEFAULT_BLK_STRIDE;
  uint8_t src0RepStride = DEFAULT_REPEAT_STRIDE;
  uint8_t src1RepStride = DEFAULT_REPEAT_STRIDE;
  bool repeatStrideMode = false;
  bool strideSizeMode = false;
};

enum class GatherMaskMode : uint8_t { VERSION_V1, VERSION_V2 };
inline constexpr GatherMaskMode defaultGatherMaskMode = GatherMaskMode::VERSION_V2;
inline constexpr GatherMaskMode defaultGahterMaskMode = defaultGatherMaskMode;

struct GatherMaskParams {
  constexpr GatherMaskParams() = default;
  constexpr GatherMaskParams(uint8_t src0_block, uint16_t repeats, uint16_t src0_repeat,
                             uint8_t src1_repeat)
      : src0BlockStride(src0_block),
        repeatTimes(repeats),
        src0RepeatStride(src0_repeat),
        src1RepeatStride(src1_repeat) {}

  uint8_t src0BlockStride = DEFAULT_BLK_STRIDE;
  uint16_t repeatTimes = 0;
  uint16_t src0RepeatStride = DEFAULT_REPEAT_STRIDE;
  uint8_t src1RepeatStride = DEFAULT_REPEAT_STRIDE;
};

}  // namespace AscendC

namespace foothill::ascendc {

template <class T>
void GatherElements(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src,
                    const AscendC::LocalTensor<uint32_t>& offsets, uint32_t base, abi::Lanes lanes,
                    uint32_t dst_repeat_stride) {
  abi::Gather({"Gather", ElementBytes<call::Gather, T>(), lanes,
               abi::VectorOperand{AddressOf(dst), 1, dst_repeat_stride}, AddressOf(src), base,
               AddressOf(offsets)});
}

template <class T>
void ScatterElements(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src,
                     const AscendC::LocalTensor<uint32_t>& offsets, uint32_t base, abi::Lanes lanes,
                     uint32_t src_repeat_stride) {
  if (!OnDav3510()) FailOnOtherChipsCall("Scatter");
  if (SkipsVectorCalls()) return;
  abi::Scatter({"Scatter", sizeof(AscendC::PrimT<T>), lanes,
                abi::VectorOperand{AddressOf(src), 1, src_repeat_stride}, AddressOf(dst), base,
                AddressOf(offsets)});
}

inline void GatherBlocks(const char* call, abi::VectorOperand dst, abi::Address src,
                         abi::Address offsets, uint32_t repeats) {
  abi::Gather({call, abi::kBlockBytes, abi::Lanes::Count(repeats * abi::kRepeatBlocks), dst, src, 0,
               offsets});
}

// As on the device, this leaves `count` in the mask register, and the mask at a bit for each lane.
inline uint64_t CompressLanes(const abi::CompressInstruction& compress, bool counts,
                              uint32_t count) {
  abi::SetRegister(compress.call, abi::Register::kMaskCounts, counts);
  abi::SetRegister(compress.call, abi::Register::kMaskLow, count);
  abi::SetRegister(compress.call, abi::Register::kMaskHigh, 0);
  abi::Compress(compress);
  abi::SetRegister(compress.call, abi::Register::kMaskCounts, 0);
  return VectorResult(compress.call, abi::Register::kKeptCount);
}

template <class T>
abi::CompressInstruction CompressionOf(const AscendC::LocalTensor<T>& dst,
                                       const AscendC::LocalTensor<T>& src, uint8_t pattern,
                                       abi::Address bits, const AscendC::GatherMaskParams& params) {
  return {"GatherMask",
          ElementBytes<call::GatherMask, T>(),
          params.repeatTimes,
          AddressOf(dst),
          {AddressOf(src), params.src0BlockStride, params.src0RepeatStride},
          pattern,
          {bits, 1, params.src1RepeatStride}};
}

}  // namespace foothill::ascendc

namespace AscendC {

// Offsets are in bytes.
template <class T>
void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src,
            const LocalTensor<uint32_t>& offsets, uint32_t base, uint32_t count) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  GatherElements(dst, src, offsets, base, CountLanes("Gather", count), DEFAULT_REPEAT_STRIDE);
}

template <class T>
void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src,
            const LocalTensor<uint32_t>& offsets, uint32_t base, foothill::ascendc::Mask mask,
            uint8_t repeats, uint16_t dst_repeat_stride) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  GatherElements(dst, src, offsets, base, mask.Over<PrimT<T>>("Gather", repeats),
                 dst_repeat_stride);
}

template <class T>
void Gatherb(const LocalTensor<T>& dst, const LocalTensor<T>& src,
             const LocalTensor<uint32_t>& offsets, uint8_t repeats,
             const GatherRepeatParams& params) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  ElementType<call::Gatherb, T>();
  const uint32_t block_stride = params.dstBlkStride == 0 ? 1 : params.dstBlkStride;
  GatherBlocks("Gatherb", {AddressOf(dst), block_stride, params.dstRepStride}, AddressOf(src),
               AddressOf(offsets), repeats);
}

template <class T, class U, GatherMaskMode kMode = defaultGatherMaskMode>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<U>& bits,
                bool counts, uint32_t count, const GatherMaskParams& params, uint64_t& kept) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  RequireType("GatherMask's src1Pattern", foothill::cce::TypeOf<PrimT<U>>(),
              sizeof(PrimT<T>) == 1   ? kU8
              : sizeof(PrimT<T>) == 2 ? kU16
                                      : kU32);
  kept = CompressLanes(CompressionOf(dst, src, 0, AddressOf(bits), params), counts, count);
}

template <class T, GatherMaskMode kMode = defaultGatherMaskMode>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint8_t pattern, bool counts,
                uint32_t count, const GatherMaskParams& params, uint64_t& kept) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  kept = CompressLanes(
      CompressionOf(dst, src, foothill::cce::GatherPattern("GatherMask", pattern), {}, params),
      counts, count);
}

// The superseded forms, which go by the mask as it stands. Pattern 0 asks for `bits`.
template <class T>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& bits,
                uint8_t pattern, const GatherMaskParams& params) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  foothill::abi::Compress(CompressionOf(
      dst, src, pattern == 0 ? uint8_t{0} : foothill::cce::GatherPattern("GatherMask", pattern),
      AddressOf(bits), params));
}

template <class T>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint8_t pattern,
                const GatherMaskParams& params) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  foothill::abi::Compress(
      CompressionOf(dst, src, foothill::cce::GatherPattern("GatherMask", pattern), {}, params));
}

inline int64_t GetGatherMaskRemainCount() {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return 0;
  return static_cast<int64_t>(
      VectorResult("GetGatherMaskRemainCount", foothill::abi::Register::kKeptCount));
}

template <class T>
void Scatter(const LocalTensor<T>& dst, const LocalTensor<T>& src,
             const LocalTensor<uint32_t>& offsets, uint32_t base, uint32_t count) {
  using namespace foothill::ascendc;
  ScatterElements(dst, src, offsets, base, CountLanes("Scatter", count), DEFAULT_REPEAT_STRIDE);
}

template <class T>
void Scatter(const LocalTensor<T>& dst, const LocalTensor<T>& src,
             const LocalTensor<uint32_t>& offsets, uint32_t base, foothill::ascendc::Mask mask,
             uint8_t repeats, uint8_t src_repeat_stride) {
  foothill::ascendc::ScatterElements(dst, src, offsets, base,
                                     mask.Over<PrimT<T>>("Scatter", repeats), src_repeat_stride);
}

}  // namespace AscendC
