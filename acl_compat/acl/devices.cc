#include "acl_compat/acl/devices.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>

#include "acl_compat/acl/contexts.h"
#include "runtime/base/locks.h"
#include "runtime/base/settings.h"

namespace foothill::acl {
namespace {

constexpr char kVisibleDevices[] = "ASCEND_RT_VISIBLE_DEVICES";

// The list ends at its first entry that is no device. One out of order makes it void.
std::vector<int> VisibleIds() {
  const int count = GetSettings().devices;
  std::vector<int> ids;
  const char* next = std::getenv(kVisibleDevices);
  if (next == nullptr) {
    for (int id = 0; id < count; ++id) ids.push_back(id);
    return ids;
  }
  for (const char* end = next + std::strlen(next);; ++next) {
    int id = -1;
    next = std::from_chars(next, end, id).ptr;
    if (id < 0 || id >= count) return ids;
    if (!ids.empty() && id <= ids.back()) return {};
    ids.push_back(id);
    if (*next != ',') return ids;
  }
}

Device& PeerOf(const Device& device, int32_t peer) {
  if (peer == device.id) Refuse(ACL_ERROR_INVALID_PARAM, "device %d cannot be its own peer", peer);
  return DeviceAt(peer);
}

void SetPeerAccess(int32_t peer, bool enabled) {
  Device& device = CurrentContext()->device;
  const int id = PeerOf(device, peer).id;
  const auto lock = Hold(Lock::kInterface);
  device.peers[id] = enabled;
}

// Logical and physical ids are the same, as they are outside a container.
aclError ToLogicalId(const char* function, int32_t id, int32_t* result) {
  return Call(function, [&] { *NonNull(result, "the result") = DeviceAt(id).logical_id; });
}

aclError ToUserId(const char* function, int32_t id, int32_t* result) {
  return Call(function, [&] {
    const auto device = std::ranges::find(Devices(), id, &Device::logical_id);
    if (device == Devices().end()) {
      Refuse(ACL_ERROR_RT_INVALID_DEVICEID, "device %d is not visible to this process", id);
    }
    *NonNull(result, "the result") = device->id;
  });
}

}  // namespace

uint32_t IdPool::Take() {
  if (available() == 0) Refuse(exhausted_, "the device's %d %s are all in use", limit_, plural_);
  if (returned_.empty()) return next_++;
  const uint32_t id = returned_.back();
  returned_.pop_back();
  return id;
}

Device::Device(int id, int logical_id)
    : id(id),
      logical_id(logical_id),
      stream_ids("streams", 1984, ACL_ERROR_RT_NO_STREAM_RESOURCE),
      event_ids("events", 65536, ACL_ERROR_RT_NO_EVENT_RESOURCE),
      notify_ids("notifies", abi::ReportedChip().arch == abi::Arch::kDav2201 ? 8192 : 65535,
                 ACL_ERROR_RT_NO_NOTIFY_RESOURCE) {}

std::span<Device> Devices() {
  static std::vector<Device>& devices = *[] {
    auto* devices = new std::vector<Device>;
    for (const int id : VisibleIds()) devices->emplace_back(devices->size(), id);
    return devices;
  }();
  if (devices.empty()) {
    Refuse(ACL_ERROR_RT_NO_DEVICE,
           "%s leaves no device; it accepts ascending ids below %d (FOOTHILL_DEVICES)",
           kVisibleDevices, GetSettings().devices);
  }
  return devices;
}

Device& DeviceAt(int64_t id) {
  const std::span<Device> devices = Devices();
  CheckRange("the device id", id, 0, std::ssize(devices) - 1, ACL_ERROR_RT_INVALID_DEVICEID);
  return devices[id];
}

}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtGetDeviceCount(uint32_t* count) {
  return Call(__func__, [&] {
    *NonNull(count, "count") = 0;
    *count = Devices().size();
  });
}

aclError aclrtGetDevice(int32_t* deviceId) {
  return Call(__func__, [&] {
    NonNull(deviceId, "deviceId");
    *deviceId = CurrentContext()->device.id;
  });
}

aclError aclrtGetRunMode(aclrtRunMode* runMode) {
  return Call(__func__, [&] { *NonNull(runMode, "runMode") = ACL_HOST; });
}

// The modelled chips have one task scheduler, which serves both kinds of core.
aclError aclrtSetTsDevice(aclrtTsId tsId) {
  return Call(__func__, [&] {
    CheckRange("tsId", tsId, ACL_TS_ID_AICORE, ACL_TS_ID_AIVECTOR, ACL_ERROR_INVALID_PARAM);
  });
}

aclError aclrtQueryDeviceStatus(int32_t deviceId, aclrtDeviceStatus* deviceStatus) {
  return Call(__func__, [&] {
    DeviceAt(deviceId);
    *NonNull(deviceStatus, "deviceStatus") = ACL_RT_DEVICE_STATUS_NORMAL;
  });
}

aclError aclrtDeviceCanAccessPeer(int32_t* canAccessPeer, int32_t deviceId, int32_t peerDeviceId) {
  return Call(__func__, [&] {
    PeerOf(DeviceAt(deviceId), peerDeviceId);
    *NonNull(canAccessPeer, "canAccessPeer") = 1;
  });
}

aclError aclrtDeviceEnablePeerAccess(int32_t peerDeviceId, uint32_t flags) {
  return Call(__func__, [&] {
    CheckRange("flags", flags, 0, 0, ACL_ERROR_FEATURE_UNSUPPORTED);
    SetPeerAccess(peerDeviceId, true);
  });
}

aclError aclrtDeviceDisablePeerAccess(int32_t peerDeviceId) {
  return Call(__func__, [&] { SetPeerAccess(peerDeviceId, false); });
}

aclError aclrtDevicePeerAccessStatus(int32_t deviceId, int32_t peerDeviceId, int32_t* status) {
  return Call(__func__, [&] {
    CheckRange("deviceId", deviceId, 0, std::ssize(Devices()) - 1);
    CheckRange("peerDeviceId", peerDeviceId, 0, std::ssize(Devices()) - 1);
    const auto lock = Hold(Lock::kInterface);
    *NonNull(status, "status") = Devices()[deviceId].peers[peerDeviceId];
  });
}

aclError aclrtGetLogicDevIdByUserDevId(int32_t userDevid, int32_t* logicDevId) {
  return ToLogicalId(__func__, userDevid, logicDevId);
}

aclError aclrtGetUserDevIdByLogicDevId(int32_t logicDevId, int32_t* userDevid) {
  return ToUserId(__func__, logicDevId, userDevid);
}

aclError aclrtGetPhyDevIdByUserDevId(int32_t userDevId, int32_t* phyDevId) {
  return ToLogicalId(__func__, userDevId, phyDevId);
}

aclError aclrtGetUserDevIdByPhyDevId(int32_t phyDevId, int32_t* userDevId) {
  return ToUserId(__func__, phyDevId, userDevId);
}

// Despite their names, these two deal in user ids.
aclError aclrtGetPhyDevIdByLogicDevId(int32_t logicDevId, int32_t* phyDevId) {
  return ToLogicalId(__func__, logicDevId, phyDevId);
}

aclError aclrtGetLogicDevIdByPhyDevId(int32_t phyDevId, int32_t* logicDevId) {
  return ToUserId(__func__, phyDevId, logicDevId);
}
