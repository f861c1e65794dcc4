// Loads and stores of one element of a tensor, by the scalar pipe.
#pragma once

#include "foothill/ascendc/traits.h"
#include "runtime/abi/core.h"

namespace foothill::ascendc {

// Where the byte or bytes that hold element `index` are, once the access has been checked.
template <class T>
T* ElementAt(const char* call, abi::Address base, uint64_t index, bool write) {
  const abi::Address address{base.space, base.value + BytesOfElements<T>(index)};
  return static_cast<T*>(abi::ScalarAccess(call, address, sizeof(T), write));
}

// Elements are copied as bytes, since kernels view one buffer as several types.
template <class T>
T LoadElement(const char* call, abi::Address base, uint64_t index) {
  std::remove_cv_t<T> value;
  __builtin_memcpy(static_cast<void*>(&value),
                   const_cast<decltype(&value)>(ElementAt<T>(call, base, index, false)), sizeof(T));
  if constexpr (AscendC::IsHalfByteDataType<T>()) {
    auto& byte = reinterpret_cast<uint8_t&>(value);
    byte = byte >> index % 2 * 4 & 0xF;
  }
  return value;
}

template <class T>
void StoreElement(const char* call, abi::Address base, uint64_t index, T value) {
  T* element = ElementAt<T>(call, base, index, true);
  if constexpr (AscendC::IsHalfByteDataType<T>()) {
    const unsigned shift = index % 2 * 4;
    const uint8_t other = *reinterpret_cast<uint8_t*>(element) & 0xF0 >> shift;
    auto& byte = reinterpret_cast<uint8_t&>(value);
    byte = static_cast<uint8_t>(other | (byte & 0xF) << shift);
  }
  __builtin_memcpy(static_cast<void*>(element), &value, sizeof(T));
}

}  // namespace foothill::ascendc
