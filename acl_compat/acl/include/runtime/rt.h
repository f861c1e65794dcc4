// The calls of the layer below ACL that programs are known to use. Handles and return codes are
// ACL's own, so the two can be mixed.
#ifndef FOOTHILL_RUNTIME_RT_H_
#define FOOTHILL_RUNTIME_RT_H_

#include "../acl/error_codes/rt_error_codes.h"

#define RT_STREAM_PRIORITY_DEFAULT 0U

#define RT_DEV_BINARY_MAGIC_ELF 0x43554245U
#define RT_DEV_BINARY_MAGIC_ELF_AICUBE 0x41494343U
#define RT_DEV_BINARY_MAGIC_ELF_AIVEC 0x41415246U

FOOTHILL_ACL_BEGIN

typedef int32_t rtError_t;
typedef void* rtBinHandle;
typedef void* rtStream_t;
typedef struct tagRtSmCtrl rtSmDesc_t;

static const int32_t RT_ERROR_NONE = 0;

typedef struct tagRtDevBinary {
  uint32_t magic;
  uint32_t version;
  const void* data;
  uint64_t length;
} rtDevBinary_t;

typedef struct rtHostInputInfo {
  uint32_t addrOffset;
  uint32_t dataOffset;
} rtHostInputInfo_t;

typedef struct tagRtArgsEx {
  void* args;
  rtHostInputInfo_t* hostInputInfoPtr;
  uint32_t argsSize;
  uint32_t tilingAddrOffset;
  uint32_t tilingDataOffset;
  uint16_t hostInputInfoNum;
  uint8_t hasTiling;
  uint8_t isNoNeedH2DCopy;
  uint8_t reserved[4];
} rtArgsEx_t;

typedef struct tagRtTaskCfgInfo {
  uint8_t qos;
  uint8_t partId;
  uint8_t schemMode;
  bool d2dCrossFlag;
  uint32_t blockDimOffset;
  uint8_t dumpflag;
  uint8_t neverTimeout;
  uint8_t enableProfiling;
  uint8_t rev;
  uint32_t localMemorySize;
} rtTaskCfgInfo_t;

rtError_t rtDeviceReset(int32_t device);
rtError_t rtDeviceSynchronize(void);
rtError_t rtGetAiCoreCount(uint32_t* count);
rtError_t rtGetC2cCtrlAddr(uint64_t* address, uint32_t* bytes);
rtError_t rtGetDevice(int32_t* device);
rtError_t rtGetDeviceCount(int32_t* count);
rtError_t rtGetSocVersion(char* name, uint32_t capacity);
rtError_t rtSetDevice(int32_t device);

rtError_t rtStreamCreate(rtStream_t* stream, int32_t priority);
rtError_t rtStreamDestroy(rtStream_t stream);
rtError_t rtStreamSynchronize(rtStream_t stream);

rtError_t rtBinaryLoadWithoutTilingKey(const void* data, uint64_t bytes, rtBinHandle* binary);
rtError_t rtDevBinaryRegister(const rtDevBinary_t* image, void** binary);
rtError_t rtDevBinaryUnRegister(void* binary);
rtError_t rtRegisterAllKernel(const rtDevBinary_t* image, void** binary);

// Makes `stub`, which may be any address, stand for the kernel called `kernelName`.
rtError_t rtFunctionRegister(void* binary, const void* stub, const char* stubName,
                             const void* kernelName, uint32_t mode);
rtError_t rtKernelLaunch(const void* stub, uint32_t blocks, void* arguments, uint32_t bytes,
                         rtSmDesc_t* l2, rtStream_t stream);
rtError_t rtKernelLaunchWithFlagV2(const void* stub, uint32_t blocks, rtArgsEx_t* arguments,
                                   rtSmDesc_t* l2, rtStream_t stream, uint32_t flags,
                                   const rtTaskCfgInfo_t* config);
// Launches the kernel whose name ends in `_<tilingKey>`, or else the binary's only kernel.
rtError_t rtKernelLaunchWithHandleV2(void* binary, uint64_t tilingKey, uint32_t blocks,
                                     rtArgsEx_t* arguments, rtSmDesc_t* l2, rtStream_t stream,
                                     const rtTaskCfgInfo_t* config);

// These return ACL_ERROR_RT_FEATURE_NOT_SUPPORT.
rtError_t rtGetDevResAddress(void* resource, void* address);
rtError_t rtIpcCloseMemory(const void* pointer);
rtError_t rtIpcDestroyMemoryName(const char* name);
rtError_t rtIpcOpenMemory(void** pointer, const char* name);
rtError_t rtIpcSetMemoryName(const void* pointer, uint64_t bytes, char* name, uint32_t capacity);
rtError_t rtSetIpcMemPid(const char* name, int32_t processes[], int32_t count);

FOOTHILL_ACL_END

#endif  // FOOTHILL_RUNTIME_RT_H_
