#include "runtime/check/pending_copies.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <mutex>
#include <vector>

#include "absl/hash/hash.h"
#include "absl/strings/str_format.h"
#include "runtime/base/locks.h"
#include "runtime/base/settings.h"
#include "runtime/memory/blocks.h"
#include "runtime/report/finding.h"

namespace foothill::check {

struct PendingCopy::Buffer {
  Footprint bytes;
  ByteRange allocation;
  bool is_source;
  CallSite site;
  size_t digest = 0;
  bool watched = true;
  std::string verdict = {};
};

namespace {

using Buffer = PendingCopy::Buffer;

// Each new copy is compared with all the others.
constexpr size_t kMostBuffers = 1024;

// Under Lock::kChecks.
struct Watchlist {
  std::vector<std::weak_ptr<Buffer>> buffers;
  std::vector<const StreamWrite*> writes;
};

Watchlist& TheWatchlist() {
  static auto& list = *new Watchlist;
  return list;
}

// Spares every launch the lock in a program that has never queued such a copy.
std::atomic<bool> ever_watched = false;

template <class Visit>
void ForEachBuffer(Visit visit) {
  std::erase_if(TheWatchlist().buffers, [&](const std::weak_ptr<Buffer>& entry) {
    const std::shared_ptr<Buffer> buffer = entry.lock();
    if (buffer != nullptr && buffer->watched) visit(buffer);
    return buffer == nullptr || !buffer->watched;
  });
}

// Whether its bytes are there, and no stream is at work on them.
bool IsAtRest(const Buffer& buffer) {
  return memory::Covers(buffer.bytes.start(), buffer.bytes.extent()) &&
         std::ranges::none_of(TheWatchlist().writes, [&](const StreamWrite* write) {
           return Overlap(write->bytes, buffer.bytes).has_value();
         });
}

size_t DigestOf(const Footprint& bytes) {
  size_t digest = 0;
  bytes.ForEachRun([&](ByteRange run) {
    digest = absl::HashOf(
        digest, std::string_view(reinterpret_cast<const char*>(run.begin), run.end - run.begin));
  });
  return digest;
}

void Report(Buffer& buffer, const char* what, const CallSite* freed = nullptr) {
  Finding finding{
      .is_fault = false,
      .kind = "pending-copy",
      .headline = absl::StrFormat("the host %s the %s of a pending copy, %d bytes at 0x%x", what,
                                  buffer.is_source ? "source" : "destination",
                                  buffer.bytes.extent(), buffer.bytes.start()),
      .core = {},
      .places = {{"copy", buffer.site}},
      .fix = "synchronize the stream, or an event recorded after the copy, first"};
  if (freed != nullptr) finding.places.insert(finding.places.begin(), {"free", *freed});
  buffer.verdict = report::Publish(finding);
}

void Verify(Buffer& buffer) {
  if (!IsAtRest(buffer)) return;
  const size_t digest = DigestOf(buffer.bytes);
  if (std::exchange(buffer.digest, digest) != digest) Report(buffer, "changed");
}

std::optional<ByteRange> PinnedAround(const Footprint& bytes) {
  if (!memory::IsInHeap(bytes.start())) return std::nullopt;
  const std::optional<memory::Block> block = memory::FindBlock(bytes.start());
  if (!block || block->location != memory::Location::kHost) return std::nullopt;
  return ByteRange{block->region.begin, block->region.end};
}

}  // namespace

bool IsWatchable(const Footprint& bytes) { return PinnedAround(bytes).has_value(); }

std::shared_ptr<PendingCopy> PendingCopy::Watch(const char* call, const Footprint& bytes,
                                                bool is_source) {
  if (GetSettings().check == CheckMode::kOff) return nullptr;
  const std::optional<ByteRange> allocation = PinnedAround(bytes);
  if (!allocation) return nullptr;
  const CallSite site = report::HostSite(call);
  ever_watched = true;

  const auto lock = Hold(Lock::kChecks);
  std::shared_ptr<Buffer> buffer;
  ForEachBuffer([&](const std::shared_ptr<Buffer>& known) {
    if (known->bytes == bytes) buffer = known;
  });
  if (buffer != nullptr) {
    Verify(*buffer);
  } else if (TheWatchlist().buffers.size() < kMostBuffers) {
    buffer = std::make_shared<Buffer>(Buffer{bytes, *allocation, is_source, site});
    if (IsAtRest(*buffer)) buffer->digest = DigestOf(bytes);
    TheWatchlist().buffers.push_back(buffer);
  } else {
    return nullptr;
  }
  buffer->is_source = is_source;
  buffer->site = site;
  return std::make_shared<PendingCopy>(std::move(buffer));
}

std::string PendingCopy::End() {
  const auto lock = Hold(Lock::kChecks);
  const std::shared_ptr<Buffer> buffer = std::move(buffer_);
  // Otherwise a later copy is still pending, and its end will do.
  if (buffer.use_count() == 1 && buffer->watched) Verify(*buffer);
  return std::exchange(buffer->verdict, {});
}

StreamWrite::StreamWrite() : StreamWrite(Footprint({abi::Space::kGlobal, 0}, INT64_MAX)) {}

StreamWrite::StreamWrite(const Footprint& written) : bytes(written) {
  const auto lock = Hold(Lock::kChecks);
  ForEachBuffer([&](const std::shared_ptr<Buffer>& buffer) {
    if (Overlap(buffer->bytes, bytes)) Verify(*buffer);
  });
  TheWatchlist().writes.push_back(this);
}

StreamWrite::~StreamWrite() {
  const auto lock = Hold(Lock::kChecks);
  std::erase(TheWatchlist().writes, this);
  ForEachBuffer([&](const std::shared_ptr<Buffer>& buffer) {
    if (Overlap(buffer->bytes, bytes) && IsAtRest(*buffer))
      buffer->digest = DigestOf(buffer->bytes);
  });
}

void ExcuseArguments(const abi::LaunchRequest& request) {
  if (!ever_watched.load(std::memory_order_relaxed)) return;
  const auto lock = Hold(Lock::kChecks);
  ForEachBuffer([&](const std::shared_ptr<Buffer>& buffer) {
    for (size_t at = 0; at + sizeof(uint64_t) <= request.argument_bytes; at += sizeof(uint64_t)) {
      uint64_t word = 0;
      std::memcpy(&word, static_cast<const char*>(request.arguments) + at, sizeof(word));
      if (buffer->allocation.begin <= word && word < buffer->allocation.end)
        buffer->watched = false;
    }
  });
}

bool NoteHostFree(const char* call, const void* allocation) {
  if (!ever_watched) return false;
  const CallSite site = report::HostSite(call);
  bool pending = false;
  const auto lock = Hold(Lock::kChecks);
  ForEachBuffer([&](const std::shared_ptr<Buffer>& buffer) {
    if (buffer->allocation.begin != reinterpret_cast<uintptr_t>(allocation)) return;
    Report(*buffer, "frees", &site);
    buffer->watched = false;
    pending = true;
  });
  return pending;
}

}  // namespace foothill::check
