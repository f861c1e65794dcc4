// The modes that the register API's calls take as template arguments.
#pragma once

#include "foothill/ascendc/cast.h"
#include "foothill/ascendc/compare.h"
#include "foothill/ascendc/reduce.h"
#include "foothill/ascendc/reg/algorithms.h"

namespace AscendC {

enum class SpecialPurposeReg { AR = 0 };

namespace Reg {

// Stands for the element type of a call's registers.
struct DefaultType {};

enum class RegLayout { UNKNOWN = -1, ZERO, ONE, TWO, THREE };
enum class SatMode { UNKNOWN = -1, NO_SAT, SAT };
enum class IndexOrder { INCREASE_ORDER, DECREASE_ORDER };
enum class MaskMergeMode { UNKNOWN, MERGING, ZEROING };
enum class HistogramsBinType { BIN0 = 0, BIN1, BIN2, BIN3, BIN4, BIN5, BIN6, BIN7 };
enum class HistogramsType { FREQUENCY = 0, ACCUMULATE };
enum class HighLowPart { LOWEST, HIGHEST };
enum class PostLiteral { POST_MODE_NORMAL, POST_MODE_UPDATE };
enum class MemType { VEC_STORE, VEC_LOAD, SCALAR_STORE, SCALAR_LOAD, VEC_ALL, SCALAR_ALL };
enum class DataCopyMode { DATA_BLOCK_COPY };
enum class GatherMaskMode { NO_STORE_REG, STORE_REG };
enum class StoreMode { NOSTORED = 0, STORED };
enum class RoundControl { NO_ROUND, ROUND };
enum class PairReduce { SUM = 0 };
enum class MaskDist { DIST_NORM, DIST_US = 1, DIST_DS = 2, DIST_PACK = 1 };
using ReduceType = AscendC::ReduceType;

// clang-format off
enum class MaskPattern {
  ALL, VL1, VL2, VL3, VL4, VL8, VL16, VL32, VL64, VL128, M3, M4, H, Q, ALLF = 15
};

enum class LoadDist {
  DIST_NORM, DIST_BRC_B8, DIST_BRC_B16, DIST_BRC_B32, DIST_US_B8 = 6, DIST_US_B16, DIST_DS_B8,
  DIST_DS_B16, DIST_BDINTLV, DIST_DINTLV_B8, DIST_DINTLV_B16, DIST_UNPACK_B8, DIST_UNPACK_B16,
  DIST_BLK, DIST_E2B_B16, DIST_E2B_B32, DIST_UNPACK_B32, DIST_DINTLV_B32, DIST_UNPACK4_B8,
  DIST_SPLT4CHN_B8, DIST_SPLT2CHN_B8, DIST_SPLT2CHN_B16
};

enum class StoreDist {
  DIST_NORM_B8, DIST_NORM_B16, DIST_NORM_B32, DIST_FIRST_ELEMENT_B8, DIST_FIRST_ELEMENT_B16,
  DIST_FIRST_ELEMENT_B32, DIST_PACK_B16, DIST_PACK_B32, DIST_INTLV_B8, DIST_INTLV_B16,
  DIST_PACK_B64, DIST_INTLV_B32, DIST_PACK4_B32, DIST_MRG4CHN_B8, DIST_MRG2CHN_B8,
  DIST_MRG2CHN_B16, DIST_NORM
};
// clang-format on

struct CastTrait {
  RegLayout layoutMode = RegLayout::UNKNOWN;
  SatMode satMode = SatMode::UNKNOWN;
  MaskMergeMode mrgMode = MaskMergeMode::UNKNOWN;
  RoundMode roundMode = RoundMode::UNKNOWN;
};
inline constexpr CastTrait castTrait = {};

#define FOOTHILL_SPECIFIC_MODE(Name, precision_member) \
  struct Name##SpecificMode {                          \
    MaskMergeMode mrgMode = MaskMergeMode::ZEROING;    \
    precision_member;                                  \
    Name##Algo algo = Name##Algo::INTRINSIC;           \
  };

FOOTHILL_SPECIFIC_MODE(Exp, static constexpr bool precisionMode = false)
FOOTHILL_SPECIFIC_MODE(Ln, static constexpr bool precisionMode = false)
FOOTHILL_SPECIFIC_MODE(Log, static constexpr bool precisionMode = false)
FOOTHILL_SPECIFIC_MODE(Log2, static constexpr bool precisionMode = false)
FOOTHILL_SPECIFIC_MODE(Log10, static constexpr bool precisionMode = false)
FOOTHILL_SPECIFIC_MODE(Div, bool precisionMode = false)
FOOTHILL_SPECIFIC_MODE(Sqrt, bool precisionMode = false)

#undef FOOTHILL_SPECIFIC_MODE

}  // namespace Reg

namespace MicroAPI = Reg;

// The vendor's high-level library declares these for itself, and programs use them.
inline constexpr Reg::CastTrait layoutZMrgZ = {Reg::RegLayout::ZERO, Reg::SatMode::UNKNOWN,
                                               Reg::MaskMergeMode::ZEROING, RoundMode::UNKNOWN};
inline constexpr Reg::CastTrait LayoutZMrgZRndRSatNS = {
    Reg::RegLayout::ZERO, Reg::SatMode::NO_SAT, Reg::MaskMergeMode::ZEROING, RoundMode::CAST_RINT};

}  // namespace AscendC
