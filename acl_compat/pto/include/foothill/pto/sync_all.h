// SYNCALL: a barrier over the cores of a launch.
#pragma once

#include "foothill/cce/lowering.h"
#include "foothill/pto/global_tensor.h"
#include "foothill/pto/table.h"
#include "runtime/abi/scalar.h"

namespace pto {

enum class SyncAllMode : uint8_t { Hard, Soft };
// In the order of abi::BarrierScope.
enum class SyncCoreType : uint8_t { AIVOnly, AICOnly, Mix };

template <SyncCoreType kCores = SyncCoreType::AIVOnly>
void SYNCALL() {
  foothill::abi::SyncCores(foothill::tiles::call::SYNCALL::kName,
                           static_cast<foothill::abi::BarrierScope>(kCores));
}

// The first word of the workspace counts all arrivals so far, and must start at zero.
template <SyncAllMode kMode, SyncCoreType kCores = SyncCoreType::AIVOnly, class Global,
          std::enable_if_t<is_global_data_v<Global>, int> = 0>
void SYNCALL(Global& workspace, int32_t used_cores = 0) {
  namespace abi = foothill::abi;
  constexpr const char* kCall = foothill::tiles::call::SYNCALL::kName;
  constexpr uint64_t kAddInt32 = 4;
  if (kMode == SyncAllMode::Hard) return SYNCALL<kCores>();
  const abi::CoreInfo& core = abi::CurrentCore();
  const uint32_t cubes = kCores == SyncCoreType::AIVOnly ? 0 : core.cube_cores;
  const uint32_t vectors = kCores == SyncCoreType::AICOnly ? 0 : core.vector_cores;
  if ((core.kind == abi::CoreKind::kCube ? cubes : vectors) == 0) return;
  const auto launched = static_cast<int32_t>(core.blocks * (cubes + vectors));
  if (used_cores < 0 || used_cores > launched) {
    abi::Fail(kCall, abi::Fault::kBadArgument, "usedCores is %d, and the launch has %d such cores",
              used_cores, launched);
  }
  const int32_t cores = used_cores != 0 ? used_cores : launched;
  int32_t* arrivals = workspace.data();
  const int32_t round = foothill::cce::LoadUncached(kCall, arrivals) / cores;
  abi::SetRegister(kCall, abi::Register::kScalarAtomic, kAddInt32);
  abi::AddAtomically(kCall, arrivals, abi::Type::kI32, 1);
  abi::SetRegister(kCall, abi::Register::kScalarAtomic, 0);
  while (foothill::cce::LoadUncached(kCall, arrivals) / cores == round) {
  }
}

}  // namespace pto
