// The calls of dav-3510 in which either source may be the scalar. That is a number, or the first
// element of a tensor; of two tensors, a BinaryConfig says which.
#pragma once

#include "foothill/ascendc/compare.h"
#include "foothill/ascendc/dav3510/arithmetic.h"

namespace AscendC {

struct BinaryConfig {
  int8_t scalarTensorIndex = 1;
};
inline constexpr BinaryConfig DEFAULT_BINARY_CONFIG;

// For the template parameters that come before the configuration, and mean nothing.
struct BinaryDefaultType {};

}  // namespace AscendC

namespace foothill::ascendc {

template <class T>
inline constexpr bool kIsLocalTensor = false;
template <class T>
inline constexpr bool kIsLocalTensor<AscendC::LocalTensor<T>> = true;

template <class T, bool kFirst>
struct TensorAndScalar {
  static constexpr bool kScalarIsFirst = kFirst;
  using Element = T;

  const AscendC::LocalTensor<T>& tensor;
  AscendC::PrimT<T> scalar;
};

template <bool kScalarIsFirst, class T, class Scalar>
TensorAndScalar<T, kScalarIsFirst> WithScalar(const char* call,
                                              const AscendC::LocalTensor<T>& tensor,
                                              const Scalar& scalar) {
  if constexpr (kIsLocalTensor<Scalar>) {
    static_assert(std::is_same_v<Scalar, AscendC::LocalTensor<T>>,
                  "the two sources must have one element type");
    return {tensor, FirstElement(call, scalar)};
  } else {
    return {tensor, static_cast<AscendC::PrimT<T>>(scalar)};
  }
}

template <const AscendC::BinaryConfig& kConfig, class Src0, class Src1>
auto SortSources(const char* call, const Src0& src0, const Src1& src1) {
  static_assert(kIsLocalTensor<Src0> || kIsLocalTensor<Src1>, "one source must be a tensor");
  static_assert(kConfig.scalarTensorIndex == 0 || kConfig.scalarTensorIndex == 1,
                "scalarTensorIndex is 0 or 1");
  if constexpr (!kIsLocalTensor<Src0> || (kIsLocalTensor<Src1> && kConfig.scalarTensorIndex == 0)) {
    return WithScalar<true>(call, src1, src0);
  } else {
    return WithScalar<false>(call, src0, src1);
  }
}

template <class Shape, class To, class Sources>
void ApplyInOrder(const Shape& shape, abi::Operation operation, const AscendC::LocalTensor<To>& dst,
                  const Sources& sources) {
  if constexpr (Sources::kScalarIsFirst) {
    shape.Apply(operation, dst, sources.scalar, sources.tensor);
  } else {
    shape.Apply(operation, dst, sources.tensor, sources.scalar);
  }
}

template <class Call, class Sources>
abi::Comparison ComparisonInOrder(const Sources& sources, AscendC::CMPMODE mode,
                                  const AscendC::UnaryRepeatParams& params) {
  using Mode = AscendC::CMPMODE;
  constexpr Mode kMirrored[] = {Mode::GT, Mode::LT, Mode::EQ, Mode::GE, Mode::LE};
  if (Sources::kScalarIsFirst && mode < Mode::NE) mode = kMirrored[static_cast<int>(mode)];
  return ComparisonWithScalar<Call>(sources.tensor, sources.scalar, mode, params);
}

template <class T, class Sources>
void SelectInOrder(const AscendC::LocalTensor<T>& dst, abi::Address bits, const Sources& sources,
                   AscendC::SELMODE mode, abi::Lanes lanes,
                   const AscendC::BinaryRepeatParams& params) {
  if (SkipsVectorCalls()) return;
  abi::SelectInstruction select = SelectionOf(dst, sources.tensor, lanes, params);
  if (Sources::kScalarIsFirst) {
    select.inverted = true;
    select.if_set = {AddressOf(sources.tensor), params.src1BlkStride, params.src1RepStride};
  }
  SelectOrScalar(select, bits, cce::BitsOfScalar(sources.scalar), mode);
}

}  // namespace foothill::ascendc

namespace AscendC {

// The template parameters that follow each call's own.
#define FOOTHILL_EITHER \
  const BinaryConfig &config = DEFAULT_BINARY_CONFIG, class T, class Src0, class Src1
#define FOOTHILL_SOURCES(name) foothill::ascendc::SortSources<config>(#name, src0, src1)

#define FOOTHILL_EITHER_SCALAR(name, operation)                                                    \
  template <class = BinaryDefaultType, bool isSetMask = true, FOOTHILL_EITHER>                     \
  void name(const LocalTensor<T>& dst, const Src0& src0, const Src1& src1, const int32_t& count) { \
    foothill::ascendc::ApplyInOrder(FOOTHILL_COUNT(name, T, T, true),                              \
                                    foothill::abi::Operation::operation, dst,                      \
                                    FOOTHILL_SOURCES(name));                                       \
  }                                                                                                \
  template <class = BinaryDefaultType, bool isSetMask = true, FOOTHILL_EITHER>                     \
  void name(const LocalTensor<T>& dst, const Src0& src0, const Src1& src1,                         \
            FOOTHILL_REPEAT_PARAMETERS(foothill::ascendc::Mask, UnaryRepeatParams)) {              \
    foothill::ascendc::ApplyInOrder(FOOTHILL_REPEATS(name, T, T),                                  \
                                    foothill::abi::Operation::operation, dst,                      \
                                    FOOTHILL_SOURCES(name));                                       \
  }

FOOTHILL_EITHER_SCALAR(Adds, kAdd)
FOOTHILL_EITHER_SCALAR(Subs, kSub)
FOOTHILL_EITHER_SCALAR(Muls, kMul)
FOOTHILL_EITHER_SCALAR(Divs, kDiv)
FOOTHILL_EITHER_SCALAR(Maxs, kMax)
FOOTHILL_EITHER_SCALAR(Mins, kMin)
FOOTHILL_EITHER_SCALAR(Ands, kAnd)
FOOTHILL_EITHER_SCALAR(Ors, kOr)

// From float to half, with ties away from zero.
#define FOOTHILL_MULS_CAST(name)                                                             \
  template <class = BinaryDefaultType, class = BinaryDefaultType, FOOTHILL_EITHER>           \
  void name(const LocalTensor<T>& dst, const Src0& src0, const Src1& src1, uint32_t count) { \
    static_assert(std::is_same_v<PrimT<T>, half>, #name " gives half");                      \
    const auto sources = FOOTHILL_SOURCES(name);                                             \
    using From = typename decltype(sources)::Element;                                        \
    foothill::ascendc::ApplyInOrder(FOOTHILL_COUNT(name, T, From, true),                     \
                                    foothill::abi::Operation::kMul, dst, sources);           \
  }

FOOTHILL_MULS_CAST(MulsCast)
FOOTHILL_MULS_CAST(FusedMulsCast)

#define FOOTHILL_EITHER_COMPARE(name)                                                           \
  template <class = BinaryDefaultType, class = BinaryDefaultType, bool isSetMask = true,        \
            FOOTHILL_EITHER>                                                                    \
  void name(const LocalTensor<T>& dst, const Src0& src0, const Src1& src1, CMPMODE mode,        \
            uint32_t count) {                                                                   \
    using namespace foothill::ascendc;                                                          \
    if (SkipsVectorCalls()) return;                                                             \
    CompareCount(#name, ComparisonInOrder<call::name>(FOOTHILL_SOURCES(name), mode, {}), count, \
                 AddressOf(dst));                                                               \
  }                                                                                             \
  template <class = BinaryDefaultType, class = BinaryDefaultType, bool isSetMask = true,        \
            FOOTHILL_EITHER>                                                                    \
  void name(const LocalTensor<T>& dst, const Src0& src0, const Src1& src1, CMPMODE mode,        \
            foothill::ascendc::Mask mask, uint8_t repeats, const UnaryRepeatParams& params) {   \
    using namespace foothill::ascendc;                                                          \
    if (SkipsVectorCalls()) return;                                                             \
    const auto sources = FOOTHILL_SOURCES(name);                                                \
    CompareRepeats<typename decltype(sources)::Element, isSetMask>(                             \
        #name, ComparisonInOrder<call::name>(sources, mode, params), mask, repeats,             \
        AddressOf(dst));                                                                        \
  }

FOOTHILL_EITHER_COMPARE(Compares)
FOOTHILL_EITHER_COMPARE(CompareScalar)

template <class = BinaryDefaultType, class U = BinaryDefaultType, FOOTHILL_EITHER>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& bits, const Src0& src0,
            const Src1& src1, SELMODE mode, uint32_t count) {
  using namespace foothill::ascendc;
  SelectInOrder(dst, AddressOf(bits), FOOTHILL_SOURCES(Select), mode, CountLanes("Select", count),
                {});
}

template <class = BinaryDefaultType, class U = BinaryDefaultType, bool isSetMask = true,
          FOOTHILL_EITHER>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& bits, const Src0& src0,
            const Src1& src1, SELMODE mode, foothill::ascendc::Mask mask, uint8_t repeats,
            const BinaryRepeatParams& params) {
  using namespace foothill::ascendc;
  SelectInOrder(dst, AddressOf(bits), FOOTHILL_SOURCES(Select), mode,
                mask.Over<PrimT<T>, isSetMask>("Select", repeats), params);
}

#undef FOOTHILL_EITHER_COMPARE
#undef FOOTHILL_MULS_CAST
#undef FOOTHILL_EITHER_SCALAR
#undef FOOTHILL_SOURCES
#undef FOOTHILL_EITHER

}  // namespace AscendC
