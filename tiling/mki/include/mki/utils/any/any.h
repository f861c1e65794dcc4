// A value of any type, which is how an operator's parameters travel.
#pragma once

#include <any>
#include <type_traits>
#include <typeinfo>
#include <utility>

namespace Mki {

class Any {
 public:
  Any() = default;
  template <class T, class = std::enable_if_t<!std::is_same_v<std::decay_t<T>, Any>>>
  Any(T&& value) : value_(std::forward<T>(value)) {}

  bool HasValue() const { return value_.has_value(); }
  const std::type_info& Type() const { return value_.type(); }
  void Reset() { value_.reset(); }

  // These throw std::bad_cast unless it holds a T.
  template <class T>
  const T& Cast() const {
    return std::any_cast<const T&>(value_);
  }
  template <class T>
  T& Cast() {
    return std::any_cast<T&>(value_);
  }

 private:
  std::any value_;
};

template <class T>
const T& AnyCast(const Any& any) {
  return any.Cast<T>();
}

}  // namespace Mki
