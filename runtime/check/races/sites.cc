#include "runtime/check/races/sites.h"

#include <string>
#include <unordered_map>

#include "runtime/base/locks.h"

namespace foothill::check {

const CallSite* Intern(const CallSite& site) {
  struct Kept {
    CallSite site;
    std::string call;  // The original goes when its library is unloaded.
  };
  const auto lock = Hold(Lock::kChecks);
  static auto& sites = *new std::unordered_map<uint64_t, Kept>;
  const auto [entry, is_new] = sites.try_emplace(SiteCache::Fingerprint(site));
  Kept& kept = entry->second;
  if (is_new) {
    kept.site = site;
    if (site.call != nullptr) kept.site.call = (kept.call = site.call).c_str();
  }
  return &kept.site;
}

}  // namespace foothill::check
