// Sorting and top-k, for host code.
#pragma once

#include "foothill/ascendc/library/sort/sizes.h"
#include "foothill/library_tiling/common.h"

namespace foothill::ascendc {

// Says why not, if no kernel could make this request.
inline bool AcceptsTopK(const char* call, const TopKLayout& layout, int32_t k) {
  const uint32_t bytes = layout.element_bytes;
  const char* mistake = layout.Mistake();
  if (mistake == nullptr && (k < 1 || k > layout.inner)) mistake = "k must be from 1 to inner";
  if (layout.merges ? bytes != 2 && bytes != 4 : bytes < 1 || bytes > 8) {
    mistake = "the algorithm does not take elements of this size";
  }
  if (mistake != nullptr) std::fprintf(stderr, "%s: %s\n", call, mistake);
  return mistake == nullptr;
}

inline bool ReportTopKScratch(const TopKLayout& layout, int32_t k, uint32_t& most,
                              uint32_t& least) {
  const bool accepted = AcceptsTopK("GetTopKMaxMinTmpSize", layout, k);
  most = least = accepted ? layout.Bytes() : 0;
  return accepted;
}

}  // namespace foothill::ascendc

namespace AscendC {

// For dav-3510's Sort with a SortConfig. Host code that serves several chips asks on any of them.
inline void GetSortMaxMinTmpSize(const TensorShape& shape, TensorDataType value_type,
                                 TensorDataType index_type, bool reuse_source,
                                 const SortConfig& config, uint32_t& most, uint32_t& least) {
  most = least = 0;
  const int64_t count = shape.GetShapeSize();
  const int value_bytes = ge::GetSizeByDataType(value_type);
  const int index_bytes = ge::GetSizeByDataType(index_type);
  const char* mistake = nullptr;
  if (count < 0 || count > 1 << 24) mistake = "the shape is unknown, or far too large for UB";
  if (value_bytes < 1 || value_bytes > 8) mistake = "it does not sort this type";
  if (config.hasSrcIndex && !config.hasDstIndex) mistake = "hasSrcIndex needs hasDstIndex";
  if (config.hasDstIndex && index_bytes != 4 && index_bytes != 8) {
    mistake = "an index must have 32 or 64 bits";
  }
  if (mistake != nullptr) {
    std::fprintf(stderr, "GetSortMaxMinTmpSize: %s\n", mistake);
    return;
  }
  most = least = foothill::ascendc::SortScratchBytes(
      config, static_cast<uint32_t>(count), static_cast<uint32_t>(value_bytes),
      static_cast<uint32_t>(index_bytes), reuse_source);
}

// These chips sort the scores as they are.
inline uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC&, uint32_t /*count*/,
                                 uint32_t /*element_bytes*/) {
  return 0;
}

inline uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC&, uint32_t count,
                               uint32_t /*element_bytes*/) {
  return count * foothill::ascendc::TopKLayout::kRecordBytes;
}

inline bool GetTopKMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform, int32_t inner,
                                 int32_t outter, bool /*reuse_source*/, bool has_indices,
                                 TopKMode mode, bool largest, uint32_t element_bytes,
                                 uint32_t& most, uint32_t& least) {
  return foothill::ascendc::ReportTopKScratch(
      {platform.GetCurNpuArch() == NpuArch::DAV_3510, mode == TopKMode::TOPK_NSMALL, has_indices,
       largest, outter, inner, element_bytes},
      1, most, least);
}

// For dav-3510.
inline bool GetTopKMaxMinTmpSize(int32_t inner, int32_t outter, int32_t k, bool /*reuse_source*/,
                                 bool has_indices, TopKMode mode, bool largest, TensorDataType type,
                                 const TopKConfig& config, uint32_t& most, uint32_t& least) {
  return foothill::ascendc::ReportTopKScratch(
      {true, mode == TopKMode::TOPK_NSMALL, has_indices, largest, outter, inner,
       static_cast<uint32_t>(ge::GetSizeByDataType(type)), config.algo == TopKAlgo::MERGE_SORT},
      k, most, least);
}

// Sizes and offsets count elements. The fields that only older chips read stay 0.
inline bool TopKTilingFunc(const platform_ascendc::PlatformAscendC& platform, int32_t inner,
                           int32_t outter, int32_t k, uint32_t element_bytes, bool has_indices,
                           TopKMode mode, bool largest, tiling::TopkTiling& plan) {
  using foothill::ascendc::TopKLayout;
  const TopKLayout layout{platform.GetCurNpuArch() == NpuArch::DAV_3510,
                          mode == TopKMode::TOPK_NSMALL,
                          has_indices,
                          largest,
                          outter,
                          inner,
                          element_bytes};
  if (!foothill::ascendc::AcceptsTopK("TopKTilingFunc", layout, k)) return false;
  const auto elements = [&](uint32_t bytes) { return static_cast<int32_t>(bytes / element_bytes); };
  const int32_t record = elements(TopKLayout::kRecordBytes);
  plan = {};
  plan.tmpLocalSize = elements(layout.Bytes());
  plan.allDataSize = outter * inner;
  plan.kAlignFourBytes = (k + 7) / 8 * 8;
  plan.kAlignTwoBytes = (k + 15) / 16 * 16;
  if (layout.small) {
    plan.maskOffset = outter * k;
    plan.topkMrgSrc1MaskSizeOffset = elements(layout.MasksAt());
    plan.topkNSmallSrcIndexOffset = elements(layout.IndicesAt());
    return true;
  }
  plan.maskOffset = outter * (element_bytes == 2 ? plan.kAlignTwoBytes : plan.kAlignFourBytes);
  plan.srcIndexOffset = elements(layout.IndicesAt());
  plan.innerDataSize = inner * record;
  plan.sortRepeat = static_cast<uint32_t>(inner / TopKLayout::kGroup);
  plan.mrgSortRepeat = inner / 4;
  plan.maskVreducev2FourBytes = 2 * k;
  plan.maskVreducev2TwoBytes = 4 * k;
  plan.mrgSortSrc1offset = plan.mrgSortTwoQueueSrc1Offset = record;
  plan.mrgSortSrc2offset = 2 * record;
  plan.mrgSortSrc3offset = 3 * record;
  plan.mrgFourQueueTailPara1 = 2 * inner;
  plan.mrgFourQueueTailPara2 = record / 2;
  return true;
}

}  // namespace AscendC
