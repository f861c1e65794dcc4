// CumSum: running sums along either axis of a matrix.
#pragma once

#include "foothill/ascendc/library/math/irregular.h"

namespace AscendC {

enum class CumSumAlgorithm { CUMSUM_ALGORITHM_LINEBYLINE, CUMSUM_ALGORITHM_SKLANSKY };

struct CumSumConfig {
  bool isLastAxis = true;
  bool isReuseSource = false;
  bool outputLastRow = false;
  CumSumAlgorithm algorithm = CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE;
};
inline constexpr CumSumConfig defaultCumSumConfig = {true, false, true};

struct CumSumInfo {
  uint32_t outter = 0;  // Rows.
  uint32_t inner = 0;   // Elements in each: whole blocks.
};

}  // namespace AscendC

namespace foothill::ascendc {

template <class T>
void SumCumulatively(const AscendC::CumSumConfig& config, const AscendC::LocalTensor<T>& dst,
                     const AscendC::LocalTensor<T>& last_row, const AscendC::LocalTensor<T>& src,
                     const Scratch* scratch, const AscendC::CumSumInfo& shape) {
  if (SkipsVectorCalls()) return;
  const abi::Type type = CheckedType<call::CumSum, T>();
  if (shape.outter == 0 || shape.inner == 0 || shape.inner * sizeof(T) % abi::kBlockBytes != 0) {
    abi::Fail("CumSum", abi::Fault::kBadArgument,
              "outter is %u and inner %u; both must be positive, and inner whole blocks",
              shape.outter, shape.inner);
  }
  Then();
  const auto bytes_for = [&](uint32_t rows) {
    return CumSumScratchBytes(rows, shape.inner, sizeof(T), config.isLastAxis);
  };
  if (const uint32_t most = bytes_for(shape.outter); most != 0 && !OnDav3510()) {
    ClaimScratch("CumSum", scratch != nullptr ? *scratch : StackScratch(),
                 config.isLastAxis ? bytes_for(kCumSumRowGroup) : most, most);
  }
  abi::RunningSum({"CumSum", type, config.isLastAxis, shape.outter, shape.inner, AddressOf(dst),
                   AddressOf(src)});
  if (config.outputLastRow) {
    AsOneInstruction<call::CumSum>(abi::Operation::kCopy, last_row, shape.inner,
                                   dst[(shape.outter - 1) * shape.inner]);
  }
  FinishCall();
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T, const CumSumConfig& kConfig = defaultCumSumConfig>
void CumSum(const LocalTensor<T>& dst, const LocalTensor<T>& last_row, const LocalTensor<T>& src,
            const LocalTensor<uint8_t>& scratch, const CumSumInfo& shape) {
  foothill::ascendc::SumCumulatively(kConfig, dst, last_row, src, &scratch, shape);
}

template <class T, const CumSumConfig& kConfig = defaultCumSumConfig>
void CumSum(const LocalTensor<T>& dst, const LocalTensor<T>& last_row, const LocalTensor<T>& src,
            const CumSumInfo& shape) {
  foothill::ascendc::SumCumulatively(kConfig, dst, last_row, src, nullptr, shape);
}

}  // namespace AscendC
