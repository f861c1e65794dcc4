#include "runtime/check/unpaired_flags.h"

#include "absl/hash/hash.h"
#include "runtime/base/names.h"
#include "runtime/core/core.h"
#include "runtime/report/hazard_log.h"

namespace foothill::check {
namespace {

using abi::Pipe;

constexpr const char* kUnpairedFlag = "unpaired-flag";

struct Flag {
  Pipe from;
  Pipe to;
  uint16_t id;

  bool operator==(const Flag&) const = default;
};

struct Raised {
  explicit Raised(Flag flag) : flag(flag) {}

  Flag flag;
  uint32_t sets = 1;  // That no wait has taken.
  CallSite site;      // Of the latest.
};

std::string Describe(Flag flag) {
  return absl::StrFormat("the %s_%s flag with id %d", NameOf(flag.from), NameOf(flag.to), flag.id);
}

class UnpairedFlags final : public Observer {
 public:
  void OnBlockStart(Core&) override { raised_.clear(); }

  void OnSetFlag(Core& core, Pipe from, Pipe to, uint32_t id) override {
    if (id >= abi::kPipeFlagIds) return;
    const Flag flag{from, to, static_cast<uint16_t>(id)};
    const auto earlier = std::ranges::find(raised_, flag, &Raised::flag);
    if (earlier == raised_.end()) return core.CaptureSite(raised_.emplace_back(flag).site);
    const CallSite site = core.CaptureSite();
    // A held pipe may have the wait in its queue, where it was issued between the two sets.
    if (!core.pipes().IsHeld(to)) ReportSetTwice(core, *earlier, site);
    ++earlier->sets;
    earlier->site = site;
  }

  void OnWaitFlag(Core&, Pipe from, Pipe to, uint32_t id) override {
    const auto set =
        std::ranges::find(raised_, Flag{from, to, static_cast<uint16_t>(id)}, &Raised::flag);
    if (set == raised_.end() || --set->sets > 0) return;
    if (&*set != &raised_.back()) *set = raised_.back();
    raised_.pop_back();
  }

  void OnBlockEnd(Core& core) override {
    for (const Raised& left : raised_) {
      core.hazards().Add(absl::HashOf(kUnpairedFlag, left.site), [&] {
        return Finding{
            .is_fault = false,
            .kind = kUnpairedFlag,
            .headline = Describe(left.flag) + " is still set when the kernel ends",
            .core = core.id(),
            .places = {{"set", left.site}},
            .fix = "wait for it before the end, or the next kernel's first wait passes at once"};
      });
    }
  }

 private:
  static void ReportSetTwice(Core& core, const Raised& earlier, const CallSite& site) {
    core.hazards().Add(absl::HashOf(kUnpairedFlag, site, earlier.site), [&] {
      return Finding{.is_fault = false,
                     .kind = kUnpairedFlag,
                     .headline = Describe(earlier.flag) + " is set twice with no wait between",
                     .core = core.id(),
                     .places = {{"set", site}, {"first", earlier.site}},
                     .fix = "wait for the first set, or give the second another id"};
    });
  }

  std::vector<Raised> raised_;
};

}  // namespace

std::unique_ptr<Observer> MakeUnpairedFlagObserver() { return std::make_unique<UnpairedFlags>(); }

}  // namespace foothill::check
