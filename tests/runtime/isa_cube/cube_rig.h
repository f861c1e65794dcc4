// Gets bytes into and out of a cube core's buffers, for tests of single instructions.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "runtime/abi/cube.h"
#include "runtime/abi/registers.h"
#include "tests/support/kernel_test.h"
#include "tests/support/simd_targets.h"

namespace foothill::testing {

using abi::Space;
using abi::Type;
using Bytes = std::vector<uint8_t>;

inline constexpr const char* kCall = "Test";
inline constexpr uint8_t kPoison = 0xFF;

constexpr uint32_t Ceil(uint32_t value, uint32_t unit) { return (value + unit - 1) / unit; }

class Random {
 public:
  uint32_t Between(uint32_t low, uint32_t high) { return low + engine_() % (high - low + 1); }
  uint32_t Word() { return engine_(); }
  bool Flip() { return engine_() % 2 != 0; }
  Bytes Data(size_t size);

 private:
  std::mt19937 engine_{2201};
};

// Elements of 4 to 32 bits, by index.
uint32_t GetBits(const Bytes& data, uint32_t bits, size_t index);
void SetBits(Bytes& data, uint32_t bits, size_t index, uint32_t value);

// Names the first byte that differs.
::testing::AssertionResult SameBytes(const Bytes& actual, const Bytes& expected);

// A cube kernel that starts and ends with copies. It is over by the time Run returns.
class CubeRig {
 public:
  // The data goes to the start of the buffer: L1, L0A, L0B, the bias table or the fixpipe buffer.
  void Preload(Space space, Bytes data);

  // Returns the first `bytes` of L1, L0A, L0B or L0C as `body` leaves them.
  Bytes Run(const std::function<void()>& body, Space space = Space::kL1, size_t bytes = 0);

 private:
  std::vector<std::pair<Space, DeviceArray<uint8_t>>> preloads_;
};

inline KernelResult RunOnCube(const std::function<void()>& body) {
  return RunKernel(body, 1, kCubeKernel);
}

template <class T>
abi::Address AddressOf(const DeviceArray<T>& array, size_t offset = 0) {
  return {Space::kGlobal, reinterpret_cast<uint64_t>(array.data()) + offset};
}

// Waits for every pipe.
void Drain();

// Operands at the start of their buffers, and nothing added.
abi::cube::MultiplyInstruction ProductOf(Type type, uint32_t m, uint32_t n, uint32_t k);

// From the start of L0C, unconverted, in plain rows.
abi::cube::StoreInstruction StoreOf(abi::Address dst, uint32_t rows, uint32_t columns);

}  // namespace foothill::testing
