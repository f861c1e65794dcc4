// How the calls of the softmax family learn their shape.
#pragma once

#include "foothill/ascendc/library/float_rows.h"
#include "foothill/ascendc/library/softmax/sizes.h"
#include "kernel_tiling/kernel_tiling.h"
#include "runtime/abi/softmax.h"

namespace AscendC {

enum class SoftmaxMode { SOFTMAX_NORMAL, SOFTMAX_OUTPUT_WITHOUT_BRC };

struct SoftmaxConfig {
  constexpr SoftmaxConfig(bool check_tiling, uint32_t rows = 0, uint32_t columns = 0,
                          SoftmaxMode output_mode = SoftmaxMode::SOFTMAX_NORMAL)
      : isCheckTiling(check_tiling), oriSrcM(rows), oriSrcK(columns), mode(output_mode) {}

  bool isCheckTiling;  // Whether a tiling for another shape is made anew.
  uint32_t oriSrcM;    // With oriSrcK, a shape that is known when compiling.
  uint32_t oriSrcK;
  SoftmaxMode mode;
};

inline constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG = {true};

// Rows and columns as they are stored, and before padding.
struct SoftMaxShapeInfo {
  uint32_t srcM = 0;
  uint32_t srcK = 0;
  uint32_t oriSrcM = 0;
  uint32_t oriSrcK = 0;
};

}  // namespace AscendC

namespace foothill::ascendc {

using SoftmaxFunction = abi::SoftmaxInstruction::Function;

// A call's template arguments.
struct SoftmaxOptions {
  constexpr bool HasConstantShape() const { return config.oriSrcM != 0 && config.oriSrcK != 0; }
  // With a constant shape the device decides for itself.
  constexpr bool UsesBasicBlocks() const { return basic_block && !nz && !HasConstantShape(); }

  bool basic_block;
  bool nz;
  AscendC::SoftmaxConfig config = {true};
};

// The rows and columns of a shape [..., M, K], or of one in fractals, [..., K1, M1, M0, K0].
inline void FlattenToMatrix(const uint32_t* extents, int rank, bool in_fractals, uint32_t& rows,
                            uint32_t& columns) {
  rows = columns = 1;
  for (int axis = 0; axis < rank; ++axis)
    (axis == rank - 1 || (in_fractals && axis == rank - 4) ? columns : rows) *= extents[axis];
}

// For a call that is given no shape: the source's own, else the config's, else the tiling's.
template <class Tiling>
AscendC::SoftMaxShapeInfo ImpliedShape(const char* call, const AscendC::ShapeInfo& carried,
                                       uint32_t element_bytes, const SoftmaxOptions& options,
                                       const Tiling& tiling) {
  if (carried.shapeDim != 0) {
    AscendC::SoftMaxShapeInfo shape;
    FlattenToMatrix(carried.shape, carried.shapeDim, options.nz, shape.srcM, shape.srcK);
    FlattenToMatrix(carried.originalShape, carried.originalShapeDim, false, shape.oriSrcM,
                    shape.oriSrcK);
    if (options.nz && carried.originalShapeDim == carried.shapeDim && carried.shapeDim >= 4) {
      FlattenToMatrix(carried.originalShape, carried.shapeDim, true, shape.oriSrcM, shape.oriSrcK);
    }
    return shape;
  }
  if (options.HasConstantShape()) {
    const uint32_t step = options.nz ? 16 : SoftmaxNeed::BlockOf(element_bytes);
    const AscendC::SoftmaxConfig& config = options.config;
    return {config.oriSrcM, (config.oriSrcK + step - 1) / step * step, config.oriSrcM,
            config.oriSrcK};
  }
  if (tiling.srcK == 0) {
    abi::Fail(call, abi::Fault::kBadArgument,
              "it has no shape: pass a SoftMaxShapeInfo, or call SetShapeInfo on src");
  }
  return {tiling.srcM, tiling.srcK, tiling.srcM, tiling.srcK};
}

template <class Call, class T, class Tiling>
abi::RowLayout SoftmaxLayout(const AscendC::LocalTensor<T>& src, const SoftmaxOptions& options,
                             const Tiling& tiling, AscendC::SoftMaxShapeInfo shape) {
  const char* const call = Call::kName;
  const uint32_t element_bytes = ElementBytes<Call, T>();
  if (shape.srcK == 0)
    shape = ImpliedShape(call, src.GetShapeInfo(), element_bytes, options, tiling);
  RequireWholeBlocks(call, "srcK", shape.srcK, element_bytes);
  InRange(call, "oriSrcK", shape.oriSrcK, 1, shape.srcK);
  InRange(call, "oriSrcM", shape.oriSrcM, 0, shape.srcM);
  if (options.UsesBasicBlocks()) RequireBasicBlock(call, shape.srcM, shape.srcK);
  if (!OnDav3510() && !options.nz) {
    const AscendC::SoftmaxConfig& config = options.config;
    if (options.HasConstantShape()) {
      InRange(call, "the config's oriSrcK", config.oriSrcK, shape.oriSrcK, shape.srcK);
    } else if (!config.isCheckTiling &&
               (tiling.srcK != shape.srcK || tiling.srcM < shape.oriSrcM)) {
      abi::Fail(call, abi::Fault::kBadArgument,
                "the shape is %u by %u, but the tiling is for %u by %u and isCheckTiling is off",
                shape.srcM, shape.srcK, tiling.srcM, tiling.srcK);
    }
  }
  return {shape.srcM, shape.srcK, shape.oriSrcK, shape.srcK, options.nz};
}

// The instruction without its statistics, which are of type Statistic.
template <class Call, class Statistic, class T, class Tiling>
abi::SoftmaxInstruction DescribeSoftmax(SoftmaxFunction function,
                                        const AscendC::LocalTensor<T>& dst,
                                        const AscendC::LocalTensor<T>& src,
                                        const SoftmaxOptions& options, const Tiling& tiling,
                                        const AscendC::SoftMaxShapeInfo& shape) {
  if (ElementBytes<Call, Statistic>() < ElementBytes<Call, T>()) {
    abi::Fail(Call::kName, abi::Fault::kBadArgument, "float rows need float sums and maxima");
  }
  return {Call::kName, function, SoftmaxLayout<Call>(src, options, tiling, shape),
          FloatsOf<Call>("dst", dst), FloatsOf<Call>("src", src)};
}

inline void RunSoftmax(const abi::SoftmaxInstruction& softmax, const Scratch& scratch,
                       const SoftmaxNeed& need) {
  ClaimRowScratch(softmax.call, scratch, need.Least(), need.Most());
  abi::Softmax(softmax);
  FinishCall();
}

}  // namespace foothill::ascendc
