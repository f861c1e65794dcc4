#include "runtime/trace/timeline.h"

#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <mutex>
#include <nlohmann/json.hpp>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_format.h"
#include "runtime/base/settings.h"
#include "runtime/report/ledger.h"

namespace foothill::trace {
namespace {

using Json = nlohmann::json;

constexpr uint64_t kMostTasks = 20'000;
constexpr uint64_t kMostInstructions = 100'000;
// Names of kernels may be templates of any length.
constexpr size_t kMostNameBytes = 256;
constexpr const char* kClock = "times are this CPU's, not the device's";
constexpr Track kOwnTrack = {1, 1};

// Paths and names need not be UTF-8, and JSON must be.
std::string Dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

class Timeline {
 public:
  Timeline() {
    AddName("process_name", kOwnTrack, absl::StrFormat("Foothill (%s)", kClock));
    AddName("thread_name", kOwnTrack, "findings");
  }

  void Add(const char* phase, Point point, Json event) {
    event.update({{"ph", phase},
                  {"pid", point.track.group},
                  {"tid", point.track.row},
                  {"ts", Microseconds(point.time - start_)}});
    events_.append(events_.empty() ? "\n" : ",\n").append(Dump(event));
  }

  void AddName(const char* of, Track track, const std::string& name) {
    Add("M", {track, start_}, {{"name", of}, {"args", {{"name", name}}}});
  }

  void Write() {
    const std::lock_guard lock(mutex);
    if (getpid() != process_) return;
    for (const report::Resolved& finding : report::Printed()) Mark(finding);
    const std::string& path = GetSettings().trace;
    if (dropped > 0) {
      const std::string note = absl::StrFormat("%d events did not fit in the timeline", dropped);
      absl::FPrintF(stderr, "foothill: note: %s %s\n", note, path);
      Add("i", {kOwnTrack, Now()}, {{"name", note}, {"s", "t"}});
    }
    std::ofstream file(path, std::ios::binary);
    file << R"({"displayTimeUnit":"ns","otherData":)"
         << Dump({{"clock", kClock}, {"dropped", dropped}}) << R"(,"traceEvents":[)" << events_
         << "\n]}\n";
    if (file.flush()) return;
    absl::FPrintF(stderr, "foothill: error: the timeline could not be written to %s: %s\n", path,
                  strerror(errno));
  }

  static double Microseconds(Time::duration time) {
    return std::chrono::duration<double, std::micro>(time).count();
  }

  std::mutex mutex;
  int groups = kOwnTrack.group;
  uint64_t arrows = 0;
  uint64_t dropped = 0;
  uint64_t room[2] = {kMostTasks, kMostInstructions};  // By Budget.
  absl::flat_hash_set<std::pair<int, int>> named;
  absl::flat_hash_map<size_t, Point> anchors;

 private:
  void Mark(const report::Resolved& finding) {
    const auto anchor = anchors.find(finding.origin);
    Add("i", anchor != anchors.end() ? anchor->second : Point{kOwnTrack, finding.time},
        {{"name", finding.kind},
         {"cat", "finding"},
         {"s", "t"},
         {"args", {{"finding", finding.text}}}});
  }

  const pid_t process_ = getpid();
  const Time start_ = Now();
  std::string events_;
};

// Made after the ledger and so written before it closes, which may end the process.
Timeline& TheTimeline() {
  static Timeline* const timeline = [] {
    auto* created = new Timeline;
    on_exit([](int, void* self) { static_cast<Timeline*>(self)->Write(); }, created);
    return created;
  }();
  return *timeline;
}

template <class Use>
auto WithTimeline(Use use) {
  Timeline& timeline = TheTimeline();
  const std::lock_guard lock(timeline.mutex);
  return use(timeline);
}

}  // namespace

int AddGroup(const std::string& name) {
  return WithTimeline([&](Timeline& timeline) {
    timeline.AddName("process_name", {++timeline.groups, 0}, name);
    return timeline.groups;
  });
}

void NameTrack(Track track, const std::string& name) {
  WithTimeline([&](Timeline& timeline) {
    if (timeline.named.emplace(track.group, track.row).second) {
      timeline.AddName("thread_name", track, name);
    }
  });
}

uint64_t Reserve(Budget budget, uint64_t count) {
  return WithTimeline([&](Timeline& timeline) {
    uint64_t& room = timeline.room[static_cast<int>(budget)];
    const uint64_t given = std::min(room, count);
    room -= given;
    return given;
  });
}

void NoteDropped(uint64_t count) {
  WithTimeline([&](Timeline& timeline) { timeline.dropped += count; });
}

void AddSlice(const Slice& slice) {
  Json event = {{"name", slice.name.substr(0, kMostNameBytes)},
                {"dur", Timeline::Microseconds(slice.end - slice.start.time)}};
  if (!slice.detail.empty()) event["args"]["detail"] = slice.detail;
  if (!slice.source.empty()) event["args"]["source"] = slice.source;
  WithTimeline([&](Timeline& timeline) { timeline.Add("X", slice.start, std::move(event)); });
}

void AddArrow(Point from, Point to) {
  WithTimeline([&](Timeline& timeline) {
    Json arrow = {{"name", "flag"}, {"cat", "flag"}, {"id", ++timeline.arrows}};
    timeline.Add("s", from, arrow);
    arrow["bp"] = "e";
    timeline.Add("f", to, arrow);
  });
}

void AddAnchor(const CoreId& core, const CallSite& site, Point point) {
  WithTimeline([&](Timeline& timeline) {
    timeline.anchors.try_emplace(report::OriginOf(core, site), point);
  });
}

}  // namespace foothill::trace
