#include "foothill/gert/registry.h"

#include <dlfcn.h>

#include <algorithm>
#include <list>
#include <map>
#include <mutex>
#include <optional>

#include "foothill/gert/log.h"
#include "foothill/gert/op_def.h"

namespace foothill::tiling {
namespace {

struct Part {
  const Registration* owner;
  ge::AscendString type;
  Module module;
  OpImpl impl;
  std::optional<ops::OpDef> def;
  std::vector<ops::OpAICoreConfig> configs = {};  // For the definition in another part.
};

void HandOverConfigs(const Part& from, Part& to) {
  if (!to.def || from.module != to.module || from.type != to.type) return;
  for (const ops::OpAICoreConfig& config : from.configs) {
    const auto is_same_chip = [&](const ops::OpAICoreConfig& own) {
      return std::string_view(own.soc()) == config.soc();
    };
    if (std::ranges::none_of(to.def->configs(), is_same_chip)) {
      to.def->AICore().AddConfig(config.soc(), config);
    }
  }
}

struct Registry {
  std::mutex mutex;
  std::list<Part> parts;  // In the order of registration.
  // What GetOpImpl has handed out since the parts last changed, and what it had before.
  std::map<std::pair<ge::AscendString, Module>, const OpImpl*> current;
  std::list<OpImpl> handed_out;

  void Add(Part part) {
    const std::lock_guard lock(mutex);
    for (Part& other : parts) {
      HandOverConfigs(other, part);
      HandOverConfigs(part, other);
    }
    parts.push_back(std::move(part));
    current.clear();
  }

  std::vector<const Part*> PartsOf(const char* type, Module module) const {
    std::vector<const Part*> found;
    for (const Part& part : parts) {
      if (type != nullptr && part.type.view() == type) found.push_back(&part);
    }
    const auto is_foreign = [&](const Part* part) { return part->module != module; };
    if (!std::ranges::all_of(found, is_foreign)) std::erase_if(found, is_foreign);
    return found;
  }
};

// Never destroyed, as registrations end in no particular order.
Registry& TheRegistry() {
  static auto* registry = new Registry;
  return *registry;
}

OpImpl Merge(const std::vector<const Part*>& parts) {
  OpImpl merged;
  for (const Part* part : parts) {
    const OpImpl& impl = part->impl;
    const auto take = [&](auto... members) {
      ((merged.*members = impl.*members ? impl.*members : merged.*members), ...);
    };
    take(&OpImpl::infer_shape, &OpImpl::infer_shape_range, &OpImpl::infer_datatype, &OpImpl::tiling,
         &OpImpl::tiling_parse, &OpImpl::gen_simplifiedkey, &OpImpl::compile_info_creator,
         &OpImpl::compile_info_deleter, &OpImpl::max_tiling_data_size);
    for (const auto set :
         {&OpImpl::inputs_dependency, &OpImpl::tiling_dependency, &OpImpl::host_inputs,
          &OpImpl::nullable_outputs, &OpImpl::output_shape_depend_compute}) {
      merged.*set |= impl.*set;
    }
    if (!impl.private_attrs.empty()) merged.private_attrs = impl.private_attrs;
  }
  return merged;
}

uint64_t SetOf(const std::vector<ops::OpParamDef>& params, bool ParamSpec::*flag) {
  uint64_t set = 0;
  for (size_t index = 0; index < std::min<size_t>(params.size(), 64); ++index) {
    set |= uint64_t{params[index].spec().*flag} << index;
  }
  return set;
}

OpImpl FunctionsOf(const ops::OpDef& def) {
  OpImpl impl;
  impl.infer_shape = def.GetInferShape();
  impl.infer_shape_range = def.GetInferShapeRange();
  impl.infer_datatype = def.GetInferDataType();
  impl.tiling = def.ai_core().GetTiling();
  impl.inputs_dependency = SetOf(def.inputs(), &ParamSpec::value_depend);
  impl.output_shape_depend_compute = SetOf(def.outputs(), &ParamSpec::shape_depends_on_compute);
  return impl;
}

}  // namespace

Registration::Registration(const char* type, const OpImpl& impl, Module module) {
  TheRegistry().Add({this, type, module, impl, std::nullopt});
}

Registration::Registration(const ops::OpDef& def, Module module) {
  TheRegistry().Add({this, def.type(), module, FunctionsOf(def), def});
}

Registration::Registration(const char* type, const char* soc, const ops::OpAICoreConfig& config,
                           Module module) {
  TheRegistry().Add(
      {this, type, module, {}, std::nullopt, ops::OpAICoreDef().AddConfig(soc, config).configs()});
}

Registration::~Registration() {
  Registry& registry = TheRegistry();
  const std::lock_guard lock(registry.mutex);
  if (registry.parts.remove_if([&](const Part& part) { return part.owner == this; }) != 0) {
    registry.current.clear();
  }
}

OpImpl FindOpImpl(const char* type, Module module) {
  const std::lock_guard lock(TheRegistry().mutex);
  return Merge(TheRegistry().PartsOf(type, module));
}

const ops::OpDef* FindOpDef(const char* type, Module module) {
  const std::lock_guard lock(TheRegistry().mutex);
  const ops::OpDef* def = nullptr;
  for (const Part* part : TheRegistry().PartsOf(type, module)) {
    if (part->def) def = &*part->def;
  }
  return def;
}

std::vector<const ops::OpDef*> RegisteredOpDefs() {
  const std::lock_guard lock(TheRegistry().mutex);
  std::vector<const ops::OpDef*> defs;
  for (const Part& part : TheRegistry().parts) {
    if (part.def) defs.push_back(&*part.def);
  }
  return defs;
}

}  // namespace foothill::tiling

ge::graphStatus gert::OpImplSpaceRegistryV2::AddSoToRegistry(const OppSoDesc& libraries) {
  for (const ge::AscendString& path : libraries.GetSoPaths()) {
    OP_CHECK_IF(dlopen(path.GetString(), RTLD_NOW) == nullptr,
                OP_LOGE("AddSoToRegistry", "%s", dlerror()), return ge::GRAPH_FAILED);
  }
  return ge::GRAPH_SUCCESS;
}

const foothill::tiling::OpImpl* gert::OpImplSpaceRegistryV2::GetOpImpl(
    const char* type, foothill::tiling::Module module) const {
  auto& registry = foothill::tiling::TheRegistry();
  const std::lock_guard lock(registry.mutex);
  const auto parts = registry.PartsOf(type, module);
  if (parts.empty()) return nullptr;
  const foothill::tiling::OpImpl*& impl = registry.current[{type, module}];
  if (impl == nullptr) impl = &registry.handed_out.emplace_back(foothill::tiling::Merge(parts));
  return impl;
}
