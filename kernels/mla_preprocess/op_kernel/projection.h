// Cube stage: the int8 product of the tokens' codes and a weight matrix of [column][depth].
#pragma once

#include "cube_unit.h"

namespace AtbOps::mla {

struct Projection {
  GlobalTensor<int8_t> codes;
  Matrix<int8_t> weights;
  uint32_t tile_columns;
  bool has_bias;
  GlobalTensor<int32_t> bias;
  GlobalTensor<uint64_t> descale;  // Only for a result in half.

  // The fixpipe can scale each column on the way to half. An int32 result holds the plain sums.
  template <class Result>
  __aicore__ void Run(CubeUnit& unit, const Panels<Result>& result) const {
    const uint32_t row_tiles = (result.tokens + kTileRows - 1) / kTileRows;
    const uint32_t tiles = row_tiles * (weights.rows / tile_columns);
    // Cores that run side by side take the same columns, and so share those weights in L2.
    for (uint32_t index = GetBlockIdx(); index < tiles; index += GetBlockNum()) {
      const uint32_t row = index % row_tiles * kTileRows;
      const Tile tile{row, index / row_tiles * tile_columns, Lesser(kTileRows, result.tokens - row),
                      tile_columns};
      const LocalTensor<int32_t> sum = Multiply(unit, tile, result.tokens);
      const GlobalTensor<Result> to = result.At(tile.row, tile.column);
      if constexpr (IsSameType<Result, half>::value) {
        unit.Store(to, kHead, sum, tile, QuantMode_t::VDEQF16,
                   unit.LoadScales(descale[tile.column], tile.columns));
      } else {
        unit.Store(to, kHead, sum, tile, QuantMode_t::NoQuant);
      }
    }
  }

 private:
  __aicore__ LocalTensor<int32_t> Multiply(CubeUnit& unit, const Tile& tile,
                                           uint32_t tokens) const {
    constexpr uint32_t kStep = CubeUnit::kOperandBytes / kTileRows;
    // With fewer fractals, a product can read the sum before the one ahead of it has written it.
    constexpr uint32_t kFractalsThatHideLatency = 10;
    const bool small = tile.RowFractals() * tile.columns / kFractalRows < kFractalsThatHideLatency;

    const uint32_t depth = weights.pitch;
    const Matrix<int8_t> activations{codes, tokens, depth};
    const LocalTensor<int32_t> sum = unit.NewSum<int32_t>();
    LocalTensor<int32_t> bias_table;
    if (has_bias) bias_table = unit.LoadBias(bias[tile.column], tile.columns);

    MmadParams params = CubeUnit::Product(tile, kStep);
    for (uint32_t k = 0; k < depth; k += kStep) {
      LocalTensor<int8_t> left = unit.LoadLeft(activations, {tile.row, k, tile.rows, kStep});
      LocalTensor<int8_t> right =
          unit.LoadRightOfTransposed(weights, {tile.column, k, tile.columns, kStep});
      params.cmatrixInitVal = k == 0 && !has_bias;
      if (k == 0 && has_bias) {
        Mmad(sum, left, right, bias_table, params);
      } else {
        Mmad(sum, left, right, params);
      }
      if (small) PipeBarrier<PIPE_M>();
      unit.FreeLeft(left);
      unit.FreeRight(right);
    }
    return sum;
  }
};

}  // namespace AtbOps::mla
