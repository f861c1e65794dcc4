// The schedulers that run an elementwise graph over a block's share of the elements.
#pragma once

#include "foothill/atvoss/elementwise_data.h"
#include "foothill/atvoss/evaluator.h"

namespace foothill::atvoss {

template <class Dag>
class ElementwiseSchedule {
  static_assert(Dag::Program::kReductions == 0, "a graph with a reduction needs ReduceSch");

 public:
  template <class... Addresses>
  void Init(Addresses... addresses) {
    static_assert(sizeof...(Addresses) == Dag::InputSize + Dag::OutputSize,
                  "Init takes the address of each input and then of each output");
    evaluator_.SetArguments(addresses...);
  }

  template <class T, int kPosition>
  void SetVar(T value) {
    evaluator_.template SetVariable<kPosition>(value);
  }

  [[gnu::noinline]] void Process() {
    if (elements_ > 0 && (share_ <= 0 || tile_ <= 0)) {
      abi::Fail("Process", abi::Fault::kBadArgument,
                "the tiling data gives %ld elements to a block and %ld to a tile", share_, tile_);
    }
    const int64_t begin = AscendC::GetBlockIdx() * share_;
    const int64_t end = AscendC::Std::min(begin + share_, elements_);
    if (begin >= end) return;
    const uint32_t size = Buffers::SizeFor(tile_ * Dag::MaxDtypeBytes);
    const Buffers buffers{TakeUb(pipe_, size * Dag::Program::kNeeds.buffers), size};
    evaluator_.ComputeScalars();
    for (int64_t first = begin; first < end; first += tile_) {
      const FlatTile tile{static_cast<uint64_t>(first),
                          static_cast<uint32_t>(AscendC::Std::min(tile_, end - first))};
      if (kIsConstant && first != begin) {
        evaluator_.template Run<typename Dag::Program, typename Dag::OutList>(buffers, tile,
                                                                              tile.count);
      } else {
        evaluator_.template Run<typename Dag::Program>(buffers, tile, tile.count);
      }
    }
    evaluator_.sequence().Finish();
  }

 protected:
  ElementwiseSchedule(const Ops::Base::EleBaseTilingData& tiling, AscendC::TPipe* pipe)
      : elements_(tiling.dim0), share_(tiling.blockFormer), tile_(tiling.ubFormer), pipe_(pipe) {}

  template <class ShortTiling>
  explicit ElementwiseSchedule(const ShortTiling& tiling)
      : elements_(tiling.dim0),
        share_(tiling.coreNum > 0 ? ShareOfCore(tiling.dim0, tiling.coreNum) : 0),
        tile_(tiling.ubFormer),
        pipe_(GetTPipePtr()) {}

  Evaluator<Dag> evaluator_;

 private:
  // Then the first tile's result stays in its buffer, and serves for the rest.
  static constexpr bool kIsConstant = Dag::Program::kNeeds.loads == 0 && Dag::OutList::Size == 1;

  int64_t elements_;
  int64_t share_;
  int64_t tile_;
  AscendC::TPipe* pipe_;
};

}  // namespace foothill::atvoss

namespace Ops::Base {

// The mode is a field of operators' keys. There is only one way to schedule.
template <uint64_t kMode, class Dag>
class ElementwiseSch : public foothill::atvoss::ElementwiseSchedule<Dag> {
 public:
  explicit ElementwiseSch(const EleBaseTilingData* tiling, TPipe* pipe)
      : foothill::atvoss::ElementwiseSchedule<Dag>(*tiling, pipe) {}
};

template <uint64_t kMode, class Dag>
class ElementwiseSch16B : public foothill::atvoss::ElementwiseSchedule<Dag> {
 public:
  explicit ElementwiseSch16B(const EleBaseTilingData16B* tiling)
      : foothill::atvoss::ElementwiseSchedule<Dag>(*tiling) {}
};

template <class Tiling, uint64_t kMode, class Dag>
class ElementwiseSchWithScalar : public foothill::atvoss::ElementwiseSchedule<Dag> {
 public:
  explicit ElementwiseSchWithScalar(const Tiling* tiling)
      : foothill::atvoss::ElementwiseSchedule<Dag>(*tiling) {
    this->evaluator_.UnpackVariables(tiling->scalarData, sizeof(tiling->scalarData));
  }
};

}  // namespace Ops::Base
