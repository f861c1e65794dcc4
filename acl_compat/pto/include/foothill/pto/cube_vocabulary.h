// The enumerations and tile types of PTO's cube path.
#pragma once

#include <type_traits>

#include "foothill/cce/cube_types.h"
#include "foothill/pto/event.h"
#include "foothill/pto/tile.h"

namespace pto {

inline constexpr int ACC_C0_SIZE = 16;
inline constexpr int FIXP_BURST_UNIT_LEN = 64;
inline constexpr int FRACTAL_ZZ_ROW = 16;

// The unit flags of a product and of the store that takes its result.
enum class AccPhase : uint8_t { Unspecified = 0, Unknown = Unspecified, Partial = 2, Final = 3 };
enum class STPhase : uint8_t { Unspecified = 0, Partial = 2, Final = 3 };

enum class ReluPreMode : uint8_t { NoRelu, NormalRelu };
enum class SetFmatrixMode { FMATRIX_A_AUTO, FMATRIX_B_AUTO, FMATRIX_A_MANUAL, FMATRIX_B_MANUAL };
enum class TileLayoutCustom : uint8_t { ND, DN, NZ, ZN, ZZ, NONE };

template <class Tile>
constexpr TileLayoutCustom GetTileLayoutCustom() {
  if (!Tile::isBoxedLayout) return Tile::isRowMajor ? TileLayoutCustom::ND : TileLayoutCustom::DN;
  if (Tile::isInnerRowMajor) return Tile::isRowMajor ? TileLayoutCustom::ZZ : TileLayoutCustom::NZ;
  return Tile::isRowMajor ? TileLayoutCustom::ZN : TileLayoutCustom::NONE;
}

// A compact tile is laid out for its valid region rather than for its capacity.
#define FOOTHILL_PTO_CUBE_TILE(name, type, order, box_order, box_bytes, compact)                 \
  template <class Element, int kRows, int kCols, int kValidRows = kRows, int kValidCols = kCols> \
  using name =                                                                                   \
      Tile<TileType::type, Element, kRows, kCols, BLayout::order, kValidRows, kValidCols,        \
           SLayout::box_order, TileConfig::box_bytes, PadValue::Null, CompactMode::compact>;
FOOTHILL_PTO_CUBE_TILE(TileLeft, Left, RowMajor, RowMajor, fractalABSize, Null)
FOOTHILL_PTO_CUBE_TILE(TileLeftCompact, Left, RowMajor, RowMajor, fractalABSize, Normal)
FOOTHILL_PTO_CUBE_TILE(TileRight, Right, RowMajor, ColMajor, fractalABSize, Null)
FOOTHILL_PTO_CUBE_TILE(TileRightCompact, Right, RowMajor, ColMajor, fractalABSize, Normal)
FOOTHILL_PTO_CUBE_TILE(TileAcc, Acc, ColMajor, RowMajor, fractalCSize, Null)
FOOTHILL_PTO_CUBE_TILE(TileAccCompact, Acc, ColMajor, RowMajor, fractalCSize, Normal)
#undef FOOTHILL_PTO_CUBE_TILE

}  // namespace pto

namespace foothill::tiles {

template <class Tile>
inline constexpr bool kIsNz = pto::GetTileLayoutCustom<Tile>() == pto::TileLayoutCustom::NZ;
template <class Tile>
inline constexpr bool kIsZn = pto::GetTileLayoutCustom<Tile>() == pto::TileLayoutCustom::ZN;

template <class T>
inline constexpr uint32_t kPerBlock = abi::kBlockBytes / sizeof(T);

template <class T, class = void>
inline constexpr bool kIsEvent = false;
template <class T>
inline constexpr bool kIsEvent<T, std::void_t<decltype(&T::Record)>> = true;

// Keeps an overload's trailing events from swallowing another overload's operands.
template <bool kApplies, class... Events>
using RecordIf = std::enable_if_t<kApplies && (kIsEvent<Events> && ...), pto::RecordEvent>;

constexpr abi::Address Past(abi::Address address, uint64_t bytes) {
  return {address.space, address.value + bytes};
}

constexpr uint32_t Smaller(int64_t a, int64_t b) { return static_cast<uint32_t>(a < b ? a : b); }

// Writes one of the structures that describe a register.
template <class Fields>
void SetFields(const char* call, abi::Register name, const Fields& fields) {
  abi::SetRegister(call, name, __builtin_bit_cast(uint64_t, fields));
}

// A rectangle of a tile.
struct Window {
  uint32_t row;
  uint32_t col;
  uint32_t rows;
  uint32_t cols;
};

inline void RequireWithin(const char* call, const Window& window, uint32_t rows, uint32_t cols) {
  if (window.row + window.rows > rows || window.col + window.cols > cols) {
    abi::Fail(call, abi::Fault::kOutOfBounds,
              "%u by %u elements from row %u and column %u do not fit in a tile of %u by %u",
              window.rows, window.cols, window.row, window.col, rows, cols);
  }
}

inline void RequireStart(const char* call, const char* what, uint32_t index, uint32_t unit) {
  if (index % unit != 0) {
    abi::Fail(call, abi::Fault::kMisaligned, "the first %s is %u, not a multiple of %u", what,
              index, unit);
  }
}

}  // namespace foothill::tiles
