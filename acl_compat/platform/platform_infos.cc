#include <algorithm>
#include <mutex>
#include <string_view>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "foothill/platform/platform_infos.h"
#include "platform/platform_info.h"
#include "runtime/base/chips.h"

namespace fe {
namespace {

using foothill::abi::Arch;
using foothill::abi::Chip;
using foothill::abi::Space;

using Section = std::map<std::string, std::string, std::less<>>;
using SectionsByLabel = std::map<std::string, Section, std::less<>>;

// The 950 keeps the rest of its UB from kernels.
constexpr uint32_t kMostUbBytes = 248 * 1024;

constexpr const char* kMovedTypes = "u8,s8,f16,bf16,u16,s16,f32,s32,u32";

// Only for tilings that estimate costs; nothing here runs at this rate.
int CubeMegahertz(std::string_view chip) {
  if (chip == "Ascend910B1") return 1850;
  if (chip.starts_with("Ascend910B4")) return 1500;
  return chip == "Ascend950PR_9589" || chip == "Ascend950PR_9579" ? 1650 : 1800;
}

SectionsByLabel Describe(const Chip& chip) {
  const bool is_950 = chip.arch == Arch::kDav3510;
  const auto bytes_of = [&](Space space) { return absl::StrCat(chip.BytesOf(space)); };
  SectionsByLabel sections = {
      {"version",
       {{"SoC_version", chip.name},
        {"Short_SoC_version", is_950 ? "Ascend950" : "Ascend910B"},
        {"NpuArch", absl::StrCat(static_cast<int>(chip.arch))}}},
      {"SoCInfo",
       {{"ai_core_cnt", absl::StrCat(chip.cube_cores)},
        {"cube_core_cnt", absl::StrCat(chip.cube_cores)},
        {"vector_core_cnt", absl::StrCat(chip.vector_cores)},
        {"core_type_list", "CubeCore,VectorCore"},
        {"cube_vector_combine", "split"},
        {"l2_size", absl::StrCat(uint64_t{chip.l2_mebibytes} << 20)},
        {"memory_size", absl::StrCat(uint64_t{chip.global_gibibytes} << 30)}}},
      {"AICoreSpec",
       {{"cube_freq", absl::StrCat(CubeMegahertz(chip.name))},
        {"l0_a_size", bytes_of(Space::kL0A)},
        {"l0_b_size", bytes_of(Space::kL0B)},
        {"l0_c_size", bytes_of(Space::kL0C)},
        {"l1_size", bytes_of(Space::kL1)},
        {"fb0_size", bytes_of(Space::kFixpipe)},
        {"bt_size", bytes_of(Space::kBias)},
        {"ub_size", absl::StrCat(std::min(chip.BytesOf(Space::kUb), kMostUbBytes))},
        {"ubblock_size", "32"}}},
      {"AICoreMemoryRates",
       {{"ddr_rate", is_950 ? "31" : "32"}, {"l2_rate", is_950 ? "100" : "110"}}},
      // Tilings tell generations apart by these.
      {"AICoreintrinsicDtypeMap",
       {{"Intrinsic_fix_pipe_l0c2out", "f32,s32,f16"},
        {"Intrinsic_data_move_out2l1_nd2nz", absl::StrCat(is_950 ? "hif8,f8," : "", kMovedTypes)},
        {"Intrinsic_data_move_l12bt", is_950 ? kMovedTypes : "u8,s8,f16,u16,s16,f32,s32,u32"}}},
  };
  if (is_950) {
    sections["AICoreSpec"]["vector_reg_width"] = "256";
    Section& intrinsics = sections["AICoreintrinsicDtypeMap"];
    intrinsics["Intrinsic_fix_pipe_l0c2ub"] = intrinsics["Intrinsic_fix_pipe_l0c2out"];
    intrinsics["Intrinsic_data_move_out2l1_dn2nz"] = intrinsics["Intrinsic_data_move_out2l1_nd2nz"];
  }
  return sections;
}

const char* Look(const SectionsByLabel& sections, std::string_view label, std::string_view key) {
  const auto section = sections.find(label);
  if (section == sections.end()) return nullptr;
  const auto value = section->second.find(key);
  return value == section->second.end() ? nullptr : value->second.c_str();
}

}  // namespace

struct PlatFormInfos::Sections : SectionsByLabel {};

PlatFormInfos::PlatFormInfos(Arch arch) : PlatFormInfos(foothill::ChipFor(arch)) {}

bool PlatFormInfos::SetChip(const char* name) {
  const Chip* chip = name != nullptr ? foothill::FindChip(name) : nullptr;
  if (chip != nullptr) *this = PlatFormInfos(*chip);
  return chip != nullptr;
}

void PlatFormInfos::SetVectorCoreNum(uint32_t cores) {
  Set("SoCInfo", "vector_core_cnt", absl::StrCat(cores).c_str());
}

void PlatFormInfos::SetUbSize(uint64_t bytes) {
  Set("AICoreSpec", "ub_size", absl::StrCat(bytes).c_str());
}

void PlatFormInfos::GetLocalMemSize(const LocalMemType& type, uint64_t& bytes) const {
  static constexpr std::pair<const char*, const char*> kPlaces[] = {
      {"AICoreSpec", "l0_a_size"}, {"AICoreSpec", "l0_b_size"}, {"AICoreSpec", "l0_c_size"},
      {"AICoreSpec", "l1_size"},   {"SoCInfo", "l2_size"},      {"AICoreSpec", "ub_size"},
      {"SoCInfo", "memory_size"}};
  const auto index = static_cast<size_t>(type);
  bytes = index < std::size(kPlaces) ? Number(kPlaces[index].first, kPlaces[index].second) : 0;
}

void PlatFormInfos::GetLocalMemBw(const LocalMemType& type, uint64_t& bytes_per_cycle) const {
  bytes_per_cycle = type == LocalMemType::L2    ? Number("AICoreMemoryRates", "l2_rate")
                    : type == LocalMemType::HBM ? Number("AICoreMemoryRates", "ddr_rate")
                                                : 0;
}

const char* PlatFormInfos::Text(const char* label, const char* key) const {
  const char* value = Find(label, key);
  if (value == nullptr) value = PlatFormInfos(*chip_).Find(label, key);
  return value != nullptr ? value : "";
}

uint64_t PlatFormInfos::Number(const char* label, const char* key) const {
  uint64_t number = 0;
  return absl::SimpleAtoi(Text(label, key), &number) ? number : 0;
}

const PlatFormInfos::Sections& PlatFormInfos::sections() const {
  if (edited_ != nullptr) return *edited_;
  static std::mutex mutex;
  static auto& described = *new std::map<const Chip*, Sections>;
  const std::lock_guard lock(mutex);
  Sections& sections = described[chip_];
  if (sections.empty()) sections = {Describe(*chip_)};
  return sections;
}

const char* PlatFormInfos::Find(const char* label, const char* key) const {
  return Look(sections(), label, key);
}

std::vector<const char*> PlatFormInfos::KeysOf(const char* label) const {
  std::vector<const char*> keys;
  const Sections& all = sections();
  if (const auto section = all.find(label); section != all.end()) {
    for (const auto& entry : section->second) keys.push_back(entry.first.c_str());
  }
  return keys;
}

PlatFormInfos::Sections& PlatFormInfos::Edit() {
  if (edited_.use_count() != 1) edited_ = std::make_shared<Sections>(sections());
  return *edited_;
}

void PlatFormInfos::Clear(const char* label) { Edit().erase(label); }

void PlatFormInfos::Set(const char* label, const char* key, const char* value) {
  Edit()[label][key] = value;
}

uint32_t PlatFormInfos::CountCores(bool vector) const {
  const char* key = vector ? "vector_core_cnt" : "cube_core_cnt";
  const char* kinds = Find("SoCInfo", "core_type_list");
  // On a chip that is not split, each AI core has both units.
  const bool is_split = kinds != nullptr ? std::string_view(kinds) == "CubeCore,VectorCore"
                                         : Find("SoCInfo", key) != nullptr;
  return Number("SoCInfo", is_split ? key : "ai_core_cnt");
}

PlatformInfoManager& PlatformInfoManager::Instance() {
  static PlatformInfoManager manager;
  return manager;
}

}  // namespace fe
