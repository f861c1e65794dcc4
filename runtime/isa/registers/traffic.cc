#include "runtime/isa/registers/traffic.h"

#include <algorithm>

#include "runtime/abi/vector_function.h"
#include "runtime/isa/accesses.h"
#include "runtime/isa/registers/late_scatters.h"

namespace foothill::isa {
namespace {

using abi::kBlockBytes;
using abi::Space;

// An address farther than this from UB was not meant for it.
constexpr int64_t kNearUbBytes = 16 << 20;

// Accesses of one size, a stride apart.
struct Run {
  // Returns false if the access does not continue the run.
  bool Extend(uint64_t offset, uint64_t size) {
    if (count == 1 && offset == start && size <= bytes) return true;
    if (count == 1 && use != Use::kReadToBeMasked && offset == start + bytes) {
      bytes += size;
      return true;
    }
    if (size != bytes || offset <= start) return false;
    if (count == 1) stride = offset - start;
    if (offset != start + count * stride) return false;
    ++count;
    return true;
  }

  Use use;
  uint64_t start;
  uint64_t bytes;
  uint64_t stride;
  uint64_t count;
};

// Tells places in the code apart. One return address would not: a helper that is not inlined moves
// several tensors. It is much cheaper than a whole CallSite.
__attribute__((no_sanitize("address", "thread"))) uint64_t HashOfCallers(Caller caller,
                                                                         ByteRange stack) {
  constexpr int kFrames = 4;
  uint64_t hash = 0;
  auto frame = reinterpret_cast<uintptr_t>(caller.frame);
  for (int i = 0; i < kFrames && frame >= stack.begin && frame <= stack.end - 16 && frame % 8 == 0;
       ++i) {
    const auto* words = reinterpret_cast<const uintptr_t*>(frame);
    hash = std::rotl(hash, 17) + words[1];
    frame = words[0];
  }
  return hash;
}

// Lives in a core's zeroed local storage.
class Traffic {
 public:
  static Traffic& Of(Core& core) {
    static constexpr char kKey = 0;
    return *static_cast<Traffic*>(core.Local(&kKey, sizeof(Traffic)));
  }

  void Add(Core& core, Caller caller, uint64_t offset, uint64_t bytes, Use use) {
    const uint64_t code = HashOfCallers(caller, core.fiber().stack());
    const Run run{use, offset, bytes, 0, 1};
    if (Place* place = Find(code)) {
      if (place->run.Extend(offset, bytes)) return;
      Publish(core, *place);
      place->run = run;
      return;
    }
    if (used_ == std::size(places_)) PublishAll(core);
    latest_ = used_++;
    Place& place = places_[latest_];
    place.code = code;
    place.run = run;
    place.site.call = caller.call;
    place.site.depth = 0;
    place.site.AddFrames(reinterpret_cast<uintptr_t>(caller.frame), core.fiber().stack());
  }

  void PublishAll(Core& core) {
    for (const Place& place : std::span(places_, std::exchange(used_, 0))) Publish(core, place);
  }

  void set_past_the_end(bool past) { past_the_end_ = past; }

 private:
  struct Place {
    uint64_t code;
    Run run;
    CallSite site;
  };

  // A loop visits its places in turn, so the search starts after the latest.
  Place* Find(uint64_t code) {
    for (size_t tries = 0; tries < used_; ++tries) {
      if (++latest_ >= used_) latest_ = 0;
      if (places_[latest_].code == code) return &places_[latest_];
    }
    return nullptr;
  }

  void Publish(Core& core, const Place& place) const {
    const Run& run = place.run;
    const auto piece = [&](uint64_t index, uint64_t bytes) {
      return Footprint({Space::kUb, run.start + index * run.stride}, bytes);
    };
    Accesses accesses(core);
    if (run.use == Use::kWrite) {
      accesses.Write("dst", piece(0, run.bytes).Repeat(run.count, run.stride));
    } else if (run.use == Use::kRead) {
      accesses.Read("src", piece(0, run.bytes).Repeat(run.count, run.stride));
    } else {
      const uint64_t last = run.count - 1;
      const uint64_t first_block = kBlockBytes - piece(last, 0).start() % kBlockBytes;
      const uint64_t last_bytes = past_the_end_ ? 0 : std::min(first_block, run.bytes);
      if (run.stride <= run.bytes) {
        accesses.Read("src", piece(0, last * run.stride + last_bytes));
      } else {
        accesses.Read("src", piece(0, 1).Repeat(past_the_end_ ? last : run.count, run.stride));
      }
    }
    core.ActFor(&place.site);
    accesses.Publish(abi::Pipe::kVector, Flow::kBroadcast);
    core.ActFor(nullptr);
  }

  Place places_[24];
  size_t used_;
  size_t latest_;
  bool past_the_end_;
};

// A vector function is the kernel's own code, which cannot be queued as an instruction can.
void RequireFreeVectorPipe(Core& core) {
  if (!core.pipes().IsHeld(abi::Pipe::kVector)) return;
  Fail(abi::Fault::kUnsupported,
       "V is waiting for a flag that has not been set. If the kernel sets it later, move that "
       "before the vector function; if not, the device hangs here");
}

}  // namespace

void AccessSlowly(Caller caller, const void* pointer, uint64_t bytes, uint32_t alignment, Use use) {
  Enter(caller.call, [&](Core& core) {
    core.RequireKind(abi::CoreKind::kVector);
    RequireFreeVectorPipe(core);
    const char* role = use == Use::kWrite ? "dst" : "src";
    const auto offset = static_cast<int64_t>(reinterpret_cast<uintptr_t>(pointer) -
                                             reinterpret_cast<uintptr_t>(core.memory().Ub(0)));
    if (offset < -kNearUbBytes || offset > kNearUbBytes) {
      Fail(abi::Fault::kOutOfBounds, "%s is %p, which does not point into UB", role, pointer);
    }
    if (offset < 0) Fail(abi::Fault::kOutOfBounds, "%s starts %d bytes before UB", role, -offset);
    const Footprint footprint({Space::kUb, static_cast<uint64_t>(offset)}, bytes);
    core.memory().Check(role, footprint, alignment);
    if (use == Use::kWrite) core.memory().MarkWritten(footprint);
    if (core.observed()) {
      Traffic& traffic = Traffic::Of(core);
      traffic.Add(core, caller, footprint.start(), bytes, use);
      if (!core.in_vector_function()) traffic.PublishAll(core);
    }
  });
}

void NoteEmptyMask(Core& core) {
  if (core.observed() && core.in_vector_function()) Traffic::Of(core).set_past_the_end(true);
}

void ObservePlainVectorAccess(Core& core, const Footprint& bytes, bool write) {
  Accesses accesses(core);
  write ? accesses.Write("it", bytes) : accesses.Read("it", bytes);
  accesses.Publish(abi::Pipe::kVector, Flow::kBroadcast);
}

void StoreSomeLanes(Caller caller, void* dst, const void* elements, uint32_t element_bytes,
                    const MaskRegister& mask, uint32_t mask_step) {
  size_t first = SIZE_MAX;
  size_t last = 0;
  size_t count = 0;
  for (size_t word = 0; word < std::size(mask.words); ++word) {
    const uint64_t bits = mask.words[word] & abi::LaneBitsOf(mask_step);
    if (bits == 0) continue;
    first = std::min(first, 64 * word + std::countr_zero(bits));
    last = 64 * word + std::bit_width(bits) - 1;
    count += std::popcount(bits);
  }
  if (count == 0) return;
  auto* const to = static_cast<std::byte*>(dst);
  const auto* const from = static_cast<const std::byte*>(elements);
  const size_t begin = first / mask_step * element_bytes;
  const size_t bytes = (last / mask_step + 1) * element_bytes - begin;
  // A store of no bytes gives the fault.
  if (reinterpret_cast<uintptr_t>(dst) % kBlockBytes != 0) {
    AccessSlowly(caller, dst, 0, kBlockBytes, Use::kWrite);
  }
  AccessUb(caller, to + begin, bytes, 1, Use::kWrite);
  if (count * element_bytes == bytes) {
    std::memcpy(to + begin, from + begin, bytes);
    return;
  }
  WithWidth(element_bytes, [&]<class T>(T) {
    ForEachLane(mask, mask_step, [&](size_t lane) { SetLane(to, lane, LaneAt<T>(from, lane)); });
  });
}

}  // namespace foothill::isa

namespace foothill {

void abi::BeginVectorFunction(const char* call) {
  Enter(call, [](Core& core) {
    isa::RequireFreeVectorPipe(core);
    ++core.vector_function_depth();
  });
}

void abi::EndVectorFunction(const char* call) {
  Enter(call, [](Core& core) {
    if (--core.vector_function_depth() > 0) return;
    isa::LateScatter::FinishAll(core);
    if (!core.observed()) return;
    isa::Traffic& traffic = isa::Traffic::Of(core);
    traffic.PublishAll(core);
    traffic.set_past_the_end(false);
  });
}

}  // namespace foothill
