#include "runtime/abi/layout_move.h"

#include <cstring>

#include "runtime/isa/cube/fractal.h"
#include "runtime/isa/cube/piece.h"
#include "runtime/isa/issue.h"
#include "runtime/numeric/formats.h"

namespace foothill::isa {
namespace {

using abi::Pipe;
using abi::Space;

struct StripMovePlan {
  Pipe pipe;
  static constexpr Flow flow = Flow::kIndexed;
  abi::StripMoveInstruction move;
  GlobalStore writer;
  uint32_t absent_rows = 0;  // At the end of the last matrix. They are not read.

  bool inward() const { return pipe == Pipe::kMte2; }

  Footprint Rows(abi::Address start, const abi::MatrixStrides& strides, uint32_t matrices) const {
    return Footprint(start, move.row_bytes)
        .Repeat(move.rows, strides.row)
        .Repeat(matrices, strides.matrix);
  }

  abi::Address LastSource() const {
    return Advance(move.src, (move.matrices - 1) * move.src_strides.matrix);
  }

  Footprint Strips(abi::Address start, const abi::MatrixStrides& strides) const {
    return Footprint(start, move.strip_bytes)
        .Repeat(move.rows, strides.row)
        .Repeat(DivideUp(move.row_bytes, move.strip_bytes), strides.strip)
        .Repeat(move.matrices, strides.matrix);
  }

  void Describe(Accesses& accesses) const {
    if (inward()) {
      accesses.Read("src",
                    Rows(move.src, move.src_strides, move.matrices - (absent_rows == 0 ? 0 : 1)));
      if (absent_rows != 0) {
        accesses.Read("src", Footprint(LastSource(), move.row_bytes)
                                 .Repeat(move.rows - absent_rows, move.src_strides.row));
      }
      accesses.Write("dst", Strips(move.dst, move.dst_strides), kBlockBytes);
    } else {
      accesses.Read("src", Strips(move.src, move.src_strides), kBlockBytes);
      accesses.Write("dst", Rows(move.dst, move.dst_strides, move.matrices), writer.alignment());
      accesses.set_manner(writer.manner());
    }
  }

  void Execute(Core& core) const {
    for (uint32_t matrix = 0; matrix < move.matrices; ++matrix) {
      std::byte* dst = core.memory().At(move.dst) + matrix * move.dst_strides.matrix;
      const std::byte* src = core.memory().At(move.src) + matrix * move.src_strides.matrix;
      const uint32_t rows = move.rows - (matrix + 1 == move.matrices ? absent_rows : 0);
      // With constants for the usual case, a piece is just a load and a store.
      if (inward() && move.strip_bytes == kBlockBytes) {
        MoveMatrix(dst, src, rows, kBlockBytes, GlobalStore());
      } else {
        MoveMatrix(dst, src, rows, move.strip_bytes, writer);
      }
      for (uint32_t row = rows; row < move.rows; ++row) Poison(dst + row * move.dst_strides.row);
    }
  }

  void Poison(std::byte* row) const {
    for (uint32_t strip = 0; strip * move.strip_bytes < move.row_bytes; ++strip) {
      std::memset(row + strip * move.dst_strides.strip, memory::kPoisonByte, move.strip_bytes);
    }
  }

  // A few rows at a time use whole cache lines on both sides.
  [[gnu::always_inline]] void MoveMatrix(std::byte* dst, const std::byte* src, uint32_t rows,
                                         uint32_t width, GlobalStore store) const {
    constexpr uint32_t kBandRows = 4;
    constexpr uint32_t kRowsAhead = 8;
    const abi::MatrixStrides to = move.dst_strides;
    const abi::MatrixStrides from = move.src_strides;
    const uint32_t whole_strips = move.row_bytes / width;
    const uint32_t rest = move.row_bytes % width;
    for (uint32_t first = 0; first < rows; first += kBandRows) {
      const uint32_t end = std::min(first + kBandRows, rows);
      if (inward() && first + kRowsAhead < rows) {
        PrefetchRows(src + (first + kRowsAhead) * from.row, kBandRows, from.row, move.row_bytes);
      }
      for (uint32_t strip = 0; strip < whole_strips; ++strip) {
        for (uint32_t row = first; row < end; ++row) {
          StorePiece(store, dst + strip * to.strip + row * to.row,
                     src + strip * from.strip + row * from.row, width);
        }
      }
      for (uint32_t row = first; rest != 0 && row < end; ++row) {
        std::byte* last = dst + whole_strips * to.strip + row * to.row;
        std::memset(last, 0, width);
        std::memcpy(last, src + whole_strips * from.strip + row * from.row, rest);
      }
    }
  }
};

// Kernels, the vendor's among them, round a matrix up to whole fractals as they load it into L1,
// and the device survives the read. So the later rows of the last fractal may lie wholly past the
// allocation. Returns how many do, or 0 if the load overruns in any other way.
uint32_t CountAbsentRows(Core& core, const StripMovePlan& plan) {
  const abi::StripMoveInstruction& move = plan.move;
  try {
    core.memory().Check("src", plan.Rows(move.src, move.src_strides, move.matrices), 1);
    return 0;
  } catch (const KernelFault&) {
    const std::optional<memory::Region> region = memory::FindRegion(move.src.value);
    if (!region || move.src_strides.row == 0) return 0;
    const uint64_t end = region->begin + region->requested_bytes;
    const uint64_t present =
        DivideUp(end - std::min(end, plan.LastSource().value), move.src_strides.row);
    const bool ends_in_last_fractal =
        present < move.rows && DivideUp(present, kFractalRows) == DivideUp(move.rows, kFractalRows);
    return ends_in_last_fractal ? move.rows - present : 0;
  }
}

StripMovePlan PlanStripMove(Core& core, const abi::StripMoveInstruction& move) {
  const bool inward = move.src.space == Space::kGlobal;
  if (inward) {
    RequireSpace("dst", move.dst, {Space::kUb, Space::kL1});
  } else {
    RequireSpace("src", move.src, {Space::kUb});
    RequireSpace("dst", move.dst, {Space::kGlobal});
    RequireMultiple("the length of a row in bytes", move.row_bytes, move.strip_bytes);
  }
  core.RequireKind(move.dst.space == Space::kL1 ? abi::CoreKind::kCube : abi::CoreKind::kVector);
  return {inward ? Pipe::kMte2 : Pipe::kMte3, move, WriterFor(core, move.dst)};
}

struct TableMovePlan {
  Pipe pipe;
  static constexpr Flow flow = Flow::kElementwise;
  abi::TableMoveInstruction move;

  uint64_t unit() const { return abi::TableBlockBytes(move.dst.space); }
  uint64_t src_bytes() const { return move.burst_blocks * unit(); }
  uint64_t dst_bytes() const { return src_bytes() * (move.widen_halves ? 2 : 1); }
  uint64_t src_stride() const { return src_bytes() + uint64_t{move.src_gap} * kBlockBytes; }
  uint64_t dst_stride() const { return dst_bytes() + move.dst_gap * unit(); }

  void Describe(Accesses& accesses) const {
    accesses.Read("src", Footprint(move.src, src_bytes()).Repeat(move.bursts, src_stride()),
                  kBlockBytes);
    accesses.Write("dst", Footprint(move.dst, dst_bytes()).Repeat(move.bursts, dst_stride()),
                   unit());
  }

  void Execute(Core& core) const {
    for (uint32_t burst = 0; burst < move.bursts; ++burst) {
      const auto* from = core.memory().At<numeric::Half>(Advance(move.src, burst * src_stride()));
      auto* to = core.memory().At<float>(Advance(move.dst, burst * dst_stride()));
      if (move.widen_halves) {
        std::transform(from, from + src_bytes() / sizeof(*from), to,
                       [](numeric::Half value) { return numeric::ToFloat(value); });
      } else {
        std::memcpy(to, from, src_bytes());
      }
    }
  }
};

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void MoveStrips(const StripMoveInstruction& move) {
  Enter(move.call, [&](Core& core) {
    isa::StripMovePlan plan = isa::PlanStripMove(core, move);
    if (move.matrices == 0 || move.rows == 0 || move.row_bytes == 0) return;
    if (move.dst.space == Space::kL1) plan.absent_rows = isa::CountAbsentRows(core, plan);
    isa::Issue(core, plan);
  });
}

void MoveToTable(const TableMoveInstruction& move) {
  Enter(move.call, [&](Core& core) {
    core.RequireKind(CoreKind::kCube);
    isa::RequireSpace("src", move.src, {Space::kL1});
    isa::RequireSpace("dst", move.dst, {Space::kBias, Space::kFixpipe});
    if (move.widen_halves) isa::RequireSpace("a dst of wider elements", move.dst, {Space::kBias});
    isa::RequireRange("the number of bursts", move.bursts, 0, 4095);
    if (move.bursts == 0 || move.burst_blocks == 0) return;
    const Pipe pipe = move.dst.space == Space::kBias ? Pipe::kMte1 : Pipe::kFix;
    isa::Issue(core, isa::TableMovePlan{pipe, move});
  });
}

}  // namespace foothill::abi
