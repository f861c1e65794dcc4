// The parameters that the library's MKI operations take.
#pragma once

#include <cstdint>

namespace AtbOps::OpParam {

struct MlaPreprocess {
  // Only the first two are supported.
  enum class QuantMode : int32_t {
    PER_TENSOR_ASYMM_QUANT,
    PER_TOKEN_SYMM_QUANT,
    PER_TOKEN_ASYMM_QUANT,
    NO_QUANT,
  };

  uint32_t N = 128;  // Tokens.
  uint32_t headNum = 0;
  uint32_t cacheMode = 0;  // An mla::CacheMode.
  QuantMode quantMode = QuantMode::PER_TENSOR_ASYMM_QUANT;

  bool operator==(const MlaPreprocess& other) const {
    return N == other.N && headNum == other.headNum && cacheMode == other.cacheMode &&
           quantMode == other.quantMode;
  }
};

}  // namespace AtbOps::OpParam
