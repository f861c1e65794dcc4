// A matrix in an on-chip buffer: a static capacity, and within it a valid region.
#pragma once

#include <type_traits>

#include "foothill/pto/vocabulary.h"
#include "runtime/abi/core.h"
#include "runtime/abi/cube.h"
#include "runtime/abi/registers.h"

namespace foothill::tiles {

// What a tile is at run time, and all that instructions need of it.
struct TileState {
  static constexpr uint64_t kUnassigned = UINT64_MAX;

  uint64_t offset;
  uint32_t valid_rows;
  uint32_t valid_cols;
};

constexpr abi::Space SpaceOf(pto::TileType type) {
  return static_cast<abi::Space>(static_cast<int>(abi::Space::kUb) + static_cast<int>(type));
}

inline void CheckValid(const char* call, const char* what, uint32_t valid, uint32_t capacity) {
  if (valid > capacity) {
    abi::Fail(call, abi::Fault::kBadArgument, "%u valid %s in a tile that has only %u", valid, what,
              capacity);
  }
}

template <class Tile>
abi::Address PlaceOf(const char* call, const Tile& tile) {
  if (tile.state.offset == TileState::kUnassigned) {
    abi::Fail(call, abi::Fault::kBadArgument, "a tile has no address; give it one with TASSIGN");
  }
  return {SpaceOf(Tile::Loc), tile.state.offset};
}

// The same for a tile whose valid region counts, as that of a scratch tile does not.
template <class Tile>
abi::Address AddressOf(const char* call, const Tile& tile) {
  if constexpr (Tile::Loc == pto::TileType::Vec) {
    CheckValid(call, "rows", tile.state.valid_rows, Tile::Rows);
    CheckValid(call, "columns", tile.state.valid_cols, Tile::Cols);
  }
  return PlaceOf(call, tile);
}

// Sets the bits of the control register that are in `mask` to those of `bits`.
inline void SetControlBits(const char* call, uint64_t mask, uint64_t bits) {
  const uint64_t others = abi::GetRegister(call, abi::Register::kControl) & ~mask;
  abi::SetRegister(call, abi::Register::kControl, others | bits);
}

}  // namespace foothill::tiles

namespace pto {

template <TileType kType, class Element, int kRows, int kCols, BLayout kOrder = BLayout::RowMajor,
          int kValidRows = kRows, int kValidCols = kCols, SLayout kBoxOrder = SLayout::NoneBox,
          int kBoxBytes = TileConfig::fractalABSize, auto kPadding = PadValue::Null,
          CompactMode kCompact = CompactMode::Null>
struct Tile {
  using DType = Element;
  using TileDType = Element*;

  static constexpr TileType Loc = kType;
  static constexpr int Rows = kRows;
  static constexpr int Cols = kCols;
  static constexpr int Numel = kRows * kCols;
  static constexpr int ValidRow = kValidRows;
  static constexpr int ValidCol = kValidCols;
  static constexpr BLayout BFractal = kOrder;
  static constexpr SLayout SFractal = kBoxOrder;
  static constexpr int SFractalSize = kBoxBytes;
  static constexpr auto PadVal = kPadding;
  static constexpr CompactMode Compact = kCompact;
  static constexpr bool isRowMajor = kOrder == BLayout::RowMajor;
  static constexpr bool isBoxedLayout = kBoxOrder != SLayout::NoneBox;
  static constexpr bool isInnerRowMajor = kBoxOrder == SLayout::RowMajor;
  static constexpr bool isInnerColMajor = kBoxOrder == SLayout::ColMajor;
  static constexpr int InnerNumel =
      !isBoxedLayout ? 1 : kBoxBytes / static_cast<int>(sizeof(Element));
  static constexpr int InnerRows = isInnerRowMajor ? 16 : CeilDivision(InnerNumel, 16);
  static constexpr int InnerCols = InnerNumel / InnerRows;
  static constexpr int RowStride = isRowMajor ? kCols : 1;
  static constexpr int ColStride = isRowMajor ? 1 : kRows;

  static_assert(kRows > 0 && kCols > 0, "a tile needs at least one row and one column");
  static_assert(kValidRows <= kRows && kValidCols <= kCols,
                "the valid region must lie within the tile");
  static_assert(
      isBoxedLayout || (isRowMajor ? kCols : kRows) * sizeof(Element) % BLOCK_BYTE_SIZE == 0,
      "a row of a row-major tile, or a column of a column-major one, must be a multiple of "
      "32 bytes");
  static_assert(kBoxOrder != SLayout::RowMajor || kCols * sizeof(Element) % BLOCK_BYTE_SIZE == 0,
                "the columns of a boxed tile must fill whole boxes");
  static_assert(kType == TileType::Vec || kRows == 1 || kRows % InnerRows == 0,
                "the rows of a boxed tile must fill whole boxes");

  Tile() = default;

  // One argument for each of the valid rows and columns that is dynamic.
  template <int kDynamic = (kValidRows == DYNAMIC) + (kValidCols == DYNAMIC),
            std::enable_if_t<kDynamic == 2, int> = 0>
  Tile(unsigned valid_rows, unsigned valid_cols) {
    SetValidShape(valid_rows, valid_cols);
  }

  template <int kDynamic = (kValidRows == DYNAMIC) + (kValidCols == DYNAMIC),
            std::enable_if_t<kDynamic == 1, int> = 0>
  Tile(unsigned valid) {
    if constexpr (kValidRows == DYNAMIC) {
      SetValidRow(valid);
    } else {
      SetValidCol(valid);
    }
  }

  template <int kValid = kValidRows, std::enable_if_t<kValid != DYNAMIC, int> = 0>
  static constexpr unsigned GetValidRow() {
    return kValid;
  }
  template <int kValid = kValidRows, std::enable_if_t<kValid == DYNAMIC, int> = 0>
  unsigned GetValidRow() const {
    return state.valid_rows;
  }

  template <int kValid = kValidCols, std::enable_if_t<kValid != DYNAMIC, int> = 0>
  static constexpr unsigned GetValidCol() {
    return kValid;
  }
  template <int kValid = kValidCols, std::enable_if_t<kValid == DYNAMIC, int> = 0>
  unsigned GetValidCol() const {
    return state.valid_cols;
  }

  void SetValidRow(unsigned rows) {
    static_assert(kValidRows == DYNAMIC, "the valid rows of this tile are static");
    if (kType != TileType::Vec) foothill::tiles::CheckValid("Tile", "rows", rows, kRows);
    state.valid_rows = rows;
  }

  void SetValidCol(unsigned cols) {
    static_assert(kValidCols == DYNAMIC, "the valid columns of this tile are static");
    if (kType != TileType::Vec) foothill::tiles::CheckValid("Tile", "columns", cols, kCols);
    state.valid_cols = cols;
  }

  void SetValidShape(unsigned rows, unsigned cols) {
    SetValidRow(rows);
    SetValidCol(cols);
  }

  Element* data() const {
    const foothill::abi::Address address = foothill::tiles::AddressOf("data", *this);
    return static_cast<Element*>(
        foothill::abi::OnChipPointer(address.space, static_cast<uint32_t>(address.value)));
  }

  Element GetValue(uint32_t index) const { return *At("GetValue", index, false); }
  void SetValue(uint32_t index, Element value) const { *At("SetValue", index, true) = value; }

  // Whether the rows of a float Left tile are laid out for k rounded up to 16 rather than to 8.
  bool GetKAligned() const { return k_aligned_; }
  void SetKAligned(bool aligned) { k_aligned_ = aligned; }

  // Until ResetMadMode, every float product on this core rounds its operands to TF32.
  void SetMadTF32Mode(RoundMode rounding = RoundMode::CAST_ROUND) const {
    using namespace foothill::abi;
    if (rounding != RoundMode::CAST_ROUND && rounding != RoundMode::CAST_RINT) {
      Fail("SetMadTF32Mode", Fault::kBadArgument, "the rounding must be CAST_ROUND or CAST_RINT");
    }
    constexpr uint64_t kBoth = cube::kReducedPrecision | cube::kReducedTiesAway;
    foothill::tiles::SetControlBits(
        "SetMadTF32Mode", kBoth,
        rounding == RoundMode::CAST_ROUND ? kBoth : cube::kReducedPrecision);
  }
  void ResetMadMode() const {
    foothill::tiles::SetControlBits("ResetMadMode", foothill::abi::cube::kReducedPrecision, 0);
  }

  foothill::tiles::TileState state = {foothill::tiles::TileState::kUnassigned,
                                      kValidRows == DYNAMIC ? 0 : kValidRows,
                                      kValidCols == DYNAMIC ? 0 : kValidCols};

 private:
  Element* At(const char* call, uint32_t index, bool write) const {
    static_assert(kType == TileType::Vec, "only the elements of a Vec tile can be read or written");
    foothill::abi::Address address = foothill::tiles::AddressOf(call, *this);
    address.value += uint64_t{index} * sizeof(Element);
    return static_cast<Element*>(
        foothill::abi::ScalarAccess(call, address, sizeof(Element), write));
  }

  bool k_aligned_ = false;
};

template <class T, class = void>
inline constexpr bool is_tile_data_v = false;
template <class T>
inline constexpr bool is_tile_data_v<T, std::void_t<decltype(T::Loc), decltype(T::state)>> = true;

}  // namespace pto
