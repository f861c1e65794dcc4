#include "runtime/isa/loop_plan.h"

namespace foothill::isa {

void LoopPlan::RunRepeats(std::byte* ub, const std::byte* scalar) const {
  const bool lines = !staged_ && !lanes_.has_holes() && dst_.linear() &&
                     (!in_ub_[0] || sources_[0].linear()) && (!in_ub_[1] || sources_[1].linear());
  // Only the rows of a tile are longer than this.
  const uint32_t piece = LaneBuffer::kBytes * 8 / std::max(dst_bits_, src_bits_);
  for (uint32_t repeat = 0; repeat < lanes_.repeats(); ++repeat) {
    const uint32_t span = lanes_.span(repeat);
    if (lines) {
      RunLine(ub, scalar, repeat, span);
      continue;
    }
    for (uint32_t first = 0; first < span; first += piece) {
      RunStaged(ub, scalar, repeat, first, std::min(piece, span - first));
    }
  }
}

void LoopPlan::RunStaged(std::byte* ub, const std::byte* scalar, uint32_t repeat, uint32_t first,
                         uint32_t count) const {
  constexpr uint32_t kLanes = numeric::kLoopLanes;
  const bool whole = count % kLanes == 0;
  const auto fetch = [&](const LaneOperand& operand, LaneBuffer& buffer) -> const std::byte* {
    if (whole && operand.linear()) return ub + operand.OffsetOf(repeat, first);
    return operand.Gather(ub, repeat, first, count, buffer);
  };
  LaneBuffer buffers[3];
  const bool in_place = whole && dst_.linear() && !staged_ && !lanes_.has_holes();
  std::byte* const dst = in_place ? ub + dst_.OffsetOf(repeat, first) : buffers[2].bytes;
  loop_({dst,
         reads_dst_ ? fetch(dst_, buffers[2]) : dst,
         {in_ub_[0] ? fetch(sources_[0], buffers[0]) : scalar,
          in_ub_[1] ? fetch(sources_[1], buffers[1]) : scalar},
         (count + kLanes - 1) / kLanes * kLanes},
        options_);
  if (!in_place) dst_.Scatter(ub, lanes_, repeat, first, count, dst);
}

}  // namespace foothill::isa
