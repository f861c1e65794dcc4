#include "tiling/opbuild/keys.h"

#include <algorithm>
#include <climits>
#include <vector>

#include "acl_compat/toolchain/driver/text.h"
#include "tiling/opbuild/constants.h"

namespace foothill::opbuild {
namespace {

using driver::Concat;
using driver::Cores;
using driver::IsOneOf;
using driver::Range;
using driver::Tokens;

// The values of the vendor's macros.
constexpr uint64_t kListForm = 1;
constexpr uint64_t kMixedForm = 2;
constexpr uint64_t kInputBias = 100'000'000;
constexpr uint64_t kOutputBias = 900'000'000;

// Far more than a build can compile. It ends a mistaken range before memory runs out.
constexpr size_t kMostValues = 1 << 16;

// The opening parenthesis of each use of a macro.
std::vector<size_t> UsesOf(const Tokens& tokens, std::string_view macro) {
  std::vector<size_t> uses;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i] == macro && tokens[i + 1] == "(") uses.push_back(i + 1);
  }
  return uses;
}

// ASCENDC_TPL_<kind>_DECL(...) or ASCENDC_TPL_<kind>_SEL(...).
struct Item {
  size_t at;
  std::string_view kind;
  std::vector<Range> arguments;

  Range Argument(const Tokens& tokens, size_t index) const {
    if (index >= arguments.size()) tokens.Fail(at, Concat({tokens[at], " lacks an argument"}));
    return arguments[index];
  }
  std::string_view Name(const Tokens& tokens) const { return tokens[Argument(tokens, 0).begin]; }
};

Item ReadItem(const Tokens& tokens, size_t at, std::string_view suffix) {
  constexpr std::string_view kPrefix = "ASCENDC_TPL_";
  std::string_view kind = tokens[at];
  if (!kind.starts_with(kPrefix) || !kind.ends_with(suffix)) {
    tokens.Fail(at, Concat({"expected one of the macros ", kPrefix, "*", suffix, ", not ", kind}));
  }
  kind = kind.substr(kPrefix.size(), kind.size() - kPrefix.size() - suffix.size());
  return {at, kind, ArgumentsAt(tokens, at + 1)};
}

// The values from the argument `first` on, with ranges written out.
std::vector<uint64_t> ReadValues(const Tokens& tokens, const Item& item, size_t first) {
  size_t next = first;
  const auto take = [&] { return Evaluate(tokens, item.Argument(tokens, next++)); };
  std::vector<uint64_t> values;
  const uint64_t form = item.kind == "UINT" ? take() : kListForm;
  for (uint64_t ranges = form == kListForm ? 0 : take(); ranges > 0; --ranges) {
    const uint64_t low = take();
    const uint64_t high = take();
    if (high - low >= kMostValues) tokens.Fail(item.at, "this range is reversed, or too long");
    for (uint64_t step = 0; step <= high - low; ++step) values.push_back(low + step);
  }
  if (form == kListForm || form == kMixedForm) {
    while (next < item.arguments.size()) values.push_back(take());
  }
  if (values.empty()) tokens.Fail(item.at, Concat({item.Name(tokens), " has no value"}));
  return values;
}

struct Field {
  std::string_view name;
  std::string_view kind;
  uint64_t shift;
  uint64_t bits;
  std::vector<uint64_t> values;
  // Whether it follows the type or the format of one of the operator's parameters.
  bool follows_parameter;
};

bool NamesParameter(std::string_view kind, uint64_t value) {
  return IsOneOf(kind, {"DATATYPE", "FORMAT"}) && value >= kInputBias;
}

uint64_t ParameterValue(const Tokens& tokens, const Item& item, uint64_t value,
                        const TypeRow& row) {
  const std::vector<TypedParameter>& parameters = value >= kOutputBias ? row.outputs : row.inputs;
  const uint64_t index = value - (value >= kOutputBias ? kOutputBias : kInputBias);
  if (index >= parameters.size()) tokens.Fail(item.at, "the operator has no such input or output");
  return item.kind == "FORMAT" ? parameters[index].format : parameters[index].type;
}

std::vector<Field> ReadFields(const Tokens& tokens, size_t open, const TypeRow& row) {
  const std::vector<Range> arguments = ArgumentsAt(tokens, open);
  std::vector<Field> fields;
  uint64_t shift = 0;
  for (size_t i = 1; i < arguments.size(); ++i) {
    const Item item = ReadItem(tokens, arguments[i].begin, "_DECL");
    const bool sized = item.kind == "UINT";
    const uint64_t bits =
        sized ? Evaluate(tokens, item.Argument(tokens, 1)) : (item.kind == "BOOL" ? 1 : 8);
    if (bits == 0 || bits > 64 - shift) tokens.Fail(item.at, "a tiling key has only 64 bits");
    std::vector<uint64_t> values = ReadValues(tokens, item, sized ? 2 : 1);
    const bool follows = NamesParameter(item.kind, values[0]);
    if (follows) values = {ParameterValue(tokens, item, values[0], row)};
    fields.push_back({item.Name(tokens), item.kind, shift, bits, std::move(values), follows});
    shift += bits;
  }
  return fields;
}

Cores CoresOfCode(const Tokens& tokens, size_t at, uint64_t code) {
  if (code == 0 || code == 4) return {0, 1};
  if (code == 1 || code == 5) return {1, 0};
  if (code == 6 || code == 7) return {1, code == 6 ? 1 : 2};
  tokens.Fail(at, "the modelled chips have no such kernel type");
}

// Nothing for a type of the older chips: an operator may serve those too, and its build passes over
// what is meant for them.
std::optional<Cores> CoresOfName(const Tokens& tokens, Range name) {
  const std::string_view type = tokens[name.end - 1];
  const std::optional<Cores> cores = driver::CoresOfKernelType(type);
  if (cores || IsOneOf(type, {"KERNEL_TYPE_AICORE", "KERNEL_TYPE_VECTORCORE",
                              "KERNEL_TYPE_MIX_AICORE", "KERNEL_TYPE_MIX_VECTOR_CORE"})) {
    return cores;
  }
  tokens.Fail(name.begin, Concat({"the modelled chips have no kernel type ", type}));
}

// Every one of `keys` with every value that `item` selects for `field`.
Keys Extend(const Tokens& tokens, const Keys& keys, const Field& field, const Item& item,
            const TypeRow& row) {
  Keys extended;
  for (uint64_t value : ReadValues(tokens, item, 1)) {
    if (NamesParameter(item.kind, value)) value = ParameterValue(tokens, item, value, row);
    const auto declared = std::ranges::find(field.values, value);
    if (declared == field.values.end() && field.follows_parameter) continue;
    const std::string number = std::to_string(value);
    if (declared == field.values.end()) {
      tokens.Fail(item.at, Concat({field.name, " is not declared with the value ", number}));
    }
    const uint64_t code = field.kind == "UINT" ? declared - field.values.begin() : value;
    if (field.bits < 64 && code >> field.bits != 0) {
      tokens.Fail(item.at, Concat({field.name, " has too few bits for the value ", number}));
    }
    for (auto [key, instance] : keys) {
      driver::AppendToList(
          instance.template_arguments,
          field.kind == "DATATYPE" ? KernelTypeName(value) : number + (value > INT_MAX ? "U" : ""));
      if (field.kind == "KERNEL_TYPE") instance.cores = CoresOfCode(tokens, item.at, value);
      extended.emplace(key | code << field.shift, std::move(instance));
    }
    if (extended.size() > kMostValues) tokens.Fail(item.at, "this selects too many kernels");
  }
  return extended;
}

Keys ReadSelection(const Tokens& tokens, size_t open, const std::vector<Field>& fields,
                   const TypeRow& row) {
  Key start;
  std::map<std::string_view, Item> items;
  for (const Range argument : ArgumentsAt(tokens, open)) {
    const Item item = ReadItem(tokens, argument.begin, "_SEL");
    if (item.kind == "KERNEL_TYPE") {
      start.cores = CoresOfCode(tokens, item.at, Evaluate(tokens, item.Argument(tokens, 0)));
    } else if (!IsOneOf(item.kind, {"TILING_STRUCT", "DETERMINISTIC"})) {
      items.emplace(item.Name(tokens), item);
    }
  }
  Keys keys = {{0, start}};
  for (const Field& field : fields) {
    const auto item = items.extract(field.name);
    if (!item) tokens.Fail(open, Concat({"this selection gives no value for ", field.name}));
    keys = Extend(tokens, keys, field, item.mapped(), row);
  }
  for (const auto& [name, item] : items) {
    tokens.Fail(item.at, Concat({"ASCENDC_TPL_ARGS_DECL does not declare ", name}));
  }
  for (auto& [key, instance] : keys) {
    instance.template_arguments = "<" + instance.template_arguments + ">";
  }
  return keys;
}

}  // namespace

std::string KeyMacrosUnexpanded() {
  // The lists may name C_DT_FLOAT and its relatives, which a kernel need not include.
  std::string text =
      "#include \"ascendc/host_api/tiling/template_argument.h\"\n"
      "#include \"graph/c_types.h\"\n"
      "#include \"foothill/ascendc/tiling_data.h\"\n";
  for (const char* macro : {"TILING_KEY_VAR", "TILING_KEY_IS", "TILING_KEY_LIST",
                            "KERNEL_TASK_TYPE", "KERNEL_TASK_TYPE_DEFAULT",
                            "REGISTER_TILING_DEFAULT", "GET_TILING_DATA", "ASCENDC_TPL_SEL"}) {
    text += Concat({"#undef ", macro, "\n"});
  }
  for (const char* kind : {"ARGS", "DTYPE", "DATATYPE", "FORMAT", "UINT", "BOOL", "KERNEL_TYPE",
                           "SHARED_KERNEL_TYPE", "TILING_STRUCT", "DETERMINISTIC"}) {
    text += Concat({"#undef ASCENDC_TPL_", kind, "_DECL\n#undef ASCENDC_TPL_", kind, "_SEL\n"});
  }
  return text;
}

Keys TemplateKeys(const Tokens& tokens, const TypeRow& row) {
  const std::vector<size_t> declarations = UsesOf(tokens, "ASCENDC_TPL_ARGS_DECL");
  // A header without a guard may be included twice.
  const auto spelling = [&](size_t open) {
    std::vector<std::string_view> words;
    for (size_t i = open; i < tokens.Next(open); ++i) words.push_back(tokens[i]);
    return words;
  };
  for (const size_t other : declarations) {
    if (spelling(other) != spelling(declarations[0])) {
      tokens.Fail(other, "a kernel can have only one ASCENDC_TPL_ARGS_DECL");
    }
  }
  const std::vector<Field> fields = ReadFields(tokens, declarations.at(0), row);
  Keys keys;
  for (const size_t selection : UsesOf(tokens, "ASCENDC_TPL_ARGS_SEL")) {
    keys.merge(ReadSelection(tokens, selection, fields, row));
  }
  return keys;
}

Keys TestedKeys(const Tokens& tokens) {
  Keys keys;
  for (const char* macro : {"TILING_KEY_IS", "TILING_KEY_LIST"}) {
    for (const size_t use : UsesOf(tokens, macro)) {
      for (const Range key : ArgumentsAt(tokens, use)) keys.try_emplace(Evaluate(tokens, key));
    }
  }
  for (const size_t use : UsesOf(tokens, "KERNEL_TASK_TYPE")) {
    const std::vector<Range> arguments = ArgumentsAt(tokens, use);
    if (arguments.size() != 2) tokens.Fail(use, "KERNEL_TASK_TYPE takes a key and a type");
    keys[Evaluate(tokens, arguments[0])].cores = CoresOfName(tokens, arguments[1]);
  }
  return keys;
}

std::optional<Cores> DefaultCores(const Tokens& tokens) {
  const std::vector<size_t> uses = UsesOf(tokens, "KERNEL_TASK_TYPE_DEFAULT");
  if (uses.empty()) return std::nullopt;
  return CoresOfName(tokens, {uses[0] + 1, tokens.Partner(uses[0])});
}

bool UsesMacro(const Tokens& tokens, std::string_view name) {
  return !UsesOf(tokens, name).empty();
}

}  // namespace foothill::opbuild
