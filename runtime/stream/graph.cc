#include "runtime/stream/graph.h"

#include "runtime/base/locks.h"
#include "runtime/stream/stream.h"

namespace foothill::stream {

TaskPtr Slot::Get() const {
  const auto lock = Hold(Lock::kStreams);
  return task_;
}

void Slot::Set(TaskPtr task) {
  const auto lock = Hold(Lock::kStreams);
  task_.swap(task);  // The old one goes after the lock.
}

// Walks along one lane, in that lane's stream, putting each task ahead of itself.
class GraphRun::Cursor final : public Task, public std::enable_shared_from_this<Cursor> {
 public:
  Cursor(std::shared_ptr<const GraphRun> run, Graph::Place place)
      : run_(std::move(run)), place_(place) {}

  bool Run(Execution& execution) const override {
    const std::vector<Graph::Step>& steps = run_->graph_->lanes[place_.lane].steps;
    for (; place_.step < steps.size() && !run_->aborted_; ++place_.step) {
      const Graph::Step& step = steps[place_.step];
      if (const auto* slot = std::get_if<std::shared_ptr<Slot>>(&step)) {
        const TaskPtr next[] = {(*slot)->Get(), shared_from_this()};
        if (next[0] == nullptr) continue;
        ++place_.step;
        return execution.ContinueWith(next);
      }
      if (const auto* mark = std::get_if<Graph::Mark>(&step)) {
        run_->marks_changed_.Update([&](uint64_t&) { run_->marks_[mark->index] = true; });
      } else if (const auto* awaited = std::get_if<Graph::AwaitMark>(&step)) {
        const auto passed = [&](uint64_t&) -> bool { return run_->marks_[awaited->index]; };
        if (!execution.Await(run_->marks_changed_, passed)) return false;
      } else if (const auto* fork = std::get_if<Graph::Fork>(&step)) {
        run_->StartAt({fork->lane});
      } else {
        const std::optional<Graph::Place> target = std::get<Graph::Jump>(step).choose(execution);
        // The cursor must count as live until the stream has reported the failure.
        if (execution.has_failed()) return execution.ContinueWith({{shared_from_this()}});
        if (!target) continue;
        run_->StartAt(*target);
        break;
      }
    }
    Drop();
    return true;
  }

  void Drop() const override {
    run_->live_cursors_.Update([](uint64_t& count) { --count; });
  }

 private:
  const std::shared_ptr<const GraphRun> run_;
  mutable Graph::Place place_;
};

GraphRun::GraphRun(std::shared_ptr<const Graph> graph)
    : graph_(std::move(graph)), marks_(graph_->mark_count) {}

void GraphRun::Abort() const {
  aborted_ = true;
  auto lock = Hold(Lock::kStreams);
  const std::vector<std::shared_ptr<Stream>> streams = streams_;
  lock.unlock();
  for (const std::shared_ptr<Stream>& stream : streams) stream->Abort();
}

bool GraphRun::Run(Execution& execution) const {
  if (execution.progress++ == 0) {
    CreateStreams();
    for (size_t lane = 0; lane < graph_->lanes.size(); ++lane) {
      if (graph_->lanes[lane].starts_at_once) StartAt({lane});
    }
  }
  if (!execution.Await(live_cursors_, [](uint64_t& count) { return count == 0; })) return false;
  if (!failure_ && !aborted_) return true;
  Failure failure = failure_.value_or(Failure{Failure::Cause::kAborted, "the model was aborted"});
  failure.in_graph = true;
  return execution.Fail(std::move(failure));
}

void GraphRun::CreateStreams() const {
  const auto group = std::make_shared<Group>([weak = weak_from_this()](const Failure& failure) {
    const std::shared_ptr<const GraphRun> run = weak.lock();  // The lane's cursor holds it.
    const auto lock = Hold(Lock::kStreams);
    if (!run->failure_) run->failure_ = failure;
  });
  group->StopOnFailure();
  std::vector<std::shared_ptr<Stream>> streams(graph_->lanes.size());
  for (std::shared_ptr<Stream>& stream : streams) stream = std::make_shared<Stream>(group);
  const auto lock = Hold(Lock::kStreams);
  streams_ = std::move(streams);
}

void GraphRun::StartAt(Graph::Place place) const {
  live_cursors_.Update([](uint64_t& count) { ++count; });
  streams_[place.lane]->Submit(std::make_shared<Cursor>(shared_from_this(), place));
}

}  // namespace foothill::stream
