#include "acl_compat/acl/kernels/module.h"

#include <dlfcn.h>
#include <elfutils/libdwfl.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <vector>

#include "acl_compat/acl/call.h"

extern "C" [[gnu::weak]] void* __asan_region_is_poisoned(void* begin, size_t bytes);

namespace foothill::acl {
namespace {

constexpr int64_t kMostImageBytes = int64_t{1} << 30;

// Calls `visit` for the module that holds `address`, if there is one.
void VisitModuleAt(const void* address,
                   absl::FunctionRef<void(const Module&, std::span<const Elf64_Phdr>)> visit) {
  auto search = [&](const dl_phdr_info& info) {
    Module module{*info.dlpi_name != '\0' ? info.dlpi_name : "/proc/self/exe", info.dlpi_addr};
    const std::span segments(info.dlpi_phdr, info.dlpi_phnum);
    for (const Elf64_Phdr& segment : segments) {
      if (segment.p_type != PT_LOAD) continue;
      module.begin = std::min(module.begin, module.bias + segment.p_vaddr);
      module.end = std::max(module.end, module.bias + segment.p_vaddr + segment.p_memsz);
    }
    if (module.Contains(address)) visit(module, segments);
    return module.Contains(address);
  };
  dl_iterate_phdr(
      [](dl_phdr_info* info, size_t, void* context) -> int {
        return (*static_cast<decltype(search)*>(context))(*info);
      },
      &search);
}

bool IsLoaded(const std::string& path) {
  void* handle = dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  if (handle != nullptr) dlclose(handle);
  return handle != nullptr;
}

// The loader trusts these sizes, and would crash on a truncated file.
void CheckImage(std::span<const char> image) {
  const auto holds = [&](uint64_t offset, uint64_t bytes) {
    return offset <= image.size() && bytes <= image.size() - offset;
  };
  Elf64_Ehdr header{};
  if (holds(0, sizeof(header))) std::memcpy(&header, image.data(), sizeof(header));
  if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "the binary is not an ELF file");
  }
  if (header.e_machine != EM_X86_64 || header.e_type != ET_DYN) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID,
           "the binary is not a shared library for this machine; build it from source with "
           "Foothill, using ascendc_fatbin_library or `bisheng -shared -fPIC`");
  }
  bool whole = holds(header.e_phoff, header.e_phnum * sizeof(Elf64_Phdr));
  for (size_t i = 0; whole && i < header.e_phnum; ++i) {
    Elf64_Phdr segment;
    std::memcpy(&segment, &image[header.e_phoff + i * sizeof(segment)], sizeof(segment));
    whole = holds(segment.p_offset, segment.p_filesz);
  }
  if (!whole)
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "the binary is cut short at %d bytes", image.size());
}

std::vector<char> ReadImage(const char* path) {
  struct stat status {};
  if (stat(path, &status) != 0 || access(path, R_OK) != 0) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "cannot read \"%s\": %s", path, std::strerror(errno));
  }
  if (!S_ISREG(status.st_mode)) Refuse(ACL_ERROR_RT_PARAM_INVALID, "\"%s\" is not a file", path);
  CheckRange("the size of the binary", status.st_size, 0, kMostImageBytes);
  std::vector<char> image(status.st_size);
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path, "rbe"), std::fclose);
  image.resize(file && !image.empty() ? std::fread(image.data(), 1, image.size(), file.get()) : 0);
  return image;
}

// Under AddressSanitizer, Clang counts the red zone after a variable as part of its symbol.
Symbol WithoutRedZone(Symbol symbol) {
  if (__asan_region_is_poisoned == nullptr) return symbol;
  if (void* zone =
          __asan_region_is_poisoned(reinterpret_cast<void*>(symbol.address), symbol.bytes)) {
    symbol.bytes = reinterpret_cast<uint64_t>(zone) - symbol.address;
  }
  return symbol;
}

}  // namespace

std::optional<Module> ModuleAt(const void* address) {
  std::optional<Module> found;
  VisitModuleAt(address, [&](const Module& module, auto) { found = module; });
  return found;
}

bool IsWritableData(const void* address) {
  bool writable = false;
  VisitModuleAt(address, [&](const Module& module, std::span<const Elf64_Phdr> segments) {
    const uint64_t offset = reinterpret_cast<uint64_t>(address) - module.bias;
    writable = true;
    for (const Elf64_Phdr& segment : segments) {
      const bool read_only = segment.p_type == PT_GNU_RELRO ||
                             (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) == 0);
      if (read_only && offset - segment.p_vaddr < segment.p_memsz) writable = false;
    }
  });
  return writable;
}

std::optional<Symbol> FindSymbol(const Module& module,
                                 absl::FunctionRef<bool(const Symbol&)> wanted) {
  // No separate debug file is looked for: the standard search may go to the network.
  static constexpr Dwfl_Callbacks kCallbacks = {nullptr, [](auto...) { return -1; }, nullptr,
                                                nullptr};
  const std::unique_ptr<Dwfl, void (*)(Dwfl*)> session(dwfl_begin(&kCallbacks), dwfl_end);
  const char* path = module.path.c_str();
  Dwfl_Module* file = dwfl_report_elf(session.get(), path, path, -1, module.bias, true);
  dwfl_report_end(session.get(), nullptr, nullptr);
  for (int i = 0, count = dwfl_module_getsymtab(file); i < count; ++i) {
    GElf_Sym entry;
    GElf_Addr address = 0;
    const char* name =
        dwfl_module_getsym_info(file, i, &entry, &address, nullptr, nullptr, nullptr);
    if (name == nullptr || entry.st_size == 0 || entry.st_shndx == SHN_UNDEF) continue;
    Symbol symbol{name, address, entry.st_size, GELF_ST_TYPE(entry.st_info) == STT_OBJECT};
    if (wanted(symbol)) return WithoutRedZone(symbol);
  }
  return std::nullopt;
}

std::optional<Symbol> SymbolAt(const void* address) {
  const std::optional<Module> module = ModuleAt(address);
  if (!module) return std::nullopt;
  return FindSymbol(*module, [&](const Symbol& symbol) {
    return symbol.address == reinterpret_cast<uint64_t>(address);
  });
}

std::unique_ptr<LoadedLibrary> LoadedLibrary::FromFile(const char* path) {
  const std::vector<char> image = ReadImage(path);
  const std::unique_ptr<char, void (*)(void*)> absolute(realpath(path, nullptr), std::free);
  // Debuggers do best with the file itself, but the loader opens a file only once.
  if (absolute == nullptr || IsLoaded(absolute.get())) return FromImage(image);
  CheckImage(image);
  std::unique_ptr<LoadedLibrary> library(new LoadedLibrary);
  library->Open(absolute.get());
  return library;
}

std::unique_ptr<LoadedLibrary> LoadedLibrary::FromImage(std::span<const char> image) {
  CheckRange("the size of the binary", image.size(), 0, kMostImageBytes);
  CheckImage(image);
  std::unique_ptr<LoadedLibrary> library(new LoadedLibrary);
  const int file = library->image_file_ = memfd_create("kernels", MFD_CLOEXEC);
  if (file < 0 || write(file, image.data(), image.size()) != std::ssize(image)) {
    Refuse(ACL_ERROR_RT_RESOURCE_ALLOC_FAIL, "cannot store the binary: %s", std::strerror(errno));
  }
  // Not /proc/self, which a debugger would take for its own.
  library->Open(absl::StrFormat("/proc/%d/fd/%d", getpid(), file));
  return library;
}

void LoadedLibrary::Open(const std::string& path) {
  handle_ = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  link_map* map = nullptr;
  if (handle_ == nullptr || dlinfo(handle_, RTLD_DI_LINKMAP, &map) != 0) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "cannot load the binary: %s", dlerror());
  }
  module_ = *ModuleAt(map->l_ld);
}

LoadedLibrary::~LoadedLibrary() {
  if (handle_ != nullptr) dlclose(handle_);
  // The loader knows a library by its path, so one that stays loaded must keep its number.
  if (image_file_ >= 0 && (handle_ == nullptr || !IsLoaded(module_.path))) close(image_file_);
}

}  // namespace foothill::acl
