#include "tiling/platform/platform_ascendc.h"

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <optional>
#include <string_view>
#include <utility>

#include "runtime/base/chips.h"

namespace platform_ascendc {
namespace {

constexpr uint32_t kMiB = 1 << 20;
// Of UB and of L1 on the 910B, through which Matmul's cores talk.
constexpr uint32_t kMessageBytes = 256;

constexpr std::pair<std::string_view, SocVersion> kSocVersions[] = {
    {"Ascend910B", SocVersion::ASCEND910B},
    {"Ascend910_93", SocVersion::ASCEND910B},
    {"Ascend950", SocVersion::ASCEND950},
    {"Ascend910_95", SocVersion::ASCEND950},
    {"Ascend910", SocVersion::ASCEND910},
    {"Ascend310P", SocVersion::ASCEND310P},
    {"Ascend310B", SocVersion::ASCEND310B},
    {"Ascend310", SocVersion::ASCEND310},
    {"KirinX90", SocVersion::KIRINX90},
    {"Kirin9030", SocVersion::KIRIN9030},
    {"MC62", SocVersion::MC62},
    {"Ascend350", SocVersion::ASCEND350},
};

uint64_t Refuse(const char* call, CoreMemType type) {
  std::fprintf(stderr, "foothill: error: %s has no answer for memory type %d\n", call,
               static_cast<int>(type));
  return 0;
}

}  // namespace

PlatformAscendC::PlatformAscendC(fe::PlatFormInfos* platformInfo)
    : infos_(platformInfo != nullptr ? *platformInfo : fe::PlatFormInfos()) {}

SocVersion PlatformAscendC::GetSocVersion() const {
  const char* name = infos_.Text("version", "Short_SoC_version");
  for (const auto& [known, version] : kSocVersions) {
    if (known == name) return version;
  }
  return SocVersion::RESERVED_VERSION;
}

NpuArch PlatformAscendC::GetCurNpuArch() const {
  const uint64_t arch = infos_.Number("version", "NpuArch");
  return arch != 0 ? static_cast<NpuArch>(arch) : NpuArch::DAV_RESV;
}

uint32_t PlatformAscendC::GetCoreNum() const { return infos_.GetCoreNum(); }
uint32_t PlatformAscendC::GetCoreNumAic() const { return infos_.GetCoreNumByType("AiCore"); }
uint32_t PlatformAscendC::GetCoreNumAiv() const { return infos_.GetCoreNumByType("VectorCore"); }
uint32_t PlatformAscendC::GetCoreNumVector() const { return 0; }

uint32_t PlatformAscendC::CalcTschNumBlocks(uint32_t sliceNum, uint32_t aicCoreNum,
                                            uint32_t aivCoreNum) const {
  if (aicCoreNum == 0 || aivCoreNum < aicCoreNum) return sliceNum;
  const uint32_t per_block = aivCoreNum / aicCoreNum;
  const uint32_t blocks = sliceNum / per_block + (sliceNum % per_block != 0);
  if (per_block != 2 || blocks <= aicCoreNum) return blocks;
  std::fprintf(stderr, "foothill: error: CalcTschNumBlocks: %u slices need %u cube cores, not %u\n",
               sliceNum, blocks, aicCoreNum);
  return 0;
}

uint32_t PlatformAscendC::CalcTschBlockDim(uint32_t sliceNum, uint32_t aicCoreNum,
                                           uint32_t aivCoreNum) const {
  return CalcTschNumBlocks(sliceNum, aicCoreNum, aivCoreNum);
}

void PlatformAscendC::GetCoreMemSize(const CoreMemType& memType, uint64_t& size) const {
  if (memType == CoreMemType::FB || memType == CoreMemType::BT) {
    size = infos_.Number("AICoreSpec", memType == CoreMemType::FB ? "fb0_size" : "bt_size");
    return;
  }
  if (memType < CoreMemType::L0_A || memType > CoreMemType::HBM) {
    size = Refuse("GetCoreMemSize", memType);
    return;
  }
  infos_.GetLocalMemSize(static_cast<fe::LocalMemType>(memType), size);
  const bool holds_messages = (memType == CoreMemType::UB || memType == CoreMemType::L1) &&
                              GetSocVersion() == SocVersion::ASCEND910B;
  const uint64_t kept =
      (holds_messages ? kMessageBytes : 0) + (memType == CoreMemType::UB ? reserved_ub_bytes_ : 0);
  size -= std::min(size, kept);
}

void PlatformAscendC::GetCoreMemBw(const CoreMemType& memType, uint64_t& bwSize) const {
  if (memType == CoreMemType::L2 || memType == CoreMemType::HBM) {
    infos_.GetLocalMemBw(static_cast<fe::LocalMemType>(memType), bwSize);
  } else {
    bwSize = Refuse("GetCoreMemBw", memType);
  }
}

void PlatformAscendC::ReserveLocalMemory(ReservedSize size) {
  reserved_ub_bytes_ = 8192U << static_cast<int>(size);
}

uint32_t PlatformAscendC::GetVecRegLen() const {
  return infos_.Number("AICoreSpec", "vector_reg_width");
}

uint32_t PlatformAscendC::GetLibApiWorkSpaceSize() const { return 16 * kMiB; }
uint32_t PlatformAscendC::GetResCubeGroupWorkSpaceSize() const { return kMiB; }
uint32_t PlatformAscendC::GetResGroupBarrierWorkSpaceSize() const { return kMiB; }

PlatformAscendC* PlatformAscendCManager::GetInstance(const char* customSocVersion) {
  static std::mutex mutex;
  static std::optional<PlatformAscendC> instance;
  const std::lock_guard lock(mutex);
  if (!instance) {
    const foothill::abi::Chip* chip = customSocVersion != nullptr
                                          ? foothill::FindChip(customSocVersion)
                                          : &foothill::abi::ReportedChip();
    if (chip == nullptr) {
      std::fprintf(stderr, "foothill: error: PlatformAscendCManager: the chip %s is not modelled\n",
                   customSocVersion);
      return nullptr;
    }
    fe::PlatFormInfos infos(*chip);
    instance.emplace(&infos);
  }
  return &*instance;
}

}  // namespace platform_ascendc
