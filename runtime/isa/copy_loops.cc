#include "runtime/isa/copy_loops.h"

#include "runtime/core/core.h"
#include "runtime/core/enter.h"

namespace foothill {
namespace {

using Axis = abi::MoveInstruction::Axis;

// The first register has both counts. Each of the next two has a loop's stride in global memory,
// and above it that in UB.
constexpr int kCountBits = 21;
constexpr int kGlobalBits = 40;
constexpr int kUbBits = 21;

// A count is kept as its difference from 1.
constexpr uint64_t kUsualCount = 1;

abi::Register StridesRegister(bool inward, int loop) {
  return static_cast<abi::Register>(static_cast<int>(isa::CopyLoopsRegister(inward)) + 1 + loop);
}

uint64_t Checked(const char* field, int loop, uint64_t value, int bits) {
  if (value >> bits != 0) {
    Fail(abi::Fault::kBadArgument, "the %s of loop %d is %u; it must be less than 2^%d", field,
         loop + 1, value, bits);
  }
  return value;
}

}  // namespace

std::array<Axis, 2> isa::CopyLoops(const Registers& registers, bool inward) {
  std::array<Axis, 2> loops;
  for (const int loop : {0, 1}) {
    const uint64_t counts = registers[CopyLoopsRegister(inward)] >> loop * kCountBits;
    const uint64_t strides = registers[StridesRegister(inward, loop)];
    const uint64_t global = strides % (uint64_t{1} << kGlobalBits);
    const uint64_t ub = strides >> kGlobalBits;
    loops[loop] = {counts % (1 << kCountBits) ^ kUsualCount, inward ? ub : global,
                   inward ? global : ub};
  }
  return loops;
}

void abi::SetCopyLoops(const char* call, bool inward, const Axis& inner, const Axis& outer) {
  Enter(call, [&](Core& core) {
    uint64_t counts = 0;
    for (const int loop : {0, 1}) {
      const Axis& axis = loop == 0 ? inner : outer;
      const uint64_t ub = inward ? axis.dst_stride : axis.src_stride;
      const uint64_t global = inward ? axis.src_stride : axis.dst_stride;
      if (axis.count > 1 && ub % kBlockBytes != 0) {
        foothill::Fail(Fault::kMisaligned,
                       "the stride in UB of loop %d is %u, not a multiple of %u", loop + 1, ub,
                       kBlockBytes);
      }
      counts |= (Checked("size", loop, axis.count, kCountBits) ^ kUsualCount) << loop * kCountBits;
      // A loop that runs once never takes its strides.
      if (axis.count <= 1) continue;
      core.registers()[StridesRegister(inward, loop)] =
          Checked("stride in UB", loop, ub, kUbBits) << kGlobalBits |
          Checked("stride in GM", loop, global, kGlobalBits);
    }
    core.registers()[isa::CopyLoopsRegister(inward)] = counts;
  });
}

}  // namespace foothill
