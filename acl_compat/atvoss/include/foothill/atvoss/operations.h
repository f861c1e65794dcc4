// What the operations of vec.h compute. A result never shares its buffer with an operand.
#pragma once

#include "foothill/atvoss/vec.h"
#include "kernel_operator.h"

namespace foothill::atvoss {

namespace Vec = Ops::Base::Vec;

template <class T>
using Tensor = AscendC::LocalTensor<T>;

// Makes the next vector call wait for the last.
inline void Then() { AscendC::PipeBarrier<PIPE_V>(); }

template <AscendC::HardEvent kEvent>
void Order() {
  AscendC::TPipe* pipe = GetTPipePtr();
  const int32_t id = pipe != nullptr ? pipe->FetchEventID(kEvent) : 0;
  AscendC::SetFlag<kEvent>(id);
  AscendC::WaitFlag<kEvent>(id);
}

// An operand as a tensor: itself, or a scalar repeated in `room`.
template <class T>
const Tensor<T>& Spread(const Tensor<T>& tensor, const Tensor<T>& /*room*/, uint32_t /*count*/) {
  return tensor;
}

template <class T>
const Tensor<T>& Spread(const T& scalar, const Tensor<T>& room, uint32_t count) {
  AscendC::Duplicate(room, scalar, count);
  Then();
  return room;
}

#define FOOTHILL_OF_TENSOR(operation, call)                                                       \
  template <class T>                                                                              \
  void Compute(Is<Vec::operation<T>>, const Tensor<T>& dst, const Tensor<T>& a, uint32_t count) { \
    AscendC::call(dst, a, count);                                                                 \
  }
FOOTHILL_OF_TENSOR(Abs, Abs)
FOOTHILL_OF_TENSOR(Exp, Exp)
FOOTHILL_OF_TENSOR(Log, Ln)
FOOTHILL_OF_TENSOR(Not, Not)
FOOTHILL_OF_TENSOR(Reciprocal, Reciprocal)
FOOTHILL_OF_TENSOR(Relu, Relu)
FOOTHILL_OF_TENSOR(Sqrt, Sqrt)
#undef FOOTHILL_OF_TENSOR

#define FOOTHILL_OF_TENSORS(operation, call)                                    \
  template <class T>                                                            \
  void Compute(Is<Vec::operation<T>>, const Tensor<T>& dst, const Tensor<T>& a, \
               const Tensor<T>& b, uint32_t count) {                            \
    AscendC::call(dst, a, b, count);                                            \
  }
FOOTHILL_OF_TENSORS(Add, Add)
FOOTHILL_OF_TENSORS(And, And)
FOOTHILL_OF_TENSORS(Div, Div)
FOOTHILL_OF_TENSORS(DivHighPrecision, Div)
FOOTHILL_OF_TENSORS(Max, Max)
FOOTHILL_OF_TENSORS(Min, Min)
FOOTHILL_OF_TENSORS(Mul, Mul)
FOOTHILL_OF_TENSORS(Or, Or)
FOOTHILL_OF_TENSORS(Sub, Sub)
#undef FOOTHILL_OF_TENSORS

#define FOOTHILL_WITH_SCALAR(operation)                                                     \
  template <class T>                                                                        \
  void Compute(Is<Vec::operation<T>>, const Tensor<T>& dst, const Tensor<T>& a, const T& b, \
               uint32_t count) {                                                            \
    AscendC::operation(dst, a, b, count);                                                   \
  }
#define FOOTHILL_COMMUTATIVE(operation)                                                     \
  FOOTHILL_WITH_SCALAR(operation)                                                           \
  template <class T>                                                                        \
  void Compute(Is<Vec::operation<T>>, const Tensor<T>& dst, const T& a, const Tensor<T>& b, \
               uint32_t count) {                                                            \
    AscendC::operation(dst, b, a, count);                                                   \
  }
FOOTHILL_WITH_SCALAR(LeakyRelu)
FOOTHILL_COMMUTATIVE(Adds)
FOOTHILL_COMMUTATIVE(Maxs)
FOOTHILL_COMMUTATIVE(Mins)
FOOTHILL_COMMUTATIVE(Muls)
#undef FOOTHILL_COMMUTATIVE
#undef FOOTHILL_WITH_SCALAR

#define FOOTHILL_WITH_SPREAD_SCALAR(operation, call)                                \
  template <class T, class A, class B>                                              \
  void Compute(Is<Vec::operation<T>>, const Tensor<T>& dst, const A& a, const B& b, \
               uint32_t count) {                                                    \
    AscendC::call(dst, Spread(a, dst, count), Spread(b, dst, count), count);        \
  }
FOOTHILL_WITH_SPREAD_SCALAR(Ands, And)
FOOTHILL_WITH_SPREAD_SCALAR(Divs, Div)
FOOTHILL_WITH_SPREAD_SCALAR(Ors, Or)
FOOTHILL_WITH_SPREAD_SCALAR(Subs, Sub)
#undef FOOTHILL_WITH_SPREAD_SCALAR

#define FOOTHILL_OF_SCALARS(operation, sign)                                                \
  template <class T>                                                                        \
  void Compute(Is<Vec::operation<T>>, T& dst, const T& a, const T& b, uint32_t /*count*/) { \
    dst = static_cast<T>(a sign b);                                                         \
  }
FOOTHILL_OF_SCALARS(Adds, +)
FOOTHILL_OF_SCALARS(Divs, /)
FOOTHILL_OF_SCALARS(Muls, *)
FOOTHILL_OF_SCALARS(Subs, -)
#undef FOOTHILL_OF_SCALARS

template <class T>
void Compute(Is<Vec::Duplicate<T>>, const Tensor<T>& dst, const T& value, uint32_t count) {
  AscendC::Duplicate(dst, value, count);
}

// Buffers are whole blocks, so the copy may run on to the end of one.
template <class T>
void Compute(Is<Vec::Copy<T>>, const Tensor<T>& dst, const Tensor<T>& a, uint32_t count) {
  AscendC::DataCopy(dst, a, AscendC::AlignUp(count, AscendC::ONE_BLK_SIZE / sizeof(T)));
}

template <class Stored, class T>
void Compute(Is<Vec::Sqrt0ULP<Stored, T>>, const Tensor<T>& dst, const Tensor<T>& a,
             uint32_t count) {
  AscendC::Sqrt(dst, a, count);
}

template <class T>
void Compute(Is<Vec::FusedMulAdd<T>>, const Tensor<T>& dst, const Tensor<T>& a, const Tensor<T>& b,
             const Tensor<T>& factor, uint32_t count) {
  Vec::Copy<T>(dst, a, count);
  Then();
  AscendC::MulAddDst(dst, b, factor, count);
}

template <class T>
void Compute(Is<Vec::Axpy<T>>, const Tensor<T>& dst, const Tensor<T>& a, const Tensor<T>& b,
             const T& factor, uint32_t count) {
  Vec::Copy<T>(dst, a, count);
  Then();
  AscendC::Axpy(dst, b, factor, count);
}

template <class T>
void Compute(Is<Vec::Axpy<T>> axpy, const Tensor<T>& dst, const T& factor, const Tensor<T>& a,
             const Tensor<T>& b, uint32_t count) {
  Compute(axpy, dst, a, b, factor, count);
}

template <class To, class From, int kMode>
void Compute(Is<Vec::Cast<To, From, kMode>>, const Tensor<To>& dst, const Tensor<From>& a,
             uint32_t count) {
  AscendC::Cast(dst, a, static_cast<AscendC::RoundMode>(kMode), count);
}

template <class To, class From, int kMode>
void Compute(Is<Vec::Cast<To, From, kMode>>, To& dst, const From& a, uint32_t /*count*/) {
  dst = static_cast<To>(a);
}

template <class Bits, class T, int kMode>
void Compute(Is<Vec::Compare<Bits, T, kMode>>, const Tensor<Bits>& dst, const Tensor<T>& a,
             const Tensor<T>& b, uint32_t count) {
  AscendC::Compare(dst, a, b, static_cast<AscendC::CMPMODE>(kMode), count);
}

template <class Bits, class T, int kMode>
void Compute(Is<Vec::Compare<Bits, T, kMode>>, const Tensor<Bits>& dst, const Tensor<T>& a,
             const T& b, uint32_t count) {
  AscendC::Compares(dst, a, b, static_cast<AscendC::CMPMODE>(kMode), count);
}

template <class Bits, class T, int kMode, class IfSet, class IfClear>
void Compute(Is<Vec::Select<Bits, T, kMode>>, const Tensor<T>& dst, const Tensor<Bits>& bits,
             const IfSet& if_set, const IfClear& if_clear, uint32_t count) {
  constexpr auto kSelect = std::is_same_v<IfSet, T> ? AscendC::SELMODE::VSEL_TENSOR_TENSOR_MODE
                                                    : static_cast<AscendC::SELMODE>(kMode);
  AscendC::Select(dst, bits, Spread(if_set, dst, count), if_clear, kSelect, count);
}

// The functions below have no vector call, so the scalar unit computes them.

template <class T>
using Exact = std::conditional_t<std::is_integral_v<T>, T, double>;

template <class T>
Exact<T> ElementOf(const Tensor<T>& tensor, uint32_t index) {
  return static_cast<Exact<T>>(tensor.GetValue(index));
}

template <class T>
Exact<T> ElementOf(const T& scalar, uint32_t /*index*/) {
  return static_cast<Exact<T>>(scalar);
}

template <class T, class Function, class... Operands>
void MapElements(const Tensor<T>& dst, uint32_t count, Function function,
                 const Operands&... operands) {
  Order<AscendC::HardEvent::V_S>();
  for (uint32_t i = 0; i < count; ++i) dst.SetValue(i, function(ElementOf(operands, i)...));
  Order<AscendC::HardEvent::S_V>();
}

#define FOOTHILL_BY_ELEMENT(operation, function)                                                  \
  template <class T>                                                                              \
  void Compute(Is<Vec::operation<T>>, const Tensor<T>& dst, const Tensor<T>& a, uint32_t count) { \
    MapElements(                                                                                  \
        dst, count, [](double x) { return function(x); }, a);                                     \
  }
FOOTHILL_BY_ELEMENT(AtanPolyApprox, __builtin_atan)
FOOTHILL_BY_ELEMENT(Cos, __builtin_cos)
FOOTHILL_BY_ELEMENT(Erf, __builtin_erf)
FOOTHILL_BY_ELEMENT(Erfc, __builtin_erfc)
FOOTHILL_BY_ELEMENT(Sin, __builtin_sin)
#undef FOOTHILL_BY_ELEMENT

template <class T>
void Compute(Is<Vec::Fmod<T>>, const Tensor<T>& dst, const Tensor<T>& a, const Tensor<T>& b,
             uint32_t count) {
  MapElements(
      dst, count, [](double x, double y) { return __builtin_fmod(x, y); }, a, b);
}

template <class T>
void Compute(Is<Vec::FmodHighPrecision<T>>, const Tensor<T>& dst, const Tensor<T>& a,
             const Tensor<T>& b, uint32_t count) {
  Vec::Fmod<T>(dst, a, b, count);
}

// Integers wrap, and a negative exponent gives the quotient truncated toward zero.
template <class T>
T Power(T base, T exponent) {
  if constexpr (std::is_integral_v<T>) {
    if (exponent < 1 && exponent != 0 && base != 1 && base != static_cast<T>(-1)) return 0;
    uint64_t result = 1;
    auto square = static_cast<uint64_t>(base);
    for (auto bits = static_cast<uint64_t>(exponent); bits != 0; bits >>= 1, square *= square) {
      if ((bits & 1) != 0) result *= square;
    }
    return static_cast<T>(result);
  } else {
    return __builtin_pow(base, exponent);
  }
}

template <class T, class Base, class Exponent>
void Compute(Is<Vec::Power<T>>, const Tensor<T>& dst, const Base& base, const Exponent& exponent,
             uint32_t count) {
  MapElements(dst, count, Power<Exact<T>>, base, exponent);
}

template <class T, int kMode>
void Compute(Is<Vec::Truncate<T, kMode>>, const Tensor<T>& dst, const Tensor<T>& a,
             uint32_t count) {
  using AscendC::RoundMode;
  constexpr auto kRounding = static_cast<RoundMode>(kMode);
  if constexpr (std::is_same_v<T, float>) {
    AscendC::Cast(dst, a, kRounding, count);
  } else {
    const auto round = [](double x) {
      if (kRounding == RoundMode::CAST_FLOOR) return __builtin_floor(x);
      if (kRounding == RoundMode::CAST_CEIL) return __builtin_ceil(x);
      if (kRounding == RoundMode::CAST_ROUND) return __builtin_round(x);
      return kRounding == RoundMode::CAST_TRUNC ? __builtin_trunc(x) : __builtin_rint(x);
    };
    MapElements(dst, count, round, a);
  }
}

}  // namespace foothill::atvoss
