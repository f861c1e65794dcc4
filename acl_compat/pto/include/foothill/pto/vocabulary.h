// PTO's enumerations, constants and macros.
#pragma once

#include <cstdint>

#include "foothill/cce/dialect.h"

#ifndef AICORE
#define AICORE __aicore__
#endif
#define PTO_INLINE inline __attribute__((always_inline))
#define PTO_INTERNAL AICORE PTO_INLINE
#define PTO_INST AICORE PTO_INLINE

namespace pto {

using foothill::cce::int4b_t;

inline constexpr int DYNAMIC = -1;

inline constexpr int BLOCK_BYTE_SIZE = 32;
inline constexpr int BLOCK_LEN = 16;
inline constexpr uint64_t BLOCK_MAX_PER_REPEAT = 8;
inline constexpr int C0_SIZE_BYTE = 32;
inline constexpr int CUBE_BLOCK_SIZE = 512;
inline constexpr int FRACTAL_NZ_ROW = 16;
inline constexpr int REPEAT_BYTE = 256;
inline constexpr int REPEAT_MAX = 255;
inline constexpr int REPEAT_STRIDE_MAX = 255;
inline constexpr uint32_t TMP_UB_OFFSET = 184 * 1024;
inline constexpr uint32_t TMP_UB_SIZE = 8 * 1024;

namespace TileConfig {
inline constexpr int alignedSize = 32;
inline constexpr int fixedRowSize = 16;
inline constexpr int fixedColSize = 16;
inline constexpr int fractalABSize = 512;
inline constexpr int fractalCSize = 1024;
}  // namespace TileConfig

namespace GlobalTensorDim {
inline constexpr int DIM_0 = 0;
inline constexpr int DIM_1 = 1;
inline constexpr int DIM_2 = 2;
inline constexpr int DIM_3 = 3;
inline constexpr int DIM_4 = 4;
inline constexpr int TOTAL_DIM = 5;
}  // namespace GlobalTensorDim

// In the order of abi::Space's on-chip buffers.
enum class TileType { Vec, Mat, Left, Right, Acc, Bias, Scaling };
enum class BLayout { RowMajor, ColMajor };
enum class SLayout { NoneBox, RowMajor, ColMajor };
enum class Layout {
  ND,
  DN,
  NZ,
  NC1HWC0 = 12,
  GNC1HWC0,
  NCHW,
  GNCHW,
  NDC1HWC0 = 17,
  NCDHW,
  FRACTAL_Z,
  FRACTAL_Z_3D = 21
};
enum class PadValue : uint64_t { Null, Zero, Max, Min, CustomBase = uint64_t{1} << 32 };
enum class CompactMode { Null, Normal };
enum class AtomicType : uint8_t { AtomicNone, AtomicAdd };
enum class RoundMode : uint8_t {
  CAST_NONE,
  CAST_RINT,
  CAST_ROUND,
  CAST_FLOOR,
  CAST_CEIL,
  CAST_TRUNC,
  CAST_ODD
};
enum class SaturationMode : uint8_t { ON, OFF };
enum class QuantType { MXFP8, MXFP4_E2M1, INT8_SYM, INT8_ASYM };
enum class CmpMode : uint8_t { EQ, NE, LT, LE, GT, GE };

// Which of every four elements take part, the first being the rightmost digit.
enum class MaskPattern : uint8_t { P0101 = 1, P1010, P0001, P0010, P0100, P1000, P1111 };
enum class GatherAxis : uint8_t { GATHER_ROW, GATHER_COL };
enum class ScatterAxis : uint8_t { SCATTER_ROW, SCATTER_COL };
enum class Coalesce : uint8_t { Row, Elem };
enum class GatherOOB : uint8_t { Undefined, Clamp, Wrap, Zero };
enum class ScatterOOB : uint8_t { Undefined, Skip, Clamp, Wrap };
enum class ScatterAtomicOp : uint8_t { None, Add, Max, Min };
enum class TFillPadMode : uint8_t { Normal, InPlace, Expand };

// The 910B has one way to compute each of these, whichever is asked for.
enum class DivAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class ExpAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class LogAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class PowAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class FmodAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class FmodSAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class RemAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class RemSAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class RecipAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class RsqrtAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };
enum class SqrtAlgorithm : uint8_t { DEFAULT, HIGH_PRECISION };

constexpr int32_t CeilDivision(int32_t value, int32_t divisor) {
  return divisor == 0 ? 0 : (value + divisor - 1) / divisor;
}

constexpr uint32_t CeilAlignment(uint32_t value, uint32_t unit) {
  return unit == 0 ? 0 : (value + unit - 1) / unit * unit;
}

}  // namespace pto
