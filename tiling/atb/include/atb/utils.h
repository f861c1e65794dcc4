#pragma once

#include "atb/types.h"

namespace atb {

class FOOTHILL_API Utils {
 public:
  // In bytes, and in elements. Both are 0 for a description that makes no sense.
  static uint64_t GetTensorSize(const TensorDesc& tensorDesc);
  static uint64_t GetTensorNumel(const TensorDesc& tensorDesc);
  static uint64_t GetTensorSize(const Tensor& tensor) { return GetTensorSize(tensor.desc); }
  static uint64_t GetTensorNumel(const Tensor& tensor) { return GetTensorNumel(tensor.desc); }

  // Makes the fixpipe's 64-bit scales, which hold a float's bits in their low half.
  static void QuantParamConvert(const float* src, uint64_t* dest, uint64_t itemCount);

  // MKI's level is the same one.
  static Status SetLogLevel(LogLevel atbLogLevel);
  static Status ResetLogLevel();
};

}  // namespace atb
