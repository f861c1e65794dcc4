// Collects an instruction's footprints: checks each, and shows them to the observers.
#pragma once

#include "runtime/core/core.h"
#include "runtime/memory/footprint.h"

namespace foothill::isa {

class Accesses {
 public:
  explicit Accesses(Core& core) : core_(core) {
    if (observed()) core.access_list().clear();
  }

  // Faults unless the footprint lies in its buffer or allocation and starts on a multiple of
  // `alignment`, a power of two. `role` names the operand in the finding: "src0".
  // An operand under a mask may take several calls. An empty footprint is ignored.
  [[gnu::always_inline]] void Read(const char* role, const Footprint& footprint,
                                   uint32_t alignment = 1) {
    Add(role, footprint, alignment, false);
  }
  [[gnu::always_inline]] void Write(const char* role, const Footprint& footprint,
                                    uint32_t alignment = 1) {
    Add(role, footprint, alignment, true);
  }

  // Like Read, but the footprint may go on to the end of its allocation's last line.
  void ReadToLineEnd(const char* role, const Footprint& footprint, uint32_t alignment) {
    if (!core_.memory().OverrunsWithinLine(footprint)) return Read(role, footprint, alignment);
    core_.memory().Check(role, Footprint({footprint.space(), footprint.start()}, 1), alignment);
    if (observed()) Record(core_, footprint, false);
  }

  // For footprints that depend on data: declare the indices first, then read them from the core.
  Core& core() { return core_; }

  // Whether anything looks at the exact bytes. If not, a plan may skip costly detail and declare
  // only hulls, which give the same faults.
  bool observed() const { return core_.observed(); }

  void set_manner(Manner manner) { manner_ = manner; }

  void Publish(abi::Pipe pipe, Flow flow, const Rehearsal* rehearsal = nullptr) {
    if (observed()) Notify(core_, {pipe, flow, core_.access_list(), manner_, rehearsal});
  }

 private:
  [[gnu::always_inline]] void Add(const char* role, const Footprint& footprint, uint32_t alignment,
                                  bool write) {
    if (footprint.empty()) return;
    core_.memory().Check(role, footprint, alignment);
    if (write) core_.memory().MarkWritten(footprint);
    if (observed()) Record(core_, footprint, write);
  }

  static void Record(Core& core, const Footprint& footprint, bool write);
  static void Notify(Core& core, const Effects& effects);

  Core& core_;
  Manner manner_ = Manner::kPlain;
};

}  // namespace foothill::isa
