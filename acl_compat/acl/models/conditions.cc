// Branches and loops in a captured model.
#include <cstring>

#include "acl_compat/acl/models/model.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

using stream::Graph;

constexpr int64_t kMostBranches = 65535;

constexpr HandleTable<Condition> kConditions("condition");

class ConditionalTask final : public stream::Task,
                              public std::enable_shared_from_this<ConditionalTask> {
 public:
  ConditionalTask(aclmdlRICondTaskType type, DeviceBuffer word,
                  std::vector<std::shared_ptr<const Graph>> branches)
      : type_(type), word_(std::move(word)), branches_(std::move(branches)) {}

  bool Run(stream::Execution& execution) const override {
    uint64_t value = 0;
    std::memcpy(&value, word_.get(), sizeof(value));
    const uint64_t choice = type_ == ACL_MODEL_RI_COND_TYPE_SWITCH ? value : value == 0;
    if (choice >= branches_.size()) return true;
    const stream::TaskPtr next[] = {std::make_shared<stream::GraphRun>(branches_[choice]),
                                    shared_from_this()};
    return execution.ContinueWith({next, type_ == ACL_MODEL_RI_COND_TYPE_WHILE ? 2U : 1U});
  }

 private:
  const aclmdlRICondTaskType type_;
  const DeviceBuffer word_;
  const std::vector<std::shared_ptr<const Graph>> branches_;
};

int64_t MostBranches(aclmdlRICondTaskType type) {
  CheckRange("type", type, ACL_MODEL_RI_COND_TYPE_IF, ACL_MODEL_RI_COND_TYPE_SWITCH);
  if (type == ACL_MODEL_RI_COND_TYPE_SWITCH) return kMostBranches;
  return type == ACL_MODEL_RI_COND_TYPE_IF ? 2 : 1;
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclmdlRICondHandleCreate(aclmdlRI modelRI, uint32_t defaultLaunchValue,
                                  aclmdlRICondHandleFlag flag, aclmdlRICondHandle* handle) {
  return Call(__func__, [&] {
    NonNull(handle, "handle");
    CheckRange("flag", flag, 0, ACL_MODEL_RI_COND_HANDLE_ASSIGN_DEFAULT);
    const ModelPtr model = kModels.Get(modelRI);
    if (model->origin == Model::Origin::kBuilt) {
      Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "only a captured model has conditions");
    }
    const DeviceBuffer word = MakeDeviceBuffer(sizeof(uint64_t), CurrentContext()->device.id);
    std::memset(word.get(), 0, sizeof(uint64_t));
    const auto condition = std::make_shared<Condition>(Condition{model, word, std::nullopt});
    if (flag == ACL_MODEL_RI_COND_HANDLE_ASSIGN_DEFAULT) condition->initial = defaultLaunchValue;
    const auto lock = Hold(Lock::kInterface);
    model->conditions.push_back(condition);
    model->Changed();
    *handle = model->Publish(kConditions, condition);
  });
}

aclError aclmdlRICondHandleGetCondPtr(aclmdlRICondHandle handle, uint64_t** ptr) {
  return Call(__func__, [&] {
    *NonNull(ptr, "ptr") = reinterpret_cast<uint64_t*>(kConditions.Get(handle)->word.get());
  });
}

aclError aclmdlRIAddCondTask(aclmdlRICondTaskParams params, aclrtStream stream, uint32_t flags) {
  return Call(__func__, [&] {
    CheckRange("flags", flags, 0, 0);
    CheckRange("size", params.size, 1, MostBranches(params.type));
    NonNull(params.modelRIArray, "modelRIArray");
    const std::shared_ptr<Condition> condition = kConditions.Get(params.handle);
    const std::shared_ptr<Stream> source = OwnStream(stream);
    const auto lock = Hold(Lock::kInterface);
    const ModelPtr model = ActiveCapture(*source);
    if (condition->owner.lock() != model || condition->is_used) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID,
             "the condition belongs to another model, or to another task");
    }
    const auto link = [owner = model.get(), first = model->branches.size(), params,
                       word = condition->word](Linker& linker) {
      std::vector<std::shared_ptr<const Graph>> branches(params.size);
      for (size_t i = 0; i < branches.size(); ++i)
        branches[i] = linker.LinkBranch(*owner->branches[first + i]);
      return std::make_shared<stream::Slot>(
          std::make_shared<ConditionalTask>(params.type, word, std::move(branches)));
    };
    Append(source->lane, {.name = "condition", .link = link});
    condition->is_used = true;
    for (aclmdlRI& handle : std::span(params.modelRIArray, params.size)) {
      const ModelPtr& branch =
          model->branches.emplace_back(Model::Create(Model::Origin::kBranch, model->context));
      branch->parent = model;
      handle = branch->handle;
    }
  });
}
