// Vector stage, for an int8 cache only: q goes to int8 too, with a factor for each head.
#pragma once

#include "vector_unit.h"

namespace AtbOps::mla {

template <class T>
__aicore__ inline void QuantizeQueries(VectorUnit& unit, const Heads<T>& absorbed,
                                       const GlobalTensor<T>& factors,
                                       const Heads<int8_t>& result) {
  constexpr uint32_t kStep = VectorUnit::kChunk / kLatentKv;
  const LocalTensor<float> values = unit.Row(0);
  for (uint32_t token = unit.FirstToken(); token < unit.EndToken(); ++token) {
    for (uint32_t head = 0; head < result.heads; head += kStep) {
      const uint32_t count = Lesser(kStep, result.heads - head);
      unit.Load(values, Runs<T>{absorbed.At(token, head), count * kLatentKv});
      for (uint32_t i = 0; i < count; ++i) {
        Muls(values[i * kLatentKv], values[i * kLatentKv], ScalarAt(factors, head + i), kLatentKv);
      }
      unit.Store(Runs<int8_t>{result.At(token, head), count * kLatentKv}, values);
    }
  }
}

}  // namespace AtbOps::mla
