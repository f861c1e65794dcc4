// What a Matmul object is told at compile time, other than the types of its matrices.
#pragma once

#include <cstdint>

constexpr uint32_t SHARED_CO1_BUFFER_SIZE = 64 * 1024;

enum class CubeFormat {
  ND,
  NZ,
  ZN,
  ZZ,
  NN,
  ND_ALIGN,
  SCALAR,
  VECTOR,
  COLUMN_MAJOR,
  ROW_MAJOR = ND
};
enum class LayoutMode { NONE, BSNGD, SBNGD, BNGS1S2, NORMAL };
enum class BatchMode { NONE, BATCH_LESS_THAN_L1, BATCH_LARGE_THAN_L1, SINGLE_LARGE_THAN_L1 };
enum BatchOutMode { SINGLE_BATCH, MULTI_BATCH, DYNAMIC };
#ifndef ASCC_STRUCT_ITERATEORDER
#define ASCC_STRUCT_ITERATEORDER
enum class IterateOrder { ORDER_M, ORDER_N, UNDEF };
#endif
enum class ScheduleType { INNER_PRODUCT, OUTER_PRODUCT };
enum class MatmulConfigMode { CONFIG_NORM, CONFIG_MDL, CONFIG_SPECIALMDL, CONFIG_IBSHARE };

enum IterateMode : uint8_t {
  ITERATE_MODE_NORMAL = 1,
  ITERATE_MODE_ALL = 2,
  ITERATE_MODE_BATCH = 4,
  ITERATE_MODE_N_BATCH = 8,
  ITERATE_MODE_DEFAULT = 0xFF,
};

enum class DecompressionMode {
  DECOMP_NONE,
  DECOMP_2bitTo8bit,
  DECOMP_3bitTo8bit,
  DECOMP_4bitTo8bit,
  DECOMP_16bitTo64bit,
  DECOMP_1bitTo8bit,
  DECOMP_1bitTo4bit,
  DECOMP_2bitTo4bit,
  DECOMP_3bitTo4bit,
};

// Kernels initialise these structs by position too.
struct MatmulConfig {
  bool doNorm = false;
  bool doBasicBlock = false;
  bool doMultiDataLoad = false;
  uint32_t basicM = 0;
  uint32_t basicN = 0;
  uint32_t basicK = 0;
  bool intrinsicsCheck = false;
  bool isNBatch = false;
  bool enVecND2NZ = false;
  bool doSpecialBasicBlock = false;
  uint32_t doMTE2Preload = 0;
  uint32_t singleCoreM = 0;
  uint32_t singleCoreN = 0;
  uint32_t singleCoreK = 0;
  uint32_t stepM = 0;
  uint32_t stepN = 0;
  uint32_t baseMN = 0;
  uint32_t singleCoreMN = 0;
  bool enUnitFlag = true;
  bool isPerTensor = false;
  bool hasAntiQuantOffset = false;
  bool doIBShareNorm = false;
  bool doSpecialMDL = false;
  bool enableInit = true;
  BatchMode batchMode = BatchMode::NONE;
  bool enableEnd = true;
  bool enableGetTensorC = true;
  bool enableSetOrgShape = true;
  bool enableSetBias = true;
  bool enableSetTail = true;
  bool enableQuantVector = true;
  bool enableSetDefineData = true;
  uint8_t iterateMode = ITERATE_MODE_DEFAULT;
  bool enableReuse = true;
  bool enableUBReuse = false;
  bool enableL1CacheUB = false;
  bool intraBlockPartSum = false;
  IterateOrder iterateOrder = IterateOrder::UNDEF;
  ScheduleType scheduleType = ScheduleType::INNER_PRODUCT;
  bool enableDoubleCache = false;
  bool isBiasBatch = true;
  bool enableStaticPadZeros = false;
  bool isPartialOutput = false;
  bool enableMixDualMaster = false;
  bool isA2B2Shared = false;
  bool isEnableChannelSplit = false;
  bool enableKdimReorderLoad = false;
  bool isCO1Shared = false;
  uint32_t sharedCO1BufferSize = SHARED_CO1_BUFFER_SIZE;
  BatchOutMode bmmOutMode = SINGLE_BATCH;
  bool enableL1BankConflictOptimise = false;
  bool enableRelu = false;
  DecompressionMode decompMode = DecompressionMode::DECOMP_NONE;
};

struct MatmulShapeParams {
  uint32_t singleCoreM = 0;
  uint32_t singleCoreN = 0;
  uint32_t singleCoreK = 0;
  uint32_t basicM = 0;
  uint32_t basicN = 0;
  uint32_t basicK = 0;
};

struct MatmulQuantParams {
  bool isPerTensor = false;
  bool hasAntiQuantOffset = false;
};

struct MatmulBatchParams {
  bool isNBatch = false;
  BatchMode batchMode = BatchMode::NONE;
  bool isBiasBatch = true;
  BatchOutMode bmmOutMode = SINGLE_BATCH;
};

struct MatmulFuncParams {
  bool intrinsicsCheck = false;
  bool enVecND2NZ = false;
  bool enableDoubleCache = false;
  bool enableL1CacheUB = false;
  uint32_t doMTE2Preload = 0;
  IterateOrder iterateOrder = IterateOrder::ORDER_M;
  ScheduleType scheduleType = ScheduleType::INNER_PRODUCT;
  bool enableReuse = true;
  bool enableUBReuse = false;
  bool isPartialOutput = false;
  bool isA2B2Shared = false;
  bool isEnableChannelSplit = false;
  bool enableKdimReorderLoad = false;
  bool enableL1BankConflictOptimise = false;
  bool enableRelu = false;
  DecompressionMode decompMode = DecompressionMode::DECOMP_NONE;
};

struct MatmulBiasParams {
  bool enableSetBias = true;
};

struct MatrixOffset {
  int32_t offset;
  int32_t row;
  int32_t col;
  int32_t height;
  int32_t width;
};

namespace foothill::ascendc::matmul_engine {

// What the presets have in common. `schedule` is the member that selects one of them.
constexpr MatmulConfig Preset(bool MatmulConfig::*schedule, bool long_rows, bool many_batches,
                              BatchMode batches, bool unit_flag) {
  MatmulConfig config;
  config.*schedule = true;
  config.intrinsicsCheck = long_rows;
  config.isNBatch = many_batches;
  config.batchMode = batches;
  config.enUnitFlag = unit_flag;
  config.enableUBReuse = true;
  return config;
}

#define FOOTHILL_ADOPT(member) config.member = part.member
constexpr void Adopt(MatmulConfig& config, const MatmulShapeParams& part) {
  FOOTHILL_ADOPT(singleCoreM), FOOTHILL_ADOPT(singleCoreN), FOOTHILL_ADOPT(singleCoreK);
  FOOTHILL_ADOPT(basicM), FOOTHILL_ADOPT(basicN), FOOTHILL_ADOPT(basicK);
}
constexpr void Adopt(MatmulConfig& config, const MatmulQuantParams& part) {
  FOOTHILL_ADOPT(isPerTensor), FOOTHILL_ADOPT(hasAntiQuantOffset);
}
constexpr void Adopt(MatmulConfig& config, const MatmulBatchParams& part) {
  FOOTHILL_ADOPT(isNBatch), FOOTHILL_ADOPT(batchMode);
  FOOTHILL_ADOPT(isBiasBatch), FOOTHILL_ADOPT(bmmOutMode);
}
constexpr void Adopt(MatmulConfig& config, const MatmulFuncParams& part) {
  FOOTHILL_ADOPT(intrinsicsCheck), FOOTHILL_ADOPT(enVecND2NZ), FOOTHILL_ADOPT(enableDoubleCache);
  FOOTHILL_ADOPT(enableL1CacheUB), FOOTHILL_ADOPT(doMTE2Preload), FOOTHILL_ADOPT(iterateOrder);
  FOOTHILL_ADOPT(scheduleType), FOOTHILL_ADOPT(enableReuse), FOOTHILL_ADOPT(enableUBReuse);
  FOOTHILL_ADOPT(isPartialOutput), FOOTHILL_ADOPT(isA2B2Shared), FOOTHILL_ADOPT(enableRelu);
  FOOTHILL_ADOPT(isEnableChannelSplit), FOOTHILL_ADOPT(enableKdimReorderLoad);
  FOOTHILL_ADOPT(enableL1BankConflictOptimise), FOOTHILL_ADOPT(decompMode);
}
constexpr void Adopt(MatmulConfig& config, const MatmulBiasParams& part) {
  FOOTHILL_ADOPT(enableSetBias);
}
#undef FOOTHILL_ADOPT

}  // namespace foothill::ascendc::matmul_engine

constexpr MatmulConfig GetNormalConfig(bool intrinsicsLimit = false, bool batchLoop = false,
                                       bool isVecND2NZ = false,
                                       BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1,
                                       bool isMsgReuse = true,
                                       IterateOrder iterateOrder = IterateOrder::UNDEF,
                                       ScheduleType scheduleType = ScheduleType::INNER_PRODUCT,
                                       bool enUnitFlag = true, bool enableMixDualMaster = false,
                                       BatchOutMode bmmOutMode = SINGLE_BATCH) {
  MatmulConfig config = foothill::ascendc::matmul_engine::Preset(
      &MatmulConfig::doNorm, intrinsicsLimit, batchLoop, bmmMode, enUnitFlag);
  config.enVecND2NZ = isVecND2NZ;
  config.enableReuse = isMsgReuse;
  config.iterateOrder = iterateOrder;
  config.scheduleType = scheduleType;
  config.enableMixDualMaster = enableMixDualMaster;
  config.bmmOutMode = bmmOutMode;
  return config;
}

constexpr MatmulConfig GetMDLConfig(bool intrinsicsLimit = false, bool batchLoop = false,
                                    uint32_t doMTE2Preload = 0, bool isVecND2NZ = false,
                                    bool isPerTensor = false, bool hasAntiQuantOffset = false,
                                    bool enUnitFlag = false, bool isMsgReuse = true,
                                    bool enableUBReuse = true, bool enableL1CacheUB = false,
                                    bool enableMixDualMaster = false,
                                    bool enableKdimReorderLoad = false,
                                    bool enableL1BankConflictOptimise = false) {
  MatmulConfig config = foothill::ascendc::matmul_engine::Preset(
      &MatmulConfig::doMultiDataLoad, intrinsicsLimit, batchLoop, BatchMode::NONE, enUnitFlag);
  config.doMTE2Preload = doMTE2Preload;
  config.enVecND2NZ = isVecND2NZ;
  config.isPerTensor = isPerTensor;
  config.hasAntiQuantOffset = hasAntiQuantOffset;
  config.enableReuse = isMsgReuse;
  config.enableUBReuse = enableUBReuse;
  config.enableL1CacheUB = enableL1CacheUB;
  config.enableMixDualMaster = enableMixDualMaster;
  config.enableKdimReorderLoad = enableKdimReorderLoad;
  config.enableL1BankConflictOptimise = enableL1BankConflictOptimise;
  return config;
}

constexpr MatmulConfig GetSpecialMDLConfig(bool intrinsicsLimit = false, bool batchLoop = false,
                                           uint32_t doMTE2Preload = 0, bool isVecND2NZ = false,
                                           bool isPerTensor = false,
                                           bool hasAntiQuantOffset = false) {
  MatmulConfig config = GetMDLConfig(intrinsicsLimit, batchLoop, doMTE2Preload, isVecND2NZ,
                                     isPerTensor, hasAntiQuantOffset);
  config.doMultiDataLoad = false;
  config.doSpecialMDL = true;
  return config;
}

constexpr MatmulConfig GetBasicConfig(uint32_t basicM, uint32_t basicN, uint32_t basicK,
                                      bool intrinsicsLimit = false, bool batchLoop = false,
                                      BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1) {
  MatmulConfig config = foothill::ascendc::matmul_engine::Preset(
      &MatmulConfig::doBasicBlock, intrinsicsLimit, batchLoop, bmmMode, false);
  config.basicM = basicM;
  config.basicN = basicN;
  config.basicK = basicK;
  return config;
}

constexpr MatmulConfig GetSpecialBasicConfig(uint32_t basicM, uint32_t basicN, uint32_t basicK,
                                             uint32_t singleCoreM, uint32_t singleCoreN,
                                             uint32_t singleCoreK, uint32_t stepM, uint32_t stepN,
                                             bool intrinsicsLimit = false, bool batchLoop = false,
                                             BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1) {
  MatmulConfig config = foothill::ascendc::matmul_engine::Preset(
      &MatmulConfig::doSpecialBasicBlock, intrinsicsLimit, batchLoop, bmmMode, false);
  foothill::ascendc::matmul_engine::Adopt(
      config, MatmulShapeParams{singleCoreM, singleCoreN, singleCoreK, basicM, basicN, basicK});
  config.stepM = stepM;
  config.stepN = stepN;
  config.baseMN = basicM * basicN;
  config.singleCoreMN = singleCoreM * singleCoreN;
  return config;
}

constexpr MatmulConfig GetIBShareNormConfig(bool intrinsicsLimit = false, bool batchLoop = false,
                                            bool isVecND2NZ = false,
                                            BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1,
                                            bool isDoubleCache = false, bool enUnitFlag = true) {
  MatmulConfig config = foothill::ascendc::matmul_engine::Preset(
      &MatmulConfig::doIBShareNorm, intrinsicsLimit, batchLoop, bmmMode, enUnitFlag);
  config.enVecND2NZ = isVecND2NZ;
  config.enableDoubleCache = isDoubleCache;
  return config;
}

inline constexpr MatmulConfig CFG_NORM = GetNormalConfig();
inline constexpr MatmulConfig CFG_MDL = GetMDLConfig();
inline constexpr MatmulConfig MM_CFG_BB = GetBasicConfig(128, 128, 128);
inline constexpr MatmulConfig CFG_IBSHARE_NORM = GetIBShareNormConfig();

template <MatmulConfigMode kMode, class... Parts>
constexpr MatmulConfig GetMMConfig(const Parts&... parts) {
  constexpr MatmulConfig kPresets[] = {CFG_NORM, CFG_MDL, GetSpecialMDLConfig(), CFG_IBSHARE_NORM};
  MatmulConfig config = kPresets[static_cast<int>(kMode)];
  (foothill::ascendc::matmul_engine::Adopt(config, parts), ...);
  return config;
}
