#include "runtime/isa/loop_issue.h"

namespace foothill::isa {
namespace {

// The plan for any masks, strides and tails. What the loop cannot reach in UB goes through a
// buffer.
class GeneralLoopPlan : public LoopWork {
 public:
  GeneralLoopPlan(const LoopWork& work, const LaneSet& lanes, const abi::VectorOperand& dst,
                  const abi::VectorOperand& src0, const abi::VectorOperand& src1)
      : LoopWork(work), lanes_(lanes), dst_("dst", dst, dst_bits, lanes) {
    dense_ = dst_.dense();
    linear_ = dst_.linear() && !lanes.has_holes();
    const bool reads_ahead =
        dst_bits > src_bits && !reads_dst && lanes.repeats() <= repeats_read_ahead &&
        lanes.span(0) <= abi::kMaskLanes && lanes.repeats() * Padded(lanes.span(0)) <= kStageLanes;
    // A source that stays at the start of dst asks for one repeat after the other. The vendor's own
    // code then lets dst run over the other source too.
    const auto stays_on_dst = [&](const abi::VectorOperand& source) {
      return source.repeat_stride == 0 && source.address.value == dst.address.value;
    };
    const bool feeds_back =
        in_ub[0] && in_ub[1] && lanes.repeats() > 1 && (stays_on_dst(src0) || stays_on_dst(src1));
    for (const int i : {0, 1}) {
      if (!in_ub[i]) continue;
      sources_[i].Place(RoleOf(i), i == 0 ? src0 : src1, src_bits, lanes);
      staged_ |= reads_ahead || feeds_back || dst_.CheckOverlap(sources_[i], lanes);
      dense_ &= sources_[i].dense();
      linear_ &= sources_[i].linear();
    }
    independent_ =
        reads_ahead || (!staged_ && dst.repeat_stride != 0 && (!reads_dst || dst_.dense()));
  }

  void Describe(Accesses& accesses) const {
    if (in_ub[0]) sources_[0].DeclareRead(accesses, lanes_);
    if (in_ub[1]) sources_[1].DeclareRead(accesses, lanes_);
    if (reads_dst) dst_.DeclareRead(accesses, lanes_);
    dst_.DeclareWrite(accesses, lanes_);
  }

  void Execute(Core& core) const {
    std::byte* const ub = core.memory().Ub(0);
    Copies copies;
    const std::byte* const fixed = Spread(copies);
    if (dense_ && !staged_) return RunLine(ub, fixed, 0, lanes_.total_span());
    if (independent_ && RunBatches(ub, fixed)) return;
    for (uint32_t repeat = 0; repeat < lanes_.repeats(); ++repeat) {
      const uint32_t span = lanes_.span(repeat);
      if (linear_ && !staged_) {
        RunLine(ub, fixed, repeat, span);
        continue;
      }
      for (uint32_t first = 0; first < span; first += kStageLanes) {
        RunStaged(ub, fixed, {repeat, 1, first, std::min(kStageLanes, span - first)});
      }
    }
  }

 private:
  static constexpr uint32_t kStageLanes = 512;
  // So many lanes of any type are whole blocks.
  static constexpr uint32_t kBlockLanes = 64;

  // Some lanes of one repeat or, from lane 0, the spans of several; `count` is that of the first.
  struct Piece {
    uint32_t repeat;
    uint32_t repeats;
    uint32_t first;
    uint32_t count;
  };

  struct alignas(64) Stage {
    std::byte bytes[kStageLanes * sizeof(uint64_t) + abi::kBlockBytes];
  };

  static uint32_t Padded(uint32_t lanes) {
    return (lanes + numeric::kLoopLanes - 1) / numeric::kLoopLanes * numeric::kLoopLanes;
  }

  // Runs the repeats several at a time, if they are short and need a buffer.
  bool RunBatches(std::byte* ub, const std::byte* fixed) const {
    const uint32_t span = lanes_.span(0);
    if (span > abi::kMaskLanes || (linear_ && !staged_ && span == Padded(span))) return false;
    const uint32_t batch = kStageLanes / Padded(span);
    for (uint32_t repeat = 0; repeat < lanes_.repeats(); repeat += batch) {
      RunStaged(ub, fixed,
                {repeat, std::min(batch, lanes_.repeats() - repeat), 0, lanes_.span(repeat)});
    }
    return true;
  }

  // Runs `count` lanes that lie side by side in every operand.
  [[gnu::always_inline]] void RunLine(std::byte* ub, const std::byte* fixed, uint32_t repeat,
                                      uint64_t count) const {
    const uint64_t direct = count % numeric::kLoopLanes == 0 ? count : count - count % kBlockLanes;
    if (direct != 0) {
      const auto source = [&](int i) {
        return in_ub[i] ? ub + sources_[i].OffsetOf(repeat) : fixed;
      };
      std::byte* const dst = ub + dst_.OffsetOf(repeat);
      loop({dst, dst, {source(0), source(1)}, direct}, options);
    }
    if (direct == count) return;
    RunStaged(ub, fixed,
              {repeat, 1, static_cast<uint32_t>(direct), static_cast<uint32_t>(count - direct)});
  }

  void RunStaged(std::byte* ub, const std::byte* fixed, const Piece& piece) const {
    const uint32_t pitch = Padded(piece.count);
    const auto count_in = [&](uint32_t i) {
      return i == 0 ? piece.count : lanes_.span(piece.repeat + i);
    };
    const bool whole = count_in(piece.repeats - 1) == pitch;
    const auto reachable = [&](const LaneOperand& operand) {
      return whole && (piece.repeats == 1 ? operand.linear() : operand.dense());
    };
    const auto fetch = [&](const LaneOperand& operand, Stage& stage) -> const std::byte* {
      if (reachable(operand)) return ub + operand.OffsetOf(piece.repeat, piece.first);
      for (uint32_t i = 0; i < piece.repeats; ++i) {
        operand.Gather(ub, piece.repeat + i, piece.first, count_in(i),
                       stage.bytes + operand.BytesOf(i * pitch));
      }
      return stage.bytes;
    };
    Stage stages[3];
    const bool in_place = reachable(dst_) && !staged_ && !lanes_.has_holes();
    std::byte* const dst =
        in_place ? ub + dst_.OffsetOf(piece.repeat, piece.first) : stages[2].bytes;
    loop({dst,
          reads_dst ? fetch(dst_, stages[2]) : dst,
          {in_ub[0] ? fetch(sources_[0], stages[0]) : fixed,
           in_ub[1] ? fetch(sources_[1], stages[1]) : fixed},
          piece.repeats * pitch},
         options);
    for (uint32_t i = 0; i < piece.repeats && !in_place; ++i) {
      dst_.Scatter(ub, lanes_, piece.repeat + i, piece.first, count_in(i),
                   dst + dst_.BytesOf(i * pitch));
    }
  }

  LaneSet lanes_;
  LaneOperand dst_;
  LaneOperand sources_[2];
  bool dense_;           // Whether all operands are.
  bool linear_;          // Likewise, and the mask has no holes.
  bool staged_ = false;  // Whether a repeat must be read whole before any of it is written.
  bool independent_;     // Whether no repeat reads what another writes.
};

}  // namespace

void IssueGeneralLoop(Core& core, const LoopWork& work, const LaneSet& lanes,
                      const abi::VectorOperand& dst, const abi::VectorOperand& src0,
                      const abi::VectorOperand& src1) {
  Issue(core, GeneralLoopPlan(work, lanes, dst, src0, src1));
}

}  // namespace foothill::isa
