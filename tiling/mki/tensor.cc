#include "mki/tensor.h"

#include "mki/utils/assert/assert.h"
#include "mki/utils/checktensor/check_tensor.h"

namespace Mki {
namespace {

constexpr size_t kMostDimensions = 8;
constexpr uint64_t kMostTensorBytes = uint64_t{256} << 30;

}  // namespace

int64_t TensorDesc::Numel() const {
  int64_t count = dims.empty() ? 0 : 1;
  for (const int64_t dim : dims) {
    if (dim < 0 || __builtin_mul_overflow(count, dim, &count)) return 0;
  }
  return count;
}

void TensorDesc::View(const SVector<int64_t>& newDims) {
  MKI_CHECK(TensorDesc{.dims = newDims}.Numel() == Numel(),
            "cannot view " << dims << " as " << newDims, return);
  dims = newDims;
}

bool TensorDesc::IsContiguous() const {
  if (offset != 0) return false;
  if (strides.empty() || Numel() == 0) return true;
  if (strides.size() != dims.size()) return false;
  int64_t dense = 1;
  for (size_t i = dims.size(); i-- > 0; dense *= dims[i]) {
    if (dims[i] != 1 && strides[i] != dense) return false;
  }
  return true;
}

bool CheckInTensors(const LaunchParam& launchParam) {
  for (size_t i = 0; i < launchParam.GetInTensorCount(); ++i) {
    const Tensor& input = launchParam.GetInTensor(i);
    if (CheckEmptyTensor(input)) continue;
    const size_t element_bytes = GetTensorElementSize(input.desc.dtype);
    const uint64_t elements = input.Numel();
    MKI_CHECK(element_bytes > 0 && input.desc.dims.size() <= kMostDimensions && elements > 0 &&
                  elements <= kMostTensorBytes / element_bytes,
              "input " << i << " is " << input.ToString()
                       << ", but needs a type, 1 to 8 dimensions, and 1 byte to 256 GiB",
              return false);
  }
  return true;
}

bool TensorsEqual(const SVector<Tensor>& lhs, const SVector<Tensor>& rhs) {
  MKI_CHECK(lhs.size() == rhs.size(), lhs.size() << " tensors against " << rhs.size(),
            return false);
  for (size_t i = 0; i < lhs.size(); ++i) {
    const TensorDesc& a = lhs[i].desc;
    const TensorDesc& b = rhs[i].desc;
    MKI_CHECK(a.dtype == b.dtype && a.format == b.format && a.dims == b.dims,
              "tensor " << i << " is " << a.ToString() << " against " << b.ToString(),
              return false);
  }
  return true;
}

}  // namespace Mki
