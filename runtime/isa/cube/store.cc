// The fixpipe: out of L0C, through ReLU and conversion, into either layout.
#include <span>

#include "runtime/isa/cube/fractal.h"
#include "runtime/isa/cube/piece.h"
#include "runtime/isa/cube/unit_flags.h"
#include "runtime/isa/issue.h"
#include "runtime/numeric/quantize.h"
#include "runtime/numeric/scratch.h"

namespace foothill::isa {
namespace {

using abi::Fault;
using abi::Register;
using abi::Space;
using abi::Type;
using abi::cube::ResultLayout;

constexpr uint32_t kMaxColumns = 4095;
constexpr uint32_t kMaxRowMajorRows = 8192;
constexpr uint32_t kScaleTableUnit = 128;
constexpr uint32_t kRowsAhead = 4;

// Some rows of the result, ready to be stored.
struct Band {
  const std::byte* data;
  uint64_t strip_stride;
  uint32_t first_row;
  uint32_t rows;
};

struct StorePlan {
  static constexpr abi::Pipe pipe = abi::Pipe::kFix;
  Flow flow;
  abi::cube::StoreInstruction store;
  numeric::Quantization quantization;
  abi::cube::FixpipeLayoutRegister batch;
  uint64_t scale;
  abi::Address scale_table;
  GlobalStore writer;

  bool in_rows() const { return store.layout == ResultLayout::kRows; }
  bool reads_scale_table() const { return store.scale_per_column && quantization.scaled(); }
  uint32_t strips() const { return DivideUp(store.columns, kStripColumns); }
  uint64_t element_bytes() const { return abi::BitsOf(store.dst_type) / 8; }
  uint64_t src_strip_stride() const { return uint64_t{store.src_stride} * kResultRowBytes; }
  uint64_t src_matrix_stride() const { return uint64_t{batch.src_stride} * kResultFractalBytes; }
  uint64_t dst_matrix_stride() const { return batch.dst_stride * element_bytes(); }

  // The destination is in groups of columns, each row after row. Plain rows are a single group.
  uint32_t group_columns() const {
    if (in_rows()) return store.columns;
    if (store.layout == ResultLayout::kHalfFractal) return kStripColumns / 2;
    return element_bytes() == 1 ? 2 * kStripColumns : kStripColumns;
  }
  uint64_t group_stride() const { return uint64_t{store.dst_stride} * kBlockBytes; }
  uint64_t RowStrideOf(uint32_t columns) const {
    return (in_rows() ? store.dst_stride : columns) * element_bytes();
  }

  Footprint Source(uint32_t first_strip, uint32_t count, uint32_t columns) const {
    return Footprint(Advance(store.src, first_strip * src_strip_stride()), columns * sizeof(float))
        .Repeat(store.rows, kResultRowBytes)
        .Repeat(count, src_strip_stride())
        .Repeat(batch.matrices, src_matrix_stride());
  }

  Footprint Destination(uint32_t first_group, uint32_t count, uint32_t columns) const {
    return Footprint(Advance(store.dst, first_group * group_stride()), columns * element_bytes())
        .Repeat(store.rows, RowStrideOf(columns))
        .Repeat(count, group_stride())
        .Repeat(batch.matrices, dst_matrix_stride());
  }

  void Describe(Accesses& accesses) const {
    const uint32_t whole_strips = store.columns / kStripColumns;
    accesses.Read("src", Source(0, whole_strips, kStripColumns), kResultRowBytes);
    accesses.Read("src", Source(whole_strips, 1, store.columns % kStripColumns), kResultRowBytes);
    if (reads_scale_table()) {
      accesses.Read("the table of scales", Footprint(scale_table, store.columns * sizeof(scale)));
    }
    const uint32_t groups = store.columns / group_columns();
    const uint32_t alignment = in_rows() ? writer.alignment() : kBlockBytes;
    accesses.Write("dst", Destination(0, groups, group_columns()), alignment);
    accesses.Write("dst", Destination(groups, 1, store.columns % group_columns()), alignment);
    accesses.set_manner(writer.manner());
  }

  void Execute(Core& core) const {
    const bool converts = store.relu || store.dst_type != store.src_type;
    const uint64_t band_strip_bytes = kFractalRows * kStripColumns * element_bytes();
    const uint32_t scale_strips = reads_scale_table() ? strips() : 1;
    std::byte* scratch =
        numeric::Scratch(scale_strips * sizeof(numeric::StripScales) + strips() * band_strip_bytes);
    auto* scales = reinterpret_cast<numeric::StripScales*>(scratch);
    auto* converted = reinterpret_cast<std::byte*>(scales + scale_strips);
    if (quantization.scaled()) DecodeScales(core.memory(), {scales, scale_strips});

    for (uint32_t matrix = 0; matrix < batch.matrices; ++matrix) {
      const std::byte* src = core.memory().At(store.src) + matrix * src_matrix_stride();
      std::byte* dst = core.memory().At(store.dst) + matrix * dst_matrix_stride();
      for (uint32_t row = 0; row < store.rows; row += kFractalRows) {
        Band band = {src + row * kResultRowBytes, src_strip_stride(), row,
                     std::min(kFractalRows, store.rows - row)};
        if (converts) {
          for (uint32_t strip = 0; strip < strips(); ++strip) {
            numeric::QuantizeStrip(quantization, scales[strip % scale_strips],
                                   band.data + strip * band.strip_stride,
                                   converted + strip * band_strip_bytes, band.rows);
          }
          band = {converted, band_strip_bytes, row, band.rows};
        }
        Write(band, dst);
      }
    }
  }

  void DecodeScales(const CoreMemory& memory, std::span<numeric::StripScales> scales) const {
    for (uint32_t column = 0; column < scales.size() * kStripColumns; ++column) {
      const uint64_t word = reads_scale_table() && column < store.columns
                                ? memory.At<uint64_t>(scale_table)[column]
                                : scale;
      scales[column / kStripColumns].Set(column % kStripColumns, word, store.dst_type);
    }
  }

  void Write(const Band& band, std::byte* dst) const {
    const uint64_t size = element_bytes();
    const uint32_t piece = store.layout == ResultLayout::kHalfFractal ? 8 : kStripColumns;
    for (uint32_t first = 0; first < store.columns; first += group_columns()) {
      const uint32_t columns = std::min(group_columns(), store.columns - first);
      const uint64_t row_stride = RowStrideOf(columns);
      std::byte* to = dst + first / group_columns() * group_stride() + band.first_row * row_stride;
      const std::byte* from =
          band.data + first / kStripColumns * band.strip_stride + first % kStripColumns * size;
      for (uint32_t row = 0; row < band.rows; ++row, to += row_stride) {
        if (in_rows()) PrefetchRows(to + kRowsAhead * row_stride, 1, 0, columns * size);
        for (uint32_t done = 0; done < columns; done += piece) {
          StorePiece(writer, to + done * size,
                     from + done / kStripColumns * band.strip_stride + row * kStripColumns * size,
                     std::min(piece, columns - done) * size);
        }
      }
    }
  }
};

void CheckTypes(const abi::cube::StoreInstruction& store) {
  const Type from = store.src_type;
  const Type to = store.dst_type;
  const bool narrows = abi::BitsOf(to) == 8 || to == Type::kF16 ||
                       to == (from == Type::kF32 ? Type::kBF16 : Type::kI16);
  if ((from != Type::kF32 && from != Type::kI32) ||
      !(narrows || (to == from && store.dst.space == Space::kGlobal))) {
    Fail(Fault::kBadArgument, "the fixpipe cannot turn %s into %s in %s", NameOf(from), NameOf(to),
         NameOf(store.dst.space));
  }
  if (store.layout == ResultLayout::kHalfFractal && to != Type::kF32) {
    Fail(Fault::kBadArgument, "channels split only for %s, not %s", NameOf(Type::kF32), NameOf(to));
  }
}

void CheckShape(const abi::cube::StoreInstruction& store) {
  RequireRange("n", store.columns, 0, kMaxColumns);
  RequireRange("the destination's stride", store.dst_stride, 1, UINT32_MAX);
  if (store.layout == ResultLayout::kRows) {
    RequireSpace("a row-major dst", store.dst, {Space::kGlobal});
    RequireRange("m", store.rows, 0, kMaxRowMajorRows);
  } else {
    RequireMultiple("n", store.columns,
                    store.layout == ResultLayout::kFractal ? kStripColumns : kStripColumns / 2);
  }
}

StorePlan PlanStore(const Core& core, const abi::cube::StoreInstruction& store) {
  const bool in_rows = store.layout == ResultLayout::kRows;
  const bool saturate = (core.registers()[Register::kControl] & abi::kControlKeepInfinities) == 0;
  const auto tables = RegisterAs<abi::cube::FixpipeConfigRegister>(core, Register::kFixpipeConfig);
  return {
      .flow = in_rows ? Flow::kIndexed : Flow::kElementwise,
      .store = store,
      .quantization = {store.src_type, store.dst_type, store.relu, saturate},
      .batch = in_rows
                   ? RegisterAs<abi::cube::FixpipeLayoutRegister>(core, Register::kFixpipeLayout)
                   : abi::cube::FixpipeLayoutRegister{1, 0, 0, 0},
      .scale = core.registers()[Register::kFixpipeScale],
      .scale_table = {Space::kFixpipe, uint64_t{tables.scales} * kScaleTableUnit},
      .writer = WriterFor(core, store.dst),
  };
}

}  // namespace
}  // namespace foothill::isa

void foothill::abi::cube::Store(const StoreInstruction& store) {
  Enter(store.call, [&](Core& core) {
    core.RequireKind(CoreKind::kCube);
    isa::RequireSpace("src", store.src, {Space::kL0C});
    isa::RequireSpace("dst", store.dst, {Space::kGlobal, Space::kL1});
    isa::CheckTypes(store);
    const isa::StorePlan plan = isa::PlanStore(core, store);
    if (store.rows == 0 || store.columns == 0 || plan.batch.matrices == 0) return;
    isa::CheckShape(store);
    isa::AwaitUnitFlags(core, Pipe::kFix, store.unit_flag,
                        plan.Source(0, plan.strips(), isa::kStripColumns));
    isa::Issue(core, plan);
  });
}
