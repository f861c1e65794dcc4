#include "runtime/isa/lanes.h"

#include <bit>
#include <bitset>

#include "runtime/base/names.h"
#include "runtime/core/fault.h"

namespace foothill::isa {
namespace {

using abi::Fault;
using abi::kBlockBytes;
using Mask = LaneSet::Mask;

// No chip's UB is larger.
constexpr uint64_t kMaxUbBytes = 256 << 10;

Mask FirstLanes(uint32_t count) {
  return count >= abi::kMaskLanes ? ~Mask{0} : (Mask{1} << count) - 1;
}

uint32_t TrailingZeros(Mask mask) {
  const auto low = static_cast<uint64_t>(mask);
  return low != 0 ? std::countr_zero(low)
                  : 64 + std::countr_zero(static_cast<uint64_t>(mask >> 64));
}

uint32_t BitWidth(Mask mask) {
  const auto high = static_cast<uint64_t>(mask >> 64);
  return high != 0 ? 64 + std::bit_width(high) : std::bit_width(static_cast<uint64_t>(mask));
}

}  // namespace

void LaneSet::TakeRegisters(Core& core, uint32_t repeats, uint32_t width) {
  const uint64_t low = core.registers()[abi::Register::kMaskLow];
  if (core.registers()[abi::Register::kMaskCounts] != 0) {
    core.NoteCountingMaskUsed();
    const auto count = static_cast<uint32_t>(low);
    // Far more than UB holds: nearly always a bit mask that met a mode left over from before.
    if (count > 64 * kMaxUbBytes) {
      Fail(Fault::kOutOfBounds,
           "the vector mask is in counter mode, so its value %#x asks for %u elements, more than "
           "UB holds",
           low, count);
    }
    return TakeCount(count, width);
  }
  const Mask mask =
      (Mask{core.registers()[abi::Register::kMaskHigh]} << 64 | low) & FirstLanes(width);
  span_ = last_span_ = BitWidth(mask);
  holes_ = ~mask & FirstLanes(span_);
  repeats_ = mask == 0 ? 0 : repeats;
}

void LaneSet::ForEachRun(uint32_t repeat, absl::FunctionRef<void(uint32_t, uint32_t)> visit) const {
  if (!has_holes()) return visit(0, span(repeat));
  for (Mask rest = ~holes_ & FirstLanes(span_); rest != 0;) {
    const uint32_t first = TrailingZeros(rest);
    const uint32_t count = TrailingZeros(~(rest >> first));
    visit(first, count);
    rest &= ~FirstLanes(first + count);
  }
}

template <class Visit>
void LaneOperand::ForEachPiece(uint32_t repeat, uint32_t first, uint32_t count, Visit visit) const {
  const uint64_t base = OffsetOf(repeat);
  for (uint64_t byte = BytesOf(first), end = BytesOf(first + count); byte < end;) {
    const uint64_t block = byte / kBlockBytes;
    const uint64_t stop = linear() ? end : std::min(end, (block + 1) * kBlockBytes);
    visit(base + block * block_step_ + byte % kBlockBytes, byte, stop - byte);
    byte = stop;
  }
}

void LaneOperand::CheckPlace(abi::Space space, const LaneSet& lanes) const {
  if (space != abi::Space::kUb) {
    Fail(Fault::kBadArgument, "%s is in %s, but the vector unit reaches only UB", role_,
         NameOf(space));
  }
  if (start_ % kBlockBytes != 0) {
    Fail(Fault::kMisaligned, "%s starts at UB %#x, which is not a multiple of %u", role_, start_,
         kBlockBytes);
  }
  lanes.ForEachRun(lanes.repeats() - 1, [&](uint32_t first, uint32_t count) {
    if (first * bits_ % 8 == 0 && count * bits_ % 8 == 0) return;
    Fail(Fault::kBadArgument,
         "%s has %u-bit elements, so the count or mask must cover whole bytes, but takes lanes %u "
         "to %u",
         role_, bits_, first, first + count - 1);
  });
}

uint64_t LaneOperand::RepeatExtent(uint32_t span) const {
  const uint64_t bytes = BytesOf(span);
  if (block_step_ == 0) return std::min<uint64_t>(bytes, kBlockBytes);
  return (bytes - 1) / kBlockBytes * block_step_ + (bytes - 1) % kBlockBytes + 1;
}

uint64_t LaneOperand::ScatteredExtent(const LaneSet& lanes) const {
  // Capped, so that an absurd stride is out of bounds rather than wrapping round.
  const auto end_of = [&](uint32_t repeat) {
    return std::min(repeat_step_, uint64_t{1} << 31) * repeat + RepeatExtent(lanes.span(repeat));
  };
  const uint32_t last = lanes.repeats() - 1;
  return last == 0 ? end_of(0) : std::max(end_of(last - 1), end_of(last));
}

void LaneOperand::DeclareScattered(Accesses& accesses, const LaneSet& lanes, bool write) const {
  if (write && block_step_ == 0) {
    Fail(Fault::kBadArgument,
         "%s has block stride 0, so its blocks overwrite each other; it must be at least 1", role_);
  }
  const auto declare = [&](const Footprint& footprint) {
    write ? accesses.Write(role_, footprint) : accesses.Read(role_, footprint);
  };
  // Out of bounds, the hull gives the same finding whether or not anything observes.
  if (!accesses.observed() || end() > accesses.core().chip().BytesOf(abi::Space::kUb)) {
    return declare(Hull());
  }

  const auto declare_repeats = [&](uint32_t repeat, uint32_t repeats) {
    const auto at = [&](uint64_t offset, uint64_t bytes) {
      return Footprint({abi::Space::kUb, offset}, bytes);
    };
    lanes.ForEachRun(repeat, [&](uint32_t first, uint32_t count) {
      if (!linear() && first == 0) {
        // Whole blocks make one footprint.
        const uint32_t blocks = BytesOf(count) / kBlockBytes;
        declare(at(OffsetOf(repeat), kBlockBytes)
                    .Repeat(blocks, block_step_)
                    .Repeat(repeats, repeat_step_));
        first = blocks * kBlockBytes * 8 / bits_;
        count -= first;
      }
      ForEachPiece(repeat, first, count, [&](uint64_t offset, uint64_t, uint64_t bytes) {
        declare(at(offset, bytes).Repeat(repeats, repeat_step_));
      });
    });
  };
  const uint32_t last = lanes.repeats() - 1;
  if (lanes.span(last) == lanes.span(0)) return declare_repeats(0, lanes.repeats());
  declare_repeats(0, last);
  declare_repeats(last, 1);
}

void LaneOperand::Scatter(std::byte* ub, const LaneSet& lanes, uint32_t repeat, uint32_t first,
                          uint32_t count, const std::byte* values) const {
  const auto scatter_each = [&]<class Element>(Element) {
    std::byte* const base = ub + OffsetOf(repeat);
    const uint64_t step = block_step_;
    const Mask taken = ~lanes.holes_ & FirstLanes(lanes.span_);
    for (const uint32_t half : {0, 64}) {
      for (auto rest = static_cast<uint64_t>(taken >> half); rest != 0; rest &= rest - 1) {
        const uint64_t byte = (half + std::countr_zero(rest)) * sizeof(Element);
        std::memcpy(base + byte / kBlockBytes * step + byte % kBlockBytes, values + byte,
                    sizeof(Element));
      }
    }
  };
  if (lanes.has_holes()) {
    // The usual widths go lane by lane, which suits masks of many short runs.
    if (bits_ == 16) return scatter_each(uint16_t());
    if (bits_ == 32) return scatter_each(uint32_t());
    return lanes.ForEachRun(repeat, [&](uint32_t run_first, uint32_t run_count) {
      ForEachPiece(repeat, run_first, run_count, [&](uint64_t offset, uint64_t at, uint64_t bytes) {
        std::memcpy(ub + offset, values + at, bytes);
      });
    });
  }
  std::byte* to = ub + OffsetOf(repeat, first);
  const uint64_t step = block_step_;
  uint64_t bytes = BytesOf(count);
  for (; bytes >= kBlockBytes; bytes -= kBlockBytes, values += kBlockBytes, to += step) {
    std::memcpy(to, values, kBlockBytes);
  }
  if (bytes != 0) std::memcpy(to, values, bytes);
}

bool LaneOperand::CheckSharedBytes(const LaneOperand& source, const LaneSet& lanes) const {
  if (std::max(end(), source.end()) > kMaxUbBytes) return true;  // The bounds check will fault.
  const bool same_layout = bits_ == source.bits_ && block_step_ == source.block_step_;
  if (same_layout && linear() && !lanes.has_holes() && start_ > source.start_ &&
      start_ < source.start_ + BytesOf(lanes.span(0))) {
    Fail(Fault::kBadArgument,
         "%s at UB %#x starts %u bytes into %s at %#x; within a repeat they must overlap wholly or "
         "not at all",
         role_, start_, start_ - source.start_, source.role_, source.start_);
  }
  const bool in_place = same_layout && start_ == source.start_ &&
                        (lanes.repeats() == 1 || repeat_step_ == source.repeat_step_);
  const bool accumulates = repeat_step_ == 0 || source.repeat_step_ == 0;
  if (lanes.repeats() > 1 && !accumulates &&
      !(in_place && repeat_step_ >= RepeatExtent(lanes.span(0)))) {
    CheckLaterRepeats(source, lanes);
  }
  return !in_place;
}

void LaneOperand::CheckLaterRepeats(const LaneOperand& source, const LaneSet& lanes) const {
  std::bitset<kMaxUbBytes / kBlockBytes> written;
  const auto for_each_block = [&](const LaneOperand& operand, uint32_t repeat, auto visit) {
    lanes.ForEachRun(repeat, [&](uint32_t first, uint32_t count) {
      operand.ForEachPiece(repeat, first, count, [&](uint64_t offset, uint64_t, uint64_t bytes) {
        for (uint64_t block = offset / kBlockBytes; block * kBlockBytes < offset + bytes; ++block) {
          visit(block);
        }
      });
    });
  };
  for (uint32_t repeat = 1; repeat < lanes.repeats(); ++repeat) {
    for_each_block(*this, repeat - 1, [&](uint64_t block) { written[block] = true; });
    for_each_block(source, repeat, [&](uint64_t block) {
      if (!written[block]) return;
      Fail(
          Fault::kBadArgument,
          "repeat %u reads %s at UB %#x, which an earlier repeat wrote as %s; they may not overlap "
          "so unless a repeat stride is 0",
          repeat, source.role_, block * kBlockBytes, role_);
    });
  }
}

}  // namespace foothill::isa
