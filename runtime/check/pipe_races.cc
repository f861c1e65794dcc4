#include "runtime/check/pipe_races.h"

#include "absl/hash/hash.h"
#include "runtime/base/names.h"
#include "runtime/check/access_history.h"
#include "runtime/check/pipe_clocks.h"
#include "runtime/core/core.h"
#include "runtime/report/hazard_log.h"

namespace foothill::check {
namespace {

using abi::Pipe;

constexpr Pipe kCheckedPipes[] = {Pipe::kVector, Pipe::kMte2, Pipe::kMte3};

// An access that the present instruction is not ordered after.
struct Conflict {
  Pipe pipe;
  bool write;
  const AccessHistory::Entry& entry;
};

void Report(Core& core, Pipe pipe, const Access& access, const CallSite& site,
            const Conflict& earlier) {
  core.hazards().Add(absl::HashOf(site, earlier.entry.site), [&] {
    const ByteRange bytes = *Overlap(access.footprint, earlier.entry.footprint);
    return Finding{
        .is_fault = false,
        .kind = "race",
        .headline = absl::StrFormat("%s %s %s [0x%x, 0x%x) that %s may still be %s", NameOf(pipe),
                                    access.write ? "writes" : "reads",
                                    NameOf(access.footprint.space()), bytes.begin, bytes.end,
                                    NameOf(earlier.pipe), earlier.write ? "writing" : "reading"),
        .core = core.id(),
        .places = {{access.write ? "write" : "read", site},
                   {earlier.write ? "write" : "read", earlier.entry.site}},
        .fix = absl::StrFormat("set and wait a %s_%s flag between them", NameOf(earlier.pipe),
                               NameOf(pipe))};
  });
}

class PipeRaceObserver final : public Observer {
 public:
  void OnBlockStart(Core&) override {
    if (!std::exchange(used_, false)) return;
    clocks_.Reset();
    for (Pipe pipe : kCheckedPipes) {
      for (bool write : {false, true}) HistoryOf(pipe, write).Clear();
    }
  }

  void OnInstruction(Core& core, const Effects& effects) override {
    const PipeClocks::Clock& clock = clocks().Issue(effects.pipe);
    if (effects.pipe == Pipe::kScalar) return OnScalarAccess(core, effects, clock);
    if (core.id().kind != abi::CoreKind::kVector) return;
    const CallSite site = core.CaptureSite();
    // An instruction under a mask has many accesses, but counts once against each earlier one.
    const AccessHistory::Entry* reported = nullptr;
    for (const Access& access : effects.accesses) {
      if (access.footprint.space() != abi::Space::kUb) continue;
      ForEachConflict(effects.pipe, clock, access, [&](const Conflict& conflict) {
        if (std::exchange(reported, &conflict.entry) == &conflict.entry) return;
        Report(core, effects.pipe, access, site, conflict);
      });
      HistoryOf(effects.pipe, access.write)
          .Add(access.footprint, clock[static_cast<int>(effects.pipe)], site);
    }
  }

  void OnSetFlag(Core&, Pipe from, Pipe to, uint32_t id) override {
    clocks().SetFlag(from, to, id);
  }
  void OnWaitFlag(Core&, Pipe from, Pipe to, uint32_t id) override {
    clocks().WaitFlag(from, to, id);
  }
  void OnBarrier(Core&, Pipe pipe) override {
    if (pipe == Pipe::kAll) clocks().Await(pipe);
  }
  void OnSignalCores(Core&, Pipe pipe, abi::CrossCoreMode, uint32_t) override {
    clocks().SignalCores(pipe);
  }
  void OnWaitCores(Core&, uint32_t) override { clocks().WaitCores(); }

 private:
  PipeClocks& clocks() {
    used_ = true;
    return clocks_;
  }

  AccessHistory& HistoryOf(Pipe pipe, bool write) {
    return histories_[static_cast<int>(pipe)][write];
  }

  template <class Visit>
  void ForEachConflict(Pipe pipe, const PipeClocks::Clock& clock, const Access& access,
                       Visit visit) {
    for (Pipe other : kCheckedPipes) {
      for (bool write : {true, false}) {
        if (other == pipe || !(write || access.write)) continue;
        const uint64_t known = clock[static_cast<int>(other)];
        if (const auto* entry = HistoryOf(other, write).FindAfter(known, access.footprint)) {
          visit(Conflict{other, write, *entry});
        }
      }
    }
  }

  // The vendor's compiler makes a scalar access wait for the pipes that it conflicts with, and that
  // orders them before everything issued afterwards.
  void OnScalarAccess(Core& core, const Effects& effects, const PipeClocks::Clock& clock) {
    if (!core.kernel().auto_sync) return;
    for (const Access& access : effects.accesses) {
      if (access.footprint.space() != abi::Space::kUb) continue;
      ForEachConflict(Pipe::kScalar, clock, access,
                      [&](const Conflict& conflict) { clocks_.Await(conflict.pipe); });
    }
  }

  bool used_ = false;  // Since the block started.
  PipeClocks clocks_;
  AccessHistory histories_[abi::kPipeCount][2];
};

}  // namespace

std::unique_ptr<Observer> MakePipeRaceObserver() { return std::make_unique<PipeRaceObserver>(); }

}  // namespace foothill::check
