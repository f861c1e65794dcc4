// `dst = a + b` and its like. Arithmetic covers all of dst, and a comparison all of `a`.
#pragma once

#include "foothill/ascendc/arithmetic.h"
#include "foothill/ascendc/compare.h"
#include "foothill/ascendc/local_tensor.h"

namespace foothill::ascendc {

template <class Operation, class T>
struct TensorExpression {
  template <class U>
  void StoreIn(const AscendC::LocalTensor<U>& dst) const {
    operation(dst, a, b);
  }

  Operation operation;
  const AscendC::LocalTensor<T>& a;
  const AscendC::LocalTensor<T>& b;
};

}  // namespace foothill::ascendc

namespace AscendC {

#define FOOTHILL_TENSOR_OPERATOR(symbol, ...)                                              \
  template <class T>                                                                       \
  auto operator symbol(const LocalTensor<T>& left, const LocalTensor<T>& right) {          \
    const auto apply = [](const auto& dst, const auto& a, const auto& b) { __VA_ARGS__; }; \
    return foothill::ascendc::TensorExpression<decltype(apply), T>{apply, left, right};    \
  }

FOOTHILL_TENSOR_OPERATOR(+, Add(dst, a, b, dst.GetSize()))
FOOTHILL_TENSOR_OPERATOR(-, Sub(dst, a, b, dst.GetSize()))
FOOTHILL_TENSOR_OPERATOR(*, Mul(dst, a, b, dst.GetSize()))
FOOTHILL_TENSOR_OPERATOR(/, Div(dst, a, b, dst.GetSize()))
FOOTHILL_TENSOR_OPERATOR(&, And(dst, a, b, dst.GetSize()))
FOOTHILL_TENSOR_OPERATOR(|, Or(dst, a, b, dst.GetSize()))
FOOTHILL_TENSOR_OPERATOR(<, Compare(dst, a, b, CMPMODE::LT, a.GetSize()))
FOOTHILL_TENSOR_OPERATOR(>, Compare(dst, a, b, CMPMODE::GT, a.GetSize()))
FOOTHILL_TENSOR_OPERATOR(<=, Compare(dst, a, b, CMPMODE::LE, a.GetSize()))
FOOTHILL_TENSOR_OPERATOR(>=, Compare(dst, a, b, CMPMODE::GE, a.GetSize()))
FOOTHILL_TENSOR_OPERATOR(==, Compare(dst, a, b, CMPMODE::EQ, a.GetSize()))
FOOTHILL_TENSOR_OPERATOR(!=, Compare(dst, a, b, CMPMODE::NE, a.GetSize()))

#undef FOOTHILL_TENSOR_OPERATOR

}  // namespace AscendC
