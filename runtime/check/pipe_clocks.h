// Vector clocks for the pipes of one core: which of each other's instructions they know to be done.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "runtime/core/observer.h"

namespace foothill::check {

class PipeClocks {
 public:
  // For each pipe, how many of its instructions have finished.
  using Clock = std::array<uint64_t, abi::kPipeCount>;

  void Reset() {
    clocks_ = {};
    signalled_ = {};
    if (std::exchange(raised_count_, 0) == 0) return;
    for (std::vector<Clock>& queue : raised_) queue.clear();
  }

  // Starts an instruction, and returns what it comes after. The pipe's own entry is its number.
  const Clock& Issue(abi::Pipe pipe) {
    Clock& clock = AfterScalar(pipe);
    ++clock[Index(pipe)];
    return clock;
  }

  void SetFlag(abi::Pipe from, abi::Pipe to, uint32_t id) {
    QueueOf(from, to, id).push_back(AfterScalar(from));
    ++raised_count_;
  }

  void WaitFlag(abi::Pipe from, abi::Pipe to, uint32_t id) {
    std::vector<Clock>& queue = QueueOf(from, to, id);
    Join(clocks_[Index(to)], queue.front());
    queue.erase(queue.begin());
    --raised_count_;
  }

  // The scalar pipe, and so all that it issues from now on, waits for `pipe`.
  void Await(abi::Pipe pipe) {
    for (int other = 0; other < abi::kPipeCount; ++other) {
      if (pipe == abi::Pipe::kAll || other == Index(pipe)) Join(scalar(), clocks_[other]);
    }
  }

  // Another core may answer a signal, so a wait is taken to come after every signal sent before it.
  void SignalCores(abi::Pipe pipe) { Join(signalled_, clocks_[Index(pipe)]); }
  void WaitCores() { Join(scalar(), signalled_); }

 private:
  static int Index(abi::Pipe pipe) { return static_cast<int>(pipe); }

  static void Join(Clock& into, const Clock& from) {
    for (int pipe = 0; pipe < abi::kPipeCount; ++pipe)
      into[pipe] = std::max(into[pipe], from[pipe]);
  }

  Clock& scalar() { return clocks_[Index(abi::Pipe::kScalar)]; }

  // The scalar pipe issues everything, so every pipe knows what it knows.
  Clock& AfterScalar(abi::Pipe pipe) {
    Join(clocks_[Index(pipe)], scalar());
    return clocks_[Index(pipe)];
  }

  std::vector<Clock>& QueueOf(abi::Pipe from, abi::Pipe to, uint32_t id) {
    return raised_[(Index(from) * abi::kPipeCount + Index(to)) * kAllFlagIds + id];
  }

  std::array<Clock, abi::kPipeCount> clocks_ = {};
  Clock signalled_ = {};
  // The clock that each raised flag carries, oldest first.
  std::array<std::vector<Clock>, abi::kPipeCount * abi::kPipeCount * kAllFlagIds> raised_;
  uint64_t raised_count_ = 0;
};

}  // namespace foothill::check
