// Atomic operations of the scalar pipe on global memory. Each returns what was there before.
#pragma once

#include "foothill/ascendc/table.h"
#include "runtime/abi/sync.h"

namespace foothill::ascendc {

// Replaces the word with what `update` makes of it. Cores build locks and counters from these, so
// each orders what came before it ahead of the next on the same word.
template <class Call, class T, class Update>
T UpdateAtomically(T* address, Update update) {
  static_assert((Call::kTypes & SetOf(cce::TypeOf<T>())) != 0,
                "this atomic operation does not take the type");
  abi::CheckRange(Call::kName, {abi::Space::kGlobal, reinterpret_cast<uint64_t>(address)},
                  sizeof(T), sizeof(T));
  auto* const word = static_cast<T*>(abi::UncachedAccess(Call::kName, address, sizeof(T), true));
  abi::Release(Call::kName, word);
  T before;
  T after;
  __atomic_load(word, &before, __ATOMIC_RELAXED);
  do {
    after = update(before);
  } while (
      !__atomic_compare_exchange(word, &before, &after, true, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED));
  abi::Acquire(Call::kName, word);
  // A kernel that changes nothing is waiting for another core.
  if (after == before) abi::Yield();
  return before;
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T>
T AtomicAdd(T* address, T value) {
  return foothill::ascendc::UpdateAtomically<foothill::ascendc::call::AtomicAdd>(
      address, [=](T sum) {
        if constexpr (std::is_integral_v<T>) {
          __builtin_add_overflow(sum, value, &sum);  // Which wraps.
          return sum;
        } else {
          return sum + value;
        }
      });
}

template <class T>
T AtomicMax(T* address, T value) {
  return foothill::ascendc::UpdateAtomically<foothill::ascendc::call::AtomicMax>(
      address, [=](T before) { return before < value ? value : before; });
}

template <class T>
T AtomicMin(T* address, T value) {
  return foothill::ascendc::UpdateAtomically<foothill::ascendc::call::AtomicMin>(
      address, [=](T before) { return value < before ? value : before; });
}

template <class T>
T AtomicCas(T* address, T expected, T value) {
  return foothill::ascendc::UpdateAtomically<foothill::ascendc::call::AtomicCas>(
      address, [=](T before) { return before == expected ? value : before; });
}

template <class T>
T AtomicExch(T* address, T value) {
  return foothill::ascendc::UpdateAtomically<foothill::ascendc::call::AtomicExch>(
      address, [=](T) { return value; });
}

}  // namespace AscendC
