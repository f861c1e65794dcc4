// Events and notifies.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "acl_compat/acl/streams.h"
#include "runtime/stream/signal.h"

namespace foothill::acl {

struct Node;

// A task that has been submitted.
struct Submission {
  std::shared_ptr<stream::Stream> queue;
  uint64_t position = 0;
};

struct Event {
  // By the function that created it.
  enum class Kind { kPlain, kWithFlag, kEx };

  Device& device;
  const Kind kind;
  const uint32_t flags;
  // Set by each record and cleared by each reset. Only kWithFlag events that can be waited for have
  // one; a wait for any other is bound to the latest record.
  const std::shared_ptr<stream::Signal> flag;

  // Under Lock::kInterface.
  std::optional<uint32_t> id = {};  // Without a flag, taken only when the user asks for it.
  std::shared_ptr<stream::Event> record = {};  // The latest.
  Submission recorded = {};
  std::vector<Submission> waits = {};
  std::weak_ptr<Node> recorded_in_model = {};  // Unless a later record was outside any model.
};

inline constexpr HandleTable<Event> kEvents("event");

// For a time-out in seconds, where 0 means none.
inline stream::Clock::duration WaitLimit(uint32_t seconds) {
  return seconds == 0 ? stream::kForever : std::chrono::seconds(seconds);
}

}  // namespace foothill::acl
