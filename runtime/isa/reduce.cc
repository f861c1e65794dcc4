#include "runtime/abi/reduce.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "runtime/isa/issue.h"
#include "runtime/isa/lanes.h"
#include "runtime/isa/reduce_integers.h"
#include "runtime/isa/ub.h"
#include "runtime/numeric/lane_bits.h"
#include "runtime/numeric/neighbours.h"
#include "runtime/numeric/order.h"
#include "runtime/numeric/saturation.h"
#include "runtime/numeric/scratch.h"

namespace foothill::isa {
namespace {

using abi::kRepeatBytes;
using abi::Reduction;
using numeric::Half;
using Group = abi::ReduceInstruction::Group;
using Result = abi::ReduceInstruction::Result;

// Repeats are folded many at a time, which keeps the vectors full at every level of the tree.
constexpr uint32_t kBatchRepeats = 32;

// The few scalar steps, for each type.
template <class T>
struct Scalar;

template <>
struct Scalar<float> {
  using Bits = uint32_t;
  static constexpr float kNegativeZero = -0.0F;
  static constexpr float kInfinity = std::numeric_limits<float>::infinity();
  static constexpr float kNegativeInfinity = -kInfinity;

  static float Add(float a, float b) { return a + b; }
  static float Saturate(float value) { return value; }
};

template <>
struct Scalar<Half> {
  using Bits = uint16_t;
  static constexpr Half kNegativeZero{0x8000};
  static constexpr Half kInfinity{0x7C00};
  static constexpr Half kNegativeInfinity{0xFC00};

  static Half Add(Half a, Half b) {
    return numeric::ToHalf(numeric::ToFloat(a) + numeric::ToFloat(b));
  }
  static Half Saturate(Half value) {
    if (numeric::OrderOf(value) == numeric::kNanOrder) return Half{};
    const bool infinite = value == kInfinity || value == kNegativeInfinity;
    return static_cast<Half>(static_cast<Bits>(value) - infinite);
  }
};

template <class T>
class ReducePlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kReduction;

  ReducePlan(const Core& core, const abi::ReduceInstruction& reduce, const LaneSet& lanes)
      : lanes_(lanes),
        src_("src", reduce.src, sizeof(T) * 8, lanes),
        group_(reduce.group),
        result_(group_ >= Group::kRepeat && reduce.reduction != Reduction::kSum ? reduce.result
                                                                                : Result::kValue),
        fold_{reduce.reduction, reduce.type, LevelsOf(group_),
              sizeof(T) == 2 && numeric::ArithmeticSaturates(
                                    core.registers()[abi::Register::kControl], abi::Operation::kAdd,
                                    reduce.type, core.chip().arch)},
        is_3510_(core.chip().arch == abi::Arch::kDav3510),
        counted_(reduce.lanes.form == abi::Lanes::Form::kCount ||
                 core.registers()[abi::Register::kMaskCounts] != 0),
        repeat_elements_(reduce.src.repeat_stride * (kWidth / abi::kRepeatBlocks)) {
    if (group_ == Group::kAll) return;
    const uint32_t repeat_bytes = ResultBytes() * (kWidth >> fold_.levels);
    dst_ =
        UbOffset("dst", reduce.dst,
                 group_ == Group::kTensor ? sizeof(T) : std::min(repeat_bytes, abi::kBlockBytes));
    dst_step_ = uint64_t{reduce.dst_repeat_stride} * repeat_bytes;
  }

  void Describe(Accesses& accesses) const {
    src_.DeclareRead(accesses, lanes_);
    if (group_ == Group::kAll) return;
    if (group_ == Group::kTensor) return accesses.Write("dst", UbBytes(dst_, ResultBytes()));
    const auto declare = [&](uint32_t repeat, uint32_t repeats) {
      ForEachResultRun(repeat, [&](uint32_t offset, uint32_t bytes) {
        accesses.Write(
            "dst", UbBytes(dst_ + repeat * dst_step_ + offset, bytes).Repeat(repeats, dst_step_));
      });
    };
    const uint32_t last = lanes_.repeats() - 1;
    if (group_ == Group::kRepeat || lanes_.span(last) == lanes_.span(0))
      return declare(0, last + 1);
    declare(0, last);
    declare(last, 1);
  }

  void Execute(Core& core) const {
    std::byte* ub = UbOf(core);
    alignas(64) std::byte staged[kBatchRepeats * kRepeatBytes];
    alignas(64) std::byte results[kBatchRepeats * kRepeatBytes / 2];
    if (group_ == Group::kTensor && fold_.reduction == Reduction::kSum) {
      const T total = SumOfTensor(ub, staged, results);
      core.registers()[abi::Register::kReduceSum] = BitsOf(total);
      return WriteAs(ub + dst_, total);
    }
    T sum = Scalar<T>::kNegativeZero;
    Extreme extreme;
    for (uint32_t first = 0; first < lanes_.repeats(); first += kBatchRepeats) {
      const Batch batch = ReadBatch(ub, first, staged, results);
      numeric::FoldNeighbours(fold_, batch.elements, batch.repeats, results);
      if (group_ == Group::kAll) {
        for (uint32_t i = 0; i < batch.repeats; ++i) {
          sum = Limit(Scalar<T>::Add(sum, batch.value(i)));
        }
        continue;
      }
      if (group_ >= Group::kRepeat && fold_.reduction != Reduction::kSum) Track(batch, extreme);
      if (group_ == Group::kTensor) continue;
      group_ == Group::kRepeat ? WriteRepeatResults(ub, batch) : WriteGroupResults(ub, batch);
    }
    if (group_ == Group::kAll) core.registers()[abi::Register::kReduceSum] = BitsOf(sum);
    if (extreme.found) core.registers()[abi::Register::kReduceExtreme] = extreme.bits;
    if (group_ != Group::kTensor) return;
    const uint64_t lane = extreme.bits >> 32;
    const Bits found[] = {static_cast<Bits>(extreme.bits),
                          static_cast<Bits>(lane / kWidth * repeat_elements_ + lane % kWidth)};
    std::memcpy(ub + dst_, found, ResultBytes());
  }

 private:
  using Bits = typename Scalar<T>::Bits;
  static constexpr uint32_t kWidth = kRepeatBytes / sizeof(T);

  struct Batch {
    T value(uint32_t i) const { return ReadAs<T>(results + i * sizeof(T)); }

    uint32_t first;
    uint32_t repeats;
    const std::byte* elements;  // Lanes that take no part hold the identity.
    std::byte* results;
  };

  struct Extreme {
    bool found = false;
    int32_t rank = 0;
    uint64_t bits = 0;
  };

  static uint32_t LevelsOf(Group group) {
    if (group == Group::kPair) return 1;
    return std::countr_zero(group == Group::kBlock ? kWidth / abi::kRepeatBlocks : kWidth);
  }

  static uint64_t BitsOf(T value) { return std::bit_cast<Bits>(value); }

  T Limit(T value) const { return fold_.saturate ? Scalar<T>::Saturate(value) : value; }

  uint32_t ResultBytes() const {
    if (result_ == Result::kValue) return sizeof(T);
    return result_ == Result::kIndex ? sizeof(uint32_t) : 2 * sizeof(T);
  }

  // Calls `visit(offset, bytes)` for the results that a repeat writes.
  template <class Visit>
  void ForEachResultRun(uint32_t repeat, Visit visit) const {
    if (group_ == Group::kRepeat) return visit(0, ResultBytes());
    if (is_3510_ && !counted_) return visit(0, (kWidth >> fold_.levels) * sizeof(T));
    lanes_.ForEachRun(repeat, [&](uint32_t lane, uint32_t count) {
      const uint32_t first = lane >> fold_.levels;
      const uint32_t end = ((lane + count - 1) >> fold_.levels) + 1;
      visit(first * sizeof(T), (end - first) * sizeof(T));
    });
  }

  Batch ReadBatch(const std::byte* ub, uint32_t first, std::byte* staged,
                  std::byte* results) const {
    const uint32_t repeats = std::min(kBatchRepeats, lanes_.repeats() - first);
    if (src_.dense() && lanes_.span(first + repeats - 1) == kWidth) {
      return {first, repeats, ub + src_.OffsetOf(first), results};
    }
    for (uint32_t i = 0; i < repeats; ++i) Stage(ub, first + i, staged + i * kRepeatBytes);
    return {first, repeats, staged, results};
  }

  void Stage(const std::byte* ub, uint32_t repeat, std::byte* to) const {
    LaneBuffer buffer;
    const std::byte* from = src_.Read(ub, lanes_, repeat, buffer);
    if (lanes_.span(repeat) == kWidth && !lanes_.has_holes()) {
      std::memcpy(to, from, kRepeatBytes);
      return;
    }
    constexpr T kIdentities[] = {Scalar<T>::kNegativeZero, Scalar<T>::kNegativeInfinity,
                                 Scalar<T>::kInfinity};
    const T identity = is_3510_ && fold_.reduction == Reduction::kSum
                           ? T{}
                           : kIdentities[static_cast<int>(fold_.reduction)];
    for (uint32_t lane = 0; lane < kWidth; ++lane) WriteAs(to + lane * sizeof(T), identity);
    lanes_.ForEachRun(repeat, [&](uint32_t lane, uint32_t count) {
      std::memcpy(to + lane * sizeof(T), from + lane * sizeof(T), count * sizeof(T));
    });
  }

  // A few counted repeats are added lane by lane, and then as a tree. Otherwise each repeat is a
  // tree, and so are their sums.
  T SumOfTensor(const std::byte* ub, std::byte* staged, std::byte* results) const {
    constexpr uint32_t kFewRepeats = 4;
    uint32_t count = lanes_.repeats();
    const size_t bytes = (count / kWidth + 1) * kRepeatBytes;
    std::byte* const sums = numeric::Scratch(2 * bytes);
    if (counted_ && count <= kFewRepeats) {
      const Batch batch = ReadBatch(ub, 0, staged, results);
      const numeric::Loop add =
          numeric::FindArithmetic(abi::Operation::kAdd, fold_.type, fold_.type, fold_.saturate);
      std::memcpy(sums, batch.elements, kRepeatBytes);
      for (uint32_t i = 1; i < count; ++i) {
        add({sums, sums, {sums, batch.elements + i * kRepeatBytes}, kWidth},
            {.saturate = fold_.saturate});
      }
      count = kWidth;
    } else {
      for (uint32_t first = 0; first < count; first += kBatchRepeats) {
        const Batch batch = ReadBatch(ub, first, staged, results);
        numeric::FoldNeighbours(fold_, batch.elements, batch.repeats, results);
        std::memcpy(sums + first * sizeof(T), results, batch.repeats * sizeof(T));
      }
    }
    while (count > 1) {
      const uint32_t repeats = (count + kWidth - 1) / kWidth;
      std::memset(sums + count * sizeof(T), 0, (repeats * kWidth - count) * sizeof(T));
      numeric::FoldNeighbours(fold_, sums, repeats, sums + bytes);
      std::memcpy(sums, sums + bytes, repeats * sizeof(T));
      count = repeats;
    }
    return ReadAs<T>(sums);
  }

  // The first lane that holds the value that repeat `i` of the batch gave.
  uint32_t IndexOf(const Batch& batch, uint32_t i) const {
    const std::byte* elements = batch.elements + i * kRepeatBytes;
    const T value = batch.value(i);
    const auto equal = numeric::CompareLoopFor(abi::Relation::kEqual, fold_.type);
    LaneBuffer wanted;
    for (uint32_t lane = 0; lane < kWidth; ++lane) WriteAs(wanted.bytes + lane * sizeof(T), value);
    const bool nan = numeric::OrderOf(value) == numeric::kNanOrder;
    const numeric::LaneBits matches =
        (nan ? ~equal(elements, elements) : equal(elements, wanted.bytes)) &
        lanes_.BitsOf(batch.first + i);
    const auto low = static_cast<uint64_t>(matches);
    return low != 0 ? std::countr_zero(low)
                    : 64 + std::countr_zero(static_cast<uint64_t>(matches >> 64));
  }

  void Track(const Batch& batch, Extreme& extreme) const {
    uint32_t best = batch.repeats;
    for (uint32_t i = 0; i < batch.repeats; ++i) {
      int32_t rank = numeric::OrderOf(Limit(batch.value(i)));
      if (fold_.reduction == Reduction::kMin && rank != numeric::kNanOrder) rank = -rank;
      if (extreme.found && rank <= extreme.rank) continue;
      extreme.found = true;
      extreme.rank = rank;
      best = i;
    }
    if (best == batch.repeats) return;
    const uint64_t index = uint64_t{batch.first + best} * kWidth + IndexOf(batch, best);
    extreme.bits = index << 32 | BitsOf(Limit(batch.value(best)));
  }

  void WriteRepeatResults(std::byte* ub, const Batch& batch) const {
    // The elements may be in UB, under the destination.
    Bits indices[kBatchRepeats];
    if (result_ != Result::kValue) {
      for (uint32_t i = 0; i < batch.repeats; ++i) indices[i] = IndexOf(batch, i);
    }
    for (uint32_t i = 0; i < batch.repeats; ++i) {
      std::byte* to = ub + dst_ + (batch.first + i) * dst_step_;
      if (result_ == Result::kIndex) {
        WriteAs<uint32_t>(to, indices[i]);
        continue;
      }
      const bool index_first = result_ == Result::kIndexThenValue;
      WriteAs(to + (index_first ? sizeof(T) : 0), Limit(batch.value(i)));
      if (result_ != Result::kValue) WriteAs(to + (index_first ? 0 : sizeof(T)), indices[i]);
    }
  }

  void WriteGroupResults(std::byte* ub, const Batch& batch) const {
    const uint32_t per_repeat = kWidth >> fold_.levels;
    if (fold_.saturate) {
      for (uint32_t i = 0; i < batch.repeats * per_repeat; ++i) {
        WriteAs(batch.results + i * sizeof(T), Limit(batch.value(i)));
      }
    }
    const uint32_t repeat_bytes = per_repeat * sizeof(T);
    const uint32_t last = batch.first + batch.repeats - 1;
    std::byte* to = ub + dst_ + batch.first * dst_step_;
    if (dst_step_ == repeat_bytes && lanes_.span(last) == kWidth && !lanes_.has_holes()) {
      std::memcpy(to, batch.results, batch.repeats * repeat_bytes);
      return;
    }
    for (uint32_t i = 0; i < batch.repeats; ++i) {
      ForEachResultRun(batch.first + i, [&](uint32_t offset, uint32_t bytes) {
        std::memcpy(to + i * dst_step_ + offset, batch.results + i * repeat_bytes + offset, bytes);
      });
    }
  }

  LaneSet lanes_;
  LaneOperand src_;
  Group group_;
  Result result_;
  numeric::Fold fold_;
  bool is_3510_;
  bool counted_;
  uint32_t repeat_elements_;
  uint64_t dst_ = 0;
  uint64_t dst_step_ = 0;
};

void CheckReduction(const abi::ReduceInstruction& reduce, abi::Arch arch) {
  const bool takes_integers = arch == abi::Arch::kDav3510 &&
                              (reduce.group == Group::kRepeat || reduce.group == Group::kTensor);
  if (!takes_integers || !numeric::IsInteger(reduce.type) || abi::BitsOf(reduce.type) < 16)
    CheckHalfOrFloat(reduce.type);
  const bool only_sums = reduce.group == Group::kPair || reduce.group == Group::kAll;
  if (only_sums && reduce.reduction != Reduction::kSum) {
    Fail(abi::Fault::kBadArgument, "this reduction can only add");
  }
  if (reduce.result > Result::kIndex) {
    Fail(abi::Fault::kBadArgument, "the order of results is %d; it must be from 0 to 3",
         static_cast<int>(reduce.result));
  }
}

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void Reduce(const ReduceInstruction& reduce) {
  Enter(reduce.call, [&](Core& core) {
    isa::CheckReduction(reduce, core.chip().arch);
    const isa::LaneSet lanes(core, isa::InRepeats(reduce.lanes), BitsOf(reduce.type));
    if (lanes.empty()) return;
    if (reduce.type == Type::kF32) {
      isa::Issue(core, isa::ReducePlan<float>(core, reduce, lanes));
    } else if (reduce.type == Type::kF16) {
      isa::Issue(core, isa::ReducePlan<numeric::Half>(core, reduce, lanes));
    } else {
      isa::IssueIntegerReduction(core, reduce, lanes);
    }
  });
}

}  // namespace foothill::abi
