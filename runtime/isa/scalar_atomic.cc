// The scalar pipe's atomic store.
#include "runtime/abi/scalar.h"
#include "runtime/base/names.h"
#include "runtime/isa/atomic_store.h"
#include "runtime/isa/issue.h"

namespace foothill {

void abi::AddAtomically(const char* call, volatile void* address, Type type, uint64_t bits) {
  Enter(call, [&](Core& core) {
    // By the low bits of the register, from 1 on.
    constexpr Type kTypes[] = {Type::kF32, Type::kF16, Type::kI16,
                               Type::kI32, Type::kI8,  Type::kBF16};
    const uint64_t chosen = core.registers()[Register::kScalarAtomic] % 8 - 1;
    if (chosen >= std::size(kTypes) || BitsOf(kTypes[chosen]) != BitsOf(type)) {
      foothill::Fail(Fault::kBadArgument, "the scalar pipe's atomic type has not been set to %s",
                     NameOf(type));
    }
    const isa::GlobalStore add(AtomicOperation::kAdd, kTypes[chosen]);
    const Address target{Space::kGlobal, reinterpret_cast<uintptr_t>(address)};
    isa::Accesses accesses(core);
    accesses.Write("the element", Footprint(target, add.alignment()), add.alignment());
    accesses.set_manner(Manner::kAtomic);
    accesses.Publish(Pipe::kScalar, Flow::kElementwise);
    core.Notify([&](Observer& observer) { observer.OnRelease(core, target.value); });
    add(core.memory().At(target), reinterpret_cast<const std::byte*>(&bits), add.alignment());
  });
}

}  // namespace foothill
