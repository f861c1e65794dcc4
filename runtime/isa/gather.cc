#include "runtime/abi/gather.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "runtime/isa/issue.h"
#include "runtime/isa/lanes.h"
#include "runtime/isa/ub.h"

namespace foothill::isa {
namespace {

using abi::kBlockBytes;

// Declares the marked elements. Equal runs at equal distances share a footprint, as most
// tables of offsets are regular.
void DeclareMarked(Accesses& accesses, uint64_t start, const std::vector<uint8_t>& marked,
                   uint32_t element_bytes, bool write) {
  uint64_t first = 0;
  uint64_t length = 0;
  uint64_t stride = 0;
  uint64_t runs = 0;
  const auto declare = [&] {
    const Footprint bytes = UbBytes(start + first * element_bytes, length * element_bytes)
                                .Repeat(runs, stride * element_bytes);
    write ? accesses.Write("dst", bytes) : accesses.Read("src", bytes);
  };
  for (auto at = marked.begin(); (at = std::find(at, marked.end(), 1)) != marked.end();) {
    const uint64_t begin = at - marked.begin();
    at = std::find(at, marked.end(), 0);
    const uint64_t count = at - marked.begin() - begin;
    if (runs == 1) stride = begin - first;
    if (count == length && begin == first + runs * stride) {
      ++runs;
      continue;
    }
    declare();
    first = begin;
    length = count;
    runs = 1;
  }
  declare();
}

template <uint32_t kBytes, bool kScatters>
class GatherPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kIndexed;

  GatherPlan(const abi::GatherInstruction& gather, const LaneSet& lanes)
      : lanes_(lanes),
        lane_operand_(kScatters ? "src" : "dst", gather.dst, kBytes * 8, lanes),
        offsets_(kScatters ? "dstOffset" : "srcOffset", abi::Packed(gather.offsets, 32, kBytes * 8),
                 32, lanes),
        origin_(UbOffset(kScatters ? "dst" : "src", gather.table) + gather.base) {}

  void Describe(Accesses& accesses) const {
    offsets_.DeclareRead(accesses, lanes_);
    if (kScatters) lane_operand_.DeclareRead(accesses, lanes_);
    const std::byte* ub = UbOf(accesses.core());
    const uint32_t limit = accesses.core().chip().BytesOf(abi::Space::kUb) - kBytes;
    uint32_t low = UINT32_MAX;
    uint32_t high = 0;
    ForEachLane(ub, [&](uint32_t repeat, uint32_t lane, uint32_t address) {
      if (address % kBytes != 0 || address > limit) Refuse(repeat, lane, address, limit + kBytes);
      low = std::min(low, address);
      high = std::max(high, address);
    });
    if (accesses.observed()) {
      std::vector<uint8_t> marked((high - low) / kBytes + 1);
      ForEachLane(ub, [&](uint32_t, uint32_t, uint32_t at) { marked[(at - low) / kBytes] = 1; });
      DeclareMarked(accesses, low, marked, kBytes, kScatters);
    } else if (kScatters) {
      accesses.Write("dst", UbBytes(low, high - low + kBytes));
    }
    if (!kScatters) lane_operand_.DeclareWrite(accesses, lanes_);
  }

  void Execute(Core& core) const {
    std::byte* ub = UbOf(core);
    const uint32_t limit = core.chip().BytesOf(abi::Space::kUb) - kBytes;
    LaneBuffer result;
    for (uint32_t repeat = 0; repeat < lanes_.repeats(); ++repeat) {
      if (kScatters) lane_operand_.Gather(ub, repeat, 0, lanes_.span(repeat), result.bytes);
      ForEachLaneOf(ub, repeat, [&](uint32_t, uint32_t lane, uint32_t address) {
        // An earlier repeat may have written over the offsets since they were checked.
        if (address > limit) Refuse(repeat, lane, address, limit + kBytes);
        std::byte* const element = result.bytes + lane * kBytes;
        kScatters ? std::memcpy(ub + address, element, kBytes)
                  : std::memcpy(element, ub + address, kBytes);
      });
      if (!kScatters) lane_operand_.Write(ub, lanes_, repeat, result.bytes);
    }
  }

 private:
  template <class Visit>
  void ForEachLaneOf(const std::byte* ub, uint32_t repeat, Visit visit) const {
    const std::byte* offsets = ub + offsets_.OffsetOf(repeat);
    lanes_.ForEachRun(repeat, [&, origin = origin_](uint32_t first, uint32_t count) {
      for (uint32_t lane = first; lane < first + count; ++lane) {
        visit(repeat, lane, origin + ReadAs<uint32_t>(offsets + lane * sizeof(uint32_t)));
      }
    });
  }

  template <class Visit>
  void ForEachLane(const std::byte* ub, Visit visit) const {
    for (uint32_t repeat = 0; repeat < lanes_.repeats(); ++repeat) ForEachLaneOf(ub, repeat, visit);
  }

  [[noreturn]] void Refuse(uint32_t repeat, uint32_t lane, uint32_t address,
                           uint32_t ub_bytes) const {
    const uint32_t index = repeat * (abi::kRepeatBytes / kBytes) + lane;
    if (address >= ub_bytes) {
      Fail(abi::Fault::kOutOfBounds, "offset %u is %u, which leads to UB %#x; UB has %u bytes",
           index, address - origin_, address, ub_bytes);
    }
    Fail(abi::Fault::kMisaligned, "offset %u is %u, which leads to UB %#x, not a multiple of %u",
         index, address - origin_, address, kBytes);
  }

  LaneSet lanes_;
  LaneOperand lane_operand_;
  LaneOperand offsets_;
  uint32_t origin_;
};

template <uint32_t kBytes, bool kScatters = false>
void IssueGather(Core& core, const abi::GatherInstruction& gather) {
  const LaneSet lanes(core, InRepeats(gather.lanes), kBytes * 8);
  if (!lanes.empty()) Issue(core, GatherPlan<kBytes, kScatters>(gather, lanes));
}

template <class T>
class CompressPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kIndexed;

  CompressPlan(Core& core, const abi::CompressInstruction& compress)
      : repeats_(compress.repeats),
        length_(abi::kRepeatBytes / sizeof(T)),
        pattern_(compress.pattern),
        dst_(UbOffset("dst", compress.dst)),
        src_(UbOffset("src0", compress.src.address)),
        block_step_(uint64_t{compress.src.block_stride} * kBlockBytes),
        repeat_step_(uint64_t{compress.src.repeat_stride} * kBlockBytes),
        bits_(pattern_ == 0 ? UbOffset("src1Pattern", compress.bits.address) : 0),
        bits_step_(uint64_t{compress.bits.repeat_stride} * kBlockBytes) {
    if (core.registers()[abi::Register::kMaskCounts] != 0) {
      length_ = static_cast<uint32_t>(core.registers()[abi::Register::kMaskLow]);
      // Kernels that run on the device pass 0 for a single repeat.
      repeats_ = std::max(repeats_, 1U);
    }
  }

  void Describe(Accesses& accesses) const {
    const uint64_t blocks = length_ / kPerBlock;
    accesses.Read(
        "src0",
        UbBytes(src_, kBlockBytes).Repeat(blocks, block_step_).Repeat(repeats_, repeat_step_));
    accesses.Read("src0", UbBytes(src_ + blocks * block_step_, length_ % kPerBlock * sizeof(T))
                              .Repeat(repeats_, repeat_step_));
    if (pattern_ == 0) {
      accesses.Read("src1Pattern", UbBytes(bits_, (length_ + 7) / 8).Repeat(repeats_, bits_step_));
    }
    uint64_t kept = 0;
    ForEachWord(UbOf(accesses.core()),
                [&](uint32_t, uint64_t, uint64_t bits) { kept += std::popcount(bits); });
    accesses.Write("dst", UbBytes(dst_, kept * sizeof(T)));
  }

  void Execute(Core& core) const {
    std::byte* ub = UbOf(core);
    std::byte* to = ub + dst_;
    // The destination may run over the bits, and so change how many there are.
    const std::byte* end = ub + core.chip().BytesOf(abi::Space::kUb);
    ForEachWord(ub, [&, step = block_step_](uint32_t repeat, uint64_t first, uint64_t bits) {
      const std::byte* from = ub + src_ + repeat * repeat_step_ + first / kPerBlock * step;
      for (; bits != 0 && to != end; bits &= bits - 1, to += sizeof(T)) {
        const uint32_t lane = std::countr_zero(bits);
        WriteAs(to, ReadAs<T>(from + lane / kPerBlock * step + lane % kPerBlock * sizeof(T)));
      }
    });
    core.registers()[abi::Register::kKeptCount] = (to - (ub + dst_)) / sizeof(T);
  }

 private:
  static constexpr uint32_t kPerBlock = kBlockBytes / sizeof(T);

  // Calls `visit(repeat, first, bits)` with the bits of up to 64 lanes, from lane `first`.
  template <class Visit>
  void ForEachWord(const std::byte* ub, Visit visit) const {
    for (uint32_t repeat = 0; repeat < repeats_; ++repeat) {
      for (uint64_t first = 0; first < length_; first += 64) {
        uint64_t bits = pattern_ != 0
                            ? pattern_ * 0x0101010101010101
                            : ReadAs<uint64_t>(ub + bits_ + repeat * bits_step_ + first / 8);
        if (length_ - first < 64) bits &= (uint64_t{1} << (length_ - first)) - 1;
        visit(repeat, first, bits);
      }
    }
  }

  uint32_t repeats_;
  uint64_t length_;
  uint64_t pattern_;
  uint64_t dst_;
  uint64_t src_;
  uint64_t block_step_;
  uint64_t repeat_step_;
  uint64_t bits_;
  uint64_t bits_step_;
};

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void Gather(const GatherInstruction& gather) {
  Enter(gather.call, [&](Core& core) {
    if (gather.element_bytes == kBlockBytes) return isa::IssueGather<kBlockBytes>(core, gather);
    isa::WithElementOf(core, gather.element_bytes,
                       [&]<class T>(T) { isa::IssueGather<sizeof(T)>(core, gather); });
  });
}

void Scatter(const GatherInstruction& reversed) {
  Enter(reversed.call, [&](Core& core) {
    isa::WithElementOf(core, reversed.element_bytes,
                       [&]<class T>(T) { isa::IssueGather<sizeof(T), true>(core, reversed); });
  });
}

void Compress(const CompressInstruction& compress) {
  Enter(compress.call, [&](Core& core) {
    isa::WithElementOf(core, compress.element_bytes,
                       [&]<class T>(T) { isa::Issue(core, isa::CompressPlan<T>(core, compress)); });
  });
}

}  // namespace foothill::abi
