#include "runtime/check/races/stream_order.h"

#include <algorithm>

#include "runtime/base/locks.h"
#include "runtime/base/settings.h"
#include "runtime/check/races/stream_races.h"
#include "runtime/memory/regions.h"

namespace foothill::check {
namespace {

using Numbers = std::array<uint64_t, kStreamLanes>;

constexpr int kHostLane = 0;
// Each lane remembers its latest operations, up to these limits.
constexpr size_t kMostOperations = 128;
constexpr size_t kMostTouches = 1 << 14;
// No more tasks can be unfinished in a stream.
constexpr size_t kMostPast = 2048;

thread_local StreamOrder* acting = nullptr;

bool IsChecked() { return GetSettings().check != CheckMode::kOff; }

uint64_t NumberOf(const StreamClock& clock, int lane) {
  return clock != nullptr ? (*clock)[lane] : 0;
}

void Join(StreamClock& into, const StreamClock& from) {
  if (from == nullptr || from == into) return;
  Numbers joined = *from;
  for (int lane = 0; lane < kStreamLanes; ++lane)
    joined[lane] = std::max(joined[lane], NumberOf(into, lane));
  if (joined == *from) {
    into = from;
  } else if (joined != *into) {
    into = std::make_shared<const Numbers>(joined);
  }
}

}  // namespace

// What the process remembers, under Lock::kChecks. The functions that take the lock release it.
class Ledger {
 public:
  static Ledger& Get() {
    static auto& ledger = *new Ledger;
    return ledger;
  }

  // The next lane in turn among the least used, so that a new stream seldom follows an old one.
  int TakeLane() {
    int best = 0;
    for (int step = 0; step < kStreamLanes - 1; ++step) {
      const int lane = 1 + (last_lane_ + step) % (kStreamLanes - 1);
      if (best == 0 || lanes_[lane].streams < lanes_[best].streams) best = lane;
    }
    ++lanes_[best].streams;
    return last_lane_ = best;
  }
  void ReturnLane(int lane) { --lanes_[lane].streams; }

  uint64_t Advance(StreamClock& clock, int lane) {
    auto numbers = std::make_shared<Numbers>(clock != nullptr ? *clock : Numbers{});
    (*numbers)[lane] = ++last_number_;
    clock = std::move(numbers);
    return last_number_;
  }

  // What a stream that has seen everything knows.
  StreamClock Everything() const {
    Numbers numbers;
    numbers.fill(last_number_);
    return std::make_shared<const Numbers>(numbers);
  }

  // Whether a stream has work that the host has not seen end.
  bool HostIsBehind() const { return unfinished_tasks > 0 || remembered_ > 0; }

  // `stream` is null for the host.
  void Record(std::unique_lock<std::mutex> lock, StreamOrder* stream, Operation operation) {
    StreamClock& clock = stream != nullptr ? stream->clock_ : host;
    const int own_lane = stream != nullptr ? stream->lane_ : kHostLane;
    const auto own = std::make_shared<Kept>(
        Advance(clock, own_lane), std::move(operation),
        stream != nullptr ? stream->weak_from_this() : std::weak_ptr<StreamOrder>());
    std::vector<std::pair<std::shared_ptr<Kept>, std::vector<Race>>> rivals;
    for (int lane = 0; lane < kStreamLanes; ++lane) {
      const auto& operations = lanes_[lane].operations;
      for (auto other = operations.rbegin();
           other != operations.rend() && (*other)->number > (*clock)[lane]; ++other) {
        std::vector<Race> races = Operation::Compare(own->operation, (*other)->operation);
        if (!races.empty()) rivals.emplace_back(*other, std::move(races));
      }
    }
    Remember(lanes_[own_lane], own);
    lock.unlock();
    for (const auto& [other, races] : rivals) {
      for (const Race& race : races)
        Convict(stream != nullptr ? *own : *other, report::Publish(Operation::Describe(race)));
    }
  }

  void TellHost(std::unique_lock<std::mutex> lock, const StreamClock& clock) {
    Join(host, clock);
    std::vector<std::function<void()>> due;
    for (int index = 0; index < kStreamLanes && remembered_ + awaited_ > 0; ++index) {
      Lane& lane = lanes_[index];
      const uint64_t known = NumberOf(host, index);
      // A task that was submitted earlier may not know as much.
      while (unfinished_tasks == 0 && !lane.operations.empty() &&
             lane.operations.front()->number <= known)
        Forget(lane);
      for (; !lane.callbacks.empty() && lane.callbacks.front().first <= known; --awaited_) {
        due.push_back(std::move(lane.callbacks.front().second));
        lane.callbacks.pop_front();
      }
    }
    lock.unlock();
    for (const auto& callback : due) callback();
  }

  void AwaitHost(StreamOrder& stream, std::function<void()> callback) {
    lanes_[stream.lane_].callbacks.emplace_back(Advance(stream.clock_, stream.lane_),
                                                std::move(callback));
    ++awaited_;
  }

  StreamClock host;
  uint64_t unfinished_tasks = 0;

 private:
  using Race = Operation::Race;

  struct Kept {
    Kept(uint64_t number, Operation operation, std::weak_ptr<StreamOrder> stream)
        : number(number), operation(std::move(operation)), stream(std::move(stream)) {}

    uint64_t number;
    Operation operation;
    std::weak_ptr<StreamOrder> stream;
  };

  struct Lane {
    int streams = 0;
    size_t touches = 0;
    std::deque<std::shared_ptr<Kept>> operations;
    std::deque<std::pair<uint64_t, std::function<void()>>> callbacks;
  };

  void Remember(Lane& lane, const std::shared_ptr<Kept>& kept) {
    while (lane.operations.size() >= kMostOperations || lane.touches > kMostTouches) Forget(lane);
    lane.touches += kept->operation.size();
    lane.operations.push_back(kept);
    ++remembered_;
  }

  void Forget(Lane& lane) {
    lane.touches -= lane.operations.front()->operation.size();
    lane.operations.pop_front();
    --remembered_;
  }

  static void Convict(const Kept& kept, std::string message) {
    if (const std::shared_ptr<StreamOrder> stream = kept.stream.lock()) {
      stream->Convict({std::move(message), kept.operation.uses_cube()});
    }
  }

  std::array<Lane, kStreamLanes> lanes_;
  int last_lane_ = kHostLane;
  uint64_t last_number_ = 0;
  size_t remembered_ = 0;
  size_t awaited_ = 0;
};

namespace {

void NoteOnHost(Operation::Kind kind, const char* call, std::span<const Operand> operands) {
  if (const auto lock = Hold(Lock::kChecks); !Ledger::Get().HostIsBehind()) return;
  const std::vector<Operand> global = InGlobalMemory(operands);
  if (global.empty()) return;
  Operation operation(kind, 0);
  const CallSite* site = Intern(report::HostSite(call));
  for (const Operand& operand : global) operation.Add(operand.footprint, operand.use, site);
  Ledger::Get().Record(Hold(Lock::kChecks), nullptr, std::move(operation));
}

}  // namespace

void Announce(StreamClock& clock) {
  if (!IsChecked()) return;
  const auto lock = Hold(Lock::kChecks);
  Join(clock, acting != nullptr ? acting->clock_ : Ledger::Get().host);
}

std::vector<Operand> InGlobalMemory(std::span<const Operand> operands) {
  std::vector<Operand> global;
  for (const Operand& operand : operands) {
    if (memory::FindRegion(operand.footprint.start())) global.push_back(operand);
  }
  return global;
}

void NoteHostTransfer(const char* call, std::span<const Operand> operands) {
  if (IsChecked()) NoteOnHost(Operation::Kind::kHostTransfer, call, operands);
}

void NoteFree(const char* call, const void* allocation) {
  if (!IsChecked()) return;
  const auto begin = reinterpret_cast<uint64_t>(allocation);
  const std::optional<memory::Region> region = memory::FindRegion(begin);
  if (!region || region->begin != begin) return;
  const Operand all{Footprint({abi::Space::kGlobal, begin}, region->end - begin), Use::kWrite};
  NoteOnHost(Operation::Kind::kFree, call, {&all, 1});
}

std::shared_ptr<StreamOrder> StreamOrder::Create(int stream_id) {
  return IsChecked() ? std::make_shared<StreamOrder>(stream_id) : nullptr;
}

StreamOrder::StreamOrder(int stream_id) : stream_id_(stream_id) {
  const auto lock = Hold(Lock::kChecks);
  lane_ = Ledger::Get().TakeLane();
}

StreamOrder::~StreamOrder() {
  const auto lock = Hold(Lock::kChecks);
  Ledger::Get().ReturnLane(lane_);
}

StreamClock StreamOrder::Submit() {
  const auto lock = Hold(Lock::kChecks);
  ++Ledger::Get().unfinished_tasks;
  return acting != nullptr ? acting->clock_ : Ledger::Get().host;
}

bool StreamOrder::Run(const StreamClock& submitted_after, absl::FunctionRef<bool()> task) {
  if (submitted_after != last_submitted_after_) Learn(last_submitted_after_ = submitted_after);
  StreamOrder* const before = std::exchange(acting, this);
  const bool over = task();
  acting = before;
  return over;
}

void StreamOrder::EndTask(uint64_t position) {
  const auto lock = Hold(Lock::kChecks);
  --Ledger::Get().unfinished_tasks;
  if (past_.empty() || past_.back().second != clock_) past_.emplace_back(position, clock_);
  // The oldest position then tells the host a little more than it should.
  if (past_.size() > kMostPast) {
    past_[1].first = past_[0].first;
    past_.pop_front();
  }
}

void StreamOrder::TellHost(uint64_t position) {
  auto lock = Hold(Lock::kChecks);
  StreamClock passed;
  for (; !past_.empty() && past_.front().first <= position; past_.pop_front())
    passed = std::move(past_.front().second);
  Ledger::Get().TellHost(std::move(lock), passed);
}

void StreamOrder::Convict(Verdict verdict) {
  if (verdict.message.empty() || GetSettings().check != CheckMode::kError) return;
  const auto lock = Hold(Lock::kChecks);
  if (!verdict_) verdict_ = std::move(verdict);
}

std::optional<StreamOrder::Verdict> StreamOrder::TakeVerdict() {
  const auto lock = Hold(Lock::kChecks);
  return std::exchange(verdict_, std::nullopt);
}

void StreamOrder::Learn(const StreamClock& clock) {
  const auto lock = Hold(Lock::kChecks);
  Join(clock_, clock);
}

void StreamOrder::LearnEverything() {
  const auto lock = Hold(Lock::kChecks);
  clock_ = Ledger::Get().Everything();
}

void StreamOrder::TellHost() { Ledger::Get().TellHost(Hold(Lock::kChecks), clock_); }

void StreamOrder::WhenHostKnows(std::function<void()> callback) {
  const auto lock = Hold(Lock::kChecks);
  Ledger::Get().AwaitHost(*this, std::move(callback));
}

void StreamOrder::NoteLaunch(const abi::LaunchRequest& request, const SweepIndex& sweeps) {
  if (sweeps.entries().empty()) return;
  Operation operation(request, sweeps, stream_id_);
  Ledger::Get().Record(Hold(Lock::kChecks), this, std::move(operation));
}

void StreamOrder::NoteTransfer(const CallSite* site, std::span<const Operand> operands) {
  Operation operation(Operation::Kind::kTransfer, stream_id_);
  for (const Operand& operand : operands) operation.Add(operand.footprint, operand.use, site);
  Ledger::Get().Record(Hold(Lock::kChecks), this, std::move(operation));
}

}  // namespace foothill::check
