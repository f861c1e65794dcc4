#include "acl_compat/toolchain/driver/options.h"

#include <cctype>

#include "acl_compat/toolchain/driver/error.h"
#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

// Splits as GCC does: at blanks, with quotes and backslashes to keep them.
Command SplitResponseFile(std::string_view text) {
  Command words;
  bool in_word = false;
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(c)) != 0) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (c == '\\' && i + 1 < text.size()) {
      words.back() += text[++i];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  return words;
}

Command ExpandResponseFiles(const Command& arguments, int depth) {
  constexpr int kMaxDepth = 8;
  if (depth > kMaxDepth) throw Error("response files nest more than 8 deep");
  Command expanded;
  for (const std::string& argument : arguments) {
    if (argument.starts_with('@')) {
      expanded = std::move(expanded) +
                 ExpandResponseFiles(SplitResponseFile(ReadFile(argument.substr(1))), depth + 1);
    } else {
      expanded.push_back(argument);
    }
  }
  return expanded;
}

// Findings name the user's lines, so a program keeps its symbols and line tables.
bool Strips(std::string_view linker_flag) {
  return IsOneOf(linker_flag, {"-s", "-S", "--strip-all", "--strip-debug"});
}

[[noreturn]] void RefuseTarget(std::string_view target) {
  throw Error(Concat({"Foothill does not model ", target,
                      "; build for the Ascend 910B with --npu-arch=dav-2201, or for the Ascend 950 "
                      "with --npu-arch=dav-3510"}));
}

bool IsAmong(const std::string& chip, std::string_view chips) {
  return std::ranges::count(Split(chips, ','), chip) != 0;
}

class Parser {
 public:
  explicit Parser(Command arguments) : arguments_(std::move(arguments)) {}

  Options Parse() && {
    while (next_ < arguments_.size()) {
      current_ = arguments_[next_++];
      if (current_ == "-" || !current_.starts_with('-')) {
        AddFile();
      } else if (!(ParseAction() || ParseTarget() || ParseVendorOption() || ParseDependencies() ||
                   ParseLinkerOption())) {
        ParseHostOption();
      }
    }
    // -dc implies -c, but CMake also repeats a project's compile flags when it links.
    if (options_.separate_compilation && options_.Has(Input::Kind::kKernelSource)) {
      options_.action = std::min(options_.action, Action::kObject);
    }
    if (device_only_ && options_.action == Action::kLink) {
      AddLinkerOption("-shared");
      // The host that loads a binary may have a function with the name of one of its kernels.
      AddLinkerOption("-Wl,-Bsymbolic");
    }
    return std::move(options_);
  }

 private:
  std::string TakeValue() {
    if (next_ == arguments_.size()) throw Error(current_ + " needs a value");
    return arguments_[next_++];
  }

  // The value of `-o VALUE` or `-oVALUE`, or of `--name VALUE` or `--name=VALUE`.
  std::optional<std::string> ValueOf(std::string_view option) {
    if (current_ == option) return TakeValue();
    const std::string joined = Concat({option, option.starts_with("--") ? "=" : ""});
    if (current_.starts_with(joined)) return current_.substr(joined.size());
    return std::nullopt;
  }

  void AddLinkerOption(const std::string& text) {
    options_.inputs.push_back({Input::Kind::kLinkerOption, text, ""});
  }

  void AddFile() {
    const size_t dot = current_.rfind('.');
    const std::string extension = dot == current_.npos ? "" : current_.substr(dot + 1);
    const bool is_cxx = IsOneOf(extension, {"cpp", "cc", "cxx", "c++", "C", "ii"});
    const bool is_built =
        IsOneOf(extension, {"o", "obj", "a", "so"}) || current_.find(".so.") != current_.npos;
    const std::string language = !language_.empty()                                 ? language_
                                 : kernel_language_ && (is_cxx || extension == "c") ? "asc"
                                 : IsOneOf(extension, {"asc", "cce", "c"})          ? extension
                                                                                    : "";
    const bool is_kernel = IsOneOf(language, {"asc", "cce"});
    if (extension == "aicpu" || language == "aicpu")
      throw Error("Foothill does not run AI CPU kernels: " + current_);
    // Projects leave -xcce among the flags of their link commands.
    if (is_kernel && !is_built) {
      options_.inputs.push_back({Input::Kind::kKernelSource, current_, ""});
    } else if (!is_built &&
               (is_cxx || !language.empty() || IsOneOf(extension, {"s", "S", "h", "hpp"}))) {
      options_.inputs.push_back({Input::Kind::kHostSource, current_, language});
    } else {
      options_.inputs.push_back({Input::Kind::kLinkerFile, current_, ""});
    }
  }

  bool ParseAction() {
    static constexpr std::pair<std::string_view, Action> kActions[] = {
        {"--help", Action::kHelp},
        {"-help", Action::kHelp},
        {"--version", Action::kVersion},
        {"-E", Action::kPreprocess},
        {"-M", Action::kPreprocess},
        {"-MM", Action::kPreprocess},
        {"--foothill-rewrite", Action::kRewrite},
        {"-fsyntax-only", Action::kCheckSyntax},
        {"-S", Action::kAssembly},
        {"-c", Action::kObject},
        {"-lib", Action::kArchive},
        {"--cce-build-static-lib", Action::kArchive}};
    for (const auto& [flag, action] : kActions) {
      if (current_ != flag) continue;
      if (flag.starts_with("-M")) options_.preprocessor_flags.push_back(current_);
      options_.action = std::min(options_.action, action);
      return true;
    }
    return false;
  }

  void SetArch(Arch arch) {
    if (arch_given_ && options_.arch != arch)
      throw Error(current_ + " names another architecture than an earlier option does");
    options_.arch = arch;
    arch_given_ = true;
  }

  bool ParseTarget() {
    if (const auto arch = ValueOf("--npu-arch")) {
      if (!IsOneOf(*arch, {"dav-2201", "dav-3510"})) RefuseTarget(*arch);
      SetArch(*arch == "dav-2201" ? Arch::kDav2201 : Arch::kDav3510);
    } else if (const auto core = ValueOf("--cce-aicore-arch")) {
      const bool is_2201 = IsOneOf(*core, {"dav-c220", "dav-c220-vec", "dav-c220-cube"});
      if (!is_2201 && !IsOneOf(*core, {"dav-c310", "dav-c310-vec", "dav-c310-cube"}))
        RefuseTarget(*core);
      SetArch(is_2201 ? Arch::kDav2201 : Arch::kDav3510);
      options_.cores = core->ends_with("vec")    ? Cores{0, 1}
                       : core->ends_with("cube") ? Cores{1, 0}
                                                 : Cores{1, 2};
    } else if (const auto soc = ValueOf("--npu-soc")) {
      const bool is_2201 = IsAmong(*soc, FOOTHILL_DAV_2201_CHIPS);
      if (!is_2201 && !IsAmong(*soc, FOOTHILL_DAV_3510_CHIPS)) RefuseTarget(*soc);
      SetArch(is_2201 ? Arch::kDav2201 : Arch::kDav3510);
      options_.soc = *soc;
    } else if (const auto mode = ValueOf("--run-mode")) {
      if (!IsOneOf(*mode, {"npu", "sim", "cpu"}))
        throw Error("--run-mode takes npu, sim or cpu, not " + *mode);
      // The vendor's CPU debugger lets kernels call anything.
      options_.allow_host_calls |= *mode == "cpu";
    } else {
      return false;
    }
    return true;
  }

  bool ParseVendorOption() {
    if (current_ == "--enable-simt")
      throw Error("--enable-simt: the Ascend 950's SIMT API is not supported yet");
    if (current_ == "--cce-pto-auto-enable")
      throw Error("Foothill does not offer PTO's auto mode, " + current_);
    if (current_ == "-dc") {
      options_.separate_compilation = true;
    } else if (IsOneOf(current_, {"--aicore-only", "--cce-aicore-only"})) {
      device_only_ = true;
    } else if (const auto summary = ValueOf("--launchers")) {
      options_.launchers = *summary;
    } else if (current_ == "--foothill-allow-host-calls") {
      options_.allow_host_calls = true;
    } else if (current_ == "--foothill-no-twin") {
      options_.twin = false;
    } else if (current_ == "--cce-auto-sync" || current_.starts_with("--cce-auto-sync=")) {
      const std::string value = current_.ends_with("sync") ? "on" : *ValueOf("--cce-auto-sync");
      if (!IsOneOf(value, {"on", "true", "off", "false"}))
        throw Error("--cce-auto-sync takes on or off, not " + value);
      options_.auto_sync = IsOneOf(value, {"on", "true"});
    } else if (IsOneOf(current_, {"-Xhost-start", "-Xhost-end"})) {
      for_host_only_ = current_ == "-Xhost-start";
    } else if (current_ == "--cce-disable-asc-reserved-ubuf") {
      options_.preprocessor_flags.emplace_back("-D__ASC_DISABLE_RESERVED_UBUF__");
    } else if (current_ == "--cce-disable-vf-stack-reserved-ubuf") {
      options_.preprocessor_flags.emplace_back("-D__ASC_DISABLE_VF_STACK_RESERVED__");
    } else if (current_ == "-mllvm") {
      TakeValue();  // It tunes the device's code generator.
    } else if (const auto toolchain = ValueOf("--gcc-toolchain")) {
      options_.gcc_toolchain = *toolchain;
    } else if (!StartsWithOneOf(
                   current_, {"--asc-aicore-lang", "-Xaicore-", "--sanitizer", "--cce-fatobj-link",
                              "--cce-res-usage", "--cce-enable-print", "--cce-enable-sanitizer",
                              "--cce-simd-vf-fusion", "--cce-auto-sync-log", "--cce-disable-",
                              "--cce-long-call"})) {
      if (!StartsWithOneOf(current_, {"--cce-", "--asc-", "--npu-"})) return false;
      options_.warnings.push_back(current_ + " is unknown to Foothill, and has no effect");
    }
    return true;
  }

  bool ParseDependencies() {
    DependencyOptions& dependencies = options_.dependencies;
    if (IsOneOf(current_, {"-MD", "-MMD"})) {
      dependencies.mode = current_;
    } else if (current_ == "-MP") {
      dependencies.phony = true;
    } else if (const auto file = ValueOf("-MF")) {
      dependencies.file = *file;
    } else if (StartsWithOneOf(current_, {"-MT", "-MQ"})) {
      const std::string flag = current_.substr(0, 3);
      dependencies.targets = dependencies.targets + Command{flag, *ValueOf(flag)};
    } else {
      return false;
    }
    return true;
  }

  bool ParseLinkerOption() {
    if (current_.starts_with("-Wl,")) {
      std::string kept;
      for (const std::string& flag : Split(std::string_view(current_).substr(4), ',')) {
        if (!Strips(flag)) kept += "," + flag;
      }
      if (!kept.empty()) AddLinkerOption("-Wl" + kept);
    } else if (IsOneOf(current_, {"-Xlinker", "-l", "-L", "-T", "-u", "-z"})) {
      const std::string value = TakeValue();
      if (Strips(value)) return true;
      AddLinkerOption(current_);
      AddLinkerOption(value);
    } else if (StartsWithOneOf(current_, {"-l", "-L", "-static", "-fuse-ld="}) ||
               IsOneOf(current_, {"-shared", "--shared", "-rdynamic", "-pie", "-no-pie", "-r"})) {
      AddLinkerOption(current_);
    } else if (current_ != "-s") {
      return false;
    }
    return true;
  }

  void ParseHostOption() {
    for (const std::string_view flag : {"-I", "-D", "-U", "-include-pch", "-include", "-imacros",
                                        "-isystem", "-iquote", "-idirafter", "-Xpreprocessor"}) {
      if (const auto value = ValueOf(flag)) {
        options_.preprocessor_flags =
            std::move(options_.preprocessor_flags) + Command{std::string(flag), *value};
        options_.allow_host_calls |= flag == "-D" && value->starts_with("ASCENDC_CPU_DEBUG");
        return;
      }
    }
    if (const auto output = ValueOf("-o")) {
      options_.output = *output;
    } else if (const auto language = ValueOf("-x")) {
      language_ = *language == "none" ? "" : *language;
    } else if (current_.starts_with("-Wp,") ||
               IsOneOf(current_, {"-P", "-C", "-dM", "-dD", "-H"})) {
      options_.preprocessor_flags.push_back(current_);
    } else if (!(for_host_only_ && current_.starts_with("-O"))) {
      // Host and device code share one compilation, and the device's optimisation level wins.
      options_.verbose |= current_ == "-v";
      options_.compiler_flags.push_back(current_);
      if (IsOneOf(current_, {"-Xclang", "-Xassembler", "--param", "-target", "--sysroot",
                             "-isysroot", "-B"})) {
        options_.compiler_flags.push_back(TakeValue());
      }
    }
  }

  const Command arguments_;
  // Unlike -x, it also covers the files before it.
  const bool kernel_language_ =
      std::count(arguments_.begin(), arguments_.end(), "--asc-aicore-lang") != 0;
  size_t next_ = 0;
  std::string current_;
  Options options_;
  std::string language_;
  bool arch_given_ = false;
  bool device_only_ = false;
  bool for_host_only_ = false;
};

}  // namespace

bool Options::Has(Input::Kind kind) const {
  return std::any_of(inputs.begin(), inputs.end(),
                     [kind](const Input& input) { return input.kind == kind; });
}

Options ParseOptions(const Command& arguments) {
  return Parser(ExpandResponseFiles(arguments, 0)).Parse();
}

}  // namespace foothill::driver
