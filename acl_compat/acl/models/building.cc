// Models that are built by hand from persistent streams, with labels and jumps.
#include <algorithm>
#include <span>

#include "acl_compat/acl/models/model.h"
#include "acl_compat/acl/operands.h"
#include "acl_compat/acl/tasks/device_reads.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

using State = Model::State;
using stream::Execution;
using stream::Graph;

constexpr int64_t kMostLabels = 65535;

struct Label {
  std::weak_ptr<Node> node;  // Under Lock::kInterface.
};

using LabelList = std::vector<std::shared_ptr<Label>>;

constexpr HandleTable<Label> kLabels("label");
constexpr HandleTable<LabelList> kLabelLists("label list");

// The next three are called with Lock::kInterface.

ModelPtr BuiltModel(aclmdlRI handle) {
  ModelPtr model = kModels.Get(handle);
  if (model->origin != Model::Origin::kBuilt) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "the model was captured, not begun with aclmdlRIBuildBegin");
  }
  return model;
}

std::shared_ptr<Lane> PersistentLane(Stream& stream) {
  if ((stream.flags & ACL_STREAM_PERSISTENT) == 0) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "stream %d was created without ACL_STREAM_PERSISTENT",
           stream.id);
  }
  return LaneOf(stream);
}

// `model` is null where any will do.
std::shared_ptr<Lane> BoundLane(Stream& stream, const Model* model = nullptr) {
  const ModelPtr owner = stream.lane != nullptr ? stream.lane->model.lock() : nullptr;
  if (owner == nullptr || owner->origin != Model::Origin::kBuilt ||
      (model != nullptr && owner.get() != model)) {
    Refuse(ACL_ERROR_RT_STREAM_MODEL, "stream %d is not bound to %s model", stream.id,
           model != nullptr ? "this" : "a");
  }
  return stream.lane;
}

template <class T>
bool Compare(aclrtCondition condition, T left, T right) {
  const bool answers[] = {left == right, left != right, left > right,
                          left >= right, left < right,  left <= right};
  return answers[condition];
}

template <class T>
Graph::Jump JumpIf(const void* left, aclrtCondition condition, const void* right, size_t lane) {
  return {[=](Execution& execution) -> std::optional<Graph::Place> {
    T first = 0;
    T second = 0;
    if (ReadDevice(execution, left, first) && ReadDevice(execution, right, second) &&
        Compare(condition, first, second)) {
      return Graph::Place{lane};
    }
    return std::nullopt;
  }};
}

Graph::Jump JumpByIndex(const void* pointer, const LabelList& labels, const Linker& linker) {
  std::vector<Graph::Place> places;
  for (const std::shared_ptr<Label>& label : labels) places.push_back(linker.PlaceOf(label->node));
  return {[=](Execution& execution) {
    uint32_t index = 0;
    ReadDevice(execution, pointer, index);
    return places[std::min<size_t>(index, places.size() - 1)];
  }};
}

std::shared_ptr<Stream> NamedStream(aclrtStream handle) {
  return OwnStream(NonNull(handle, "stream"));
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclmdlRIBuildBegin(aclmdlRI* modelRI, uint32_t flag) {
  return Call(__func__, [&] {
    NonNull(modelRI, "modelRI");
    CheckRange("flag", flag, 0, 0);
    const aclrtContext context = CurrentContext()->handle;
    const auto lock = Hold(Lock::kInterface);
    const ModelPtr model = Model::Create(Model::Origin::kBuilt, context);
    model->state = State::kRecording;
    *modelRI = model->handle;
  });
}

aclError aclmdlRIBindStream(aclmdlRI modelRI, aclrtStream stream, uint32_t flag) {
  return Call(__func__, [&] {
    if (flag != ACL_MODEL_STREAM_FLAG_HEAD && flag != ACL_MODEL_STREAM_FLAG_DEFAULT) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "flag is %#x, not an ACL_MODEL_STREAM_FLAG_ value", flag);
    }
    const std::shared_ptr<Stream> source = NamedStream(stream);
    const auto lock = Hold(Lock::kInterface);
    const ModelPtr model = BuiltModel(modelRI);
    if (model->context != source->context->handle)
      Refuse(ACL_ERROR_RT_MODEL_CONTEXT, "the model belongs to another context");
    const std::shared_ptr<Lane> lane = PersistentLane(*source);
    if (!lane->model.expired())
      Refuse(ACL_ERROR_RT_STREAM_MODEL, "stream %d is bound already", source->id);
    lane->model = model;
    lane->starts_at_once = flag == ACL_MODEL_STREAM_FLAG_HEAD;
    model->lanes.push_back(lane);
    model->state = State::kRecording;
    model->Changed();
  });
}

aclError aclmdlRIUnbindStream(aclmdlRI modelRI, aclrtStream stream) {
  return Call(__func__, [&] {
    const std::shared_ptr<Stream> source = NamedStream(stream);
    const auto lock = Hold(Lock::kInterface);
    const ModelPtr model = BuiltModel(modelRI);
    const std::shared_ptr<Lane> lane = BoundLane(*source, model.get());
    lane->model.reset();
    std::erase(model->lanes, lane);
    model->Changed();
  });
}

aclError aclmdlRIEndTask(aclmdlRI modelRI, aclrtStream stream) {
  return Call(__func__, [&] {
    const std::shared_ptr<Stream> source = NamedStream(stream);
    const auto lock = Hold(Lock::kInterface);
    const ModelPtr model = BuiltModel(modelRI);
    const std::shared_ptr<Lane> lane = BoundLane(*source, model.get());
    Append(lane, {.name = "end", .link = [self = std::weak_ptr(lane)](Linker& linker) {
                    return Graph::Jump{[end = Graph::Place{linker.IndexOf(self), SIZE_MAX}](
                                           Execution&) { return end; }};
                  }});
    model->has_end = true;
  });
}

aclError aclmdlRIBuildEnd(aclmdlRI modelRI, void* reserve) {
  return Call(__func__, [&] {
    CheckReserved(reserve);
    const auto lock = Hold(Lock::kInterface);
    const ModelPtr model = BuiltModel(modelRI);
    if (!model->has_end) Refuse(ACL_ERROR_RT_MODEL_EXECUTE, "the model lacks an aclmdlRIEndTask");
    if (std::ranges::none_of(model->lanes, &Lane::starts_at_once)) {
      Refuse(ACL_ERROR_RT_STREAM_MODEL, "no stream is bound with ACL_MODEL_STREAM_FLAG_HEAD");
    }
    Linker::Link(*model);
    model->state = State::kReady;
  });
}

// A model that the stream is bound to goes back to being built.
aclError aclrtPersistentTaskClean(aclrtStream stream) {
  return Call(__func__, [&] {
    const std::shared_ptr<Stream> source = NamedStream(stream);
    std::vector<NodePtr> discarded;
    const auto lock = Hold(Lock::kInterface);
    const std::shared_ptr<Lane> lane = PersistentLane(*source);
    discarded.swap(lane->nodes);
    if (const ModelPtr model = lane->model.lock()) {
      model->state = State::kRecording;
      model->Changed();
    }
  });
}

aclError aclrtActiveStream(aclrtStream activeStream, aclrtStream stream) {
  return Call(__func__, [&] {
    const std::shared_ptr<Stream> source = NamedStream(stream);
    const std::shared_ptr<Stream> target = NamedStream(activeStream);
    const auto lock = Hold(Lock::kInterface);
    Append(BoundLane(*source), {.name = "activation",
                                .link = [lane = std::weak_ptr(BoundLane(*target))](Linker& linker) {
                                  return Graph::Fork{linker.IndexOf(lane)};
                                }});
  });
}

aclError aclrtSwitchStream(void* leftValue, aclrtCondition cond, void* rightValue,
                           aclrtCompareDataType dataType, aclrtStream trueStream,
                           aclrtStream falseStream, aclrtStream stream) {
  return Call(__func__, [&] {
    CheckReserved(falseStream);
    CheckRange("cond", cond, ACL_RT_EQUAL, ACL_RT_LESS_OR_EQUAL);
    CheckRange("dataType", dataType, ACL_RT_SWITCH_INT32, ACL_RT_SWITCH_INT64);
    const bool wide = dataType == ACL_RT_SWITCH_INT64;
    DeviceOperand("leftValue", leftValue, wide ? sizeof(int64_t) : sizeof(int32_t));
    DeviceOperand("rightValue", rightValue, wide ? sizeof(int64_t) : sizeof(int32_t));
    const std::shared_ptr<Stream> source = NamedStream(stream);
    const std::shared_ptr<Stream> target = NamedStream(trueStream);
    const auto lock = Hold(Lock::kInterface);
    Append(BoundLane(*source),
           {.name = "stream switch",
            .link = [=, lane = std::weak_ptr(BoundLane(*target))](Linker& linker) {
              return (wide ? JumpIf<int64_t> : JumpIf<int32_t>)(leftValue, cond, rightValue,
                                                                linker.IndexOf(lane));
            }});
  });
}

aclError aclrtCreateLabel(aclrtLabel* label) {
  return Call(__func__, [&] {
    NonNull(label, "label");
    CurrentContext();
    *label = kLabels.Add(std::make_shared<Label>());
  });
}

aclError aclrtDestroyLabel(aclrtLabel label) {
  return Call(__func__, [&] { kLabels.Remove(label); });
}

aclError aclrtSetLabel(aclrtLabel label, aclrtStream stream) {
  return Call(__func__, [&] {
    const std::shared_ptr<Label> target = kLabels.Get(label);
    const std::shared_ptr<Stream> source = NamedStream(stream);
    const auto lock = Hold(Lock::kInterface);
    if (!target->node.expired())
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "the label has been set already");
    target->node = Append(BoundLane(*source), {.name = "label"});
  });
}

aclError aclrtCreateLabelList(aclrtLabel* labels, size_t num, aclrtLabelList* labelList) {
  return Call(__func__, [&] {
    NonNull(labelList, "labelList");
    CheckRange("num", num, 1, kMostLabels);
    const auto list = std::make_shared<LabelList>();
    for (const aclrtLabel label : std::span(NonNull(labels, "labels"), num))
      list->push_back(kLabels.Get(label));
    *labelList = kLabelLists.Add(list);
  });
}

aclError aclrtDestroyLabelList(aclrtLabelList labelList) {
  return Call(__func__, [&] { kLabelLists.Remove(labelList); });
}

aclError aclrtSwitchLabelByIndex(void* ptr, uint32_t maxValue, aclrtLabelList labelList,
                                 aclrtStream stream) {
  return Call(__func__, [&] {
    DeviceOperand("ptr", ptr, sizeof(uint32_t));
    LabelList labels = *kLabelLists.Get(labelList);
    CheckRange("maxValue", maxValue, 1, std::ssize(labels));
    labels.resize(maxValue);
    const std::shared_ptr<Stream> source = NamedStream(stream);
    const auto lock = Hold(Lock::kInterface);
    Append(BoundLane(*source), {.name = "label switch", .link = [=](Linker& linker) {
                                  return JumpByIndex(ptr, labels, linker);
                                }});
  });
}
