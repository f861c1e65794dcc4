// What host code tells Matmul's tilers, in the vendor's types.
#pragma once

#include <cstdint>
#include <map>

#include "tiling/platform/platform_ascendc.h"

namespace matmul_tiling {

constexpr int32_t UINT8_BYTES = 1;
constexpr int32_t INT8_BYTES = 1;
constexpr int32_t FP16_BYTES = 2;
constexpr int32_t FP32_BYTES = 4;
constexpr int32_t C0_SIZE = 16;
constexpr int32_t C0_BYTE_SIZE = 32;
constexpr int32_t BITS_PER_BYTE = 8;

// Up to DT_UINT2 the numbers are those of ge::DataType, and operators cast between the two.
enum class DataType : int32_t {
  DT_FLOAT,
  DT_FLOAT16,
  DT_INT8,
  DT_INT32,
  DT_UINT8,
  DT_INT16 = 6,
  DT_UINT16,
  DT_UINT32,
  DT_INT64,
  DT_UINT64,
  DT_DOUBLE,
  DT_BOOL,
  DT_STRING,
  DT_DUAL_SUB_INT8,
  DT_DUAL_SUB_UINT8,
  DT_COMPLEX64,
  DT_COMPLEX128,
  DT_QINT8,
  DT_QINT16,
  DT_QINT32,
  DT_QUINT8,
  DT_QUINT16,
  DT_RESOURCE,
  DT_STRING_REF,
  DT_DUAL,
  DT_VARIANT,
  DT_BF16,
  DT_UNDEFINED,
  DT_INT4,
  DT_UINT1,
  DT_INT2,
  DT_UINT2,
  DT_BFLOAT16,
  DT_HIFLOAT8,
  DT_FLOAT8_E4M3FN,
  DT_FLOAT8_E5M2,
  DT_FLOAT4_E2M1,
  DT_FLOAT8_E8M0,
  DT_FLOAT4_E1M2,
  DT_MAX,
};

// The sizes of the types that a matrix can have. Bytes are rounded up.
FOOTHILL_API extern const std::map<DataType, uint32_t> DTYPE_BIT_TAB;
FOOTHILL_API extern const std::map<DataType, uint32_t> DTYPE_BYTE_TAB;

enum class TPosition : int32_t {
  GM,
  A1,
  A2,
  B1,
  B2,
  C1,
  C2,
  CO1,
  CO2,
  VECIN,
  VECOUT,
  VECCALC,
  SPM,
  TSCM,
  MAX,
  LCM = VECCALC,
  SHM = SPM,
};

enum class CubeFormat : int32_t {
  ND,
  NZ,
  ZN,
  ZZ,
  NN,
  ND_ALIGN,
  SCALAR,
  VECTOR,
  COLUMN_MAJOR,
  ROW_MAJOR = ND,
};

enum class MatrixTraverse : int32_t { NOSET, FIRSTM, FIRSTN };
enum class MatrixMadType : int32_t { NORMAL, HF32, MXMODE };
enum class DequantType : int32_t { SCALAR, TENSOR };
enum class ScheduleType : int32_t { INNER_PRODUCT, OUTER_PRODUCT, N_BUFFER_33 };

struct PlatformInfo {
  platform_ascendc::SocVersion socVersion;
  uint64_t l1Size = 0;
  uint64_t l0CSize = 0;
  uint64_t ubSize = 0;
  uint64_t l0ASize = 0;
  uint64_t l0BSize = 0;
};

struct MatmulConfigParams {
  MatmulConfigParams(int32_t mmConfigTypeIn = 1, bool enableL1CacheUBIn = false,
                     ScheduleType scheduleTypeIn = ScheduleType::INNER_PRODUCT,
                     MatrixTraverse traverseIn = MatrixTraverse::NOSET, bool enVecND2NZIn = false)
      : mmConfigType(mmConfigTypeIn),
        enableL1CacheUB(enableL1CacheUBIn),
        scheduleType(scheduleTypeIn),
        traverse(traverseIn),
        enVecND2NZ(enVecND2NZIn) {}

  int32_t mmConfigType;  // 0 for the Norm template, 1 for MDL.
  bool enableL1CacheUB;
  ScheduleType scheduleType;
  MatrixTraverse traverse;
  bool enVecND2NZ;
};

}  // namespace matmul_tiling

namespace foothill::tiling {

struct MatmulRequest {
  static constexpr int32_t kUnset = -1;

  struct Matrix {
    matmul_tiling::TPosition position = matmul_tiling::TPosition::GM;
    matmul_tiling::DataType type = matmul_tiling::DataType::DT_FLOAT;
    bool transposed = false;
  };

  // A length that the caller has fixed, bounded, or left to the tiler.
  struct Length {
    int32_t fixed = kUnset;
    int32_t least = kUnset;
    int32_t most = kUnset;
  };

  struct Axis {
    int32_t stored = kUnset;    // In the whole matrix.
    int32_t computed = kUnset;  // By all cores together.
    int32_t slice_multiple = kUnset;
    Length slice;  // Of one core.
    Length tile;   // Of one instruction.
  };

  struct Layout {
    int32_t b = 0, s = 0, n = 0, g = 0, d = 0;
  };

  // In bytes.
  struct Buffers {
    int64_t l1 = 0, l0a = 0, l0b = 0, l0c = 0, ub = 0, bias_table = 0;
  };

  Matrix a, b, c, bias;
  Axis m, n, k;
  int32_t stored_k_of_b = kUnset;
  Layout a_layout, b_layout, c_layout;
  int32_t batches = 0;
  int32_t cores = 1;
  bool has_bias = false;
  bool sparse = false;
  bool may_cut_k = false;
  matmul_tiling::DequantType dequant = matmul_tiling::DequantType::SCALAR;
  matmul_tiling::MatrixMadType mad = matmul_tiling::MatrixMadType::NORMAL;
  matmul_tiling::MatmulConfigParams config;

  bool is_dav3510 = false;
  int32_t chip_cores = 0;
  Buffers chip;
  Buffers allowed;
};

}  // namespace foothill::tiling
