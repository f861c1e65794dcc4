// Mathematical functions, for host code.
//
// Get...MaxMinTmpSize gives bytes of scratch memory for a shape. Get...TmpBufferFactorSize gives
// them for any: `factor` times the source's bytes, and `extra` more.
#pragma once

#include "foothill/ascendc/library/math/algorithms.h"
#include "foothill/ascendc/library/math/sizes.h"
#include "foothill/library_tiling/common.h"

namespace foothill::ascendc {

namespace scratch_of {
#define FOOTHILL_FUNCTION(name, function, overloads, config, in_place, sizes, scratch) \
  inline constexpr FunctionScratch k##name = scratch;
#include "foothill/ascendc/library/math/functions.def"
#undef FOOTHILL_FUNCTION
}  // namespace scratch_of

inline bool IsDav3510Platform(const platform_ascendc::PlatformAscendC& platform =
                                  *platform_ascendc::PlatformAscendCManager::GetInstance()) {
  return platform.GetCurNpuArch() == NpuArch::DAV_3510;
}

inline uint32_t ElementsOfShape(const ge::Shape& shape) {
  return static_cast<uint32_t>(std::max<int64_t>(shape.GetShapeSize(), 0));
}

inline void ReportFunctionScratch(FunctionScratch scratch, const ge::Shape& shape,
                                  uint32_t element_bytes, bool reuse_source, uint32_t& most,
                                  uint32_t& least) {
  ReportScratch(scratch.For(element_bytes, reuse_source), shape, most, least);
  most += scratch.extra_bytes;
  least += scratch.extra_bytes;
}

inline void ReportFunctionFactor(FunctionScratch scratch, uint32_t element_bytes, uint32_t& factor,
                                 uint32_t& extra) {
  const ScratchNeed need = scratch.For(element_bytes, false);
  factor = need.temporaries * (need.element_bytes > element_bytes ? 2 : 1);
  extra = scratch.extra_bytes;
}

// On dav-3510, the exact reduction of angles takes two floats for each, and a block.
inline uint32_t AngleReductionBytes(const ge::Shape& shape) {
  return (ElementsOfShape(shape) + 31) / 32 * 32 * 8 + 32;
}

inline void ReportAngleReductionFactor(uint32_t element_bytes, uint32_t& factor, uint32_t& extra) {
  factor = element_bytes == 4 ? 2 : 4;
  extra = element_bytes == 4 ? 32 : 0;
}

inline void ComplainUnlessDav3510(const char* call,
                                  const platform_ascendc::PlatformAscendC& platform) {
  if (IsDav3510Platform(platform)) return;
  std::fprintf(stderr, "foothill: error: %s: only dav-3510 has this call\n", call);
}

}  // namespace foothill::ascendc

namespace AscendC {

#define FOOTHILL_SIZE_PARAMETERS                                                       \
  const TensorShape &shape, uint32_t element_bytes, bool reuse_source, uint32_t &most, \
      uint32_t &least
#define FOOTHILL_FACTOR_PARAMETERS uint32_t element_bytes, uint32_t &factor, uint32_t &extra

#define FOOTHILL_SIZES(name, scratch)                                                \
  inline void Get##name##MaxMinTmpSize(FOOTHILL_SIZE_PARAMETERS) {                   \
    using namespace foothill::ascendc;                                               \
    ReportFunctionScratch(scratch, shape, element_bytes, reuse_source, most, least); \
  }
#define FOOTHILL_FACTOR(name, scratch)                                     \
  inline void Get##name##TmpBufferFactorSize(FOOTHILL_FACTOR_PARAMETERS) { \
    using namespace foothill::ascendc;                                     \
    ReportFunctionFactor(scratch, element_bytes, factor, extra);           \
  }

#define FOOTHILL_Own(name, scratch)
#define FOOTHILL_Usual(name, scratch) FOOTHILL_SIZES(name, scratch) FOOTHILL_FACTOR(name, scratch)
#define FOOTHILL_FUNCTION(name, function, overloads, config, in_place, sizes, scratch) \
  FOOTHILL_##sizes(name, scratch)
#include "foothill/ascendc/library/math/functions.def"

// The factors of Axpy, Clamp and Lgamma are not those of their sizes, as on the device.
FOOTHILL_SIZES(Axpy, kAxpyScratch)
FOOTHILL_FACTOR(Axpy, Temporaries(4, 1))
FOOTHILL_FACTOR(Clamp, Temporaries(1, 1))
FOOTHILL_FACTOR(Lgamma, Temporaries(13, 8))
FOOTHILL_FACTOR(Acosh, scratch_of::kAcosh)
FOOTHILL_FACTOR(Exp, kExpScratch)
FOOTHILL_SIZES(Hypot, kNoFunctionScratch)
FOOTHILL_FACTOR(Hypot, kNoFunctionScratch)

inline bool GetExpMaxMinTmpSize(FOOTHILL_SIZE_PARAMETERS) {
  using namespace foothill::ascendc;
  ReportFunctionScratch(kExpScratch, shape, element_bytes, reuse_source, most, least);
  return true;
}

inline void GetAcoshMaxMinTmpSize(FOOTHILL_SIZE_PARAMETERS) {
  using namespace foothill::ascendc;
  ReportFunctionScratch(scratch_of::kAcosh, shape, element_bytes, reuse_source, most, least);
  most = std::max(most, ScratchNeed::kRepeatBytes * element_bytes);
}

// A byte for each element.
inline void GetClampMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                  bool /*reuse_source*/, uint32_t& most, uint32_t& least) {
  least = element_bytes == 4 ? 64 : 128;
  most = std::max(least, foothill::ascendc::ElementsOfShape(shape));
}

inline void GetLgammaMaxMinTmpSize(FOOTHILL_SIZE_PARAMETERS) {
  using namespace foothill::ascendc;
  ReportFunctionScratch(scratch_of::kLgamma, shape, element_bytes, reuse_source, most, least);
  if (IsDav3510Platform()) most = least = 4 * ElementsOfShape(shape);
}

FOOTHILL_FACTOR(Digamma, IsDav3510Platform() ? Temporaries(4, 0) : scratch_of::kDigamma)
inline void GetDigammaMaxMinTmpSize(FOOTHILL_SIZE_PARAMETERS) {
  using namespace foothill::ascendc;
  const bool is_3510 = IsDav3510Platform();
  ReportFunctionScratch(is_3510 ? Temporaries(4, 0) : scratch_of::kDigamma, shape, element_bytes,
                        reuse_source, most, least);
  if (is_3510) least = most;
}

inline void GetRoundMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform,
                                  FOOTHILL_SIZE_PARAMETERS) {
  using namespace foothill::ascendc;
  ReportFunctionScratch(IsDav3510Platform(platform) ? kNoFunctionScratch : scratch_of::kRound,
                        shape, element_bytes, reuse_source, most, least);
}

inline void GetRoundTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& platform,
                                        FOOTHILL_FACTOR_PARAMETERS) {
  using namespace foothill::ascendc;
  ReportFunctionFactor(IsDav3510Platform(platform) ? kNoFunctionScratch : scratch_of::kRound,
                       element_bytes, factor, extra);
}

// The shape {1} stands for a scalar.
inline void GetPowerMaxMinTmpSize(const TensorShape& base, const TensorShape& exponent,
                                  bool of_integers, uint32_t element_bytes, bool reuse_source,
                                  uint32_t& most, uint32_t& least) {
  using namespace foothill::ascendc;
  const auto is_scalar = [](const TensorShape& shape) {
    return shape.GetDimNum() == 1 && shape.GetDim(0) == 1;
  };
  const TensorShape& shape = is_scalar(base) ? exponent : base;
  ReportFunctionScratch(PowerScratch(of_integers, is_scalar(base) || is_scalar(exponent)), shape,
                        element_bytes, reuse_source, most, least);
  if (IsDav3510Platform()) most = least = of_integers ? 0 : 12 * ElementsOfShape(shape);
}

inline void GetPowerTmpBufferFactorSize(bool base_is_tensor, bool exponent_is_tensor,
                                        bool of_integers, FOOTHILL_FACTOR_PARAMETERS) {
  using namespace foothill::ascendc;
  FunctionScratch scratch = PowerScratch(of_integers, !base_is_tensor || !exponent_is_tensor);
  if (IsDav3510Platform()) scratch = of_integers ? kNoFunctionScratch : FloatTemporaries(3, 3);
  ReportFunctionFactor(scratch, element_bytes, factor, extra);
}

inline void GetCumSumMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes, bool last_axis,
                                   bool /*reuse_source*/, uint32_t& most, uint32_t& least) {
  using namespace foothill::ascendc;
  most = least = 0;
  if (shape.GetDimNum() != 2 || (element_bytes != 2 && element_bytes != 4) ||
      shape.GetShapeSize() <= 0 || shape.GetDim(1) * element_bytes % 32 != 0) {
    std::fputs(
        "foothill: error: GetCumSumMaxMinTmpSize: the source must be a matrix of halves or floats "
        "whose rows are whole blocks\n",
        stderr);
    return;
  }
  const auto columns = static_cast<uint32_t>(shape.GetDim(1));
  most =
      CumSumScratchBytes(static_cast<uint32_t>(shape.GetDim(0)), columns, element_bytes, last_axis);
  least = last_axis ? CumSumScratchBytes(kCumSumRowGroup, columns, element_bytes, true) : most;
}

#define FOOTHILL_TUNED_ANGLES(name)                                                          \
  inline void Get##name##MaxMinTmpSize(const name##Config& config, const TensorShape& shape, \
                                       uint32_t /*element_bytes*/, bool /*reuse_source*/,    \
                                       uint32_t& most, uint32_t& least) {                    \
    const bool reduces = config.algo == name##Algo::RADIAN_REDUCTION;                        \
    most = least = reduces ? foothill::ascendc::AngleReductionBytes(shape) : 0;              \
  }                                                                                          \
  inline void Get##name##TmpBufferFactorSize(const name##Config& config,                     \
                                             FOOTHILL_FACTOR_PARAMETERS) {                   \
    foothill::ascendc::ReportAngleReductionFactor(element_bytes, factor, extra);             \
    if (config.algo != name##Algo::RADIAN_REDUCTION) factor = extra = 0;                     \
  }

FOOTHILL_TUNED_ANGLES(Sin)
FOOTHILL_TUNED_ANGLES(Cos)

inline void GetSinCosMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform,
                                   const TensorShape& shape, uint32_t /*element_bytes*/,
                                   bool /*reuse_source*/, uint32_t& most, uint32_t& least) {
  foothill::ascendc::ComplainUnlessDav3510(__func__, platform);
  most = least = foothill::ascendc::AngleReductionBytes(shape);
}

inline void GetSinCosTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& platform,
                                         FOOTHILL_FACTOR_PARAMETERS) {
  foothill::ascendc::ComplainUnlessDav3510(__func__, platform);
  foothill::ascendc::ReportAngleReductionFactor(element_bytes, factor, extra);
}

// The other calls of dav-3510 need none.
#define FOOTHILL_IN_REGISTERS(name)                                                              \
  inline void Get##name##MaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform,        \
                                       const TensorShape& /*shape*/, uint32_t /*element_bytes*/, \
                                       bool /*reuse_source*/, uint32_t& most, uint32_t& least) { \
    foothill::ascendc::ComplainUnlessDav3510(__func__, platform);                                \
    most = least = 0;                                                                            \
  }                                                                                              \
  inline void Get##name##TmpBufferFactorSize(const platform_ascendc::PlatformAscendC& platform,  \
                                             uint32_t /*element_bytes*/, uint32_t& factor,       \
                                             uint32_t& extra) {                                  \
    foothill::ascendc::ComplainUnlessDav3510(__func__, platform);                                \
    factor = extra = 0;                                                                          \
  }

FOOTHILL_IN_REGISTERS(Rint)
FOOTHILL_IN_REGISTERS(Fma)
FOOTHILL_IN_REGISTERS(IsNan)
FOOTHILL_IN_REGISTERS(IsInf)
FOOTHILL_IN_REGISTERS(Where)
FOOTHILL_IN_REGISTERS(BitwiseAnd)
FOOTHILL_IN_REGISTERS(BitwiseOr)
FOOTHILL_IN_REGISTERS(BitwiseXor)
FOOTHILL_IN_REGISTERS(BitwiseNot)
FOOTHILL_IN_REGISTERS(LogicalAnd)
FOOTHILL_IN_REGISTERS(LogicalOr)
FOOTHILL_IN_REGISTERS(LogicalXor)
FOOTHILL_IN_REGISTERS(LogicalNot)
FOOTHILL_IN_REGISTERS(LogicalAnds)
FOOTHILL_IN_REGISTERS(LogicalOrs)

#undef FOOTHILL_IN_REGISTERS
#undef FOOTHILL_TUNED_ANGLES
#undef FOOTHILL_FUNCTION
#undef FOOTHILL_Usual
#undef FOOTHILL_Own
#undef FOOTHILL_FACTOR
#undef FOOTHILL_SIZES
#undef FOOTHILL_FACTOR_PARAMETERS
#undef FOOTHILL_SIZE_PARAMETERS

}  // namespace AscendC
