// What every benchmark of Foothill needs: a stream and device memory.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>

#include "acl/acl.h"

namespace foothill::bench {

// A benchmark of calls that fail would look fast.
inline void Check(aclError error) {
  if (error == ACL_SUCCESS) return;
  const char* message = aclGetRecentErrMsg();
  std::fprintf(stderr, "error %d: %s\n", error, message != nullptr ? message : "");
  std::abort();
}

// The stream of device 0 that benchmarks share.
inline aclrtStream Stream() {
  static const auto stream = [] {
    aclrtStream created = nullptr;
    Check(aclrtSetDevice(0));
    Check(aclrtCreateStream(&created));
    return created;
  }();
  return stream;
}

// How many times their usual work the benchmarks of whole kernels do.
inline uint32_t Scale() {
  static const char* const scale = std::getenv("BENCH_SCALE");
  return scale != nullptr ? std::max(1, std::atoi(scale)) : 1;
}

inline void Synchronize() { Check(aclrtSynchronizeStream(Stream())); }

template <class T>
class DeviceArray {
 public:
  explicit DeviceArray(size_t size, T value = {}) {
    Stream();
    Check(
        aclrtMalloc(reinterpret_cast<void**>(&data_), size * sizeof(T), ACL_MEM_MALLOC_HUGE_FIRST));
    // Tells the checker that it is written, as a copy from the host would.
    Check(aclrtMemset(data_, size * sizeof(T), 0, size * sizeof(T)));
    std::fill_n(data_, size, value);
  }
  ~DeviceArray() { aclrtFree(data_); }
  DeviceArray(const DeviceArray&) = delete;
  DeviceArray& operator=(const DeviceArray&) = delete;

  T* data() const { return data_; }
  T& operator[](size_t index) const { return data_[index]; }

 private:
  T* data_ = nullptr;
};

// The most that this process has had resident.
inline double PeakMebibytes() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  double kibibytes = 0;
  status >> kibibytes;
  return kibibytes / 1024;
}

}  // namespace foothill::bench
