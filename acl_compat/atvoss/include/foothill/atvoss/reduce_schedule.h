// ReduceSch: runs a graph that has a reduction, over any axes.
#pragma once

#include "foothill/atvoss/reduce_fold.h"
#include "foothill/atvoss/reduce_names.h"

namespace foothill::atvoss {

// It takes the key as a value, so an operator's many keys share one instance.
template <class Dag>
class ReduceSchedule {
 public:
  ReduceSchedule(const Ops::Base::ReduceOpTilingData& tiling, ReducePattern pattern)
      : tiling_(tiling), pattern_(pattern) {}

  template <class... Addresses>
  void Init(AscendC::TPipe* pipe, Addresses... addresses) {
    static_assert(sizeof...(Addresses) == Dag::InputSize + Dag::OutputSize + 1,
                  "Init takes the pipe, each input, each output and the workspace");
    uint8_t* const given[] = {addresses...};
    evaluator_.SetArguments(addresses...);
    workspace_ = given[sizeof...(Addresses) - 1];
    pipe_ = pipe;
  }

  template <class T, int kPosition>
  void SetVar(T value) {
    evaluator_.template SetVariable<kPosition>(value);
  }

  // If the input is empty, every element of the outputs becomes `of_nothing`.
  template <class T = float>
  [[gnu::noinline]] void Process(T of_nothing = 0) {
    if (tiling_.groupR == 0 || tiling_.ubFactorA == 0 || tiling_.ubFactorR == 0) {
      abi::Fail("Process", abi::Fault::kBadArgument,
                "the tiling data has a groupR or a ubFactor of 0; fill it with Tiling4ReduceOp");
    }
    pattern_.rank == 0 ? FillOutputs(of_nothing) : Reduce();
    evaluator_.sequence().Finish();
  }

 private:
  using Before = typename Stages<Dag>::Before;
  using After = typename Stages<Dag>::After;
  using Fold = Folder<typename Combination<typename Stages<Dag>::Node::Fun>::Type>;

  struct Range {
    uint64_t begin;
    uint64_t end;
  };

  static Range Share(uint64_t index, uint64_t each, uint64_t total) {
    return {index * each, AscendC::Std::min((index + 1) * each, total)};
  }

  template <class T>
  void FillOutputs(T value) {
    const Range range = Share(AscendC::GetBlockIdx(), tiling_.factorACntPerCore * tiling_.ubFactorA,
                              tiling_.outSize);
    const Bytes buffer = TakeUb(pipe_, tiling_.ubFactorA * Dag::MaxDtypeBytes);
    Sequence& sequence = evaluator_.sequence();
    evaluator_.ForEach(typename Dag::OutList{}, [&](auto* store) {
      using Node = std::remove_pointer_t<decltype(store)>;
      using Element = typename Node::DType;
      sequence.Next(PIPE_V);
      AscendC::Duplicate(buffer.ReinterpretCast<Element>(), static_cast<Element>(value),
                         tiling_.ubFactorA);
      for (uint64_t first = range.begin; first < range.end; first += tiling_.ubFactorA) {
        const auto count = AscendC::Std::min(tiling_.ubFactorA, range.end - first);
        FlatTile{first, static_cast<uint32_t>(count)}.Store(
            sequence, buffer,
            {evaluator_.output(Node::Args::template At<0>::Pos), 8 * sizeof(Element)});
      }
    });
  }

  void Reduce() {
    const uint64_t block = AscendC::GetBlockIdx();
    const uint64_t member = block % tiling_.groupR;
    const Range kept =
        Share(block / tiling_.groupR, tiling_.factorACntPerCore, tiling_.factorATotalCnt);
    const Range reduced = Share(member, tiling_.factorRCntPerCore, tiling_.factorRTotalCnt);

    ReduceTile tile(tiling_, pattern_, AscendC::ONE_BLK_SIZE / Dag::MinDtypeBytes);
    const uint32_t result_lanes = tile.Results().Lanes();
    const uint32_t tile_size = Buffers::SizeFor(tile.Lanes(tile.rows()) * Dag::MaxDtypeBytes);
    const uint32_t result_size =
        Buffers::SizeFor(result_lanes * Larger(Dag::MaxDtypeBytes, kMinResultElementBytes));
    const int stack_depth = 64 - __builtin_clzll(tiling_.factorRCntPerCore | tiling_.groupR);
    const uint32_t tile_bytes = tile_size * Before::kNeeds.buffers;
    const uint32_t result_bytes = result_size * Larger(stack_depth, After::kNeeds.buffers);
    const Bytes memory =
        TakeUb(pipe_, tile_bytes + result_bytes + result_size * kScratchResultBuffers);
    const Buffers tiles{memory, tile_size};
    // The stack of partial results ends as the first of the second stage's buffers.
    const Buffers results{memory[tile_bytes], result_size};
    Fold folder(evaluator_.sequence(), results, {memory[tile_bytes + result_bytes], result_size});

    evaluator_.ComputeScalars();
    for (uint64_t kept_index = kept.begin; kept_index < kept.end; ++kept_index) {
      for (uint64_t index = reduced.begin; index < reduced.end; ++index) {
        tile.MoveTo(kept_index, index);
        evaluator_.template Run<Before>(tiles, tile, tile.Lanes(tile.rows()));
        folder.AddTile(tile, tiles.At(Before::template kBufferOf<typename Stages<Dag>::Operand>),
                       pattern_.EndsReduced());
      }
      const ResultTile done = tile.Results();
      folder.Finish(done);
      if (pattern_.shared) {
        Join(folder, done, results, Buffers::SizeFor(result_lanes * sizeof(typename Fold::T)));
      }
      if (member == 0) evaluator_.template Run<After>(results, done, done.Lanes());
    }
  }

  // Each core has one tile of results, and a slot of the workspace for them. The first core of a
  // group collects the group's.
  void Join(Fold& folder, ResultTile slot, const Buffers& results, uint32_t slot_bytes) {
    if (workspace_ == nullptr) {
      abi::Fail("Process", abi::Fault::kBadArgument,
                "this tiling needs a workspace, which is null");
    }
    slot.first = 0;
    const uint64_t block = AscendC::GetBlockIdx();
    slot.Store(evaluator_.sequence(), results.At(0),
               {workspace_ + block * slot_bytes, 8 * sizeof(typename Fold::T)});
    evaluator_.sequence().Finish();
    AscendC::SyncAll();
    if (block % tiling_.groupR != 0) return;
    for (uint64_t other = block; other < block + tiling_.groupR; ++other) {
      folder.AddStored(slot, workspace_ + other * slot_bytes);
    }
    folder.Finish(slot);
  }

  const Ops::Base::ReduceOpTilingData& tiling_;
  ReducePattern pattern_;
  Evaluator<Dag> evaluator_;
  AscendC::TPipe* pipe_ = nullptr;
  uint8_t* workspace_ = nullptr;
};

}  // namespace foothill::atvoss

namespace Ops::Base::ReduceOpTmpl {

// Kernels open only this namespace, and expect the rest with it.
using namespace Ops::Base;

// The tiling data has the input's strides, whether or not it is contiguous.
template <bool kContiguous, uint32_t kPattern, uint32_t kOuterLoops, uint32_t kInnerLoops,
          class Dag>
class ReduceSch : public foothill::atvoss::ReduceSchedule<Dag> {
 public:
  explicit ReduceSch(const ReduceOpTilingData* tiling)
      : foothill::atvoss::ReduceSchedule<Dag>(
            *tiling, foothill::atvoss::ReducePattern::OfKey(kPattern, kOuterLoops, kInnerLoops)) {}
};

}  // namespace Ops::Base::ReduceOpTmpl
