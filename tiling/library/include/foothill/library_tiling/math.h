// Mathematical functions, for host code.
#pragma once

#include "foothill/ascendc/library/math/sizes.h"
#include "foothill/library_tiling/common.h"

namespace AscendC {

inline void GetCeilMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                 bool /*reuse_source*/, uint32_t& most, uint32_t& least) {
  using namespace foothill::ascendc;
  ReportScratch(CeilScratch(element_bytes), shape, most, least);
}

inline void GetAxpyMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                 bool /*reuse_source*/, uint32_t& most, uint32_t& least) {
  using namespace foothill::ascendc;
  ReportScratch(AxpyScratch(element_bytes), shape, most, least);
}

inline bool GetExpMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes, bool reuse_source,
                                uint32_t& most, uint32_t& least) {
  using namespace foothill::ascendc;
  ReportScratch(ExpScratch(element_bytes, reuse_source), shape, most, least);
  return true;
}

}  // namespace AscendC
