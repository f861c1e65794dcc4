// Runs of elements of any length, to and from the floats in which compound instructions compute.
#pragma once

#include "runtime/isa/ub.h"
#include "runtime/numeric/saturation.h"

namespace foothill::isa {

constexpr size_t InWholeLoops(size_t count) {
  return (count + numeric::kLoopLanes - 1) / numeric::kLoopLanes * numeric::kLoopLanes;
}

// Whether a float result of this type becomes finite, as in a conversion.
inline bool NarrowingSaturates(const Core& core, abi::Type type) {
  return numeric::ConversionOptions(core.registers()[abi::Register::kControl], type,
                                    abi::Rounding::kDefault, false, core.chip().arch)
      .saturate;
}

// Between float and a float of 16 or 32 bits. It touches no byte beyond `count` elements.
inline void ConvertFloatRun(abi::Type to_type, void* to, abi::Type from_type, const void* from,
                            size_t count, bool saturate = false) {
  if (to_type == from_type) {
    std::memmove(to, from, count * sizeof(float));
    return;
  }
  const numeric::Loop loop = numeric::FindConversion(to_type, from_type, saturate);
  const numeric::LoopOptions options{.saturate = saturate};
  auto* const results = static_cast<std::byte*>(to);
  const auto* const sources = static_cast<const std::byte*>(from);
  const size_t tail = count % numeric::kLoopLanes;
  const size_t body = count - tail;
  if (body != 0) loop({results, results, {sources, sources}, body}, options);
  if (tail == 0) return;
  const size_t to_bytes = abi::BitsOf(to_type) / 8;
  const size_t from_bytes = abi::BitsOf(from_type) / 8;
  alignas(float) std::byte in[numeric::kLoopLanes * sizeof(float)] = {};
  alignas(float) std::byte out[sizeof(in)];
  std::memcpy(in, sources + body * from_bytes, tail * from_bytes);
  loop({out, out, {in, in}, numeric::kLoopLanes}, options);
  std::memcpy(results + body * to_bytes, out, tail * to_bytes);
}

}  // namespace foothill::isa
