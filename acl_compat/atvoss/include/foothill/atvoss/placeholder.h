// The leaves of an expression graph, and lists of types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "foothill/cce/qualifiers.h"
#include "foothill/cce/types.h"

// A scalar that is known at compile time: `using One = MAKE_CONST(float, 1);`.
#define MAKE_CONST(type, number) FOOTHILL_CONSTANT_AT(__LINE__, __COUNTER__, type, number)
#define FOOTHILL_CONSTANT_AT(...) FOOTHILL_CONSTANT(__VA_ARGS__)
#define FOOTHILL_CONSTANT(line, serial, type, number)               \
  struct Constant##line##_##serial : ::foothill::atvoss::Constant { \
    using DType = type;                                             \
    static constexpr DType value = static_cast<DType>(number);      \
  }

namespace foothill::atvoss {

struct Constant {};
struct Input {};
struct Output {};
struct Variable {};

template <size_t kIndex, class First, class... Rest>
struct TypeAt : TypeAt<kIndex - 1, Rest...> {};
template <class First, class... Rest>
struct TypeAt<0, First, Rest...> {
  using Type = First;
};

}  // namespace foothill::atvoss

namespace Ops::Base {

using ::bfloat16_t;
using ::half;

// The type of an argument that holds one bit for each element.
struct uint1_t {};

template <class... Ts>
struct Elems {
  using Type = Elems;
  static constexpr size_t Size = sizeof...(Ts);

  template <int kIndex>
  using At = typename foothill::atvoss::TypeAt<kIndex, Ts..., void>::Type;
  template <class... More>
  using Append = Elems<Ts..., More...>;
  template <template <class...> class To>
  using Export = To<Ts...>;
  template <class Other>
  using Concat = typename Other::template Export<Append>;

  template <class T>
  static constexpr bool IsExist() {
    return GetIndex<T>() >= 0;
  }

  // -1 if T is not in the list.
  template <class T>
  static constexpr int GetIndex() {
    int index = 0;
    const bool found = ((__is_same(T, Ts) || (++index, false)) || ...);
    return found ? index : -1;
  }
};

namespace Placeholder {

enum HolderScope { GM, VECTOR };

template <HolderScope kScope = GM, int kIsScalar = 0>
struct InAttr {
  static constexpr int IsScalar = kIsScalar;
  static constexpr HolderScope Scope = kScope;
};

// With 1, an input is a tensor of one element that the graph uses as a scalar.
template <int kIsScalar = 0>
struct ScalarAttr : InAttr<GM, kIsScalar> {};

template <HolderScope kScope = GM>
struct ScopeAttr : InAttr<kScope, 0> {};

template <class T, class Attribute = void, int kPosition = 0>
struct Holder {
  using DType = T;
  using Attr = Attribute;
  static constexpr int Pos = kPosition;
};

// The arguments of a scheduler's Init, which takes the inputs and then the outputs.
#define FOOTHILL_INPUT(position)            \
  template <class T, class Attr = InAttr<>> \
  struct In##position : Holder<T, Attr, position>, foothill::atvoss::Input {};
#define FOOTHILL_INPUT_AND_OUTPUT(position)                  \
  FOOTHILL_INPUT(position)                                   \
  template <class T, class Attr = void, class Parent = void> \
  struct Out##position : Holder<T, Attr, position>, foothill::atvoss::Output {};
FOOTHILL_INPUT_AND_OUTPUT(0)
FOOTHILL_INPUT_AND_OUTPUT(1)
FOOTHILL_INPUT_AND_OUTPUT(2)
FOOTHILL_INPUT_AND_OUTPUT(3)
FOOTHILL_INPUT_AND_OUTPUT(4)
FOOTHILL_INPUT_AND_OUTPUT(5)
FOOTHILL_INPUT_AND_OUTPUT(6)
FOOTHILL_INPUT_AND_OUTPUT(7)
FOOTHILL_INPUT_AND_OUTPUT(8)
FOOTHILL_INPUT_AND_OUTPUT(9)
FOOTHILL_INPUT(10)
FOOTHILL_INPUT(11)
#undef FOOTHILL_INPUT_AND_OUTPUT
#undef FOOTHILL_INPUT

// A scalar that the kernel gives with SetVar<T, kPosition>.
template <class T, int kPosition, class Attr = void>
struct Var : Holder<T, Attr, kPosition>, foothill::atvoss::Variable {};

}  // namespace Placeholder
}  // namespace Ops::Base
