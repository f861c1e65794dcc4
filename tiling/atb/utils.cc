#include "atb/utils.h"

#include <algorithm>
#include <bit>

#include "foothill/atb/kernel_operation.h"

namespace atb {

uint64_t Utils::GetTensorNumel(const TensorDesc& tensorDesc) {
  return tensorDesc.shape.dimNum > MAX_DIM ? 0 : foothill::atb::ToMki(tensorDesc).Numel();
}

uint64_t Utils::GetTensorSize(const TensorDesc& tensorDesc) {
  const size_t each = Mki::GetTensorElementSize(static_cast<Mki::TensorDType>(tensorDesc.dtype));
  uint64_t bytes = 0;
  return __builtin_mul_overflow(GetTensorNumel(tensorDesc), each, &bytes) ? 0 : bytes;
}

void Utils::QuantParamConvert(const float* src, uint64_t* dest, uint64_t itemCount) {
  if (src == nullptr || dest == nullptr) {
    foothill::atb::Refuse(__func__, ERROR_INVALID_PARAM, "src or dest is null");
    return;
  }
  std::transform(src, src + itemCount, dest, std::bit_cast<uint32_t, float>);
}

Status Utils::SetLogLevel(LogLevel atbLogLevel) {
  if (atbLogLevel < LogLevel::DEBUG || atbLogLevel > LogLevel::NONE) {
    return foothill::atb::Refuse(__func__, ERROR_INVALID_PARAM, "the level is not a LogLevel");
  }
  Mki::LogCore::Instance().SetLogLevel(static_cast<Mki::LogLevel>(
      static_cast<int>(Mki::LogLevel::DEBUG) + static_cast<int>(atbLogLevel)));
  return NO_ERROR;
}

Status Utils::ResetLogLevel() {
  Mki::LogCore::Instance().ResetLogLevel();
  return NO_ERROR;
}

}  // namespace atb
