// Arguments that the host appends one at a time.
#include <algorithm>
#include <cstring>
#include <new>

#include "acl_compat/acl/kernels/calls.h"
#include "acl_compat/acl/operands.h"
#include "runtime/memory/heap.h"

namespace foothill::acl {
namespace {

constexpr uint64_t kSeal = 0x5347'5241'4c48'5446;
constexpr uint32_t kMostParameters = 128;
constexpr size_t kThreadListBytes = size_t{64} * 1024;
constexpr size_t kAlignment = 8;

// What an aclrtParamHandle points to.
struct ListEntry {
  uint32_t offset;
  uint32_t bytes;
  bool is_placeholder;
  std::optional<uint32_t> data_offset;
};

// What an aclrtArgsHandle points to. No call destroys one, and it may be in the user's memory.
struct ArgumentList {
  uint64_t seal = kSeal;
  aclrtFuncHandle function = nullptr;
  std::span<std::byte> buffer = {};
  size_t used = 0;
  uint32_t count = 0;
  bool has_data = false;
  bool finalized = false;
  bool updated = false;  // Since it was last finalized.
  ListEntry entries[kMostParameters] = {};
};

ArgumentList& ListOf(aclrtArgsHandle handle) {
  InspectOperand("argsHandle", handle, sizeof(ArgumentList));
  auto* list = static_cast<ArgumentList*>(handle);
  if (reinterpret_cast<uintptr_t>(list) % alignof(ArgumentList) != 0 || list->seal != kSeal) {
    Refuse(ACL_ERROR_RT_INVALID_HANDLE, "%p is not an initialised argument list", handle);
  }
  return *list;
}

ListEntry& EntryOf(ArgumentList& list, aclrtParamHandle handle, bool is_placeholder) {
  NonNull(handle, "paramHandle");
  for (ListEntry& entry : std::span(list.entries, list.count)) {
    if (&entry != handle) continue;
    if (entry.is_placeholder == is_placeholder) return entry;
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "the parameter is %s placeholder",
           is_placeholder ? "not a" : "a");
  }
  Refuse(ACL_ERROR_RT_INVALID_HANDLE, "%p is not a parameter of this list", handle);
}

uint32_t Claim(ArgumentList& list, size_t offset, size_t bytes) {
  if (list.finalized) Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "the list has been finalized");
  if (bytes == 0) Refuse(ACL_ERROR_INVALID_PARAM, "the size is 0");
  if (offset > list.buffer.size() || bytes > list.buffer.size() - offset) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "%d bytes at offset %d do not fit in a list of %d", bytes,
           offset, list.buffer.size());
  }
  list.used = offset + bytes;
  return offset;
}

// A value of the size that the kernel declares goes where the kernel will look for it.
ListEntry& Append(ArgumentList& list, size_t bytes, bool is_placeholder) {
  if (list.has_data) {
    Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "parameters come before any placeholder's buffer");
  }
  CheckRange("the number of parameters", list.count + 1, 1, kMostParameters);
  const KernelCodePtr code = GetFunction(list.function)->code;
  size_t offset = memory::RoundUp(list.used, kAlignment);
  if (list.count < code->parameters.size()) {
    const cce::Parameter& declared = code->parameters[list.count];
    if (declared.bytes == bytes && declared.offset >= list.used) offset = declared.offset;
  }
  const ListEntry entry{
      Claim(list, offset, bytes), static_cast<uint32_t>(bytes), is_placeholder, {}};
  return list.entries[list.count++] = entry;
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

// As on the device, a thread has one such list, which each call starts afresh.
aclError aclrtKernelArgsInit(aclrtFuncHandle funcHandle, aclrtArgsHandle* argsHandle) {
  return Call(__func__, [&] {
    NonNull(argsHandle, "argsHandle");
    struct Storage {
      ArgumentList list;
      std::byte buffer[kThreadListBytes];
    };
    thread_local const auto storage = std::make_unique<Storage>();
    storage->list = {.function = GetFunction(funcHandle)->handle, .buffer = storage->buffer};
    *argsHandle = &storage->list;
  });
}

aclError aclrtKernelArgsInitByUserMem(aclrtFuncHandle funcHandle, aclrtArgsHandle argsHandle,
                                      void* userHostMem, size_t actualArgsSize) {
  return Call(__func__, [&] {
    CheckRange("actualArgsSize", actualArgsSize, 1, UINT32_MAX, ACL_ERROR_INVALID_PARAM);
    InspectOperand("argsHandle", argsHandle, sizeof(ArgumentList));
    InspectOperand("userHostMem", userHostMem, actualArgsSize);
    if (reinterpret_cast<uintptr_t>(argsHandle) % alignof(ArgumentList) != 0) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "argsHandle is not aligned to 8 bytes");
    }
    new (argsHandle) ArgumentList{.function = GetFunction(funcHandle)->handle,
                                  .buffer = {static_cast<std::byte*>(userHostMem), actualArgsSize}};
  });
}

aclError aclrtKernelArgsGetHandleMemSize(aclrtFuncHandle funcHandle, size_t* memSize) {
  return Call(__func__, [&] {
    GetFunction(funcHandle);
    *NonNull(memSize, "memSize") = sizeof(ArgumentList);
  });
}

// The result leaves room for a pointer to each placeholder, whether the user counted them or not.
aclError aclrtKernelArgsGetMemSize(aclrtFuncHandle funcHandle, size_t userArgsSize,
                                   size_t* actualArgsSize) {
  return Call(__func__, [&] {
    CheckRange("userArgsSize", userArgsSize, 0, INT32_MAX);
    const size_t declared = GetFunction(funcHandle)->code->argument_bytes;
    *NonNull(actualArgsSize, "actualArgsSize") =
        memory::RoundUp(userArgsSize + declared + 1, kAlignment);
  });
}

aclError aclrtKernelArgsAppend(aclrtArgsHandle argsHandle, void* param, size_t paramSize,
                               aclrtParamHandle* paramHandle) {
  return Call(__func__, [&] {
    NonNull(param, "param");
    NonNull(paramHandle, "paramHandle");
    ArgumentList& list = ListOf(argsHandle);
    ListEntry& entry = Append(list, paramSize, /*is_placeholder=*/false);
    std::memcpy(&list.buffer[entry.offset], param, paramSize);
    *paramHandle = &entry;
  });
}

aclError aclrtKernelArgsAppendPlaceHolder(aclrtArgsHandle argsHandle,
                                          aclrtParamHandle* paramHandle) {
  return Call(__func__, [&] {
    NonNull(paramHandle, "paramHandle");
    *paramHandle = &Append(ListOf(argsHandle), sizeof(void*), /*is_placeholder=*/true);
  });
}

aclError aclrtKernelArgsGetPlaceHolderBuffer(aclrtArgsHandle argsHandle,
                                             aclrtParamHandle paramHandle, size_t dataSize,
                                             void** bufferAddr) {
  return Call(__func__, [&] {
    NonNull(bufferAddr, "bufferAddr");
    ArgumentList& list = ListOf(argsHandle);
    ListEntry& entry = EntryOf(list, paramHandle, /*is_placeholder=*/true);
    entry.data_offset = Claim(list, memory::RoundUp(list.used, kAlignment), dataSize);
    list.has_data = true;
    *bufferAddr = &list.buffer[*entry.data_offset];
  });
}

aclError aclrtKernelArgsParaUpdate(aclrtArgsHandle argsHandle, aclrtParamHandle paramHandle,
                                   void* param, size_t paramSize) {
  return Call(__func__, [&] {
    ArgumentList& list = ListOf(argsHandle);
    const ListEntry& entry = EntryOf(list, paramHandle, /*is_placeholder=*/false);
    CheckRange("paramSize", paramSize, entry.bytes, entry.bytes);
    std::memcpy(&list.buffer[entry.offset], NonNull(param, "param"), paramSize);
    list.updated = true;
  });
}

aclError aclrtKernelArgsFinalize(aclrtArgsHandle argsHandle) {
  return Call(__func__, [&] {
    ArgumentList& list = ListOf(argsHandle);
    list.finalized = true;
    list.updated = false;
  });
}

aclError aclrtLaunchKernelWithConfig(aclrtFuncHandle funcHandle, uint32_t numBlocks,
                                     aclrtStream stream, aclrtLaunchKernelCfg* cfg,
                                     aclrtArgsHandle argsHandle, void* reserve) {
  return Call(__func__, [&] {
    if (numBlocks == 0) Refuse(ACL_ERROR_INVALID_PARAM, "numBlocks is 0");
    CheckReserved(reserve);
    const ArgumentList& list = ListOf(argsHandle);
    if (!list.finalized || list.updated) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID,
             "call aclrtKernelArgsFinalize after changing the arguments");
    }
    std::vector<aclrtPlaceHolderInfo> placeholders;
    for (const ListEntry& entry : std::span(list.entries, list.count)) {
      if (!entry.is_placeholder) continue;
      if (!entry.data_offset) {
        Refuse(ACL_ERROR_RT_PARAM_INVALID, "parameter %d is a placeholder without a buffer",
               &entry - list.entries);
      }
      placeholders.push_back({entry.offset, *entry.data_offset});
    }
    SubmitCall(stream, MakeCallTask(MakeCall(funcHandle, numBlocks, cfg), list.buffer.data(),
                                    list.used, placeholders));
  });
}
