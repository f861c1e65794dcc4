// The values of an operator's attributes.
#pragma once

#include <cstring>
#include <memory>
#include <new>
#include <type_traits>
#include <vector>

#include "graph/ascend_string.h"
#include "graph/error_codes.h"
#include "runtime/abi/machine.h"

namespace foothill::tiling {
class Attribute;
}

namespace gert {

// The header of a list whose elements follow it in memory.
class ContinuousVector {
 public:
  // One allocation that starts with an empty list. Null if it is too large.
  template <class T>
  static std::unique_ptr<uint8_t[]> Create(size_t capacity, size_t& total_bytes) {
    if (__builtin_mul_overflow(capacity, sizeof(T), &total_bytes) ||
        __builtin_add_overflow(total_bytes, sizeof(ContinuousVector), &total_bytes)) {
      return nullptr;
    }
    std::unique_ptr<uint8_t[]> memory(new (std::nothrow) uint8_t[total_bytes]());
    if (memory != nullptr) (new (memory.get()) ContinuousVector)->Init(capacity);
    return memory;
  }
  template <class T>
  static std::unique_ptr<uint8_t[]> Create(size_t capacity) {
    size_t total_bytes = 0;
    return Create<T>(capacity, total_bytes);
  }

  void Init(size_t capacity) {
    capacity_ = capacity;
    size_ = 0;
  }

  size_t GetCapacity() const { return capacity_; }
  size_t GetSize() const { return size_; }
  ge::graphStatus SetSize(size_t size) {
    if (size > capacity_) return ge::GRAPH_FAILED;
    size_ = size;
    return ge::GRAPH_SUCCESS;
  }

  const void* GetData() const { return this + 1; }
  void* MutableData() { return this + 1; }

 private:
  size_t capacity_;
  size_t size_;
};

template <class T>
class TypedContinuousVector : public ContinuousVector {
 public:
  const T* GetData() const { return static_cast<const T*>(ContinuousVector::GetData()); }
  T* MutableData() { return static_cast<T*>(ContinuousVector::MutableData()); }
};

// The header of a list of lists. The offset of each from the header follows it in memory.
class ContinuousVectorVector {
 public:
  size_t GetSize() const { return offsets_.GetSize(); }
  const ContinuousVector* Get(size_t index) const {
    if (index >= GetSize()) return nullptr;
    return reinterpret_cast<const ContinuousVector*>(reinterpret_cast<const char*>(this) +
                                                     offsets_.GetData()[index]);
  }

 private:
  TypedContinuousVector<size_t> offsets_;
};

}  // namespace gert

namespace foothill::tiling {

// One attribute's value, laid out as GetAttrPointer hands it out. An integer is 64 bits wide, and
// may be read as any narrower one.
class FOOTHILL_API Attribute {
 public:
  Attribute() = default;
  Attribute(bool value) { Append(&value, sizeof(value)); }
  template <class T, std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>, int> = 0>
  Attribute(T value) : words_{static_cast<uint64_t>(value)} {}
  Attribute(float value) { Append(&value, sizeof(value)); }
  Attribute(double value) : Attribute(static_cast<float>(value)) {}
  Attribute(const char* text) : Attribute(ge::AscendString(text)) {}
  Attribute(const ge::AscendString& text) { Append(text.GetString(), text.GetLength() + 1); }
  Attribute(const std::vector<bool>& values);
  Attribute(const std::vector<int64_t>& values);
  Attribute(const std::vector<float>& values);
  // The strings follow one another, each with its zero.
  Attribute(const std::vector<ge::AscendString>& values);
  Attribute(const std::vector<std::vector<int64_t>>& lists);

  // Null if there is no value.
  template <class T>
  const T* As() const {
    return words_.empty() ? nullptr
                          : static_cast<const T*>(static_cast<const void*>(words_.data()));
  }

 private:
  void Append(const void* data, size_t bytes);
  void AppendList(size_t count, const void* data, size_t bytes);

  std::vector<uint64_t> words_;
};

}  // namespace foothill::tiling

namespace gert {

// By their place in the operator's definition. A getter returns null beyond the last.
class RuntimeAttrs {
 public:
  size_t GetAttrNum() const { return values_.size(); }

  template <class T>
  const T* GetAttrPointer(size_t index) const {
    return index < values_.size() ? values_[index].As<T>() : nullptr;
  }

  const bool* GetBool(size_t index) const { return GetAttrPointer<bool>(index); }
  const int64_t* GetInt(size_t index) const { return GetAttrPointer<int64_t>(index); }
  const float* GetFloat(size_t index) const { return GetAttrPointer<float>(index); }
  const char* GetStr(size_t index) const { return GetAttrPointer<char>(index); }
  const TypedContinuousVector<int64_t>* GetListInt(size_t index) const {
    return GetAttrPointer<TypedContinuousVector<int64_t>>(index);
  }
  const TypedContinuousVector<float>* GetListFloat(size_t index) const {
    return GetAttrPointer<TypedContinuousVector<float>>(index);
  }
  const ContinuousVectorVector* GetListListInt(size_t index) const {
    return GetAttrPointer<ContinuousVectorVector>(index);
  }

  void Append(const foothill::tiling::Attribute& value) { values_.push_back(value); }

 private:
  std::vector<foothill::tiling::Attribute> values_;
};

}  // namespace gert
