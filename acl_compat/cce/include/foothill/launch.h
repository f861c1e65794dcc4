// Launches a kernel from code that a plain compiler builds, where `<<<>>>` is not available:
//
//   aclError error = foothill::Launch(add<float>, {8, stream}, x, y, z);
//   error = foothill::Launch(fused, {20, stream, foothill::kMixKernel}, a, b, tiling);
#pragma once

#include "foothill/cce/arguments.h"
#include "foothill/cce/kernel_type.h"
#include "foothill/cce/submit.h"
#include "foothill/cce/target.h"

namespace foothill {

struct LaunchConfig {
  uint32_t blocks = 1;
  void* stream = nullptr;  // An aclrtStream. Null is the current context's default stream.
  BlockCores cores = kVectorKernel;
  uint32_t dynamic_ub_bytes = 0;
  abi::Arch arch = cce::kTargetArch;
};

namespace cce {

// A call of an ordinary function as a kernel. It holds the arguments that its requests point to.
template <class... Params>
class KernelCall {
 public:
  using Function = void (*)(Params...);

  explicit KernelCall(Function kernel, Given<Params>... arguments)
      : packed_{kernel, Arguments<Function, Params...>(arguments...)} {}

  abi::LaunchRequest Request(uint32_t blocks, BlockCores cores,
                             abi::Arch arch = kTargetArch) const {
    abi::LaunchRequest request;
    request.kernel.function = reinterpret_cast<const void*>(packed_.kernel);
    request.kernel.arch = arch;
    request.kernel.cube_cores = cores.cube;
    request.kernel.vector_cores = cores.vector;
    request.kernel.cube_entry = request.kernel.vector_entry = Enter;
    request.blocks = blocks;
    request.arguments = &packed_;
    request.argument_bytes = sizeof(packed_);
    return request;
  }

 private:
  struct Packed {
    Function kernel;
    Arguments<Function, Params...> arguments;
  };

  static void Enter(const void* arguments) {
    const auto& packed = *static_cast<const Packed*>(arguments);
    Arguments<Function, Params...>::Call(packed.kernel, packed.arguments.data());
  }

  Packed packed_;
};

}  // namespace cce

// Copies the arguments, queues the kernel on the stream and returns an aclError without waiting.
template <class... Params>
int Launch(void (*kernel)(Params...), const LaunchConfig& config, cce::Given<Params>... arguments) {
  const cce::KernelCall<Params...> call(kernel, arguments...);
  abi::LaunchRequest request = call.Request(config.blocks, config.cores, config.arch);
  request.dynamic_ub_bytes = config.dynamic_ub_bytes;
  return cce::Submit(request, config.stream);
}

}  // namespace foothill
