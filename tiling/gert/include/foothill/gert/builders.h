// Builds the context of one host function, to test it. What a builder is given by pointer stays the
// caller's, and must outlive the context.
#pragma once

#include <memory>
#include <vector>

#include "foothill/gert/infer_context.h"
#include "foothill/gert/tiling_context.h"

namespace foothill::tiling {

// What a builder has been told.
struct ContextPlan {
  Node node;
  std::vector<void*> inputs;
  std::vector<void*> outputs;
  bool has_counts = false;
  size_t tiling_bytes = 0;
  std::vector<std::shared_ptr<void>> owned;
};

enum class ContextKind {
  kKernel,
  kTiling,
  kTilingParse,
  kInferShape,
  kInferShapeRange,
  kInferDataType
};

// Null, with a message, if the plan is incomplete or its counts disagree.
FOOTHILL_API std::shared_ptr<void> BuildContext(ContextKind kind, const ContextPlan& plan);

// Gives each IR index that many tensors.
FOOTHILL_API void SetInstanceCounts(Ports& ports, const std::vector<uint32_t>& counts);

}  // namespace foothill::tiling

namespace gert {

template <class Context>
class ContextHolder {
 public:
  ContextHolder() = default;
  explicit ContextHolder(std::shared_ptr<void> context) : context_(std::move(context)) {}

  // Null if the builder refused.
  Context* GetContext() const { return static_cast<Context*>(context_.get()); }

 private:
  std::shared_ptr<void> context_;
};

template <class Builder>
class OpContextBuilderBase {
 public:
  virtual ~OpContextBuilderBase() = default;

  Builder& OpType(const ge::AscendString& type) { return Set(node().type, type); }
  Builder& OpName(const ge::AscendString& name) { return Set(node().name, name); }

  // One tensor for each IR index.
  Builder& IONum(size_t inputs, size_t outputs) {
    return IOInstanceNum(std::vector<uint32_t>(inputs, 1), std::vector<uint32_t>(outputs, 1));
  }
  Builder& IOInstanceNum(const std::vector<uint32_t>& inputs,
                         const std::vector<uint32_t>& outputs) {
    foothill::tiling::SetInstanceCounts(node().inputs, inputs);
    foothill::tiling::SetInstanceCounts(node().outputs, outputs);
    return Set(plan_.has_counts, true);
  }

  Builder& AppendAttr(const foothill::tiling::Attribute& value) {
    node().attrs.Append(value);
    return self();
  }

 protected:
  using Kind = foothill::tiling::ContextKind;
  using Ports = foothill::tiling::Ports;

  Builder& self() { return static_cast<Builder&>(*this); }
  foothill::tiling::Node& node() { return plan_.node; }

  template <class Place, class Value>
  Builder& Set(Place& place, const Value& value) {
    place = value;
    return self();
  }

  template <class T>
  Builder& SetSlots(std::vector<void*>& slots, const std::vector<T*>& values) {
    slots.assign(values.begin(), values.end());
    return self();
  }

  Builder& SetSlot(std::vector<void*>& slots, size_t index, const void* value) {
    if (slots.size() <= index) slots.resize(index + 1);
    return Set(slots[index], const_cast<void*>(value));
  }

  Builder& Describe(Ports& ports, size_t index, ge::DataType type, const StorageFormat& format) {
    if (ports.descs.size() <= index) ports.descs.resize(index + 1);
    return Set(ports.descs[index], CompileTimeTensorDesc(type, format));
  }

  template <class Context>
  ContextHolder<Context> BuildAs(Kind kind) const {
    return ContextHolder<Context>(foothill::tiling::BuildContext(kind, plan_));
  }

  foothill::tiling::ContextPlan plan_;
};

// Declares NAME(index, type, origin format, storage format, expansion), which describes one of
// PORTS.
#define FOOTHILL_TENSOR_DESC(Name, ports)                                                  \
  auto& Name(size_t index, ge::DataType type, ge::Format origin, ge::Format storage,       \
             const ExpandDimsType& expansion = {}) {                                       \
    return Describe(node().ports, index, type, StorageFormat(origin, storage, expansion)); \
  }

class OpTilingContextBuilder : public OpContextBuilderBase<OpTilingContextBuilder> {
 public:
  using Self = OpTilingContextBuilder;

  Self& InputTensors(const std::vector<Tensor*>& all) { return SetSlots(plan_.inputs, all); }
  Self& OutputTensors(const std::vector<Tensor*>& all) { return SetSlots(plan_.outputs, all); }

  Self& CompileInfo(const void* info) { return Set(state().compile_info, info); }
  Self& PlatformInfo(const void* platform) {
    return Set(state().platform, static_cast<fe::PlatFormInfos*>(const_cast<void*>(platform)));
  }
  Self& Deterministic(int32_t value) { return Set(state().deterministic, value); }
  Self& DeterministicLevel(int32_t level) { return Set(state().deterministic_level, level); }
  Self& SimtBlockDim(const Dim3* threads) { return Set(state().simt_block, *threads); }
  Self& SimtGridDim(const Dim3* blocks) { return Set(state().simt_grid, *blocks); }

  // Without these the context has its own tiling data and list of workspaces.
  Self& TilingData(const gert::TilingData* data, void (*deleter)(void*) = nullptr) {
    auto* writable = const_cast<gert::TilingData*>(data);
    if (deleter != nullptr) plan_.owned.emplace_back(static_cast<void*>(writable), deleter);
    return Set(state().data, writable);
  }
  Self& TilingDataSize(size_t capacity) {
    state().data = nullptr;
    return Set(plan_.tiling_bytes, capacity);
  }
  Self& Workspace(const ContinuousVector* sizes) {
    return Set(state().workspaces, const_cast<ContinuousVector*>(sizes));
  }

  ContextHolder<TilingContext> Build() { return BuildAs<TilingContext>(Kind::kTiling); }

 private:
  foothill::tiling::TilingState& state() { return node().tiling; }
};

class OpTilingParseContextBuilder : public OpContextBuilderBase<OpTilingParseContextBuilder> {
 public:
  FOOTHILL_TENSOR_DESC(InputTensorDesc, inputs)
  FOOTHILL_TENSOR_DESC(OutputTensorDesc, outputs)

  auto& CompiledJson(const char* json) { return SetSlot(plan_.inputs, 0, json); }
  auto& PlatformInfo(const void* platform) { return SetSlot(plan_.inputs, 1, platform); }
  auto& CompiledInfo(const void* info) { return SetSlot(plan_.outputs, 0, info); }

  ContextHolder<TilingParseContext> Build() {
    return BuildAs<TilingParseContext>(Kind::kTilingParse);
  }
};

class OpInferShapeContextBuilder : public OpContextBuilderBase<OpInferShapeContextBuilder> {
 public:
  auto& InputTensors(const std::vector<Tensor*>& all) { return SetSlots(plan_.inputs, all); }
  FOOTHILL_TENSOR_DESC(OutputTensorDesc, outputs)

  ContextHolder<InferShapeContext> Build() { return BuildAs<InferShapeContext>(Kind::kInferShape); }
};

class OpInferShapeRangeContextBuilder
    : public OpContextBuilderBase<OpInferShapeRangeContextBuilder> {
 public:
  auto& InputTensorsRange(const std::vector<TensorRange*>& all) {
    return SetSlots(plan_.inputs, all);
  }
  FOOTHILL_TENSOR_DESC(OutputTensorDesc, outputs)

  ContextHolder<InferShapeRangeContext> Build() {
    return BuildAs<InferShapeRangeContext>(Kind::kInferShapeRange);
  }
};

class OpInferDataTypeContextBuilder : public OpContextBuilderBase<OpInferDataTypeContextBuilder> {
 public:
  FOOTHILL_TENSOR_DESC(InputTensorDesc, inputs)
  auto& OutputTensorDesc(size_t index, ge::Format origin, ge::Format storage,
                         const ExpandDimsType& expansion = {}) {
    return Describe(node().outputs, index, ge::DT_UNDEFINED, {origin, storage, expansion});
  }

  ContextHolder<InferDataTypeContext> Build() {
    return BuildAs<InferDataTypeContext>(Kind::kInferDataType);
  }
};

// The slots are the caller's to fill, so the result can be cast to any kind of context.
class OpKernelContextBuilder : public OpContextBuilderBase<OpKernelContextBuilder> {
 public:
  FOOTHILL_TENSOR_DESC(InputTensorDesc, inputs)
  FOOTHILL_TENSOR_DESC(OutputTensorDesc, outputs)

  auto& Inputs(const std::vector<void*>& slots) { return SetSlots(plan_.inputs, slots); }
  auto& Outputs(const std::vector<void*>& slots) { return SetSlots(plan_.outputs, slots); }

  ContextHolder<KernelContext> Build() { return BuildAs<KernelContext>(Kind::kKernel); }
};

#undef FOOTHILL_TENSOR_DESC

}  // namespace gert
