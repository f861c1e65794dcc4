#include "acl_compat/acl/tasks/values.h"

#include <atomic>

#include "acl_compat/acl/operands.h"
#include "acl_compat/acl/streams.h"
#include "runtime/stream/transfer.h"

namespace foothill::acl {
namespace {

constexpr size_t kWordBytes = sizeof(uint64_t);
constexpr std::chrono::microseconds kPollInterval(200);

std::atomic_ref<uint64_t> Word(void* pointer) {
  return std::atomic_ref(*static_cast<uint64_t*>(pointer));
}

bool Satisfies(uint64_t word, uint64_t value, uint32_t test) {
  if (test == ACL_STREAM_WAIT_VALUE_GEQ) return static_cast<int64_t>(word - value) >= 0;
  if (test == ACL_STREAM_WAIT_VALUE_EQ) return word == value;
  return (test == ACL_STREAM_WAIT_VALUE_AND ? word & value : ~(word | value)) != 0;
}

}  // namespace

ValueWrite::ValueWrite(const aclmdlRIValueWriteTaskParams& write) : write(write) {
  DeviceOperand("devAddr", write.devAddr, kWordBytes, kWordBytes);
}

bool ValueWrite::Run(stream::Execution& execution) const {
  if (CheckOperand(execution, write.devAddr, kWordBytes)) Word(write.devAddr) = write.value;
  return true;
}

ValueWait::ValueWait(const aclmdlRIValueWaitTaskParams& wait) : wait(wait) {
  DeviceOperand("devAddr", wait.devAddr, kWordBytes, kWordBytes);
  CheckRange("flag", wait.flag, ACL_STREAM_WAIT_VALUE_GEQ, ACL_STREAM_WAIT_VALUE_NOR);
}

// Any store may satisfy the wait, so the stream polls, as it does on the device.
bool ValueWait::Run(stream::Execution& execution) const {
  if (!CheckOperand(execution, wait.devAddr, kWordBytes)) return true;
  if (!Satisfies(Word(wait.devAddr), wait.value, wait.flag))
    return execution.RetryAfter(kPollInterval);
  if (execution.order() != nullptr) execution.order()->LearnEverything();
  return true;
}

}  // namespace foothill::acl

using namespace foothill::acl;

aclError aclrtValueWrite(void* devAddr, uint64_t value, uint32_t flag, aclrtStream stream) {
  return Call(__func__, [&] {
    const auto task = std::make_shared<ValueWrite>(aclmdlRIValueWriteTaskParams{devAddr, value});
    CheckRange("flag", flag, 0, 0);
    Submit(*OwnStream(stream), task);
  });
}

aclError aclrtValueWait(void* devAddr, uint64_t value, uint32_t flag, aclrtStream stream) {
  return Call(__func__, [&] {
    const auto task =
        std::make_shared<ValueWait>(aclmdlRIValueWaitTaskParams{devAddr, value, flag});
    Submit(*OwnStream(stream), task);
  });
}
