// Expands an operator's definition into its list of supported combinations.
#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "foothill/gert/op_def.h"

namespace foothill::tiling {
namespace {

using ops::FollowType;

// One of the two things that a combination fixes for each parameter.
template <class Value>
struct Aspect {
  const char* name;
  std::vector<Value> ParamSpec::*values;
  std::vector<Value> ParamSpec::*choices;
  FollowType follow_type;

  bool IsFollowed(const ParamSpec& param) const {
    return param.follows.GetLength() != 0 &&
           (param.follow_type == FollowType::ALL || param.follow_type == follow_type);
  }
};

constexpr Aspect<ge::DataType> kTypes{"types", &ParamSpec::types, &ParamSpec::type_choices,
                                      FollowType::DTYPE};
constexpr Aspect<ge::Format> kFormats{"formats", &ParamSpec::formats, &ParamSpec::format_choices,
                                      FollowType::FORMAT};

template <class Value>
void Override(const Aspect<Value>& aspect, const ParamSpec& special, ParamSpec& param) {
  if ((special.*aspect.values).empty() && (special.*aspect.choices).empty()) return;
  param.*aspect.values = special.*aspect.values;
  param.*aspect.choices = special.*aspect.choices;
}

std::vector<ParamSpec> Merge(const std::vector<ops::OpParamDef>& shared,
                             const std::vector<ops::OpParamDef>& for_chip) {
  std::vector<ParamSpec> params;
  params.reserve(shared.size());
  for (const ops::OpParamDef& def : shared) params.push_back(def.spec());
  for (const ops::OpParamDef& def : for_chip) {
    const ParamSpec& special = def.spec();
    const auto param = std::ranges::find(params, special.name, &ParamSpec::name);
    if (param == params.end()) {
      params.push_back(special);
      continue;
    }
    Override(kTypes, special, *param);
    Override(kFormats, special, *param);
    param->presence = special.presence;
    for (const auto flag : {&ParamSpec::value_depend, &ParamSpec::ignore_contiguous,
                            &ParamSpec::auto_contiguous, &ParamSpec::shape_depends_on_compute}) {
      (*param).*flag = (*param).*flag || special.*flag;
    }
    if (!special.initial_values.empty()) param->initial_values = special.initial_values;
  }
  return params;
}

// Each element `times` in a row.
template <class Value>
void Repeat(std::vector<Value>& values, size_t times) {
  std::vector<Value> repeated;
  for (const Value& value : values) repeated.insert(repeated.end(), times, value);
  values = std::move(repeated);
}

class Expander {
 public:
  explicit Expander(Signature& signature) : inputs_(signature.inputs) {
    for (ParamSpec& param : signature.inputs) params_.push_back(&param);
    for (ParamSpec& param : signature.outputs) params_.push_back(&param);
  }

  // Returns what is wrong, if anything.
  std::string Run() {
    for (ParamSpec* param : params_) {
      Count(kTypes, *param);
      Count(kFormats, *param);
    }
    columns_ = std::max<size_t>(columns_, 1);
    for (ParamSpec* param : params_) {
      Multiply(kTypes, *param);
      Multiply(kFormats, *param);
    }
    for (ParamSpec* param : params_) {
      if (param->formats.empty()) param->formats.assign(columns_, ge::FORMAT_ND);
    }
    for (ParamSpec* param : params_) {
      Follow(kTypes, *param);
      Follow(kFormats, *param);
      if (param->types.empty()) Fail("%s has no DataType", param->name.GetString());
    }
    return error_;
  }

 private:
  template <class... Arguments>
  void Fail(const absl::FormatSpec<Arguments...>& format, const Arguments&... arguments) {
    if (error_.empty()) error_ = absl::StrFormat(format, arguments...);
  }

  template <class Value>
  void Count(const Aspect<Value>& aspect, ParamSpec& param) {
    if (aspect.IsFollowed(param)) (param.*aspect.choices).clear();
    if (aspect.IsFollowed(param) || !(param.*aspect.choices).empty())
      (param.*aspect.values).clear();
    const size_t count = (param.*aspect.values).size();
    if (columns_ == 0) columns_ = count;
    if (count != 0 && count != columns_) {
      Fail("%s lists %d %s, but the lists before it have %d entries", param.name.GetString(), count,
           aspect.name, columns_);
    }
  }

  // Makes a combination of each one so far with each of the parameter's choices.
  template <class Value>
  void Multiply(const Aspect<Value>& aspect, ParamSpec& param) {
    const std::vector<Value> choices = std::exchange(param.*aspect.choices, {});
    if (choices.empty()) return;
    for (ParamSpec* other : params_) {
      Repeat(other->types, choices.size());
      Repeat(other->formats, choices.size());
      if (other->initial_values.size() > 1) Repeat(other->initial_values, choices.size());
    }
    std::vector<Value>& values = param.*aspect.values;
    for (size_t column = 0; column < columns_; ++column) {
      values.insert(values.end(), choices.begin(), choices.end());
    }
    columns_ = values.size();
  }

  template <class Value>
  void Follow(const Aspect<Value>& aspect, ParamSpec& param) {
    if (!aspect.IsFollowed(param)) return;
    const auto leader = std::ranges::find(inputs_, param.follows, &ParamSpec::name);
    if (leader == inputs_.end()) {
      Fail("%s follows %s, which is not an input", param.name.GetString(),
           param.follows.GetString());
    } else {
      param.*aspect.values = (*leader).*aspect.values;
    }
  }

  const std::vector<ParamSpec>& inputs_;
  std::vector<ParamSpec*> params_;
  size_t columns_ = 0;
  std::string error_;
};

}  // namespace

Signature Resolve(const ops::OpDef& def, const char* soc) {
  ops::OpAICoreConfig config;
  for (const ops::OpAICoreConfig& candidate : def.configs()) {
    if (soc != nullptr && absl::EqualsIgnoreCase(candidate.soc(), soc)) config = candidate;
  }
  Signature signature{
      Merge(def.inputs(), config.inputs()), Merge(def.outputs(), config.outputs()), {}};
  signature.error = Expander(signature).Run().c_str();
  return signature;
}

}  // namespace foothill::tiling
