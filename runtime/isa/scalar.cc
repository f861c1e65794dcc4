// Loads, stores and conversions by the scalar pipe.
#include "runtime/abi/scalar.h"

#include <cstring>

#include "runtime/base/names.h"
#include "runtime/isa/issue.h"
#include "runtime/numeric/loop.h"

namespace foothill {
namespace {

void* Reach(Core& core, abi::Address address, uint32_t bytes, bool write, Manner manner) {
  isa::Accesses accesses(core);
  if (write) {
    accesses.Write("the element", Footprint(address, bytes));
  } else {
    accesses.Read("the element", Footprint(address, bytes));
  }
  accesses.set_manner(manner);
  accesses.Publish(abi::Pipe::kScalar, Flow::kElementwise);
  return core.memory().At(address);
}

}  // namespace

void* abi::ScalarAccess(const char* call, Address address, uint32_t bytes, bool write) {
  return Enter(call, [&](Core& core) {
    if (address.space != Space::kGlobal && address.space != Space::kUb) {
      foothill::Fail(Fault::kBadArgument, "the scalar pipe reaches only GM and UB, not %s",
                     NameOf(address.space));
    }
    return Reach(core, address, bytes, write, Manner::kPlain);
  });
}

void* abi::UncachedAccess(const char* call, const volatile void* address, uint32_t bytes,
                          bool write) {
  return Enter(call, [&](Core& core) {
    return Reach(core, {Space::kGlobal, reinterpret_cast<uintptr_t>(address)}, bytes, write,
                 Manner::kUncached);
  });
}

uint64_t abi::ConvertScalar(const char* call, float value, Type type, Rounding rounding) {
  return Enter(call, [&](Core&) {
    const bool to_half = type == Type::kF16 && rounding == Rounding::kOdd;
    const bool to_integer = type == Type::kI32 && rounding >= Rounding::kNearestEven &&
                            rounding <= Rounding::kNearestAway;
    if (!to_half && !to_integer) {
      foothill::Fail(
          Fault::kBadArgument,
          "a number cannot be converted to %s with rounding mode %d: half takes only odd, "
          "and int32 nearest, down or up",
          NameOf(type), static_cast<int>(rounding));
    }
    const float source[numeric::kLoopLanes] = {value};
    std::byte result[sizeof(source)];
    numeric::FindConversion(type, Type::kF32, to_integer)(
        {result, nullptr, {reinterpret_cast<const std::byte*>(source)}, numeric::kLoopLanes},
        {.rounding = rounding, .saturate = to_integer});
    uint64_t bits = 0;
    std::memcpy(&bits, result, BitsOf(type) / 8);
    return bits;
  });
}

}  // namespace foothill
