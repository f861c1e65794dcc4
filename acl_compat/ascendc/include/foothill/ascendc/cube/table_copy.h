// What DataCopy does when its destination is the bias table or the fixpipe buffer.
#pragma once

#include "foothill/ascendc/copy_params.h"
#include "foothill/ascendc/table.h"
#include "runtime/abi/layout_move.h"

namespace foothill::ascendc {

constexpr bool IsTable(abi::Space space) {
  return space == abi::Space::kBias || space == abi::Space::kFixpipe;
}

// The unit of blockLen in a copy to `dst`.
constexpr uint32_t BlockBytesOf(abi::Space dst) {
  return IsTable(dst) ? abi::TableBlockBytes(dst) : abi::kBlockBytes;
}

inline void CopyToTable(abi::Address dst, abi::Address src, const AscendC::DataCopyParams& params,
                        bool widen_halves) {
  abi::MoveToTable({call::DataCopy::kName, dst, src, widen_halves, params.blockCount,
                    params.blockLen, params.srcStride, params.dstStride});
}

}  // namespace foothill::ascendc
