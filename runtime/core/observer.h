// The seam for checkers: they see what a core does, and instruction semantics never mention them.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "runtime/abi/sync.h"
#include "runtime/memory/footprint.h"

namespace foothill {

class Core;

// How an instruction's result depends on what it reads.
enum class Flow : uint8_t {
  kElementwise,  // The nth element written comes from the nth read of each source. Copies too.
  kBroadcast,    // From fewer elements than it writes, or from none.
  kReduction,
  kIndexed,  // Elements change places: gathers, sorts, transposes, changes of layout.
  kMatrix,
};

struct Access {
  Footprint footprint;
  bool write;
};

struct Effects {
  abi::Pipe pipe;
  Flow flow;
  std::span<const Access> accesses;
};

// Beyond the kernel's own flags, each pair of pipes has one for orderings that the machine makes.
inline constexpr uint32_t kMachineFlagId = abi::kPipeFlagIds;
inline constexpr uint32_t kAllFlagIds = kMachineFlagId + 1;

// Each core has its own observers, so they need no lock. Events arrive in the order in which they
// take effect: a wait always comes after its set.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void OnBlockStart(Core& core) = 0;
  // After the checks have passed, and before the instruction executes.
  virtual void OnInstruction(Core& core, const Effects& effects) = 0;
  virtual void OnSetFlag(Core& core, abi::Pipe from, abi::Pipe to, uint32_t id) = 0;
  virtual void OnWaitFlag(Core& core, abi::Pipe from, abi::Pipe to, uint32_t id) = 0;
  virtual void OnBarrier(Core& core, abi::Pipe pipe) = 0;
  virtual void OnSignalCores(Core& core, abi::Pipe pipe, uint32_t id) = 0;
  virtual void OnWaitCores(Core& core, uint32_t id) = 0;
};

using Observers = std::vector<std::unique_ptr<Observer>>;
using ObserverFactory = Observers (*)();

}  // namespace foothill
