// The ways out of an Acc tile: through the fixpipe to global memory or to a Mat tile.
#pragma once

#include "foothill/cce/lowering.h"
#include "foothill/pto/cube_vocabulary.h"
#include "foothill/pto/global_tensor.h"
#include "foothill/pto/table.h"

namespace foothill::tiles {

// Where a conversion's scale comes from.
enum class Scale : uint8_t { kNone, kScalar, kPerColumn };

template <class Scales>
void UseScales(const char* call, const Scales& scales, uint32_t first_column = 0) {
  static_assert(Scales::Loc == pto::TileType::Scaling, "the scales must be in a Scaling tile");
  const uint64_t unit = (AddressOf(call, scales).value + first_column * sizeof(uint64_t)) / 128;
  SetFields(call, abi::Register::kFixpipeConfig,
            abi::cube::FixpipeConfigRegister{0, static_cast<uint8_t>(unit), {}});
}

// A store of the tile's valid region, which still lacks its destination.
template <class To, Scale kScale, class Acc>
abi::cube::StoreInstruction StoreOf(const char* call, const Acc& src, pto::ReluPreMode relu,
                                    pto::STPhase phase) {
  constexpr abi::Type kTo = cce::TypeOf<To>();
  constexpr abi::Type kFrom = cce::TypeOf<typename Acc::DType>();
  constexpr bool kFromFloat = kFrom == abi::Type::kF32;
  static_assert(
      Acc::Loc == pto::TileType::Acc && kIsNz<Acc> && (kFromFloat || kFrom == abi::Type::kI32),
      "the fixpipe reads a TileAcc of float or int32_t");
  static_assert(
      kScale != Scale::kNone || (SetOf(kTo) & (kFromFloat ? kF32 | kF16 | kBF16 : kI32)) != 0,
      "without a scale, a float result becomes float, half or bfloat16_t, and an int32_t "
      "one stays int32_t");
  static_assert(
      kScale == Scale::kNone || (SetOf(kTo) & (kFromFloat ? kB8 : kB8 | kF16 | kI16)) != 0,
      "with a scale, a result becomes bytes, or from int32_t also half or int16_t");
  const uint32_t laid_out =
      Acc::Compact == pto::CompactMode::Normal ? src.GetValidRow() : Acc::Rows;
  return {call,
          {},
          AddressOf(call, src),
          kTo,
          kFrom,
          abi::cube::ResultLayout::kFractal,
          static_cast<abi::cube::UnitFlag>(phase),
          kScale == Scale::kPerColumn,
          relu == pto::ReluPreMode::NormalRelu,
          src.GetValidRow(),
          src.GetValidCol(),
          pto::CeilAlignment(laid_out, abi::cube::kFractalRows),
          0};
}

// The strips of the destination are `width` elements wide and `stride` elements apart.
inline void AimAtStrips(abi::cube::StoreInstruction& store, int64_t width, int64_t stride) {
  const uint32_t bytes = abi::BitsOf(store.dst_type) / 8;
  const bool splits = store.dst_type == abi::Type::kF32 && width == 8;
  if (!splits && width != (bytes == 1 ? 32 : 16)) {
    abi::Fail(store.call, abi::Fault::kBadArgument,
              "the tensor's C0 is %ld; it must be 32 for bytes, 8 or 16 for float, and else 16",
              width);
  }
  if (splits) store.layout = abi::cube::ResultLayout::kHalfFractal;
  store.columns = pto::CeilAlignment(store.columns, static_cast<uint32_t>(width));
  store.dst_stride = static_cast<uint32_t>(stride * bytes / abi::kBlockBytes);
}

// One store has one stride between strips, even if two axes of the tensor number them.
template <class Global>
void RequireEvenStrips(const char* call, const Global& dst, int outer) {
  if (dst.GetShape(outer) > 1 &&
      dst.GetStride(outer) != dst.GetShape(outer + 1) * dst.GetStride(outer + 1)) {
    abi::Fail(call, abi::Fault::kUnsupported,
              "a gap between the tensor's axes %d and %d is not supported", outer, outer + 1);
  }
}

// The result has a row for each pixel of each image. `kHeight` is the tensor's axis H.
template <int kHeight, class Global>
void StoreImages(abi::cube::StoreInstruction store, const Global& dst) {
  const int64_t width = dst.GetShape(kHeight + 1);
  const int64_t pixels = dst.GetShape(kHeight) * width;
  const bool dense = dst.GetStride(kHeight) == width * dst.GetStride(kHeight + 1);
  const uint32_t rows = Smaller(store.rows, dst.GetShape(0) * pixels);
  const abi::Address start = store.dst;
  for (uint32_t row = 0; row < rows; row += store.rows) {
    store.rows = Smaller(rows - row, dense ? pixels : width);
    const int64_t element =
        row / pixels * dst.GetStride(0) + row % pixels / width * dst.GetStride(kHeight);
    store.dst = Past(start, element * sizeof(typename Global::DType));
    abi::cube::Store(store);
    store.src.value += uint64_t{store.rows} * pto::ACC_C0_SIZE * sizeof(float);
  }
}

template <Scale kScale, class Global, class Acc>
void StoreResult(const char* call, const Global& dst, const Acc& src, pto::ReluPreMode relu,
                 pto::STPhase phase) {
  using pto::Layout;
  using To = typename Global::DType;
  static_assert(Acc::Cols <= 4095 && (Global::layout != Layout::ND || Acc::Rows <= 8192),
                "TSTORE: an Acc tile may have 4095 columns, and for an ND tensor 8192 rows");
  abi::cube::StoreInstruction store = StoreOf<To, kScale>(call, src, relu, phase);
  store.dst = {abi::Space::kGlobal, reinterpret_cast<uintptr_t>(dst.data())};
  if constexpr (Global::layout == Layout::ND) {
    store.layout = abi::cube::ResultLayout::kRows;
    store.dst_stride = static_cast<uint32_t>(dst.GetStride(3));
    SetFields(call, abi::Register::kFixpipeLayout, abi::cube::FixpipeLayoutRegister{1, 0, 0, 0});
    abi::cube::Store(store);
  } else if constexpr (Global::layout == Layout::NZ) {
    RequireEvenStrips(call, dst, 0);
    AimAtStrips(store, dst.GetShape(4), dst.GetStride(1));
    abi::cube::Store(store);
  } else if constexpr (Global::layout == Layout::NC1HWC0) {
    AimAtStrips(store, dst.GetShape(4), dst.GetStride(1));
    StoreImages<2>(store, dst);
  } else {
    static_assert(Global::layout == Layout::NDC1HWC0,
                  "TSTORE: an Acc tile goes to an ND, NZ, NC1HWC0 or NDC1HWC0 tensor");
    RequireEvenStrips(call, dst, 1);
    AimAtStrips(store, std::is_same_v<To, int32_t> ? pto::ACC_C0_SIZE : kPerBlock<To>,
                dst.GetStride(2));
    StoreImages<3>(store, dst);
  }
}

// Sends the window `from` of the result to a Mat tile, at `row` and `col`.
template <Scale kScale, class Mat, class Acc>
void KeepResult(const char* call, const Mat& dst, uint32_t row, uint32_t col, const Acc& src,
                const Window& from, pto::ReluPreMode relu, pto::STPhase phase = {}) {
  using To = typename Mat::DType;
  static_assert(Mat::Loc == pto::TileType::Mat && kIsNz<Mat> && sizeof(To) <= 2,
                "on chip, an Acc tile goes only to an NZ Mat tile of 8- or 16-bit elements");
  RequireWithin(call, from, Acc::Rows, Acc::Cols);
  RequireWithin(call, {row, col, from.rows, from.cols}, Mat::Rows, Mat::Cols);
  RequireStart(call, "column of the Acc tile", from.col, pto::ACC_C0_SIZE);
  RequireStart(call, "column of the Mat tile", col, kPerBlock<To>);
  abi::cube::StoreInstruction store = StoreOf<To, kScale>(call, src, relu, phase);
  store.src.value +=
      (uint64_t{from.col} * store.src_stride + uint64_t{from.row} * pto::ACC_C0_SIZE) *
      sizeof(float);
  store.dst = Past(AddressOf(call, dst),
                   (uint64_t{col} / kPerBlock<To> * Mat::Rows + row) * abi::kBlockBytes);
  store.rows = from.rows;
  store.columns = from.cols;
  AimAtStrips(store, kPerBlock<To>, Mat::Rows * kPerBlock<To>);
  abi::cube::Store(store);
}

}  // namespace foothill::tiles

namespace pto {

enum ClipReluMode_t { NOCLIP_RELU, CLIP_RELU };
enum class LayoutMode_t : uint8_t { NZ2NZ, NZ2ND, NZ2DN };

// How TPUSH sends an Acc tile.
template <LayoutMode_t kLayout = LayoutMode_t::NZ2ND, QuantMode_t kQuant = NoQuant,
          ReluPreMode kRelu = ReluPreMode::NoRelu, STPhase kPhase = STPhase::Unspecified,
          uint8_t kSubBlock = 0, AtomicType kAtomic = AtomicType::AtomicNone,
          ClipReluMode_t kClip = NOCLIP_RELU, bool kSplitChannels = false>
struct FixpipeParams {
  static constexpr LayoutMode_t LayoutMode = kLayout;
  static constexpr QuantMode_t QuantPre = kQuant;
  static constexpr ReluPreMode ReluMode = kRelu;
  static constexpr STPhase Phase = kPhase;
  static constexpr uint8_t SubBlockId = kSubBlock;
  static constexpr AtomicType AtomicT = kAtomic;
  static constexpr ClipReluMode_t ClipReluMode = kClip;
  static constexpr bool IsChannelSplit = kSplitChannels;
};

// What a conversion makes of a result.
template <QuantMode_t kQuant, class Result>
using FixpipeConsDType_t = std::conditional_t<
    kQuant == F322F16 || kQuant == DEQF16 || kQuant == VDEQF16, half,
    std::conditional_t<kQuant == F322BF16, bfloat16_t,
                       std::conditional_t<kQuant == REQ8 || kQuant == VREQ8 ||
                                              kQuant == QF322B8_PRE || kQuant == VQF322B8_PRE,
                                          int8_t, Result>>>;

template <class To, class... Events>
RecordEvent SET_QUANT_SCALAR(float scale, Events&... events) {
  constexpr uint64_t kSignedBytes = uint64_t{std::is_same_v<To, int8_t>} << 46;
  TSYNC(events...);
  foothill::abi::SetRegister(foothill::tiles::call::SET_QUANT_SCALAR::kName,
                             foothill::abi::Register::kFixpipeScale,
                             foothill::cce::BitsOfScalar(scale) | kSignedBytes);
  return {};
}

template <class Scales, class... Events>
RecordEvent SET_QUANT_VECTOR(Scales& scales, Events&... events) {
  TSYNC(events...);
  foothill::tiles::UseScales(foothill::tiles::call::SET_QUANT_VECTOR::kName, scales);
  return {};
}

}  // namespace pto
