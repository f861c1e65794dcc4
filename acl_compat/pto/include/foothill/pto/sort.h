// TSORT32 and TMRGSORT. Their tiles of half or float hold the records of runtime/abi/sort.h.
#pragma once

#include "foothill/pto/load_store.h"
#include "foothill/pto/vec_copy.h"
#include "runtime/abi/sort.h"

namespace pto {

struct MrgSortExecutedNumList {
  uint16_t mrgSortList0;
  uint16_t mrgSortList1;
  uint16_t mrgSortList2;
  uint16_t mrgSortList3;
};

template <class... Lists>
constexpr uint32_t GETMRGSORTTMPSIZE() {
  return (Lists::Cols + ...);
}

}  // namespace pto

namespace foothill::tiles {

// A last group that is not full is completed in `scratch`, with the lowest score.
template <class Dst, class Src, class Indices>
pto::RecordEvent SortRows(const Dst& dst, const Src& src, const Indices& indices,
                          const abi::Address* scratch) {
  using Call = call::TSORT32;
  using T = typename Src::DType;
  CheckTypes<Call, Dst, Src>();
  static_assert(std::is_same_v<typename Indices::DType, uint32_t>,
                "TSORT32: the indices must be uint32_t");
  constexpr Copier kCopier = Copier::For<Call, Src>();
  const uint32_t rest = src.GetValidCol() % abi::kSortGroup;
  const uint64_t whole = src.GetValidCol() - rest;
  if (rest != 0 && scratch == nullptr) {
    abi::Fail(Call::kName, abi::Fault::kBadArgument,
              "src has %u valid columns; without a scratch tile they must be a multiple of 32",
              src.GetValidCol());
  }
  for (uint32_t row = 0; row < src.GetValidRow(); ++row) {
    const abi::Address records = FromRow(RowsOf<Call>(dst), row).address;
    const abi::Address scores = FromRow(RowsOf<Call>(src), row).address;
    const abi::Address labels =
        FromRow(RowsOf<Call>(indices), indices.GetValidRow() == 1 ? 0 : row).address;
    abi::SortGroups({Call::kName, cce::TypeOf<T>(), src.GetValidCol() / abi::kSortGroup, records,
                     scores, labels});
    if (rest == 0) continue;
    kCopier.Copy(*scratch, kCopier.Skip(scores, whole), {{rest, 1, 1}});
    kCopier.Fill(kCopier.Skip(*scratch, rest), PaddingBits<T>(pto::PadValue::Min),
                 {{abi::kSortGroup - rest, 1}});
    Barrier<Call>();
    abi::SortGroups({Call::kName, cce::TypeOf<T>(), 1, Past(records, whole * abi::kSortRecordBytes),
                     *scratch, Past(labels, whole * sizeof(uint32_t))});
    Barrier<Call>();
  }
  return {};
}

template <class T>
void AddList(abi::MergeInstruction& merge, abi::Address start, uint32_t elements) {
  merge.lists[merge.list_count] = start;
  merge.lengths[merge.list_count++] =
      static_cast<uint16_t>(elements * sizeof(T) / abi::kSortRecordBytes);
}

// Merges into `scratch`, from which dst takes as much as it has valid columns.
template <bool kStopsEarly, class Dst, class Scratch, class... Lists>
pto::RecordEvent MergeLists(const Dst& dst, pto::MrgSortExecutedNumList& taken,
                            const Scratch& scratch, const Lists&... lists) {
  using Call = call::TMRGSORT;
  using T = typename Dst::DType;
  CheckTypes<Call, Dst, Scratch, Lists...>();
  static_assert(Dst::Rows == 1 && Scratch::Rows == 1 && ((Lists::Rows == 1) && ...),
                "TMRGSORT: the tiles must have one row");
  abi::MergeInstruction merge = {Call::kName, cce::TypeOf<T>(), 1, FirstRowOf<Call>(scratch)};
  (AddList<T>(merge, FirstRowOf<Call>(lists), lists.GetValidCol()), ...);
  merge.stop_when_one_ends = kStopsEarly;
  abi::Merge(merge);
  if (kStopsEarly) {
    Handshake(Call::kName, abi::Pipe::kVector, abi::Pipe::kScalar);
    taken = __builtin_bit_cast(pto::MrgSortExecutedNumList,
                               abi::GetRegister(Call::kName, abi::Register::kMergeCounts));
  }
  Barrier<Call>();
  Copier::For<Call, Dst>().Copy(FirstRowOf<Call>(dst), merge.dst, {{dst.GetValidCol(), 1, 1}});
  return {};
}

}  // namespace foothill::tiles

namespace pto {

template <class Dst, class Src, class Indices>
RecordEvent TSORT32(Dst& dst, Src& src, Indices& indices) {
  return foothill::tiles::SortRows(dst, src, indices, nullptr);
}

template <class Dst, class Src, class Indices, class Scratch>
RecordEvent TSORT32(Dst& dst, Src& src, Indices& indices, Scratch& scratch) {
  using namespace foothill::tiles;
  const foothill::abi::Address place = PlaceOf(call::TSORT32::kName, scratch);
  return SortRows(dst, src, indices, &place);
}

// Merges every four neighbouring lists, each of `length` elements of the tile.
template <class Dst, class Src, class... Events>
RecordEvent TMRGSORT(Dst& dst, Src& src, uint32_t length, Events&... events) {
  using namespace foothill::tiles;
  using Call = call::TMRGSORT;
  using T = typename Src::DType;
  CheckTypes<Call, Dst, Src>();
  static_assert(Dst::Rows == 1 && Src::Rows == 1, "TMRGSORT: the tiles must have one row");
  TSYNC(events...);
  const uint64_t span = uint64_t{length} * foothill::abi::kMergeLists;
  if (length == 0 || length % 64 != 0 || src.GetValidCol() % span != 0 ||
      src.GetValidCol() / span > REPEAT_MAX) {
    foothill::abi::Fail(Call::kName, foothill::abi::Fault::kBadArgument,
                        "src has %u valid columns in lists of %u; a list must be a multiple of 64, "
                        "and src must hold up to 255 whole sets of four",
                        src.GetValidCol(), length);
  }
  foothill::abi::MergeInstruction merge = {Call::kName, foothill::cce::TypeOf<T>(),
                                           static_cast<uint32_t>(src.GetValidCol() / span),
                                           FirstRowOf<Call>(dst)};
  for (uint64_t first = 0; first < span; first += length) {
    AddList<T>(merge, Past(FirstRowOf<Call>(src), first * sizeof(T)), length);
  }
  foothill::abi::Merge(merge);
  return {};
}

template <class Dst, class Scratch, class Src0, class Src1, bool kStopsEarly, class... Events>
RecordEvent TMRGSORT(Dst& dst, MrgSortExecutedNumList& taken, Scratch& scratch, Src0& src0,
                     Src1& src1, Events&... events) {
  TSYNC(events...);
  return foothill::tiles::MergeLists<kStopsEarly>(dst, taken, scratch, src0, src1);
}

template <class Dst, class Scratch, class Src0, class Src1, class Src2, bool kStopsEarly,
          class... Events>
RecordEvent TMRGSORT(Dst& dst, MrgSortExecutedNumList& taken, Scratch& scratch, Src0& src0,
                     Src1& src1, Src2& src2, Events&... events) {
  TSYNC(events...);
  return foothill::tiles::MergeLists<kStopsEarly>(dst, taken, scratch, src0, src1, src2);
}

template <class Dst, class Scratch, class Src0, class Src1, class Src2, class Src3,
          bool kStopsEarly, class... Events>
RecordEvent TMRGSORT(Dst& dst, MrgSortExecutedNumList& taken, Scratch& scratch, Src0& src0,
                     Src1& src1, Src2& src2, Src3& src3, Events&... events) {
  TSYNC(events...);
  return foothill::tiles::MergeLists<kStopsEarly>(dst, taken, scratch, src0, src1, src2, src3);
}

}  // namespace pto
