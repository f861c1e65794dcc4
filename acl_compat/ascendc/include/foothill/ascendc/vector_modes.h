// The state that rules later vector calls: the mask, and the saturation modes.
#pragma once

#include "foothill/ascendc/control.h"
#include "foothill/ascendc/lanes.h"
#include "foothill/ascendc/traits.h"
#include "runtime/abi/registers.h"

namespace AscendC {

enum class MaskMode : uint8_t { NORMAL = 0, COUNTER };
enum class SaturationMode : uint8_t { FLOAT, FLOAT8, INT, CAST };

}  // namespace AscendC

namespace foothill::ascendc {

inline void SetMask(const char* call, uint64_t low, uint64_t high) {
  if (SkipsVectorCalls()) return;
  abi::SetRegister(call, abi::Register::kMaskLow, low);
  abi::SetRegister(call, abi::Register::kMaskHigh, high);
}

inline bool GetControl(const char* call, uint64_t bit) {
  return (abi::GetRegister(call, abi::Register::kControl) & bit) != 0;
}

inline void SetControl(const char* call, uint64_t bit, bool on) {
  const uint64_t others = abi::GetRegister(call, abi::Register::kControl) & ~bit;
  abi::SetRegister(call, abi::Register::kControl, on ? others | bit : others);
}

template <AscendC::SaturationMode kMode>
struct SaturationBit {
  using Mode = AscendC::SaturationMode;
  static_assert(kMode != Mode::FLOAT8 || __NPU_ARCH__ == 3510, "this chip has no 8-bit floats");
  static constexpr uint64_t kBit = kMode == Mode::FLOAT    ? abi::kControlKeepInfinities
                                   : kMode == Mode::FLOAT8 ? abi::kControlKeepFp8Nans
                                   : kMode == Mode::INT    ? abi::kControlSaturateIntegers
                                                           : abi::kControlWrapConversions;
  static constexpr bool kSetToSaturate = kMode == Mode::INT;
};

}  // namespace foothill::ascendc

namespace AscendC {

inline void SetMaskCount() {
  foothill::abi::SetRegister("SetMaskCount", foothill::abi::Register::kMaskCounts, 1);
}

inline void SetMaskNorm() {
  foothill::abi::SetRegister("SetMaskNorm", foothill::abi::Register::kMaskCounts, 0);
}

inline void ResetMask() { foothill::ascendc::SetMask("ResetMask", FULL_MASK, FULL_MASK); }

// `mode` says only how to read the arguments. It does not switch the mask's mode.
template <class T, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(uint64_t maskHigh, uint64_t maskLow) {
  foothill::ascendc::SetMask("SetVectorMask", maskLow, maskHigh);
}

template <class T, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(int32_t len) {
  constexpr const char* kCall = "SetVectorMask";
  const foothill::abi::Lanes lanes = mode == MaskMode::COUNTER
                                         ? foothill::ascendc::CountLanes(kCall, len)
                                         : foothill::ascendc::Mask(len).Over<PrimT<T>>(kCall, 1);
  foothill::ascendc::SetMask(kCall, lanes.low, lanes.high);
}

template <SaturationMode mode>
void SetSaturationFlag(bool enableSat) {
  using Bit = foothill::ascendc::SaturationBit<mode>;
  foothill::ascendc::SetControl("SetSaturationFlag", Bit::kBit, enableSat == Bit::kSetToSaturate);
}

template <SaturationMode mode>
bool GetSaturationFlag() {
  using Bit = foothill::ascendc::SaturationBit<mode>;
  return foothill::ascendc::GetControl("GetSaturationFlag", Bit::kBit) == Bit::kSetToSaturate;
}

// Not documented, but published operators call these.
struct AscendCUtils {
  static constexpr int32_t GetBitSize(int32_t bytes) { return bytes * ONE_BYTE_BIT_SIZE; }
  static constexpr int32_t GetC0Size() { return DEFAULT_C0_SIZE; }
  static constexpr int32_t GetC0Count(int32_t element_bytes) { return GetC0Size() / element_bytes; }
  static constexpr int32_t GetDefaultBlockNum() { return DEFAULT_BLK_NUM; }

  static int64_t GetRsvdCnt() {
    return foothill::abi::GetRegister("GetRsvdCnt", foothill::abi::Register::kKeptCount);
  }

  static void SetOverflow(uint64_t keep_infinities) {
    SetSaturationFlag<SaturationMode::FLOAT>(keep_infinities != 1);
  }

  template <class T, bool isSetMask = true, class... Arguments>
  static void SetMask(Arguments... arguments) {
    if (isSetMask) SetVectorMask<T>(arguments...);
  }

  template <bool isSetMask = true>
  static void ResetMask() {
    if (isSetMask) AscendC::ResetMask();
  }

  template <class T>
  static void SetMaskCount() {
    AscendC::SetMaskCount();
  }

  template <class T>
  static void SetMaskNorm() {
    AscendC::SetMaskNorm();
  }
};

}  // namespace AscendC
