// Recorded work that can be run many times: lanes of tasks, with waits and jumps between them.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "runtime/stream/signal.h"
#include "runtime/stream/task.h"

namespace foothill::stream {

// A task that may be exchanged, even under a run that has yet to reach it. Null is skipped.
class Slot {
 public:
  explicit Slot(TaskPtr task) : task_(std::move(task)) {}

  TaskPtr Get() const;
  void Set(TaskPtr task);

 private:
  TaskPtr task_;  // Under Lock::kStreams.
};

struct Graph {
  struct Place {
    size_t lane;
    size_t step = 0;
  };

  // A point that other lanes can wait for. Each run starts with none of them passed.
  struct Mark {
    size_t index;
  };
  struct AwaitMark {
    size_t index;
  };
  // Starts another lane beside this one.
  struct Fork {
    size_t lane;
  };
  // Leaves this lane for the place that `choose` gives, if it gives one and does not fail.
  struct Jump {
    std::function<std::optional<Place>(Execution&)> choose;
  };
  using Step = std::variant<std::shared_ptr<Slot>, Mark, AwaitMark, Fork, Jump>;

  struct Lane {
    std::vector<Step> steps;
    bool starts_at_once = true;
  };

  std::vector<Lane> lanes;
  size_t mark_count = 0;
};

// A task that runs a graph, once, and lasts until no lane has anything left to do. The first
// failure in any lane ends them all, and becomes this task's. Use std::make_shared.
class GraphRun final : public Task, public std::enable_shared_from_this<GraphRun> {
 public:
  explicit GraphRun(std::shared_ptr<const Graph> graph);

  // Thread-safe, and harmless at any time. A run that has not ended fails as aborted.
  void Abort() const;

  bool Run(Execution& execution) const override;
  void Drop() const override { Abort(); }

 private:
  class Cursor;

  void CreateStreams() const;
  void StartAt(Graph::Place place) const;

  const std::shared_ptr<const Graph> graph_;
  mutable std::atomic<bool> aborted_ = false;
  mutable Signal live_cursors_;
  mutable Signal marks_changed_;

  // Written under Lock::kStreams.
  mutable std::vector<std::shared_ptr<Stream>> streams_;
  mutable std::vector<bool> marks_;
  mutable std::optional<Failure> failure_;
};

}  // namespace foothill::stream
