#include "runtime/stream/transfer.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <cwchar>
#include <span>
#include <vector>

#include "absl/strings/str_format.h"
#include "runtime/base/settings.h"
#include "runtime/base/thread_sanitizer.h"
#include "runtime/check/pending_copies.h"
#include "runtime/check/races/sites.h"
#include "runtime/check/uninitialized/global_memory.h"
#include "runtime/memory/blocks.h"
#include "runtime/scheduler/scheduler.h"
#include "runtime/stream/execution.h"

namespace foothill::stream {
namespace {

// How much a task moves before it looks whether its turn is over.
constexpr uint64_t kStepBytes = uint64_t{4} << 20;

// Copies the bytes [first, last), counted along the rows.
void CopyPart(const Copy& copy, uint64_t first, uint64_t last) {
  for (uint64_t row = first / copy.width, column = first % copy.width; first < last; ++row) {
    const uint64_t bytes = std::min(copy.width - column, last - first);
    std::memmove(static_cast<char*>(copy.to) + row * copy.to_pitch + column,
                 static_cast<const char*>(copy.from) + row * copy.from_pitch + column, bytes);
    first += bytes;
    column = 0;
  }
}

// A large copy, whose steps idle workers may take off the host thread's hands.
class SharedCopy final : public scheduler::Job, public std::enable_shared_from_this<SharedCopy> {
 public:
  explicit SharedCopy(const Copy& copy) : copy_(copy), total_(copy.width * copy.rows) {}

  void Run(scheduler::Worker& worker) override {
    while (Step()) {
      if (worker.TurnIsOver()) return scheduler::Post(shared_from_this());
    }
  }

  // False when no step is left to begin.
  bool Step() {
    const uint64_t first = begun_.fetch_add(kStepBytes);
    if (first >= total_) return false;
    const uint64_t last = std::min(total_, first + kStepBytes);
    CopyPart(copy_, first, last);
    tsan::Release(&copied_);
    copied_ += last - first;
    if (done()) scheduler::WakeWaiters();
    return true;
  }

  bool done() const { return tsan::AcquireIf(copied_ == total_, &copied_); }

 private:
  const Copy copy_;
  const uint64_t total_;
  std::atomic<uint64_t> begun_ = 0;
  std::atomic<uint64_t> copied_ = 0;
};

bool Overlaps(const Copy& copy) {
  const auto to = reinterpret_cast<uint64_t>(copy.to);
  const auto from = reinterpret_cast<uint64_t>(copy.from);
  return to - from < Extent(copy, copy.from_pitch) || from - to < Extent(copy, copy.to_pitch);
}

void FollowUnwrittenData(const Copy& copy, absl::FunctionRef<CallSite()> site) {
  if (GetSettings().check == CheckMode::kOff) return;
  for (uint64_t row = 0; row < copy.rows; ++row) {
    check::NoteCopy(static_cast<const char*>(copy.to) + row * copy.to_pitch,
                    static_cast<const char*>(copy.from) + row * copy.from_pitch, copy.width, site);
  }
}

// Call this after the copy. A device's fresh pages hold zeros in practice, and the vendor's own
// tests compare the gaps in their results with zero. A copy that holds no result at all keeps its
// poison.
void ZeroGapsOnHost(const Copy& copy) {
  if (GetSettings().check == CheckMode::kOff || GetSettings().fill != FillMode::kAuto) return;
  std::vector<std::span<char>> gaps;
  uint64_t gap_bytes = 0;
  for (uint64_t row = 0; row < copy.rows; ++row) {
    char* const to = static_cast<char*>(copy.to) + row * copy.to_pitch;
    const char* const from = static_cast<const char*>(copy.from) + row * copy.from_pitch;
    for (const auto [begin, end] : check::GapsIn(to, from, copy.width)) {
      gaps.emplace_back(to + (begin - reinterpret_cast<uint64_t>(from)), end - begin);
      gap_bytes += end - begin;
    }
  }
  if (gap_bytes == copy.width * copy.rows) return;
  for (const std::span<char> gap : gaps) std::ranges::fill(gap, 0);
}

bool RunInSteps(Execution& execution, uint64_t total,
                absl::FunctionRef<void(uint64_t, uint64_t)> step) {
  for (uint64_t& done = execution.progress;;) {
    const uint64_t next = std::min(total, done + kStepBytes);
    step(done, next);
    done = next;
    if (done == total) return true;
    if (execution.TurnIsOver()) return execution.Yield();
  }
}

Footprint RowsOf(const void* start, uint64_t width, uint64_t rows = 1, uint64_t pitch = 0) {
  return Footprint({abi::Space::kGlobal, reinterpret_cast<uint64_t>(start)}, width)
      .Repeat(rows, pitch);
}

std::array<check::Operand, 2> OperandsOf(const Copy& copy) {
  return {{{RowsOf(copy.from, copy.width, copy.rows, copy.from_pitch), check::Use::kRead},
           {RowsOf(copy.to, copy.width, copy.rows, copy.to_pitch), check::Use::kWrite}}};
}

std::array<check::Operand, 1> OperandsOf(const Fill& fill) {
  return {{{RowsOf(fill.to, fill.bytes), check::Use::kWrite}}};
}

// What a task shows the checkers, taken while the user's call is on the stack. The last operand is
// the one that is written.
class CheckedOperands {
 public:
  CheckedOperands(std::span<const check::Operand> operands, const char* call) {
    if (call == nullptr || GetSettings().check == CheckMode::kOff) return;
    operands_ = check::InGlobalMemory(operands);
    const Footprint& written = operands.back().footprint;
    if (check::IsWatchable(written)) written_on_host_ = written;
    if (!operands_.empty()) site_ = check::Intern(report::HostSite(call));
  }

  void NoteOnFirstCall(Execution& execution) const {
    if (execution.progress != 0) return;
    if (site_ != nullptr) execution.order()->NoteTransfer(site_, operands_);
    if (written_on_host_) execution.state = std::make_shared<check::StreamWrite>(*written_on_host_);
  }

  CallSite site() const { return site_ != nullptr ? *site_ : CallSite{}; }

 private:
  std::vector<check::Operand> operands_;
  const CallSite* site_ = nullptr;
  std::optional<Footprint> written_on_host_;
};

}  // namespace

uint64_t Extent(const Copy& copy, uint64_t pitch) {
  uint64_t extent = 0;
  const bool wraps = __builtin_mul_overflow(copy.rows - 1, pitch, &extent) ||
                     __builtin_add_overflow(extent, copy.width, &extent);
  return wraps ? UINT64_MAX : extent;
}

void Perform(const Copy& copy) {
  const uint64_t total = copy.width * copy.rows;
  const uint64_t threads = std::min<uint64_t>(GetSettings().threads, total / (2 * kStepBytes));
  if (threads < 2 || Overlaps(copy)) return CopyPart(copy, 0, total);
  const auto shared = std::make_shared<SharedCopy>(copy);
  for (uint64_t helper = 1; helper < threads; ++helper) scheduler::Post(shared);
  while (shared->Step()) {
  }
  scheduler::SleepUntil([&] { return shared->done(); }, Clock::time_point::max());
}

void Perform(const Fill& fill) {
  static_assert(sizeof(wchar_t) == sizeof(fill.pattern));
  check::NoteFill(fill.to, fill.bytes);
  if (fill.pattern == (fill.pattern & 0xFF) * 0x01010101) {
    std::memset(fill.to, static_cast<int>(fill.pattern), fill.bytes);
  } else {
    std::wmemset(static_cast<wchar_t*>(fill.to), static_cast<wchar_t>(fill.pattern),
                 fill.bytes / sizeof(wchar_t));
  }
}

void Perform(const Copy& copy, const char* call) {
  check::NoteHostTransfer(call, OperandsOf(copy));
  FollowUnwrittenData(copy, [call] { return report::HostSite(call); });
  Perform(copy);
  ZeroGapsOnHost(copy);
}

void Perform(const Fill& fill, const char* call) {
  check::NoteHostTransfer(call, OperandsOf(fill));
  Perform(fill);
}

bool CheckOperand(Execution& execution, const void* pointer, uint64_t bytes) {
  if (memory::Covers(reinterpret_cast<uint64_t>(pointer), bytes)) return true;
  execution.Fail({Failure::Cause::kBadAddress,
                  absl::StrFormat("the %d bytes at %p were not allocated when the stream came to "
                                  "use them; synchronize before freeing memory",
                                  bytes, pointer)});
  return false;
}

TaskPtr MakeTransfer(const Copy& copy, const char* call) {
  return MakeTask([copy, checked = CheckedOperands(OperandsOf(copy), call)](Execution& execution) {
    checked.NoteOnFirstCall(execution);
    execution.Label("copy", copy.width * copy.rows);
    if (!CheckOperand(execution, copy.to, Extent(copy, copy.to_pitch)) ||
        !CheckOperand(execution, copy.from, Extent(copy, copy.from_pitch))) {
      return true;
    }
    if (execution.progress == 0) FollowUnwrittenData(copy, [&] { return checked.site(); });
    const uint64_t total = copy.width * copy.rows;
    return RunInSteps(execution, total, [&](uint64_t first, uint64_t last) {
      CopyPart(copy, first, last);
      if (last == total) ZeroGapsOnHost(copy);
    });
  });
}

TaskPtr MakePendingTransfer(const Copy& copy, bool from_host, const char* call) {
  TaskPtr transfer = MakeTransfer(copy, call);
  const auto pending =
      check::PendingCopy::Watch(call, OperandsOf(copy)[from_host ? 0 : 1].footprint, from_host);
  if (pending == nullptr) return transfer;
  return MakeTask([transfer, pending](Execution& execution) {
    if (!transfer->Run(execution)) return false;
    execution.order()->WhenHostKnows([pending, weak = execution.order()->weak_from_this()] {
      std::string finding = pending->End();
      if (const auto order = weak.lock()) order->Convict({std::move(finding), false});
    });
    return true;
  });
}

TaskPtr MakeTransfer(const Fill& fill, const char* call) {
  return MakeTask([fill, checked = CheckedOperands(OperandsOf(fill), call)](Execution& execution) {
    checked.NoteOnFirstCall(execution);
    execution.Label("fill", fill.bytes);
    if (!CheckOperand(execution, fill.to, fill.bytes)) return true;
    return RunInSteps(execution, fill.bytes, [&](uint64_t first, uint64_t last) {
      Perform(Fill{static_cast<char*>(fill.to) + first, last - first, fill.pattern});
    });
  });
}

}  // namespace foothill::stream
