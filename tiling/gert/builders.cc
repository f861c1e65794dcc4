#include "foothill/gert/builders.h"

#include <deque>

#include "foothill/gert/log.h"
#include "foothill/gert/registry.h"

namespace foothill::tiling {
namespace {

constexpr size_t kMostWorkspaces = 16;

// A context and all that it points to, besides what stays the caller's.
struct Built {
  gert::KernelContext context;
  std::vector<std::shared_ptr<void>> owned;
  std::deque<gert::Tensor> tensors;
  std::deque<gert::Range<gert::Shape>> ranges;

  template <class T>
  T* Own(std::unique_ptr<uint8_t[]> memory) {
    auto* object = reinterpret_cast<T*>(memory.get());
    owned.emplace_back(std::shared_ptr<uint8_t[]>(std::move(memory)));
    return object;
  }
};

size_t TensorCount(const Ports& ports) {
  if (ports.instances.empty()) return 0;
  return ports.instances.back().GetInstanceStart() + ports.instances.back().GetInstanceNum();
}

bool HasCount(const Node& node, const Ports& ports, size_t given) {
  const char* what = &ports == &node.inputs ? "inputs" : "outputs";
  OP_CHECK_IF(
      given != TensorCount(ports),
      OP_LOGE(node.name.GetString(), "the context has %zu %s, but the builder was given %zu",
              TensorCount(ports), what, given),
      return false);
  return true;
}

// A null tensor keeps its index, and has no shape.
bool DescribeTensors(const Node& node, Ports& ports, bool are_ranges = false) {
  if (!HasCount(node, ports, ports.slots.size())) return false;
  for (size_t index = 0; index < ports.slots.size(); ++index) {
    const auto* range = are_ranges ? ports.Slot<gert::TensorRange>(index) : nullptr;
    const auto* tensor = range != nullptr ? range->GetMin() : ports.Slot<gert::Tensor>(index);
    if (tensor != nullptr) ports.descs[index] = {tensor->GetDataType(), tensor->GetFormat()};
    ports.descs[index].SetExist(tensor != nullptr);
  }
  return true;
}

bool Complete(ContextKind kind, size_t tiling_bytes, Built& built) {
  Node& node = built.context.node();
  switch (kind) {
    case ContextKind::kTiling:
      if (node.tiling.data == nullptr) {
        node.tiling.data = built.Own<gert::TilingData>(gert::TilingData::CreateCap(
            tiling_bytes != 0 ? tiling_bytes : OpImpl::kDefaultTilingBytes));
      }
      if (node.tiling.workspaces == nullptr) {
        node.tiling.workspaces = built.Own<gert::ContinuousVector>(
            gert::ContinuousVector::Create<size_t>(kMostWorkspaces));
      }
      return DescribeTensors(node, node.inputs) && DescribeTensors(node, node.outputs);
    case ContextKind::kInferShape:
      for (const gert::CompileTimeTensorDesc& desc : node.outputs.descs) {
        node.outputs.slots.push_back(&built.tensors.emplace_back(
            gert::StorageShape(), desc.GetFormat(), desc.GetDataType()));
      }
      return DescribeTensors(node, node.inputs);
    case ContextKind::kInferShapeRange:
      while (node.outputs.slots.size() < node.outputs.descs.size()) {
        node.outputs.slots.push_back(
            &built.ranges.emplace_back(&built.tensors.emplace_back().MutableOriginShape(),
                                       &built.tensors.emplace_back().MutableOriginShape()));
      }
      return DescribeTensors(node, node.inputs, true);
    default:
      return true;
  }
}

}  // namespace

void SetInstanceCounts(Ports& ports, const std::vector<uint32_t>& counts) {
  ports.instances.clear();
  for (const uint32_t count : counts) ports.instances.emplace_back(TensorCount(ports), count);
}

std::shared_ptr<void> BuildContext(ContextKind kind, const ContextPlan& plan) {
  auto built = std::make_shared<Built>();
  built->owned = plan.owned;
  Node& node = built->context.node() = plan.node;
  if (node.name.GetLength() == 0) node.name = node.type;
  OP_CHECK_IF(!plan.has_counts,
              OP_LOGE(node.name.GetString(), "call IONum or IOInstanceNum before Build"),
              return nullptr);
  for (Ports* ports : {&node.inputs, &node.outputs}) {
    if (ports->descs.size() < TensorCount(*ports)) ports->descs.resize(TensorCount(*ports));
    if (!HasCount(node, *ports, ports->descs.size())) return nullptr;
  }
  if (!Complete(kind, plan.tiling_bytes, *built)) return nullptr;
  return {built, &built->context};
}

}  // namespace foothill::tiling
