#include "tests/support/kernel_test.h"

#include <algorithm>
#include <atomic>
#include <stdexcept>

#include "acl/acl.h"
#include "foothill/launch.h"

namespace foothill::testing {
namespace {

std::atomic<int> blamed_line = 0;

void UseDevice() {
  aclrtContext context = nullptr;
  if (aclrtGetCurrentContext(&context) != ACL_SUCCESS && aclrtSetDevice(0) != ACL_SUCCESS) {
    throw std::runtime_error("cannot set device 0");
  }
}

std::string TakeMessage() {
  const char* message = aclGetRecentErrMsg();
  return message != nullptr ? message : "";
}

void TestKernel(const std::function<void()>* body) { (*body)(); }

}  // namespace

std::shared_ptr<void> AllocateOnDevice(size_t bytes) {
  UseDevice();
  void* memory = nullptr;
  if (aclrtMalloc(&memory, std::max<size_t>(bytes, 1), ACL_MEM_MALLOC_HUGE_FIRST) != ACL_SUCCESS) {
    throw std::runtime_error(TakeMessage());
  }
  return {memory, aclrtFree};
}

KernelResult RunKernel(const std::function<void()>& body, uint32_t blocks, BlockCores cores,
                       abi::Arch arch) {
  UseDevice();
  TakeMessage();
  ::testing::internal::CaptureStderr();
  int error = Launch(TestKernel, {blocks, nullptr, cores, 0, arch}, &body);
  if (error == ACL_SUCCESS) error = aclrtSynchronizeStream(nullptr);
  return {error, TakeMessage(), ::testing::internal::GetCapturedStderr()};
}

::testing::AssertionResult IsClean(const KernelResult& result) {
  if (result.error == ACL_SUCCESS && result.printed.empty()) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "error " << result.error << ": " << result.message << "\n"
                                       << result.printed;
}

::testing::AssertionResult IsFault(const KernelResult& result, const std::string& kind,
                                   std::initializer_list<std::string> parts) {
  const auto holds = [&](const std::string& part) {
    return result.message.find(part) != std::string::npos;
  };
  if (result.error != ACL_SUCCESS && holds(kind + ": ") &&
      std::all_of(parts.begin(), parts.end(), holds)) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << "error " << result.error << ": " << result.message;
}

void Blame(int line) { blamed_line = line; }

std::string BlamedLine() { return ":" + std::to_string(blamed_line) + ")"; }

::testing::AssertionResult IsHazard(const KernelResult& result, const std::string& kind,
                                    std::initializer_list<std::string> parts) {
  const std::string& printed = result.printed;
  const std::string start = "foothill: warning: " + kind + ": ";
  const std::string line = ":" + std::to_string(blamed_line) + " ";
  for (size_t at = printed.find(start); at != std::string::npos; at = printed.find(start, at + 1)) {
    const std::string finding = printed.substr(at, printed.find("\nfoothill: ", at) - at);
    const auto holds = [&](const std::string& part) {
      return finding.find(part) != std::string::npos;
    };
    if (holds(line) && std::all_of(parts.begin(), parts.end(), holds)) {
      return ::testing::AssertionSuccess();
    }
  }
  return ::testing::AssertionFailure() << "line " << blamed_line << " is not blamed so in:\n"
                                       << printed;
}

}  // namespace foothill::testing
