// Issues any instruction that is a numeric::Loop over its lanes.
#pragma once

#include "runtime/isa/issue.h"
#include "runtime/isa/lanes.h"
#include "runtime/numeric/formats.h"
#include "runtime/numeric/loop.h"

namespace foothill::isa {

// The factor of instructions that dequantize int32 to half.
inline float DequantScale(const Core& core) {
  return ToFloat(
      static_cast<numeric::Half>(core.registers()[abi::Register::kDequantScale] & 0xFFFF));
}

// What the loop computes, apart from where its operands lie.
struct LoopWork {
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kElementwise;

  // Enough copies of the scalar for any loop.
  struct alignas(64) Copies {
    uint64_t words[numeric::kLoopLanes];
  };

  const std::byte* Spread(Copies& copies) const {
    if (options.fixed[0] || options.fixed[1]) {
      uint64_t word = scalar & ~uint64_t{0} >> (64 - src_bits);
      for (uint32_t bits = src_bits; bits < 64; bits *= 2) word |= word << bits;
      std::ranges::fill(copies.words, word);
    }
    return reinterpret_cast<const std::byte*>(copies.words);
  }

  uint32_t ScalarBytes() const { return options.fixed[0] || options.fixed[1] ? src_bits / 8 : 0; }

  const char* RoleOf(int source) const {
    if (!in_ub[0] || !in_ub[1]) return "src";
    return source == 0 ? "src0" : "src1";
  }

  numeric::Loop loop;
  numeric::LoopOptions options;
  uint64_t scalar = 0;  // For the source that options.fixed names.
  uint32_t dst_bits;
  uint32_t src_bits;
  bool in_ub[2] = {};
  bool reads_dst = false;
  // The device reads some way ahead of its writes, and the vendor's own code relies on that to
  // widen a few repeats in place.
  uint8_t repeats_read_ahead = 4;
};

// The plan for the usual case: one call of the loop, straight on UB. With small tiles nearly all
// the time goes on getting there, so it is kept apart from the general plan, and inline.
struct PackedLoopPlan : LoopWork {
  [[gnu::always_inline]] void Describe(Accesses& accesses) const {
    const auto run = [&](uint64_t start, uint32_t bits) {
      return Footprint({abi::Space::kUb, start}, count * bits / 8);
    };
    if (in_ub[0]) accesses.Read(RoleOf(0), run(sources[0], src_bits));
    if (in_ub[1]) accesses.Read(RoleOf(1), run(sources[1], src_bits));
    if (reads_dst) accesses.Read("dst", run(dst, dst_bits));
    accesses.Write("dst", run(dst, dst_bits));
  }

  [[gnu::always_inline]] void Execute(Core& core) const {
    std::byte* const ub = core.memory().Ub(0);
    Copies copies;
    const std::byte* const fixed = Spread(copies);
    loop({ub + dst,
          ub + dst,
          {in_ub[0] ? ub + sources[0] : fixed, in_ub[1] ? ub + sources[1] : fixed},
          count},
         options);
  }

  uint64_t count;
  uint64_t dst;
  uint64_t sources[2];
};

void IssueGeneralLoop(Core& core, const LoopWork& work, const LaneSet& lanes,
                      const abi::VectorOperand& dst, const abi::VectorOperand& src0,
                      const abi::VectorOperand& src1);

// The caller fills in the LoopWork part of `plan`. A source that is not in UB is not looked at.
[[gnu::always_inline]] inline void IssueLoop(Core& core, PackedLoopPlan& plan,
                                             const abi::Lanes& shape, const abi::VectorOperand& dst,
                                             const abi::VectorOperand& src0,
                                             const abi::VectorOperand& src1) {
  const LaneSet lanes(core, shape, std::max(plan.dst_bits, plan.src_bits));
  if (lanes.empty()) return;
  plan.count = lanes.total_span();
  plan.dst = dst.address.value;
  const uint64_t dst_end = plan.dst + plan.count * plan.dst_bits / 8;
  const auto take = [&](int index, const abi::VectorOperand& source) {
    if (!plan.in_ub[index]) return true;
    const uint64_t start = plan.sources[index] = source.address.value;
    return lanes.IsPacked(source, plan.src_bits) &&
           CanStream({plan.dst, dst_end}, {start, start + plan.count * plan.src_bits / 8});
  };
  if (plan.count % numeric::kLoopLanes == 0 && lanes.IsPacked(dst, plan.dst_bits) &&
      take(0, src0) && take(1, src1)) [[likely]] {
    Issue(core, plan);
  } else {
    IssueGeneralLoop(core, plan, lanes, dst, src0, src1);
  }
}

}  // namespace foothill::isa
