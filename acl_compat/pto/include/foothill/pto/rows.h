// Lowers a vector instruction over whole tiles to one strided operation.
#pragma once

#include "foothill/pto/table.h"
#include "foothill/pto/tile.h"
#include "runtime/abi/sync.h"
#include "runtime/abi/tile.h"

namespace foothill::tiles {

// They tell apart the overloads with and without one more tile.
template <class T>
using IfTile = std::enable_if_t<pto::is_tile_data_v<T>, int>;
template <class... Ts>
using IfEvents = std::enable_if_t<((std::is_class_v<Ts> && !pto::is_tile_data_v<Ts>)&&...), int>;

template <class Call, class First, class... Others>
constexpr void CheckTypes() {
  static_assert(kTakes<Call, typename First::DType>,
                "this instruction does not take the tiles' element type");
  static_assert((std::is_same_v<typename First::DType, typename Others::DType> && ...),
                "the tiles must have the same element type");
}

// Between two steps of one instruction.
template <class Call>
void Barrier() {
  abi::PipeBarrier(Call::kName, abi::Pipe::kVector);
}

template <class Tile>
abi::Lanes LanesOf(const Tile& tile) {
  return abi::Lanes::Rows(tile.state.valid_rows, tile.state.valid_cols);
}

template <class Call, class Tile>
abi::VectorOperand RowsOf(const Tile& tile) {
  static_assert(Tile::Loc == pto::TileType::Vec, "a vector instruction takes only Vec tiles");
  static_assert(Tile::isRowMajor && !Tile::isBoxedLayout,
                "a vector instruction takes only row-major tiles");
  return {AddressOf(Call::kName, tile), 1,
          Tile::Cols * sizeof(typename Tile::DType) / abi::kBlockBytes};
}

template <class Call, class Tile>
abi::TileOperand ElementsOf(const Tile& tile) {
  return {RowsOf<Call>(tile).address, Tile::Cols};
}

// The same rows, from this one on.
inline abi::VectorOperand FromRow(abi::VectorOperand rows, uint32_t row) {
  rows.address.value += uint64_t{row} * rows.repeat_stride * abi::kBlockBytes;
  return rows;
}

// The instruction for Call over dst's valid region, with its sources yet to be filled in.
template <class Call, class Dst, class... Sources>
abi::ElementwiseInstruction Over(const Dst& dst) {
  using T = typename Dst::DType;
  using Source = std::common_type_t<typename Sources::DType...>;
  // Products of halves may be accumulated in float.
  constexpr bool kWidens = Call::kOperation == abi::Operation::kAccumulateProduct &&
                           std::is_same_v<T, float> && std::is_same_v<Source, half>;
  static_assert(kTakes<Call, T>, "this instruction does not take the tiles' element type");
  static_assert(
      (std::is_same_v<std::conditional_t<kWidens, half, T>, typename Sources::DType> && ...),
      "the tiles must have the same element type");
  return {Call::kName,
          Call::kOperation,
          cce::TypeOf<T>(),
          cce::TypeOf<Source>(),
          abi::ScalarSource::kNone,
          0,
          LanesOf(dst),
          RowsOf<Call>(dst),
          {},
          {}};
}

}  // namespace foothill::tiles
