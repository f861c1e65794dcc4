// Elementwise arithmetic. Each call has a count form and a form with a mask, repeats and strides.
#pragma once

#include "foothill/ascendc/elementwise.h"

namespace foothill::ascendc {

// For the overloads that take the scalar's type apart, as tensors of a TensorTrait need.
template <class T, class Scalar>
using IfScalarOf = std::enable_if_t<std::is_same_v<AscendC::PrimT<T>, Scalar>, bool>;

// The count forms of And and Or take any tensors. dav-2201 counts 16-bit words of them.
template <class Call, class T>
void ApplyToWords(abi::Operation operation, const AscendC::LocalTensor<T>& dst,
                  const AscendC::LocalTensor<T>& src0, const AscendC::LocalTensor<T>& src1,
                  int32_t count) {
  if (SkipsVectorCalls()) return;
  const abi::Type type = OnDav3510() ? kElementType<T> : abi::Type::kU16;
  abi::Elementwise({Call::kName,
                    operation,
                    type,
                    type,
                    abi::ScalarSource::kNone,
                    0,
                    CountLanes(Call::kName, count),
                    {AddressOf(dst)},
                    {AddressOf(src0)},
                    {AddressOf(src1)}});
}

// The operation of a call that takes two types. Only an accumulation may be given the same twice.
template <class Call, abi::Operation kOperation, class To, class From>
abi::Operation MixedOperation() {
  if (kOperation != abi::Operation::kAccumulateProduct && kElementType<To> == kElementType<From> &&
      !SkipsVectorCalls()) {
    abi::Fail(Call::kName, abi::Fault::kBadArgument,
              "dst has the type of the sources; it must have one of half their width");
  }
  return kOperation;
}

}  // namespace foothill::ascendc

// The shape of a call, from the parameters of either form.
#define FOOTHILL_COUNT(name, To, From, set_mask) \
  foothill::ascendc::Shape<foothill::ascendc::call::name, To, From>::template Count<set_mask>(count)
#define FOOTHILL_REPEATS(name, To, From)                                                          \
  foothill::ascendc::Shape<foothill::ascendc::call::name, To, From>::template Repeats<isSetMask>( \
      mask, repeatTime, repeatParams)
#define FOOTHILL_REPEAT_PARAMETERS(MaskType, Strides) \
  MaskType mask, uint8_t repeatTime, const Strides &repeatParams

// Kernels take the addresses of these calls, so the count form and the form with a continuous mask
// have exactly the vendor's parameter types.
#define FOOTHILL_FOR_EACH_MASK(declare, ...) \
  declare(uint64_t, __VA_ARGS__) declare(foothill::ascendc::Mask, __VA_ARGS__)

#define FOOTHILL_UNARY_REPEATS(MaskType, name, operation)              \
  template <class T, bool isSetMask = true>                            \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src,      \
            FOOTHILL_REPEAT_PARAMETERS(MaskType, UnaryRepeatParams)) { \
    FOOTHILL_REPEATS(name, T, T).Apply(operation, dst, src);           \
  }

#define FOOTHILL_UNARY_CALLS(name, operation)                                             \
  template <class T>                                                                      \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const int32_t& count) { \
    FOOTHILL_COUNT(name, T, T, true).Apply(operation, dst, src);                          \
  }                                                                                       \
  FOOTHILL_FOR_EACH_MASK(FOOTHILL_UNARY_REPEATS, name, operation)

#define FOOTHILL_BINARY_REPEATS(MaskType, name, operation)                                     \
  template <class T, bool isSetMask = true>                                                    \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, \
            FOOTHILL_REPEAT_PARAMETERS(MaskType, BinaryRepeatParams)) {                        \
    FOOTHILL_REPEATS(name, T, T).Apply(operation, dst, src0, src1);                            \
  }

#define FOOTHILL_BINARY_CALLS(name, operation)                                                 \
  template <class T>                                                                           \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, \
            const int32_t& count) {                                                            \
    FOOTHILL_COUNT(name, T, T, true).Apply(operation, dst, src0, src1);                        \
  }                                                                                            \
  FOOTHILL_FOR_EACH_MASK(FOOTHILL_BINARY_REPEATS, name, operation)

#define FOOTHILL_BITWISE(name, operation)                                                      \
  template <class T>                                                                           \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, \
            const int32_t& count) {                                                            \
    foothill::ascendc::ApplyToWords<foothill::ascendc::call::name>(operation, dst, src0, src1, \
                                                                   count);                     \
  }                                                                                            \
  FOOTHILL_FOR_EACH_MASK(FOOTHILL_BINARY_REPEATS, name, operation)

// In these two, the arguments after Scalar are the template parameters.
#define FOOTHILL_SCALAR_REPEATS(MaskType, name, operation, Scalar, ...)                      \
  template <__VA_ARGS__>                                                                     \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Scalar& scalarValue, \
            FOOTHILL_REPEAT_PARAMETERS(MaskType, UnaryRepeatParams)) {                       \
    FOOTHILL_REPEATS(name, T, T).Apply(operation, dst, src, scalarValue);                    \
  }

#define FOOTHILL_SCALAR_OF(name, operation, Scalar, ...)                                     \
  template <__VA_ARGS__>                                                                     \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Scalar& scalarValue, \
            const int32_t& count) {                                                          \
    FOOTHILL_COUNT(name, T, T, isSetMask).Apply(operation, dst, src, scalarValue);           \
  }                                                                                          \
  FOOTHILL_FOR_EACH_MASK(FOOTHILL_SCALAR_REPEATS, name, operation, Scalar, __VA_ARGS__)

#define FOOTHILL_SCALAR(name, operation)                                          \
  FOOTHILL_SCALAR_OF(name, operation, T, class T, bool isSetMask = true)          \
  FOOTHILL_SCALAR_OF(name, operation, U, class T, class U, bool isSetMask = true, \
                     foothill::ascendc::IfScalarOf<T, U> = true)

#define FOOTHILL_MIXED_OPERATION(name, operation) \
  foothill::ascendc::MixedOperation<foothill::ascendc::call::name, operation, T, U>()

#define FOOTHILL_MIXED_REPEATS(MaskType, name, operation)                                      \
  template <class T, class U, bool isSetMask = true>                                           \
  void name(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, \
            FOOTHILL_REPEAT_PARAMETERS(MaskType, BinaryRepeatParams)) {                        \
    FOOTHILL_REPEATS(name, T, U)                                                               \
        .Apply(FOOTHILL_MIXED_OPERATION(name, operation), dst, src0, src1);                    \
  }

#define FOOTHILL_MIXED(name, operation)                                                        \
  template <class T, class U>                                                                  \
  void name(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, \
            const int32_t& count) {                                                            \
    FOOTHILL_COUNT(name, T, U, true)                                                           \
        .Apply(FOOTHILL_MIXED_OPERATION(name, operation), dst, src0, src1);                    \
  }                                                                                            \
  FOOTHILL_FOR_EACH_MASK(FOOTHILL_MIXED_REPEATS, name, operation)

namespace AscendC {

// Each form of the table stands for a macro above and the operation to give it.
#define FOOTHILL_FORM_Unary(operation) FOOTHILL_UNARY_CALLS, operation
#define FOOTHILL_FORM_Binary(operation) FOOTHILL_BINARY_CALLS, operation
#define FOOTHILL_FORM_Bitwise(operation) FOOTHILL_BITWISE, operation
#define FOOTHILL_FORM_Scalar(operation) FOOTHILL_SCALAR, operation
#define FOOTHILL_FORM_Mixed(operation) FOOTHILL_MIXED, operation
#define FOOTHILL_FORM_Custom FOOTHILL_WRITTEN_OUT, none
#define FOOTHILL_FORM_Class FOOTHILL_WRITTEN_OUT, none
#define FOOTHILL_WRITTEN_OUT(name, operation)
#define FOOTHILL_DECLARE_WITH(name, declare, operation) \
  declare(name, foothill::abi::Operation::operation)
#define FOOTHILL_DECLARE(...) FOOTHILL_DECLARE_WITH(__VA_ARGS__)
#define FOOTHILL_CALL(name, form, types) FOOTHILL_DECLARE(name, FOOTHILL_FORM_##form)
#include "foothill/ascendc/table/arithmetic.def"
#undef FOOTHILL_CALL
#undef FOOTHILL_DECLARE

template <class T, bool isSetMask = true>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PrimT<T>& scalarValue,
                FOOTHILL_REPEAT_PARAMETERS(foothill::ascendc::Mask, UnaryRepeatParams),
                bool roundEn) {
  using foothill::abi::Operation;
  FOOTHILL_REPEATS(ShiftRight, T, T)
      .Apply(roundEn ? Operation::kShiftRightRounded : Operation::kShiftRight, dst, src,
             scalarValue);
}

template <class T, class U, bool isSetMask = true>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                const std::enable_if_t<std::is_same_v<PrimT<T>, U>, U>& scalarValue,
                FOOTHILL_REPEAT_PARAMETERS(foothill::ascendc::Mask, UnaryRepeatParams),
                bool roundEn) {
  ShiftRight<T, isSetMask>(dst, src, scalarValue, mask, repeatTime, repeatParams, roundEn);
}

template <bool isSetMask>
void AddDeqRelu(const LocalTensor<half>& dst, const LocalTensor<int32_t>& src0,
                const LocalTensor<int32_t>& src1,
                FOOTHILL_REPEAT_PARAMETERS(foothill::ascendc::Mask, BinaryRepeatParams)) {
  AddDeqRelu<half, int32_t, isSetMask>(dst, src0, src1, mask, repeatTime, repeatParams);
}

template <class T, class U>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const U& scalarValue,
          const int32_t& count) {
  FOOTHILL_COUNT(Axpy, T, U, true)
      .Apply(foothill::abi::Operation::kAccumulateProduct, dst, src, scalarValue);
}

template <class T, class U, bool isSetMask = true>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, const U& scalarValue,
          FOOTHILL_REPEAT_PARAMETERS(foothill::ascendc::Mask, UnaryRepeatParams)) {
  FOOTHILL_REPEATS(Axpy, T, U)
      .Apply(foothill::abi::Operation::kAccumulateProduct, dst, src, scalarValue);
}

template <class T>
void Duplicate(const LocalTensor<T>& dst, const T& scalarValue, const int32_t& count) {
  using Moved = foothill::ascendc::Movable<T>;
  FOOTHILL_COUNT(Duplicate, Moved, Moved, true)
      .Apply(foothill::abi::Operation::kCopy, foothill::ascendc::AsMovable(dst),
             reinterpret_cast<const Moved&>(scalarValue));
}

template <class T, bool isSetMask = true>
void Duplicate(const LocalTensor<T>& dst, const T& scalarValue, foothill::ascendc::Mask mask,
               uint8_t repeatTime, uint16_t dstBlockStride, uint8_t dstRepeatStride) {
  const UnaryRepeatParams repeatParams(dstBlockStride, 0, dstRepeatStride, 0);
  FOOTHILL_REPEATS(Duplicate, T, T).Apply(foothill::abi::Operation::kCopy, dst, scalarValue);
}

}  // namespace AscendC
