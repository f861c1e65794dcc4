// Compares what two launches, copies or frees do to global memory.
#pragma once

#include <string>
#include <vector>

#include "runtime/check/races/core_races.h"
#include "runtime/report/finding.h"

namespace foothill::check {

// Something that a stream, or the host, does.
class Operation {
 public:
  enum class Kind { kLaunch, kTransfer, kHostTransfer, kFree };

  // With no operands yet.
  Operation(Kind kind, int stream_id) : kind_(kind), stream_id_(stream_id) {}
  Operation(const abi::LaunchRequest& request, const SweepIndex& sweeps, int stream_id);

  void Add(const Footprint& footprint, Use use, const CallSite* site, uint32_t core = 0) {
    touches_.push_back({footprint, use, core, site});
  }

  size_t size() const { return touches_.size(); }
  bool uses_cube() const { return layout_.cube_cores > 0; }

  struct Touch {
    Footprint footprint;
    Use use;
    uint32_t core;
    const CallSite* site;
  };

  struct Party {
    const Operation* operation;
    const Touch* touch;

    // The host, or else the reader, is named first.
    auto rank() const {
      return std::tuple(!operation->on_host(), Writes(touch->use), operation->stream_id_);
    }
  };

  struct Race {
    Party first;
    Party second;
    ByteRange bytes;
  };

  // The races of two operations that nothing orders, one for each pair of sites.
  static std::vector<Race> Compare(Operation& a, Operation& b);
  static Finding Describe(const Race& race);

 private:
  bool on_host() const { return kind_ == Kind::kHostTransfer || kind_ == Kind::kFree; }
  void Summarise();
  std::string Name(const Touch& touch) const;

  Kind kind_;
  int stream_id_;
  Layout layout_ = {};
  std::string kernel_name_;  // May be empty.
  const void* kernel_function_ = nullptr;
  std::vector<Touch> touches_;
  // Sorted and disjoint, and made on first use: most operations are ordered with all others.
  std::vector<ByteRange> touched_;
  std::vector<ByteRange> written_;
};

}  // namespace foothill::check
