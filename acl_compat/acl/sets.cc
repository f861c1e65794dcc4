// Sets of memory.
#include "acl_compat/acl/models/recording.h"
#include "acl_compat/acl/operands.h"
#include "acl_compat/acl/streams.h"
#include "runtime/stream/transfer.h"

namespace foothill::acl {
namespace {

using memory::Location;
using stream::Fill;

Fill ByteFill(void* pointer, size_t room, int32_t value, size_t count) {
  NonNull(pointer, "devPtr");
  if (room < count) {
    Refuse(ACL_ERROR_RT_PARAM_INVALID, "maxCount is %d, less than count, %d", room, count);
  }
  return {pointer, count, static_cast<uint8_t>(value) * uint32_t{0x01010101}};
}

// Returns whether the memory is the host's.
bool CheckWordFill(void* pointer, size_t room, size_t words) {
  if (words > room / sizeof(uint32_t)) {
    Refuse(ACL_ERROR_INVALID_PARAM, "%d words do not fit in memSize, %d bytes", words, room);
  }
  const auto block = InspectOperand("ptr", pointer, words * sizeof(uint32_t));
  if (!block || reinterpret_cast<uintptr_t>(pointer) % sizeof(uint32_t) != 0) {
    Refuse(ACL_ERROR_INVALID_PARAM, "%p is not ACL memory aligned to 4 bytes", pointer);
  }
  return block->location == Location::kHost;
}

}  // namespace
}  // namespace foothill::acl

using namespace foothill;
using namespace foothill::acl;

aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count) {
  return Call(__func__, [&] {
    if (count == 0) return;
    const Fill fill = ByteFill(devPtr, maxCount, value, count);
    CurrentContext();
    CheckCaptureModes();
    InspectOperand("devPtr", devPtr, count);
    Perform(fill, CurrentCall());
  });
}

aclError aclrtMemsetAsync(void* devPtr, size_t maxCount, int32_t value, size_t count,
                          aclrtStream stream) {
  return Call(__func__, [&] {
    if (count == 0) return;
    const Fill fill = ByteFill(devPtr, maxCount, value, count);
    const std::shared_ptr<Stream> target = OwnStream(stream);
    if (!InspectOperand("devPtr", devPtr, count)) {
      Refuse(ACL_ERROR_RT_PARAM_INVALID, "a stream cannot set %p, which is pageable", devPtr);
    }
    Submit(*target, MakeTransfer(fill, CurrentCall()));
  });
}

aclError aclrtMemsetD32(void* ptr, size_t memSize, uint32_t value, size_t N) {
  return Call(__func__, [&] {
    if (N == 0) return;
    CheckWordFill(ptr, memSize, N);
    CurrentContext();
    CheckCaptureModes();
    Perform(Fill{ptr, N * sizeof(value), value}, CurrentCall());
  });
}

aclError aclrtMemsetD32Async(void* ptr, size_t memSize, uint32_t value, size_t N,
                             aclrtStream stream) {
  return Call(__func__, [&] {
    if (N == 0) return;
    const bool on_host = CheckWordFill(ptr, memSize, N);
    const std::shared_ptr<Stream> target = OwnStream(stream);
    const Fill fill{ptr, N * sizeof(value), value};
    if (on_host) return Perform(fill, CurrentCall());
    Submit(*target, MakeTransfer(fill, CurrentCall()));
  });
}
