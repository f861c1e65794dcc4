// Loads and stores by the scalar pipe.
#include "runtime/base/names.h"
#include "runtime/isa/issue.h"

namespace foothill {

void* abi::ScalarAccess(const char* call, Address address, uint32_t bytes, bool write) {
  return Enter(call, [&](Core& core) -> void* {
    if (address.space != Space::kGlobal && address.space != Space::kUb) {
      foothill::Fail(Fault::kBadArgument, "the scalar pipe reaches only GM and UB, not %s",
                     NameOf(address.space));
    }
    isa::Accesses accesses(core);
    if (write) {
      accesses.Write("the element", Footprint(address, bytes));
    } else {
      accesses.Read("the element", Footprint(address, bytes));
    }
    accesses.Publish(Pipe::kScalar, Flow::kElementwise);
    return core.memory().At(address);
  });
}

}  // namespace foothill
