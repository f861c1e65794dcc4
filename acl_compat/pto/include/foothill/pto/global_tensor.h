// A view of global memory with five axes, whose extents and strides are each static or dynamic.
#pragma once

#include <type_traits>

#include "foothill/pto/vocabulary.h"

namespace foothill::tiles {

inline constexpr int kRank = pto::GlobalTensorDim::TOTAL_DIM;

// Takes no value, which leaves every dynamic entry at 1; one for each dynamic entry; or all five.
template <int64_t... kStatic, class... Values>
constexpr void FillEntries(int64_t (&entries)[kRank], Values... values) {
  constexpr int64_t kKnown[] = {kStatic...};
  constexpr int kGiven = sizeof...(Values);
  static_assert(kGiven == 0 || kGiven == kRank || kGiven == ((kStatic == pto::DYNAMIC) + ...),
                "a Shape or Stride takes five values, or one for each dynamic axis");
  const int64_t given[] = {static_cast<int64_t>(values)..., 1, 1, 1, 1, 1};
  for (int axis = 0, next = 0; axis < kRank; ++axis) {
    const bool dynamic = kKnown[axis] == pto::DYNAMIC;
    entries[axis] = dynamic ? given[next] : kKnown[axis];
    next += dynamic || kGiven == kRank;
  }
}

template <class... Values>
using IfNumbers = std::enable_if_t<(std::is_convertible_v<Values, int64_t> && ...)>;

constexpr int64_t Times(int64_t a, int64_t b) {
  return a == pto::DYNAMIC || b == pto::DYNAMIC ? pto::DYNAMIC : a * b;
}

constexpr int64_t Over(int64_t a, int64_t b) { return a == pto::DYNAMIC ? pto::DYNAMIC : a / b; }

struct Axes {
  int64_t of[kRank];
};

// The extents and the strides of a dense matrix. Both pass DYNAMIC through.
template <class T>
constexpr Axes MatrixShape(pto::Layout layout, int64_t rows, int64_t cols) {
  constexpr int64_t kLine = pto::C0_SIZE_BYTE / sizeof(T);
  if (layout != pto::Layout::NZ) return {{1, 1, 1, rows, cols}};
  return {{1, Over(cols, kLine), Over(rows, pto::FRACTAL_NZ_ROW), pto::FRACTAL_NZ_ROW, kLine}};
}

template <class T>
constexpr Axes MatrixStrides(pto::Layout layout, int64_t rows, int64_t cols) {
  constexpr int64_t kLine = pto::C0_SIZE_BYTE / sizeof(T);
  const int64_t all = Times(rows, cols);
  if (layout == pto::Layout::ND) return {{all, all, all, cols, 1}};
  if (layout == pto::Layout::DN) return {{all, all, all, 1, rows}};
  return {{all, Times(rows, kLine), pto::FRACTAL_NZ_ROW * kLine, kLine, 1}};
}

// A Shape or a Stride whose entries `kDescribe` derives from a matrix's rows and columns.
template <template <int64_t, int64_t, int64_t, int64_t, int64_t> class Entries,
          Axes (*kDescribe)(pto::Layout, int64_t, int64_t), pto::Layout kLayout, int64_t kRows,
          int64_t kCols>
struct MatrixEntries
    : Entries<kDescribe(kLayout, kRows, kCols).of[0], kDescribe(kLayout, kRows, kCols).of[1],
              kDescribe(kLayout, kRows, kCols).of[2], kDescribe(kLayout, kRows, kCols).of[3],
              kDescribe(kLayout, kRows, kCols).of[4]> {
  static_assert(kLayout != pto::Layout::NZ || kRows == pto::DYNAMIC ||
                    kRows % pto::FRACTAL_NZ_ROW == 0,
                "the rows of an NZ matrix must be a multiple of 16");

  MatrixEntries() = default;
  MatrixEntries(int64_t rows, int64_t cols) : MatrixEntries(kDescribe(kLayout, rows, cols)) {}
  MatrixEntries(int64_t n0, int64_t n1, int64_t n2, int64_t n3, int64_t n4)
      : MatrixEntries::Self(n0, n1, n2, n3, n4) {}

 private:
  explicit MatrixEntries(const Axes& axes)
      : MatrixEntries(axes.of[0], axes.of[1], axes.of[2], axes.of[3], axes.of[4]) {}
};

}  // namespace foothill::tiles

namespace pto {

template <int64_t N0 = DYNAMIC, int64_t N1 = DYNAMIC, int64_t N2 = DYNAMIC, int64_t N3 = DYNAMIC,
          int64_t N4 = DYNAMIC>
struct Shape {
  using Self = Shape;
  static constexpr int64_t staticShape[] = {N0, N1, N2, N3, N4};

  template <class... Values, class = foothill::tiles::IfNumbers<Values...>>
  constexpr Shape(Values... values) {
    foothill::tiles::FillEntries<N0, N1, N2, N3, N4>(shape, values...);
  }

  int64_t shape[foothill::tiles::kRank] = {};
};

// In elements.
template <int64_t N0 = DYNAMIC, int64_t N1 = DYNAMIC, int64_t N2 = DYNAMIC, int64_t N3 = DYNAMIC,
          int64_t N4 = DYNAMIC>
struct Stride {
  using Self = Stride;
  static constexpr int64_t staticStride[] = {N0, N1, N2, N3, N4};

  template <class... Values, class = foothill::tiles::IfNumbers<Values...>>
  constexpr Stride(Values... values) {
    foothill::tiles::FillEntries<N0, N1, N2, N3, N4>(stride, values...);
  }

  int64_t stride[foothill::tiles::kRank] = {};
};

template <class T, int64_t kRows = DYNAMIC, int64_t kCols = DYNAMIC, Layout kLayout = Layout::ND>
using TileShape2D =
    foothill::tiles::MatrixEntries<Shape, foothill::tiles::MatrixShape<T>, kLayout, kRows, kCols>;

template <class T, int64_t kRows = DYNAMIC, int64_t kCols = DYNAMIC, Layout kLayout = Layout::ND>
using BaseShape2D = foothill::tiles::MatrixEntries<Stride, foothill::tiles::MatrixStrides<T>,
                                                   kLayout, kRows, kCols>;

template <class Element, class ShapeType, class StrideType, Layout kLayout = Layout::ND>
struct GlobalTensor {
  using Shape = ShapeType;
  using Stride = StrideType;
  using DType = std::remove_cv_t<Element>;
  using RawDType = DType;
  static constexpr Layout layout = kLayout;
  static constexpr const auto& staticShape = Shape::staticShape;
  static constexpr const auto& staticStride = Stride::staticStride;

  GlobalTensor() = default;
  GlobalTensor(DType* data, const Shape& shape = {}, const Stride& stride = {})
      : data_(data), shape_(shape), stride_(stride) {}

  DType* data() const { return data_; }
  void SetAddr(DType* data) { data_ = data; }

  // -1 for an axis that does not exist.
  int64_t GetShape(int axis) const { return IsAxis(axis) ? shape_.shape[axis] : -1; }
  int64_t GetStride(int axis) const { return IsAxis(axis) ? stride_.stride[axis] : -1; }

  template <int kAxis>
  static constexpr int64_t GetShape() {
    static_assert(staticShape[kAxis] != DYNAMIC, "this extent is dynamic: use GetShape(axis)");
    return staticShape[kAxis];
  }

  template <int kAxis>
  static constexpr int64_t GetStride() {
    static_assert(staticStride[kAxis] != DYNAMIC, "this stride is dynamic: use GetStride(axis)");
    return staticStride[kAxis];
  }

  template <int... kAxes, class... Values>
  void SetShape(Values... values) {
    static_assert(((staticShape[kAxes] == DYNAMIC) && ...), "only a dynamic extent can be set");
    ((shape_.shape[kAxes] = values), ...);
  }

  template <int... kAxes, class... Values>
  void SetStride(Values... values) {
    static_assert(((staticStride[kAxes] == DYNAMIC) && ...), "only a dynamic stride can be set");
    ((stride_.stride[kAxes] = values), ...);
  }

 private:
  static constexpr bool IsAxis(int axis) { return axis >= 0 && axis < foothill::tiles::kRank; }

  DType* data_ = nullptr;
  Shape shape_;
  Stride stride_;
};

template <class T>
inline constexpr bool is_global_data_v = false;
template <class Element, class ShapeType, class StrideType, Layout kLayout>
inline constexpr bool is_global_data_v<GlobalTensor<Element, ShapeType, StrideType, kLayout>> =
    true;

}  // namespace pto
