#include "acl_compat/acl/handles.h"

#include <atomic>

#include "absl/container/flat_hash_map.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

struct Entry {
  const HandleKind* kind;
  std::shared_ptr<void> object;
};

// Under Lock::kHandles.
absl::flat_hash_map<const void*, Entry>& Entries() {
  static auto& entries = *new absl::flat_hash_map<const void*, Entry>;
  return entries;
}

}  // namespace

void* NewHandle() {
  // Far from where Linux puts programs, heaps and mappings.
  static std::atomic<uintptr_t> next = 0x0AC1'0000'0000;
  return reinterpret_cast<void*>(next.fetch_add(16, std::memory_order_relaxed));
}

void HandleKind::Insert(void* handle, std::shared_ptr<void> object) const {
  const auto lock = Hold(Lock::kHandles);
  Entries().emplace(handle, Entry{this, std::move(object)});
}

std::shared_ptr<void> HandleKind::Find(const void* handle, bool remove) const {
  const auto lock = Hold(Lock::kHandles);
  const auto entry = Entries().find(handle);
  if (entry == Entries().end() || entry->second.kind != this) return nullptr;
  return remove ? std::move(Entries().extract(entry).mapped().object) : entry->second.object;
}

std::shared_ptr<void> HandleKind::Get(const void* handle, bool remove) const {
  std::shared_ptr<void> object = Find(NonNull(handle, noun_), remove);
  if (object == nullptr) {
    Refuse(invalid_, "%p is not a live %s: it was destroyed, or never was one", handle, noun_);
  }
  return object;
}

}  // namespace foothill::acl
