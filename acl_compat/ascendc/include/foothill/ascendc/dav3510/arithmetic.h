// The elementwise calls that dav-3510 adds, and its overloads of the common ones.
#pragma once

#include "foothill/ascendc/arithmetic.h"
#include "foothill/ascendc/cast.h"
#include "foothill/ascendc/reg/algorithms.h"

namespace foothill::ascendc {

constexpr bool KeepsSubnormals(AscendC::RsqrtAlgo algo) {
  return algo != AscendC::RsqrtAlgo::INTRINSIC &&
         algo != AscendC::RsqrtAlgo::PRECISION_1ULP_FTZ_TRUE;
}

template <class Shape, class Config>
Shape Configured(Shape shape, const Config& config) {
  shape.keep_subnormals = KeepsSubnormals(config.algo);
  return shape;
}

// The one element of a tensor that stands for a scalar.
template <class T>
AscendC::PrimT<T> FirstElement(const char* call, const AscendC::LocalTensor<T>& tensor) {
  AscendC::PrimT<T> value{};
  if (SkipsVectorCalls()) return value;
  const uint64_t bits = abi::ReadVectorScalar(call, AddressOf(tensor), sizeof(value));
  __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof(value));
  return value;
}

}  // namespace foothill::ascendc

namespace AscendC {

// With a choice of algorithm. The arguments after Strides are the sources.
#define FOOTHILL_CONFIGURED(name, operation, Sources, Strides, ...)         \
  template <class T, const name##Config& config>                            \
  void name(const LocalTensor<T>& dst, Sources, const int32_t& count) {     \
    foothill::ascendc::Configured(FOOTHILL_COUNT(name, T, T, true), config) \
        .Apply(foothill::abi::Operation::operation, dst, __VA_ARGS__);      \
  }                                                                         \
  template <class T, bool isSetMask, const name##Config& config>            \
  void name(const LocalTensor<T>& dst, Sources,                             \
            FOOTHILL_REPEAT_PARAMETERS(foothill::ascendc::Mask, Strides)) { \
    foothill::ascendc::Configured(FOOTHILL_REPEATS(name, T, T), config)     \
        .Apply(foothill::abi::Operation::operation, dst, __VA_ARGS__);      \
  }
#define FOOTHILL_ONE_SOURCE const LocalTensor<T>& src
#define FOOTHILL_TWO_SOURCES const LocalTensor<T>&src0, const LocalTensor<T>&src1

FOOTHILL_CONFIGURED(Exp, kExp, FOOTHILL_ONE_SOURCE, UnaryRepeatParams, src)
FOOTHILL_CONFIGURED(Ln, kLog, FOOTHILL_ONE_SOURCE, UnaryRepeatParams, src)
FOOTHILL_CONFIGURED(Sqrt, kSqrt, FOOTHILL_ONE_SOURCE, UnaryRepeatParams, src)
FOOTHILL_CONFIGURED(Rsqrt, kRsqrt, FOOTHILL_ONE_SOURCE, UnaryRepeatParams, src)
FOOTHILL_CONFIGURED(Reciprocal, kReciprocal, FOOTHILL_ONE_SOURCE, UnaryRepeatParams, src)
FOOTHILL_CONFIGURED(Div, kDiv, FOOTHILL_TWO_SOURCES, BinaryRepeatParams, src0, src1)

// These have only the count form. From is the sources' element type, T or U.
#define FOOTHILL_COUNTED(name, operation, From, ...)                  \
  template <__VA_ARGS__>                                              \
  void name(const LocalTensor<T>& dst, const LocalTensor<From>& src0, \
            const LocalTensor<From>& src1, uint32_t count) {          \
    FOOTHILL_COUNT(name, T, From, true)                               \
        .Apply(foothill::abi::Operation::operation, dst, src0, src1); \
  }

FOOTHILL_COUNTED(Prelu, kLeakyRelu, T, class T)
FOOTHILL_COUNTED(AbsSub, kAbsSub, T, class T)
FOOTHILL_COUNTED(FusedAbsSub, kAbsSub, T, class T)
FOOTHILL_COUNTED(ExpSub, kExpSub, U, class T, class U)
FOOTHILL_COUNTED(FusedExpSub, kExpSub, U, class T, class U)

// By a distance for each element.
#define FOOTHILL_SHIFT(name)                                                                      \
  template <class T, class U>                                                                     \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<U>& src1,    \
            const int32_t& count) {                                                               \
    static_assert(sizeof(PrimT<T>) == sizeof(PrimT<U>),                                           \
                  "a distance is as wide as what it shifts");                                     \
    FOOTHILL_COUNT(name, T, T, true)                                                              \
        .Apply(foothill::abi::Operation::k##name, dst, src0, src1.template ReinterpretCast<T>()); \
  }

FOOTHILL_SHIFT(ShiftLeft)
FOOTHILL_SHIFT(ShiftRight)

#undef FOOTHILL_SHIFT
#undef FOOTHILL_COUNTED
#undef FOOTHILL_TWO_SOURCES
#undef FOOTHILL_ONE_SOURCE
#undef FOOTHILL_CONFIGURED

template <class T>
void Neg(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  FOOTHILL_COUNT(Neg, T, T, true).Apply(foothill::abi::Operation::kNeg, dst, src);
}

// The modulus of complex numbers.
template <class T, class U>
void Abs(const LocalTensor<T>& dst, const LocalTensor<U>& src, const int32_t& count) {
  FOOTHILL_COUNT(Abs, T, U, true).Apply(foothill::abi::Operation::kAbs, dst, src);
}

// Rounds to whole numbers of the same type.
template <class T, RoundMode kMode>
void Truncate(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  static_assert(kMode >= RoundMode::CAST_RINT && kMode <= RoundMode::CAST_TRUNC,
                "Truncate takes CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND or CAST_TRUNC");
  auto shape = FOOTHILL_COUNT(Truncate, T, T, true);
  shape.rounding = static_cast<foothill::abi::Rounding>(kMode);
  shape.Apply(foothill::abi::Operation::kRoundToWhole, dst, src);
}

// With the first element of src.
template <class T>
void Duplicate(const LocalTensor<T>& dst, const LocalTensor<T>& src, const int32_t& count) {
  Duplicate(dst, foothill::ascendc::FirstElement("Duplicate", src), count);
}

template <class T, bool isSetMask = true>
void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  using Moved = foothill::ascendc::Movable<T>;
  FOOTHILL_COUNT(Copy, Moved, Moved, true)
      .Apply(foothill::abi::Operation::kCopy, foothill::ascendc::AsMovable(dst),
             foothill::ascendc::AsMovable(src));
}

}  // namespace AscendC
