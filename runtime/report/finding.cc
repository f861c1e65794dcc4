#include "runtime/report/finding.h"

#include <algorithm>
#include <span>

#include "absl/strings/str_cat.h"
#include "runtime/base/names.h"
#include "runtime/base/settings.h"
#include "runtime/report/ledger.h"
#include "runtime/report/symbolizer.h"

namespace foothill::report {
namespace {

constexpr size_t kMaxCallers = 3;

bool IsSuppressed(const Finding& finding, const std::vector<std::string>& locations) {
  return !finding.is_fault &&
         std::ranges::any_of(GetSettings().suppressions, [&](const Suppression& suppression) {
           return std::ranges::any_of(locations, [&](const std::string& location) {
             return suppression.Covers(finding.kind, location);
           });
         });
}

Resolved Resolve(const std::string& where, const Finding& finding) {
  Resolved resolved{
      .kind = finding.kind,
      .is_fault = finding.is_fault,
      .suppressed = false,
      .count = finding.count,
      .identity = finding.kind,
      .one_line = absl::StrCat(finding.kind, ": ", finding.headline, " (", where),
      .text = absl::StrCat("foothill: ", finding.is_fault ? "error" : "warning", ": ", finding.kind,
                           ": ", finding.headline, "\n", where.empty() ? "" : "  " + where + "\n"),
      .origin = finding.places.empty() ? 0 : OriginOf(finding.core, finding.places[0].site)};
  for (const Finding::Place& place : finding.places) {
    const std::vector<std::string> locations = UserLocations(place.site);
    const bool first = &place == &finding.places.front();
    resolved.suppressed |= IsSuppressed(finding, locations);
    absl::StrAppend(&resolved.identity, first ? " at " : " and ", locations[0]);
    if (first) absl::StrAppend(&resolved.one_line, where.empty() ? "at " : ", at ", locations[0]);
    std::string text = locations[0];
    if (place.site.call != nullptr) absl::StrAppend(&text, "  ", place.site.call);
    if (!place.note.empty()) absl::StrAppend(&text, "  ", place.note);
    resolved.text += Row(place.role, text);
    if (finding.places.size() > 1) continue;
    for (size_t i = 1; i < std::min(locations.size(), kMaxCallers + 1); ++i) {
      if (locations[i] != locations[i - 1]) resolved.text += Row("from", locations[i]);
    }
  }
  if (!finding.fix.empty()) resolved.text += Row("fix", finding.fix);
  resolved.one_line += ")";
  return resolved;
}

// `kernel` is null for findings on the host.
std::string PublishAll(const abi::Kernel* kernel, std::span<const Finding> findings) {
  const std::string name = kernel != nullptr ? NameOf(*kernel) : "";
  // Unrolled loops and templates give one line many addresses.
  std::vector<Resolved> merged;
  for (const Finding& finding : findings) {
    Resolved resolved =
        Resolve(kernel != nullptr ? absl::StrCat("kernel ", name, ", ", Describe(finding.core))
                                  : finding.where,
                finding);
    const auto same = std::ranges::find_if(merged, [&](const Resolved& known) {
      return known.identity == resolved.identity && known.suppressed == resolved.suppressed;
    });
    if (same != merged.end()) {
      same->count += resolved.count;
    } else {
      merged.push_back(std::move(resolved));
    }
  }
  std::ranges::for_each(merged, Record);
  const auto first = std::ranges::find(merged, false, &Resolved::suppressed);
  return first == merged.end() ? "" : first->one_line;
}

}  // namespace

std::string NameOf(const abi::Kernel& kernel) {
  return kernel.name != nullptr ? kernel.name : FunctionName(kernel.function);
}

std::string Describe(const CoreId& core) {
  return absl::StrCat("block ", core.block, ", ", foothill::NameOf(core.kind), " core",
                      core.sub_blocks > 1 ? absl::StrCat(" ", int{core.sub_block}) : "");
}

std::string Publish(const abi::Kernel& kernel, const std::vector<Finding>& findings) {
  return PublishAll(&kernel, findings);
}

std::string Publish(const Finding& finding) { return PublishAll(nullptr, {&finding, 1}); }

}  // namespace foothill::report
