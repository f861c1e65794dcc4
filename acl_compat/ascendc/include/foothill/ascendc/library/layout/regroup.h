// Transpose with a tiling. Types 1 to 6 move B batches of N heads, each S rows by D columns,
// between the layouts of attention. The others permute the axes of a dense array.
#pragma once

#include "foothill/ascendc/library/layout/sizes.h"
#include "foothill/ascendc/library/layout/strided.h"
#include "foothill/ascendc/library/optional_scratch.h"
#include "foothill/ascendc/transpose.h"
#include "kernel_tiling/kernel_tiling.h"

namespace foothill::ascendc {

// Where each element lies. Rows and columns are padded to whole fractals in every layout.
class HeadLayouts {
 public:
  static constexpr uint32_t kSide = 16;

  enum class Layout {
    kFractalHeads,    // [B, N, D/16, S, 16]
    kFractalMerged,   // [B, N*D/16, S, 16]
    kFractalSwapped,  // [B, S, D/16, N, 16]
    kHeads,           // [B, N, S, D]
    kMerged,          // [B, S, N*D]
    kSwapped,         // [B, S, N, D]
  };

  HeadLayouts(uint32_t heads, uint32_t rows, uint32_t columns)
      : heads_(heads),
        rows_(rows),
        columns_(columns),
        width_(AscendC::AlignUp(columns_, kSide)),
        merged_width_(AscendC::AlignUp(heads_ * columns_, kSide)) {}

  uint32_t IndexOf(Layout layout, uint32_t b, uint32_t n, uint32_t s, uint32_t d) const {
    const uint32_t h = n * columns_ + d;
    switch (layout) {
      case Layout::kFractalHeads:
        return (b * heads_ + n) * rows_ * width_ + InFractals(s, d, rows_);
      case Layout::kFractalMerged:
        return b * rows_ * merged_width_ + InFractals(s, h, rows_);
      case Layout::kFractalSwapped:
        return (b * rows_ + s) * heads_ * width_ + InFractals(n, d, heads_);
      case Layout::kHeads:
        return ((b * heads_ + n) * rows_ + s) * width_ + d;
      case Layout::kMerged:
        return (b * rows_ + s) * merged_width_ + h;
      default:
        return ((b * rows_ + s) * heads_ + n) * width_ + d;
    }
  }

 private:
  static uint32_t InFractals(uint32_t row, uint32_t column, uint32_t rows) {
    return (column / kSide * rows + row) * kSide + column % kSide;
  }

  uint32_t heads_;
  uint32_t rows_;
  uint32_t columns_;
  uint32_t width_;
  uint32_t merged_width_;
};

// `type` is a TransposeType from 1 to 6.
inline void RegroupHeads(const StridedCopy& whole, const Scratch* scratch, uint32_t type,
                         const ConfusionTransposeTiling& tiling) {
  using Layout = HeadLayouts::Layout;
  constexpr uint32_t kSide = HeadLayouts::kSide;
  constexpr Layout kDestinations[] = {Layout::kSwapped,      Layout::kFractalSwapped,
                                      Layout::kFractalHeads, Layout::kHeads,
                                      Layout::kMerged,       Layout::kFractalMerged};
  const Layout to = kDestinations[type - 1];
  const Layout from = type == 3 || type == 4 ? Layout::kFractalMerged : Layout::kFractalHeads;
  const uint32_t batches = tiling.param1, heads = tiling.param2, columns = tiling.param3;
  const uint32_t rows =
      type <= 2 ? tiling.param4 : (type == 3 ? tiling.param7 : tiling.param6) * kSide;
  const uint32_t least = TransposeScratchBytes(type, whole.element_bytes);
  // The device spreads sixteen rows over all that the tiling was promised; the last may be short.
  const uint32_t planned = type <= 2 ? tiling.param6 * whole.element_bytes : least;
  if (planned < least) FailOnPlannedScratch(whole.call, least);
  ClaimOptionalScratch(whole.call, scratch,
                       {AscendC::Std::max(least, planned - planned / kSide), planned});

  const HeadLayouts layouts(heads, rows, columns);
  for (uint32_t head = 0; head < batches * heads; ++head) {
    const uint32_t n = head % heads;
    // A run of columns ends where a fractal does, of this head or of the merged axis.
    for (uint32_t d = 0, run = 0; d < columns; d += run) {
      const auto at = [&](Layout layout, uint32_t s) {
        return layouts.IndexOf(layout, head / heads, n, s, d);
      };
      run = AscendC::Std::min(kSide - AscendC::Std::max(d % kSide, (n * columns + d) % kSide),
                              columns - d);
      whole.From(at(to, 0), at(from, 0)).Copy({{run, 1, 1}, {rows, at(to, 1) - at(to, 0), kSide}});
    }
  }
}

// The types that only dav-3510 has, for an array of extents [n, h, w].
inline void PermuteAxes(const StridedCopy& whole, AscendC::TransposeType type, uint32_t n,
                        uint32_t h, uint32_t w) {
  using AscendC::TransposeType;
  if (type == TransposeType::TRANSPOSE_ND2ND_021) {
    whole.Copy({{h, 1, w}, {w, h, 1}, {n, h * w, h * w}});
  } else if (type == TransposeType::TRANSPOSE_ND2ND_102) {
    whole.Copy({{w, 1, 1}, {n, w, h * w}, {h, n * w, w}});
  } else if (type == TransposeType::TRANSPOSE_ND2ND_210) {
    whole.Copy({{n, 1, h * w}, {h, n, w}, {w, h * n, 1}});
  } else if (whole.element_bytes != 1 || h % 2 != 0 || w % abi::kBlockBytes != 0) {
    abi::Fail(whole.call, abi::Fault::kBadArgument,
              "the matrix is %u by %u with elements of %u bytes; to interleave it takes pairs of "
              "rows, whole blocks and single bytes",
              h, w, whole.element_bytes);
  } else {  // To [w/16, h/2, 16, 2].
    whole.Copy({{2, 1, w}, {16, 2, 1}, {h / 2, 32, 2 * w}, {w / 16, 16 * h, 16}});
  }
}

template <class T>
void TransposeByTiling(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src,
                       const Scratch* scratch, AscendC::TransposeType type,
                       const ConfusionTransposeTiling& tiling) {
  if (OnCubeCore()) return;
  const StridedCopy whole = StridedCopy::Of<call::LibraryTranspose>(dst, src, "Transpose");
  const auto number = static_cast<uint32_t>(type);
  if (number >= 13 && number <= 16 && OnDav3510()) {
    PermuteAxes(whole, type, tiling.param0, tiling.param1, tiling.param2);
    return Then();
  }
  if (number < 1 || number > 7) {
    abi::Fail(whole.call, abi::Fault::kBadArgument,
              "transposeType is %u; with a tiling this chip has types 1 to 7%s", number,
              OnDav3510() ? " and 13 to 16" : "");
  }
  RequireType(whole.call, cce::TypeOf<T>(), call::LibraryTranspose::kTypes);
  if (type != AscendC::TransposeType::TRANSPOSE_ND2ND_ONLY) {
    RegroupHeads(whole, scratch, number, tiling);
    return FinishCall();
  }
  const uint32_t rows = tiling.param1, columns = tiling.param2;
  // A block of columns is enough for the device, though the manual asks for 16.
  if (rows % HeadLayouts::kSide != 0 || columns * sizeof(T) % abi::kBlockBytes != 0) {
    abi::Fail(whole.call, abi::Fault::kBadArgument,
              "the matrix is %u by %u, and both must be multiples of 16", rows, columns);
  }
  abi::TransposeMatrices({whole.call, sizeof(T), 1, rows, columns, whole.dst, whole.src});
  Then();
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<uint8_t>& scratch, TransposeType type,
               const ConfusionTransposeTiling& tiling) {
  foothill::ascendc::TransposeByTiling(dst, src, &scratch, type, tiling);
}

template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, TransposeType type,
               const ConfusionTransposeTiling& tiling) {
  foothill::ascendc::TransposeByTiling(dst, src, nullptr, type, tiling);
}

template <class T>
void ConfusionTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                        const LocalTensor<uint8_t>& scratch, TransposeType type,
                        const ConfusionTransposeTiling& tiling) {
  Transpose(dst, src, scratch, type, tiling);
}

template <class T>
void ConfusionTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src, TransposeType type,
                        const ConfusionTransposeTiling& tiling) {
  Transpose(dst, src, type, tiling);
}

}  // namespace AscendC
