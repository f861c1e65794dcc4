// Quantisation, for host code. A ...FactorSize function gives the scratch memory as a number of
// tensors the size of a tile, and a fixed amount more.
#pragma once

#include "foothill/ascendc/library/quantization/sizes.h"
#include "foothill/library_tiling/common.h"

namespace foothill::ascendc {

inline uint32_t QuantizedCount(const ge::Shape& shape) {
  return static_cast<uint32_t>(std::max<int64_t>(shape.GetShapeSize(), 0));
}

inline bool IsQuantizedMatrix(const char* function, const ge::Shape& shape) {
  const size_t rank = shape.GetDimNum();
  if (rank == 1 || rank == 2) return true;
  std::fprintf(stderr, "%s: the shape has %zu axes; it must have one or two\n", function, rank);
  return false;
}

// The types are compared by their C names, as a kernel's headers make macros of the others.
inline ScratchBytes AntiQuantHostBytes(const ge::Shape& src, const ge::Shape& scale,
                                       bool transposed, int from, int to) {
  if (from == C_DT_FLOAT4_E2M1 || from == C_DT_FLOAT4_E1M2) {
    const uint32_t bytes = transposed ? 2 * WholeUnits(QuantizedCount(scale), 32) : 0;
    return {bytes, bytes};
  }
  if (to == C_DT_FLOAT16) return {};
  return AntiQuantScratchBytes(QuantizedCount(src), static_cast<uint32_t>(src.GetDim(0)),
                               QuantizedCount(scale), transposed);
}

}  // namespace foothill::ascendc

namespace AscendC {

inline void GetAscendQuantMaxMinTmpSize(const TensorShape& shape, uint32_t /*element_bytes*/,
                                        uint32_t& most, uint32_t& least) {
  using namespace foothill::ascendc;
  const ScratchBytes bytes = QuantScratchBytes(QuantizedCount(shape));
  least = bytes.least;
  most = std::max(bytes.most, least);
}

inline void GetAscendQuantTmpBufferFactorSize(uint32_t& tensors, uint32_t& extra) {
  tensors = 2;
  extra = 0;
}

inline void GetAscendDequantMaxMinTmpSize(const TensorShape& shape, uint32_t /*element_bytes*/,
                                          uint32_t& most, uint32_t& least) {
  using namespace foothill::ascendc;
  most = least = 0;
  if (!IsQuantizedMatrix(__func__, shape)) return;
  const size_t last = shape.GetDimNum() - 1;
  const ScratchBytes bytes =
      DequantScratchBytes(last == 0 ? 1 : static_cast<uint32_t>(shape.GetDim(0)),
                          static_cast<uint32_t>(shape.GetDim(last)));
  least = bytes.least;
  most = bytes.most;
}

// As on the device, `extra` counts floats.
inline void GetAscendDequantTmpBufferFactorSize(const TensorShape& shape, uint32_t& tensors,
                                                uint32_t& extra) {
  using namespace foothill::ascendc;
  tensors = extra = 0;
  if (!IsQuantizedMatrix(__func__, shape)) return;
  const bool is_row = shape.GetDimNum() == 1;
  tensors = is_row ? 2 : 1;
  extra = kDequantSpareFloats + (is_row ? 0 : static_cast<uint32_t>(shape.GetDim(1)));
}

inline uint32_t GetAscendAntiQuantMaxTmpSize(const TensorShape& src, const TensorShape& scale,
                                             bool transposed, TensorDataType from,
                                             TensorDataType to) {
  return foothill::ascendc::AntiQuantHostBytes(src, scale, transposed, from, to).most;
}

inline uint32_t GetAscendAntiQuantMinTmpSize(const TensorShape& src, const TensorShape& scale,
                                             bool transposed, TensorDataType from,
                                             TensorDataType to) {
  return foothill::ascendc::AntiQuantHostBytes(src, scale, transposed, from, to).least;
}

inline void GetAscendAntiQuantMaxMinTmpSize(const TensorShape& src, const TensorShape& scale,
                                            bool transposed, TensorDataType from, TensorDataType to,
                                            uint32_t& most, uint32_t& least) {
  most = GetAscendAntiQuantMaxTmpSize(src, scale, transposed, from, to);
  least = GetAscendAntiQuantMinTmpSize(src, scale, transposed, from, to);
}

inline void GetAscendAntiQuantTmpBufferFactorSize(const TensorShape& src, const TensorShape& scale,
                                                  bool transposed, TensorDataType from,
                                                  TensorDataType to, uint32_t& tensors,
                                                  uint32_t& extra) {
  using namespace foothill::ascendc;
  const uint32_t most = AntiQuantHostBytes(src, scale, transposed, from, to).most;
  const bool grows = most != 0 && QuantizedCount(scale) == 1;
  tensors = grows ? 1 : 0;
  extra = grows ? 0 : most;
}

// For the calls of dav-3510, which use none of what these report.
inline void GetQuantizeMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                     uint32_t& most, uint32_t& least) {
  GetAscendQuantMaxMinTmpSize(shape, element_bytes, most, least);
}

inline void GetQuantizeTmpBufferFactorSize(uint32_t& tensors, uint32_t& extra) {
  GetAscendQuantTmpBufferFactorSize(tensors, extra);
}

inline void GetDequantizeMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                       uint32_t& most, uint32_t& least) {
  GetAscendDequantMaxMinTmpSize(shape, element_bytes, most, least);
}

inline void GetDequantizeTmpBufferFactorSize(const TensorShape& shape, uint32_t& tensors,
                                             uint32_t& extra) {
  GetAscendDequantTmpBufferFactorSize(shape, tensors, extra);
}

inline void GetAntiQuantizeMaxMinTmpSize(const TensorShape& /*src*/, const TensorShape& /*scale*/,
                                         bool /*transposed*/, TensorDataType /*from*/,
                                         TensorDataType /*to*/, uint32_t& most, uint32_t& least) {
  most = least = 0;
}

inline void GetAntiQuantizeTmpBufferFactorSize(const TensorShape& /*src*/,
                                               const TensorShape& /*scale*/,
                                               TensorDataType /*from*/, TensorDataType /*to*/,
                                               uint32_t& tensors, uint32_t& extra) {
  tensors = extra = 0;
}

}  // namespace AscendC
