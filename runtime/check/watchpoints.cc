// abi/watch.h, as an observer that a core has only in blocks that set a watchpoint.
#include <array>

#include "runtime/abi/watch.h"
#include "runtime/base/names.h"
#include "runtime/core/enter.h"

namespace foothill {
namespace {

using abi::Pipe;

bool Catches(const abi::Watchpoint& point, Pipe pipe, const Access& access) {
  if (access.footprint.space() != abi::Space::kUb || point.begin >= point.end) return false;
  const abi::Watchpoint::Accesses chosen = pipe == Pipe::kScalar   ? point.scalar
                                           : pipe == Pipe::kVector ? point.vector
                                                                   : point.copies;
  const Footprint watched({abi::Space::kUb, point.begin}, point.end - point.begin);
  return (access.write ? chosen.writes : chosen.reads) && Overlap(access.footprint, watched);
}

class Watcher final : public Observer {
 public:
  void OnInstruction(Core&, const Effects& effects) override {
    for (const abi::Watchpoint& point : points) {
      for (const Access& access : effects.accesses) {
        if (!Catches(point, effects.pipe, access)) continue;
        Fail(abi::Fault::kOutOfBounds, "%s %s within UB [0x%x, 0x%x), which the kernel watches",
             NameOf(effects.pipe), access.write ? "writes" : "reads", point.begin, point.end);
      }
    }
  }

  std::array<abi::Watchpoint, abi::kWatchpoints> points = {};
};

}  // namespace

void abi::SetWatchpoint(const char* call, uint32_t index, const Watchpoint& watchpoint) {
  Enter(call, [&](Core& core) {
    if (index >= kWatchpoints) {
      foothill::Fail(Fault::kBadArgument, "the watchpoint is %d, but they go from 0 to %d", index,
                     kWatchpoints - 1);
    }
    static constexpr char kKey = 0;
    Watcher*& watcher = *static_cast<Watcher**>(core.Local(&kKey, sizeof(void*)));
    if (watcher == nullptr) {
      auto created = std::make_unique<Watcher>();
      watcher = created.get();
      core.ObserveThisBlock(std::move(created));
    }
    watcher->points[index] = watchpoint;
  });
}

}  // namespace foothill
