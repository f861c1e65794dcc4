#include "runtime/core/core_pool.h"

#include <mutex>

#include "runtime/base/spin_mutex.h"

namespace foothill {
namespace {

// Of each sort: all that the largest chip has.
constexpr size_t kMaxIdleCores = 72;

struct Shelf {
  SpinMutex mutex;
  std::vector<std::unique_ptr<Core>> cores;
};

// The chips of one architecture have the same buffers, and a process has one set of observers.
Shelf& ShelfFor(abi::Arch arch, abi::CoreKind kind) {
  static auto* const shelves = new std::array<std::array<Shelf, 2>, 2>;
  return (*shelves)[arch == abi::Arch::kDav3510][static_cast<int>(kind)];
}

}  // namespace

std::unique_ptr<Core> AcquireCore(const abi::Chip& chip, abi::CoreKind kind,
                                  ObserverFactory observers) {
  Shelf& shelf = ShelfFor(chip.arch, kind);
  if (const std::lock_guard lock(shelf.mutex); !shelf.cores.empty()) {
    std::unique_ptr<Core> core = std::move(shelf.cores.back());
    shelf.cores.pop_back();
    return core;
  }
  return std::make_unique<Core>(chip, kind, observers);
}

void ReleaseCore(std::unique_ptr<Core> core) {
  Shelf& shelf = ShelfFor(core->chip().arch, core->id().kind);
  const std::lock_guard lock(shelf.mutex);
  if (shelf.cores.size() < kMaxIdleCores) shelf.cores.push_back(std::move(core));
}

}  // namespace foothill
