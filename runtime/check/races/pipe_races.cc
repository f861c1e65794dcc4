#include "runtime/check/races/pipe_races.h"

#include <bit>

#include "absl/hash/hash.h"
#include "runtime/base/names.h"
#include "runtime/core/core.h"
#include "runtime/report/hazard_log.h"

namespace foothill::check {
namespace {

using abi::Pipe;

// Any more share one history.
constexpr size_t kMaxAllocations = 32;

Pipe PipeOfLane(int lane) { return static_cast<Pipe>(lane / kDataUses); }
Use UseOfLane(int lane) { return static_cast<Use>(lane % kDataUses); }

// A pipe starts its instructions in order, so a write never overtakes an earlier read.
bool NeedsBarrier(Pipe pipe, Use earlier, Use later, bool vector_needs_barrier) {
  if (!Writes(earlier)) return false;
  if (pipe == Pipe::kMte2 || pipe == Pipe::kMte3) return Writes(later);
  if (pipe == Pipe::kMatrix) return !Writes(later);
  return pipe == Pipe::kVector && vector_needs_barrier;
}

std::string FixFor(Pipe earlier, Pipe later, abi::CoreKind kind) {
  if (earlier == later)
    return absl::StrFormat("put a PipeBarrier<PIPE_%s> between them", NameOf(later));
  // A cube core has no flags for its scalar pipe.
  if (kind == abi::CoreKind::kCube && later == Pipe::kScalar)
    return "put a PipeBarrier<PIPE_ALL> between them";
  return absl::StrFormat("set and wait a %s_%s flag between them", NameOf(earlier), NameOf(later));
}

}  // namespace

void PipeRaces::Buffer::Clear() {
  for (; used != 0; used &= used - 1) histories[std::countr_zero(used)].Clear();
}

void PipeRaces::StartBlock() {
  for (Buffer& buffer : on_chip_) buffer.Clear();
  while (used_allocations_ > 0) allocations_[--used_allocations_]->Clear();
  scalar_flag_due_ = false;
  auto_sync_ = core_.kernel().auto_sync && core_.id().kind == abi::CoreKind::kVector;
  const bool vector_needs_barrier = core_.chip().pipe_order.vector_needs_barrier && !auto_sync_;
  if (rivals_[0] == 0 || vector_needs_barrier != vector_needs_barrier_)
    ChooseRivals(vector_needs_barrier);
}

void PipeRaces::ChooseRivals(bool vector_needs_barrier) {
  vector_needs_barrier_ = vector_needs_barrier;
  rivals_ = {};
  for (int later = 0; later < kLanes; ++later) {
    for (int earlier = 0; earlier < kLanes; ++earlier) {
      const Pipe pipe = PipeOfLane(later);
      if (Conflict(UseOfLane(earlier), UseOfLane(later)) &&
          (PipeOfLane(earlier) != pipe ||
           NeedsBarrier(pipe, UseOfLane(earlier), UseOfLane(later), vector_needs_barrier))) {
        rivals_[later] |= Lanes{1} << earlier;
      }
    }
  }
}

PipeRaces::Buffer& PipeRaces::AllocationAt(uint64_t address) {
  for (size_t i = 0; i < used_allocations_; ++i) {
    Buffer& buffer = *allocations_[i];
    if (address - buffer.bytes.begin < buffer.bytes.end - buffer.bytes.begin) return buffer;
  }
  Buffer& rest = on_chip_[static_cast<int>(abi::Space::kGlobal)];
  if (used_allocations_ == kMaxAllocations) return rest;
  ByteRange bytes = core_.memory().KnownRegionOf(address);
  if (bytes.begin == bytes.end) {
    const std::optional<memory::Region> region = memory::FindRegion(address);
    if (!region) return rest;
    bytes = {region->begin, region->end};
  }
  if (used_allocations_ == allocations_.size()) allocations_.push_back(std::make_unique<Buffer>());
  Buffer& buffer = *allocations_[used_allocations_++];
  buffer.bytes = bytes;
  return buffer;
}

// Visits the latest access of each lane that this one conflicts with and is not ordered after.
template <class Visit>
[[gnu::always_inline]] inline void PipeRaces::ForEachConflict(const Buffer& buffer, Pipe pipe,
                                                              Use use, const Footprint& footprint,
                                                              Visit visit) {
  for (Lanes rest = buffer.used & rivals_[LaneOf(pipe, use)]; rest != 0; rest &= rest - 1) {
    const int lane = std::countr_zero(rest);
    const uint64_t known = clocks_.known(pipe)[Index(PipeOfLane(lane))];
    if (const auto* entry = buffer.histories[lane].FindAfter(known, footprint)) visit(lane, *entry);
  }
}

[[gnu::always_inline]] inline void PipeRaces::Check(const Buffer& buffer, Pipe pipe, Use use,
                                                    const Footprint& footprint,
                                                    const CallSite* site) {
  ForEachConflict(buffer, pipe, use, footprint, [&](int lane, const AccessHistory::Entry& earlier) {
    const bool waits_by_itself = pipe == Pipe::kMatrix && PipeOfLane(lane) == pipe &&
                                 earlier.hull.end - earlier.hull.begin >=
                                     core_.chip().pipe_order.least_ordered_product_bytes;
    if (!waits_by_itself) Report(pipe, use, footprint, site, lane, earlier);
  });
}

void PipeRaces::AddInstruction(const Effects& effects, const CallSite* site) {
  if (std::exchange(scalar_flag_due_, false)) clocks_.Order(Pipe::kScalar, Pipe::kScalar);
  reported_.clear();
  // All are checked before any is added, since an instruction does not race with itself.
  for (const Access& access : effects.accesses) {
    Check(BufferOf(access.footprint), effects.pipe, UseOf(effects, access), access.footprint, site);
  }
  for (const Access& access : effects.accesses) {
    Buffer& buffer = BufferOf(access.footprint);
    const int lane = LaneOf(effects.pipe, UseOf(effects, access));
    buffer.used |= Lanes{1} << lane;
    buffer.histories[lane].Add(access.footprint, clocks_.epoch(effects.pipe), site);
  }
}

void PipeRaces::AddScalar(const Footprint& element, Use use, const CallSite* site) {
  reported_.clear();
  Buffer& buffer = BufferOf(element);
  Check(buffer, Pipe::kScalar, use, element, site);
  // With no flag from its scalar pipe, a cube core must keep this order by itself.
  if (core_.id().kind == abi::CoreKind::kCube) return;
  const int lane = LaneOf(Pipe::kScalar, use);
  buffer.used |= Lanes{1} << lane;
  buffer.histories[lane].AddElement(element, clocks_.epoch(Pipe::kScalar), site);
}

// The wait that the compiler adds also orders the pipe before all that is issued afterwards.
void PipeRaces::SyncScalar(const Footprint& element, Use use) {
  scalar_flag_due_ = true;
  ForEachConflict(BufferOf(element), Pipe::kScalar, use, element,
                  [&](int lane, const AccessHistory::Entry&) {
                    clocks_.Order(PipeOfLane(lane), Pipe::kScalar);
                  });
}

[[gnu::noinline]] void PipeRaces::Report(Pipe pipe, Use use, const Footprint& footprint,
                                         const CallSite* site, int lane,
                                         const AccessHistory::Entry& earlier) {
  // An instruction has many accesses, but counts once against each earlier one.
  if (std::ranges::find(reported_, earlier.site) != reported_.end()) return;
  reported_.push_back(earlier.site);
  const Pipe other = PipeOfLane(lane);
  core_.hazards().Add(absl::HashOf(site, earlier.site), [&] {
    const std::string bytes = DescribeBytes(
        footprint.space(),
        *Overlap(footprint, BufferOf(footprint).histories[lane].FootprintOf(earlier)));
    return Finding{
        .is_fault = false,
        .kind = "race",
        .headline = RaceHeadline(NameOf(pipe), use, bytes, NameOf(other), UseOfLane(lane)),
        .core = core_.id(),
        .places = {{RoleOf(use), *site}, {RoleOf(UseOfLane(lane)), *earlier.site}},
        .fix = FixFor(other, pipe, core_.id().kind)};
  });
}

}  // namespace foothill::check
