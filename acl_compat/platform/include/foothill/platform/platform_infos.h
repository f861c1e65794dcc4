// The description of a chip that tiling functions get: sections of named values, as text. It starts
// as that of a modelled chip, and a test may set any part of it.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "runtime/abi/machine.h"

namespace fe {

enum class LocalMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, RESERVED };

class FOOTHILL_API PlatFormInfos {
 public:
  PlatFormInfos() : PlatFormInfos(foothill::abi::ReportedChip()) {}
  explicit PlatFormInfos(const foothill::abi::Chip& chip) : chip_(&chip) {}
  // The chip on which kernels built for `arch` run.
  explicit PlatFormInfos(foothill::abi::Arch arch);

  const foothill::abi::Chip& chip() const { return *chip_; }

  // Starts again from the chip of that name. False if it is not modelled.
  bool SetChip(const char* name);
  void SetVectorCoreNum(uint32_t cores);
  void SetUbSize(uint64_t bytes);

  // Forgets what was set.
  bool Init() {
    *this = PlatFormInfos(*chip_);
    return true;
  }

  // Replaces a whole section.
  void SetPlatformRes(const std::string& label, const std::map<std::string, std::string>& values) {
    Clear(label.c_str());
    for (const auto& [key, value] : values) Set(label.c_str(), key.c_str(), value.c_str());
  }

  bool GetPlatformRes(const std::string& label, const std::string& key, std::string& value) const {
    const char* found = Find(label.c_str(), key.c_str());
    if (found != nullptr) value = found;
    return found != nullptr;
  }

  bool GetPlatformRes(const std::string& label, std::map<std::string, std::string>& values) const {
    const std::vector<const char*> keys = KeysOf(label.c_str());
    values.clear();
    for (const char* key : keys) values[key] = Find(label.c_str(), key);
    return !keys.empty();
  }

  template <class... Arguments>
  bool GetPlatformResWithLock(const std::string& label, Arguments&&... arguments) const {
    return GetPlatformRes(label, arguments...);
  }

  void SetPlatformResWithLock(const std::string& label,
                              const std::map<std::string, std::string>& values) {
    SetPlatformRes(label, values);
  }

  // The vector cores, unless one of the setters below has been called.
  uint32_t GetCoreNum() const { return core_num_ != 0 ? core_num_ : CountCores(true); }
  uint32_t GetCoreNumWithLock() const { return GetCoreNum(); }
  uint32_t GetCoreNumByType(const std::string& type) const {
    return CountCores(type == "VectorCore" || type == "MIX_AIV");
  }
  void SetCoreNum(uint32_t cores) { core_num_ = cores; }
  void SetCoreNumByCoreType(const std::string& type) { core_num_ = GetCoreNumByType(type); }

  // 0 for a memory that has no such figure.
  void GetLocalMemSize(const LocalMemType& type, uint64_t& bytes) const;
  void GetLocalMemBw(const LocalMemType& type, uint64_t& bytes_per_cycle) const;

  // The chip's own value stands in for one that a replaced section lacks. Empty, or 0, if neither
  // has it.
  const char* Text(const char* label, const char* key) const;
  uint64_t Number(const char* label, const char* key) const;

 private:
  struct Sections;

  const Sections& sections() const;
  const char* Find(const char* label, const char* key) const;
  std::vector<const char*> KeysOf(const char* label) const;
  Sections& Edit();
  void Clear(const char* label);
  void Set(const char* label, const char* key, const char* value);
  uint32_t CountCores(bool vector) const;

  const foothill::abi::Chip* chip_;
  std::shared_ptr<Sections> edited_;  // Null while all is the chip's. Copied on write.
  uint32_t core_num_ = 0;
};

}  // namespace fe
