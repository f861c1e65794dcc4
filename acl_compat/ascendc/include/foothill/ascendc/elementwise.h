// Fills in the description of an elementwise instruction from tensors.
#pragma once

#include "foothill/ascendc/lanes.h"
#include "foothill/ascendc/table.h"
#include "foothill/ascendc/tensor.h"
#include "runtime/abi/elementwise.h"

namespace foothill::ascendc {

template <class T>
inline constexpr abi::Type kElementType = cce::TypeOf<AscendC::PrimT<T>>();

// Calls that only move elements count those of 4 bits in pairs.
template <class T>
using Movable = std::conditional_t<(SetOf(kElementType<T>) & kF4) != 0, uint8_t, T>;

template <class T>
decltype(auto) AsMovable(const AscendC::LocalTensor<T>& tensor) {
  if constexpr (std::is_same_v<T, Movable<T>>) {
    return tensor;
  } else {
    return tensor.template ReinterpretCast<uint8_t>();
  }
}

struct Strides {
  uint32_t block;
  uint32_t repeat;
};

// The lanes and strides of a call whose dst is a tensor of To and whose sources are tensors of
// From.
template <class Call, class To, class From>
struct Shape {
  using Widest = AscendC::PrimT<
      std::conditional_t<(sizeof(AscendC::PrimT<To>) > sizeof(AscendC::PrimT<From>)), To, From>>;

  template <class T>
  static constexpr uint32_t kPackedStride =
      abi::Packed({}, abi::BitsOf(kElementType<T>), 8 * sizeof(Widest)).repeat_stride;

  template <bool kSetMask = true>
  static Shape Count(int64_t count) {
    return {CountLanes<kSetMask>(Call::kName, count),
            {1, kPackedStride<To>},
            {{1, kPackedStride<From>}, {1, kPackedStride<From>}}};
  }

  template <bool kSetMask>
  static Shape Repeats(Mask mask, uint8_t repeats, const AscendC::UnaryRepeatParams& strides) {
    return {mask.Over<Widest, kSetMask>(Call::kName, repeats),
            {strides.dstBlkStride, strides.dstRepStride},
            {{strides.srcBlkStride, strides.srcRepStride},
             {strides.srcBlkStride, strides.srcRepStride}}};
  }

  template <bool kSetMask>
  static Shape Repeats(Mask mask, uint8_t repeats, const AscendC::BinaryRepeatParams& strides) {
    return {mask.Over<Widest, kSetMask>(Call::kName, repeats),
            {strides.dstBlkStride, strides.dstRepStride},
            {{strides.src0BlkStride, strides.src0RepStride},
             {strides.src1BlkStride, strides.src1RepStride}}};
  }

  // Issues the instruction on dst and its sources: tensors, of which one may be a scalar instead.
  template <class... Sources>
  [[gnu::always_inline]] void Apply(abi::Operation operation, const AscendC::LocalTensor<To>& to,
                                    const Sources&... from) const {
    if (SkipsVectorCalls()) return;
    abi::ElementwiseInstruction instruction;
    instruction.operation = operation;
    instruction.dst_type = kElementType<To>;
    instruction.src_type = CheckedType<Call, AscendC::PrimT<From>>();
    instruction.scalar_source = abi::ScalarSource::kNone;
    instruction.keep_subnormals = keep_subnormals;
    instruction.rounding = rounding;
    Fill(instruction, to);
    int index = 0;
    (SetSource(instruction, index++, from), ...);
    abi::Elementwise(instruction);
  }

  // These set each member by itself. Copying a struct that was just built stalls the CPU for longer
  // than a short instruction takes.
  template <class Instruction>
  void Fill(Instruction& instruction, const AscendC::LocalTensor<To>& to) const {
    instruction.call = Call::kName;
    instruction.lanes.form = lanes.form;
    instruction.lanes.repeats = lanes.repeats;
    instruction.lanes.low = lanes.low;
    instruction.lanes.high = lanes.high;
    Place(instruction.dst, AddressOf(to), dst);
  }

  static void Place(abi::VectorOperand& operand, abi::Address address, Strides strides) {
    operand.address.space = address.space;
    operand.address.value = address.value;
    operand.block_stride = strides.block;
    operand.repeat_stride = strides.repeat;
  }

  void SetSource(abi::ElementwiseInstruction& instruction, int index,
                 const AscendC::LocalTensor<From>& tensor) const {
    Place(index == 0 ? instruction.src0 : instruction.src1, AddressOf(tensor), sources[index]);
  }

  static void SetSource(abi::ElementwiseInstruction& instruction, int index,
                        const AscendC::PrimT<From>& scalar) {
    instruction.scalar_source = index == 0 ? abi::ScalarSource::kSrc0 : abi::ScalarSource::kSrc1;
    instruction.scalar = cce::BitsOfScalar(scalar);
  }

  abi::Lanes lanes;
  Strides dst;
  Strides sources[2];
  bool keep_subnormals = false;
  abi::Rounding rounding = abi::Rounding::kDefault;
};

}  // namespace foothill::ascendc
