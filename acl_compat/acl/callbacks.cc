#include "acl_compat/acl/callbacks.h"

#include <pthread.h>

#include <map>
#include <set>

#include "acl_compat/acl/streams.h"
#include "runtime/base/locks.h"
#include "runtime/stream/host_queue.h"

namespace foothill::acl {
namespace {

using stream::HostQueue;

constexpr size_t kMostThreads = 1024;

// Which of the user's threads serves each stream, for one kind of call. Under Lock::kInterface.
class Subscriptions {
 public:
  void Add(uint64_t thread_id, const Stream& stream) {
    if (thread_of_.contains(stream.handle)) {
      Refuse(ACL_ERROR_RT_STREAM_SUBSCRIBE, "a thread already serves stream %d", stream.id);
    }
    if (threads_.size() == kMostThreads && !threads_.contains(thread_id)) {
      Refuse(ACL_ERROR_RT_THREAD_SUBSCRIBE, "%d threads are subscribed already", kMostThreads);
    }
    const int device = stream.context->device.id;
    Thread& thread = threads_.try_emplace(thread_id, Thread{device}).first->second;
    if (thread.device != device) {
      Refuse(ACL_ERROR_RT_THREAD_SUBSCRIBE, "the thread serves streams of device %d",
             thread.device);
    }
    ++thread.streams;
    thread_of_.emplace(stream.handle, thread_id);
  }

  // Ends the thread's wait if this was its last stream.
  void Remove(const Stream& stream) {
    const auto subscription = thread_of_.extract(stream.handle);
    if (subscription.empty()) return;
    Thread& thread = threads_.at(subscription.mapped());
    if (--thread.streams > 0) return;
    thread.queue->Close();
    threads_.erase(subscription.mapped());
  }

  // Null without a subscription.
  std::shared_ptr<HostQueue> QueueOf(uint64_t thread_id) const {
    const auto thread = threads_.find(thread_id);
    return thread == threads_.end() ? nullptr : thread->second.queue;
  }
  std::shared_ptr<HostQueue> QueueOf(const Stream& stream) const {
    const auto subscription = thread_of_.find(stream.handle);
    return subscription == thread_of_.end() ? nullptr : QueueOf(subscription->second);
  }

 private:
  struct Thread {
    int device;
    int streams = 0;
    std::shared_ptr<HostQueue> queue = std::make_shared<HostQueue>(HostQueue::Server::kUser);
  };

  std::map<uint64_t, Thread> threads_;
  std::map<aclrtStream, uint64_t> thread_of_;
};

struct Subscribers {
  Subscriptions reports;
  Subscriptions host_functions;
  std::set<aclrtStream> served_by_context;
  const uint32_t fork_count = ForkCount();
};

// Under Lock::kInterface. The child of a fork starts afresh, as it lacks the subscribed threads.
Subscribers& TheSubscribers() {
  static Subscribers* state = nullptr;
  if (state == nullptr || state->fork_count != ForkCount()) state = new Subscribers;
  return *state;
}

thread_local const stream::Stream* held_queue = nullptr;

// `context`, if any, becomes that of the thread that makes the call.
void SubmitCall(Stream& stream, std::shared_ptr<HostQueue> server, void (*function)(void*),
                void* argument, bool blocks, aclrtContext context = nullptr) {
  const auto call = [=, queue = blocks ? stream.queue.get() : nullptr] {
    if (context != nullptr) aclrtSetCurrentContext(context);
    const stream::Stream* outer = std::exchange(held_queue, queue);
    function(argument);
    held_queue = outer;
  };
  Submit(stream, MakeHostCall(std::move(server), call, blocks));
}

using SubscriptionKind = Subscriptions Subscribers::*;

void Subscribe(SubscriptionKind kind, uint64_t thread_id, aclrtStream handle) {
  const std::shared_ptr<Stream> stream = AnyStream(handle);
  const auto lock = Hold(Lock::kInterface);
  if (TheSubscribers().served_by_context.contains(stream->handle)) {
    Refuse(ACL_ERROR_RT_STREAM_SUBSCRIBE, "aclrtLaunchHostFunc has its own thread serve stream %d",
           stream->id);
  }
  (TheSubscribers().*kind).Add(thread_id, *stream);
}

void Unsubscribe(SubscriptionKind kind, uint64_t thread_id, aclrtStream handle) {
  const std::shared_ptr<Stream> stream = AnyStream(handle);
  const auto lock = Hold(Lock::kInterface);
  Subscriptions& subscriptions = TheSubscribers().*kind;
  const std::shared_ptr<HostQueue> queue = subscriptions.QueueOf(thread_id);
  if (queue == nullptr) Refuse(ACL_ERROR_RT_THREAD_SUBSCRIBE, "the thread serves no stream");
  if (queue != subscriptions.QueueOf(*stream)) {
    Refuse(ACL_ERROR_RT_STREAM_SUBSCRIBE, "the thread does not serve stream %d", stream->id);
  }
  subscriptions.Remove(*stream);
}

void Serve(SubscriptionKind kind, int32_t timeout) {
  if (timeout != -1) CheckRange("timeout", timeout, 1, INT32_MAX, ACL_ERROR_INVALID_PARAM);
  auto lock = Hold(Lock::kInterface);
  const std::shared_ptr<HostQueue> queue = (TheSubscribers().*kind).QueueOf(pthread_self());
  lock.unlock();
  if (queue == nullptr) Refuse(ACL_ERROR_RT_THREAD_SUBSCRIBE, "this thread serves no stream");
  if (!queue->ServeOne(SyncDeadline(timeout))) {
    Refuse(ACL_ERROR_RT_REPORT_TIMEOUT, "no callback arrived");
  }
}

}  // namespace

void CheckNotHolding(const stream::Stream& queue) {
  if (held_queue == &queue) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "a callback cannot wait for the stream that it holds up");
  }
}

void ForgetSubscriptions(const Stream& stream) {
  const auto lock = Hold(Lock::kInterface);
  Subscribers& state = TheSubscribers();
  state.reports.Remove(stream);
  state.host_functions.Remove(stream);
  state.served_by_context.erase(stream.handle);
}

}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtSubscribeReport(uint64_t threadId, aclrtStream stream) {
  return Call(__func__, [&] { Subscribe(&Subscribers::reports, threadId, stream); });
}

aclError aclrtUnSubscribeReport(uint64_t threadId, aclrtStream stream) {
  return Call(__func__, [&] { Unsubscribe(&Subscribers::reports, threadId, stream); });
}

aclError aclrtProcessReport(int32_t timeout) {
  return Call(__func__, [&] { Serve(&Subscribers::reports, timeout); });
}

aclError aclrtSubscribeHostFunc(uint64_t hostFuncThreadId, aclrtStream exeStream) {
  return Call(__func__,
              [&] { Subscribe(&Subscribers::host_functions, hostFuncThreadId, exeStream); });
}

aclError aclrtUnSubscribeHostFunc(uint64_t hostFuncThreadId, aclrtStream exeStream) {
  return Call(__func__,
              [&] { Unsubscribe(&Subscribers::host_functions, hostFuncThreadId, exeStream); });
}

aclError aclrtProcessHostFunc(int32_t timeout) {
  return Call(__func__, [&] { Serve(&Subscribers::host_functions, timeout); });
}

aclError aclrtLaunchCallback(aclrtCallback fn, void* userData, aclrtCallbackBlockType blockType,
                             aclrtStream stream) {
  return Call(__func__, [&] {
    CheckRange("blockType", blockType, ACL_CALLBACK_NO_BLOCK, ACL_CALLBACK_BLOCK,
               ACL_ERROR_INVALID_PARAM);
    if (fn == nullptr) Refuse(ACL_ERROR_RT_PARAM_INVALID, "fn is null");
    const std::shared_ptr<Stream> target = OwnStream(stream);
    auto lock = Hold(Lock::kInterface);
    const std::shared_ptr<HostQueue> queue = TheSubscribers().reports.QueueOf(*target);
    lock.unlock();
    if (queue == nullptr) {
      Refuse(ACL_ERROR_RT_STREAM_NO_CB_REG, "no thread serves stream %d; call aclrtSubscribeReport",
             target->id);
    }
    SubmitCall(*target, queue, fn, userData, blockType == ACL_CALLBACK_BLOCK);
  });
}

aclError aclrtLaunchHostFunc(aclrtStream stream, aclrtHostFunc fn, void* args) {
  return Call(__func__, [&] {
    if (fn == nullptr) Refuse(ACL_ERROR_RT_PARAM_INVALID, "fn is null");
    const std::shared_ptr<Stream> target = OwnStream(stream);
    auto lock = Hold(Lock::kInterface);
    std::shared_ptr<HostQueue> queue = TheSubscribers().host_functions.QueueOf(*target);
    aclrtContext context = nullptr;
    if (queue == nullptr) {
      if (TheSubscribers().reports.QueueOf(*target) != nullptr) {
        Refuse(ACL_ERROR_RT_STREAM_SUBSCRIBE,
               "stream %d has been given to aclrtSubscribeReport; use aclrtLaunchCallback",
               target->id);
      }
      TheSubscribers().served_by_context.insert(target->handle);
      queue = target->context->host_functions;
      context = target->context->handle;
    }
    lock.unlock();
    SubmitCall(*target, queue, fn, args, /*blocks=*/true, context);
  });
}
