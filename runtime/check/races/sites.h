// Call sites as pointers that last for ever, since a race names an access long after it was made.
#pragma once

#include <bit>

#include "absl/container/flat_hash_map.h"
#include "runtime/report/call_site.h"

namespace foothill::check {

// Equal sites give the same pointer. Thread-safe.
const CallSite* Intern(const CallSite& site);

// A site as one core knows it.
struct KnownSite {
  const CallSite* site = nullptr;
  uint32_t sweeps[2] = {};  // SweepLog's hints: where its operands' latest sweeps may be.
};

// Spares a core the lock that Intern takes.
class SiteCache {
 public:
  // Good until the next call.
  [[gnu::always_inline]] KnownSite& Find(const CallSite& site) {
    KnownSite& known = sites_[Fingerprint(site)];
    if (known.site == nullptr) known.site = Intern(site);
    return known;
  }

  static uint64_t Fingerprint(const CallSite& site) {
    auto print = reinterpret_cast<uint64_t>(site.call);
    for (int i = 0; i < site.depth; ++i) {
      print = (std::rotl(print, 29) ^ site.frames[i]) * 0x9E3779B97F4A7C15;
    }
    return print;
  }

 private:
  absl::flat_hash_map<uint64_t, KnownSite> sites_;
};

}  // namespace foothill::check
