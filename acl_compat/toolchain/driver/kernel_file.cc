#include "acl_compat/toolchain/driver/kernel_file.h"

#include <algorithm>
#include <cstdio>
#include <list>
#include <map>

#include "acl_compat/toolchain/driver/dependencies.h"
#include "acl_compat/toolchain/driver/error.h"
#include "acl_compat/toolchain/driver/hooks.h"
#include "acl_compat/toolchain/driver/launcher_headers.h"
#include "acl_compat/toolchain/driver/rewriter/inference.h"
#include "acl_compat/toolchain/driver/rewriter/restrictions.h"
#include "acl_compat/toolchain/driver/rewriter/source.h"
#include "acl_compat/toolchain/driver/text.h"
#include "acl_compat/toolchain/driver/twin.h"
#include "acl_compat/toolchain/driver/variants.h"

namespace foothill::driver {
namespace {

constexpr CoreKind kCoreKinds[] = {CoreKind::kVector, CoreKind::kCube};

// Whether the argument defines a macro as one of the codes in ascendc/type_codes.h.
bool GivesTypeCode(const std::string& argument) {
  return argument.find("=DT_") != std::string::npos ||
         argument.find("=FORMAT_") != std::string::npos;
}

class KernelFile {
 public:
  KernelFile(const Toolchain& toolchain, const KernelFileJob& job)
      : toolchain_(toolchain),
        options_(toolchain.options),
        job_(job),
        first_core_(options_.cores == Cores{1, 0} ? CoreKind::kCube : CoreKind::kVector) {}

  void Build() {
    if (job_.action == Action::kPreprocess) {
      const std::string& file = options_.dependencies.file;
      return Run(PreprocessCommand(first_core_, job_.output) + toolchain_.DependencyFlags() +
                 (file.empty() ? Command{} : Command{"-MF", file}));
    }
    std::vector<Variant> variants = ChooseVariants();
    for (const Variant& variant : variants) {
      const Source& source = TypedSourceFor(variant.core);
      CheckLanguage(source.tokens());
      if (!options_.allow_host_calls) CheckDeviceCode(source.tokens(), source.outline());
    }
    WriteDependencies();
    if (variants[0].launchers) {
      const Source& primary = SourceFor(variants[0].core);
      WriteLauncherHeaders(Launchers(primary.tokens(), primary.outline()).Declarations(),
                           options_.launchers);
    }
    if (job_.action == Action::kRewrite) {
      return WriteFile(job_.output, SourceFor(variants[0].core).Rewrite(variants[0]));
    }
    if (job_.action == Action::kAssembly) variants.resize(1);
    const std::vector<VariantObject> objects = Compile(variants);
    if (job_.action == Action::kAssembly) WriteFile(job_.output, ReadFile(objects[0].path));
    if (job_.action != Action::kObject) return;
    JoinVariants(objects, options_.separate_compilation, job_.output, toolchain_.scratch);
    for (const VariantObject& object : objects) std::remove(object.path.c_str());
  }

 private:
  Command PreprocessCommand(CoreKind core, const std::string& output) const {
    const std::string kind = core == CoreKind::kCube ? "CUBE__" : "VEC__";
    const std::string family = options_.arch == Arch::kDav3510 ? "-D__DAV_C310_" : "-D__DAV_C220_";
    Command command =
        KernelCommand(toolchain_.compiler, options_) +
        Command{"-D__FOOTHILL_CC__", "-D__DAV_" + kind, family + kind, "-include",
                options_.launchers.empty() ? "foothill/cce/launch.h" : "foothill/cce/launchers.h"};
    if (options_.arch == Arch::kDav3510) command.emplace_back("-D__NPU_ARCH__=3510");
    if (!options_.soc.empty()) command.push_back("-D__FOOTHILL_SOC__=\"" + options_.soc + "\"");
    command = command + toolchain_.PreprocessorFlags();
    if (std::ranges::any_of(command, GivesTypeCode)) command.push_back("-D__FOOTHILL_TYPE_CODES__");
    return command + Command{"-E", "-x", "c++", job_.source, "-o", output};
  }

  Source& SourceFor(CoreKind core) {
    if (const auto found = sources_.find(core); found != sources_.end()) return found->second;
    const std::string text = toolchain_.scratch.NewPath(".ii");
    Command command = PreprocessCommand(core, text);
    const bool lists_dependencies = !options_.dependencies.mode.empty();
    const std::string list = toolchain_.scratch.NewPath(".d");
    if (lists_dependencies) {
      command = command + toolchain_.DependencyFlags() + Command{"-MF", list};
      if (options_.dependencies.targets.empty())
        command = command + Command{"-MQ", job_.nominal_object};
    }
    Run(command);
    if (lists_dependencies) dependency_files_.push_back(ReadFile(list));
    return sources_.try_emplace(core, ReadFile(text)).first->second;
  }

  // The same, once each kernel has been given its cores.
  Source& TypedSourceFor(CoreKind core) {
    Source& source = SourceFor(core);
    for (KernelDefinition& kernel : source.kernels()) {
      if (!kernel.cores) kernel.cores = options_.cores;
      if (!kernel.cores) kernel.cores = Units().CoresOf(source.tokens()[kernel.declaration.name]);
    }
    return source;
  }

  const UnitsInUse& Units() {
    if (!units_) {
      units_.emplace();
      for (const CoreKind core : kCoreKinds)
        units_->Survey(SourceFor(core).tokens(), SourceFor(core).outline());
    }
    return *units_;
  }

  // The primary comes first.
  std::vector<Variant> ChooseVariants() {
    Source& source = TypedSourceFor(first_core_);
    Cores needed;
    // Another file may call into this one from any core that the target has.
    if (options_.separate_compilation || source.ExportsDeviceCode())
      needed = options_.cores.value_or(Cores{1, 1});
    for (const KernelDefinition& kernel : source.kernels()) {
      needed.cube += kernel.cores->cube;
      needed.vector += kernel.cores->vector;
    }
    const uint64_t unit = std::hash<std::string>()(source.tokens().text());
    const bool twinned = options_.twin && job_.action == Action::kObject && needed != Cores{} &&
                         !HasOwnInstrumentation(options_);
    std::vector<Variant> variants;
    for (const CoreKind core : kCoreKinds) {
      if ((core == CoreKind::kCube ? needed.cube : needed.vector) != 0 ||
          (needed == Cores{} && core == first_core_)) {
        variants.push_back({core, variants.empty(), options_.auto_sync, unit,
                            !options_.launchers.empty(), twinned});
      }
    }
    return variants;
  }

  void WriteDependencies() const {
    if (dependency_files_.empty()) return;
    const std::string& file = options_.dependencies.file;
    WriteFile(file.empty() ? WithExtension(job_.nominal_object, ".d") : file,
              MergeDependencyFiles(dependency_files_));
  }

  // Compilers name the files of coverage and split debugging data after the object, and put them
  // beside it. Only then does a variant's object go anywhere but the scratch folder.
  std::string ObjectPath(const Variant& variant) const {
    const auto has_side_files = [](const std::string& flag) {
      return IsOneOf(
          flag, {"--coverage", "-coverage", "-ftest-coverage", "-fprofile-arcs", "-gsplit-dwarf"});
    };
    if (job_.action != Action::kObject ||
        std::none_of(options_.compiler_flags.begin(), options_.compiler_flags.end(),
                     has_side_files)) {
      return toolchain_.scratch.NewPath(".o");
    }
    return WithExtension(job_.nominal_object, variant.primary ? ".tmp" : ".cube.tmp");
  }

  std::vector<VariantObject> Compile(const std::vector<Variant>& variants) {
    const std::string stage = job_.action == Action::kObject     ? "-c"
                              : job_.action == Action::kAssembly ? "-S"
                                                                 : "-fsyntax-only";
    Command command = KernelCommand(toolchain_.compiler, options_) + Command{stage};
    // A variant lacks the bodies of the other core's kernels, and so their uses of names.
    if (variants.size() > 1)
      command = command + Command{"-Wno-unused-function", "-Wno-unused-variable"};
    std::vector<VariantObject> objects;
    std::vector<std::string> logs;
    std::list<Process> processes;
    std::list<Twin> twins;
    for (const Variant& variant : variants) {
      const Source& source = SourceFor(variant.core);
      const std::string text = toolchain_.scratch.NewPath(".ii");
      WriteFile(text, source.Rewrite(variant));
      objects.push_back({variant, ObjectPath(variant)});
      logs.push_back(variants.size() == 1 ? "" : toolchain_.scratch.NewPath(".txt"));
      processes.emplace_back(command + Command{text, "-o", objects.back().path}, logs.back());
    }
    for (const Variant& variant : variants) {
      if (variant.twinned) twins.emplace_back(toolchain_, SourceFor(variant.core), variant);
    }
    // The variants mostly have the same to say, and once is enough.
    std::string said;
    auto log = logs.begin();
    for (Process& process : processes) {
      const bool succeeded = process.Wait();
      const std::string messages = log->empty() ? "" : ReadFile(*log);
      ++log;
      if (messages != said) std::fputs(messages.c_str(), stderr);
      said = messages;
      if (!succeeded) throw CommandFailed();
    }
    auto object = objects.begin();
    for (Twin& twin : twins) object++->twin_path = twin.Finish(job_.source);
    return objects;
  }

  const Toolchain& toolchain_;
  const Options& options_;
  const KernelFileJob& job_;
  // The variant that is read first, to learn which others there are.
  const CoreKind first_core_;
  std::map<CoreKind, Source> sources_;
  std::optional<UnitsInUse> units_;
  std::vector<std::string> dependency_files_;
};

}  // namespace

Command Toolchain::PreprocessorFlags() const {
  const std::string include = ToolkitRoot() + "/include";
  // The vendor's __fp16 must mangle alike in host and kernel files. Kernels also write
  // "pad/broadcast.h" or "std/tuple.h", names so general that any other folder's come first.
  return options.preprocessor_flags +
         Command{"-D__fp16=_Float16",  "-isystem",   include,           "-idirafter",
                 include + "/adv_api", "-idirafter", include + "/utils"};
}

Command Toolchain::DependencyFlags() const {
  Command flags = options.dependencies.targets;
  if (!options.dependencies.mode.empty()) flags.push_back(options.dependencies.mode);
  if (options.dependencies.phony) flags.emplace_back("-MP");
  return flags;
}

void BuildKernelFile(const Toolchain& toolchain, const KernelFileJob& job) {
  KernelFile(toolchain, job).Build();
}

}  // namespace foothill::driver
