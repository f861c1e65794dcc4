// BroadcastSch: runs an elementwise graph on inputs that are broadcast to the output's shape.
#pragma once

#include "foothill/atvoss/broadcast_data.h"
#include "foothill/atvoss/evaluator.h"

#if __NPU_ARCH__ != 3510
#error "BroadcastSch needs the copies of dav-3510"
#endif

namespace foothill::atvoss {

class BroadcastTile : public FlatTile {
 public:
  BroadcastTile(const BroadcastData& tiling, uint64_t index) : FlatTile{}, tiling_(tiling) {
    uint64_t elements = tiling.inner;
    for (int axis = tiling.cut; axis < tiling.rank; ++axis) {
      const uint64_t step = axis == tiling.cut ? tiling.step : 1;
      const uint64_t steps = (tiling.shape[axis] + step - 1) / step;
      origin_[axis] = index % steps * step;
      index /= steps;
      first += origin_[axis] * elements;
      elements *= tiling.shape[axis];
    }
    count = tiling.inner *
            AscendC::Std::min(tiling.step, tiling.shape[tiling.cut] - origin_[tiling.cut]);
  }

  [[gnu::noinline]] void Load(Sequence& sequence, const Bytes& local, Argument global) const {
    sequence.Next(PIPE_MTE2);
    switch (global.element_bits) {
      case 8:
        return Gather<uint8_t>(local, global);
      case 16:
        return Gather<uint16_t>(local, global);
      case 32:
        return Gather<uint32_t>(local, global);
      case 64:
        return Gather<uint64_t>(local, global);
      default:
        abi::Fail("BroadcastSch", abi::Fault::kUnsupported, "input %d has elements of %u bits",
                  global.position, global.element_bits);
    }
  }

 private:
  template <class T>
  void Gather(const Bytes& local, Argument global) const {
    const uint64_t* strides = tiling_.strides[global.position];
    uint64_t start = 0;
    for (int axis = tiling_.cut; axis < tiling_.rank; ++axis)
      start += origin_[axis] * strides[axis];
    AscendC::MultiCopyParams<T, BroadcastData::kMaxTileAxes> params{};
    uint32_t inner = 1;
    for (int axis = 0; axis < BroadcastData::kMaxTileAxes; ++axis) {
      const uint32_t size = axis < tiling_.cut ? tiling_.shape[axis] : count / inner;
      params.loopInfo.loopSize[axis] = size;
      params.loopInfo.loopSrcStride[axis] = strides[axis];
      params.loopInfo.loopDstStride[axis] = inner;
      inner *= size;
    }
    AscendC::DataCopy(local.ReinterpretCast<T>(), GlobalAt<T>(global.address)[start], params);
  }

  const BroadcastData& tiling_;
  uint64_t origin_[BroadcastData::kMaxAxes] = {};
};

// It does not depend on the mode, so an operator's keys share one instance.
template <class Dag, class... Addresses>
[[gnu::noinline]] void RunBroadcast(uint8_t* tiling_data, Addresses... addresses) {
  static_assert(Dag::Program::kReductions == 0, "a graph with a reduction needs ReduceSch");
  static_assert(sizeof...(Addresses) == Dag::InputSize + Dag::OutputSize,
                "Process takes the address of each input and then of each output");
  GET_TILING_DATA_WITH_STRUCT(BroadcastData, tiling, tiling_data);
  const uint64_t begin = AscendC::GetBlockIdx() * tiling.tiles_per_core;
  const uint64_t end = AscendC::Std::min(begin + tiling.tiles_per_core, tiling.tiles);
  if (begin >= end) return;

  AscendC::TPipe pipe;
  const uint32_t size = Buffers::SizeFor(tiling.step * tiling.inner * Dag::MaxDtypeBytes);
  const Buffers buffers{TakeUb(&pipe, size * Dag::Program::kNeeds.buffers), size};
  Evaluator<Dag> evaluator;
  evaluator.SetArguments(addresses...);
  evaluator.UnpackVariables(tiling.scalarData, sizeof(tiling.scalarData));
  evaluator.ComputeScalars();
  for (uint64_t index = begin; index < end; ++index) {
    const BroadcastTile tile(tiling, index);
    evaluator.template Run<typename Dag::Program>(buffers, tile, tile.count);
  }
}

}  // namespace foothill::atvoss

namespace Ops::Base {

template <uint64_t kMode, class Dag>
class BroadcastSch {
 public:
  explicit BroadcastSch(uint8_t* tiling) : tiling_(tiling) {}

  template <class... Addresses>
  void Process(Addresses... addresses) {
    foothill::atvoss::RunBroadcast<Dag>(tiling_, addresses...);
  }

 private:
  uint8_t* tiling_;
};

}  // namespace Ops::Base
