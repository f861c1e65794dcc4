// Finds races among the pipes of one core, in its buffers and in global memory.
#pragma once

#include <memory>

#include "absl/container/inlined_vector.h"
#include "runtime/check/races/access_history.h"
#include "runtime/check/races/pipe_clocks.h"
#include "runtime/check/races/use.h"

namespace foothill::check {

// What an instruction does through one of its operands.
inline Use UseOf(const Effects& effects, const Access& access) {
  if (effects.manner == Manner::kUncached) {
    return access.write ? Use::kUncachedWrite : Use::kUncachedRead;
  }
  if (!access.write) return Use::kRead;
  return effects.manner == Manner::kAtomic ? Use::kAtomic : Use::kWrite;
}

class PipeRaces {
 public:
  PipeRaces(Core& core, PipeClocks& clocks) : core_(core), clocks_(clocks) {}

  void StartBlock();

  // For any pipe but the scalar one.
  void AddInstruction(const Effects& effects, const CallSite* site);

  // A scalar load or store that only the kernel's own flags order.
  void AddScalar(const Footprint& element, Use use, const CallSite* site);

  // Whether the vendor's compiler orders a tensor's elements against the other pipes. If so, an
  // access to one goes to SyncScalar instead.
  bool auto_sync() const { return auto_sync_; }
  void SyncScalar(const Footprint& element, Use use);

 private:
  // A bit for each pipe and use, which is also the index of their history.
  using Lanes = uint32_t;
  static constexpr int kLanes = abi::kPipeCount * kDataUses;

  // An on-chip buffer, or an allocation.
  struct Buffer {
    void Clear();

    ByteRange bytes = {};
    Lanes used = 0;
    AccessHistory histories[kLanes];
  };

  static constexpr int LaneOf(abi::Pipe pipe, Use use) {
    return Index(pipe) * kDataUses + static_cast<int>(use);
  }

  void ChooseRivals(bool vector_needs_barrier);
  Buffer& BufferOf(const Footprint& footprint) {
    const auto space = static_cast<int>(footprint.space());
    return footprint.space() == abi::Space::kGlobal ? AllocationAt(footprint.start())
                                                    : on_chip_[space];
  }
  Buffer& AllocationAt(uint64_t address);

  template <class Visit>
  void ForEachConflict(const Buffer& buffer, abi::Pipe pipe, Use use, const Footprint& footprint,
                       Visit visit);
  void Check(const Buffer& buffer, abi::Pipe pipe, Use use, const Footprint& footprint,
             const CallSite* site);
  void Report(abi::Pipe pipe, Use use, const Footprint& footprint, const CallSite* site, int lane,
              const AccessHistory::Entry& earlier);

  Core& core_;
  PipeClocks& clocks_;
  bool auto_sync_ = false;
  bool scalar_flag_due_ =
      false;  // The compiler puts one between an element and the next instruction.
  bool vector_needs_barrier_ = false;
  std::array<Lanes, kLanes> rivals_ = {};  // For each lane, those that it must be ordered with.
  std::array<Buffer, abi::kSpaceCount>
      on_chip_;  // That of global memory serves for the rest of it.
  std::vector<std::unique_ptr<Buffer>> allocations_;
  size_t used_allocations_ = 0;
  absl::InlinedVector<const CallSite*, 4> reported_;  // Against the present instruction.
};

}  // namespace foothill::check
