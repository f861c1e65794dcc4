// Notifies that hold a 32-bit count. dav-2201 has none.
#include "acl_compat/acl/events.h"
#include "runtime/abi/machine.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

using stream::Execution;

struct CountingNotify {
  Device& device;
  const uint32_t id;
  stream::Signal count = {};
};

constexpr HandleTable<CountingNotify> kCountingNotifies("counting notify");

aclError CallIfOffered(const char* function, absl::FunctionRef<void()> body) {
  return Call(function, [&] {
    const abi::Chip& chip = abi::ReportedChip();
    if (chip.arch == abi::Arch::kDav2201) {
      Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "%s has no counting notifies", chip.name);
    }
    body();
  });
}

uint32_t Apply(const aclrtCntNotifyRecordInfo& record, uint32_t count) {
  switch (record.mode) {
    case ACL_RT_CNT_NOTIFY_RECORD_SET_VALUE_MODE:
      return record.value;
    case ACL_RT_CNT_NOTIFY_RECORD_ADD_MODE:
      return count + record.value;
    case ACL_RT_CNT_NOTIFY_RECORD_BIT_OR_MODE:
      return count | record.value;
    case ACL_RT_CNT_NOTIFY_RECORD_BIT_AND_MODE:
      return count & record.value;
  }
  Refuse(ACL_ERROR_RT_PARAM_INVALID, "%d is not a mode of recording", record.mode);
}

bool Satisfies(const aclrtCntNotifyWaitInfo& wait, uint32_t count) {
  switch (wait.mode) {
    case ACL_RT_CNT_NOTIFY_WAIT_LESS_MODE:
      return count < wait.value;
    case ACL_RT_CNT_NOTIFY_WAIT_EQUAL_MODE:
      return count == wait.value;
    case ACL_RT_CNT_NOTIFY_WAIT_BIGGER_MODE:
      return count > wait.value;
    case ACL_RT_CNT_NOTIFY_WAIT_BIGGER_OR_EQUAL_MODE:
      return count >= wait.value;
    case ACL_RT_CNT_NOTIFY_WAIT_EQUAL_WITH_BITMASK_MODE:
      return (count & wait.value) == wait.value;
  }
  Refuse(ACL_ERROR_RT_PARAM_INVALID, "%d is not a mode of waiting", wait.mode);
}

void Record(aclrtCntNotify handle, aclrtStream stream, aclrtCntNotifyRecordInfo record) {
  Apply(record, 0);  // Refuses a bad mode.
  Submit(*OwnStream(stream),
         stream::MakeTask([notify = kCountingNotifies.Get(handle), record](Execution&) {
           notify->count.Update([&](uint64_t& count) { count = Apply(record, count); });
           return true;
         }));
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtCntNotifyCreate(aclrtCntNotify* cntNotify, uint64_t flag) {
  return CallIfOffered(__func__, [&] {
    NonNull(cntNotify, "cntNotify");
    CheckRange("flag", flag, 0, 0, ACL_ERROR_INVALID_PARAM);
    Device& device = CurrentContext()->device;
    const auto lock = Hold(Lock::kInterface);
    *cntNotify = kCountingNotifies.Add(
        std::shared_ptr<CountingNotify>(new CountingNotify{device, device.notify_ids.Take()}));
  });
}

aclError aclrtCntNotifyDestroy(aclrtCntNotify cntNotify) {
  return CallIfOffered(__func__, [&] {
    const std::shared_ptr<CountingNotify> doomed = kCountingNotifies.Remove(cntNotify);
    const auto lock = Hold(Lock::kInterface);
    doomed->device.notify_ids.Return(doomed->id);
  });
}

aclError aclrtCntNotifyGetId(aclrtCntNotify cntNotify, uint32_t* notifyId) {
  return CallIfOffered(
      __func__, [&] { *NonNull(notifyId, "notifyId") = kCountingNotifies.Get(cntNotify)->id; });
}

aclError aclrtCntNotifyRecord(aclrtCntNotify cntNotify, aclrtStream stream,
                              aclrtCntNotifyRecordInfo* info) {
  return CallIfOffered(__func__, [&] { Record(cntNotify, stream, *NonNull(info, "info")); });
}

aclError aclrtCntNotifyReset(aclrtCntNotify cntNotify, aclrtStream stream) {
  return CallIfOffered(__func__, [&] {
    Record(cntNotify, stream, {ACL_RT_CNT_NOTIFY_RECORD_SET_VALUE_MODE, 0});
  });
}

aclError aclrtCntNotifyWaitWithTimeout(aclrtCntNotify cntNotify, aclrtStream stream,
                                       aclrtCntNotifyWaitInfo* info) {
  return CallIfOffered(__func__, [&] {
    const aclrtCntNotifyWaitInfo wait = *NonNull(info, "info");
    Satisfies(wait, 0);  // Refuses a bad mode.
    const std::shared_ptr<CountingNotify> notify = kCountingNotifies.Get(cntNotify);
    Submit(*OwnStream(stream), stream::MakeTask([=](Execution& execution) {
      const auto ready = [&](uint64_t& count) {
        if (!Satisfies(wait, count)) return false;
        if (wait.isClear != 0) count = 0;
        return true;
      };
      return execution.Await(notify->count, ready, WaitLimit(wait.timeout));
    }));
  });
}
