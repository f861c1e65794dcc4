// Transpose for attention: moves B batches of N heads, each S rows by D columns, between layouts.
#pragma once

#include "foothill/ascendc/library/layout/sizes.h"
#include "foothill/ascendc/library/scratch.h"
#include "foothill/ascendc/transpose.h"
#include "kernel_tiling/kernel_tiling.h"
#include "runtime/abi/move.h"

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

  explicit HeadLayouts(const uint32_t extents[4])
      : heads_(extents[1]),
        rows_(AscendC::AlignUp(extents[2], kSide)),
        columns_(extents[3]),
        width_(AscendC::AlignUp(columns_, kSide)),
        merged_width_(AscendC::AlignUp(heads_ * columns_, kSide)) {}

  uint32_t rows() const { return rows_; }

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

// `scene` is a TransposeType from 1 to 6.
template <class T>
void RegroupHeads(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src,
                  uint32_t scene, const uint32_t extents[4]) {
  using Layout = HeadLayouts::Layout;
  constexpr Layout kDestinations[] = {Layout::kSwapped,      Layout::kFractalSwapped,
                                      Layout::kFractalHeads, Layout::kHeads,
                                      Layout::kMerged,       Layout::kFractalMerged};
  const Layout to = kDestinations[scene - 1];
  const Layout from = scene == 3 || scene == 4 ? Layout::kFractalMerged : Layout::kFractalHeads;
  const HeadLayouts layouts(extents);
  // Heads that start inside a fractal of the merged axis have to move an element at a time.
  const uint32_t run = scene <= 2 || extents[3] % HeadLayouts::kSide == 0 ? HeadLayouts::kSide : 1;
  if (run == 1) OrderPipes("Transpose", kPipeV, kPipeS);
  for (uint32_t head = 0; head < extents[0] * extents[1]; ++head) {
    for (uint32_t d = 0; d < extents[3]; d += run) {
      const auto at = [&](Layout layout, uint32_t s) {
        return layouts.IndexOf(layout, head / extents[1], head % extents[1], s, d);
      };
      if (run == 1) {
        for (uint32_t s = 0; s < layouts.rows(); ++s)
          dst.SetValue(at(to, s), src.GetValue(at(from, s)));
        continue;
      }
      abi::MoveInstruction move("Transpose", AddressOf(dst[at(to, 0)]), AddressOf(src[at(from, 0)]),
                                run * sizeof(T));
      move.Repeat(layouts.rows(), (at(to, 1) - at(to, 0)) * sizeof(T), run * sizeof(T));
      abi::Move(move);
    }
  }
  if (run == 1) OrderPipes("Transpose", kPipeS, kPipeV);
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<uint8_t>& scratch, TransposeType type,
               const ConfusionTransposeTiling& tiling) {
  using namespace foothill::ascendc;
  if (OnCubeCore()) return;
  CheckedType<call::LibraryTranspose, T>();
  const auto scene = static_cast<uint32_t>(type);
  if (scene < 1 || scene > 7) {
    foothill::abi::Fail("Transpose", foothill::abi::Fault::kBadArgument,
                        "transposeType is %u; with a tiling this chip has types 1 to 7", scene);
  }
  RequireScratch("Transpose", scratch, TransposeScratchBytes(scene, sizeof(T)));
  if (type != TransposeType::TRANSPOSE_ND2ND_ONLY) {
    const uint32_t extents[] = {tiling.param0, tiling.param1, tiling.param2, tiling.param3};
    return RegroupHeads(dst, src, scene, extents);
  }
  const uint32_t rows = tiling.param0, columns = tiling.param1;
  if (rows % BLOCK_CUBE != 0 || columns % BLOCK_CUBE != 0) {
    foothill::abi::Fail("Transpose", foothill::abi::Fault::kBadArgument,
                        "the matrix is %u by %u, and both must be multiples of 16", rows, columns);
  }
  foothill::abi::TransposeMatrices(
      {"Transpose", sizeof(T), 1, rows, columns, AddressOf(dst), AddressOf(src)});
}

template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, TransposeType type,
               const ConfusionTransposeTiling& tiling) {
  const bool needs_none = type == TransposeType::TRANSPOSE_ND2ND_ONLY;
  Transpose(dst, src, needs_none ? LocalTensor<uint8_t>() : foothill::ascendc::StackScratch(), type,
            tiling);
}

}  // namespace AscendC
