#include "runtime/core/mail.h"

#include <cstring>

#include "runtime/core/enter.h"

namespace foothill {
namespace {

struct Correspondence {
  uint32_t sent;
  CallSite acting_for;
};

Correspondence& CorrespondenceOf(Core& core) {
  static constexpr char kKey = 0;
  return *static_cast<Correspondence*>(core.Local(&kKey, sizeof(Correspondence)));
}

// A name that is no address. Checkers keep a clock for each, so a sender uses a few in turn.
uintptr_t NextStamp(Core& core) {
  constexpr uint32_t kStamps = 64;
  return uintptr_t{1} << 63 |
         (uintptr_t{core.id().index} * kStamps + CorrespondenceOf(core).sent++ % kStamps);
}

PostOffice& OfficeOf(Core& core) { return static_cast<PostOffice&>(core.peers()); }

}  // namespace

void SendMessage(const char* call, abi::Pipe pipe, uint32_t sub_block, uint32_t channel,
                 std::span<const std::byte> contents) {
  Enter(call, [&](Core& core) {
    core.pipes().Order(pipe, abi::Pipe::kScalar);
    const uintptr_t stamp = NextStamp(core);
    core.Notify([&](Observer& observer) { observer.OnRelease(core, stamp); });
    const bool is_cube = core.id().kind == abi::CoreKind::kCube;
    OfficeOf(core).Post(core.id(), is_cube ? abi::CoreKind::kVector : abi::CoreKind::kCube,
                        sub_block,
                        {channel, stamp, core.CaptureSite(), {contents.begin(), contents.end()}});
  });
}

uint32_t ReceiveMessage(const char* call, uint32_t channels, std::span<std::byte> contents) {
  return Enter(call, [&](Core& core) {
    core.ActFor(nullptr);
    for (;; core.WaitForPeers(kMailFlag)) {
      const std::optional<Letter> letter = OfficeOf(core).Collect(core.id(), channels);
      if (!letter) continue;
      core.Notify([&](Observer& observer) { observer.OnAcquire(core, letter->stamp); });
      if (!contents.empty()) {
        std::memcpy(contents.data(), letter->contents.data(),
                    std::min(contents.size(), letter->contents.size()));
        core.ActFor(&(CorrespondenceOf(core).acting_for = letter->site));
      }
      return letter->channel;
    }
  });
}

void StopActingForSender(const char* call) {
  Enter(call, [](Core& core) { core.ActFor(nullptr); });
}

}  // namespace foothill
