// Data buffers, which name a range of memory without owning it.
#include "acl_compat/acl/handles.h"

namespace foothill::acl {
namespace {

struct DataBuffer {
  void* data = nullptr;
  size_t bytes = 0;
};

constexpr HandleTable<DataBuffer> kDataBuffers("data buffer", ACL_ERROR_INVALID_PARAM);

DataBuffer ContentsOf(const char* function, const aclDataBuffer* handle) {
  DataBuffer buffer;
  Call(function, [&] { buffer = *kDataBuffers.Get(handle); });
  return buffer;
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill::acl;

aclDataBuffer* aclCreateDataBuffer(void* data, size_t size) {
  void* handle = nullptr;
  Call(__func__, [&] {
    handle = kDataBuffers.Add(std::make_shared<DataBuffer>(DataBuffer{data, size}));
  });
  return static_cast<aclDataBuffer*>(handle);
}

aclError aclDestroyDataBuffer(const aclDataBuffer* dataBuffer) {
  return Call(__func__, [&] { kDataBuffers.Remove(dataBuffer); });
}

aclError aclUpdateDataBuffer(aclDataBuffer* dataBuffer, void* data, size_t size) {
  return Call(__func__, [&] { *kDataBuffers.Get(dataBuffer) = {data, size}; });
}

void* aclGetDataBufferAddr(const aclDataBuffer* dataBuffer) {
  return ContentsOf(__func__, dataBuffer).data;
}

uint32_t aclGetDataBufferSize(const aclDataBuffer* dataBuffer) {
  return ContentsOf(__func__, dataBuffer).bytes;
}

size_t aclGetDataBufferSizeV2(const aclDataBuffer* dataBuffer) {
  return ContentsOf(__func__, dataBuffer).bytes;
}
