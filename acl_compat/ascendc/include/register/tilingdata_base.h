// For host code: declares a struct of tiling data, with a getter and a setter for each field. As
// saved, each field is aligned to its size, and each struct to 8 bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>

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

#define BEGIN_TILING_DATA_DEF(Name)                                      \
  class alignas(8) Name : public ::foothill::ascendc::TilingData<Name> { \
   public:                                                               \
    Name() { std::memset(static_cast<void*>(this), 0, sizeof(Name)); }

#define TILING_DATA_FIELD_DEF(Type, name)          \
  void set_##name(Type value) { name##_ = value; } \
  Type get_##name() const { return name##_; }      \
  Type name##_

#define TILING_DATA_FIELD_DEF_ARR(Type, count, name)                                     \
  void set_##name(const Type* values) { std::memcpy(name##_, values, sizeof(name##_)); } \
  Type* get_##name() { return name##_; }                                                 \
  Type name##_[count]

#define TILING_DATA_FIELD_DEF_STRUCT(Type, name) Type name

// clang-format off
#define END_TILING_DATA_DEF };
// clang-format on

// The vendor's operator build finds the struct by this. A program that fills it in itself needs
// nothing.
#define REGISTER_TILING_DATA_CLASS(Operator, Name)
