// The room that data takes in a tiling buffer.
#pragma once

#include "mki/tensor.h"
#include "mki/utils/math/math.h"
#include "securec.h"

namespace Mki::Utils {

constexpr uint64_t GetTensorAlignedSize(uint64_t bytes) { return RoundUp(bytes, 64); }

// For KernelInfo::AddConstTensorData. It leaves a margin, as kernels read whole blocks.
template <class From, class To = From, class Values = SVector<From>>
size_t GetConstTensorSize(const Values& values) {
  return GetTensorAlignedSize(values.size() * sizeof(To) + 64);
}

}  // namespace Mki::Utils
