#include "tiling/platform/platform_ascendc.h"

#include <cstdio>
#include <mutex>
#include <optional>

#include "runtime/base/chips.h"

namespace platform_ascendc {
namespace {

using foothill::abi::Arch;
using foothill::abi::Space;

constexpr uint32_t kMiB = 1 << 20;

struct ArchFacts {
  SocVersion soc;
  uint32_t message_bytes;  // Of UB and of L1, through which Matmul's cores talk.
  uint32_t register_bytes;
  uint32_t l2_bytes_per_cycle;
  uint32_t global_bytes_per_cycle;
};

const ArchFacts& FactsOf(const foothill::abi::Chip& chip) {
  static constexpr ArchFacts kDav2201{SocVersion::ASCEND910B, 256, 0, 110, 32};
  static constexpr ArchFacts kDav3510{SocVersion::ASCEND950, 0, 256, 100, 31};
  return chip.arch == Arch::kDav2201 ? kDav2201 : kDav3510;
}

uint64_t Refuse(const char* call, CoreMemType type) {
  std::fprintf(stderr, "foothill: error: %s has no answer for memory type %d\n", call,
               static_cast<int>(type));
  return 0;
}

uint64_t BytesOf(const foothill::abi::Chip& chip, CoreMemType type) {
  switch (type) {
    case CoreMemType::L0_A:
      return chip.BytesOf(Space::kL0A);
    case CoreMemType::L0_B:
      return chip.BytesOf(Space::kL0B);
    case CoreMemType::L0_C:
      return chip.BytesOf(Space::kL0C);
    case CoreMemType::L1:
      return chip.BytesOf(Space::kL1) - FactsOf(chip).message_bytes;
    case CoreMemType::UB:
      return chip.BytesOf(Space::kUb) - FactsOf(chip).message_bytes;
    case CoreMemType::FB:
      return chip.BytesOf(Space::kFixpipe);
    case CoreMemType::BT:
      return chip.BytesOf(Space::kBias);
    case CoreMemType::L2:
      return uint64_t{chip.l2_mebibytes} << 20;
    case CoreMemType::HBM:
      return uint64_t{chip.global_gibibytes} << 30;
    default:
      return Refuse("GetCoreMemSize", type);
  }
}

}  // namespace

PlatformAscendC::PlatformAscendC(fe::PlatFormInfos* platformInfo)
    : chip_(platformInfo != nullptr ? &platformInfo->chip() : &foothill::abi::ReportedChip()) {}

SocVersion PlatformAscendC::GetSocVersion() const { return FactsOf(*chip_).soc; }
NpuArch PlatformAscendC::GetCurNpuArch() const { return static_cast<NpuArch>(chip_->arch); }

uint32_t PlatformAscendC::GetCoreNum() const { return chip_->vector_cores; }
uint32_t PlatformAscendC::GetCoreNumAic() const { return chip_->cube_cores; }
uint32_t PlatformAscendC::GetCoreNumAiv() const { return chip_->vector_cores; }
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
  size = BytesOf(*chip_, memType) - (memType == CoreMemType::UB ? reserved_ub_bytes_ : 0);
}

void PlatformAscendC::GetCoreMemBw(const CoreMemType& memType, uint64_t& bwSize) const {
  const ArchFacts& facts = FactsOf(*chip_);
  bwSize = memType == CoreMemType::L2    ? facts.l2_bytes_per_cycle
           : memType == CoreMemType::HBM ? facts.global_bytes_per_cycle
                                         : Refuse("GetCoreMemBw", memType);
}

void PlatformAscendC::ReserveLocalMemory(ReservedSize size) {
  reserved_ub_bytes_ = 8192U << static_cast<int>(size);
}

uint32_t PlatformAscendC::GetVecRegLen() const { return FactsOf(*chip_).register_bytes; }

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
