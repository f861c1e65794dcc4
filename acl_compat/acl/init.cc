// aclInit, aclFinalize and their callbacks.
#include <algorithm>
#include <vector>

#include "acl_compat/acl/config.h"
#include "acl_compat/acl/contexts.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

// Under Lock::kInterface.
template <class Function>
struct Callbacks {
  struct Entry {
    aclRegisterCallbackType type;
    Function function;
    void* user_data;
  };

  // Each of the vendor's components has one slot; only ACL_REG_TYPE_OTHER takes several.
  void Add(const Entry& entry) {
    NonNull(entry.function, "cbFunc");
    if (entry.type != ACL_REG_TYPE_OTHER &&
        std::ranges::count(entries, entry.type, &Entry::type) > 0) {
      Refuse(ACL_ERROR_INTERNAL_ERROR, "type %d has a callback already", entry.type);
    }
    entries.push_back(entry);
  }

  void Remove(aclRegisterCallbackType type, Function function) {
    NonNull(function, "cbFunc");
    const auto matches = [&](const Entry& e) { return e.type == type && e.function == function; };
    if (std::erase_if(entries, matches) == 0) {
      Refuse(ACL_ERROR_INTERNAL_ERROR, "the callback is not registered for type %d", type);
    }
  }

  std::vector<Entry> entries;
};

// Under Lock::kInterface.
struct Lifecycle {
  uint64_t references = 0;
  bool finalized = false;
  Config config;
  Callbacks<aclInitCallbackFunc> on_init;
  Callbacks<aclFinalizeCallbackFunc> on_finalize;
};

Lifecycle& TheLifecycle() {
  static Lifecycle& state = *new Lifecycle;
  return state;
}

void CheckCallback(aclError result) {
  if (result != ACL_SUCCESS) Refuse(result, "a registered callback failed");
}

// Called with Lock::kInterface.
void CountRepeatedInit(Lifecycle& state) {
  if (state.references == 0) return;
  ++state.references;
  Refuse(ACL_ERROR_REPEAT_INITIALIZE, "ACL is initialised already");
}

void Init(const char* path) {
  Lifecycle& state = TheLifecycle();
  auto lock = Hold(Lock::kInterface);
  CountRepeatedInit(state);
  lock.unlock();

  const Config config = ReadConfig(path);
  Device* device = config.default_device ? &DeviceAt(*config.default_device) : nullptr;
  for (const auto& [limit, bytes] :
       {std::pair(ACL_RT_DEV_LIMIT_SIMD_STACK_SIZE, config.stack_bytes),
        std::pair(ACL_RT_DEV_LIMIT_SIMD_PRINTF_FIFO_SIZE_PER_CORE, config.printf_bytes)}) {
    const aclError result = bytes ? aclrtDeviceSetLimit(limit, *bytes) : ACL_SUCCESS;
    if (result != ACL_SUCCESS) Refuse(result, "%s sets a size that is out of range", path);
  }

  lock.lock();
  CountRepeatedInit(state);
  if (!state.config.canonical.empty() && state.config.canonical != config.canonical) {
    Refuse(ACL_ERROR_INVALID_PARAM, "the configuration differs from that of an earlier aclInit");
  }
  state.references = 1;
  state.config = config;
  ShareErrorMessages(config.shares_error_messages);
  const auto callbacks = state.on_init.entries;
  lock.unlock();
  SetImplicitDevice(device);
  try {
    for (const auto& [type, call, user_data] : callbacks) {
      CheckCallback(call(config.text.c_str(), config.text.size(), user_data));
    }
  } catch (const Refusal&) {
    lock.lock();
    --state.references;
    throw;
  }
}

// Called with Lock::kInterface, which it releases.
void Finalize(Lifecycle& state, std::unique_lock<std::mutex> lock) {
  state.references = 0;
  state.finalized = true;
  const auto callbacks = state.on_finalize.entries;
  lock.unlock();
  SetImplicitDevice(nullptr);
  for (const auto& [type, call, user_data] : callbacks) CheckCallback(call(user_data));
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclInit(const char* configPath) {
  return Call(__func__, [&] { Init(configPath); });
}

aclError aclFinalize() {
  return Call(__func__, [&] {
    auto lock = Hold(Lock::kInterface);
    Lifecycle& state = TheLifecycle();
    if (state.finalized && state.references == 0) {
      Refuse(ACL_ERROR_REPEAT_FINALIZE, "ACL is finalised already");
    }
    Finalize(state, std::move(lock));
  });
}

aclError aclFinalizeReference(uint64_t* refCount) {
  return Call(__func__, [&] {
    auto lock = Hold(Lock::kInterface);
    Lifecycle& state = TheLifecycle();
    if (refCount != nullptr) *refCount = std::max<uint64_t>(state.references, 1) - 1;
    if (state.references == 0) Refuse(ACL_ERROR_REPEAT_FINALIZE, "no aclInit is left to undo");
    if (--state.references == 0) Finalize(state, std::move(lock));
  });
}

aclError aclInitCallbackRegister(aclRegisterCallbackType type, aclInitCallbackFunc cbFunc,
                                 void* userData) {
  return Call(__func__, [&] {
    auto lock = Hold(Lock::kInterface);
    TheLifecycle().on_init.Add({type, cbFunc, userData});
    if (TheLifecycle().references == 0) return;
    const std::string text = TheLifecycle().config.text;
    lock.unlock();
    CheckCallback(cbFunc(text.c_str(), text.size(), userData));
  });
}

aclError aclInitCallbackUnRegister(aclRegisterCallbackType type, aclInitCallbackFunc cbFunc) {
  return Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    TheLifecycle().on_init.Remove(type, cbFunc);
  });
}

aclError aclFinalizeCallbackRegister(aclRegisterCallbackType type, aclFinalizeCallbackFunc cbFunc,
                                     void* userData) {
  return Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    TheLifecycle().on_finalize.Add({type, cbFunc, userData});
  });
}

aclError aclFinalizeCallbackUnRegister(aclRegisterCallbackType type,
                                       aclFinalizeCallbackFunc cbFunc) {
  return Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    TheLifecycle().on_finalize.Remove(type, cbFunc);
  });
}
