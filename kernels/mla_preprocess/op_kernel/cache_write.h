// Vector stage: each token's normalised latent kv and rotated key go to its slot in the paged
// cache.
#pragma once

#include "rope.h"
#include "vector_unit.h"

namespace AtbOps::mla {

constexpr int32_t kNoSlot = -1;

// A wild slot could land in another tensor, where nothing would notice it.
__aicore__ inline void CheckSlots(const VectorUnit& unit, const GlobalTensor<int32_t>& slots,
                                  uint32_t cache_rows) {
  for (uint32_t token = unit.FirstToken(); token < unit.EndToken(); ++token) {
    const int32_t slot = slots.GetValue(token);
    if (slot == kNoSlot || static_cast<uint32_t>(slot) < cache_rows) continue;
#ifdef __FOOTHILL_CC__
    foothill::abi::Fail("slotmapping", foothill::abi::Fault::kOutOfBounds,
                        "token %u has slot %d, but the cache has %u rows", token, slot, cache_rows);
#else
    Trap();
#endif
  }
}

template <class T>
struct CacheWrite {
  CacheMode mode;
  GlobalTensor<int32_t> slots;
  GlobalTensor<T> gamma;
  Rope<T> rope;
  GlobalTensor<T> int8_scale;
  GM_ADDR kv_cache;
  GM_ADDR rope_cache;

  __aicore__ void Run(VectorUnit& unit, const Panels<T>& latent) const {
    if (unit.Idle()) return;
    const LocalTensor<float> values = unit.Row(0);
    const LocalTensor<float> gammas = unit.Row(3);
    unit.Load(gammas, Runs<T>{gamma, kLatentKv});
    for (uint32_t token = unit.FirstToken(); token < unit.EndToken(); ++token) {
      const int32_t slot = slots.GetValue(token);
      if (slot == kNoSlot) continue;

      // The key, which shares the last of these panels, comes along unused.
      unit.Load(values, latent.Of(token, 0, (kLatentKv + kRope) / kHead));
      unit.Normalize(values, gammas, unit.Row(1), kLatentKv);
      if (mode == CacheMode::kInt8Nz) {
        Muls(values, values, 1 / ScalarAt(int8_scale, 0), kLatentKv);
        unit.Store(RowOf(Global<int8_t>(kv_cache), slot, kLatentKv), values);
      } else {
        unit.Store(RowOf(Global<T>(kv_cache), slot, kLatentKv), values);
      }

      const GlobalTensor<T> keys =
          mode == CacheMode::kJoined ? Global<T>(kv_cache)[kLatentKv] : Global<T>(rope_cache);
      rope.Rotate(unit, token, latent.Of(token, kLatentKv, 1, kRope), RowOf(keys, slot, kRope));
    }
  }

 private:
  // In an NZ page, a row is one block in each strip.
  template <class Element>
  __aicore__ Runs<Element> RowOf(const GlobalTensor<Element>& cache, uint64_t slot,
                                 uint32_t width) const {
    if (mode == CacheMode::kJoined) return {cache[slot * (kLatentKv + kRope)], width};
    if (mode == CacheMode::kSplit) return {cache[slot * width], width};
    constexpr uint32_t kStrip = kPerBlock<Element>;
    const uint64_t row = slot % kNzPageRows;
    return {cache[(slot - row) * width + row * kStrip], kStrip, width / kStrip,
            kNzPageRows * kStrip};
  }
};

}  // namespace AtbOps::mla
