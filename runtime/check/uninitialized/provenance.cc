#include "runtime/check/uninitialized/provenance.h"

#include <set>

#include "absl/strings/str_format.h"
#include "runtime/base/locks.h"
#include "runtime/base/names.h"

namespace foothill::check {

const char* Lasting(const char* name) {
  static auto& names = *new std::set<std::string, std::less<>>;
  if (name == nullptr) return nullptr;
  const auto lock = Hold(Lock::kChecks);
  const auto known = names.find(name);
  return (known != names.end() ? known : names.emplace(name).first)->c_str();
}

CallSite Lasting(CallSite site) {
  site.call = Lasting(site.call);
  return site;
}

Finding DescribeStain(const Stain& stain, const std::string& subject) {
  const abi::Address address = stain.origin->address;
  const char* const space = NameOf(address.space);
  return {
      .is_fault = false,
      .kind = "uninitialized",
      .headline = absl::StrFormat("%s data from unwritten %s", subject, space),
      .core = stain.core,
      .places = {{"read", stain.origin->read, absl::StrFormat("(%s 0x%x)", space, address.value)},
                 {"store", stain.store}},
      .fix = "write those bytes first, or keep them out of the result with a count or a mask"};
}

}  // namespace foothill::check
