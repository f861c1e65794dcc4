// What the instructions that move elements between Vec tiles share.
#pragma once

#include <initializer_list>

#include "foothill/pto/cube_vocabulary.h"
#include "foothill/pto/rows.h"
#include "runtime/abi/rearrange.h"

namespace foothill::tiles {

template <class Dst, class... Events>
using IfVecTile = RecordIf<Dst::Loc == pto::TileType::Vec, Events...>;

// One pipe waits for all that another has been given.
inline void Handshake(const char* call, abi::Pipe from, abi::Pipe to) {
  abi::SetFlag(call, from, to, 0);
  abi::WaitFlag(call, from, to, 0);
}

// Strides are in elements.
struct CopyAxis {
  uint64_t count;
  uint64_t dst_stride;
  uint64_t src_stride = 0;
};

// Copies and fills elements of one size. Axes are listed innermost first.
class Copier {
 public:
  template <class Call, class Tile>
  static constexpr Copier For() {
    static_assert(kTakes<Call, typename Tile::DType> && sizeof(typename Tile::DType) <= 4,
                  "this instruction does not take the tiles' element type");
    return {Call::kName, sizeof(typename Tile::DType)};
  }

  abi::Address Skip(abi::Address address, uint64_t elements) const {
    return Past(address, elements * element_bytes_);
  }

  void Copy(abi::Address to, abi::Address from, std::initializer_list<CopyAxis> axes) const {
    abi::RearrangeElements(Describe(to, from, 0, axes));
  }

  void Fill(abi::Address to, uint64_t bits, std::initializer_list<CopyAxis> axes) const {
    abi::FillElements(Describe(to, to, bits, axes));
  }

 private:
  constexpr Copier(const char* call, uint8_t element_bytes)
      : call_(call), element_bytes_(element_bytes) {}

  abi::ElementMoveInstruction Describe(abi::Address to, abi::Address from, uint64_t bits,
                                       std::initializer_list<CopyAxis> axes) const {
    abi::ElementMoveInstruction move = {call_, to, from, element_bytes_, 0, false, bits, {}};
    for (const CopyAxis& axis : axes) {
      move.axes[move.rank++] = {static_cast<uint32_t>(axis.count),
                                static_cast<uint32_t>(axis.dst_stride), axis.src_stride, 0, 0};
    }
    return move;
  }

  const char* call_;
  uint8_t element_bytes_;
};

// Where the rows of a row-major tile start.
template <class Call, class Tile>
abi::Address FirstRowOf(const Tile& tile) {
  return RowsOf<Call>(tile).address;
}

template <class Call, class Tile>
abi::StripMatrix MatrixOf(const Tile& tile) {
  static_assert(Tile::Loc == pto::TileType::Vec || std::is_same_v<Call, call::MGATHER>,
                "this instruction takes only Vec tiles");
  static_assert(!Tile::isBoxedLayout || kIsNz<Tile>, "a boxed tile must be NZ");
  constexpr uint32_t kWidth = kPerBlock<typename Tile::DType>;
  const abi::Address start = AddressOf(Call::kName, tile);
  if (kIsNz<Tile>) return {start, kWidth, kWidth, uint64_t{kWidth} * Tile::Rows};
  if (Tile::isRowMajor) return {start, Tile::Cols};
  return {start, 1, 1, Tile::Rows};
}

// Copies the window `from` of `src` to (row, col) of `dst`. In NZ tiles it must start on a strip,
// unless it has one column.
template <class Call, class Dst, class Src>
pto::RecordEvent CopyWindow(const Dst& dst, uint32_t row, uint32_t col, const Src& src,
                            const Window& from) {
  static_assert(sizeof(typename Dst::DType) == sizeof(typename Src::DType),
                "the tiles' elements must have the same size");
  static_assert(Dst::BFractal == Src::BFractal && Dst::SFractal == Src::SFractal,
                "the tiles must have the same layout");
  RequireWithin(Call::kName, from, Src::Rows, Src::Cols);
  RequireWithin(Call::kName, {row, col, from.rows, from.cols}, Dst::Rows, Dst::Cols);
  constexpr Copier kCopier = Copier::For<Call, Dst>();
  const abi::StripMatrix to = MatrixOf<Call>(dst);
  const abi::StripMatrix source = MatrixOf<Call>(src);
  const auto copy = [&](uint32_t first, uint32_t strips, uint32_t width) {
    kCopier.Copy(kCopier.Skip(to.address, to.IndexOf(row, col + first)),
                 kCopier.Skip(source.address, source.IndexOf(from.row, from.col + first)),
                 {{width, 1, 1},
                  {from.rows, to.row_stride, source.row_stride},
                  {strips, to.strip_stride, source.strip_stride}});
  };
  const uint32_t rest = from.cols % to.strip_columns;
  if (rest != from.cols) copy(0, from.cols / to.strip_columns, to.strip_columns);
  if (rest != 0) copy(from.cols - rest, 1, rest);
  return {};
}

inline void RequireEqual(const char* call, const char* what, uint64_t given, uint64_t needed) {
  if (given != needed) {
    abi::Fail(call, abi::Fault::kBadArgument, "the number of %s is %lu; it must be %lu", what,
              given, needed);
  }
}

}  // namespace foothill::tiles

namespace pto {

template <pipe_t kFrom, pipe_t kTo>
void PtoSetWaitFlag(event_t set_id = EVENT_ID0, event_t wait_id = EVENT_ID0) {
  set_flag(kFrom, kTo, set_id);
  wait_flag(kFrom, kTo, wait_id);
}

}  // namespace pto
