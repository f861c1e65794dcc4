// AscendAntiQuant: dst = (src + offset) * scale, for all of src. That is [k, n], or [n, k] when
// transposed, and the factors vary along n and perhaps by groups along k.
#pragma once

#include "foothill/ascendc/library/quantization/rescaling.h"

namespace AscendC {

struct AntiQuantShapeInfo {
  uint32_t offsetHeight = 0;
  uint32_t offsetWidth = 0;
  uint32_t scaleHeight = 0;
  uint32_t scaleWidth = 0;
};

}  // namespace AscendC

namespace foothill::ascendc {

class AntiQuantCall {
 public:
  template <class Dst, class Src>
  AntiQuantCall(const AscendC::LocalTensor<Dst>& dst, const AscendC::LocalTensor<Src>& src,
                const Scratch* scratch)
      : rescale_(RescalingOf(call::AscendAntiQuant::kName, dst, src)),
        count_(src.GetSize()),
        scratch_(scratch) {
    if (OnCubeCore()) return;
    CheckedType<call::AscendAntiQuant, Src>();
    RequireType(rescale_.call, rescale_.dst.type, kF16 | kBF16);
    rescale_.adds_first = true;
    if (to_half() && !from_fp8()) rescale_.working_type = abi::Type::kF16;
  }

  void ByTensor(const abi::RescaleFactors& offset, const abi::RescaleFactors& scale) {
    if (OnCubeCore()) return;
    SetRescaledShape(rescale_, 1, count_, rescale_.dst.type);
    rescale_.offset = offset;
    rescale_.scale = scale;
    RunRescaling(rescale_, scratch_,
                 to_half() ? ScratchBytes() : AntiQuantScratchBytes(count_, 0, 1, false));
  }

  // `offset` may be null.
  template <class T>
  void ByChannel(const AscendC::LocalTensor<T>* offset, const AscendC::LocalTensor<T>& scale,
                 bool transposed, uint32_t k, const AscendC::AntiQuantShapeInfo& info) {
    if (OnCubeCore()) return;
    MatrixShape shape = ShapeOf(scale, info.scaleHeight, info.scaleWidth);
    if (shape.height == 0 && offset != nullptr) {
      shape = ShapeOf(*offset, info.offsetHeight, info.offsetWidth);
    }
    if (offset != nullptr) rescale_.offset = FactorsOf(*offset);
    rescale_.scale = FactorsOf(scale);
    InRange(rescale_.call, "k", k, 1, UINT32_MAX);
    const ScratchBytes bytes = transposed ? PlanRows(k, shape) : PlanColumns(k, shape);
    rescale_.offset.group_rows = rescale_.scale.group_rows;
    rescale_.offset.group_columns = rescale_.scale.group_columns;
    RunRescaling(rescale_, scratch_, bytes);
  }

 private:
  struct MatrixShape {
    uint32_t height;  // 0 where it is not known.
    uint32_t width;
  };

  template <class T>
  static MatrixShape ShapeOf(const AscendC::LocalTensor<T>& tensor, uint32_t height,
                             uint32_t width) {
    const AscendC::ShapeInfo own = tensor.GetShapeInfo();
    if (own.shapeDim != 2) return {height, width};
    return {height != 0 ? height : own.shape[0], width != 0 ? width : own.shape[1]};
  }

  bool to_half() const { return rescale_.dst.type == abi::Type::kF16; }
  bool from_fp8() const { return (SetOf(rescale_.src.type) & (kF8E4M3 | kF8E5M2)) != 0; }
  bool has_offset() const { return rescale_.offset.form != abi::RescaleFactors::Form::kAbsent; }

  uint32_t GroupAlongK(uint32_t k, uint32_t groups) const {
    return ExactQuotient(rescale_.call, "k", k, "the number of groups", groups == 0 ? 1 : groups);
  }

  // Factors for each column. The device does not look at a shape that it can do without, so one
  // that does not fit src names no groups.
  ScratchBytes PlanColumns(uint32_t k, MatrixShape factors) {
    const uint32_t n = !has_offset() && factors.width != 0 ? factors.width : count_ / k;
    SetRescaledShape(rescale_, k, n, rescale_.dst.type);
    rescale_.scale.group_rows = GroupAlongK(k, factors.width == n ? factors.height : 1);
    if (to_half()) return {};
    if (OnDav3510() && has_offset() && !from_fp8()) rescale_.working_type = abi::Type::kBF16;
    // With less than it asks for, or no offsets, the device goes a row at a time.
    return {8 * n, has_offset() ? AntiQuantScratchBytes(count_, k, n, false).most : 8 * n};
  }

  // Factors for each row.
  ScratchBytes PlanRows(uint32_t k, MatrixShape factors) {
    uint32_t n = count_ / k;
    const bool in_strips = !to_half() && k % 64 == 0 && k <= 2040;
    if (in_strips && rescale_.src.type == abi::Type::kI4 && factors.height != 0) n = factors.height;
    SetRescaledShape(rescale_, n, k, rescale_.dst.type);
    const uint32_t group = GroupAlongK(k, factors.height >= n ? factors.width : 1);
    rescale_.scale.group_rows = 1;
    rescale_.scale.group_columns = group;
    if (to_half()) {  // The device spreads each factor over a block, if it has the room.
      const uint32_t blocks = (has_offset() ? 2 : 1) * abi::kBlockBytes * n;
      return {0, scratch_ != nullptr && scratch_->GetLength() < blocks ? 0 : blocks};
    }
    return in_strips ? AntiQuantScratchBytes(count_, k, n, true)
                     : AntiQuantScratchBytes(group, k, 1, true);
  }

  abi::RescaleInstruction rescale_;
  uint32_t count_;
  const Scratch* scratch_;
};

}  // namespace foothill::ascendc

namespace AscendC {

#define FOOTHILL_ANTI_QUANT(...)                                                              \
  template <class Src, class Dst, bool kTransposed>                                           \
  void AscendAntiQuant(const LocalTensor<Dst>& dst, const LocalTensor<Src>& src, __VA_ARGS__, \
                       [[maybe_unused]] uint32_t k,                                           \
                       [[maybe_unused]] const AntiQuantShapeInfo& shapes = {})

FOOTHILL_ANTI_QUANT(const LocalTensor<Dst>& offset, const LocalTensor<Dst>& scale,
                    const LocalTensor<uint8_t>& scratch) {
  foothill::ascendc::AntiQuantCall(dst, src, &scratch)
      .ByChannel(&offset, scale, kTransposed, k, shapes);
}
FOOTHILL_ANTI_QUANT(const LocalTensor<Dst>& offset, const LocalTensor<Dst>& scale) {
  foothill::ascendc::AntiQuantCall(dst, src, nullptr)
      .ByChannel(&offset, scale, kTransposed, k, shapes);
}
FOOTHILL_ANTI_QUANT(const LocalTensor<Dst>& scale, const LocalTensor<uint8_t>& scratch) {
  foothill::ascendc::AntiQuantCall(dst, src, &scratch)
      .ByChannel<Dst>(nullptr, scale, kTransposed, k, shapes);
}
FOOTHILL_ANTI_QUANT(const Dst offset, const Dst scale, const LocalTensor<uint8_t>& scratch) {
  using namespace foothill::ascendc;
  AntiQuantCall(dst, src, &scratch).ByTensor(FactorsOf(offset), FactorsOf(scale));
}
FOOTHILL_ANTI_QUANT(const Dst offset, const Dst scale) {
  using namespace foothill::ascendc;
  AntiQuantCall(dst, src, nullptr).ByTensor(FactorsOf(offset), FactorsOf(scale));
}
FOOTHILL_ANTI_QUANT(const Dst scale, const LocalTensor<uint8_t>& scratch) {
  using namespace foothill::ascendc;
  AntiQuantCall(dst, src, &scratch).ByTensor({}, FactorsOf(scale));
}
#undef FOOTHILL_ANTI_QUANT

}  // namespace AscendC
