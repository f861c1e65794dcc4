// What can be asked about a kernel.
#include "acl_compat/acl/failures.h"
#include "acl_compat/acl/kernels/calls.h"
#include "acl_compat/acl/text.h"

namespace foothill::acl {
namespace {

size_t CodeBytes(abi::KernelEntry entry) {
  const std::optional<Symbol> symbol = SymbolAt(reinterpret_cast<const void*>(entry));
  if (entry != nullptr && !symbol) Refuse(ACL_ERROR_RT_SYMBOL_NOT_FOUND, "the binary is stripped");
  return symbol ? symbol->bytes : 0;
}

int64_t AttributeOf(const abi::Kernel& kernel, aclrtFuncAttribute attribute) {
  switch (attribute) {
    case ACL_FUNC_ATTR_KERNEL_TYPE:
      if (kernel.cube_cores == 0) return ACL_KERNEL_TYPE_VECTOR;
      return kernel.vector_cores == 0 ? ACL_KERNEL_TYPE_CUBE : ACL_KERNEL_TYPE_MIX;
    case ACL_FUNC_ATTR_KERNEL_RATIO:
      return kernel.cube_cores << 16 | kernel.vector_cores;
    case ACL_FUNC_ATTR_KERNEL_SCHED_MODE:
      return 0;
  }
  Refuse(ACL_ERROR_RT_PARAM_INVALID, "%d is not an attribute of a function", attribute);
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtGetFunctionName(aclrtFuncHandle funcHandle, uint32_t maxLen, char* name) {
  return Call(__func__, [&] { WriteText(GetFunction(funcHandle)->code->name, name, maxLen); });
}

aclError aclrtFunctionGetBinary(aclrtFuncHandle funcHandle, aclrtBinHandle* binHandle) {
  return Call(__func__,
              [&] { *NonNull(binHandle, "binHandle") = GetFunction(funcHandle)->binary->handle; });
}

aclError aclrtGetFunctionAddr(aclrtFuncHandle funcHandle, void** aicAddr, void** aivAddr) {
  return Call(__func__, [&] {
    const foothill::abi::Kernel kernel = GetFunction(funcHandle)->Describe();
    *NonNull(aicAddr, "aicAddr") = reinterpret_cast<void*>(kernel.cube_entry);
    *NonNull(aivAddr, "aivAddr") = reinterpret_cast<void*>(kernel.vector_entry);
  });
}

aclError aclrtGetFunctionSize(aclrtFuncHandle funcHandle, size_t* aicSize, size_t* aivSize) {
  return Call(__func__, [&] {
    const foothill::abi::Kernel kernel = GetFunction(funcHandle)->Describe();
    *NonNull(aicSize, "aicSize") = CodeBytes(kernel.cube_entry);
    *NonNull(aivSize, "aivSize") = CodeBytes(kernel.vector_entry);
  });
}

aclError aclrtGetFunctionAttribute(aclrtFuncHandle funcHandle, aclrtFuncAttribute attrType,
                                   int64_t* attrValue) {
  return Call(__func__, [&] {
    *NonNull(attrValue, "attrValue") = AttributeOf(GetFunction(funcHandle)->Describe(), attrType);
  });
}

aclError aclrtFunctionGetParamCount(const void* func, size_t* paramCount) {
  return Call(__func__, [&] {
    *NonNull(paramCount, "paramCount") = GetFunction(func)->code->parameters.size();
  });
}

aclError aclrtFunctionGetParamInfo(const void* func, size_t paramIndex, size_t* paramOffset,
                                   size_t* paramSize) {
  return Call(__func__, [&] {
    const KernelCodePtr code = GetFunction(func)->code;
    CheckRange("paramIndex", paramIndex, 0, std::ssize(code->parameters) - 1);
    if (paramSize == nullptr) NonNull(paramOffset, "paramOffset, like paramSize,");
    if (paramOffset != nullptr) *paramOffset = code->parameters[paramIndex].offset;
    if (paramSize != nullptr) *paramSize = code->parameters[paramIndex].bytes;
  });
}

// Only SIMT kernels have any.
aclError aclrtFunctionGetAvailDynUbufPerBlock(void* func, uint32_t flags, size_t* dynamicUbufSize) {
  return Call(__func__, [&] {
    GetFunction(func);
    CheckRange("flags", flags, 0, 0, ACL_ERROR_INVALID_PARAM);
    *NonNull(dynamicUbufSize, "dynamicUbufSize") = 0;
  });
}

aclError aclrtGetFuncHandleFromExceptionInfo(const aclrtExceptionInfo* info,
                                             aclrtFuncHandle* func) {
  return Call(__func__, [&] {
    const FunctionPtr function = FunctionOf(ExceptionOf(info).failure.task.get());
    if (function == nullptr)
      Refuse(ACL_ERROR_INVALID_PARAM, "what failed is not a compiled kernel");
    *NonNull(func, "func") = function->handle;
  });
}
