// Instructions that place a tile over another's memory. They move no data.
#pragma once

#include "foothill/pto/conv_tile.h"
#include "foothill/pto/event.h"
#include "foothill/pto/table.h"
#include "foothill/pto/tile.h"

namespace pto {

template <class Dst, class Src, class... Events>
RecordEvent TRESHAPE(Dst& dst, Src& src, Events&... events) {
  static_assert(Dst::Loc == Src::Loc, "TRESHAPE: the tiles must be in the same buffer");
  if constexpr (!is_conv_tile_v<Dst> && !is_conv_tile_v<Src>) {
    static_assert(
        Dst::Numel * sizeof(typename Dst::DType) == Src::Numel * sizeof(typename Src::DType),
        "TRESHAPE: the tiles must have the same size in bytes");
    static_assert(Dst::isBoxedLayout == Src::isBoxedLayout,
                  "TRESHAPE: both tiles must be boxed, or neither");
  }
  TSYNC(events...);
  // Kernels reshape tiles that have no address yet, and assign both afterwards.
  dst.state.offset = src.state.offset;
  return {};
}

// `dst` starts at that element of `src`, and keeps its own strides.
template <class Dst, class Src, class... Events>
RecordEvent TSUBVIEW(Dst& dst, Src& src, uint16_t row, uint16_t col, Events&... events) {
  static_assert(Dst::Loc == Src::Loc, "TSUBVIEW: the tiles must be in the same buffer");
  TSYNC(events...);
  const uint64_t element = uint64_t{row} * Src::RowStride + uint64_t{col} * Src::ColStride;
  dst.state.offset = foothill::tiles::PlaceOf(foothill::tiles::call::TSUBVIEW::kName, src).value +
                     element * sizeof(typename Src::DType);
  return {};
}

}  // namespace pto
