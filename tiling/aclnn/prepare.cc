// An operator's first call: turns its arguments into an executor.
#include <algorithm>
#include <map>
#include <span>

#include "absl/strings/str_join.h"
#include "acl_compat/acl/kernels/registry.h"
#include "foothill/aclnn/operator.h"
#include "foothill/gert/operation.h"
#include "tiling/aclnn/binding.h"
#include "tiling/aclnn/call.h"

namespace foothill::aclnn {
namespace {

// Far above any device's memory. It keeps the sums of sizes from wrapping.
constexpr uint64_t kMostWorkspaceBytes = uint64_t{1} << 56;

gert::Shape ShapeOf(const Dims& dims) {
  gert::Shape shape;
  for (const int64_t dim : dims) shape.AppendDim(dim);
  return shape;
}

std::vector<tiling::TensorSpec> SpecsOf(const Parameter& parameter) {
  std::vector<tiling::TensorSpec> specs;
  specs.reserve(parameter.items.size());
  for (const Item& item : parameter.items) {
    specs.push_back(
        {ShapeOf(item.layout.storage_shape), static_cast<ge::DataType>(item.layout.type),
         static_cast<ge::Format>(item.layout.format),
         item.tensor == nullptr ? item.values.data() : nullptr, ShapeOf(item.layout.shape)});
  }
  return specs;
}

bool HasNothingToWrite(const Executor& executor) {
  size_t tensors = 0;
  for (const Parameter& output : executor.outputs) {
    for (const Item& item : output.items) {
      if (!item.view->empty()) return false;
      ++tensors;
    }
  }
  return tensors > 0;
}

void Tile(const Operator& op, tiling::Operation& operation, Executor& executor) {
  for (const Parameter& input : executor.inputs) operation.InputList(SpecsOf(input));
  for (const Parameter& output : executor.outputs) operation.OutputList(SpecsOf(output));
  const tiling::TilingResult result = operation.Tile(fe::PlatFormInfos(op.arch));
  if (!result.ok()) {
    Refuse(ACLNN_ERR_INNER_TILING_ERROR, "the tiling function of %s failed%s%s", op.type,
           result.error.GetLength() > 0 ? ": " : "", result.error.GetString());
  }
  if (result.blocks == 0 || result.blocks > abi::kMaxBlocks) {
    Refuse(ACLNN_ERR_INNER_TILING_ERROR,
           "the tiling function of %s asks for %d blocks; give SetBlockDim from 1 to %d", op.type,
           result.blocks, abi::kMaxBlocks);
  }
  executor.blocks = result.blocks;
  executor.dynamic_ub_bytes = result.dynamic_ub_bytes;
  executor.key = result.key;
  const auto* const data = reinterpret_cast<const std::byte*>(result.data.data());
  executor.tiling.assign(data, data + result.data.size());
  for (const size_t bytes : result.workspaces) {
    if (bytes > kMostWorkspaceBytes) {
      Refuse(ACLNN_ERR_INNER_TILING_ERROR,
             "the tiling function of %s asks for a workspace of %d bytes", op.type, bytes);
    }
    executor.kernel_workspace_bytes += RoundUp(bytes, kWorkspaceAlignment);
  }
}

abi::Kernel FindKernel(const Operator& op, size_t row, uint64_t key) {
  std::vector<uint64_t> built;
  for (const KernelTable* table = op.kernels; table != nullptr; table = table->next) {
    for (const KernelInstance& instance : std::span(table->instances, table->count)) {
      if (instance.row != row) continue;
      built.push_back(instance.key);
      if (instance.key != key) continue;
      if (const acl::KernelCodePtr code = acl::FindKernel(instance.function))
        return code->describe();
      Refuse(ACLNN_ERR_INNER_FIND_KERNEL_ERROR,
             "%s was called before its library's initializers had run", op.type);
    }
  }
  std::ranges::sort(built);
  Refuse(ACLNN_ERR_INNER_FIND_KERNEL_ERROR,
         "the tiling function of %s chose the tiling key %d, which was not built for these dtypes; "
         "the keys that were are [%s]. Select it in ASCENDC_TPL_SEL, or test it with TILING_KEY_IS",
         op.type, key, absl::StrJoin(built, ", "));
}

// A tensor that is passed twice has one copy.
void PlanStaging(Executor& executor) {
  std::map<const Tensor*, Item*> seen;
  for (std::vector<Parameter>* side : {&executor.inputs, &executor.outputs}) {
    for (Parameter& parameter : *side) {
      for (Item& item : parameter.items) {
        if (item.tensor == nullptr) continue;
        const auto [first, is_new] = seen.emplace(item.tensor.get(), &item);
        if (!is_new) {
          item.staged_at = first->second->staged_at;
          if (side == &executor.outputs) item.in_place = first->second->in_place = true;
        } else if (!item.view->dense()) {
          item.staged_at = executor.staging_bytes;
          // Kernels may round their last access up to a whole block.
          executor.staging_bytes += RoundUp(item.view->dense_bytes() + 32, kWorkspaceAlignment);
        }
      }
    }
  }
}

}  // namespace

aclnnStatus Prepare(const char* function, const Operator& op, const Arguments& arguments,
                    uint64_t* workspace_size, aclOpExecutor** handle) {
  return Call(function, [&] {
    Required(workspace_size, "workspaceSize");
    Required(handle, "executor");
    const ops::OpDef* const definition = tiling::FindOpDef(op.type, op.module);
    if (definition == nullptr) Refuse(ACLNN_ERR_INNER, "%s is not registered yet", op.type);
    auto executor = std::make_shared<Executor>();
    const size_t row =
        BindTensors(*definition, tiling::Resolve(*definition, op.soc), arguments, *executor);
    tiling::Operation operation(op.type, op.module);
    for (size_t i = 0; i < arguments.attributes.size(); ++i) {
      operation.Attr(BindAttribute(definition->attrs()[i].spec(), arguments.attributes.begin()[i]));
    }
    if (!HasNothingToWrite(*executor) || definition->ai_core().launches_when_empty()) {
      Tile(op, operation, *executor);
      executor->kernel = FindKernel(op, row, executor->key);
      PlanStaging(*executor);
    }
    *workspace_size = executor->workspace_bytes();
    *handle = kExecutors.Add(std::move(executor));
  });
}

}  // namespace foothill::aclnn
