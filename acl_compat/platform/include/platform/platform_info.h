// Looks a chip's description up outside a tiling context.
#pragma once

#include <sstream>

#include "graph/ascend_string.h"
#include "platform/platform_info_def.h"
#include "platform/platform_infos_def.h"

namespace fe {

// Which chip is being compiled for.
class OptionalInfos {
 public:
  bool Init() { return true; }
  std::string GetSocVersion() const { return chip_.GetString(); }
  void SetSocVersion(const std::string& chip) { chip_ = chip.c_str(); }

 private:
  ge::AscendString chip_;
};

// Its calls return 0, or kFailed for a chip that is not modelled.
class FOOTHILL_API PlatformInfoManager {
 public:
  static constexpr uint32_t kFailed = 0xFFFFFFFF;

  static PlatformInfoManager& Instance();
  static PlatformInfoManager& GeInstance() { return Instance(); }

  uint32_t InitializePlatformInfo() { return 0; }
  void SetOptionalCompilationInfo(const OptionalInfos& options) { options_ = options; }
  void SetOptionalCompilationInfo(const OptionalInfo& options) {
    options_.SetSocVersion(options.soc_version);
  }

  uint32_t GetPlatformInfos(const std::string& chip, PlatFormInfos& infos,
                            OptionalInfos& options) const {
    options.SetSocVersion(chip);
    return infos.SetChip(chip.c_str()) ? 0 : kFailed;
  }

  uint32_t GetPlatformInfo(const std::string& chip, PlatformInfo& info,
                           OptionalInfo& options) const {
    options.soc_version = chip;
    PlatFormInfos infos;
    if (!infos.SetChip(chip.c_str())) return kFailed;
    info = AsStructs(infos);
    return 0;
  }

  // The chip of SetOptionalCompilationInfo, or else the one that the process reports.
  uint32_t GetPlatformInfoWithOutSocVersion(PlatFormInfos& infos, OptionalInfos& options) const {
    return GetPlatformInfos(ChosenChip(), infos, options);
  }
  uint32_t GetPlatformInfoWithOutSocVersion(PlatformInfo& info, OptionalInfo& options) const {
    return GetPlatformInfo(ChosenChip(), info, options);
  }

 private:
  std::string ChosenChip() const {
    const std::string chosen = options_.GetSocVersion();
    return chosen.empty() ? PlatFormInfos().chip().name : chosen;
  }

  static PlatformInfo AsStructs(const PlatFormInfos& infos) {
    const auto soc = [&](const char* key) { return infos.Number("SoCInfo", key); };
    const auto core = [&](const char* key) { return infos.Number("AICoreSpec", key); };
    PlatformInfo info;
    info.str_info = {infos.Text("version", "Short_SoC_version")};
    info.soc_info = {static_cast<uint32_t>(soc("ai_core_cnt")),
                     static_cast<uint32_t>(soc("vector_core_cnt")), soc("memory_size"),
                     soc("l2_size")};
    info.ai_core_spec = {static_cast<double>(core("cube_freq")),
                         core("l0_a_size"),
                         core("l0_b_size"),
                         core("l0_c_size"),
                         core("l1_size"),
                         core("ub_size"),
                         core("ubblock_size")};
    std::map<std::string, std::string> intrinsics;
    infos.GetPlatformRes("AICoreintrinsicDtypeMap", intrinsics);
    for (const auto& [intrinsic, types] : intrinsics) {
      std::istringstream list(types);
      for (std::string type; std::getline(list, type, ',');) {
        info.ai_core_intrinsic_dtype_map[intrinsic].push_back(type);
      }
    }
    return info;
  }

  OptionalInfos options_;
};

}  // namespace fe
