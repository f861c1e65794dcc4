// Compare, Compares and Select, and the compare-mask register.
#pragma once

#include "foothill/ascendc/vector_call.h"
#include "runtime/abi/compare.h"

namespace AscendC {

enum class CMPMODE : uint8_t { LT, GT, EQ, LE, GE, NE };
enum class SELMODE : uint8_t { VSEL_CMPMASK_SPR, VSEL_TENSOR_SCALAR_MODE, VSEL_TENSOR_TENSOR_MODE };

}  // namespace AscendC

namespace foothill::ascendc {

template <class T>
abi::Comparison ComparisonOf(const AscendC::LocalTensor<T>& src0,
                             const AscendC::LocalTensor<T>& src1, AscendC::CMPMODE mode,
                             const AscendC::BinaryRepeatParams& params) {
  return {static_cast<abi::Relation>(mode),
          ElementType<call::Compare, T>(),
          {AddressOf(src0), params.src0BlkStride, params.src0RepStride},
          {AddressOf(src1), params.src1BlkStride, params.src1RepStride}};
}

// dav-2201 compares whole repeats, whatever the mask.
template <class T, bool kSetMask>
void CompareRepeats(const char* call, const abi::Comparison& comparison, Mask mask,
                    uint32_t repeats, abi::Address dst) {
  if (!OnDav3510()) return abi::CompareToMemory(call, comparison, repeats, dst);
  abi::CompareLanesToMemory(call, comparison, mask.Over<AscendC::PrimT<T>, kSetMask>(call, repeats),
                            dst);
}

inline void CompareCount(const char* call, const abi::Comparison& comparison, uint32_t count,
                         abi::Address dst) {
  if (OnDav3510()) return abi::CompareLanesToMemory(call, comparison, CountLanes(call, count), dst);
  const uint32_t lanes = 8 * abi::kRepeatBytes / abi::BitsOf(comparison.type);
  if (count % lanes != 0) {
    abi::Fail(call, abi::Fault::kBadArgument,
              "count is %u; it must be a multiple of %u, as the device leaves out the rest", count,
              lanes);
  }
  abi::CompareToMemory(call, comparison, count / lanes, dst);
}

template <class Call, class T>
abi::Comparison ComparisonWithScalar(const AscendC::LocalTensor<T>& src, T scalar,
                                     AscendC::CMPMODE mode,
                                     const AscendC::UnaryRepeatParams& params) {
  return {static_cast<abi::Relation>(mode),
          ElementType<Call, T>(),
          {AddressOf(src), params.srcBlkStride, params.srcRepStride},
          {},
          true,
          cce::BitsOfScalar(scalar)};
}

// All of a selection but where its bits and its second choice come from.
template <class T>
abi::SelectInstruction SelectionOf(const AscendC::LocalTensor<T>& dst,
                                   const AscendC::LocalTensor<T>& src0, abi::Lanes lanes,
                                   const AscendC::BinaryRepeatParams& params) {
  return {"Select",
          ElementType<call::Select, T>(),
          lanes,
          {AddressOf(dst), params.dstBlkStride, params.dstRepStride},
          {AddressOf(src0), params.src0BlkStride, params.src0RepStride}};
}

template <class T>
void SelectFrom(abi::SelectInstruction select, abi::Address bits,
                const AscendC::LocalTensor<T>& src1, AscendC::SELMODE mode,
                const AscendC::BinaryRepeatParams& params) {
  select.if_clear = {AddressOf(src1), params.src1BlkStride, params.src1RepStride};
  select.bits = bits;
  if (mode == AscendC::SELMODE::VSEL_CMPMASK_SPR && OnDav3510()) {
    select.bits_from = abi::SelectInstruction::Bits::kRepeated;
  } else if (mode == AscendC::SELMODE::VSEL_CMPMASK_SPR) {
    abi::LoadCompareRegister(select.call, bits);
    select.bits_from = abi::SelectInstruction::Bits::kInRegister;
  } else if (mode != AscendC::SELMODE::VSEL_TENSOR_TENSOR_MODE) {
    abi::Fail(select.call, abi::Fault::kBadArgument,
              "selMode is %d; with a tensor as src1 it must be VSEL_CMPMASK_SPR or "
              "VSEL_TENSOR_TENSOR_MODE",
              static_cast<int>(mode));
  }
  abi::Select(select);
}

inline void SelectOrScalar(abi::SelectInstruction select, abi::Address bits, uint64_t scalar,
                           AscendC::SELMODE mode) {
  if (mode != AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE) {
    abi::Fail(select.call, abi::Fault::kBadArgument,
              "selMode is %d; with a scalar as src1 it must be VSEL_TENSOR_SCALAR_MODE",
              static_cast<int>(mode));
  }
  select.bits = bits;
  select.if_clear_from = abi::SelectInstruction::IfClear::kScalar;
  select.scalar = scalar;
  abi::Select(select);
}

}  // namespace foothill::ascendc

namespace AscendC {

// A comparison into a tensor ignores the strides of dst.
template <class T, class U, bool kSetMask = true>
void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
             CMPMODE mode, foothill::ascendc::Mask mask, uint8_t repeats,
             const BinaryRepeatParams& params) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  CompareRepeats<T, kSetMask>("Compare", ComparisonOf(src0, src1, mode, params), mask, repeats,
                              AddressOf(dst));
}

template <class T, class U>
void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
             CMPMODE mode, uint32_t count) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  CompareCount("Compare", ComparisonOf(src0, src1, mode, {}), count, AddressOf(dst));
}

// Into the compare-mask register.
template <class T, bool kSetMask = true>
void Compare(const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE mode,
             foothill::ascendc::Mask mask, const BinaryRepeatParams& params) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  const foothill::abi::Comparison comparison = ComparisonOf(src0, src1, mode, params);
  RequireType("Compare", comparison.type, kF16 | kF32);
  foothill::abi::CompareToRegister("Compare", comparison,
                                   mask.Over<PrimT<T>, kSetMask>("Compare", 1));
}

#define FOOTHILL_COMPARE_WITH_SCALAR(name)                                                         \
  template <class T, class U, bool kSetMask = true>                                                \
  void name(const LocalTensor<U>& dst, const LocalTensor<T>& src, T scalar, CMPMODE mode,          \
            foothill::ascendc::Mask mask, uint8_t repeats, const UnaryRepeatParams& params) {      \
    using namespace foothill::ascendc;                                                             \
    if (SkipsVectorCalls()) return;                                                                \
    CompareRepeats<T, kSetMask>(#name,                                                             \
                                ComparisonWithScalar<call::name>(src, scalar, mode, params), mask, \
                                repeats, AddressOf(dst));                                          \
  }                                                                                                \
  template <class T, class U>                                                                      \
  void name(const LocalTensor<U>& dst, const LocalTensor<T>& src, T scalar, CMPMODE mode,          \
            uint32_t count) {                                                                      \
    using namespace foothill::ascendc;                                                             \
    if (SkipsVectorCalls()) return;                                                                \
    CompareCount(#name, ComparisonWithScalar<call::name>(src, scalar, mode, {}), count,            \
                 AddressOf(dst));                                                                  \
  }
FOOTHILL_COMPARE_WITH_SCALAR(Compares)
FOOTHILL_COMPARE_WITH_SCALAR(CompareScalar)
#undef FOOTHILL_COMPARE_WITH_SCALAR

template <class T>
void GetCmpMask(const LocalTensor<T>& dst) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  ElementType<call::GetCmpMask, T>();
  foothill::abi::StoreCompareRegister("GetCmpMask", AddressOf(dst));
}

template <class T>
void SetCmpMask(const LocalTensor<T>& src) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  ElementType<call::SetCmpMask, T>();
  foothill::abi::LoadCompareRegister("SetCmpMask", AddressOf(src));
}

// As on the device, Select sets the mask whatever kSetMask says.
template <class T, class U, bool kSetMask = true>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& bits, const LocalTensor<T>& src0,
            const LocalTensor<T>& src1, SELMODE mode, foothill::ascendc::Mask mask, uint8_t repeats,
            const BinaryRepeatParams& params) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  SelectFrom(SelectionOf(dst, src0, mask.Over<PrimT<T>>("Select", repeats), params),
             AddressOf(bits), src1, mode, params);
}

template <class T, class U>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& bits, const LocalTensor<T>& src0,
            const LocalTensor<T>& src1, SELMODE mode, uint32_t count) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  SelectFrom(SelectionOf(dst, src0, CountLanes("Select", count), {}), AddressOf(bits), src1, mode,
             {});
}

template <class T, class U, bool kSetMask = true>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& bits, const LocalTensor<T>& src0,
            T src1, SELMODE mode, foothill::ascendc::Mask mask, uint8_t repeats,
            const BinaryRepeatParams& params) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  SelectOrScalar(SelectionOf(dst, src0, mask.Over<PrimT<T>>("Select", repeats), params),
                 AddressOf(bits), foothill::cce::BitsOfScalar(src1), mode);
}

template <class T, class U>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& bits, const LocalTensor<T>& src0,
            T src1, SELMODE mode, uint32_t count) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  SelectOrScalar(SelectionOf(dst, src0, CountLanes("Select", count), {}), AddressOf(bits),
                 foothill::cce::BitsOfScalar(src1), mode);
}

// SetCmpMask has given the bits or, in VSEL_TENSOR_TENSOR_MODE, their address.
template <class T, SELMODE kMode>
void Select(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,
            uint8_t repeats, const BinaryRepeatParams& params) {
  static_assert(kMode != SELMODE::VSEL_TENSOR_SCALAR_MODE,
                "Select: with a tensor as src1, selMode cannot be VSEL_TENSOR_SCALAR_MODE");
  using namespace foothill::ascendc;
  using Bits = foothill::abi::SelectInstruction::Bits;
  if (SkipsVectorCalls()) return;
  auto select = SelectionOf(dst, src0, foothill::abi::Lanes::Registers(repeats), params);
  select.bits_from =
      kMode == SELMODE::VSEL_CMPMASK_SPR ? Bits::kInRegister : Bits::kAddressInRegister;
  select.if_clear = {AddressOf(src1), params.src1BlkStride, params.src1RepStride};
  foothill::abi::Select(select);
}

// SetCmpMask has given the scalar.
template <class T, class U>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& bits, const LocalTensor<T>& src0,
            uint8_t repeats, const BinaryRepeatParams& params) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  auto select = SelectionOf(dst, src0, foothill::abi::Lanes::Registers(repeats), params);
  select.bits = AddressOf(bits);
  select.if_clear_from = foothill::abi::SelectInstruction::IfClear::kScalarInRegister;
  foothill::abi::Select(select);
}

}  // namespace AscendC
