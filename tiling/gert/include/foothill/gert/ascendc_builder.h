// Ascend C's own way to test a tiling function, over the builders of builders.h. This builder makes
// and owns the tensors. A call that is refused logs why, and what is then built is null.
#pragma once

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <string>

#include "foothill/gert/builders.h"
#include "foothill/gert/log.h"
#include "foothill/gert/registry.h"
#include "foothill/gert/short_floats.h"
#include "foothill/platform/platform_infos.h"

namespace context_ascendc {

using TilingFunc = gert::OpImplRegisterV2::TilingKernelFunc;

class OpTilingRegistry {
 public:
  // The library stays loaded.
  bool LoadTilingLibrary(const char* path) const {
    const gert::OppSoDesc library({path}, "");
    OP_CHECK_IF(path == nullptr || *path == '\0', OP_LOGE("LoadTilingLibrary", "the path is empty"),
                return false);
    return gert::OpImplSpaceRegistryV2().AddSoToRegistry(library) == ge::GRAPH_SUCCESS;
  }

  TilingFunc GetTilingFunc(const char* type,
                           foothill::tiling::Module module = foothill::tiling::ThisModule()) const {
    const TilingFunc function = foothill::tiling::FindOpImpl(type, module).tiling;
    if (function == nullptr) OP_LOGE(type, "no tiling function is registered for this type");
    return function;
  }
};

struct KernelRunContextHolder {
  template <class Context>
  Context* GetContext() const {
    return static_cast<Context*>(valueHolder.get());
  }

  gert::ComputeNodeInfo* MutableComputeNodeInfo() const {
    return const_cast<gert::ComputeNodeInfo*>(
        GetContext<gert::ExtendedKernelContext>()->GetComputeNodeInfo());
  }

  std::shared_ptr<void> valueHolder;
  KernelRunContext* context = nullptr;
};

class ContextBuilder {
 public:
  using Holder = std::shared_ptr<KernelRunContextHolder>;

  // The slots of BuildKernelRunContext, as a TilingParse function reads them.
  ContextBuilder& Inputs(std::vector<void*> slots) { return Set(plan_.inputs, std::move(slots)); }
  ContextBuilder& Outputs(std::vector<void*> slots) { return Set(plan_.outputs, std::move(slots)); }

  ContextBuilder& SetOpNameType(const std::string& name, const std::string& type) {
    plan_.node.name = name.c_str();
    return Set(plan_.node.type, type.c_str());
  }

  // Each parameter has one tensor, unless IrInstanceNum gives the inputs other counts.
  ContextBuilder& NodeIoNum(size_t inputs, size_t outputs) {
    if (plan_.node.inputs.instances.empty()) IrInstanceNum(std::vector<uint32_t>(inputs, 1));
    foothill::tiling::SetInstanceCounts(plan_.node.outputs, std::vector<uint32_t>(outputs, 1));
    return Set(plan_.has_counts, true);
  }
  ContextBuilder& IrInstanceNum(const std::vector<uint32_t>& counts) {
    foothill::tiling::SetInstanceCounts(plan_.node.inputs, counts);
    return *this;
  }

  // `index` counts the tensors that are present. `values` are copied, and are floats for the 16-bit
  // floating-point types.
  ContextBuilder& AddInputTd(int32_t index, ge::DataType type, ge::Format origin,
                             ge::Format storage, const gert::StorageShape& shape,
                             const void* values = nullptr) {
    gert::Tensor& tensor = AddTensor(inputs_[index], type, origin, storage, shape);
    if (values == nullptr) return *this;
    Bytes* const bytes = GiveData(tensor);
    if (bytes == nullptr) return *this;
    if (type == ge::DT_FLOAT16) {
      Narrow<Ops::Base::fp16_t>(values, *bytes);
    } else if (type == ge::DT_BF16) {
      Narrow<Ops::Base::bfloat16>(values, *bytes);
    } else {
      std::copy_n(static_cast<const char*>(values), bytes->size(), bytes->begin());
    }
    return *this;
  }

  // The file holds the tensor's bytes, and no others.
  ContextBuilder& AddInputTd(int32_t index, ge::DataType type, ge::Format origin,
                             ge::Format storage, const gert::StorageShape& shape,
                             const std::string& path) {
    Bytes* const bytes = GiveData(AddTensor(inputs_[index], type, origin, storage, shape));
    if (bytes == nullptr) return *this;
    std::ifstream file(path, std::ios::binary);
    if (!file) return Refuse("cannot open " + path);
    file.read(bytes->data(), static_cast<std::streamsize>(bytes->size()));
    if (file && file.peek() == std::ifstream::traits_type::eof()) return *this;
    return Refuse(path + " must hold exactly the " + std::to_string(bytes->size()) +
                  " bytes of input " + std::to_string(index));
  }
  // Without this, a literal would be taken for the values.
  ContextBuilder& AddInputTd(int32_t index, ge::DataType type, ge::Format origin,
                             ge::Format storage, const gert::StorageShape& shape,
                             const char* path) {
    return AddInputTd(index, type, origin, storage, shape, std::string(path));
  }

  ContextBuilder& AddOutputTd(int32_t index, ge::DataType type, ge::Format origin,
                              ge::Format storage, const gert::StorageShape& shape) {
    AddTensor(outputs_[index], type, origin, storage, shape);
    return *this;
  }

  // In the order of the definition.
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
  ContextBuilder& AddAttr(const std::string& name, T value) {
    return Append(name, value);
  }
  ContextBuilder& AddAttr(const std::string& name, const std::string& value) {
    return Append(name, value.c_str());
  }
  template <class T>
  ContextBuilder& AddAttr(const std::string& name, const std::vector<T>& values) {
    return Append(name, values);
  }
  ContextBuilder& AddAttr(const std::string& name, const std::vector<std::string>& values) {
    std::vector<ge::AscendString> texts;
    texts.reserve(values.size());
    for (const std::string& value : values) texts.emplace_back(value.c_str());
    return Append(name, texts);
  }

  // These stay the caller's. Without the last two, the context has its own.
  ContextBuilder& CompileInfo(void* info) { return Set(state().compile_info, info); }
  ContextBuilder& PlatformInfo(void* platform) {
    return Set(state().platform, static_cast<fe::PlatFormInfos*>(platform));
  }
  ContextBuilder& TilingData(void* data) {
    return Set(state().data, static_cast<gert::TilingData*>(data));
  }
  ContextBuilder& Workspace(gert::ContinuousVector* sizes) {
    return Set(state().workspaces, sizes);
  }

  // Null stands for the chip that the process reports.
  ContextBuilder& AddPlatformInfo(const char* chip) {
    auto& platform = Own<fe::PlatFormInfos>();
    if (chip == nullptr || platform.SetChip(chip)) return PlatformInfo(&platform);
    return Refuse(std::string("the chip ") + chip + " is not modelled");
  }

  Holder BuildKernelRunContext() {
    foothill::tiling::ContextPlan plan = plan_;
    plan.has_counts = true;
    return Build(foothill::tiling::ContextKind::kKernel, plan);
  }

  Holder BuildTilingContext() {
    if (!plan_.has_counts) Refuse("call NodeIoNum before BuildTilingContext");
    foothill::tiling::ContextPlan plan = plan_;
    plan.inputs = InOrder("AddInputTd", inputs_);
    plan.outputs = InOrder("AddOutputTd", outputs_);
    return Build(foothill::tiling::ContextKind::kTiling, plan);
  }

 private:
  using Bytes = std::vector<char>;
  using Tensors = std::map<int32_t, gert::Tensor*>;

  foothill::tiling::TilingState& state() { return plan_.node.tiling; }

  template <class Place, class Value>
  ContextBuilder& Set(Place& place, Value&& value) {
    place = std::forward<Value>(value);
    return *this;
  }

  ContextBuilder& Refuse(const std::string& reason) {
    OP_LOGE("ContextBuilder", "%s", reason.c_str());
    return Set(refused_, true);
  }

  template <class T, class... Arguments>
  T& Own(Arguments&&... arguments) {
    const auto object = std::make_shared<T>(std::forward<Arguments>(arguments)...);
    plan_.owned.push_back(object);
    return *object;
  }

  gert::Tensor& AddTensor(gert::Tensor*& slot, ge::DataType type, ge::Format origin,
                          ge::Format storage, const gert::StorageShape& shape) {
    slot = &Own<gert::Tensor>(shape, gert::StorageFormat(origin, storage, {}), type);
    return *slot;
  }

  Bytes* GiveData(gert::Tensor& tensor) {
    const int64_t size = ge::GetSizeInBytes(tensor.GetShapeSize(), tensor.GetDataType());
    if (size < 0) {
      Refuse("an input with values needs a known shape and a type of fixed size");
      return nullptr;
    }
    auto& bytes = Own<Bytes>(static_cast<size_t>(size));
    tensor.SetData(gert::TensorData(bytes.data(), nullptr, bytes.size(), gert::kOnHost));
    return &bytes;
  }

  template <class Short>
  static void Narrow(const void* floats, Bytes& bytes) {
    std::uninitialized_copy_n(static_cast<const float*>(floats), bytes.size() / sizeof(Short),
                              reinterpret_cast<Short*>(bytes.data()));
  }

  ContextBuilder& Append(const std::string& name, const foothill::tiling::Attribute& value) {
    if (!attributes_.insert(name).second)
      return Refuse("the attribute " + name + " is added twice");
    plan_.node.attrs.Append(value);
    return *this;
  }

  std::vector<void*> InOrder(const char* call, const Tensors& tensors) {
    std::vector<void*> slots;
    for (const auto& [index, tensor] : tensors) {
      if (static_cast<size_t>(index) != slots.size()) {
        Refuse(call + (" has index " + std::to_string(index)) + " where " +
               std::to_string(slots.size()) + " comes next");
        break;
      }
      slots.push_back(tensor);
    }
    return slots;
  }

  Holder Build(foothill::tiling::ContextKind kind,
               const foothill::tiling::ContextPlan& plan) const {
    const std::shared_ptr<void> built = refused_ ? nullptr : BuildContext(kind, plan);
    if (built == nullptr) return nullptr;
    return std::make_shared<KernelRunContextHolder>(KernelRunContextHolder{
        built, static_cast<gert::KernelContext*>(built.get())->GetContext()});
  }

  foothill::tiling::ContextPlan plan_;
  Tensors inputs_;
  Tensors outputs_;
  std::set<std::string> attributes_;
  bool refused_ = false;
};

}  // namespace context_ascendc
