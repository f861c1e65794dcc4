#include "runtime/check/uninitialized/global_memory.h"

#include <algorithm>
#include <atomic>
#include <utility>
#include <vector>

#include "absl/container/btree_map.h"
#include "absl/strings/str_format.h"
#include "runtime/base/locks.h"
#include "runtime/memory/blocks.h"
#include "runtime/memory/written.h"
#include "runtime/report/ledger.h"

namespace foothill::check {
namespace {

using memory::kGranuleBytes;

struct Part {
  ByteRange range;
  std::shared_ptr<const Stain> stain;
};

// By their ends, and without overlaps. An entry counts only where the memory's record agrees.
absl::btree_map<uint64_t, Part>& Stains() {
  static auto& stains = *new absl::btree_map<uint64_t, Part>;
  return stains;
}

constinit std::atomic<bool> checked_kernel_ran = false;
constinit std::atomic<bool> unchecked_kernel_ran = false;

bool IsOnDevice(uint64_t address) {
  const std::optional<memory::Block> block = memory::FindBlock(address);
  return block && block->location == memory::Location::kDevice;
}

// Other cores may be storing to the granule. They record that first, so it is looked up last.
__attribute__((no_sanitize("thread", "address"))) bool WasWrittenUnseen(uint64_t granule) {
  const auto* bytes = reinterpret_cast<const volatile unsigned char*>(granule);
  uint32_t changed = 0;
  for (uint32_t i = 0; i < kGranuleBytes; ++i)
    changed |= uint32_t{bytes[i] != memory::kPoisonByte} << i;
  const memory::Granule record = memory::GranuleAt(granule);
  return !record.stained && (changed & ~record.written) != 0;
}

void DiscountUnseenWrites(ByteRange range) {
  const uint64_t first = range.begin / kGranuleBytes * kGranuleBytes;
  bool unseen = !IsOnDevice(range.begin);
  for (uint64_t at = first; at < range.end && !unseen; at += kGranuleBytes)
    unseen = memory::GranuleAt(at).written != UINT32_MAX && WasWrittenUnseen(at);
  if (!unseen) return;
  uint64_t begin = first;
  uint64_t at = first;
  for (; at < range.end; at += kGranuleBytes) {
    if (memory::GranuleAt(at).stained)
      memory::NoteWritten({std::exchange(begin, at + kGranuleBytes), at});
  }
  memory::NoteWritten({begin, at});
}

// Extends the last part if it can.
void Append(std::vector<Part>& parts, ByteRange range, const std::shared_ptr<const Stain>& stain) {
  if (!parts.empty() && parts.back().range.end == range.begin && parts.back().stain == stain) {
    parts.back().range.end = range.end;
  } else {
    parts.push_back({range, stain});
  }
}

// For bytes that are all unwritten, in one stained granule.
void AppendStained(std::vector<Part>& parts, ByteRange range) {
  for (auto entry = Stains().upper_bound(range.begin);
       entry != Stains().end() && entry->second.range.begin < range.end; ++entry) {
    const ByteRange both{std::max(range.begin, entry->second.range.begin),
                         std::min(range.end, entry->first)};
    if (range.begin < both.begin) Append(parts, {range.begin, both.begin}, nullptr);
    Append(parts, both, entry->second.stain);
    range.begin = both.end;
  }
  if (range.begin < range.end) Append(parts, range, nullptr);
}

std::vector<Part> UnwrittenParts(ByteRange range) {
  std::vector<Part> parts;
  if (memory::IsWritten(range)) return parts;
  const auto lock = Hold(Lock::kChecks);
  DiscountUnseenWrites(range);
  if (memory::IsWritten(range)) return parts;
  for (uint64_t at = range.begin; at < range.end;) {
    const memory::Granule granule = memory::GranuleAt(at);
    const uint64_t rest = granule.written >> at % kGranuleBytes;
    const bool written = (rest & 1) != 0;
    const uint64_t alike = std::min<uint64_t>(
        {kGranuleBytes - at % kGranuleBytes, range.end - at,
         static_cast<uint64_t>(written ? std::countr_one(rest) : std::countr_zero(rest))});
    if (!written && granule.stained) AppendStained(parts, {at, at + alike});
    if (!written && !granule.stained) Append(parts, {at, at + alike}, nullptr);
    at += alike;
  }
  return parts;
}

// Whether bytes to which nothing has been stored are news to the user.
bool IsWorthReporting(ByteRange unwritten, ByteRange copied) {
  const uint64_t before = unwritten.begin - copied.begin;
  const bool is_tail = unwritten.end == copied.end;
  const bool whole_copy = is_tail && before == 0;
  // A few results at the start of a buffer that is a thousand times their size: it is just roomy.
  if (is_tail && before > 0 && before * 1024 <= copied.end - copied.begin) return false;
  // An unseen store of -1 looks like none, and a program without kernels has no results.
  if (whole_copy && (unchecked_kernel_ran || !checked_kernel_ran)) return false;
  // After either of these, a kernel may not have got as far as its stores.
  return std::ranges::none_of(report::Printed(), [](const report::Resolved& finding) {
    return finding.is_fault || std::string_view(finding.kind) == "race";
  });
}

void ReportCopy(ByteRange copied, const std::vector<Part>& parts, const CallSite& site) {
  const std::optional<memory::Block> block = memory::FindBlock(copied.begin);
  if (!block) return;
  const uint64_t base = block->region.begin;
  std::vector<const Stain*> reported;
  for (const auto& [range, stain] : parts) {
    // One finding for each line that stored.
    const auto same_lines = [&stain = stain](const Stain* other) {
      return other == nullptr || stain == nullptr
                 ? other == stain.get()
                 : absl::HashOf(other->store) == absl::HashOf(stain->store);
    };
    if (std::ranges::any_of(reported, same_lines)) continue;
    reported.push_back(stain.get());
    const std::string subject =
        absl::StrFormat("bytes [%d, %d) of the GM allocation at 0x%x reach the host",
                        range.begin - base, range.end - base, base);
    if (stain != nullptr) {
      Finding finding = DescribeStain(*stain, subject + " with");
      finding.places.push_back({"copy", site});
      report::Publish(stain->kernel, {finding});
    } else if (IsWorthReporting(range, copied)) {
      report::Publish({.is_fault = false,
                       .kind = "uninitialized",
                       .headline = subject + ", but nothing has written them",
                       .core = {},
                       .places = {{"copy", site}},
                       .fix = "write them, copy less, or clear the buffer with aclrtMemset"});
    }
  }
}

ByteRange RangeOf(const void* start, uint64_t bytes) {
  return {reinterpret_cast<uint64_t>(start), reinterpret_cast<uint64_t>(start) + bytes};
}

}  // namespace

void ForEachUnwritten(
    ByteRange range,
    absl::FunctionRef<void(ByteRange, const std::shared_ptr<const Stain>&)> visit) {
  for (const Part& part : UnwrittenParts(range)) visit(part.range, part.stain);
}

void NoteStain(ByteRange range, const std::shared_ptr<const Stain>& stain) {
  const auto lock = Hold(Lock::kChecks);
  memory::NoteStained(range);
  auto& stains = Stains();
  Part added{range, stain};
  for (auto entry = stains.upper_bound(range.begin);
       entry != stains.end() && entry->second.range.begin < range.end;
       entry = stains.upper_bound(range.begin)) {
    const Part old = std::move(entry->second);
    stains.erase(entry);
    if (old.range.begin < range.begin)
      stains[range.begin] = {{old.range.begin, range.begin}, old.stain};
    // Of the cores that add to the same bytes, the lowest is named, whichever came last.
    if (stain && old.stain && old.stain->core.index < stain->core.index &&
        old.stain->put_back == stain->put_back &&
        absl::HashOf(old.stain->store) == absl::HashOf(stain->store)) {
      added.stain = old.stain;
    }
    if (range.end < old.range.end) stains[old.range.end] = {{range.end, old.range.end}, old.stain};
  }
  stains[range.end] = std::move(added);
}

void NoteKernel(bool checked) {
  std::atomic<bool>& ran = checked ? checked_kernel_ran : unchecked_kernel_ran;
  if (!ran.load(std::memory_order_relaxed)) ran = true;
}

void NoteCopy(const void* to, const void* from, uint64_t bytes,
              absl::FunctionRef<CallSite()> site) {
  const ByteRange source = RangeOf(from, bytes);
  const ByteRange target = RangeOf(to, bytes);
  const std::vector<Part> parts = UnwrittenParts(source);
  memory::NoteWritten(target);
  if (parts.empty()) return;
  if (!IsOnDevice(target.begin)) return ReportCopy(source, parts, site());
  const uint64_t shift = target.begin - source.begin;
  for (const auto& [range, stain] : parts)
    NoteStain({range.begin + shift, range.end + shift}, stain);
}

std::vector<ByteRange> GapsIn(const void* to, const void* from, uint64_t bytes) {
  if (unchecked_kernel_ran || !checked_kernel_ran) return {};
  std::vector<ByteRange> gaps;
  for (const auto& [range, stain] : UnwrittenParts(RangeOf(from, bytes))) {
    if (stain == nullptr || stain->put_back) gaps.push_back(range);
  }
  if (gaps.empty() || IsOnDevice(RangeOf(to, bytes).begin) ||
      std::ranges::any_of(report::Printed(), &report::Resolved::is_fault)) {
    return {};
  }
  return gaps;
}

void NoteFill(const void* to, uint64_t bytes) { memory::NoteWritten(RangeOf(to, bytes)); }

}  // namespace foothill::check
