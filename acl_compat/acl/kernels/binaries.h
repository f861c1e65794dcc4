// Binaries, and the handles of their kernels. A binary is a shared library that the driver built.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "acl_compat/acl/handles.h"
#include "acl_compat/acl/kernels/module.h"
#include "acl_compat/acl/kernels/registry.h"

namespace foothill::acl {

// Launches hold it, so its code outlasts aclrtBinaryUnLoad for as long as they need.
struct Binary {
  Binary(Module module, std::unique_ptr<LoadedLibrary> library);
  ~Binary();

  const aclrtBinHandle handle = NewHandle();
  const Module module;
  const std::unique_ptr<LoadedLibrary>
      library;  // Null for a module that the program itself loaded.

  // Under Lock::kInterface.
  std::map<KernelCodePtr, aclrtFuncHandle> functions;
  std::vector<uint64_t> variables;  // Those made known as device memory.
  aclrtOpExceptionCallback on_exception = nullptr;
  void* on_exception_data = nullptr;
};

struct Function {
  aclrtFuncHandle handle;
  KernelCodePtr code;
  std::shared_ptr<Binary> binary;

  // Refuses if the program has unloaded the kernel's library.
  abi::Kernel Describe() const;
};

using FunctionPtr = std::shared_ptr<const Function>;

inline constexpr HandleTable<Binary> kBinaries("binary");

// `function` is a handle, or the address of a kernel's host function.
FunctionPtr GetFunction(const void* function);

// Null unless `host_function` is a kernel.
FunctionPtr FunctionAt(const void* host_function);

// The kernel whose name ends in `_<key>`, or else the binary's only kernel.
FunctionPtr FunctionByKey(const std::shared_ptr<Binary>& binary, uint64_t key);

}  // namespace foothill::acl
