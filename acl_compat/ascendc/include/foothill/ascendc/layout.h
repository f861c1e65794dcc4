// Layouts, which map coordinates to element offsets, and the TensorTrait that attaches one to a
// tensor. A shape and its stride are tuples with the same nesting; each leaf is one axis.
#pragma once

#include "foothill/ascendc/positions.h"
#include "foothill/ascendc/std.h"

namespace foothill::ascendc {

template <class T>
inline constexpr bool kIsStatic = false;
template <size_t kValue>
inline constexpr bool kIsStatic<AscendC::Std::Int<kValue>> = true;
template <size_t kValue>
inline constexpr bool kIsStatic<std::integral_constant<size_t, kValue>> = true;
template <class... Ts>
inline constexpr bool kIsStatic<std::tuple<Ts...>> = (kIsStatic<Ts> && ...);

// How many coordinates a shape has.
template <class Shape>
constexpr auto Volume(const Shape& shape) {
  if constexpr (AscendC::Std::is_tuple_v<Shape>) {
    return std::apply([](const auto&... part) { return (1 * ... * Volume(part)); }, shape);
  } else {
    return shape;
  }
}

// The elements that a layout spans, padding included: the most that one axis covers.
template <size_t kFirst = 0, class Shape, class Stride>
constexpr size_t Span(const Shape& shape, const Stride& stride) {
  if constexpr (!AscendC::Std::is_tuple_v<Shape>) {
    return static_cast<size_t>(shape) * static_cast<size_t>(stride);
  } else if constexpr (kFirst == std::tuple_size_v<Shape>) {
    return 0;
  } else {
    return AscendC::Std::max(Span(std::get<kFirst>(shape), std::get<kFirst>(stride)),
                             Span<kFirst + 1>(shape, stride));
  }
}

// A plain number against a tuple of axes is split among them, the first varying fastest.
template <size_t kFirst = 0, class Coord, class Shape, class Stride>
constexpr auto OffsetOf(const Coord& coord, const Shape& shape, const Stride& stride) {
  if constexpr (!AscendC::Std::is_tuple_v<Shape>) {
    return coord * stride;
  } else {
    static_assert(std::tuple_size_v<Shape> == std::tuple_size_v<Stride>,
                  "a shape and its stride must have the same rank");
    constexpr bool kLast = kFirst + 1 == std::tuple_size_v<Shape>;
    const auto& axis = std::get<kFirst>(shape);
    const auto& step = std::get<kFirst>(stride);
    if constexpr (AscendC::Std::is_tuple_v<Coord>) {
      static_assert(std::tuple_size_v<Coord> == std::tuple_size_v<Shape>,
                    "a coordinate must have the rank of the shape");
      const auto here = OffsetOf(std::get<kFirst>(coord), axis, step);
      if constexpr (kLast) {
        return here;
      } else {
        return here + OffsetOf<kFirst + 1>(coord, shape, stride);
      }
    } else if constexpr (kLast) {
      return OffsetOf(coord, axis, step);
    } else {
      return OffsetOf(coord % Volume(axis), axis, step) +
             OffsetOf<kFirst + 1>(coord / Volume(axis), shape, stride);
    }
  }
}

// The tuple itself, or a new one of the chosen members.
template <size_t... kChosen, class Tuple>
constexpr decltype(auto) Members(Tuple& tuple) {
  if constexpr (sizeof...(kChosen) == 0) {
    return (tuple);
  } else {
    return std::make_tuple(std::get<kChosen>(tuple)...);
  }
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class... Axes>
using Shape = Std::tuple<Axes...>;
template <class... Axes>
using Stride = Std::tuple<Axes...>;
template <class... Axes>
using Coord = Std::tuple<Axes...>;

template <class... Axes>
constexpr Shape<Axes...> MakeShape(const Axes&... axes) {
  return Shape<Axes...>(axes...);
}
template <class... Axes>
constexpr Stride<Axes...> MakeStride(const Axes&... axes) {
  return MakeShape(axes...);
}
template <class... Axes>
constexpr Coord<Axes...> MakeCoord(const Axes&... axes) {
  return MakeShape(axes...);
}

template <class ShapeType, class StrideType>
struct Layout {
  static_assert(Std::is_tuple_v<ShapeType> && Std::is_tuple_v<StrideType>,
                "a Layout takes a Shape and a Stride");

  // GetSize() of a layout that is all Std::Int, else 0.
  static constexpr size_t size = foothill::ascendc::kIsStatic<Std::tuple<ShapeType, StrideType>>
                                     ? foothill::ascendc::Span(ShapeType{}, StrideType{})
                                     : 0;

  constexpr Layout(const ShapeType& shape = {}, const StrideType& stride = {})
      : shape_(shape), stride_(stride) {}

  constexpr Layout& layout() { return *this; }
  constexpr const Layout& layout() const { return *this; }

  template <size_t... kChosen>
  constexpr decltype(auto) GetShape() const {
    return foothill::ascendc::Members<kChosen...>(shape_);
  }
  template <size_t... kChosen>
  constexpr decltype(auto) GetStride() const {
    return foothill::ascendc::Members<kChosen...>(stride_);
  }
  constexpr uint32_t GetSize() const {
    return static_cast<uint32_t>(foothill::ascendc::Span(shape_, stride_));
  }

  template <class CoordType>
  constexpr auto operator()(const CoordType& coord) const {
    return foothill::ascendc::OffsetOf(coord, shape_, stride_);
  }

 private:
  ShapeType shape_;
  StrideType stride_;
};

template <class ShapeType, class StrideType>
constexpr auto MakeLayout(const ShapeType& shape, const StrideType& stride) {
  return Layout<ShapeType, StrideType>(shape, stride);
}

template <class T>
struct is_layout : Std::false_type {};
template <class ShapeType, class StrideType>
struct is_layout<Layout<ShapeType, StrideType>> : Std::true_type {};
template <class T>
inline constexpr bool is_layout_v = is_layout<T>::value;

template <class CoordType, class ShapeType, class StrideType>
constexpr auto Crd2Idx(const CoordType& coord, const ShapeType& shape, const StrideType& stride) {
  return foothill::ascendc::OffsetOf(coord, shape, stride);
}
template <class CoordType, class ShapeType, class StrideType>
constexpr auto Crd2Idx(const CoordType& coord, const Layout<ShapeType, StrideType>& layout) {
  return layout(coord);
}

template <class T, TPosition kPosition = TPosition::GM,
          class LayoutType = Layout<Shape<>, Stride<>>>
struct TensorTrait {
  using LiteType = T;
  using LiteLayoutType = LayoutType;
  static constexpr TPosition tPos = kPosition;

  constexpr TensorTrait(const LayoutType& layout = {}) : layout_(layout) {}

  LayoutType& GetLayout() { return layout_; }
  const LayoutType& GetLayout() const { return layout_; }
  void SetLayout(const LayoutType& layout) { layout_ = layout; }
  decltype(auto) GetShape() const { return layout_.GetShape(); }
  decltype(auto) GetStride() const { return layout_.GetStride(); }

 private:
  LayoutType layout_;
};

template <class T, TPosition kPosition, class LayoutType>
constexpr auto MakeTensorTrait(const LayoutType& layout) {
  static_assert(is_layout_v<LayoutType>, "MakeTensorTrait takes a Layout");
  return TensorTrait<T, kPosition, LayoutType>(layout);
}

template <class T>
struct is_tensorTrait : Std::false_type {};
template <class T, TPosition kPosition, class LayoutType>
struct is_tensorTrait<TensorTrait<T, kPosition, LayoutType>> : Std::true_type {};
template <class T>
inline constexpr bool is_tensorTrait_v = is_tensorTrait<T>::value;

}  // namespace AscendC
