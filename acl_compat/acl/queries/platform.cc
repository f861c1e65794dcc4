// The reported chip, as text.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "acl/acl_platform.h"
#include "acl_compat/acl/text.h"
#include "runtime/abi/machine.h"
#include "runtime/memory/blocks.h"

namespace foothill::acl {
namespace {

using abi::Space;

// Vector instructions of dav-2201 that take the same element types.
struct InstructionGroup {
  const char* types;
  const char* names;  // Each between spaces.
};

constexpr InstructionGroup kInstructions[] = {
    {"float16,float32",
     " vabs vcadd vcgadd vcgmax vcgmin vcmax vcmin vcmpv_ge vcmpv_gt vcmpv_le vcmpv_lt vcmpv_ne"
     " vcmpvs_ge vcmpvs_gt vcmpvs_le vcmpvs_lt vcmpvs_ne vcpadd vdiv vexp vln vlrelu vmadd"
     " vmaddrelu vrec vrsqrt vsel vsqrt "},
    {"float16,float32,int32", " vcmpv_eq vcmpvs_eq vrelu "},
    {"float16,float32,int32,int16", " vadd vadds vmax vmaxs vmin vmins vmul vmuls vsub "},
    {"int16,uint16", " vand vnot vor "},
    {"int16,uint16,int32,uint32", " vshl vshr "},
    {"int16,uint16,float16,float32,int32,uint32", " vcopy vgather vreduce vreducev2 "},
};

// The nominal clock, which has no bearing on how fast Foothill is.
int MegahertzOf(absl::string_view chip) {
  if (chip == "Ascend910B1") return 1850;
  if (absl::StartsWith(chip, "Ascend910B4")) return 1500;
  return absl::StartsWith(chip, "Ascend950") && !absl::EndsWith(chip, "9599") ? 1650 : 1800;
}

std::string Describe(const abi::Chip& chip, aclplatformDevInfo what) {
  switch (what) {
    case ACL_PLATFORM_AICORE_CNT:
    case ACL_PLATFORM_CUBE_CORE_CNT:
      return absl::StrCat(chip.cube_cores);
    case ACL_PLATFORM_VECTOR_CORE_CNT:
      return absl::StrCat(chip.vector_cores);
    case ACL_PLATFORM_AICORE_UB_SIZE:
      return absl::StrCat(chip.BytesOf(Space::kUb));
    case ACL_PLATFORM_BT_SIZE:
      return absl::StrCat(chip.BytesOf(Space::kBias));
    case ACL_PLATFORM_L0_A_SIZE:
      return absl::StrCat(chip.BytesOf(Space::kL0A));
    case ACL_PLATFORM_L0_B_SIZE:
      return absl::StrCat(chip.BytesOf(Space::kL0B));
    case ACL_PLATFORM_L0_C_SIZE:
      return absl::StrCat(chip.BytesOf(Space::kL0C));
    case ACL_PLATFORM_L1_SIZE:
      return absl::StrCat(chip.BytesOf(Space::kL1));
    case ACL_PLATFORM_L2_SIZE:
      return absl::StrCat(uint64_t{chip.l2_mebibytes} << 20);
    case ACL_PLATFORM_MEMORY_SIZE:
      return absl::StrCat(memory::DeviceCapacity());
    case ACL_PLATFORM_MEMORY_TYPE:
      return absl::StrCat(static_cast<int>(HBM));
    case ACL_PLATFORM_CUBE_FREQ:
    case ACL_PLATFORM_VEC_FREQ:
      return absl::StrCat(MegahertzOf(chip.name));
    case ACL_PLATFORM_SOC_VERSION:
      return chip.name;
    case ACL_PLATFORM_AIC_VERSION:
      return chip.arch == abi::Arch::kDav2201 ? "AIC-C-220" : "AIC-C-310";
    case ACL_PLATFORM_NPU_ARCH:
      return absl::StrCat(static_cast<int>(chip.arch));
  }
  Refuse(ACL_ERROR_INVALID_PARAM, "%d is not a kind of information", what);
}

const char* TypesOf(absl::string_view instruction) {
  if (!absl::ConsumePrefix(&instruction, "Intrinsic_") || absl::StrContains(instruction, ' ')) {
    Refuse(ACL_ERROR_INVALID_PARAM, "an instruction is named like Intrinsic_vadd");
  }
  const abi::Chip& chip = abi::ReportedChip();
  for (const auto& [types, names] : kInstructions) {
    if (chip.arch == abi::Arch::kDav2201 &&
        absl::StrContains(names, absl::StrCat(" ", instruction, " "))) {
      return types;
    }
  }
  Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "Foothill has no list of types for %s on %s",
         instruction, chip.name);
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclplatformGetDeviceInfo(aclplatformDevInfo infoType, char* value, uint32_t maxLen) {
  return Call(__func__, [&] {
    WriteText(Describe(foothill::abi::ReportedChip(), infoType), value, maxLen,
              ACL_ERROR_INVALID_PARAM);
  });
}

aclError aclplatformGetInstructionInfo(aclplatformCoreType type, const char* instruction,
                                       char* value, uint32_t maxLen) {
  return Call(__func__, [&] {
    CheckRange("type", type, ACL_PLATFORM_CORE_TYPE_AI_CORE, ACL_PLATFORM_CORE_TYPE_VECTOR_CORE,
               ACL_ERROR_INVALID_PARAM);
    WriteText(TypesOf(NonNull(instruction, "instruction")), value, maxLen, ACL_ERROR_INVALID_PARAM);
  });
}
