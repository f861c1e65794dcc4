#include "acl_compat/toolchain/driver/hooks.h"

#include <cstdlib>
#include <set>

#include "acl_compat/toolchain/driver/error.h"
#include "acl_compat/toolchain/driver/symbols.h"
#include "acl_compat/toolchain/driver/text.h"

namespace foothill::driver {
namespace {

// From runtime/abi/plain_access.h.
constexpr int kWrite = 1;
constexpr int kMayUseHostMemory = 2;
constexpr int kUnseen = 4;
constexpr std::string_view kAtomicOperations[] = {"load",
                                                  "store",
                                                  "exchange",
                                                  "fetch_add",
                                                  "fetch_sub",
                                                  "fetch_and",
                                                  "fetch_or",
                                                  "fetch_xor",
                                                  "fetch_nand",
                                                  "compare_exchange_val",
                                                  "compare_exchange_"};

// Addresses this far above the stack pointer lie in a core's stack or in the guard above it.
constexpr std::string_view kStackReach = "0x60000";

bool RemovePrefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

std::string_view FirstWord(std::string_view text) {
  return text.substr(0, text.find_first_of(" \t,@:"));
}

std::string_view AfterFirstWord(std::string_view text) {
  text.remove_prefix(FirstWord(text).size());
  return text.substr(std::min(text.size(), text.find_first_not_of(" \t")));
}

// The built-in element types stand for the user's own loads and stores.
bool IsToolkitFile(std::string_view directive) {
  // Clang may give the folder and the rest apart.
  std::string path(directive);
  if (const size_t gap = path.find("\" \""); gap != path.npos) path.replace(gap, 3, "/");
  const auto has = [&](std::string_view part) { return path.find(part) != path.npos; };
  return has("include/runtime/abi/") ||
         (has("include/foothill/") && !(has("foothill/cce/") && has("types.h\"")));
}

std::string Set(std::string_view name, int value) {
  return Concat({"\tmovl\t$", std::to_string(value), ", %", name, "\n"});
}

std::string Call(std::string_view hook) {
  return Concat({"\tcall\t*foothill_plain_", hook, "@GOTPCREL(%rip)\n"});
}

class Connector {
 public:
  explicit Connector(bool allow_host_memory) : flags_(allow_host_memory ? kMayUseHostMemory : 0) {}

  std::string Connect(std::string_view assembly) && {
    out_.reserve(assembly.size());
    while (!assembly.empty()) {
      const std::string_view line = assembly.substr(0, assembly.find('\n'));
      assembly.remove_prefix(std::min(assembly.size(), line.size() + 1));
      if (!line.starts_with('\t')) {
        NoteLabel(FirstWord(line));
      } else if (line.starts_with("\t.")) {
        NoteDirective(line.substr(1));
      } else if (line.starts_with("\tcall") &&
                 ReplaceCall(FirstWord(AfterFirstWord(line.substr(1))))) {
        continue;
      }
      out_ += line;
      out_ += '\n';
    }
    for (const std::string_view name : variables_) {
      if (!global_.contains(name)) out_ += Concat({"\t.weak\t", name, "\n"});
    }
    for (const std::string_view name : device_functions_) {
      if (!defined_.contains(name)) AddDispatcher(name);
    }
    return std::move(out_);
  }

 private:
  void NoteLabel(std::string_view name) {
    if (name.empty() || StartsWithOneOf(name, {".", "#"})) return;
    defined_.insert(name);
    if (in_variables_) variables_.insert(name);
  }

  void NoteDirective(std::string_view line) {
    const std::string_view directive = FirstWord(line);
    const std::string_view operands = AfterFirstWord(line);
    const std::string_view first = FirstWord(operands);
    if (directive == ".loc") {
      in_toolkit_ = toolkit_files_.contains(first);
      lacks_line_ = FirstWord(AfterFirstWord(operands)) == "0";
      if (!in_toolkit_ && !lacks_line_) last_place_ = line;
    } else if (directive == ".file") {
      if (IsToolkitFile(operands)) toolkit_files_.insert(first);
    } else if (IsOneOf(directive, {".section", ".text", ".data", ".bss"})) {
      in_variables_ = HoldsVariables(first);
    } else if (IsOneOf(directive, {".globl", ".weak"})) {
      global_.insert(first);
    } else if (directive == ".protected") {
      device_functions_.insert(first);
    } else if (directive == ".set") {
      defined_.insert(first);
    }
  }

  // False for a call that stays as it is.
  bool ReplaceCall(std::string_view callee) {
    const std::string_view name = callee;
    const bool is_hook = RemovePrefix(callee, "__tsan_") || RemovePrefix(callee, kMemoryPrefix);
    if (IsOneOf(callee, {"memcpy", "memmove", "memset"})) {
      if (!in_toolkit_) {
        Emit(Set("ecx", flags_) + Call(callee == "memset" ? "fill" : "copy"));
      } else {
        out_ += Concat({"\tcall\t", callee, "@PLT\n"});
      }
    } else if (!is_hook) {
      return false;
    } else if (callee == "atomic_thread_fence") {
      out_ += "\tmfence\n";
    } else if (RemovePrefix(callee, "atomic") && !callee.starts_with('_')) {
      ReplaceAtomic(name, callee);
    } else {
      RemovePrefix(callee, "unaligned_");
      const bool write = RemovePrefix(callee, "write");
      // The others mark the start of the program, of a function or of an object.
      if (!in_toolkit_ && (write || RemovePrefix(callee, "read"))) CheckAccess(callee, write);
    }
    return true;
  }

  // `size` is a number, or "_range" if the second argument has it.
  void CheckAccess(std::string_view size, bool write) {
    const std::string done = ".Lfoothill" + std::to_string(labels_++);
    Emit(Concat({"\tmovq\t%rdi, %rax\n\tsubq\t%rsp, %rax\n\tcmpq\t$", kStackReach, ", %rax\n\tjb\t",
                 done, "\n", size == "_range" ? "" : Concat({"\tmovl\t$", size, ", %esi\n"}),
                 Set("edx", flags_ | (write ? kWrite : 0)), Call("access"), done, ":\n"}));
  }

  // `rest` is such as "32_fetch_add". The arguments that give memory orders are overwritten.
  void ReplaceAtomic(std::string_view name, std::string_view rest) {
    const int bits = std::atoi(std::string(rest).c_str());
    rest.remove_prefix(rest.find('_') + 1);
    const auto* operation = std::ranges::find_if(
        kAtomicOperations, [rest](std::string_view known) { return rest.starts_with(known); });
    if (bits > 64 || operation == std::end(kAtomicOperations))
      throw Error(Concat({"there is no hook for ", name}));
    Emit(Set("ecx", flags_ | (in_toolkit_ ? kUnseen : 0)) + Set("r8d", bits / 8) +
         Set("r9d", static_cast<int>(operation - kAtomicOperations)) + Call("atomic"));
  }

  // Clang gives no line to an access that it has moved. The nearest serves a finding better.
  void Emit(std::string_view code) {
    if (lacks_line_ && !last_place_.empty()) out_ += Concat({"\t", last_place_, "\n"});
    out_ += code;
  }

  void AddDispatcher(std::string_view name) {
    const std::string checked = Concat({name, kCheckedSuffix});
    const std::string plain = Concat({name, kPlainSuffix});
    out_ +=
        Concat({"\t.weak\t", checked, ", ", plain, "\n\t.hidden\t", checked, "\n\t.text\n", name,
                ":\n\tmovq\t", checked, "@GOTPCREL(%rip), %r11\n\ttestq\t%r11, %r11\n\tjz\t", plain,
                "@PLT\n\tjmp\t*%r11\n"});
  }

  static constexpr std::string_view kMemoryPrefix = "foothill_opaque_";

  const int flags_;
  std::string out_;
  int labels_ = 0;

  std::set<std::string_view> toolkit_files_;  // By number.
  bool in_toolkit_ = false;
  bool lacks_line_ = false;
  std::string_view last_place_;

  bool in_variables_ = false;
  std::set<std::string_view> variables_;
  std::set<std::string_view> global_;
  std::set<std::string_view> defined_;
  std::set<std::string_view> device_functions_;
};

}  // namespace

Command TwinFlags(const HostCompiler& compiler, const Options& options) {
  Command flags = {"-S", "-w", "-fsanitize=thread", "-fdata-sections", "-fplt", "-gno-split-dwarf"};
  // Higher levels gain little among the hooks, and merge accesses of different lines.
  if (LastFlag(options, "-O") != "-O0") flags.emplace_back("-O1");
  if (!compiler.is_clang) {
    return flags + Command{"--param=tsan-instrument-func-entry-exit=0",
                           "-fno-tree-loop-im",
                           "-fno-tree-sink",
                           "-fno-builtin-memcpy",
                           "-fno-builtin-memmove",
                           "-fno-builtin-memset"};
  }
  for (const char* const setting :
       {"-tsan-instrument-func-entry-exit=0", "-tsan-instrument-read-before-write",
        "-disable-licm-promotion", "-simplifycfg-sink-common=false",
        "-simplifycfg-hoist-common=false", "-enable-tail-merge=false"}) {
    flags.insert(flags.end(), {"-mllvm", setting});
  }
  return flags + Command{"-fno-verbose-asm"};
}

bool HasOwnInstrumentation(const Options& options) {
  return std::ranges::any_of(options.compiler_flags, [](const std::string& flag) {
    return StartsWithOneOf(
        flag, {"-fsanitize=", "--coverage", "-coverage", "-ftest-coverage", "-fprofile-arcs",
               "-fprofile-generate", "-fprofile-instr-generate"});
  });
}

std::string ConnectHooks(std::string_view assembly, bool allow_host_memory) {
  return Connector(allow_host_memory).Connect(assembly);
}

}  // namespace foothill::driver
