// Fills in the description of an elementwise instruction from tensors.
#pragma once

#include "foothill/ascendc/lanes.h"
#include "foothill/ascendc/table.h"
#include "foothill/ascendc/tensor.h"
#include "runtime/abi/elementwise.h"

namespace foothill::ascendc {

template <class T>
inline constexpr abi::Type kElementType = cce::TypeOf<AscendC::PrimT<T>>();

// The lanes and strides of a call whose dst is a tensor of To and whose sources are tensors of
// From.
template <class Call, class To, class From>
struct Shape {
  using Widest = AscendC::PrimT<
      std::conditional_t<(sizeof(AscendC::PrimT<To>) > sizeof(AscendC::PrimT<From>)), To, From>>;

  template <bool kSetMask = true>
  static Shape Count(int64_t count) {
    constexpr uint32_t kBits = 8 * sizeof(Widest);
    constexpr abi::VectorOperand kDst = abi::Packed({}, abi::BitsOf(kElementType<To>), kBits);
    constexpr abi::VectorOperand kSrc = abi::Packed({}, abi::BitsOf(kElementType<From>), kBits);
    return {CountLanes<kSetMask>(Call::kName, count), kDst, kSrc, kSrc};
  }

  template <bool kSetMask>
  static Shape Repeats(Mask mask, uint8_t repeats, const AscendC::UnaryRepeatParams& strides) {
    return {mask.Over<Widest, kSetMask>(Call::kName, repeats),
            {{}, strides.dstBlkStride, strides.dstRepStride},
            {{}, strides.srcBlkStride, strides.srcRepStride},
            {}};
  }

  template <bool kSetMask>
  static Shape Repeats(Mask mask, uint8_t repeats, const AscendC::BinaryRepeatParams& strides) {
    return {mask.Over<Widest, kSetMask>(Call::kName, repeats),
            {{}, strides.dstBlkStride, strides.dstRepStride},
            {{}, strides.src0BlkStride, strides.src0RepStride},
            {{}, strides.src1BlkStride, strides.src1RepStride}};
  }

  // Issues the instruction on dst and its sources: tensors, or a scalar as the last.
  template <class... Sources>
  void Apply(abi::Operation operation, const AscendC::LocalTensor<To>& to,
             const Sources&... sources) const {
    if (SkipsVectorCalls()) return;
    abi::ElementwiseInstruction instruction{Call::kName,
                                            operation,
                                            kElementType<To>,
                                            CheckedType<Call, AscendC::PrimT<From>>(),
                                            abi::ScalarSource::kNone,
                                            0,
                                            lanes,
                                            Place(dst, to),
                                            src0,
                                            src1};
    int index = 0;
    (SetSource(instruction, index++, sources), ...);
    abi::Elementwise(instruction);
  }

  template <class T>
  static abi::VectorOperand Place(const abi::VectorOperand& strides,
                                  const AscendC::LocalTensor<T>& tensor) {
    return {AddressOf(tensor), strides.block_stride, strides.repeat_stride};
  }

  static void SetSource(abi::ElementwiseInstruction& instruction, int index,
                        const AscendC::LocalTensor<From>& tensor) {
    (index == 0 ? instruction.src0 : instruction.src1).address = AddressOf(tensor);
  }

  static void SetSource(abi::ElementwiseInstruction& instruction, int index,
                        const AscendC::PrimT<From>& scalar) {
    instruction.scalar_source = index == 0 ? abi::ScalarSource::kSrc0 : abi::ScalarSource::kSrc1;
    instruction.scalar = cce::BitsOfScalar(scalar);
  }

  abi::Lanes lanes;
  abi::VectorOperand dst;
  abi::VectorOperand src0;
  abi::VectorOperand src1;
};

}  // namespace foothill::ascendc
