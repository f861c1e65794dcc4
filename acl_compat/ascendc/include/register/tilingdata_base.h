// For host code: declares a struct of tiling data, with a getter and a setter for each field. As
// saved, each field is aligned to its size, and each struct to 8 bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <map>
#include <memory>
#include <vector>

#include "graph/ascend_string.h"
#include "securec.h"

namespace foothill::ascendc {

template <class Data>
class TilingData {
 public:
  static constexpr size_t GetDataSize() { return sizeof(Data); }

  void SaveToBuffer(void* buffer, size_t capacity) const {
    if (capacity < sizeof(Data)) {
      std::fprintf(stderr, "SaveToBuffer: the tiling data has %zu bytes, and the buffer %zu\n",
                   sizeof(Data), capacity);
      return;
    }
    std::memcpy(buffer, static_cast<const Data*>(this), sizeof(Data));
  }
};

}  // namespace foothill::ascendc

// An operator's build learns the fields this way, to give the kernel a struct of the same layout.
#ifdef FOOTHILL_DESCRIBE_OPERATOR
#include "foothill/ascendc/operator_description.h"
#define FOOTHILL_DESCRIBE(name, ...)                                                \
  __attribute__((visibility("hidden"))) static inline const bool name##_described = \
      ::foothill::ascendc::__VA_ARGS__;
#define REGISTER_TILING_DATA_CLASS(Operator, Name)                                     \
  __attribute__((visibility("hidden"))) inline const bool Operator##Name##_described = \
      ::foothill::ascendc::DescribeUse({#Operator, #Name});
#else
#define FOOTHILL_DESCRIBE(name, ...)
#define REGISTER_TILING_DATA_CLASS(Operator, Name)
#endif

#define FOOTHILL_DESCRIBE_FIELD(Type, count, name)                                                \
  FOOTHILL_DESCRIBE(name, DescribeField({::foothill::ascendc::KernelTypeName<Type>(#Type), #name, \
                                         count, alignof(Type)}))

#define BEGIN_TILING_DATA_DEF(Name)                                      \
  class alignas(8) Name : public ::foothill::ascendc::TilingData<Name> { \
   public:                                                               \
    FOOTHILL_DESCRIBE(Name, DescribeStruct(#Name))                       \
    Name() { std::memset(static_cast<void*>(this), 0, sizeof(Name)); }

#define TILING_DATA_FIELD_DEF(Type, name)          \
  FOOTHILL_DESCRIBE_FIELD(Type, 0, name)           \
  void set_##name(Type value) { name##_ = value; } \
  Type get_##name() const { return name##_; }      \
  Type name##_;

#define TILING_DATA_FIELD_DEF_ARR(Type, count, name)                                      \
  FOOTHILL_DESCRIBE_FIELD(Type, count, name)                                              \
  void set_##name(const Type* values) { std::memmove(name##_, values, sizeof(name##_)); } \
  Type* get_##name() { return name##_; }                                                  \
  const Type* get_##name() const { return name##_; }                                      \
  Type name##_[count];

#define TILING_DATA_FIELD_DEF_STRUCT(Type, name) \
  FOOTHILL_DESCRIBE_FIELD(Type, 0, name)         \
  Type name;

// clang-format off
#define END_TILING_DATA_DEF };
// clang-format on
