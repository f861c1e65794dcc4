#include "runtime/isa/accesses.h"

namespace foothill::isa {

void Accesses::Record(Core& core, const Footprint& footprint, bool write) {
  core.access_list().push_back({footprint, write});
}

void Accesses::Notify(Core& core, const Effects& effects) {
  core.Notify([&](Observer& observer) { observer.OnInstruction(core, effects); });
}

}  // namespace foothill::isa
