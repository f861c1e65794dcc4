// The executables and shared libraries of this process.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"

namespace foothill::acl {

struct Symbol {
  std::string name;
  uint64_t address;
  uint64_t bytes;
  bool is_variable;
};

struct Module {
  std::string path;
  uint64_t bias = 0;  // From an address in the file to one in memory.
  uint64_t begin = UINT64_MAX;
  uint64_t end = 0;

  bool Contains(const void* pointer) const {
    return reinterpret_cast<uint64_t>(pointer) - begin < end - begin;
  }
};

std::optional<Module> ModuleAt(const void* address);

// Whether the address is in a module, and not among its code or constants.
bool IsWritableData(const void* address);

// Reads the module's file, so it also finds symbols that are not exported, unless it is stripped.
std::optional<Symbol> FindSymbol(const Module& module,
                                 absl::FunctionRef<bool(const Symbol&)> wanted);

// The function or variable that starts at `address`.
std::optional<Symbol> SymbolAt(const void* address);

// A shared library, loaded for as long as this lives. Each has variables of its own, even if two
// come from one file. Neither create nor destroy one under a lock.
class LoadedLibrary {
 public:
  // These refuse what is not a whole shared library for this machine.
  static std::unique_ptr<LoadedLibrary> FromFile(const char* path);
  static std::unique_ptr<LoadedLibrary> FromImage(std::span<const char> image);

  LoadedLibrary(const LoadedLibrary&) = delete;
  LoadedLibrary& operator=(const LoadedLibrary&) = delete;
  ~LoadedLibrary();

  const Module& module() const { return module_; }

 private:
  LoadedLibrary() = default;
  void Open(const std::string& path);

  int image_file_ = -1;
  void* handle_ = nullptr;
  Module module_;
};

}  // namespace foothill::acl
