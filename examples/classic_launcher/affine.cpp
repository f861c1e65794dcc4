#include "affine_tiling.h"
#include "kernel_operator.h"

// The blocks take tiles in turn. The last tile may be short.
extern "C" __global__ __aicore__ void affine(GM_ADDR x, GM_ADDR y, AffineTiling tiling) {
  using namespace AscendC;
  GlobalTensor<float> source, target;
  source.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x), tiling.count);
  target.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y), tiling.count);

  TPipe pipe;
  TQue<TPosition::VECIN, 1> inputs;
  TQue<TPosition::VECOUT, 1> outputs;
  pipe.InitBuffer(inputs, 2, TILE_LENGTH * sizeof(float));
  pipe.InitBuffer(outputs, 2, TILE_LENGTH * sizeof(float));

  const uint32_t step = GetBlockNum() * TILE_LENGTH;
  for (uint32_t first = GetBlockIdx() * TILE_LENGTH; first < tiling.count; first += step) {
    const uint32_t length = tiling.count - first < TILE_LENGTH ? tiling.count - first : TILE_LENGTH;
    LocalTensor<float> in = inputs.AllocTensor<float>();
    DataCopy(in, source[first], length);
    inputs.EnQue(in);

    in = inputs.DeQue<float>();
    LocalTensor<float> out = outputs.AllocTensor<float>();
    Muls(out, in, tiling.scale, length);
    PipeBarrier<PIPE_V>();
    Adds(out, out, tiling.shift, length);
    outputs.EnQue(out);
    inputs.FreeTensor(in);

    out = outputs.DeQue<float>();
    DataCopy(target[first], out, length);
    outputs.FreeTensor(out);
  }
}
