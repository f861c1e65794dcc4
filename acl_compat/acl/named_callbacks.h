#pragma once

#include <map>
#include <string>

#include "acl_compat/acl/call.h"
#include "runtime/base/locks.h"

namespace foothill::acl {

// The user's callbacks for one kind of occasion, each registered under a name. Thread-safe.
template <class Callback>
class NamedCallbacks {
 public:
  static NamedCallbacks& Get() {
    static NamedCallbacks& callbacks = *new NamedCallbacks;
    return callbacks;
  }

  // A null callback gives up the name.
  void Set(const char* name, Callback callback, void* user_data) {
    if (*NonNull(name, "regName") == '\0') Refuse(ACL_ERROR_RT_PARAM_INVALID, "regName is empty");
    const auto lock = Hold(Lock::kInterface);
    if (callback == nullptr) {
      entries_.erase(name);
    } else if (!entries_.try_emplace(name, callback, user_data).second) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "a callback is already registered as \"%s\"", name);
    }
  }

  // Call it without a lock.
  template <class... Args>
  void Notify(Args... args) {
    auto lock = Hold(Lock::kInterface);
    const Entries entries = entries_;
    lock.unlock();
    for (const auto& [name, entry] : entries) entry.first(args..., entry.second);
  }

 private:
  using Entries = std::map<std::string, std::pair<Callback, void*>>;

  Entries entries_;
};

}  // namespace foothill::acl
