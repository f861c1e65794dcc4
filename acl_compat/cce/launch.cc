#include "foothill/cce/launch.h"

#include <cstdio>
#include <cstring>
#include <exception>

#include "foothill/cce/submit.h"
#include "runtime/base/settings.h"

namespace foothill::cce {
namespace {

// A launch's arguments may themselves launch, so these form a stack.
thread_local PendingLaunch* innermost = nullptr;

}  // namespace

void TakeOffers(const OfferedEntry* offers, uint64_t unit, const char* key, abi::Kernel& kernel) {
  kernel.checked = GetSettings().check != CheckMode::kOff;
  const auto choose = [&](abi::CoreKind kind, uint8_t cores, abi::KernelEntry own) {
    if (cores == 0) return abi::KernelEntry{};
    for (const OfferedEntry* offer = offers; offer != nullptr; offer = offer->next) {
      if (offer->unit != unit || offer->kind != kind || std::strcmp(offer->key, key) != 0) continue;
      if (offer->checked && kernel.checked) return offer->entry;
      if (!offer->checked && own == nullptr) own = offer->entry;
    }
    kernel.checked = false;
    return own;
  };
  kernel.cube_entry = choose(abi::CoreKind::kCube, kernel.cube_cores, kernel.cube_entry);
  kernel.vector_entry = choose(abi::CoreKind::kVector, kernel.vector_cores, kernel.vector_entry);
}

PendingLaunch::PendingLaunch(uint32_t blocks, Settings settings)
    : blocks_(blocks),
      settings_(settings),
      outer_(innermost),
      exceptions_(std::uncaught_exceptions()) {
  innermost = this;
}

PendingLaunch::~PendingLaunch() {
  if (completed_) return;
  innermost = outer_;
  if (std::uncaught_exceptions() > exceptions_) return;
  std::fputs(
      "foothill: error: bad-argument: <<<>>> was applied to a function that is not a __global__ "
      "kernel\n",
      stderr);
}

void PendingLaunch::Complete(abi::LaunchRequest& request) {
  const abi::Kernel& kernel = request.kernel;
  if (const abi::CoreInfo& core = abi::CurrentCore(); core.chip != nullptr) {
    const abi::KernelEntry entry =
        core.kind == abi::CoreKind::kCube ? kernel.cube_entry : kernel.vector_entry;
    if (entry != nullptr) entry(request.arguments);
    return;
  }
  PendingLaunch* const launch = innermost;
  if (launch == nullptr) {
    // The runtime refuses this, and records the error for the thread.
    std::fputs("foothill: error: bad-argument: a kernel was called without <<<blocks>>>\n", stderr);
    request.blocks = 0;
    Submit(request, nullptr);
    return;
  }
  innermost = launch->outer_;
  launch->completed_ = true;
  request.blocks = launch->blocks_;
  request.dynamic_ub_bytes = launch->settings_.dynamic_ub_bytes;
  launch->result_ = Submit(request, launch->settings_.stream);
}

}  // namespace foothill::cce
