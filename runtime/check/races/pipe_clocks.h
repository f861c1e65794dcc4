// Vector clocks for the pipes of one core: how much of each other's work they know to be done.
//
// A pipe's work is counted in epochs, from 1. An epoch ends whenever something can wait for it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "runtime/core/observer.h"

namespace foothill::check {

constexpr int Index(abi::Pipe pipe) { return static_cast<int>(pipe); }

// For each pipe, the last of its epochs that has finished.
using PipeClock = std::array<uint64_t, abi::kPipeCount>;

inline void Join(PipeClock& into, const PipeClock& from) {
#pragma GCC unroll 8
  for (int pipe = 0; pipe < abi::kPipeCount; ++pipe) into[pipe] = std::max(into[pipe], from[pipe]);
}

class PipeClocks {
 public:
  PipeClocks() { Reset(); }

  void Reset() {
    clocks_ = {};
    epochs_.fill(1);
    mutexes_.clear();
    for (const uint16_t flag : used_flags_) flags_[flag].Clear();
    used_flags_.clear();
  }

  // What an instruction that is issued to `pipe` now belongs to, and what it comes after.
  uint64_t epoch(abi::Pipe pipe) const { return epochs_[Index(pipe)]; }
  const PipeClock& known(abi::Pipe pipe) const { return clocks_[Index(pipe)]; }

  // What is done once `pipe` has finished all that was issued to it. A pipe starts its instructions
  // in order, so it learns this itself. The scalar pipe does not: what it knows reaches every pipe,
  // and its loads and stores need a flag for each.
  PipeClock Finish(abi::Pipe pipe) {
    PipeClock done = known(pipe);
    done[Index(pipe)] = epochs_[Index(pipe)]++;
    if (pipe != abi::Pipe::kScalar) clocks_[Index(pipe)][Index(pipe)] = done[Index(pipe)];
    return done;
  }

  // The scalar pipe issues everything, so what holds it holds every pipe's later work.
  void Learn(abi::Pipe pipe, const PipeClock& done) {
    if (pipe != abi::Pipe::kScalar) return Join(clocks_[Index(pipe)], done);
    for (PipeClock& clock : clocks_) Join(clock, done);
  }

  void Order(abi::Pipe from, abi::Pipe to) { Learn(to, Finish(from)); }

  void Barrier(abi::Pipe pipe) {
    if (pipe != abi::Pipe::kAll) return Order(pipe, pipe);
    clocks_.fill(epochs_);
    for (uint64_t& epoch : epochs_) ++epoch;
  }

  void SetFlag(abi::Pipe from, abi::Pipe to, uint32_t id) {
    const int flag = FlagIndex(from, to, id);
    if (!std::exchange(flags_[flag].used, true)) used_flags_.push_back(flag);
    flags_[flag].sets.push_back(Finish(from));
  }

  void WaitFlag(abi::Pipe from, abi::Pipe to, uint32_t id) {
    Flag& flag = flags_[FlagIndex(from, to, id)];
    Learn(to, flag.sets[flag.taken++]);
    if (2 * flag.taken < flag.sets.size()) return;
    flag.sets.erase(flag.sets.begin(), flag.sets.begin() + std::exchange(flag.taken, 0));
  }

  void Lock(abi::Pipe pipe, uint32_t id) { Learn(pipe, MutexAt(id)); }
  void Unlock(abi::Pipe pipe, uint32_t id) { Join(MutexAt(id), Finish(pipe)); }

 private:
  struct Flag {
    void Clear() {
      sets.clear();
      taken = 0;
      used = false;
    }

    std::vector<PipeClock> sets;  // Oldest first.
    uint32_t taken = 0;           // How many of them waits have had.
    bool used = false;
  };

  static int FlagIndex(abi::Pipe from, abi::Pipe to, uint32_t id) {
    return (Index(from) * abi::kPipeCount + Index(to)) * kAllFlagIds + id;
  }

  PipeClock& MutexAt(uint32_t id) {
    if (id >= mutexes_.size()) mutexes_.resize(id + 1);
    return mutexes_[id];
  }

  std::array<PipeClock, abi::kPipeCount> clocks_;
  PipeClock epochs_;
  std::array<Flag, abi::kPipeCount * abi::kPipeCount * kAllFlagIds> flags_;
  std::vector<uint16_t> used_flags_;
  std::vector<PipeClock> mutexes_;
};

}  // namespace foothill::check
