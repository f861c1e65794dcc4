#pragma once

#include "mki/launch_param.h"

namespace Mki {

// Whether it stands for an optional tensor that was left out.
inline bool CheckEmptyTensor(const Tensor& tensor) {
  return tensor.Numel() == 0 && tensor.dataSize == 0 && !tensor.data && !tensor.hostData;
}

// Whether each input is left out, or has a known type and a sensible shape. Logs why not.
FOOTHILL_API bool CheckInTensors(const LaunchParam& launchParam);

// Compares types, formats and dimensions, and logs the first difference.
FOOTHILL_API bool TensorsEqual(const SVector<Tensor>& lhs, const SVector<Tensor>& rhs);

}  // namespace Mki
