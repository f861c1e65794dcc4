// Messages between the cores of a block, for libraries in which one core serves the others. On the
// device they are queues in global memory that the receiver polls; here it parks.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runtime/core/core.h"

namespace foothill {

// What a core that waits for a message is parked on.
inline constexpr uint32_t kMailFlag = abi::kCrossCoreFlagIds;

struct Letter {
  uint32_t channel;
  uintptr_t stamp;  // The word that its sender released.
  CallSite site;
  std::vector<std::byte> contents;
};

// The Peers of every launch.
class PostOffice : public Peers {
 public:
  // Also raises the receiver's kMailFlag.
  virtual void Post(const CoreId& sender, abi::CoreKind kind, uint32_t sub_block,
                    Letter letter) = 0;
  // The core's oldest letter on any of the channels, of which the mask has a bit each.
  virtual std::optional<Letter> Collect(const CoreId& core, uint32_t channels) = 0;

 protected:
  ~PostOffice() = default;
};

// Sends a message to a core of the other kind in the caller's block. What `pipe` has been issued,
// and all that the scalar pipe has done or waited for, comes before the receiver's later work.
void SendMessage(const char* call, abi::Pipe pipe, uint32_t sub_block, uint32_t channel,
                 std::span<const std::byte> contents = {});

// Parks the core until it has a message on one of the channels, and returns its channel. A receiver
// that takes `contents` acts for the sender: its findings name the sender's call until it next
// receives.
uint32_t ReceiveMessage(const char* call, uint32_t channels, std::span<std::byte> contents = {});

// Ends that at once.
void StopActingForSender(const char* call);

}  // namespace foothill
