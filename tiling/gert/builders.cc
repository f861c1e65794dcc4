#include "foothill/gert/builders.h"

#include <algorithm>
#include <deque>

#include "foothill/gert/log.h"
#include "foothill/gert/registry.h"

namespace foothill::tiling {
namespace {

constexpr size_t kMostWorkspaces = 16;

size_t TensorCount(const Ports& ports) {
  if (ports.instances.empty()) return 0;
  return ports.instances.back().GetInstanceStart() + ports.instances.back().GetInstanceNum();
}

// A context and all that it points to, besides what stays the caller's.
class Built {
 public:
  explicit Built(const ContextPlan& plan)
      : inputs_(plan.inputs), outputs_(plan.outputs), owned_(plan.owned) {
    node_ = plan.node;
    if (node_.name.GetLength() == 0) node_.name = node_.type;
    for (Ports* ports : {&node_.inputs, &node_.outputs}) {
      ports->descs.resize(std::max(ports->descs.size(), TensorCount(*ports)));
    }
  }

  const char* name() const { return node_.name.GetString(); }

  bool CompleteForTiling(size_t tiling_bytes) {
    TilingState& state = node_.tiling;
    if (state.data == nullptr) {
      state.data = Own<gert::TilingData>(gert::TilingData::CreateCap(
          tiling_bytes != 0 ? tiling_bytes : OpImpl::kDefaultTilingBytes));
    }
    if (state.workspaces == nullptr) {
      state.workspaces =
          Own<gert::ContinuousVector>(gert::ContinuousVector::Create<size_t>(kMostWorkspaces));
    }
    Describe(inputs_, node_.inputs);
    Describe(outputs_, node_.outputs);
    return HasCount("inputs", node_.inputs, inputs_.size()) &&
           HasCount("outputs", node_.outputs, outputs_.size());
  }

  // Inputs that were not given count as absent.
  void CompleteForShapes() {
    Describe(inputs_, node_.inputs);
    outputs_.clear();
    for (const gert::CompileTimeTensorDesc& desc : node_.outputs.descs) {
      outputs_.push_back(
          &tensors_.emplace_back(gert::StorageShape(), desc.GetFormat(), desc.GetDataType()));
    }
  }

  void CompleteForRanges() {
    std::vector<void*> least;
    least.reserve(inputs_.size());
    for (void* range : inputs_) {
      least.push_back(range != nullptr ? static_cast<gert::TensorRange*>(range)->GetMin()
                                       : nullptr);
    }
    Describe(least, node_.inputs);
    while (outputs_.size() < node_.outputs.descs.size()) {
      outputs_.push_back(&ranges_.emplace_back(&tensors_.emplace_back().MutableOriginShape(),
                                               &tensors_.emplace_back().MutableOriginShape()));
    }
  }

  gert::KernelContext* LayOut() {
    for (const std::vector<void*>* values : {&inputs_, &outputs_}) {
      for (void* value : *values) slots_.push_back({{value}, nullptr});
    }
    auto* context = new (Own<void>(std::make_unique<uint8_t[]>(
        sizeof(gert::KernelContext) + slots_.size() * sizeof(void*)))) gert::KernelContext;
    KernelRunContext& run = *context->GetContext();
    AsyncAnyValue** values = run.values;
    run = {inputs_.size(), outputs_.size(), &info_, nullptr, values + inputs_.size(), {}};
    for (AsyncAnyValue& slot : slots_) *values++ = &slot;
    return context;
  }

 private:
  template <class T>
  T* Own(std::unique_ptr<uint8_t[]> memory) {
    return static_cast<T*>(
        owned_.emplace_back(std::shared_ptr<uint8_t[]>(std::move(memory))).get());
  }

  bool HasCount(const char* what, const Ports& ports, size_t given) const {
    OP_CHECK_IF(given != TensorCount(ports),
                OP_LOGE(name(), "the context has %zu %s, but the builder was given %zu",
                        TensorCount(ports), what, given),
                return false);
    return true;
  }

  // A null tensor keeps its index, and has no shape.
  static void Describe(const std::vector<void*>& tensors, Ports& ports) {
    for (size_t index = 0; index < std::min(tensors.size(), ports.descs.size()); ++index) {
      const auto* tensor = static_cast<const gert::Tensor*>(tensors[index]);
      if (tensor != nullptr) ports.descs[index] = {tensor->GetDataType(), tensor->GetFormat()};
      ports.descs[index].SetExist(tensor != nullptr);
    }
  }

  gert::ComputeNodeInfo info_;
  Node& node_ = info_.node();
  std::vector<void*> inputs_;
  std::vector<void*> outputs_;
  std::vector<AsyncAnyValue> slots_;
  std::vector<std::shared_ptr<void>> owned_;
  std::deque<gert::Tensor> tensors_;
  std::deque<gert::Range<gert::Shape>> ranges_;
};

}  // namespace

void SetInstanceCounts(Ports& ports, const std::vector<uint32_t>& counts) {
  ports.instances.clear();
  for (const uint32_t count : counts) ports.instances.emplace_back(TensorCount(ports), count);
}

std::shared_ptr<void> BuildContext(ContextKind kind, const ContextPlan& plan) {
  const auto built = std::make_shared<Built>(plan);
  OP_CHECK_IF(!plan.has_counts, OP_LOGE(built->name(), "call IONum or IOInstanceNum before Build"),
              return nullptr);
  if (kind == ContextKind::kTiling && !built->CompleteForTiling(plan.tiling_bytes)) return nullptr;
  if (kind == ContextKind::kInferShape) built->CompleteForShapes();
  if (kind == ContextKind::kInferShapeRange) built->CompleteForRanges();
  return {built, built->LayOut()};
}

}  // namespace foothill::tiling
