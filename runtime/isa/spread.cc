#include "runtime/abi/spread.h"

#include <type_traits>

#include "runtime/isa/issue.h"
#include "runtime/isa/lanes.h"
#include "runtime/isa/ub.h"
#include "runtime/numeric/formats.h"

namespace foothill::isa {
namespace {

using abi::kBlockBytes;
using abi::kRepeatBlocks;
using numeric::Half;

template <class T>
class BroadcastPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kBroadcast;

  explicit BroadcastPlan(const abi::BroadcastInstruction& broadcast)
      : blocks_(LaneSet::Whole(broadcast.repeats, kBlockBytes * 8)),
        dst_("dst", broadcast.dst, kBlockBytes * 8, blocks_),
        src_(UbOffset("src", broadcast.src)) {}

  void Describe(Accesses& accesses) const {
    accesses.Read("src", UbBytes(src_, blocks_.total_span() * sizeof(T)));
    dst_.DeclareWrite(accesses, blocks_);
  }

  void Execute(Core& core) const {
    std::byte* ub = UbOf(core);
    for (uint32_t repeat = 0; repeat < blocks_.repeats(); ++repeat) {
      T values[kRepeatBlocks];
      std::memcpy(values, ub + src_ + repeat * sizeof(values), sizeof(values));
      for (uint32_t block = 0; block < kRepeatBlocks; ++block) {
        std::byte* to = ub + dst_.OffsetOf(repeat, block);
        for (uint32_t at = 0; at < kBlockBytes; at += sizeof(T)) WriteAs(to + at, values[block]);
      }
    }
  }

 private:
  LaneSet blocks_;
  LaneOperand dst_;
  uint64_t src_;
};

// Integers are unsigned here, so that they wrap.
template <class T>
class SequencePlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kBroadcast;

  SequencePlan(const abi::SequenceInstruction& sequence, const LaneSet& lanes)
      : lanes_(lanes),
        dst_("dst", sequence.dst, sizeof(T) * 8, lanes),
        first_(ReadAs<T>(reinterpret_cast<const std::byte*>(&sequence.first))) {}

  void Describe(Accesses& accesses) const { dst_.DeclareWrite(accesses, lanes_); }

  void Execute(Core& core) const {
    constexpr uint32_t kPerBlock = kBlockBytes / sizeof(T);
    constexpr uint32_t kWidth = kPerBlock * kRepeatBlocks;
    T values[kWidth];
    for (uint32_t lane = 0; lane < kWidth; ++lane) {
      values[lane] =
          lane < kPerBlock ? Plus(first_, lane) : Plus(values[lane - kPerBlock], kPerBlock);
    }
    for (uint32_t repeat = 0; repeat < lanes_.repeats(); ++repeat) {
      dst_.Write(UbOf(core), lanes_, repeat, reinterpret_cast<const std::byte*>(values));
      for (T& value : values) value = Plus(value, kWidth);
    }
  }

 private:
  static T Plus(T value, uint32_t step) {
    if constexpr (std::is_same_v<T, Half>) {
      return numeric::ToHalf(numeric::ToFloat(value) + static_cast<float>(step));
    } else {
      return static_cast<T>(value + static_cast<T>(step));
    }
  }

  LaneSet lanes_;
  LaneOperand dst_;
  T first_;
};

template <class T>
void IssueSequence(Core& core, const abi::SequenceInstruction& sequence) {
  const LaneSet lanes(core, InRepeats(sequence.lanes), sizeof(T) * 8);
  if (!lanes.empty()) Issue(core, SequencePlan<T>(sequence, lanes));
}

template <class T>
class ProgressionPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kBroadcast;

  explicit ProgressionPlan(const abi::ProgressionInstruction& progression)
      : count_(progression.count),
        dst_(UbOffset("dst", progression.dst,
                      count_ * sizeof(T) <= kBlockBytes ? sizeof(T) : kBlockBytes)),
        first_(ReadAs<T>(reinterpret_cast<const std::byte*>(&progression.first))),
        step_(ReadAs<T>(reinterpret_cast<const std::byte*>(&progression.step))) {}

  void Describe(Accesses& accesses) const {
    accesses.Write("dst", UbBytes(dst_, count_ * sizeof(T)));
  }

  void Execute(Core& core) const {
    std::byte* const to = UbOf(core) + dst_;
    WriteAs(to, first_);
    for (uint32_t i = 1; i < count_; ++i) WriteAs(to + i * sizeof(T), Term(i));
  }

 private:
  T Term(uint32_t i) const {
    if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(first_ + uint64_t{i} * step_);
    } else {
      // A double holds the product exactly.
      const auto term = static_cast<float>(numeric::ToFloat(first_) +
                                           static_cast<double>(i) * numeric::ToFloat(step_));
      if constexpr (std::is_same_v<T, Half>) {
        return numeric::ToHalf(term);
      } else {
        return term;
      }
    }
  }

  uint32_t count_;
  uint64_t dst_;
  T first_;
  T step_;
};

// Calls `visit` with a value of the type in which lanes are numbered.
template <class Visit>
void WithCountingType(const Core& core, abi::Type type, Visit visit) {
  using enum abi::Type;
  if (type == kF16) return visit(Half());
  if (type == kF32) return visit(float());
  if (type == kI4 || !numeric::IsSignedInteger(type)) {
    Fail(abi::Fault::kBadArgument, "the type is %s; it must be a signed integer, half or float",
         NameOf(type));
  }
  WithElementOf(core, abi::BitsOf(type) / 8, visit);
}

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void BroadcastToBlocks(const BroadcastInstruction& broadcast) {
  Enter(broadcast.call, [&](Core& core) {
    isa::WithElementOf(core, broadcast.element_bytes, [&]<class T>(T) {
      if (broadcast.repeats != 0) isa::Issue(core, isa::BroadcastPlan<T>(broadcast));
    });
  });
}

void WriteSequence(const SequenceInstruction& sequence) {
  Enter(sequence.call, [&](Core& core) {
    isa::WithCountingType(core, sequence.type,
                          [&]<class T>(T) { isa::IssueSequence<T>(core, sequence); });
  });
}

void WriteProgression(const ProgressionInstruction& progression) {
  Enter(progression.call, [&](Core& core) {
    core.RequireKind(CoreKind::kVector);
    isa::WithCountingType(core, progression.type, [&]<class T>(T) {
      if (progression.count != 0) isa::Issue(core, isa::ProgressionPlan<T>(progression));
    });
  });
}

}  // namespace foothill::abi
