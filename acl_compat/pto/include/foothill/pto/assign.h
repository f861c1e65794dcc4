// TASSIGN: places a tile in its buffer, or points a global tensor at memory.
#pragma once

#include "foothill/pto/global_tensor.h"
#include "foothill/pto/table.h"
#include "foothill/pto/tile.h"

namespace foothill::tiles {

// Kernels also cast pointers into UB to integers, which here are host addresses.
inline uint64_t OffsetFrom(int64_t where) {
  if (where <= int64_t{UINT32_MAX}) return static_cast<uint64_t>(where);
  return abi::AddressOf(__builtin_bit_cast(const void*, where)).value;
}

}  // namespace foothill::tiles

namespace pto {

// A tile that does not fit its buffer faults here, where the mistake is. One that starts just
// where the buffer ends faults only when used: kernels that fill UB put idle scratch tiles there.
template <class Object, class Where>
void TASSIGN(Object& object, Where where) {
  using namespace foothill::tiles;
  if constexpr (is_global_data_v<Object>) {
    static_assert(std::is_convertible_v<Where, typename Object::DType*>,
                  "TASSIGN: a GlobalTensor takes a pointer to its element type");
    object.SetAddr(where);
  } else {
    static_assert(std::is_convertible_v<Where, int64_t>,
                  "TASSIGN: a tile takes an integer address");
    // Kernels declare operands that L0 could not hold in full, and use only their valid region.
    constexpr bool kIsOperand = Object::Loc == TileType::Left || Object::Loc == TileType::Right;
    constexpr uint64_t kBytes =
        kIsOperand ? CUBE_BLOCK_SIZE : Object::Numel * sizeof(typename Object::DType);
    const uint64_t offset = OffsetFrom(static_cast<int64_t>(where));
    const foothill::abi::Chip* chip = foothill::abi::CurrentCore().chip;
    const uint64_t capacity = chip != nullptr ? chip->BytesOf(SpaceOf(Object::Loc)) : 0;
    const bool is_at_end = capacity != 0 && offset == capacity;
    if (!is_at_end && (kBytes > capacity || offset > capacity - kBytes)) {
      foothill::abi::Fail(call::TASSIGN::kName, foothill::abi::Fault::kOutOfBounds,
                          "a tile of %lu bytes at offset %ld ends beyond its buffer, which has %lu",
                          kBytes, static_cast<int64_t>(offset), capacity);
    }
    object.state.offset = offset;
  }
}

template <size_t kAddress, class Tile>
void TASSIGN(Tile& tile) {
  constexpr uint64_t kCapacities[] = {ASC_UB_SIZE,  ASC_L1_SIZE, ASC_L0A_SIZE, ASC_L0B_SIZE,
                                      ASC_L0C_SIZE, ASC_BT_SIZE, 2048};
  static_assert(kAddress % BLOCK_BYTE_SIZE == 0, "TASSIGN: the address must be a multiple of 32");
  static_assert(kAddress + Tile::Numel * sizeof(typename Tile::DType) <=
                    kCapacities[static_cast<int>(Tile::Loc)],
                "TASSIGN: the tile ends beyond its buffer");
  TASSIGN(tile, kAddress);
}

}  // namespace pto
