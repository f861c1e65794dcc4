// The devices that the process can see.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <span>
#include <vector>

#include "acl_compat/acl/handles.h"

namespace foothill::acl {

// The small numbers that name one device's streams, events or notifies.
class IdPool {
 public:
  IdPool(const char* plural, uint32_t limit, aclError exhausted)
      : plural_(plural), limit_(limit), exhausted_(exhausted) {}

  // Refuses at the limit.
  uint32_t Take();
  void Return(uint32_t id) { returned_.push_back(id); }
  uint32_t available() const { return limit_ - next_ + returned_.size(); }

 private:
  const char* plural_;
  uint32_t limit_;
  aclError exhausted_;
  uint32_t next_ = 0;
  std::vector<uint32_t> returned_;
};

// By aclrtDevResLimitType; empty where the user has set none.
using CoreLimits = std::array<std::optional<uint32_t>, 2>;

struct Device {
  Device(int id, int logical_id);

  const int id;          // As the user counts.
  const int logical_id;  // As ASCEND_RT_VISIBLE_DEVICES counts.
  void* const default_context = NewHandle();

  // Under Lock::kInterface.
  int references = 0;  // To the default context, which exists while there are any.
  IdPool stream_ids;
  IdPool event_ids;
  IdPool notify_ids;
  std::bitset<64> peers;
  CoreLimits core_limits;
  bool saturates = false;
  bool overflow_unknown = false;  // A kernel has run with overflow detection on.
};

// Refuses if ASCEND_RT_VISIBLE_DEVICES leaves none.
std::span<Device> Devices();

// Refuses an id that names no device.
Device& DeviceAt(int64_t id);

}  // namespace foothill::acl
