#include "foothill/gert/operation.h"

#include <algorithm>
#include <exception>

#include "foothill/gert/builders.h"
#include "foothill/gert/log.h"
#include "foothill/gert/op_def.h"

namespace foothill::tiling {
namespace {

// Far above what operators declare, since many write their data without looking at the capacity.
constexpr size_t kLeastTilingBytes = 64 * 1024;

gert::StorageFormat FormatOf(const TensorSpec& spec) {
  return {spec.origin_format.value_or(spec.format), spec.format, {}};
}

gert::Tensor TensorOf(const TensorSpec& spec) {
  gert::StorageShape shape;
  shape.MutableOriginShape() = spec.origin_shape.value_or(spec.shape);
  shape.MutableStorageShape() = spec.shape;
  return {shape, FormatOf(spec), spec.host_data != nullptr ? gert::kOnHost : gert::kOnDeviceHbm,
          spec.type, const_cast<void*>(spec.host_data)};
}

}  // namespace

// Throws nothing: each step returns false once it has logged why.
class Operation::Call {
 public:
  Call(const Operation& operation, Outcome& outcome)
      : type_(operation.type_.GetString()),
        impl_(FindOpImpl(type_, operation.module_)),
        def_(FindOpDef(type_, operation.module_)),
        operation_(operation),
        outcome_(outcome) {}

  ~Call() {
    if (!outcome_.ok()) outcome_.error = errors_.text();
  }

  bool Tile(fe::PlatFormInfos platform, TilingResult& result) {
    if (impl_.tiling == nullptr) return Refuse("no tiling function is registered");
    if (!Plan(operation_.outputs_)) return false;

    std::shared_ptr<void> compile_info;
    if (impl_.tiling_parse != nullptr) {
      compile_info = {impl_.compile_info_creator(), impl_.compile_info_deleter};
      ContextPlan parse = plan_;
      parse.inputs = {const_cast<char*>("{}"), &platform};
      parse.outputs = {compile_info.get()};
      if (!Run("TilingParse", impl_.tiling_parse, BuildContext(ContextKind::kTilingParse, parse))) {
        return false;
      }
    }

    plan_.node.tiling.compile_info = compile_info.get();
    plan_.node.tiling.platform = &platform;
    plan_.tiling_bytes = std::max(impl_.max_tiling_data_size, kLeastTilingBytes);
    const std::shared_ptr<void> context = BuildContext(ContextKind::kTiling, plan_);
    if (!Run("tiling", impl_.tiling, context)) return false;

    const TilingState& state = static_cast<gert::KernelContext*>(context.get())->node().tiling;
    if (state.data->GetDataSize() > state.data->GetCapacity()) {
      return Refuse("the tiling data exceeds its capacity: give a larger size to Tiling()");
    }
    const auto* bytes = static_cast<const uint8_t*>(state.data->GetData());
    const auto* sizes = static_cast<const size_t*>(state.workspaces->GetData());
    result.key = state.key;
    result.blocks = state.blocks;
    result.schedule_mode = state.schedule_mode;
    result.dynamic_ub_bytes = state.dynamic_ub_bytes;
    result.data.assign(bytes, bytes + state.data->GetDataSize());
    result.workspaces.assign(sizes, sizes + state.workspaces->GetSize());
    return true;
  }

  bool Infer(InferResult& result) {
    Tensors outputs = operation_.outputs_;
    if (outputs.counts.empty() && def_ != nullptr) {
      outputs.counts.assign(def_->outputs().size(), 1);
      outputs.specs.resize(outputs.counts.size());
    }
    if (!Plan(outputs)) return false;
    result.outputs = outputs.specs;
    const bool all_follow = Follow(result.outputs);
    for (size_t index = 0; index < result.outputs.size(); ++index) {
      plan_.node.outputs.descs[index].SetDataType(result.outputs[index].type);
    }

    if (impl_.infer_datatype != nullptr) {
      const std::shared_ptr<void> context = BuildContext(ContextKind::kInferDataType, plan_);
      if (!Run("InferDataType", impl_.infer_datatype, context)) return false;
      plan_.node.outputs.descs =
          static_cast<gert::KernelContext*>(context.get())->node().outputs.descs;
      for (size_t index = 0; index < result.outputs.size(); ++index) {
        result.outputs[index].type = plan_.node.outputs.descs[index].GetDataType();
      }
    }

    if (impl_.infer_shape == nullptr)
      return all_follow || Refuse("no InferShape function is registered");
    const std::shared_ptr<void> context = BuildContext(ContextKind::kInferShape, plan_);
    if (!Run("InferShape", impl_.infer_shape, context)) return false;
    for (size_t index = 0; index < result.outputs.size(); ++index) {
      result.outputs[index].shape =
          *static_cast<gert::InferShapeContext*>(context.get())->GetOutputShape(index);
    }
    return true;
  }

 private:
  bool Refuse(const std::string& why) {
    OP_LOGE(type_, "%s", why.c_str());
    outcome_.status = ge::GRAPH_FAILED;
    return false;
  }

  // As in the vendor's registry, a TilingParse function is kept as one that takes the base class.
  template <class Context>
#ifdef __clang__
  [[clang::no_sanitize("function")]]
#endif
  bool
  Run(const std::string& name, UINT32 (*function)(Context*), const std::shared_ptr<void>& context) {
    try {
      outcome_.status = function(static_cast<Context*>(context.get()));
    } catch (const std::exception& error) {
      return Refuse("the " + name + " function threw: " + error.what());
    }
    if (!outcome_.ok() && *errors_.text() == '\0')
      OP_LOGE(type_, "the %s function failed", name.c_str());
    return outcome_.ok();
  }

  bool Plan(const Tensors& outputs) {
    Node& node = plan_.node;
    node.type = type_;
    plan_.has_counts = true;
    tensors_.reserve(operation_.inputs_.specs.size() + outputs.specs.size());
    return PlanPorts(operation_.inputs_, def_ != nullptr ? &def_->inputs() : nullptr,
                     node.inputs) &&
           PlanPorts(outputs, def_ != nullptr ? &def_->outputs() : nullptr, node.outputs) &&
           PlanAttrs(node.attrs);
  }

  bool PlanPorts(const Tensors& given, const std::vector<ops::OpParamDef>* params, Ports& ports) {
    std::vector<uint32_t> counts = given.counts;
    if (params != nullptr) {
      counts.resize(std::max(counts.size(), params->size()));
      for (size_t index = 0; index < params->size(); ++index) {
        const ParamSpec& param = (*params)[index].spec();
        if (param.presence == ops::REQUIRED && counts[index] == 0) {
          return Refuse(std::string(param.name.view()) + " is required");
        }
      }
    }
    SetInstanceCounts(ports, counts);
    for (const TensorSpec& spec : given.specs) {
      ports.descs.emplace_back(spec.type, FormatOf(spec));
      (&ports == &plan_.node.inputs ? plan_.inputs : plan_.outputs)
          .push_back(&tensors_.emplace_back(TensorOf(spec)));
    }
    return true;
  }

  bool PlanAttrs(gert::RuntimeAttrs& attrs) {
    for (const Attribute& value : operation_.attrs_) attrs.Append(value);
    while (def_ != nullptr && attrs.GetAttrNum() < def_->attrs().size()) {
      const AttrSpec& attr = def_->attrs()[attrs.GetAttrNum()].spec();
      if (attr.required && !attr.has_default) {
        return Refuse("the attribute " + std::string(attr.name.view()) + " is required");
      }
      attrs.Append(attr.value);
    }
    for (const Attribute& value : impl_.private_attrs) attrs.Append(value);
    return true;
  }

  // Copies to each output what it follows. Returns whether that gave every one its shape.
  bool Follow(std::vector<TensorSpec>& outputs) const {
    if (def_ == nullptr) return false;
    size_t shaped = 0;
    for (size_t ir_index = 0; ir_index < def_->outputs().size(); ++ir_index) {
      const ParamSpec& param = def_->outputs()[ir_index].spec();
      const auto leader = std::ranges::find_if(def_->inputs(), [&](const ops::OpParamDef& input) {
        return input.spec().name == param.follows;
      });
      const TensorSpec* from = ElementOrNull(
          operation_.inputs_.specs, plan_.node.inputs.IndexOf(leader - def_->inputs().begin(), 0));
      TensorSpec* to = ElementOrNull(outputs, plan_.node.outputs.IndexOf(ir_index, 0));
      if (from == nullptr || to == nullptr) continue;
      const auto follows = [&](ops::FollowType what) {
        return param.follow_type == what || param.follow_type == ops::FollowType::ALL;
      };
      if (follows(ops::FollowType::DTYPE)) to->type = from->type;
      if (follows(ops::FollowType::FORMAT)) to->format = from->format;
      if (follows(ops::FollowType::SHAPE)) to->shape = from->shape;
      shaped += follows(ops::FollowType::SHAPE);
    }
    return shaped == outputs.size();
  }

  const char* type_;
  const OpImpl impl_;
  const ops::OpDef* def_;
  const Operation& operation_;
  Outcome& outcome_;
  ErrorCapture errors_;
  ContextPlan plan_;
  std::vector<gert::Tensor> tensors_;  // Reserved once, as the plan points into it.
};

TilingResult Operation::Tile(const fe::PlatFormInfos& platform) const {
  TilingResult result;
  Call(*this, result).Tile(platform, result);
  return result;
}

InferResult Operation::Infer() const {
  InferResult result;
  Call(*this, result).Infer(result);
  return result;
}

}  // namespace foothill::tiling
