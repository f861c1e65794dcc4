// The mathematical calls that only dav-3510 has. Their scratch memory is not looked at.
#pragma once

#include "foothill/ascendc/dav3510/either_scalar.h"
#include "foothill/ascendc/library/math/irregular.h"

namespace foothill::ascendc {

// A tensor of T as it is, and a number as a T.
template <class T, class Source>
decltype(auto) AsOperandOf(const Source& source) {
  if constexpr (kIsLocalTensor<Source>) {
    static_assert(std::is_same_v<Source, AscendC::LocalTensor<T>>,
                  "the sources must have the element type of dst");
    return source;
  } else {
    return static_cast<T>(source);
  }
}

template <class Call, class T, class U>
void ClassifyFloats(abi::Function function, const AscendC::LocalTensor<T>& dst,
                    const AscendC::LocalTensor<U>& src, uint32_t count) {
  static_assert(std::is_same_v<T, bool> || std::is_same_v<T, U>,
                "dst holds bool, or the element type of src");
  EvaluateFunction<Call>({function}, dst, nullptr, count, src);
}

template <int8_t kIndex>
inline constexpr AscendC::BinaryConfig kScalarAt = {kIndex};

}  // namespace foothill::ascendc

namespace AscendC {

// A configuration whose one choice is reserved, and so changes nothing.
#define FOOTHILL_RESERVED_CONFIG(name, NAME) \
  struct name##Config {                      \
    bool isReuseSource;                      \
  };                                         \
  inline constexpr name##Config DEFAULT_##NAME##_CONFIG = {false};
#define FOOTHILL_TEMPLATE(name, NAME, ...) \
  template <const name##Config& = DEFAULT_##NAME##_CONFIG, __VA_ARGS__>
#define FOOTHILL_EVALUATE(name, function, dst, ...)                   \
  foothill::ascendc::EvaluateFunction<foothill::ascendc::call::name>( \
      {foothill::abi::Function::function}, dst, nullptr, count, __VA_ARGS__)

FOOTHILL_RESERVED_CONFIG(Rint, RINT)
FOOTHILL_TEMPLATE(Rint, RINT, class T)
void Rint(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  FOOTHILL_EVALUATE(Rint, kNearestEven, dst, src);
}
FOOTHILL_TEMPLATE(Rint, RINT, class T)
void Rint(const LocalTensor<T>& dst, const LocalTensor<T>& src,
          const LocalTensor<uint8_t>& /*scratch*/, uint32_t count) {
  Rint(dst, src, count);
}

FOOTHILL_RESERVED_CONFIG(SinCos, SINCOS)
FOOTHILL_TEMPLATE(SinCos, SINCOS, class T)
void SinCos(const LocalTensor<T>& sines, const LocalTensor<T>& cosines, const LocalTensor<T>& src,
            uint32_t count) {
  using foothill::ascendc::AddressOf;
  const bool sines_replace_src = AddressOf(sines).value == AddressOf(src).value;
  if (!sines_replace_src) FOOTHILL_EVALUATE(SinCos, kSin, sines, src);
  FOOTHILL_EVALUATE(SinCos, kCos, cosines, src);
  if (sines_replace_src) FOOTHILL_EVALUATE(SinCos, kSin, sines, src);
}
FOOTHILL_TEMPLATE(SinCos, SINCOS, class T)
void SinCos(const LocalTensor<T>& sines, const LocalTensor<T>& cosines, const LocalTensor<T>& src,
            const LocalTensor<uint8_t>& /*scratch*/, uint32_t count) {
  SinCos(sines, cosines, src, count);
}

FOOTHILL_RESERVED_CONFIG(Fma, FMA)
FOOTHILL_TEMPLATE(Fma, FMA, class T)
void Fma(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         const LocalTensor<T>& src2, uint32_t count) {
  FOOTHILL_EVALUATE(Fma, kFusedMultiplyAdd, dst, src0, src1, src2);
}
FOOTHILL_TEMPLATE(Fma, FMA, class T)
void Fma(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
         const LocalTensor<T>& src2, const LocalTensor<uint8_t>& /*scratch*/, uint32_t count) {
  Fma(dst, src0, src1, src2, count);
}

#define FOOTHILL_CLASSIFIER(name, NAME, function)                                   \
  FOOTHILL_RESERVED_CONFIG(name, NAME)                                              \
  FOOTHILL_TEMPLATE(name, NAME, class T, class U)                                   \
  void name(const LocalTensor<T>& dst, const LocalTensor<U>& src, uint32_t count) { \
    foothill::ascendc::ClassifyFloats<foothill::ascendc::call::name>(               \
        foothill::abi::Function::function, dst, src, count);                        \
  }                                                                                 \
  FOOTHILL_TEMPLATE(name, NAME, class T, class U)                                   \
  void name(const LocalTensor<T>& dst, const LocalTensor<U>& src,                   \
            const LocalTensor<uint8_t>& /*scratch*/, uint32_t count) {              \
    name(dst, src, count);                                                          \
  }

FOOTHILL_CLASSIFIER(IsNan, IS_NAN, kIsNan)
FOOTHILL_CLASSIFIER(IsInf, IS_INF, kIsInfinite)

template <class T, class U>
void IsFinite(const LocalTensor<U>& dst, const LocalTensor<T>& src, uint32_t count) {
  foothill::ascendc::ClassifyFloats<foothill::ascendc::call::IsFinite>(
      foothill::abi::Function::kIsFinite, dst, src, count);
}

FOOTHILL_RESERVED_CONFIG(LogicalNot, LOGICAL_NOT)
FOOTHILL_TEMPLATE(LogicalNot, LOGICAL_NOT, class T, class U)
void LogicalNot(const LocalTensor<T>& dst, const LocalTensor<U>& src, uint32_t count) {
  static_assert(std::is_same_v<T, bool>, "LogicalNot gives bool");
  FOOTHILL_EVALUATE(LogicalNot, kLogicalNot, dst, src);
}

#define FOOTHILL_LOGICAL(name, NAME)                                                           \
  FOOTHILL_RESERVED_CONFIG(name, NAME)                                                         \
  FOOTHILL_TEMPLATE(name, NAME, class T, class U)                                              \
  void name(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, \
            uint32_t count) {                                                                  \
    static_assert(std::is_same_v<T, bool>, #name " gives bool");                               \
    FOOTHILL_EVALUATE(name, k##name, dst, src0, src1);                                         \
  }

FOOTHILL_LOGICAL(LogicalAnd, LOGICAL_AND)
FOOTHILL_LOGICAL(LogicalOr, LOGICAL_OR)
FOOTHILL_LOGICAL(LogicalXor, LOGICAL_XOR)

// Either source may be the scalar, as in Adds.
#define FOOTHILL_LOGICAL_WITH_SCALAR(name, NAME, function)                                     \
  struct name##Config {                                                                        \
    bool isReuseSource;                                                                        \
    int8_t scalarTensorIndex;                                                                  \
  };                                                                                           \
  inline constexpr name##Config DEFAULT_##NAME##_CONFIG = {false, 1};                          \
  template <const name##Config& kConfig = DEFAULT_##NAME##_CONFIG, class T, class U, class S>  \
  void name(const LocalTensor<T>& dst, const U& src0, const S& src1, uint32_t count) {         \
    using namespace foothill::ascendc;                                                         \
    static_assert(std::is_same_v<T, bool>, #name " gives bool");                               \
    const auto sources = SortSources<kScalarAt<kConfig.scalarTensorIndex>>(#name, src0, src1); \
    FOOTHILL_EVALUATE(name, function, dst, sources.tensor, sources.scalar);                    \
  }

FOOTHILL_LOGICAL_WITH_SCALAR(LogicalAnds, LOGICAL_ANDS, kLogicalAnd)
FOOTHILL_LOGICAL_WITH_SCALAR(LogicalOrs, LOGICAL_ORS, kLogicalOr)

FOOTHILL_RESERVED_CONFIG(BitwiseNot, BITWISE_NOT)
FOOTHILL_TEMPLATE(BitwiseNot, BITWISE_NOT, class T)
void BitwiseNot(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count) {
  foothill::ascendc::AsOneInstruction<foothill::ascendc::call::BitwiseNot>(
      foothill::abi::Operation::kNot, dst, count, src);
}

#define FOOTHILL_BIT_LOGIC(name, NAME, operation)                                              \
  FOOTHILL_RESERVED_CONFIG(name, NAME)                                                         \
  FOOTHILL_TEMPLATE(name, NAME, class T)                                                       \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, \
            uint32_t count) {                                                                  \
    foothill::ascendc::AsOneInstruction<foothill::ascendc::call::name>(                        \
        foothill::abi::Operation::operation, dst, count, src0, src1);                          \
  }

FOOTHILL_BIT_LOGIC(BitwiseAnd, BITWISE_AND, kAnd)
FOOTHILL_BIT_LOGIC(BitwiseOr, BITWISE_OR, kOr)
FOOTHILL_BIT_LOGIC(BitwiseXor, BITWISE_XOR, kXor)

// Each limit is a tensor or a number.
FOOTHILL_RESERVED_CONFIG(Clamp, CLAMP)
FOOTHILL_TEMPLATE(Clamp, CLAMP, class T, class U, class S)
void Clamp(const LocalTensor<T>& dst, const LocalTensor<T>& src, const U& lowest, const S& highest,
           uint32_t count) {
  using namespace foothill::ascendc;
  using foothill::abi::Operation;
  AsOneInstruction<call::Clamp>(Operation::kMax, dst, count, src, AsOperandOf<T>(lowest));
  AsOneInstruction<call::Clamp>(Operation::kMin, dst, count, dst, AsOperandOf<T>(highest));
}

// Likewise each source.
template <class T, class U, class S, class V>
void Where(const LocalTensor<T>& dst, const U& if_true, const S& if_false,
           const LocalTensor<V>& condition, uint32_t count) {
  using foothill::ascendc::AsOperandOf;
  static_assert(std::is_same_v<V, bool>, "the condition holds bool");
  FOOTHILL_EVALUATE(Where, kSelect, dst, AsOperandOf<T>(if_true), AsOperandOf<T>(if_false),
                    condition);
}

#undef FOOTHILL_BIT_LOGIC
#undef FOOTHILL_LOGICAL_WITH_SCALAR
#undef FOOTHILL_LOGICAL
#undef FOOTHILL_CLASSIFIER
#undef FOOTHILL_EVALUATE
#undef FOOTHILL_TEMPLATE
#undef FOOTHILL_RESERVED_CONFIG

}  // namespace AscendC
