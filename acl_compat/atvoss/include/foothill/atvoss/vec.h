// The operations of an expression graph. An operation is a class whose constructor takes the
// result, the operands and a count of elements. Host code sees only their types; operations.h
// computes them.
#pragma once

#include "foothill/atvoss/placeholder.h"

namespace AscendC {
template <class T>
class LocalTensor;
template <class T>
class GlobalTensor;
}  // namespace AscendC

namespace foothill::atvoss {

// Selects an overload of Compute, and lets it be declared after the operation.
template <class Operation>
struct Is {};

struct Load {};
struct Store {};
struct Reduction {};
struct Fill {};  // Makes a tensor of a scalar.

}  // namespace foothill::atvoss

namespace Ops::Base {

using namespace AscendC;

namespace Vec {

// `Types` are those of the results and then of the operands. An operation that takes stack memory
// asks the tiler to leave kSpareBuffers more tiles' worth of it.
template <int kResults, int kOperands, int kSpareBuffers = 0, int kFixedBytes = 0,
          bool kAdvanced = false, class... Types>
struct FunBase {
  static constexpr int OutputSize = kResults;
  static constexpr int InputSize = kOperands;
  static constexpr int TempSize = kSpareBuffers;
  static constexpr int FixedSize = kFixedBytes;
  static constexpr bool IsAdvanced = kAdvanced;

  using DataTypes = Elems<Types...>;
  template <int kIndex>
  using FunRetArgType = typename DataTypes::template At<kIndex>;
  template <int kIndex>
  using FunInArgType = typename DataTypes::template At<kResults + kIndex>;
};

// The bases of operations, by their number of operands.
#define FOOTHILL_TYPES_1(prefix) prefix A
#define FOOTHILL_TYPES_2(prefix) FOOTHILL_TYPES_1(prefix), prefix B
#define FOOTHILL_TYPES_3(prefix) FOOTHILL_TYPES_2(prefix), prefix C
#define FOOTHILL_TYPES_4(prefix) FOOTHILL_TYPES_3(prefix), prefix D
#define FOOTHILL_TYPES_5(prefix) FOOTHILL_TYPES_4(prefix), prefix E
#define FOOTHILL_TYPES_6(prefix) FOOTHILL_TYPES_5(prefix), prefix F
#define FOOTHILL_TYPES_7(prefix) FOOTHILL_TYPES_6(prefix), prefix G
#define FOOTHILL_TYPES_8(prefix) FOOTHILL_TYPES_7(prefix), prefix H
#define FOOTHILL_TYPES_9(prefix) FOOTHILL_TYPES_8(prefix), prefix J
#define FOOTHILL_TYPES_10(prefix) FOOTHILL_TYPES_9(prefix), prefix K
#define FOOTHILL_TYPES_11(prefix) FOOTHILL_TYPES_10(prefix), prefix L
#define FOOTHILL_BASE(name, operands)                                               \
  template <class Result, FOOTHILL_TYPES_##operands(class), int kSpareBuffers = 0,  \
            int kFixedBytes = 0, bool kAdvanced = false>                            \
  struct name : FunBase<1, operands, kSpareBuffers, kFixedBytes, kAdvanced, Result, \
                        FOOTHILL_TYPES_##operands()> {};
FOOTHILL_BASE(ElemwiseUnaryOP, 1)
FOOTHILL_BASE(ElemwiseBinaryOP, 2)
FOOTHILL_BASE(ElemwiseTernaryOP, 3)
FOOTHILL_BASE(ElemwiseQuaternaryOP, 4)
FOOTHILL_BASE(ElemwiseQuinaryOP, 5)
FOOTHILL_BASE(Elemwise6OP, 6)
FOOTHILL_BASE(Elemwise7OP, 7)
FOOTHILL_BASE(Elemwise8OP, 8)
FOOTHILL_BASE(Elemwise9OP, 9)
FOOTHILL_BASE(Elemwise10OP, 10)
FOOTHILL_BASE(Elemwise11OP, 11)
#undef FOOTHILL_BASE

// The schedulers carry these out themselves.
template <class T>
struct CopyIn : ElemwiseUnaryOP<T, T>, foothill::atvoss::Load {};
template <class T, int kGroup = 0>
struct CopyInBrc : CopyIn<T> {};
template <class T>
struct CopyOut : ElemwiseUnaryOP<T, T>, foothill::atvoss::Store {};
template <class T>
struct ReduceOp : ElemwiseUnaryOP<T, T>, foothill::atvoss::Reduction {};
template <class T>
struct ReduceSumOp : ReduceOp<T> {};
template <class T>
struct ReduceProdOp : ReduceOp<T> {};
template <class T>
struct ReduceMaxOp : ReduceOp<T> {};
template <class T>
struct ReduceMinOp : ReduceOp<T> {};
template <class T>
struct ReduceAnyOp : ReduceMaxOp<T> {};
template <class T>
struct ReduceAllOp : ReduceMinOp<T> {};

#define FOOTHILL_OPERATION(name, ...)                      \
  struct name : __VA_ARGS__ {                              \
    template <class... Arguments>                          \
    name(Arguments&&... arguments) {                       \
      Compute(foothill::atvoss::Is<name>{}, arguments...); \
    }                                                      \
  };
#define FOOTHILL_OF_ONE(name) \
  template <class T>          \
  FOOTHILL_OPERATION(name, ElemwiseUnaryOP<T, T>)
#define FOOTHILL_OF_TWO(name) \
  template <class T>          \
  FOOTHILL_OPERATION(name, ElemwiseBinaryOP<T, T, T>)

FOOTHILL_OF_ONE(Abs)
FOOTHILL_OF_ONE(AtanPolyApprox)
FOOTHILL_OF_ONE(Copy)
FOOTHILL_OF_ONE(Cos)
FOOTHILL_OF_ONE(Erf)
FOOTHILL_OF_ONE(Erfc)
FOOTHILL_OF_ONE(Exp)
FOOTHILL_OF_ONE(Log)
FOOTHILL_OF_ONE(Not)
FOOTHILL_OF_ONE(Reciprocal)
FOOTHILL_OF_ONE(Relu)
FOOTHILL_OF_ONE(Sin)
FOOTHILL_OF_ONE(Sqrt)

FOOTHILL_OF_TWO(Add)
FOOTHILL_OF_TWO(And)
FOOTHILL_OF_TWO(Div)
FOOTHILL_OF_TWO(DivHighPrecision)
FOOTHILL_OF_TWO(Fmod)
FOOTHILL_OF_TWO(FmodHighPrecision)
FOOTHILL_OF_TWO(Max)
FOOTHILL_OF_TWO(Min)
FOOTHILL_OF_TWO(Mul)
FOOTHILL_OF_TWO(Or)
FOOTHILL_OF_TWO(Sub)

// Either operand of these may be a scalar.
FOOTHILL_OF_TWO(Adds)
FOOTHILL_OF_TWO(Ands)
FOOTHILL_OF_TWO(Divs)
FOOTHILL_OF_TWO(Maxs)
FOOTHILL_OF_TWO(Mins)
FOOTHILL_OF_TWO(Muls)
FOOTHILL_OF_TWO(Ors)
FOOTHILL_OF_TWO(Power)
FOOTHILL_OF_TWO(Subs)

FOOTHILL_OF_TWO(LeakyRelu)

template <class T>
FOOTHILL_OPERATION(Duplicate, ElemwiseUnaryOP<T, T>, foothill::atvoss::Fill)
template <class Stored, class T>
FOOTHILL_OPERATION(Sqrt0ULP, ElemwiseUnaryOP<T, T>)

// Both give the first operand plus the product of the other two. Axpy's factor is a scalar.
template <class T>
FOOTHILL_OPERATION(FusedMulAdd, ElemwiseTernaryOP<T, T, T, T>)
template <class T>
FOOTHILL_OPERATION(Axpy, ElemwiseTernaryOP<T, T, T, T>)

// The modes are the values of RoundMode, CMPMODE and SELMODE.
template <class To, class From, int kMode>
FOOTHILL_OPERATION(Cast, ElemwiseUnaryOP<To, From>)
template <class T, int kMode>
FOOTHILL_OPERATION(Truncate, ElemwiseUnaryOP<T, T>)
template <class Bits, class T, int kMode>
FOOTHILL_OPERATION(Compare, ElemwiseBinaryOP<Bits, T, T>)
template <class Bits, class T, int kMode>
FOOTHILL_OPERATION(Select, ElemwiseTernaryOP<T, Bits, T, T>)

#undef FOOTHILL_OF_TWO
#undef FOOTHILL_OF_ONE
#undef FOOTHILL_OPERATION

}  // namespace Vec
}  // namespace Ops::Base

#ifdef __CCE_AICORE__
#include "foothill/atvoss/operations.h"
#endif
