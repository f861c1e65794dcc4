// Pad and UnPad: between rows that are packed and rows of whole blocks.
#pragma once

#include "foothill/ascendc/library/layout/sizes.h"
#include "foothill/ascendc/library/layout/strided.h"
#include "foothill/ascendc/library/optional_scratch.h"
#include "kernel_tiling/kernel_tiling.h"

namespace AscendC {

struct PadParams {
  constexpr PadParams() = default;
  constexpr PadParams(uint16_t left, uint16_t right, int32_t value)
      : leftPad(left), rightPad(right), padValue(value) {}

  uint16_t leftPad = 0;
  uint16_t rightPad = 0;
  int32_t padValue = 0;
};

struct UnPadParams {
  constexpr UnPadParams() = default;
  constexpr UnPadParams(uint16_t left, uint16_t right) : leftPad(left), rightPad(right) {}

  uint16_t leftPad = 0;  // Documented as having no effect.
  uint16_t rightPad = 0;
};

}  // namespace AscendC

namespace foothill::ascendc {

// Rows of whole blocks keep their places, and the padding goes over their spare columns.
inline void PadInRows(const StridedCopy& whole, const AscendC::PadParams& params, uint64_t bits,
                      const PadTiling& tiling) {
  const uint32_t width = tiling.srcWidth, used = tiling.srcOriWidth;
  if (params.leftPad != 0 || used + params.rightPad > width ||
      (params.rightPad != 0 && (width - used) * whole.element_bytes > abi::kBlockBytes)) {
    abi::Fail(whole.call, abi::Fault::kBadArgument,
              "leftPad is %u and rightPad %u, with %u of %u columns in use; rows of whole blocks "
              "take padding only on the right, in the spare columns of their last block",
              params.leftPad, params.rightPad, used, width);
  }
  whole.Copy({{tiling.srcHeight * width, 1, 1}});
  Then();
  whole.From(used, 0).Fill({{params.rightPad, 1, 0}, {tiling.srcHeight, width, 0}}, bits);
}

inline void PadToBlocks(const StridedCopy& whole, const AscendC::PadParams& params, uint64_t bits,
                        const Scratch* scratch, const PadTiling& tiling) {
  const uint32_t height = tiling.srcHeight, width = tiling.srcWidth;
  const uint32_t padded = WholeUnits(width, abi::kBlockBytes / whole.element_bytes);
  if (params.leftPad + width + params.rightPad != padded) {
    abi::Fail(whole.call, abi::Fault::kBadArgument,
              "leftPad is %u and rightPad %u; together they must take %u columns to %u",
              params.leftPad, params.rightPad, width, padded);
  }
  if (!OnDav3510()) {
    // The device drops what does not fill a group of eight, which is less than the manual's block.
    if (height * width % 8 != 0) {
      abi::Fail(whole.call, abi::Fault::kBadArgument,
                "src is %u by %u, which is not a whole number of blocks", height, width);
    }
    const uint32_t planned = tiling.tmpBuffer1BlockNum * kPadUnitBytes;
    if (planned == 0) FailOnPlannedScratch(whole.call, kPadUnitBytes);
    ClaimOptionalScratch(whole.call, scratch, {planned, planned});
  }
  const StridedCopy::Axis axes[] = {{width, 1, 1}, {height, padded, width}};
  abi::ElementMoveInstruction move = whole.Describe(axes, 2, bits);
  move.axes[0].before = static_cast<uint8_t>(params.leftPad);
  move.axes[0].after = static_cast<uint8_t>(params.rightPad);
  abi::RearrangeElements(move);
}

template <class T>
void PadRows(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src,
             const AscendC::PadParams& params, const Scratch* scratch, const PadTiling& tiling) {
  if (OnCubeCore()) return;
  const StridedCopy whole = StridedCopy::Of<call::Pad>(dst, src);
  const uint64_t bits = cce::BitsOfScalar(static_cast<T>(params.padValue));
  tiling.srcWidth * sizeof(T) % abi::kBlockBytes == 0
      ? PadInRows(whole, params, bits, tiling)
      : PadToBlocks(whole, params, bits, scratch, tiling);
  FinishCall();
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T>
void Pad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PadParams& params,
         const LocalTensor<uint8_t>& scratch, const PadTiling& tiling) {
  foothill::ascendc::PadRows(dst, src, params, &scratch, tiling);
}

template <class T>
void Pad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PadParams& params,
         const PadTiling& tiling) {
  foothill::ascendc::PadRows(dst, src, params, nullptr, tiling);
}

template <class T>
void UnPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const UnPadParams& params,
           const UnPadTiling& tiling) {
  using namespace foothill::ascendc;
  if (OnCubeCore()) return;
  const StridedCopy whole = StridedCopy::Of<call::UnPad>(dst, src);
  const uint32_t width = tiling.srcWidth;
  if (width * sizeof(T) % ONE_BLK_SIZE != 0) {
    foothill::abi::Fail(whole.call, foothill::abi::Fault::kBadArgument,
                        "rows of %u elements are not whole blocks", width);
  }
  const uint32_t kept = width - InRange(whole.call, "rightPad", params.rightPad, 0, width);
  whole.Copy({{kept, 1, 1}, {tiling.srcHeight, kept, width}});
  FinishCall();
}

// Neither chip uses the scratch memory.
template <class T>
void UnPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const UnPadParams& params,
           const LocalTensor<uint8_t>& /*scratch*/, const UnPadTiling& tiling) {
  UnPad(dst, src, params, tiling);
}

}  // namespace AscendC
