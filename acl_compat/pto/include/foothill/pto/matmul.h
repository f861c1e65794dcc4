// TMATMUL and TGEMV: from zero, onto the result, or onto a bias.
#pragma once

#include "foothill/pto/cube_vocabulary.h"
#include "foothill/pto/table.h"

namespace foothill::tiles {

template <class Call, bool kByVector, class Acc, class Left, class Right>
pto::RecordEvent Multiply(pto::AccPhase phase, const Acc& c, const Left& a, const Right& b,
                          abi::cube::Addend addend, abi::Address bias = {}) {
  using pto::TileType;
  using T = typename Left::DType;
  using Sum = std::conditional_t<std::is_integral_v<T>, int32_t, float>;
  static_assert(
      Acc::Loc == TileType::Acc && Left::Loc == TileType::Left && Right::Loc == TileType::Right,
      "a product takes an Acc, a Left and a Right tile");
  static_assert(kTakes<Call, T> && std::is_same_v<T, typename Right::DType> &&
                    std::is_same_v<Sum, typename Acc::DType>,
                "a product takes two tiles of int8_t into int32_t, or two of half, bfloat16_t or "
                "float into float");
  // To the matrix unit an m of 1 means a plain vector, so one row of a matrix takes a whole
  // fractal.
  const uint32_t m = kByVector              ? 1
                     : a.GetValidRow() == 1 ? abi::cube::kFractalRows
                                            : a.GetValidRow();
  const uint32_t k = kByVector ? b.GetValidRow() : a.GetValidCol();
  abi::cube::Multiply({Call::kName, AddressOf(Call::kName, c), AddressOf(Call::kName, a),
                       AddressOf(Call::kName, b), bias, cce::TypeOf<Sum>(), cce::TypeOf<T>(),
                       cce::TypeOf<T>(), addend, static_cast<abi::cube::UnitFlag>(phase),
                       a.GetKAligned(), false, m, b.GetValidCol(), k});
  return {};
}

template <class Acc, class Bias>
abi::Address BiasOf(const char* call, const Bias& bias) {
  static_assert(Bias::Loc == pto::TileType::Bias && Bias::Rows == 1 &&
                    std::is_same_v<typename Bias::DType, typename Acc::DType>,
                "a bias is a Bias tile of one row, with the result's element type");
  return AddressOf(call, bias);
}

template <class Acc>
void RequireInPlace(const char* call, const Acc& out, const Acc& in) {
  if (AddressOf(call, out).value != AddressOf(call, in).value) {
    abi::Fail(
        call, abi::Fault::kBadArgument,
        "the matrix unit accumulates in place, but the two Acc tiles have different addresses");
  }
}

}  // namespace foothill::tiles

namespace pto {

// The variable arguments open the template parameters, with or without a phase.
#define FOOTHILL_PTO_PRODUCTS(name, by_vector, phase, ...)                                      \
  template <__VA_ARGS__ Acc, class Left, class Right, class... Events>                          \
  RecordEvent name(Acc& c, Left& a, Right& b, Events&... events) {                              \
    using namespace foothill::tiles;                                                            \
    TSYNC(events...);                                                                           \
    return Multiply<call::name, by_vector>(phase, c, a, b, foothill::abi::cube::Addend::kZero); \
  }                                                                                             \
  template <__VA_ARGS__ Acc, class Left, class Right, class... Events>                          \
  foothill::tiles::RecordIf<true, Events...> name##_ACC(Acc& c, Left& a, Right& b,              \
                                                        Events&... events) {                    \
    using namespace foothill::tiles;                                                            \
    TSYNC(events...);                                                                           \
    return Multiply<call::name##_ACC, by_vector>(phase, c, a, b,                                \
                                                 foothill::abi::cube::Addend::kResult);         \
  }                                                                                             \
  template <__VA_ARGS__ Acc, class Left, class Right, class... Events>                          \
  RecordEvent name##_ACC(Acc& out, Acc& in, Left& a, Right& b, Events&... events) {             \
    foothill::tiles::RequireInPlace(#name "_ACC", out, in);                                     \
    return name##_ACC<phase>(out, a, b, events...);                                             \
  }                                                                                             \
  template <__VA_ARGS__ Acc, class Left, class Right, class Bias, class... Events>              \
  RecordEvent name##_BIAS(Acc& c, Left& a, Right& b, Bias& bias, Events&... events) {           \
    using namespace foothill::tiles;                                                            \
    TSYNC(events...);                                                                           \
    return Multiply<call::name##_BIAS, by_vector>(                                              \
        phase, c, a, b, foothill::abi::cube::Addend::kBias, BiasOf<Acc>(#name "_BIAS", bias));  \
  }
FOOTHILL_PTO_PRODUCTS(TMATMUL, false, kPhase, AccPhase kPhase, class)
FOOTHILL_PTO_PRODUCTS(TMATMUL, false, AccPhase::Unspecified, class)
FOOTHILL_PTO_PRODUCTS(TGEMV, true, kPhase, AccPhase kPhase, class)
FOOTHILL_PTO_PRODUCTS(TGEMV, true, AccPhase::Unspecified, class)
#undef FOOTHILL_PTO_PRODUCTS

}  // namespace pto
