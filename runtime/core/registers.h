// The values of a core's special registers.
#pragma once

#include <array>

#include "runtime/abi/registers.h"

namespace foothill {

class Registers {
 public:
  void StartBlock(abi::Arch arch) {
    values_ = {};
    (*this)[abi::Register::kMaskLow] = (*this)[abi::Register::kMaskHigh] = UINT64_MAX;
    (*this)[abi::Register::kControl] = abi::InitialControl(arch);
    (*this)[abi::Register::kAtomicType] = static_cast<uint64_t>(abi::Type::kF32);
    (*this)[abi::Register::kCopyPadding] = UINT64_MAX;  // Poison: the device leaves it undefined.
    (*this)[abi::Register::kLoadRepeat] = abi::kInitialLoadRepeat;
  }

  uint64_t& operator[](abi::Register name) { return values_[static_cast<int>(name)]; }
  uint64_t operator[](abi::Register name) const { return values_[static_cast<int>(name)]; }

 private:
  std::array<uint64_t, abi::kRegisterCount> values_;
};

}  // namespace foothill
