#include "runtime/isa/reduce_integers.h"

#include <algorithm>

#include "runtime/isa/issue.h"
#include "runtime/isa/ub.h"
#include "runtime/numeric/formats.h"

namespace foothill::isa {
namespace {

using abi::Reduction;
using Group = abi::ReduceInstruction::Group;
using Result = abi::ReduceInstruction::Result;

template <class T>
class IntegerReducePlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kReduction;

  IntegerReducePlan(const abi::ReduceInstruction& reduce, const LaneSet& lanes)
      : lanes_(lanes),
        src_("src", reduce.src, sizeof(T) * 8, lanes),
        reduction_(reduce.reduction),
        result_(reduce.result),
        group_repeats_(reduce.group == Group::kTensor ? lanes.repeats() : 1),
        repeat_elements_(uint64_t{reduce.src.repeat_stride} * abi::kBlockBytes / sizeof(T)),
        dst_(UbOffset("dst", reduce.dst,
                      reduce.group == Group::kTensor ? sizeof(T) : ResultBytes())),
        dst_step_(uint64_t{reduce.dst_repeat_stride} * ResultBytes()) {}

  void Describe(Accesses& accesses) const {
    src_.DeclareRead(accesses, lanes_);
    accesses.Write(
        "dst", UbBytes(dst_, ResultBytes()).Repeat(lanes_.repeats() / group_repeats_, dst_step_));
  }

  void Execute(Core& core) const {
    std::byte* to = UbOf(core) + dst_;
    for (uint32_t first = 0; first < lanes_.repeats(); first += group_repeats_, to += dst_step_) {
      const Summary summary = Summarize(UbOf(core), first);
      const T pair[] = {summary.extreme, static_cast<T>(summary.index), summary.extreme};
      const void* result = result_ == Result::kIndexThenValue ? &pair[1] : &pair[0];
      if (result_ == Result::kIndex) result = &summary.index;
      std::memcpy(to, reduction_ == Reduction::kSum ? &summary.sum : result, ResultBytes());
    }
  }

 private:
  struct Summary {
    uint64_t sum = 0;
    T extreme = 0;
    uint64_t index = UINT64_MAX;
  };

  uint32_t ResultBytes() const {
    if (reduction_ == Reduction::kSum) return std::max(sizeof(T), sizeof(uint32_t));
    if (result_ == Result::kValue) return sizeof(T);
    return result_ == Result::kIndex ? sizeof(uint32_t) : 2 * sizeof(T);
  }

  Summary Summarize(const std::byte* ub, uint32_t first_repeat) const {
    Summary summary;
    LaneBuffer buffer;
    for (uint32_t i = 0; i < group_repeats_; ++i) {
      const std::byte* const elements = src_.Read(ub, lanes_, first_repeat + i, buffer);
      lanes_.ForEachRun(first_repeat + i, [&](uint32_t first, uint32_t count) {
        for (uint32_t lane = first; lane < first + count; ++lane) {
          const T value = ReadAs<T>(elements + lane * sizeof(T));
          summary.sum += static_cast<uint64_t>(value);
          const bool beyond =
              reduction_ == Reduction::kMax ? value > summary.extreme : value < summary.extreme;
          if (!beyond && summary.index != UINT64_MAX) continue;
          summary.extreme = value;
          summary.index = i * repeat_elements_ + lane;
        }
      });
    }
    return summary;
  }

  LaneSet lanes_;
  LaneOperand src_;
  Reduction reduction_;
  Result result_;
  uint32_t group_repeats_;
  uint64_t repeat_elements_;
  uint64_t dst_;
  uint64_t dst_step_;
};

}  // namespace

void IssueIntegerReduction(Core& core, const abi::ReduceInstruction& reduce, const LaneSet& lanes) {
  numeric::WithInteger(reduce.type, [&]<class T>(T) {
    if constexpr (sizeof(T) > 1) Issue(core, IntegerReducePlan<T>(reduce, lanes));
  });
}

}  // namespace foothill::isa
