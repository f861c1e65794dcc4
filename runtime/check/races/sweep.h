// A loop's accesses to global memory as one record, so that a kernel which streams through it
// leaves a few of them however long it runs.
#pragma once

#include <bit>
#include <optional>
#include <vector>

#include "runtime/check/races/sites.h"
#include "runtime/check/races/use.h"

namespace foothill::check {

// When each step of a sweep was made, on its pipe.
struct Epochs {
  uint64_t first;
  uint64_t step = 0;
};

// One operand of one call, made `count` times at even steps.
struct Sweep {
  // From step `from` on.
  Footprint Steps(uint64_t from = 0) const {
    const uint64_t lowest = stride < 0 ? count - 1 : from;
    return first.At(first.start() + lowest * stride).Repeat(count - from, std::abs(stride));
  }

  // The steps that come after epoch `known`. It may be empty.
  Footprint After(Epochs epochs, uint64_t known) const {
    if (known < epochs.first) return Steps();
    return Steps(epochs.step == 0 ? count
                                  : std::min(count, (known - epochs.first) / epochs.step + 1));
  }

  // Through the scalar pipe's cache, which writes back whole lines.
  bool stores_lines() const { return pipe == abi::Pipe::kScalar && use == Use::kWrite; }

  bool operator==(const Sweep&) const = default;

  const CallSite* site;
  abi::Pipe pipe;
  Use use;
  Footprint first;
  int64_t stride = 0;
  uint64_t count = 1;
};

// The sweeps of one core since it last handed them over.
class SweepLog {
 public:
  struct Entry {
    Sweep sweep;
    Epochs epochs;
    uint64_t stored;  // A digest of what it wrote, or 0 if that is not known.
  };

  void Clear() { entries_.clear(); }
  const std::vector<Entry>& entries() const { return entries_; }

  // `hint` belongs to the call's operand, and finds its latest sweep again.
  void Add(uint32_t& hint, const CallSite* site, abi::Pipe pipe, Use use,
           const Footprint& footprint, uint64_t epoch, uint64_t stored) {
    if (hint >= entries_.size() || !Continue(hint, site, pipe, use, footprint, epoch)) {
      hint = entries_.size();
      entries_.push_back({{site, pipe, use, footprint}, {epoch}, 0});
    }
    if (stored != 0) entries_[hint].stored = std::rotl(entries_[hint].stored, 7) + stored;
    latest_ = hint;
  }

 private:
  // What one core polls to learn of all the others is no larger.
  static constexpr uint64_t kMostPolledBytes = 4096;

  bool Continue(uint32_t index, const CallSite* site, abi::Pipe pipe, Use use,
                const Footprint& footprint, uint64_t epoch) {
    auto& [sweep, epochs, stored] = entries_[index];
    if (sweep.site != site || sweep.pipe != pipe || !footprint.HasShapeOf(sweep.first))
      return false;
    const uint64_t distance = footprint.start() - sweep.first.start();
    if (sweep.count == 1 && distance == 0) {
      // A core that reads the same bytes again, and nothing in between, is waiting for a change.
      if (use == Use::kRead && index == latest_ && footprint.extent() <= kMostPolledBytes &&
          !Writes(sweep.use)) {
        sweep.use = Use::kPoll;
      } else if (sweep.use != use) {
        return false;
      }
      epochs.first = epoch;
      return true;
    }
    if (sweep.use != use) return false;
    if (sweep.count == 1 && footprint.can_repeat()) {
      sweep.stride = static_cast<int64_t>(distance);
      epochs.step = epoch - epochs.first;
    }
    if (distance != sweep.count * sweep.stride || epoch != epochs.first + sweep.count * epochs.step)
      return false;
    ++sweep.count;
    return true;
  }

  std::vector<Entry> entries_;
  uint32_t latest_ = 0;
};

}  // namespace foothill::check
