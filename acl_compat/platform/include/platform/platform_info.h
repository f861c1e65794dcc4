// Looks a chip's description up outside a tiling context.
#pragma once

#include "graph/ascend_string.h"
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

  uint32_t GetPlatformInfos(const std::string& chip, PlatFormInfos& infos,
                            OptionalInfos& options) const {
    options.SetSocVersion(chip);
    return infos.SetChip(chip.c_str()) ? 0 : kFailed;
  }

  // The chip of SetOptionalCompilationInfo, or else the one that the process reports.
  uint32_t GetPlatformInfoWithOutSocVersion(PlatFormInfos& infos, OptionalInfos& options) const {
    const std::string chosen = options_.GetSocVersion();
    return GetPlatformInfos(chosen.empty() ? PlatFormInfos().chip().name : chosen, infos, options);
  }

 private:
  OptionalInfos options_;
};

}  // namespace fe
