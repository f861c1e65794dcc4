// Vector stage: RMS norm of each token's row, and its quantisation for a projection.
#pragma once

#include "vector_unit.h"

namespace AtbOps::mla {

template <class T>
struct NormQuant {
  GlobalTensor<T> gamma;
  GlobalTensor<T> beta;
  bool per_token;
  GlobalTensor<T> scale;  // This and the offset are for the whole tensor, unless per_token.
  GlobalTensor<int8_t> offset;

  // Each token's values lie `token_pitch` beyond those of the one before. `codes` is dense.
  __aicore__ void Run(VectorUnit& unit, const Runs<T>& of_token_0, uint32_t token_pitch,
                      const GlobalTensor<int8_t>& codes) const {
    if (unit.Idle()) return;
    const uint32_t count = of_token_0.count * of_token_0.length;
    const LocalTensor<float> values = unit.Row(0);
    const LocalTensor<float> work = unit.Row(1);
    const LocalTensor<float> gammas = unit.Row(2);
    const LocalTensor<float> betas = unit.Row(3);
    unit.Load(gammas, Runs<T>{gamma, count});
    unit.Load(betas, Runs<T>{beta, count});

    Runs<T> source = of_token_0;
    for (uint32_t token = unit.FirstToken(); token < unit.EndToken(); ++token) {
      source.first = of_token_0.first[token * token_pitch];
      unit.Load(values, source);
      unit.Normalize(values, gammas, work, count);
      Add(values, values, betas, count);
      if (per_token) {
        const float step = unit.LargestMagnitude(values, work, count) / 127;
        unit.SetScaleOf(token, step);
        Muls(values, values, 1 / step, count);
      } else {
        Muls(values, values, 1 / ScalarAt(scale, 0), count);
        Adds(values, values, ScalarAt(offset, 0), count);
      }
      unit.Store(Runs<int8_t>{codes[token * count], count}, values);
    }
  }
};

}  // namespace AtbOps::mla
