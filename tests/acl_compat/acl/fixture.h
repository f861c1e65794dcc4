// What the tests of ACL share. Codes are written as numbers, as programs print and compare them.
#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "acl/acl.h"
#include "foothill/cce/submit.h"

// Expects the code, and a message from aclGetRecentErrMsg that contains `text`.
#define EXPECT_REFUSED(call, code, text) EXPECT_TRUE(::foothill::test::Refused(call, code, text))
#define EXPECT_OK(call) EXPECT_REFUSED(call, 0, "")

// Defined only in a program that is built with the sanitizer.
extern "C" [[gnu::weak]] void __tsan_acquire(void*);
extern "C" [[gnu::weak]] void __asan_describe_address(void*);

namespace foothill::test {

inline const bool kThreadSanitizer = __tsan_acquire != nullptr;
inline const bool kSanitizer = kThreadSanitizer || __asan_describe_address != nullptr;

testing::AssertionResult Refused(aclError actual, aclError expected, const char* text);

enum class Cores { kVector, kCube, kMix };

// `body` is a lambda whose captures are the kernel's arguments.
template <class Body>
abi::LaunchRequest Request(const Body& body, uint32_t blocks = 1, Cores cores = Cores::kVector) {
  abi::LaunchRequest request;
  request.kernel.name = "test_kernel";
  request.kernel.cube_cores = cores != Cores::kVector;
  request.kernel.vector_cores = cores != Cores::kCube;
  request.kernel.cube_entry = [](const void* arguments) {
    (*static_cast<const Body*>(arguments))();
  };
  request.kernel.vector_entry = request.kernel.cube_entry;
  request.blocks = blocks;
  request.arguments = &body;
  request.argument_bytes = sizeof(body);
  return request;
}

template <class Body>
aclError Launch(aclrtStream stream, const Body& body, uint32_t blocks = 1,
                Cores cores = Cores::kVector) {
  return cce::Submit(Request(body, blocks, cores), stream);
}

// The kernel appends a decimal digit to *trace, which so shows what ran and in which order.
aclError LaunchDigit(aclrtStream stream, uint64_t* trace, int digit);
aclError LaunchFault(aclrtStream stream, Cores cores = Cores::kVector);

// Starts a kernel that polls *flag until it is set, and returns once the kernel is running.
void StartPolling(aclrtStream stream, const std::atomic<bool>* flag);

bool IsIdle(aclrtStream stream);
void OnNewThread(const std::function<void()>& body);

// Runs `body` in a new process, for what a process can do only once. Failed expectations count.
void InFreshProcess(const std::function<void()>& body);

// A number from /proc/self/status, such as "Threads" or "VmRSS" (KiB).
int64_t ProcessStatus(const std::string& field);

// Holds a stream back, without a running kernel, until it is opened or destroyed.
class Gate {
 public:
  explicit Gate(aclrtStream stream);
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;
  ~Gate();

  // From any thread.
  void Open();

 private:
  aclrtContext context_ = nullptr;
  aclrtStream opener_ = nullptr;
  aclrtNotify notify_ = nullptr;
};

// Sets device 0 for the test, and afterwards releases what the test made.
class AclTest : public testing::Test {
 protected:
  AclTest();
  ~AclTest() override;

  static aclrtStream NewStream();

  // Zeroed. Tests read device memory directly, which only Foothill allows.
  template <class T = uint64_t>
  T* OnDevice(size_t count = 1) {
    return static_cast<T*>(Allocate(count * sizeof(T), /*on_device=*/true));
  }
  template <class T = uint64_t>
  T* Pinned(size_t count = 1) {
    return static_cast<T*>(Allocate(count * sizeof(T), /*on_device=*/false));
  }

  aclrtStream stream_;
  aclrtStream other_;
  uint64_t* trace_;

 private:
  void* Allocate(size_t bytes, bool on_device);

  std::vector<std::pair<void*, bool>> allocations_;
};

}  // namespace foothill::test
