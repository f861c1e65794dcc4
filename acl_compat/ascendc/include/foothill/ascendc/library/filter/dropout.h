// DropOut: zeroes the elements that a mask leaves out, and scales the others.
#pragma once

#include "foothill/ascendc/library/filter/sizes.h"
#include "foothill/ascendc/library/scratch.h"
#include "runtime/abi/elementwise.h"
#include "runtime/abi/pick.h"

namespace AscendC {

struct DropOutShapeInfo {
  uint32_t firstAxis = 0;
  uint32_t srcLastAxis = 0;
  uint32_t maskLastAxis = 0;  // In bytes, with any padding.
};

}  // namespace AscendC

namespace foothill::ascendc {

// What the mask has for each element, and whether its rows are padded or follow each other.
enum class DropMask : uint32_t { kFromShape, kPaddedBytes, kBytes, kBits, kPaddedBits };

constexpr DropMask DropMaskOf(const AscendC::DropOutShapeInfo& info) {
  if (info.maskLastAxis > info.srcLastAxis) return DropMask::kPaddedBytes;
  if (info.maskLastAxis == info.srcLastAxis) return DropMask::kBytes;
  return info.maskLastAxis * 8 == info.srcLastAxis ? DropMask::kBits : DropMask::kPaddedBits;
}

// Without `scratch` it takes what it needs from the stack. `scale` has the bits of an element.
inline void DropElements(abi::Type type, DropMask form, abi::Address dst, abi::Address src,
                         abi::Address mask, const Scratch* scratch, uint64_t scale,
                         const AscendC::DropOutShapeInfo& info) {
  constexpr const char* kCall = "DropOut";
  if (form == DropMask::kFromShape) form = DropMaskOf(info);
  const bool padded = form == DropMask::kPaddedBytes || form == DropMask::kPaddedBits;
  const uint32_t bits = form >= DropMask::kBits ? 1 : 8, bytes = abi::BitsOf(type) / 8;
  const uint32_t total = info.firstAxis * info.srcLastAxis;
  const uint32_t rows = padded ? info.firstAxis : 1, columns = padded ? info.srcLastAxis : total;
  if (padded && columns * bits > info.maskLastAxis * 8) {
    abi::Fail(kCall, abi::Fault::kBadArgument,
              "maskLastAxis is %u bytes, too few for %u elements with %u bits each",
              info.maskLastAxis, columns, bits);
  }
  // dav-2201 first packs the mask in place, 16 bits at a time.
  const bool packs = !OnDav3510() && rows > 1 && columns * bits != info.maskLastAxis * 8;
  if (packs && (columns * bits % 16 != 0 || info.maskLastAxis % abi::kBlockBytes != 0)) {
    abi::Fail(kCall, abi::Fault::kBadArgument,
              "the mask's rows have %u bits in %u bytes; padded rows must have a multiple of 16 "
              "bits, in whole blocks",
              columns * bits, info.maskLastAxis);
  }
  if (!OnDav3510() && bits == 8) {
    const uint32_t least = DropOutScratch(bytes).Least();
    ClaimScratch(kCall, scratch != nullptr ? *scratch : StackScratch(), least,
                 AscendC::Std::max(least, total * bytes));
  } else if (!OnDav3510() && scratch != nullptr) {
    ClaimScratch(kCall, *scratch, 0, abi::kBlockBytes);
  }
  Then();
  abi::FillMasked({kCall,
                   bytes,
                   rows,
                   columns,
                   {dst, columns},
                   {src, columns},
                   mask,
                   bits,
                   info.maskLastAxis,
                   true,
                   0});
  Then();
  abi::Elementwise({kCall,
                    abi::Operation::kMul,
                    type,
                    type,
                    abi::ScalarSource::kSrc1,
                    scale,
                    abi::Lanes::Count(total),
                    {dst},
                    {dst},
                    {}});
  if (packs) abi::Clobber(kCall, mask, total * bits / 8);
  FinishCall();
}

template <uint32_t kMode, class T>
void DropByMask(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src,
                const Scratch& mask, const Scratch* scratch, float kept,
                const AscendC::DropOutShapeInfo& info) {
  static_assert(kMode <= 4, "dropOutMode must be from 0 to 4");
  if (OnCubeCore()) return;
  if (!(kept > 0 && kept <= 1)) {
    abi::Fail("DropOut", abi::Fault::kBadArgument,
              "keepProb is %g; it must be above 0, and at most 1", static_cast<double>(kept));
  }
  DropElements(CheckedType<call::DropOut, T>(), static_cast<DropMask>(kMode), AddressOf(dst),
               AddressOf(src), AddressOf(mask), scratch,
               cce::BitsOfScalar(static_cast<T>(1 / kept)), info);
}

}  // namespace foothill::ascendc

namespace AscendC {

// `kept` is the share of the elements that the mask keeps. kInitBitMode concerns state that the
// device's bit modes need, and Foothill's do not.
template <class T, bool kInitBitMode = false, uint32_t kMode = 0>
void DropOut(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& mask,
             const LocalTensor<uint8_t>& scratch, float kept, const DropOutShapeInfo& info) {
  foothill::ascendc::DropByMask<kMode>(dst, src, mask, &scratch, kept, info);
}

template <class T, bool kInitBitMode = false, uint32_t kMode = 0>
void DropOut(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& mask,
             float kept, const DropOutShapeInfo& info) {
  foothill::ascendc::DropByMask<kMode>(dst, src, mask, nullptr, kept, info);
}

}  // namespace AscendC
