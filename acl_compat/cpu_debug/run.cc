#include "foothill/cpu_debug/run.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "foothill/cce/kernel_type.h"
#include "foothill/cce/submit.h"
#include "runtime/memory/blocks.h"
#include "runtime/memory/heap.h"

namespace {

constexpr size_t kSystemWorkspaceBytes = 16 << 20;

// By KernelMode.
constexpr foothill::BlockCores kCores[] = {foothill::kMixKernel, foothill::kCubeKernel,
                                           foothill::kVectorKernel, foothill::kMixOneToOneKernel};

std::atomic<KernelMode> kernel_mode = KernelMode::MIX_MODE;
std::atomic<uint64_t> tiling_key = 0;

}  // namespace

void* AscendC::GmAlloc(size_t size) {
  using namespace foothill::memory;
  if (size == 0) size = 1;  // Tests allocate their empty tensors too.
  // As aclrtMalloc pads it.
  const uint64_t padding = RoundUp(size, 32) - size + 32;
  void* memory = Allocate(size, padding, Location::kDevice, 0);
  if (memory != nullptr) return std::memset(memory, 0, size + padding);
  std::fprintf(stderr, "foothill: error: GmAlloc: the device has no room for %zu bytes\n", size);
  return nullptr;
}

void AscendC::GmFree(void* pointer) {
  using namespace foothill::memory;
  if (pointer == nullptr || Free(pointer, Location::kDevice)) return;
  std::fprintf(stderr,
               "foothill: error: GmFree: %p did not come from GmAlloc, or is already free\n",
               pointer);
}

void AscendC::SetKernelMode(KernelMode mode) { kernel_mode = mode; }

namespace foothill::cpu_debug {

void SetTilingKey(uint64_t key) { tiling_key = key; }

void Complete(abi::LaunchRequest request) {
  const std::unique_ptr<void, void (*)(void*)> workspace(std::calloc(kSystemWorkspaceBytes, 1),
                                                         std::free);
  const BlockCores cores = kCores[static_cast<int>(kernel_mode.load())];
  request.kernel.cube_cores = cores.cube;
  request.kernel.vector_cores = cores.vector;
  request.tiling_key = tiling_key;
  request.system_workspace = workspace.get();
  request.host_memory_is_global = true;
  // ICPU_RUN_KF has no result. A refusal or a fault has been printed.
  cce::RunToCompletion(request);
}

}  // namespace foothill::cpu_debug
