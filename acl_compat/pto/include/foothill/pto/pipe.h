// TPipe: a ring of slots in global memory, through which a block's cube core and vector cores pass
// tiles. One cross-core flag counts the slots that are full, and the next counts returned space.
#pragma once

#include "foothill/pto/assign.h"
#include "foothill/pto/load_store.h"

namespace pto {

enum Direction : uint8_t { UNDEFINED, DIR_C2V, DIR_V2C, DIR_BOTH };

// How two vector cores share a tile. With _ODD the first has one row or column more.
enum TileSplitAxis : uint8_t {
  TILE_NO_SPLIT,
  TILE_UP_DOWN,
  TILE_LEFT_RIGHT,
  TILE_UP_DOWN_ODD,
  TILE_LEFT_RIGHT_ODD
};

}  // namespace pto

namespace foothill::tiles {

inline bool OnCubeCore() { return abi::CurrentCore().kind == abi::CoreKind::kCube; }

// Where a core's part of a dense row-major tile lies in a slot, in elements.
struct SlotPart {
  SlotPart(pto::TileSplitAxis split, int64_t part, int64_t rows, int64_t cols) : pitch(cols) {
    if (OnCubeCore() || split == pto::TILE_NO_SPLIT) return;
    const bool by_rows = split == pto::TILE_UP_DOWN || split == pto::TILE_UP_DOWN_ODD;
    const int64_t odd = split >= pto::TILE_UP_DOWN_ODD ? 1 : 0;
    const int64_t first = (by_rows ? rows : cols) + odd * part;
    if (!by_rows) pitch = 2 * first - odd;
    offset = part * first * (by_rows ? cols : 1);
  }

  int64_t offset = 0;
  int64_t pitch;
};

// What both ends of a pipe keep.
struct PipeEnd {
  void setTileId(int tile, int sub_tile) {
    tileIndex = tile;
    subTileIndex = sub_tile;
  }
  int getTileId() const { return static_cast<int>(tileIndex); }
  int getSubTileId() const { return static_cast<int>(subTileIndex); }
  void setEntryOffset(int bytes) { entryOffset = bytes; }

  uint32_t tileIndex = 0;
  uint32_t subTileIndex = 0;
  int entryOffset = 0;
};

}  // namespace foothill::tiles

namespace pto {

template <uint8_t kFlag, uint8_t kDirection, uint32_t kSlotBytes, uint32_t kSlots,
          uint32_t kLocalSlots = 2, bool kNoSplit = false, bool kUnitFlag = false>
struct TPipe {
  static_assert(kDirection >= DIR_C2V && kDirection <= DIR_BOTH,
                "TPipe: the direction must be DIR_C2V, DIR_V2C or DIR_BOTH");
  static_assert(kSlots >= 1 && kLocalSlots >= 1, "TPipe: needs at least one slot");
  static_assert(kFlag + (kDirection == DIR_BOTH ? 4 : 2) <= foothill::abi::kCrossCoreFlagIds,
                "TPipe: takes two of the 16 cross-core flags for each direction");

  static constexpr bool is_c2v = kDirection == DIR_C2V;
  static constexpr bool is_v2c = kDirection == DIR_V2C;
  static constexpr bool is_both = kDirection == DIR_BOTH;
  static constexpr STPhase kPhase = kUnitFlag ? STPhase::Final : STPhase::Unspecified;

  // Space is returned this many slots at a time. The first lap needs none.
  static constexpr uint32_t SyncPeriod = kSlots <= 2 ? kSlots : kSlots / 2;
  static constexpr bool shouldWaitFree(uint32_t tile) {
    return tile >= kSlots && (tile - kSlots) % SyncPeriod == 0;
  }
  static constexpr bool shouldNotifyFree(uint32_t tile) { return (tile + 1) % SyncPeriod == 0; }
  static constexpr uint32_t countPendingFreeCredits(uint32_t tiles) {
    return tiles / SyncPeriod - (tiles > kSlots ? (tiles - kSlots - 1) / SyncPeriod + 1 : 0);
  }

  struct Producer : foothill::tiles::PipeEnd {
    void setAllocateStatus(bool on) { isAllocate = on; }
    void setRecordStatus(bool on) { isRecord = on; }
    bool getAllocateStatus() const { return isAllocate; }
    bool getRecordStatus() const { return isRecord; }

    void allocate() const { foothill::abi::WaitCores("TPUSH", FullFlag(true) + 1); }
    void record() const {
      using foothill::abi::Pipe;
      Signal("TPUSH", foothill::tiles::OnCubeCore() ? Pipe::kFix : Pipe::kMte3, FullFlag(true));
    }

    bool isAllocate = true;
    bool isRecord = true;
  };

  struct Consumer : foothill::tiles::PipeEnd {
    void setWaitStatus(bool on) { isWait = on; }
    void setFreeStatus(bool on) { isFree = on; }
    bool getWaitStatus() const { return isWait; }
    bool getFreeStatus() const { return isFree; }

    void wait() const { foothill::abi::WaitCores("TPOP", FullFlag(false)); }
    void free() const { Signal("TFREE", foothill::abi::Pipe::kMte2, FullFlag(false) + 1); }

    bool isWait = true;
    bool isFree = true;
  };

  // The addresses are where popped tiles are placed, in UB and in L1.
  TPipe(void* slots, uint32_t vec_address, uint32_t mat_address)
      : slots_(static_cast<char*>(slots)), vec_address_(vec_address), mat_address_(mat_address) {}
  TPipe(const TPipe&) = delete;
  TPipe& operator=(const TPipe&) = delete;

  // Takes the space that is still to come back, so that the flags end at zero.
  ~TPipe() {
    for (uint32_t left = countPendingFreeCredits(prod.tileIndex); left > 0; --left) prod.allocate();
  }

  // The steps of the instructions below.
  template <class T>
  T* TakeFreeSlot(const char* call) {
    if (prod.isAllocate && shouldWaitFree(prod.tileIndex)) prod.allocate();
    return NextSlot<T>(call, prod, true);
  }
  void Publish() const {
    if (prod.isRecord) prod.record();
  }
  template <class T>
  T* TakeFullSlot(const char* call) {
    if (cons.isWait) cons.wait();
    return NextSlot<T>(call, cons, false);
  }
  void Release() const {
    if (cons.isFree && shouldNotifyFree(cons.tileIndex - 1)) cons.free();
  }
  uint32_t LocalAddress(TileType type) const {
    return (type == TileType::Vec ? vec_address_ : mat_address_) +
           cons.tileIndex % kLocalSlots * kSlotBytes;
  }

  // The tile's valid region within a slot.
  template <class T, class Tile>
  static auto ViewOf(const char* call, T* slot, const Tile& tile, TileSplitAxis split,
                     int32_t part) {
    const int64_t rows = tile.GetValidRow();
    const int64_t cols = tile.GetValidCol();
    const foothill::tiles::SlotPart place(split, part, rows, cols);
    const int64_t end =
        (place.offset + (rows - 1) * place.pitch + cols) * static_cast<int64_t>(sizeof(T));
    if (end > kSlotBytes) {
      foothill::abi::Fail(call, foothill::abi::Fault::kOutOfBounds,
                          "the tile needs %ld bytes, and a slot of the pipe has %u", end,
                          kSlotBytes);
    }
    return GlobalTensor<T, Shape<1, 1, 1>, Stride<1, 1, 1, DYNAMIC, 1>>(
        slot + place.offset, {rows, cols}, {place.pitch});
  }

  Producer prod;
  Consumer cons;

 private:
  static bool TowardsCube(bool producing) { return producing != foothill::tiles::OnCubeCore(); }
  // With both directions, the one towards the cube has the later flags and a second ring.
  static bool IsSecond(bool producing) { return is_both && TowardsCube(producing); }
  static uint32_t FullFlag(bool producing) { return kFlag + (IsSecond(producing) ? 2 : 0); }

  static void Signal(const char* call, foothill::abi::Pipe pipe, uint32_t flag) {
    foothill::abi::SignalCores(call, pipe, foothill::abi::CrossCoreMode::kWithinBlock, flag);
  }

  template <class T>
  T* NextSlot(const char* call, foothill::tiles::PipeEnd& end, bool producing) const {
    if (!is_both && TowardsCube(producing) != is_v2c) {
      foothill::abi::Fail(call, foothill::abi::Fault::kBadArgument,
                          "this kind of core is at the other end of the pipe");
    }
    const uint64_t slot = (IsSecond(producing) ? kSlots : 0) + end.tileIndex++ % kSlots;
    return reinterpret_cast<T*>(slots_ + slot * kSlotBytes + end.entryOffset);
  }

  char* slots_;
  uint32_t vec_address_;
  uint32_t mat_address_;
};

}  // namespace pto

namespace foothill::tiles {

inline int32_t OwnPart() { return static_cast<int32_t>(abi::CurrentCore().sub_block); }

// A vector core's view of a slot starts at its own half.
template <class Global>
void PointAtPart(Global& view, typename Global::DType* slot, pto::TileSplitAxis split) {
  view.SetAddr(slot + SlotPart(split, OwnPart(), view.GetShape(3), view.GetShape(4)).offset);
}

}  // namespace foothill::tiles

namespace pto {

template <class Pipe, class Tile, TileSplitAxis kSplit, class... Events>
RecordEvent TPUSH(Pipe& pipe, Tile& tile, int32_t part, Events&... events) {
  constexpr const char* kCall = foothill::tiles::call::TPUSH::kName;
  static_assert(Tile::Loc == TileType::Acc || Tile::Loc == TileType::Vec,
                "TPUSH: takes an Acc or a Vec tile");
  TSYNC(events...);
  auto view = Pipe::ViewOf(kCall, pipe.template TakeFreeSlot<typename Tile::DType>(kCall), tile,
                           kSplit, part);
  foothill::tiles::Store<foothill::tiles::Scale::kNone, AtomicType::AtomicNone,
                         ReluPreMode::NoRelu>(kCall, view, tile, Pipe::kPhase);
  pipe.Publish();
  return {};
}

// With a GlobalTensor, this only hands over the slot that TALLOC gave.
template <class Pipe, class Data, TileSplitAxis kSplit, class... Events>
foothill::tiles::RecordIf<true, Events...> TPUSH(Pipe& pipe, Data& data, Events&... events) {
  TSYNC(events...);
  if constexpr (is_global_data_v<Data>) {
    pipe.Publish();
  } else {
    TPUSH<Pipe, Data, kSplit>(pipe, data, foothill::tiles::OwnPart());
  }
  return {};
}

template <class Pipe, class Acc, class Config, class... Events>
RecordEvent TPUSH(Pipe& pipe, Acc& tile, Events&... events) {
  using namespace foothill::tiles;
  using To = FixpipeConsDType_t<Config::QuantPre, typename Acc::DType>;
  constexpr const char* kCall = call::TPUSH::kName;
  constexpr QuantMode_t kQuant = Config::QuantPre;
  constexpr bool kOnlyRounds = kQuant == NoQuant || kQuant == F322F16 || kQuant == F322BF16;
  constexpr Scale kScale = kOnlyRounds                          ? Scale::kNone
                           : foothill::cce::IsPerColumn(kQuant) ? Scale::kPerColumn
                                                                : Scale::kScalar;
  static_assert(Config::LayoutMode == LayoutMode_t::NZ2ND && !Config::IsChannelSplit &&
                    Config::ClipReluMode == NOCLIP_RELU,
                "TPUSH: Foothill supports only NZ2ND, without clipping or split channels");
  TSYNC(events...);
  auto view = Pipe::ViewOf(kCall, pipe.template TakeFreeSlot<To>(kCall), tile, TILE_NO_SPLIT, 0);
  Store<kScale, Config::AtomicT, Config::ReluMode>(kCall, view, tile, Config::Phase);
  pipe.Publish();
  return {};
}

template <class Tile, class Pipe, class... Events>
foothill::tiles::RecordIf<is_tile_data_v<Tile>, Events...> TPUSH(Tile& tile, Pipe& pipe,
                                                                 Events&... events) {
  return TPUSH<Pipe, Tile, TILE_NO_SPLIT>(pipe, tile, events...);
}

// Also places the tile, in the next of the pipe's local slots.
template <class Pipe, class Tile, TileSplitAxis kSplit, class... Events>
RecordEvent TPOP(Pipe& pipe, Tile& tile, int32_t part, Events&... events) {
  constexpr const char* kCall = foothill::tiles::call::TPOP::kName;
  static_assert(Tile::Loc == TileType::Mat || Tile::Loc == TileType::Vec,
                "TPOP: takes a Mat or a Vec tile");
  TSYNC(events...);
  TASSIGN(tile, pipe.LocalAddress(Tile::Loc));
  auto view = Pipe::ViewOf(kCall, pipe.template TakeFullSlot<typename Tile::DType>(kCall), tile,
                           kSplit, part);
  foothill::tiles::Load(kCall, tile, view);
  pipe.Release();
  return {};
}

// With a GlobalTensor, this only points it at the slot, which TFREE must return.
template <class Pipe, class Data, TileSplitAxis kSplit, class... Events>
foothill::tiles::RecordIf<true, Events...> TPOP(Pipe& pipe, Data& data, Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  if constexpr (is_global_data_v<Data>) {
    PointAtPart(data, pipe.template TakeFullSlot<typename Data::DType>(call::TPOP::kName), kSplit);
  } else {
    TPOP<Pipe, Data, kSplit>(pipe, data, OwnPart());
  }
  return {};
}

template <class Tile, class Pipe, class... Events>
foothill::tiles::RecordIf<is_tile_data_v<Tile>, Events...> TPOP(Tile& tile, Pipe& pipe,
                                                                Events&... events) {
  return TPOP<Pipe, Tile, TILE_NO_SPLIT>(pipe, tile, events...);
}

template <class Pipe, class Global, TileSplitAxis kSplit, class... Events>
RecordEvent TALLOC(Pipe& pipe, Global& view, Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  PointAtPart(view, pipe.template TakeFreeSlot<typename Global::DType>(call::TALLOC::kName),
              kSplit);
  return {};
}

template <class Pipe, class Global, TileSplitAxis, class... Events>
RecordEvent TFREE(Pipe& pipe, Global& /*view*/, Events&... events) {
  TSYNC(events...);
  pipe.Release();
  return {};
}

// TPOP of a tile has already returned its slot.
template <class Pipe, TileSplitAxis = TILE_NO_SPLIT, class... Events>
foothill::tiles::RecordIf<true, Events...> TFREE(Pipe& /*pipe*/, Events&... events) {
  TSYNC(events...);
  return {};
}

}  // namespace pto
