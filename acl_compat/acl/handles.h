// The opaque handles that ACL gives out. They are numbers, never addresses and never reused, so a
// stale or foreign one is refused without being followed.
#pragma once

#include <memory>

#include "acl_compat/acl/call.h"

namespace foothill::acl {

// A value that has never been a handle.
void* NewHandle();

// The part of HandleTable that does not depend on the type. It takes Lock::kHandles.
class HandleKind {
 public:
  // `noun` names the object in messages. `invalid` is the code for a handle that is not live.
  explicit constexpr HandleKind(const char* noun, aclError invalid = ACL_ERROR_RT_INVALID_HANDLE)
      : noun_(noun), invalid_(invalid) {}

 protected:
  void Insert(void* handle, std::shared_ptr<void> object) const;
  std::shared_ptr<void> Find(const void* handle, bool remove) const;
  std::shared_ptr<void> Get(const void* handle, bool remove) const;

 private:
  const char* noun_;
  aclError invalid_;
};

// The live objects of one type. Thread-safe. Declare it `constexpr`: the objects are kept
// elsewhere, and outlast exit().
template <class T>
class HandleTable : HandleKind {
 public:
  using HandleKind::HandleKind;

  void* Add(std::shared_ptr<T> object, void* handle = NewHandle()) const {
    Insert(handle, std::move(object));
    return handle;
  }

  // Null unless the handle is live.
  std::shared_ptr<T> Find(const void* handle) const {
    return Cast(HandleKind::Find(handle, false));
  }

  // These refuse a null handle with ACL_ERROR_INVALID_PARAM, and any other that is not live.
  std::shared_ptr<T> Get(const void* handle) const { return Cast(HandleKind::Get(handle, false)); }
  std::shared_ptr<T> Remove(const void* handle) const {
    return Cast(HandleKind::Get(handle, true));
  }

 private:
  static std::shared_ptr<T> Cast(std::shared_ptr<void>&& object) {
    return std::static_pointer_cast<T>(std::move(object));
  }
};

}  // namespace foothill::acl
