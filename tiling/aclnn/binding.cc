#include "tiling/aclnn/binding.h"

#include <algorithm>
#include <numeric>
#include <string>

#include "absl/container/btree_set.h"
#include "absl/strings/str_join.h"
#include "foothill/gert/type_names.h"
#include "tiling/aclnn/numbers.h"

namespace foothill::aclnn {
namespace {

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

// An input or an output as the caller gave it: tensors, numbers, or neither.
struct Given {
  const tiling::ParamSpec& spec;
  Parameter parameter;
  std::optional<std::vector<Number>> numbers = std::nullopt;
  // Set for scalars.
  std::optional<aclDataType> number_type = std::nullopt;
};

bool IsAbsent(const Argument& argument) {
  return std::visit(Overloaded{[](std::monostate) { return true; },
                               [](const auto* pointer) { return pointer == nullptr; },
                               [](auto) { return false; }},
                    argument.value);
}

Item ItemOf(const aclTensor* handle, const char* name) {
  const std::shared_ptr<Tensor> given = kTensors.Get(handle, name);
  Item item{given->layout, given->original != nullptr ? given->original : given};
  if (!IsBlocked(item.layout.format)) item.layout.storage_shape = item.layout.shape;
  item.view.emplace(item.tensor->layout, name);
  item.view->CheckFit(item.tensor->storage);
  return item;
}

Given Read(const tiling::ParamSpec& spec, const Argument& argument) {
  const char* const name = argument.name;
  Given given{spec, {name, spec.presence == ops::DYNAMIC}};
  if (IsAbsent(argument)) {
    const bool optional = spec.presence == ops::OPTIONAL || spec.presence == ops::VIRTUAL;
    if (!optional) Refuse(ACLNN_ERR_PARAM_NULLPTR, "%s is null", name);
    return given;
  }
  const auto add_scalar = [&](const aclScalar* handle) {
    const std::shared_ptr<Scalar> scalar = kScalars.Get(handle, name);
    given.numbers->push_back(ValueOf(*scalar, name));
    given.number_type = scalar->type;
  };
  const auto take = [&](const auto& array) { given.numbers.emplace(array->begin(), array->end()); };
  std::visit(
      Overloaded{
          [&](const aclTensor* tensor) { given.parameter.items.push_back(ItemOf(tensor, name)); },
          [&](const aclTensorList* list) {
            const auto members = kTensorLists.Get(list, name);
            for (const aclTensor* tensor : *members) {
              given.parameter.items.push_back(ItemOf(tensor, name));
            }
          },
          [&](const aclScalar* scalar) {
            given.numbers.emplace();
            add_scalar(scalar);
          },
          [&](const aclScalarList* list) {
            given.numbers.emplace();
            std::ranges::for_each(*kScalarLists.Get(list, name), add_scalar);
          },
          [&](const aclIntArray* array) { take(kIntArrays.Get(array, name)); },
          [&](const aclFloatArray* array) { take(kFloatArrays.Get(array, name)); },
          [&](const aclBoolArray* array) { take(kBoolArrays.Get(array, name)); },
          [&](auto) { Refuse(ACLNN_ERR_INNER, "%s was passed as an attribute", name); }},
      argument.value);
  return given;
}

// The combinations of types that the arguments so far allow.
class Rows {
 public:
  explicit Rows(size_t count) : rows_(count), count_(count) {
    std::iota(rows_.begin(), rows_.end(), 0);
  }

  size_t first() const { return rows_.front(); }

  // Whether any row fits. If none does, all stay.
  bool Prefer(absl::FunctionRef<bool(size_t)> fits) {
    if (std::ranges::none_of(rows_, fits)) return false;
    std::erase_if(rows_, [&](size_t row) { return !fits(row); });
    return true;
  }

  void Require(const char* what, const char* name, const std::string& given,
               absl::FunctionRef<bool(size_t)> fits,
               absl::FunctionRef<std::string(size_t)> wanted) {
    if (Prefer(fits)) return;
    absl::btree_set<std::string> choices;
    for (const size_t row : rows_) choices.insert(wanted(row));
    Refuse(ACLNN_ERR_PARAM_INVALID, "the %s of %s is %s, but %smust be %s%s", what, name, given,
           rows_.size() < count_ ? "with the arguments before it, it " : "",
           choices.size() > 1 ? "one of " : "", absl::StrJoin(choices, ", "));
  }

 private:
  std::vector<size_t> rows_;
  size_t count_;
};

aclDataType TypeIn(const tiling::ParamSpec& spec, size_t row) {
  return static_cast<aclDataType>(spec.types[row]);
}

aclFormat FormatIn(const tiling::ParamSpec& spec, size_t row) {
  return static_cast<aclFormat>(spec.formats[row]);
}

std::string FormatName(aclFormat format) {
  return ge::TypeUtils::FormatToAscendString(static_cast<ge::Format>(format)).GetString();
}

size_t ChooseRow(const std::vector<Given>& arguments, bool strict_formats) {
  Rows rows(arguments.front().spec.types.size());
  for (const Given& given : arguments) {
    for (const Item& item : given.parameter.items) {
      const aclFormat format = item.layout.format;
      rows.Require(
          "dtype", given.parameter.name, NameOf(item.layout.type),
          [&](size_t row) { return TypeIn(given.spec, row) == item.layout.type; },
          [&](size_t row) { return NameOf(TypeIn(given.spec, row)); });
      // Plain formats differ only in the names of the axes.
      rows.Require(
          "format", given.parameter.name, FormatName(format),
          [&](size_t row) {
            const aclFormat wanted = FormatIn(given.spec, row);
            return wanted == format || !(strict_formats || IsBlocked(wanted) || IsBlocked(format));
          },
          [&](size_t row) { return FormatName(FormatIn(given.spec, row)); });
    }
  }
  for (const Given& given : arguments) {
    for (const Item& item : given.parameter.items) {
      rows.Prefer([&](size_t row) { return FormatIn(given.spec, row) == item.layout.format; });
    }
    if (given.number_type && given.spec.scalar_type == ge::DT_UNDEFINED &&
        given.spec.scalar_type_of.GetLength() == 0) {
      rows.Prefer([&](size_t row) { return TypeIn(given.spec, row) == given.number_type; });
    }
  }
  return rows.first();
}

Parameter Finish(Given& given, size_t row) {
  const tiling::ParamSpec& spec = given.spec;
  Parameter& parameter = given.parameter;
  const aclDataType type = TypeIn(spec, row);
  if (given.numbers) {
    const Dims shape = spec.scalar ? Dims{} : Dims{std::ssize(*given.numbers)};
    Item& item = parameter.items.emplace_back(Item{{shape, {}, 0, shape, type}});
    for (const Number number : *given.numbers)
      AppendElement(item.values, number, type, parameter.name);
  }
  if (!spec.initial_values.empty()) {
    const ops::ScalarVar& value = spec.initial_values[row < spec.initial_values.size() ? row : 0];
    const bool is_real = value.scalar_type >= ops::ScalarType::FLOAT32;
    AppendElement(parameter.initial_value, is_real ? Number{value.real} : Number(value.integer),
                  type, parameter.name);
  }
  return std::move(parameter);
}

}  // namespace

size_t BindTensors(const ops::OpDef& definition, const tiling::Signature& signature,
                   const Arguments& arguments, Executor& executor) {
  std::vector<Given> given;
  const size_t inputs = signature.inputs.size();
  for (size_t i = 0; i < inputs; ++i) {
    given.push_back(Read(signature.inputs[i], arguments.inputs.begin()[i]));
  }
  for (size_t i = 0; i < signature.outputs.size(); ++i) {
    given.push_back(Read(signature.outputs[i], arguments.outputs.begin()[i]));
  }
  const size_t row = ChooseRow(given, definition.format_check() == ops::FormatCheckOption::STRICT);
  for (size_t i = 0; i < given.size(); ++i) {
    (i < inputs ? executor.inputs : executor.outputs).push_back(Finish(given[i], row));
  }
  return row;
}

tiling::Attribute BindAttribute(const tiling::AttrSpec& spec, const Argument& argument) {
  const char* const name = argument.name;
  if (IsAbsent(argument)) {
    if (spec.required) Refuse(ACLNN_ERR_PARAM_NULLPTR, "%s is null", name);
    return spec.value;
  }
  using tiling::Attribute;
  return std::visit(
      Overloaded{
          [](int64_t value) { return Attribute(value); },
          [](double value) { return Attribute(static_cast<float>(value)); },
          [](bool value) { return Attribute(value); },
          [](const char* value) { return Attribute(value); },
          [&](const aclIntArray* array) { return Attribute(*kIntArrays.Get(array, name)); },
          [&](const aclFloatArray* array) { return Attribute(*kFloatArrays.Get(array, name)); },
          [&](const aclBoolArray* array) { return Attribute(*kBoolArrays.Get(array, name)); },
          [&](auto) -> Attribute { Refuse(ACLNN_ERR_INNER, "%s is not an attribute", name); }},
      argument.value);
}

}  // namespace foothill::aclnn
