// What a kernel can ask about its launch and its core.
#pragma once

#include "foothill/ascendc/constants.h"
#include "foothill/ascendc/core_state.h"
#include "foothill/cce/debug.h"
#include "runtime/abi/registers.h"

// The launch's 16 MiB for the vendor's libraries, or null.
inline uint8_t* GetSysWorkSpacePtr() {
  return static_cast<uint8_t*>(foothill::abi::CurrentCore().system_workspace);
}

inline void SetSysWorkSpacePtr(uint8_t* workspace) {
  foothill::abi::CurrentCore().system_workspace = workspace;
}

namespace AscendC {

using ::GetSysWorkSpacePtr;

inline void SetSysWorkspaceForce(uint8_t* workspace) { SetSysWorkSpacePtr(workspace); }

inline void SetSysWorkspace(uint8_t* workspace) {
  if (GetSysWorkSpacePtr() == nullptr) SetSysWorkSpacePtr(workspace);
}

// What follows the system workspace. The CPU debugger keeps that apart, so nothing is skipped.
inline uint8_t* GetUserWorkspace(uint8_t* workspace) {
#if defined(ASCENDC_CPU_DEBUG) && ASCENDC_CPU_DEBUG == 1 && !defined(__FOOTHILL_CC__)
  return workspace;
#else
  uint8_t* system = GetSysWorkSpacePtr() != nullptr ? GetSysWorkSpacePtr() : workspace;
  return reinterpret_cast<uint8_t*>(reinterpret_cast<uintptr_t>(system) + RESERVED_WORKSPACE);
#endif
}

inline int64_t GetBlockNum() { return foothill::abi::CurrentCore().blocks; }
inline int64_t GetSubBlockIdx() { return foothill::abi::CurrentCore().sub_block; }
inline int64_t GetSubBlockNum() { return foothill::abi::CurrentCore().sub_blocks; }
inline int64_t GetTaskRatio() { return GetSubBlockNum(); }
inline int64_t GetTaskRation() { return GetSubBlockNum(); }

// Counts the cores of the caller's kind, so it can exceed GetBlockNum() in a mix kernel.
inline int64_t GetBlockIdx() {
  return foothill::abi::CurrentCore().block * GetSubBlockNum() + GetSubBlockIdx();
}

constexpr int16_t GetDataBlockSizeInBytes() { return ONE_BLK_SIZE; }

// The bytes of a vector register.
constexpr uint32_t GetVecLen() { return VECTOR_REG_WIDTH; }

inline void GetArchVersion(uint32_t& version) {
  version = foothill::ascendc::OnDav3510() ? 0x310 : 0x220;
}

inline int64_t GetSystemCycle() { return static_cast<int64_t>(foothill::cce::SystemCycle()); }

__attribute__((always_inline)) inline int64_t GetProgramCounter() {
  return foothill::cce::ProgramCounter();
}

// Puts the modes that an earlier kernel may have left back to their defaults.
inline void InitSocState() {
  using foothill::abi::Register;
  const auto set = [](Register name, uint64_t value) {
    foothill::abi::SetRegister("InitSocState", name, value);
  };
  set(Register::kAtomicOperation, 0);
  set(Register::kMaskCounts, 0);
  if (foothill::ascendc::OnDav3510()) {
    const uint64_t control = foothill::abi::GetRegister("InitSocState", Register::kControl);
    set(Register::kControl, (control & foothill::abi::kControlKeepInfinities) |
                                foothill::abi::kControlGlobalSaturation);
    set(Register::kDequantScale, 0x3C00);  // 1, as a half.
    set(Register::kCopyInLoops, 0);
    set(Register::kCopyOutLoops, 0);
  }
  if (foothill::ascendc::OnCubeCore()) {
    set(Register::kLoadBoundary, 0);
    set(Register::kLoadPadding, 0);
  } else {
    set(Register::kMaskLow, FULL_MASK);
    set(Register::kMaskHigh, FULL_MASK);
  }
}

enum class EngineType : int32_t { AIC = 1, AIV = 2 };

// Calls the function on the one kind of core.
template <EngineType kEngine, auto kFunction, class... Args>
void Async(Args... args) {
  if (foothill::ascendc::OnCubeCore() == (kEngine == EngineType::AIC)) kFunction(args...);
}

}  // namespace AscendC
