// What the modelled devices are, and how they are connected.
#include <unistd.h>

#include <algorithm>
#include <span>

#include "absl/strings/match.h"
#include "acl_compat/acl/devices.h"
#include "acl_compat/acl/text.h"
#include "runtime/base/chips.h"
#include "runtime/memory/blocks.h"

namespace foothill::acl {
namespace {

constexpr int kAiCpuCores = 6;

int64_t AttributeOf(const Device& device, aclrtDevAttr attribute) {
  const abi::Chip& chip = abi::ReportedChip();
  // The limits of SIMT, which Foothill does not offer.
  if (attribute >= ACL_DEV_ATTR_WARP_SIZE && attribute <= ACL_DEV_ATTR_MAX_BLOCK_DIM_Z) return 0;
  switch (attribute) {
    case ACL_DEV_ATTR_AICPU_CORE_NUM:
      return kAiCpuCores;
    case ACL_DEV_ATTR_AICORE_CORE_NUM:
    case ACL_DEV_ATTR_CUBE_CORE_NUM:
      return chip.cube_cores;
    case ACL_DEV_ATTR_VECTOR_CORE_NUM:
      return chip.vector_cores;
    case ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE:
      return static_cast<int64_t>(memory::DeviceCapacity());
    case ACL_DEV_ATTR_L2_CACHE_SIZE:
      return int64_t{chip.l2_mebibytes} << 20;
    case ACL_DEV_ATTR_NPU_ARCH:
      return static_cast<int64_t>(chip.arch);
    case ACL_DEV_ATTR_SMP_ID:  // Each device runs a system of its own.
    case ACL_DEV_ATTR_PHY_CHIP_ID:
    case ACL_DEV_ATTR_SUPER_POD_DEVICE_ID:
      return device.logical_id;
    case ACL_DEV_ATTR_HD_CONNECT_TYPE:
      return ACL_HOST_DEVICE_CONNECT_TYPE_PCIE;
    case ACL_DEV_ATTR_DEVICE_FORM_FACTOR:
      return ACL_DEVICE_FORM_FACTOR_A_X;
    case ACL_DEV_ATTR_SUPER_POD_SERVER_ID:
    case ACL_DEV_ATTR_SUPER_POD_ID:
    case ACL_DEV_ATTR_CUST_OP_PRIVILEGE:
    case ACL_DEV_ATTR_MAINBOARD_ID:
    case ACL_DEV_ATTR_IS_VIRTUAL:
      return 0;
    default:
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "%d is not an attribute of a device", attribute);
  }
}

std::string BusIdOf(const Device& device) {
  return absl::StrFormat("0000:%02x:00.0", 0x80 + device.logical_id);
}

// Only copies between devices can be atomic.
void ReportAtomics(uint32_t* capabilities, const aclrtAtomicOperation* operations, uint32_t count,
                   bool between_devices) {
  NonNull(capabilities, "capabilities");
  NonNull(operations, "operations");
  CheckRange("count", count, 1, UINT32_MAX, ACL_ERROR_INVALID_PARAM);
  constexpr uint32_t kCopyTypes =
      ACL_RT_ATOMIC_CAPABILITY_SIGNED | ACL_RT_ATOMIC_CAPABILITY_SCALAR8 |
      ACL_RT_ATOMIC_CAPABILITY_SCALAR16 | ACL_RT_ATOMIC_CAPABILITY_SCALAR32;
  std::ranges::transform(std::span(operations, count), capabilities, [&](int operation) {
    CheckRange("an operation", operation, 0, ACL_RT_ATOMIC_OPERATION_SIMD_SCALAR_EXCH);
    const bool copies = operation >= ACL_RT_ATOMIC_OPERATION_DMA_ADD &&
                        operation <= ACL_RT_ATOMIC_OPERATION_DMA_MAX;
    return between_devices && copies ? kCopyTypes : 0;
  });
}

void CheckPair(int64_t first, int64_t second) {
  if (&DeviceAt(first) == &DeviceAt(second)) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "both devices are device %d", first);
  }
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

const char* aclrtGetSocName() { return foothill::abi::ReportedChip().name; }

aclError aclrtGetDeviceInfo(uint32_t deviceId, aclrtDevAttr attr, int64_t* value) {
  return Call(__func__, [&] { *NonNull(value, "value") = AttributeOf(DeviceAt(deviceId), attr); });
}

aclError aclGetDeviceCapability(uint32_t deviceId, aclDeviceInfo deviceInfo, int64_t* value) {
  return Call(__func__, [&] {
    constexpr aclrtDevAttr kAttributes[] = {
        ACL_DEV_ATTR_AICORE_CORE_NUM, ACL_DEV_ATTR_VECTOR_CORE_NUM, ACL_DEV_ATTR_L2_CACHE_SIZE};
    CheckRange("deviceId", deviceId, 0, std::ssize(Devices()) - 1, ACL_ERROR_INVALID_PARAM);
    CheckRange("deviceInfo", deviceInfo, 0, ACL_DEVICE_INFO_L2_SIZE, ACL_ERROR_INVALID_PARAM);
    *NonNull(value, "value") = AttributeOf(DeviceAt(deviceId), kAttributes[deviceInfo]);
  });
}

aclError aclrtGetDeviceCapability(int32_t deviceId, aclrtDevFeatureType devFeatureType,
                                  int32_t* value) {
  return Call(__func__, [&] {
    DeviceAt(deviceId);
    const bool updates = devFeatureType == ACL_FEATURE_TSCPU_TASK_UPDATE_SUPPORT_AIC_AIV;
    if (!updates && devFeatureType != ACL_FEATURE_SYSTEM_MEMQ_EVENT_CROSS_DEV) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "%d is not a feature of a device", devFeatureType);
    }
    *NonNull(value, "value") = updates ? ACL_DEV_FEATURE_SUPPORT : ACL_DEV_FEATURE_NOT_SUPPORT;
  });
}

aclError aclrtCheckArchCompatibility(const char* socVersion, int32_t* canCompatible) {
  return Call(__func__, [&] {
    NonNull(canCompatible, "canCompatible");
    if (!absl::StartsWithIgnoreCase(NonNull(socVersion, "socVersion"), "Ascend")) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "\"%s\" is not the name of a chip", socVersion);
    }
    // The A3 chips have the cores of the 910B.
    const foothill::abi::Chip* chip = FindChip(
        absl::StartsWithIgnoreCase(socVersion, "Ascend910_93") ? "Ascend910B1" : socVersion);
    *canCompatible = chip != nullptr && chip->arch == foothill::abi::ReportedChip().arch;
  });
}

aclError aclrtDeviceGetUuid(int32_t deviceId, aclrtUuid* uuid) {
  return Call(__func__, [&] {
    const int id = DeviceAt(deviceId).logical_id;
    absl::SNPrintF(NonNull(uuid, "uuid")->bytes, sizeof(uuid->bytes), "Foothill%07d", id);
  });
}

aclError aclrtDeviceGetPCIBusId(int32_t deviceId, char* pciBusId, int32_t len) {
  return Call(__func__, [&] { WriteText(BusIdOf(DeviceAt(deviceId)), pciBusId, len); });
}

aclError aclrtDeviceGetByPCIBusId(const char* pciBusId, int32_t* deviceId) {
  return Call(__func__, [&] {
    NonNull(pciBusId, "pciBusId");
    const auto device = std::ranges::find_if(Devices(), [&](const Device& candidate) {
      return absl::EqualsIgnoreCase(BusIdOf(candidate), pciBusId);
    });
    if (device == Devices().end())
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "no device is at \"%s\"", pciBusId);
    *NonNull(deviceId, "deviceId") = device->id;
  });
}

aclError aclrtGetDevicesTopo(uint32_t deviceId, uint32_t otherDeviceId, uint64_t* value) {
  return Call(__func__, [&] {
    DeviceAt(deviceId);
    DeviceAt(otherDeviceId);
    *NonNull(value, "value") = ACL_RT_DEVS_TOPOLOGY_HCCS;
  });
}

aclError aclrtDeviceGetHostAtomicCapabilities(uint32_t* capabilities,
                                              const aclrtAtomicOperation* operations,
                                              uint32_t count, int32_t deviceId) {
  return Call(__func__, [&] {
    DeviceAt(deviceId);
    ReportAtomics(capabilities, operations, count, /*between_devices=*/false);
  });
}

aclError aclrtDeviceGetP2PAtomicCapabilities(uint32_t* capabilities,
                                             const aclrtAtomicOperation* operations, uint32_t count,
                                             int32_t srcDeviceId, int32_t dstDeviceId) {
  return Call(__func__, [&] {
    CheckPair(srcDeviceId, dstDeviceId);
    ReportAtomics(capabilities, operations, count, /*between_devices=*/true);
  });
}

aclError aclrtDeviceGetBareTgid(int32_t* pid) {
  return Call(__func__, [&] { *NonNull(pid, "pid") = getpid(); });
}
