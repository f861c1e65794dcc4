#include "runtime/report/ledger.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "runtime/base/settings.h"

namespace foothill::report {
namespace {

// Of faults and of hazards, each.
constexpr int kMaxPrinted = 100;

std::string Counted(int count, const char* noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

class Ledger {
 public:
  void Add(const Resolved& finding) {
    const std::lock_guard lock(mutex_);
    if (finding.suppressed) {
      suppressed_.insert(finding.identity);
      return;
    }
    auto [entry, is_new] = counts_.try_emplace(finding.identity);
    entry->second.total += finding.count;
    if (!is_new) return;
    ++by_kind_[finding.kind];
    const int printed = distinct_[finding.is_fault]++;
    if (printed == kMaxPrinted) {
      absl::FPrintF(stderr, "foothill: note: %d %s have been shown; further ones are not\n",
                    kMaxPrinted, finding.is_fault ? "faults" : "hazards");
    }
    if (printed >= kMaxPrinted) return;
    entry->second.shown = finding.count;
    std::string text = finding.text;
    if (finding.count > 1) text += Row("count", absl::StrCat(finding.count, " in this launch"));
    std::fputs(text.c_str(), stderr);
    printed_.push_back(finding);
  }

  std::vector<Resolved> printed() {
    const std::lock_guard lock(mutex_);
    return printed_;
  }

  void Close(int status) {
    const std::lock_guard lock(mutex_);
    if (counts_.empty()) return;
    for (const auto& [identity, counts] : counts_) {
      if (counts.shown == 0 || counts.shown == counts.total) continue;
      absl::FPrintF(stderr, "foothill: note: %d times in all: %s\n", counts.total, identity);
    }
    absl::FPrintF(stderr, "foothill: total: %s, %s (%s)%s\n", Counted(distinct_[true], "fault"),
                  Counted(distinct_[false], "hazard"),
                  absl::StrJoin(by_kind_, ", ", absl::PairFormatter(" ")),
                  suppressed_.empty() ? "" : absl::StrCat("; ", suppressed_.size(), " suppressed"));
    if (status == 0 && GetSettings().check == CheckMode::kError) {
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
  std::map<std::string, Counts> counts_;  // By identity.
  std::set<std::string> suppressed_;
  std::vector<Resolved> printed_;
  std::map<std::string, int> by_kind_;
  int distinct_[2] = {};  // By is_fault.
};

// Registered as the library loads, so that it runs after the program's own exit handlers.
Ledger* const ledger = [] {
  auto* created = new Ledger;
  on_exit([](int status, void* self) { static_cast<Ledger*>(self)->Close(status); }, created);
  return created;
}();

}  // namespace

std::string Row(const std::string& label, const std::string& text) {
  return absl::StrFormat("  %-6s %s\n", label, text);
}

void Record(const Resolved& finding) { ledger->Add(finding); }

std::vector<Resolved> Printed() { return ledger->printed(); }

}  // namespace foothill::report
