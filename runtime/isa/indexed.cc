// Instructions whose footprints follow from data. Each works them out as it describes itself and
// keeps them, so that it touches exactly the bytes that were checked.
#include <algorithm>
#include <vector>

#include "runtime/abi/rearrange.h"
#include "runtime/isa/atomic_store.h"
#include "runtime/isa/issue.h"
#include "runtime/isa/ub.h"

namespace foothill::isa {
namespace {

using abi::Space;
using abi::StripMatrix;

abi::Address ElementAt(const StripMatrix& matrix, uint64_t bytes, uint64_t row, uint64_t column) {
  return {matrix.address.space, matrix.address.value + matrix.IndexOf(row, column) * bytes};
}

// For columns within one strip.
Footprint RowsOf(const StripMatrix& matrix, uint64_t bytes, uint64_t rows, uint64_t columns,
                 uint64_t first_column = 0) {
  return Footprint(ElementAt(matrix, bytes, 0, first_column), columns * bytes)
      .Repeat(rows, matrix.row_stride * bytes);
}

class IndexedMovePlan {
 public:
  static constexpr Flow flow = Flow::kIndexed;

  explicit IndexedMovePlan(const abi::IndexedMoveInstruction& move)
      : pipe(PipeOf(move)),
        move_(move),
        bytes_(abi::BitsOf(move.type) / 8),
        store_(move.atomic, move.type) {}

  void Describe(Accesses& accesses) const {
    accesses.Read("indices",
                  RowsOf(move_.indices, move_.index_bytes, move_.whole_rows ? 1 : move_.rows,
                         move_.whole_rows ? move_.rows : move_.columns));
    FindPieces(accesses.core());
    if (!move_.scatters) ForEachTableRun([&](const Footprint& run) { accesses.Read("src", run); });
    for (uint64_t column = 0; column < move_.columns; column += move_.tile.strip_columns) {
      const uint64_t width = std::min<uint64_t>(move_.tile.strip_columns, move_.columns - column);
      const Footprint strip = RowsOf(move_.tile, bytes_, move_.rows, width, column);
      move_.scatters ? accesses.Read("src", strip) : accesses.Write("dst", strip);
    }
    if (move_.scatters) ForEachTableRun([&](const Footprint& run) { accesses.Write("dst", run); });
    accesses.set_manner(store_.manner());
  }

  void Execute(Core& core) const {
    for (const Piece& piece : pieces_) {
      std::byte* in_tile = core.memory().At({move_.tile.address.space, piece.tile});
      if (piece.table == kDropped) {
        if (!move_.scatters) std::memset(in_tile, 0, piece.bytes);
        continue;
      }
      std::byte* in_table = core.memory().At({move_.table.address.space, piece.table});
      move_.scatters ? store_(in_table, in_tile, piece.bytes)
                     : store_(in_tile, in_table, piece.bytes);
    }
  }

  abi::Pipe pipe;

 private:
  using Beyond = abi::IndexedMoveInstruction::Beyond;

  static constexpr uint64_t kDropped = UINT64_MAX;

  struct Piece {
    uint64_t tile;
    uint64_t table;
    uint64_t bytes;
  };

  static abi::Pipe PipeOf(const abi::IndexedMoveInstruction& move) {
    if (move.table.address.space == Space::kUb) return abi::Pipe::kVector;
    return move.scatters ? abi::Pipe::kMte3 : abi::Pipe::kMte2;
  }

  uint64_t IndexAt(Core& core, uint32_t row, uint32_t column) const {
    const std::byte* at =
        core.memory().At(ElementAt(move_.indices, move_.index_bytes, row, column));
    const uint64_t index = move_.index_bytes == 2 ? ReadAs<uint16_t>(at) : ReadAs<uint32_t>(at);
    const uint64_t limit = move_.table_rows * (move_.whole_rows ? 1 : move_.table_columns);
    if (move_.beyond == Beyond::kUnchecked || index < limit) return index;
    if (move_.beyond == Beyond::kDrop) return kDropped;
    return move_.beyond == Beyond::kClamp ? limit - 1 : index % limit;
  }

  void FindPieces(Core& core) const {
    const uint64_t step = move_.whole_rows ? move_.tile.strip_columns : 1;
    pieces_.clear();
    for (uint32_t row = 0; row < move_.rows; ++row) {
      for (uint64_t column = 0; column < move_.columns; column += step) {
        const uint64_t index =
            move_.whole_rows ? IndexAt(core, 0, row) : IndexAt(core, row, column);
        const abi::Address in_table =
            move_.whole_rows ? ElementAt(move_.table, bytes_, index, column)
                             : ElementAt(move_.table, bytes_, index / move_.table_columns,
                                         index % move_.table_columns);
        pieces_.push_back({ElementAt(move_.tile, bytes_, row, column).value,
                           index == kDropped ? kDropped : in_table.value,
                           std::min(step, move_.columns - column) * bytes_});
      }
    }
  }

  // Pieces that touch make one run.
  template <class Visit>
  void ForEachTableRun(Visit visit) const {
    std::vector<Piece> sorted = pieces_;
    std::ranges::sort(sorted, {}, &Piece::table);
    for (auto piece = sorted.begin(); piece != sorted.end() && piece->table != kDropped;) {
      const uint64_t begin = piece->table;
      uint64_t end = begin;
      for (; piece != sorted.end() && piece->table <= end; ++piece) {
        end = std::max(end, piece->table + piece->bytes);
      }
      visit(Footprint({move_.table.address.space, begin}, end - begin));
    }
  }

  abi::IndexedMoveInstruction move_;
  uint64_t bytes_;
  GlobalStore store_;
  mutable std::vector<Piece> pieces_;
};

template <class T>
class SearchPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kIndexed;

  explicit SearchPlan(const abi::SearchInstruction& search) : search_(search) {}

  void Describe(Accesses& accesses) const {
    accesses.Read("src", RowsOf(search_.src, sizeof(T), search_.rows, search_.columns));
    accesses.Read("keys", RowsOf(search_.keys, search_.key_bytes, search_.rows, 1));
    found_.clear();
    for (uint32_t row = 0; row < search_.rows; ++row) {
      found_.push_back(Search(accesses.core(), row));
      accesses.Write("dst", Footprint(PositionsOf(row), found_.back().size() * kWord));
    }
    accesses.Write("counts", RowsOf(search_.counts, kWord, search_.rows, 1));
  }

  void Execute(Core& core) const {
    for (uint32_t row = 0; row < search_.rows; ++row) {
      const std::vector<uint32_t>& found = found_[row];
      if (!found.empty()) {
        std::memcpy(core.memory().At(PositionsOf(row)), found.data(), found.size() * kWord);
      }
      WriteAs(core.memory().At(ElementAt(search_.counts, kWord, row, 0)),
              static_cast<uint32_t>(found.size()));
    }
  }

 private:
  static constexpr uint64_t kWord = sizeof(uint32_t);

  abi::Address PositionsOf(uint32_t row) const {
    return ElementAt(search_.positions, kWord, row, 0);
  }

  std::vector<uint32_t> Search(Core& core, uint32_t row) const {
    const std::byte* at = core.memory().At(ElementAt(search_.keys, search_.key_bytes, row, 0));
    const auto key =
        static_cast<T>(search_.key_bytes == 2 ? ReadAs<int16_t>(at) : ReadAs<int32_t>(at));
    const std::byte* values = core.memory().At(ElementAt(search_.src, sizeof(T), row, 0));
    const auto first = static_cast<uint32_t>(search_.first + row * search_.src.row_stride);
    std::vector<uint32_t> found;
    for (uint32_t column = 0; column < search_.columns; ++column) {
      const T value = ReadAs<T>(values + column * sizeof(T));
      if (search_.greater ? value > key : value == key) found.push_back(first + column);
    }
    return found;
  }

  abi::SearchInstruction search_;
  mutable std::vector<std::vector<uint32_t>> found_;
};

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void MoveIndexed(const IndexedMoveInstruction& move) {
  Enter(move.call, [&](Core& core) {
    isa::CheckElementBytes(BitsOf(move.type) / 8, 1);
    isa::CheckElementBytes(move.index_bytes);
    if (move.tile.address.space != Space::kL1) {
      isa::UbOffset("the tile", move.tile.address, BitsOf(move.type) / 8);
      isa::UbOffset("the indices", move.indices.address, move.index_bytes);
    }
    if (move.rows == 0 || move.columns == 0) return;
    if (move.table_columns == 0 ||
        (move.table_rows == 0 && move.beyond != IndexedMoveInstruction::Beyond::kUnchecked)) {
      foothill::Fail(Fault::kBadArgument, "the table is empty");
    }
    isa::Issue(core, isa::IndexedMovePlan(move));
  });
}

void SearchRows(const SearchInstruction& search) {
  Enter(search.call, [&](Core& core) {
    isa::CheckElementBytes(search.key_bytes);
    if (search.type == Type::kI32) return isa::Issue(core, isa::SearchPlan<int32_t>(search));
    isa::CheckHalfOrFloat(search.type);
    if (search.type == Type::kF32) return isa::Issue(core, isa::SearchPlan<float>(search));
    isa::Issue(core, isa::SearchPlan<_Float16>(search));
  });
}

}  // namespace foothill::abi
