// TLOAD and TSTORE, between global memory and tiles.
#pragma once

#include "foothill/pto/event.h"
#include "foothill/pto/fixpipe.h"
#include "foothill/pto/global_tensor.h"
#include "foothill/pto/mat_load.h"
#include "foothill/pto/padding.h"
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
      : call_(call), tile_(AddressOf(call, tile)), global_(StartOf(global)) {
    static_assert(Tile::Loc == pto::TileType::Vec || Tile::Loc == pto::TileType::Mat,
                  "TLOAD takes a Vec or a Mat tile, and TSTORE also an Acc tile");
    static_assert(sizeof(typename Tile::DType) == sizeof(typename Global::DType),
                  "TLOAD, TSTORE: the tile's and the tensor's elements must have the same size");
    static_assert(!Tile::isBoxedLayout || kIsNz<Tile>,
                  "TLOAD, TSTORE: a boxed tile must be NZ, unless a DN tensor is loaded into ZN");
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
    if (tile_.space == abi::Space::kL1 && burst_ % abi::kBlockBytes != 0) {
      return LoadRagged(rank_ - 1, tile_, global_);
    }
    abi::MoveInstruction move(call_, tile_, global_, burst_);
    move.may_finish_line = true;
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

  // Only the move into strips can end a line of L1 within a block, which it completes with zeros.
  void LoadRagged(int axis, abi::Address to, abi::Address from) const {
    const Step& step = steps_[axis];
    if (axis == 0) {
      constexpr uint32_t kBlock = abi::kBlockBytes;
      return abi::MoveStrips({call_, to, from, 1, static_cast<uint32_t>(step.count),
                              static_cast<uint32_t>(burst_), kBlock,
                              abi::MatrixStrides{0, step.tile, kBlock},
                              abi::MatrixStrides{0, step.global, kBlock}});
    }
    for (uint64_t i = 0; i < step.count; ++i) {
      LoadRagged(axis - 1, Past(to, i * step.tile), Past(from, i * step.global));
    }
  }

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
  if (pto::isCustomPadValue(padding)) return pto::getCustomPadBits(padding);
  const bool largest = padding == pto::PadValue::Max;
  if constexpr (!std::is_integral_v<T>) {
    return cce::BitsOfScalar(static_cast<T>(largest ? __builtin_inff() : -__builtin_inff()));
  } else {
    const uint64_t sign = std::is_signed_v<T> ? uint64_t{1} << (8 * sizeof(T) - 1) : 0;
    return largest ? ~sign : sign;
  }
}

template <class Tile, class Global>
void Load(const char* call, const Tile& dst, const Global& src) {
  using pto::Layout;
  using T = typename Tile::DType;
  static_assert(sizeof(T) == sizeof(typename Global::DType),
                "TLOAD: the tile's and the tensor's elements must have the same size");
  if constexpr (pto::is_conv_tile_v<Tile>) {
    LoadConvTile(call, dst, src);
  } else if constexpr (Tile::Loc == pto::TileType::Mat &&
                       ((kIsNz<Tile> && Global::layout == Layout::ND) ||
                        (kIsZn<Tile> && Global::layout == Layout::DN))) {
    LoadStrips(call, dst, src);
  } else {
    constexpr bool kInUb = Tile::Loc == pto::TileType::Vec;
    constexpr bool kPadded = kInUb && Tile::PadVal != pto::PadValue::Null;
    static_assert(kLayoutOf<Tile> == Global::layout,
                  "TLOAD: the tile's layout must be the tensor's; only a Mat tile can also take ND "
                  "as NZ and DN as ZN");
    static_assert(!kInUb || Global::layout != Layout::ND || Tile::Rows < 4096,
                  "TLOAD: a Vec tile may have at most 4095 rows");
    static_assert(sizeof(T) < 8 || !kPadded || Tile::PadVal == pto::PadValue::Zero,
                  "TLOAD: 64-bit elements can be padded only with zero");
    if constexpr (kPadded) {
      abi::SetRegister(call, abi::Register::kCopyPadding, PaddingBits<T>(Tile::PadVal));
    }
    Tile loaded = dst;
    // Into L1 the tensor gives the length of a line too, whatever the valid region.
    if constexpr (!kInUb && Global::layout == Layout::ND) {
      loaded.state.valid_cols = Smaller(src.GetShape(4), Tile::Cols);
    } else if constexpr (!kInUb && Global::layout == Layout::DN) {
      loaded.state.valid_rows = Smaller(src.GetShape(3), Tile::Rows);
    }
    Transfer(call, loaded, src).Load(kPadded);
  }
}

template <Scale kScale, pto::AtomicType kAtomic, pto::ReluPreMode kRelu, class Global, class Tile>
pto::RecordEvent Store(const char* call, const Global& dst, const Tile& src, pto::STPhase phase) {
  const auto set = [&](abi::Register name, auto value) {
    if (kAtomic != pto::AtomicType::AtomicNone)
      abi::SetRegister(call, name, static_cast<uint64_t>(value));
  };
  set(abi::Register::kAtomicType, cce::TypeOf<typename Global::DType>());
  set(abi::Register::kAtomicOperation, abi::AtomicOperation::kAdd);
  if constexpr (Tile::Loc == pto::TileType::Acc) {
    StoreResult<kScale>(call, dst, src, kRelu, phase);
  } else {
    static_assert(kScale == Scale::kNone && kRelu == pto::ReluPreMode::NoRelu,
                  "TSTORE: only an Acc tile can be scaled or pass through ReLU");
    static_assert(
        kLayoutOf<Tile> == Global::layout || Tile::Rows == 1 || Tile::Cols == 1,
        "TSTORE: the tile's layout must be the tensor's, unless it has one row or column");
    Transfer(call, src, dst).Store();
  }
  set(abi::Register::kAtomicOperation, abi::AtomicOperation::kNone);
  return {};
}

}  // namespace foothill::tiles

namespace pto {

template <class Tile, class Global, class... Events>
RecordEvent TLOAD(Tile& dst, Global& src, Events&... events) {
  TSYNC(events...);
  foothill::tiles::Load(foothill::tiles::call::TLOAD::kName, dst, src);
  return {};
}

template <STPhase kPhase, class Tile, class Global, AtomicType kAtomic = AtomicType::AtomicNone,
          ReluPreMode kRelu = ReluPreMode::NoRelu, class... Events>
foothill::tiles::RecordIf<true, Events...> TSTORE(Global& dst, Tile& src, Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  return Store<Scale::kNone, kAtomic, kRelu>(call::TSTORE::kName, dst, src, kPhase);
}

template <STPhase kPhase, class Tile, class Global, AtomicType kAtomic = AtomicType::AtomicNone,
          ReluPreMode kRelu = ReluPreMode::NoRelu, class... Events>
RecordEvent TSTORE(Global& dst, Tile& src, uint64_t scale, Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  foothill::abi::SetRegister(call::TSTORE::kName, foothill::abi::Register::kFixpipeScale, scale);
  return Store<Scale::kScalar, kAtomic, kRelu>(call::TSTORE::kName, dst, src, kPhase);
}

template <class Tile, class Global, AtomicType kAtomic = AtomicType::AtomicNone,
          ReluPreMode kRelu = ReluPreMode::NoRelu, class... Events>
foothill::tiles::RecordIf<true, Events...> TSTORE(Global& dst, Tile& src, Events&... events) {
  return TSTORE<STPhase::Unspecified, Tile, Global, kAtomic, kRelu>(dst, src, events...);
}

template <class Tile, class Global, AtomicType kAtomic = AtomicType::AtomicNone,
          ReluPreMode kRelu = ReluPreMode::NoRelu, class... Events>
RecordEvent TSTORE(Global& dst, Tile& src, uint64_t scale, Events&... events) {
  return TSTORE<STPhase::Unspecified, Tile, Global, kAtomic, kRelu>(dst, src, scale, events...);
}

template <class Tile, class Global, class Scales, AtomicType kAtomic = AtomicType::AtomicNone,
          ReluPreMode kRelu = ReluPreMode::NoRelu, class... Events>
RecordEvent TSTORE_FP(Global& dst, Tile& src, Scales& scales, Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  UseScales(call::TSTORE_FP::kName, scales);
  return Store<Scale::kPerColumn, kAtomic, kRelu>(call::TSTORE_FP::kName, dst, src,
                                                  STPhase::Unspecified);
}

}  // namespace pto
