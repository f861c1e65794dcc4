// The hazard `pending-copy`. A copy is pending from the call that queues it until the host has
// learnt that it is over, however soon it ran. The host's stores are not seen, so its buffer is
// compared with a digest. All of this is thread-safe.
#pragma once

#include <memory>
#include <string>

#include "runtime/abi/launch.h"
#include "runtime/memory/footprint.h"

namespace foothill::check {

// Pinned host memory. What the host has only registered may be unmapped at any time.
bool IsWatchable(const Footprint& bytes);

// Watches the host's side of a copy for as long as it lives.
class PendingCopy {
 public:
  // Null unless `bytes` are watchable, and hazards are looked for.
  static std::shared_ptr<PendingCopy> Watch(const char* call, const Footprint& bytes,
                                            bool is_source);

  struct Buffer;
  explicit PendingCopy(std::shared_ptr<Buffer> buffer) : buffer_(std::move(buffer)) {}

  // The host has learnt that the copy is over. Returns a finding on its buffer in one line, if
  // there was one and it was not suppressed.
  std::string End();

 private:
  std::shared_ptr<Buffer> buffer_;  // Shared by all the pending copies of the same bytes.
};

// While this lives, changes to the bytes are a stream's and not the host's.
class StreamWrite {
 public:
  explicit StreamWrite(const Footprint& bytes);
  // For a callback, which may write anywhere.
  StreamWrite();
  ~StreamWrite();
  StreamWrite(const StreamWrite&) = delete;
  StreamWrite& operator=(const StreamWrite&) = delete;

  const Footprint bytes;
};

// A kernel may write the host buffers that it is given, so these are no longer watched.
void ExcuseArguments(const abi::LaunchRequest& request);

// Before the host frees a pinned allocation. Returns whether a copy of it was pending.
bool NoteHostFree(const char* call, const void* allocation);

}  // namespace foothill::check
