// Philox4x32, from Salmon and others, "Parallel random numbers: as easy as 1, 2, 3".
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace foothill::numeric {

__extension__ using PhiloxCounter = unsigned __int128;
using PhiloxBlock = std::array<uint32_t, 4>;

inline PhiloxBlock Philox(uint64_t seed, PhiloxCounter counter, uint32_t rounds) {
  auto block = std::bit_cast<PhiloxBlock>(counter);
  auto key = std::bit_cast<std::array<uint32_t, 2>>(seed);
  for (uint32_t round = 0; round < rounds; ++round) {
    const uint64_t first = uint64_t{0xD2511F53} * block[0];
    const uint64_t second = uint64_t{0xCD9E8D57} * block[2];
    block = {static_cast<uint32_t>(second >> 32) ^ block[1] ^ key[0], static_cast<uint32_t>(second),
             static_cast<uint32_t>(first >> 32) ^ block[3] ^ key[1], static_cast<uint32_t>(first)};
    key = {key[0] + 0x9E3779B9, key[1] + 0xBB67AE85};
  }
  return block;
}

}  // namespace foothill::numeric
