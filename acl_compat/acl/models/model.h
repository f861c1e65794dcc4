// Models: tasks that were recorded from streams, to be run any number of times.
// Everything here is used under Lock::kInterface.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "acl_compat/acl/device_buffer.h"
#include "acl_compat/acl/events.h"
#include "runtime/stream/graph.h"

namespace foothill::acl {

class Linker;
struct Lane;
struct Model;

// What a recorded task does: `task`, or else the step that `link` gives.
struct Action {
  const char* name = "task";
  stream::TaskPtr task = nullptr;
  std::function<stream::Graph::Step(Linker&)> link = nullptr;
  // Its type, and the parameters of those types that are not kernels.
  aclmdlRITaskParams params = {};
};

// The action of an ordinary task.
Action ActionOf(stream::TaskPtr task);

// A recorded task.
struct Node {
  std::weak_ptr<Lane> lane;
  size_t index;       // In the lane. The task's id is one more.
  uint32_t sequence;  // In the model.
  Action action;
  // Holds the action's task, so that a change reaches runs that are under way.
  std::shared_ptr<stream::Slot> slot;

  std::optional<Action> pending = {};  // Until aclmdlRIUpdate.
  std::weak_ptr<Node> awaited = {};    // For a wait for an event of the same model, its record.
  aclmdlRITask handle = nullptr;       // Made when the user asks for it.
  aclrtTaskGrp group = nullptr;
  std::string op_info = {};
  std::string extend_info = {};
  // What aclmdlRITaskGetParams last pointed to.
  DeviceBuffer shown_arguments = nullptr;
  std::vector<aclrtLaunchKernelAttr> shown_attributes = {};
  aclrtLaunchKernelCfg shown_config = {};
};

using NodePtr = std::shared_ptr<Node>;

// Launches that are replaced together.
struct TaskGroup {
  std::vector<NodePtr> nodes;
};

struct TaskUpdate {
  std::shared_ptr<TaskGroup> group;
  size_t replaced = 0;
};

// The tasks from one stream.
struct Lane {
  std::weak_ptr<Stream> stream;
  int stream_id;
  aclrtStream handle;  // That of a persistent stream, and one of its own for a captured lane.

  std::weak_ptr<Model> model = {};  // None while a persistent stream is not bound.
  bool starts_at_once = true;
  std::vector<NodePtr> nodes = {};
  std::shared_ptr<TaskGroup> open_group = nullptr;
};

// A word of device memory that chooses among models.
struct Condition {
  std::weak_ptr<Model> owner;
  DeviceBuffer word;
  std::optional<uint64_t> initial;  // Stored before each run.
  bool is_used = false;
};

// A model, ready for a run.
struct Program {
  std::shared_ptr<const stream::Graph> graph;
  std::vector<stream::TaskPtr> prologue;
  // The records that the run makes of events outside the model.
  std::vector<std::pair<std::shared_ptr<Event>, std::shared_ptr<stream::Event>>> records;
};

struct Model : std::enable_shared_from_this<Model> {
  enum class Origin { kBuilt, kCaptured, kBranch };  // A branch belongs to a conditional task.
  enum class State { kEmpty, kRecording, kInvalid, kReady };

  // Adds it to kModels.
  static std::shared_ptr<Model> Create(Origin origin, aclrtContext context);

  bool is_capturing() const {
    return origin != Origin::kBuilt && (state == State::kRecording || state == State::kInvalid);
  }

  // Gives `object` a handle that lasts as long as the model's.
  template <class T>
  void* Publish(const HandleTable<T>& table, std::shared_ptr<T> object) {
    void* const added = table.Add(std::move(object));
    on_retirement.push_back([&table, added] { table.Remove(added); });
    return added;
  }

  // Ends its handles and its branches', and lets go of its streams.
  void Retire();

  // Discards the programs of this model and of those that it is a branch of.
  void Changed();

  const aclmdlRI handle = NewHandle();
  Origin origin = Origin::kBuilt;
  aclrtContext context = nullptr;
  uint32_t id = 0;
  std::string name;
  State state = State::kEmpty;

  std::vector<std::shared_ptr<Lane>> lanes;  // A capture began on the first.
  uint32_t next_sequence = 0;
  bool has_end = false;
  std::vector<std::shared_ptr<Condition>> conditions;
  std::vector<std::shared_ptr<Model>> branches;
  std::weak_ptr<Model> parent;

  aclmdlRICaptureMode capture_mode = ACL_MODEL_RI_CAPTURE_MODE_GLOBAL;
  std::thread::id capture_thread;

  std::shared_ptr<const Program> program;  // Kept if it serves for every run.
  std::vector<std::pair<Submission, std::weak_ptr<stream::GraphRun>>> runs;
  std::vector<std::pair<aclrtCallback, void*>> on_destruction;
  std::vector<std::function<void()>> on_retirement;
};

using ModelPtr = std::shared_ptr<Model>;

inline constexpr HandleTable<Model> kModels("model");

// The lane into which the stream records, if any.
std::shared_ptr<Lane> LaneOf(Stream& stream);

// Null unless the stream is capturing.
ModelPtr CaptureOf(const Stream& stream);

// The same, but it refuses any other stream, and a capture that has failed.
ModelPtr ActiveCapture(const Stream& stream);

// Makes the stream record into a new lane of the captured model.
void Join(Stream& stream, Model& model);

// Makes the streams of a capture run their tasks again.
void EndCapture(Model& model, Model::State state);

// Starts a capture into an empty model.
void BeginCapture(Stream& stream, Model& model, aclmdlRICaptureMode mode);

// Refuses if the lane cannot take the action.
NodePtr Append(const std::shared_ptr<Lane>& lane, Action action);

// What this thread last appended, if it still exists.
NodePtr LastNode();

// Turns the lanes of a model into a graph.
class Linker {
 public:
  // Refuses a model that is unfinished, or that refers to what is not in it.
  static std::shared_ptr<const Program> Link(Model& model);

  // The rest is for Action::link.
  size_t IndexOf(const std::weak_ptr<Lane>& lane) const;
  stream::Graph::Place PlaceOf(const std::weak_ptr<Node>& node) const;
  stream::Graph::Mark Mark();
  stream::Graph::AwaitMark Await(const std::weak_ptr<Node>& mark);
  std::shared_ptr<const stream::Graph> LinkBranch(const Model& branch);

  // For a step that depends on the state of an event, and so serves for one run.
  Program& ProgramForOneRun();

 private:
  Linker(const Model& model, Program& program, bool& reusable)
      : model_(model), program_(program), reusable_(reusable) {}

  std::shared_ptr<const stream::Graph> LinkLanes();
  size_t NumberOf(const Node* mark);

  const Model& model_;
  Program& program_;
  bool& reusable_;
  const Node* current_ = nullptr;
  std::map<const Node*, size_t> marks_;
  size_t marks_placed_ = 0;
};

}  // namespace foothill::acl
