// The copies that dav-3510 adds: loops around the usual ones, and a load along several axes.
#pragma once

#include "foothill/ascendc/data_copy.h"

namespace AscendC {

enum class DataCopyMVType : uint8_t { UB_TO_OUT, OUT_TO_UB };

// Loop 1 is the inner one. Strides count bytes, from start to start.
struct LoopModeParams {
  constexpr LoopModeParams() = default;
  constexpr LoopModeParams(uint32_t inner, uint32_t outer, uint64_t inner_src, uint64_t inner_dst,
                           uint64_t outer_src, uint64_t outer_dst)
      : loop1Size(inner),
        loop2Size(outer),
        loop1SrcStride(inner_src),
        loop1DstStride(inner_dst),
        loop2SrcStride(outer_src),
        loop2DstStride(outer_dst) {}

  uint32_t loop1Size = 0;
  uint32_t loop2Size = 0;
  uint64_t loop1SrcStride = 0;
  uint64_t loop1DstStride = 0;
  uint64_t loop2SrcStride = 0;
  uint64_t loop2DstStride = 0;
};

// Every DataCopy and DataCopyPad in that direction runs in these loops, until they are reset.
inline void SetLoopModePara(const LoopModeParams& loops, DataCopyMVType type) {
  foothill::abi::SetCopyLoops("SetLoopModePara", type == DataCopyMVType::OUT_TO_UB,
                              {loops.loop1Size, loops.loop1DstStride, loops.loop1SrcStride},
                              {loops.loop2Size, loops.loop2DstStride, loops.loop2SrcStride});
}

inline void ResetLoopModePara(DataCopyMVType type) {
  foothill::abi::SetCopyLoops("ResetLoopModePara", type == DataCopyMVType::OUT_TO_UB, {1, 0, 0},
                              {1, 0, 0});
}

// A padding size here stands for that of every axis.
struct NdDmaConfig {
  static constexpr uint16_t unsetPad = 0xFFFF;

  bool isNearestValueMode = false;
  uint16_t loopLpSize = unsetPad;
  uint16_t loopRpSize = unsetPad;
  bool ascOptimize = false;
};
inline constexpr NdDmaConfig kDefaultNdDmaConfig;

// The innermost axis comes first. Everything counts elements, and a size leaves out the padding.
template <uint8_t kRank>
struct MultiCopyLoopInfo {
  static_assert(kRank >= 1 && kRank <= foothill::abi::ElementMoveInstruction::kMaxAxes,
                "a copy has 1 to 5 axes");

  uint64_t loopSrcStride[kRank] = {};
  uint32_t loopDstStride[kRank] = {};
  uint32_t loopSize[kRank] = {};
  uint8_t loopLpSize[kRank] = {};
  uint8_t loopRpSize[kRank] = {};
};

template <class T, uint8_t kRank>
struct MultiCopyParams {
  MultiCopyLoopInfo<kRank> loopInfo;
  T constantValue;
};

template <uint8_t kRank>
using NdDmaLoopInfo = MultiCopyLoopInfo<kRank>;
template <class T, uint8_t kRank>
using NdDmaParams = MultiCopyParams<T, kRank>;
using MultiCopyConfig = NdDmaConfig;
inline constexpr NdDmaConfig kDefaultMultiCopyConfig;

template <class T, uint8_t kRank, const NdDmaConfig& kConfig = kDefaultNdDmaConfig>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
              const NdDmaParams<T, kRank>& params) {
  using namespace foothill::ascendc;
  namespace abi = foothill::abi;
  constexpr bool kSameBefore = kConfig.loopLpSize != NdDmaConfig::unsetPad;
  constexpr bool kSameAfter = kConfig.loopRpSize != NdDmaConfig::unsetPad;
  static_assert((!kSameBefore || kConfig.loopLpSize <= UINT8_MAX) &&
                    (!kSameAfter || kConfig.loopRpSize <= UINT8_MAX),
                "a padding size is at most 255");
  static_assert(sizeof(T) < 8 || !kConfig.isNearestValueMode,
                "64-bit elements are padded only with 0");
  if (OnCubeCore()) return;
  abi::ElementMoveInstruction move{call::DataCopy::kName,
                                   AddressOf(dst),
                                   AddressOf(src),
                                   sizeof(T),
                                   kRank,
                                   kConfig.isNearestValueMode,
                                   0,
                                   {}};
  // The device pads 64-bit elements with 0, whatever the value.
  if (sizeof(T) < 8) move.padding = foothill::cce::BitsOfScalar(params.constantValue);
  const NdDmaLoopInfo<kRank>& loops = params.loopInfo;
  for (int i = 0; i < kRank; ++i) {
    move.axes[i] = {loops.loopSize[i], loops.loopDstStride[i], loops.loopSrcStride[i],
                    static_cast<uint8_t>(kSameBefore ? kConfig.loopLpSize : loops.loopLpSize[i]),
                    static_cast<uint8_t>(kSameAfter ? kConfig.loopRpSize : loops.loopRpSize[i])};
  }
  abi::MoveElements(move);
}

// It drops the cache of that copy. Memory is coherent here.
inline void NdDmaDci() {}

}  // namespace AscendC
