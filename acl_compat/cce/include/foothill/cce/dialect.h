// What the vendor's compiler has built in. The driver includes this first in every kernel file;
// under a plain compiler, the front ends' headers do.
#pragma once

#include "foothill/cce/counters.h"
#include "foothill/cce/indices.h"
#include "foothill/cce/kernel_type.h"
#include "foothill/cce/modes.h"
#include "foothill/cce/qualifiers.h"
#include "foothill/cce/sync.h"
#include "foothill/cce/target.h"
#include "foothill/cce/types.h"

#if __NPU_ARCH__ == 3510
#include "foothill/cce/narrow_types.h"
#include "foothill/cce/vector_function.h"

// The driver's --cce-disable-*-reserved-ubuf options hand the rest of UB to the kernel.
constexpr uint64_t ASC_UB_SIZE =
#ifdef __ASC_DISABLE_RESERVED_UBUF__
    2 * 1024 +
#endif
#ifdef __ASC_DISABLE_VF_STACK_RESERVED__
    6 * 1024 +
#endif
    248 * 1024;
constexpr uint64_t ASC_L1_SIZE = 512 * 1024;
constexpr uint64_t ASC_L0C_SIZE = 256 * 1024;
constexpr uint64_t ASC_BT_SIZE = 4 * 1024;
#else
constexpr uint64_t ASC_UB_SIZE = 192 * 1024 - 256;
constexpr uint64_t ASC_L1_SIZE = 512 * 1024 - 256;
constexpr uint64_t ASC_L0C_SIZE = 128 * 1024;
constexpr uint64_t ASC_BT_SIZE = 1024;
#endif
constexpr uint64_t ASC_L0A_SIZE = 64 * 1024;
constexpr uint64_t ASC_L0B_SIZE = 64 * 1024;

// The values of g_coreType.
namespace AscendC {
inline constexpr int32_t MIX = 0;
inline constexpr int32_t AIC = 1;
inline constexpr int32_t AIV = 2;
}  // namespace AscendC

// The driver compiles a file once for each kind of core; a plain compiler has to ask at run time.
// Foothill's own headers read abi::CurrentCore().kind instead, which serves both.
#ifdef __FOOTHILL_CC__

#if __NPU_ARCH__ == 3510
#include "foothill/cce/intrinsics/scalar.h"
#include "foothill/cce/numbers.h"
#else
#include "foothill/cce/intrinsics.h"
#endif

#ifdef __DAV_CUBE__
constexpr int32_t g_coreType = AscendC::AIC;
#else
constexpr int32_t g_coreType = AscendC::AIV;
#endif
#define FOOTHILL_CORE_TEST constexpr

#else

namespace foothill::cce {
inline int64_t CoreType() {
  return abi::CurrentCore().kind == abi::CoreKind::kCube ? AscendC::AIC : AscendC::AIV;
}
}  // namespace foothill::cce

inline constexpr foothill::cce::BuiltInVariable<foothill::cce::CoreType> g_coreType{};
#define FOOTHILL_CORE_TEST

#endif

// These follow `if` without parentheses.
#define ASCEND_IS_AIC FOOTHILL_CORE_TEST(g_coreType == AscendC::AIC)
#define ASCEND_IS_AIV FOOTHILL_CORE_TEST(g_coreType == AscendC::AIV)
#define ASCEND_IS_NOT_AIC FOOTHILL_CORE_TEST(g_coreType != AscendC::AIC)
#define ASCEND_IS_NOT_AIV FOOTHILL_CORE_TEST(g_coreType != AscendC::AIV)
