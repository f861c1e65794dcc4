// A core's special registers: state that outlasts the instruction that sets it. An instruction
// takes the values that they hold when it is issued. Each is 64 bits wide.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi {

// They start a block as core/registers.h says: most at zero.
enum class Register : uint8_t {
  kMaskLow,     // Lanes 0 to 63, or the element count when counting.
  kMaskHigh,    // Lanes 64 to 127.
  kMaskCounts,  // 1 when the mask is a count of elements, 0 when it is a bit per lane.
  kControl,     // The remaining mode bits, as the device's CTRL register holds them.
  kDequantScale,

  kCompareLow,  // The 128 result bits of a comparison, or a selection's mask.
  kCompareHigh,
  kReduceSum,      // What reductions leave for the scalar pipe.
  kReduceExtreme,  // The value, and in the upper 32 bits its index among the lanes of all repeats.
  kKeptCount,      // How many elements the last masked gather kept.
  kMergeCounts,    // How many elements the last merge took from each list.

  kAtomicOperation,
  kAtomicType,
  kScalarAtomic,
  kCopyPadding,

  kFeatureMap,  // The shape that img2col reads.
  kFeatureMapB,
  kLoadPadding,
  kLoadRepeat,
  kLoadBoundary,
  kFixpipeConfig,
  kFixpipeScale,
  kFixpipeLayout,
  kFixpipeSlope,

  kSyncBase,

  kCopyInLoops,  // What SetCopyLoops says of copies from global memory; 0 for no loops.
  kCopyInInnerLoopStrides,
  kCopyInOuterLoopStrides,
  kCopyOutLoops,  // And of copies to it.
  kCopyOutInnerLoopStrides,
  kCopyOutOuterLoopStrides,
};
inline constexpr int kRegisterCount = 32;

// Bits of kControl. Without the first, a half or bfloat16 result that is infinite becomes the
// largest finite value, and a NaN becomes 0.
inline constexpr uint64_t kControlKeepInfinities = uint64_t{1} << 48;
inline constexpr uint64_t kControlKeepFp8Nans = uint64_t{1} << 50;       // Even when saturating.
inline constexpr uint64_t kControlSaturateIntegers = uint64_t{1} << 53;  // In add, sub and mul.
inline constexpr uint64_t kControlWrapConversions = uint64_t{1} << 59;   // In those to integers.
// On dav-3510, whether these bits decide if a conversion saturates. Else the instruction does.
inline constexpr uint64_t kControlGlobalSaturation = uint64_t{1} << 60;
inline constexpr uint64_t kInitialControl = kControlKeepInfinities;  // Of dav-2201.

constexpr uint64_t InitialControl(Arch arch) {
  return arch == Arch::kDav2201 ? kInitialControl : kInitialControl | kControlGlobalSaturation;
}

inline constexpr uint64_t kInitialLoadRepeat = uint64_t{1} << 16;

FOOTHILL_API void SetRegister(const char* call, Register name, uint64_t value);
FOOTHILL_API uint64_t GetRegister(const char* call, Register name);

}  // namespace foothill::abi
