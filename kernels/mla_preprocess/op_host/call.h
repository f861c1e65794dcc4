// One call of the kernel, as the host sees it.
#pragma once

#include "atbops/params/params.h"
#include "mki/launch_param.h"
#include "tiling/mla_preprocess_tilingdata.h"

namespace AtbOps::mla {

// In the kernel's order. The public operation has another.
enum Input : size_t {
  kX,
  kGamma0,
  kBeta0,
  kScale0,
  kOffset0,
  kWdqkv,
  kBias0,
  kGamma1,
  kBeta1,
  kScale1,
  kOffset1,
  kGamma2,
  kKeySin,
  kKeyCos,
  kQuerySin,
  kQueryCos,
  kCache,  // Gives only the shape.
  kSlots,
  kWuq,
  kBias1,
  kWuk,
  kDescale0,
  kDescale1,
  kKvScale,
  kQueryFactors,
  kInputs
};

enum Output : size_t { kQ, kKvCache, kQRope, kRopeCache, kOutputs };

// It refers to the LaunchParam, whose parameters must be an OpParam::MlaPreprocess.
class Call {
 public:
  explicit Call(const Mki::LaunchParam& launch)
      : launch_(launch), param_(launch.GetParam<OpParam::MlaPreprocess>()) {}

  const Mki::TensorDesc& operator[](Input input) const { return launch_.GetInTensor(input).desc; }
  const Mki::TensorDesc& operator[](Output output) const {
    return launch_.GetOutTensor(output).desc;
  }

  int64_t tokens() const { return param_.N; }
  int64_t heads() const { return param_.headNum; }
  CacheMode cache_mode() const { return static_cast<CacheMode>(param_.cacheMode); }
  bool per_token() const {
    return param_.quantMode == OpParam::MlaPreprocess::QuantMode::PER_TOKEN_SYMM_QUANT;
  }
  Mki::TensorDType type() const { return (*this)[kX].dtype; }

  bool joined() const { return cache_mode() == CacheMode::kJoined; }
  bool int8_cache() const { return cache_mode() == CacheMode::kInt8Nz; }
  bool nz_cache() const { return int8_cache() || cache_mode() == CacheMode::kNz; }
  // Of q's heads and of the cache's rows.
  int64_t width() const { return joined() ? kLatentKv + kRope : kLatentKv; }

  // It decides the entry, and the type of the descales.
  bool fixpipe_dequantizes() const { return type() == Mki::TENSOR_DTYPE_FLOAT16 && !per_token(); }

 private:
  const Mki::LaunchParam& launch_;
  const OpParam::MlaPreprocess& param_;
};

}  // namespace AtbOps::mla
