// The copy that goes element by element, and so can transpose, broadcast and pad.
#include <algorithm>
#include <span>
#include <vector>

#include "runtime/abi/move.h"
#include "runtime/abi/rearrange.h"
#include "runtime/isa/issue.h"
#include "runtime/isa/ub.h"

namespace foothill::isa {
namespace {

using Instruction = abi::ElementMoveInstruction;

template <class T>
class ElementMovePlan {
 public:
  static constexpr Flow flow = Flow::kIndexed;

  ElementMovePlan(const Instruction& move, abi::Pipe on, bool has_source)
      : pipe(on), move_(move), has_source_(has_source) {}

  void Describe(Accesses& accesses) const {
    if (has_source_) {
      ForEachFootprint(false, [&](const Footprint& bytes) { accesses.Read("src", bytes); });
    }
    ForEachFootprint(true,
                     [&](const Footprint& bytes) { accesses.Write("dst", bytes, sizeof(T)); });
  }

  void Execute(Core& core) const {
    const std::byte* from = has_source_ ? core.memory().At(move_.src) : nullptr;
    std::vector<std::byte> before;
    if (has_source_ && move_.src.space == abi::Space::kUb) {
      const ByteRange src = HullOf(false);
      const ByteRange dst = HullOf(true);
      if (src.begin < dst.end && dst.begin < src.end) {
        before.assign(from, from + (src.end - src.begin));
        from = before.data();
      }
    }
    CopyAxis(move_.rank - 1, core.memory().At(move_.dst), from);
  }

  abi::Pipe pipe;

 private:
  ByteRange HullOf(bool of_dst) const {
    ByteRange hull = {(of_dst ? move_.dst : move_.src).value, 0};
    ForEachFootprint(of_dst, [&](const Footprint& bytes) { hull.end = bytes.end(); });
    return hull;
  }

  template <class Visit>
  void ForEachFootprint(bool of_dst, Visit visit) const {
    struct Step {
      uint64_t stride;
      uint64_t count;
    };
    Step steps[Instruction::kMaxAxes];
    for (int i = 0; i < Instruction::kMaxAxes; ++i) {
      const Instruction::Axis axis =
          i < move_.rank ? move_.axes[i] : Instruction::Axis{1, 0, 0, 0, 0};
      steps[i] = of_dst ? Step{axis.dst_stride * sizeof(T),
                               uint64_t{axis.before} + axis.count + axis.after}
                        : Step{axis.src_stride * sizeof(T), axis.count};
    }
    // In this order dense data makes one run. The axis that a footprint has no room for is a loop.
    std::ranges::sort(steps, {}, &Step::stride);
    const bool fits = move_.rank <= Footprint::kMaxAxes;
    const Step outer = fits ? Step{0, 1} : steps[Footprint::kMaxAxes];
    abi::Address start = of_dst ? move_.dst : move_.src;
    for (uint64_t i = 0; i < outer.count; ++i, start.value += outer.stride) {
      Footprint footprint(start, sizeof(T));
      for (const Step& step : std::span(steps, std::size(steps) - (fits ? 0 : 1))) {
        footprint.Repeat(step.count, step.stride);
      }
      visit(footprint);
    }
  }

  // A null `from` writes only padding.
  void CopyAxis(int level, std::byte* to, const std::byte* from) const {
    const Instruction::Axis& axis = move_.axes[level];
    const uint64_t dst_step = axis.dst_stride * sizeof(T);
    const uint64_t src_step = axis.src_stride * sizeof(T);
    const auto copy = [&](uint32_t count, const std::byte* source, uint64_t step) {
      if (level > 0) {
        for (; count != 0; --count, to += dst_step, source += step) CopyAxis(level - 1, to, source);
      } else if (step == sizeof(T) && dst_step == sizeof(T)) {
        to = std::copy_n(source, count * sizeof(T), to);
      } else {
        if (source == nullptr) source = reinterpret_cast<const std::byte*>(&move_.padding);
        if (step == 0 && dst_step == sizeof(T) && count != 0) {
          std::fill_n(reinterpret_cast<T*>(to), count, ReadAs<T>(source));
          to += count * sizeof(T);
          return;
        }
        for (; count != 0; --count, to += dst_step, source += step) WriteAs(to, ReadAs<T>(source));
      }
    };
    const bool nearest = move_.pads_with_nearest;
    copy(axis.before, nearest ? from : nullptr, 0);
    copy(axis.count, from, from == nullptr ? 0 : src_step);
    copy(axis.after, nearest ? from + (axis.count - 1) * src_step : nullptr, 0);
  }

  Instruction move_;
  bool has_source_;
};

// Returns whether there is anything to copy.
bool CheckAxes(const Instruction& move) {
  constexpr int kUbBits = 20;
  constexpr int kGlobalBits = 40;
  bool any = true;
  for (int i = 0; i < move.rank; ++i) {
    const Instruction::Axis& axis = move.axes[i];
    any &= axis.count != 0;
    if (axis.count >> kUbBits != 0 || (axis.count > 1 && (axis.dst_stride >> kUbBits != 0 ||
                                                          axis.src_stride >> kGlobalBits != 0))) {
      Fail(abi::Fault::kBadArgument,
           "axis %d has size %u, dst stride %u and src stride %u; the first two must be less than "
           "2^%d, and the last less than 2^%d",
           i, axis.count, axis.dst_stride, axis.src_stride, kUbBits, kGlobalBits);
    }
  }
  return any;
}

void IssueWithinUb(Core& core, const Instruction& move, bool has_source) {
  CheckElementBytes(move.element_bytes, 1);
  UbOffset("dst", move.dst, move.element_bytes);
  if (has_source) UbOffset("src", move.src, move.element_bytes);
  if (!CheckAxes(move)) return;
  const auto issue = [&]<class T>(T) {
    Issue(core, ElementMovePlan<T>(move, abi::Pipe::kVector, has_source));
  };
  move.element_bytes == 1 ? issue(uint8_t()) : WithElementOf(core, move.element_bytes, issue);
}

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void MoveElements(const ElementMoveInstruction& move) {
  Enter(move.call, [&](Core& core) {
    if (move.dst.space != Space::kUb) {
      foothill::Fail(Fault::kBadArgument, "dst is in %s; it must be in UB", NameOf(move.dst.space));
    }
    if (!isa::CheckAxes(move)) return;
    isa::WithElementOf(core, move.element_bytes, [&]<class T>(T) {
      isa::Issue(core, isa::ElementMovePlan<T>(move, Pipe::kMte2, true));
    });
  });
}

void RearrangeElements(const ElementMoveInstruction& move) {
  Enter(move.call, [&](Core& core) { isa::IssueWithinUb(core, move, true); });
}

void FillElements(const ElementMoveInstruction& move) {
  Enter(move.call, [&](Core& core) { isa::IssueWithinUb(core, move, false); });
}

}  // namespace foothill::abi
