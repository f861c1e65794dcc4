// Runs a lambda as a kernel, with no driver, and judges how it ended.
#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

#include "foothill/cce/kernel_type.h"
#include "foothill/cce/target.h"

namespace foothill::testing {

// A device allocation. The host may use it directly while no kernel runs.
std::shared_ptr<void> AllocateOnDevice(size_t bytes);

template <class T>
class DeviceArray {
 public:
  // Holds poison, as any fresh allocation does.
  explicit DeviceArray(size_t size) : size_(size), memory_(AllocateOnDevice(size * sizeof(T))) {}
  explicit DeviceArray(const std::vector<T>& values) : DeviceArray(values.size()) {
    if (size_ > 0) std::memcpy(memory_.get(), values.data(), size_ * sizeof(T));
  }

  T* data() const { return static_cast<T*>(memory_.get()); }
  size_t size() const { return size_; }
  T& operator[](size_t index) const { return data()[index]; }
  std::vector<T> ToVector() const { return {data(), data() + size_}; }

 private:
  size_t size_;
  std::shared_ptr<void> memory_;
};

struct KernelResult {
  int error;            // What the synchronize returned.
  std::string message;  // aclGetRecentErrMsg: the fault in one line, with its file and line.
  std::string printed;  // All that went to stderr. A location's finding is printed only once.
};

// Launches `body` on the default stream of device 0 and waits for it. For dav-3510, build the
// test with __NPU_ARCH__=3510 or pass `arch`.
KernelResult RunKernel(const std::function<void()>& body, uint32_t blocks = 1,
                       BlockCores cores = kVectorKernel, abi::Arch arch = cce::kTargetArch);

// No fault, and nothing printed.
::testing::AssertionResult IsClean(const KernelResult& result);

// A fault of this kind, such as "misaligned", whose message holds each of `parts`.
::testing::AssertionResult IsFault(const KernelResult& result, const std::string& kind,
                                   std::initializer_list<std::string> parts = {});

// Wraps the expression, on one line, that a finding should blame.
#define FOOTHILL_BLAMED(...) (::foothill::testing::Blame(__LINE__), __VA_ARGS__)
void Blame(int line);
// How a fault's message ends if it names that line.
std::string BlamedLine();

// A hazard of this kind was printed, which names the line last blamed and holds each of `parts`.
::testing::AssertionResult IsHazard(const KernelResult& result, const std::string& kind,
                                    std::initializer_list<std::string> parts = {});

}  // namespace foothill::testing
