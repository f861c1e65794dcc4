#include "tiling/opbuild/description.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <set>

#include "acl_compat/toolchain/driver/error.h"
#include "acl_compat/toolchain/driver/text.h"
#include "foothill/ascendc/operator_description.h"

namespace foothill::opbuild {
namespace {

using driver::Concat;

struct Family {
  const char* soc;
  int arch;
};

// The first of each architecture is its usual name.
constexpr Family kFamilies[] = {
    {"ascend910b", 2201}, {"ascend910_93", 2201}, {"ascend950", 3510}, {"ascend910_95", 3510}};

[[noreturn]] void Fail(const ops::OpDef& definition, const std::string& message) {
  throw driver::Error(message, Concat({"operator ", definition.type()}));
}

const ops::OpAICoreConfig* ConfigFor(const ops::OpDef& definition, std::string_view soc) {
  const auto found = std::ranges::find(definition.configs(), soc, &ops::OpAICoreConfig::soc);
  return found == definition.configs().end() ? nullptr : &*found;
}

Family ChooseFamily(const ops::OpDef& definition, int arch) {
  for (const Family& family : kFamilies) {
    if ((arch == 0 || arch == family.arch) && ConfigFor(definition, family.soc)) return family;
  }
  if (arch != 0) return *std::ranges::find(kFamilies, arch, &Family::arch);
  Fail(definition,
       "it has no AddConfig for \"ascend910b\" or \"ascend950\", the chips that Foothill models; "
       "add one, or give foothill_add_operator a SOC");
}

size_t RowCount(const tiling::Signature& signature) {
  return (signature.outputs.empty() ? signature.inputs : signature.outputs)[0].types.size();
}

void CheckSupported(const Description& description) {
  const ops::OpDef& definition = *description.definition;
  const tiling::Signature& signature = description.signature;
  if (!signature.ok()) Fail(definition, signature.error.GetString());
  if (signature.inputs.empty() && signature.outputs.empty()) {
    Fail(definition, "it has no input or output");
  }
  if (RowCount(signature) == 0) Fail(definition, "its parameters have no DataType");
  if (tiling::FindOpImpl(definition.type()).tiling == nullptr) {
    Fail(definition, "it has no tiling function; use AICore().SetTiling or IMPL_OP_OPTILING");
  }
  for (const tiling::ParamSpec& output : signature.outputs) {
    if (output.shape_depends_on_compute) {
      Fail(definition, Concat({"Foothill does not support OutputShapeDependOnCompute, which ",
                               output.name.GetString(), " has"}));
    }
  }
}

std::vector<TypedParameter> Column(const std::vector<tiling::ParamSpec>& specs, size_t row) {
  std::vector<TypedParameter> parameters;
  parameters.reserve(specs.size());
  for (const tiling::ParamSpec& spec : specs) {
    parameters.push_back({spec.name.GetString(), static_cast<uint64_t>(spec.types[row]),
                          static_cast<uint64_t>(spec.formats[row])});
  }
  return parameters;
}

// The first of `stems` that names a source: in the folder of the chip's architecture, where the
// suffix _apt is not needed, or else nearest to the top.
std::string FindSource(const Description& description, const std::string& directory,
                       const std::vector<std::string>& stems) {
  namespace fs = std::filesystem;
  const bool is_950 = description.arch == 3510;
  constexpr int kOwnFolder = -1;
  std::set<std::pair<int, fs::path>> files;
  for (fs::recursive_directory_iterator at(directory), end; at != end; ++at) {
    if (at->path().filename() == (is_950 ? "arch22" : "arch35")) at.disable_recursion_pending();
    if (driver::IsOneOf(at->path().extension().string(), {".cpp", ".cc", ".asc"})) {
      const bool is_own = at->path().parent_path().filename() == (is_950 ? "arch35" : "arch22");
      files.emplace(is_own ? kOwnFolder : at.depth(), at->path());
    }
  }
  for (const std::string& stem : stems) {
    for (const auto& [depth, file] : files) {
      const std::string own_stem = file.stem().string() + (depth == kOwnFolder ? "_apt" : "");
      if (file.stem() == stem || own_stem == stem) return file;
    }
  }
  Fail(*description.definition, Concat({directory, " has no ", stems.back(), ".cpp"}));
}

// Appends the kernel's definition of a struct of the host's, after those that it holds.
void DefineStruct(std::string_view name, std::set<std::string_view>& defined, std::string& text) {
  const auto& structs = ascendc::TilingStructs();
  const auto found = std::ranges::find(structs, name, &ascendc::TilingStruct::name);
  if (found == structs.end() || !defined.insert(name).second) return;
  std::string fields;
  size_t last_alignment = 1;
  for (const ascendc::TilingField& field : found->fields) {
    // A kernel has every such struct in the global namespace.
    std::string_view type = field.type;
    type.remove_prefix(type.rfind(':') + 1);
    DefineStruct(type, defined, text);
    // The host's form of a library struct is aligned and padded to 8 bytes. The kernel's is not.
    const size_t alignment = std::max(field.alignment, last_alignment);
    last_alignment = field.alignment;
    fields += Concat({"  alignas(", std::to_string(alignment), ") ", type, " ", field.name,
                      field.count == 0 ? "" : "[" + std::to_string(field.count) + "]", ";\n"});
  }
  text += Concat({"struct alignas(8) ", name, " {\n", fields, "};\n"});
}

void AddTilingStructs(KernelJob& job) {
  std::set<std::string_view> defined;
  for (const ascendc::TilingStructUse& use : ascendc::TilingStructUses()) {
    const std::string op = use.op;
    const std::string key = op.starts_with(job.type + "_") ? op.substr(job.type.size() + 1) : "";
    std::string_view name = use.name;
    name.remove_prefix(name.rfind(':') + 1);
    if (op == job.type) {
      job.default_struct = name;
    } else if (!key.empty() && key.find_first_not_of("0123456789") == key.npos) {
      job.struct_by_key[std::stoull(key)] = name;
    } else {
      continue;
    }
    DefineStruct(name, defined, job.tiling_structs);
  }
}

}  // namespace

std::vector<Description> DescribeOperators(int arch) {
  std::vector<Description> descriptions;
  for (const ops::OpDef* definition : tiling::RegisteredOpDefs()) {
    const Family family = ChooseFamily(*definition, arch);
    descriptions.push_back(
        {definition, family.arch, family.soc, tiling::Resolve(*definition, family.soc)});
    CheckSupported(descriptions.back());
  }
  if (descriptions.empty()) {
    throw driver::Error("no file in op_host registers an OpDef with OP_ADD",
                        "foothill_add_operator");
  }
  std::ranges::sort(descriptions, {}, &Description::type);
  return descriptions;
}

KernelJob MakeKernelJob(const Description& description, const std::string& kernel_directory) {
  const ops::OpAICoreConfig* const config = ConfigFor(*description.definition, description.soc);
  const auto setting = [&](const char* key) { return config ? config->Find(key) : nullptr; };
  const std::string name = SnakeCase(description.type());
  std::vector<std::string> stems = {name};
  if (description.arch == 3510) stems.insert(stems.begin(), name + "_apt");
  if (const char* file = setting("opFile.value")) stems = {file};

  KernelJob job;
  job.type = description.type();
  job.entry = setting("opInterface.value") ? setting("opInterface.value") : name;
  job.source = FindSource(description, kernel_directory, stems);
  job.has_cube = description.arch == 2201;
  const tiling::Signature& signature = description.signature;
  for (size_t row = 0; row < RowCount(signature); ++row) {
    job.rows.push_back({Column(signature.inputs, row), Column(signature.outputs, row)});
  }
  AddTilingStructs(job);
  return job;
}

std::string SnakeCase(const std::string& type) {
  std::string name;
  for (size_t i = 0; i < type.size(); ++i) {
    const bool starts_word = i > 0 && std::isupper(type[i]) && type[i - 1] != '_' &&
                             (!std::isupper(type[i - 1]) || std::islower(type[i + 1]));
    if (starts_word) name += '_';
    name += static_cast<char>(std::tolower(type[i]));
  }
  return name;
}

}  // namespace foothill::opbuild
