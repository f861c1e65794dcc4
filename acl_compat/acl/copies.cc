// Copies: plain, two-dimensional and batched.
#include <vector>

#include "acl_compat/acl/models/recording.h"
#include "acl_compat/acl/operands.h"
#include "acl_compat/acl/streams.h"
#include "runtime/base/locks.h"
#include "runtime/stream/transfer.h"

namespace foothill::acl {
namespace {

using memory::Location;
using stream::Copy;

constexpr int64_t kMostRowBytes = 5'000'000;
constexpr int64_t kMostRows = 5 * int64_t{1024} * 1024;

// The two sides of a copy, as their addresses show them.
struct Route {
  bool to_host;
  bool from_host;
  bool pageable;
};

Route Inspect(const Copy& copy) {
  const auto to = InspectOperand("dst", copy.to, Extent(copy, copy.to_pitch));
  const auto from = InspectOperand("src", copy.from, Extent(copy, copy.from_pitch));
  if (to && from && to->location == Location::kDevice && from->location == Location::kDevice &&
      to->device != from->device) {
    const auto lock = Hold(Lock::kInterface);
    if (!DeviceAt(to->device).peers[from->device] && !DeviceAt(from->device).peers[to->device]) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID,
             "a copy from device %d to device %d needs aclrtDeviceEnablePeerAccess", from->device,
             to->device);
    }
  }
  return {!to || to->location == Location::kHost, !from || from->location == Location::kHost,
          !to || !from};
}

void CheckFits(const char* name, size_t room, size_t count, aclError code) {
  if (room < count) Refuse(code, "%s is %d, less than the %d bytes to write", name, room, count);
}

void CheckArguments(const Copy& copy, size_t room, aclrtMemcpyKind kind) {
  CheckRange("kind", kind, ACL_MEMCPY_HOST_TO_HOST, ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE,
             ACL_ERROR_INVALID_PARAM);
  NonNull(copy.to, "dst");
  NonNull(copy.from, "src");
  CheckFits("destMax", room, copy.width, ACL_ERROR_RT_PARAM_INVALID);
}

void CheckArguments2d(const Copy& copy, aclrtMemcpyKind kind) {
  CheckRange("kind", kind, ACL_MEMCPY_HOST_TO_DEVICE, ACL_MEMCPY_DEFAULT, ACL_ERROR_INVALID_PARAM);
  NonNull(copy.to, "dst");
  NonNull(copy.from, "src");
  if (copy.width > copy.to_pitch || copy.width > copy.from_pitch) {
    Refuse(ACL_ERROR_INVALID_PARAM, "width is %d, more than dpitch (%d) or spitch (%d)", copy.width,
           copy.to_pitch, copy.from_pitch);
  }
  CheckRange("width", copy.width, 1, kMostRowBytes);
  CheckRange("height", copy.rows, 1, kMostRows);
}

// The device cannot reach pageable memory, so the host waits for the stream and copies by itself.
void CopyInOrder(const Copy& copy, const Route& route, Stream& stream) {
  if (route.pageable) {
    if (IsCapturing(stream)) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "a capture cannot hold a copy of pageable memory; pin it");
    }
    SynchronizeStream(stream);
    Perform(copy, CurrentCall());
  } else if (stream.diverts) {
    Submit(stream, MakeTransfer(copy, CurrentCall()));
  } else {
    Submit(stream, MakePendingTransfer(copy, route.from_host, CurrentCall()));
  }
}

void CopyAsync(const Copy& copy, aclrtMemcpyKind kind, aclrtStream handle) {
  const std::shared_ptr<Stream> stream = OwnStream(handle);
  const Route route = Inspect(copy);
  if (route.to_host && route.from_host) {
    Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "a stream cannot copy from host to host");
  }
  if (kind == ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE && route.from_host && route.pageable) {
    // The source is staged at once, so the call need not wait for the stream.
    const std::shared_ptr<void> staged(memory::Allocate(copy.width, 0, Location::kHost, 0),
                                       [](void* block) { memory::Free(block, Location::kHost); });
    if (staged == nullptr) Refuse(ACL_ERROR_RT_MEMORY_ALLOCATION, "the source cannot be staged");
    Perform(Copy{staged.get(), copy.from, copy.width});
    const stream::TaskPtr task =
        MakeTransfer(Copy{copy.to, staged.get(), copy.width}, CurrentCall());
    Submit(*stream,
           stream::MakeTask([staged, task](stream::Execution& run) { return task->Run(run); }));
    return;
  }
  const aclrtMemcpyKind natural =
      route.to_host ? ACL_MEMCPY_DEVICE_TO_HOST : ACL_MEMCPY_HOST_TO_DEVICE;
  if (route.pageable && kind != natural && kind != ACL_MEMCPY_DEVICE_TO_DEVICE &&
      kind != ACL_MEMCPY_DEFAULT) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "kind is %d, but the copy goes from %s", kind,
           route.to_host ? "the device to pageable memory" : "pageable memory to the device");
  }
  CopyInOrder(copy, route, *stream);
}

void CopyBytesAsync(const Copy& copy, size_t room, aclrtMemcpyKind kind, aclrtStream stream) {
  if (copy.width == 0) return;
  CheckArguments(copy, room, kind);
  if (kind == ACL_MEMCPY_HOST_TO_HOST) {
    Refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "a stream cannot copy from host to host");
  }
  CopyAsync(copy, kind, stream);
}

struct Batch {
  void** dsts;
  size_t* dest_maxs;
  void** srcs;
  size_t* sizes;
  size_t count;
  aclrtMemcpyBatchAttr* attrs;
  size_t* attr_starts;
  size_t attr_count;
};

void CheckAttributes(const Batch& batch) {
  NonNull(batch.dsts, "dsts");
  NonNull(batch.dest_maxs, "destMaxs");
  NonNull(batch.srcs, "srcs");
  NonNull(batch.sizes, "sizes");
  NonNull(batch.attrs, "attrs");
  NonNull(batch.attr_starts, "attrsIndexes");
  CheckRange("numBatches", batch.count, 1, INT64_MAX, ACL_ERROR_INVALID_PARAM);
  CheckRange("numAttrs", batch.attr_count, 1, batch.count);
  for (size_t i = 0; i < batch.attr_count; ++i) {
    CheckRange("an entry of attrsIndexes", batch.attr_starts[i],
               i == 0 ? 0 : batch.attr_starts[i - 1] + 1, i == 0 ? 0 : batch.count - 1);
    for (const uint8_t reserved : batch.attrs[i].rsv) {
      CheckRange("a reserved byte of attrs", reserved, 0, 0, ACL_ERROR_INVALID_PARAM);
    }
  }
}

// Checks every copy before it makes any. `stream` is null for a synchronous batch.
void CopyBatch(const Batch& batch, size_t* fail_index, const aclrtStream* stream) {
  size_t unused = 0;
  size_t& index = fail_index != nullptr ? *fail_index : unused;
  index = SIZE_MAX;
  CheckAttributes(batch);
  if (stream == nullptr) CheckCaptureModes();
  const std::shared_ptr<Stream> target = OwnStream(stream != nullptr ? *stream : nullptr);
  std::vector<std::pair<Copy, Route>> copies;
  for (size_t i = 0, attr = 0; i < batch.count; ++i) {
    index = i;
    if (attr + 1 < batch.attr_count && batch.attr_starts[attr + 1] == i) ++attr;
    const Copy copy{batch.dsts[i], batch.srcs[i], batch.sizes[i]};
    CheckFits("an entry of destMaxs", batch.dest_maxs[i], copy.width, ACL_ERROR_INVALID_PARAM);
    if (copy.width == 0) continue;
    const Route route = Inspect(copy);
    if (route.to_host == route.from_host ||
        (!copies.empty() && route.to_host != copies.front().second.to_host)) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID,
             "copy %d: a batch goes all from host to device, or all from device to host", i);
    }
    if (route.to_host == (batch.attrs[attr].dstLoc.type == ACL_MEM_LOCATION_TYPE_DEVICE) ||
        route.from_host == (batch.attrs[attr].srcLoc.type == ACL_MEM_LOCATION_TYPE_DEVICE)) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "copy %d: the addresses are not where attrs[%d] says", i,
             attr);
    }
    copies.emplace_back(copy, route);
  }
  index = SIZE_MAX;
  for (const auto& [copy, route] : copies) {
    stream != nullptr ? CopyInOrder(copy, route, *target) : Perform(copy, CurrentCall());
  }
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count,
                     aclrtMemcpyKind kind) {
  return Call(__func__, [&] {
    if (count == 0) return;
    const Copy copy{dst, src, count};
    CheckArguments(copy, destMax, kind);
    CurrentContext();
    CheckCaptureModes();
    Inspect(copy);
    Perform(copy, CurrentCall());
  });
}

aclError aclrtMemcpyAsync(void* dst, size_t destMax, const void* src, size_t count,
                          aclrtMemcpyKind kind, aclrtStream stream) {
  return Call(__func__, [&] { CopyBytesAsync({dst, src, count}, destMax, kind, stream); });
}

aclError aclrtMemcpyAsyncWithCondition(void* dst, size_t destMax, const void* src, size_t count,
                                       aclrtMemcpyKind kind, aclrtStream stream) {
  return Call(__func__, [&] { CopyBytesAsync({dst, src, count}, destMax, kind, stream); });
}

aclError aclrtMemcpy2d(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                       size_t height, aclrtMemcpyKind kind) {
  return Call(__func__, [&] {
    if (width == 0 || height == 0) return;
    const Copy copy{dst, src, width, height, dpitch, spitch};
    CheckArguments2d(copy, kind);
    CurrentContext();
    CheckCaptureModes();
    if (const Route route = Inspect(copy); route.to_host == route.from_host) {
      Refuse(kind == ACL_MEMCPY_DEVICE_TO_DEVICE ? ACL_ERROR_RT_FEATURE_NOT_SUPPORT
                                                 : ACL_ERROR_RT_PARAM_INVALID,
             "this call copies only between the host and a device");
    }
    Perform(copy, CurrentCall());
  });
}

aclError aclrtMemcpy2dAsync(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                            size_t height, aclrtMemcpyKind kind, aclrtStream stream) {
  return Call(__func__, [&] {
    if (width == 0 || height == 0) return;
    const Copy copy{dst, src, width, height, dpitch, spitch};
    CheckArguments2d(copy, kind);
    CopyAsync(copy, kind, stream);
  });
}

aclError aclrtMemcpyBatch(void** dsts, size_t* destMaxs, void** srcs, size_t* sizes,
                          size_t numBatches, aclrtMemcpyBatchAttr* attrs, size_t* attrsIndexes,
                          size_t numAttrs, size_t* failIndex) {
  const Batch batch{dsts, destMaxs, srcs, sizes, numBatches, attrs, attrsIndexes, numAttrs};
  return Call(__func__, [&] { CopyBatch(batch, failIndex, nullptr); });
}

aclError aclrtMemcpyBatchV2(void** dsts, size_t* destMaxs, void** srcs, size_t* sizes,
                            size_t numBatches, aclrtMemcpyBatchAttr* attrs, size_t* attrsIndexes,
                            size_t numAttrs) {
  const Batch batch{dsts, destMaxs, srcs, sizes, numBatches, attrs, attrsIndexes, numAttrs};
  return Call(__func__, [&] { CopyBatch(batch, nullptr, nullptr); });
}

aclError aclrtMemcpyBatchAsync(void** dsts, size_t* destMaxs, void** srcs, size_t* sizes,
                               size_t numBatches, aclrtMemcpyBatchAttr* attrs, size_t* attrsIndexes,
                               size_t numAttrs, size_t* failIndex, aclrtStream stream) {
  const Batch batch{dsts, destMaxs, srcs, sizes, numBatches, attrs, attrsIndexes, numAttrs};
  return Call(__func__, [&] { CopyBatch(batch, failIndex, &stream); });
}

aclError aclrtMemcpyBatchAsyncV2(void** dsts, size_t* destMaxs, void** srcs, size_t* sizes,
                                 size_t numBatches, aclrtMemcpyBatchAttr* attrs,
                                 size_t* attrsIndexes, size_t numAttrs, aclrtStream stream) {
  const Batch batch{dsts, destMaxs, srcs, sizes, numBatches, attrs, attrsIndexes, numAttrs};
  return Call(__func__, [&] { CopyBatch(batch, nullptr, &stream); });
}
