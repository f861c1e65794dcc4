// Sum: adds up each row of a matrix.
#pragma once

#include "foothill/ascendc/library/reduce/sizes.h"
#include "foothill/ascendc/library/scratch.h"
#include "foothill/ascendc/reduce.h"

namespace AscendC {

struct SumParams {
  uint32_t outter = 1;  // Rows.
  uint32_t inner;       // Elements from one row to the next: whole blocks.
  uint32_t n;           // Elements that count in each row.
};

template <class T, int32_t kAxis = -1, bool kReuseSource = false, bool kBasicBlock = false>
void Sum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
         const SumParams& params) {
  using namespace foothill::ascendc;
  if (OnCubeCore()) return;
  CheckedType<call::Sum, T>();
  if (params.n == 0 || params.n > params.inner || params.inner * sizeof(T) % ONE_BLK_SIZE != 0) {
    foothill::abi::Fail("Sum", foothill::abi::Fault::kBadArgument,
                        "n is %u and inner %u; n must be from 1 to inner, and inner whole blocks",
                        params.n, params.inner);
  }
  RequireScratch("Sum", scratch, SumScratchBytes(params.n, sizeof(T)));
  constexpr uint32_t kLanes = ONE_REPEAT_BYTE_SIZE / sizeof(T);
  const LocalTensor<T> partial = scratch.ReinterpretCast<T>();
  const uint32_t repeats = DivCeil(params.n, kLanes);
  for (uint32_t row = 0; row < params.outter; ++row) {
    for (uint32_t repeat = 0; repeat < repeats;) {
      const uint32_t left = params.n - repeat * kLanes;
      const uint32_t batch =
          left < kLanes ? 1 : Std::min(left / kLanes, uint32_t{MAX_REPEAT_TIMES});
      WholeReduceSum(partial[repeat], src[row * params.inner + repeat * kLanes],
                     Std::min(left, kLanes), batch, 1, 1, DEFAULT_REPEAT_STRIDE);
      repeat += batch;
    }
    Then();
    ReduceSum(dst[row], partial, partial, repeats);
    Then();
  }
}

template <class T, int32_t kAxis = -1, bool kReuseSource = false, bool kBasicBlock = false>
void Sum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const SumParams& params) {
  Sum(dst, src, foothill::ascendc::StackScratch(), params);
}

}  // namespace AscendC
