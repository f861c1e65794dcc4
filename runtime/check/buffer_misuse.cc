#include "runtime/check/buffer_misuse.h"

#include "absl/hash/hash.h"
#include "runtime/base/names.h"
#include "runtime/core/core.h"
#include "runtime/report/hazard_log.h"

namespace foothill::check {
namespace {

using abi::Pipe;
using Event = abi::BufferEvent;

constexpr const char* kKind = "buffer-misuse";
// A kernel that places more is computing its addresses, and the tensors say nothing about them.
constexpr size_t kMaxTensors = 256;

struct Tensor {
  enum class State : uint8_t { kPlaced, kUnused, kAcquired, kReleased };

  bool live() const { return state == State::kPlaced || state == State::kAcquired; }
  bool Holds(abi::Space in, uint64_t address) const {
    return in == space && address - begin < bytes;
  }
  uint64_t end() const { return uint64_t{begin} + bytes; }

  const void* buffer;
  uint32_t begin;
  uint32_t bytes;
  abi::Space space;
  State state;
  CallSite site;  // Of the call that gave it this state.
};

std::string Describe(abi::Space space, uint64_t begin, uint64_t end) {
  return absl::StrFormat("%s [0x%x, 0x%x)", NameOf(space), begin, end);
}

std::string Describe(const Tensor& tensor) {
  return Describe(tensor.space, tensor.begin, tensor.end());
}

void Report(Core& core, const CallSite& site, const Tensor& tensor,
            absl::FunctionRef<Finding()> describe) {
  core.hazards().Add(absl::HashOf(kKind, site, tensor.site), [&] {
    Finding finding = describe();
    finding.core = core.id();
    return finding;
  });
}

Finding Hazard(std::string headline, std::vector<Finding::Place> places, std::string fix) {
  return {false, kKind, std::move(headline), {}, std::move(places), std::move(fix)};
}

class BufferMisuse final : public Observer {
 public:
  void OnBlockStart(Core&) override {
    tensors_.clear();
    strays_.clear();
  }

  void OnBuffer(Core& core, const Event& event) override {
    if (event.kind == Event::Kind::kPlace || event.kind == Event::Kind::kSetAside) {
      return Declare(core, event);
    }
    if (event.kind == Event::Kind::kStray) return strays_.push_back(event);
    const auto tensor = Find(event.buffer);
    if (tensor == tensors_.end()) return;
    if (event.kind == Event::Kind::kRetire) {
      CheckReleased(core, *tensor);
      tensors_.erase(tensor);
      return;
    }
    if (tensor->state == Tensor::State::kPlaced) return;
    const bool releases = event.kind == Event::Kind::kRelease;
    if (releases && tensor->state == Tensor::State::kReleased) ReportFreedTwice(core, *tensor);
    tensor->state = releases ? Tensor::State::kReleased : Tensor::State::kAcquired;
    core.CaptureSite(tensor->site);
  }

  void OnInstruction(Core& core, const Effects& effects) override {
    // An instruction that a flag held back was issued when the tensors were others.
    if (!tensors_.empty() && tensors_.size() < kMaxTensors && !core.pipes().IsHeld(effects.pipe)) {
      for (const Access& access : effects.accesses) {
        if (access.footprint.space() != abi::Space::kGlobal) Check(core, effects.pipe, access);
      }
    }
    strays_.clear();
  }

  void OnPointerAccess(Core& core, const PointerAccess& plain) override {
    if (plain.address.space == abi::Space::kGlobal) return;
    const Access access{Footprint(plain.address, plain.bytes), plain.write};
    OnInstruction(core, {Pipe::kScalar, Flow::kElementwise, {&access, 1}});
  }

  void OnBlockEnd(Core& core) override {
    for (const Tensor& tensor : tensors_) CheckReleased(core, tensor);
  }

  void OnSetFlag(Core&, Pipe, Pipe, uint32_t) override { strays_.clear(); }
  void OnWaitFlag(Core&, Pipe, Pipe, uint32_t) override { strays_.clear(); }
  void OnBarrier(Core&, Pipe) override { strays_.clear(); }

 private:
  std::vector<Tensor>::iterator Find(const void* buffer) {
    return std::ranges::find(tensors_, buffer, &Tensor::buffer);
  }

  void Declare(Core& core, const Event& event) {
    const auto [space, begin] = event.address;
    // Both kinds of core run all of a mix kernel, and each declares the other's tensors too.
    if (event.bytes == 0 ||
        (space == abi::Space::kUb) != (core.id().kind != abi::CoreKind::kCube)) {
      return;
    }
    // Instructions work in whole blocks, and so tensors own them.
    const uint32_t bytes = event.bytes + -event.bytes % abi::kBlockBytes;
    const auto same =
        std::ranges::find_if(tensors_, [&, space = space, begin = begin](auto& known) {
          return known.buffer == event.buffer &&
                 (known.buffer != nullptr ||
                  (known.space == space && known.begin == begin && known.bytes == bytes));
        });
    if (same != tensors_.end() ? event.buffer == nullptr : tensors_.size() == kMaxTensors) return;
    const bool placed = event.kind == Event::Kind::kPlace;
    (same != tensors_.end() ? *same : tensors_.emplace_back()) = {
        event.buffer,
        static_cast<uint32_t>(begin),
        bytes,
        space,
        placed ? Tensor::State::kPlaced : Tensor::State::kUnused,
        core.CaptureSite()};
  }

  // Tensors may overlap, as those of pools do. An access is sound if any live one holds it.
  void Check(Core& core, Pipe pipe, const Access& access) {
    const Footprint& bytes = access.footprint;
    const Tensor* own = StraySource(bytes);
    if (own == nullptr) {
      for (const Tensor& tensor : tensors_) {
        if (!tensor.Holds(bytes.space(), bytes.start())) continue;
        if (tensor.live() && bytes.end() <= tensor.end()) return;
        if (own == nullptr || tensor.live()) own = &tensor;
      }
      if (own == nullptr) return;
      if (own->state == Tensor::State::kReleased) return ReportFreed(core, pipe, access, *own);
    }
    const auto neighbour = std::ranges::find_if(tensors_, [&](const Tensor& other) {
      return other.space == own->space &&
             (other.begin >= own->end() || other.end() <= own->begin) &&
             Overlap(bytes, Footprint({other.space, other.begin}, other.bytes));
    });
    if (neighbour != tensors_.end()) ReportNeighbour(core, pipe, access, *own, *neighbour);
  }

  const Tensor* StraySource(const Footprint& bytes) {
    for (const Event& stray : strays_) {
      if (stray.address.space != bytes.space() || stray.address.value != bytes.start()) continue;
      if (const auto tensor = Find(stray.buffer); tensor != tensors_.end()) return &*tensor;
    }
    return nullptr;
  }

  static std::string Describe(Pipe pipe, const Access& access) {
    const Footprint& bytes = access.footprint;
    return absl::StrFormat("%s %s %s", NameOf(pipe), access.write ? "writes" : "reads",
                           check::Describe(bytes.space(), bytes.start(), bytes.end()));
  }

  static void ReportFreed(Core& core, Pipe pipe, const Access& access, const Tensor& tensor) {
    const CallSite site = core.CaptureSite();
    Report(core, site, tensor, [&] {
      return Hazard(Describe(pipe, access) + ", in a tensor that has been freed",
                    {{access.write ? "write" : "read", site}, {"freed", tensor.site}},
                    "free the tensor after its last use");
    });
  }

  static void ReportNeighbour(Core& core, Pipe pipe, const Access& access, const Tensor& own,
                              const Tensor& neighbour) {
    const CallSite site = core.CaptureSite();
    Report(core, site, own, [&] {
      return Hazard(
          absl::StrFormat("%s, which leaves its tensor of %d bytes at 0x%x for the one at 0x%x",
                          Describe(pipe, access), own.bytes, own.begin, neighbour.begin),
          {{access.write ? "write" : "read", site}, {"tensor", own.site}},
          "give the tensor more room, or mend the offset, count or strides");
    });
  }

  static void ReportFreedTwice(Core& core, const Tensor& tensor) {
    const CallSite site = core.CaptureSite();
    Report(core, site, tensor, [&] {
      return Hazard("the tensor at " + check::Describe(tensor) + " is freed twice",
                    {{"freed", site}, {"first", tensor.site}}, "free it once");
    });
  }

  static void CheckReleased(Core& core, const Tensor& tensor) {
    if (tensor.state != Tensor::State::kAcquired) return;
    Report(core, tensor.site, tensor, [&] {
      return Hazard("the tensor at " + check::Describe(tensor) + " is never freed",
                    {{"at", tensor.site}}, "free it after its last use");
    });
  }

  std::vector<Tensor> tensors_;
  std::vector<Event> strays_;
};

}  // namespace

std::unique_ptr<Observer> MakeBufferMisuseObserver() { return std::make_unique<BufferMisuse>(); }

}  // namespace foothill::check
