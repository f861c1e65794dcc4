// Select by a mask that has a whole element, not a bit, for each choice.
#pragma once

#include "foothill/ascendc/arithmetic.h"
#include "foothill/ascendc/compare.h"
#include "foothill/ascendc/library/filter/sizes.h"
#include "foothill/ascendc/library/scratch.h"

namespace AscendC {

struct SelectWithBytesMaskShapeInfo {
  uint32_t firstAxis = 0;
  uint32_t srcLastAxis = 0;
  uint32_t maskLastAxis = 0;  // What a row of the mask has beyond srcLastAxis is ignored.
};

}  // namespace AscendC

namespace foothill::ascendc {

// Takes `src` where comparing the mask with 0 by `mode` holds, and `other` elsewhere.
template <bool kReuseMask, class T, class U>
void SelectByElements(const AscendC::LocalTensor<T>& dst, const AscendC::LocalTensor<T>& src,
                      T other, const AscendC::LocalTensor<U>& mask, const Scratch& scratch,
                      const AscendC::SelectWithBytesMaskShapeInfo& info, AscendC::CMPMODE mode) {
  static_assert(std::is_integral_v<U> && sizeof(U) <= 4, "a mask has integers of up to 32 bits");
  // Types that Cast takes, and that keep 0 apart from every other value.
  using Narrow = std::conditional_t<sizeof(U) == 1, uint8_t, int16_t>;
  using Integer = std::conditional_t<sizeof(U) == 4, int32_t, Narrow>;
  using Real = std::conditional_t<sizeof(U) == 4, float, half>;
  if (OnCubeCore()) return;
  CheckedType<call::LibrarySelect, T>();
  const uint32_t columns = info.srcLastAxis, total = info.firstAxis * columns;
  if (info.maskLastAxis < columns) {
    abi::Fail("Select", abi::Fault::kBadArgument,
              "the mask's rows have %u elements, not at least %u", info.maskLastAxis, columns);
  }
  const bool copies = !kReuseMask && info.maskLastAxis != columns;
  RequireScratch("Select", scratch,
                 SelectScratchBytes(AscendC::Std::min(total, kLeastSelectCount),
                                    copies ? total * sizeof(U) : 0));
  // A comparison takes whole repeats. Each element has a number in the scratch memory, and a bit.
  constexpr uint32_t kRepeat = 128;
  const uint32_t chunk =
      AscendC::Std::min(scratch.GetLength() / 5 / kRepeat * kRepeat, kLeastSelectCount);
  const AscendC::LocalTensor<Real> numbers = scratch.ReinterpretCast<Real>();
  const Scratch bits = scratch[chunk * sizeof(float)];
  AscendC::Duplicate(numbers, Real{0}, chunk);
  for (uint32_t row = 0; row < info.firstAxis; ++row) {
    for (uint32_t at = 0; at < columns; at += chunk) {
      const uint32_t count = AscendC::Std::min(chunk, columns - at), first = row * columns + at;
      Then();
      AscendC::Cast(numbers, mask[row * info.maskLastAxis + at].template ReinterpretCast<Integer>(),
                    AscendC::RoundMode::CAST_NONE, count);
      Then();
      AscendC::Compares(bits, numbers, Real{0}, mode, AscendC::AlignUp(count, kRepeat));
      Then();
      AscendC::Select(dst[first], bits, src[first], other,
                      AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE, count);
    }
  }
}

}  // namespace foothill::ascendc

namespace AscendC {

// The first source where the mask is 0, and the second elsewhere.
template <class T, class U, bool kReuseMask = true>
void Select(const LocalTensor<T>& dst, const LocalTensor<T>& first, T second,
            const LocalTensor<U>& mask, const LocalTensor<uint8_t>& scratch,
            const SelectWithBytesMaskShapeInfo& info) {
  foothill::ascendc::SelectByElements<kReuseMask>(dst, first, second, mask, scratch, info,
                                                  CMPMODE::EQ);
}

template <class T, class U, bool kReuseMask = true>
void Select(const LocalTensor<T>& dst, T first, const LocalTensor<T>& second,
            const LocalTensor<U>& mask, const LocalTensor<uint8_t>& scratch,
            const SelectWithBytesMaskShapeInfo& info) {
  foothill::ascendc::SelectByElements<kReuseMask>(dst, second, first, mask, scratch, info,
                                                  CMPMODE::NE);
}

// The superseded spelling of both.
template <class T, class U, bool kReuseMask = true, class First, class Second>
void SelectWithBytesMask(const LocalTensor<T>& dst, const First& first, const Second& second,
                         const LocalTensor<U>& mask, const LocalTensor<uint8_t>& scratch,
                         const SelectWithBytesMaskShapeInfo& info) {
  Select<T, U, kReuseMask>(dst, first, second, mask, scratch, info);
}

}  // namespace AscendC
