// Holds calls to a scalar model. A test changes a copy of UB as the model says, runs the call on
// the same contents, and compares every byte, so that a stray write shows too.
#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <functional>
#include <limits>
#include <random>
#include <vector>

#include "kernel_operator.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {

// Where tests put their operands.
inline constexpr uint32_t kRegionBytes = 32 << 10;
inline constexpr uint32_t kDst = 0;
inline constexpr uint32_t kSrc0 = kRegionBytes;
inline constexpr uint32_t kSrc1 = 2 * kRegionBytes;
inline constexpr uint32_t kExtra = 3 * kRegionBytes;
inline constexpr uint32_t kUbBytes = 192 << 10;

template <class T>
inline constexpr uint32_t kLanes = 256 / sizeof(T);
template <class T>
inline constexpr uint32_t kPerBlock = 32 / sizeof(T);

template <class T>
AscendC::LocalTensor<T> At(uint32_t offset) {
  return AscendC::LocalTensor<T>(AscendC::TPosition::VECCALC, 0,
                                 kUbBytes / sizeof(T))[offset / sizeof(T)];
}

class Random {
 public:
  uint32_t Between(uint32_t least, uint32_t most) { return least + engine_() % (most - least + 1); }
  uint64_t Bits() { return engine_(); }

 private:
  std::mt19937_64 engine_{20251225};
};

class Ub {
 public:
  // Values of T that often tie and whose sums round, and if asked a few that are not finite.
  template <class T>
  static Ub Of(bool special = false) {
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    constexpr float kSpecial[] = {kInfinity, -kInfinity, std::numeric_limits<float>::quiet_NaN(),
                                  0};
    Random random;
    Ub ub;
    for (uint32_t at = 0; at < ub.bytes_.size(); at += sizeof(T)) {
      const uint32_t pick = random.Between(0, 999);
      const float value = special && pick < 8 ? kSpecial[pick % 4]
                                              : (static_cast<float>(pick % 200) - 99.5F) / 7.3F;
      ub.Set(at, static_cast<T>(value));
    }
    return ub;
  }

  static Ub OfNoise() {
    Random random;
    Ub ub;
    for (uint32_t at = 0; at < ub.bytes_.size(); at += 8) ub.Set(at, random.Bits());
    return ub;
  }

  template <class T>
  T Get(uint32_t offset, uint32_t index = 0) const {
    T value;
    std::memcpy(&value, &bytes_.at(offset + index * sizeof(T)), sizeof(T));
    return value;
  }
  template <class T>
  void Set(uint32_t offset, T value) {
    std::memcpy(&bytes_.at(offset), &value, sizeof(T));
  }

  bool Bit(uint32_t offset, uint32_t index) const {
    return (Get<uint8_t>(offset + index / 8) >> index % 8 & 1) != 0;
  }
  void SetBit(uint32_t offset, uint32_t index, bool value) {
    uint8_t& byte = bytes_.at(offset + index / 8);
    byte = (byte & ~(1 << index % 8)) | static_cast<int>(value) << index % 8;
  }

  // What `calls` make of these contents.
  Ub After(const std::function<void()>& calls) const {
    Ub after;
    EXPECT_TRUE(IsClean(RunKernel([&] {
      void* ub = abi::OnChipPointer(abi::Space::kUb, 0);
      std::memcpy(ub, bytes_.data(), bytes_.size());
      calls();
      AscendC::PipeBarrier<PIPE_ALL>();
      std::memcpy(after.bytes_.data(), ub, bytes_.size());
    })));
    return after;
  }

  // Gives up the bytes of a work tensor, whose contents are nobody's concern.
  Ub& Clear(uint32_t region) {
    std::memset(&bytes_[region], 0, kRegionBytes);
    return *this;
  }

  ::testing::AssertionResult Is(const Ub& expected) const {
    if (bytes_ == expected.bytes_) return ::testing::AssertionSuccess();
    size_t at = 0;
    while (bytes_[at] == expected.bytes_[at]) ++at;
    return ::testing::AssertionFailure()
           << "byte " << at << " of UB is " << +bytes_[at] << ", not " << +expected.bytes_[at];
  }

 private:
  std::vector<uint8_t> bytes_ = std::vector<uint8_t>(size_t{4} * kRegionBytes);
};

// A random operand that stays in its region for up to 40 repeats.
struct Strided {
  static Strided Source(Random& random, uint32_t start) {
    if (random.Between(0, 2) == 0) return {start, 1, 8};
    return {start, static_cast<uint8_t>(random.Between(0, 3)),
            static_cast<uint8_t>(random.Between(0, 24))};
  }
  // No two of its blocks are the same.
  static Strided Destination(Random& random) {
    const auto block = static_cast<uint8_t>(random.Between(1, 2));
    return {kDst, block, static_cast<uint8_t>(8 * block + random.Between(0, 1))};
  }

  template <class T>
  uint32_t Of(uint32_t repeat_index, uint32_t lane) const {
    return start + (repeat_index * repeat + lane / kPerBlock<T> * block) * 32 +
           lane % kPerBlock<T> * sizeof(T);
  }

  uint32_t start;
  uint8_t block;
  uint8_t repeat;
};

// A random mask: of leading lanes, of bits, or in counter mode.
class RandomMask {
 public:
  RandomMask(Random& random, uint32_t lanes, bool may_count = true)
      : lanes_(lanes),
        repeats_(random.Between(1, 40)),
        form_(random.Between(0, may_count ? 2 : 1)) {
    if (form_ == kLeading) {
      bits_[0] = random.Between(0, 1) == 0 ? lanes : random.Between(1, lanes);
    } else if (form_ == kCounter) {
      bits_[0] = repeats_ * lanes - random.Between(0, lanes - 1);
    } else {
      const bool sparse = random.Between(0, 1) == 0;
      for (uint64_t& word : bits_) {
        word = random.Bits() | 2;
        for (int i = 0; sparse && i < 3; ++i) word &= random.Bits() | 2;
      }
    }
  }

  uint32_t repeats() const { return repeats_; }

  bool Has(uint32_t repeat, uint32_t lane) const {
    if (form_ == kBits) return (bits_[lane / 64] >> lane % 64 & 1) != 0;
    return (form_ == kCounter ? repeat * lanes_ + lane : lane) < bits_[0];
  }

  void ForEachLane(const std::function<void(uint32_t, uint32_t)>& visit) const {
    for (uint32_t i = 0; i < repeats_ * lanes_; ++i) {
      if (Has(i / lanes_, i % lanes_)) visit(i / lanes_, i % lanes_);
    }
  }

  // In a kernel: sets the mode, and gives the argument.
  ascendc::Mask Apply() const {
    if (form_ == kCounter) AscendC::SetMaskCount();
    return form_ == kLeading ? ascendc::Mask(bits_[0]) : ascendc::Mask(bits_);
  }

 private:
  enum Form : uint32_t { kLeading, kBits, kCounter };

  uint32_t lanes_;
  uint32_t repeats_;
  uint32_t form_;
  uint64_t bits_[2] = {};
};

}  // namespace foothill::testing
