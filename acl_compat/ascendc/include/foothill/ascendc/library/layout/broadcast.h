// Broadcast: repeats an array along the axes on which its extent is 1.
#pragma once

#include "foothill/ascendc/library/layout/sizes.h"
#include "foothill/ascendc/library/layout/strided.h"
#include "foothill/ascendc/library/optional_scratch.h"

namespace AscendC {

// Only the fields that begin with "ori" are filled in, and the sizes.
struct BroadcastTiling {
  uint32_t oriRank;
  uint32_t rank;
  uint32_t dstSize;
  uint32_t srcSize;
  uint32_t loopNum = 0;
  uint32_t oriSrcShape[9];
  uint32_t oriDstShape[9];
  uint32_t dstShape[9];
  uint32_t dstStride[9];
  uint32_t srcStride[10];
};

}  // namespace AscendC

namespace foothill::ascendc {

inline constexpr uint32_t kMaxBroadcastRank = 9;

// Loops over the axes that one instruction has no room for.
inline void CopyAlongAxes(const StridedCopy& copy, const StridedCopy::Axis* axes, size_t rank) {
  if (rank <= abi::ElementMoveInstruction::kMaxAxes) return copy.Copy(axes, rank);
  const StridedCopy::Axis& outer = axes[rank - 1];
  for (uint64_t i = 0; i < outer.count; ++i) {
    CopyAlongAxes(copy.From(i * outer.dst_stride, i * outer.src_stride), axes, rank - 1);
  }
}

// As on dav-3510, where the shapes alone say what repeats.
inline void BroadcastByShapes(StridedCopy whole, uint32_t rank, const uint32_t* dst_shape,
                              const uint32_t* src_shape) {
  StridedCopy::Axis axes[kMaxBroadcastRank + 1];
  size_t count = 0;
  uint32_t dst_stride = 1, src_stride = 1;
  if (whole.element_bytes == 8) {
    whole.element_bytes = 4;
    axes[count++] = {2, 1, 1};
    dst_stride = src_stride = 2;
  }
  for (uint32_t i = rank; i-- > 0; dst_stride *= dst_shape[i], src_stride *= src_shape[i]) {
    if (src_shape[i] != 1 && src_shape[i] != dst_shape[i]) {
      abi::Fail(whole.call, abi::Fault::kBadArgument,
                "axis %u has extent %u in src and %u in dst; in src it must be the same, or 1", i,
                src_shape[i], dst_shape[i]);
    }
    axes[count++] = {dst_shape[i], dst_stride, src_shape[i] == 1 ? 0 : src_stride};
  }
  CopyAlongAxes(whole, axes, count);
}

// As on dav-2201, where `axis` says it, unless the source is one element or all of them.
inline void BroadcastByAxis(const StridedCopy& whole, const Scratch* scratch, int axis,
                            const uint32_t (&to)[2], const uint32_t (&from)[2]) {
  const uint32_t count = to[0] * to[1], src_count = from[0] * from[1];
  if (count == 0) return;
  const bool plain = src_count == 1 || src_count == count;
  if (!plain && (from[axis] != 1 || from[1 - axis] < to[1 - axis])) {
    abi::Fail(whole.call, abi::Fault::kBadArgument,
              "[%u, %u] does not become [%u, %u] by repeating axis %d", from[0], from[1], to[0],
              to[1], axis);
  }
  // Bytes are broadcast as halves.
  if (!plain && axis == 0 && to[1] % (whole.element_bytes == 4 ? 8 : 16) != 0) {
    abi::Fail(whole.call, abi::Fault::kBadArgument,
              "a row of %u elements is not whole blocks, as it must be for axis 0", to[1]);
  }
  ClaimOptionalScratch(
      whole.call, scratch,
      BroadcastScratchBytes(src_count, to[0], to[1], axis == 1, whole.element_bytes));
  if (plain) return whole.Copy({{count, 1, src_count == 1 ? 0U : 1U}});
  whole.Copy({{to[1], 1, axis == 0 ? 1U : 0U}, {to[0], to[1], axis == 1 ? 1U : 0U}});
}

template <int kRank, int kAxis, class T>
void BroadcastMatrix(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src,
                     const uint32_t* dst_shape, const uint32_t* src_shape, const Scratch* scratch) {
  if (OnCubeCore()) return;
  const char* const name = call::Broadcast::kName;
  const uint32_t last = InRange(name, "dim", kRank, 1, 2) - 1;
  InRange(name, "axis", kAxis, 0, 1);
  const uint32_t to[] = {last == 0 ? 1 : dst_shape[0], dst_shape[last]};
  const uint32_t from[] = {last == 0 ? 1 : src_shape[0], src_shape[last]};
  // A single element need not start a block.
  const bool single = from[0] * from[1] == 1;
  StridedCopy whole = StridedCopy::Of<call::Broadcast>(dst, single ? dst : src);
  whole.src = AddressOf(src);
  if (OnDav3510()) return BroadcastByShapes(whole, 2, to, from);
  if (single) OrderPipes(name, kPipeV, kPipeS);  // The device fetches it with the scalar pipe.
  BroadcastByAxis(whole, scratch, last == 0 ? 1 : kAxis, to, from);
  FinishCall();
}

}  // namespace foothill::ascendc

namespace AscendC {

#define FOOTHILL_BROADCAST(Name)                                                                \
  template <class T, int32_t kRank, int32_t kAxis, bool kReuseSource = false>                   \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t* dst_shape,    \
            const uint32_t* src_shape, const LocalTensor<uint8_t>& scratch) {                   \
    foothill::ascendc::BroadcastMatrix<kRank, kAxis>(dst, src, dst_shape, src_shape, &scratch); \
  }                                                                                             \
  template <class T, int32_t kRank, int32_t kAxis, bool kReuseSource = false>                   \
  void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t* dst_shape,    \
            const uint32_t* src_shape) {                                                        \
    foothill::ascendc::BroadcastMatrix<kRank, kAxis>(dst, src, dst_shape, src_shape, nullptr);  \
  }
FOOTHILL_BROADCAST(Broadcast)
FOOTHILL_BROADCAST(BroadCast)
#undef FOOTHILL_BROADCAST

template <class T, int kRank = -1, uint32_t* kDstShape = nullptr, uint32_t* kSrcShape = nullptr>
void GetBroadcastTilingInfo(uint32_t rank, const uint32_t* dst_shape, const uint32_t* src_shape,
                            bool src_rows_padded, BroadcastTiling& tiling) {
  using namespace foothill::ascendc;
  const char* const name = call::GetBroadcastTilingInfo::kName;
  InRange(name, "rank", rank, kRank > 0 ? kRank : 1, kRank > 0 ? kRank : kMaxBroadcastRank);
  InRange(name, "srcInnerPad", src_rows_padded, 0, 0);
  tiling = {};
  tiling.oriRank = InRange(name, "rank", rank, 1, kMaxBroadcastRank);
  tiling.dstSize = tiling.srcSize = 1;
  for (uint32_t i = 0; i < rank; ++i) {
    tiling.dstSize *= tiling.oriDstShape[i] = dst_shape[i];
    tiling.srcSize *= tiling.oriSrcShape[i] = src_shape[i];
  }
}

template <class T, int kRank = -1, uint32_t* kDstShape = nullptr, uint32_t* kSrcShape = nullptr,
          bool kSrcRowsPadded = false>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t* dst_shape,
               const uint32_t* src_shape, const BroadcastTiling* tiling) {
  using namespace foothill::ascendc;
  static_assert(!kSrcRowsPadded, "constSrcInnerPad is reserved, and must be false");
  if (OnCubeCore()) return;
  if (!OnDav3510()) FailOnOtherChipsCall("Broadcast with a tiling");
  const StridedCopy whole = StridedCopy::Of<call::Broadcast>(dst, src);
  const uint32_t rank = InRange(whole.call, "the tiling's rank",
                                tiling == nullptr ? 0 : tiling->oriRank, 1, kMaxBroadcastRank);
  for (uint32_t i = 0; i < rank; ++i) {
    if (dst_shape[i] != tiling->oriDstShape[i] || src_shape[i] != tiling->oriSrcShape[i]) {
      foothill::abi::Fail(whole.call, foothill::abi::Fault::kBadArgument,
                          "the tiling was made for other extents of axis %u", i);
    }
  }
  BroadcastByShapes(whole, rank, dst_shape, src_shape);
}

}  // namespace AscendC
