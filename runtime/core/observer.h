// The seam for checkers: they see what a core does, and instruction semantics never mention them.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "runtime/abi/buffers.h"
#include "runtime/abi/sync.h"
#include "runtime/memory/footprint.h"

namespace foothill {

class Core;
class HazardLog;

// How an instruction's result depends on what it reads.
enum class Flow : uint8_t {
  kElementwise,  // The nth element written comes from the nth read of each source. Copies too.
  kBroadcast,    // From fewer elements than it writes, or from none.
  kReduction,
  kIndexed,  // Elements change places: gathers, sorts, transposes, changes of layout.
  kMatrix,
  kUndefined,  // What it writes is as good as unwritten.
};

struct Access {
  Footprint footprint;
  bool write;
};

// How an instruction reaches global memory.
enum class Manner : uint8_t {
  kPlain,
  kAtomic,    // Its writes combine with what is there.
  kUncached,  // The scalar pipe bypasses its cache, as it must to poll.
};

// Lets an observer run an instruction beforehand, on memory and registers of its own choosing.
struct Rehearsal {
  // Flips those bits of the scalar operand.
  absl::FunctionRef<void(uint64_t scalar_change)> execute;
  uint64_t scalar = 0;
  uint32_t scalar_bytes = 0;  // 0 if it has no such operand.
};

struct Effects {
  abi::Pipe pipe;
  Flow flow;
  std::span<const Access> accesses;
  Manner manner = Manner::kPlain;
  const Rehearsal* rehearsal = nullptr;  // Null for accesses that belong to no plan.
};

// A plain load or store in device code, of global memory or UB.
struct PointerAccess {
  abi::Address address;
  uint64_t bytes;
  bool write;
  uintptr_t code;  // Its instruction. Cheaper to compare than Core::CaptureSite, which also works.
  Manner manner = Manner::kPlain;  // kAtomic for a C++ atomic, whose write also reads.
};

// Beyond the kernel's own flags, each pair of pipes has one for orderings that the machine makes.
inline constexpr uint32_t kMachineFlagId = abi::kPipeFlagIds;
inline constexpr uint32_t kAllFlagIds = kMachineFlagId + 1;

// Each core has its own observers, so they need no lock. Events arrive in the order in which they
// take effect: a wait always comes after its set.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void OnBlockStart(Core& /*core*/) {}
  // Only for a block that runs to its end.
  virtual void OnBlockEnd(Core& /*core*/) {}
  virtual void OnBuffer(Core& /*core*/, const abi::BufferEvent& /*event*/) {}
  // After the checks have passed, and before the instruction executes.
  virtual void OnInstruction(Core& /*core*/, const Effects& /*effects*/) {}
  // Likewise. The load or store that follows abi::ScalarAccess may be shown here as well.
  virtual void OnPointerAccess(Core& /*core*/, const PointerAccess& /*access*/) {}
  // An operand is in no allocation, which may have been freed. The fault follows.
  virtual void OnStrayAccess(Core& /*core*/, const Footprint& /*footprint*/) {}

  virtual void OnSetFlag(Core& /*core*/, abi::Pipe /*from*/, abi::Pipe /*to*/, uint32_t /*id*/) {}
  virtual void OnWaitFlag(Core& /*core*/, abi::Pipe /*from*/, abi::Pipe /*to*/, uint32_t /*id*/) {}
  virtual void OnBarrier(Core& /*core*/, abi::Pipe /*pipe*/) {}
  // A pipe that takes a mutex comes after all that was done before the mutex was last unlocked.
  virtual void OnLock(Core& /*core*/, abi::Pipe /*pipe*/, uint32_t /*id*/) {}
  virtual void OnUnlock(Core& /*core*/, abi::Pipe /*pipe*/, uint32_t /*id*/) {}

  virtual void OnSignalCores(Core& /*core*/, abi::Pipe /*pipe*/, abi::CrossCoreMode /*mode*/,
                             uint32_t /*id*/) {}
  // Before and after the core waits for a cross-core flag.
  virtual void OnPark(Core& /*core*/, uint32_t /*id*/) {}
  virtual void OnWaitCores(Core& /*core*/, uint32_t /*id*/) {}
  // abi::Release, abi::Acquire and abi::RefreshCache.
  virtual void OnRelease(Core& /*core*/, uintptr_t /*word*/) {}
  virtual void OnAcquire(Core& /*core*/, uintptr_t /*word*/) {}
  virtual void OnRefreshCache(Core& /*core*/, ByteRange /*lines*/) {}
};

// What the observers of a launch's cores share.
class LaunchObserver {
 public:
  virtual ~LaunchObserver() = default;

  // Once no core is running, and before the launch's findings are printed.
  virtual void OnLaunchEnd(HazardLog& hazards) = 0;
};

using Observers = std::vector<std::unique_ptr<Observer>>;
using ObserverFactory = Observers (*)();

}  // namespace foothill
