// Vector clocks for streams and the host, and the races between what they leave unordered.
//
// The host counts as one thread, since the ways in which its threads order themselves are not seen.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/abi/launch.h"
#include "runtime/check/races/use.h"
#include "runtime/report/call_site.h"

namespace foothill::check {

class SweepIndex;

// The host has the first. Any more streams than there are lanes share one, which can hide a race.
inline constexpr int kStreamLanes = 64;

// For each lane, the number of its last operation that is known to be over. Null is all zeros.
using StreamClock = std::shared_ptr<const std::array<uint64_t, kStreamLanes>>;

// Adds to `clock` what the task that this thread is running comes after, or else the host.
void Announce(StreamClock& clock);

// One side of a copy or a fill.
struct Operand {
  Footprint footprint;
  Use use;
};

// Those that are in global memory. The others are the host's own affair.
std::vector<Operand> InGlobalMemory(std::span<const Operand> operands);

// The host is about to do these.
void NoteHostTransfer(const char* call, std::span<const Operand> operands);
void NoteFree(const char* call, const void* allocation);

// The order of one stream. Thread-safe.
class StreamOrder : public std::enable_shared_from_this<StreamOrder> {
 public:
  // Under FOOTHILL_CHECK=error, what a race makes of the stream's next synchronize.
  struct Verdict {
    std::string message;
    bool uses_cube;
  };

  // Null if nothing is checked.
  static std::shared_ptr<StreamOrder> Create(int stream_id);
  explicit StreamOrder(int stream_id);
  ~StreamOrder();

  // ---- For the stream. Every task is submitted and ended once.

  // Returns what the task comes after.
  StreamClock Submit();
  // Calls `task`, during which this thread acts for the stream.
  bool Run(const StreamClock& submitted_after, absl::FunctionRef<bool()> task);
  void EndTask(uint64_t position);
  // The host has seen the stream pass `position`.
  void TellHost(uint64_t position);
  // Does nothing for an empty message, or unless hazards are errors.
  void Convict(Verdict verdict);
  std::optional<Verdict> TakeVerdict();

  // ---- For the running task.

  void Learn(const StreamClock& clock);
  // For a wait whose cause cannot be told.
  void LearnEverything();
  // The task calls the host's code.
  void TellHost();
  // `callback` is called, with no lock held, when the host first learns that the task is over.
  void WhenHostKnows(std::function<void()> callback);

  void NoteLaunch(const abi::LaunchRequest& request, const SweepIndex& sweeps);
  void NoteTransfer(const CallSite* site, std::span<const Operand> operands);

 private:
  friend void Announce(StreamClock& clock);
  friend class Ledger;

  const int stream_id_;
  int lane_;

  // Under Lock::kChecks.
  StreamClock clock_;
  // What it has been after each task that changed it, since the host last caught up.
  std::deque<std::pair<uint64_t, StreamClock>> past_;
  std::optional<Verdict> verdict_;

  StreamClock last_submitted_after_;  // For the thread that runs the stream.
};

}  // namespace foothill::check
