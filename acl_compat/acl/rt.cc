// The rt* calls, as other names for ACL's.
#include "runtime/rt.h"

#include "acl_compat/acl/kernels/calls.h"
#include "acl_compat/acl/text.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

// By the address that rtFunctionRegister gave them. Under Lock::kInterface.
std::map<const void*, aclrtFuncHandle>& Stubs() {
  static auto& stubs = *new std::map<const void*, aclrtFuncHandle>;
  return stubs;
}

FunctionPtr FunctionOfStub(const void* stub) {
  auto lock = Hold(Lock::kInterface);
  const auto entry = Stubs().find(stub);
  const void* function = entry != Stubs().end() ? entry->second : stub;
  lock.unlock();
  return GetFunction(function);
}

void LaunchFunction(const Function& function, uint64_t tiling_key, uint32_t blocks,
                    const rtArgsEx_t* arguments, const rtTaskCfgInfo_t* config, rtStream_t stream) {
  std::vector<aclrtLaunchKernelAttr> attributes;
  if (config != nullptr) {
    attributes = {
        {ACL_RT_LAUNCH_KERNEL_ATTR_DYN_UBUF_SIZE, {.dynUBufSize = config->localMemorySize}},
        {ACL_RT_LAUNCH_KERNEL_ATTR_BLOCKDIM_OFFSET, {.blockDimOffset = config->blockDimOffset}}};
    if (config->neverTimeout != 0)
      attributes.push_back({ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT, {.timeout = 0}});
  }
  const aclrtLaunchKernelCfg settings{attributes.data(), attributes.size()};
  KernelCall call = MakeCall(function.handle, blocks, &settings);
  call.tiling_key = tiling_key;
  if (NonNull(arguments, "the arguments")->isNoNeedH2DCopy != 0) {
    return SubmitCall(
        stream, std::make_shared<IndirectCallTask>(call, arguments->args, arguments->argsSize));
  }
  std::vector<aclrtPlaceHolderInfo> placeholders;
  if (arguments->hasTiling != 0)
    placeholders.push_back({arguments->tilingAddrOffset, arguments->tilingDataOffset});
  for (uint16_t i = 0; i < arguments->hostInputInfoNum; ++i) {
    const rtHostInputInfo_t& input = NonNull(arguments->hostInputInfoPtr, "hostInputInfoPtr")[i];
    placeholders.push_back({input.addrOffset, input.dataOffset});
  }
  SubmitCall(stream, MakeCallTask(call, arguments->args, arguments->argsSize, placeholders));
}

// Without ACL's layer in front, every bad argument has the runtime's code.
rtError_t Rt(aclError error) {
  return error == ACL_ERROR_INVALID_PARAM ? ACL_ERROR_RT_PARAM_INVALID : error;
}

rtError_t NeedsProcesses(const char* function) {
  return RecordError(function, ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                     "not supported: needs several processes");
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

rtError_t rtSetDevice(int32_t device) { return Rt(aclrtSetDevice(device)); }
rtError_t rtGetDevice(int32_t* device) { return Rt(aclrtGetDevice(device)); }
rtError_t rtDeviceReset(int32_t device) { return Rt(aclrtResetDevice(device)); }
rtError_t rtDeviceSynchronize() { return Rt(aclrtSynchronizeDevice()); }
rtError_t rtStreamDestroy(rtStream_t stream) { return Rt(aclrtDestroyStream(stream)); }
rtError_t rtStreamSynchronize(rtStream_t stream) { return Rt(aclrtSynchronizeStream(stream)); }
rtError_t rtDevBinaryUnRegister(void* binary) { return Rt(aclrtBinaryUnLoad(binary)); }

rtError_t rtGetDeviceCount(int32_t* count) {
  return Rt(aclrtGetDeviceCount(reinterpret_cast<uint32_t*>(count)));
}

rtError_t rtStreamCreate(rtStream_t* stream, int32_t priority) {
  return Rt(aclrtCreateStreamWithConfig(stream, std::max(priority, 0), 0));
}

rtError_t rtGetAiCoreCount(uint32_t* count) {
  return Rt(
      Call(__func__, [&] { *NonNull(count, "count") = foothill::abi::ReportedChip().cube_cores; }));
}

rtError_t rtGetSocVersion(char* name, uint32_t capacity) {
  return Rt(Call(__func__, [&] { WriteText(foothill::abi::ReportedChip().name, name, capacity); }));
}

rtError_t rtGetC2cCtrlAddr(uint64_t* address, uint32_t* bytes) {
  void* area = nullptr;
  if (const aclError error = aclrtGetHardwareSyncAddr(&area)) return error;
  return Rt(Call(__func__, [&] {
    *NonNull(address, "address") = reinterpret_cast<uint64_t>(area);
    *NonNull(bytes, "bytes") = kSyncAreaBytes;
  }));
}

rtError_t rtBinaryLoadWithoutTilingKey(const void* data, uint64_t bytes, rtBinHandle* binary) {
  return Rt(aclrtBinaryLoadFromData(data, bytes, nullptr, binary));
}

rtError_t rtDevBinaryRegister(const rtDevBinary_t* image, void** binary) {
  if (image == nullptr) return RecordError(__func__, ACL_ERROR_RT_PARAM_INVALID, "image is null");
  aclrtBinaryLoadOption magic{ACL_RT_BINARY_LOAD_OPT_MAGIC, {.magic = image->magic}};
  const aclrtBinaryLoadOptions options{&magic, 1};
  return Rt(aclrtBinaryLoadFromData(image->data, image->length, &options, binary));
}

rtError_t rtRegisterAllKernel(const rtDevBinary_t* image, void** binary) {
  return rtDevBinaryRegister(image, binary);
}

rtError_t rtFunctionRegister(void* binary, const void* stub, const char*, const void* kernelName,
                             uint32_t) {
  aclrtFuncHandle function = nullptr;
  if (const aclError error =
          aclrtBinaryGetFunction(binary, static_cast<const char*>(kernelName), &function)) {
    return Rt(error);
  }
  return Rt(Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    Stubs()[NonNull(stub, "stub")] = function;
  }));
}

rtError_t rtKernelLaunch(const void* stub, uint32_t blocks, void* arguments, uint32_t bytes,
                         rtSmDesc_t*, rtStream_t stream) {
  return Rt(Call(__func__, [&] {
    SubmitCall(stream, MakeCallTask({FunctionOfStub(stub), blocks}, arguments, bytes));
  }));
}

// The flags ask only for dumps and fusion, which change no result.
rtError_t rtKernelLaunchWithFlagV2(const void* stub, uint32_t blocks, rtArgsEx_t* arguments,
                                   rtSmDesc_t*, rtStream_t stream, uint32_t,
                                   const rtTaskCfgInfo_t* config) {
  return Rt(Call(__func__, [&] {
    LaunchFunction(*FunctionOfStub(stub), 0, blocks, arguments, config, stream);
  }));
}

rtError_t rtKernelLaunchWithHandleV2(void* binary, uint64_t tilingKey, uint32_t blocks,
                                     rtArgsEx_t* arguments, rtSmDesc_t*, rtStream_t stream,
                                     const rtTaskCfgInfo_t* config) {
  return Rt(Call(__func__, [&] {
    LaunchFunction(*FunctionByKey(kBinaries.Get(binary), tilingKey), tilingKey, blocks, arguments,
                   config, stream);
  }));
}

rtError_t rtGetDevResAddress(void*, void*) {
  return RecordError(__func__, ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                     "not supported: hardware registers are not modelled");
}

rtError_t rtIpcCloseMemory(const void*) { return NeedsProcesses(__func__); }
rtError_t rtIpcDestroyMemoryName(const char*) { return NeedsProcesses(__func__); }
rtError_t rtIpcOpenMemory(void**, const char*) { return NeedsProcesses(__func__); }
rtError_t rtIpcSetMemoryName(const void*, uint64_t, char*, uint32_t) {
  return NeedsProcesses(__func__);
}
rtError_t rtSetIpcMemPid(const char*, int32_t[], int32_t) { return NeedsProcesses(__func__); }
