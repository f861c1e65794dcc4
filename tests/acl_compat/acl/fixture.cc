#include "tests/acl_compat/acl/fixture.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <thread>

#include "runtime/abi/core.h"

namespace foothill::test {

testing::AssertionResult Refused(aclError actual, aclError expected, const char* text) {
  const char* recent = actual == ACL_SUCCESS ? nullptr : aclGetRecentErrMsg();
  std::string message = recent != nullptr ? recent : "";
  message = message.substr(0, message.find('\n'));
  if (actual == expected && message.find(text) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "expected " << expected << " \"" << text << "\", got "
                                     << actual << " \"" << message << '"';
}

aclError LaunchDigit(aclrtStream stream, uint64_t* trace, int digit) {
  return Launch(stream, [=] { *trace = *trace * 10 + digit; });
}

aclError LaunchFault(aclrtStream stream, Cores cores) {
  return Launch(
      stream, [] { abi::Fail("Test", abi::Fault::kBadArgument, "on purpose"); }, 1, cores);
}

void StartPolling(aclrtStream stream, const std::atomic<bool>* flag) {
  std::atomic<bool> started = false;
  EXPECT_OK(Launch(stream, [flag, started = &started] {
    *started = true;
    while (!*flag) abi::Yield();
  }));
  while (!started) std::this_thread::yield();
}

bool IsIdle(aclrtStream stream) {
  aclrtStreamStatus status = ACL_STREAM_STATUS_RESERVED;
  EXPECT_OK(aclrtStreamQuery(stream, &status));
  return status == ACL_STREAM_STATUS_COMPLETE;
}

void OnNewThread(const std::function<void()>& body) { std::thread(body).join(); }

void InFreshProcess(const std::function<void()>& body) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto run = [&] {
    body();
    const testing::TestResult& result =
        *testing::UnitTest::GetInstance()->current_test_info()->result();
    for (int i = 0; i < result.total_part_count(); ++i) {
      const testing::TestPartResult& part = result.GetTestPartResult(i);
      std::fprintf(stderr, "line %d: %s\n", part.line_number(), part.message());
    }
    std::exit(result.Failed() ? EXIT_FAILURE : EXIT_SUCCESS);
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(EXIT_SUCCESS), "");
}

int64_t ProcessStatus(const std::string& field) {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(field + ':')) return std::stoll(line.substr(field.size() + 1));
  }
  ADD_FAILURE() << "/proc/self/status has no " << field;
  return 0;
}

Gate::Gate(aclrtStream stream) {
  EXPECT_OK(aclrtGetCurrentContext(&context_));
  EXPECT_OK(aclrtCreateStream(&opener_));
  EXPECT_OK(aclrtCreateNotify(&notify_, ACL_NOTIFY_DEFAULT));
  EXPECT_OK(aclrtWaitAndResetNotify(notify_, stream, 0));
}

Gate::~Gate() {
  Open();
  EXPECT_OK(aclrtDestroyNotify(notify_));
}

void Gate::Open() {
  OnNewThread([this] {
    // The test may have stopped or destroyed the context, and the gate with it.
    if (aclrtSetCurrentContext(context_) == ACL_SUCCESS) aclrtRecordNotify(notify_, opener_);
  });
}

AclTest::AclTest() {
  EXPECT_OK(aclrtSetDevice(0));
  stream_ = NewStream();
  other_ = NewStream();
  trace_ = OnDevice();
}

AclTest::~AclTest() {
  for (const int device : {0, 1}) {
    EXPECT_OK(aclrtDeviceTaskAbort(device, 0));
    aclrtResetDeviceForce(device);
  }
  for (const auto& [pointer, on_device] : allocations_) {
    EXPECT_OK(on_device ? aclrtFree(pointer) : aclrtFreeHost(pointer));
  }
  aclrtGetLastError(ACL_RT_THREAD_LEVEL);
  aclGetRecentErrMsg();
}

aclrtStream AclTest::NewStream() {
  aclrtStream stream = nullptr;
  EXPECT_OK(aclrtCreateStream(&stream));
  return stream;
}

void* AclTest::Allocate(size_t bytes, bool on_device) {
  void* pointer = nullptr;
  EXPECT_OK(on_device ? aclrtMalloc(&pointer, bytes, ACL_MEM_MALLOC_HUGE_FIRST)
                      : aclrtMallocHost(&pointer, bytes));
  allocations_.emplace_back(pointer, on_device);
  return std::memset(pointer, 0, bytes);
}

}  // namespace foothill::test
