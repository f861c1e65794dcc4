// What the stages on a cube core share: the way from global memory, through L1, to the matrix unit
// and back. Each buffer is doubled, so that one tile is fetched while another is multiplied.
#pragma once

#include "handover.h"
#include "layout.h"

namespace AtbOps::mla {

constexpr uint32_t kFractalRows = 16;

// An ND matrix is row-major. An NZ one is cut into strips that are a block wide, each row-major.
template <class T>
struct Matrix {
  GlobalTensor<T> data;
  uint32_t rows;
  uint32_t pitch;  // Of the rows of an ND matrix.
  bool nz = false;
};

struct Tile {
  uint32_t row;
  uint32_t column;
  uint32_t rows;
  uint32_t columns;

  __aicore__ uint16_t RowFractals() const { return (rows + kFractalRows - 1) / kFractalRows; }
  __aicore__ uint16_t PaddedRows() const { return RowFractals() * kFractalRows; }
};

class CubeUnit {
 public:
  static constexpr uint32_t kOperandBytes = 32 * 1024;
  static constexpr uint32_t kMostColumns = 128;

  __aicore__ explicit CubeUnit(TPipe& pipe) {
    pipe.InitBuffer(left_l1_, 2, kOperandBytes);
    pipe.InitBuffer(right_l1_, 2, kOperandBytes);
    pipe.InitBuffer(left_, 2, kOperandBytes);
    pipe.InitBuffer(right_, 2, kOperandBytes);
    pipe.InitBuffer(sums_, 2, kTileRows * kMostColumns * sizeof(float));
    pipe.InitBuffer(bias_l1_, 1, kMostColumns * sizeof(int32_t));
    pipe.InitBuffer(bias_, kMostColumns * sizeof(int32_t));
    pipe.InitBuffer(scales_, kMostColumns * sizeof(uint64_t));
  }

  // From a matrix of [m][k].
  template <class T>
  __aicore__ LocalTensor<T> LoadLeft(const Matrix<T>& matrix, const Tile& tile) {
    return Load(left_l1_, left_, matrix, tile, Arrangement::kByRows);
  }
  // From a matrix of [n][k], whose strips are already in the order that L0B wants.
  template <class T>
  __aicore__ LocalTensor<T> LoadRightOfTransposed(const Matrix<T>& matrix, const Tile& tile) {
    return Load(right_l1_, right_, matrix, tile, Arrangement::kByStrips);
  }
  // From a matrix of [k][n].
  template <class T>
  __aicore__ LocalTensor<T> LoadRight(const Matrix<T>& matrix, const Tile& tile) {
    return Load(right_l1_, right_, matrix, tile, Arrangement::kByRowsTransposed);
  }

  template <class T>
  __aicore__ void FreeLeft(LocalTensor<T>& left) {
    left_.FreeTensor(left);
  }
  template <class T>
  __aicore__ void FreeRight(LocalTensor<T>& right) {
    right_.FreeTensor(right);
  }

  // The table needs no queue, as it is filled by the pipe that loads the operands. Call this before
  // loading those of the product that takes the bias, and at least three products after the last.
  __aicore__ LocalTensor<int32_t> LoadBias(const GlobalTensor<int32_t>& from, uint32_t count) {
    constexpr uint32_t kTableBlockBytes = 64;
    LocalTensor<int32_t> staged = bias_l1_.AllocTensor<int32_t>();
    DataCopy(staged, from, count);
    bias_l1_.EnQue(staged);
    staged = bias_l1_.DeQue<int32_t>();
    const LocalTensor<int32_t> table = bias_.Get<int32_t>();
    DataCopy(table, staged, DataCopyParams(1, count * sizeof(int32_t) / kTableBlockBytes, 0, 0));
    bias_l1_.FreeTensor(staged);
    return table;
  }

  // No queue leads from MTE2 to the fixpipe, so this uses plain flags.
  __aicore__ LocalTensor<uint64_t> LoadScales(const GlobalTensor<uint64_t>& from, uint32_t count) {
    const LocalTensor<uint64_t> scales = scales_.Get<uint64_t>();
    Order<HardEvent::FIX_MTE2>();
    DataCopy(scales, from, count);
    Order<HardEvent::MTE2_FIX>();
    return scales;
  }

  // Whole fractals of rows: a product with an m of 1 would take its left operand as a plain vector.
  __aicore__ static MmadParams Product(const Tile& result, uint32_t depth) {
    MmadParams params;
    params.m = result.PaddedRows();
    params.n = result.columns;
    params.k = depth;
    return params;
  }

  template <class Sum>
  __aicore__ LocalTensor<Sum> NewSum() {
    return sums_.AllocTensor<Sum>();
  }

  // Writes the tile's real rows, row-major, and frees `sum`. It takes scales if `conversion` does.
  template <class T, class Sum, class... Scales>
  __aicore__ void Store(const GlobalTensor<T>& to, uint32_t pitch, LocalTensor<Sum> sum,
                        const Tile& tile, QuantMode_t conversion, const Scales&... scales) {
    sums_.EnQue(sum);
    sum = sums_.DeQue<Sum>();
    FixpipeParamsV220 params(tile.columns, tile.rows, tile.PaddedRows(), pitch, false);
    params.quantPre = conversion;
    Fixpipe(to, sum, scales..., params);
    sums_.FreeTensor(sum);
  }

 private:
  enum class Arrangement { kByStrips, kByRows, kByRowsTransposed };

  // Makes an NZ matrix of the tile.
  template <class T>
  __aicore__ static void Fetch(const LocalTensor<T>& to, const Matrix<T>& from, const Tile& tile) {
    if (!from.nz) {
      DataCopy(to, from.data[uint64_t{tile.row} * from.pitch + tile.column],
               Nd2NzParams(1, tile.rows, tile.columns, 0, from.pitch, tile.PaddedRows(), 1, 0));
      return;
    }
    // A copy for each strip, since the gap between them can exceed the 16 bits of a stride.
    for (uint32_t column = 0; column < tile.columns; column += kPerBlock<T>) {
      const uint64_t strip = uint64_t{tile.column + column} * from.rows;
      DataCopy(to[column * tile.rows], from.data[strip + tile.row * kPerBlock<T>],
               tile.rows * kPerBlock<T>);
    }
  }

  template <class T, class L1, class L0>
  __aicore__ static LocalTensor<T> Load(L1& l1, L0& l0, const Matrix<T>& matrix, const Tile& tile,
                                        Arrangement arrangement) {
    LocalTensor<T> staged = l1.template AllocTensor<T>();
    Fetch(staged, matrix, tile);
    l1.EnQue(staged);
    staged = l1.template DeQue<T>();

    const LocalTensor<T> operand = l0.template AllocTensor<T>();
    const uint32_t strips = tile.columns / kPerBlock<T>;
    LoadData2DParams params;
    if (arrangement == Arrangement::kByStrips) {
      params.repeatTimes = strips * tile.RowFractals();
      params.srcStride = 1;
      LoadData(operand, staged, params);
    } else {
      params.repeatTimes = strips;
      params.srcStride = tile.RowFractals();
      params.ifTranspose = arrangement == Arrangement::kByRowsTransposed;
      for (; params.startIndex < tile.RowFractals(); ++params.startIndex) {
        LoadData(operand[params.startIndex * kFractalRows * tile.columns], staged, params);
      }
    }
    l0.EnQue(operand);
    l1.FreeTensor(staged);
    return l0.template DeQue<T>();
  }

  TQue<TPosition::A1, 1> left_l1_;
  TQue<TPosition::B1, 1> right_l1_;
  TQue<TPosition::A2, 1> left_;
  TQue<TPosition::B2, 1> right_;
  TQue<TPosition::CO1, 1> sums_;
  TQue<TPosition::C1, 1> bias_l1_;
  TBuf<TPosition::C2> bias_;
  TBuf<TPosition::C1> scales_;
};

}  // namespace AtbOps::mla
