// The one conversion whose results do not lie as its lanes do: they fill half of each block.
#include "runtime/abi/elementwise.h"
#include "runtime/isa/issue.h"
#include "runtime/isa/lanes.h"
#include "runtime/numeric/scalar_conversion.h"

namespace foothill::isa {
namespace {

constexpr uint32_t kLanesPerBlock = abi::kFactorsPerBlock;

struct RequantizePlan {
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kElementwise;

  uint64_t FactorsOffset() const { return (scale_register & 0x3FFF) * abi::kBlockBytes; }

  uint64_t ResultOffset(uint32_t repeat, uint32_t lane) const {
    const uint32_t within = lane % kLanesPerBlock;
    return dst.OffsetOf(repeat, lane - within) + (upper_half ? kLanesPerBlock : 0) + within;
  }

  void DescribeResults(Accesses& accesses, uint32_t repeat, uint32_t repeats) const {
    lanes.ForEachRun(repeat, [&](uint32_t lane, uint32_t count) {
      for (const uint32_t end = lane + count; lane < end; lane += count) {
        count = std::min(end - lane, kLanesPerBlock - lane % kLanesPerBlock);
        accesses.Write("dst", Footprint({abi::Space::kUb, ResultOffset(repeat, lane)}, count)
                                  .Repeat(repeats, dst.OffsetOf(1) - dst.OffsetOf(0)));
      }
    });
  }

  void Describe(Accesses& accesses) const {
    src.DeclareRead(accesses, lanes);
    if (per_lane) {
      accesses.Read("the scale factors", Footprint({abi::Space::kUb, FactorsOffset()},
                                                   abi::kFactorsPerBlock * sizeof(uint64_t)));
    }
    DescribeResults(accesses, 0, lanes.repeats() - 1);
    DescribeResults(accesses, lanes.repeats() - 1, 1);
  }

  void Execute(Core& core) const {
    std::byte* const ub = core.memory().Ub(0);
    uint64_t factors[abi::kFactorsPerBlock];
    std::ranges::fill(factors, scale_register);
    if (per_lane) std::memcpy(factors, ub + FactorsOffset(), sizeof(factors));
    for (uint32_t repeat = 0; repeat < lanes.repeats(); ++repeat) {
      for (uint32_t first = 0; first < lanes.span(repeat); first += abi::kMaskLanes) {
        const uint32_t count = std::min(abi::kMaskLanes, lanes.span(repeat) - first);
        LaneBuffer buffer;
        src.Gather(ub, repeat, first, count, buffer.bytes);
        for (uint32_t i = 0; i < count; ++i) {
          if (!lanes.Has(repeat, first + i)) continue;
          int16_t value = 0;
          std::memcpy(&value, buffer.bytes + i * sizeof(value), sizeof(value));
          ub[ResultOffset(repeat, first + i)] =
              numeric::Requantize(value, factors[i % kLanesPerBlock]);
        }
      }
    }
  }

  LaneSet lanes;
  LaneOperand dst;  // As if its elements had 16 bits, which gives the right blocks.
  LaneOperand src;
  uint64_t scale_register;
  bool per_lane;
  bool upper_half;
};

}  // namespace
}  // namespace foothill::isa

void foothill::abi::Requantize(const RequantizeInstruction& instruction) {
  Enter(instruction.call, [&](Core& core) {
    core.RequireKind(CoreKind::kVector);
    const isa::LaneSet lanes(core, instruction.lanes, 16);
    if (lanes.empty()) return;
    const isa::RequantizePlan plan{lanes,
                                   {"dst", instruction.dst, 16, lanes},
                                   {"src", instruction.src, 16, lanes},
                                   core.registers()[Register::kDequantScale],
                                   instruction.per_lane,
                                   instruction.upper_half};
    plan.dst.CheckOverlap(plan.src, lanes);
    isa::Issue(core, plan);
  });
}
