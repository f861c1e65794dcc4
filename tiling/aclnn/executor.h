// What an operator's first call leaves for its second.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/abi/launch.h"
#include "tiling/aclnn/objects.h"
#include "tiling/aclnn/views.h"

namespace foothill::aclnn {

using Bytes = std::vector<std::byte>;

// A tensor of the caller's, or values that the host holds.
struct Item {
  // As the tiling function and the kernel see it.
  Layout layout;

  // Its address is read at each run. Null for the host's values.
  std::shared_ptr<Tensor> tensor = nullptr;
  std::optional<View> view = std::nullopt;
  // Whether the tensor is both an input and an output.
  bool in_place = false;
  // Where in the workspace its dense copy lies, if it needs one.
  std::optional<uint64_t> staged_at = std::nullopt;

  Bytes values = {};
};

// One of the kernel's inputs or outputs.
struct Parameter {
  const char* name;
  bool is_list = false;
  // Empty for an optional parameter that is absent.
  std::vector<Item> items = {};
  // One element, with which an output is filled before the kernel starts. Usually empty.
  Bytes initial_value = {};
};

struct Executor {
  std::vector<Parameter> inputs;
  std::vector<Parameter> outputs;

  // Unset when there is nothing to compute.
  std::optional<abi::Kernel> kernel;
  uint32_t blocks = 0;
  uint32_t dynamic_ub_bytes = 0;
  uint64_t key = 0;
  Bytes tiling;

  // The workspace has the dense copies, and then the kernel's part, so that an overrun is seen.
  uint64_t staging_bytes = 0;
  uint64_t kernel_workspace_bytes = 0;
  uint64_t workspace_bytes() const { return staging_bytes + kernel_workspace_bytes; }

  std::atomic<bool> repeatable = false;
};

inline constexpr Objects<aclOpExecutor, Executor> kExecutors("aclOpExecutor");

// The alignment of each part of a workspace.
inline constexpr uint64_t kWorkspaceAlignment = 512;

inline uint64_t RoundUp(uint64_t bytes, uint64_t alignment) {
  return (bytes + alignment - 1) / alignment * alignment;
}

}  // namespace foothill::aclnn
