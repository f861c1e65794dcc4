// Copies and cache operations, including those whose operands are described in device memory.
#include "acl_compat/acl/operands.h"
#include "acl_compat/acl/streams.h"
#include "acl_compat/acl/tasks/device_reads.h"

namespace foothill::acl {
namespace {

using stream::Execution;

// A cache operation leaves `to` null.
struct Descriptor {
  void* to;
  const void* from;
  uint64_t bytes;
};

constexpr size_t kDescriptorBytes = 32;

void CheckWithinDevice(aclrtMemcpyKind kind) {
  if (kind != ACL_MEMCPY_INNER_DEVICE_TO_DEVICE) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "kind is %d, not ACL_MEMCPY_INNER_DEVICE_TO_DEVICE", kind);
  }
}

void CheckPrefetch(aclrtCmoType type) {
  CheckRange("cmoType", type, ACL_RT_CMO_TYPE_PREFETCH, ACL_RT_CMO_TYPE_FLUSH);
  if (type != ACL_RT_CMO_TYPE_PREFETCH) {
    Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "the device offers only ACL_RT_CMO_TYPE_PREFETCH");
  }
}

void CheckSource(const void* source, size_t bytes) {
  if (bytes == 0) Refuse(ACL_ERROR_INVALID_PARAM, "the size is 0");
  DeviceOperand("src", source, bytes);
}

void Store(void* destination, const Descriptor& descriptor) {
  DeviceOperand("the descriptor", destination, kDescriptorBytes);
  std::memcpy(destination, &descriptor, sizeof(descriptor));
}

bool RunCopy(Execution& execution, const Descriptor& copy) {
  const stream::TaskPtr task = MakeTransfer(stream::Copy{copy.to, copy.from, copy.bytes});
  return execution.ContinueWith({&task, 1});
}

// There is no cache to fill, but a bad range fails as it would on the device.
bool RunPrefetch(Execution& execution, const Descriptor& range) {
  CheckOperand(execution, range.from, range.bytes);
  return true;
}

void SubmitDescribed(const void* source, aclrtStream stream,
                     bool (*run)(Execution&, const Descriptor&)) {
  DeviceOperand("the descriptor", source, kDescriptorBytes);
  Submit(*OwnStream(stream), stream::MakeTask([=](Execution& execution) {
    Descriptor descriptor{};
    return !ReadDevice(execution, source, descriptor) || run(execution, descriptor);
  }));
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtGetMemcpyDescSize(aclrtMemcpyKind kind, size_t* descSize) {
  return Call(__func__, [&] {
    CheckWithinDevice(kind);
    *NonNull(descSize, "descSize") = kDescriptorBytes;
  });
}

aclError aclrtSetMemcpyDesc(void* desc, aclrtMemcpyKind kind, void* srcAddr, void* dstAddr,
                            size_t count, void* config) {
  return Call(__func__, [&] {
    CheckWithinDevice(kind);
    CheckReserved(config);
    CheckSource(srcAddr, count);
    DeviceOperand("dstAddr", dstAddr, count);
    Store(desc, {dstAddr, srcAddr, count});
  });
}

aclError aclrtMemcpyAsyncWithDesc(void* desc, aclrtMemcpyKind kind, aclrtStream stream) {
  return Call(__func__, [&] {
    CheckWithinDevice(kind);
    SubmitDescribed(desc, stream, RunCopy);
  });
}

aclError aclrtMemcpyAsyncWithOffset(void** dst, size_t destMax, size_t dstDataOffset,
                                    const void** src, size_t count, size_t srcDataOffset,
                                    aclrtMemcpyKind kind, aclrtStream stream) {
  return Call(__func__, [&] {
    if (count == 0) return;
    CheckWithinDevice(kind);
    if (count > destMax)
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "destMax is %d, less than count, %d", destMax, count);
    DeviceOperand("dst", dst, sizeof(void*));
    DeviceOperand("src", src, sizeof(void*));
    Submit(*OwnStream(stream), stream::MakeTask([=](Execution& execution) {
      uint64_t to = 0;
      uint64_t from = 0;
      return !ReadDevice(execution, dst, to) || !ReadDevice(execution, src, from) ||
             RunCopy(execution, {reinterpret_cast<void*>(to + dstDataOffset),
                                 reinterpret_cast<void*>(from + srcDataOffset), count});
    }));
  });
}

aclError aclrtCmoAsync(void* src, size_t size, aclrtCmoType cmoType, aclrtStream stream) {
  return Call(__func__, [&] {
    CheckPrefetch(cmoType);
    CheckSource(src, size);
    Submit(*OwnStream(stream), stream::MakeTask([=](Execution& execution) {
      return RunPrefetch(execution, {nullptr, src, size});
    }));
  });
}

aclError aclrtCmoGetDescSize(size_t* size) {
  return Call(__func__, [&] { *NonNull(size, "size") = kDescriptorBytes; });
}

aclError aclrtCmoSetDesc(void* cmoDesc, void* src, size_t size) {
  return Call(__func__, [&] {
    CheckSource(src, size);
    Store(cmoDesc, {nullptr, src, size});
  });
}

aclError aclrtCmoAsyncWithDesc(void* cmoDesc, aclrtCmoType cmoType, aclrtStream stream,
                               const void* reserve) {
  return Call(__func__, [&] {
    CheckPrefetch(cmoType);
    CheckReserved(reserve);
    SubmitDescribed(cmoDesc, stream, RunPrefetch);
  });
}

// The host's caches are coherent.
aclError aclrtDeviceL2CacheFlush(void* rsv) {
  return Call(__func__, [&] {
    CheckReserved(rsv);
    CurrentContext();
  });
}
