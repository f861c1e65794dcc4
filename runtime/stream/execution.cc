#include "runtime/stream/execution.h"

#include "absl/strings/str_format.h"
#include "runtime/base/thread_sanitizer.h"
#include "runtime/check/observers.h"
#include "runtime/check/pending_copies.h"
#include "runtime/check/races/core_races.h"
#include "runtime/stream/alarms.h"
#include "runtime/stream/signal.h"
#include "runtime/stream/stream.h"
#include "runtime/trace/stream_trace.h"

namespace foothill::stream {
namespace {

double Seconds(Clock::duration time) { return std::chrono::duration<double>(time).count(); }

}  // namespace

Execution::Execution(Stream& stream, int stream_id)
    : stream_(stream),
      trace_(trace::StreamTrace::Create(stream_id)),
      order_(check::StreamOrder::Create(stream_id)) {}

Execution::~Execution() = default;

bool Execution::Run(const Task& task, const check::StreamClock& submitted_after) {
  if (trace_) trace_->BeginTask();
  if (!order_) return task.Run(*this);
  return order_->Run(submitted_after, [&] { return task.Run(*this); });
}

void Execution::Drop(const Task& task) {
  if (!order_) return task.Drop();
  order_->Run(nullptr, [&] {
    task.Drop();
    return true;
  });
}

void Execution::Label(const char* name, uint64_t bytes) {
  if (trace_) trace_->NameTask(name, bytes > 0 ? absl::StrFormat("%d bytes", bytes) : "");
}

std::unique_ptr<Observer> Execution::ObserverFor(const CoreId& core) {
  return trace_ ? trace_->ObserverFor(core) : nullptr;
}

bool Execution::RunKernel(const abi::LaunchRequest& request, Clock::duration limit) {
  if (launch_ == nullptr) {
    kernel_state_.store(KernelState::kStarting, std::memory_order_relaxed);
    if (trace_) trace_->BeginLaunch(request);
    if (order_) races_ = std::make_unique<check::CoreRaces>(request);
    launch_ = Launch::Create(request, check::MakeObservers, races_.get(), *this);
    launch_->Start(*worker_);
    KernelState starting = KernelState::kStarting;
    kernel_state_.compare_exchange_strong(starting, KernelState::kRunningElsewhere);
  }
  if (!KernelHasEnded()) {
    if (HasExpired(limit)) launch_->Abort();
    return false;
  }
  if (order_) {
    order_->NoteLaunch(request, races_->sweeps());
    check::ExcuseArguments(request);
  }
  if (outcome_.status == Outcome::Status::kFinished) return true;

  const bool uses_cube = request.kernel.cube_cores > 0;
  if (outcome_.status == Outcome::Status::kAborted) {
    return Fail({Failure::Cause::kKernelHang,
                 absl::StrFormat("kernel %s ran past its time limit of %g s",
                                 request.kernel.name != nullptr ? request.kernel.name : "launch",
                                 Seconds(limit)),
                 uses_cube});
  }
  const bool hangs =
      outcome_.status == Outcome::Status::kFaulted && outcome_.fault == abi::Fault::kDeadlock;
  return Fail({hangs ? Failure::Cause::kKernelHang : Failure::Cause::kKernelFault,
               std::move(outcome_.message), uses_cube});
}

void Execution::OnLaunchEnded(Outcome outcome) {
  outcome_ = std::move(outcome);
  tsan::Release(&kernel_state_);
  KernelState starting = KernelState::kStarting;
  if (kernel_state_.compare_exchange_strong(starting, KernelState::kEnded)) return;
  // Once the state is stored, another thread may finish the stream's work and let go of it.
  const std::shared_ptr<Stream> stream = stream_.shared_from_this();
  kernel_state_ = KernelState::kEnded;
  stream->Wake();
}

bool Execution::KernelHasEnded() const {
  return tsan::AcquireIf(kernel_state_ == KernelState::kEnded, &kernel_state_);
}

bool Execution::AbortKernel() {
  if (KernelHasEnded()) return true;
  launch_->Abort();
  return false;
}

bool Execution::Await(Signal& signal, absl::FunctionRef<bool(uint64_t&)> ready,
                      Clock::duration timeout) {
  Label("wait");
  if (signal.TryOrEnlist(ready, stream_, order())) return true;
  if (!HasExpired(timeout)) return false;
  return Fail({Failure::Cause::kWaitTimeout,
               absl::StrFormat("a wait in the stream timed out after %g s", Seconds(timeout))});
}

bool Execution::HasExpired(Clock::duration limit) {
  if (limit == kForever) return false;
  const Clock::time_point now = Clock::now();
  if (!deadline_) deadline_ = now + limit;
  if (now >= *deadline_) return true;
  SetAlarm(stream_, *deadline_);
  return false;
}

bool Execution::RetryAfter(Clock::duration delay) {
  SetAlarm(stream_, Clock::now() + delay);
  return false;
}

bool Execution::Yield() {
  stream_.Wake();
  return false;
}

bool Execution::Fail(Failure failure) {
  failure_ = std::move(failure);
  return true;
}

bool Execution::ContinueWith(std::span<const TaskPtr> tasks) {
  continuation_.insert(continuation_.end(), tasks.rbegin(), tasks.rend());
  return true;
}

void Execution::Reset() {
  if (trace_) trace_->EndTask();
  progress = 0;
  state.reset();
  deadline_.reset();
  failure_.reset();
  launch_.reset();
  races_.reset();
}

}  // namespace foothill::stream
