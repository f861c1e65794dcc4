#pragma once

#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

#include "mki/types.h"
#include "mki/utils/SVector/SVector.h"

namespace Mki {

struct FOOTHILL_API TensorDesc {
  TensorDType dtype = TENSOR_DTYPE_UNDEFINED;
  TensorFormat format = TENSOR_FORMAT_UNDEFINED;
  SVector<int64_t> dims = {};
  std::vector<int64_t> strides = {};  // In elements. None means row-major.
  int64_t offset = 0;

  // 0 if it has no dimensions, a negative one, or more elements than can be counted.
  int64_t Numel() const;
  // Logs an error and changes nothing unless the number of elements is the same.
  void View(const SVector<int64_t>& newDims);
  bool IsContiguous() const;

  std::string ToString() const {
    std::ostringstream text;
    text << NameOf(dtype) << ' ' << NameOf(format) << ' ' << dims;
    return text.str();
  }
};

struct Tensor {
  TensorDesc desc = {};
  void* data = nullptr;
  size_t dataSize = 0;
  void* hostData = nullptr;

  int64_t Numel() const { return desc.Numel(); }
  void View(const SVector<int64_t>& newDims) { desc.View(newDims); }
  bool IsContiguous() const { return desc.IsContiguous(); }
  std::string ToString() const { return desc.ToString(); }
};

}  // namespace Mki
