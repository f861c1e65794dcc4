#include "acl_compat/toolchain/driver/build.h"

#include <functional>

#include "acl_compat/toolchain/driver/error.h"
#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

using Kind = Input::Kind;

Command HostSourceCommand(const Toolchain& toolchain) {
  const Options& options = toolchain.options;
  Command command = HostCommand(toolchain.compiler, options) + toolchain.PreprocessorFlags() +
                    toolchain.DependencyFlags();
  if (!options.dependencies.file.empty())
    command = command + Command{"-MF", options.dependencies.file};
  return command;
}

// Does with one source what `action`, which stops short of linking, says.
void Translate(const Toolchain& toolchain, const Input& source, Action action,
               const std::string& output, const std::string& nominal_object) {
  if (source.kind == Kind::kKernelSource) {
    return BuildKernelFile(toolchain, {source.text, action, output, nominal_object});
  }
  const char* const stage = action == Action::kObject        ? "-c"
                            : action == Action::kAssembly    ? "-S"
                            : action == Action::kCheckSyntax ? "-fsyntax-only"
                                                             : "-E";
  Command command = HostSourceCommand(toolchain) + Command{stage};
  if (output != "-" || action == Action::kAssembly) command = command + Command{"-o", output};
  if (!source.language.empty()) command = command + Command{"-x", source.language};
  Run(command + Command{source.text});
}

void TranslateEach(const Toolchain& toolchain) {
  const Options& options = toolchain.options;
  const auto sources =
      std::count_if(options.inputs.begin(), options.inputs.end(), std::mem_fn(&Input::is_source));
  if (sources == 0) throw Error("no source files");
  if (sources > 1 && !options.output.empty())
    throw Error("-o names one file, but there are several sources");
  for (const Input& source : options.inputs) {
    if (!source.is_source()) continue;
    const std::string object =
        WithExtension(FileName(source.text), options.action == Action::kAssembly ? ".s" : ".o");
    const std::string output = !options.output.empty()               ? options.output
                               : options.action >= Action::kAssembly ? object
                                                                     : "-";
    Translate(toolchain, source, options.action, output, output == "-" ? object : output);
  }
}

std::string CompileToScratch(const Toolchain& toolchain, const Input& source,
                             const std::string& output) {
  const std::string name = WithExtension(FileName(source.text), ".o");
  // The name shows in the linker's messages and in an archive.
  std::string object = toolchain.scratch.NewPath("-" + name);
  Translate(toolchain, source, Action::kObject, object, output + "-" + name);
  return object;
}

void Archive(const Toolchain& toolchain) {
  const Options& options = toolchain.options;
  const std::string output = options.output.empty() ? "a.a" : options.output;
  Command members;
  for (const Input& input : options.inputs) {
    if (input.is_source()) {
      members.push_back(CompileToScratch(toolchain, input, output));
    } else if (input.kind == Kind::kLinkerFile && input.text.ends_with(".o")) {
      members.push_back(input.text);
    }
  }
  if (members.empty()) throw Error("no input files");
  const std::string archive = toolchain.scratch.NewPath(".a");
  Run(Command{"ar", "qcs", archive} + members);
  WriteFile(output, ReadFile(archive));
}

void Link(const Toolchain& toolchain) {
  const Options& options = toolchain.options;
  const std::string output = options.output.empty() ? "a.out" : options.output;
  Command command = HostSourceCommand(toolchain) + Command{"-o", output};
  bool relocatable = false;
  std::string language;
  for (const Input& input : options.inputs) {
    relocatable |= input.text == "-r";
    if (input.kind != Kind::kLinkerOption && input.language != language) {
      language = input.language;
      command.insert(command.end(), {"-x", language.empty() ? "none" : language});
    }
    command.push_back(input.kind == Kind::kKernelSource ? CompileToScratch(toolchain, input, output)
                                                        : input.text);
  }
  const std::string libraries = ToolkitRoot() + "/lib64";
  if (!relocatable) {
    command = command + Command{"-L" + libraries, "-Xlinker",   "-rpath",  "-Xlinker",
                                libraries,        "-lfoothill", "-pthread"};
  }
  Run(command);
}

}  // namespace

void Build(const Toolchain& toolchain) {
  const Options& options = toolchain.options;
  if (options.inputs.empty()) {
    const auto is_query = [](const std::string& flag) {
      return flag == "-v" || StartsWithOneOf(flag, {"-print-", "--print-", "-dump"});
    };
    if (std::none_of(options.compiler_flags.begin(), options.compiler_flags.end(), is_query))
      throw Error("no input files");
    return Run(HostCommand(toolchain.compiler, options));
  }
  for (const Input& input : options.inputs) {
    if (input.is_source() && input.text == options.output && input.text != "-" &&
        input.text != "/dev/null") {
      throw Error("the output would overwrite the source " + input.text);
    }
  }
  if (options.action == Action::kLink) return Link(toolchain);
  if (options.action == Action::kArchive) return Archive(toolchain);
  TranslateEach(toolchain);
}

}  // namespace foothill::driver
