// Arithmetic, logic and comparisons on registers, lane by lane.
#pragma once

#include "foothill/ascendc/reg/registers.h"

namespace foothill::ascendc::reg {

// `kMode` is a MaskMergeMode, or points to the call's SpecificMode.
template <LaneOperation kExact, LaneOperation kFlushed, auto kMode, class R>
void ComputeInMode(R& dst, const R& a, const R& b, const MaskRegister& mask) {
  constexpr bool kIsFloat = (SetOf(kTypeOf<R>) & (kF16 | kF32)) != 0;
  if constexpr (std::is_pointer_v<decltype(kMode)>) {
    constexpr bool kKeeps =
        KeepsSubnormals(kMode->algo) ||
        (kExact == LaneOperation::kSqrt && kMode->precisionMode && kTypeOf<R> == abi::Type::kF32);
    Compute<(kIsFloat && !kKeeps ? kFlushed : kExact), kMode->mrgMode>(dst, a, b, mask);
  } else {
    Compute<(kIsFloat ? kFlushed : kExact), kMode>(dst, a, b, mask);
  }
}

template <LaneOperation kOperation, MaskMergeMode kMode, class R>
void ShiftByScalar(R& dst, const R& src, int16_t count, const MaskRegister& mask) {
  const uint16_t bounded = static_cast<uint16_t>(count) < 64 ? count : 64;
  Compute<kOperation, kMode>(dst, src, Splat<R>(bounded), mask);
}

template <LaneOperation kOperation, MaskMergeMode kMode, class R, class Counts>
void ShiftByLanes(R& dst, const R& src, const Counts& counts, const MaskRegister& mask) {
  static_assert(
      kBytesOf<R> == kBytesOf<Counts> && sizeof(ElementOf<R>) == sizeof(ElementOf<Counts>),
      "the counts of a shift are as wide as its elements");
  Compute<kOperation, kMode>(dst, src, reinterpret_cast<const R&>(counts), mask);
}

template <AscendC::CMPMODE kMode, class R>
void Compare(MaskRegister& dst, const R& a, const R& b, const MaskRegister& mask) {
  const auto compare =
      abi::FindRegisterRoutines().compare[static_cast<int>(kMode)][static_cast<int>(kTypeOf<R>)];
  if constexpr (R::kInUse == 1) {
    compare(dst, a.reg[0], b.reg[0], mask);
  } else {
    const Joined<R> x(a);
    const Joined<R> y(b);
    abi::MaskPair masks = JoinedMasks(mask);
    compare(masks.first, x.reg[0], y.reg[0], masks.first);
    compare(masks.second, x.reg[1], y.reg[1], masks.second);
    dst = abi::DeinterleaveMasks(1, masks.first, masks.second).first;
  }
}

}  // namespace foothill::ascendc::reg

namespace AscendC::Reg {

// In these, `row` names the call's row of the table, which an older spelling shares.

#define FOOTHILL_LANE_UNARY(name, operation)                                                    \
  template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>        \
  void name(U& dstReg, const U& srcReg, const MaskReg& mask) {                                  \
    FOOTHILL_CHECK_TYPE(name, T, U);                                                            \
    foothill_reg::Compute<foothill_reg::LaneOperation::operation, mode>(dstReg, srcReg, srcReg, \
                                                                        mask);                  \
  }

#define FOOTHILL_LANE_FUNCTION(name, operation)                                          \
  template <class T = DefaultType, auto mode = MaskMergeMode::ZEROING, class U>          \
  void name(U& dstReg, const U& srcReg, const MaskReg& mask) {                           \
    FOOTHILL_CHECK_TYPE(name, T, U);                                                     \
    foothill_reg::ComputeInMode<foothill_reg::LaneOperation::k##operation,               \
                                foothill_reg::LaneOperation::kFlushed##operation, mode>( \
        dstReg, srcReg, srcReg, mask);                                                   \
  }

#define FOOTHILL_LANE_BINARY(name, row, operation)                                                \
  template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U>          \
  void name(U& dstReg, const U& srcReg0, const U& srcReg1, const MaskReg& mask) {                 \
    FOOTHILL_CHECK_TYPE(row, T, U);                                                               \
    foothill_reg::Compute<foothill_reg::LaneOperation::operation, mode>(dstReg, srcReg0, srcReg1, \
                                                                        mask);                    \
  }

#define FOOTHILL_LANE_WITH_SCALAR(name, operation)                                                \
  template <class T = DefaultType, class U, MaskMergeMode mode = MaskMergeMode::ZEROING, class S> \
  void name(S& dstReg, const S& srcReg, U scalarValue, const MaskReg& mask) {                     \
    FOOTHILL_CHECK_TYPE(name, T, S);                                                              \
    foothill_reg::Compute<foothill_reg::LaneOperation::operation, mode>(                          \
        dstReg, srcReg, foothill_reg::Splat<S>(scalarValue), mask);                               \
  }

#define FOOTHILL_LANE_SHIFT(name)                                                                 \
  template <class T = DefaultType, class U = DefaultType,                                         \
            MaskMergeMode mode = MaskMergeMode::ZEROING, class S, class V>                        \
  void name(S& dstReg, const S& srcReg0, const V& srcReg1, const MaskReg& mask) {                 \
    FOOTHILL_CHECK_TYPE(name, T, S);                                                              \
    foothill_reg::ShiftByLanes<foothill_reg::LaneOperation::k##name, mode>(dstReg, srcReg0,       \
                                                                           srcReg1, mask);        \
  }                                                                                               \
  template <class T = DefaultType, class U, MaskMergeMode mode = MaskMergeMode::ZEROING, class S> \
  void name##s(S& dstReg, const S& srcReg, U scalarValue, const MaskReg& mask) {                  \
    FOOTHILL_CHECK_TYPE(name##s, T, S);                                                           \
    foothill_reg::ShiftByScalar<foothill_reg::LaneOperation::k##name, mode>(dstReg, srcReg,       \
                                                                            scalarValue, mask);   \
  }

// To subtract, a carry means that there was no borrow.
#define FOOTHILL_WITH_CARRY(first, later, row, subtracts)                                          \
  template <class T = DefaultType, class U>                                                        \
  void later(MaskReg& carry, U& dstReg, const U& srcReg0, const U& srcReg1,                        \
             const MaskReg& carrySrc, const MaskReg& mask) {                                       \
    FOOTHILL_CHECK_TYPE(row, T, U);                                                                \
    MaskReg carries = carrySrc;                                                                    \
    foothill::abi::AddWithCarry(dstReg.reg[0], carries, srcReg0.reg[0], srcReg1.reg[0], subtracts, \
                                mask);                                                             \
    carry = carries;                                                                               \
  }                                                                                                \
  template <class T = DefaultType, class U>                                                        \
  void first(MaskReg& carry, U& dstReg, const U& srcReg0, const U& srcReg1, const MaskReg& mask) { \
    later<T>(carry, dstReg, srcReg0, srcReg1,                                                      \
             subtracts ? foothill_reg::kAllLanes : foothill_reg::kNoLanes, mask);                  \
  }

#define FOOTHILL_ABS_SUB(name)                                                           \
  template <class T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, class U> \
  void name(U& dstReg, const U& srcReg0, const U& srcReg1, const MaskReg& mask) {        \
    FOOTHILL_CHECK_TYPE(AbsSub, T, U);                                                   \
    Sub<T, mode>(dstReg, srcReg0, srcReg1, mask);                                        \
    Abs<T, mode>(dstReg, dstReg, mask);                                                  \
  }

#define FOOTHILL_COMPARE_SCALAR(name)                                                    \
  template <class T = DefaultType, CMPMODE mode = CMPMODE::EQ, class U, class S>         \
  void name(MaskReg& dst, const U& srcReg, S scalarValue, const MaskReg& mask) {         \
    FOOTHILL_CHECK_TYPE(Compares, T, U);                                                 \
    foothill_reg::Compare<mode>(dst, srcReg, foothill_reg::Splat<U>(scalarValue), mask); \
  }

FOOTHILL_LANE_UNARY(Abs, kAbs)
FOOTHILL_LANE_UNARY(Neg, kNeg)
FOOTHILL_LANE_UNARY(Not, kNot)
FOOTHILL_LANE_UNARY(Relu, kRelu)

FOOTHILL_LANE_FUNCTION(Exp, Exp)
FOOTHILL_LANE_FUNCTION(Ln, Log)
FOOTHILL_LANE_FUNCTION(Log, Log)
FOOTHILL_LANE_FUNCTION(Log2, Log2)
FOOTHILL_LANE_FUNCTION(Log10, Log10)
FOOTHILL_LANE_FUNCTION(Sqrt, Sqrt)

FOOTHILL_LANE_BINARY(Add, Add, kAdd)
FOOTHILL_LANE_BINARY(Sub, Sub, kSub)
FOOTHILL_LANE_BINARY(Mul, Mul, kMul)
FOOTHILL_LANE_BINARY(Max, Max, kMax)
FOOTHILL_LANE_BINARY(Min, Min, kMin)
FOOTHILL_LANE_BINARY(And, And, kAnd)
FOOTHILL_LANE_BINARY(Or, Or, kOr)
FOOTHILL_LANE_BINARY(Xor, Xor, kXor)
FOOTHILL_LANE_BINARY(Prelu, Prelu, kLeakyRelu)
FOOTHILL_LANE_BINARY(MulAddDst, MulAddDst, kAccumulateProduct)
FOOTHILL_LANE_BINARY(Mula, MulAddDst, kAccumulateProduct)
FOOTHILL_LANE_BINARY(MulDstAdd, MulDstAdd, kScaleAndAdd)
FOOTHILL_LANE_BINARY(FusedMulDstAdd, MulDstAdd, kScaleAndAdd)

FOOTHILL_LANE_WITH_SCALAR(Adds, kAdd)
FOOTHILL_LANE_WITH_SCALAR(Muls, kMul)
FOOTHILL_LANE_WITH_SCALAR(Maxs, kMax)
FOOTHILL_LANE_WITH_SCALAR(Mins, kMin)
FOOTHILL_LANE_WITH_SCALAR(LeakyRelu, kLeakyRelu)
FOOTHILL_LANE_WITH_SCALAR(Axpy, kAccumulateProduct)

FOOTHILL_LANE_SHIFT(ShiftLeft)
FOOTHILL_LANE_SHIFT(ShiftRight)

FOOTHILL_WITH_CARRY(Add, AddC, AddC, false)
FOOTHILL_WITH_CARRY(Sub, SubC, SubC, true)
FOOTHILL_WITH_CARRY(AddCarryOut, AddCarryOuts, AddC, false)
FOOTHILL_WITH_CARRY(SubCarryOut, SubCarryOuts, SubC, true)

FOOTHILL_ABS_SUB(AbsSub)
FOOTHILL_ABS_SUB(FusedAbsSub)

FOOTHILL_COMPARE_SCALAR(Compares)
FOOTHILL_COMPARE_SCALAR(CompareScalar)

#undef FOOTHILL_COMPARE_SCALAR
#undef FOOTHILL_ABS_SUB
#undef FOOTHILL_WITH_CARRY
#undef FOOTHILL_LANE_SHIFT
#undef FOOTHILL_LANE_WITH_SCALAR
#undef FOOTHILL_LANE_BINARY
#undef FOOTHILL_LANE_FUNCTION
#undef FOOTHILL_LANE_UNARY

template <class T = DefaultType, auto mode = MaskMergeMode::ZEROING, class U>
void Div(U& dstReg, const U& srcReg0, const U& srcReg1, const MaskReg& mask) {
  using foothill_reg::LaneOperation;
  FOOTHILL_CHECK_TYPE(Div, T, U);
  foothill_reg::ComputeInMode<LaneOperation::kDiv, LaneOperation::kFlushedDiv, mode>(
      dstReg, srcReg0, srcReg1, mask);
}

// The moduli of complex numbers, side by side.
template <
    class T = DefaultType, class U = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING,
    class S, class V,
    class = std::enable_if_t<std::is_same_v<typename V::ActualT::EleType, typename S::ActualT>>>
void Abs(S& dstReg, const V& srcReg, const MaskReg& mask) {
  static_assert(mode == MaskMergeMode::ZEROING, "Abs of complex numbers does not merge");
  V moduli;
  Abs<U>(moduli, srcReg, mask);
  if constexpr (V::kInUse == 1) {
    foothill_reg::Deinterleave<sizeof(typename S::ActualT)>(dstReg.reg[0], moduli.reg[0],
                                                            moduli.reg[0], foothill_reg::kZeros);
  } else {
    dstReg.reg[0] = moduli.reg[0];
  }
}

// The low and the high half of the product.
template <class T = DefaultType, class U>
void Mull(U& dstReg0, U& dstReg1, const U& srcReg0, const U& srcReg1, const MaskReg& mask) {
  FOOTHILL_CHECK_TYPE(Mull, T, U);
  // Unlike Mul, this never saturates.
  U low = foothill_reg::Splat<U>(0);
  MulAddDst(low, srcReg0, srcReg1, mask);
  foothill_reg::Compute<foothill_reg::LaneOperation::kMulHigh>(dstReg1, srcReg0, srcReg1, mask);
  dstReg0 = low;
}

template <class T = DefaultType, CMPMODE mode = CMPMODE::EQ, class U>
void Compare(MaskReg& dst, const U& srcReg0, const U& srcReg1, const MaskReg& mask) {
  FOOTHILL_CHECK_TYPE(Compare, T, U);
  foothill_reg::Compare<mode>(dst, srcReg0, srcReg1, mask);
}

}  // namespace AscendC::Reg
