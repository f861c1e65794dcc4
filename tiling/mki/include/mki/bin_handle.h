// The device code of one kernel class.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/abi/machine.h"

namespace Mki {

class FOOTHILL_API BinHandle {
 public:
  // Either `function` or `image` is given. The pointers must outlive the handle.
  struct Code {
    const char* soc = "";            // As PlatformInfo::GetPlatformName spells it.
    const void* function = nullptr;  // A __global__ function that is linked into the program.
    std::vector<uint64_t> tiling_ids = {};  // Those that the function serves. None means all.
    // What `bisheng --aicore-only` wrote: one kernel, or several with names that end in `_<id>`.
    const uint8_t* image = nullptr;
    size_t image_bytes = 0;
  };

  void Add(const Code& code);

  // A function or its handle, for ACL's launches on the chip that the process reports. Null, with a
  // message for aclGetRecentErrMsg, if no code serves the id.
  const void* FunctionFor(uint64_t tiling_id) const;

  // The cores in a block, by the first entry for this chip. 0 if there is none.
  uint32_t GetCubeRatio() const;
  uint32_t GetVectorRatio() const;

  // The driver records neither of these, so a kernel class states its own.
  uint32_t GetKernelTilingSize() const { return 0; }
  const char* GetKernelCompileInfo() const { return ""; }

 private:
  struct Entry {
    Code code;
    mutable void* loaded = nullptr;  // An image's aclrtBinHandle.
  };

  static void* Load(const Entry& entry);
  const void* AnyFunction() const;

  std::vector<Entry> entries_;
};

}  // namespace Mki
