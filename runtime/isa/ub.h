// Operands of vector instructions that do not have an element for each lane.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "runtime/abi/vector.h"
#include "runtime/base/names.h"
#include "runtime/core/fault.h"
#include "runtime/isa/accesses.h"

namespace foothill::isa {

// Faults unless the operand is in UB, on a multiple of `alignment`, a power of two.
inline uint64_t UbOffset(const char* role, abi::Address address,
                         uint32_t alignment = abi::kBlockBytes) {
  if (address.space != abi::Space::kUb) {
    Fail(abi::Fault::kBadArgument, "%s is in %s, but the vector unit reaches only UB", role,
         NameOf(address.space));
  }
  if ((address.value & (alignment - 1)) != 0) {
    Fail(abi::Fault::kMisaligned, "%s starts at UB %#x, which is not a multiple of %u", role,
         address.value, alignment);
  }
  return address.value;
}

inline Footprint UbBytes(uint64_t offset, uint64_t bytes) {
  return Footprint({abi::Space::kUb, offset}, bytes);
}

inline std::byte* UbOf(Core& core) { return core.memory().Ub(0); }

template <class T>
T ReadAs(const std::byte* from) {
  T value;
  std::memcpy(&value, from, sizeof(T));
  return value;
}

template <class T>
void WriteAs(std::byte* to, T value) {
  std::memcpy(to, &value, sizeof(T));
}

// For instructions that only move elements.
inline void CheckElementBytes(uint32_t bytes, uint32_t narrowest = 2) {
  if (bytes < narrowest || bytes == 3 || bytes > 4) {
    Fail(abi::Fault::kBadArgument, "elements have %u bytes; they must have from %u to 4", bytes,
         narrowest);
  }
}

// Calls `visit` with an unsigned integer of that size. Only dav-3510 moves elements of 1 or 8
// bytes.
template <class Visit>
void WithElementOf(const Core& core, uint32_t bytes, Visit visit) {
  if (core.chip().arch == abi::Arch::kDav3510) {
    if (bytes == 1) return visit(uint8_t());
    if (bytes == 8) return visit(uint64_t());
  }
  CheckElementBytes(bytes);
  bytes == 2 ? visit(uint16_t()) : visit(uint32_t());
}

inline void CheckHalfOrFloat(abi::Type type) {
  if (type != abi::Type::kF16 && type != abi::Type::kF32) {
    Fail(abi::Fault::kBadArgument, "the type is %s; it must be half or float", NameOf(type));
  }
}

// For instructions whose result depends on where one repeat ends and the next begins.
inline const abi::Lanes& InRepeats(const abi::Lanes& lanes) {
  if (lanes.form == abi::Lanes::Form::kRows) {
    Fail(abi::Fault::kUnsupported, "this instruction takes repeats, not whole rows");
  }
  return lanes;
}

}  // namespace foothill::isa
