#include "acl_compat/toolchain/driver/host_compiler.h"

#include <cstdlib>

#include "acl_compat/toolchain/driver/error.h"
#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

// The first versions with _Float16 on x86.
constexpr int kOldestClang = 16;
constexpr int kOldestGcc = 12;
constexpr int kNewestLookedFor = 24;

// Set for the driver's children, so that it notices when it is its own host compiler.
constexpr const char* kNested = "FOOTHILL_CC_NESTED";

bool IsRecent(const HostCompiler& compiler) {
  return compiler.version >= (compiler.is_clang ? kOldestClang : kOldestGcc);
}

// The version stays 0 if the command is no compiler.
HostCompiler Identify(const Command& command, Scratch& scratch) {
  HostCompiler compiler{command};
  const std::string path = scratch.NewPath(".txt");
  WriteFile(path, "");
  if (!Process(command + Command{"-x", "c++", "-E", "-dM", "/dev/null", "-o", path}).Wait())
    return compiler;
  const std::string macros = ReadFile(path);
  compiler.is_clang = macros.find("#define __clang_major__ ") != macros.npos;
  const std::string_view macro =
      compiler.is_clang ? "#define __clang_major__ " : "#define __GNUC__ ";
  if (const size_t at = macros.find(macro); at != macros.npos) {
    compiler.version = std::atoi(macros.c_str() + at + macro.size());
  }
  return compiler;
}

// A launcher may come first, as in "ccache g++".
HostCompiler ChosenCompiler(const std::string& chosen, Scratch& scratch) {
  const Command command = IsRunnable(chosen) ? Command{chosen} : Split(chosen, ' ');
  HostCompiler compiler;
  if (!command.empty() && IsRunnable(command[0])) compiler = Identify(command, scratch);
  if (IsRecent(compiler)) return compiler;
  const std::string found =
      compiler.version == 0
          ? "no compiler that can be run"
          : Concat({compiler.is_clang ? "Clang " : "GCC ", std::to_string(compiler.version)});
  throw Error(Concat({"FOOTHILL_CXX is \"", chosen, "\", which is ", found,
                      "; it takes Clang 16 or later, or GCC 12 or later"}));
}

bool AsksForDebugInformation(const Options& options) {
  bool asks = false;
  for (const std::string& flag : options.compiler_flags) {
    if (IsOneOf(flag, {"-g", "-g2", "-g3", "-ggdb", "-ggdb2", "-ggdb3"}) ||
        flag.starts_with("-gdwarf"))
      asks = true;
    if (IsOneOf(flag, {"-g0", "-ggdb0"})) asks = false;
  }
  return asks;
}

}  // namespace

HostCompiler FindHostCompiler(Scratch& scratch) {
  if (std::getenv(kNested) != nullptr) throw Error("the driver cannot be its own host compiler");
  setenv(kNested, "1", 1);
  if (const char* const chosen = std::getenv("FOOTHILL_CXX");
      chosen != nullptr && *chosen != '\0') {
    return ChosenCompiler(chosen, scratch);
  }
  for (const std::string family : {"clang++", "g++", "c++"}) {
    const bool is_clang = family == "clang++";
    // A version in the name saves starting the compiler to ask it.
    for (int version = kNewestLookedFor; IsRecent({{}, is_clang, version}); --version) {
      const std::string name = family + "-" + std::to_string(version);
      if (IsRunnable(name)) return {{name}, is_clang, version};
    }
    if (!IsRunnable(family)) continue;
    if (HostCompiler compiler = Identify({family}, scratch); IsRecent(compiler)) return compiler;
  }
  throw Error(
      "found neither Clang 16 or later nor GCC 12 or later on PATH; install one, or name it in "
      "FOOTHILL_CXX");
}

std::string_view LastFlag(const Options& options, std::string_view prefix) {
  std::string_view last;
  for (const std::string& flag : options.compiler_flags) {
    if (flag.starts_with(prefix)) last = flag;
  }
  return last;
}

Command HostCommand(const HostCompiler& compiler, const Options& options) {
  Command command = compiler.command;
  if (compiler.is_clang) {
    command.emplace_back("-Qunused-arguments");
    if (!options.gcc_toolchain.empty())
      command.push_back("--gcc-toolchain=" + options.gcc_toolchain);
  }
  return command + options.compiler_flags;
}

Command KernelCommand(const HostCompiler& compiler, const Options& options) {
  Command command = HostCommand(compiler, options);
  if (LastFlag(options, "-O").empty()) command.emplace_back("-O2");
  const std::string_view standard = LastFlag(options, "-std=");
  const std::string_view year = standard.substr(standard.rfind('+') + 1);
  if (IsOneOf(year, {"", "98", "03", "0x", "11", "1y", "14"})) command.emplace_back("-std=c++17");

  // Findings come from frame pointers and line tables.
  if (!AsksForDebugInformation(options)) command.emplace_back("-g1");
  command = command + Command{"-fno-omit-frame-pointer", "-mno-omit-leaf-frame-pointer",
                              "-fno-optimize-sibling-calls"};
  // A kernel's mistakes and endless loops must happen, not be optimised away, and results must not
  // depend on the CPU.
  command = command + Command{"-fstack-clash-protection", "-fno-delete-null-pointer-checks",
                              "-fno-finite-loops", "-fno-strict-aliasing", "-ffp-contract=off"};
  // Variants are joined as real objects and find each other by type name.
  command = command + Command{"-fPIC", "-fno-lto", "-frtti", "-Wno-unknown-pragmas"};
  // The warnings turned off are those that the preprocessed form or the device attribute provokes.
  if (compiler.is_clang) {
    return command + Command{"-fexcess-precision=16",         "-Wno-gnu-line-marker",
                             "-Wno-parentheses-equality",     "-Wno-self-assign",
                             "-Wno-constant-logical-operand", "-Wno-pass-failed",
                             "-Wno-ignored-attributes"};
  }
  // Unique symbols would also keep dlclose from unloading a library.
  return command + Command{"-fno-gnu-unique", "-Wno-attributes", "-Wno-implicit-fallthrough"};
}

}  // namespace foothill::driver
