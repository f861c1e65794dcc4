// Quantize, Dequantize and AntiQuantize, of dav-3510. They compute in float, and a policy says
// which elements of an m by n matrix share their factors.
#pragma once

#include "foothill/ascendc/library/quantization/rescaling.h"

namespace AscendC {

#define FOOTHILL_QUANT_VOCABULARY(Name)                                             \
  enum class Name##Policy : int32_t{PER_TENSOR, PER_CHANNEL, PER_TOKEN, PER_GROUP}; \
  struct Name##Params {                                                             \
    uint32_t m;                                                                     \
    uint32_t n;                                                                     \
    uint32_t groupSize = 0;                                                         \
  };
FOOTHILL_QUANT_VOCABULARY(Quantize)
FOOTHILL_QUANT_VOCABULARY(Dequantize)
FOOTHILL_QUANT_VOCABULARY(AntiQuantize)
#undef FOOTHILL_QUANT_VOCABULARY

struct QuantizeConfig {
  QuantizePolicy policy;
  bool hasOffset;
  RoundMode roundMode = RoundMode::CAST_RINT;
  int32_t kDim = 1;  // The axis along which groups lie.
};

struct DequantizeConfig {
  DequantizePolicy policy;
  bool hasOffset = false;
  int32_t kDim = 1;
};

struct AntiQuantizeConfig {
  AntiQuantizePolicy policy;
  bool hasOffset;
  int32_t kDim = 1;
};

}  // namespace AscendC

namespace foothill::ascendc {

template <class Config, class Scale, class Offset, class Params>
void RescaleByPolicy(abi::RescaleInstruction rescale, const Config& config, const Scale& scale,
                     const Offset& offset, const Params& params) {
  using Policy = decltype(config.policy);
  uint32_t rows = config.policy == Policy::PER_TOKEN ? 1 : kOneGroup;
  uint32_t columns = config.policy == Policy::PER_CHANNEL ? 1 : kOneGroup;
  if (config.policy == Policy::PER_GROUP) {
    ExactQuotient(rescale.call, "groupSize", params.groupSize, "a block", 32);
    const bool along_rows = InRange(rescale.call, "kDim", config.kDim, 0, 1) == 1;
    rows = along_rows ? 1 : params.groupSize;
    columns = along_rows ? params.groupSize : 1;
  }
  rescale.scale = FactorsOf(scale, rows, columns);
  if ((rescale.scale.form == abi::RescaleFactors::Form::kScalar) !=
      (config.policy == Policy::PER_TENSOR)) {
    abi::Fail(rescale.call, abi::Fault::kBadArgument,
              "scale must be a scalar for PER_TENSOR, and a tensor for any other policy");
  }
  RequireType(rescale.call, rescale.scale.type, kF16 | kBF16 | kF32 | kU64 | kF8E8M0);
  const bool narrows = abi::BitsOf(rescale.dst.type) < abi::BitsOf(rescale.src.type);
  const abi::Type narrower = narrows ? rescale.dst.type : rescale.src.type;
  if (config.hasOffset) {
    if (abi::BitsOf(narrower) != 8) {
      abi::Fail(rescale.call, abi::Fault::kBadArgument, "only types of 8 bits take an offset");
    }
    rescale.offset = FactorsOf(offset, rows, columns);
  }
  SetRescaledShape(rescale, params.m, params.n, narrower);
  abi::Rescale(rescale);
}

template <class Call, class Dst, class Src>
abi::RescaleInstruction RescalingOnDav3510(const AscendC::LocalTensor<Dst>& dst,
                                           const AscendC::LocalTensor<Src>& src, TypeSet results) {
  if (!OnDav3510()) FailOnOtherChipsCall(Call::kName);
  CheckedType<Call, Src>();
  RequireType(Call::kName, cce::TypeOf<Dst>(), results);
  return RescalingOf(Call::kName, dst, src);
}

// A mode that the type lacks gives way to its usual one.
constexpr abi::Rounding QuantizeRounding(abi::Type type, AscendC::RoundMode mode) {
  const auto asked = static_cast<abi::Rounding>(mode);
  if (type == abi::Type::kHiF8) {
    return asked == abi::Rounding::kHybrid ? asked : abi::Rounding::kNearestAway;
  }
  const bool named = asked >= abi::Rounding::kNearestEven && asked <= abi::Rounding::kTowardZero;
  return named && (SetOf(type) & kF8) == 0 ? asked : abi::Rounding::kNearestEven;
}

}  // namespace foothill::ascendc

namespace AscendC {

template <const QuantizeConfig& kConfig, class Dst, class Src, class Scale, class Offset>
void Quantize(const LocalTensor<Dst>& dst, const LocalTensor<Src>& src, const Scale& scale,
              const Offset& offset, const QuantizeParams& params) {
  using namespace foothill::ascendc;
  if (OnCubeCore()) return;
  auto rescale =
      RescalingOnDav3510<call::Quantize>(dst, src, kI8 | kF8E4M3 | kF8E5M2 | kHiF8 | kF4);
  rescale.dst_rounding = QuantizeRounding(rescale.dst.type, kConfig.roundMode);
  RescaleByPolicy(rescale, kConfig, scale, offset, params);
}

template <const DequantizeConfig& kConfig, class Dst, class Src, class Scale, class Offset>
void Dequantize(const LocalTensor<Dst>& dst, const LocalTensor<Src>& src, const Scale& scale,
                const Offset& offset, const DequantizeParams& params) {
  using namespace foothill::ascendc;
  if (OnCubeCore()) return;
  auto rescale = RescalingOnDav3510<call::Dequantize>(dst, src, kF16 | kBF16 | kF32);
  rescale.src_rounding = foothill::abi::Rounding::kNearestAway;
  RescaleByPolicy(rescale, kConfig, scale, offset, params);
}

template <const AntiQuantizeConfig& kConfig, class Dst, class Src, class Scale, class Offset>
void AntiQuantize(const LocalTensor<Dst>& dst, const LocalTensor<Src>& src, const Scale& scale,
                  const Offset& offset, const AntiQuantizeParams& params) {
  using namespace foothill::ascendc;
  if (OnCubeCore()) return;
  auto rescale = RescalingOnDav3510<call::AntiQuantize>(dst, src, kF16 | kBF16 | kF32);
  rescale.adds_first = true;
  RescaleByPolicy(rescale, kConfig, scale, offset, params);
}

// The device does not use the scratch memory.
template <const QuantizeConfig& kConfig, class Dst, class Src, class Scale, class Offset>
void Quantize(const LocalTensor<Dst>& dst, const LocalTensor<Src>& src,
              const LocalTensor<uint8_t>& /*scratch*/, const Scale& scale, const Offset& offset,
              const QuantizeParams& params) {
  Quantize<kConfig>(dst, src, scale, offset, params);
}

template <const DequantizeConfig& kConfig, class Dst, class Src, class Scale, class Offset>
void Dequantize(const LocalTensor<Dst>& dst, const LocalTensor<Src>& src, const Scale& scale,
                const Offset& offset, const LocalTensor<uint8_t>& /*scratch*/,
                const DequantizeParams& params) {
  Dequantize<kConfig>(dst, src, scale, offset, params);
}

template <const AntiQuantizeConfig& kConfig, class Dst, class Src, class Scale, class Offset>
void AntiQuantize(const LocalTensor<Dst>& dst, const LocalTensor<Src>& src, const Scale& scale,
                  const Offset& offset, const LocalTensor<uint8_t>& /*scratch*/,
                  const AntiQuantizeParams& params) {
  AntiQuantize<kConfig>(dst, src, scale, offset, params);
}

}  // namespace AscendC
