// The command line: the vendor's options, sorted from those that go to the host compiler.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "acl_compat/toolchain/driver/rewriter/kernels.h"
#include "acl_compat/toolchain/driver/system.h"

namespace foothill::driver {

// In order of precedence: of two that are asked for, the earlier wins.
enum class Action : uint8_t {
  kHelp,
  kVersion,
  kPreprocess,
  kRewrite,
  kCheckSyntax,
  kAssembly,
  kObject,
  kArchive,
  kLink
};

enum class Arch : uint8_t { kDav2201, kDav3510 };

// A file, or a linker option. They stay in one list because their order matters.
struct Input {
  enum class Kind : uint8_t { kKernelSource, kHostSource, kLinkerFile, kLinkerOption };

  Kind kind;
  std::string text;
  std::string language;  // For -x, if the host compiler would not tell it from the name.

  bool is_source() const { return kind <= Kind::kHostSource; }
};

struct DependencyOptions {
  std::string mode;  // -MD or -MMD, or empty for no file.
  std::string file;
  Command targets;  // With their -MT or -MQ.
  bool phony = false;
};

struct Options {
  Action action = Action::kLink;
  std::vector<Input> inputs;
  std::string output;
  Command preprocessor_flags;
  Command compiler_flags;
  DependencyOptions dependencies;
  std::string gcc_toolchain;

  Arch arch = Arch::kDav2201;
  // What --cce-aicore-arch says of the kernels that name no type.
  std::optional<Cores> cores;
  std::string soc;
  // The summary file of --launchers. Empty if there are to be none.
  std::string launchers;
  bool auto_sync = true;
  bool separate_compilation = false;
  bool allow_host_calls = false;
  bool twin = true;
  bool verbose = false;

  std::vector<std::string> warnings;

  bool Has(Input::Kind kind) const;
};

// `arguments` are those after the program's name. Throws Error for what Foothill cannot honour.
Options ParseOptions(const Command& arguments);

}  // namespace foothill::driver
