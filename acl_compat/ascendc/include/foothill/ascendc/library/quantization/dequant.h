// AscendDequant: dst = src * scale, from int32 and computed in float.
#pragma once

#include "foothill/ascendc/library/quantization/rescaling.h"

namespace AscendC {

enum class DeQuantMode : uint8_t { DEQUANT_WITH_SINGLE_ROW, DEQUANT_WITH_MULTI_ROW };

struct DequantParams {
  uint32_t m;
  uint32_t n;
  uint32_t calCount;  // Of each row.
};

}  // namespace AscendC

namespace foothill::ascendc {

// `count` ends the work early, perhaps within a row.
inline void DequantRows(abi::RescaleInstruction rescale, const Scratch* scratch,
                        AscendC::DeQuantMode mode, AscendC::DequantParams shape, uint32_t count) {
  const bool to_half = rescale.dst.type == abi::Type::kF16;
  const bool is_tensor = rescale.scale.form == abi::RescaleFactors::Form::kTensor;
  RequireType(rescale.call, rescale.scale.type, to_half ? kU64 : kF32 | kBF16);
  if (!is_tensor) RequireType(rescale.call, rescale.dst.type, kF32 | kBF16);
  if (count == 0) return;
  InRange(rescale.call, "calCount", shape.calCount, 1, shape.n);
  const uint32_t dst_bytes = abi::BitsOf(rescale.dst.type) / 8, unit = abi::kBlockBytes / dst_bytes;
  if (mode == AscendC::DeQuantMode::DEQUANT_WITH_SINGLE_ROW && shape.m == 1 &&
      shape.calCount % unit == 0 && shape.n % shape.calCount == 0) {
    shape.n = shape.calCount;
  }
  SetRescaledShape(rescale, count / shape.n, shape.n, rescale.src.type);
  rescale.dst.row_stride = WholeUnits(shape.n, unit);
  rescale.scaled_columns = shape.calCount;
  if (OnDav3510()) {
    rescale.columns = shape.calCount;
    rescale.src_rounding = abi::Rounding::kNearestAway;
  } else if (dst_bytes == 4) {
    rescale.offset =
        FactorsOf(0);  // The device moves floats by adding 0, which loses a zero's sign.
  }
  const uint32_t used = 4 * (WholeUnits(shape.calCount, 8) + WholeUnits(count, shape.n));
  RunRescaling(rescale, scratch, {DequantScratchBytes(1, shape.n).least, used});

  if (count % shape.n == 0) return;
  rescale.dst.address.value += uint64_t{rescale.rows} * rescale.dst.row_stride * dst_bytes;
  rescale.src.address.value += uint64_t{rescale.rows} * shape.n * sizeof(int32_t);
  SetRescaledShape(rescale, 1, count % shape.n, rescale.src.type);
  RunRescaling(rescale, scratch, {});
}

template <class Dst, class Scale>
void Dequant(const AscendC::LocalTensor<Dst>& dst, const AscendC::LocalTensor<int32_t>& src,
             const Scale& scale, const Scratch* scratch, AscendC::DeQuantMode mode,
             AscendC::DequantParams shape, uint32_t count = UINT32_MAX) {
  if (OnCubeCore()) return;
  CheckedType<call::AscendDequant, Dst>();
  abi::RescaleInstruction rescale = RescalingOf(call::AscendDequant::kName, dst, src);
  rescale.scale = FactorsOf(scale);
  DequantRows(rescale, scratch, mode, shape, count == UINT32_MAX ? shape.m * shape.n : count);
}

// For the forms without a shape, whose rows are as long as the scales.
template <class Dst, class Scale>
void DequantCount(const AscendC::LocalTensor<Dst>& dst, const AscendC::LocalTensor<int32_t>& src,
                  const AscendC::LocalTensor<Scale>& scale, const Scratch* scratch,
                  uint32_t count) {
  if (OnCubeCore()) return;
  const uint32_t n =
      InRange(call::AscendDequant::kName, "the size of deqScale", scale.GetSize(), 1, UINT32_MAX);
  Dequant(dst, src, scale, scratch, AscendC::DeQuantMode::DEQUANT_WITH_MULTI_ROW, {0, n, n}, count);
}

}  // namespace foothill::ascendc

namespace AscendC {

#define FOOTHILL_DEQUANT(...)                                                                 \
  template <class Dst, class Scale, DeQuantMode kMode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW> \
  void AscendDequant(const LocalTensor<Dst>& dst, const LocalTensor<int32_t>& src, __VA_ARGS__)

FOOTHILL_DEQUANT(const LocalTensor<Scale>& scale, const LocalTensor<uint8_t>& scratch,
                 DequantParams shape) {
  foothill::ascendc::Dequant(dst, src, scale, &scratch, kMode, shape);
}
FOOTHILL_DEQUANT(const LocalTensor<Scale>& scale, DequantParams shape) {
  foothill::ascendc::Dequant(dst, src, scale, nullptr, kMode, shape);
}
FOOTHILL_DEQUANT(const Scale scale, const LocalTensor<uint8_t>& scratch, DequantParams shape) {
  foothill::ascendc::Dequant(dst, src, scale, &scratch, kMode, shape);
}
FOOTHILL_DEQUANT(const Scale scale, DequantParams shape) {
  foothill::ascendc::Dequant(dst, src, scale, nullptr, kMode, shape);
}
FOOTHILL_DEQUANT(const LocalTensor<Scale>& scale, const LocalTensor<uint8_t>& scratch,
                 uint32_t count) {
  foothill::ascendc::DequantCount(dst, src, scale, &scratch, count);
}
FOOTHILL_DEQUANT(const LocalTensor<Scale>& scale, uint32_t count) {
  foothill::ascendc::DequantCount(dst, src, scale, nullptr, count);
}
FOOTHILL_DEQUANT(const LocalTensor<Scale>& scale, const LocalTensor<uint8_t>& scratch) {
  foothill::ascendc::DequantCount(dst, src, scale, &scratch, src.GetSize());
}
FOOTHILL_DEQUANT(const LocalTensor<Scale>& scale) {
  foothill::ascendc::DequantCount(dst, src, scale, nullptr, src.GetSize());
}
#undef FOOTHILL_DEQUANT

}  // namespace AscendC
