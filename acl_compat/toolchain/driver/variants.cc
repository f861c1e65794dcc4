#include "acl_compat/toolchain/driver/variants.h"

#include <cstdlib>
#include <set>

#include "acl_compat/toolchain/driver/symbols.h"
#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

// From cce/launch.h and cce/at_load.h.
constexpr std::string_view kOfferedEntries = "foothill_offered_entries";
constexpr int kAtLoadPriority = 101;

// Whether the symbol is the constructor or destructor that the compiler wrote for a class with
// device functions, and so could not be marked. `device` holds their mangled names.
bool IsImplicitMember(const std::string& name, const std::set<std::string>& device) {
  constexpr size_t kEnding = 4;
  if (!name.starts_with("_ZN") || name.size() < 2 * kEnding) return false;
  const std::string scope = name.substr(0, name.size() - kEnding);
  if (!IsOneOf(name.substr(scope.size()), {"C1Ev", "C2Ev", "D1Ev", "D2Ev"})) return false;
  const auto member = device.lower_bound(scope);
  return member != device.end() && member->starts_with(scope);
}

// Sanitizers and coverage use the priorities below that of cce::AtLoad.
bool HoldsUserInitializers(std::string_view section) {
  if (section.starts_with(".rela")) section.remove_prefix(5);
  if (!StartsWithOneOf(section, {".init_array", ".fini_array"})) return false;
  const size_t dot = section.find('.', 1);
  return dot == section.npos || std::atoi(section.data() + dot + 1) > kAtLoadPriority;
}

// The options for objcopy, one to a line.
std::string PlanChanges(const ObjectNames& names, const Variant& variant,
                        bool separate_compilation) {
  std::set<std::string> device;
  for (const Symbol& symbol : names.symbols) {
    if (symbol.is_device && symbol.defined) device.insert(symbol.name);
  }
  const bool primary = variant.primary;
  std::string plan;
  for (const Symbol& symbol : names.symbols) {
    const std::string& name = symbol.name;
    const bool is_device = symbol.is_device || (symbol.weak && IsImplicitMember(name, device));
    const std::string outside = name + (variant.core == CoreKind::kCube ? ".cube" : "");
    if (symbol.is_data && !symbol.weak) {
      if (symbol.defined && !primary) plan += Concat({"--weaken-symbol=", name, "\n"});
    } else if (symbol.defined &&
               (is_device ? !separate_compilation : !primary && name != kOfferedEntries)) {
      plan += Concat({"--localize-symbol=", name, "\n"});
      if (!symbol.is_device || symbol.is_data || symbol.section.empty()) continue;
      plan += Concat({"--add-symbol=", outside, "=", symbol.section, ":",
                      std::to_string(symbol.offset), ",weak,function\n"});
    } else if (is_device && outside != name) {
      plan += Concat({"--redefine-sym=", name, "=", outside, "\n"});
    }
  }
  for (const std::string& section : names.sections) {
    if (!primary && HoldsUserInitializers(section))
      plan += Concat({"--remove-section=", section, "\n"});
  }
  return plan;
}

}  // namespace

void JoinVariants(const std::vector<VariantObject>& objects, bool separate_compilation,
                  const std::string& output, Scratch& scratch) {
  Command parts;
  for (const VariantObject& object : objects) {
    parts.push_back(object.path);
    const auto plan = [&] {
      return PlanChanges(ReadObjectNames(parts.back()), object.variant, separate_compilation);
    };
    if (plan().empty()) continue;
    // While a function is in a COMDAT group, the linker may drop it for another file's copy.
    parts.back() = scratch.NewPath(".o");
    Run({"ld", "-r", "--force-group-allocation", object.path, "-o", parts.back()});
    const std::string plan_file = scratch.NewPath(".txt");
    WriteFile(plan_file, plan());
    Run({"objcopy", "@" + plan_file, parts.back()});
  }
  if (parts.size() == 1) {
    WriteFile(output, ReadFile(parts[0]));
  } else {
    Run(Command{"ld", "-r", "-o", output} + parts);
  }
}

}  // namespace foothill::driver
