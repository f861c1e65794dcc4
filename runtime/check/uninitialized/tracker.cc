#include "runtime/check/uninitialized/tracker.h"

#include <cstring>

#include "absl/cleanup/cleanup.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_format.h"
#include "runtime/check/uninitialized/buffer_shadow.h"
#include "runtime/check/uninitialized/global_memory.h"
#include "runtime/core/core.h"
#include "runtime/memory/written.h"
#include "runtime/report/hazard_log.h"

namespace foothill::check {
namespace {

using abi::Pipe;
using abi::Register;
using abi::Space;
using OriginId = BufferShadow::OriginId;

constexpr OriginId kNoOrigin = BufferShadow::kNotYetRead;

// What the vector pipe computes for the scalar pipe.
constexpr Register kResultRegisters[] = {Register::kReduceSum, Register::kReduceExtreme};

template <class Visit>
[[gnu::always_inline]] inline void ForEachRun(const Footprint& footprint, Visit visit) {
  footprint.contiguous() ? visit({footprint.start(), footprint.end()})
                         : footprint.ForEachRun(visit);
}

// Whether the value is poison, or a NaN such as arithmetic and conversions make of poison.
bool LooksPoisoned(const void* value, uint64_t bytes) {
  uint32_t word = 0;
  std::memcpy(&word, value, std::min<uint64_t>(bytes, sizeof(word)));
  if (bytes == 1) return word == memory::kPoisonByte;
  const uint32_t size = word & (bytes == 2 ? 0x7FFF : 0x7FFFFFFF);
  if (bytes == 2) return size == 0x7FFF || size == 0x7E00 || size == 0x7FC0;
  return size == 0x7FFFFFFF || size == 0x7FFFE000 || size == 0x7FFF0000 || size == 0x7FC00000;
}

// Stands in for the global memory that an instruction reaches.
class GlobalStage {
 public:
  explicit GlobalStage(ByteRange hull)
      : bytes_(std::make_unique_for_overwrite<std::byte[]>(hull.end - hull.begin + 2 * kAlignment)),
        base_((reinterpret_cast<uintptr_t>(bytes_.get()) - hull.begin + kAlignment - 1) &
              -kAlignment) {}

  // What to add to an address. It keeps the address's place in a cache line.
  uintptr_t base() const { return base_; }
  std::byte* At(uint64_t address) const { return reinterpret_cast<std::byte*>(base_ + address); }

 private:
  static constexpr uintptr_t kAlignment = 64;

  std::unique_ptr<std::byte[]> bytes_;
  uintptr_t base_;
};

class Tracker final : public Observer {
 public:
  void OnBlockStart(Core& core) override {
    NoteKernel(core.kernel().checked);
    for (int index = 1; index < abi::kSpaceCount; ++index) {
      const auto space = static_cast<Space>(index);
      if (const uint64_t bytes = core.memory().BytesOf(space); bytes != 0)
        ShadowOf(space).Reset(core.memory().At({space, 0}), bytes);
    }
    origins_.resize(1);
    origin_ids_.clear();
    stain_ = nullptr;
    carried_ = in_register_ = kNoOrigin;
    doubt_ = 0;
    unsettled_ = kNoOrigin;
  }

  void OnInstruction(Core& core, const Effects& effects) override {
    Settle(core);
    if (effects.pipe == Pipe::kScalar && effects.rehearsal == nullptr) {
      for (const auto& [footprint, write] : effects.accesses) {
        OnScalar(core, {footprint.space(), footprint.start()}, footprint.extent(), write,
                 effects.manner, false);
      }
      return;
    }
    in_register_ = kNoOrigin;
    doubt_ = 0;
    if (effects.flow == Flow::kUndefined) {
      for (const auto& [footprint, write] : effects.accesses)
        ShadowOf(footprint.space()).Forget({footprint.start(), footprint.end()});
      return;
    }
    if (effects.rehearsal != nullptr) {
      const OriginId origin = FindSource(core, effects);
      if (origin != kNoOrigin && Rehearse(core, effects, origin)) return;
    }
    for (const auto& [footprint, write] : effects.accesses) {
      if (write) NoteGoodData(footprint);
    }
  }

  void OnPointerAccess(Core& core, const PointerAccess& access) override {
    Settle(core);
    OnScalar(core, access.address, access.bytes, access.write, access.manner, true);
  }

  void OnSignalCores(Core& core, Pipe, abi::CrossCoreMode, uint32_t) override { Settle(core); }
  void OnRelease(Core& core, uintptr_t) override { Settle(core); }
  void OnBlockEnd(Core& core) override { Settle(core); }

 private:
  // A store by the scalar pipe, whose value is not there until the next event.
  struct ScalarStore {
    abi::Address address;
    uint64_t bytes;
    bool certain;
    CallSite site;
  };

  BufferShadow& ShadowOf(Space space) { return shadows_[static_cast<int>(space)]; }

  [[gnu::always_inline]] void NoteGoodData(const Footprint& footprint) {
    if (footprint.space() == Space::kGlobal) return ForEachRun(footprint, memory::NoteWritten);
    BufferShadow& shadow = ShadowOf(footprint.space());
    if (!shadow.MayDiffer({footprint.start(), footprint.end()})) return;
    ForEachRun(footprint, [&](ByteRange run) { shadow.Clear(run); });
  }

  // ---- Finding unwritten data.

  [[gnu::always_inline]] OriginId FindSource(Core& core, const Effects& effects) {
    for (const auto& [footprint, write] : effects.accesses) {
      const bool combines =
          effects.manner == Manner::kAtomic && footprint.space() == Space::kGlobal;
      if (write && !combines) continue;
      if (const OriginId origin = Find(core, footprint); origin != kNoOrigin) return origin;
    }
    return HasSuspectScalar(*effects.rehearsal) ? carried_ : kNoOrigin;
  }

  bool HasSuspectScalar(const Rehearsal& rehearsal) const {
    return carried_ != kNoOrigin && rehearsal.scalar_bytes != 0 &&
           LooksPoisoned(&rehearsal.scalar, rehearsal.scalar_bytes);
  }

  [[gnu::always_inline]] OriginId Find(Core& core, const Footprint& footprint) {
    const ByteRange hull{footprint.start(), footprint.end()};
    const bool is_good = footprint.space() == Space::kGlobal
                             ? footprint.contiguous() && memory::IsWritten(hull)
                             : !ShadowOf(footprint.space()).MayDiffer(hull);
    return is_good ? kNoOrigin : Search(core, footprint);
  }

  OriginId Search(Core& core, const Footprint& footprint) {
    const Space space = footprint.space();
    // Without a twin, a kernel that has a pointer into UB may have stored anything anywhere.
    if (space == Space::kUb && core.memory().ub_exposed() && !core.kernel().checked) {
      ShadowOf(space).Clear({0, core.memory().BytesOf(space)});
    }
    OriginId origin = kNoOrigin;
    ForEachRun(footprint, [&](ByteRange run) {
      if (origin != kNoOrigin) return;
      if (space != Space::kGlobal) {
        if (const auto found = ShadowOf(space).Find(run))
          origin =
              found->origin != kNoOrigin ? found->origin : FirstRead(core, {space, found->offset});
      } else if (!memory::IsWritten(run)) {
        ForEachUnwritten(run, [&](ByteRange part, const std::shared_ptr<const Stain>& stain) {
          if (origin != kNoOrigin) return;
          origin = stain != nullptr
                       ? IdOf(absl::HashOf(stain->origin), [&] { return stain->origin; })
                       : FirstRead(core, {space, part.begin});
        });
      }
    });
    return origin;
  }

  OriginId FirstRead(Core& core, abi::Address address) {
    const CallSite site = core.CaptureSite();
    return IdOf(absl::HashOf(site, address.space), [&] {
      return std::make_shared<const Origin>(Origin{Lasting(site), address});
    });
  }

  template <class Make>
  OriginId IdOf(size_t key, Make make) {
    if (origins_.size() > std::numeric_limits<OriginId>::max()) return origins_.size() - 1;
    const auto [entry, is_new] = origin_ids_.try_emplace(key, origins_.size());
    if (is_new) origins_.push_back(make());
    return entry->second;
  }

  // ---- Following it through an instruction.

  // Runs the instruction on other contents of the unwritten memory. What comes out differently
  // depends on them. Returns false if it cannot tell.
  bool Rehearse(Core& core, const Effects& effects, OriginId origin) {
    constexpr uint64_t kWidestStage = uint64_t{1} << 32;
    ByteRange hull{UINT64_MAX, 0};
    bool stores = false;
    for (const auto& [footprint, write] : effects.accesses) {
      if (footprint.space() != Space::kGlobal) continue;
      hull = {std::min(hull.begin, footprint.start()), std::max(hull.end, footprint.end())};
      stores |= write;
    }
    hull.begin = std::min(hull.begin, hull.end);
    if (hull.end - hull.begin > kWidestStage) return false;

    const GlobalStage imagined(hull);
    CoreMemory::Bases bases = core.memory().bases();
    bases[static_cast<int>(Space::kGlobal)] = imagined.base();
    for (const Access& access : effects.accesses) {
      const Space space = access.footprint.space();
      if (space == Space::kGlobal) {
        ForEachRun(access.footprint,
                   [&](ByteRange run) { Imagine(imagined, run, access.write, effects.manner); });
      } else {
        bases[static_cast<int>(space)] = reinterpret_cast<uintptr_t>(ShadowOf(space).stage());
        ForEachRun(access.footprint, [&](ByteRange run) { ShadowOf(space).Imagine(run); });
      }
    }
    const Rehearsal& rehearsal = *effects.rehearsal;
    constexpr uint64_t kOtherScalar = 0x0101010101010101 * static_cast<uint64_t>(kOtherContents);
    if (!RunAside(core, bases, rehearsal, HasSuspectScalar(rehearsal) ? kOtherScalar : 0))
      return false;
    if (stores) return CompareStores(core, effects, imagined, hull, origin);
    unsettled_ = origin;
    scalar_store_.reset();
    unsettled_writes_.clear();
    for (const auto& [footprint, write] : effects.accesses) {
      if (write) unsettled_writes_.push_back(footprint);
    }
    return true;
  }

  // Other cores may be adding to a destination, so its good bytes are taken as zeros.
  static void Imagine(const GlobalStage& stage, ByteRange run, bool write, Manner manner) {
    if (write) {
      std::memset(stage.At(run.begin), 0, run.end - run.begin);
    } else {
      std::memcpy(stage.At(run.begin), reinterpret_cast<const void*>(run.begin),
                  run.end - run.begin);
    }
    if (write && manner != Manner::kAtomic) return;
    ForEachUnwritten(run, [&](ByteRange part, const std::shared_ptr<const Stain>&) {
      for (uint64_t at = part.begin; at < part.end; ++at)
        *stage.At(at) ^= write ? ~kOtherContents : kOtherContents;
    });
  }

  // Leaves the core as it was, and the results in imagined_results_.
  bool RunAside(Core& core, const CoreMemory::Bases& bases, const Rehearsal& rehearsal,
                uint64_t scalar_change) {
    const absl::Cleanup restore = [&core, own = core.memory().bases(),
                                   registers = core.registers()] {
      core.memory().set_bases(own);
      core.registers() = registers;
    };
    core.memory().set_bases(bases);
    try {
      rehearsal.execute(scalar_change);
    } catch (const KernelFault&) {
      return false;
    }
    for (size_t i = 0; i < std::size(kResultRegisters); ++i)
      imagined_results_[i] = core.registers()[kResultRegisters[i]];
    return true;
  }

  // Ends the last instruction or scalar store, which has taken effect by now.
  [[gnu::always_inline]] void Settle(Core& core) {
    if (unsettled_ == kNoOrigin) [[likely]] {
      return;
    }
    const OriginId origin = std::exchange(unsettled_, kNoOrigin);
    scalar_store_ ? SettleScalarStore(core, *scalar_store_, origin)
                  : SettleInstruction(core, origin);
  }

  void SettleInstruction(Core& core, OriginId origin) {
    for (const Footprint& footprint : unsettled_writes_) {
      ForEachRun(footprint,
                 [&](ByteRange run) { ShadowOf(footprint.space()).Compare(run, origin); });
    }
    for (size_t i = 0; i < std::size(kResultRegisters); ++i) {
      if (imagined_results_[i] != core.registers()[kResultRegisters[i]]) in_register_ = origin;
    }
  }

  // ---- Storing it to global memory.

  bool CompareStores(Core& core, const Effects& effects, const GlobalStage& imagined,
                     ByteRange hull, OriginId origin) {
    const GlobalStage actual(hull);
    const auto for_each_store = [&](absl::FunctionRef<void(ByteRange)> visit) {
      for (const auto& [footprint, write] : effects.accesses) {
        if (write && footprint.space() == Space::kGlobal) ForEachRun(footprint, visit);
      }
    };
    for_each_store(
        [&](ByteRange run) { std::memset(actual.At(run.begin), 0, run.end - run.begin); });
    CoreMemory::Bases bases = core.memory().bases();
    bases[static_cast<int>(Space::kGlobal)] = actual.base();
    if (!RunAside(core, bases, *effects.rehearsal, 0)) return false;

    std::vector<ByteRange> good;
    std::vector<ByteRange> bad;
    bool put_back = core.kernel().checked && effects.manner != Manner::kAtomic &&
                    IsInAllocationOf(origins_[origin]->address, hull.begin);
    if (put_back) {
      for_each_store([&](ByteRange run) {
        put_back = put_back && SortPutBack(run, actual, imagined, good, bad);
      });
    }
    if (!put_back) {
      good.clear();
      bad.clear();
      for_each_store([&](ByteRange run) { Sort(run, actual, imagined, good, bad); });
    }
    for (const ByteRange range : good) memory::NoteWritten(range);
    if (bad.empty()) return true;
    // A store with nothing good in it is no padded tail. Without a twin, only the host's copy is
    // taken as proof that it is a result.
    NoteBadStore(core, core.CaptureSite(), origin, bad,
                 good.empty() && effects.manner != Manner::kAtomic && core.kernel().checked,
                 put_back);
    return true;
  }

  static bool IsInAllocationOf(abi::Address address, uint64_t other) {
    if (address.space != Space::kGlobal) return false;
    const std::optional<memory::Region> region = memory::FindRegion(other);
    return region && address.value - region->begin < region->requested_bytes;
  }

  static void Extend(std::vector<ByteRange>& ranges, ByteRange range) {
    if (range.begin == range.end) return;
    if (!ranges.empty() && ranges.back().end == range.begin) {
      ranges.back().end = range.end;
    } else {
      ranges.push_back(range);
    }
  }

  // Exact to the byte, for a tile that was loaded, partly filled and stored. False if a bad byte is
  // anything but unwritten memory itself.
  static bool SortPutBack(ByteRange run, const GlobalStage& actual, const GlobalStage& imagined,
                          std::vector<ByteRange>& good, std::vector<ByteRange>& bad) {
    for (uint64_t at = run.begin; at < run.end; ++at) {
      const std::byte difference = *actual.At(at) ^ *imagined.At(at);
      const bool is_good = difference == std::byte{};
      if (!is_good &&
          (difference != kOtherContents || *actual.At(at) != std::byte{memory::kPoisonByte})) {
        return false;
      }
      Extend(is_good ? good : bad, {at, at + 1});
    }
    return true;
  }

  // Some bytes of a bad element may agree by chance, so short gaps count as bad. What only rounds
  // good data up to a block counts as good: most copies cannot leave it out.
  static void Sort(ByteRange run, const GlobalStage& actual, const GlobalStage& imagined,
                   std::vector<ByteRange>& good, std::vector<ByteRange>& bad) {
    for (uint64_t block = run.begin; block < run.end; block += abi::kBlockBytes) {
      const uint64_t end = std::min<uint64_t>(run.end, block + abi::kBlockBytes);
      const auto differs = [&](uint64_t at) { return *actual.At(at) != *imagined.At(at); };
      uint64_t first = block;
      while (first < end && !differs(first)) ++first;
      uint64_t last = end;
      while (last > first && !differs(last - 1)) --last;
      if (first - block < 2 && first < last) first = block;
      if (end - last < 2) last = end;
      if (first > block && last == block + abi::kBlockBytes) first = last;
      Extend(good, {block, first});
      Extend(bad, {first, last});
      Extend(good, {last, end});
    }
  }

  // Unless it is reported at once, it is if the data reaches the host.
  void NoteBadStore(Core& core, const CallSite& site, OriginId origin,
                    std::span<const ByteRange> ranges, bool at_once, bool put_back = false) {
    const size_t key = absl::HashOf(origins_[origin]->read, site);
    if (stain_ == nullptr || key != stain_key_ || put_back != stain_->put_back) {
      Stain stain{origins_[origin], Lasting(site), core.id(), core.kernel(), put_back};
      stain.kernel.name = Lasting(stain.kernel.name);
      stain_ = std::make_shared<const Stain>(std::move(stain));
      stain_key_ = key;
    }
    for (const ByteRange range : ranges)
      at_once ? memory::NoteWritten(range) : NoteStain(range, stain_);
    if (!at_once) return;
    core.hazards().Add(key,
                       [&] { return DescribeStain(*stain_, "a store to GM holds nothing but"); });
  }

  // ---- Following it through C++ variables, by the looks of the values.

  [[gnu::always_inline]] void OnScalar(Core& core, abi::Address address, uint64_t bytes, bool write,
                                       Manner manner, bool by_pointer) {
    const Footprint footprint(address, bytes);
    doubt_ -= doubt_ > 0 ? 1 : 0;
    // A poll may well come before the first store.
    if ((!write || manner == Manner::kAtomic) && manner != Manner::kUncached) {
      if (const OriginId origin = Find(core, footprint); origin != kNoOrigin)
        OnBadLoad(core, footprint, origin, by_pointer);
    }
    if (!write) return;
    NoteGoodData(footprint);
    if (carried_ == kNoOrigin && in_register_ == kNoOrigin) return;
    unsettled_ = in_register_ != kNoOrigin ? in_register_ : carried_;
    scalar_store_ = {address, bytes, std::exchange(doubt_, 0) > 0, core.CaptureSite()};
  }

  void OnBadLoad(Core& core, const Footprint& footprint, OriginId origin, bool by_pointer) {
    // This call returns a reference. A twin shows what is done with it.
    if (!by_pointer && std::string_view(core.CaptureSite().call) == "operator()") {
      if (!core.kernel().checked) NoteGoodData(footprint);
      return;
    }
    carried_ = origin;
    // Integers lose the looks of poison. Global memory, though, is seldom loaded to no purpose.
    const uint64_t address = footprint.start();
    if (footprint.space() == Space::kGlobal && footprint.extent() <= sizeof(uint64_t) &&
        core.kernel().checked && !memory::IsWritten({address, address + 1})) {
      const std::optional<memory::Region> region = memory::FindRegion(address);
      if (region && footprint.end() <= region->begin + region->requested_bytes) doubt_ = kDoubt;
    }
  }

  void SettleScalarStore(Core& core, const ScalarStore& store, OriginId origin) {
    const std::byte* value = core.memory().At(store.address);
    const uint64_t step = store.bytes <= sizeof(uint64_t) ? store.bytes : sizeof(uint32_t);
    for (uint64_t at = 0; at + step <= store.bytes; at += step) {
      if (!store.certain && !LooksPoisoned(value + at, step)) continue;
      const ByteRange range{store.address.value + at, store.address.value + at + step};
      if (store.address.space == Space::kGlobal) {
        NoteBadStore(core, store.site, origin, {&range, 1}, false);
      } else {
        ShadowOf(store.address.space).Spoil(range, origin);
      }
    }
  }

  // A store among this many scalar accesses from a load is taken to depend on it.
  static constexpr int kDoubt = 4;

  BufferShadow shadows_[abi::kSpaceCount];
  std::vector<std::shared_ptr<const Origin>> origins_;  // By OriginId.
  absl::flat_hash_map<size_t, OriginId> origin_ids_;
  std::shared_ptr<const Stain> stain_;  // The last one made.
  size_t stain_key_ = 0;

  // Unwritten data that the scalar pipe has loaded, and that the last instruction left for it.
  OriginId carried_ = kNoOrigin;
  OriginId in_register_ = kNoOrigin;
  int doubt_ = 0;

  // Of the scalar store, or else of the rehearsed instruction, that awaits Settle.
  OriginId unsettled_ = kNoOrigin;
  std::optional<ScalarStore> scalar_store_;
  std::vector<Footprint> unsettled_writes_;
  uint64_t imagined_results_[std::size(kResultRegisters)] = {};
};

}  // namespace

std::unique_ptr<Observer> MakeUninitializedObserver() { return std::make_unique<Tracker>(); }

}  // namespace foothill::check
