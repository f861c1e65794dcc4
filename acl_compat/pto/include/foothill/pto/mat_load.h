// The loads into L1 that are more than bursts of a tile's rows.
#pragma once

#include "foothill/pto/conv_tile.h"
#include "foothill/pto/global_tensor.h"
#include "runtime/abi/layout_move.h"
#include "runtime/abi/move.h"

namespace foothill::tiles {

template <class Global>
abi::Address StartOf(const Global& global) {
  return {abi::Space::kGlobal, reinterpret_cast<uintptr_t>(global.data())};
}

// From ND to NZ, or from DN to ZN. It takes what both the tensor and the valid region have.
template <class Mat, class Global>
void LoadStrips(const char* call, const Mat& dst, const Global& src) {
  constexpr bool kByRows = kIsNz<Mat>;
  constexpr uint32_t kSize = sizeof(typename Mat::DType);
  static_assert(
      Global::staticShape[0] == 1 && Global::staticShape[1] == 1 && Global::staticShape[2] == 1,
      "TLOAD: to become NZ or ZN, a tensor's first three extents must be a static 1");
  static_assert(kSize < 8 && Mat::SFractalSize == pto::TileConfig::fractalABSize,
                "TLOAD: to become NZ or ZN needs 512-byte boxes, and elements of at most 32 bits");
  const uint32_t rows = Smaller(dst.GetValidRow(), src.GetShape(3));
  const uint32_t cols = Smaller(dst.GetValidCol(), src.GetShape(4));
  constexpr uint64_t kBlock = abi::kBlockBytes;
  const auto line_bytes = static_cast<uint64_t>(src.GetStride(kByRows ? 3 : 4) * kSize);
  abi::MoveStrips({call, AddressOf(call, dst), StartOf(src), 1, kByRows ? rows : cols,
                   (kByRows ? cols : rows) * kSize, kBlock,
                   abi::MatrixStrides{0, kBlock, (kByRows ? Mat::Rows : Mat::Cols) * kBlock},
                   abi::MatrixStrides{0, line_bytes, kBlock}});
}

// The tile's shape is what is loaded, and its last two axes are dense in the tensor too.
template <class Conv, class Global>
void LoadConvTile(const char* call, const Conv& dst, const Global& src) {
  constexpr int kAxes = Conv::totalDimCount;
  constexpr uint64_t kSize = sizeof(typename Conv::DType);
  static_assert(Conv::Loc == pto::TileType::Mat && Conv::layout == Global::layout && kAxes >= 4,
                "TLOAD: a ConvTile must be in Mat, and have its tensor's layout and 4 to 6 axes");
  abi::MoveInstruction move(call, AddressOf(call, dst), StartOf(src),
                            ExtentOf(dst, kAxes - 2) * kSize);
  for (int axis = kAxes - 3; axis >= 0; --axis) {
    move.Repeat(dst.GetShape(axis), ExtentOf(dst, axis + 1) * kSize,
                src.GetStride(kAxes == 4 ? axis + 1 : axis) * kSize);
  }
  abi::Move(move);
}

}  // namespace foothill::tiles
