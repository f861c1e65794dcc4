// The lanes of a vector register, one at a time, and the modes that they compute in.
#pragma once

#include <bit>
#include <cstring>

#include "runtime/abi/vector_registers.h"
#include "runtime/core/enter.h"
#include "runtime/numeric/saturation.h"

namespace foothill::isa {

using abi::kVectorRegisterBytes;
using abi::MaskRegister;
using abi::VectorRegister;

inline Core& RunningCore(const char* call = "a register instruction") {
  Core* core = Core::Current();
  if (core == nullptr) [[unlikely]] {
    DieOutsideKernel(call);
  }
  return *core;
}

inline uint64_t Control() { return RunningCore().registers()[abi::Register::kControl]; }

inline bool HalvesSaturate() {
  return numeric::ArithmeticSaturates(Control(), abi::Operation::kAdd, abi::Type::kF16);
}

inline numeric::LoopOptions OptionsOfCast(abi::Type dst, abi::CastModes modes) {
  return numeric::ConversionOptions(Control(), dst, modes.rounding, modes.saturate);
}

inline bool HasBit(const MaskRegister& mask, size_t bit) {
  return (mask.words[bit / 64] >> bit % 64 & 1) != 0;
}

// Calls `visit(lane)` for each lane that takes part, in order. Lanes are `step` bits apart.
template <class Visit>
[[gnu::always_inline]] inline void ForEachLane(const MaskRegister& mask, uint32_t step,
                                               Visit visit) {
  const uint64_t counted = abi::LaneBitsOf(step);
  const int shift = std::countr_zero(step);
  for (size_t word = 0; word < std::size(mask.words); ++word) {
    for (uint64_t bits = mask.words[word] & counted; bits != 0; bits &= bits - 1) {
      visit((64 * word + std::countr_zero(bits)) >> shift);
    }
  }
}

template <class T>
T LaneAt(const void* lanes, size_t index) {
  T value;
  std::memcpy(&value, static_cast<const std::byte*>(lanes) + index * sizeof(T), sizeof(T));
  return value;
}

template <class T>
void SetLane(void* lanes, size_t index, T value) {
  std::memcpy(static_cast<std::byte*>(lanes) + index * sizeof(T), &value, sizeof(T));
}

// Calls `body` with a value of the unsigned type that has 1, 2, 4 or 8 bytes.
template <class Body>
[[gnu::always_inline]] inline auto WithWidth(uint32_t bytes, Body body) {
  if (bytes == 1) return body(uint8_t{});
  if (bytes == 2) return body(uint16_t{});
  if (bytes == 4) return body(uint32_t{});
  return body(uint64_t{});
}

// Lanes that take no part become zero.
inline void CopyLanes(uint32_t lane_bytes, VectorRegister& dst, const VectorRegister& src,
                      const MaskRegister& mask) {
  const abi::Type type = WithWidth(lane_bytes, []<class T>(T) { return numeric::TypeOf<T>(); });
  abi::FindRegisterRoutines().compute[static_cast<int>(abi::LaneOperation::kCopy)]
                                     [static_cast<int>(type)](dst, src, src, mask);
}

}  // namespace foothill::isa
