#include "acl_compat/acl/call.h"

#include <pthread.h>

#include <atomic>
#include <deque>
#include <new>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_join.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

constexpr size_t kMostMessages = 32;

struct Messages {
  std::deque<std::string> unread;  // Newest first.
  std::string last_read;
};

thread_local const char* current_call = nullptr;
thread_local aclError last_error = ACL_SUCCESS;
std::atomic<bool> messages_are_shared = false;

// Not a thread_local, which exit() destroys before the static destructors that may still call ACL.
Messages& ThreadMessages() {
  static const pthread_key_t key = [] {
    pthread_key_t key{};
    pthread_key_create(&key, [](void* messages) { delete static_cast<Messages*>(messages); });
    return key;
  }();
  if (pthread_getspecific(key) == nullptr) pthread_setspecific(key, new Messages);
  return *static_cast<Messages*>(pthread_getspecific(key));
}

// Under Lock::kHandles.
std::deque<std::string>& UnreadMessages() {
  static auto& shared = *new std::deque<std::string>;
  return messages_are_shared ? shared : ThreadMessages().unread;
}

aclError ReadLastError(const char* function, aclrtLastErrLevel level, bool clear) {
  if (level != ACL_RT_THREAD_LEVEL) {
    return RecordError(function, ACL_ERROR_INVALID_PARAM, "level is not ACL_RT_THREAD_LEVEL");
  }
  return clear ? std::exchange(last_error, ACL_SUCCESS) : last_error;
}

}  // namespace

const char* CurrentCall() { return current_call; }

aclError Call(const char* function, absl::FunctionRef<void()> body) {
  const absl::Cleanup leave = [outer = std::exchange(current_call, function)] {
    current_call = outer;
  };
  try {
    body();
    return ACL_SUCCESS;
  } catch (const Refusal& refusal) {
    return RecordError(function, refusal.code, refusal.message);
  } catch (const std::bad_alloc&) {
    return RecordError(function, ACL_ERROR_BAD_ALLOC, "the host is out of memory");
  } catch (const std::system_error& error) {
    return RecordError(function, ACL_ERROR_RT_RESOURCE_ALLOC_FAIL, error.what());
  }
}

aclError RecordError(const char* function, aclError code, const std::string& message) {
  if (code / 1000 % 100 == 7) last_error = code;
  std::string text = absl::StrFormat("%s: %s (error %d)", function, message, code);
  const auto lock = Hold(Lock::kHandles);
  std::deque<std::string>& unread = UnreadMessages();
  unread.push_front(std::move(text));
  if (unread.size() > kMostMessages) unread.pop_back();
  return code;
}

void ShareErrorMessages(bool shared) { messages_are_shared = shared; }

void CheckRange(const char* name, int64_t value, int64_t least, int64_t most, aclError code) {
  if (value < least || value > most) {
    Refuse(code, "%s is %d, outside %d to %d", name, value, least, most);
  }
}

}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

const char* aclGetRecentErrMsg() {
  const auto lock = Hold(Lock::kHandles);
  std::string& text = ThreadMessages().last_read;
  text = absl::StrJoin(std::exchange(UnreadMessages(), {}), "\n");
  return text.empty() ? nullptr : text.c_str();
}

aclError aclrtPeekAtLastError(aclrtLastErrLevel level) {
  return ReadLastError(__func__, level, /*clear=*/false);
}

aclError aclrtGetLastError(aclrtLastErrLevel level) {
  return ReadLastError(__func__, level, /*clear=*/true);
}
