// The tiling structs that an operator's host code declares. Files compiled with
// FOOTHILL_DESCRIBE_OPERATOR list them as they are loaded, for the tool that builds the kernel.
#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

#include "runtime/abi/machine.h"

namespace foothill::ascendc {

struct TilingField {
  const char* type;
  const char* name;
  size_t count;  // 0 unless it is an array.
  size_t alignment = 1;
};

// Each field is aligned to its size, and the struct to 8 bytes.
struct TilingStruct {
  const char* name;
  std::vector<TilingField> fields;
};

struct TilingStructUse {
  const char* op;  // May end in _KEY, for the struct of one tiling key.
  const char* name;
};

// A struct comes after those that it holds. The names last while their library is loaded.
FOOTHILL_API const std::vector<TilingStruct>& TilingStructs();
FOOTHILL_API const std::vector<TilingStructUse>& TilingStructUses();

// These return true, so that they can initialize a static variable.
FOOTHILL_API bool DescribeStruct(const char* name);
FOOTHILL_API bool DescribeField(const TilingField& field);  // Of the struct last described.
FOOTHILL_API bool DescribeUse(const TilingStructUse& use);

// A name for T that a kernel knows too, where the host's may be an alias of its own.
template <class T>
constexpr const char* KernelTypeName(const char* written) {
  if constexpr (std::is_enum_v<T>) {
    return KernelTypeName<std::underlying_type_t<T>>(written);
  } else if constexpr (std::is_same_v<T, bool>) {
    return "bool";
  } else if constexpr (std::is_integral_v<T>) {
    constexpr const char* kNames[2][4] = {{"uint8_t", "uint16_t", "uint32_t", "uint64_t"},
                                          {"int8_t", "int16_t", "int32_t", "int64_t"}};
    return kNames[std::is_signed_v<T>][__builtin_ctz(sizeof(T))];
  } else if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == sizeof(float) ? "float" : "double";
  } else {
    return written;
  }
}

}  // namespace foothill::ascendc
