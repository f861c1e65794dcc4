#include "acl_compat/acl/kernels/calls.h"

#include <algorithm>
#include <cstring>

#include "acl_compat/acl/operands.h"
#include "runtime/base/locks.h"
#include "runtime/stream/transfer.h"

namespace foothill::acl {
namespace {

constexpr int64_t kMostArgumentBytes = int64_t{16} << 20;
// About 30 years, and far from what overflows a clock.
constexpr uint64_t kMostMicroseconds = 1'000'000'000'000'000;

const aclrtLaunchKernelAttrValue* Find(const KernelCall& call, aclrtLaunchKernelAttrId id) {
  const auto found = std::ranges::find(call.attributes, id, &aclrtLaunchKernelAttr::id);
  return found == call.attributes.end() ? nullptr : &found->value;
}

// Scheduling, prefetching, dumps and profiling are hints, which change no result.
void CheckAttribute(const aclrtLaunchKernelAttr& attribute) {
  const aclrtLaunchKernelAttrValue& value = attribute.value;
  switch (attribute.id) {
    case ACL_RT_LAUNCH_KERNEL_ATTR_SCHEM_MODE:
      return CheckRange("schemMode", value.schemMode, 0, 1);
    case ACL_RT_LAUNCH_KERNEL_ATTR_ENGINE_TYPE:
      return CheckRange("engineType", value.engineType, ACL_RT_ENGINE_TYPE_AIC,
                        ACL_RT_ENGINE_TYPE_AIV);
    case ACL_RT_LAUNCH_KERNEL_ATTR_BLOCKDIM_OFFSET:
      return CheckRange("blockDimOffset", value.blockDimOffset, 0, 0,
                        ACL_ERROR_RT_FEATURE_NOT_SUPPORT);
    case ACL_RT_LAUNCH_KERNEL_ATTR_BLOCK_TASK_PREFETCH:
      return CheckRange("isBlockTaskPrefetch", value.isBlockTaskPrefetch, 0, 1);
    case ACL_RT_LAUNCH_KERNEL_ATTR_DATA_DUMP:
      return CheckRange("isDataDump", value.isDataDump, 0, 1);
    case ACL_RT_LAUNCH_KERNEL_ATTR_ENABLE_PROFILING:
      return CheckRange("enableProfiling", value.enableProfiling, 0, 1);
    case ACL_RT_LAUNCH_KERNEL_ATTR_DYN_UBUF_SIZE:
    case ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT:
    case ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT_US:
      return;
  }
  Refuse(ACL_ERROR_RT_PARAM_INVALID, "%d is not an attribute of a launch", attribute.id);
}

stream::Clock::duration TimeLimit(const KernelCall& call) {
  const auto* coarse = Find(call, ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT);
  const auto* fine = Find(call, ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT_US);
  if (coarse == nullptr && fine == nullptr) return KernelTimeLimit();
  if (coarse != nullptr && fine != nullptr) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "a launch takes timeout or timeoutUs, not both");
  }
  const uint64_t microseconds =
      coarse != nullptr ? coarse->timeout * uint64_t{1'000'000}
                        : uint64_t{fine->timeoutUs.timeoutHigh} << 32 | fine->timeoutUs.timeoutLow;
  if (microseconds == 0 || microseconds > kMostMicroseconds) return stream::kForever;
  return std::chrono::microseconds(microseconds);
}

// Sizes are checked without the padding after the last parameter, which hosts may leave out.
abi::LaunchRequest RequestFor(const KernelCall& call, const void* arguments, size_t bytes) {
  const KernelCode& code = *call.function->code;
  const size_t needed =
      code.parameters.empty() ? 0 : code.parameters.back().offset + code.parameters.back().bytes;
  CheckRange("argsSize", bytes, 0, kMostArgumentBytes);
  if (bytes < needed) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "kernel %s takes %d bytes of arguments, and was given %d",
           code.name, needed, bytes);
  }
  abi::LaunchRequest request;
  request.kernel = call.function->Describe();
  request.blocks = call.blocks;
  if (const auto* ub = Find(call, ACL_RT_LAUNCH_KERNEL_ATTR_DYN_UBUF_SIZE)) {
    request.dynamic_ub_bytes = ub->dynUBufSize;
  }
  request.arguments = arguments;
  request.argument_bytes = bytes;
  request.tiling_key = call.tiling_key;
  CheckLaunch(request);
  return request;
}

}  // namespace

KernelCall MakeCall(const void* function, uint32_t blocks, const aclrtLaunchKernelCfg* config) {
  KernelCall call{GetFunction(function), blocks};
  if (config != nullptr && config->numAttrs > 0) {
    for (const auto& attribute : std::span(NonNull(config->attrs, "attrs"), config->numAttrs)) {
      CheckAttribute(attribute);
      call.attributes.push_back(attribute);
    }
  }
  return call;
}

IndirectCallTask::IndirectCallTask(KernelCall call, const void* arguments, size_t bytes)
    : call_(std::move(call)),
      request_(RequestFor(call_, arguments, bytes)),
      limit_(TimeLimit(call_)) {
  if (bytes > 0) DeviceOperand("argsData", arguments, bytes);
}

bool IndirectCallTask::Run(stream::Execution& execution) const {
  const size_t bytes = request_.argument_bytes;
  if (bytes > 0 && !CheckOperand(execution, request_.arguments, bytes)) return true;
  const stream::TaskPtr kernel = std::make_shared<CallTask>(call_, request_, limit_);
  return execution.ContinueWith({&kernel, 1});
}

std::shared_ptr<CallTask> MakeCallTask(KernelCall call, const void* arguments, size_t bytes,
                                       std::span<const aclrtPlaceHolderInfo> placeholders) {
  abi::LaunchRequest request = RequestFor(call, arguments, bytes);
  const stream::Clock::duration limit = TimeLimit(call);
  for (const auto& [address_offset, data_offset] : placeholders) {
    CheckRange("a placeholder's addrOffset", address_offset, 0, static_cast<int64_t>(bytes) - 8);
    CheckRange("a placeholder's dataOffset", data_offset, 0, static_cast<int64_t>(bytes) - 1);
  }
  DeviceBuffer data;
  if (!placeholders.empty()) {
    data = MakeDeviceBuffer(bytes, CurrentContext()->device.id);
    request.arguments = std::memcpy(data.get(), arguments, bytes);
    for (const auto& [address_offset, data_offset] : placeholders) {
      const void* address = data.get() + data_offset;
      std::memcpy(data.get() + address_offset, &address, sizeof(address));
    }
  }
  return std::make_shared<CallTask>(std::move(call), request, limit, std::move(data));
}

const abi::LaunchRequest* RequestOf(const stream::Task* task) {
  if (const auto* direct = dynamic_cast<const stream::KernelTask*>(task)) return &direct->request();
  const auto* indirect = dynamic_cast<const IndirectCallTask*>(task);
  return indirect != nullptr ? &indirect->request() : nullptr;
}

const KernelCall* CallOf(const stream::Task* task) {
  if (const auto* direct = dynamic_cast<const CallTask*>(task)) return &direct->call();
  const auto* indirect = dynamic_cast<const IndirectCallTask*>(task);
  return indirect != nullptr ? &indirect->call() : nullptr;
}

FunctionPtr FunctionOf(const stream::Task* task) {
  if (const KernelCall* call = CallOf(task)) return call->function;
  const abi::LaunchRequest* request = RequestOf(task);
  return request != nullptr ? FunctionAt(request->kernel.function) : nullptr;
}

}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtLaunchKernel(aclrtFuncHandle funcHandle, uint32_t numBlocks, const void* argsData,
                           size_t argsSize, aclrtStream stream) {
  return Call(__func__, [&] {
    SubmitCall(stream, std::make_shared<IndirectCallTask>(MakeCall(funcHandle, numBlocks, nullptr),
                                                          argsData, argsSize));
  });
}

aclError aclrtLaunchKernelV2(aclrtFuncHandle funcHandle, uint32_t numBlocks, const void* argsData,
                             size_t argsSize, aclrtLaunchKernelCfg* cfg, aclrtStream stream) {
  return Call(__func__, [&] {
    SubmitCall(stream, std::make_shared<IndirectCallTask>(MakeCall(funcHandle, numBlocks, cfg),
                                                          argsData, argsSize));
  });
}

aclError aclrtLaunchKernelWithHostArgs(aclrtFuncHandle funcHandle, uint32_t numBlocks,
                                       aclrtStream stream, aclrtLaunchKernelCfg* cfg,
                                       void* hostArgs, size_t argsSize,
                                       aclrtPlaceHolderInfo* placeHolderArray,
                                       size_t placeHolderNum) {
  return Call(__func__, [&] {
    if (placeHolderNum > 0) NonNull(placeHolderArray, "placeHolderArray");
    SubmitCall(stream, MakeCallTask(MakeCall(funcHandle, numBlocks, cfg), hostArgs, argsSize,
                                    {placeHolderArray, placeHolderNum}));
  });
}

aclError aclrtLaunchKernelWithArgsArray(void* func, uint32_t numBlocks, aclrtStream stream,
                                        aclrtLaunchKernelCfg* cfg, void** args) {
  return Call(__func__, [&] {
    const KernelCall call = MakeCall(func, numBlocks, cfg);
    const KernelCode& code = *call.function->code;
    std::vector<std::byte> packed(code.argument_bytes);
    for (size_t i = 0; i < code.parameters.size(); ++i) {
      std::memcpy(&packed[code.parameters[i].offset],
                  NonNull(NonNull(args, "args")[i], "an entry of args"), code.parameters[i].bytes);
    }
    SubmitCall(stream, MakeCallTask(call, packed.data(), packed.size()));
  });
}

// Cores synchronise through the runtime, so kernels only pass this address on.
aclError aclrtGetHardwareSyncAddr(void** addr) {
  return Call(__func__, [&] {
    NonNull(addr, "addr");
    const int device = CurrentContext()->device.id;
    static auto& areas = *new std::map<int, DeviceBuffer>;
    const auto lock = Hold(Lock::kInterface);
    DeviceBuffer& area = areas[device];
    if (area == nullptr) area = MakeDeviceBuffer(kSyncAreaBytes, device);
    *addr = area.get();
  });
}
