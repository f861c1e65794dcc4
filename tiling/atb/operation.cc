#include "atb/operation.h"

#include "foothill/atb/kernel_operation.h"

namespace atb {
namespace {

using foothill::atb::KernelOperation;

KernelOperation* Own(const char* call, Operation* operation) {
  auto* own = dynamic_cast<KernelOperation*>(operation);
  if (own == nullptr) {
    foothill::atb::Refuse(call, ERROR_INVALID_PARAM, "the operation is null, or not the library's");
  }
  return own;
}

}  // namespace

Status DestroyOperation(Operation* operation) {
  delete operation;
  return NO_ERROR;
}

Status SetExecuteStreamId(Operation* operation, uint32_t streamId) {
  KernelOperation* own = Own(__func__, operation);
  if (own == nullptr) return ERROR_INVALID_PARAM;
  own->set_stream_id(streamId);
  return NO_ERROR;
}

uint32_t GetExecuteStreamId(Operation* operation) {
  const KernelOperation* own = Own(__func__, operation);
  return own == nullptr ? 0 : own->stream_id();
}

}  // namespace atb
