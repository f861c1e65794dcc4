// Cube stage: each head's plain values times its own matrix of wuk, [kPlain][kLatentKv]. Attention
// can then take the cached latent kv as it is.
#pragma once

#include "cube_unit.h"

namespace AtbOps::mla {

template <class T>
__aicore__ inline void Absorb(CubeUnit& unit, const Panels<T>& queries, const GlobalTensor<T>& wuk,
                              bool wuk_is_nz, const Heads<T>& result) {
  constexpr QuantMode_t kToT =
      IsSameType<T, half>::value ? QuantMode_t::F322F16 : QuantMode_t::F322BF16;
  const uint32_t row_tiles = (queries.tokens + kTileRows - 1) / kTileRows;
  for (uint32_t index = GetBlockIdx(); index < result.heads * row_tiles; index += GetBlockNum()) {
    const uint32_t head = index / row_tiles;
    const uint32_t row = index % row_tiles * kTileRows;
    const Matrix<T> plain{queries.At(0, head * kHead), queries.tokens, kHead};
    const Matrix<T> weights{wuk[uint64_t{head} * kPlain * kLatentKv], kPlain, kLatentKv, wuk_is_nz};

    // The whole depth fits in one product, and the left operand stays for all the columns.
    Tile tile{row, 0, Lesser(kTileRows, queries.tokens - row), CubeUnit::kMostColumns};
    LocalTensor<T> left = unit.LoadLeft(plain, {row, 0, tile.rows, kPlain});
    for (; tile.column < kLatentKv; tile.column += tile.columns) {
      LocalTensor<T> right = unit.LoadRight(weights, {0, tile.column, kPlain, tile.columns});
      const LocalTensor<float> sum = unit.NewSum<float>();
      Mmad(sum, left, right, CubeUnit::Product(tile, kPlain));
      unit.FreeRight(right);
      unit.Store(result.At(row, head)[tile.column], result.heads * result.width, sum, tile, kToT);
    }
    unit.FreeLeft(left);
  }
}

}  // namespace AtbOps::mla
