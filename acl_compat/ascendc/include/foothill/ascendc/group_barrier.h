// GroupBarrier: one group of vector cores waits until every core of another has arrived.
#pragma once

#include "foothill/ascendc/flags.h"
#include "foothill/ascendc/polled_sync.h"

namespace AscendC {

enum class PipeMode : uint8_t { SCALAR_MODE, MTE3_MODE, MAX };

// The workspace must start at zero. It counts the arrivals and the finished waits of all rounds.
template <PipeMode kMode>
class GroupBarrier {
  static_assert(kMode == PipeMode::MTE3_MODE, "a GroupBarrier signals only from MTE3");

 public:
  GroupBarrier(uint8_t* workspace, uint32_t arriving, uint32_t waiting)
      : workspace_{foothill::abi::Space::kGlobal, reinterpret_cast<uint64_t>(workspace)},
        arrivals_{0, arriving},
        waits_{kLineBytes / 8 / sizeof(uint32_t), waiting} {
    if (foothill::ascendc::OnCubeCore()) return;
    const int64_t cores = GetBlockNum() * GetTaskRatio();
    if (arriving == 0 || waiting == 0 || arriving > cores || waiting > cores) {
      foothill::abi::Fail("GroupBarrier", foothill::abi::Fault::kBadArgument,
                          "the groups have %u and %u cores, and each must have from 1 to %ld",
                          arriving, waiting, cores);
    }
    foothill::abi::CheckRange("GroupBarrier", workspace_, GetWorkspaceLen(), kLineBytes);
  }

  // Takes effect after the core's copies out, and once all waits of the last round are over.
  void Arrive(uint32_t index) { Step("Arrive", index, arrivals_, waits_, 0); }
  void Wait(uint32_t index) { Step("Wait", index, waits_, arrivals_, 1); }

  uint64_t GetWorkspaceLen() const {
    return uint64_t{kLineBytes} * Std::max(arrivals_.cores, waits_.cores);
  }

 private:
  static constexpr uint32_t kLineBytes = 512;

  struct Group {
    uint32_t word;
    uint32_t cores;
    uint32_t rounds = 0;  // That this core has made as one of the group.
  };

  // Waits until `other` is `lead` rounds ahead, and counts this core's round.
  void Step(const char* call, uint32_t index, Group& own, const Group& other, uint32_t lead) {
    if (foothill::ascendc::OnCubeCore()) return;
    if (index >= own.cores) {
      foothill::abi::Fail(call, foothill::abi::Fault::kBadArgument,
                          "the index is %u, and the group has %u cores", index, own.cores);
    }
    const auto counter = [&](const Group& group, bool write) {
      return foothill::cce::UncachedWord(
          call, reinterpret_cast<uint32_t*>(workspace_.value) + group.word, write);
    };
    const uint32_t needed = (own.rounds++ + lead) * other.cores;
    while (__atomic_load_n(counter(other, false), __ATOMIC_ACQUIRE) < needed) {
      foothill::abi::Yield();
    }
    foothill::ascendc::OrderPipes(call, foothill::abi::Pipe::kMte3, foothill::abi::Pipe::kScalar);
    foothill::abi::Acquire(call, counter(other, false));
    foothill::abi::Release(call, counter(own, false));
    __atomic_fetch_add(counter(own, true), 1, __ATOMIC_RELEASE);
  }

  foothill::abi::Address workspace_;
  Group arrivals_;
  Group waits_;
};

}  // namespace AscendC
