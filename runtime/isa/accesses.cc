#include "runtime/isa/accesses.h"

namespace foothill::isa {

void Accesses::Record(Core& core, const Footprint& footprint, bool write) {
  core.access_list().push_back({footprint, write});
}

void Accesses::Notify(Core& core, abi::Pipe pipe, Flow flow, Manner manner) {
  const Effects effects{pipe, flow, core.access_list(), manner};
  core.Notify([&](Observer& observer) { observer.OnInstruction(core, effects); });
}

}  // namespace foothill::isa
