#pragma once

#include "mki/kernel_info.h"
#include "mki/launch_param.h"

namespace AtbOps {

// Checks the call, and sets the tiling data, the tiling id, the blocks and the scratch sizes.
// The name is spelt as the vendor's kernel classes call it.
Mki::Status GetMLAProprecessTiling(const Mki::LaunchParam& launchParam,
                                   Mki::KernelInfo& kernelInfo);

}  // namespace AtbOps
