// The vendor's name for the kernel of TPL_MOE_FULL_LOAD.
#pragma once

#include "regbase_kernel.h"

namespace DynamicQuantV2Op {

template <class X, class Y, bool kHasSmooth, uint32_t kBuffers, bool kIsSymmetric = true>
using DynamicQuantRegbaseFullLoadMOE =
    dynamic_quant_rows::RegbaseKernel<X, Y, kHasSmooth, kBuffers, kIsSymmetric>;

}  // namespace DynamicQuantV2Op
