// TransData: between NCDHW and the formats that hold channels in blocks of 16.
#pragma once

#include "foothill/ascendc/library/layout/strided.h"
#include "foothill/ascendc/library/layout/volume.h"
#include "foothill/ascendc/library/optional_scratch.h"

namespace AscendC {

template <class SrcLayout, class DstLayout>
struct TransDataParams {
  SrcLayout srcLayout;
  DstLayout dstLayout;
};

}  // namespace AscendC

namespace foothill::ascendc {

inline void ConvertVolume(const StridedCopy& whole, const ChannelVolume& volume) {
  constexpr uint32_t kBlock = ChannelVolume::kBlock;
  const uint32_t plane = volume.h * volume.w, channel = volume.d * volume.padded_plane();
  const uint32_t plain_count = volume.n * volume.c * channel;
  const uint32_t blocked_count = volume.blocked_n() * volume.blocked_c() * volume.d * plane;
  const uint32_t dst_count = volume.to_blocks ? blocked_count : plain_count;
  const uint32_t src_count = volume.to_blocks ? plain_count : blocked_count;
  if (whole.dst.value < whole.From(0, src_count).src.value &&
      whole.src.value < whole.From(dst_count, 0).dst.value) {
    abi::Fail(whole.call, abi::Fault::kBadArgument, "dst at UB %#lx and src at %#lx overlap",
              whole.dst.value, whole.src.value);
  }
  if (dst_count != volume.n * volume.c * volume.d * plane) {
    // Padding is zero, except that of planes which come from NDC1HWC0.
    volume.to_blocks || volume.fractal ? whole.Fill({{dst_count, 1, 0}}, 0)
                                       : abi::Clobber(whole.call, whole.dst, 2 * dst_count);
    Then();
  }

  const auto axis = [&](uint32_t count, uint32_t blocked_stride, uint32_t plain_stride) {
    return volume.to_blocks ? StridedCopy::Axis{count, blocked_stride, plain_stride}
                            : StridedCopy::Axis{count, plain_stride, blocked_stride};
  };
  const uint32_t pixel = volume.fractal ? volume.blocked_n() * kBlock : kBlock;
  const uint32_t slice = volume.blocked_c() / kBlock * plane * pixel;
  for (uint32_t first = 0; first < volume.c; first += kBlock) {
    const StridedCopy::Axis start = axis(1, first / kBlock * plane * pixel, first * channel);
    whole.From(start.dst_stride, start.src_stride)
        .Copy({axis(AscendC::Std::min(kBlock, volume.c - first), 1, channel), axis(plane, pixel, 1),
               axis(volume.d, slice, volume.padded_plane()),
               axis(volume.n, volume.fractal ? kBlock : volume.d * slice, volume.c * channel)});
  }
  Then();
}

template <size_t kRank>
struct FlatShape {
  int64_t extents[kRank];
};

template <size_t kRank, class Shape>
FlatShape<kRank> ExtentsOfShape(const Shape& shape) {
  static_assert(std::tuple_size_v<Shape> == kRank, "a layout lacks the rank of its format");
  return std::apply(
      [](auto... extents) { return FlatShape<kRank>{{static_cast<int64_t>(extents)...}}; }, shape);
}

template <const AscendC::TransDataConfig& kConfig, class T, class Params>
void ConvertFormat(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src,
                   const Scratch* scratch, const Params& params) {
  constexpr size_t kRank = ChannelVolume::BlockedRank(kConfig);
  static_assert(kRank != 0, "TransData converts between NCDHW and NDC1HWC0 or FRACTAL_Z_3D");
  constexpr size_t kPlainSide = kConfig.srcFormat == AscendC::DataFormat::NCDHW ? 0 : 1;
  if (OnCubeCore()) return;
  const StridedCopy whole = StridedCopy::Of<call::TransData>(dst, src);
  const auto layouts = std::tie(params.srcLayout, params.dstLayout);
  const ChannelVolume volume(
      kConfig,
      ExtentsOfShape<ChannelVolume::kPlainRank>(std::get<kPlainSide>(layouts).GetShape()).extents);
  if (!volume.HasBlockedShape(
          ExtentsOfShape<kRank>(std::get<1 - kPlainSide>(layouts).GetShape()).extents)) {
    abi::Fail(whole.call, abi::Fault::kBadArgument,
              "the %s layout is not the blocked form of NCDHW [%u, %u, %u, %u, %u]",
              volume.to_blocks ? "dst" : "src", volume.n, volume.c, volume.d, volume.h, volume.w);
  }
  ClaimOptionalScratch(whole.call, scratch, {volume.ScratchSize(), volume.ScratchSize()});
  ConvertVolume(whole, volume);
}

}  // namespace foothill::ascendc

namespace AscendC {

template <const TransDataConfig& kConfig, class T, class SrcLayout, class DstLayout>
void TransData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<uint8_t>& scratch,
               const TransDataParams<SrcLayout, DstLayout>& params) {
  foothill::ascendc::ConvertFormat<kConfig>(dst, src, &scratch, params);
}

template <const TransDataConfig& kConfig, class T, class SrcLayout, class DstLayout>
void TransData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const TransDataParams<SrcLayout, DstLayout>& params) {
  foothill::ascendc::ConvertFormat<kConfig>(dst, src, nullptr, params);
}

}  // namespace AscendC
