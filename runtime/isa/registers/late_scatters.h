// The device finishes a scatter so late that the gathers just after it still read what UB held
// before, unless a barrier or a shared register orders them. Scatters write at once here, and keep
// what they replaced.
#pragma once

#include "absl/functional/function_ref.h"
#include "runtime/core/core.h"

namespace foothill::isa {

// Starts the record of a scatter of `source`, a register. Call KeepReplaced before each write.
class LateScatter {
 public:
  static LateScatter& Begin(Core& core, const void* source, uint32_t element_bytes);

  void KeepReplaced(void* element) {
    Replaced& replaced = replaced_[count_++];
    replaced.element = element;
    __builtin_memcpy(&replaced.bits, element, element_bytes_);
  }

  // Runs a gather into the register `destination` on UB as it was before the late scatters.
  static void HideFrom(Core& core, const void* destination, absl::FunctionRef<void()> gather);

  static void FinishAll(Core& core);

 private:
  struct Replaced {
    void* element;
    uint64_t bits;
  };

  void Exchange(Replaced& replaced) const;

  const void* source_;
  uint32_t element_bytes_;
  uint32_t count_;
  Replaced replaced_[128];
};

}  // namespace foothill::isa
