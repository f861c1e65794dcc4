// Vector stage: the rotary embedding, v * cos + concat(-v[32:], v[:32]) * sin.
#pragma once

#include "vector_unit.h"

namespace AtbOps::mla {

template <class T>
struct Rope {
  GlobalTensor<T> sin;  // Each is [token][kRope].
  GlobalTensor<T> cos;

  // Rotates each run of kRope values by the token's angles. It uses the unit's first three rows.
  __aicore__ void Rotate(VectorUnit& unit, uint32_t token, const Runs<T>& from,
                         const Runs<T>& to) const {
    constexpr uint32_t kHalf = kRope / 2;
    const LocalTensor<float> values = unit.Row(0);
    const LocalTensor<float> swapped = unit.Row(1);
    const LocalTensor<float> sines = unit.Row(2);
    const LocalTensor<float> cosines = sines[kRope];
    unit.Load(values, from);
    unit.Load(sines, Runs<T>{sin[token * kRope], kRope});
    unit.Load(cosines, Runs<T>{cos[token * kRope], kRope});
    Muls(sines, sines, -1.0f, kHalf);

    // A run is one repeat. A repeat stride of 0 gives each run the same angles.
    constexpr uint8_t kRunBlocks = kRope / kPerBlock<float>;
    const BinaryRepeatParams each_run(1, 1, 1, kRunBlocks, kRunBlocks, 0);
    const auto runs = static_cast<uint8_t>(from.count);
    Mul(swapped, values[kHalf], sines, kHalf, runs, each_run);
    Mul(swapped[kHalf], values, sines[kHalf], kHalf, runs, each_run);
    Mul(values, values, cosines, kRope, runs, each_run);
    Add(values, values, swapped, from.count * kRope);
    unit.Store(to, values);
  }

  __aicore__ void RotateQueries(VectorUnit& unit, const Panels<T>& queries,
                                const Heads<T>& result) const {
    constexpr uint32_t kStep = VectorUnit::kChunk / kRope;
    for (uint32_t token = unit.FirstToken(); token < unit.EndToken(); ++token) {
      for (uint32_t head = 0; head < result.heads; head += kStep) {
        const uint32_t count = Lesser(kStep, result.heads - head);
        Rotate(unit, token, queries.Of(token, head * kHead + kPlain, count, kRope),
               result.Of(token, head, count, kRope));
      }
    }
  }
};

}  // namespace AtbOps::mla
