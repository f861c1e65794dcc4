// What the fields of the device's instructions mean, where more than one front end has them.
#pragma once

#include "foothill/cce/cube_types.h"
#include "foothill/cce/type_sets.h"
#include "foothill/cce/types.h"
#include "runtime/abi/core.h"
#include "runtime/abi/cube.h"
#include "runtime/abi/elementwise.h"
#include "runtime/abi/registers.h"
#include "runtime/abi/sync.h"

namespace foothill::cce {

// The element, repeated to fill a word.
template <class T>
uint32_t WordOfCopies(T value) {
  constexpr uint32_t kOnes = sizeof(T) == 1 ? 0x01010101 : sizeof(T) == 2 ? 0x00010001 : 1;
  return static_cast<uint32_t>(BitsOfScalar(value)) * kOnes;
}

// The word that scales and offsets a conversion from int16 to bytes.
inline uint64_t FactorOf(float scale, int16_t offset, bool is_signed) {
  return BitsOfScalar(scale) | static_cast<uint64_t>(offset & 0x1FF) << abi::kFactorOffsetBit |
         uint64_t{is_signed} << abi::kFactorSignedBit;
}

// The bits of a built-in pattern, for eight lanes.
inline uint8_t GatherPattern(const char* call, uint8_t number) {
  constexpr uint8_t kPatterns[] = {0x55, 0xAA, 0x11, 0x22, 0x44, 0x88, 0xFF};
  if (number < 1 || number > sizeof(kPatterns)) {
    abi::Fail(call, abi::Fault::kBadArgument, "src1Pattern is %u; it must be from 1 to 7", number);
  }
  return kPatterns[number - 1];
}

// Unlike other instructions, a copy takes a mask that counts for the length of every repeat.
inline void CopyLanes(const char* call, abi::Type type, abi::Lanes lanes, abi::VectorOperand dst,
                      abi::VectorOperand src) {
  abi::ElementwiseInstruction copy{
      call, abi::Operation::kCopy, type, type, abi::ScalarSource::kNone, 0, lanes, dst, src, {}};
  if (abi::GetRegister(call, abi::Register::kMaskCounts) == 0) return abi::Elementwise(copy);
  copy.dst.repeat_stride = dst.block_stride * abi::kRepeatBlocks;
  copy.src0.repeat_stride = src.block_stride * abi::kRepeatBlocks;
  for (uint32_t repeat = 0; repeat < lanes.repeats; ++repeat) {
    abi::Elementwise(copy);
    copy.dst.address.value += uint64_t{dst.repeat_stride} * abi::kBlockBytes;
    copy.src0.address.value += uint64_t{src.repeat_stride} * abi::kBlockBytes;
  }
}

inline abi::cube::UnitFlag UnitFlagOf(const char* call, uint8_t field) {
  if (field == 1 || field > 3) {
    abi::Fail(call, abi::Fault::kBadArgument, "unitFlag is %u, not 0, 2 or 3", field);
  }
  return static_cast<abi::cube::UnitFlag>(field);
}

constexpr bool IsPerColumn(QuantMode_t mode) {
  return mode == VDEQF16 || mode == VREQ8 || mode == VQF322B8_PRE || mode == VSHIFTS322S16;
}

// The types decide the conversion, but the device needs to be told the same in `mode`.
inline void CheckQuantMode(const char* call, QuantMode_t mode, abi::Type from, abi::Type to) {
  using namespace type_sets;
  struct Conversion {
    TypeSet from, to;
    QuantMode_t whole, per_column;
    const char* names;
  };
  static constexpr Conversion kConversions[] = {
      {kF32, kF32, NoQuant, NoQuant, "NoQuant"},
      {kI32, kI32, NoQuant, NoQuant, "NoQuant"},
      {kF32, kF16, F322F16, F322F16, "F322F16"},
      {kF32, kBF16, F322BF16, F322BF16, "F322BF16"},
      {kF32, kB8, QF322B8_PRE, VQF322B8_PRE, "QF322B8_PRE or VQF322B8_PRE"},
      {kI32, kB8, REQ8, VREQ8, "REQ8 or VREQ8"},
      {kI32, kF16, DEQF16, VDEQF16, "DEQF16 or VDEQF16"},
      {kI32, kI16, SHIFTS322S16, VSHIFTS322S16, "SHIFTS322S16 or VSHIFTS322S16"},
  };
  for (const Conversion& conversion : kConversions) {
    if ((conversion.from & SetOf(from)) != 0 && (conversion.to & SetOf(to)) != 0 &&
        mode != conversion.whole && mode != conversion.per_column) {
      abi::Fail(call, abi::Fault::kBadArgument, "quantPre is %d, but these types need %s",
                static_cast<int>(mode), conversion.names);
    }
  }
}

// Only global memory takes rows or split channels. For L1 the device ignores both.
inline abi::cube::ResultLayout ResultLayoutOf(const char* call, abi::Space dst, bool rows,
                                              bool split_channels) {
  using abi::cube::ResultLayout;
  if (dst != abi::Space::kGlobal) return ResultLayout::kFractal;
  if (rows && split_channels) {
    abi::Fail(call, abi::Fault::kBadArgument, "channels cannot be split in a row-major result");
  }
  if (rows) return ResultLayout::kRows;
  return split_channels ? ResultLayout::kHalfFractal : ResultLayout::kFractal;
}

template <class T>
T* UncachedWord(const char* call, T* address, bool write) {
  static_assert(std::is_integral_v<T>, "only integers can bypass the data cache");
  return static_cast<T*>(abi::UncachedAccess(call, address, sizeof(T), write));
}

// A load that passes the scalar cache by, which is how cores poll.
template <class T>
std::remove_cv_t<T> LoadUncached(const char* call, T* address) {
  abi::Yield();
  const auto value = __atomic_load_n(UncachedWord(call, address, false), __ATOMIC_ACQUIRE);
  abi::Acquire(call, address);
  return value;
}

template <class T>
void StoreUncached(const char* call, T* address, T value) {
  T* const word = UncachedWord(call, address, true);
  abi::Release(call, word);
  __atomic_store_n(word, value, __ATOMIC_RELEASE);
}

}  // namespace foothill::cce
