// 16-bit floats for host code. They compute as float, and round to nearest even when stored.
#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

namespace Ops::Base {

struct tagFp16 {
  tagFp16() = default;
  // This one takes the bits.
  tagFp16(uint16_t bits) : val(bits) {}
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
  tagFp16(T value) {
    *this = value;
  }

  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
  tagFp16& operator=(T value) {
    val = __builtin_bit_cast(uint16_t, static_cast<_Float16>(value));
    return *this;
  }

  operator float() const { return static_cast<float>(__builtin_bit_cast(_Float16, val)); }
  float toFloat() const { return *this; }
  double toDouble() const { return toFloat(); }
  // 1 or -1 for an infinity of that sign.
  int IsInf() const { return val == 0x7C00 ? 1 : val == 0xFC00 ? -1 : 0; }

  uint16_t val = 0;
};

using fp16_t = tagFp16;

struct bfloat16 {
  struct from_bits_t {};
  static constexpr from_bits_t from_bits() { return {}; }

  bfloat16() = default;
  constexpr bfloat16(uint16_t bits, from_bits_t) : value(bits) {}
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
  bfloat16(T number) {
    const auto real = static_cast<float>(number);
    const auto word = __builtin_bit_cast(uint32_t, real);
    value =
        static_cast<uint16_t>(std::isnan(real) ? 0x7FC0 : (word + 0x7FFF + (word >> 16 & 1)) >> 16);
  }

  operator float() const { return __builtin_bit_cast(float, uint32_t{value} << 16); }

  uint16_t value = 0;
};

}  // namespace Ops::Base
