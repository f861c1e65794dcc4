#include "runtime/stream/alarms.h"

#include <csignal>
#include <optional>
#include <thread>
#include <utility>

#include "absl/container/btree_set.h"
#include "absl/container/flat_hash_map.h"
#include "runtime/base/locks.h"
#include "runtime/stream/doorbell.h"
#include "runtime/stream/stream.h"

namespace foothill::stream {
namespace {

// Under Lock::kStreams.
struct Alarms {
  absl::flat_hash_map<Stream*, Clock::time_point> by_stream;
  absl::btree_set<std::pair<Clock::time_point, Stream*>> by_time;
  std::optional<uint32_t> thread_fork_count;
  Clock::time_point thread_wakes_at;
  Doorbell doorbell;

  void Erase(Stream* stream) {
    if (const auto alarm = by_stream.extract(stream)) by_time.erase({alarm.mapped(), stream});
  }
};

Alarms& TheAlarms() {
  static Alarms& alarms = *new Alarms;
  return alarms;
}

[[noreturn]] void RingAlarms() {
  sigset_t signals;
  sigfillset(&signals);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  for (Alarms& alarms = TheAlarms();;) {
    auto lock = Hold(Lock::kStreams);
    const Clock::time_point next =
        alarms.by_time.empty() ? Clock::time_point::max() : alarms.by_time.begin()->first;
    alarms.thread_wakes_at = next;
    if (next > Clock::now()) {
      lock.unlock();
      alarms.doorbell.Sleep(next);
      continue;
    }
    Stream* due = alarms.by_time.begin()->second;
    const std::shared_ptr<Stream> stream = due->weak_from_this().lock();
    alarms.Erase(due);
    lock.unlock();
    if (stream != nullptr) stream->Wake();
  }
}

}  // namespace

void SetAlarm(Stream& stream, Clock::time_point time) {
  const auto lock = Hold(Lock::kStreams);
  Alarms& alarms = TheAlarms();
  if (std::exchange(alarms.thread_fork_count, ForkCount()) != ForkCount()) {
    std::thread(RingAlarms).detach();
  }
  const auto earlier = alarms.by_stream.find(&stream);
  if (earlier != alarms.by_stream.end() && earlier->second <= time) return;
  alarms.Erase(&stream);
  alarms.by_stream.emplace(&stream, time);
  alarms.by_time.emplace(time, &stream);
  if (time < alarms.thread_wakes_at) alarms.doorbell.Ring();
}

void CancelAlarm(Stream& stream) {
  const auto lock = Hold(Lock::kStreams);
  TheAlarms().Erase(&stream);
}

}  // namespace foothill::stream
