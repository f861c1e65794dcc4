// AscendC::Std, the device's small standard library. Most of it is the host's.
#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include "foothill/cce/types.h"

namespace AscendC::Std {

using std::add_const, std::add_const_t;
using std::add_cv, std::add_cv_t;
using std::add_lvalue_reference, std::add_lvalue_reference_t;
using std::add_pointer, std::add_pointer_t;
using std::add_rvalue_reference, std::add_rvalue_reference_t;
using std::add_volatile, std::add_volatile_t;
using std::bool_constant, std::false_type, std::integral_constant, std::true_type;
using std::conditional, std::conditional_t;
using std::decay, std::decay_t;
using std::declval, std::forward, std::move;
using std::enable_if, std::enable_if_t;
using std::forward_as_tuple, std::get, std::ignore, std::make_tuple, std::tie, std::tuple;
using std::index_sequence, std::index_sequence_for, std::integer_sequence;
using std::is_array, std::is_array_v;
using std::is_base_of, std::is_base_of_v;
using std::is_class, std::is_class_v;
using std::is_const, std::is_const_v;
using std::is_convertible, std::is_convertible_v;
using std::is_function, std::is_function_v;
using std::is_lvalue_reference, std::is_lvalue_reference_v;
using std::is_pointer, std::is_pointer_v;
using std::is_reference, std::is_reference_v;
using std::is_rvalue_reference, std::is_rvalue_reference_v;
using std::is_same, std::is_same_v;
template <class A, class B>
using IsSame = std::is_same<A, B>;
using std::is_union, std::is_union_v;
using std::is_void, std::is_void_v;
using std::make_index_sequence, std::make_integer_sequence;
using std::remove_const, std::remove_const_t;
using std::remove_cv, std::remove_cv_t;
using std::remove_extent, std::remove_extent_t;
using std::remove_pointer, std::remove_pointer_t;
using std::remove_reference, std::remove_reference_t;
using std::remove_volatile, std::remove_volatile_t;
using std::tuple_element, std::tuple_element_t;
using std::tuple_size, std::tuple_size_v;

template <class T>
struct remove_cvref : remove_cv<remove_reference_t<T>> {};
template <class T>
using remove_cvref_t = typename remove_cvref<T>::type;

// A size known at compile time. Arithmetic on two of them gives another.
template <size_t kValue>
struct Int : integral_constant<size_t, kValue> {};

#define FOOTHILL_INT_OPERATOR(op)                           \
  template <size_t kA, size_t kB>                           \
  constexpr Int<(kA op kB)> operator op(Int<kA>, Int<kB>) { \
    return {};                                              \
  }
FOOTHILL_INT_OPERATOR(+)
FOOTHILL_INT_OPERATOR(-)
FOOTHILL_INT_OPERATOR(*)
FOOTHILL_INT_OPERATOR(/)
FOOTHILL_INT_OPERATOR(%)
#undef FOOTHILL_INT_OPERATOR

template <class T>
struct is_integral : std::is_integral<T> {};
template <size_t kValue>
struct is_integral<Int<kValue>> : true_type {};
template <class T, T kValue>
struct is_integral<integral_constant<T, kValue>> : true_type {};
template <class T>
inline constexpr bool is_integral_v = is_integral<T>::value;

template <class T>
struct is_floating_point
    : bool_constant<std::is_floating_point_v<T> || is_same_v<remove_cv_t<T>, half>> {};
template <class T>
inline constexpr bool is_floating_point_v = is_floating_point<T>::value;

template <class T>
struct is_tuple : false_type {};
template <class T>
struct is_tuple<const T> : is_tuple<T> {};
template <class... Ts>
struct is_tuple<tuple<Ts...>> : true_type {};
template <class T>
inline constexpr bool is_tuple_v = is_tuple<T>::value;

template <class T, class... Options>
struct is_one_of : bool_constant<(is_same_v<T, Options> || ...)> {};
template <class T, class... Options>
inline constexpr bool is_one_of_v = is_one_of<T, Options...>::value;

template <class T, class U>
constexpr auto min(const T& a, const U& b) {
  return a < b ? a : b;
}

template <class T, class U>
constexpr auto max(const T& a, const U& b) {
  return a > b ? a : b;
}

template <class T, class U>
constexpr auto ceil_division(const T& value, const U& unit) {
  return (value + unit - 1) / unit;
}

template <class T, class U>
constexpr auto ceil_align(const T& value, const U& unit) {
  return ceil_division(value, unit) * unit;
}

template <class T>
T abs(T value) {
  static_assert(is_one_of_v<T, int8_t, int16_t, int32_t, int64_t, float>,
                "Std::abs takes a signed integer or a float");
  if constexpr (is_same_v<T, float>) {
    return __builtin_fabsf(value);
  } else {
    return value < 0 ? static_cast<T>(0 - static_cast<uint64_t>(value)) : value;
  }
}

// An integer's root is rounded down.
template <class T>
T sqrt(T value) {
  static_assert(is_one_of_v<T, int64_t, float>, "Std::sqrt takes an int64_t or a float");
  if constexpr (is_same_v<T, float>) {
    return __builtin_sqrtf(value);
  } else {
    return static_cast<T>(__builtin_sqrtl(static_cast<long double>(abs(value))));
  }
}

}  // namespace AscendC::Std
