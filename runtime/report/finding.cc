#include "runtime/report/finding.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "runtime/base/names.h"
#include "runtime/base/settings.h"
#include "runtime/report/symbolizer.h"

namespace foothill::report {
namespace {

// Of faults and of hazards, each.
constexpr int kMaxPrinted = 100;
constexpr size_t kMaxCallers = 3;

std::string Describe(const CoreId& core) {
  return absl::StrCat("block ", core.block, ", ", NameOf(core.kind), " core",
                      core.sub_blocks > 1 ? absl::StrCat(" ", int{core.sub_block}) : "");
}

std::string Row(absl::string_view label, absl::string_view text) {
  return absl::StrFormat("  %-6s %s\n", label, text);
}

// A finding with its addresses resolved.
struct Resolved {
  std::string identity;  // The kind and the lines.
  std::string one_line;
  std::string text;
  bool is_fault;
  uint64_t count;
};

Resolved Resolve(const std::string& kernel, const Finding& finding) {
  const std::string where = absl::StrCat("kernel ", kernel, ", ", Describe(finding.core));
  Resolved resolved{.identity = finding.kind,
                    .one_line = absl::StrCat(finding.kind, ": ", finding.headline, " (", where),
                    .text = absl::StrCat("foothill: ", finding.is_fault ? "error" : "warning", ": ",
                                         finding.kind, ": ", finding.headline, "\n  ", where, "\n"),
                    .is_fault = finding.is_fault,
                    .count = finding.count};
  for (const Finding::Place& place : finding.places) {
    const std::vector<std::string> locations = UserLocations(place.site);
    const bool first = &place == &finding.places.front();
    absl::StrAppend(&resolved.identity, first ? " at " : " and ", locations[0]);
    if (first) absl::StrAppend(&resolved.one_line, ", at ", locations[0]);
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

// What has been printed in this process.
class Ledger {
 public:
  void Add(const Resolved& finding) {
    const std::lock_guard lock(mutex_);
    auto [entry, is_new] = counts_.try_emplace(finding.identity);
    entry->second.total += finding.count;
    if (!is_new) return;
    const int printed = printed_[finding.is_fault]++;
    if (printed == kMaxPrinted) {
      absl::FPrintF(stderr, "foothill: note: %d %s have been shown; further ones are not\n",
                    kMaxPrinted, finding.is_fault ? "faults" : "hazards");
    }
    if (printed >= kMaxPrinted) return;
    entry->second.shown = finding.count;
    std::string text = finding.text;
    if (finding.count > 1) text += Row("count", absl::StrCat(finding.count, " in this launch"));
    std::fputs(text.c_str(), stderr);
  }

  void Close(int status) {
    const std::lock_guard lock(mutex_);
    for (const auto& [identity, counts] : counts_) {
      if (counts.shown == 0 || counts.shown == counts.total) continue;
      absl::FPrintF(stderr, "foothill: note: %d times in all: %s\n", counts.total, identity);
    }
    if (status == 0 && !counts_.empty() && GetSettings().check == CheckMode::kError) {
      std::fputs("foothill: note: exiting with status 1, as FOOTHILL_CHECK=error asks\n", stderr);
      std::fflush(nullptr);
      _exit(EXIT_FAILURE);
    }
  }

 private:
  struct Counts {
    uint64_t shown = 0;
    uint64_t total = 0;
  };

  std::mutex mutex_;
  std::map<std::string, Counts> counts_;
  int printed_[2] = {};
};

// Registered as the library loads, so that it runs after the program's own exit handlers.
Ledger* const ledger = [] {
  auto* created = new Ledger;
  on_exit([](int status, void* self) { static_cast<Ledger*>(self)->Close(status); }, created);
  return created;
}();

}  // namespace

std::string Publish(const abi::Kernel& kernel, const std::vector<Finding>& findings) {
  const std::string name = kernel.name != nullptr ? kernel.name : FunctionName(kernel.function);
  // Unrolled loops and templates give one line many addresses.
  std::vector<Resolved> merged;
  for (const Finding& finding : findings) {
    Resolved resolved = Resolve(name, finding);
    const auto same = std::ranges::find(merged, resolved.identity, &Resolved::identity);
    if (same != merged.end()) {
      same->count += resolved.count;
    } else {
      merged.push_back(std::move(resolved));
    }
  }
  for (const Resolved& finding : merged) ledger->Add(finding);
  return merged.empty() ? "" : merged.front().one_line;
}

}  // namespace foothill::report
