// Matmul, for host code: the tilers that fill in a TCubeTiling. Calls return 0, or print the reason
// and return -1. A length of -1 leaves the choice to the tiler. docs/matmul-tiling.md says how it
// chooses.
#pragma once

#define FOOTHILL_HAS_MATMUL_TILERS

#include "foothill/library_tiling/common.h"
#include "foothill/library_tiling/matmul_request.h"

namespace matmul_tiling {

class FOOTHILL_API MatmulApiTilingBase {
 public:
  MatmulApiTilingBase();  // For a 910B.
  explicit MatmulApiTilingBase(const platform_ascendc::PlatformAscendC& ascendcPlatform);
  explicit MatmulApiTilingBase(const PlatformInfo& platform);
  virtual ~MatmulApiTilingBase();

  int32_t SetAType(TPosition pos, CubeFormat type, DataType dataType, bool isTrans = false);
  int32_t SetBType(TPosition pos, CubeFormat type, DataType dataType, bool isTrans = false);
  int32_t SetCType(TPosition pos, CubeFormat type, DataType dataType);
  int32_t SetBiasType(TPosition pos, CubeFormat type, DataType dataType);
  int32_t EnableBias(bool isBiasIn = false);
  int32_t SetBias(bool isBiasIn = false) { return EnableBias(isBiasIn); }
  int32_t SetDequantType(DequantType dequantType);
  int32_t SetMadType(MatrixMadType madType);
  int32_t SetSparse(bool isSparseIn = false);
  // Room in L1 is kept for the scales of MXMODE, wherever they come from.
  int32_t SetScaleAType(TPosition, CubeFormat, bool /*isScaleTrans*/ = false) { return 0; }
  int32_t SetScaleBType(TPosition, CubeFormat, bool /*isScaleTrans*/ = true) { return 0; }

  // What is computed, and the matrices that it is part of. Either stands in for the other.
  virtual int32_t SetShape(int32_t m, int32_t n, int32_t k);
  int32_t SetOrgShape(int32_t orgMIn, int32_t orgNIn, int32_t orgKIn);
  int32_t SetOrgShape(int32_t orgMIn, int32_t orgNIn, int32_t orgKaIn, int32_t orgKbIn);

  int32_t SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m, int32_t n, int32_t k);
  int32_t SetBatchNum(int32_t batch);

  int32_t SetFixSplit(int32_t baseMIn = -1, int32_t baseNIn = -1, int32_t baseKIn = -1);
  int32_t SetSplitRange(int32_t maxBaseM = -1, int32_t maxBaseN = -1, int32_t maxBaseK = -1,
                        int32_t minBaseM = -1, int32_t minBaseN = -1, int32_t minBaseK = -1);
  int32_t SetBufferSpace(int32_t l1Size = -1, int32_t l0CSize = -1, int32_t ubSize = -1,
                         int32_t btSize = -1);
  int32_t SetTraverse(MatrixTraverse traverse);
  void SetMatmulConfigParams(const MatmulConfigParams& configParams);
  void SetMatmulConfigParams(int32_t mmConfigTypeIn = 1, bool enableL1CacheUBIn = false,
                             ScheduleType scheduleTypeIn = ScheduleType::INNER_PRODUCT,
                             MatrixTraverse traverseIn = MatrixTraverse::NOSET,
                             bool enVecND2NZIn = false) {
    SetMatmulConfigParams(MatmulConfigParams(mmConfigTypeIn, enableL1CacheUBIn, scheduleTypeIn,
                                             traverseIn, enVecND2NZIn));
  }
  // Reserved by the vendor, and without effect.
  int32_t SetDoubleBuffer(bool, bool, bool, bool, bool = true, bool = true) { return 0; }

  // A failure leaves `tiling` as it was.
  virtual int64_t GetTiling(AscendC::tiling::TCubeTiling& tiling);
  virtual int64_t GetTiling(optiling::TCubeTiling& tiling);

  // Of the last GetTiling.
  int32_t GetBaseM() const { return result_.baseM; }
  int32_t GetBaseN() const { return result_.baseN; }
  int32_t GetBaseK() const { return result_.baseK; }
  bool EnableL1BankConflictOptimise() const;

 protected:
  int32_t ReportCores(int32_t& dim, int32_t& mDim, int32_t& nDim) const;

  foothill::tiling::MatmulRequest request_;
  AscendC::tiling::TCubeTiling result_;  // Zero until a GetTiling succeeds.
};

class FOOTHILL_API MatmulApiTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;
};

class FOOTHILL_API MultiCoreMatmulTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;

  int32_t SetDim(int32_t dim);  // The most cores to use.
  virtual int32_t SetSingleShape(int32_t singleMIn = -1, int32_t singleNIn = -1,
                                 int32_t singleKIn = -1);
  virtual int32_t SetSingleRange(int32_t maxM = -1, int32_t maxN = -1, int32_t maxK = -1,
                                 int32_t minM = -1, int32_t minN = -1, int32_t minK = -1);
  int32_t SetAlignSplit(int32_t alignM, int32_t alignN, int32_t alignK);
  void EnableMultiCoreSplitK(bool flag) { request_.may_cut_k = flag; }
  void SetSplitK(bool flag) { EnableMultiCoreSplitK(flag); }

  int32_t GetSingleShape(int32_t& shapeM, int32_t& shapeN, int32_t& shapeK) const;
  int32_t GetCoreNum(int32_t& dim, int32_t& mDim, int32_t& nDim) const {
    return ReportCores(dim, mDim, nDim);
  }
};

// One core computes every batch.
class FOOTHILL_API BatchMatmulTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;

  int32_t GetCoreNum(int32_t& dim, int32_t& mDim, int32_t& nDim, int32_t& batchCoreM,
                     int32_t& batchCoreN) const {
    batchCoreM = batchCoreN = 1;
    return ReportCores(dim, mDim, nDim);
  }
};

struct SysTilingTempBufSize {
  int32_t ubSize = 0;
  int32_t l1Size = 0;
  int32_t l0cSize = 0;
};

}  // namespace matmul_tiling

// The bytes of each buffer that a tiling takes.
#define FOOTHILL_BUFFER_QUERY(name, Tiling)                                                 \
  inline int32_t name(const Tiling& tiling, matmul_tiling::SysTilingTempBufSize& bufSize) { \
    bufSize.ubSize = tiling.shareUbSize;                                                    \
    bufSize.l1Size = tiling.shareL1Size;                                                    \
    bufSize.l0cSize = tiling.shareL0CSize;                                                  \
    return 0;                                                                               \
  }
FOOTHILL_BUFFER_QUERY(MatmulGetTmpBufSize, optiling::TCubeTiling)
FOOTHILL_BUFFER_QUERY(MultiCoreMatmulGetTmpBufSize, optiling::TCubeTiling)
FOOTHILL_BUFFER_QUERY(BatchMatmulGetTmpBufSize, optiling::TCubeTiling)
FOOTHILL_BUFFER_QUERY(MatmulGetTmpBufSizeV2, AscendC::tiling::TCubeTiling)
FOOTHILL_BUFFER_QUERY(MultiCoreMatmulGetTmpBufSizeV2, AscendC::tiling::TCubeTiling)
FOOTHILL_BUFFER_QUERY(BatchMatmulGetTmpBufSizeV2, AscendC::tiling::TCubeTiling)
#undef FOOTHILL_BUFFER_QUERY
