// Lowers the shape of a vector instruction (runtime/abi/vector.h) for every family: which lanes
// take part, where they lie in UB, and the footprints that follow.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "absl/functional/function_ref.h"
#include "runtime/abi/vector.h"
#include "runtime/isa/accesses.h"

namespace foothill::isa {

// The lanes that take part. Every repeat has the same ones, except that a count may end early.
class LaneSet {
 public:
  using Mask = __uint128_t;

  // Also leaves the mask registers as the form says. `widest_bits` is that of the widest operand.
  LaneSet(Core& core, const abi::Lanes& lanes, uint32_t widest_bits);

  // Every lane of each repeat, for instructions that neither heed nor change the mask registers.
  static LaneSet Whole(uint32_t repeats, uint32_t widest_bits) {
    LaneSet lanes;
    lanes.repeats_ = repeats;
    lanes.span_ = lanes.last_span_ = abi::kRepeatBytes * 8 / widest_bits;
    return lanes;
  }

  LaneSet FirstRepeat() const {
    LaneSet first = *this;
    first.repeats_ = std::min(repeats_, 1U);
    first.last_span_ = span(0);
    return first;
  }

  bool empty() const { return repeats_ == 0; }
  uint32_t repeats() const { return repeats_; }

  // From lane 0 to just past the last lane of this repeat that takes part. The first is the
  // longest.
  uint32_t span(uint32_t repeat) const { return repeat + 1 == repeats_ ? last_span_ : span_; }

  // The spans of all repeats together.
  uint64_t total_span() const { return empty() ? 0 : uint64_t{repeats_ - 1} * span_ + last_span_; }

  // Whether some lanes within a span are left out, as only a bit mask can do.
  bool has_holes() const { return holes_ != 0; }

  bool Has(uint32_t repeat, uint32_t lane) const {
    return lane < span(repeat) && !(has_holes() && (holes_ >> lane & 1));
  }

  // A bit for each lane that takes part in a repeat, from lane `first`: 0, or kMaskLanes for the
  // second half of a repeat of bytes.
  Mask BitsOf(uint32_t repeat, uint32_t first = 0) const {
    if (span(repeat) <= first) return 0;
    return ~Mask{0} >> (abi::kMaskLanes - std::min(span(repeat) - first, abi::kMaskLanes)) &
           ~holes_;
  }

  // Whether an operand is well placed, and the lanes that take part follow each other in it.
  bool IsPacked(const abi::VectorOperand& operand, uint32_t bits) const {
    return operand.address.space == abi::Space::kUb &&
           operand.address.value % abi::kBlockBytes == 0 && operand.block_stride == 1 &&
           !has_holes() &&
           (repeats_ == 1 ||
            uint64_t{operand.repeat_stride} * abi::kBlockBytes * 8 == uint64_t{span_} * bits);
  }

  // Calls `visit(first, count)` for each longest run of lanes that take part in a repeat.
  void ForEachRun(uint32_t repeat, absl::FunctionRef<void(uint32_t, uint32_t)> visit) const;

 private:
  friend class LaneOperand;

  LaneSet() = default;

  void TakeCount(uint32_t count, uint32_t width) {
    repeats_ = static_cast<uint32_t>((uint64_t{count} + width - 1) >> __builtin_ctz(width));
    span_ = std::min(count, width);
    last_span_ = ((count - 1) & (width - 1)) + 1;
  }
  void TakeRegisters(Core& core, uint32_t repeats, uint32_t width);

  Mask holes_ = 0;
  uint32_t repeats_ = 0;
  uint32_t span_ = 0;
  uint32_t last_span_ = 0;
  bool rows_ = false;
};

// Whether a forward loop from one packed operand to another reads each element before overwriting
// it.
inline bool CanStream(ByteRange dst, ByteRange source) {
  return source.end <= dst.begin || dst.end <= source.begin ||
         (dst.begin <= source.begin && dst.end <= source.end);
}

// Room for lanes of one operand, side by side.
struct alignas(64) LaneBuffer {
  static constexpr uint32_t kBytes = 2 * abi::kRepeatBytes;
  std::byte bytes[kBytes];
};

// An operand that has an element of `bits` for each lane. `ub` is the start of the core's UB.
class LaneOperand {
 public:
  LaneOperand() = default;

  // `lanes` must not be empty. Faults unless the operand starts on a block of UB. `role` names it
  // in findings.
  LaneOperand(const char* role, const abi::VectorOperand& operand, uint32_t bits,
              const LaneSet& lanes) {
    Place(role, operand, bits, lanes);
  }

  // The same for one that exists. Assigning a fresh one would stall on reading it back.
  void Place(const char* role, const abi::VectorOperand& operand, uint32_t bits,
             const LaneSet& lanes) {
    role_ = role;
    start_ = operand.address.value;
    block_step_ = uint64_t{operand.block_stride} * abi::kBlockBytes;
    repeat_step_ = uint64_t{operand.repeat_stride} * abi::kBlockBytes;
    bits_ = bits;
    if (operand.address.space != abi::Space::kUb || start_ % abi::kBlockBytes != 0 || bits < 8)
        [[unlikely]] {
      CheckPlace(operand.address.space, lanes);
    }
    const uint64_t span_bytes = BytesOf(lanes.span_);
    if (lanes.rows_ || span_bytes <= abi::kBlockBytes) block_step_ = abi::kBlockBytes;
    dense_ = linear() && !lanes.has_holes() && (lanes.repeats_ == 1 || repeat_step_ == span_bytes);
    extent_ = dense_ ? BytesOf(lanes.total_span()) : ScatteredExtent(lanes);
  }

  // Whether the lanes of one repeat lie side by side, and whether all that take part do.
  bool linear() const { return block_step_ == abi::kBlockBytes; }
  bool dense() const { return dense_; }

  uint64_t BytesOf(uint64_t lanes) const { return lanes * bits_ / 8; }

  // The offset of a lane in UB. The lanes of a dense operand may all be counted from repeat 0.
  uint64_t OffsetOf(uint32_t repeat, uint64_t lane = 0) const {
    const uint64_t byte = BytesOf(lane);
    return start_ + repeat * repeat_step_ + byte / abi::kBlockBytes * block_step_ +
           byte % abi::kBlockBytes;
  }

  void DeclareRead(Accesses& accesses, const LaneSet& lanes) const {
    if (dense_) return accesses.Read(role_, Hull());
    DeclareScattered(accesses, lanes, false);
  }
  void DeclareWrite(Accesses& accesses, const LaneSet& lanes) const {
    if (dense_) return accesses.Write(role_, Hull());
    DeclareScattered(accesses, lanes, true);
  }

  // Copies the blocks that hold `count` lanes of a repeat, holes included, and returns the copy.
  // Here and in Scatter, lane `first` starts a block.
  const std::byte* Gather(const std::byte* ub, uint32_t repeat, uint32_t first, uint32_t count,
                          std::byte* to) const {
    const std::byte* from = ub + OffsetOf(repeat, first);
    const uint64_t step = block_step_;
    for (uint64_t at = 0, end = BytesOf(count); at < end; at += abi::kBlockBytes, from += step) {
      std::memcpy(to + at, from, abi::kBlockBytes);
    }
    return to;
  }

  // The span of a repeat, side by side: in place if it lies so, else gathered.
  const std::byte* Read(const std::byte* ub, const LaneSet& lanes, uint32_t repeat,
                        LaneBuffer& buffer) const {
    return linear() ? ub + OffsetOf(repeat)
                    : Gather(ub, repeat, 0, lanes.span(repeat), buffer.bytes);
  }

  // Stores those of `count` lanes that take part. `values` holds lane `first` and the rest.
  void Scatter(std::byte* ub, const LaneSet& lanes, uint32_t repeat, uint32_t first, uint32_t count,
               const std::byte* values) const;

  // Stores the lanes of a repeat that take part.
  void Write(std::byte* ub, const LaneSet& lanes, uint32_t repeat, const std::byte* values) const {
    Scatter(ub, lanes, repeat, 0, lanes.span(repeat), values);
  }

  // The overlap rule, for this destination and a source. Faults where a lane would read what an
  // earlier one wrote, unless a repeat stride of 0 asks for just that. Returns whether each repeat
  // must be read whole before any of it is written; if not, any forward loop will do.
  bool CheckOverlap(const LaneOperand& source, const LaneSet& lanes) const {
    if (end() <= source.start_ || source.end() <= start_) return false;
    if (dense_ && source.dense_ && CanStream({start_, end()}, {source.start_, source.end()}))
      return false;
    return CheckSharedBytes(source, lanes);
  }

 private:
  uint64_t end() const { return start_ + extent_; }
  Footprint Hull() const { return Footprint({abi::Space::kUb, start_}, extent_); }

  void CheckPlace(abi::Space space, const LaneSet& lanes) const;
  uint64_t RepeatExtent(uint32_t span) const;
  uint64_t ScatteredExtent(const LaneSet& lanes) const;
  void DeclareScattered(Accesses& accesses, const LaneSet& lanes, bool write) const;
  bool CheckSharedBytes(const LaneOperand& source, const LaneSet& lanes) const;
  void CheckLaterRepeats(const LaneOperand& source, const LaneSet& lanes) const;

  // Calls `visit(offset, byte, bytes)` for each piece of a run of lanes that is contiguous in UB.
  // `byte` is where the piece would start if all the repeat's lanes lay side by side.
  template <class Visit>
  void ForEachPiece(uint32_t repeat, uint32_t first, uint32_t count, Visit visit) const;

  const char* role_;
  uint64_t start_;
  uint64_t extent_;
  uint64_t block_step_;
  uint64_t repeat_step_;
  uint32_t bits_;
  bool dense_;
};

inline LaneSet::LaneSet(Core& core, const abi::Lanes& lanes, uint32_t widest_bits) {
  using abi::Register;
  const uint32_t width = abi::kRepeatBytes * 8 >> __builtin_ctz(widest_bits);
  switch (lanes.form) {
    case abi::Lanes::Form::kCount:
      if (core.chip().arch == abi::Arch::kDav2201) {
        core.registers()[Register::kMaskCounts] = 0;
        core.registers()[Register::kMaskLow] = ~uint64_t{0};
        core.registers()[Register::kMaskHigh] = ~uint64_t{0};
      }
      TakeCount(static_cast<uint32_t>(lanes.low), width);
      break;
    case abi::Lanes::Form::kMask:
      core.registers()[Register::kMaskLow] = lanes.low;
      core.registers()[Register::kMaskHigh] = lanes.high;
      [[fallthrough]];
    case abi::Lanes::Form::kRegisters:
      TakeRegisters(core, lanes.repeats, width);
      break;
    case abi::Lanes::Form::kRows:
      rows_ = true;
      span_ = last_span_ = static_cast<uint32_t>(lanes.low);
      repeats_ = span_ == 0 ? 0 : lanes.repeats;
      break;
  }
}

}  // namespace foothill::isa
