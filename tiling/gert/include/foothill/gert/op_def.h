// An operator's prototype: its inputs, outputs and attributes, and the types that they may have.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "foothill/gert/registry.h"

namespace ge {
class Operator;
}

namespace optiling {
using OP_CHECK_FUNC = ge::graphStatus (*)(const ge::Operator& op, ge::AscendString& result);
using PARAM_GENERALIZE_FUNC = ge::graphStatus (*)(const ge::Operator& op,
                                                  const ge::AscendString& config,
                                                  ge::AscendString& result);
}  // namespace optiling

namespace ops {

enum Option { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class FormatCheckOption : uint32_t { DEFAULT, STRICT };
enum class DependScope : uint32_t { ALL, TILING };
enum class FollowType : uint32_t { ALL, DTYPE, FORMAT, SHAPE };
enum class CommentSection : uint32_t {
  CATEGORY,
  BRIEF,
  CONSTRAINTS,
  RESTRICTIONS,
  SEE,
  THIRDPARTYFWKCOMPAT
};
enum class ScalarType : uint32_t {
  UINT64,
  INT64,
  UINT32,
  INT32,
  UINT16,
  INT16,
  UINT8,
  INT8,
  FLOAT32,
  FLOAT16
};

enum class AttrDataType {
  ATTR_DT_BOOL,
  ATTR_DT_FLOAT,
  ATTR_DT_INT,
  ATTR_DT_STR,
  ATTR_DT_LIST_BOOL,
  ATTR_DT_LIST_FLOAT,
  ATTR_DT_LIST_INT,
  ATTR_DT_LIST_LIST_INT,
  ATTR_DT_MAX,
};

// A number and the type in which to store it.
struct ScalarVar {
  template <class T>
  ScalarVar(ScalarType type, T value)
      : scalar_type(type), integer(static_cast<int64_t>(value)), real(static_cast<float>(value)) {}

  ScalarType scalar_type;
  int64_t integer;
  float real;
};

}  // namespace ops

namespace foothill::tiling {

// An input or an output.
struct ParamSpec {
  ge::AscendString name;
  ops::Option presence = ops::REQUIRED;
  // The entries at one place in the lists of all parameters are a combination that is supported.
  std::vector<ge::DataType> types;
  std::vector<ge::Format> formats;
  // Instead of those: each entry goes with every combination of the other parameters.
  std::vector<ge::DataType> type_choices;
  std::vector<ge::Format> format_choices;
  ge::AscendString follows;  // An input whose type, format or shape this has.
  ops::FollowType follow_type = ops::FollowType::ALL;

  bool value_depend = false;  // Host functions read its values.
  ops::Option value_depend_option = ops::IGNORE;
  bool scalar = false;  // Callers pass a scalar, or a list of them, in place of a tensor.
  bool scalar_list = false;
  ge::DataType scalar_type = ge::DT_UNDEFINED;
  ge::AscendString scalar_type_of;
  bool ignore_contiguous = false;
  bool auto_contiguous = false;
  bool shape_depends_on_compute = false;
  std::vector<ops::ScalarVar> initial_values;  // Of an output: one, or one for each combination.
  uint32_t version = 0;
};

struct AttrSpec {
  ge::AscendString name;
  bool required = true;
  ops::AttrDataType kind = ops::AttrDataType::ATTR_DT_MAX;
  bool has_default = false;
  Attribute value;
  uint32_t version = 0;
};

// The entry of that name, added if there is none.
template <class Def>
Def& Named(std::vector<Def>& defs, const char* name) {
  for (Def& def : defs) {
    if (def.spec().name == name) return def;
  }
  return defs.emplace_back(name);
}

// Declares a call that runs STATEMENT and can be chained. Calls without one concern only the
// vendor's graph compiler or its generated documentation.
#define FOOTHILL_CHAINED(call, ...) \
  auto& call {                      \
    __VA_ARGS__;                    \
    return *this;                   \
  }

}  // namespace foothill::tiling

namespace ops {

class OpParamDef {
 public:
  using Types = const std::vector<ge::DataType>&;
  using Formats = const std::vector<ge::Format>&;

  explicit OpParamDef(const char* name) { spec_.name = name; }

  FOOTHILL_CHAINED(ParamType(Option presence), spec_.presence = presence)
  FOOTHILL_CHAINED(DataType(Types types), spec_.types = types)
  FOOTHILL_CHAINED(DataTypeList(Types types), spec_.type_choices = types)
  FOOTHILL_CHAINED(Format(Formats formats), spec_.formats = formats)
  FOOTHILL_CHAINED(FormatList(Formats formats), spec_.format_choices = formats)
  FOOTHILL_CHAINED(Follow(const char* input, FollowType what = FollowType::ALL),
                   spec_.follows = input, spec_.follow_type = what)
  FOOTHILL_CHAINED(ValueDepend(Option option, DependScope = DependScope::ALL),
                   spec_.value_depend = true, spec_.value_depend_option = option)
  FOOTHILL_CHAINED(Scalar(), spec_.scalar = true)
  FOOTHILL_CHAINED(ScalarList(), spec_.scalar_list = true)
  FOOTHILL_CHAINED(To(ge::DataType type), spec_.scalar_type = type)
  FOOTHILL_CHAINED(To(const char* input), spec_.scalar_type_of = input)
  FOOTHILL_CHAINED(IgnoreContiguous(), spec_.ignore_contiguous = true)
  FOOTHILL_CHAINED(AutoContiguous(), spec_.auto_contiguous = true)
  FOOTHILL_CHAINED(OutputShapeDependOnCompute(), spec_.shape_depends_on_compute = true)
  FOOTHILL_CHAINED(InitValue(const std::vector<ScalarVar>& values), spec_.initial_values = values)
  FOOTHILL_CHAINED(InitValue(const ScalarVar& value), spec_.initial_values = {value})
  FOOTHILL_CHAINED(InitValue(uint64_t value), InitValue(ScalarVar(ScalarType::UINT64, value)))
  FOOTHILL_CHAINED(Version(uint32_t version), spec_.version = version)
  FOOTHILL_CHAINED(UnknownShapeFormat(Formats), )
  FOOTHILL_CHAINED(DataTypeForBinQuery(Types), )
  FOOTHILL_CHAINED(FormatForBinQuery(Formats), )
  FOOTHILL_CHAINED(Comment(const char*), )

  const foothill::tiling::ParamSpec& spec() const { return spec_; }

 private:
  foothill::tiling::ParamSpec spec_;
};

class OpAttrDef {
 public:
  explicit OpAttrDef(const char* name) { spec_.name = name; }

  FOOTHILL_CHAINED(AttrType(Option presence), spec_.required = presence == REQUIRED)
  FOOTHILL_CHAINED(Version(uint32_t version), spec_.version = version)
  FOOTHILL_CHAINED(Comment(const char*), )

// Declares NAME(), which gives the attribute's kind, and NAME(default value).
#define FOOTHILL_ATTR_KIND(Name, KIND, ...)                           \
  FOOTHILL_CHAINED(Name(), spec_.kind = AttrDataType::ATTR_DT_##KIND) \
  FOOTHILL_CHAINED(Name(__VA_ARGS__ value), Name(), spec_.has_default = true, spec_.value = value)

  FOOTHILL_ATTR_KIND(Bool, BOOL, bool)
  FOOTHILL_ATTR_KIND(Float, FLOAT, float)
  FOOTHILL_ATTR_KIND(Int, INT, int64_t)
  FOOTHILL_ATTR_KIND(String, STR, const char*)
  FOOTHILL_ATTR_KIND(ListBool, LIST_BOOL, const std::vector<bool>&)
  FOOTHILL_ATTR_KIND(ListFloat, LIST_FLOAT, const std::vector<float>&)
  FOOTHILL_ATTR_KIND(ListInt, LIST_INT, const std::vector<int64_t>&)
  FOOTHILL_ATTR_KIND(ListListInt, LIST_LIST_INT, const std::vector<std::vector<int64_t>>&)
#undef FOOTHILL_ATTR_KIND

  const ge::AscendString& GetName() const { return spec_.name; }
  bool IsRequired() const { return spec_.required; }
  const foothill::tiling::AttrSpec& spec() const { return spec_; }

 private:
  foothill::tiling::AttrSpec spec_;
};

// How the operator differs on one family of chips.
class OpAICoreConfig {
 public:
  OpAICoreConfig() = default;
  OpAICoreConfig(const char* soc) : soc_(soc) {}

  OpParamDef& Input(const char* name) { return foothill::tiling::Named(inputs_, name); }
  OpParamDef& Output(const char* name) { return foothill::tiling::Named(outputs_, name); }

  FOOTHILL_CHAINED(ExtendCfgInfo(const char* key, const char* value),
                   settings_.emplace(settings_.begin(), key, value))
  FOOTHILL_CHAINED(DynamicCompileStaticFlag(bool), )
  FOOTHILL_CHAINED(DynamicFormatFlag(bool), )
  FOOTHILL_CHAINED(DynamicRankSupportFlag(bool), )
  FOOTHILL_CHAINED(DynamicShapeSupportFlag(bool), )
  FOOTHILL_CHAINED(NeedCheckSupportFlag(bool), )
  FOOTHILL_CHAINED(PrecisionReduceFlag(bool), )

  const char* soc() const { return soc_.GetString(); }
  const std::vector<OpParamDef>& inputs() const { return inputs_; }
  const std::vector<OpParamDef>& outputs() const { return outputs_; }

  // What ExtendCfgInfo last set for the key, such as "opFile.value". Null if nothing.
  const char* Find(const char* key) const {
    for (const auto& setting : settings_) {
      if (setting.first == key) return setting.second.GetString();
    }
    return nullptr;
  }

 private:
  friend class OpAICoreDef;

  ge::AscendString soc_;
  std::vector<OpParamDef> inputs_;
  std::vector<OpParamDef> outputs_;
  std::vector<std::pair<ge::AscendString, ge::AscendString>> settings_;
};

class OpAICoreDef {
 public:
  using TilingFunction = gert::OpImplRegisterV2::TilingKernelFunc;

  FOOTHILL_CHAINED(SetTiling(TilingFunction function), tiling_ = function)
  FOOTHILL_CHAINED(AddConfig(const char* soc, const OpAICoreConfig& config = {}),
                   configs_.push_back(config), configs_.back().soc_ = soc)
  FOOTHILL_CHAINED(LaunchWithZeroEleOutputTensors(bool launch), launches_when_empty_ = launch)
  FOOTHILL_CHAINED(SetCheckSupport(optiling::OP_CHECK_FUNC), )
  FOOTHILL_CHAINED(SetOpSelectFormat(optiling::OP_CHECK_FUNC), )
  FOOTHILL_CHAINED(SetOpSupportInfo(optiling::OP_CHECK_FUNC), )
  FOOTHILL_CHAINED(SetOpSpecInfo(optiling::OP_CHECK_FUNC), )
  FOOTHILL_CHAINED(SetParamGeneralize(optiling::PARAM_GENERALIZE_FUNC), )

  TilingFunction GetTiling() const { return tiling_; }
  const std::vector<OpAICoreConfig>& configs() const { return configs_; }
  bool launches_when_empty() const { return launches_when_empty_; }

 private:
  TilingFunction tiling_ = nullptr;
  std::vector<OpAICoreConfig> configs_;
  bool launches_when_empty_ = false;
};

class OpDef {
 public:
  using Functions = gert::OpImplRegisterV2;

  explicit OpDef(const char* type) : type_(type) {}

  OpParamDef& Input(const char* name) { return foothill::tiling::Named(inputs_, name); }
  OpParamDef& Output(const char* name) { return foothill::tiling::Named(outputs_, name); }
  OpAttrDef& Attr(const char* name) { return foothill::tiling::Named(attrs_, name); }
  OpAICoreDef& AICore() { return ai_core_; }

  FOOTHILL_CHAINED(SetInferShape(Functions::InferShapeKernelFunc function),
                   impl_.infer_shape = function)
  FOOTHILL_CHAINED(SetInferShapeRange(Functions::InferShapeRangeKernelFunc function),
                   impl_.infer_shape_range = function)
  FOOTHILL_CHAINED(SetInferDataType(Functions::InferDataTypeKernelFunc function),
                   impl_.infer_datatype = function)
  FOOTHILL_CHAINED(FormatMatchMode(FormatCheckOption option), format_check_ = option)
  FOOTHILL_CHAINED(EnableFallBack(), )
  FOOTHILL_CHAINED(Comment(CommentSection, const char*), )

  auto GetInferShape() const { return impl_.infer_shape; }
  auto GetInferShapeRange() const { return impl_.infer_shape_range; }
  auto GetInferDataType() const { return impl_.infer_datatype; }

  const char* type() const { return type_.GetString(); }
  const std::vector<OpParamDef>& inputs() const { return inputs_; }
  const std::vector<OpParamDef>& outputs() const { return outputs_; }
  const std::vector<OpAttrDef>& attrs() const { return attrs_; }
  const OpAICoreDef& ai_core() const { return ai_core_; }
  const std::vector<OpAICoreConfig>& configs() const { return ai_core_.configs(); }
  FormatCheckOption format_check() const { return format_check_; }

 private:
  ge::AscendString type_;
  std::vector<OpParamDef> inputs_;
  std::vector<OpParamDef> outputs_;
  std::vector<OpAttrDef> attrs_;
  OpAICoreDef ai_core_;
  foothill::tiling::OpImpl impl_;
  FormatCheckOption format_check_ = FormatCheckOption::DEFAULT;
};

}  // namespace ops

#undef FOOTHILL_CHAINED

namespace foothill::tiling {

// An operator's parameters on one family of chips. All `types` and `formats` have one length, and
// no choices are left.
struct Signature {
  std::vector<ParamSpec> inputs;
  std::vector<ParamSpec> outputs;
  ge::AscendString error;  // Empty unless the definition contradicts itself.

  bool ok() const { return error.GetLength() == 0; }
};

// `soc` is as AddConfig has it, such as "ascend910b". Without a config of that name, the
// parameters are those that all chips share.
FOOTHILL_API Signature Resolve(const ops::OpDef& def, const char* soc);

}  // namespace foothill::tiling

#define OP_ADD(Type, ...)                                                          \
  [[maybe_unused]] static const ::foothill::tiling::Registration g_##Type##_added( \
      Type(#Type), ::foothill::tiling::ThisModule())

// Adds a config to the definition from another file, unless that has its own for the chip.
#define REGISTER_OP_AICORE_CONFIG(Type, soc, ...)                                          \
  [[maybe_unused]] static const ::foothill::tiling::Registration g_##Type##_##soc##_added( \
      #Type, #soc, (__VA_ARGS__)(), ::foothill::tiling::ThisModule())
