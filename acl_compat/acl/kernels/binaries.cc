#include "acl_compat/acl/kernels/binaries.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "acl_compat/acl/contexts.h"
#include "acl_compat/acl/kernels/variables.h"
#include "acl_compat/acl/operands.h"
#include "runtime/base/locks.h"

namespace foothill::acl {
namespace {

using Image = std::span<const char>;

constexpr HandleTable<Image> kImages("binary description");
constexpr HandleTable<Function> kFunctions("function");

// By the start of the module. Under Lock::kInterface.
std::map<uint64_t, aclrtBinHandle>& BinariesByAddress() {
  static auto& binaries = *new std::map<uint64_t, aclrtBinHandle>;
  return binaries;
}

std::vector<KernelCodePtr> KernelsIn(const Module& module) {
  std::vector<KernelCodePtr> kernels = AllKernels();
  std::erase_if(kernels, [&](const KernelCodePtr& kernel) {
    return !module.Contains(reinterpret_cast<const void*>(kernel->describe));
  });
  return kernels;
}

FunctionPtr FunctionIn(const std::shared_ptr<Binary>& binary, const KernelCodePtr& code) {
  const auto lock = Hold(Lock::kInterface);
  kBinaries.Get(binary->handle);  // Another thread may have unloaded it.
  aclrtFuncHandle& handle = binary->functions[code];
  if (handle == nullptr) {
    handle = NewHandle();
    kFunctions.Add(std::make_shared<Function>(Function{handle, code, binary}), handle);
  }
  return kFunctions.Get(handle);
}

// An overload or an instance of a template is named by its mangled symbol.
FunctionPtr FunctionByName(const std::shared_ptr<Binary>& binary, const char* name) {
  const std::vector<KernelCodePtr> kernels = KernelsIn(binary->module);
  const auto is_named = [&](const KernelCodePtr& kernel) { return kernel->name == name; };
  const auto matches = std::ranges::count_if(kernels, is_named);
  if (matches == 1) return FunctionIn(binary, *std::ranges::find_if(kernels, is_named));
  if (matches > 1) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "%d kernels are called %s; give a mangled name", matches,
           name);
  }
  KernelCodePtr code;
  FindSymbol(binary->module, [&](const Symbol& symbol) {
    if (symbol.name == name) code = FindKernel(reinterpret_cast<const void*>(symbol.address));
    return code != nullptr;
  });
  if (code != nullptr) return FunctionIn(binary, code);
  Refuse(ACL_ERROR_RT_PARAM_INVALID, "the binary has no kernel called \"%s\", only: %s", name,
         absl::StrJoin(kernels, ", ", [](std::string* list, const KernelCodePtr& kernel) {
           *list += kernel->name;
         }));
}

// Nothing is copied to a device, so laziness has no effect, and each kernel knows its own cores.
void CheckOptions(const aclrtBinaryLoadOptions* options) {
  if (options == nullptr || options->numOpt == 0) return;
  for (const auto& [type, value] :
       std::span(NonNull(options->options, "options"), options->numOpt)) {
    CheckRange("an option's type", type, ACL_RT_BINARY_LOAD_OPT_LAZY_LOAD,
               ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE);
    if (type == ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE) {
      Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "Foothill does not model the AI CPU");
    }
    if (type == ACL_RT_BINARY_LOAD_OPT_LAZY_LOAD) {
      CheckRange("isLazyLoad", value.isLazyLoad, 0, 1);
    } else if (value.magic != ACL_RT_BINARY_MAGIC_ELF_AICORE &&
               value.magic != ACL_RT_BINARY_MAGIC_ELF_CUBE_CORE &&
               value.magic != ACL_RT_BINARY_MAGIC_ELF_VECTOR_CORE) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "magic is %#x, which names no kind of core", value.magic);
    }
  }
}

aclrtBinHandle Adopt(std::unique_ptr<LoadedLibrary> library) {
  const Module module = library->module();
  if (KernelsIn(module).empty()) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID,
           "the binary holds no kernel that Foothill's driver compiled");
  }
  const auto binary = std::make_shared<Binary>(module, std::move(library));
  const auto lock = Hold(Lock::kInterface);
  return BinariesByAddress()[module.begin] = kBinaries.Add(binary, binary->handle);
}

void LoadImage(Image image, aclrtBinHandle* result) {
  NonNull(result, "binHandle");
  CheckRange("length", image.size(), 1, INT64_MAX, ACL_ERROR_INVALID_PARAM);
  InspectOperand("data", image.data(), image.size());
  *result = Adopt(LoadedLibrary::FromImage(image));
}

}  // namespace

Binary::Binary(Module module, std::unique_ptr<LoadedLibrary> library)
    : module(std::move(module)), library(std::move(library)) {}

Binary::~Binary() {
  for (const uint64_t variable : variables) memory::Unregister(variable);
}

abi::Kernel Function::Describe() const {
  if (code->registrations == 0) {
    Refuse(ACL_ERROR_RT_INVALID_HANDLE, "the library of kernel %s has been unloaded", code->name);
  }
  return code->describe();
}

FunctionPtr GetFunction(const void* function) {
  if (FunctionPtr found = kFunctions.Find(function)) return found;
  if (FunctionPtr found = FunctionAt(function)) return found;
  return kFunctions.Get(function);
}

FunctionPtr FunctionAt(const void* host_function) {
  const KernelCodePtr code = FindKernel(host_function);
  if (code == nullptr) return nullptr;
  const Module module = *ModuleAt(reinterpret_cast<const void*>(code->describe));
  auto lock = Hold(Lock::kInterface);
  aclrtBinHandle& handle = BinariesByAddress()[module.begin];
  std::shared_ptr<Binary> binary = kBinaries.Find(handle);
  if (binary == nullptr || binary->module.path != module.path) {
    binary = std::make_shared<Binary>(module, nullptr);
    handle = kBinaries.Add(binary, binary->handle);
  }
  lock.unlock();
  return FunctionIn(binary, code);
}

FunctionPtr FunctionByKey(const std::shared_ptr<Binary>& binary, uint64_t key) {
  const std::vector<KernelCodePtr> kernels = KernelsIn(binary->module);
  for (const KernelCodePtr& kernel : kernels) {
    if (kernels.size() == 1 || absl::EndsWith(kernel->name, absl::StrCat("_", key))) {
      return FunctionIn(binary, kernel);
    }
  }
  Refuse(ACL_ERROR_RT_KERNEL_LOOKUP, "none of the binary's %d kernels has a name that ends in _%d",
         kernels.size(), key);
}

}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclrtBinary aclrtCreateBinary(const void* data, size_t dataLen) {
  aclrtBinary image = nullptr;
  Call(__func__, [&] {
    image = kImages.Add(
        std::make_shared<Image>(static_cast<const char*>(NonNull(data, "data")), dataLen));
  });
  return image;
}

aclError aclrtDestroyBinary(aclrtBinary binary) {
  return Call(__func__, [&] { kImages.Remove(binary); });
}

aclError aclrtBinaryLoad(aclrtBinary binary, aclrtBinHandle* binHandle) {
  return Call(__func__, [&] { LoadImage(*kImages.Get(binary), binHandle); });
}

aclError aclrtBinaryLoadFromData(const void* data, size_t length,
                                 const aclrtBinaryLoadOptions* options, aclrtBinHandle* binHandle) {
  return Call(__func__, [&] {
    CheckOptions(options);
    LoadImage({static_cast<const char*>(data), length}, binHandle);
  });
}

aclError aclrtBinaryLoadFromFile(const char* binPath, aclrtBinaryLoadOptions* options,
                                 aclrtBinHandle* binHandle) {
  return Call(__func__, [&] {
    NonNull(binHandle, "binHandle");
    CheckOptions(options);
    *binHandle = Adopt(LoadedLibrary::FromFile(NonNull(binPath, "binPath")));
  });
}

aclError aclrtBinaryUnLoad(aclrtBinHandle binHandle) {
  return Call(__func__, [&] {
    const std::shared_ptr<Binary> binary = kBinaries.Get(binHandle);
    const auto lock = Hold(Lock::kInterface);
    kBinaries.Remove(binHandle);
    BinariesByAddress().erase(binary->module.begin);
    for (const auto& [code, function] : binary->functions) kFunctions.Remove(function);
  });
}

aclError aclrtBinaryGetFunction(aclrtBinHandle binHandle, const char* kernelName,
                                aclrtFuncHandle* funcHandle) {
  return Call(__func__, [&] {
    NonNull(funcHandle, "funcHandle");
    *funcHandle =
        FunctionByName(kBinaries.Get(binHandle), NonNull(kernelName, "kernelName"))->handle;
  });
}

aclError aclrtBinaryGetFunctionByEntry(aclrtBinHandle binHandle, uint64_t funcEntry,
                                       aclrtFuncHandle* funcHandle) {
  return Call(__func__, [&] {
    *NonNull(funcHandle, "funcHandle") = FunctionByKey(kBinaries.Get(binHandle), funcEntry)->handle;
  });
}

aclError aclrtGetFuncBySymbol(const void* symbol, aclrtFuncHandle* funcHandle) {
  return Call(__func__, [&] {
    const FunctionPtr function = FunctionAt(NonNull(symbol, "symbol"));
    if (function == nullptr) {
      Refuse(ACL_ERROR_RT_INVALID_DEVICE_FUNCTION, "%p is not a __global__ function", symbol);
    }
    *NonNull(funcHandle, "funcHandle") = function->handle;
  });
}

aclError aclrtBinaryGetDevAddress(aclrtBinHandle binHandle, void** binAddr, size_t* binSize) {
  return Call(__func__, [&] {
    const std::shared_ptr<Binary> binary = kBinaries.Get(binHandle);
    *NonNull(binAddr, "binAddr") = reinterpret_cast<void*>(binary->module.begin);
    *NonNull(binSize, "binSize") = binary->module.end - binary->module.begin;
  });
}

aclError aclrtBinaryGetGlobal(aclrtBinHandle binHandle, const char* name, void** dptr,
                              size_t* size) {
  return Call(__func__, [&] {
    NonNull(name, "name");
    if (size == nullptr) NonNull(dptr, "dptr, like size,");
    const std::shared_ptr<Binary> binary = kBinaries.Get(binHandle);
    const std::optional<Symbol> variable = FindSymbol(binary->module, [&](const Symbol& symbol) {
      return symbol.is_variable && symbol.name == name;
    });
    if (!variable) Refuse(ACL_ERROR_RT_SYMBOL_NOT_FOUND, "the binary has no variable \"%s\"", name);
    if (ExposeVariable(*variable)) {
      const auto lock = Hold(Lock::kInterface);
      binary->variables.push_back(variable->address);
    }
    if (dptr != nullptr) *dptr = reinterpret_cast<void*>(variable->address);
    if (size != nullptr) *size = variable->bytes;
  });
}

aclError aclrtBinarySetExceptionCallback(aclrtBinHandle binHandle,
                                         aclrtOpExceptionCallback callback, void* userData) {
  return Call(__func__, [&] {
    const std::shared_ptr<Binary> binary = kBinaries.Get(binHandle);
    const auto lock = Hold(Lock::kInterface);
    binary->on_exception = NonNull(callback, "callback");
    binary->on_exception_data = userData;
  });
}
