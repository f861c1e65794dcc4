// The step that all of these calls are made of: a copy of elements within UB, along several axes.
#pragma once

#include <initializer_list>

#include "foothill/ascendc/vector_call.h"
#include "runtime/abi/rearrange.h"

namespace foothill::ascendc {

struct StridedCopy {
  struct Axis {
    uint32_t count;
    uint32_t dst_stride;  // In elements.
    uint32_t src_stride;
  };

  // Faults unless the call takes T, and both tensors start on a block.
  template <class Call, class T>
  static StridedCopy Of(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src,
                        const char* name = Call::kName) {
    CheckedType<Call, T>();
    const StridedCopy whole{name, AddressOf(dst), AddressOf(src), sizeof(T)};
    abi::CheckRange(name, whole.dst, sizeof(T), abi::kBlockBytes);
    abi::CheckRange(name, whole.src, sizeof(T), abi::kBlockBytes);
    return whole;
  }

  StridedCopy From(uint64_t dst_element, uint64_t src_element) const {
    return {call, Advanced(dst, dst_element * element_bytes),
            Advanced(src, src_element * element_bytes), element_bytes};
  }

  // Axes come innermost first.
  void Copy(std::initializer_list<Axis> axes) const { Copy(axes.begin(), axes.size()); }
  void Copy(const Axis* axes, size_t rank) const {
    abi::RearrangeElements(Describe(axes, rank, 0));
  }
  void Fill(std::initializer_list<Axis> axes, uint64_t bits) const {
    abi::FillElements(Describe(axes.begin(), axes.size(), bits));
  }

  abi::ElementMoveInstruction Describe(const Axis* axes, size_t rank, uint64_t bits) const {
    abi::ElementMoveInstruction move{call,  dst,  src, element_bytes, static_cast<uint8_t>(rank),
                                     false, bits, {}};
    for (size_t i = 0; i < rank; ++i) {
      move.axes[i] = {axes[i].count, axes[i].dst_stride, axes[i].src_stride, 0, 0};
    }
    return move;
  }

  const char* call;
  abi::Address dst;
  abi::Address src;
  uint8_t element_bytes;
};

}  // namespace foothill::ascendc
