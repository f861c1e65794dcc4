#include <algorithm>
#include <cstring>

#include "acl_compat/acl/models/model.h"

namespace foothill::acl {

using stream::Graph;

std::shared_ptr<const Program> Linker::Link(Model& model) {
  if (model.program != nullptr) return model.program;
  const auto program = std::make_shared<Program>();
  bool reusable = true;
  program->graph = Linker(model, *program, reusable).LinkLanes();
  if (reusable) model.program = program;
  return program;
}

std::shared_ptr<const Graph> Linker::LinkBranch(const Model& branch) {
  return Linker(branch, program_, reusable_).LinkLanes();
}

std::shared_ptr<const Graph> Linker::LinkLanes() {
  for (const std::shared_ptr<Condition>& condition : model_.conditions) {
    if (!condition->initial) continue;
    program_.prologue.push_back(
        stream::MakeTask([word = condition->word, value = *condition->initial](stream::Execution&) {
          std::memcpy(word.get(), &value, sizeof(value));
          return true;
        }));
  }
  const auto graph = std::make_shared<Graph>();
  for (const std::shared_ptr<Lane>& lane : model_.lanes) {
    Graph::Lane& linked = graph->lanes.emplace_back();
    linked.starts_at_once = lane->starts_at_once;
    for (const NodePtr& node : lane->nodes) {
      if (node->pending) {
        Refuse(ACL_ERROR_RT_MODEL_UPDATE_FAILED, "a task was changed; call aclmdlRIUpdate first");
      }
      current_ = node.get();
      linked.steps.push_back(node->action.link ? node->action.link(*this) : node->slot);
    }
  }
  if (marks_placed_ != marks_.size()) {
    Refuse(ACL_ERROR_RT_MODEL_EXECUTE, "the model waits for an event that it never records");
  }
  graph->mark_count = marks_.size();
  return graph;
}

size_t Linker::IndexOf(const std::weak_ptr<Lane>& lane) const {
  const auto found = std::ranges::find(model_.lanes, lane.lock());
  if (found == model_.lanes.end()) {
    Refuse(ACL_ERROR_RT_STREAM_MODEL, "the model goes to a stream or a label that is not in it");
  }
  return found - model_.lanes.begin();
}

Graph::Place Linker::PlaceOf(const std::weak_ptr<Node>& node) const {
  const NodePtr target = node.lock();
  if (target == nullptr)
    Refuse(ACL_ERROR_RT_STREAM_MODEL, "the model goes to a label that was never set");
  return {IndexOf(target->lane), target->index};
}

size_t Linker::NumberOf(const Node* mark) {
  return marks_.try_emplace(mark, marks_.size()).first->second;
}

Graph::Mark Linker::Mark() {
  ++marks_placed_;
  return {NumberOf(current_)};
}

Graph::AwaitMark Linker::Await(const std::weak_ptr<Node>& mark) {
  return {NumberOf(mark.lock().get())};
}

Program& Linker::ProgramForOneRun() {
  reusable_ = false;
  return program_;
}

}  // namespace foothill::acl
