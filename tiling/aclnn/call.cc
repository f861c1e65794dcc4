#include "tiling/aclnn/call.h"

#include <unistd.h>

#include <exception>

#include "absl/cleanup/cleanup.h"
#include "aclnn/aclnn_base.h"
#include "tiling/aclnn/objects.h"

namespace foothill::aclnn {
namespace {

thread_local const char* outermost = nullptr;

bool IsOwnCode(aclError code) { return code / 1000 % 100 == 61; }

}  // namespace

aclnnStatus Call(const char* function, absl::FunctionRef<void()> body) {
  const char* const outer = outermost;
  if (outer == nullptr) outermost = function;
  const absl::Cleanup restore = [outer] { outermost = outer; };
  return acl::Call(outermost, [&] {
    try {
      body();
    } catch (const acl::Refusal& refusal) {
      if (IsOwnCode(refusal.code)) throw;
      Refuse(ACLNN_ERR_RUNTIME_ERROR, "%s, which is ACL's error %d", refusal.message, refusal.code);
    } catch (const std::exception& error) {
      // An operator's own host code may throw anything.
      Refuse(ACLNN_ERR_INNER, "an exception was thrown: %s", error.what());
    }
  });
}

}  // namespace foothill::aclnn

using namespace foothill::aclnn;

aclnnStatus aclnnInit(const char* configPath) {
  return Call(__func__, [&] {
    if (configPath != nullptr && *configPath != '\0' && access(configPath, R_OK) != 0) {
      Refuse(ACLNN_ERR_PARAM_INVALID, "configPath is %s, which cannot be read", configPath);
    }
  });
}

aclnnStatus aclnnFinalize() { return OK; }

aclnnStatus aclDumpOpTensors(const char* opType, const char* opName, aclTensor** tensors,
                             size_t inputTensorNum, size_t outputTensorNum, aclrtStream) {
  return Call(__func__, [&] {
    Required(opType, "opType");
    Required(opName, "opName");
    if (inputTensorNum + outputTensorNum > 0) Required(tensors, "tensors");
  });
}
