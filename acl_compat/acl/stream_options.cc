// The attributes of streams.
#include <algorithm>
#include <cstring>

#include "acl_compat/acl/streams.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

// The structure is public, so its handle is its address.
constexpr HandleTable<aclrtStreamConfigHandle> kConfigs("stream configuration",
                                                        ACL_ERROR_INVALID_PARAM);

// The mode is the context's, whichever of its streams is named.
void SetFailureMode(const Stream& stream, uint64_t mode) {
  CheckRange("mode", mode, ACL_CONTINUE_ON_FAILURE, ACL_STOP_ON_FAILURE);
  stream::Group& group = *stream.context->group;
  if (mode == ACL_STOP_ON_FAILURE) return group.StopOnFailure();
  if (group.stops_on_failure()) {
    Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "ACL_STOP_ON_FAILURE cannot be undone");
  }
}

void SetSwitch(std::atomic<uint32_t>& setting, uint32_t value) {
  CheckRange("the switch", value, 0, 1);
  setting = value;
}

template <class T>
void ReadOption(T& option, const void* value, size_t bytes) {
  CheckRange("valueSize", bytes, sizeof(T), sizeof(T), ACL_ERROR_INVALID_PARAM);
  std::memcpy(&option, value, sizeof(T));
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtSetStreamFailureMode(aclrtStream stream, uint64_t mode) {
  return Call(__func__, [&] { SetFailureMode(*OwnStream(stream), mode); });
}

aclError aclrtSetStreamOverflowSwitch(aclrtStream stream, uint32_t flag) {
  return Call(__func__, [&] { SetSwitch(OwnStream(stream)->detects_overflow, flag); });
}

aclError aclrtGetStreamOverflowSwitch(aclrtStream stream, uint32_t* flag) {
  return Call(__func__, [&] { *NonNull(flag, "flag") = AnyStream(stream)->detects_overflow; });
}

aclError aclrtSetStreamAttribute(aclrtStream stream, aclrtStreamAttr stmAttrType,
                                 aclrtStreamAttrValue* value) {
  return Call(__func__, [&] {
    NonNull(value, "value");
    const std::shared_ptr<Stream> target = OwnStream(stream);
    switch (stmAttrType) {
      case ACL_STREAM_ATTR_FAILURE_MODE:
        return SetFailureMode(*target, value->failureMode);
      case ACL_STREAM_ATTR_FLOAT_OVERFLOW_CHECK:
        return SetSwitch(target->detects_overflow, value->overflowSwitch);
      case ACL_STREAM_ATTR_USER_CUSTOM_TAG:
        return target->user_tag.store(value->userCustomTag);
      case ACL_STREAM_ATTR_CACHE_OP_INFO:
        return SetSwitch(target->caches_op_info, value->cacheOpInfoSwitch);
      case ACL_STREAM_ATTR_PRIORITY:
        return target->priority.store(std::min(value->streamPriority, kLeastPriority));
    }
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "%d is not a stream attribute", stmAttrType);
  });
}

aclError aclrtGetStreamAttribute(aclrtStream stream, aclrtStreamAttr stmAttrType,
                                 aclrtStreamAttrValue* value) {
  return Call(__func__, [&] {
    NonNull(value, "value");
    const std::shared_ptr<Stream> target = AnyStream(stream);
    switch (stmAttrType) {
      case ACL_STREAM_ATTR_FAILURE_MODE:
        value->failureMode = target->context->group->stops_on_failure();
        return;
      case ACL_STREAM_ATTR_FLOAT_OVERFLOW_CHECK:
        value->overflowSwitch = target->detects_overflow;
        return;
      case ACL_STREAM_ATTR_USER_CUSTOM_TAG:
        value->userCustomTag = target->user_tag;
        return;
      case ACL_STREAM_ATTR_CACHE_OP_INFO:
        value->cacheOpInfoSwitch = target->caches_op_info;
        return;
      case ACL_STREAM_ATTR_PRIORITY:
        value->streamPriority = target->priority;
        return;
    }
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "%d is not a stream attribute", stmAttrType);
  });
}

aclError aclrtStreamGetId(aclrtStream stream, int32_t* streamId) {
  return Call(__func__, [&] { *NonNull(streamId, "streamId") = AnyStream(stream)->id; });
}

aclError aclrtStreamGetPriority(aclrtStream stream, uint32_t* priority) {
  return Call(__func__, [&] { *NonNull(priority, "priority") = AnyStream(stream)->priority; });
}

aclError aclrtStreamGetFlags(aclrtStream stream, uint32_t* flags) {
  return Call(__func__, [&] { *NonNull(flags, "flags") = AnyStream(stream)->flags; });
}

aclError aclrtDeviceGetStreamPriorityRange(int32_t* leastPriority, int32_t* greatestPriority) {
  if (leastPriority != nullptr) *leastPriority = kLeastPriority;
  if (greatestPriority != nullptr) *greatestPriority = 0;
  return ACL_SUCCESS;
}

aclError aclrtGetStreamAvailableNum(uint32_t* streamCount) {
  return Call(__func__, [&] {
    NonNull(streamCount, "streamCount");
    const Device& device = CurrentContext()->device;
    const auto lock = Hold(Lock::kInterface);
    *streamCount = device.stream_ids.available();
  });
}

aclrtStreamConfigHandle* aclrtCreateStreamConfigHandle() {
  const auto config = std::make_shared<aclrtStreamConfigHandle>();
  kConfigs.Add(config, config.get());
  return config.get();
}

aclError aclrtDestroyStreamConfigHandle(aclrtStreamConfigHandle* handle) {
  return Call(__func__, [&] { kConfigs.Remove(handle); });
}

aclError aclrtSetStreamConfigOpt(aclrtStreamConfigHandle* handle, aclrtStreamConfigAttr attr,
                                 const void* attrValue, size_t valueSize) {
  return Call(__func__, [&] {
    kConfigs.Get(handle);
    NonNull(attrValue, "attrValue");
    uint32_t number = 0;
    switch (attr) {
      case ACL_RT_STREAM_WORK_ADDR_PTR:
        return ReadOption(handle->workptr, attrValue, valueSize);
      case ACL_RT_STREAM_WORK_SIZE:
        return ReadOption(handle->workSize, attrValue, valueSize);
      case ACL_RT_STREAM_FLAG:  // A size_t here, but 32 bits in every other call.
        if (valueSize != sizeof(number)) return ReadOption(handle->flag, attrValue, valueSize);
        ReadOption(number, attrValue, valueSize);
        handle->flag = number;
        return;
      case ACL_RT_STREAM_PRIORITY:
        ReadOption(number, attrValue, valueSize);
        CheckRange("the priority", number, 0, kLeastPriority, ACL_ERROR_INVALID_PARAM);
        handle->priority = number;
        return;
    }
    Refuse(ACL_ERROR_INVALID_PARAM, "%d is not a stream option", attr);
  });
}
