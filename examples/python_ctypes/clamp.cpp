#include "kernel_operator.h"

struct Bounds {
  float low;
  float high;
};

// Each block clamps one row of `width` floats. A row must fit the unified buffer, in whole 32-byte
// blocks.
extern "C" __global__ __aicore__ void clamp(__gm__ float* rows, uint32_t width, Bounds bounds) {
  using namespace AscendC;
  GlobalTensor<float> row;
  row.SetGlobalBuffer(rows + GetBlockIdx() * width, width);
  TPipe pipe;
  TBuf<TPosition::VECCALC> buffer;
  pipe.InitBuffer(buffer, width * sizeof(float));
  const LocalTensor<float> values = buffer.Get<float>();

  // With no queue, flags order the pipes.
  DataCopy(values, row, width);
  SetFlag<HardEvent::MTE2_V>(EVENT_ID0);
  WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);
  Maxs(values, values, bounds.low, width);
  PipeBarrier<PIPE_V>();
  Mins(values, values, bounds.high, width);
  SetFlag<HardEvent::V_MTE3>(EVENT_ID0);
  WaitFlag<HardEvent::V_MTE3>(EVENT_ID0);
  DataCopy(row, values, width);
}
