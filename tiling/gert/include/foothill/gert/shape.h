// The extents of a tensor.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>

namespace foothill::tiling {

// One number for each axis, held in place. Axes beyond the capacity are dropped.
template <class Derived>
class Axes {
 public:
  static constexpr size_t kMaxDimNum = 25;

  Axes() = default;
  // Empty if there are too many.
  Axes(std::initializer_list<int64_t> values) {
    if (values.size() > kMaxDimNum) return;
    for (const int64_t value : values) values_[rank_++] = value;
  }

  size_t GetDimNum() const { return rank_; }
  void SetDimNum(size_t rank) { rank_ = rank < kMaxDimNum ? rank : kMaxDimNum; }

  const int64_t& operator[](size_t axis) const { return values_[axis]; }
  int64_t& operator[](size_t axis) { return values_[axis]; }
  const int64_t* begin() const { return values_; }
  const int64_t* end() const { return values_ + rank_; }

  friend bool operator==(const Derived& a, const Derived& b) {
    bool equal = a.GetDimNum() == b.GetDimNum();
    for (size_t axis = 0; equal && axis < a.GetDimNum(); ++axis) equal = a[axis] == b[axis];
    return equal;
  }
  friend bool operator!=(const Derived& a, const Derived& b) { return !(a == b); }

 protected:
  static constexpr int64_t kInvalid = std::numeric_limits<int64_t>::min();

  int64_t Get(size_t axis) const { return axis < kMaxDimNum ? values_[axis] : kInvalid; }

  // Raises the rank to include the axis.
  Derived& Set(size_t axis, int64_t value) {
    if (axis < kMaxDimNum) {
      values_[axis] = value;
      if (rank_ <= axis) rank_ = axis + 1;
    }
    return static_cast<Derived&>(*this);
  }

 private:
  size_t rank_ = 0;
  int64_t values_[kMaxDimNum] = {};
};

}  // namespace foothill::tiling

namespace gert {

struct Shape : foothill::tiling::Axes<Shape> {
  static constexpr int64_t kInvalidDimValue = kInvalid;

  Shape() = default;
  Shape(std::initializer_list<int64_t> extents) : Axes(extents) {}

  int64_t GetDim(size_t axis) const { return Get(axis); }
  void SetDim(size_t axis, int64_t extent) { Set(axis, extent); }
  Shape& AppendDim(int64_t extent) { return Set(GetDimNum(), extent); }

  bool IsScalar() const { return GetDimNum() == 0; }
  void SetScalar() { SetDimNum(0); }

  // The product of the extents: 1 for a scalar, and kInvalidDimValue if it overflows.
  int64_t GetShapeSize() const {
    int64_t size = 1;
    for (const int64_t extent : *this) {
      if (__builtin_mul_overflow(size, extent, &size)) return kInvalidDimValue;
    }
    return size;
  }
};

// In elements.
struct Stride : foothill::tiling::Axes<Stride> {
  static constexpr int64_t kInvalidStrideValue = kInvalid;

  Stride() = default;
  Stride(std::initializer_list<int64_t> strides) : Axes(strides) {}

  int64_t GetStride(size_t axis) const { return Get(axis); }
  void SetStride(size_t axis, int64_t stride) { Set(axis, stride); }
  Stride& AppendStride(int64_t stride) { return Set(GetDimNum(), stride); }
};

// The shape as the model has it, and as it lies in memory in its storage format.
struct StorageShape {
  StorageShape() = default;
  StorageShape(std::initializer_list<int64_t> origin, std::initializer_list<int64_t> storage)
      : origin_(origin), storage_(storage) {}

  const Shape& GetShape() const { return origin_; }
  const Shape& GetOriginShape() const { return origin_; }
  const Shape& GetStorageShape() const { return storage_; }
  Shape& MutableShape() { return origin_; }
  Shape& MutableOriginShape() { return origin_; }
  Shape& MutableStorageShape() { return storage_; }

  bool operator==(const StorageShape& other) const {
    return origin_ == other.origin_ && storage_ == other.storage_;
  }
  bool operator!=(const StorageShape& other) const { return !(*this == other); }

 private:
  Shape origin_;
  Shape storage_;
};

// The least and the most that something can be. It owns neither.
template <class T>
class Range {
 public:
  Range() = default;
  Range(T* min, T* max) : min_(min), max_(max) {}
  explicit Range(T* both) : Range(both, both) {}

  const T* GetMin() const { return min_; }
  const T* GetMax() const { return max_; }
  T* GetMin() { return min_; }
  T* GetMax() { return max_; }
  void SetMin(T* min) { min_ = min; }
  void SetMax(T* max) { max_ = max; }

  bool operator==(const Range& other) const {
    const auto same = [](const T* a, const T* b) { return a == b || (a && b && *a == *b); };
    return same(min_, other.min_) && same(max_, other.max_);
  }

 private:
  T* min_ = nullptr;
  T* max_ = nullptr;
};

}  // namespace gert
