#include "atb/context.h"

#include "absl/strings/str_cat.h"
#include "foothill/atb/kernel_operation.h"

namespace atb {
namespace {

Status Refuse(const char* call, std::string_view problem) {
  return foothill::atb::Refuse(call, ERROR_INVALID_PARAM, problem);
}

class Streams final : public Context {
 public:
  Status SetExecuteStream(aclrtStream stream) override {
    streams_.front() = stream;
    return NO_ERROR;
  }
  aclrtStream GetExecuteStream() const override { return streams_.front(); }

  Status SetAsyncTilingCopyStatus(bool enable) override {
    async_tiling_copy_ = enable;
    return NO_ERROR;
  }
  bool GetAsyncTilingCopyStatus() const override { return async_tiling_copy_; }

  Status SetExecuteStreams(const std::vector<aclrtStream>& streams) override {
    if (streams.empty()) return Refuse(__func__, "there must be at least one stream");
    streams_ = streams;
    return NO_ERROR;
  }
  std::vector<aclrtStream> GetExecuteStreams() override { return streams_; }

  Status SetExecuteType(ExecuteType type) override {
    if (type < EXECUTE_NORMAL || type > EXECUTE_LAUNCH) {
      return Refuse(__func__, absl::StrCat(type, " is not an ExecuteType"));
    }
    execute_type_ = type;
    return NO_ERROR;
  }
  ExecuteType GetExecuteType() override { return execute_type_; }

  Status SetLaunchMode(LaunchMode mode) override {
    if (mode != KERNEL_LAUNCH_MODE && mode != GRAPH_LAUNCH_MODE) {
      return Refuse(__func__, absl::StrCat(mode, " is not a LaunchMode"));
    }
    launch_mode_ = mode;
    return NO_ERROR;
  }
  LaunchMode GetLaunchMode() override { return launch_mode_; }

 private:
  // So that one thread can prepare launches while another makes them.
  static inline thread_local ExecuteType execute_type_ = EXECUTE_NORMAL;

  std::vector<aclrtStream> streams_ = {nullptr};
  bool async_tiling_copy_ = false;
  LaunchMode launch_mode_ = KERNEL_LAUNCH_MODE;
};

}  // namespace

Status CreateContext(Context** context) {
  if (context == nullptr) return Refuse(__func__, "context is null");
  *context = new Streams;
  return NO_ERROR;
}

Status CreateContext(Context** context, const std::function<void*(size_t)>& alloc,
                     const std::function<void(void*)>& dealloc) {
  if (!alloc != !dealloc) return Refuse(__func__, "give both alloc and dealloc, or neither");
  return CreateContext(context);
}

Status CreateContext(Context** context, uint32_t hostTilingBlockNum,
                     uint32_t deviceTilingBlockNum) {
  if (hostTilingBlockNum < 128 || hostTilingBlockNum > 1024) {
    return Refuse(__func__, "hostTilingBlockNum must be from 128 to 1024");
  }
  if (deviceTilingBlockNum < 32 || deviceTilingBlockNum > 1024) {
    return Refuse(__func__, "deviceTilingBlockNum must be from 32 to 1024");
  }
  return CreateContext(context);
}

Status DestroyContext(Context* context) {
  delete context;
  return NO_ERROR;
}

}  // namespace atb
