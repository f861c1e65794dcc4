// Printing a register from inside a vector function.
#pragma once

#include "foothill/ascendc/reg/registers.h"
#include "foothill/cce/debug.h"

// It reads the register as elements of T.
template <class T, class U, bool kEnabled = foothill::cce::kDebugOutput>
void asc_dump_reg(const U& input, uint32_t desc, uint32_t dump_size) {
  constexpr foothill::abi::Type kType = foothill::cce::TypeOf<T>();
  static_assert((foothill::ascendc::SetOf(kType) & foothill::ascendc::reg::kNumbers) != 0,
                "asc_dump_reg does not print this element type");
  if constexpr (kEnabled) {
    foothill::cce::DumpRegister("asc_dump_reg", foothill::ascendc::reg::Joined<U>(input).reg,
                                foothill::ascendc::reg::kBytesOf<U>, kType, desc, dump_size);
  }
}

template <class T, class U, class = typename U::ActualT,
          bool kEnabled = foothill::cce::kDebugOutput>
void asc_dump(const U& input, uint32_t desc, uint32_t dump_size) {
  asc_dump_reg<T, U, kEnabled>(input, desc, dump_size);
}
