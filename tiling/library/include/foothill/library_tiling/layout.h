// Padding, broadcast and transposes, for host code. A tiling gets its extents and its share of
// scratch memory in the fields where the device has them. Those of the device's loops stay 0.
#pragma once

#include "foothill/ascendc/library/layout/sizes.h"
#include "foothill/ascendc/library/layout/volume.h"
#include "foothill/library_tiling/common.h"

namespace foothill::ascendc {

inline uint32_t LayoutExtent(const ge::Shape& shape, size_t axis) {
  return static_cast<uint32_t>(shape.GetDim(axis));
}

// Says why on stderr if it does not hold.
inline bool LayoutHolds(bool condition, const char* function, const char* rule) {
  if (!condition) std::fprintf(stderr, "%s: %s\n", function, rule);
  return condition;
}

inline bool IsPaddable(const char* function, const ge::Shape& shape, uint32_t element_bytes) {
  return LayoutHolds(shape.GetDimNum() == 2, function, "a shape must have two axes") &&
         LayoutHolds(element_bytes == 2 || element_bytes == 4, function, "typeSize must be 2 or 4");
}

}  // namespace foothill::ascendc

namespace AscendC {

inline void GetPadMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes, uint32_t& most,
                                uint32_t& least) {
  using namespace foothill::ascendc;
  most = least = 0;
  if (!IsPaddable(__func__, shape, element_bytes)) return;
  least = kPadUnitBytes;
  most = WholeUnits(LayoutExtent(shape, 0) * LayoutExtent(shape, 1), 16) / 16 * least;
}

inline void PadTilingFunc(const TensorShape& shape, const TensorShape& used, uint32_t scratch_bytes,
                          uint32_t element_bytes, tiling::PadTiling& tiling) {
  using namespace foothill::ascendc;
  tiling = {};
  if (!IsPaddable(__func__, shape, element_bytes) || !IsPaddable(__func__, used, element_bytes)) {
    return;
  }
  tiling.srcHeight = LayoutExtent(shape, 0);
  tiling.srcWidth = LayoutExtent(shape, 1);
  tiling.srcOriWidth = LayoutExtent(used, 1);
  tiling.tmpBuffer1BlockNum = scratch_bytes / kPadUnitBytes;
}

inline void GetUnPadMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/,
                                  const TensorShape& shape, uint32_t element_bytes, uint32_t& most,
                                  uint32_t& least) {
  foothill::ascendc::IsPaddable(__func__, shape, element_bytes);
  most = least = 0;
}

inline void UnPadTilingFunc(const TensorShape& shape, uint32_t /*scratch_bytes*/,
                            uint32_t element_bytes, tiling::UnPadTiling& tiling) {
  using namespace foothill::ascendc;
  tiling = {};
  if (!IsPaddable(__func__, shape, element_bytes)) return;
  tiling.srcHeight = LayoutExtent(shape, 0);
  tiling.srcWidth = LayoutExtent(shape, 1);
}

inline void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform,
                                      const TensorShape& src, const TensorShape& dst,
                                      uint32_t element_bytes, bool /*reuse_source*/, uint32_t& most,
                                      uint32_t& least) {
  using namespace foothill::ascendc;
  most = least = 0;
  const size_t rank = dst.GetDimNum();
  bool fits = src.GetDimNum() == rank;
  for (size_t i = 0; fits && i < rank; ++i) {
    fits = src.GetDim(i) == 1 || src.GetDim(i) == dst.GetDim(i);
  }
  if (!LayoutHolds(fits, __func__, "each extent of src must be that of dst, or 1") ||
      platform.GetCurNpuArch() == NpuArch::DAV_3510 ||
      !LayoutHolds(rank == 1 || rank == 2, __func__, "a shape must have one axis or two") ||
      !LayoutHolds(element_bytes == 1 || element_bytes == 2 || element_bytes == 4, __func__,
                   "typeSize must be 1, 2 or 4")) {
    return;
  }
  const auto count = static_cast<uint32_t>(src.GetShapeSize());
  const ScratchBytes bytes =
      BroadcastScratchBytes(count, rank == 1 ? 1 : LayoutExtent(dst, 0),
                            LayoutExtent(dst, rank - 1), src.GetDim(rank - 1) == 1, element_bytes);
  // The vendor asks for a block here that the call does not use.
  const uint32_t spare = element_bytes == 1 && (count == 1 || count == dst.GetShapeSize()) ? 32 : 0;
  least = bytes.least + spare;
  most = bytes.most + spare;
}

inline bool GetTransDataMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*platform*/,
                                      const TensorShape& src, const TensorShape& dst,
                                      TensorDataType type, const TransDataConfig& config,
                                      uint32_t& most, uint32_t& least) {
  using namespace foothill::ascendc;
  const bool from_plain = config.srcFormat == DataFormat::NCDHW;
  const std::vector<int64_t> plain = (from_plain ? src : dst).GetDims();
  const std::vector<int64_t> blocked = (from_plain ? dst : src).GetDims();
  const size_t rank = ChannelVolume::BlockedRank(config);
  if (!LayoutHolds(ge::GetSizeByDataType(type) == 2, __func__, "the type must have 16 bits") ||
      !LayoutHolds(rank != 0, __func__,
                   "one format must be NCDHW, and the other NDC1HWC0 or FRACTAL_Z_3D") ||
      !LayoutHolds(plain.size() == ChannelVolume::kPlainRank && blocked.size() == rank &&
                       ChannelVolume(config, plain.data()).HasBlockedShape(blocked.data()),
                   __func__, "the shapes are not those of one array in the two formats")) {
    return false;
  }
  most = least = ChannelVolume(config, plain.data()).ScratchSize();
  return true;
}

// The shape is [B, N, S, D] for types 1 to 6, and for the others that of the dense array.
inline void GetTransposeMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                      uint32_t type, uint32_t& most, uint32_t& least) {
  least = foothill::ascendc::TransposeScratchBytes(type, element_bytes);
  most = type <= 2 ? least * static_cast<uint32_t>((shape.GetDim(2) + 15) / 16) : least;
}

inline void GetTransposeTilingInfo(const TensorShape& shape, uint32_t scratch_bytes,
                                   uint32_t element_bytes, uint32_t type,
                                   tiling::ConfusionTransposeTiling& tiling) {
  using namespace foothill::ascendc;
  tiling = {};
  const size_t rank = shape.GetDimNum();
  const bool of_heads = type >= 1 && type <= 6;
  const bool of_matrix = type == 7 || type == 16 || (type == 13 && rank == 2);
  if (!LayoutHolds(of_heads || type == 7 || (type >= 13 && type <= 16), __func__,
                   "the type must be from 1 to 7, or from 13 to 16") ||
      !LayoutHolds(rank >= (of_heads    ? 4U
                            : of_matrix ? 2U
                                        : 3U),
                   __func__, "the shape has too few axes for the type") ||
      !LayoutHolds(element_bytes != 0, __func__, "typeSize is 0")) {
    return;
  }
  const size_t first = of_heads || of_matrix ? 0 : 1;
  tiling.param0 = type <= 7 ? 32 / element_bytes : of_matrix ? 1 : LayoutExtent(shape, 0);
  tiling.param1 = LayoutExtent(shape, first);
  tiling.param2 = LayoutExtent(shape, first + 1);
  if (!of_heads) return;
  const uint32_t rows = WholeUnits(LayoutExtent(shape, 2), 16);
  tiling.param3 = WholeUnits(LayoutExtent(shape, 3), type <= 2 ? 16 : 1);
  if (type <= 2) {
    tiling.param4 = rows;
    tiling.param6 = scratch_bytes / element_bytes / 256 * 256;
  } else {
    (type == 3 ? tiling.param7 : tiling.param6) = rows / 16;
  }
}

// The older names.
inline void GetConfusionTransposeMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                               uint32_t type, uint32_t& most, uint32_t& least) {
  GetTransposeMaxMinTmpSize(shape, element_bytes, type, most, least);
}

inline void GetConfusionTransposeTilingInfo(const TensorShape& shape, uint32_t scratch_bytes,
                                            uint32_t element_bytes, uint32_t type,
                                            tiling::ConfusionTransposeTiling& tiling) {
  GetTransposeTilingInfo(shape, scratch_bytes, element_bytes, type, tiling);
}

inline void GetConfusionTransposeOnlyTilingInfo(const TensorShape& shape, uint32_t scratch_bytes,
                                                uint32_t element_bytes,
                                                tiling::ConfusionTransposeTiling& tiling) {
  GetTransposeTilingInfo(shape, scratch_bytes, element_bytes, 7, tiling);
}

}  // namespace AscendC
