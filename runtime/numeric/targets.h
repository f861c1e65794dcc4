// The SIMD targets of the whole library. A file with SIMD loops starts so:
//
//   #include "runtime/numeric/targets.h"
//   #undef HWY_TARGET_INCLUDE
//   #define HWY_TARGET_INCLUDE "runtime/path/to/this_file.cc"
//   #include "hwy/foreach_target.h"
//   #include "runtime/numeric/simd-inl.h"
#pragma once

// Each target compiles every loop again, so there are three: AVX-512, AVX2 and plain C++.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL)

// Gives g++ 12 the same fallback as Clang. The bug for which Highway shuns it is on 32-bit CPUs.
#define HWY_BROKEN_EMU128 0

#include "hwy/detect_targets.h"
