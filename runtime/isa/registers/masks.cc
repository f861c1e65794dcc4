// Instructions that make and rearrange mask registers.
#include <algorithm>

#include "runtime/isa/registers/traffic.h"

namespace foothill {
namespace {

// Runs of `bits` ones, with as many zeros between them.
constexpr uint64_t Stripes(uint32_t bits) { return UINT64_MAX / ((uint64_t{1} << bits) + 1); }

constexpr uint64_t kStripes[] = {Stripes(1), Stripes(2),  Stripes(4),
                                 Stripes(8), Stripes(16), Stripes(32)};

// Follows each group of bits with a group of zeros.
uint64_t SpreadGroups(uint64_t word, uint32_t bits) {
  for (int level = 4; level >= std::countr_zero(bits); --level) {
    word = (word | word << (1 << level)) & kStripes[level];
  }
  return word;
}

uint32_t EvenGroups(uint64_t word, uint32_t bits) {
  for (int level = std::countr_zero(bits); level <= 4; ++level) {
    word &= kStripes[level];
    word |= word >> (1 << level);
  }
  return static_cast<uint32_t>(word);
}

}  // namespace

abi::MaskRegister abi::FirstLanesMask(uint32_t lane_bytes, uint32_t count) {
  if (count == 0) Enter("a mask", isa::NoteEmptyMask);
  MaskRegister mask;
  uint32_t left = lane_bytes * count;
  for (uint64_t& word : mask.words) {
    word = LaneBitsOf(lane_bytes) & (left < 64 ? (uint64_t{1} << left) - 1 : UINT64_MAX);
    left -= std::min(left, 64U);
  }
  return mask;
}

abi::MaskPair abi::InterleaveMasks(uint32_t bits, const MaskRegister& a, const MaskRegister& b) {
  MaskPair both;
  for (size_t word = 0; word < sizeof(both) / 8; ++word) {
    isa::SetLane(&both, word,
                 SpreadGroups(isa::LaneAt<uint32_t>(&a, word), bits) |
                     SpreadGroups(isa::LaneAt<uint32_t>(&b, word), bits) << bits);
  }
  return both;
}

abi::MaskPair abi::DeinterleaveMasks(uint32_t bits, const MaskRegister& a, const MaskRegister& b) {
  const MaskPair both{a, b};
  MaskPair parted;
  for (size_t word = 0; word < sizeof(both) / 8; ++word) {
    const auto groups = isa::LaneAt<uint64_t>(&both, word);
    isa::SetLane(&parted.first, word, EvenGroups(groups, bits));
    isa::SetLane(&parted.second, word, EvenGroups(groups >> bits, bits));
  }
  return parted;
}

}  // namespace foothill
