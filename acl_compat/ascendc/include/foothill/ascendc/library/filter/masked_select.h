// Select by a mask that has a whole element, not a bit, for each choice.
#pragma once

#include "foothill/ascendc/library/filter/sizes.h"
#include "foothill/ascendc/library/scratch.h"
#include "runtime/abi/pick.h"

namespace AscendC {

struct SelectWithBytesMaskShapeInfo {
  uint32_t firstAxis = 0;
  uint32_t srcLastAxis = 0;
  uint32_t maskLastAxis = 0;  // What a row of the mask has beyond srcLastAxis is ignored.
};

}  // namespace AscendC

namespace foothill::ascendc {

// Takes `other` where the mask is 0, or else where it is not, and `src` elsewhere.
template <bool kReuseMask, class T, class U>
void SelectByElements(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src,
                      T other, const AscendC::LocalTensor<U>& mask, const Scratch& scratch,
                      const AscendC::SelectWithBytesMaskShapeInfo& info, bool other_at_zeros) {
  static_assert(std::is_integral_v<U> && sizeof(U) <= 4, "a mask has integers of up to 32 bits");
  if (OnCubeCore()) return;
  CheckedType<call::LibrarySelect, T>();
  const uint32_t columns = info.srcLastAxis, total = info.firstAxis * columns;
  if (info.maskLastAxis < columns) {
    abi::Fail("Select", abi::Fault::kBadArgument,
              "the mask's rows have %u elements, not at least %u", info.maskLastAxis, columns);
  }
  const uint32_t mask_row_bytes = info.maskLastAxis * uint32_t{sizeof(U)};
  const bool padded = info.maskLastAxis != columns;
  if (padded && info.firstAxis > 1 &&
      (mask_row_bytes % abi::kBlockBytes != 0 || columns * sizeof(T) % abi::kBlockBytes != 0)) {
    abi::Fail("Select", abi::Fault::kMisaligned,
              "the rows have %zu bytes and the mask's %u; both must be whole blocks",
              columns * sizeof(T), mask_row_bytes);
  }
  const uint32_t copied_bytes = padded && !kReuseMask ? total * uint32_t{sizeof(U)} : 0;
  ClaimScratch("Select", scratch,
               SelectScratchBytes(AscendC::Std::min(total, kLeastSelectCount), copied_bytes),
               SelectScratchBytes(total, copied_bytes));
  const uint32_t run = padded ? columns : total;
  abi::FillMasked({"Select",
                   sizeof(T),
                   padded ? info.firstAxis : 1,
                   run,
                   {AddressOf(dst), run},
                   {AddressOf(src), run},
                   AddressOf(mask),
                   8 * sizeof(U),
                   mask_row_bytes,
                   other_at_zeros,
                   cce::BitsOfScalar(other)});
  FinishCall();
}

}  // namespace foothill::ascendc

namespace AscendC {

// The first source where the mask is 0, and the second elsewhere.
template <class T, class U, bool kReuseMask = true>
void Select(const LocalTensor<T>& dst, const LocalTensor<T>& first, T second,
            const LocalTensor<U>& mask, const LocalTensor<uint8_t>& scratch,
            const SelectWithBytesMaskShapeInfo& info) {
  foothill::ascendc::SelectByElements<kReuseMask>(dst, first, second, mask, scratch, info, false);
}

template <class T, class U, bool kReuseMask = true>
void Select(const LocalTensor<T>& dst, T first, const LocalTensor<T>& second,
            const LocalTensor<U>& mask, const LocalTensor<uint8_t>& scratch,
            const SelectWithBytesMaskShapeInfo& info) {
  foothill::ascendc::SelectByElements<kReuseMask>(dst, second, first, mask, scratch, info, true);
}

// The superseded spelling of both.
template <class T, class U, bool kReuseMask = true, class First, class Second>
void SelectWithBytesMask(const LocalTensor<T>& dst, const First& first, const Second& second,
                         const LocalTensor<U>& mask, const LocalTensor<uint8_t>& scratch,
                         const SelectWithBytesMaskShapeInfo& info) {
  Select<T, U, kReuseMask>(dst, first, second, mask, scratch, info);
}

}  // namespace AscendC
