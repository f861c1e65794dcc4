#pragma once

#include <cstring>

#include "absl/container/fixed_array.h"
#include "runtime/abi/launch.h"
#include "runtime/stream/execution.h"
#include "runtime/stream/task.h"

namespace foothill::stream {

// A launch, with its own copy of the arguments. `request` must be valid, as for Launch::Create.
class KernelTask : public Task {
 public:
  KernelTask(const abi::LaunchRequest& request, Clock::duration limit)
      : request_(request),
        limit_(limit),
        arguments_((request.argument_bytes + sizeof(Chunk) - 1) / sizeof(Chunk)) {
    if (request.argument_bytes > 0) {
      std::memcpy(arguments_.data(), request.arguments, request.argument_bytes);
    }
    request_.arguments = arguments_.data();
  }
  KernelTask(const KernelTask&) = delete;
  KernelTask& operator=(const KernelTask&) = delete;

  const abi::LaunchRequest& request() const { return request_; }

  bool Run(Execution& execution) const override { return execution.RunKernel(request_, limit_); }

 private:
  struct alignas(abi::kArgumentAlignment) Chunk {
    std::byte bytes[abi::kArgumentAlignment];
  };

  abi::LaunchRequest request_;
  Clock::duration limit_;
  absl::FixedArray<Chunk, 6> arguments_;
};

}  // namespace foothill::stream
