// Contexts: the streams of one device that synchronize and fail together.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "acl_compat/acl/devices.h"
#include "runtime/stream/task.h"

namespace foothill::stream {
class Group;
class HostQueue;
}  // namespace foothill::stream

namespace foothill::acl {

struct Stream;

// By aclSysParamOpt.
using SystemOptions = std::array<std::optional<int64_t>, 4>;

struct Context {
  Device& device;
  const aclrtContext handle;
  const std::shared_ptr<stream::Group> group;
  const std::shared_ptr<stream::HostQueue> host_functions;
  const aclrtStream default_stream = NewHandle();

  // Under Lock::kInterface.
  std::map<aclrtStream, std::shared_ptr<Stream>> streams = {};
  // Those that were given work since SynchronizeContext last waited for them.
  std::map<aclrtStream, std::shared_ptr<Stream>> unsettled = {};
  bool destroyed = false;
  SystemOptions options = {};
  void* overflow_flags = nullptr;
};

// The calling thread's. Refuses if it has none.
std::shared_ptr<Context> CurrentContext();

// Cheaper than a comparison with CurrentContext().
bool IsCurrent(const Context& context);

// Makes a thread without a context use that of `device`; null ends that.
void SetImplicitDevice(Device* device);

std::vector<std::shared_ptr<Stream>> StreamsOf(const Context& context);
std::vector<std::shared_ptr<Stream>> StreamsOf(const Device& device);

// Call it just before each submission.
void MarkUnsettled(Stream& stream);

// Waits for all of the context's streams, then refuses with the first failure.
void SynchronizeContext(Context& context,
                        stream::Clock::time_point deadline = stream::Clock::time_point::max());

}  // namespace foothill::acl
