#include "runtime/abi/sort.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "runtime/isa/issue.h"
#include "runtime/isa/ub.h"
#include "runtime/numeric/order.h"

namespace foothill::isa {
namespace {

using abi::kMergeLists;
using abi::kSortGroup;
using abi::kSortRecordBytes;

constexpr int32_t kEnded = INT32_MIN;  // The key of a list with no more records.

// The vendor's PTO headers pad a short group with -NaN, so that must go last. Other NaNs, and so
// the poison, stay first.
template <class T>
int32_t KeyOf(T score) {
  using Bits = std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>;
  constexpr uint32_t kPadding = sizeof(T) == 2 ? 0xFE00 : 0xFFC00000;
  return std::bit_cast<Bits>(score) == kPadding ? kEnded + 1 : numeric::OrderOf(score);
}

template <class T>
class SortPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kIndexed;

  explicit SortPlan(const abi::SortInstruction& sort)
      : count_(uint64_t{sort.repeats} * kSortGroup),
        dst_(UbOffset("dst", sort.dst)),
        scores_(UbOffset("src0", sort.scores)),
        indices_(UbOffset("src1", sort.indices)) {}

  void Describe(Accesses& accesses) const {
    accesses.Read("src0", UbBytes(scores_, count_ * sizeof(T)));
    accesses.Read("src1", UbBytes(indices_, count_ * sizeof(uint32_t)));
    accesses.Write("dst", UbBytes(dst_, count_ * kSortRecordBytes));
  }

  void Execute(Core& core) const {
    std::byte* ub = UbOf(core);
    for (uint64_t first = 0; first < count_; first += kSortGroup) {
      const auto scores = ReadAs<std::array<T, kSortGroup>>(ub + scores_ + first * sizeof(T));
      const auto indices =
          ReadAs<std::array<uint32_t, kSortGroup>>(ub + indices_ + first * sizeof(uint32_t));
      int32_t keys[kSortGroup];
      for (uint32_t i = 0; i < kSortGroup; ++i) keys[i] = KeyOf(scores[i]);
      for (int32_t i = 0; i < int32_t{kSortGroup}; ++i) {
        // Counting those that go first has no branch to mispredict, and vectorises.
        int32_t place = 0;
        for (int32_t j = 0; j < int32_t{kSortGroup}; ++j) place += keys[j] > keys[i] - (j < i);
        std::byte* record = ub + dst_ + (first + place) * kSortRecordBytes;
        WriteAs(record, uint64_t{indices[i]} << 32);
        WriteAs(record, scores[i]);
      }
    }
  }

 private:
  uint64_t count_;
  uint64_t dst_;
  uint64_t scores_;
  uint64_t indices_;
};

template <class T>
class MergePlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kIndexed;

  explicit MergePlan(const abi::MergeInstruction& merge)
      : repeats_(merge.repeats),
        list_count_(merge.list_count),
        stop_early_(merge.stop_when_one_ends),
        dst_(UbOffset("dst", merge.dst)) {
    for (uint32_t list = 0; list < list_count_; ++list) {
      lengths_[list] = merge.lengths[list];
      if (lengths_[list] != 0) {
        starts_[list] = UbOffset(kRoles[list], merge.lists[list], kSortRecordBytes);
      }
    }
  }

  void Describe(Accesses& accesses) const {
    for (uint32_t list = 0; list < list_count_; ++list)
      accesses.Read(kRoles[list], ListBytes(list));
    const Counts taken = stop_early_ ? Walk(UbOf(accesses.core()), [](uint64_t) {}) : lengths_;
    const Footprint dst = UbBytes(dst_, BytesOf(taken)).Repeat(repeats_, BytesOf(lengths_));
    accesses.Write("dst", dst);
    for (uint32_t list = 0; list < list_count_; ++list) {
      if (dst.empty() || lengths_[list] == 0 || !Overlap(dst, ListBytes(list))) continue;
      Fail(abi::Fault::kBadArgument, "dst, UB [%#x, %#x), overlaps %s at %#x", dst_, dst.end(),
           kRoles[list], starts_[list]);
    }
  }

  void Execute(Core& core) const {
    std::byte* to = UbOf(core) + dst_;
    Counts taken = {};
    for (uint64_t repeat = 0; repeat < repeats_; ++repeat) {
      taken = Walk(UbOf(core) + repeat * BytesOf(lengths_), [&](uint64_t record) {
        WriteAs(to, record);
        to += kSortRecordBytes;
      });
    }
    uint64_t& counts = core.registers()[abi::Register::kMergeCounts] = 0;
    for (uint32_t list = 0; list < kMergeLists; ++list)
      counts |= uint64_t{taken[list]} << 16 * list;
  }

 private:
  using Counts = std::array<uint32_t, kMergeLists>;
  static constexpr const char* kRoles[] = {"src1", "src2", "src3", "src4"};

  static uint64_t BytesOf(const Counts& counts) {
    return std::accumulate(counts.begin(), counts.end(), uint64_t{0}) * kSortRecordBytes;
  }

  Footprint ListBytes(uint32_t list) const {
    return UbBytes(starts_[list], lengths_[list] * kSortRecordBytes)
        .Repeat(repeats_, BytesOf(lengths_));
  }

  // Calls `emit(record)` in the merged order.
  template <class Emit>
  Counts Walk(const std::byte* ub, Emit emit) const {
    Counts taken = {};
    const auto head = [&](uint32_t list) {
      return ub + starts_[list] + taken[list] * kSortRecordBytes;
    };
    const auto key_of = [&](uint32_t list) {
      return taken[list] == lengths_[list] ? kEnded : KeyOf(ReadAs<T>(head(list)));
    };
    int32_t keys[kMergeLists];
    for (uint32_t list = 0; list < kMergeLists; ++list) keys[list] = key_of(list);
    if (stop_early_ && std::count(keys, keys + list_count_, kEnded) != 0) return taken;
    while (true) {
      const uint32_t best = std::max_element(keys, keys + kMergeLists) - keys;
      if (keys[best] == kEnded) return taken;
      emit(ReadAs<uint64_t>(head(best)));
      ++taken[best];
      keys[best] = key_of(best);
      if (stop_early_ && keys[best] == kEnded) return taken;
    }
  }

  uint32_t repeats_;
  uint32_t list_count_;
  bool stop_early_;
  uint64_t dst_;
  std::array<uint64_t, kMergeLists> starts_ = {};
  Counts lengths_ = {};
};

template <template <class> class Plan, class Instruction>
void IssueForType(Core& core, const Instruction& instruction) {
  CheckHalfOrFloat(instruction.type);
  if (instruction.repeats == 0) return;
  if (instruction.type == abi::Type::kF32) return Issue(core, Plan<float>(instruction));
  Issue(core, Plan<numeric::Half>(instruction));
}

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void SortGroups(const SortInstruction& sort) {
  Enter(sort.call, [&](Core& core) { isa::IssueForType<isa::SortPlan>(core, sort); });
}

void Merge(const MergeInstruction& merge) {
  Enter(merge.call, [&](Core& core) {
    if (merge.list_count > kMergeLists) {
      foothill::Fail(Fault::kBadArgument, "there are %u lists; there may be %u", merge.list_count,
                     kMergeLists);
    }
    if (merge.stop_when_one_ends && merge.repeats > 1) {
      foothill::Fail(Fault::kBadArgument,
                     "a merge that stops when a list ends has %u repeats; it may have one",
                     merge.repeats);
    }
    isa::IssueForType<isa::MergePlan>(core, merge);
  });
}

}  // namespace foothill::abi
