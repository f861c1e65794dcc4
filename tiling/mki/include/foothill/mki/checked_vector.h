// What MKI and ATB call SVector.
#pragma once

#include <cstddef>
#include <exception>
#include <initializer_list>
#include <ostream>
#include <vector>

namespace foothill::mki {

struct MaxSizeExceeded : std::exception {
  const char* what() const noexcept override { return "an SVector was given too many elements"; }
};

// A vector of at most kMost elements, in which every index is checked. It throws MaxSizeExceeded
// and std::out_of_range.
template <class T, size_t kMost>
class CheckedVector : public std::vector<T> {
  using Base = std::vector<T>;

 public:
  CheckedVector() = default;
  CheckedVector(std::initializer_list<T> values) : Base(values) { Admit(values.size()); }
  explicit CheckedVector(size_t size, const T& value = T()) : Base(Admit(size), value) {}

  typename Base::reference operator[](size_t index) { return Base::at(index); }
  typename Base::const_reference operator[](size_t index) const { return Base::at(index); }

  void push_back(const T& value) { insert(Base::size(), value); }
  template <class... Args>
  void emplace_back(Args&&... args) {
    push_back(T(std::forward<Args>(args)...));
  }
  void resize(size_t size) { Base::resize(Admit(size)); }

  typename Base::iterator insert(typename Base::const_iterator before, const T& value) {
    Admit(Base::size() + 1);
    return Base::insert(before, value);
  }
  void insert(size_t index, const T& value) {
    if (index > 0) static_cast<void>(Base::at(index - 1));
    insert(Base::cbegin() + index, value);
  }

 private:
  static size_t Admit(size_t size) {
    if (size > kMost) throw MaxSizeExceeded();
    return size;
  }
};

template <class T, size_t kMost>
std::ostream& operator<<(std::ostream& out, const CheckedVector<T, kMost>& values) {
  out << '[';
  for (size_t i = 0; i < values.size(); ++i) out << (i > 0 ? ", " : "") << values[i];
  return out << ']';
}

}  // namespace foothill::mki
