// AscendQuant: dst = src * scale + offset, computed in half and rounded to a byte.
#pragma once

#include "foothill/ascendc/library/quantization/rescaling.h"

namespace AscendC {

// Counts that take the place of the call's own, where all that the form has are given.
struct AscendQuantConfig {
  constexpr AscendQuantConfig(uint32_t count, uint32_t offsets, uint32_t scales,
                              uint32_t scratch_bytes)
      : calcCount(count), offsetCount(offsets), scaleCount(scales), workLocalSize(scratch_bytes) {}

  uint32_t calcCount;
  uint32_t offsetCount;
  uint32_t scaleCount;
  uint32_t workLocalSize;
};

inline constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG = {0, 0, 0, 0};

}  // namespace AscendC

namespace foothill::ascendc {

// Each overload of Run is a form of the call, from its third argument on.
template <class T>
class QuantCall {
 public:
  using Tensor = AscendC::LocalTensor<T>;

  template <class Dst>
  QuantCall(const AscendC::LocalTensor<Dst>& dst, const Tensor& src,
            const AscendC::AscendQuantConfig& config)
      : rescale_(RescalingOf(call::AscendQuant::kName, dst, src)),
        config_(config),
        src_size_(src.GetSize()) {
    CheckedType<call::AscendQuant, T>();
    RequireType(rescale_.call, rescale_.dst.type,
                OnDav3510() ? kI8 | kF8E4M3 | kF8E5M2 | kHiF8 : kI8);
    if ((SetOf(rescale_.dst.type) & (kI8 | kHiF8)) != 0) rescale_.working_type = abi::Type::kF16;
  }

  template <class... Rest>
  void Run(const Scratch& scratch, const Rest&... rest) {
    scratch_ = &scratch;
    RequireScratch(rescale_.call, scratch, OnDav3510() ? 0 : config_.workLocalSize);
    Run(rest...);
  }

  void Run(float scale, float offset) { Run(scale, offset, src_size_); }
  void Run(float scale, float offset, uint32_t count) {
    if (config_.calcCount != 0 && config_.workLocalSize != 0) count = config_.calcCount;
    Issue(FactorsOf(scale), FactorsOf(offset), 1, count);
  }

  void Run(const Tensor& scale, T offset) { Run(scale, offset, scale.GetSize(), src_size_); }
  void Run(const Tensor& scale, T offset, uint32_t scales, uint32_t count) {
    ByChannel(scale, FactorsOf(offset), scales, count);
  }

  void Run(const Tensor& scale, const Tensor& offset) {
    Run(scale, offset, scale.GetSize(), offset.GetSize(), src_size_);
  }
  void Run(const Tensor& scale, const Tensor& offset, uint32_t scales, uint32_t offsets,
           uint32_t count) {
    const uint32_t expected = has_channel_counts() ? config_.scaleCount : scales;
    InRange(rescale_.call, "offsetCount", has_channel_counts() ? config_.offsetCount : offsets,
            expected, expected);
    ByChannel(scale, FactorsOf(offset), scales, count);
    RuinFloats(offset);
  }

 private:
  bool has_channel_counts() const { return config_.calcCount != 0 && config_.scaleCount != 0; }

  void ByChannel(const Tensor& scale, const abi::RescaleFactors& offset, uint32_t scales,
                 uint32_t count) {
    if (has_channel_counts()) {
      scales = config_.scaleCount;
      count = config_.calcCount;
    }
    Issue(FactorsOf(scale), offset,
          ExactQuotient(rescale_.call, "calCount", count, "scaleCount", scales), scales);
    RuinFloats(scale);
  }

  void Issue(const abi::RescaleFactors& scale, const abi::RescaleFactors& offset, uint32_t rows,
             uint32_t columns) {
    SetRescaledShape(rescale_, rows, columns, rescale_.dst.type);
    rescale_.scale = scale;
    rescale_.offset = offset;
    ScratchBytes bytes = QuantScratchBytes(columns);
    if (config_.calcCount != 0 && config_.workLocalSize != 0) {
      bytes.most = AscendC::Std::min(bytes.most, config_.workLocalSize);
    }
    RunRescaling(rescale_, scratch_, bytes);
  }

  // dav-2201 narrows float factors to halves where they lie.
  void RuinFloats(const Tensor& factors) const {
    if (sizeof(T) == 4 && !OnDav3510()) Clobber(rescale_.call, factors, 2 * rescale_.columns);
  }

  abi::RescaleInstruction rescale_;
  AscendC::AscendQuantConfig config_;
  uint32_t src_size_;
  const Scratch* scratch_ = nullptr;
};

}  // namespace foothill::ascendc

namespace AscendC {

template <class T, bool kReuseSource = false,
          const AscendQuantConfig& kConfig = ASCEND_QUANT_DEFAULT_CFG, class... Rest>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  if (foothill::ascendc::OnCubeCore()) return;
  foothill::ascendc::QuantCall<T>(dst, src, kConfig).Run(rest...);
}

// dav-3510 also has 8-bit floats for results.
template <class Dst, class T, bool kReuseSource = false, class... Rest>
void AscendQuant(const LocalTensor<Dst>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  if (foothill::ascendc::OnCubeCore()) return;
  foothill::ascendc::QuantCall<T>(dst, src, ASCEND_QUANT_DEFAULT_CFG).Run(rest...);
}

}  // namespace AscendC
