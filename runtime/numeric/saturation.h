// What a core's control register says about results that are out of range.
#pragma once

#include "runtime/abi/registers.h"
#include "runtime/numeric/formats.h"
#include "runtime/numeric/loop.h"

namespace foothill::numeric {

// The options of a conversion to `dst`. `instruction_saturates` counts only where dav-3510 lets
// each instruction choose.
inline LoopOptions ConversionOptions(uint64_t control, abi::Type dst, abi::Rounding rounding,
                                     bool instruction_saturates,
                                     abi::Arch arch = abi::Arch::kDav3510) {
  const bool is_3510 = arch == abi::Arch::kDav3510;
  const uint64_t unsaturated =
      IsInteger(dst) ? abi::kControlWrapConversions : abi::kControlKeepInfinities;
  const bool is_global = !is_3510 || (control & abi::kControlGlobalSaturation) != 0;
  return {.rounding = rounding,
          .saturate = is_global ? (control & unsaturated) == 0 : instruction_saturates,
          .keep_nans = (control & abi::kControlKeepFp8Nans) != 0,
          .clamp_infinities = is_3510};
}

// Whether arithmetic with results of type `dst` saturates.
inline bool ArithmeticSaturates(uint64_t control, abi::Operation operation, abi::Type dst,
                                abi::Arch arch = abi::Arch::kDav3510) {
  using abi::Operation;
  if (IsInteger(dst)) {
    return (control & abi::kControlSaturateIntegers) != 0 &&
           ((operation >= Operation::kAdd && operation <= Operation::kMul) ||
            operation == Operation::kAddRelu || operation == Operation::kSubRelu);
  }
  if ((control & abi::kControlKeepInfinities) != 0) return false;
  return arch == abi::Arch::kDav2201 ||
         (dst == abi::Type::kF16 && (control & abi::kControlGlobalSaturation) != 0);
}

}  // namespace foothill::numeric
