#include "acl_compat/toolchain/driver/variants.h"

#include <cstdlib>
#include <map>
#include <set>

#include "acl_compat/toolchain/driver/hooks.h"
#include "acl_compat/toolchain/driver/symbols.h"
#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

// From cce/launch.h and cce/at_load.h.
constexpr std::string_view kOfferedEntries = "foothill_offered_entries";
constexpr std::string_view kExposeVariable = "ExposeVariable";
constexpr int kAtLoadPriority = 101;

// Ends the name under which a twin finds a variable that is private to the plain variant.
constexpr std::string_view kJoinedSuffix = ".joined";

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

// Plans are options for objcopy, one to a line.
std::string Localize(const Symbol& symbol) { return "--localize-symbol=" + symbol.name + "\n"; }

std::string Rename(const Symbol& symbol, const std::string& name) {
  return name == symbol.name ? "" : Concat({"--redefine-sym=", symbol.name, "=", name, "\n"});
}

std::string AddAlias(const Symbol& symbol, std::string_view name, std::string_view flags) {
  return Concat({"--add-symbol=", name, "=", symbol.section, ":", std::to_string(symbol.offset),
                 ",", flags, "\n"});
}

std::string DropInitializers(const ObjectNames& names) {
  std::string plan;
  for (const std::string& section : names.sections) {
    if (HoldsUserInitializers(section)) plan += Concat({"--remove-section=", section, "\n"});
  }
  return plan;
}

bool IsExportable(const Symbol& symbol) {
  return symbol.is_device && !symbol.is_data && !symbol.section.empty();
}

// Plans the changes to a variant, and then those to its twin.
class Planner {
 public:
  Planner(const VariantObject& object, bool separate_compilation)
      : primary_(object.variant.primary),
        separate_compilation_(separate_compilation),
        suffix_(object.variant.core == CoreKind::kCube ? ".cube" : "") {
    if (object.twin_path.empty()) return;
    for (const Symbol& symbol : ReadObjectNames(object.twin_path).symbols) {
      // The twin has its own copies of constants, and so must expose them itself.
      const bool exposes = symbol.name.find(kExposeVariable) != std::string::npos;
      if (symbol.weak && symbol.is_variable() && !exposes) twin_variables_.insert(symbol.name);
    }
  }

  std::string ForPlain(const ObjectNames& names) {
    std::set<std::string> device;
    for (const Symbol& symbol : names.symbols) {
      if (symbol.is_device && symbol.defined) device.insert(symbol.name);
    }
    std::string plan = primary_ ? "" : DropInitializers(names);
    for (const Symbol& symbol : names.private_variables) plan += ShareWithTwin(symbol);
    for (const Symbol& symbol : names.symbols) {
      const std::string& name = symbol.name;
      const bool is_device = symbol.is_device || (symbol.weak && IsImplicitMember(name, device));
      if (symbol.is_data && !symbol.weak) {
        if (symbol.defined && !primary_) plan += Concat({"--weaken-symbol=", name, "\n"});
        shared_[name] = name;
      } else if (symbol.defined &&
                 (is_device ? !separate_compilation_ : !primary_ && name != kOfferedEntries)) {
        plan += Localize(symbol) + ShareWithTwin(symbol);
        if (IsExportable(symbol)) plan += AddAlias(symbol, name + suffix_, "weak,function");
      } else {
        const std::string outside = is_device ? name + suffix_ : name;
        plan += Rename(symbol, outside);
        if (symbol.is_data) shared_[name] = outside;
      }
    }
    return plan;
  }

  std::string ForTwin(const ObjectNames& names) const {
    std::string plan = DropInitializers(names);
    for (const Symbol& symbol : names.symbols) {
      const std::string& name = symbol.name;
      if (!symbol.defined) {
        if (name.ends_with(kCheckedSuffix)) plan += Rename(symbol, name + suffix_);
        if (name.ends_with(kPlainSuffix))
          plan += Rename(symbol, name.substr(0, name.size() - kPlainSuffix.size()) + suffix_);
      } else if (symbol.is_data && !symbol.weak) {
        plan += Concat({"--weaken-symbol=", name, "\n"});
      } else if (twin_variables_.contains(name) && shared_.contains(name)) {
        plan += Rename(symbol, shared_.at(name));
      } else if (name != kOfferedEntries) {
        plan += Localize(symbol);
        if (IsExportable(symbol))
          plan += AddAlias(symbol, Concat({name, kCheckedSuffix, suffix_}), "weak,function");
      }
    }
    return plan;
  }

  bool shares_private_variables() const { return shares_private_variables_; }

 private:
  std::string ShareWithTwin(const Symbol& symbol) {
    if (!symbol.is_variable() || !twin_variables_.contains(symbol.name)) return "";
    shares_private_variables_ = true;
    return AddAlias(symbol, shared_[symbol.name] = Concat({symbol.name, suffix_, kJoinedSuffix}),
                    "global,object");
  }

  const bool primary_;
  const bool separate_compilation_;
  const std::string suffix_;
  std::set<std::string> twin_variables_;
  // The plain variant's data, and the name by which the twin reaches each.
  std::map<std::string, std::string> shared_;
  bool shares_private_variables_ = false;
};

// Returns the path of the changed object.
template <class Plan>
std::string Change(const std::string& object, Plan plan, Scratch& scratch) {
  if (plan(ReadObjectNames(object)).empty()) return object;
  // While a function is in a COMDAT group, the linker may drop it for another file's copy.
  std::string changed = scratch.NewPath(".o");
  Run({"ld", "-r", "--force-group-allocation", object, "-o", changed});
  const std::string plan_file = scratch.NewPath(".txt");
  WriteFile(plan_file, plan(ReadObjectNames(changed)));
  Run({"objcopy", "@" + plan_file, changed});
  return changed;
}

}  // namespace

void JoinVariants(const std::vector<VariantObject>& objects, bool separate_compilation,
                  const std::string& output, Scratch& scratch) {
  Command parts;
  bool shares_private_variables = false;
  for (const VariantObject& object : objects) {
    Planner planner(object, separate_compilation);
    const auto for_plain = [&](const ObjectNames& names) { return planner.ForPlain(names); };
    const auto for_twin = [&](const ObjectNames& names) { return planner.ForTwin(names); };
    parts.push_back(Change(object.path, for_plain, scratch));
    if (!object.twin_path.empty()) parts.push_back(Change(object.twin_path, for_twin, scratch));
    shares_private_variables |= planner.shares_private_variables();
  }
  if (parts.size() == 1) return WriteFile(output, ReadFile(parts[0]));
  const std::string joined = scratch.NewPath(".o");
  Run(Command{"ld", "-r", "-o", joined} + parts);
  if (shares_private_variables)
    Run({"objcopy", "--wildcard", Concat({"--localize-symbol=*", kJoinedSuffix}), joined});
  WriteFile(output, ReadFile(joined));
}

}  // namespace foothill::driver
