// Calls that streams hand to a host thread, since the user's code may block and a task may not.
#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "runtime/base/locks.h"
#include "runtime/stream/doorbell.h"
#include "runtime/stream/task.h"

namespace foothill::stream {

// Thread-safe. Use std::make_shared. The child of a fork does not make the parent's calls.
class HostQueue : public std::enable_shared_from_this<HostQueue> {
 public:
  enum class Server {
    kOwnThread,  // Started by the first call, and ended by Close.
    kUser,       // A thread of the user's calls ServeOne.
  };

  explicit HostQueue(Server server) : server_(server) {}

  // False once closed.
  bool Push(std::function<void()> call);

  // Waits for a call and makes it. False at the deadline, or when closed and empty.
  bool ServeOne(Clock::time_point deadline);

  void Close();

 private:
  const Server server_;
  Doorbell doorbell_;

  // Under Lock::kStreams.
  std::deque<std::function<void()>> calls_;
  uint32_t fork_count_ = ForkCount();
  bool has_thread_ = false;
  bool closed_ = false;
};

// A task that has `queue` make the call. If `holds_stream`, the task lasts until the call returns,
// and a call that has not begun is discarded with the task.
TaskPtr MakeHostCall(std::shared_ptr<HostQueue> queue, std::function<void()> call,
                     bool holds_stream);

}  // namespace foothill::stream
