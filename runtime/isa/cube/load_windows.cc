// The img2col load. It builds the matrix a fractal at a time, from runs of the image's bytes.
#include <cstring>
#include <vector>

#include "runtime/isa/cube/fractal.h"
#include "runtime/isa/issue.h"
#include "runtime/numeric/tile_transpose.h"

namespace foothill::isa {
namespace {

using abi::Fault;
using abi::Register;
using abi::Space;

constexpr uint32_t kMinBoundary = 1024;

// One axis of the padded image, and of the window's walk along it.
struct Axis {
  Axis(const char* name, abi::cube::WindowAxis window, int64_t pixels, int64_t before,
       int64_t after)
      : window(window), pixels(pixels), before(before) {
    if (window.stride == 0) Fail(Fault::kUnsupported, "the window's stride in %s is 0", name);
    const int64_t reach = int64_t{window.size - 1} * window.dilation + 1;
    if (reach > before + pixels + after) {
      Fail(Fault::kBadArgument, "the window's %s is %d, but the padded image's is %d", name, reach,
           before + pixels + after);
    }
    positions = (before + pixels + after - reach) / window.stride + 1;
  }

  int64_t PixelOf(int64_t position, int64_t tap) const {
    return position * window.stride + tap * window.dilation - before;
  }
  bool Holds(int64_t pixel) const { return pixel >= 0 && pixel < pixels; }
  bool TakesEachPixelOnce() const {
    return window.size == 1 && window.stride == 1 && positions == pixels;
  }

  abi::cube::WindowAxis window;
  int64_t pixels;
  int64_t before;
  int64_t positions;
};

// The img2col matrix of an image. Rows past the last window go on down the image, and columns past
// the last channel are padding.
class WindowMatrix {
 public:
  WindowMatrix(const abi::cube::WindowLoadInstruction& load, abi::cube::FeatureMapRegister map,
               uint64_t boundary)
      : across_("width", load.across, map.width, map.pad_left, map.pad_right),
        down_("height", load.down, map.height, map.pad_top, map.pad_bottom),
        start_(load.src.value),
        boundary_(boundary),
        full_planes_(load.channels / ElementsPerBlock(load.type)),
        last_pixel_bytes_(load.channels % ElementsPerBlock(load.type) * abi::BitsOf(load.type) /
                          8) {
    // A plain matrix is one long line, however the kernel folded it. That makes its runs longer.
    if (across_.TakesEachPixelOnce() && down_.TakesEachPixelOnce()) {
      across_.positions = across_.pixels *= down_.pixels;
      down_.positions = down_.pixels = 1;
    }
  }

  // Calls visit(offset in the fractal, address in L1, bytes) for what is not padding in the fractal
  // that starts at `row` and has the 32-byte columns numbered `block`.
  template <class Visit>
  void ForEachRun(uint64_t row, uint64_t block, Visit visit) const {
    const uint64_t taps = across_.window.size * down_.window.size;
    const uint64_t plane_bytes = across_.pixels * down_.pixels * kBlockBytes;
    if (block < full_planes_ * taps) {
      return VisitTap(row, block % taps, start_ + block / taps * plane_bytes, kBlockBytes, 0,
                      visit);
    }
    // The pixels of a narrow last plane are packed, several taps to a block.
    const uint64_t packed = last_pixel_bytes_ == 0 ? 0 : kBlockBytes / last_pixel_bytes_;
    for (uint64_t i = 0; i < packed; ++i) {
      const uint64_t tap = (block - full_planes_ * taps) * packed + i;
      if (tap >= taps) break;
      VisitTap(row, tap, start_ + full_planes_ * plane_bytes, last_pixel_bytes_,
               i * last_pixel_bytes_, visit);
    }
  }

 private:
  template <class Visit>
  void VisitTap(uint64_t row, uint64_t tap, uint64_t plane, uint64_t pixel_bytes, uint64_t offset,
                Visit visit) const {
    const bool adjacent = across_.window.stride == 1 && pixel_bytes == kBlockBytes;
    const int64_t tap_across = tap % across_.window.size;
    const int64_t tap_down = tap / across_.window.size;
    int64_t position = row % across_.positions;
    int64_t line = row / across_.positions;
    for (int64_t done = 0, count = 1; done < kFractalRows; done += count, position += count) {
      if (position == across_.positions) {
        position = 0;
        ++line;
      }
      const int64_t x = across_.PixelOf(position, tap_across);
      const int64_t y = down_.PixelOf(line, tap_down);
      count = 1;
      if (!across_.Holds(x) || !down_.Holds(y)) continue;
      uint64_t address = plane + (y * across_.pixels + x) * pixel_bytes;
      if (boundary_ != 0) {
        address %= boundary_;
      } else if (adjacent) {
        count = std::min({kFractalRows - done, across_.positions - position, across_.pixels - x});
      }
      visit(offset + done * kBlockBytes, address, count * pixel_bytes);
    }
  }

  Axis across_;
  Axis down_;
  uint64_t start_;
  uint64_t boundary_;
  uint64_t full_planes_;
  uint64_t last_pixel_bytes_;
};

// The fractals that are loaded along one axis of the matrix: repeats of a range, side by side.
struct Selection {
  uint64_t first;
  uint64_t step;  // From fractal to fractal. These three are in rows, or in blocks.
  uint64_t repeat_stride;
  uint64_t per_repeat;
  uint64_t count;

  uint64_t operator[](uint64_t i) const {
    return first + i / per_repeat * repeat_stride + i % per_repeat * step;
  }
};

struct WindowLoadPlan {
  static constexpr abi::Pipe pipe = abi::Pipe::kMte1;
  static constexpr Flow flow = Flow::kIndexed;
  WindowMatrix matrix;
  Selection rows;
  Selection blocks;
  abi::Address dst;
  FractalStrides strides;
  uint32_t padding;
  // A transposing load writes squares of this side, of which the matrix has `square_rows` down.
  // Squares of words are half a fractal. It is 0 for a plain load.
  uint32_t side;
  uint64_t square_rows;

  void Describe(Accesses& accesses) const {
    DescribeDestination(accesses);
    DescribeSource(accesses);
  }

  void DescribeDestination(Accesses& accesses) const {
    if (side == 0) {
      return accesses.Write("dst", Footprint(dst, rows.count * blocks.count * kFractalBytes),
                            kFractalBytes);
    }
    const uint64_t whole = blocks.count * side / kFractalRows;
    const uint64_t rest = blocks.count * side % kFractalRows;
    accesses.Write("dst",
                   Footprint(dst, kFractalBytes)
                       .Repeat(whole, strides.across_k)
                       .Repeat(square_rows, strides.along_k),
                   kFractalBytes);
    accesses.Write("dst",
                   Footprint(Advance(dst, whole * strides.across_k), rest * kBlockBytes)
                       .Repeat(square_rows, strides.along_k),
                   kFractalBytes);
  }

  // Windows overlap, so their runs are merged first.
  void DescribeSource(Accesses& accesses) const {
    std::vector<ByteRange> runs;
    const auto add = [&, exact = accesses.observed()](uint64_t, uint64_t begin, uint64_t bytes) {
      if (runs.empty() || (exact && begin != runs.back().end)) runs.push_back({begin, begin});
      runs.back() = {std::min(runs.back().begin, begin), std::max(runs.back().end, begin + bytes)};
    };
    for (uint64_t j = 0; j < blocks.count; ++j) {
      for (uint64_t i = 0; i < rows.count; ++i) matrix.ForEachRun(rows[i], blocks[j], add);
    }
    std::ranges::sort(runs, {}, &ByteRange::begin);
    for (size_t i = 0; i < runs.size();) {
      ByteRange merged = runs[i];
      for (++i; i < runs.size() && runs[i].begin <= merged.end; ++i) {
        merged.end = std::max(merged.end, runs[i].end);
      }
      accesses.Read("src", Footprint({Space::kL1, merged.begin}, merged.end - merged.begin));
    }
  }

  void Execute(Core& core) const {
    const std::byte* l1 = core.memory().At({Space::kL1, 0});
    alignas(64) std::byte gathered[kFractalBytes];
    for (uint64_t j = 0; j < blocks.count; ++j) {
      for (uint64_t i = 0; i < rows.count; ++i) {
        Place(Gather(l1, rows[i], blocks[j], gathered), i, j, core.memory().At(dst));
      }
    }
  }

  // Returns the fractal: in L1 if it lies there whole, as a plain matrix does, else in `buffer`.
  const std::byte* Gather(const std::byte* l1, uint64_t row, uint64_t block,
                          std::byte* buffer) const {
    const std::byte* fractal = nullptr;
    const auto start_buffer = [&] {
      FillWords(buffer, padding, kFractalBytes);
      return buffer;
    };
    matrix.ForEachRun(row, block, [&](uint64_t offset, uint64_t address, uint64_t bytes) {
      if (bytes == kFractalBytes) {
        fractal = l1 + address;
        return;
      }
      if (fractal == nullptr) fractal = start_buffer();
      std::memcpy(buffer + offset, l1 + address, bytes);
    });
    return fractal != nullptr ? fractal : start_buffer();
  }

  void Place(const std::byte* fractal, uint64_t i, uint64_t j, std::byte* to) const {
    if (side == 0) {
      CopyFractal(to + i * strides.across_k + j * strides.along_k, fractal);
      return;
    }
    to += j * side / kFractalRows * strides.across_k + j * side % kFractalRows * kBlockBytes;
    const uint64_t squares = kFractalRows / side;
    for (uint64_t square = 0; square < squares && i * squares + square < square_rows; ++square) {
      numeric::TransposeTile({8 * kBlockBytes / side, side, side, kBlockBytes, kBlockBytes},
                             fractal + square * side * kBlockBytes,
                             to + (i * squares + square) * strides.along_k);
    }
  }
};

void Validate(const abi::cube::WindowLoadInstruction& load, uint64_t boundary) {
  const uint32_t bits = abi::BitsOf(load.type);
  if ((load.transpose || load.dst.space == Space::kL0B) && bits != 16 && bits != 32) {
    Fail(Fault::kBadArgument, "only 16- and 32-bit elements transpose or go to L0B, not %s",
         NameOf(load.type));
  }
  const uint32_t per_block = ElementsPerBlock(load.type);
  const uint32_t rest = load.channels % per_block;
  const uint32_t fewest = bits == 4 ? 8 : 4;
  if (rest != 0 && (rest < fewest || !std::has_single_bit(rest))) {
    Fail(
        Fault::kBadArgument,
        "there are %u channels, but what is left over a multiple of %u must be a power of two, and "
        "at least %u",
        load.channels, per_block, fewest);
  }
  RequireMultiple("the first column", load.first_column, per_block);
  if (load.src.value % kBlockBytes != 0) {
    Fail(Fault::kMisaligned, "src is at L1 0x%x, not a multiple of %u", load.src.value,
         kBlockBytes);
  }
  if (boundary != 0) {
    RequireRange("the boundary", boundary, std::max<uint64_t>(kMinBoundary, load.src.value + 1),
                 UINT32_MAX);
  }
}

// The register may hold one element, or copies of it.
uint32_t PaddingWord(abi::Type type, uint64_t value) {
  if (abi::BitsOf(type) <= 8) return (value & 0xFF) * 0x01010101;
  return abi::BitsOf(type) == 16 ? (value & 0xFFFF) * 0x00010001 : static_cast<uint32_t>(value);
}

std::optional<WindowLoadPlan> PlanWindowLoad(Core& core,
                                             const abi::cube::WindowLoadInstruction& load) {
  RequireSpace("dst", load.dst, {Space::kL0A, Space::kL0B});
  RequireSpace("src", load.src, {Space::kL1});
  const auto map = RegisterAs<abi::cube::FeatureMapRegister>(
      core, load.second_feature_map ? Register::kFeatureMapB : Register::kFeatureMap);
  const auto repeat = RegisterAs<abi::cube::LoadRepeatRegister>(core, Register::kLoadRepeat);
  if (map.width == 0 || map.height == 0 || repeat.count == 0 || load.channels == 0 ||
      load.rows == 0 || load.columns == 0 || load.across.size == 0 || load.down.size == 0) {
    return std::nullopt;
  }
  const uint64_t boundary = core.registers()[Register::kLoadBoundary];
  Validate(load, boundary);

  const uint32_t per_block = ElementsPerBlock(load.type);
  const auto select = [&](uint64_t first, uint64_t step, uint64_t fractals, bool repeats) {
    return Selection{first, step, repeat.stride * step, fractals,
                     fractals * (repeats ? repeat.count : 1)};
  };
  WindowLoadPlan plan = {
      .matrix = WindowMatrix(load, map, boundary),
      .rows = select(load.first_row, kFractalRows, DivideUp(load.rows, kFractalRows),
                     repeat.along_columns == 0),
      .blocks = select(load.first_column / per_block, 1, DivideUp(load.columns, per_block),
                       repeat.along_columns != 0),
      .dst = load.dst,
      .strides = {},
      .padding = PaddingWord(load.type, core.registers()[Register::kLoadPadding]),
      .side = load.transpose || load.dst.space == Space::kL0B ? per_block : 0,
      .square_rows = 0};
  if (plan.side == 0) {
    plan.strides = LeftStrides(core.chip(), plan.rows.count, plan.blocks.count);
    return plan;
  }
  const uint64_t across_k = DivideUp(plan.blocks.count * per_block, kFractalRows);
  plan.square_rows = plan.rows.count * kFractalRows / per_block;
  if (load.dst.space == Space::kL0A) {
    plan.strides = LeftStrides(core.chip(), across_k, plan.square_rows);
  } else {
    plan.strides = RightStrides(across_k);
    // L0B is not padded to 16 along k.
    plan.square_rows -= (plan.rows.per_repeat * kFractalRows - load.rows) / per_block;
  }
  return plan;
}

}  // namespace
}  // namespace foothill::isa

void foothill::abi::cube::LoadWindows(const WindowLoadInstruction& load) {
  Enter(load.call, [&](Core& core) {
    core.RequireKind(CoreKind::kCube);
    if (const auto plan = isa::PlanWindowLoad(core, load)) isa::Issue(core, *plan);
  });
}
