// What a launch hands to the machine.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

// Runs the kernel's body on one core. All cores share `arguments` and must not change it.
using KernelEntry = void (*)(const void* arguments);

struct Kernel {
  // For findings. When null, the name of the symbol at `function` is used.
  const char* name = nullptr;
  const void* function = nullptr;
  Arch arch = Arch::kDav2201;
  // Cores in each block: (0, 1) is a vector kernel, (1, 0) a cube one, (1, 1) and (1, 2) mix.
  uint8_t cube_cores = 0;
  uint8_t vector_cores = 1;
  // Whether the vendor's compiler would insert its automatic synchronisation.
  bool auto_sync = true;
  KernelEntry cube_entry = nullptr;
  KernelEntry vector_entry = nullptr;
  // Whether the entries are a checked twin's, which shows its plain loads and stores.
  bool checked = false;
};

inline constexpr uint32_t kMaxBlocks = 65535;
inline constexpr size_t kArgumentAlignment = 16;

struct LaunchRequest {
  Kernel kernel;
  uint32_t blocks = 1;
  uint32_t dynamic_ub_bytes = 0;
  // Copied bit for bit, as on the device, to storage aligned to kArgumentAlignment.
  const void* arguments = nullptr;
  size_t argument_bytes = 0;
  // Passed on to each core's CoreInfo.
  void* system_workspace = nullptr;
  uint64_t tiling_key = 0;
  // Lets instructions reach host memory that no allocation covers, as CPU-side kernel tests do.
  bool host_memory_is_global = false;
};

}  // namespace foothill::abi
