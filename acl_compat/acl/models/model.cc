// The life of a model: its name, its runs and its end.
#include "acl_compat/acl/models/model.h"

#include <algorithm>

#include "acl_compat/acl/models/recording.h"
#include "acl_compat/acl/text.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

using State = Model::State;

constexpr size_t kMostNameBytes = 511;
constexpr std::chrono::seconds kMostDestroyWait(10);

// One run of a program. However it ends, nobody is left waiting for an event that it was to record.
class ProgramRun final : public stream::Task {
 public:
  explicit ProgramRun(std::shared_ptr<const Program> program)
      : program_(std::move(program)), run_(std::make_shared<stream::GraphRun>(program_->graph)) {}

  const std::shared_ptr<stream::GraphRun>& graph_run() const { return run_; }

  bool Run(stream::Execution& execution) const override {
    if (execution.progress == 0) {
      for (const stream::TaskPtr& task : program_->prologue) task->Run(execution);
    }
    if (!run_->Run(execution)) return false;
    DropUnreachedRecords();
    return true;
  }

  void Drop() const override {
    run_->Drop();
    DropUnreachedRecords();
  }

 private:
  void DropUnreachedRecords() const {
    for (const auto& [event, record] : program_->records) {
      if (!record->reached()) record->Drop();
    }
  }

  const std::shared_ptr<const Program> program_;
  const std::shared_ptr<stream::GraphRun> run_;
};

void CheckNotBranch(const Model& model) {
  if (model.origin == Model::Origin::kBranch) {
    Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "the model is a branch of another");
  }
  if (model.is_capturing())
    Refuse(ACL_ERROR_RT_MODEL_CAPTURED, "the model's capture has not ended");
}

Submission Execute(aclmdlRI handle, absl::FunctionRef<Submission(stream::TaskPtr)> submit) {
  const ModelPtr model = kModels.Get(handle);
  const aclrtContext context = CurrentContext()->handle;
  auto lock = Hold(Lock::kInterface);
  CheckNotBranch(*model);
  if (model->context != context)
    Refuse(ACL_ERROR_RT_MODEL_CONTEXT, "the model belongs to another context");
  if (model->state != State::kReady)
    Refuse(ACL_ERROR_RT_MODEL_EXECUTE, "the model's build has not ended");
  const std::shared_ptr<const Program> program = Linker::Link(*model);
  lock.unlock();

  const auto run = std::make_shared<ProgramRun>(program);
  Submission submission = submit(run);
  lock.lock();
  for (const auto& [event, record] : program->records) {
    event->record = record;
    event->recorded = submission;
  }
  auto& runs = model->runs;
  runs.erase(runs.begin(), std::ranges::find_if(runs, [](const auto& earlier) {
               return !earlier.first.queue->HasPassed(earlier.first.position);
             }));
  runs.emplace_back(submission, run->graph_run());
  return submission;
}

auto RunsOf(const Model& model) {
  const auto lock = Hold(Lock::kInterface);
  return model.runs;
}

}  // namespace

ModelPtr Model::Create(Origin origin, aclrtContext context) {
  static uint32_t next_id = 0;
  ModelPtr model = std::make_shared<Model>();
  model->origin = origin;
  model->context = context;
  model->id = next_id++;
  kModels.Add(model, model->handle);
  return model;
}

void Model::Retire() {
  if (kModels.Find(handle) == nullptr) return;
  kModels.Remove(handle);
  if (is_capturing()) EndCapture(*this, State::kEmpty);
  for (const auto& forget : std::exchange(on_retirement, {})) forget();
  for (const ModelPtr& branch : branches) branch->Retire();
  for (const std::shared_ptr<Lane>& lane : lanes) lane->model.reset();
}

void Model::Changed() {
  program = nullptr;
  if (const ModelPtr owner = parent.lock()) owner->Changed();
}

}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclmdlRIExecuteAsync(aclmdlRI modelRI, aclrtStream stream) {
  return Call(__func__, [&] {
    const std::shared_ptr<Stream> target = OwnStream(stream);
    CheckNotCapturing(*target);
    if (target->diverts) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "stream %d is persistent, or updates a task group",
             target->id);
    }
    Execute(modelRI, [&](stream::TaskPtr run) {
      return Submission{target->queue, Submit(*target, std::move(run))};
    });
  });
}

aclError aclmdlRIExecute(aclmdlRI modelRI, int32_t timeout) {
  return Call(__func__, [&] {
    const auto deadline = SyncDeadline(timeout);
    const auto queue = std::make_shared<stream::Stream>(CurrentContext()->group);
    const Submission run = Execute(modelRI, [&](stream::TaskPtr task) {
      return Submission{queue, queue->Submit(std::move(task))};
    });
    // No stream of the user's could be aborted instead.
    if (!queue->WaitFor(run.position, deadline)) {
      queue->Abort();
      Refuse(ACL_ERROR_RT_STREAM_SYNC_TIMEOUT, "the model outlasted the time-out");
    }
    SynchronizeUpTo(*queue, run.position, deadline, ACL_ERROR_RT_STREAM_SYNC_TIMEOUT);
  });
}

aclError aclmdlRIAbort(aclmdlRI modelRI) {
  return Call(__func__, [&] {
    const ModelPtr model = kModels.Get(modelRI);
    if (model->origin != Model::Origin::kBuilt) {
      Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "a captured model cannot be aborted");
    }
    for (const auto& [submission, run] : RunsOf(*model)) {
      if (const auto live = run.lock()) live->Abort();
    }
  });
}

aclError aclmdlRIDestroy(aclmdlRI modelRI) {
  return Call(__func__, [&] {
    const ModelPtr model = kModels.Get(modelRI);
    auto lock = Hold(Lock::kInterface);
    CheckNotBranch(*model);
    lock.unlock();
    const auto deadline = stream::Clock::now() + kMostDestroyWait;
    for (const auto& [submission, run] : RunsOf(*model)) {
      if (!submission.queue->WaitFor(submission.position, deadline)) {
        Refuse(ACL_ERROR_RT_MODEL_RUNNING, "the model is still running after %d s",
               kMostDestroyWait.count());
      }
    }
    lock.lock();
    model->Retire();
    const auto callbacks = std::exchange(model->on_destruction, {});
    lock.unlock();
    for (const auto& [callback, user_data] : callbacks) callback(user_data);
  });
}

aclError aclmdlRIDestroyRegisterCallback(aclmdlRI modelRI, aclrtCallback func, void* userData) {
  return Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    auto& callbacks = kModels.Get(modelRI)->on_destruction;
    if (std::ranges::any_of(callbacks, [&](const auto& entry) { return entry.first == func; })) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "the function is registered already");
    }
    callbacks.emplace_back(NonNull(func, "func"), userData);
  });
}

aclError aclmdlRIDestroyUnregisterCallback(aclmdlRI modelRI, aclrtCallback func) {
  return Call(__func__, [&] {
    NonNull(func, "func");
    const auto lock = Hold(Lock::kInterface);
    if (std::erase_if(kModels.Get(modelRI)->on_destruction,
                      [&](const auto& entry) { return entry.first == func; }) == 0) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "the function is not registered");
    }
  });
}

aclError aclmdlRISetName(aclmdlRI modelRI, const char* name) {
  return Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    kModels.Get(modelRI)->name.assign(name, strnlen(NonNull(name, "name"), kMostNameBytes));
  });
}

aclError aclmdlRIGetName(aclmdlRI modelRI, uint32_t maxLen, char* name) {
  return Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    WriteText(kModels.Get(modelRI)->name, name, maxLen);
  });
}

aclError aclmdlRIGetId(aclmdlRI modelRI, uint32_t* modelRIId) {
  return Call(__func__, [&] { *NonNull(modelRIId, "modelRIId") = kModels.Get(modelRI)->id; });
}
