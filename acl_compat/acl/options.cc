// Settings of the process, devices and contexts, most of which operators read and kernels ignore.
#include <algorithm>
#include <cstring>

#include "acl_compat/acl/operands.h"
#include "acl_compat/acl/streams.h"
#include "runtime/abi/machine.h"
#include "runtime/base/locks.h"
#include "runtime/stream/transfer.h"

namespace foothill::acl {
namespace {

constexpr uint64_t kKiB = 1024;
constexpr uint64_t kOverflowStatusBytes = 64;
constexpr uint64_t kOverflowFlagsBytes = 512;

// Under Lock::kInterface.
constinit SystemOptions process_options;
constinit uint64_t stack_bytes = 32 * kKiB;
constinit uint64_t printf_bytes = 32 * kKiB;

thread_local aclrtStream limiting_stream = nullptr;

void CheckOption(aclSysParamOpt option, aclSysParamOpt last) {
  CheckRange("opt", option, ACL_OPT_DETERMINISTIC, last, ACL_ERROR_INVALID_PARAM);
}

void SetOption(SystemOptions& options, aclSysParamOpt option, int64_t value) {
  CheckRange("value", value, 0, option == ACL_OPT_DETERMINISTIC ? 3 : 1);
  const auto lock = Hold(Lock::kInterface);
  options[option] = value;
}

uint32_t CoresOf(aclrtDevResLimitType type) {
  CheckRange("type", type, ACL_RT_DEV_RES_CUBE_CORE, ACL_RT_DEV_RES_VECTOR_CORE);
  const abi::Chip& chip = abi::ReportedChip();
  return type == ACL_RT_DEV_RES_CUBE_CORE ? chip.cube_cores : chip.vector_cores;
}

// The stream's limit comes before the device's, and that before the chip's.
uint32_t CoreLimit(const Device& device, const Stream* stream, aclrtDevResLimitType type) {
  const uint32_t cores = CoresOf(type);
  const auto lock = Hold(Lock::kInterface);
  const uint32_t of_device = device.core_limits[type].value_or(cores);
  return stream != nullptr ? stream->core_limits[type].value_or(of_device) : of_device;
}

void SetCoreLimit(CoreLimits& limits, aclrtDevResLimitType type, uint32_t value) {
  CheckRange("value", value, 0, CoresOf(type));
  const auto lock = Hold(Lock::kInterface);
  limits[type] = value;
}

void ResetCoreLimits(CoreLimits& limits) {
  const auto lock = Hold(Lock::kInterface);
  limits = {};
}

uint64_t& DeviceLimit(aclrtDeviceLimit limit) {
  CheckRange("limit", limit, ACL_RT_DEV_LIMIT_SIMT_STACK_SIZE,
             ACL_RT_DEV_LIMIT_SIMT_PRINTF_FIFO_SIZE);
  if (limit == ACL_RT_DEV_LIMIT_SIMD_STACK_SIZE) return stack_bytes;
  if (limit == ACL_RT_DEV_LIMIT_SIMD_PRINTF_FIFO_SIZE_PER_CORE) return printf_bytes;
  Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "limit %d is for SIMT kernels", limit);
}

// Foothill does not watch for overflows, so it can vouch for none only until a kernel has run.
void GetOverflowStatus(void* output, uint64_t bytes, aclrtStream handle) {
  CheckRange("outputSize", bytes, kOverflowStatusBytes, kOverflowStatusBytes);
  DeviceOperand("outputAddr", output, bytes);
  const std::shared_ptr<Stream> stream = OwnStream(handle);
  if (const auto lock = Hold(Lock::kInterface); stream->context->device.overflow_unknown) {
    Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "Foothill does not detect overflows in kernels");
  }
  Submit(*stream, MakeTransfer(stream::Fill{output, bytes, 0}, CurrentCall()));
}

void ResetOverflowStatus(aclrtStream handle) {
  Device& device = OwnStream(handle)->context->device;
  const auto lock = Hold(Lock::kInterface);
  device.overflow_unknown = false;
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtSetSysParamOpt(aclSysParamOpt opt, int64_t value) {
  return Call(__func__, [&] {
    CheckOption(opt, ACL_OPT_ENABLE_KERNEL_EARLY_START);
    SetOption(process_options, opt, value);
  });
}

aclError aclrtGetSysParamOpt(aclSysParamOpt opt, int64_t* value) {
  return Call(__func__, [&] {
    CheckOption(opt, ACL_OPT_ENABLE_KERNEL_EARLY_START);
    const auto lock = Hold(Lock::kInterface);
    *NonNull(value, "value") = process_options[opt].value_or(0);
  });
}

aclError aclrtCtxSetSysParamOpt(aclSysParamOpt opt, int64_t value) {
  return Call(__func__, [&] {
    CheckOption(opt, ACL_OPT_STRONG_CONSISTENCY);
    SetOption(CurrentContext()->options, opt, value);
  });
}

aclError aclrtCtxGetSysParamOpt(aclSysParamOpt opt, int64_t* value) {
  return Call(__func__, [&] {
    NonNull(value, "value");
    CheckOption(opt, ACL_OPT_STRONG_CONSISTENCY);
    const std::shared_ptr<Context> context = CurrentContext();
    const auto lock = Hold(Lock::kInterface);
    if (!context->options[opt]) {
      Refuse(ACL_ERROR_RT_SYSPARAMOPT_NOT_SET, "option %d has not been set in this context", opt);
    }
    *value = *context->options[opt];
  });
}

aclError aclrtGetDeviceResLimit(int32_t deviceId, aclrtDevResLimitType type, uint32_t* value) {
  return Call(__func__,
              [&] { *NonNull(value, "value") = CoreLimit(DeviceAt(deviceId), nullptr, type); });
}

aclError aclrtSetDeviceResLimit(int32_t deviceId, aclrtDevResLimitType type, uint32_t value) {
  return Call(__func__, [&] { SetCoreLimit(DeviceAt(deviceId).core_limits, type, value); });
}

aclError aclrtResetDeviceResLimit(int32_t deviceId) {
  return Call(__func__, [&] { ResetCoreLimits(DeviceAt(deviceId).core_limits); });
}

aclError aclrtGetStreamResLimit(aclrtStream stream, aclrtDevResLimitType type, uint32_t* value) {
  return Call(__func__, [&] {
    const std::shared_ptr<Stream> target = AnyStream(stream);
    *NonNull(value, "value") = CoreLimit(target->context->device, target.get(), type);
  });
}

aclError aclrtSetStreamResLimit(aclrtStream stream, aclrtDevResLimitType type, uint32_t value) {
  return Call(__func__, [&] { SetCoreLimit(AnyStream(stream)->core_limits, type, value); });
}

aclError aclrtResetStreamResLimit(aclrtStream stream) {
  return Call(__func__, [&] { ResetCoreLimits(AnyStream(stream)->core_limits); });
}

aclError aclrtUseStreamResInCurrentThread(aclrtStream stream) {
  return Call(__func__, [&] { limiting_stream = AnyStream(stream)->handle; });
}

aclError aclrtUnuseStreamResInCurrentThread(aclrtStream stream) {
  return Call(__func__, [&] {
    if (limiting_stream == AnyStream(stream)->handle) limiting_stream = nullptr;
  });
}

aclError aclrtGetResInCurrentThread(aclrtDevResLimitType type, uint32_t* value) {
  return Call(__func__, [&] {
    NonNull(value, "value");
    *value = CoreLimit(CurrentContext()->device, FindStream(limiting_stream).get(), type);
  });
}

aclError aclrtDeviceSetLimit(aclrtDeviceLimit limit, size_t value) {
  return Call(__func__, [&] {
    uint64_t& bytes = DeviceLimit(limit);
    const bool stack = limit == ACL_RT_DEV_LIMIT_SIMD_STACK_SIZE;
    CheckRange("value", value, stack ? 0 : kKiB, stack ? 192 * kKiB : 64 * kKiB * kKiB);
    const uint64_t step = stack ? 16 * kKiB : 8;
    const auto lock = Hold(Lock::kInterface);
    bytes = std::max(value + -value % step, stack ? 32 * kKiB : 0);
  });
}

aclError aclrtDeviceGetLimit(aclrtDeviceLimit limit, size_t* value) {
  return Call(__func__, [&] {
    const auto lock = Hold(Lock::kInterface);
    *NonNull(value, "value") = DeviceLimit(limit);
  });
}

// A snapshot: a device is fully used while any of its streams has unfinished work.
aclError aclrtGetDeviceUtilizationRate(int32_t deviceId, aclrtUtilizationInfo* utilizationInfo) {
  return Call(__func__, [&] {
    if (NonNull(utilizationInfo, "utilizationInfo")->utilizationExtend != nullptr) {
      Refuse(ACL_ERROR_INVALID_PARAM, "utilizationExtend is reserved and must be null");
    }
    const bool idle = std::ranges::all_of(StreamsOf(DeviceAt(deviceId)), [](const auto& stream) {
      return stream->queue->HasPassed(stream->queue->submitted());
    });
    const int32_t percent = idle ? 0 : 100;
    *utilizationInfo = {percent, percent, 0, -1, nullptr};
  });
}

aclError aclrtSetDeviceSatMode(aclrtFloatOverflowMode mode) {
  return Call(__func__, [&] {
    CheckRange("mode", mode, ACL_RT_OVERFLOW_MODE_SATURATION, ACL_RT_OVERFLOW_MODE_INFNAN);
    Device& device = CurrentContext()->device;
    const auto lock = Hold(Lock::kInterface);
    device.saturates = mode == ACL_RT_OVERFLOW_MODE_SATURATION;
  });
}

aclError aclrtGetDeviceSatMode(aclrtFloatOverflowMode* mode) {
  return Call(__func__, [&] {
    NonNull(mode, "mode");
    const Device& device = CurrentContext()->device;
    const auto lock = Hold(Lock::kInterface);
    *mode = device.saturates ? ACL_RT_OVERFLOW_MODE_SATURATION : ACL_RT_OVERFLOW_MODE_INFNAN;
  });
}

aclError aclrtGetOverflowStatus(void* outputAddr, size_t outputSize, aclrtStream stream) {
  return Call(__func__, [&] { GetOverflowStatus(outputAddr, outputSize, stream); });
}

aclError aclrtGetFloatOverflowStatus(void* outputAddr, uint64_t outputSize, aclrtStream stream) {
  return Call(__func__, [&] { GetOverflowStatus(outputAddr, outputSize, stream); });
}

aclError aclrtResetOverflowStatus(aclrtStream stream) {
  return Call(__func__, [&] { ResetOverflowStatus(stream); });
}

aclError aclrtResetFloatOverflowStatus(aclrtStream stream) {
  return Call(__func__, [&] { ResetOverflowStatus(stream); });
}

aclError aclrtNpuGetFloatOverFlowStatus(void* outputAddr, uint64_t outputSize, uint32_t,
                                        aclrtStream stream) {
  return Call(__func__, [&] { GetOverflowStatus(outputAddr, outputSize, stream); });
}

aclError aclrtNpuClearFloatOverFlowStatus(uint32_t, aclrtStream stream) {
  return Call(__func__, [&] { ResetOverflowStatus(stream); });
}

aclError aclrtCtxGetFloatOverflowAddr(void** overflowAddr) {
  return Call(__func__, [&] {
    NonNull(overflowAddr, "overflowAddr");
    const std::shared_ptr<Context> context = CurrentContext();
    const auto lock = Hold(Lock::kInterface);
    void*& flags = context->overflow_flags;
    if (flags == nullptr) {
      flags =
          memory::Allocate(kOverflowFlagsBytes, 0, memory::Location::kDevice, context->device.id);
      if (flags == nullptr) Refuse(ACL_ERROR_RT_MEMORY_ALLOCATION, "the device is out of memory");
      std::memset(flags, 0, kOverflowFlagsBytes);
    }
    *overflowAddr = flags;
  });
}
