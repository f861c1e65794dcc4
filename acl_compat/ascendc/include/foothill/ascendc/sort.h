// Sorting and merging records of a score and an index.
#pragma once

#include "foothill/ascendc/gather.h"
#include "foothill/ascendc/vector_call.h"
#include "runtime/abi/sort.h"

namespace AscendC {

struct MrgSort4Info {
  constexpr MrgSort4Info() = default;
  constexpr MrgSort4Info(const uint16_t lengths[MRG_SORT_ELEMENT_LEN], bool stop_when_one_ends,
                         uint16_t valid_bits, uint16_t repeats)
      : elementLengths{lengths[0], lengths[1], lengths[2], lengths[3]},
        ifExhaustedSuspension(stop_when_one_ends),
        validBit(valid_bits),
        repeatTimes(static_cast<uint8_t>(repeats)) {}

  uint16_t elementLengths[MRG_SORT_ELEMENT_LEN] = {};
  bool ifExhaustedSuspension = false;
  uint16_t validBit = 0;
  uint8_t repeatTimes = 1;
};

template <class T>
struct MrgSortSrcList {
  MrgSortSrcList() = default;
  MrgSortSrcList(const LocalTensor<T>& first, const LocalTensor<T>& second,
                 const LocalTensor<T>& third, const LocalTensor<T>& fourth)
      : src1(first), src2(second), src3(third), src4(fourth) {}

  LocalTensor<T> src1;
  LocalTensor<T> src2;
  LocalTensor<T> src3;
  LocalTensor<T> src4;
};

}  // namespace AscendC

namespace foothill::ascendc {

// Completes a merge that has its addresses.
inline void MergeLists(abi::MergeInstruction merge, const AscendC::MrgSort4Info& info) {
  if (info.validBit != 3 && info.validBit != 7 && info.validBit != 15) {
    abi::Fail(merge.call, abi::Fault::kBadArgument, "validBit is %u; it must be 3, 7 or 15",
              info.validBit);
  }
  merge.list_count = static_cast<uint32_t>(__builtin_popcount(info.validBit));
  merge.stop_when_one_ends = info.ifExhaustedSuspension;
  // Only four equal lists that follow each other repeat.
  bool repeats = merge.list_count == abi::kMergeLists && !merge.stop_when_one_ends;
  for (uint32_t list = 0; list < merge.list_count; ++list) {
    const uint64_t length =
        InRange(merge.call, "an element length", info.elementLengths[list], 0, 4095);
    merge.lengths[list] = static_cast<uint16_t>(length);
    repeats =
        repeats && length == merge.lengths[0] &&
        merge.lists[list].value == merge.lists[0].value + list * length * abi::kSortRecordBytes;
  }
  merge.repeats = repeats || info.repeatTimes == 0 ? info.repeatTimes : 1;
  abi::Merge(merge);
}

// Merges every four runs of `run` records, of `total` in all. With one run, it copies.
inline void MergeRuns(abi::Type type, abi::Address dst, abi::Address src, uint32_t run,
                      uint32_t total) {
  abi::PipeBarrier("Sort", abi::Pipe::kVector);
  for (uint64_t done = 0; done < total;) {
    abi::MergeInstruction merge{"Sort", type, 1, Advanced(dst, done * abi::kSortRecordBytes)};
    for (; merge.list_count < abi::kMergeLists && done < total; ++merge.list_count, done += run) {
      merge.lists[merge.list_count] = Advanced(src, done * abi::kSortRecordBytes);
      merge.lengths[merge.list_count] =
          static_cast<uint16_t>(total - done < run ? total - done : run);
    }
    abi::Merge(merge);
  }
}

// Makes one sorted run of the groups that Sort32 left in `records`.
inline void MergeGroups(abi::Type type, abi::Address records, abi::Address work, uint32_t groups) {
  const uint32_t total = groups * abi::kSortGroup;
  constexpr uint32_t kGrowth = abi::kMergeLists;
  for (uint32_t run = abi::kSortGroup; run < total; run *= kGrowth * kGrowth) {
    MergeRuns(type, work, records, run, total);
    MergeRuns(type, records, work, run * kGrowth, total);
  }
}

template <class Call, class T>
void SortEachGroup(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& scores,
                   const AscendC::LocalTensor<uint32_t>& indices, int32_t repeats) {
  abi::SortGroups({Call::kName, ElementType<Call, T>(), RepeatTime(Call::kName, repeats),
                   AddressOf(dst), AddressOf(scores), AddressOf(indices)});
}

template <class Call, class T>
uint32_t ElementsOfRecords(uint32_t records) {
  return records * (abi::kSortRecordBytes / ElementBytes<Call, T>());
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T>
void Sort32(const LocalTensor<T>& dst, const LocalTensor<T>& scores,
            const LocalTensor<uint32_t>& indices, int32_t repeats) {
  using namespace foothill::ascendc;
  if (!SkipsVectorCalls()) SortEachGroup<call::Sort32>(dst, scores, indices, repeats);
}

template <class T, bool kFullSort>
void Sort(const LocalTensor<T>& dst, const LocalTensor<T>& scores,
          const LocalTensor<uint32_t>& indices, const LocalTensor<T>& work, int32_t repeats) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  SortEachGroup<call::Sort>(dst, scores, indices, repeats);
  if constexpr (kFullSort) {
    MergeGroups(ElementType<call::Sort, T>(), AddressOf(dst), AddressOf(work),
                static_cast<uint32_t>(repeats));
  }
}

template <class T>
void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& lists, const MrgSort4Info& info) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  MergeLists({"MrgSort",
              ElementType<call::MrgSort, T>(),
              1,
              AddressOf(dst),
              0,
              {AddressOf(lists.src1), AddressOf(lists.src2), AddressOf(lists.src3),
               AddressOf(lists.src4)}},
             info);
}

inline void GetMrgSortResult(uint16_t& first, uint16_t& second, uint16_t& third, uint16_t& fourth) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  const uint64_t counts = VectorResult("GetMrgSortResult", foothill::abi::Register::kMergeCounts);
  first = static_cast<uint16_t>(counts);
  second = static_cast<uint16_t>(counts >> 16);
  third = static_cast<uint16_t>(counts >> 32);
  fourth = static_cast<uint16_t>(counts >> 48);
}

template <class T, bool kStopWhenOneEnds = false>
void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& lists, const uint16_t lengths[4],
             uint32_t taken[4], uint16_t valid_bits, int32_t repeats) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  MrgSort(dst, lists,
          {lengths, kStopWhenOneEnds, valid_bits,
           static_cast<uint16_t>(RepeatTime("MrgSort", repeats))});
  if constexpr (kStopWhenOneEnds) {
    const uint64_t counts = VectorResult("MrgSort", foothill::abi::Register::kMergeCounts);
    for (int list = 0; list < 4; ++list) taken[list] = static_cast<uint16_t>(counts >> 16 * list);
  }
}

// This chip sorts the scores as they are.
template <class T>
void Concat(LocalTensor<T>& concat, const LocalTensor<T>& src, const LocalTensor<T>& /*work*/,
            int32_t /*repeats*/) {
  foothill::ascendc::ElementType<foothill::ascendc::call::Concat, T>();
  concat = src;
}

template <class T>
void Extract(const LocalTensor<T>& scores, const LocalTensor<uint32_t>& indices,
             const LocalTensor<T>& records, int32_t repeats) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  const char* name = "Extract";
  const uint32_t bytes = ElementBytes<call::Extract, T>();
  const uint32_t groups = RepeatTime(name, repeats);
  const foothill::abi::VectorOperand src{AddressOf(records)};
  const uint8_t first_of_record = bytes == 2 ? 0x11 : 0x55;
  CompressLanes({name, bytes, groups, AddressOf(scores), src, first_of_record, {}}, false, 0);
  foothill::abi::PipeBarrier(name, foothill::abi::Pipe::kVector);
  CompressLanes({name, sizeof(uint32_t), groups, AddressOf(indices), src, 0xAA, {}}, false, 0);
}

template <class T>
uint32_t GetSortLen(uint32_t records) {
  return foothill::ascendc::ElementsOfRecords<foothill::ascendc::call::GetSortLen, T>(records);
}

template <class T>
uint32_t GetSortOffset(uint32_t records) {
  return foothill::ascendc::ElementsOfRecords<foothill::ascendc::call::GetSortOffset, T>(records);
}

// Older chips sort region proposals.
template <class T>
void MrgSort4(const LocalTensor<T>& /*dst*/, const MrgSortSrcList<T>& /*lists*/,
              const MrgSort4Info& /*info*/) {
  foothill::ascendc::FailOnOtherChipsCall("MrgSort4");
}

template <class T>
void RpSort16(const LocalTensor<T>& /*dst*/, const LocalTensor<T>& /*src*/, int32_t /*repeats*/) {
  foothill::ascendc::FailOnOtherChipsCall("RpSort16");
}

template <class T>
void ProposalConcat(const LocalTensor<T>& /*dst*/, const LocalTensor<T>& /*src*/,
                    int32_t /*repeats*/, int32_t /*field*/) {
  foothill::ascendc::FailOnOtherChipsCall("ProposalConcat");
}

template <class T>
void ProposalExtract(const LocalTensor<T>& /*dst*/, const LocalTensor<T>& /*src*/,
                     int32_t /*repeats*/, int32_t /*field*/) {
  foothill::ascendc::FailOnOtherChipsCall("ProposalExtract");
}

}  // namespace AscendC
