// What every host function of an operator is given: the node, and slots for inputs and outputs.
//
// An *IR index* counts the inputs of the operator's definition. A plain index counts the tensors
// that are present: an absent optional input has none, and a dynamic one may have many. Getters
// return null for what is not there.
#pragma once

#include <vector>

#include "foothill/gert/attributes.h"
#include "foothill/gert/tensor.h"

// How a context starts in memory. Test harnesses write to its slots.
struct AsyncAnyValue {
  struct {
    void* pointer;
  } data;
  void (*deleter)(void*);
};

struct KernelRunContext {
  size_t input_size;
  size_t output_size;
  const void* compute_node_info;
  const void* kernel_extend_info;
  AsyncAnyValue** output_start;
  AsyncAnyValue* values[1];  // The inputs' slots, and then the outputs'.
};

namespace fe {
class PlatFormInfos;
}

namespace gert {

class TilingData;

struct Dim3 {
  Dim3(uint32_t x, uint32_t y = 1, uint32_t z = 1) : x(x), y(y), z(z) {}

  uint32_t x, y, z;
};

// The plain indices that belong to one IR index.
class AnchorInstanceInfo {
 public:
  AnchorInstanceInfo() = default;
  AnchorInstanceInfo(uint32_t start, uint32_t count) : start_(start), count_(count) {}

  size_t GetInstanceStart() const { return start_; }
  size_t GetInstanceNum() const { return count_; }

 private:
  uint32_t start_ = 0;
  uint32_t count_ = 0;
};

}  // namespace gert

namespace foothill::tiling {

template <class Vector>
auto* ElementOrNull(Vector& values, size_t index) {
  return index < values.size() ? &values[index] : nullptr;
}

// A node's inputs, or its outputs.
struct Ports {
  static constexpr size_t kAbsent = ~size_t{0};

  size_t IndexOf(size_t ir_index, size_t instance) const {
    const gert::AnchorInstanceInfo* port = ElementOrNull(instances, ir_index);
    return port != nullptr && instance < port->GetInstanceNum()
               ? port->GetInstanceStart() + instance
               : kAbsent;
  }

  std::vector<gert::AnchorInstanceInfo> instances;
  std::vector<gert::CompileTimeTensorDesc> descs;
};

// What only a tiling function reads and writes.
struct TilingState {
  const void* compile_info = nullptr;
  fe::PlatFormInfos* platform = nullptr;
  int32_t deterministic = 0;
  int32_t deterministic_level = 0;

  gert::TilingData* data = nullptr;
  gert::ContinuousVector* workspaces = nullptr;
  uint64_t key = 0;
  uint32_t blocks = 0;
  uint32_t ai_cpu_blocks = 0;
  uint32_t schedule_mode = 0;
  uint32_t dynamic_ub_bytes = 0;
  int32_t condition = 0;
  bool needs_atomic = false;
  gert::Dim3 simt_block{0, 0, 0};
  gert::Dim3 simt_grid{0, 0, 0};
};

struct Node {
  ge::AscendString type;
  ge::AscendString name;
  Ports inputs;
  Ports outputs;
  gert::RuntimeAttrs attrs;
  TilingState tiling;
};

}  // namespace foothill::tiling

namespace gert {

class ComputeNodeInfo {
 public:
  const char* GetNodeType() const { return node_.type.GetString(); }
  const char* GetNodeName() const { return node_.name.GetString(); }
  const RuntimeAttrs* GetAttrs() const { return &node_.attrs; }

  size_t GetIrInputsNum() const { return node_.inputs.instances.size(); }
  size_t GetIrOutputsNum() const { return node_.outputs.instances.size(); }
  size_t GetInputsNum() const { return node_.inputs.descs.size(); }
  size_t GetOutputsNum() const { return node_.outputs.descs.size(); }

  const AnchorInstanceInfo* GetInputInstanceInfo(size_t ir_index) const {
    return foothill::tiling::ElementOrNull(node_.inputs.instances, ir_index);
  }
  const AnchorInstanceInfo* GetOutputInstanceInfo(size_t ir_index) const {
    return foothill::tiling::ElementOrNull(node_.outputs.instances, ir_index);
  }
  const CompileTimeTensorDesc* GetInputTdInfo(size_t index) const {
    return foothill::tiling::ElementOrNull(node_.inputs.descs, index);
  }
  const CompileTimeTensorDesc* GetOutputTdInfo(size_t index) const {
    return foothill::tiling::ElementOrNull(node_.outputs.descs, index);
  }

  const foothill::tiling::Node& node() const { return node_; }
  foothill::tiling::Node& node() { return node_; }

 private:
  foothill::tiling::Node node_;
};

// The other kinds of context add no data. They differ in what their slots point to.
class KernelContext {
 public:
  size_t GetInputNum() const { return run_.input_size; }
  size_t GetOutputNum() const { return run_.output_size; }
  KernelRunContext* GetContext() { return &run_; }

  template <class T>
  T* MutableInputPointer(size_t index) const {
    return Slot<T>(run_.output_start - GetInputNum(), GetInputNum(), index);
  }
  template <class T>
  const T* GetInputPointer(size_t index) const {
    return MutableInputPointer<T>(index);
  }
  template <class T>
  T* GetOutputPointer(size_t index) const {
    return Slot<T>(run_.output_start, GetOutputNum(), index);
  }

  const foothill::tiling::Node& node() const { return info().node(); }
  foothill::tiling::Node& node() { return const_cast<ComputeNodeInfo&>(info()).node(); }

 protected:
  const ComputeNodeInfo& info() const {
    return *static_cast<const ComputeNodeInfo*>(run_.compute_node_info);
  }

 private:
  template <class T>
  static T* Slot(AsyncAnyValue* const* slots, size_t count, size_t index) {
    return index < count ? static_cast<T*>(slots[index]->data.pointer) : nullptr;
  }

  KernelRunContext run_;
};

class ExtendedKernelContext : public KernelContext {
 public:
  const ComputeNodeInfo* GetComputeNodeInfo() const { return &info(); }
  const char* GetNodeType() const { return info().GetNodeType(); }
  const char* GetNodeName() const { return info().GetNodeName(); }
  const RuntimeAttrs* GetAttrs() const { return info().GetAttrs(); }
  size_t GetComputeNodeInputNum() const { return info().GetInputsNum(); }
  size_t GetComputeNodeOutputNum() const { return info().GetOutputsNum(); }

  const AnchorInstanceInfo* GetIrInputInstanceInfo(size_t ir_index) const {
    return info().GetInputInstanceInfo(ir_index);
  }
  const AnchorInstanceInfo* GetIrOutputInstanceInfo(size_t ir_index) const {
    return info().GetOutputInstanceInfo(ir_index);
  }

  const CompileTimeTensorDesc* GetOutputDesc(size_t index) const {
    return info().GetOutputTdInfo(index);
  }

// Given GetInputWHAT(index), declares the three getters that go by IR index.
#define FOOTHILL_INPUTS_BY_IR_INDEX(What)                              \
  auto GetDynamicInput##What(size_t ir_index, size_t instance) const { \
    return GetInput##What(node().inputs.IndexOf(ir_index, instance));  \
  }                                                                    \
  auto GetOptionalInput##What(size_t ir_index) const {                 \
    return GetDynamicInput##What(ir_index, 0);                         \
  }                                                                    \
  auto GetRequiredInput##What(size_t ir_index) const { return GetDynamicInput##What(ir_index, 0); }

  const CompileTimeTensorDesc* GetInputDesc(size_t index) const {
    return info().GetInputTdInfo(index);
  }
  FOOTHILL_INPUTS_BY_IR_INDEX(Desc)
};

}  // namespace gert
