// CheckLocalMemoryIA: makes chosen accesses to a part of UB a fault.
#pragma once

#include "runtime/abi/watch.h"

namespace AscendC {

struct CheckLocalMemoryIAParam {
  CheckLocalMemoryIAParam() = default;
  CheckLocalMemoryIAParam(uint8_t slot, uint32_t start, uint32_t end, bool scalar_read,
                          bool scalar_write, bool vector_read, bool vector_write, bool copy_read,
                          bool copy_write, bool enable)
      : enableBit(slot),
        startAddr(start),
        endAddr(end),
        isScalarRead(scalar_read),
        isScalarWrite(scalar_write),
        isVectorRead(vector_read),
        isVectorWrite(vector_write),
        isMteRead(copy_read),
        isMteWrite(copy_write),
        isEnable(enable) {}

  uint8_t enableBit = 0;   // Which of the four watchpoints.
  uint32_t startAddr = 0;  // In blocks. The block at startAddr is not watched; that at endAddr is.
  uint32_t endAddr = 0;
  bool isScalarRead = false;
  bool isScalarWrite = false;
  bool isVectorRead = false;
  bool isVectorWrite = false;
  bool isMteRead = false;
  bool isMteWrite = false;
  bool isEnable = false;
  uint32_t reserved = 0;
};

inline void CheckLocalMemoryIA(const CheckLocalMemoryIAParam& params) {
  // The register has 16 bits for an address, which also drops the host's part of GetPhyAddr() / 32.
  const auto after = [](uint32_t block) {
    return ((block & 0xFFFF) + 1) * foothill::abi::kBlockBytes;
  };
  foothill::abi::SetWatchpoint(
      "CheckLocalMemoryIA", params.enableBit,
      params.isEnable ? foothill::abi::Watchpoint{after(params.startAddr),
                                                  after(params.endAddr),
                                                  {params.isScalarRead, params.isScalarWrite},
                                                  {params.isVectorRead, params.isVectorWrite},
                                                  {params.isMteRead, params.isMteWrite}}
                      : foothill::abi::Watchpoint{});
}

}  // namespace AscendC
