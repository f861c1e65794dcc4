// z = x + weight * y. The blocks take the tiles in turn.
#include "kernel_operator.h"
#include "weighted_sum_key.h"
#include "weighted_sum_tiling.h"

using namespace AscendC;

template <class T, bool kWeighted>
class WeightedSum {
 public:
  __aicore__ WeightedSum(GM_ADDR x, GM_ADDR y, GM_ADDR z, const WeightedSumTiling& tiling)
      : tiling_(tiling) {
    x_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(x));
    y_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(y));
    z_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(z));
    pipe_.InitBuffer(arriving_, 2, 2 * tiling.tile_elements * sizeof(T));
    pipe_.InitBuffer(leaving_, 2, tiling.tile_elements * sizeof(T));
  }

  __aicore__ void Process() {
    const uint64_t tile = tiling_.tile_elements;
    for (uint64_t at = GetBlockIdx() * tile; at < tiling_.elements; at += GetBlockNum() * tile) {
      ProcessTile(at, static_cast<uint32_t>(Std::min(tile, tiling_.elements - at)));
    }
  }

 private:
  __aicore__ void ProcessTile(uint64_t at, uint32_t count) {
    const DataCopyExtParams exact{1, static_cast<uint32_t>(count * sizeof(T)), 0, 0, 0};
    LocalTensor<T> in = arriving_.template AllocTensor<T>();
    DataCopyPad(in, x_[at], exact, DataCopyPadExtParams<T>{});
    DataCopyPad(in[tiling_.tile_elements], y_[at], exact, DataCopyPadExtParams<T>{});
    arriving_.EnQue(in);

    in = arriving_.template DeQue<T>();
    const LocalTensor<T> y = in[tiling_.tile_elements];
    LocalTensor<T> out = leaving_.template AllocTensor<T>();
    if constexpr (kWeighted) {
      Muls(y, y, static_cast<T>(tiling_.weight), count);
      PipeBarrier<PIPE_V>();
    }
    Add(out, in, y, count);
    leaving_.EnQue(out);
    arriving_.FreeTensor(in);

    out = leaving_.template DeQue<T>();
    DataCopyPad(z_[at], out, exact);
    leaving_.FreeTensor(out);
  }

  const WeightedSumTiling& tiling_;
  GlobalTensor<T> x_;
  GlobalTensor<T> y_;
  GlobalTensor<T> z_;
  TPipe pipe_;
  TQue<TPosition::VECIN, 1> arriving_;
  TQue<TPosition::VECOUT, 1> leaving_;
};

// The inputs, the outputs, the workspace and the tiling data. The build defines DTYPE_X.
template <bool kWeighted>
__global__ __aicore__ void weighted_sum(GM_ADDR x, GM_ADDR y, GM_ADDR z, GM_ADDR /*workspace*/,
                                        GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  REGISTER_TILING_DEFAULT(WeightedSumTiling);
  GET_TILING_DATA(data, tiling);
  WeightedSum<DTYPE_X, kWeighted>(x, y, z, data).Process();
}
