// What host code may ask about the chip, to tile for it.
#pragma once

#include <cstdint>

#include "foothill/platform/platform_infos.h"
#include "platform/soc_spec.h"
#include "runtime/abi/machine.h"

namespace platform_ascendc {

enum class CoreMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT, RESERVED };

enum class SocVersion {
  ASCEND910,
  ASCEND910B,
  ASCEND310P,
  ASCEND310B,
  ASCEND950,
  ASCEND910_55,
  ASCEND910_95 = ASCEND950,
  AS31XM1,
  ASCEND031,
  ASCEND035,
  ASCEND310,
  ASCEND610,
  ASCEND610Lite,
  ASCEND910_93,
  BS9SX1A,
  BS9SX2A,
  HI3796CV300CS,
  HI3796CV300ES,
  MC61AM21A,
  MC62,
  SD3403,
  KIRINX90,
  KIRIN9030,
  MC32DM11A,
  ASCEND350,
  RESERVED_VERSION = 99999,
};

enum class ReservedSize { RESERVED_SIZE_8K, RESERVED_SIZE_16K, RESERVED_SIZE_32K };

class FOOTHILL_API PlatformAscendC {
 public:
  // Null stands for the chip that the process reports.
  explicit PlatformAscendC(fe::PlatFormInfos* platformInfo);

  SocVersion GetSocVersion() const;
  NpuArch GetCurNpuArch() const;

  uint32_t GetCoreNum() const;  // The vector cores, unless the platform says otherwise.
  uint32_t GetCoreNumAic() const;
  uint32_t GetCoreNumAiv() const;
  uint32_t GetCoreNumVector() const;  // Those outside any AI core, of which these chips have none.

  // The blocks to launch so that `sliceNum` vector cores run. 0, with a message, if a mix kernel
  // would need more cube cores than `aicCoreNum`.
  uint32_t CalcTschNumBlocks(uint32_t sliceNum, uint32_t aicCoreNum, uint32_t aivCoreNum) const;
  uint32_t CalcTschBlockDim(uint32_t sliceNum, uint32_t aicCoreNum, uint32_t aivCoreNum) const;

  // In bytes, less what the vendor's library and ReserveLocalMemory keep.
  void GetCoreMemSize(const CoreMemType& memType, uint64_t& size) const;
  // In bytes for each cycle. Only L2 and HBM have one.
  void GetCoreMemBw(const CoreMemType& memType, uint64_t& bwSize) const;
  void ReserveLocalMemory(ReservedSize size);
  uint32_t GetVecRegLen() const;  // 0 on a chip that exposes no vector registers.

  uint32_t GetLibApiWorkSpaceSize() const;
  uint32_t GetResCubeGroupWorkSpaceSize() const;
  uint32_t GetResGroupBarrierWorkSpaceSize() const;

 private:
  fe::PlatFormInfos infos_;
  uint32_t reserved_ub_bytes_ = 0;
};

class FOOTHILL_API PlatformAscendCManager {
 public:
  // The first call that succeeds decides the chip. Null, with a message, for one that is not
  // modelled.
  static PlatformAscendC* GetInstance(const char* customSocVersion = nullptr);
};

}  // namespace platform_ascendc
