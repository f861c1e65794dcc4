#include "runtime/numeric/scalar_arithmetic.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "runtime/numeric/formats.h"

namespace foothill::numeric {
namespace {

using abi::Operation;
using abi::Type;
using enum abi::Operation;

template <class T>
T Extreme(bool negative) {
  return negative ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max();
}

template <Operation kOperation, class T>
T Apply(T a, T b, T dst, bool saturate) {
  using Bits = std::make_unsigned_t<T>;
  constexpr Bits kWidth = 8 * sizeof(T);
  const bool a_negative = a < T{1} && a != 0;
  T result = 0;
  if constexpr (kOperation == kAdd) {
    return __builtin_add_overflow(a, b, &result) && saturate ? Extreme<T>(a_negative) : result;
  } else if constexpr (kOperation == kSub) {
    return __builtin_sub_overflow(a, b, &result) && saturate ? Extreme<T>(a < b) : result;
  } else if constexpr (kOperation == kMul) {
    return __builtin_mul_overflow(a, b, &result) && saturate ? Extreme<T>((a < T{1}) != (b < T{1}))
                                                             : result;
  } else if constexpr (kOperation == kDiv) {
    constexpr auto kAllBits = static_cast<T>(-1);
    if (b == 0) return kAllBits;
    return std::is_signed_v<T> && b == kAllBits ? Apply<kNeg>(a, b, dst, false)
                                                : static_cast<T>(a / b);
  } else if constexpr (kOperation == kReciprocal) {
    return Apply<kDiv>(T{1}, a, dst, false);
  } else if constexpr (kOperation == kNeg || kOperation == kAbs) {
    return kOperation == kNeg || a_negative ? Apply<kSub>(T{0}, a, dst, false) : a;
  } else if constexpr (kOperation == kMin || kOperation == kMax || kOperation == kRelu) {
    return kOperation == kMin ? std::min(a, b) : std::max(a, kOperation == kRelu ? T{0} : b);
  } else if constexpr (kOperation == kShiftLeft) {
    return static_cast<Bits>(b) < kWidth ? static_cast<T>(static_cast<Bits>(a) << b) : 0;
  } else if constexpr (kOperation == kShiftRight) {
    return static_cast<T>(static_cast<Bits>(b) < kWidth ? a >> b : a_negative ? -1 : 0);
  } else if constexpr (kOperation == kAccumulateProduct) {
    return static_cast<T>(static_cast<Bits>(dst) + static_cast<Bits>(a) * static_cast<Bits>(b));
  } else if constexpr (kOperation == kScaleAndAdd) {
    return Apply<kAccumulateProduct>(dst, a, b, false);
  } else {
    constexpr Operation kFirst = kOperation == kAddRelu   ? kAdd
                                 : kOperation == kSubRelu ? kSub
                                                          : kScaleAndAdd;
    return std::max(Apply<kFirst>(a, b, dst, saturate), T{0});
  }
}

// Doubles keep the terms of the textbook's formulas in range.
template <Operation kOperation, class Part>
Complex<double> Apply(Complex<Part> first, Complex<Part> second, Complex<Part> /*dst*/,
                      bool /*saturate*/) {
  const double a = ToFloat(first.real);
  const double b = ToFloat(first.imaginary);
  const double c = ToFloat(second.real);
  const double d = ToFloat(second.imaginary);
  if (kOperation == kAbs) return {std::hypot(a, b), 0};
  if (kOperation == kAdd) return {a + c, b + d};
  if (kOperation == kSub) return {a - c, b - d};
  if (kOperation == kMul) return {a * c - b * d, a * d + b * c};
  const double norm = c * c + d * d;
  return {(a * c + b * d) / norm, (b * c - a * d) / norm};
}

template <class To, class From>
To Narrowed(From value) {
  if constexpr (std::is_class_v<To>) {
    return {Narrowed<decltype(To::real)>(value.real),
            Narrowed<decltype(To::real)>(value.imaginary)};
  } else if constexpr (std::is_class_v<From>) {
    return Narrowed<To>(value.real);
  } else if constexpr (std::is_same_v<To, Half>) {
    return std::bit_cast<Half>(static_cast<_Float16>(value));
  } else if constexpr (std::is_integral_v<To> && sizeof(To) < sizeof(From)) {
    return static_cast<To>(std::clamp(value, kLowest<To>, kHighest<To>));
  } else {
    return static_cast<To>(value);
  }
}

template <Operation kOperation, class To, class From>
void MapScalars(const LoopOperands& operands, const LoopOptions& options) {
  const auto [dst, previous, sources, count] = operands;
  const size_t steps[] = {options.fixed[0] ? 0 : sizeof(From), options.fixed[1] ? 0 : sizeof(From)};
  const bool saturate = options.saturate;
  for (size_t i = 0; i < count; ++i) {
    From values[3] = {};
    std::memcpy(&values[0], sources[0] + i * steps[0], sizeof(From));
    if (abi::ReadsSecondSource(kOperation))
      std::memcpy(&values[1], sources[1] + i * steps[1], sizeof(From));
    if (abi::ReadsDestination(kOperation))
      std::memcpy(&values[2], previous + i * sizeof(From), sizeof(From));
    const To result = Narrowed<To>(Apply<kOperation>(values[0], values[1], values[2], saturate));
    std::memcpy(dst + i * sizeof(To), &result, sizeof(To));
  }
}

template <class To, class From, Operation... kOperations>
Loop Among(Operation operation) {
  Loop loop = nullptr;
  static_cast<void>(
      ((operation == kOperations && (loop = MapScalars<kOperations, To, From>)) || ...));
  return loop;
}

template <class T>
Loop ForIntegers(Operation operation) {
  if (Loop loop =
          Among<T, T, kAdd, kSub, kMul, kDiv, kMin, kMax, kShiftLeft, kShiftRight, kAbs, kNeg>(
              operation))
    return loop;
  if constexpr (sizeof(T) == 8) {
    return Among<T, T, kRelu, kReciprocal, kAddRelu, kSubRelu, kAccumulateProduct, kScaleAndAdd,
                 kScaleAndAddRelu>(operation);
  }
  return nullptr;
}

template <class Part>
Loop ForComplex(Operation operation, Type dst) {
  using T = Complex<Part>;
  if (dst == TypeOf<Part>()) return Among<Part, T, kAbs>(operation);
  return dst == TypeOf<T>() ? Among<T, T, kAdd, kSub, kMul, kDiv>(operation) : nullptr;
}

}  // namespace

Loop FindScalarArithmetic(Operation operation, Type dst, Type src) {
  if (src == Type::kC32) return ForComplex<Half>(operation, dst);
  if (src == Type::kC64) return ForComplex<float>(operation, dst);
  if (src == Type::kI64 && dst == Type::kF32)
    return Among<float, int64_t, kMul, kAddRelu, kSubRelu>(operation);
  if (src == Type::kI64 && dst == Type::kI32)
    return Among<int32_t, int64_t, kMul, kAddRelu, kSubRelu>(operation);
  if (dst != src || !IsInteger(src) || src == Type::kI4) return nullptr;
  return WithInteger(src, [&]<class T>(T) { return ForIntegers<T>(operation); });
}

}  // namespace foothill::numeric
