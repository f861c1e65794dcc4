#include "runtime/abi/compare.h"

#include "runtime/isa/issue.h"
#include "runtime/isa/lanes.h"
#include "runtime/isa/ub.h"
#include "runtime/numeric/lane_bits.h"

namespace foothill::isa {
namespace {

using abi::Register;
using numeric::LaneBits;
using SelectBits = abi::SelectInstruction::Bits;
using IfClear = abi::SelectInstruction::IfClear;

LaneBits CompareRegister(Core& core) {
  return LaneBits{core.registers()[Register::kCompareHigh]} << 64 |
         core.registers()[Register::kCompareLow];
}

void SetCompareRegister(Core& core, LaneBits bits) {
  core.registers()[Register::kCompareLow] = static_cast<uint64_t>(bits);
  core.registers()[Register::kCompareHigh] = static_cast<uint64_t>(bits >> 64);
}

// A source that is in UB, or is the same scalar in every lane.
class Source {
 public:
  Source() = default;
  Source(const char* role, const abi::VectorOperand& operand, uint32_t bits, const LaneSet& lanes)
      : operand_(role, operand, bits, lanes), in_ub_(true) {}

  bool in_ub() const { return in_ub_; }
  const LaneOperand& operand() const { return operand_; }

  void Declare(Accesses& accesses, const LaneSet& lanes) const {
    if (in_ub_) operand_.DeclareRead(accesses, lanes);
  }

  // A whole repeat's worth of bytes. The buffer must already hold the scalar, if this is one.
  const std::byte* Read(const std::byte* ub, const LaneSet& lanes, uint32_t repeat,
                        LaneBuffer& buffer) const {
    if (!in_ub_) return buffer.bytes;
    const uint32_t span = lanes.span(repeat);
    if (operand_.BytesOf(span) == abi::kRepeatBytes)
      return operand_.Read(ub, lanes, repeat, buffer);
    // In place, the rest of the repeat could lie past the end of UB.
    return operand_.Gather(ub, repeat, 0, span, buffer.bytes);
  }

 private:
  LaneOperand operand_ = {};
  bool in_ub_ = false;
};

LaneBuffer RepeatOf(uint64_t scalar, uint32_t bits) {
  const uint64_t ones = ~uint64_t{0} >> (64 - bits);
  const uint64_t word = (scalar & ones) * (~uint64_t{0} / ones);
  LaneBuffer buffer;
  for (uint32_t at = 0; at < abi::kRepeatBytes; at += sizeof(word))
    WriteAs(buffer.bytes + at, word);
  return buffer;
}

// A repeat has a bit for each lane, in so many bytes.
constexpr uint32_t BitBytes(uint32_t element_bits) { return abi::kRepeatBytes / element_bits; }

// A loop takes at most LaneBits, and so half of a repeat of bytes.
constexpr uint32_t PartsOf(uint32_t element_bits) { return element_bits == 8 ? 2 : 1; }

// With constant sizes, which compile to single moves.
void CopyPartBits(void* to, const void* from, uint32_t element_bits) {
  if (element_bits <= 16) {
    std::memcpy(to, from, sizeof(LaneBits));
  } else {
    element_bits == 32 ? std::memcpy(to, from, 8) : std::memcpy(to, from, 4);
  }
}

class ComparePlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kElementwise;

  // Without `dst`, the result goes to the register.
  ComparePlan(const abi::Comparison& comparison, const LaneSet& lanes, const abi::Address* dst,
              abi::Arch arch)
      : lanes_(lanes),
        negated_(arch == abi::Arch::kDav3510 && comparison.relation == abi::Relation::kNotEqual),
        bits_(abi::BitsOf(comparison.type)),
        to_memory_(dst != nullptr),
        dst_(to_memory_ ? UbOffset("dst", *dst) : 0),
        scalar_(comparison.scalar),
        loop_(numeric::CompareLoopFor(negated_ ? abi::Relation::kEqual : comparison.relation,
                                      comparison.type)),
        left_("src0", comparison.left, bits_, lanes) {
    if (!comparison.right_is_scalar) right_ = Source("src1", comparison.right, bits_, lanes);
  }

  void Describe(Accesses& accesses) const {
    left_.Declare(accesses, lanes_);
    right_.Declare(accesses, lanes_);
    if (to_memory_)
      accesses.Write("dst", UbBytes(dst_, uint64_t{lanes_.repeats()} * BitBytes(bits_)));
  }

  void Execute(Core& core) const {
    std::byte* ub = UbOf(core);
    LaneBuffer left = RepeatOf(0, bits_);
    LaneBuffer right = RepeatOf(scalar_, bits_);
    for (uint32_t repeat = 0; repeat < lanes_.repeats(); ++repeat) {
      const std::byte* const a = left_.Read(ub, lanes_, repeat, left);
      const std::byte* const b = right_.Read(ub, lanes_, repeat, right);
      for (uint32_t part = 0; part < PartsOf(bits_); ++part) {
        const uint32_t first = part * abi::kMaskLanes;
        const LaneBits taken = lanes_.BitsOf(repeat, first);
        const LaneBits bits =
            (negated_ ? ~loop_(a + first, b + first) : loop_(a + first, b + first)) & taken;
        if (!to_memory_) return SetCompareRegister(core, bits | (CompareRegister(core) & ~taken));
        CopyPartBits(ub + dst_ + uint64_t{repeat} * BitBytes(bits_) + first / 8, &bits, bits_);
      }
    }
  }

 private:
  LaneSet lanes_;
  bool negated_;
  uint32_t bits_;
  bool to_memory_;
  uint64_t dst_;
  uint64_t scalar_;
  numeric::CompareLoop loop_;
  Source left_;
  Source right_;
};

void CheckComparison(const abi::Comparison& comparison, abi::Arch arch) {
  if (comparison.relation > abi::Relation::kNotEqual) {
    Fail(abi::Fault::kBadArgument, "the comparison mode is %d; it must be from 0 to 5",
         static_cast<int>(comparison.relation));
  }
  if (arch == abi::Arch::kDav3510 && comparison.type >= abi::Type::kI8 &&
      comparison.type <= abi::Type::kF64)
    return;
  if (comparison.type != abi::Type::kI32) return CheckHalfOrFloat(comparison.type);
  if (comparison.relation != abi::Relation::kEqual) {
    Fail(abi::Fault::kBadArgument,
         "the comparison mode is %d, but int32 can be compared only for equality",
         static_cast<int>(comparison.relation));
  }
}

struct RegisterMovePlan {
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kElementwise;

  void Describe(Accesses& accesses) const {
    const Footprint bytes = UbBytes(offset, sizeof(LaneBits));
    store ? accesses.Write("dst", bytes) : accesses.Read("src", bytes);
  }

  void Execute(Core& core) const {
    if (store) return WriteAs(UbOf(core) + offset, CompareRegister(core));
    SetCompareRegister(core, ReadAs<LaneBits>(UbOf(core) + offset));
  }

  uint64_t offset;
  bool store;
};

// The compare register belongs to the vector pipe, so this reads it when it runs, not when issued.
class SelectPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kElementwise;

  SelectPlan(const abi::SelectInstruction& select, const LaneSet& lanes)
      : lanes_(lanes),
        bits_(abi::BitsOf(select.type)),
        bits_from_(select.bits_from),
        if_clear_from_(select.if_clear_from),
        inverted_(select.inverted),
        bits_address_(select.bits),
        scalar_(select.scalar),
        dst_("dst", select.dst, bits_, lanes),
        if_set_("src0", select.if_set, bits_, lanes) {
    if (if_clear_from_ == IfClear::kOperand) {
      if_clear_ = Source("src1", select.if_clear, bits_, lanes);
    }
    in_place_ = dst_.linear() && !lanes.has_holes();
    for (const Source* source : {&if_set_, &if_clear_}) {
      if (source->in_ub() && dst_.CheckOverlap(source->operand(), lanes)) in_place_ = false;
    }
  }

  void Describe(Accesses& accesses) const {
    if (bits_from_ != SelectBits::kInRegister) {
      const uint64_t offset = BitsOffset(accesses.core());
      const uint32_t last = lanes_.repeats() - 1;
      const auto used = [&](uint32_t repeat) {
        return UbBytes(offset + uint64_t{repeat} * BitStep(), (lanes_.span(repeat) + 7) / 8);
      };
      accesses.Read("selMask", used(0).Repeat(last, BitStep()));
      accesses.Read("selMask", used(last));
    }
    if_set_.Declare(accesses, lanes_);
    if_clear_.Declare(accesses, lanes_);
    dst_.DeclareWrite(accesses, lanes_);
  }

  void Execute(Core& core) const {
    std::byte* ub = UbOf(core);
    const numeric::SelectLoop loop = numeric::SelectLoopFor(bits_ / 8);
    LaneBits bits = CompareRegister(core);
    const std::byte* bit_bytes =
        bits_from_ == SelectBits::kInRegister ? nullptr : ub + BitsOffset(core);
    LaneBuffer set = RepeatOf(0, bits_);
    LaneBuffer clear = RepeatOf(
        if_clear_from_ == IfClear::kScalarInRegister ? static_cast<uint64_t>(bits) : scalar_,
        bits_);
    LaneBuffer result;
    for (uint32_t repeat = 0; repeat < lanes_.repeats(); ++repeat) {
      const bool direct = in_place_ && dst_.BytesOf(lanes_.span(repeat)) == abi::kRepeatBytes;
      const std::byte* const a = if_set_.Read(ub, lanes_, repeat, set);
      const std::byte* const b = if_clear_.Read(ub, lanes_, repeat, clear);
      std::byte* const out = direct ? ub + dst_.OffsetOf(repeat) : result.bytes;
      for (uint32_t part = 0; part < PartsOf(bits_); ++part) {
        const uint32_t first = part * abi::kMaskLanes;
        // Aligned as they are, the bytes of a whole repeat are in UB if the first is.
        if (bit_bytes != nullptr)
          CopyPartBits(&bits, bit_bytes + repeat * BitStep() + first / 8, bits_);
        loop(inverted_ ? ~bits : bits, a + first, b + first, out + first);
      }
      if (!direct) dst_.Write(ub, lanes_, repeat, result.bytes);
    }
  }

 private:
  uint64_t BitStep() const { return bits_from_ == SelectBits::kRepeated ? 0 : BitBytes(bits_); }

  uint64_t BitsOffset(Core& core) const {
    if (bits_from_ != SelectBits::kAddressInRegister) return UbOffset("selMask", bits_address_);
    return UbOffset("selMask, whose address is in the compare register,",
                    {abi::Space::kUb, static_cast<uint32_t>(CompareRegister(core))});
  }

  LaneSet lanes_;
  uint32_t bits_;
  SelectBits bits_from_;
  IfClear if_clear_from_;
  bool in_place_;
  bool inverted_;
  abi::Address bits_address_;
  uint64_t scalar_;
  LaneOperand dst_;
  Source if_set_;
  Source if_clear_;
};

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void CompareToMemory(const char* call, const Comparison& comparison, uint32_t repeats,
                     Address dst) {
  Enter(call, [&](Core& core) {
    isa::CheckComparison(comparison, core.chip().arch);
    const auto lanes = isa::LaneSet::Whole(repeats, BitsOf(comparison.type));
    if (!lanes.empty())
      isa::Issue(core, isa::ComparePlan(comparison, lanes, &dst, core.chip().arch));
  });
}

void CompareLanesToMemory(const char* call, const Comparison& comparison, Lanes lanes,
                          Address dst) {
  Enter(call, [&](Core& core) {
    isa::CheckComparison(comparison, core.chip().arch);
    const isa::LaneSet all(core, isa::InRepeats(lanes), BitsOf(comparison.type));
    if (!all.empty()) isa::Issue(core, isa::ComparePlan(comparison, all, &dst, core.chip().arch));
  });
}

void CompareToRegister(const char* call, const Comparison& comparison, Lanes lanes) {
  Enter(call, [&](Core& core) {
    isa::CheckComparison(comparison, core.chip().arch);
    const isa::LaneSet all(core, isa::InRepeats(lanes), BitsOf(comparison.type));
    if (!all.empty())
      isa::Issue(core, isa::ComparePlan(comparison, all.FirstRepeat(), nullptr, core.chip().arch));
  });
}

void LoadCompareRegister(const char* call, Address src) {
  Enter(call, [&](Core& core) {
    isa::Issue(core, isa::RegisterMovePlan{isa::UbOffset("src", src, 16), false});
  });
}

void StoreCompareRegister(const char* call, Address dst) {
  Enter(call, [&](Core& core) {
    isa::Issue(core, isa::RegisterMovePlan{isa::UbOffset("dst", dst, 16), true});
  });
}

void Select(const SelectInstruction& select) {
  Enter(select.call, [&](Core& core) {
    isa::WithElementOf(core, BitsOf(select.type) / 8, [](auto) {});
    const isa::LaneSet lanes(core, isa::InRepeats(select.lanes), BitsOf(select.type));
    if (!lanes.empty()) isa::Issue(core, isa::SelectPlan(select, lanes));
  });
}

}  // namespace foothill::abi
