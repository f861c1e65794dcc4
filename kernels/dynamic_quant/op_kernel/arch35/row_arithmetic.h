// The arithmetic of DynamicQuant, in registers, on rows that are in UB. A row's values are its
// elements, times the smooth scales if there are any, in fp32.
//
// Whole registers are loaded, so each buffer must reach kOverreadBytes beyond its last row.
#pragma once

#include <type_traits>

#include "kernel_operator.h"

namespace dynamic_quant_rows {

namespace Reg = AscendC::Reg;
using Floats = Reg::RegTensor<float>;

inline constexpr uint32_t kLanes = AscendC::VECTOR_REG_WIDTH / sizeof(float);
inline constexpr uint32_t kOverreadBytes = AscendC::VECTOR_REG_WIDTH;

// The values that an output type is scaled to fill.
struct Levels {
  float highest;
  float lowest;
};

template <class Y>
constexpr Levels LevelsOf() {
  if (std::is_same_v<Y, int8_t>) return {127, -128};
  if (std::is_same_v<Y, int4b_t>) return {7, -8};
  if (std::is_same_v<Y, fp8_e4m3fn_t>) return {448, -448};
  if (std::is_same_v<Y, fp8_e5m2_t>) return {57344, -57344};
  return {32768, -32768};
}

// Rows of `length` 16-bit floats, `pitch` apart, and one result for each in `highs` and `lows`.
struct Tile {
  __ubuf__ uint16_t* x;
  __ubuf__ uint16_t* smooth;  // One row for all, or null.
  // First the greatest magnitude, or the greatest and least value; then the scale and the offset.
  __ubuf__ float* highs;
  __ubuf__ float* lows;  // Null if the quantization is symmetric.
  uint16_t rows;
  uint32_t length;
  uint32_t pitch;  // A multiple of kLanes.
};

inline constexpr Reg::CastTrait kWiden{Reg::RegLayout::ZERO, Reg::SatMode::UNKNOWN,
                                       Reg::MaskMergeMode::ZEROING, AscendC::RoundMode::UNKNOWN};
inline constexpr Reg::CastTrait kTiesToEven{Reg::RegLayout::ZERO, Reg::SatMode::SAT,
                                            Reg::MaskMergeMode::ZEROING,
                                            AscendC::RoundMode::CAST_RINT};
inline constexpr Reg::CastTrait kTiesAway{Reg::RegLayout::ZERO, Reg::SatMode::SAT,
                                          Reg::MaskMergeMode::ZEROING,
                                          AscendC::RoundMode::CAST_ROUND};
inline constexpr Reg::DivSpecificMode kIeeeDivision{Reg::MaskMergeMode::ZEROING, true,
                                                    AscendC::DivAlgo::PRECISION_0ULP_FTZ_FALSE};

template <class To, class From>
__simd_callee__ inline Reg::RegTensor<To>& As(Reg::RegTensor<From>& bits) {
  return reinterpret_cast<Reg::RegTensor<To>&>(bits);
}

__simd_callee__ inline uint16_t Steps(uint32_t length, uint32_t lanes) {
  return static_cast<uint16_t>((length + lanes - 1) / lanes);
}

template <class X>
__simd_callee__ inline void LoadWidened(Floats& values, __ubuf__ uint16_t* from,
                                        Reg::MaskReg& mask) {
  Reg::RegTensor<uint16_t> bits;
  Reg::LoadAlign<uint16_t, Reg::LoadDist::DIST_UNPACK_B16>(bits, from);
  Reg::Cast<float, X, kWiden>(values, As<X>(bits), mask);
}

template <class X>
__simd_callee__ inline void LoadValues(Floats& values, const Tile& tile, uint32_t row,
                                       uint32_t column, Reg::MaskReg& mask) {
  LoadWidened<X>(values, tile.x + row * tile.pitch + column, mask);
  if (tile.smooth != nullptr) {
    Floats smooth;
    LoadWidened<X>(smooth, tile.smooth + column, mask);
    Reg::Mul(values, values, smooth, mask);
  }
}

// Stores lane 0, or if `continues` the more extreme of it and what is stored.
template <bool kIsHigh>
__simd_callee__ inline void Record(__ubuf__ float* place, Floats& extreme, bool continues) {
  Reg::MaskReg first = Reg::CreateMask<float, Reg::MaskPattern::VL1>();
  if (continues) {
    Floats earlier;
    Reg::LoadAlign<float, Reg::LoadDist::DIST_BRC_B32>(earlier, place);
    if constexpr (kIsHigh) {
      Reg::Max(extreme, extreme, earlier, first);
    } else {
      Reg::Min(extreme, extreme, earlier, first);
    }
  }
  Reg::StoreAlign<float, Reg::StoreDist::DIST_FIRST_ELEMENT_B32>(place, extreme, first);
}

// Without its sign, a float orders as its bits do, with NaN above all. So the greatest magnitude
// can be found among twice as many lanes, and only that one widened.
template <class X>
__simd_vf__ inline void MeasureElements(Tile tile, bool continues) {
  Reg::MaskReg all = Reg::CreateMask<uint16_t>();
  Reg::RegTensor<uint16_t> unsigning, bits, greatest;
  Floats high;
  Reg::Duplicate(unsigning, uint16_t{0x7FFF});
  for (uint16_t row = 0; row < tile.rows; ++row) {
    Reg::Duplicate(greatest, uint16_t{0});
    uint32_t left = tile.length;
    for (uint16_t step = 0, steps = Steps(left, 2 * kLanes); step < steps; ++step) {
      Reg::MaskReg mask = Reg::UpdateMask<uint16_t>(left);
      Reg::LoadAlign(bits, tile.x + row * tile.pitch + step * 2 * kLanes);
      Reg::And(bits, bits, unsigning, mask);
      Reg::Max(greatest, greatest, bits, all);
    }
    Reg::Reduce<Reg::ReduceType::MAX>(bits, greatest, all);
    Reg::Cast<float, X, kWiden>(high, As<X>(bits), all);
    Record<true>(tile.highs + row, high, continues);
  }
}

template <class X>
__simd_vf__ inline void MeasureValues(Tile tile, bool continues) {
  constexpr auto kKeepOthers = Reg::MaskMergeMode::MERGING;
  Reg::MaskReg all = Reg::CreateMask<float>();
  Floats values, high, low;
  for (uint16_t row = 0; row < tile.rows; ++row) {
    Reg::Duplicate(high, -__builtin_inff());
    Reg::Duplicate(low, __builtin_inff());
    uint32_t left = tile.length;
    for (uint16_t step = 0, steps = Steps(left, kLanes); step < steps; ++step) {
      Reg::MaskReg mask = Reg::UpdateMask<float>(left);
      LoadValues<X>(values, tile, row, step * kLanes, mask);
      if (tile.lows == nullptr) {
        Reg::Abs(values, values, mask);
      } else {
        Reg::Min<float, kKeepOthers>(low, low, values, mask);
      }
      Reg::Max<float, kKeepOthers>(high, high, values, mask);
    }
    Reg::Reduce<Reg::ReduceType::MAX>(values, high, all);
    Record<true>(tile.highs + row, values, continues);
    if (tile.lows != nullptr) {
      Reg::Reduce<Reg::ReduceType::MIN>(values, low, all);
      Record<false>(tile.lows + row, values, continues);
    }
  }
}

// Finds each row's extremes. If `continues`, the tile is a further piece of rows already measured.
template <class X>
__aicore__ inline void Measure(const Tile& tile, bool continues) {
  if (tile.smooth == nullptr && tile.lows == nullptr) {
    AscendC::VF_CALL<MeasureElements<X>>(tile, continues);
  } else {
    AscendC::VF_CALL<MeasureValues<X>>(tile, continues);
  }
}

// Turns the extremes into scales and offsets, so that the greatest value maps to the highest level.
__simd_vf__ inline void FindScales(Tile tile, float highest, float per_level) {
  Floats high, scale, offset;
  uint32_t left = tile.rows;
  for (uint16_t step = 0, steps = Steps(left, kLanes); step < steps; ++step) {
    Reg::MaskReg mask = Reg::UpdateMask<float>(left);
    Reg::LoadAlign(high, tile.highs + step * kLanes);
    if (tile.lows == nullptr) {
      Reg::Muls(scale, high, per_level, mask);
    } else {
      Reg::LoadAlign(scale, tile.lows + step * kLanes);
      Reg::Sub(scale, high, scale, mask);
      Reg::Muls(scale, scale, per_level, mask);
      Reg::Div<float, &kIeeeDivision>(high, high, scale, mask);
      Reg::Duplicate(offset, highest);
      Reg::Sub(offset, offset, high, mask);
      Reg::StoreAlign(tile.lows + step * kLanes, offset, mask);
    }
    Reg::StoreAlign(tile.highs + step * kLanes, scale, mask);
  }
}

// Leaves each pair of lanes as one byte at the bottom of a lane of the lower half.
__simd_callee__ inline void PackNibbles(Reg::RegTensor<uint32_t>& lanes) {
  Reg::MaskReg all = Reg::CreateMask<uint32_t>();
  Reg::RegTensor<uint32_t> pairs, other;
  Reg::Pack(As<uint16_t>(pairs), lanes);
  Reg::Duplicate(other, 0x000F000FU);
  Reg::And(pairs, pairs, other, all);
  Reg::ShiftRights(other, pairs, int16_t{12}, all);
  Reg::Or(lanes, pairs, other, all);
}

// Writes the quantized rows to `y`, with the pitch of x in elements.
template <class X, class Y>
__simd_vf__ inline void Convert(Tile tile, __ubuf__ uint8_t* y) {
  constexpr bool kIsNibble = std::is_same_v<Y, int4b_t>;
  constexpr Levels kLevels = LevelsOf<Y>();
  // Rounding can carry a value past the last level only with an offset, or with a product so small
  // that its scale has lost most of its bits.
  const bool may_overflow = tile.smooth != nullptr || tile.lows != nullptr;
  Floats values, scale, offset;
  Reg::RegTensor<int32_t> levels;
  for (uint16_t row = 0; row < tile.rows; ++row) {
    Reg::LoadAlign<float, Reg::LoadDist::DIST_BRC_B32>(scale, tile.highs + row);
    if (tile.lows != nullptr) {
      Reg::LoadAlign<float, Reg::LoadDist::DIST_BRC_B32>(offset, tile.lows + row);
    }
    uint32_t left = tile.length;
    uint32_t pairs_left = left / 2;
    for (uint16_t step = 0, steps = Steps(left, kLanes); step < steps; ++step) {
      Reg::MaskReg mask = Reg::UpdateMask<float>(left);
      LoadValues<X>(values, tile, row, step * kLanes, mask);
      Reg::Div<float, &kIeeeDivision>(values, values, scale, mask);
      if (tile.lows != nullptr) Reg::Add(values, values, offset, mask);

      if constexpr (kIsNibble || std::is_same_v<Y, int8_t>) {
        Reg::Cast<int32_t, float, kTiesToEven>(levels, values, mask);
        if (may_overflow) {
          Reg::Mins(levels, levels, static_cast<int32_t>(kLevels.highest), mask);
          Reg::Maxs(levels, levels, static_cast<int32_t>(kLevels.lowest), mask);
        }
      } else if constexpr (std::is_same_v<Y, hifloat8_t>) {
        Reg::Cast<Y, float, kTiesAway>(As<Y>(levels), values, mask);
      } else {
        Reg::Cast<Y, float, kTiesToEven>(As<Y>(levels), values, mask);
      }
      if constexpr (kIsNibble) {
        PackNibbles(As<uint32_t>(levels));
        uint32_t pairs = pairs_left < kLanes / 2 ? pairs_left : kLanes / 2;
        pairs_left -= pairs;
        mask = Reg::UpdateMask<float>(pairs);
      }
      Reg::StoreAlign<uint8_t, Reg::StoreDist::DIST_PACK4_B32>(
          y + (row * tile.pitch + step * kLanes) / (kIsNibble ? 2 : 1), As<uint8_t>(levels), mask);
    }
  }
}

}  // namespace dynamic_quant_rows
