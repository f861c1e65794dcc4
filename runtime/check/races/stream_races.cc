#include "runtime/check/races/stream_races.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace foothill::check {
namespace {

// Two large launches that interleave could otherwise take time by the product of their sizes.
constexpr uint64_t kMostPairs = 1 << 22;

void Cover(std::vector<ByteRange>& sorted, const Footprint& next) {
  if (sorted.empty() || sorted.back().end < next.start()) sorted.push_back({next.start(), 0});
  sorted.back().end = std::max(sorted.back().end, next.end());
}

bool Meet(const std::vector<ByteRange>& sorted, ByteRange range) {
  const auto next = std::ranges::upper_bound(sorted, range.begin, {}, &ByteRange::end);
  return next != sorted.end() && next->begin < range.end;
}

bool Meet(const std::vector<ByteRange>& a, const std::vector<ByteRange>& b) {
  return std::ranges::any_of(a, [&](ByteRange range) { return Meet(b, range); });
}

}  // namespace

Operation::Operation(const abi::LaunchRequest& request, const SweepIndex& sweeps, int stream_id)
    : kind_(Kind::kLaunch),
      stream_id_(stream_id),
      layout_{request.blocks, request.kernel.cube_cores, request.kernel.vector_cores},
      kernel_name_(request.kernel.name != nullptr ? request.kernel.name : ""),
      kernel_function_(request.kernel.function) {
  touches_.reserve(sweeps.entries().size());
  for (const auto& [sweep, hull, makers] : sweeps.entries()) {
    Add(sweep.Steps(), sweep.use, sweep.site, makers.front().core);
  }
}

void Operation::Summarise() {
  if (!touched_.empty()) return;
  std::ranges::sort(touches_, {}, [](const Touch& touch) {
    return std::pair(touch.footprint.start(), touch.core);
  });
  for (const Touch& touch : touches_) {
    Cover(touched_, touch.footprint);
    if (Writes(touch.use)) Cover(written_, touch.footprint);
  }
}

std::vector<Operation::Race> Operation::Compare(Operation& a, Operation& b) {
  a.Summarise();
  b.Summarise();
  if (!Meet(a.written_, b.touched_) && !Meet(b.written_, a.touched_)) return {};

  std::vector<std::pair<const CallSite*, const CallSite*>> found;
  std::vector<Race> races;
  uint64_t pairs = 0;
  for (const Touch& left : a.touches_) {
    const ByteRange hull{left.footprint.start(), left.footprint.end()};
    if (!Meet(Writes(left.use) ? b.touched_ : b.written_, hull)) continue;
    for (const Touch& right : b.touches_) {
      if (right.footprint.start() >= hull.end || ++pairs > kMostPairs) break;
      if (!Conflict(left.use, right.use)) continue;
      const auto bytes = Meeting(left.footprint, right.footprint);
      if (!bytes) continue;
      const bool is_free = a.kind_ == Kind::kFree || b.kind_ == Kind::kFree;
      const auto polls = [](Use use) { return use == Use::kUncachedRead || use == Use::kPoll; };
      // One waits for the other through memory, so what they do may well be in order.
      if (!is_free && (polls(left.use) || polls(right.use))) return {};
      if (std::ranges::find(found, std::pair(left.site, right.site)) != found.end()) continue;
      found.emplace_back(left.site, right.site);
      const Party one{&a, &left};
      const Party other{&b, &right};
      races.push_back(one.rank() < other.rank() ? Race{one, other, *bytes}
                                                : Race{other, one, *bytes});
    }
  }
  return races;
}

std::string Operation::Name(const Touch& touch) const {
  if (on_host()) return "the host";
  if (kind_ == Kind::kTransfer) return absl::StrCat("a transfer on stream ", stream_id_);
  const abi::Kernel kernel{.name = kernel_name_.empty() ? nullptr : kernel_name_.c_str(),
                           .function = kernel_function_};
  return absl::StrCat("kernel ", report::NameOf(kernel), ", ",
                      report::Describe(layout_.IdOf(touch.core)), ", on stream ", stream_id_);
}

Finding Operation::Describe(const Race& race) {
  const auto& [first, second, bytes] = race;
  const Operation& one = *first.operation;
  const Operation& other = *second.operation;
  const std::string stream = absl::StrCat("stream ", other.stream_id_);
  Finding finding{
      .is_fault = false,
      .kind = "race",
      .headline = RaceHeadline(one.on_host() ? "the host" : absl::StrCat("stream ", one.stream_id_),
                               first.touch->use, DescribeBytes(abi::Space::kGlobal, bytes), stream,
                               second.touch->use),
      .core = {},
      .places = {{RoleOf(first.touch->use), *first.touch->site},
                 {RoleOf(second.touch->use), *second.touch->site}}};
  if (one.on_host()) {
    finding.where = other.Name(*second.touch);
    finding.fix = absl::StrCat("synchronize ", stream, " first");
  } else {
    finding.where = one.Name(*first.touch);
    finding.places[1].note = absl::StrCat("in ", other.Name(*second.touch));
    finding.fix =
        "record an event on one stream and wait for it on the other, or synchronize between them";
  }
  if (one.kind_ == Kind::kFree) {
    finding.headline =
        absl::StrFormat("the host frees the GM allocation at 0x%x, which %s may still be using",
                        first.touch->footprint.start(), stream);
    finding.places[0].role = "free";
    finding.places[1].role = "use";
  }
  return finding;
}

}  // namespace foothill::check
