// What the driver turns on-chip pointers and per-core variables into.
#pragma once

#include <type_traits>

#include "runtime/abi/core.h"

namespace foothill::cce {

// Stands for `__gm__ T` and its like where a class is specialised on the qualifier.
template <abi::Space, class T>
struct InSpace;

// The middle step of a cast to an on-chip pointer. It makes a host pointer of an offset, and lets
// through what is one already.
template <abi::Space kSpace>
class OnChip {
 public:
  explicit OnChip(std::nullptr_t) {}

  template <class T>
  explicit OnChip(T* pointer) : OnChip(reinterpret_cast<uintptr_t>(pointer)) {}

  template <class Integer, class = std::enable_if_t<!std::is_pointer_v<std::decay_t<Integer>>>>
  explicit OnChip(const Integer& integer) {
    const auto address = static_cast<uint64_t>(integer);
    pointer_ = address > UINT32_MAX ? reinterpret_cast<void*>(address)
                                    : abi::OnChipPointer(kSpace, static_cast<uint32_t>(address));
  }

  template <class T>
  explicit operator T*() const {
    return static_cast<T*>(pointer_);
  }

 private:
  void* pointer_ = nullptr;
};

// A reinterpret_cast to a type whose qualifier the driver cannot see. No global address is as small
// as an offset, so on a vector core such a number is one into UB.
template <class To, class From>
To Reinterpret(From&& value) {
  if constexpr (std::is_pointer_v<To> && std::is_integral_v<std::remove_reference_t<From>>) {
    if (abi::CurrentCore().kind == abi::CoreKind::kVector) {
      return reinterpret_cast<To>(static_cast<void*>(OnChip<abi::Space::kUb>(value)));
    }
  }
  return reinterpret_cast<To>(value);
}

constexpr size_t AlignmentOf(abi::Space space) {
  if (space == abi::Space::kL0A || space == abi::Space::kL0B) return 512;
  return space == abi::Space::kUb || space == abi::Space::kL1 ? 32 : 64;
}

// The running core's storage for the variable `name`, which `key` identifies. Variables are placed
// from the top of their buffer downwards, clear of the tensors that kernels place from the bottom.
FOOTHILL_API void* PlaceOnChip(abi::Space space, const void* key, const char* name, size_t bytes,
                               size_t alignment);

// The dynamic UB that the launch asked for. It lies above the variables.
FOOTHILL_API void* DynamicUbStart();

template <class Storage>
inline char storage_key;

template <abi::Space kSpace, class Storage>
Storage& OnChipVariable(const char* name) {
  return *static_cast<Storage*>(
      PlaceOnChip(kSpace, &storage_key<Storage>, name, sizeof(Storage), alignof(Storage)));
}

template <class Array>
Array& DynamicUb() {
  return *static_cast<Array*>(DynamicUbStart());
}

// The running core's instance, initialized at its first use in each block.
template <class Storage>
Storage& BlockLocal() {
  struct Slot {
    Storage storage;
    bool initialized;
  };
  auto& slot = *static_cast<Slot*>(abi::CoreLocal(&storage_key<Storage>, sizeof(Slot)));
  if (!slot.initialized) {
    const Storage initial{};
    __builtin_memcpy(static_cast<void*>(&slot.storage), &initial, sizeof(initial));
    slot.initialized = true;
  }
  return slot.storage;
}

}  // namespace foothill::cce
