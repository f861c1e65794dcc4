// Dense runs of elements, on their way to and from the floats in which functions compute.
#pragma once

#include "runtime/isa/ub.h"
#include "runtime/numeric/row_loops.h"
#include "runtime/numeric/saturation.h"

namespace foothill::isa {

// The room that `count` floats need in the loops.
constexpr size_t InWholeLoops(size_t count) {
  static_assert(numeric::kLoopLanes == numeric::kRowGroup);
  return (count + numeric::kLoopLanes - 1) / numeric::kLoopLanes * numeric::kLoopLanes;
}

inline numeric::StoredRow DenseRun(abi::Type type, std::byte* start, size_t count) {
  return {type, start, count, numeric::kRowGroup * abi::BitsOf(type) / 8};
}

// Whether a float result of this type becomes finite, as in a conversion.
inline bool NarrowingSaturates(const Core& core, abi::Type type) {
  return numeric::ConversionOptions(core.registers()[abi::Register::kControl], type,
                                    abi::Rounding::kDefault, false, core.chip().arch)
      .saturate;
}

}  // namespace foothill::isa
