// The calls that keep an executor, and point it at other memory.
#include "tiling/aclnn/executor.h"

#include <algorithm>

#include "tiling/aclnn/call.h"

namespace foothill::aclnn {
namespace {

enum Among : uint8_t { kInputs = 1, kOutputs = 2, kBoth = kInputs | kOutputs };

// Here the vendor has another code for null.
template <class Handle, class Object>
std::shared_ptr<Object> Get(const Objects<Handle, Object>& objects, const Handle* handle,
                            const char* name) {
  return objects.Get(Required(handle, name, ACLNN_ERR_INNER_NULLPTR), name);
}

std::vector<Parameter*> ParametersOf(Executor& executor, Among among) {
  std::vector<Parameter*> parameters;
  for (const auto& [side, list] :
       {std::pair(kInputs, &executor.inputs), {kOutputs, &executor.outputs}}) {
    if ((among & side) == 0) continue;
    for (Parameter& parameter : *list) parameters.push_back(&parameter);
  }
  return parameters;
}

// An entry's parameters need not be in the order of its kernel's. So a tensor that the executor
// has is known by itself, and only another takes the place of `item`, which may be null.
void Move(Executor& executor, Item* item, const std::shared_ptr<Tensor>& tensor, void* address) {
  const auto has_tensor = [&](const Parameter* parameter) {
    return std::ranges::find(parameter->items, tensor, &Item::tensor) != parameter->items.end();
  };
  const std::vector<Parameter*> parameters = ParametersOf(executor, kBoth);
  if (std::ranges::none_of(parameters, has_tensor)) {
    if (item == nullptr || item->tensor == nullptr) {
      Refuse(ACLNN_ERR_PARAM_INVALID, "the operator's first call had no tensor at that index");
    }
    const Item replaced = *item;
    item->tensor = tensor;
    // What is changed in place is one tensor to the caller, and both an input and an output here.
    for (Parameter* parameter : parameters) {
      for (Item& other : parameter->items) {
        if (other.in_place && replaced.in_place && other.tensor == replaced.tensor) {
          other.tensor = tensor;
        }
      }
    }
  }
  tensor->storage = address;
}

void CheckIndex(const char* name, size_t index, size_t count) {
  if (index >= count) {
    Refuse(ACLNN_ERR_PARAM_INVALID, "%s is %d, but there are only %d", name, index, count);
  }
}

aclnnStatus SetAddress(const char* function, Among among, aclOpExecutor* handle, size_t index,
                       aclTensor* tensor, void* address) {
  return Call(function, [&] {
    const std::shared_ptr<Executor> executor = Get(kExecutors, handle, "executor");
    const std::shared_ptr<Tensor> moved = Get(kTensors, tensor, "tensor");
    std::vector<Item*> items;
    for (Parameter* parameter : ParametersOf(*executor, among)) {
      if (parameter->items.empty()) items.push_back(nullptr);
      for (Item& item : parameter->items) items.push_back(&item);
    }
    CheckIndex("index", index, items.size());
    Move(*executor, items[index], moved, address);
  });
}

aclnnStatus SetMemberAddress(const char* function, Among among, aclOpExecutor* handle, size_t index,
                             size_t member, aclTensorList* tensors, void* address) {
  return Call(function, [&] {
    const std::shared_ptr<Executor> executor = Get(kExecutors, handle, "executor");
    const auto list = Get(kTensorLists, tensors, "tensors");
    const std::vector<Parameter*> parameters = ParametersOf(*executor, among);
    CheckIndex("irIndex", index, parameters.size());
    CheckIndex("relativeIndex", member, list->size());
    std::vector<Item>& items = parameters[index]->items;
    Move(*executor, member < items.size() ? &items[member] : nullptr,
         Get<aclTensor>(kTensors, (*list)[member], "that member of tensors"), address);
  });
}

}  // namespace
}  // namespace foothill::aclnn

using namespace foothill::aclnn;

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor* executor) {
  return Call(__func__, [&] { Get(kExecutors, executor, "executor")->repeatable = true; });
}

aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* executor) {
  return Call(__func__, [&] {
    kExecutors.Remove(Required(executor, "executor", ACLNN_ERR_INNER_NULLPTR), "executor");
  });
}

#define FOOTHILL_ADDRESS_SETTERS(prefix, Side, among)                                            \
  aclnnStatus prefix##Set##Side##TensorAddr(aclOpExecutor* executor, size_t index,               \
                                            aclTensor* tensor, void* addr) {                     \
    return SetAddress(__func__, among, executor, index, tensor, addr);                           \
  }                                                                                              \
  aclnnStatus prefix##SetDynamic##Side##TensorAddr(aclOpExecutor* executor, size_t irIndex,      \
                                                   size_t relativeIndex, aclTensorList* tensors, \
                                                   void* addr) {                                 \
    return SetMemberAddress(__func__, among, executor, irIndex, relativeIndex, tensors, addr);   \
  }

FOOTHILL_ADDRESS_SETTERS(acl, Input, kInputs)
FOOTHILL_ADDRESS_SETTERS(acl, Output, kOutputs)
FOOTHILL_ADDRESS_SETTERS(acl, , kBoth)
FOOTHILL_ADDRESS_SETTERS(Acl, Input, kInputs)
FOOTHILL_ADDRESS_SETTERS(Acl, Output, kOutputs)
FOOTHILL_ADDRESS_SETTERS(Acl, , kBoth)
