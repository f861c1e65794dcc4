// PhiloxRandom, of dav-3510: uniform numbers from a key and a counter.
#pragma once

#include "foothill/ascendc/library/scratch.h"
#include "foothill/ascendc/vector_call.h"
#include "runtime/abi/spread.h"

namespace AscendC {

inline constexpr uint16_t PHILOX_KEY_SIZE = 2;
inline constexpr uint16_t PHILOX_COUNTER_SIZE = 4;
using PhiloxKey = uint32_t[PHILOX_KEY_SIZE];
using PhiloxCounter = uint32_t[PHILOX_COUNTER_SIZE];

// Takes the first `column` of every `stride` numbers, `row` times, and stores them without gaps.
struct PhiloxRandomParams {
  uint32_t stride;
  uint32_t row;
  uint32_t column;
};

}  // namespace AscendC

namespace foothill::ascendc {

template <uint16_t kRounds, class T>
void DrawRandom(const AscendC::LocalTensor<T>& dst, const AscendC::PhiloxKey& key,
                const AscendC::PhiloxCounter& counter, const AscendC::PhiloxRandomParams& shape) {
  static_assert(kRounds == 7 || kRounds == 10, "Rounds must be 7 or 10");
  if (OnCubeCore()) return;
  abi::WriteRandom({call::PhiloxRandom::kName,
                    CheckedType<call::PhiloxRandom, T>(),
                    AddressOf(dst),
                    kRounds,
                    {key[0], key[1]},
                    {counter[0], counter[1], counter[2], counter[3]},
                    shape.row,
                    shape.column,
                    shape.stride / 4});
}

}  // namespace foothill::ascendc

namespace AscendC {

template <uint16_t kRounds = 7, class T>
void PhiloxRandom(const LocalTensor<T>& dst, const PhiloxKey& key, const PhiloxCounter& counter,
                  uint16_t count) {
  foothill::ascendc::DrawRandom<kRounds>(dst, key, counter, {0, 1, count});
}

template <uint16_t kRounds = 7, class T>
void PhiloxRandom(const LocalTensor<T>& dst, const PhiloxKey& key, const PhiloxCounter& counter,
                  const PhiloxRandomParams& params) {
  if (params.row == 0 || params.column == 0 || params.column % 4 != 0 || params.stride % 4 != 0 ||
      params.stride < params.column) {
    foothill::abi::Fail("PhiloxRandom", foothill::abi::Fault::kBadArgument,
                        "stride is %u, row %u and column %u; all must be positive, with stride and "
                        "column multiples of 4, and stride at least column",
                        params.stride, params.row, params.column);
  }
  foothill::ascendc::DrawRandom<kRounds>(dst, key, counter, params);
}

}  // namespace AscendC
