#include "foothill/cce/at_load.h"

#include "runtime/memory/blocks.h"

namespace foothill::cce {

// Variants and libraries may share a variable, and then the first to come registers it.
GlobalVariable::GlobalVariable(const volatile void* address, size_t bytes)
    : address_(reinterpret_cast<uintptr_t>(address)),
      registered_(memory::Register({{address_, bytes, address_ + bytes}})) {}

GlobalVariable::~GlobalVariable() {
  if (registered_) memory::Unregister(address_);
}

}  // namespace foothill::cce
