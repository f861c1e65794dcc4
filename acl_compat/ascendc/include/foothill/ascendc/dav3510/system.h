// What dav-3510 adds to the questions about a core, and to the helpers for single numbers.
#pragma once

#include "foothill/ascendc/flags.h"
#include "foothill/ascendc/global_tensor.h"
#include "foothill/ascendc/scalar.h"
#include "foothill/ascendc/system.h"

namespace AscendC {

constexpr uint32_t GetUBSizeInBytes() { return TOTAL_UB_SIZE; }
inline uint32_t GetRuntimeUBSize() { return TOTAL_UB_SIZE; }

// It only passes time, between two barriers.
template <int kCount = 1>
void Nop() {
  if (kCount > 0) foothill::abi::PipeBarrier("Nop", foothill::abi::Pipe::kAll);
}

// Marks for the vendor's profiler.
template <pipe_t, uint16_t>
void MarkStamp() {}
template <pipe_t>
void MarkStamp(uint16_t /*index*/) {}

// L2 is coherent, so a mode changes no result. Each is kept as its difference from the default.
template <CacheRwMode kAccess, CacheMode kMode>
void SetScalarCacheMode() {
  uint8_t(&modes)[2] = foothill::ascendc::State().scalar_cache_modes;
  constexpr uint8_t kKept =
      static_cast<int>(kMode) ^ static_cast<int>(CacheMode::CACHE_MODE_NORMAL);
  if (kAccess != CacheRwMode::WRITE) modes[0] = kKept;
  if (kAccess != CacheRwMode::READ) modes[1] = kKept;
}

template <CacheRwMode kAccess>
CacheMode GetScalarCacheMode() {
  const uint8_t kept = foothill::ascendc::State().scalar_cache_modes[kAccess == CacheRwMode::WRITE];
  return static_cast<CacheMode>(kept ^ static_cast<int>(CacheMode::CACHE_MODE_NORMAL));
}

// Widens a short or narrow float. Of two 4-bit values it takes the first.
#define FOOTHILL_WIDEN(name)                                                                   \
  template <class T, class U = float,                                                          \
            class = std::enable_if_t<SupportType<T, bfloat16_t, hifloat8_t, fp8_e5m2_t,        \
                                                 fp8_e4m3fn_t, fp4x2_e1m2_t, fp4x2_e2m1_t>()>> \
  constexpr U name(T value) {                                                                  \
    return static_cast<float>(value);                                                          \
  }
FOOTHILL_WIDEN(Cast)
FOOTHILL_WIDEN(ToFloat)
#undef FOOTHILL_WIDEN

}  // namespace AscendC
