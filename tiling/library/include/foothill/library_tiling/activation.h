// Activations, for host code. Sigmoid and GeGLU are among the mathematical functions.
#pragma once

#include "foothill/ascendc/library/activation/sizes.h"
#include "foothill/library_tiling/math.h"

namespace AscendC {

inline void GetGeluMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes, uint32_t& most,
                                 uint32_t& least) {
  using namespace foothill::ascendc;
  ReportFunctionScratch(kGeluScratch, shape, element_bytes, false, most, least);
}

inline uint32_t GetGeluMaxTmpSize(const TensorShape& shape, uint32_t element_bytes) {
  using namespace foothill::ascendc;
  return kGeluScratch.For(element_bytes, false).Most(ElementsOfShape(shape));
}

inline uint32_t GetGeluMinTmpSize(const TensorShape& /*shape*/, uint32_t element_bytes) {
  return foothill::ascendc::kGeluScratch.For(element_bytes, false).Least();
}

inline void GetSwiGLUMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes, uint32_t& most,
                                   uint32_t& least, bool reuse_source) {
  using namespace foothill::ascendc;
  ReportFunctionScratch(kSwiGluScratch, shape, element_bytes, reuse_source, most, least);
}

inline void GetSwiGLUTmpBufferFactorSize(uint32_t element_bytes, uint32_t& factor,
                                         uint32_t& extra) {
  using namespace foothill::ascendc;
  ReportFunctionFactor(kSwiGluScratch, element_bytes, factor, extra);
}

// For floats it asks for a repeat that the call never uses.
inline void GetReGluMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                  bool reuse_source, uint32_t& most, uint32_t& least) {
  using namespace foothill::ascendc;
  ReportFunctionScratch(scratch_of::kReGlu, shape, element_bytes, reuse_source, most, least);
  if (element_bytes == 4) most = least = ScratchNeed::kRepeatBytes;
}

inline void GetSiluTmpSize(const TensorShape& /*shape*/, uint32_t /*element_bytes*/,
                           bool /*reuse_source*/, uint32_t& most, uint32_t& least) {
  most = least = 0;
}

inline void GetSwishTmpSize(const TensorShape& shape, uint32_t element_bytes, bool reuse_source,
                            uint32_t& most, uint32_t& least) {
  GetSiluTmpSize(shape, element_bytes, reuse_source, most, least);
}

}  // namespace AscendC
