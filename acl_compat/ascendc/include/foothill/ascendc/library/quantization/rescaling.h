// How all of these calls describe their one instruction.
#pragma once

#include "foothill/ascendc/library/optional_scratch.h"
#include "foothill/ascendc/library/quantization/sizes.h"
#include "foothill/ascendc/vector_call.h"
#include "runtime/abi/rescale.h"

namespace foothill::ascendc {

inline constexpr uint32_t kOneGroup = abi::RescaleFactors::kAll;

// A scalar, or a tensor with an element for each group of rows and of columns.
template <class T>
abi::RescaleFactors FactorsOf(const T& scalar, uint32_t /*group_rows*/ = kOneGroup,
                              uint32_t /*group_columns*/ = kOneGroup) {
  return {abi::RescaleFactors::Form::kScalar, static_cast<float>(scalar)};
}
template <class T>
abi::RescaleFactors FactorsOf(const AscendC::LocalTensor<T>& tensor,
                              uint32_t group_rows = kOneGroup, uint32_t group_columns = 1) {
  return {abi::RescaleFactors::Form::kTensor,
          0,
          cce::TypeOf<T>(),
          AddressOf(tensor),
          group_rows,
          group_columns};
}

// Between dense matrices, so far with no shape and no factors.
template <class Dst, class Src>
abi::RescaleInstruction RescalingOf(const char* call, const AscendC::LocalTensor<Dst>& dst,
                                    const AscendC::LocalTensor<Src>& src) {
  return {
      call, {cce::TypeOf<Dst>(), AddressOf(dst), 0}, {cce::TypeOf<Src>(), AddressOf(src), 0}, 0, 0,
      0};
}

// Faults unless each row of an operand of type `aligned` starts on a block.
inline void SetRescaledShape(abi::RescaleInstruction& rescale, uint32_t rows, uint32_t columns,
                             abi::Type aligned) {
  const uint32_t unit = 8 * abi::kBlockBytes / abi::BitsOf(aligned);
  if (rows > 1 && columns % unit != 0) {
    abi::Fail(rescale.call, abi::Fault::kBadArgument,
              "a row has %u elements; it must have a multiple of %u", columns, unit);
  }
  rescale.rows = rows;
  rescale.columns = rescale.scaled_columns = columns;
  rescale.dst.row_stride = rescale.src.row_stride = columns;
}

inline uint32_t ExactQuotient(const char* call, const char* whole_name, uint32_t whole,
                              const char* part_name, uint32_t part) {
  if (part == 0 || whole % part != 0) {
    abi::Fail(call, abi::Fault::kBadArgument, "%s is %u, which is not a multiple of %s, %u",
              whole_name, whole, part_name, part);
  }
  return whole / part;
}

// `bytes` is what dav-2201 wants. On dav-3510 these calls work in registers.
inline void RunRescaling(const abi::RescaleInstruction& rescale, const Scratch* scratch,
                         ScratchBytes bytes) {
  if (OnDav3510()) return abi::Rescale(rescale);
  ClaimOptionalScratch(rescale.call, scratch, bytes);
  abi::Rescale(rescale);
  FinishCall();
}

}  // namespace foothill::ascendc
