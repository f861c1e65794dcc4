// Fills, and loads of whole fractals.
#include <cstring>

#include "runtime/isa/cube/fractal.h"
#include "runtime/isa/issue.h"
#include "runtime/numeric/tile_transpose.h"

namespace foothill::isa {
namespace {

using abi::Pipe;
using abi::Space;

constexpr uint32_t kMaxLoadCount = 255;

uint32_t AlignmentOf(abi::Address address) {
  if (address.space == Space::kGlobal) return 1;
  return address.space == Space::kL1 ? kBlockBytes : kFractalBytes;
}

struct FillPlan {
  Pipe pipe;
  static constexpr Flow flow = Flow::kBroadcast;
  abi::cube::FillInstruction fill;

  uint64_t run_bytes() const { return uint64_t{fill.run_blocks} * AlignmentOf(fill.dst); }
  uint64_t stride() const {
    return run_bytes() + uint64_t{fill.gap_blocks} * AlignmentOf(fill.dst);
  }

  void Describe(Accesses& accesses) const {
    accesses.Write("dst", Footprint(fill.dst, run_bytes()).Repeat(fill.runs, stride()),
                   AlignmentOf(fill.dst));
  }

  void Execute(Core& core) const {
    for (uint32_t run = 0; run < fill.runs; ++run) {
      FillWords(core.memory().At(fill.dst) + run * stride(), fill.word, run_bytes());
    }
  }
};

// The fractals of a square lie one above the other, but those of words lie side by side.
void TransposeSquare(uint32_t bits, const std::byte* src, std::byte* dst, uint64_t dst_stride) {
  const uint32_t side = 8 * kBlockBytes / bits;
  if (bits == 32) {
    for (uint32_t out = 0; out < 2; ++out) {
      for (uint32_t in = 0; in < 2; ++in) {
        numeric::TransposeTile({bits, side, side, kBlockBytes, kBlockBytes},
                               src + in * kFractalBytes + out * kFractalBytes / 2,
                               dst + out * dst_stride + in * kFractalBytes / 2);
      }
    }
    return;
  }
  for (uint32_t out = 0; out < side / kFractalRows; ++out) {
    numeric::TransposeTile({bits, side, kFractalRows, kBlockBytes, kBlockBytes},
                           src + out * kFractalRows * bits / 8, dst + out * dst_stride);
  }
}

struct LoadPlan {
  Pipe pipe;
  Flow flow;
  abi::cube::LoadInstruction load;
  uint32_t fractals;  // In each repeat.

  abi::Address SourceOf(int64_t repeat) const {
    return Advance(load.src, (load.first + repeat * load.src_stride) * fractals * kFractalBytes);
  }
  uint64_t dst_stride() const { return uint64_t{load.dst_stride} * kFractalBytes; }
  uint64_t dst_sub_stride() const { return uint64_t{load.dst_sub_stride} * kFractalBytes; }

  void Describe(Accesses& accesses) const {
    const uint64_t bytes = fractals * kFractalBytes;
    accesses.Read("src",
                  Footprint(SourceOf(load.src_stride < 0 ? load.count - 1 : 0), bytes)
                      .Repeat(load.count, std::abs(load.src_stride) * bytes),
                  AlignmentOf(load.src));
    accesses.Write("dst",
                   Footprint(load.dst, kFractalBytes)
                       .Repeat(fractals, dst_sub_stride())
                       .Repeat(load.count, dst_stride()),
                   AlignmentOf(load.dst));
  }

  void Execute(Core& core) const {
    for (uint32_t repeat = 0; repeat < load.count; ++repeat) {
      const std::byte* src = core.memory().At(SourceOf(repeat));
      std::byte* dst = core.memory().At(load.dst) + repeat * dst_stride();
      if (load.transpose) {
        TransposeSquare(abi::BitsOf(load.type), src, dst, dst_sub_stride());
      } else {
        CopyFractal(dst, src);
      }
    }
  }
};

LoadPlan PlanLoad(const abi::cube::LoadInstruction& load) {
  const uint32_t bits = abi::BitsOf(load.type);
  const bool from_global = load.src.space == Space::kGlobal;
  if (from_global && !load.transpose && bits != 4) {
    RequireSpace("dst", load.dst, {Space::kL1, Space::kL0A, Space::kL0B});
  } else {
    RequireSpace(bits == 4 ? "a src of 4-bit elements" : "src", load.src, {Space::kL1});
    RequireSpace("dst", load.dst, {Space::kL0A, Space::kL0B});
  }
  if (load.transpose && bits == 4) {
    RequireSpace("a dst of transposed 4-bit elements", load.dst, {Space::kL0B});
  }
  RequireRange("the repeat count", load.count, 0, kMaxLoadCount);
  const uint32_t square_fractals = bits == 32 ? 2 : 16 / bits;
  return {from_global ? Pipe::kMte2 : Pipe::kMte1,
          load.transpose ? Flow::kIndexed : Flow::kElementwise, load,
          load.transpose ? square_fractals : 1};
}

struct SparseLoadPlan {
  static constexpr Pipe pipe = Pipe::kMte1;
  static constexpr Flow flow = Flow::kElementwise;
  abi::Address dst;
  abi::Address src;
  abi::Address positions;
  uint32_t bytes;

  void Describe(Accesses& accesses) const {
    accesses.Read("src", Footprint(src, bytes), kBlockBytes);
    accesses.Read("idx", Footprint(positions, bytes / 4), kBlockBytes);
    accesses.Write("dst", Footprint(dst, bytes), kFractalBytes);
  }

  void Execute(Core& core) const {
    std::memcpy(core.memory().At(dst), core.memory().At(src), bytes);
    std::memcpy(SparsePositions(core, dst.value), core.memory().At(positions), bytes / 4);
  }
};

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi::cube {

void Fill(const FillInstruction& fill) {
  Enter(fill.call, [&](Core& core) {
    core.RequireKind(CoreKind::kCube);
    isa::RequireSpace("dst", fill.dst, {Space::kL1, Space::kL0A, Space::kL0B});
    if (fill.runs == 0 || fill.run_blocks == 0) return;
    isa::Issue(core, isa::FillPlan{fill.dst.space == Space::kL1 ? Pipe::kMte2 : Pipe::kMte1, fill});
  });
}

void Load(const LoadInstruction& load) {
  Enter(load.call, [&](Core& core) {
    core.RequireKind(CoreKind::kCube);
    const isa::LoadPlan plan = isa::PlanLoad(load);
    if (load.count != 0) isa::Issue(core, plan);
  });
}

void LoadSparse(const SparseLoadInstruction& load) {
  Enter(load.call, [&](Core& core) {
    core.RequireKind(CoreKind::kCube);
    isa::RequireSpace("dst", load.dst, {Space::kL0B});
    isa::RequireSpace("src", load.src, {Space::kL1});
    isa::RequireSpace("idx", load.positions, {Space::kL1});
    isa::RequireRange("the repeat count", load.count, 0, isa::kMaxLoadCount);
    if (load.count == 0) return;
    const uint64_t skipped = uint64_t{load.first} * kFractalBytes;
    isa::Issue(core, isa::SparseLoadPlan{load.dst, isa::Advance(load.src, skipped),
                                         isa::Advance(load.positions, skipped / 4),
                                         load.count * kFractalBytes});
  });
}

}  // namespace foothill::abi::cube
