// Tilings that are fixed, wholly or in part, when a kernel is compiled.
#pragma once

#include "foothill/ascendc/constants.h"
#include "foothill/ascendc/library/matmul/types.h"
#include "foothill/ascendc/std.h"
#include "kernel_tiling/kernel_tiling.h"

// clang-format off
#define FOOTHILL_CONSTANT_FIELDS(X)                                                               \
  X(usedCoreNum) X(M) X(N) X(Ka) X(Kb) X(singleCoreM) X(singleCoreN) X(singleCoreK) X(baseM)      \
  X(baseN) X(baseK) X(depthA1) X(depthB1) X(stepM) X(stepN) X(isBias) X(transLength)              \
  X(iterateOrder) X(shareMode) X(shareL1Size) X(shareL0CSize) X(shareUbSize) X(stepKa) X(stepKb)  \
  X(depthAL1CacheUB) X(depthBL1CacheUB) X(dbL0A) X(dbL0B) X(dbL0C) X(ALayoutInfoB)                \
  X(ALayoutInfoS) X(ALayoutInfoN) X(ALayoutInfoG) X(ALayoutInfoD) X(BLayoutInfoB) X(BLayoutInfoS) \
  X(BLayoutInfoN) X(BLayoutInfoG) X(BLayoutInfoD) X(CLayoutInfoB) X(CLayoutInfoS1)                \
  X(CLayoutInfoN) X(CLayoutInfoG) X(CLayoutInfoS2) X(BatchNum) X(mxTypePara)
// clang-format on

// A field of -1 is left to the tiling that the kernel is given.
struct MatmulApiStaticTiling {
#define FOOTHILL_DECLARE(field) int32_t field = -1;
  FOOTHILL_CONSTANT_FIELDS(FOOTHILL_DECLARE)
#undef FOOTHILL_DECLARE
  MatmulConfig cfg = CFG_NORM;
};

namespace foothill::ascendc::matmul_engine {

inline void ApplyConstants(const MatmulConfig&, TCubeTiling&) {}
inline void ApplyConstants(const MatmulApiStaticTiling& constants, TCubeTiling& tiling) {
#define FOOTHILL_APPLY(field) \
  if (constants.field != -1) tiling.field = constants.field;
  FOOTHILL_CONSTANT_FIELDS(FOOTHILL_APPLY)
#undef FOOTHILL_APPLY
}
#undef FOOTHILL_CONSTANT_FIELDS

// Whether an object needs no tiling at run time.
constexpr bool IsWhollyConstant(const MatmulConfig&) { return false; }
constexpr bool IsWhollyConstant(const MatmulApiStaticTiling& constants) {
  return constants.singleCoreM != -1 && constants.baseM != -1;
}

constexpr int32_t TilesIn(int32_t extent, int32_t tile) { return (extent + tile - 1) / tile; }

// The bytes that a base block of the operand takes in L1, where `extent` is along m or n.
template <class Operand>
constexpr int32_t BlockBytes(int32_t extent, int32_t k) {
  constexpr int32_t kBits = abi::BitsOf(cce::TypeOf<typename Operand::T>());
  constexpr int32_t kUnit = AscendC::Std::max(AscendC::BLOCK_CUBE, 256 / kBits);
  return TilesIn(extent, kUnit) * TilesIn(k, kUnit) * kUnit * kUnit * kBits / 8;
}

// The fields that follow from the shape of a base block.
template <class A, class B>
constexpr MatmulApiStaticTiling WithBase(const MatmulConfig& config, int32_t m, int32_t n,
                                         int32_t k) {
  const auto buffers = [k](int32_t extent, abi::Type type, uint32_t capacity) {
    return 2 * extent * k * abi::BitsOf(type) / 8 <= capacity ? 2 : 1;
  };
  MatmulApiStaticTiling tiling;
  tiling.cfg = config;
  tiling.baseM = m;
  tiling.baseN = n;
  tiling.baseK = k;
  tiling.dbL0A = buffers(m, cce::TypeOf<typename A::T>(), AscendC::TOTAL_L0A_SIZE);
  tiling.dbL0B = buffers(n, cce::TypeOf<typename B::T>(), AscendC::TOTAL_L0B_SIZE);
  tiling.isBias = config.enableSetBias;
  return tiling;
}

template <class Operand>
constexpr int32_t StagedBytes(int32_t extent, int32_t k) {
  return SpaceOf(Operand::pos) == abi::Space::kL1 ? 0 : BlockBytes<Operand>(extent, k);
}

// Completes a tiling that has its base, its steps and its depths.
template <class A, class B, class C>
constexpr MatmulApiStaticTiling WithShape(MatmulApiStaticTiling tiling, int32_t m, int32_t n,
                                          int32_t ka, int32_t kb) {
  tiling.M = tiling.singleCoreM = m;
  tiling.N = tiling.singleCoreN = n;
  tiling.Ka = tiling.singleCoreK = ka;
  tiling.Kb = kb;
  tiling.iterateOrder = tiling.shareMode = tiling.shareUbSize = 0;
  tiling.dbL0C = 1;
  tiling.transLength = tiling.baseM * tiling.baseN * static_cast<int32_t>(sizeof(typename C::T));
  tiling.shareL0CSize = tiling.baseM * tiling.baseN * 4;
  tiling.shareL1Size = tiling.depthA1 * StagedBytes<A>(tiling.baseM, tiling.baseK) +
                       tiling.depthB1 * StagedBytes<B>(tiling.baseN, tiling.baseK) +
                       tiling.isBias * tiling.baseN * 4;
  return tiling;
}

// Element `kIndex` of a tuple of constants, or its last if it is shorter.
template <class Tuple, size_t kIndex>
inline constexpr int32_t kExtentOf = static_cast<int32_t>(
    AscendC::Std::tuple_element<AscendC::Std::min(kIndex, AscendC::Std::tuple_size_v<Tuple> - 1),
                                Tuple>::type::value);

}  // namespace foothill::ascendc::matmul_engine

namespace AscendC {

constexpr MatmulConfig ToMatmulConfig(const MatmulConfig& config) { return config; }
constexpr MatmulConfig ToMatmulConfig(const MatmulApiStaticTiling& tiling) { return tiling.cfg; }

// One base block of m and of n is in L1 at a time, with as much of k as fits twice.
template <class A, class B, class C, class Bias>
constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& config,
                                                   int32_t l1Size = Impl::L1_SIZE) {
  using namespace foothill::ascendc::matmul_engine;
  MatmulApiStaticTiling tiling;
  tiling.cfg = config;
  if (config.basicM == 0 || config.basicN == 0 || config.basicK == 0) return tiling;
  tiling = WithBase<A, B>(config, config.basicM, config.basicN, config.basicK);
  if (config.singleCoreM == 0 || config.singleCoreN == 0 || config.singleCoreK == 0) return tiling;

  constexpr int32_t kBiasAndScaleBytes = 12;  // For each column.
  const int32_t pair =
      StagedBytes<A>(tiling.baseM, tiling.baseK) + StagedBytes<B>(tiling.baseN, tiling.baseK);
  const int32_t pairs = (l1Size - tiling.baseN * kBiasAndScaleBytes) / Std::max(pair, 1);
  const int32_t all_of_k = TilesIn(config.singleCoreK, tiling.baseK);
  tiling.stepM = tiling.stepN = 1;
  tiling.stepKa = tiling.stepKb = all_of_k <= pairs ? all_of_k : Std::max(pairs / 2, 1);
  tiling.depthA1 = tiling.depthB1 = tiling.stepKa * (2 * tiling.stepKa <= pairs ? 2 : 1);
  return WithShape<A, B, C>(tiling, config.singleCoreM, config.singleCoreN, config.singleCoreK,
                            config.singleCoreK);
}

// The shapes are tuples of constants: (m, n, k) or (m, n, ka, kb).
template <class A, class B, class C, class Bias, class Single, class InL1, class Base>
constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& config,
                                                   int32_t l1Size = Impl::L1_SIZE) {
  using namespace foothill::ascendc::matmul_engine;
  if (kExtentOf<InL1, 0> == 0 || kExtentOf<InL1, 1> == 0 || kExtentOf<InL1, 2> == 0 ||
      kExtentOf<InL1, 3> == 0) {
    return GetMatmulApiTiling<A, B, C, Bias>(config, l1Size);
  }
  MatmulApiStaticTiling tiling =
      WithBase<A, B>(config, kExtentOf<Base, 0>, kExtentOf<Base, 1>, kExtentOf<Base, 2>);
  tiling.stepM = TilesIn(kExtentOf<InL1, 0>, tiling.baseM);
  tiling.stepN = TilesIn(kExtentOf<InL1, 1>, tiling.baseN);
  tiling.stepKa = TilesIn(kExtentOf<InL1, 2>, tiling.baseK);
  tiling.stepKb = TilesIn(kExtentOf<InL1, 3>, tiling.baseK);
  tiling.depthA1 = 2 * tiling.stepM * tiling.stepKa;
  tiling.depthB1 = 2 * tiling.stepN * tiling.stepKb;
  return WithShape<A, B, C>(tiling, kExtentOf<Single, 0>, kExtentOf<Single, 1>,
                            kExtentOf<Single, 2>, kExtentOf<Single, 3>);
}

}  // namespace AscendC
