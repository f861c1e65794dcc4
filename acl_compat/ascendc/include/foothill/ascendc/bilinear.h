// BilinearInterpolation, which this chip builds from gathers and arithmetic.
#pragma once

#include "foothill/ascendc/gather.h"
#include "foothill/ascendc/vector_call.h"
#include "runtime/abi/elementwise.h"
#include "runtime/abi/spread.h"

namespace foothill::ascendc {

// Each row of dst is a sum of terms. A term is a repeat of gathered blocks times its weights.
struct WeightedSum {
  abi::Lanes lanes;
  abi::VectorOperand dst;  // The repeat stride leads from row to row.
  abi::Address table;
  abi::Address offsets;
  abi::Address weights;
  bool weight_per_block;  // Else a term has one weight.
  uint32_t rows;
  uint32_t terms;
  abi::Address work;
  uint32_t work_bytes;
};

inline void AddWeightedBlocks(const char* call, const WeightedSum& sum) {
  const uint32_t weights_per_term = sum.weight_per_block ? abi::kRepeatBlocks : 1;
  const uint32_t weight_repeats =
      (sum.rows * sum.terms * weights_per_term + abi::kRepeatBlocks - 1) / abi::kRepeatBlocks;
  const uint32_t needed = (1 + weight_repeats) * abi::kRepeatBytes;
  if (sum.work_bytes < needed) {
    abi::Fail(call, abi::Fault::kBadArgument, "sharedTmpBuffer has %u bytes; it needs at least %u",
              sum.work_bytes, needed);
  }
  const abi::VectorOperand term{sum.work};
  const abi::Address weights = Advanced(sum.work, abi::kRepeatBytes);
  abi::BroadcastToBlocks({call, sizeof(half), weight_repeats, {weights}, sum.weights});

  const auto apply = [&](abi::Operation operation, abi::VectorOperand dst, abi::VectorOperand src) {
    abi::PipeBarrier(call, abi::Pipe::kVector);
    abi::Elementwise({call, operation, abi::Type::kF16, abi::Type::kF16, abi::ScalarSource::kNone,
                      0, sum.lanes, dst, term, src});
  };
  for (uint64_t step = 0; step < uint64_t{sum.rows} * sum.terms; ++step) {
    abi::VectorOperand row = sum.dst;
    row.address = Advanced(row.address, step / sum.terms * row.repeat_stride * abi::kBlockBytes);
    const abi::VectorOperand weight{Advanced(weights, step * weights_per_term * abi::kBlockBytes),
                                    sum.weight_per_block};
    abi::PipeBarrier(call, abi::Pipe::kVector);
    GatherBlocks(call, term, sum.table, Advanced(sum.offsets, step * abi::kBlockBytes), 1);
    const bool first = step % sum.terms == 0;
    apply(abi::Operation::kMul, first ? row : term, weight);
    if (!first) apply(abi::Operation::kAdd, row, row);
  }
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T>
void BilinearInterpolation(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                           const LocalTensor<uint32_t>& offsets, const LocalTensor<T>& weights,
                           foothill::ascendc::Mask mask, uint8_t terms, bool weight_per_block,
                           uint16_t dst_block_stride, uint16_t row_stride, uint8_t rows,
                           const LocalTensor<uint8_t>& work) {
  using namespace foothill::ascendc;
  if (SkipsVectorCalls()) return;
  const char* name = "BilinearInterpolation";
  const uint32_t row_bytes = InRange(name, "vROffset", row_stride, 128, UINT16_MAX - 1) *
                             ElementBytes<call::BilinearInterpolation, T>();
  if (row_bytes % ONE_BLK_SIZE != 0) {
    foothill::abi::Fail(name, foothill::abi::Fault::kMisaligned,
                        "vROffset is %u; it must be a multiple of 16", row_stride);
  }
  AddWeightedBlocks(name, {mask.Over<PrimT<T>>(name, 1),
                           {AddressOf(dst), dst_block_stride, row_bytes / ONE_BLK_SIZE},
                           AddressOf(src),
                           AddressOf(offsets),
                           AddressOf(weights),
                           weight_per_block,
                           InRange(name, "vRepeat", rows, 1, UINT8_MAX),
                           InRange(name, "hRepeat", terms, 1, UINT8_MAX),
                           AddressOf(work),
                           work.GetSize()});
}

}  // namespace AscendC
