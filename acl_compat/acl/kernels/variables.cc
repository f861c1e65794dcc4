#include "acl_compat/acl/kernels/variables.h"

#include "acl_compat/acl/contexts.h"
#include "runtime/memory/blocks.h"

namespace foothill::acl {
namespace {

uint64_t SizeOfVariable(const void* symbol) {
  const auto address = reinterpret_cast<uint64_t>(NonNull(symbol, "symbol"));
  // Looking a symbol up reads its file, which is too slow to do for every copy.
  const std::optional<memory::Block> block = memory::FindBlock(address);
  if (block && block->region.begin == address && ModuleAt(symbol))
    return block->region.requested_bytes;
  const std::optional<Symbol> variable = SymbolAt(symbol);
  if (!variable || !variable->is_variable) {
    Refuse(ACL_ERROR_RT_INVALID_SYMBOL,
           "%p is not the start of a global variable, or its program has been stripped", symbol);
  }
  ExposeVariable(*variable);
  return variable->bytes;
}

// The address of the part that a copy in `direction` touches.
void* PartOfVariable(const void* symbol, size_t count, size_t offset, aclrtMemcpyKind kind,
                     aclrtMemcpyKind direction) {
  const uint64_t bytes = SizeOfVariable(symbol);
  if (kind != direction && kind != ACL_MEMCPY_DEFAULT) {
    Refuse(ACL_ERROR_INVALID_PARAM, "kind is %d, neither %d nor ACL_MEMCPY_DEFAULT", kind,
           direction);
  }
  if (offset > bytes || count > bytes - offset) {
    Refuse(ACL_ERROR_INVALID_PARAM, "%d bytes at offset %d run past a variable of %d bytes", count,
           offset, bytes);
  }
  if (direction == ACL_MEMCPY_HOST_TO_DEVICE && !IsWritableData(symbol)) {
    Refuse(ACL_ERROR_RT_INVALID_SYMBOL, "the variable at %p is constant", symbol);
  }
  return static_cast<char*>(const_cast<void*>(symbol)) + offset;
}

// Runs `copy(address)`, an ACL call, on the part of the variable.
aclError CopyWith(const char* function, const void* symbol, size_t count, size_t offset,
                  aclrtMemcpyKind kind, aclrtMemcpyKind direction,
                  absl::FunctionRef<aclError(void*)> copy) {
  void* part = nullptr;
  const aclError error =
      Call(function, [&] { part = PartOfVariable(symbol, count, offset, kind, direction); });
  return error != ACL_SUCCESS ? error : copy(part);
}

}  // namespace

bool ExposeVariable(const Symbol& variable) {
  return memory::Register({{variable.address, variable.bytes, variable.address + variable.bytes},
                           memory::Location::kDevice,
                           CurrentContext()->device.id});
}

}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtGetSymbolAddress(const void* symbol, void** devPtr) {
  return Call(__func__, [&] {
    SizeOfVariable(symbol);
    *NonNull(devPtr, "devPtr") = const_cast<void*>(symbol);
  });
}

aclError aclrtGetSymbolSize(const void* symbol, size_t* size) {
  return Call(__func__, [&] { *NonNull(size, "size") = SizeOfVariable(symbol); });
}

aclError aclrtMemcpyFromSymbol(void* dst, size_t dstMax, const void* symbol, size_t count,
                               size_t offset, aclrtMemcpyKind kind) {
  return CopyWith(__func__, symbol, count, offset, kind, ACL_MEMCPY_DEVICE_TO_HOST,
                  [&](void* part) { return aclrtMemcpy(dst, dstMax, part, count, kind); });
}

aclError aclrtMemcpyFromSymbolAsync(void* dst, size_t dstMax, const void* symbol, size_t count,
                                    size_t offset, aclrtMemcpyKind kind, aclrtStream stream) {
  return CopyWith(
      __func__, symbol, count, offset, kind, ACL_MEMCPY_DEVICE_TO_HOST,
      [&](void* part) { return aclrtMemcpyAsync(dst, dstMax, part, count, kind, stream); });
}

aclError aclrtMemcpyToSymbol(const void* symbol, const void* src, size_t count, size_t offset,
                             aclrtMemcpyKind kind) {
  return CopyWith(__func__, symbol, count, offset, kind, ACL_MEMCPY_HOST_TO_DEVICE,
                  [&](void* part) { return aclrtMemcpy(part, count, src, count, kind); });
}

aclError aclrtMemcpyToSymbolAsync(const void* symbol, const void* src, size_t count, size_t offset,
                                  aclrtMemcpyKind kind, aclrtStream stream) {
  return CopyWith(
      __func__, symbol, count, offset, kind, ACL_MEMCPY_HOST_TO_DEVICE,
      [&](void* part) { return aclrtMemcpyAsync(part, count, src, count, kind, stream); });
}
