// Streams as ACL presents them, and the one way in which work enters them.
#pragma once

#include <atomic>
#include <memory>

#include "acl_compat/acl/contexts.h"
#include "runtime/stream/stream.h"

namespace foothill::acl {

struct Lane;
struct TaskUpdate;

struct Stream {
  const aclrtStream handle;
  const std::shared_ptr<Context> context;
  const int id;
  const uint32_t flags;
  const bool saturates;
  const std::shared_ptr<stream::Stream> queue;

  // For MarkUnsettled: the submissions begun, and whether the context is sure to list the stream.
  std::atomic<uint64_t> submissions = 0;
  std::atomic<bool> unsettled = false;

  std::atomic<uint32_t> priority = 0;
  std::atomic<uint32_t> detects_overflow = 0;
  std::atomic<uint32_t> user_tag = 0;
  std::atomic<uint32_t> caches_op_info = 0;

  // Whether its tasks go into a model: see models/recording.h.
  std::atomic<bool> diverts = (flags & ACL_STREAM_PERSISTENT) != 0;

  // Under Lock::kInterface.
  CoreLimits core_limits = {};
  std::shared_ptr<Lane> lane = nullptr;
  std::shared_ptr<TaskUpdate> update = nullptr;
};

// Null means the current context's default stream. Both refuse a handle that is not live; OwnStream
// also refuses a stream of another context than the current one.
std::shared_ptr<Stream> AnyStream(aclrtStream handle);
std::shared_ptr<Stream> OwnStream(aclrtStream handle);

// Null unless the handle is live.
std::shared_ptr<Stream> FindStream(aclrtStream handle);

// Queues the task and returns its position. Blocks while the stream is full, and refuses once the
// context is known to have stopped.
uint64_t Submit(Stream& stream, stream::TaskPtr task);

// Waits until the stream has passed `position`, then refuses with a failure or abort up to there.
void SynchronizeUpTo(stream::Stream& queue, uint64_t position, stream::Clock::time_point deadline,
                     aclError timeout_code);
void SynchronizeStream(Stream& stream,
                       stream::Clock::time_point deadline = stream::Clock::time_point::max());

// The same without waiting. It refuses only if the context has stopped.
bool HasPassed(stream::Stream& queue, uint64_t position);

// For a time-out in milliseconds, where -1 means none. Refuses 0 and anything below -1.
stream::Clock::time_point SyncDeadline(int32_t milliseconds);

// For contexts. Call AddStream with Lock::kInterface, and the other two without it. RemoveStream
// discards unfinished work.
std::shared_ptr<Stream> AddStream(const std::shared_ptr<Context>& context, aclrtStream handle,
                                  uint32_t priority, uint32_t flags);
void AnnounceStream(const Stream& stream);
void RemoveStream(Stream& stream);

inline constexpr uint32_t kLeastPriority = 7;

}  // namespace foothill::acl
