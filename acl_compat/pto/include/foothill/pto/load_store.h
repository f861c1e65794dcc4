// TLOAD and TSTORE, between global memory and Vec tiles.
#pragma once

#include "foothill/pto/event.h"
#include "foothill/pto/global_tensor.h"
#include "foothill/pto/table.h"
#include "foothill/pto/tile.h"
#include "runtime/abi/move.h"
#include "runtime/abi/registers.h"

namespace foothill::tiles {

template <class Tile>
inline constexpr pto::Layout kLayoutOf =
    Tile::isBoxedLayout ? pto::Layout::NZ : (Tile::isRowMajor ? pto::Layout::ND : pto::Layout::DN);

// A tile's valid region as bursts, with the distances between them on both sides, in bytes.
class Transfer {
 public:
  template <class Tile, class Global>
  Transfer(const char* call, const Tile& tile, const Global& global)
      : call_(call),
        tile_(AddressOf(call, tile)),
        global_{abi::Space::kGlobal, reinterpret_cast<uintptr_t>(global.data())} {
    static_assert(Tile::Loc == pto::TileType::Vec,
                  "TLOAD, TSTORE: Foothill moves only Vec tiles; it has none of PTO's cube path");
    static_assert(sizeof(typename Tile::DType) == sizeof(typename Global::DType),
                  "TLOAD, TSTORE: the tile's and the tensor's elements must have the same size");
    static_assert(
        !Tile::isBoxedLayout || (!Tile::isRowMajor && Tile::SFractal == pto::SLayout::RowMajor),
        "TLOAD, TSTORE: a boxed Vec tile must be NZ");
    Axes shape{};
    Axes stride{};
    for (int axis = 0; axis < kRank; ++axis) {
      shape.of[axis] = global.GetShape(axis);
      stride.of[axis] = global.GetStride(axis);
    }
    Plan(kLayoutOf<Tile>, sizeof(typename Tile::DType), tile.state,
         Tile::isRowMajor ? Tile::Cols : Tile::Rows, shape, stride);
  }

  // With `padded`, the rest of each burst's last block gets the value in kCopyPadding.
  void Load(bool padded) const {
    abi::MoveInstruction move(call_, tile_, global_, burst_);
    // The device moves 64-bit elements as pairs of 32-bit ones.
    move.element_bytes = static_cast<uint8_t>(element_bytes_ == 8 ? 4 : element_bytes_);
    move.right_padding_bytes = padded ? static_cast<uint8_t>(-burst_ % abi::kBlockBytes) : 0;
    for (int i = 0; i < rank_; ++i) move.Repeat(steps_[i].count, steps_[i].tile, steps_[i].global);
    abi::Move(move);
  }

  void Store() const {
    abi::MoveInstruction move(call_, global_, tile_, burst_);
    for (int i = 0; i < rank_; ++i) move.Repeat(steps_[i].count, steps_[i].global, steps_[i].tile);
    abi::Move(move);
  }

 private:
  struct Step {
    uint64_t count;
    uint64_t tile;
    uint64_t global;
  };

  // `line` is the capacity of the tile's contiguous axis. As on the device, the tile gives the
  // length of a burst, while the tensor gives their number and the gap between them.
  void Plan(pto::Layout layout, int64_t element_bytes, const TileState& tile, int64_t line,
            const Axes& shape, const Axes& stride) {
    element_bytes_ = element_bytes;
    int64_t tile_step = line;
    const auto add_axis = [&](int axis, int64_t global_step) {
      if (shape.of[axis] < 0 || (global_step < 0 && shape.of[axis] > 1)) {
        abi::Fail(call_, abi::Fault::kBadArgument,
                  "axis %d of the tensor has extent %ld and stride %ld; neither may be negative",
                  axis, shape.of[axis], stride.of[axis]);
      }
      steps_[rank_++] = {static_cast<uint64_t>(shape.of[axis]),
                         static_cast<uint64_t>(tile_step * element_bytes),
                         static_cast<uint64_t>(global_step * element_bytes)};
      tile_step *= shape.of[axis];
    };
    if (layout == pto::Layout::NZ) {
      burst_ = uint64_t{tile.valid_rows} * abi::kBlockBytes;
      tile_step = line * abi::kBlockBytes / element_bytes;
      for (int axis = 1; axis >= 0; --axis) add_axis(axis, stride.of[axis]);
      return;
    }
    const bool by_rows = layout == pto::Layout::ND;
    const int64_t valid = by_rows ? tile.valid_cols : tile.valid_rows;
    const int along = by_rows ? 4 : 3;
    const int across = by_rows ? 3 : 4;
    burst_ = static_cast<uint64_t>(valid * element_bytes);
    add_axis(across, valid + stride.of[across] - shape.of[along]);
    for (int axis = 2; axis >= 0; --axis) add_axis(axis, stride.of[axis]);
  }

  const char* call_;
  abi::Address tile_;
  abi::Address global_;
  int64_t element_bytes_ = 0;
  uint64_t burst_ = 0;
  int rank_ = 0;
  Step steps_[abi::MoveInstruction::kMaxAxes] = {};
};

// Infinities for floating-point types.
template <class T>
uint64_t PaddingBits(pto::PadValue padding) {
  if (padding == pto::PadValue::Zero) return 0;
  const bool largest = padding == pto::PadValue::Max;
  if constexpr (!std::is_integral_v<T>) {
    return cce::BitsOfScalar(static_cast<T>(largest ? __builtin_inff() : -__builtin_inff()));
  } else {
    const uint64_t sign = std::is_signed_v<T> ? uint64_t{1} << (8 * sizeof(T) - 1) : 0;
    return largest ? ~sign : sign;
  }
}

}  // namespace foothill::tiles

namespace pto {

template <class Tile, class Global, class... Events>
RecordEvent TLOAD(Tile& dst, Global& src, Events&... events) {
  using namespace foothill::tiles;
  constexpr const char* kCall = call::TLOAD::kName;
  constexpr bool kPadded = Tile::PadVal != PadValue::Null;
  static_assert(kLayoutOf<Tile> == Global::layout, "TLOAD: the tile's layout must be the tensor's");
  static_assert(Global::layout != Layout::ND || Tile::Rows < 4096,
                "TLOAD: a Vec tile may have at most 4095 rows");
  static_assert(sizeof(typename Tile::DType) < 8 || !kPadded || Tile::PadVal == PadValue::Zero,
                "TLOAD: 64-bit elements can be padded only with zero");
  TSYNC(events...);
  if constexpr (kPadded) {
    foothill::abi::SetRegister(kCall, foothill::abi::Register::kCopyPadding,
                               PaddingBits<typename Tile::DType>(Tile::PadVal));
  }
  Transfer(kCall, dst, src).Load(kPadded);
  return {};
}

template <class Tile, class Global, AtomicType kAtomic = AtomicType::AtomicNone, class... Events>
RecordEvent TSTORE(Global& dst, Tile& src, Events&... events) {
  using namespace foothill::tiles;
  using foothill::abi::Register;
  constexpr const char* kCall = call::TSTORE::kName;
  static_assert(kLayoutOf<Tile> == Global::layout || Tile::Rows == 1 || Tile::Cols == 1,
                "TSTORE: the tile's layout must be the tensor's, unless it has one row or column");
  const auto set = [&](Register name, auto value) {
    if (kAtomic == AtomicType::AtomicNone) return;
    foothill::abi::SetRegister(kCall, name, static_cast<uint64_t>(value));
  };
  TSYNC(events...);
  set(Register::kAtomicType, foothill::cce::TypeOf<typename Global::DType>());
  set(Register::kAtomicOperation, foothill::abi::AtomicOperation::kAdd);
  Transfer(kCall, src, dst).Store();
  set(Register::kAtomicOperation, foothill::abi::AtomicOperation::kNone);
  return {};
}

}  // namespace pto
