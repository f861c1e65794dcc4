#include "runtime/abi/move.h"

#include <span>

#include "runtime/base/names.h"
#include "runtime/isa/atomic_store.h"
#include "runtime/isa/copy_loops.h"
#include "runtime/isa/issue.h"
#include "runtime/numeric/stream_copy.h"

namespace foothill {
namespace {

using abi::kBlockBytes;
using abi::MoveInstruction;
using abi::Pipe;
using abi::Space;

bool IsCopyBuffer(Space space) { return space == Space::kUb || space == Space::kL1; }

Pipe PipeFor(Space dst, Space src) {
  if (src == Space::kGlobal && IsCopyBuffer(dst)) return Pipe::kMte2;
  if (dst == Space::kGlobal && IsCopyBuffer(src)) return Pipe::kMte3;
  if (dst == Space::kUb && src == Space::kUb) return Pipe::kVector;
  Fail(abi::Fault::kBadArgument, "the chip has no path for this copy from %s to %s", NameOf(src),
       NameOf(dst));
}

void CheckStride(const char* role, Space space, uint64_t stride, uint32_t global_alignment) {
  const uint32_t alignment = space == Space::kGlobal ? global_alignment : kBlockBytes;
  if ((stride & (alignment - 1)) != 0) {
    Fail(abi::Fault::kMisaligned, "the bursts of %s are %d bytes apart in %s, not a multiple of %d",
         role, stride, NameOf(space), alignment);
  }
}

// Repeats the element's bytes, which must divide a word.
void FillWithElement(std::byte* to, size_t bytes, const void* element, size_t element_bytes) {
  for (size_t i = 0; i < bytes; ++i) {
    to[i] = static_cast<const std::byte*>(element)[i & (element_bytes - 1)];
  }
}

// The usual copy: one burst of whole blocks, stored plainly. With small tiles nearly all the time
// goes on getting to it, so it is kept apart from the general plan.
template <Space kDst, Space kSrc>
struct BurstPlan {
  static constexpr Pipe pipe = kSrc == Space::kGlobal ? Pipe::kMte2 : Pipe::kMte3;
  static constexpr Flow flow = Flow::kElementwise;

  static constexpr uint64_t kLeastStreamedBytes = 4 << 10;
  static constexpr uint64_t kLookAheadBytes = 1 << 10;
  static constexpr uint64_t kLargerThanCacheBytes = 16 << 20;

  static bool Serves(Core& core, const MoveInstruction& move) {
    return move.dst.space == kDst && move.src.space == kSrc && move.rank == 0 &&
           move.burst_bytes % kBlockBytes == 0 && move.burst_bytes > 0 &&
           core.registers()[isa::CopyLoopsRegister(pipe == Pipe::kMte2)] == 0 &&
           (kSrc != Space::kGlobal || !move.may_finish_line ||
            core.memory().IsInKnownRegion(Footprint(move.src, move.burst_bytes))) &&
           (pipe == Pipe::kMte2 ? (move.left_padding_bytes | move.right_padding_bytes) == 0
                                : core.registers()[abi::Register::kAtomicOperation] == 0);
  }

  [[gnu::always_inline]] void Describe(isa::Accesses& accesses) const {
    accesses.Read("src", Footprint({kSrc, src}, bytes), kSrc == Space::kGlobal ? 1 : kBlockBytes);
    accesses.Write("dst", Footprint({kDst, dst}, bytes), kDst == Space::kGlobal ? 1 : kBlockBytes);
  }

  void Execute(Core& core) const {
    std::byte* to = core.memory().At({kDst, dst});
    const std::byte* from = core.memory().At({kSrc, src});
    const uint64_t global = kDst == Space::kGlobal ? dst : src;
    if (bytes >= kLeastStreamedBytes && (global | bytes) % numeric::kCacheLineBytes == 0 &&
        core.memory().AllocationBytes(global) >= kLargerThanCacheBytes) {
      (kDst == Space::kGlobal ? numeric::StreamOut : numeric::StreamIn)(to, from, bytes);
    } else {
      // A small tile's calls outlast the CPU's window, which then never reaches the next tile.
      if (bytes <= kLookAheadBytes) {
        for (uint64_t line = 0; line < bytes; line += numeric::kCacheLineBytes) {
          __builtin_prefetch(reinterpret_cast<const char*>(global + kLookAheadBytes + line));
        }
      }
      std::memcpy(to, from, bytes);
    }
  }

  uint64_t dst;
  uint64_t src;
  uint64_t bytes;
};

class MovePlan {
 public:
  static constexpr Flow flow = Flow::kElementwise;

  MovePlan(const Core& core, const MoveInstruction& move)
      : pipe(PipeFor(move.dst.space, move.src.space)),
        dst_(move.dst),
        src_(move.src),
        burst_(move.burst_bytes),
        piece_(move.burst_bytes),
        element_bytes_(move.element_bytes),
        left_(move.left_padding_bytes),
        padded_(move.always_pads || move.left_padding_bytes + move.right_padding_bytes > 0),
        may_finish_line_(move.may_finish_line),
        padding_(core.registers()[abi::Register::kCopyPadding]) {
    const bool inward = pipe == Pipe::kMte2;
    const bool has_ub = (inward ? dst_ : src_).space == Space::kUb && pipe != Pipe::kVector;
    std::span<const MoveInstruction::Axis> axes(move.axes, move.rank);
    if (has_ub && core.chip().arch == abi::Arch::kDav3510 && !axes.empty() && JoinPieces(axes[0])) {
      axes = axes.subspan(1);
    }
    filled_ = burst_;
    if (inward) {
      filled_ =
          (left_ + burst_ + move.right_padding_bytes + kBlockBytes - 1) & -uint64_t{kBlockBytes};
    } else if (pipe == Pipe::kMte3) {
      store_ = isa::GlobalStore(core.registers());
      if ((piece_ & (store_.alignment() - 1)) != 0) {
        Fail(abi::Fault::kMisaligned, "a burst has %d bytes, but the atomic type has %d", piece_,
             store_.alignment());
      }
      CheckStride("dst", Space::kGlobal, piece_stride_, store_.alignment());
    }
    for (const MoveInstruction::Axis& axis : axes) AddAxis(axis);
    if (!has_ub || core.registers()[isa::CopyLoopsRegister(inward)] == 0) return;
    if (move.rank > MoveInstruction::kMaxAxes - 2) {
      Fail(abi::Fault::kUnsupported, "a copy with %d axes cannot also run in loops", move.rank);
    }
    for (const MoveInstruction::Axis& loop : isa::CopyLoops(core.registers(), inward)) {
      if (loop.count != 1) AddAxis(loop);
    }
  }

  void Describe(isa::Accesses& accesses) const {
    Footprint src(src_, burst_);
    Footprint dst(dst_, burst_ > 0 ? filled_ : 0);
    if (pieces_ > 1 && burst_ > 0) {
      Footprint& global = pipe == Pipe::kMte2 ? src : dst;
      global = Footprint({Space::kGlobal, global.start()}, piece_).Repeat(pieces_, piece_stride_);
    }
    for (const MoveInstruction::Axis& axis : std::span(axes_, rank_)) {
      src.Repeat(axis.count, axis.src_stride);
      dst.Repeat(axis.count, axis.dst_stride);
    }
    const uint32_t src_alignment = pipe == Pipe::kMte2 ? 1 : kBlockBytes;
    if (may_finish_line_) {
      accesses.ReadToLineEnd("src", src, src_alignment);
    } else {
      accesses.Read("src", src, src_alignment);
    }
    accesses.Write("dst", dst, pipe == Pipe::kMte3 ? store_.alignment() : kBlockBytes);
    accesses.set_manner(store_.manner());
  }

  void Execute(Core& core) const {
    if (burst_ == 0) return;
    std::byte* to = core.memory().At(dst_);
    const std::byte* from = core.memory().At(src_);
    if (rank_ == 0) return CopyBurst(to, from);
    CopyAxis(rank_ - 1, to, from);
  }

  Pipe pipe;

 private:
  // Takes an axis whose bursts follow each other in UB as one burst, made of pieces.
  bool JoinPieces(const MoveInstruction::Axis& axis) {
    const bool inward = pipe == Pipe::kMte2;
    if (burst_ % kBlockBytes == 0 || (inward ? axis.dst_stride : axis.src_stride) != burst_)
      return false;
    pieces_ = axis.count;
    piece_stride_ = inward ? axis.src_stride : axis.dst_stride;
    burst_ *= pieces_;
    return true;
  }

  void AddAxis(const MoveInstruction::Axis& axis) {
    if (axis.count == 0) burst_ = 0;
    if (burst_ == 0) return;
    CheckStride("dst", dst_.space, axis.dst_stride, store_.alignment());
    CheckStride("src", src_.space, axis.src_stride, 1);
    uint64_t joined = 0;
    if (rank_ == 0 && pieces_ == 1 && filled_ == burst_ && axis.dst_stride == burst_ &&
        axis.src_stride == burst_ && !__builtin_mul_overflow(burst_, axis.count, &joined)) {
      burst_ = filled_ = joined;
    } else {
      axes_[rank_++] = axis;
    }
  }

  void CopyAxis(int level, std::byte* to, const std::byte* from) const {
    const MoveInstruction::Axis& axis = axes_[level];
    for (uint64_t i = 0; i < axis.count; ++i, to += axis.dst_stride, from += axis.src_stride) {
      if (level == 0) {
        CopyBurst(to, from);
      } else {
        CopyAxis(level - 1, to, from);
      }
    }
  }

  void CopyBurst(std::byte* to, const std::byte* from) const {
    if (pieces_ == 1) {
      store_(to + left_, from, burst_);
    } else {
      const bool inward = pipe == Pipe::kMte2;
      for (uint64_t i = 0; i < pieces_; ++i) {
        store_(to + i * (inward ? piece_ : piece_stride_),
               from + i * (inward ? piece_stride_ : piece_), piece_);
      }
    }
    if (filled_ == burst_) return;
    const void* element = padded_ ? static_cast<const void*>(&padding_) : to;
    FillWithElement(to, left_, element, element_bytes_);
    FillWithElement(to + left_ + burst_, filled_ - left_ - burst_, element, element_bytes_);
  }

  abi::Address dst_;
  abi::Address src_;
  uint64_t burst_;
  uint64_t filled_;  // What a burst takes up in dst, with its padding.
  uint64_t piece_;
  uint64_t pieces_ = 1;
  uint64_t piece_stride_ = 0;  // In global memory.
  uint8_t element_bytes_;
  uint8_t left_;
  bool padded_;
  bool may_finish_line_;
  uint8_t rank_ = 0;
  isa::GlobalStore store_;
  uint64_t padding_;
  MoveInstruction::Axis axes_[MoveInstruction::kMaxAxes];
};

[[gnu::noinline]] void IssueGeneralMove(Core& core, const MoveInstruction& move) {
  isa::Issue(core, MovePlan(core, move));
}

}  // namespace

void abi::Move(const MoveInstruction& instruction) {
  using Load = BurstPlan<Space::kUb, Space::kGlobal>;
  using Store = BurstPlan<Space::kGlobal, Space::kUb>;
  Enter(
      instruction.call, [&move = instruction](Core & core) __attribute__((always_inline)) {
        if (Load::Serves(core, move)) {
          isa::Issue(core, Load{move.dst.value, move.src.value, move.burst_bytes});
        } else if (Store::Serves(core, move)) {
          isa::Issue(core, Store{move.dst.value, move.src.value, move.burst_bytes});
        } else {
          IssueGeneralMove(core, move);
        }
      });
}

}  // namespace foothill
