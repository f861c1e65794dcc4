// The kinds of register, and the steps that the calls on them share.
#pragma once

#include <type_traits>

#include "foothill/ascendc/reg/vocabulary.h"
#include "foothill/cce/dialect.h"
#include "runtime/abi/register_moves.h"

// For calls that reach UB: the runtime tells a function's moves apart by where they return to.
#define FOOTHILL_IN_CALLER inline __attribute__((always_inline))

namespace AscendC::Reg {

struct RegTrait {
  int REG_NUM = 1;
};
inline constexpr RegTrait RegTraitNumOne = {1};
inline constexpr RegTrait RegTraitNumTwo = {2};

// Only bytes, so that a reference to one may be cast to any other. Of two registers, the first has
// the low half or the real part of each element.
template <class T, const RegTrait& regTrait = RegTraitNumOne>
struct RegTensor {
  using ActualT = T;
  using RegType = foothill::abi::VectorRegister;
  static constexpr RegTrait trait = regTrait;
  static constexpr int REG_NUM = regTrait.REG_NUM;
  // Generic code declares two for any type, but only these are split.
  static constexpr int kInUse = sizeof(T) == 8 || std::is_same_v<T, complex32> ? REG_NUM : 1;

  RegTensor() {}

  RegType reg[REG_NUM];
};

using MaskReg = foothill::abi::MaskRegister;

struct AddrReg {
  int32_t offset = 0;   // In bytes.
  uint32_t stride = 0;  // Of the innermost loop.
};

struct UnalignReg {
  bool loaded = false;
  foothill::abi::HeldBytes held = {};
};
using UnalignRegForLoad = UnalignReg;
using UnalignRegForStore = UnalignReg;

}  // namespace AscendC::Reg

namespace foothill::ascendc::reg {

using abi::kVectorRegisterBytes;
using abi::LaneOperation;
using abi::MaskRegister;
using abi::VectorRegister;
using AscendC::Reg::DefaultType;
using AscendC::Reg::HighLowPart;
using AscendC::Reg::MaskMergeMode;

inline constexpr TypeSet kSignedIntegers = kI8 | kI16 | kI32 | kI64;
inline constexpr TypeSet kWideIntegers = kI16 | kU16 | kI32 | kU32 | kI64 | kU64;
inline constexpr TypeSet kIntegers = kI8 | kU8 | kWideIntegers;
inline constexpr TypeSet kNumbers = kIntegers | kF16 | kBF16 | kF32;
inline constexpr TypeSet kComplex = kC32 | kC64;

namespace takes {
#define FOOTHILL_REGISTER_CALL(name, types) inline constexpr TypeSet name = types;
#include "foothill/ascendc/reg/table.def"
#undef FOOTHILL_REGISTER_CALL
}  // namespace takes

template <class R>
using ElementOf = typename R::ActualT;

template <class R>
inline constexpr abi::Type kTypeOf = cce::TypeOf<ElementOf<R>>();

template <class R>
inline constexpr abi::RegisterLanes kLanesOf = {
    sizeof(ElementOf<R>), R::kInUse* kVectorRegisterBytes / sizeof(ElementOf<R>)};

template <class R>
inline constexpr uint32_t kBytesOf = R::kInUse * kVectorRegisterBytes;

// Whether a call's explicit element type, T, agrees with its register.
template <class T, class R>
inline constexpr bool kNames =
    std::is_same_v<T, DefaultType> || std::is_same_v<std::remove_cv_t<T>, ElementOf<R>>;

#define FOOTHILL_CHECK_TYPE(name, T, R)                                                  \
  static_assert(::foothill::ascendc::reg::kNames<T, R>,                                  \
                #name ": the element type that is given is not the register's");         \
  static_assert((::foothill::ascendc::reg::takes::name &                                 \
                 ::foothill::ascendc::SetOf(::foothill::ascendc::reg::kTypeOf<R>)) != 0, \
                #name " does not take registers of this element type")

template <class Enum>
constexpr int IndexOf(Enum value) {
  return static_cast<int>(value);
}

// Indexes the routines that go by the bytes of an element.
constexpr int WidthIndex(size_t bytes) { return __builtin_ctzll(bytes); }

// The type whose routines serve all that see only the bits of such lanes.
constexpr abi::Type BitsType(size_t bytes) {
  constexpr abi::Type kTypes[] = {abi::Type::kU8, abi::Type::kU16, abi::Type::kU32,
                                  abi::Type::kU64};
  return kTypes[WidthIndex(bytes)];
}

inline constexpr MaskRegister kNoLanes = {};
inline constexpr MaskRegister kAllLanes = {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};
inline constexpr VectorRegister kZeros = {};

template <size_t kBytes>
void Interleave(VectorRegister& dst0, VectorRegister& dst1, const VectorRegister& a,
                const VectorRegister& b) {
  constexpr int kWidth = WidthIndex(kBytes);
  abi::FindRegisterRoutines().interleave[kWidth](dst0, dst1, a, b);
}

template <size_t kBytes>
void Deinterleave(VectorRegister& dst0, VectorRegister& dst1, const VectorRegister& a,
                  const VectorRegister& b) {
  constexpr int kWidth = WidthIndex(kBytes);
  abi::FindRegisterRoutines().deinterleave[kWidth](dst0, dst1, a, b);
}

// The elements of a RegTensor, whole and side by side as in memory. Those of two registers are
// copied.
template <class R, int = R::kInUse>
struct Joined {
  explicit Joined(const R& from) : reg(from.reg) {}

  const VectorRegister* reg;
};

template <class R>
struct Joined<R, 2> {
  explicit Joined(const R& from) {
    Interleave<sizeof(ElementOf<R>) / 2>(reg[0], reg[1], from.reg[0], from.reg[1]);
  }

  VectorRegister reg[2];
};

// The reverse, in place.
template <class R>
void Split(R& tensor) {
  if constexpr (R::kInUse == 2) {
    Deinterleave<sizeof(ElementOf<R>) / 2>(tensor.reg[0], tensor.reg[1], tensor.reg[0],
                                           tensor.reg[1]);
  }
}

// A mask of two registers, as one for each once they are joined.
inline abi::MaskPair JoinedMasks(const MaskRegister& mask) {
  return abi::InterleaveMasks(1, mask, kNoLanes);
}

template <LaneOperation kOperation, abi::Type kType>
void ComputeLanes(VectorRegister& dst, const VectorRegister& a, const VectorRegister& b,
                  const MaskRegister& mask) {
  if constexpr ((SetOf(kType) & kComplex) != 0) {
    using abi::Operation;
    constexpr Operation kSame = kOperation == LaneOperation::kAbs   ? Operation::kAbs
                                : kOperation == LaneOperation::kAdd ? Operation::kAdd
                                : kOperation == LaneOperation::kSub ? Operation::kSub
                                : kOperation == LaneOperation::kMul ? Operation::kMul
                                                                    : Operation::kDiv;
    abi::ComputeComplex(kSame, kType, dst, a, b, mask);
  } else {
    abi::FindRegisterRoutines().compute[static_cast<int>(kOperation)][static_cast<int>(kType)](
        dst, a, b, mask);
  }
}

constexpr bool SeesOnlyBits(LaneOperation operation) {
  return operation <= LaneOperation::kNot ||
         (operation >= LaneOperation::kSelect && operation <= LaneOperation::kXor);
}

template <LaneOperation kOperation, MaskMergeMode kMode = MaskMergeMode::ZEROING, class R>
void Compute(R& dst, const R& a, const R& b, const MaskRegister& mask) {
  if constexpr (kMode == MaskMergeMode::MERGING) {
    R result = dst;
    Compute<kOperation>(result, a, b, mask);
    Compute<LaneOperation::kSelect>(dst, result, dst, mask);
  } else if constexpr (SeesOnlyBits(kOperation)) {
    constexpr abi::Type kType = BitsType(kLanesOf<R>.mask_step());
    for (int i = 0; i < R::kInUse; ++i) {
      ComputeLanes<kOperation, kType>(dst.reg[i], a.reg[i], b.reg[i], mask);
    }
  } else if constexpr (R::kInUse == 1) {
    ComputeLanes<kOperation, kTypeOf<R>>(dst.reg[0], a.reg[0], b.reg[0], mask);
  } else {
    const Joined<R> x(a);
    const Joined<R> y(b);
    Joined<R> result(kOperation >= LaneOperation::kAccumulateProduct ? dst : a);
    const abi::MaskPair masks = JoinedMasks(mask);
    ComputeLanes<kOperation, kTypeOf<R>>(result.reg[0], x.reg[0], y.reg[0], masks.first);
    ComputeLanes<kOperation, kTypeOf<R>>(result.reg[1], x.reg[1], y.reg[1], masks.second);
    Deinterleave<sizeof(ElementOf<R>) / 2>(dst.reg[0], dst.reg[1], result.reg[0], result.reg[1]);
  }
}

// Has `write(result)` fill a register, and gives dst its lanes as the mode says.
template <MaskMergeMode kMode, class R, class Write>
void Produce(R& dst, const MaskRegister& mask, Write write) {
  if constexpr (kMode == MaskMergeMode::MERGING) {
    R result;
    write(result);
    Compute<LaneOperation::kSelect>(dst, result, dst, mask);
  } else {
    write(dst);
  }
}

// Gives every lane the element with these bits.
template <class R>
void FillWithBits(R& dst, uint64_t bits) {
  constexpr uint32_t kPartBits = 8 * kLanesOf<R>.mask_step();
  constexpr uint64_t kPartMask = UINT64_MAX >> (64 - kPartBits);
  for (int i = 0; i < R::kInUse; ++i) {
    abi::FindRegisterRoutines().fill(
        dst.reg[i], (bits >> i * kPartBits & kPartMask) * (UINT64_MAX / kPartMask));
  }
}

template <class R, class Scalar>
uint64_t BitsAsElement(Scalar value) {
  if constexpr (std::is_same_v<Scalar, bfloat16_t> && std::is_same_v<ElementOf<R>, half>) {
    return cce::BitsOfScalar(static_cast<half>(static_cast<float>(value)));
  } else {
    return cce::BitsOfScalar(static_cast<ElementOf<R>>(value));
  }
}

// A scalar operand.
template <class R, class Scalar>
R Splat(Scalar value) {
  R result;
  FillWithBits(result, BitsAsElement<R>(value));
  return result;
}

}  // namespace foothill::ascendc::reg

namespace AscendC::Reg {
namespace foothill_reg = foothill::ascendc::reg;
}
