#pragma once

#include <memory>

#include "acl_compat/acl/call.h"
#include "runtime/memory/blocks.h"

namespace foothill::acl {

// Device memory that is freed with its last owner.
using DeviceBuffer = std::shared_ptr<std::byte>;

inline DeviceBuffer MakeDeviceBuffer(uint64_t bytes, int device) {
  void* block = memory::Allocate(bytes, -bytes % 32 + 32, memory::Location::kDevice, device);
  if (block == nullptr) {
    Refuse(ACL_ERROR_RT_MEMORY_ALLOCATION, "out of memory: device %d cannot give %d bytes", device,
           bytes);
  }
  return {static_cast<std::byte*>(block),
          [](void* owned) { memory::Free(owned, memory::Location::kDevice); }};
}

}  // namespace foothill::acl
