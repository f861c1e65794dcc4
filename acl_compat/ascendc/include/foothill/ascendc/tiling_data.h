// How a kernel reads its tiling data and key. An operator's build may generate these macros itself,
// and then its own definitions stand.
#pragma once

#include <initializer_list>
#include <type_traits>

#include "runtime/abi/core.h"

namespace foothill::ascendc {

// Copies what lies `offset` bytes into the tiling data.
template <class T>
void ReadTiling(const char* call, T& copy, const volatile void* data, size_t offset = 0) {
  const abi::Address address{abi::Space::kGlobal, reinterpret_cast<uintptr_t>(data) + offset};
  __builtin_memcpy(static_cast<void*>(&copy), abi::ScalarAccess(call, address, sizeof(T), false),
                   sizeof(T));
}

// Copies a part of the tiling data, given itself or by a pointer to it.
template <class T, class Part>
void CopyTiling(T& copy, const Part& part) {
  if constexpr (std::is_pointer_v<Part>) {
    __builtin_memcpy(static_cast<void*>(&copy), part, sizeof(T));
  } else {
    CopyTiling(copy, &part);
  }
}

inline bool TilingKeyIsAmong(uint64_t key, std::initializer_list<uint64_t> keys) {
  bool found = false;
  for (uint64_t listed : keys) found |= listed == key;
  return found;
}

}  // namespace foothill::ascendc

// The vendor's compiler provides this, with which a constant tiling is written as its bytes.
template <class T>
constexpr T convert_from_bytes(const uint8_t* bytes) {
  struct {
    uint8_t bytes[sizeof(T)];
  } copy = {};
  for (size_t i = 0; i < sizeof(T); ++i) copy.bytes[i] = bytes[i];
  return __builtin_bit_cast(T, copy);
}

#ifndef TILING_KEY_VAR
#define TILING_KEY_VAR (::foothill::abi::CurrentCore().tiling_key)
#endif
#define TILING_KEY_IS(key) (TILING_KEY_VAR == static_cast<uint64_t>(key))
#define TILING_KEY_LIST(...) (::foothill::ascendc::TilingKeyIsAmong(TILING_KEY_VAR, {__VA_ARGS__}))

// These tell the vendor's compiler how large the data is, which matters to nothing here.
#define REGISTER_TILING_FOR_TILINGKEY(condition, type)
#define REGISTER_NONE_TILING

#ifdef GET_TILING_DATA
#define REGISTER_TILING_DEFAULT(type)
#else
// GET_TILING_DATA must follow it, in the same scope or one inside that.
#define REGISTER_TILING_DEFAULT(type) using TypeFromRegisterTilingDefault [[maybe_unused]] = type
#define GET_TILING_DATA(name, data)   \
  TypeFromRegisterTilingDefault name; \
  ::foothill::ascendc::ReadTiling("GET_TILING_DATA", name, data)
#endif

#ifndef GET_TILING_DATA_WITH_STRUCT
#define GET_TILING_DATA_WITH_STRUCT(type, name, data) \
  type name;                                          \
  ::foothill::ascendc::ReadTiling("GET_TILING_DATA_WITH_STRUCT", name, data)
#endif

#ifndef GET_TILING_DATA_MEMBER
#define GET_TILING_DATA_MEMBER(type, member, name, data)                \
  decltype(type::member) name;                                          \
  ::foothill::ascendc::ReadTiling("GET_TILING_DATA_MEMBER", name, data, \
                                  __builtin_offsetof(type, member))
#endif

#ifndef __tiling_data_ptr__
#define __tiling_data_ptr__
#endif

#ifndef GET_TILING_DATA_PTR_WITH_STRUCT
#define GET_TILING_DATA_PTR_WITH_STRUCT(type, name, data) type* name = (type*)(data)
#endif

#ifndef COPY_TILING_WITH_STRUCT
#define COPY_TILING_WITH_STRUCT(type, source, name)     \
  type name##_copy;                                     \
  ::foothill::ascendc::CopyTiling(name##_copy, source); \
  const type* name = &name##_copy
#endif

#ifndef COPY_TILING_WITH_ARRAY
#define COPY_TILING_WITH_ARRAY(type, count, source, name) \
  type name##_copy[count];                                \
  ::foothill::ascendc::CopyTiling(name##_copy, source);   \
  const auto* name = &name##_copy
#endif
