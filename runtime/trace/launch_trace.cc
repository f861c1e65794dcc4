#include "runtime/trace/launch_trace.h"

#include <deque>
#include <map>

#include "absl/strings/str_cat.h"
#include "runtime/base/names.h"
#include "runtime/core/core.h"
#include "runtime/report/symbolizer.h"

namespace foothill::trace {

using abi::CrossCoreMode;
using abi::Pipe;

// Enough for every core of the largest chip.
constexpr uint32_t kMostCores = 128;
// Shared equally by the cores, so that one launch leaves room for others.
constexpr size_t kMostStepsOfLaunch = 40'000;
constexpr size_t kMostOperands = 4;

struct Step {
  enum class Kind { kWork, kSet, kWait, kSignal, kAwait };

  Kind kind;
  Pipe pipe;
  uint32_t flag;  // Of a set or wait, with its pipes. Of a signal or await, the id alone.
  CrossCoreMode mode;
  CallSite site;
  std::string detail;
  Time start;
  Time end;
};

struct LaunchTrace::CoreLog {
  CoreId id = {};
  std::vector<Step> steps;
  uint64_t dropped = 0;
};

namespace {

using CoreLog = LaunchTrace::CoreLog;

// A step lasts until the core's next one: observers are not told when an instruction is done.
class Recorder final : public Observer {
 public:
  Recorder(CoreLog& log, size_t most) : log_(log), most_(most) {}

  void OnInstruction(Core& core, const Effects& effects) override {
    Record(core, Step::Kind::kWork, effects.pipe, 0, [&] {
      std::string text;
      for (const auto& [bytes, write] :
           effects.accesses.first(std::min(effects.accesses.size(), kMostOperands))) {
        absl::StrAppendFormat(&text, "%s%s %s [0x%x, 0x%x)", text.empty() ? "" : ", ",
                              write ? "writes" : "reads", NameOf(bytes.space()), bytes.start(),
                              bytes.end());
      }
      return text;
    });
  }

  void OnSetFlag(Core& core, Pipe from, Pipe to, uint32_t id) override {
    RecordFlag(core, Step::Kind::kSet, from, to, id);
  }
  void OnWaitFlag(Core& core, Pipe from, Pipe to, uint32_t id) override {
    RecordFlag(core, Step::Kind::kWait, from, to, id);
  }
  void OnBarrier(Core& core, Pipe pipe) override {
    Record(core, Step::Kind::kWork, pipe == Pipe::kAll ? Pipe::kScalar : pipe, 0,
           [&] { return absl::StrCat("barrier on ", NameOf(pipe)); });
  }

  void OnSignalCores(Core& core, Pipe pipe, CrossCoreMode mode, uint32_t id) override {
    const auto describe = [&] {
      return absl::StrCat("sets cross-core flag ", id, " in mode ", static_cast<int>(mode));
    };
    if (Record(core, Step::Kind::kSignal, pipe, id, describe)) log_.steps.back().mode = mode;
  }
  void OnPark(Core& core, uint32_t id) override {
    Record(core, Step::Kind::kWork, Pipe::kScalar, 0,
           [&] { return absl::StrCat("parked on cross-core flag ", id); });
  }
  void OnWaitCores(Core& core, uint32_t id) override {
    Record(core, Step::Kind::kAwait, Pipe::kScalar, id,
           [&] { return absl::StrCat("takes cross-core flag ", id); });
  }

  void OnBlockEnd(Core&) override { EndStep(); }

 private:
  void EndStep() {
    if (!log_.steps.empty() && log_.dropped == 0) log_.steps.back().end = Now();
  }

  bool Record(Core& core, Step::Kind kind, Pipe pipe, uint32_t flag,
              absl::FunctionRef<std::string()> describe) {
    EndStep();
    if (log_.steps.size() == most_) {
      ++log_.dropped;
      return false;
    }
    Step& step = log_.steps.emplace_back(
        Step{kind, pipe, flag, {}, core.CaptureSite(), describe(), Time{}, Time{}});
    step.end = step.start = Now();
    return true;
  }

  void RecordFlag(Core& core, Step::Kind kind, Pipe from, Pipe to, uint32_t id) {
    if (id >= abi::kPipeFlagIds) return;
    const bool sets = kind == Step::Kind::kSet;
    const uint32_t flag = static_cast<uint32_t>(from) << 16 | static_cast<uint32_t>(to) << 8 | id;
    Record(core, kind, sets ? from : to, flag, [&] {
      return absl::StrCat(sets ? "sets " : "waits for ", NameOf(from), "_", NameOf(to), " ", id);
    });
  }

  CoreLog& log_;
  const size_t most_;
};

// A number that stands for the same core in every launch, whatever its mix of cores.
int RowOf(const CoreId& core, Pipe pipe) {
  const uint32_t in_block = core.kind == abi::CoreKind::kCube ? 0 : 1 + core.sub_block;
  return static_cast<int>(2 + (core.block * 3 + in_block) * abi::kPipeCount) +
         static_cast<int>(pipe);
}

bool Reaches(const CoreId& sender, CrossCoreMode mode, const CoreId& receiver) {
  if (mode == CrossCoreMode::kAllOfKind) return sender.kind == receiver.kind;
  return sender.block == receiver.block &&
         (sender.kind == receiver.kind) == (mode == CrossCoreMode::kBlockVectors);
}

// A core's nth wait on an id ends with the last of the nth signals that reach it.
class CrossCoreArrows {
 public:
  void Add(const CoreId& core, const Step& step, Point point) {
    const bool signals = step.kind == Step::Kind::kSignal;
    Round& round = rounds_[{step.flag, counts_[{core.index, step.flag, signals}]++}];
    (signals ? round.signals : round.waits).push_back({core, step.mode, point});
  }

  void Publish() const {
    for (const auto& [key, round] : rounds_) {
      for (const End& wait : round.waits) {
        const End* last = nullptr;
        for (const End& signal : round.signals) {
          if (!Reaches(signal.core, signal.mode, wait.core)) continue;
          if (last == nullptr || signal.point.time > last->point.time) last = &signal;
        }
        if (last != nullptr && last->point.time <= wait.point.time) {
          AddArrow(last->point, wait.point);
        }
      }
    }
  }

 private:
  struct End {
    CoreId core;
    CrossCoreMode mode;
    Point point;
  };
  struct Round {
    std::vector<End> signals;
    std::vector<End> waits;
  };

  std::map<std::tuple<uint32_t, uint32_t, bool>, uint32_t> counts_;
  std::map<std::pair<uint32_t, uint32_t>, Round> rounds_;
};

void PublishCore(int group, const CoreLog& log, CrossCoreArrows& between_cores) {
  std::map<uint32_t, std::deque<Point>> raised;
  for (const Step& step : log.steps) {
    const Point point{{group, RowOf(log.id, step.pipe)}, step.start};
    NameTrack(point.track, absl::StrCat(report::Describe(log.id), ": ", NameOf(step.pipe)));
    AddSlice({point, step.end, step.site.call != nullptr ? step.site.call : "an instruction",
              step.detail, report::UserLocations(step.site).front()});
    AddAnchor(log.id, step.site, point);
    if (step.kind == Step::Kind::kSet) {
      raised[step.flag].push_back(point);
    } else if (step.kind == Step::Kind::kWait) {
      AddArrow(raised[step.flag].front(), point);
      raised[step.flag].pop_front();
    } else if (step.kind != Step::Kind::kWork) {
      between_cores.Add(log.id, step, point);
    }
  }
}

}  // namespace

LaunchTrace::LaunchTrace(const abi::LaunchRequest& request)
    : cores_(request.blocks * (request.kernel.cube_cores + request.kernel.vector_cores)),
      logs_(std::min(cores_, kMostCores)) {}

LaunchTrace::~LaunchTrace() = default;

std::unique_ptr<Observer> LaunchTrace::ObserverFor(const CoreId& core) {
  if (core.index >= logs_.size()) return nullptr;
  logs_[core.index].id = core;
  return std::make_unique<Recorder>(logs_[core.index], kMostStepsOfLaunch / logs_.size());
}

void LaunchTrace::Publish(int group) {
  CrossCoreArrows between_cores;
  // A core that was left out counts as one event, as nothing counted its steps.
  uint64_t dropped = cores_ - logs_.size();
  for (CoreLog& log : logs_) {
    const uint64_t kept = Reserve(Budget::kInstructions, log.steps.size());
    dropped += log.dropped + log.steps.size() - kept;
    log.steps.resize(kept);
    PublishCore(group, log, between_cores);
  }
  between_cores.Publish();
  NoteDropped(dropped);
}

}  // namespace foothill::trace
