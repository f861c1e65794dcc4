// The vendor's name for the kernel of TPL_COMMON_FULL_LOAD.
#pragma once

#include "regbase_kernel.h"

namespace DynamicQuantNDOpt {

template <class X, class Y, bool kHasSmooth, uint32_t kBuffers, bool kIsSymmetric = true>
using DynamicQuantRegbaseFullLoad =
    dynamic_quant_rows::RegbaseKernel<X, Y, kHasSmooth, kBuffers, kIsSymmetric>;

}  // namespace DynamicQuantNDOpt
