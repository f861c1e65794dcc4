// The architecture that a file's kernels are built for, and its macros.
//
// One program may hold kernels of both architectures, and the linker keeps one copy of each inline
// function. So a header may declare more under __NPU_ARCH__, but a function that both share asks
// the running core for its chip.
#pragma once

#include "runtime/abi/machine.h"

#ifndef __NPU_ARCH__
#if defined(__DAV_C310__) || (defined(__CCE_AICORE__) && __CCE_AICORE__ == 310)
#define __NPU_ARCH__ 3510
#else
#define __NPU_ARCH__ 2201
#endif
#endif

#if __NPU_ARCH__ == 2201

#ifndef __CCE_AICORE__
#define __CCE_AICORE__ 220
#endif
#ifndef __DAV_C220__
#define __DAV_C220__ 1
#endif

#elif __NPU_ARCH__ == 3510

#ifndef __CCE_AICORE__
#define __CCE_AICORE__ 310
#endif
#ifndef __DAV_C310__
#define __DAV_C310__ 1
#endif

#else
#error "Foothill models __NPU_ARCH__ 2201 (the Ascend 910B) and 3510 (the Ascend 950)"
#endif

namespace foothill::cce {

// Not inline, so that each file has its own.
constexpr abi::Arch kTargetArch = static_cast<abi::Arch>(__NPU_ARCH__);

// The process follows its kernels, except those of a library that serves any chip.
#if __NPU_ARCH__ != 2201 && !defined(FOOTHILL_KEEP_REPORTED_CHIP)
inline const bool kArchPreferred = (abi::PreferArch(kTargetArch), true);
#endif

}  // namespace foothill::cce
