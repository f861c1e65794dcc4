#include "runtime/core/deadlock.h"

#include "absl/hash/hash.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "runtime/base/names.h"
#include "runtime/core/mail.h"

namespace foothill {
namespace {

// "block 3" or "blocks 0-5, 7", from ascending numbers that may repeat.
std::string DescribeBlocks(const std::vector<uint32_t>& blocks) {
  constexpr size_t kMaxRanges = 36;  // Every other core of the largest chip.
  std::vector<std::string> ranges;
  for (size_t i = 0; i < blocks.size() && ranges.size() <= kMaxRanges; ++i) {
    const uint32_t first = blocks[i];
    while (i + 1 < blocks.size() && blocks[i + 1] - blocks[i] <= 1) ++i;
    ranges.push_back(first == blocks[i] ? absl::StrCat(first)
                                        : absl::StrCat(first, "-", blocks[i]));
  }
  if (ranges.size() > kMaxRanges) ranges.back() = "...";
  return absl::StrCat(blocks.front() == blocks.back() ? "block " : "blocks ",
                      absl::StrJoin(ranges, ", "));
}

// The cores of one kind that wait for one flag at one place.
struct Waiters {
  size_t key;
  const Core* first;
  std::vector<uint32_t> blocks[2];  // By sub-block.
};

// "the vector cores of blocks 0-3", or "vector core 1 of block 2" where its twin is elsewhere.
std::string Describe(const Waiters& waiters) {
  const CoreId& id = waiters.first->id();
  if (id.sub_blocks == 1 || waiters.blocks[0] == waiters.blocks[1]) {
    return absl::StrFormat("the %s cores of %s", NameOf(id.kind),
                           DescribeBlocks(waiters.blocks[0]));
  }
  std::vector<std::string> parts;
  for (const int sub_block : {0, 1}) {
    if (waiters.blocks[sub_block].empty()) continue;
    parts.push_back(absl::StrFormat("%s core %d of %s", NameOf(id.kind), sub_block,
                                    DescribeBlocks(waiters.blocks[sub_block])));
  }
  return absl::StrJoin(parts, " and ");
}

}  // namespace

FaultRecord DescribeDeadlock(std::span<const std::unique_ptr<Core>> cores, const Layout& layout,
                             uint32_t started) {
  std::vector<Waiters> groups;
  for (const auto& core : cores) {
    const size_t key = absl::HashOf(core->CaptureSite(), core->id().kind, core->awaited_flag());
    auto group = std::ranges::find(groups, key, &Waiters::key);
    if (group == groups.end()) group = groups.insert(group, {key, core.get(), {}});
    group->blocks[core->id().sub_block].push_back(core->id().block);
  }

  std::vector<uint32_t> finished;
  auto next_parked = cores.begin();
  for (uint32_t index = 0; index < started; ++index) {
    if (next_parked != cores.end() && (*next_parked)->id().index == index) {
      ++next_parked;
    } else {
      finished.push_back(layout.IdOf(index).block);
    }
  }

  Finding finding{
      .is_fault = true,
      .kind = NameOf(abi::Fault::kDeadlock),
      .headline = absl::StrFormat("%d of %d cores wait for a signal that no core can send",
                                  cores.size(), layout.cores()),
      .core = cores.front()->id(),
      .places = {}};
  if (!finished.empty()) {
    absl::StrAppendFormat(&finding.headline, "; %d finished (%s)", finished.size(),
                          DescribeBlocks(finished));
  }
  for (const Waiters& group : groups) {
    const uint32_t flag = group.first->awaited_flag();
    const std::string awaited =
        flag == kMailFlag ? "a message" : absl::StrCat("cross-core flag ", flag);
    finding.places.push_back(
        {"wait", group.first->CaptureSite(), absl::StrCat(awaited, ", on ", Describe(group))});
  }
  if (started < layout.cores()) {
    const abi::Chip& chip = cores.front()->chip();
    finding.fix = absl::StrFormat(
        "a kernel that synchronises its cores may launch at most %d blocks on %s, not %d",
        layout.ResidentBlocks(chip), chip.name, layout.blocks);
  }
  return {abi::Fault::kDeadlock, std::move(finding)};
}

}  // namespace foothill
