#include "runtime/abi/pick.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "runtime/isa/issue.h"
#include "runtime/isa/ub.h"
#include "runtime/numeric/rank.h"

namespace foothill::isa {
namespace {

using abi::Fault;
using abi::Type;

// Rows of bytes in UB.
struct PickedRows {
  PickedRows() = default;
  PickedRows(const char* role, abi::Address address, uint64_t stride_bytes, uint64_t row_bytes)
      : start(UbOffset(role, address)), stride(stride_bytes), bytes(row_bytes) {}
  PickedRows(const char* role, const abi::TileOperand& tile, uint64_t columns,
             uint64_t element_bytes)
      : PickedRows(role, tile.address, tile.row_stride * element_bytes, columns * element_bytes) {}

  Footprint Region(uint32_t rows) const { return UbBytes(start, bytes).Repeat(rows, stride); }
  std::byte* Row(Core& core, uint32_t row) const { return UbOf(core) + start + row * stride; }

  uint64_t start = 0;
  uint64_t stride = 0;
  uint64_t bytes = 0;
};

struct RankedColumn {
  uint64_t rank;
  uint32_t column;
};

using RowRanker = void (*)(const std::byte* row, bool largest, std::vector<RankedColumn>& ranks);

template <class T>
void RankRow(const std::byte* row, bool largest, std::vector<RankedColumn>& ranks) {
  for (uint32_t column = 0; column < ranks.size(); ++column) {
    ranks[column] = {numeric::RankOf(ReadAs<T>(row + column * sizeof(T)), largest), column};
  }
}

template <class Bits>
void RankRowInTotalOrder(const std::byte* row, bool largest, std::vector<RankedColumn>& ranks) {
  for (uint32_t column = 0; column < ranks.size(); ++column) {
    const auto bits = ReadAs<Bits>(row + column * sizeof(Bits));
    // Of two negative floats, the greater has the lesser magnitude.
    const Bits order = bits < 0 ? static_cast<Bits>(bits ^ std::numeric_limits<Bits>::max()) : bits;
    ranks[column] = {numeric::RankOf(order, largest), column};
  }
}

RowRanker RowRankerOf(Type type, bool in_total_order) {
  if (in_total_order && type == Type::kF32) return RankRowInTotalOrder<int32_t>;
  if (in_total_order && (type == Type::kF16 || type == Type::kBF16)) {
    return RankRowInTotalOrder<int16_t>;
  }
  if (type == Type::kF32) return RankRow<float>;
  if (type == Type::kF16) return RankRow<numeric::Half>;
  if (type == Type::kBF16) return RankRow<numeric::BFloat16>;
  if (type == Type::kI4 || !numeric::IsInteger(type)) {
    Fail(Fault::kBadArgument, "this operation does not take %s", NameOf(type));
  }
  return numeric::WithInteger(type, []<class T>(T) -> RowRanker { return RankRow<T>; });
}

class TopPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kIndexed;

  explicit TopPlan(const abi::TopInstruction& top)
      : ranker_(RowRankerOf(top.type, top.in_total_order)),
        largest_(top.largest),
        element_bytes_(abi::BitsOf(top.type) / 8),
        index_bytes_(top.index_bytes),
        rows_(top.rows),
        columns_(top.columns),
        count_(top.count),
        void_index_(top.void_index),
        values_("the values", top.values, count_, element_bytes_),
        src_("src", top.src, columns_, element_bytes_) {
    if (index_bytes_ != 0) indices_ = {"the indices", top.indices, count_, index_bytes_};
    if (top.has_src_indices) {
      src_indices_ = {"the indices of src", top.src_indices, columns_, index_bytes_};
    }
    if (top.has_void_rows) void_rows_ = {"the flags of the rows", top.void_rows, 1, 1};
  }

  void Describe(Accesses& accesses) const {
    accesses.Read("src", src_.Region(rows_));
    accesses.Read("the indices of src", src_indices_.Region(rows_));
    accesses.Read("the flags of the rows", void_rows_.Region(rows_));
    accesses.Write("the values", values_.Region(rows_));
    accesses.Write("the indices", indices_.Region(rows_));
  }

  void Execute(Core& core) const {
    std::vector<RankedColumn> ranks(columns_);
    // A row is read before it is written, so its results may lie over it.
    std::vector<std::byte> values(values_.bytes);
    std::vector<std::byte> indices(indices_.bytes);
    for (uint32_t row = 0; row < rows_; ++row) {
      const std::byte* const src = src_.Row(core, row);
      ranker_(src, largest_, ranks);
      std::partial_sort(ranks.begin(), ranks.begin() + count_, ranks.end(),
                        [](const RankedColumn& a, const RankedColumn& b) {
                          return a.rank != b.rank ? a.rank > b.rank : a.column < b.column;
                        });
      for (size_t place = 0; place < count_; ++place) {
        const uint32_t column = ranks[place].column;
        std::memcpy(&values[place * element_bytes_], src + column * element_bytes_, element_bytes_);
        const uint64_t index = IndexOf(core, row, column);
        std::copy_n(reinterpret_cast<const std::byte*>(&index), index_bytes_,
                    indices.data() + place * index_bytes_);
      }
      std::memcpy(values_.Row(core, row), values.data(), values_.bytes);
      std::ranges::copy(indices, indices_.Row(core, row));
    }
  }

 private:
  uint64_t IndexOf(Core& core, uint32_t row, uint32_t column) const {
    if (void_rows_.bytes != 0 && *void_rows_.Row(core, row) != std::byte{0}) return void_index_;
    if (src_indices_.bytes == 0) return column;
    const std::byte* const index = src_indices_.Row(core, row) + column * index_bytes_;
    return index_bytes_ == 8 ? ReadAs<uint64_t>(index) : ReadAs<uint32_t>(index);
  }

  RowRanker ranker_;
  bool largest_;
  size_t element_bytes_;
  size_t index_bytes_;
  uint32_t rows_;
  uint32_t columns_;
  uint32_t count_;
  uint32_t void_index_;
  PickedRows values_;
  PickedRows src_;
  PickedRows indices_;  // These three are empty if the instruction has none.
  PickedRows src_indices_;
  PickedRows void_rows_;
};

class MaskedFillPlan {
 public:
  static constexpr abi::Pipe pipe = abi::Pipe::kVector;
  static constexpr Flow flow = Flow::kElementwise;

  explicit MaskedFillPlan(const abi::MaskedFillInstruction& fill)
      : scalar(fill.fill),
        element_bytes_(fill.element_bytes),
        mask_bits_(fill.mask_bits),
        fills_zeros_(fill.fills_zeros),
        rows_(fill.rows),
        columns_(fill.columns),
        dst_("dst", fill.dst, columns_, element_bytes_),
        src_("src", fill.src, columns_, element_bytes_),
        mask_("the mask", fill.mask, fill.mask_row_bytes, MaskBytes(columns_)) {}

  uint32_t ScalarBytes() const { return element_bytes_; }

  void Describe(Accesses& accesses) const {
    accesses.Read("src", src_.Region(rows_));
    accesses.Read("the mask", mask_.Region(rows_));
    accesses.Write("dst", dst_.Region(rows_));
  }

  void Execute(Core& core) const {
    element_bytes_ == 2 ? FillRows<uint16_t>(core) : FillRows<uint32_t>(core);
  }

  uint64_t scalar;

 private:
  // Loops of a fixed length over local arrays vectorise.
  static constexpr uint32_t kChunk = 128;
  using Flags = uint8_t[kChunk];

  uint64_t MaskBytes(uint64_t elements) const { return (elements * mask_bits_ + 7) / 8; }

  template <class T>
  void FillRows(Core& core) const {
    const auto fill = static_cast<T>(scalar);
    const bool fills_zeros = fills_zeros_;
    T elements[kChunk] = {};
    Flags flags = {};
    for (uint32_t row = 0; row < rows_; ++row) {
      for (uint32_t first = 0; first < columns_; first += kChunk) {
        const uint32_t count = std::min(kChunk, columns_ - first);
        ReadFlags(mask_.Row(core, row) + MaskBytes(first), count, flags);
        std::memcpy(elements, src_.Row(core, row) + first * sizeof(T), count * sizeof(T));
        for (uint32_t i = 0; i < kChunk; ++i) {
          const T element = elements[i];
          elements[i] = (flags[i] == 0) == fills_zeros ? fill : element;
        }
        std::memcpy(dst_.Row(core, row) + first * sizeof(T), elements, count * sizeof(T));
      }
    }
  }

  // A flag is 0 where the mask is.
  void ReadFlags(const std::byte* mask, size_t count, Flags& flags) const {
    if (mask_bits_ == 1) {
      constexpr uint64_t kEveryByte = 0x0101010101010101, kBitOfEachByte = 0x8040201008040201;
      for (size_t i = 0; i < count; i += 8) {
        const uint64_t spread = ReadAs<uint8_t>(mask + i / 8) * kEveryByte & kBitOfEachByte;
        std::memcpy(&flags[i], &spread, sizeof(spread));
      }
    } else if (mask_bits_ == 8) {
      std::memcpy(flags, mask, count);
    } else if (mask_bits_ == 16) {
      for (size_t i = 0; i < count; ++i) flags[i] = ReadAs<uint16_t>(mask + 2 * i) != 0;
    } else {
      for (size_t i = 0; i < count; ++i) flags[i] = ReadAs<uint32_t>(mask + 4 * i) != 0;
    }
  }

  uint32_t element_bytes_;
  uint32_t mask_bits_;
  bool fills_zeros_;
  uint32_t rows_;
  uint32_t columns_;
  PickedRows dst_;
  PickedRows src_;
  PickedRows mask_;
};

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi {

void PickTop(const TopInstruction& top) {
  Enter(top.call, [&](Core& core) {
    core.RequireKind(CoreKind::kVector);
    if (top.count > top.columns) {
      foothill::Fail(Fault::kBadArgument, "it picks %u elements from rows of %u", top.count,
                     top.columns);
    }
    if (top.index_bytes != 0 && top.index_bytes != 4 && top.index_bytes != 8) {
      foothill::Fail(Fault::kBadArgument, "an index has %u bytes, not 4 or 8", top.index_bytes);
    }
    if (top.rows != 0 && top.count != 0) isa::Issue(core, isa::TopPlan(top));
  });
}

void FillMasked(const MaskedFillInstruction& fill) {
  Enter(fill.call, [&](Core& core) {
    core.RequireKind(CoreKind::kVector);
    isa::CheckElementBytes(fill.element_bytes);
    const uint32_t bits = fill.mask_bits;
    if (bits != 1 && bits != 8 && bits != 16 && bits != 32) {
      foothill::Fail(Fault::kBadArgument,
                     "the mask has %u bits for each element; it must have 1, 8, 16 or 32", bits);
    }
    if (fill.rows != 0 && fill.columns != 0) isa::Issue(core, isa::MaskedFillPlan(fill));
  });
}

}  // namespace foothill::abi
