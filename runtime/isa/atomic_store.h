// Stores to global memory that combine with what is there.
#pragma once

#include <cstddef>
#include <cstring>

#include "runtime/abi/move.h"
#include "runtime/core/observer.h"
#include "runtime/core/registers.h"

namespace foothill::isa {

// How a copy or the fixpipe writes global memory. The default overwrites.
class GlobalStore {
 public:
  GlobalStore() = default;

  GlobalStore(abi::AtomicOperation operation, abi::Type type)
      : operation_(operation), type_(type) {}

  // As the atomic registers say. Faults on a type that the device cannot combine.
  explicit GlobalStore(const Registers& registers)
      : operation_(static_cast<abi::AtomicOperation>(registers[abi::Register::kAtomicOperation])),
        type_(static_cast<abi::Type>(registers[abi::Register::kAtomicType])) {
    if (atomic()) CheckType();
  }

  bool atomic() const { return operation_ != abi::AtomicOperation::kNone; }
  Manner manner() const { return atomic() ? Manner::kAtomic : Manner::kPlain; }

  // What addresses and lengths must be multiples of.
  uint32_t alignment() const { return atomic() ? abi::BitsOf(type_) / 8 : 1; }

  void operator()(std::byte* to, const std::byte* from, size_t bytes) const {
    if (atomic()) return Combine(to, from, bytes);
    std::memmove(to, from, bytes);
  }

 private:
  void CheckType() const;
  void Combine(std::byte* to, const std::byte* from, size_t bytes) const;

  abi::AtomicOperation operation_ = abi::AtomicOperation::kNone;
  abi::Type type_ = abi::Type::kF32;
};

}  // namespace foothill::isa
