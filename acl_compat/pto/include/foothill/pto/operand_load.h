// From a Mat tile into the matrix unit's operands and tables.
#pragma once

#include "foothill/pto/conv_tile.h"
#include "foothill/pto/table.h"
#include "runtime/abi/layout_move.h"

namespace foothill::tiles {

// Loads a Left or a Right tile from a matrix that lies in L1 as strips, each 32 bytes wide and
// `lines` long. An operand's axes are k and the outer one, which is m or n.
struct OperandLoad {
  static constexpr uint32_t kSide = abi::cube::kFractalRows;
  static constexpr uint64_t kFractal = abi::cube::kFractalBytes;

  const char* call;
  abi::Address dst;
  abi::Address src;
  abi::Type type;
  uint32_t lines;
  uint32_t first_outer;
  uint32_t first_k;
  uint32_t outer;
  uint32_t k;

  // The strips are slices of k, as in the operand.
  void Straight() const {
    RequireStart(call, "index along k", first_k, per_block());
    for (uint32_t i = 0; i < outer_fractals(); ++i) {
      abi::cube::Load({call, Past(dst, i * outer_step() * kFractal),
                       At(first_outer + i * kSide, first_k), type, false, 0, k_fractals(),
                       static_cast<int32_t>(lines / kSide), k_step(), 1});
    }
  }

  // The strips are slices of the outer axis.
  void Transposed() const {
    RequireStart(call, "index along m or n", first_outer, per_block());
    if (type == abi::Type::kF32) return TransposeFloats();
    const uint32_t per_strip = per_block() / kSide;
    for (uint32_t i = 0; i < outer_fractals(); i += per_strip) {
      abi::cube::LoadInstruction load = {call,
                                         Past(dst, i * outer_step() * kFractal),
                                         At(first_k, first_outer + i * kSide),
                                         type,
                                         true,
                                         0,
                                         k_fractals(),
                                         1,
                                         k_step(),
                                         outer_step()};
      if (is_left() || i + per_strip <= outer_fractals()) {
        abi::cube::Load(load);
        continue;
      }
      // Bytes are transposed two fractals at a time. The unwanted one goes behind the operand.
      for (load.count = 1; load.first < k_fractals(); ++load.first) {
        load.dst_sub_stride = (k_fractals() - load.first) * k_step() - i + load.first;
        abi::cube::Load(load);
        load.dst.value += k_step() * kFractal;
      }
    }
  }

  // The fractals of a square of floats lie in two strips, which only img2col can bring together.
  void TransposeFloats() const {
    using abi::Register;
    const uint64_t map = abi::GetRegister(call, Register::kFeatureMap);
    const uint64_t repeat = abi::GetRegister(call, Register::kLoadRepeat);
    SetFields(call, Register::kFeatureMap,
              abi::cube::FeatureMapRegister{static_cast<uint16_t>(lines), 1, 0, 0, 0, 0});
    abi::SetRegister(call, Register::kLoadRepeat, abi::kInitialLoadRepeat);
    const uint32_t columns = pto::CeilAlignment(outer, per_block());
    constexpr abi::cube::WindowAxis kPixel = {1, 1, 1};
    abi::cube::LoadWindows({call, dst, At(0, first_outer), type, true, false, columns, kPixel,
                            kPixel, first_k, k_fractals() * per_block(), 0, columns});
    abi::SetRegister(call, Register::kFeatureMap, map);
    abi::SetRegister(call, Register::kLoadRepeat, repeat);
  }

  abi::Address At(uint64_t line, uint64_t across) const {
    return Past(src, (across / per_block() * lines + line) * abi::kBlockBytes);
  }

  bool is_left() const { return dst.space == abi::Space::kL0A; }
  uint32_t per_block() const { return 8 * abi::kBlockBytes / abi::BitsOf(type); }
  uint32_t outer_fractals() const { return (outer + kSide - 1) / kSide; }
  uint32_t k_fractals() const { return (k + per_block() - 1) / per_block(); }
  // Between the operand's fractals.
  uint32_t outer_step() const { return is_left() ? k_fractals() : 1; }
  uint32_t k_step() const { return is_left() ? 1 : outer_fractals(); }
};

template <class Dst, class Src>
void LoadOperand(const char* call, const Dst& dst, const Src& src, uint32_t row, uint32_t col) {
  using pto::TileLayoutCustom;
  using T = typename Dst::DType;
  constexpr bool kLeft = Dst::Loc == pto::TileType::Left;
  constexpr abi::Type kType = cce::TypeOf<T>();
  static_assert(std::is_same_v<T, typename Src::DType> && kTakes<call::TMATMUL, T>,
                "TMOV, TEXTRACT: an operand and its source must both hold int8_t, half, "
                "bfloat16_t or float");
  static_assert(
      pto::GetTileLayoutCustom<Dst>() == (kLeft ? TileLayoutCustom::ZZ : TileLayoutCustom::ZN),
      "TMOV, TEXTRACT: an operand must have the layout of TileLeft or TileRight");
  const abi::Address to = AddressOf(call, dst);
  const abi::Address from = AddressOf(call, src);
  const Window valid = {row, col, dst.GetValidRow(), dst.GetValidCol()};

  if constexpr (pto::is_conv_tile_v<Src>) {
    static_assert(!kLeft && (Src::layout == pto::Layout::FRACTAL_Z ||
                             Src::layout == pto::Layout::FRACTAL_Z_3D),
                  "TMOV, TEXTRACT: a ConvTile must be a FRACTAL_Z filter, and go to a Right tile");
    // The axes are C1, H, W, N and C0, or else C1 * H * W, N / 16, 16 and C0.
    constexpr int kFirstOfN = Src::totalDimCount == 4 ? 1 : 3;
    const uint32_t n = ExtentOf(src, kFirstOfN, Src::totalDimCount - 1);
    RequireWithin(call, valid, ExtentOf(src, 0, kFirstOfN) * kPerBlock<T>, n);
    OperandLoad{call, to, from, kType, n, col, row, valid.cols, valid.rows}.Straight();
  } else if constexpr (kLeft && Src::Rows == 1 && Src::isRowMajor) {
    // TGEMV takes a plain vector.
    RequireWithin(call, valid, 1, Src::Cols);
    const uint32_t fractals = pto::CeilDivision(valid.cols * sizeof(T), abi::cube::kFractalBytes);
    abi::cube::Load({call, to, Past(from, col * sizeof(T)), kType, false, 0, fractals, 1, 1, 1});
  } else {
    static_assert(kIsNz<Src> || kIsZn<Src>, "TMOV, TEXTRACT: an operand's source must be NZ or ZN");
    RequireWithin(call, valid, Src::Rows, Src::Cols);
    constexpr bool kCompact = Dst::Compact == pto::CompactMode::Normal;
    const uint32_t rows = kCompact ? valid.rows : Dst::Rows;
    const uint32_t cols = kCompact ? valid.cols : Dst::Cols;
    constexpr uint32_t kLines = kIsNz<Src> ? Src::Rows : Src::Cols;
    const OperandLoad load =
        kLeft ? OperandLoad{call,  to,     from,
                            kType, kLines, row,
                            col,   rows,   dst.GetKAligned() ? pto::CeilAlignment(cols, 16) : cols}
              : OperandLoad{call, to, from, kType, kLines, col, row, cols, rows};
    if constexpr (kLeft == kIsNz<Src>) {
      load.Straight();
    } else {
      static_assert((kLeft ? Dst::Rows : Dst::Cols) % kPerBlock<T> == 0,
                    "TMOV, TEXTRACT: transposed int8_t operands need room for a multiple of 32 "
                    "along m or n");
      load.Transposed();
    }
  }
}

template <class Dst, class Src>
void LoadTable(const char* call, const Dst& dst, const Src& src) {
  using To = typename Dst::DType;
  using From = typename Src::DType;
  constexpr bool kWidens = std::is_same_v<From, half> && std::is_same_v<To, float>;
  constexpr TypeSet kTypes = Dst::Loc == pto::TileType::Bias ? kI32 | kF32 : kI64 | kU64;
  constexpr uint32_t kUnit = abi::TableBlockBytes(SpaceOf(Dst::Loc));
  static_assert((SetOf(cce::TypeOf<To>()) & kTypes) != 0 && (std::is_same_v<To, From> || kWidens),
                "TMOV: a Bias tile takes int32_t or float, or half as float, and a Scaling tile "
                "takes 64-bit integers");
  static_assert(Src::Rows == 1 && Src::Cols * sizeof(From) % kUnit == 0,
                "TMOV: the source must be one row, of a multiple of 64 bytes for a Bias tile and "
                "of 128 for a Scaling tile");
  abi::MoveToTable({call, AddressOf(call, dst), AddressOf(call, src), kWidens, 1,
                    Src::Cols * sizeof(From) / kUnit, 0, 0});
}

}  // namespace foothill::tiles
