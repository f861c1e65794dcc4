#include "runtime/report/symbolizer.h"

#include <cxxabi.h>
#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <mutex>
#include <span>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"

namespace foothill::report {
namespace {

namespace fs = std::filesystem;

struct SourceLine {
  const char* file;
  Dwarf_Word line;
};

// All the code in the toolkit's headers is under the first two folders, which may be behind a link.
// The third is where a project keeps its own copy of the vendor's PTO headers.
bool IsLibraryFile(const fs::path& file) {
  std::error_code ignored;
  const std::string spellings = fs::weakly_canonical(file, ignored).string() + file.string();
  return std::ranges::any_of(
      std::array{"/include/foothill/", "/runtime/abi/", "/include/pto/", "/include/c++/",
                 "/usr/include/"},
      [&](const char* folder) { return absl::StrContains(spellings, folder); });
}

// Short for files under the working directory, and usable from it for the rest.
std::string DisplayPath(const fs::path& file) {
  std::error_code ignored;
  const std::string path = file.lexically_normal().string();
  return std::string(absl::StripPrefix(path, fs::current_path(ignored).string() + "/"));
}

Dwarf_Word NumberAttribute(Dwarf_Die& die, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word value = 0;
  dwarf_formudata(dwarf_attr(&die, name, &attribute), &value);
  return value;
}

// Appends the call of each inlined function that holds `pc`, innermost first. dwarf_getscopes will
// not do: it misses functions in namespaces and local classes, which is where kernels are.
bool CollectInlinedCalls(Dwarf_Die& parent, Dwarf_Addr pc, Dwarf_Files* files,
                         std::vector<SourceLine>& lines) {
  Dwarf_Die die;
  for (int end = dwarf_child(&parent, &die); end == 0; end = dwarf_siblingof(&die, &die)) {
    const bool inlined = dwarf_tag(&die) == DW_TAG_inlined_subroutine;
    if (inlined && dwarf_haspc(&die, pc) <= 0) continue;
    const bool found = CollectInlinedCalls(die, pc, files, lines);
    if (inlined) {
      lines.push_back(
          {dwarf_filesrc(files, NumberAttribute(die, DW_AT_call_file), nullptr, nullptr),
           NumberAttribute(die, DW_AT_call_line)});
    }
    if (inlined || found) return true;
  }
  return false;
}

std::vector<std::string> UserLinesInUnit(Dwarf_Die& unit, Dwarf_Addr pc) {
  std::vector<SourceLine> lines;
  if (Dwarf_Line* row = dwarf_getsrc_die(&unit, pc)) {
    int number = 0;
    dwarf_lineno(row, &number);
    lines.push_back({dwarf_linesrc(row, nullptr, nullptr), static_cast<Dwarf_Word>(number)});
  }
  Dwarf_Files* files = nullptr;
  if (dwarf_getsrcfiles(&unit, &files, nullptr) == 0) CollectInlinedCalls(unit, pc, files, lines);

  Dwarf_Attribute attribute;
  const char* directory = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
  std::vector<std::string> locations;
  for (const SourceLine& line : lines) {
    if (line.file == nullptr || line.line == 0) continue;
    const fs::path file = fs::path(directory != nullptr ? directory : "") / line.file;
    if (IsLibraryFile(file)) continue;
    locations.push_back(absl::StrFormat("%s:%d", DisplayPath(file), line.line));
  }
  return locations;
}

// "void ns::add<float>(float*, int)" gives "ns::add<float>".
std::string WithoutSignature(const char* demangled) {
  std::string name = absl::StrReplaceAll(demangled, {{"(anonymous namespace)::", ""}});
  size_t begin = 0;
  int depth = 0;
  for (size_t i = 0; i < name.size(); ++i) {
    depth += (name[i] == '<') - (name[i] == '>');
    if (depth == 0 && name[i] == ' ') begin = i + 1;
    if (depth == 0 && name[i] == '(') return name.substr(begin, i - begin);
  }
  return name;
}

// Changes whenever a library is loaded or unloaded.
uint64_t LoadCount() {
  uint64_t count = 0;
  dl_iterate_phdr(
      [](dl_phdr_info* info, size_t, void* out) {
        *static_cast<uint64_t*>(out) = info->dlpi_adds + info->dlpi_subs;
        return 1;
      },
      &count);
  return count;
}

// A library that was loaded from memory has no file but the descriptor by which the loader knows
// it.
int FindElf(Dwfl_Module* module, void** data, const char* name, Dwarf_Addr base, char** file,
            Elf** elf) {
  if (Dl_info loaded;
      absl::StartsWith(name, "/memfd:") && dladdr(reinterpret_cast<void*>(base), &loaded) != 0) {
    name = loaded.dli_fname;
  }
  return dwfl_linux_proc_find_elf(module, data, name, base, file, elf);
}

// The process's modules, with what has been looked up in them.
class Process {
 public:
  Process() : dwfl_(dwfl_begin(&kCallbacks), dwfl_end) {
    dwfl_linux_proc_report(dwfl_.get(), getpid());
    dwfl_report_end(dwfl_.get(), nullptr, nullptr);
  }

  bool stale() const { return load_count_ != LoadCount(); }

  // Null for addresses in no module, and in this library.
  Dwfl_Module* UserModule(uintptr_t pc) const {
    Dwfl_Module* module = dwfl_addrmodule(dwfl_.get(), pc);
    const auto own_code = reinterpret_cast<uintptr_t>(&LoadCount);
    return module == dwfl_addrmodule(dwfl_.get(), own_code) ? nullptr : module;
  }

  const std::vector<std::string>& UserLines(uintptr_t pc) {
    auto [entry, added] = lines_.try_emplace(pc);
    Dwfl_Module* module = added ? UserModule(pc) : nullptr;
    if (module == nullptr) return entry->second;
    // Clang writes no address index, so the units are searched in turn.
    Dwarf_Addr bias = 0;
    for (Dwarf_Die* unit = nullptr; (unit = dwfl_module_nextcu(module, unit, &bias)) != nullptr;) {
      if (dwarf_haspc(unit, pc - bias) > 0)
        return entry->second = UserLinesInUnit(*unit, pc - bias);
    }
    return entry->second;
  }

  // The function that holds `pc`, and how far into it that is.
  std::pair<std::string, uint64_t> Symbol(uintptr_t pc) const {
    GElf_Off offset = 0;
    GElf_Sym symbol;
    const char* name = dwfl_module_addrinfo(dwfl_addrmodule(dwfl_.get(), pc), pc, &offset, &symbol,
                                            nullptr, nullptr, nullptr);
    if (name == nullptr) return {absl::StrFormat("%#x", pc), 0};
    // A C name such as "f" would be demangled as a type.
    if (!absl::StartsWith(name, "_Z")) return {name, offset};
    // Older demanglers do not know _Float16, and the user calls it half anyway.
    const std::string with_half = absl::StrReplaceAll(name, {{"DF16_", "Dh"}});
    const std::unique_ptr<char, void (*)(void*)> demangled(
        __cxxabiv1::__cxa_demangle(with_half.c_str(), nullptr, nullptr, nullptr), std::free);
    return {demangled ? WithoutSignature(demangled.get()) : name, offset};
  }

 private:
  // Separate debug files are not looked for: the standard search may go to the network.
  static constexpr Dwfl_Callbacks kCallbacks = {
      FindElf,
      [](Dwfl_Module*, void**, const char*, Dwarf_Addr, const char*, const char*, GElf_Word,
         char**) { return -1; },
      nullptr, nullptr};

  uint64_t load_count_ = LoadCount();
  std::unique_ptr<Dwfl, void (*)(Dwfl*)> dwfl_;
  absl::flat_hash_map<uintptr_t, std::vector<std::string>> lines_;
};

template <class Use>
auto WithProcess(Use use) {
  static std::mutex mutex;
  static Process* process = nullptr;  // Kept at exit, when kernels may still be running.
  const std::lock_guard lock(mutex);
  if (process == nullptr || process->stale()) delete std::exchange(process, new Process);
  return use(*process);
}

}  // namespace

std::vector<std::string> UserLocations(const CallSite& site) {
  return WithProcess([&](Process& process) {
    const std::span frames(site.frames.data(), site.depth);
    std::vector<std::string> locations;
    for (uintptr_t pc : frames) {
      std::ranges::copy(process.UserLines(pc), std::back_inserter(locations));
    }
    if (!locations.empty()) return locations;
    const auto pc = std::ranges::find_if(frames, [&](auto at) { return process.UserModule(at); });
    const auto [name, offset] = process.Symbol(pc != frames.end() ? *pc : 0);
    locations.push_back(absl::StrFormat("%s+%#x (build with -g1 to see the line)", name, offset));
    return locations;
  });
}

std::string FunctionName(const void* address) {
  return WithProcess(
      [&](Process& process) { return process.Symbol(reinterpret_cast<uintptr_t>(address)).first; });
}

}  // namespace foothill::report
