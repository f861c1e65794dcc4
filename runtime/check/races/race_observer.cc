#include "runtime/check/races/race_observer.h"

#include "absl/hash/hash.h"
#include "runtime/check/races/core_races.h"
#include "runtime/check/races/pipe_races.h"
#include "runtime/core/core.h"

namespace foothill::check {
namespace {

using abi::Pipe;

// The last few of something.
template <class T>
class Recent {
 public:
  void Clear() { count_ = 0; }
  void Add(const T& item) { items_[count_++ % kSize] = item; }

  // The latest that `matches`.
  template <class Matches>
  T* Find(Matches matches) {
    for (size_t back = 1; back <= std::min(count_, kSize); ++back) {
      if (T& item = items_[(count_ - back) % kSize]; matches(item)) return &item;
    }
    return nullptr;
  }

 private:
  static constexpr size_t kSize = 8;

  std::array<T, kSize> items_;
  size_t count_ = 0;
};

bool Holds(ByteRange range, const Footprint& footprint) {
  return range.begin <= footprint.start() && footprint.end() <= range.end;
}

// A digest of the data that a copy to global memory takes, from blocks at either end of it and in
// the middle. 0 for any other instruction.
uint64_t StoredBy(Core& core, const Effects& effects) {
  if (effects.pipe == Pipe::kMte2 || effects.manner != Manner::kPlain) return 0;
  const auto source = std::ranges::find(effects.accesses, false, &Access::write);
  if (source == effects.accesses.end()) return 0;
  const Footprint& bytes = source->footprint;
  const auto* data =
      reinterpret_cast<const char*>(core.memory().At({bytes.space(), bytes.start()}));
  const uint64_t length = std::min<uint64_t>(bytes.extent(), abi::kBlockBytes);
  const uint64_t last = bytes.extent() - length;
  using Block = std::string_view;
  return absl::HashOf(Block(data, length), Block(data + last / 2, length),
                      Block(data + last, length)) |
         1;
}

class RaceObserver final : public Observer {
 public:
  void OnBlockStart(Core& core) override {
    if (!pipes_) pipes_.emplace(core, clocks_);
    clocks_.Reset();
    pipes_->StartBlock();
    launch_ = static_cast<CoreRaces*>(core.peers().observer());
    member_.id = core.id();
    member_.known.Clear();
    member_.log.Clear();
    member_.kept = 0;
    ForgetScalars();
  }

  void OnBlockEnd(Core&) override { launch_->HandOver(member_); }

  void OnInstruction(Core& core, const Effects& effects) override {
    if (effects.pipe == Pipe::kScalar) {
      for (const Access& access : effects.accesses)
        OnElement(core, access.footprint, UseOf(effects, access));
      return;
    }
    ForgetScalars();
    KnownSite& known = sites_.Find(core.CaptureSite());
    pipes_->AddInstruction(effects, known.site);
    int operand = 0;
    for (const Access& access : effects.accesses) {
      if (access.footprint.space() != abi::Space::kGlobal) continue;
      Log(known.sweeps[operand++ % 2], known.site, effects.pipe, UseOf(effects, access),
          access.footprint, access.write ? StoredBy(core, effects) : 0);
    }
  }

  void OnPointerAccess(Core& core, const PointerAccess& access) override {
    const Footprint bytes(access.address, access.bytes);
    const Use use = access.write ? Use::kWrite : Use::kRead;
    if (access.manner == Manner::kAtomic) {
      KnownSite& known = PointerSiteOf(core, access);
      if (access.write) LogScalar(known, Use::kUncachedWrite, bytes);
      return LogScalar(known, Use::kPoll, bytes);
    }
    const Element* element = elements_.Find([&](const Element& recent) {
      return recent.space == bytes.space() && Holds(recent.bytes, bytes);
    });
    if (element != nullptr) {
      // It has been seen already, unless it is a store through the reference that a load gave.
      if (access.write && element->use == Use::kRead) OnElement(core, bytes, use);
      return;
    }
    KnownSite& known = PointerSiteOf(core, access);
    pipes_->AddScalar(bytes, use, known.site);
    LogScalar(known, use, bytes);
  }

  // A free that came too soon is a race, whether or not the kernel got there first.
  void OnStrayAccess(Core& core, const Footprint& footprint) override {
    KnownSite& known = sites_.Find(core.CaptureSite());
    const Footprint first_byte({footprint.space(), footprint.start() % kAddressLimit}, 1);
    Log(known.sweeps[0], known.site, Pipe::kScalar, Use::kRead, first_byte);
    launch_->HandOver(member_);
  }

  void OnSetFlag(Core&, Pipe from, Pipe to, uint32_t id) override { clocks_.SetFlag(from, to, id); }
  void OnWaitFlag(Core&, Pipe from, Pipe to, uint32_t id) override {
    clocks_.WaitFlag(from, to, id);
  }
  void OnBarrier(Core&, Pipe pipe) override { clocks_.Barrier(pipe); }
  void OnLock(Core&, Pipe pipe, uint32_t id) override { clocks_.Lock(pipe, id); }
  void OnUnlock(Core&, Pipe pipe, uint32_t id) override { clocks_.Unlock(pipe, id); }

  // A signal follows the scalar stores before it, whichever pipe sends it.
  void OnSignalCores(Core& core, Pipe pipe, abi::CrossCoreMode mode, uint32_t id) override {
    PipeClock done = clocks_.Finish(Pipe::kScalar);
    if (pipe != Pipe::kScalar) Join(done, clocks_.Finish(pipe));
    launch_->Signal(member_, done, mode, id, sites_.Find(core.CaptureSite()).site);
  }

  void OnWaitCores(Core&, uint32_t id) override {
    launch_->Wait(member_, id, clocks_.epoch(Pipe::kScalar));
    LearnOfOwnWork();
  }

  void OnRelease(Core&, uintptr_t word) override {
    launch_->Release(member_, clocks_.Finish(Pipe::kScalar), word);
  }

  void OnAcquire(Core&, uintptr_t word) override {
    launch_->Acquire(member_, word);
    LearnOfOwnWork();
  }

  void OnRefreshCache(Core&, ByteRange lines) override { refreshed_.Add(lines); }

 private:
  static constexpr uint64_t kAddressLimit = uint64_t{1} << 56;  // A wild address may be any number.
  // So many sweeps are handed over at once.
  static constexpr size_t kMostLogged = 256;

  // An access that abi::ScalarAccess or abi::UncachedAccess announced.
  struct Element {
    abi::Space space;
    ByteRange bytes;
    Use use;
  };

  struct PointerSite {
    uintptr_t code = 0;
    KnownSite known;
  };

  KnownSite& PointerSiteOf(Core& core, const PointerAccess& access) {
    PointerSite& cached = pointer_sites_[access.code % pointer_sites_.size()];
    if (cached.code != access.code) cached = {access.code, {sites_.Find(core.CaptureSite()).site}};
    return cached.known;
  }

  void ForgetScalars() {
    elements_.Clear();
    refreshed_.Clear();
  }

  // An answer from another core proves that what this one signalled is done.
  void LearnOfOwnWork() { clocks_.Learn(Pipe::kScalar, member_.known.Of(member_.id.index)); }

  void OnElement(Core& core, const Footprint& bytes, Use use) {
    elements_.Add({bytes.space(), {bytes.start(), bytes.end()}, use});
    const bool is_global = bytes.space() == abi::Space::kGlobal;
    if (IsData(use) && pipes_->auto_sync()) {
      pipes_->SyncScalar(bytes, use);
      if (!is_global) return;
    }
    KnownSite& known = sites_.Find(core.CaptureSite());
    if (IsData(use) && !pipes_->auto_sync()) pipes_->AddScalar(bytes, use, known.site);
    LogScalar(known, use, bytes);
  }

  void LogScalar(KnownSite& known, Use use, const Footprint& bytes) {
    if (bytes.space() != abi::Space::kGlobal) return;
    // A load from a line that has just been dropped from the cache may be one try of a poll.
    if (use == Use::kRead &&
        refreshed_.Find([&](ByteRange lines) { return Holds(lines, bytes); })) {
      use = Use::kPoll;
    }
    Log(known.sweeps[Writes(use) ? 1 : 0], known.site, Pipe::kScalar, use, bytes);
  }

  void Log(uint32_t& hint, const CallSite* site, Pipe pipe, Use use, const Footprint& bytes,
           uint64_t stored = 0) {
    if (!launch_->Takes(member_, use)) return;
    member_.log.Add(hint, site, pipe, use, bytes, clocks_.epoch(pipe), stored);
    if (member_.log.entries().size() == kMostLogged) launch_->HandOver(member_);
  }

  PipeClocks clocks_;
  std::optional<PipeRaces> pipes_;
  SiteCache sites_;
  std::array<PointerSite, 61> pointer_sites_;
  Recent<Element> elements_;
  Recent<ByteRange> refreshed_;
  CoreRaces* launch_ = nullptr;
  CoreRaces::Member member_;
};

}  // namespace

std::unique_ptr<Observer> MakeRaceObserver() { return std::make_unique<RaceObserver>(); }

}  // namespace foothill::check
