// Reductions of pairs, blocks, repeats and whole tensors.
#pragma once

#include "foothill/ascendc/vector_call.h"
#include "runtime/abi/reduce.h"

namespace AscendC {

enum class ReduceType { NONE = -1, SUM, MAX, MIN };
enum class ReduceOrder : uint8_t {
  ORDER_VALUE_INDEX,
  ORDER_INDEX_VALUE,
  ORDER_ONLY_VALUE,
  ORDER_ONLY_INDEX
};

}  // namespace AscendC

namespace foothill::ascendc {

using ReduceGroup = abi::ReduceInstruction::Group;
using ReduceResult = abi::ReduceInstruction::Result;

struct ReduceStrides {
  int32_t dst_repeat;
  int32_t src_block;
  int32_t src_repeat;
};

inline uint32_t ReduceStride(const char* call, const char* parameter, int32_t stride) {
  return InRange(call, parameter, stride, 0, UINT16_MAX);
}

template <class Call, AscendC::ReduceType kType, ReduceGroup kGroup, bool kSetMask, class T,
          class U>
void ReduceGroups(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<U>& src, Mask mask,
                  int32_t repeats, ReduceStrides strides, AscendC::ReduceOrder order = {}) {
  static_assert(kType != AscendC::ReduceType::NONE, "reduceType must be SUM, MAX or MIN");
  static_assert(kType == AscendC::ReduceType::SUM || kGroup != ReduceGroup::kPair,
                "ReducePairElem: reduceType must be SUM");
  if (SkipsVectorCalls()) return;
  const char* name = Call::kName;
  const abi::Type type = ElementType<Call, U>();
  const bool adds = kType == AscendC::ReduceType::SUM;
  RequireType(name, ElementType<Call, T>(),
              adds && type == abi::Type::kI16   ? kI32
              : adds && type == abi::Type::kU16 ? kU32
                                                : SetOf(type));
  // A mask that counts overrides the repeats.
  if (static_cast<uint32_t>(repeats) > UINT8_MAX && !MaskCounts(name)) RepeatTime(name, repeats);
  abi::Reduce({name,
               static_cast<abi::Reduction>(kType),
               kGroup,
               type,
               mask.Over<AscendC::PrimT<U>, kSetMask>(name, static_cast<uint32_t>(repeats)),
               {AddressOf(src), ReduceStride(name, "srcBlkStride", strides.src_block),
                ReduceStride(name, "srcRepStride", strides.src_repeat)},
               AddressOf(dst),
               ReduceStride(name, "dstRepStride", strides.dst_repeat),
               static_cast<ReduceResult>(order)});
}

// On the device the scalar pipe stores the result of a reduction over a whole tensor, and the call
// orders the pipes that may read it next.
template <class T, size_t kCount>
void StoreReduced(const char* call, abi::Address dst, const T (&results)[kCount]) {
  abi::CheckRange(call, dst, sizeof(results), sizeof(results));
  for (size_t i = 0; i < kCount; ++i) StoreElement(call, dst, i, results[i]);
  OrderPipes(call, abi::Pipe::kScalar, abi::Pipe::kVector);
  OrderPipes(call, abi::Pipe::kScalar, abi::Pipe::kMte3);
}

// dav-3510 needs no work tensor, and stores the result from the vector pipe.
template <class Call, class T>
void ReduceTensor(abi::Reduction reduction, const AscendC::LocalTensor<T>& dst,
                  const AscendC::LocalTensor<T>& src, abi::Lanes lanes, int32_t repeat_stride,
                  bool with_index = false) {
  const abi::Type type = ElementType<Call, T>();
  abi::Reduce({Call::kName,
               reduction,
               ReduceGroup::kTensor,
               type,
               lanes,
               {AddressOf(src), 1, ReduceStride(Call::kName, "srcRepStride", repeat_stride)},
               AddressOf(dst),
               1,
               with_index ? ReduceResult::kValueThenIndex : ReduceResult::kValue});
  // The scalar pipe keeps a copy of a sum of floats.
  if (reduction == abi::Reduction::kSum && (SetOf(type) & (kF16 | kF32)) != 0) {
    OrderPipes(Call::kName, abi::Pipe::kVector, abi::Pipe::kScalar);
  }
}

template <class T>
void SumRepeatsInOrder(const AscendC::LocalTensor<T>& dst, abi::Address src, abi::Lanes lanes) {
  const char* name = "ReduceSum";
  abi::Reduce({name, abi::Reduction::kSum, ReduceGroup::kAll, ElementType<call::ReduceSum, T>(),
               lanes, abi::VectorOperand{src}});
  const uint64_t sum = VectorResult(name, abi::Register::kReduceSum);
  StoreReduced(name, AddressOf(dst), {ScalarOfBits<AscendC::PrimT<T>>(sum)});
}

// The lanes of a reduction over a whole tensor, which takes any number of repeats.
template <class T>
abi::Lanes AllRepeats(const char* call, Mask mask, int32_t repeats) {
  return mask.Over<AscendC::PrimT<T>>(call, InRange(call, "repeatTime", repeats, 0, INT32_MAX));
}

constexpr bool TakesNoLane(abi::Lanes lanes) {
  return (lanes.low | lanes.high) == 0 ||
         (lanes.form == abi::Lanes::Form::kMask && lanes.repeats == 0);
}

template <class Call, abi::Reduction kReduction, class T>
void FindExtreme(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src,
                 const AscendC::LocalTensor<T>& work, abi::Lanes lanes, int32_t repeat_stride,
                 bool with_index) {
  if (OnDav3510())
    return ReduceTensor<Call>(kReduction, dst, src, lanes, repeat_stride, with_index);
  using Element = AscendC::PrimT<T>;
  const char* name = Call::kName;
  const abi::Type type = ElementType<Call, T>();
  const uint32_t stride = ReduceStride(name, "srcRepStride", repeat_stride);
  if (TakesNoLane(lanes)) return;
  // The device needs no work tensor for the index of a single repeat.
  constexpr uint32_t kLanes = abi::kRepeatBytes / sizeof(Element);
  if (with_index &&
      (lanes.form == abi::Lanes::Form::kCount ? lanes.low <= kLanes : lanes.repeats == 1)) {
    return abi::Reduce({name, kReduction, ReduceGroup::kRepeat, type, lanes,
                        abi::VectorOperand{AddressOf(src)}, AddressOf(dst), 1,
                        ReduceResult::kValueThenIndex});
  }
  abi::CheckRange(name, AddressOf(work), sizeof(Element), abi::kBlockBytes);
  abi::Reduce({name, kReduction, ReduceGroup::kRepeat, type, lanes,
               abi::VectorOperand{AddressOf(src), 1, stride}, AddressOf(work)});
  const uint64_t extreme = VectorResult(name, abi::Register::kReduceExtreme);
  const auto value = ScalarOfBits<Element>(extreme);
  if (!with_index) return StoreReduced(name, AddressOf(dst), {value});
  const uint64_t lane = extreme >> 32;
  const uint64_t index = lane / kLanes * stride * (kLanes / abi::kRepeatBlocks) + lane % kLanes;
  StoreReduced(name, AddressOf(dst), {value, ScalarOfBits<Element>(index)});
}

template <class Call, class T>
T ReducedSum() {
  CheckedType<Call, T>();
  if (SkipsVectorCalls()) return T{};
  return ScalarOfBits<T>(VectorResult(Call::kName, abi::Register::kReduceSum));
}

template <class Call, class T>
void ReducedExtreme(T& value, T& index) {
  if (OnDav3510()) FailOnOtherChipsCall(Call::kName);
  if (SkipsVectorCalls()) return;
  CheckedType<Call, T>();
  const uint64_t extreme = VectorResult(Call::kName, abi::Register::kReduceExtreme);
  value = ScalarOfBits<T>(extreme);
  index = ScalarOfBits<T>(extreme >> 32);
}

}  // namespace foothill::ascendc

namespace AscendC {

#define FOOTHILL_REDUCE(name, type, group, ...)                                          \
  foothill::ascendc::ReduceGroups<foothill::ascendc::call::name, type,                   \
                                  foothill::ascendc::ReduceGroup::group, kSetMask>(      \
      dst, src, mask, repeats, {dst_repeat_stride, src_block_stride, src_repeat_stride}, \
      __VA_ARGS__)
#define FOOTHILL_REDUCE_STRIDES \
  int32_t dst_repeat_stride, int32_t src_block_stride, int32_t src_repeat_stride

template <ReduceType kType, class T, class U, bool kSetMask = true>
void ReducePairElem(const LocalTensor<T>& dst, const LocalTensor<U>& src,
                    foothill::ascendc::Mask mask, int32_t repeats, FOOTHILL_REDUCE_STRIDES) {
  FOOTHILL_REDUCE(ReducePairElem, kType, kPair, {});
}

template <ReduceType kType, class T, class U, bool kSetMask = true>
void ReduceDataBlock(const LocalTensor<T>& dst, const LocalTensor<U>& src,
                     foothill::ascendc::Mask mask, int32_t repeats, FOOTHILL_REDUCE_STRIDES) {
  FOOTHILL_REDUCE(ReduceDataBlock, kType, kBlock, {});
}

template <ReduceType kType, class T, class U, bool kSetMask = true>
void ReduceRepeat(const LocalTensor<T>& dst, const LocalTensor<U>& src,
                  foothill::ascendc::Mask mask, int32_t repeats, FOOTHILL_REDUCE_STRIDES,
                  ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX) {
  FOOTHILL_REDUCE(ReduceRepeat, kType, kRepeat, order);
}

// The superseded spellings. Those for pairs and blocks take the repeats before the mask.
#define FOOTHILL_REDUCE_WITHIN_REPEAT(name, type, group)                           \
  template <class T, bool kSetMask = true>                                         \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeats, \
            foothill::ascendc::Mask mask, FOOTHILL_REDUCE_STRIDES) {               \
    FOOTHILL_REDUCE(name, ReduceType::type, group, {});                            \
  }
FOOTHILL_REDUCE_WITHIN_REPEAT(PairReduceSum, SUM, kPair)
FOOTHILL_REDUCE_WITHIN_REPEAT(BlockReduceSum, SUM, kBlock)
FOOTHILL_REDUCE_WITHIN_REPEAT(BlockReduceMax, MAX, kBlock)
FOOTHILL_REDUCE_WITHIN_REPEAT(BlockReduceMin, MIN, kBlock)
#undef FOOTHILL_REDUCE_WITHIN_REPEAT

template <class T, bool kSetMask = true, class U = T>
void RepeatReduceSum(const LocalTensor<U>& dst, const LocalTensor<T>& src, int32_t repeats,
                     int32_t leading_lanes, int32_t /*dst_block_stride*/, int32_t src_block_stride,
                     int32_t dst_repeat_stride, int32_t src_repeat_stride) {
  const foothill::ascendc::Mask mask(static_cast<uint64_t>(leading_lanes));
  FOOTHILL_REDUCE(RepeatReduceSum, ReduceType::SUM, kRepeat, {});
}

template <class T, bool kSetMask = true, class U = T>
void WholeReduceSum(const LocalTensor<U>& dst, const LocalTensor<T>& src,
                    foothill::ascendc::Mask mask, int32_t repeats, FOOTHILL_REDUCE_STRIDES) {
  FOOTHILL_REDUCE(WholeReduceSum, ReduceType::SUM, kRepeat, {});
}

template <class T, bool kSetMask = true>
void WholeReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                    foothill::ascendc::Mask mask, int32_t repeats, FOOTHILL_REDUCE_STRIDES,
                    ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX) {
  FOOTHILL_REDUCE(WholeReduceMax, ReduceType::MAX, kRepeat, order);
}

template <class T, bool kSetMask = true>
void WholeReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                    foothill::ascendc::Mask mask, int32_t repeats, FOOTHILL_REDUCE_STRIDES,
                    ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX) {
  FOOTHILL_REDUCE(WholeReduceMin, ReduceType::MIN, kRepeat, order);
}

#undef FOOTHILL_REDUCE_STRIDES
#undef FOOTHILL_REDUCE

// dav-2201 adds the sums of the repeats one after another.
template <class T, bool kSetMask = true>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& /*work*/,
               int32_t count) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls() || count == 0) return;
  const foothill::abi::Lanes lanes = CountLanes<kSetMask>("ReduceSum", count);
  if (!OnDav3510()) return SumRepeatsInOrder(dst, AddressOf(src), lanes);
  ReduceTensor<call::ReduceSum>(foothill::abi::Reduction::kSum, dst, src, lanes,
                                DEFAULT_REPEAT_STRIDE);
}

// Adds the sums of the repeats as a tree.
template <class T>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work,
               foothill::ascendc::Mask mask, int32_t repeats, int32_t src_repeat_stride) {
  using namespace foothill::ascendc;
  namespace abi = foothill::abi;
  if (SkipsVectorCalls()) return;
  const char* name = "ReduceSum";
  if (OnDav3510()) {
    return ReduceTensor<call::ReduceSum>(abi::Reduction::kSum, dst, src,
                                         AllRepeats<T>(name, mask, repeats), src_repeat_stride);
  }
  abi::ReduceInstruction round{
      name,
      abi::Reduction::kSum,
      ReduceGroup::kRepeat,
      ElementType<call::ReduceSum, T>(),
      AllRepeats<T>(name, mask, repeats),
      {AddressOf(src), 1, ReduceStride(name, "srcRepStride", src_repeat_stride)},
      AddressOf(work)};
  if (TakesNoLane(round.lanes)) return;
  constexpr uint32_t kLanes = abi::kRepeatBytes / sizeof(PrimT<T>);
  for (auto sums = static_cast<uint32_t>(repeats);; sums = (sums + kLanes - 1) / kLanes) {
    abi::Reduce(round);
    abi::PipeBarrier(name, abi::Pipe::kVector);
    round.lanes = abi::Lanes::Count(sums);
    round.src = {round.dst};
    if (sums <= kLanes) return SumRepeatsInOrder(dst, round.dst, round.lanes);
  }
}

#define FOOTHILL_FIND_EXTREME(name, reduction)                                                \
  template <class T>                                                                          \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work, \
            int32_t count, bool with_index = false) {                                         \
    using namespace foothill::ascendc;                                                        \
    if (SkipsVectorCalls()) return;                                                           \
    FindExtreme<call::name, foothill::abi::Reduction::reduction>(                             \
        dst, src, work, CountLanes(#name, count), DEFAULT_REPEAT_STRIDE, with_index);         \
  }                                                                                           \
  template <class T>                                                                          \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& work, \
            foothill::ascendc::Mask mask, int32_t repeats, int32_t src_repeat_stride,         \
            bool with_index = false) {                                                        \
    using namespace foothill::ascendc;                                                        \
    if (SkipsVectorCalls()) return;                                                           \
    FindExtreme<call::name, foothill::abi::Reduction::reduction>(                             \
        dst, src, work, AllRepeats<T>(#name, mask, repeats), src_repeat_stride, with_index);  \
  }
FOOTHILL_FIND_EXTREME(ReduceMax, kMax)
FOOTHILL_FIND_EXTREME(ReduceMin, kMin)
#undef FOOTHILL_FIND_EXTREME

template <class T>
T GetReduceRepeatSumSpr() {
  return foothill::ascendc::ReducedSum<foothill::ascendc::call::GetReduceRepeatSumSpr, T>();
}

template <class T>
T GetAccVal() {
  return foothill::ascendc::ReducedSum<foothill::ascendc::call::GetAccVal, T>();
}

// The bits of the sum.
inline int64_t GetAccVal() {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return 0;
  return static_cast<int64_t>(VectorResult("GetAccVal", foothill::abi::Register::kReduceSum));
}

// `index` gets the bits of an integer.
template <class T>
void GetReduceRepeatMaxMinSpr(T& value, T& index) {
  foothill::ascendc::ReducedExtreme<foothill::ascendc::call::GetReduceRepeatMaxMinSpr>(value,
                                                                                       index);
}

template <class T>
void GetReduceMaxMinCount(T& value, T& index) {
  foothill::ascendc::ReducedExtreme<foothill::ascendc::call::GetReduceMaxMinCount>(value, index);
}

template <class T>
void GetReduceRepeatMaxMinSpr(T& /*value*/) {
  foothill::ascendc::FailOnOtherChipsCall("GetReduceRepeatMaxMinSpr without an index");
}

template <class T>
void GetReduceMaxMinCount(T& /*value*/) {
  foothill::ascendc::FailOnOtherChipsCall("GetReduceMaxMinCount without an index");
}

}  // namespace AscendC
