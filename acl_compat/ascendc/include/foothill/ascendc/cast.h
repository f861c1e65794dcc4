// Conversions between element types, plain and dequantising.
#pragma once

#include "foothill/ascendc/elementwise.h"
#include "foothill/cce/lowering.h"
#include "runtime/abi/registers.h"

namespace AscendC {

// The values are those of foothill::abi::Rounding.
enum class RoundMode : uint8_t {
  CAST_NONE = 0,
  CAST_RINT,
  CAST_FLOOR,
  CAST_CEIL,
  CAST_ROUND,
  CAST_TRUNC,
  CAST_ODD,
  CAST_HYBRID,  // Only to hifloat8_t.
  UNKNOWN = 0xFF,
};

inline constexpr int32_t VDEQ_TENSOR_SIZE = foothill::abi::kFactorsPerBlock;

struct VdeqInfo {
  VdeqInfo() = default;
  VdeqInfo(const float* scales, const int16_t* offsets, const bool* signs) {
    __builtin_memcpy(vdeqScale, scales, sizeof(vdeqScale));
    __builtin_memcpy(vdeqOffset, offsets, sizeof(vdeqOffset));
    __builtin_memcpy(vdeqSignMode, signs, sizeof(vdeqSignMode));
  }

  float vdeqScale[VDEQ_TENSOR_SIZE] = {};
  int16_t vdeqOffset[VDEQ_TENSOR_SIZE] = {};
  bool vdeqSignMode[VDEQ_TENSOR_SIZE] = {};
};

}  // namespace AscendC

namespace foothill::ascendc {

template <class Call, class To, class From>
void Convert(const Shape<Call, To, From>& shape, const AscendC::LocalTensor<To>& dst,
             const AscendC::LocalTensor<From>& src, AscendC::RoundMode mode) {
  if (SkipsVectorCalls()) return;
  abi::ConvertInstruction convert;
  convert.dst_type = kElementType<To>;
  convert.src_type = CheckedType<Call, AscendC::PrimT<From>>();
  convert.rounding = static_cast<abi::Rounding>(mode);
  shape.Fill(convert, dst);
  shape.Place(convert.src, AddressOf(src), shape.sources[0]);
  abi::Convert(convert);
}

template <bool kPerLane, bool kUpperHalf, class Call, class To, class From>
void Dequantize(const Shape<Call, To, From>& shape, const AscendC::LocalTensor<To>& dst,
                const AscendC::LocalTensor<From>& src) {
  if (SkipsVectorCalls()) return;
  const bool from_int32 = CheckedType<Call, AscendC::PrimT<From>>() == abi::Type::kI32;
  const TypeSet results = from_int32 ? kF16 : kB8;
  if ((results & SetOf(kElementType<To>)) == 0) {
    abi::FailOnType(Call::kName, kElementType<To>, results);
  }
  if (from_int32) return Convert(shape, dst, src, AscendC::RoundMode::CAST_RINT);
  abi::RequantizeInstruction requantize;
  requantize.per_lane = kPerLane;
  requantize.upper_half = kUpperHalf;
  shape.Fill(requantize, dst);
  shape.Place(requantize.src, AddressOf(src), shape.sources[0]);
  abi::Requantize(requantize);
}

// Bytes take as many blocks as the int16s that they come from.
template <class Call, class To, class From>
Shape<Call, To, From> DequantizeCount(uint32_t count) {
  auto shape = Shape<Call, To, From>::Count(count);
  if (sizeof(AscendC::PrimT<To>) == 1) shape.dst = shape.sources[0];
  return shape;
}

using cce::FactorOf;

inline void SetDequantScale(uint64_t value) {
  abi::SetRegister(call::SetDeqScale::kName, abi::Register::kDequantScale, value);
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T, class U>
void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode roundMode,
          uint32_t count) {
  using Shape = foothill::ascendc::Shape<foothill::ascendc::call::Cast, T, U>;
  foothill::ascendc::Convert(Shape::Count(count), dst, src, roundMode);
}

template <class T, class U, bool isSetMask = true>
void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, RoundMode roundMode,
          foothill::ascendc::Mask mask, uint8_t repeatTime, const UnaryRepeatParams& repeatParams) {
  using Shape = foothill::ascendc::Shape<foothill::ascendc::call::Cast, T, U>;
  foothill::ascendc::Convert(Shape::template Repeats<isSetMask>(mask, repeatTime, repeatParams),
                             dst, src, roundMode);
}

#define FOOTHILL_DEQUANTIZE(name)                                                                  \
  template <class T, class U, bool isVecDeq = true, bool halfBlock = true>                         \
  void name(const LocalTensor<T>& dst, const LocalTensor<U>& src, uint32_t count) {                \
    foothill::ascendc::Dequantize<isVecDeq, halfBlock>(                                            \
        foothill::ascendc::DequantizeCount<foothill::ascendc::call::name, T, U>(count), dst, src); \
  }                                                                                                \
  template <class T, class U, bool isSetMask = true, bool isVecDeq = true, bool halfBlock = true>  \
  void name(const LocalTensor<T>& dst, const LocalTensor<U>& src, foothill::ascendc::Mask mask,    \
            uint8_t repeatTime, const UnaryRepeatParams& repeatParams) {                           \
    using Shape = foothill::ascendc::Shape<foothill::ascendc::call::name, T, U>;                   \
    foothill::ascendc::Dequantize<isVecDeq, halfBlock>(                                            \
        Shape::template Repeats<isSetMask>(mask, repeatTime, repeatParams), dst, src);             \
  }
FOOTHILL_DEQUANTIZE(CastDequant)
FOOTHILL_DEQUANTIZE(CastDeq)
#undef FOOTHILL_DEQUANTIZE

// From int32 to half.
inline void SetDeqScale(half scale) {
  foothill::ascendc::SetDequantScale(foothill::cce::BitsOfScalar(scale));
}

// From int16 to bytes, with one factor.
inline void SetDeqScale(float scale, int16_t offset, bool signMode) {
  foothill::ascendc::SetDequantScale(foothill::ascendc::FactorOf(scale, offset, signMode));
}

// From int16 to bytes, with a factor for each lane of a block. They are kept in `vdeq`.
template <class T>
void SetDeqScale(const LocalTensor<T>& vdeq, const VdeqInfo& vdeqInfo) {
  namespace abi = foothill::abi;
  if (foothill::ascendc::SkipsVectorCalls()) return;
  constexpr const char* kCall = foothill::ascendc::call::SetDeqScale::kName;
  if (sizeof(PrimT<T>) != sizeof(uint64_t)) {
    abi::FailOnType(kCall, foothill::ascendc::kElementType<T>, foothill::ascendc::kU64);
  }
  uint64_t factors[VDEQ_TENSOR_SIZE];
  for (int32_t i = 0; i < VDEQ_TENSOR_SIZE; ++i) {
    factors[i] = foothill::ascendc::FactorOf(vdeqInfo.vdeqScale[i], vdeqInfo.vdeqOffset[i],
                                             vdeqInfo.vdeqSignMode[i]);
  }
  const abi::Address address = foothill::ascendc::AddressOf(vdeq);
  abi::CheckRange(kCall, address, sizeof(factors), abi::kBlockBytes);
  __builtin_memcpy(abi::ScalarAccess(kCall, address, sizeof(factors), true), factors,
                   sizeof(factors));
  foothill::ascendc::SetDequantScale(address.value / abi::kBlockBytes);
}

}  // namespace AscendC
