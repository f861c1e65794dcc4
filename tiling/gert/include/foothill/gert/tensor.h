// A tensor as an operator's host functions see it: shape, type, format and, if known, values.
#pragma once

#include <memory>
#include <new>
#include <utility>

#include "foothill/gert/shape.h"
#include "graph/error_codes.h"
#include "graph/types.h"

namespace gert {

// Where axes of extent 1 go when a shape is padded to the rank of its format.
class ExpandDimsType {
 public:
  using AxisIndex = uint64_t;
  static constexpr size_t kMaxExpandSize = 56;

  ExpandDimsType() = default;
  // A character for each axis of the padded shape: '1' marks a new one.
  explicit ExpandDimsType(const char* marks) {
    for (; marks != nullptr && marks[rank_] != '\0' && rank_ < kMaxExpandSize; ++rank_) {
      if (marks[rank_] == '1') SetExpandIndex(rank_);
    }
  }
  // The rank in the top byte, and a bit for each new axis.
  explicit ExpandDimsType(int64_t packed)
      : rank_(static_cast<uint64_t>(packed) >> kMaxExpandSize),
        added_(static_cast<uint64_t>(packed) << 8 >> 8) {}

  AxisIndex GetFullSize() const { return rank_; }
  void SetExpandIndex(AxisIndex axis) { added_ |= uint64_t{1} << axis; }
  bool IsExpandIndex(AxisIndex axis) const { return axis < 64 && (added_ >> axis & 1) != 0; }

  ge::graphStatus Expand(const Shape& shape, Shape& padded) const {
    if (shape.GetDimNum() == rank_) {
      padded = shape;
      return ge::GRAPH_SUCCESS;
    }
    Shape result;
    const int64_t* next = shape.begin();
    for (AxisIndex axis = 0; axis < rank_; ++axis) {
      if (!IsExpandIndex(axis) && next == shape.end()) return ge::GRAPH_FAILED;
      result.AppendDim(IsExpandIndex(axis) ? 1 : *next++);
    }
    while (next != shape.end()) result.AppendDim(*next++);
    padded = result;
    return ge::GRAPH_SUCCESS;
  }
  ge::graphStatus Expand(Shape& shape) const { return Expand(shape, shape); }

  bool operator==(const ExpandDimsType& other) const {
    return rank_ == other.rank_ && added_ == other.added_;
  }

 private:
  uint64_t rank_ = 0;
  uint64_t added_ = 0;
};

struct StorageFormat {
  StorageFormat() = default;
  StorageFormat(ge::Format origin, ge::Format storage, const ExpandDimsType& expansion)
      : origin_(origin), storage_(storage), expansion_(expansion) {}

  ge::Format GetOriginFormat() const { return origin_; }
  ge::Format GetStorageFormat() const { return storage_; }
  ExpandDimsType GetExpandDimsType() const { return expansion_; }
  ExpandDimsType& MutableExpandDimsType() { return expansion_; }
  void SetOriginFormat(ge::Format format) { origin_ = format; }
  void SetStorageFormat(ge::Format format) { storage_ = format; }
  void SetExpandDimsType(const ExpandDimsType& expansion) { expansion_ = expansion; }

  bool operator==(const StorageFormat& other) const {
    return origin_ == other.origin_ && storage_ == other.storage_ && expansion_ == other.expansion_;
  }
  bool operator!=(const StorageFormat& other) const { return !(*this == other); }

 private:
  ge::Format origin_ = ge::FORMAT_ND;
  ge::Format storage_ = ge::FORMAT_ND;
  ExpandDimsType expansion_;
};

// What is known of a tensor before its shape is.
class CompileTimeTensorDesc {
 public:
  CompileTimeTensorDesc() = default;
  CompileTimeTensorDesc(ge::DataType type, const StorageFormat& format)
      : type_(type), format_(format) {}

  ge::DataType GetDataType() const { return type_; }
  const StorageFormat& GetFormat() const { return format_; }
  StorageFormat& MutableFormat() { return format_; }
  ge::Format GetOriginFormat() const { return format_.GetOriginFormat(); }
  ge::Format GetStorageFormat() const { return format_.GetStorageFormat(); }
  ExpandDimsType GetExpandDimsType() const { return format_.GetExpandDimsType(); }
  bool IsExist() const { return exists_; }

  void SetDataType(ge::DataType type) { type_ = type; }
  void SetOriginFormat(ge::Format format) { format_.SetOriginFormat(format); }
  void SetStorageFormat(ge::Format format) { format_.SetStorageFormat(format); }
  void SetExpandDimsType(const ExpandDimsType& expansion) { format_.SetExpandDimsType(expansion); }
  void SetExist(bool exists) { exists_ = exists; }

 private:
  ge::DataType type_ = ge::DT_FLOAT;
  StorageFormat format_;
  bool exists_ = true;
};

using TensorAddress = void*;

// kFollowing: on the host, right after the Tensor itself.
enum TensorPlacement : int32_t {
  kOnDeviceHbm,
  kOnHost,
  kFollowing,
  kOnDeviceP2p,
  kTensorPlacementEnd
};

struct TensorPlacementUtils {
  static bool IsOnDevice(TensorPlacement at) { return at == kOnDeviceHbm || at == kOnDeviceP2p; }
  static bool IsOnHost(TensorPlacement at) { return at == kOnHost || at == kFollowing; }
};

// Where a tensor's values are. It does not own them.
class TensorData {
 public:
  explicit TensorData(TensorAddress address = nullptr, std::nullptr_t /*manager*/ = nullptr,
                      size_t bytes = 0, TensorPlacement placement = kTensorPlacementEnd)
      : address_(address), bytes_(bytes), placement_(placement) {}

  TensorAddress GetAddr() const { return address_; }
  size_t GetSize() const { return bytes_; }
  TensorPlacement GetPlacement() const { return placement_; }

  ge::graphStatus SetAddr(const void* address, std::nullptr_t /*manager*/) {
    address_ = const_cast<void*>(address);
    return ge::GRAPH_SUCCESS;
  }
  void SetSize(size_t bytes) { bytes_ = bytes; }
  void SetPlacement(TensorPlacement placement) { placement_ = placement; }

 private:
  TensorAddress address_;
  size_t bytes_;
  TensorPlacement placement_;
};

enum TensorVersion : uint8_t { kTensorV1, kTensorV2 };

class Tensor {
 public:
  Tensor() = default;
  Tensor(const StorageShape& shape, const StorageFormat& format, ge::DataType type)
      : shape_(shape), desc_(type, format) {}
  Tensor(const StorageShape& shape, const StorageFormat& format, TensorPlacement placement,
         ge::DataType type, TensorAddress address, std::nullptr_t /*manager*/ = nullptr)
      : shape_(shape),
        desc_(type, format),
        data_(address, nullptr, static_cast<size_t>(ge::GetSizeInBytes(GetShapeSize(), type)),
              placement) {}

  // One allocation of `total_bytes` that starts with a Tensor, whose values follow it.
  static std::unique_ptr<uint8_t[]> CreateFollowing(ge::DataType type, size_t bytes,
                                                    size_t& total_bytes) {
    if (__builtin_add_overflow(sizeof(Tensor), bytes, &total_bytes)) return nullptr;
    std::unique_ptr<uint8_t[]> memory(new (std::nothrow) uint8_t[total_bytes]());
    if (memory == nullptr) return nullptr;
    auto* tensor = new (memory.get()) Tensor({}, {}, kFollowing, type, nullptr);
    tensor->SetSize(bytes);
    return memory;
  }
  static std::unique_ptr<uint8_t[]> CreateFollowing(int64_t count, ge::DataType type,
                                                    size_t& total_bytes) {
    return CreateFollowing(type, static_cast<size_t>(ge::GetSizeInBytes(count, type)), total_bytes);
  }

  const StorageShape& GetShape() const { return shape_; }
  StorageShape& GetShape() { return shape_; }
  const Shape& GetOriginShape() const { return shape_.GetOriginShape(); }
  const Shape& GetStorageShape() const { return shape_.GetStorageShape(); }
  Shape& MutableOriginShape() { return shape_.MutableOriginShape(); }
  Shape& MutableStorageShape() { return shape_.MutableStorageShape(); }
  int64_t GetShapeSize() const { return GetStorageShape().GetShapeSize(); }

  ge::DataType GetDataType() const { return desc_.GetDataType(); }
  const StorageFormat& GetFormat() const { return desc_.GetFormat(); }
  StorageFormat& MutableFormat() { return desc_.MutableFormat(); }
  ge::Format GetOriginFormat() const { return desc_.GetOriginFormat(); }
  ge::Format GetStorageFormat() const { return desc_.GetStorageFormat(); }
  ExpandDimsType GetExpandDimsType() const { return desc_.GetExpandDimsType(); }
  void SetDataType(ge::DataType type) { desc_.SetDataType(type); }
  void SetOriginFormat(ge::Format format) { desc_.SetOriginFormat(format); }
  void SetStorageFormat(ge::Format format) { desc_.SetStorageFormat(format); }
  void SetExpandDimsType(const ExpandDimsType& expansion) { desc_.SetExpandDimsType(expansion); }

  // Null unless the values are known.
  void* GetAddr() { return GetPlacement() == kFollowing ? this + 1 : data_.GetAddr(); }
  const void* GetAddr() const { return const_cast<Tensor*>(this)->GetAddr(); }
  template <class T>
  T* GetData() {
    return static_cast<T*>(GetAddr());
  }
  template <class T>
  const T* GetData() const {
    return static_cast<const T*>(GetAddr());
  }
  size_t GetSize() const { return data_.GetSize(); }
  TensorPlacement GetPlacement() const { return data_.GetPlacement(); }
  const TensorData& GetTensorData() const { return data_; }
  TensorData& MutableTensorData() { return data_; }
  void SetData(TensorData&& data) { data_ = data; }
  void SetSize(size_t bytes) { data_.SetSize(bytes); }
  void SetPlacement(TensorPlacement placement) { data_.SetPlacement(placement); }

  TensorVersion GetVersion() const { return version_; }

 private:
  friend class TensorV2;

  StorageShape shape_;  // First: a context's slot serves as a Tensor, a StorageShape and a Shape.
  CompileTimeTensorDesc desc_;
  TensorData data_;
  TensorVersion version_ = kTensorV1;
};

// A tensor that may be a strided view.
class TensorV2 : public Tensor {
 public:
  TensorV2() { version_ = kTensorV2; }
  TensorV2(const StorageShape& shape, const StorageFormat& format, ge::DataType type)
      : Tensor(shape, format, type) {
    version_ = kTensorV2;
  }
  TensorV2(const StorageShape& shape, const StorageFormat& format, TensorPlacement placement,
           ge::DataType type, TensorAddress address, std::nullptr_t /*manager*/ = nullptr,
           const Stride& stride = {}, int64_t offset = 0)
      : Tensor(shape, format, placement, type, address), stride_(stride), offset_(offset) {
    version_ = kTensorV2;
  }

  const Stride& GetStride() const { return stride_; }
  Stride& MutableStride() { return stride_; }
  int64_t GetOffset() const { return offset_; }
  void SetOffset(int64_t offset) { offset_ = offset; }

 private:
  Stride stride_;
  int64_t offset_ = 0;
};

}  // namespace gert
