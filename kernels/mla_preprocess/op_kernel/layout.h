// How the stages address global memory.
#pragma once

#include "kernel_operator.h"
#include "tiling/mla_preprocess_tilingdata.h"

namespace AtbOps::mla {

using namespace AscendC;

template <class T>
__aicore__ inline GlobalTensor<T> Global(GM_ADDR address) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
  return tensor;
}

// The elements in a block of 32 bytes, which is also the width of a strip of an NZ matrix.
template <class T>
constexpr uint32_t kPerBlock = 32 / sizeof(T);

__aicore__ inline uint32_t Lesser(uint32_t a, uint32_t b) { return a < b ? a : b; }

// Evenly spaced runs of elements, which lie end to end once they are in UB.
template <class T>
struct Runs {
  GlobalTensor<T> first;
  uint32_t length;
  uint32_t count = 1;
  uint32_t pitch = 0;  // From the start of one run to that of the next.
};

// The result of a projection, as [panel][token][kHead]. Each head of the queries is thus a matrix
// whose pitch fits the 16 bits of a copy into L1, however many heads there are.
template <class T>
struct Panels {
  GlobalTensor<T> data;
  uint32_t tokens;

  __aicore__ GlobalTensor<T> At(uint32_t token, uint32_t column) const {
    return data[(uint64_t{column / kHead} * tokens + token) * kHead + column % kHead];
  }

  // `length` columns from `column` on, and the same in the next panels.
  __aicore__ Runs<T> Of(uint32_t token, uint32_t column, uint32_t panels,
                        uint32_t length = kHead) const {
    return {At(token, column), length, panels, tokens * kHead};
  }
};

// A tensor of [token][head][width], or some of its columns.
template <class T>
struct Heads {
  GlobalTensor<T> data;
  uint32_t heads;
  uint32_t width;

  __aicore__ GlobalTensor<T> At(uint32_t token, uint32_t head) const {
    return data[(uint64_t{token} * heads + head) * width];
  }

  __aicore__ Runs<T> Of(uint32_t token, uint32_t head, uint32_t count, uint32_t length) const {
    return {At(token, head), length, count, width};
  }
};

}  // namespace AtbOps::mla
