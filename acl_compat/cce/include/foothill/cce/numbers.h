// The mathematical functions that the vendor's compiler has built in.
#pragma once

#include <type_traits>
#include <utility>

namespace foothill::cce {

template <class T>
inline constexpr bool kIsNumber = std::is_convertible_v<T, double> && !std::is_pointer_v<T>;

template <class T, class U, class... None>
using CommonNumber =
    std::enable_if_t<kIsNumber<T> && kIsNumber<U> && sizeof...(None) == 0,
                     std::decay_t<decltype(true ? std::declval<T>() : std::declval<U>())>>;

}  // namespace foothill::cce

// The empty pack makes each lose to any other of its name, such as a kernel's own or the standard
// library's.
namespace foothill::built_in::numbers {

template <class T, class U, class... None>
constexpr cce::CommonNumber<T, U, None...>(min)(T a, U b, None...) {
  using Result = cce::CommonNumber<T, U>;
  return static_cast<Result>(b) < static_cast<Result>(a) ? b : a;
}

template <class T, class U, class... None>
constexpr cce::CommonNumber<T, U, None...>(max)(T a, U b, None...) {
  using Result = cce::CommonNumber<T, U>;
  return static_cast<Result>(a) < static_cast<Result>(b) ? b : a;
}

template <class T, class... None>
constexpr cce::CommonNumber<T, T, None...>(abs)(T value, None...) {
  return value <= T{0} ? static_cast<T>(T{0} - value) : value;
}

template <class T, class... None>
std::enable_if_t<std::is_same_v<T, float> && sizeof...(None) == 0, float>(sqrt)(T value, None...) {
  return __builtin_sqrtf(value);
}

}  // namespace foothill::built_in::numbers
