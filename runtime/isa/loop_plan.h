// The plan of every instruction that is a numeric::Loop over its lanes.
#pragma once

#include "runtime/isa/issue.h"
#include "runtime/isa/lanes.h"
#include "runtime/numeric/loop.h"

namespace foothill::isa {

// Make it, return if it is empty, then name dst and after it the sources.
class LoopPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kElementwise;

  LoopPlan(Core& core, const abi::Lanes& lanes, abi::Type dst_type, abi::Type src_type)
      : dst_bits_(abi::BitsOf(dst_type)),
        src_bits_(abi::BitsOf(src_type)),
        lanes_(core, lanes, std::max(dst_bits_, src_bits_)) {}

  bool empty() const { return lanes_.empty(); }
  numeric::LoopOptions& options() { return options_; }

  void SetDestination(numeric::Loop loop, const abi::VectorOperand& dst, bool also_read) {
    loop_ = loop;
    dst_ = LaneOperand("dst", dst, dst_bits_, lanes_);
    reads_dst_ = also_read;
    dense_ = dst_.dense();
  }

  void SetSource(int index, const char* role, const abi::VectorOperand& operand) {
    const LaneOperand& source = sources_[index] = LaneOperand(role, operand, src_bits_, lanes_);
    in_ub_[index] = true;
    staged_ |= dst_.CheckOverlap(source, lanes_);
    dense_ &= source.dense();
  }

  void SetScalar(int index, uint64_t bits) {
    options_.fixed[index] = true;
    scalar_ = bits;
  }

  void Describe(Accesses& accesses) const {
    if (in_ub_[0]) sources_[0].DeclareRead(accesses, lanes_);
    if (in_ub_[1]) sources_[1].DeclareRead(accesses, lanes_);
    if (reads_dst_) dst_.DeclareRead(accesses, lanes_);
    dst_.DeclareWrite(accesses, lanes_);
  }

  void Execute(Core& core) const {
    std::byte* const ub = core.memory().Ub(0);
    alignas(64) uint64_t copies[numeric::kLoopLanes];
    if (options_.fixed[0] || options_.fixed[1]) std::ranges::fill(copies, RepeatedScalar());
    const auto* scalar = reinterpret_cast<const std::byte*>(copies);
    if (dense_ && !staged_) return RunLine(ub, scalar, 0, lanes_.total_span());
    RunRepeats(ub, scalar);
  }

 private:
  uint64_t RepeatedScalar() const {
    uint64_t word = scalar_ & ~uint64_t{0} >> (64 - src_bits_);
    for (uint32_t bits = src_bits_; bits < 64; bits *= 2) word |= word << bits;
    return word;
  }

  // Runs `count` lanes that lie side by side in every operand.
  void RunLine(std::byte* ub, const std::byte* scalar, uint32_t repeat, uint64_t count) const {
    // A staged piece starts on a block in every operand.
    const uint64_t direct = count % numeric::kLoopLanes == 0 ? count : count - count % kStageLanes;
    const auto source = [&](int i) {
      return in_ub_[i] ? ub + sources_[i].OffsetOf(repeat) : scalar;
    };
    std::byte* const dst = ub + dst_.OffsetOf(repeat);
    if (direct != 0) loop_({dst, dst, {source(0), source(1)}, direct}, options_);
    if (direct != count) RunStaged(ub, scalar, repeat, direct, count - direct);
  }

  void RunRepeats(std::byte* ub, const std::byte* scalar) const;
  // Runs lanes that fit a LaneBuffer, taking through one each operand that the loop cannot reach.
  void RunStaged(std::byte* ub, const std::byte* scalar, uint32_t repeat, uint32_t first,
                 uint32_t count) const;

  static constexpr uint32_t kStageLanes = LaneBuffer::kBytes / sizeof(uint64_t);

  uint32_t dst_bits_;
  uint32_t src_bits_;
  LaneSet lanes_;
  numeric::Loop loop_;
  numeric::LoopOptions options_;
  LaneOperand dst_;
  LaneOperand sources_[2];
  uint64_t scalar_ = 0;
  bool in_ub_[2] = {};
  bool reads_dst_;
  bool dense_;
  bool staged_ = false;
};

}  // namespace foothill::isa
