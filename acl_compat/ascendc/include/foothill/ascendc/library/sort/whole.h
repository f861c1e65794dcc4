// dav-3510's Sort with a SortConfig: all of a tensor, stably, with or without indices.
#pragma once

#include "foothill/ascendc/library/scratch.h"
#include "foothill/ascendc/library/sort/sizes.h"
#include "foothill/ascendc/vector_call.h"
#include "runtime/abi/pick.h"

namespace foothill::ascendc {

// Either tensor of indices may be null. Without `scratch` it takes what it needs from the stack.
template <bool kReuseSource, class T, class Index = uint32_t>
void SortWhole(AscendC::SortConfig config, const Scratch* scratch, uint32_t count,
               const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src,
               const AscendC::LocalTensor<Index>* dst_indices = nullptr,
               const AscendC::LocalTensor<Index>* src_indices = nullptr) {
  constexpr const char* kCall = "Sort";
  static_assert(std::is_integral_v<Index> && sizeof(Index) >= 4, "an index has 32 or 64 bits");
  if (OnCubeCore()) return;
  const abi::Type type = CheckedType<call::LibrarySort, T>();
  const bool merges = config.type == AscendC::SortType::MERGE_SORT;
  if (merges) {
    RequireType(kCall, type, kF16 | kF32);
    RequireType(kCall, cce::TypeOf<Index>(), kU32);
    if (count % TopKLayout::kGroup != 0) {
      abi::Fail(kCall, abi::Fault::kBadArgument,
                "calCount is %u; MERGE_SORT needs a multiple of 32", count);
    }
  }
  config.hasDstIndex = dst_indices != nullptr;
  config.hasSrcIndex = src_indices != nullptr;
  const uint32_t bytes = SortScratchBytes(config, count, sizeof(T), sizeof(Index), kReuseSource);
  ClaimScratch(kCall, scratch != nullptr ? *scratch : StackScratch(), bytes, bytes);
  // A merge builds its records in dst.
  if (merges) Clobber(kCall, dst, count * TopKLayout::kRecordBytes);

  abi::TopInstruction top{kCall,
                          type,
                          config.isDescend,
                          1,
                          count,
                          count,
                          {AddressOf(dst), count},
                          {},
                          {AddressOf(src), count}};
  top.in_total_order = !merges;
  top.index_bytes = config.hasDstIndex ? sizeof(Index) : 0;
  top.has_src_indices = config.hasSrcIndex;
  if (dst_indices != nullptr) top.indices = {AddressOf(*dst_indices), count};
  if (src_indices != nullptr) top.src_indices = {AddressOf(*src_indices), count};
  abi::PickTop(top);
  Then();
  if (!kReuseSource || merges || sizeof(T) == 1) return;
  Clobber(kCall, src, count * sizeof(T));
  if (src_indices != nullptr) Clobber(kCall, *src_indices, count * sizeof(Index));
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T, bool kReuseSource = false, const SortConfig& kConfig = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  foothill::ascendc::SortWhole<kReuseSource>(kConfig, nullptr, count, dst, src);
}

template <class T, bool kReuseSource = false, const SortConfig& kConfig = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
          uint32_t count) {
  foothill::ascendc::SortWhole<kReuseSource>(kConfig, &scratch, count, dst, src);
}

// An element's index is its place in src.
template <class T, bool kReuseSource = false, const SortConfig& kConfig = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<uint32_t>& indices,
          const LocalTensor<T>& src, uint32_t count) {
  foothill::ascendc::SortWhole<kReuseSource>(kConfig, nullptr, count, dst, src, &indices);
}

template <class T, bool kReuseSource = false, const SortConfig& kConfig = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<uint32_t>& indices,
          const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, uint32_t count) {
  foothill::ascendc::SortWhole<kReuseSource>(kConfig, &scratch, count, dst, src, &indices);
}

template <class T, class Index, bool kReuseSource = false,
          const SortConfig& kConfig = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<Index>& indices, const LocalTensor<T>& src,
          const LocalTensor<Index>& src_indices, uint32_t count) {
  foothill::ascendc::SortWhole<kReuseSource>(kConfig, nullptr, count, dst, src, &indices,
                                             &src_indices);
}

template <class T, class Index, bool kReuseSource = false,
          const SortConfig& kConfig = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<Index>& indices, const LocalTensor<T>& src,
          const LocalTensor<Index>& src_indices, const LocalTensor<uint8_t>& scratch,
          uint32_t count) {
  foothill::ascendc::SortWhole<kReuseSource>(kConfig, &scratch, count, dst, src, &indices,
                                             &src_indices);
}

}  // namespace AscendC
