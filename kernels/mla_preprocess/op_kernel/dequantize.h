// Vector stage: turns a projection's int32 sums into T. The fixpipe can do this itself only for
// half, and only with scales that are the same for every token.
#pragma once

#include "handover.h"
#include "vector_unit.h"

namespace AtbOps::mla {

template <class T>
__aicore__ inline void Dequantize(VectorUnit& unit, const Panels<int32_t>& sums, uint32_t columns,
                                  const GlobalTensor<float>& descale, bool per_token,
                                  const Panels<T>& result) {
  if (unit.Idle()) return;
  constexpr uint32_t kStep = VectorUnit::kChunk / kHead * kHead;
  const LocalTensor<float> values = unit.Row(0);
  const LocalTensor<float> scales = unit.Row(1);
  for (uint32_t column = 0; column < columns; column += kStep) {
    const uint32_t count = Lesser(kStep, columns - column);
    unit.Load(scales, Runs<float>{descale[column], count});
    for (uint32_t token = unit.FirstToken(); token < unit.EndToken(); ++token) {
      unit.Load(values, sums.Of(token, column, count / kHead));
      Mul(values, values, scales, count);
      if (per_token) Muls(values, values, unit.ScaleOf(token), count);
      unit.Store(result.Of(token, column, count / kHead), values);
    }
  }
  // This core's next stage reads the result back.
  Order<HardEvent::MTE3_MTE2>();
}

}  // namespace AtbOps::mla
