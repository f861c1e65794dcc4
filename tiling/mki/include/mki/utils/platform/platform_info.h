// The chip that the process reports. Sizes are in bytes.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/abi/machine.h"

namespace Mki {

enum class PlatformType {
  ASCEND_310P,
  ASCEND_910A,
  ASCEND_910B,
  ASCEND_310B,
  ASCEND_950,
  PLATFORM_INVALID
};

enum class CoreType : int { CORE_TYPE_VECTOR, CORE_TYPE_CUBE };

class PlatformInfo {
 public:
  static PlatformInfo& Instance() {
    static PlatformInfo instance;
    return instance;
  }

  PlatformType GetPlatformType() const {
    return IsDav2201() ? PlatformType::ASCEND_910B : PlatformType::ASCEND_950;
  }
  std::string GetPlatformName() const { return IsDav2201() ? "ascend910b" : "ascend950"; }

  uint32_t GetCoreNum(CoreType type) const {
    return type == CoreType::CORE_TYPE_CUBE ? Chip().cube_cores : Chip().vector_cores;
  }

  uint64_t GetL2Size() const { return uint64_t{Chip().l2_mebibytes} << 20; }
  uint64_t GetL1Size() const { return Chip().BytesOf(Space::kL1); }
  uint64_t GetL0ASize() const { return Chip().BytesOf(Space::kL0A); }
  uint64_t GetL0BSize() const { return Chip().BytesOf(Space::kL0B); }
  uint64_t GetL0CSize() const { return Chip().BytesOf(Space::kL0C); }
  uint64_t GetUbSize() const { return Chip().BytesOf(Space::kUb); }

  // Whether the fixpipe reaches global memory.
  bool SupportL0c2out() const { return true; }

 private:
  using Space = foothill::abi::Space;

  static const foothill::abi::Chip& Chip() { return foothill::abi::ReportedChip(); }
  static bool IsDav2201() { return Chip().arch == foothill::abi::Arch::kDav2201; }
};

}  // namespace Mki
