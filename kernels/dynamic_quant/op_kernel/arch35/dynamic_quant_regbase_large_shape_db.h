// The vendor's name for the kernel of TPL_COMMON_LARGE_SHAPE.
#pragma once

#include "regbase_kernel.h"

namespace DynamicQuantNDOpt2 {

template <class X, class Y, int64_t kHasSmooth, bool kIsSymmetric = true>
using DynamicQuantLargeShapeDb =
    dynamic_quant_rows::RegbaseKernel<X, Y, kHasSmooth != 0, 2, kIsSymmetric>;

}  // namespace DynamicQuantNDOpt2
