// The one path of every instruction: check, observe, execute.
//
// A family of instructions is a description in runtime/abi, an exported function that validates it,
// and a plan:
//
//   struct Plan {
//     abi::Pipe pipe;
//     static constexpr Flow flow = ...;
//     void Describe(Accesses& accesses) const;   // Every byte that Execute reads or writes.
//     void Execute(Core& core) const;
//   };
//
//   void abi::Move(const MoveInstruction& move) {
//     Enter(move.call, [&](Core& core) { isa::Issue(core, PlanMove(core, move)); });
//   }
//
// A plan is a copyable value that has already taken what it needs from the registers and from the
// description, because its pipe may be waiting for a flag, and then it runs later. An observer may
// also rehearse it, so Execute reaches memory only through the core's, and changes nothing but what
// it declares and the registers.
#pragma once

#include "runtime/core/core.h"
#include "runtime/core/enter.h"
#include "runtime/isa/accesses.h"

namespace foothill::isa {

template <class Plan>
[[gnu::noinline]] void PublishPlan(Accesses accesses, const Plan& plan) {
  constexpr bool kHasScalar = requires { plan.ScalarBytes(); };
  const auto execute = [&]([[maybe_unused]] uint64_t scalar_change) {
    if constexpr (kHasScalar) {
      Plan changed = plan;
      changed.scalar ^= scalar_change;
      changed.Execute(accesses.core());
    } else {
      plan.Execute(accesses.core());
    }
  };
  Rehearsal rehearsal{execute};
  if constexpr (kHasScalar) {
    rehearsal.scalar = plan.scalar;
    rehearsal.scalar_bytes = plan.ScalarBytes();
  }
  accesses.Publish(plan.pipe, plan.flow, &rehearsal);
}

template <class Plan>
[[gnu::always_inline]] inline void RunPlan(Core& core, const Plan& plan) {
  Accesses accesses(core);
  plan.Describe(accesses);
  if (accesses.observed()) PublishPlan(accesses, plan);
  plan.Execute(core);
}

template <class Plan>
[[gnu::noinline]] void DeferPlan(Core& core, const Plan& plan) {
  core.pipes().Defer(plan.pipe, [plan](Core& later) { RunPlan(later, plan); });
}

template <class Plan>
[[gnu::always_inline]] inline void Issue(Core& core, const Plan& plan) {
  if (core.pipes().IsHeld(plan.pipe)) [[unlikely]] {
    DeferPlan(core, plan);
  } else {
    RunPlan(core, plan);
  }
}

}  // namespace foothill::isa
