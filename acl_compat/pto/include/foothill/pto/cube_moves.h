// TMOV, TEXTRACT, TINSERT, TEXPANDS and TFILLPAD for the tiles of a cube core.
#pragma once

#include "foothill/pto/fixpipe.h"
#include "foothill/pto/operand_load.h"

namespace foothill::tiles {

template <class Dst, class... Events>
using IfCubeTile = RecordIf<Dst::Loc != pto::TileType::Vec, Events...>;

template <class Tile>
inline constexpr bool kIsOperand =
    Tile::Loc == pto::TileType::Left || Tile::Loc == pto::TileType::Right;

template <Scale kScale, pto::ReluPreMode kRelu, class Dst, class Src>
constexpr void CheckPlainLoad() {
  static_assert(
      Src::Loc == pto::TileType::Mat && kScale == Scale::kNone && kRelu == pto::ReluPreMode::NoRelu,
      "TMOV, TEXTRACT: Left, Right, Bias and Scaling tiles come from a Mat tile, with no "
      "ReLU or scale");
}

template <Scale kScale, pto::ReluPreMode kRelu, class Dst, class Src>
pto::RecordEvent MoveCubeTile(const char* call, const Dst& dst, const Src& src,
                              pto::STPhase phase) {
  if constexpr (!pto::is_conv_tile_v<Src>) {
    static_assert(Dst::Rows == Src::Rows && Dst::Cols == Src::Cols,
                  "TMOV: the tiles must have the same shape; TEXTRACT and TINSERT move a part");
  }
  if constexpr (Dst::Loc == pto::TileType::Mat) {
    const uint32_t rows =
        Smaller(pto::CeilAlignment(src.GetValidRow(), abi::cube::kFractalRows), Dst::Rows);
    KeepResult<kScale>(call, dst, 0, 0, src, {0, 0, rows, src.GetValidCol()}, kRelu, phase);
  } else {
    static_assert(Dst::Loc != pto::TileType::Acc, "TMOV: only a product can write an Acc tile");
    CheckPlainLoad<kScale, kRelu, Dst, Src>();
    if constexpr (kIsOperand<Dst>) {
      LoadOperand(call, dst, src, 0, 0);
    } else {
      LoadTable(call, dst, src);
    }
  }
  return {};
}

template <Scale kScale, pto::ReluPreMode kRelu, class Dst, class Src>
pto::RecordEvent ExtractCubeTile(const char* call, const Dst& dst, const Src& src, uint32_t row,
                                 uint32_t col) {
  if constexpr (kIsOperand<Dst>) {
    CheckPlainLoad<kScale, kRelu, Dst, Src>();
    LoadOperand(call, dst, src, row, col);
  } else {
    KeepResult<kScale>(call, dst, 0, 0, src, {row, col, dst.GetValidRow(), dst.GetValidCol()},
                       kRelu);
  }
  return {};
}

template <Scale kScale, pto::ReluPreMode kRelu, class Dst, class Src>
pto::RecordEvent InsertCubeTile(const char* call, const Dst& dst, const Src& src, uint32_t row,
                                uint32_t col) {
  KeepResult<kScale>(call, dst, row, col, src, {0, 0, src.GetValidRow(), src.GetValidCol()}, kRelu);
  return {};
}

}  // namespace foothill::tiles

namespace pto {

template <STPhase kPhase, class Dst, class Src, ReluPreMode kRelu = ReluPreMode::NoRelu,
          class... Events>
foothill::tiles::IfCubeTile<Dst, Events...> TMOV(Dst& dst, Src& src, Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  return MoveCubeTile<Scale::kNone, kRelu>(call::TMOV::kName, dst, src, kPhase);
}

template <STPhase kPhase, class Dst, class Src, ReluPreMode kRelu = ReluPreMode::NoRelu,
          class... Events>
foothill::tiles::IfCubeTile<Dst, Events...> TMOV(Dst& dst, Src& src, uint64_t scale,
                                                 Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  foothill::abi::SetRegister(call::TMOV::kName, foothill::abi::Register::kFixpipeScale, scale);
  return MoveCubeTile<Scale::kScalar, kRelu>(call::TMOV::kName, dst, src, kPhase);
}

template <STPhase kPhase, class Dst, class Src, class Scales,
          ReluPreMode kRelu = ReluPreMode::NoRelu, class... Events>
RecordEvent TMOV_FP(Dst& dst, Src& src, Scales& scales, Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  UseScales(call::TMOV_FP::kName, scales);
  return MoveCubeTile<Scale::kPerColumn, kRelu>(call::TMOV_FP::kName, dst, src, kPhase);
}

template <class Dst, class Src, ReluPreMode kRelu = ReluPreMode::NoRelu, class... Events>
foothill::tiles::IfCubeTile<Dst, Events...> TMOV(Dst& dst, Src& src, Events&... events) {
  return TMOV<STPhase::Unspecified, Dst, Src, kRelu>(dst, src, events...);
}

template <class Dst, class Src, ReluPreMode kRelu = ReluPreMode::NoRelu, class... Events>
foothill::tiles::IfCubeTile<Dst, Events...> TMOV(Dst& dst, Src& src, uint64_t scale,
                                                 Events&... events) {
  return TMOV<STPhase::Unspecified, Dst, Src, kRelu>(dst, src, scale, events...);
}

template <class Dst, class Src, class Scales, ReluPreMode kRelu = ReluPreMode::NoRelu,
          class... Events>
RecordEvent TMOV_FP(Dst& dst, Src& src, Scales& scales, Events&... events) {
  return TMOV_FP<STPhase::Unspecified, Dst, Src, Scales, kRelu>(dst, src, scales, events...);
}

// An instruction that takes a position: plain, with one scale, and with a scale for each column.
#define FOOTHILL_PTO_POSITIONED(name, lower, first_scale)                                         \
  template <class Dst, class Src, ReluPreMode kRelu = ReluPreMode::NoRelu, class... Events>       \
  foothill::tiles::IfCubeTile<Dst, Events...> name(Dst& dst, Src& src, uint16_t row = 0,          \
                                                   uint16_t col = 0, Events & ... events) {       \
    using namespace foothill::tiles;                                                              \
    TSYNC(events...);                                                                             \
    return lower<Scale::kNone, kRelu>(call::name::kName, dst, src, row, col);                     \
  }                                                                                               \
  template <class Dst, class Src, ReluPreMode kRelu = ReluPreMode::NoRelu, class... Events>       \
  foothill::tiles::IfCubeTile<Dst, Events...> name(                                               \
      Dst& dst, Src& src, uint64_t scale, uint16_t row, uint16_t col, Events&... events) {        \
    using namespace foothill::tiles;                                                              \
    TSYNC(events...);                                                                             \
    foothill::abi::SetRegister(call::name::kName, foothill::abi::Register::kFixpipeScale, scale); \
    return lower<Scale::kScalar, kRelu>(call::name::kName, dst, src, row, col);                   \
  }                                                                                               \
  template <class Dst, class Src, class Scales, ReluPreMode kRelu = ReluPreMode::NoRelu,          \
            class... Events>                                                                      \
  RecordEvent name##_FP(Dst& dst, Src& src, Scales& scales, uint16_t row, uint16_t col,           \
                        Events&... events) {                                                      \
    using namespace foothill::tiles;                                                              \
    TSYNC(events...);                                                                             \
    UseScales(call::name##_FP::kName, scales, first_scale);                                       \
    return lower<Scale::kPerColumn, kRelu>(call::name##_FP::kName, dst, src, row, col);           \
  }
FOOTHILL_PTO_POSITIONED(TEXTRACT, ExtractCubeTile, col)
FOOTHILL_PTO_POSITIONED(TINSERT, InsertCubeTile, 0)
#undef FOOTHILL_PTO_POSITIONED

// Fills the whole tile, not only its valid region.
template <class Dst, class... Events>
foothill::tiles::IfCubeTile<Dst, Events...> TEXPANDS(Dst& dst, typename Dst::DType scalar,
                                                     Events&... events) {
  using namespace foothill::tiles;
  using T = typename Dst::DType;
  constexpr const char* kCall = call::TEXPANDS::kName;
  static_assert(Dst::Loc == TileType::Mat && sizeof(T) <= 4,
                "TEXPANDS: fills a Vec or a Mat tile, with elements of at most 32 bits");
  TSYNC(events...);
  uint32_t elements = Dst::Numel;
  if constexpr (is_conv_tile_v<Dst>) elements = ExtentOf(dst, 0);
  foothill::abi::cube::Fill({kCall, AddressOf(kCall, dst), foothill::cce::WordOfCopies(scalar), 1,
                             (elements + kPerBlock<T> - 1) / kPerBlock<T>, 0});
  return {};
}

// Zeroes the blocks outside the valid region. TLOAD has cleared the rest of a row's last block.
template <class Mat, PadValue kPadding = PadValue::Zero, class... Events>
foothill::tiles::IfCubeTile<Mat, Events...> TFILLPAD(Mat& dst, Mat& src, Events&... events) {
  using namespace foothill::tiles;
  using foothill::abi::kBlockBytes;
  constexpr const char* kCall = call::TFILLPAD::kName;
  constexpr uint32_t kWidth = kPerBlock<typename Mat::DType>;
  static_assert(Mat::Loc == TileType::Mat && kIsNz<Mat> &&
                    (kPadding == PadValue::Zero || kPadding == PadValue::Null),
                "TFILLPAD: a Mat tile must be NZ, and can be padded only with zero");
  TSYNC(events...);
  const foothill::abi::Address start = AddressOf(kCall, dst);
  if (start.value != AddressOf(kCall, src).value) {
    foothill::abi::Fail(kCall, foothill::abi::Fault::kBadArgument,
                        "a Mat tile is padded in place, but dst and src have different addresses");
  }
  const uint32_t rows = src.GetValidRow();
  const uint32_t strips = (src.GetValidCol() + kWidth - 1) / kWidth;
  foothill::abi::cube::Fill(
      {kCall, Past(start, uint64_t{rows} * kBlockBytes), 0, strips, Mat::Rows - rows, rows});
  foothill::abi::cube::Fill({kCall, Past(start, uint64_t{strips} * Mat::Rows * kBlockBytes), 0,
                             Mat::Cols / kWidth - strips, Mat::Rows, 0});
  return {};
}

}  // namespace pto
