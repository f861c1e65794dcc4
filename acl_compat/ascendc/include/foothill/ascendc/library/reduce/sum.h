// Sum and Mean of each row of a matrix, and ReduceXorSum.
#pragma once

#include "foothill/ascendc/library/reduce/fold.h"
#include "runtime/abi/elementwise.h"

namespace AscendC {

struct SumParams {
  uint32_t outter = 1;  // Rows.
  uint32_t inner;       // Elements from one row to the next: whole blocks.
  uint32_t n;           // Elements that count in each row.
};

// As SumParams.
struct MeanParams {
  uint32_t outter = 1;
  uint32_t inner;
  uint32_t n;
};

}  // namespace AscendC

namespace foothill::ascendc {

template <class Call, class Total, class T, class Params>
void AddUpRows(TileFold fold, const AscendC::LocalTensor<T>& dst,
               const AscendC::LocalTensor<T>& src, const Scratch& scratch, const Params& params) {
  if (OnCubeCore()) return;
  const abi::Type type = CheckedType<Call, T>();
  CheckedType<Call, Total>();
  if (sizeof(Total) < sizeof(T)) {
    abi::Fail(Call::kName, abi::Fault::kBadArgument, "accType is narrower than the elements");
  }
  if (params.n == 0 || params.n > params.inner ||
      params.inner * sizeof(T) % abi::kBlockBytes != 0) {
    abi::Fail(Call::kName, abi::Fault::kBadArgument,
              "n is %u and inner %u; n must be from 1 to inner, and inner whole blocks", params.n,
              params.inner);
  }
  const uint32_t need = MeanScratchBytes(params.n, sizeof(T), sizeof(Total));
  ClaimScratch(Call::kName, scratch, need, need);
  abi::TileFoldInstruction sum{
      Call::kName,        fold, type, true, params.outter, params.n, {AddressOf(src), params.inner},
      {AddressOf(dst), 1}};
  sum.wide = sizeof(Total) > sizeof(T);
  abi::FoldTile(sum);
  FinishCall();
}

inline void AddUpXor(abi::Address dst, abi::Address a, abi::Address b, const Scratch& scratch,
                     uint32_t count, bool reuse_sources) {
  using abi::Operation;
  constexpr const char* kCall = "ReduceXorSum";
  constexpr abi::Type kType = abi::Type::kI16;
  const uint32_t bytes = InRange(kCall, "calCount", count, 1, INT32_MAX) * 2;
  const uint32_t need = XorSumScratchBytes(count, 2, reuse_sources);
  ClaimScratch(kCall, scratch, need, need);
  const auto step = [&](Operation operation, abi::Address to, abi::Address x, abi::Address y) {
    abi::Elementwise({kCall,
                      operation,
                      kType,
                      kType,
                      abi::ScalarSource::kNone,
                      0,
                      abi::Lanes::Count(count),
                      {to},
                      {x},
                      {y}});
    Then();
  };
  // dav-2201 has no exclusive or.
  const abi::Address both = AddressOf(scratch);
  const abi::Address either = reuse_sources ? a : Advanced(both, reduce_sizes::InBlocks(bytes));
  step(Operation::kAnd, both, a, b);
  step(Operation::kNot, both, both, both);
  step(Operation::kOr, either, a, b);
  step(Operation::kAnd, both, both, either);
  abi::TileFoldInstruction sum{kCall, TileFold::kSum, kType,         true,
                               1,     count,          {both, count}, {dst, 1}};
  sum.wide = true;
  abi::FoldTile(sum);
  if (reuse_sources) {
    RuinReducedSource(kCall, a, bytes, dst, 2);
    RuinReducedSource(kCall, b, bytes, dst, 2);
  }
  FinishCall();
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T, int32_t kAxis = -1, bool kReuseSource = false, bool kBasicBlock = false>
void Sum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
         const SumParams& params) {
  using namespace foothill::ascendc;
  AddUpRows<call::Sum, T>(TileFold::kSum, dst, src, scratch, params);
}

template <class T, int32_t kAxis = -1, bool kReuseSource = false, bool kBasicBlock = false>
void Sum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const SumParams& params) {
  if (!foothill::ascendc::OnCubeCore()) Sum(dst, src, foothill::ascendc::StackScratch(), params);
}

template <class T, class Total = T, bool kReuseSource = false, bool kBasicBlock = false,
          int32_t kAxis = -1>
void Mean(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
          const MeanParams& params) {
  using namespace foothill::ascendc;
  AddUpRows<call::Mean, Total>(TileFold::kMean, dst, src, scratch, params);
}

template <class T, class Total = T, bool kReuseSource = false, bool kBasicBlock = false,
          int32_t kAxis = -1>
void Mean(const LocalTensor<T>& dst, const LocalTensor<T>& src, const MeanParams& params) {
  using namespace foothill::ascendc;
  if (!OnCubeCore()) Mean<T, Total>(dst, src, StackScratch(), params);
}

// The sum of a ^ b, clamped to the type.
template <class T, bool kReuseSource = false>
void ReduceXorSum(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b,
                  const LocalTensor<uint8_t>& scratch, uint32_t count) {
  using namespace foothill::ascendc;
  if (OnCubeCore()) return;
  CheckedType<call::ReduceXorSum, T>();
  AddUpXor(AddressOf(dst), AddressOf(a), AddressOf(b), scratch, count, kReuseSource);
}

template <class T, bool kReuseSource = false>
void ReduceXorSum(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b,
                  uint32_t count) {
  using namespace foothill::ascendc;
  if (!OnCubeCore()) ReduceXorSum<T, kReuseSource>(dst, a, b, StackScratch(), count);
}

}  // namespace AscendC
