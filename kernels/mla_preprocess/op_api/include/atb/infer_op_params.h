// The parameters of the operations that libatb has.
#pragma once

#include "atb/operation.h"

namespace atb {
namespace infer {

// The tensors are those of AtbMLAPreprocessGetWorkspaceSize, in the same order.
struct MlaPreprocessParam {
  // As on the device, these have no effect. The sizes are fixed, and epsilon is always 1e-6.
  uint32_t wdqDim = 0;
  uint32_t qRopeDim = 0;
  uint32_t kRopeDim = 0;
  float epsilon = 1e-5f;
  int32_t qRotaryCoeff = 2;
  int32_t kRotaryCoeff = 2;
  bool transposeWdq = true;
  bool transposeWuq = true;
  bool transposeWuk = true;

  enum CacheMode : uint8_t {
    KVCACHE,       // One cache and one q, each with the rope part last.
    KROPE_CTKV,    // The rope parts are tensors of their own, as in the modes below.
    INT8_NZCACHE,  // The caches are NZ. The first cache and the first q are int8.
    NZCACHE,
  };
  CacheMode cacheMode = KVCACHE;

  // As on the device, the last two are refused.
  enum QuantMode : uint16_t {
    PER_TENSOR_QUANT_ASYMM,
    PER_TOKEN_QUANT_SYMM,
    PER_TOKEN_QUANT_ASYMM,
    UNQUANT,
  };
  QuantMode quantMode = PER_TENSOR_QUANT_ASYMM;

  uint8_t rsv[34] = {};  // Must stay zero.
};

}  // namespace infer

template <>
FOOTHILL_API Status CreateOperation(const infer::MlaPreprocessParam& opParam,
                                    Operation** operation);

}  // namespace atb
