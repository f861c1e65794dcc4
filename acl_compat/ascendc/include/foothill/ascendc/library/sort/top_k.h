// TopK: the largest or smallest elements of each row, in order, with their indices.
#pragma once

#include "foothill/ascendc/library/scratch.h"
#include "foothill/ascendc/library/sort/sizes.h"
#include "foothill/ascendc/vector_call.h"
#include "kernel_tiling/kernel_tiling.h"
#include "runtime/abi/pick.h"

namespace AscendC {

struct TopKInfo {
  int32_t outter = 1;  // Rows.
  int32_t inner;       // The length of a row with its padding, which is sorted too.
  int32_t n;           // The length without.
};

}  // namespace AscendC

namespace foothill::ascendc {

inline void CheckTopK(const TopKLayout& layout, abi::Type type, bool has_finished, int32_t n,
                      int32_t k, const AscendC::tiling::TopkTiling& tiling) {
  constexpr const char* kCall = "TopK";
  constexpr abi::Fault kBad = abi::Fault::kBadArgument;
  if (layout.merges) RequireType(kCall, type, kF16 | kF32);
  if (!layout.merges && !layout.on_3510) {
    abi::Fail(kCall, abi::Fault::kUnsupported, "dav-2201 has no RADIX_SELECT");
  }
  if (const char* mistake = layout.Mistake()) {
    abi::Fail(kCall, kBad, "outter is %d and inner %d; %s", layout.outter, layout.inner, mistake);
  }
  InRange(kCall, "k", k, 1, InRange(kCall, "n", n, 1, static_cast<uint32_t>(layout.inner)));
  if (has_finished && (layout.small || !layout.merges)) {
    abi::Fail(kCall, kBad, "isHasfinish needs the normal mode and MERGE_SORT");
  }
  if (layout.on_3510) return;
  if (tiling.tmpLocalSize <= 0) {
    abi::Fail(kCall, kBad, "the tiling is empty; TopKTilingFunc must fill it in");
  }
  const uint32_t tiled_inner = tiling.sortRepeat * TopKLayout::kGroup;
  if (!layout.small && (tiled_inner < layout.Sorted() || tiling.kAlignFourBytes < k)) {
    abi::Fail(kCall, kBad, "inner is %d and k %d, but the tiling is for at most %u and %d",
              layout.inner, k, tiled_inner, tiling.kAlignFourBytes);
  }
}

}  // namespace foothill::ascendc

namespace AscendC {

// In the normal mode each row of a result starts on a block, and all rows share one row of
// `src_indices`. A row that is `finished` gets n for every index.
template <class T, bool kHasIndices = false, bool kHasFinished = false, bool kReuseSource = false,
          TopKMode kMode = TopKMode::TOPK_NORMAL, const TopKConfig& kConfig = defaultTopKConfig>
void TopK(const LocalTensor<T>& values, const LocalTensor<int32_t>& indices,
          const LocalTensor<T>& src, const LocalTensor<int32_t>& src_indices,
          const LocalTensor<bool>& finished, const LocalTensor<uint8_t>& scratch, int32_t k,
          const tiling::TopkTiling& plan, const TopKInfo& info, bool largest = true) {
  using namespace foothill::ascendc;
  namespace abi = foothill::abi;
  constexpr bool kSmall = kMode == TopKMode::TOPK_NSMALL;
  constexpr bool kMerges = kConfig.algo == TopKAlgo::MERGE_SORT;
  if (OnCubeCore()) return;
  if (kConfig.order != TopKOrder::UNSET) largest = kConfig.order == TopKOrder::LARGEST;
  const abi::Type type = CheckedType<call::TopK, T>();
  const TopKLayout layout{OnDav3510(), kSmall,     kHasIndices, largest,
                          info.outter, info.inner, sizeof(T),   kMerges};
  CheckTopK(layout, type, kHasFinished, info.n, k, plan);
  ClaimScratch("TopK", scratch, kMerges ? layout.Bytes() : 0, kMerges ? layout.Bytes() : 0);

  const auto count = static_cast<uint32_t>(k), inner = static_cast<uint32_t>(info.inner);
  const auto rows = static_cast<uint32_t>(info.outter), n = static_cast<uint32_t>(info.n);
  abi::TopInstruction top{
      "TopK",
      type,
      largest,
      rows,
      kMerges ? inner : n,
      count,
      {AddressOf(values), kSmall ? count : AlignUp(count, ONE_BLK_SIZE / sizeof(T))},
      {AddressOf(indices), kSmall ? count : AlignUp(count, ONE_BLK_SIZE / sizeof(int32_t))},
      {AddressOf(src), inner}};
  if constexpr (kHasIndices) {
    top.has_src_indices = true;
    top.src_indices = {AddressOf(src_indices), kSmall ? inner : 0};
  }
  if constexpr (kHasFinished) {
    top.has_void_rows = true;
    top.void_rows = AddressOf(finished);
    top.void_index = n;
    // The device reads these on the scalar pipe, so scalar stores to them need no flag.
    OrderPipes("TopK", abi::Pipe::kScalar, abi::Pipe::kVector);
  }
  abi::PickTop(top);
  FinishCall();
}

template <class T, bool kHasIndices = false, bool kHasFinished = false, bool kReuseSource = false,
          TopKMode kMode = TopKMode::TOPK_NORMAL, const TopKConfig& kConfig = defaultTopKConfig>
void TopK(const LocalTensor<T>& values, const LocalTensor<int32_t>& indices,
          const LocalTensor<T>& src, const LocalTensor<int32_t>& src_indices,
          const LocalTensor<bool>& finished, int32_t k, const tiling::TopkTiling& plan,
          const TopKInfo& info, bool largest = true) {
  if (foothill::ascendc::OnCubeCore()) return;
  TopK<T, kHasIndices, kHasFinished, kReuseSource, kMode, kConfig>(
      values, indices, src, src_indices, finished, foothill::ascendc::StackScratch(), k, plan, info,
      largest);
}

}  // namespace AscendC
