// Instructions whose result has another element type than their source.
#pragma once

#include "foothill/pto/expand.h"

namespace foothill::tiles {

constexpr TypeSet ConversionsFrom(abi::Type type) {
  // clang-format off
  switch (type) {
    case abi::Type::kF32:  return kF16 | kBF16 | kF32 | kI16 | kI32 | kI64;
    case abi::Type::kF16:  return kF32 | kI4 | kB8 | kI16 | kI32;
    case abi::Type::kBF16: return kF32 | kI32;
    case abi::Type::kI16:  return kF16 | kF32;
    case abi::Type::kI32:  return kF16 | kF32 | kI16 | kI64;
    case abi::Type::kI64:  return kF32 | kI32;
    default:               return (SetOf(type) & (kI4 | kB8)) != 0 ? kF16 : 0;
  }
  // clang-format on
}

constexpr bool IsAmong(abi::Type type, TypeSet set) { return (SetOf(type) & set) != 0; }

// A mode that the conversion lacks stands for its usual one.
constexpr abi::Rounding RoundingOf(pto::RoundMode mode, abi::Type to, abi::Type from) {
  using abi::Rounding;
  constexpr TypeSet kFloats = kF16 | kBF16 | kF32;
  const bool is_exact = IsAmong(from, kI4 | kB8) ||
                        (!IsAmong(from, kFloats) && !IsAmong(to, kFloats)) ||
                        (to == abi::Type::kF32 && abi::BitsOf(from) == 16);
  if (is_exact) return Rounding::kDefault;
  // clang-format off
  switch (mode) {
    case pto::RoundMode::CAST_RINT:  return Rounding::kNearestEven;
    case pto::RoundMode::CAST_ROUND: return Rounding::kNearestAway;
    case pto::RoundMode::CAST_FLOOR: return Rounding::kDown;
    case pto::RoundMode::CAST_CEIL:  return Rounding::kUp;
    case pto::RoundMode::CAST_TRUNC: return Rounding::kTowardZero;
    default: break;
  }
  // clang-format on
  if (mode == pto::RoundMode::CAST_ODD && from == abi::Type::kF32 && to == abi::Type::kF16) {
    return Rounding::kOdd;
  }
  return IsAmong(to, kFloats | kI4) ? Rounding::kNearestEven : Rounding::kTowardZero;
}

// Unless told otherwise, a conversion that narrows to an integer of whole bytes wraps.
template <class Dst, class Src>
inline constexpr pto::SaturationMode kUsualSaturation =
    std::is_integral_v<typename Dst::DType> &&
            (sizeof(typename Dst::DType) < 4 || std::is_same_v<typename Src::DType, int64_t>)
        ? pto::SaturationMode::OFF
        : pto::SaturationMode::ON;

// Sets how conversions to integers overflow, for as long as `convert` runs.
template <class Convert>
void WithSaturation(const char* call, pto::SaturationMode mode, Convert convert) {
  const uint64_t before = abi::GetRegister(call, abi::Register::kControl);
  SetControlBits(call, abi::kControlWrapConversions,
                 mode == pto::SaturationMode::OFF ? abi::kControlWrapConversions : 0);
  convert();
  abi::SetRegister(call, abi::Register::kControl, before);
}

// Takes a repeat at a time, which is the least scratch that the device asks for.
inline void WrapThroughInt32(const abi::ConvertInstruction& all,
                             const abi::VectorOperand& scratch) {
  using abi::Type;
  using pto::SaturationMode;
  constexpr uint64_t kWidth = abi::kRepeatBytes / sizeof(int32_t);
  for (uint32_t row = 0; row < all.lanes.repeats; ++row) {
    for (uint64_t col = 0; col < all.lanes.low; col += kWidth) {
      const uint64_t left = all.lanes.low - col;
      const auto lanes = abi::Lanes::Rows(1, static_cast<uint32_t>(left < kWidth ? left : kWidth));
      const auto piece = [&](abi::VectorOperand rows, Type type) {
        rows.address.value += col * abi::BitsOf(type) / 8;
        return FromRow(rows, row);
      };
      const auto step = [&](SaturationMode mode, const abi::ConvertInstruction& convert) {
        WithSaturation(all.call, mode, [&] { abi::Convert(convert); });
        abi::PipeBarrier(all.call, abi::Pipe::kVector);
      };
      const abi::VectorOperand dst = piece(all.dst, all.dst_type);
      const bool to_bytes = all.dst_type == Type::kI8;
      step(SaturationMode::ON, {all.call, Type::kI32, all.src_type, all.rounding, lanes, scratch,
                                piece(all.src, all.src_type)});
      step(SaturationMode::OFF,
           {all.call, Type::kI16, Type::kI32, {}, lanes, to_bytes ? scratch : dst, scratch});
      if (!to_bytes) continue;
      // Only halves convert to bytes, and a half holds the low byte exactly.
      abi::Elementwise({all.call,
                        abi::Operation::kAnd,
                        Type::kI16,
                        Type::kI16,
                        abi::ScalarSource::kSrc1,
                        0xFF,
                        lanes,
                        scratch,
                        scratch,
                        {}});
      abi::PipeBarrier(all.call, abi::Pipe::kVector);
      step(SaturationMode::ON, {all.call, Type::kF16, Type::kI16, {}, lanes, scratch, scratch});
      step(SaturationMode::ON, {all.call, Type::kU8, Type::kF16, {}, lanes, dst, scratch});
    }
  }
}

inline void SetDequantScale(const char* call, float scale) {
  abi::SetRegister(call, abi::Register::kDequantScale, cce::BitsOfScalar(static_cast<half>(scale)));
}

template <class Call, class Dst, class Src0, class Src1>
pto::RecordEvent Narrowing(const Dst& dst, const Src0& src0, const Src1& src1) {
  using Source = typename Src0::DType;
  static_assert(kTakes<Call, Source>, "this instruction does not take the tiles' element type");
  static_assert(std::is_same_v<Source, typename Src1::DType>,
                "the sources must have the same element type");
  static_assert(
      std::is_same_v<typename Dst::DType, std::conditional_t<sizeof(Source) == 4, half, int8_t>>,
      "dst must be half for sources of 32 bits, and int8_t for those of 16");
  WithSaturation(Call::kName, pto::SaturationMode::ON, [&] {
    abi::Elementwise({Call::kName, Call::kOperation, cce::TypeOf<typename Dst::DType>(),
                      cce::TypeOf<Source>(), abi::ScalarSource::kNone, 0, LanesOf(dst),
                      RowsOf<Call>(dst), RowsOf<Call>(src0), RowsOf<Call>(src1)});
  });
  return {};
}

// As on the device, it works in `src`, whose values are lost.
template <pto::QuantType kType, class Dst, class Src, class Parameter>
pto::RecordEvent Quantize(const Dst& dst, const Src& src, const Parameter& scale,
                          const Parameter* offset, abi::Address scratch) {
  using Call = call::TQUANT;
  using abi::Type;
  constexpr bool kShifts = kType == pto::QuantType::INT8_ASYM;
  static_assert(kShifts || kType == pto::QuantType::INT8_SYM,
                "TQUANT: dav-2201 has only INT8_SYM and INT8_ASYM");
  static_assert(std::is_same_v<typename Dst::DType, std::conditional_t<kShifts, uint8_t, int8_t>>,
                "TQUANT: INT8_SYM gives int8_t, and INT8_ASYM uint8_t");
  if (kShifts && offset == nullptr) {
    abi::Fail(Call::kName, abi::Fault::kBadArgument, "INT8_ASYM needs an offset tile");
  }
  ExpandRows<Call>(abi::Operation::kMul, src, src, scale, scratch);
  if (kShifts) ExpandRows<Call>(abi::Operation::kAdd, src, src, *offset, scratch);
  const abi::VectorOperand rows = RowsOf<Call>(src);
  const auto convert = [&](Type to, Type from, const abi::VectorOperand& into) {
    abi::Convert({Call::kName, to, from, abi::Rounding::kNearestEven, LanesOf(dst), into, rows});
  };
  // Whole numbers first, so that the step through half cannot round a second time.
  convert(Type::kF32, Type::kF32, rows);
  Barrier<Call>();
  convert(Type::kF16, Type::kF32, rows);
  Barrier<Call>();
  WithSaturation(Call::kName, pto::SaturationMode::ON, [&] {
    convert(cce::TypeOf<typename Dst::DType>(), Type::kF16, RowsOf<Call>(dst));
  });
  return {};
}

// The chip has no conversion from bytes to floats, so each repeat goes through halves, in place.
inline void BytesToFloats(const char* call, const TileState& region, abi::VectorOperand dst,
                          abi::VectorOperand src) {
  constexpr uint32_t kWidth = abi::kRepeatBytes / sizeof(float);
  for (uint32_t col = 0; col < region.valid_cols; col += kWidth) {
    const uint32_t left = region.valid_cols - col;
    const auto lanes = abi::Lanes::Rows(region.valid_rows, left < kWidth ? left : kWidth);
    abi::Convert({call, abi::Type::kF16, abi::Type::kI8, {}, lanes, dst, src});
    abi::PipeBarrier(call, abi::Pipe::kVector);
    abi::Convert({call, abi::Type::kF32, abi::Type::kF16, {}, lanes, dst, dst});
    dst.address.value += abi::kRepeatBytes;
    src.address.value += kWidth;
  }
}

}  // namespace foothill::tiles

namespace pto {

// Without kSetsControl, the control register says whether it saturates.
template <bool kSetsControl = true, class Dst, class Src, class... Events>
RecordEvent TCVT(Dst& dst, Src& src, RoundMode mode, SaturationMode saturation, Events&... events) {
  using namespace foothill;
  namespace abi = foothill::abi;
  using Call = tiles::call::TCVT;
  constexpr abi::Type kTo = cce::TypeOf<typename Dst::DType>();
  constexpr abi::Type kFrom = cce::TypeOf<typename Src::DType>();
  static_assert(tiles::IsAmong(kTo, tiles::ConversionsFrom(kFrom)),
                "TCVT: dav-2201 has no conversion between these element types");
  TSYNC(events...);
  if (kFrom == abi::Type::kI32 && kTo == abi::Type::kF16) tiles::SetDequantScale(Call::kName, 1);
  const auto convert = [&] {
    abi::Convert({Call::kName, kTo, kFrom, tiles::RoundingOf(mode, kTo, kFrom), tiles::LanesOf(dst),
                  tiles::RowsOf<Call>(dst), tiles::RowsOf<Call>(src)});
  };
  constexpr bool kCanOverflow = !tiles::IsAmong(kTo, tiles::kF16 | tiles::kBF16 | tiles::kF32);
  if constexpr (kSetsControl && kCanOverflow) {
    tiles::WithSaturation(Call::kName, saturation, convert);
  } else {
    convert();
  }
  return {};
}

template <bool kSetsControl = true, class Dst, class Src, class... Events,
          foothill::tiles::IfEvents<Events...> = 0>
RecordEvent TCVT(Dst& dst, Src& src, RoundMode mode, Events&... events) {
  return TCVT<kSetsControl>(dst, src, mode, foothill::tiles::kUsualSaturation<Dst, Src>, events...);
}

// With a scratch tile, a float that wraps to int8 or int16 is first saturated to int32, so that
// positive infinity becomes -1.
template <bool kSetsControl = true, class Dst, class Src, class Scratch, class... Events>
RecordEvent TCVT(Dst& dst, Src& src, Scratch& scratch, RoundMode mode, SaturationMode saturation,
                 Events&... events) {
  using namespace foothill::tiles;
  using Call = call::TCVT;
  constexpr foothill::abi::Type kTo = foothill::cce::TypeOf<typename Dst::DType>();
  constexpr foothill::abi::Type kFrom = foothill::cce::TypeOf<typename Src::DType>();
  if (saturation == SaturationMode::ON || !IsAmong(kTo, kI8 | kI16) ||
      !IsAmong(kFrom, kF16 | kF32)) {
    return TCVT<kSetsControl>(dst, src, mode, saturation, events...);
  }
  TSYNC(events...);
  WrapThroughInt32({Call::kName, kTo, kFrom, RoundingOf(mode, kTo, kFrom), LanesOf(dst),
                    RowsOf<Call>(dst), RowsOf<Call>(src)},
                   {PlaceOf(Call::kName, scratch)});
  return {};
}

template <bool kSetsControl = true, class Dst, class Src, class Scratch, class... Events,
          foothill::tiles::IfEvents<Events...> = 0>
RecordEvent TCVT(Dst& dst, Src& src, Scratch& scratch, RoundMode mode, Events&... events) {
  return TCVT<kSetsControl>(dst, src, scratch, mode, foothill::tiles::kUsualSaturation<Dst, Src>,
                            events...);
}

template <class Dst, class Src0, class Src1, class... Events>
RecordEvent TADDRELUCONV(Dst& dst, Src0& src0, Src1& src1, Events&... events) {
  TSYNC(events...);
  return foothill::tiles::Narrowing<foothill::tiles::call::TADDRELUCONV>(dst, src0, src1);
}

template <class Dst, class Src0, class Src1, class... Events>
RecordEvent TSUBRELUCONV(Dst& dst, Src0& src0, Src1& src1, Events&... events) {
  TSYNC(events...);
  return foothill::tiles::Narrowing<foothill::tiles::call::TSUBRELUCONV>(dst, src0, src1);
}

template <class Dst, class Src0, class Src1, class Scratch, class... Events>
RecordEvent TADDDEQRELU(Dst& dst, Src0& src0, Src1& src1, float scale, Scratch& /*scratch*/,
                        Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  SetDequantScale(call::TADDDEQRELU::kName, scale);
  return Narrowing<call::TADDDEQRELU>(dst, src0, src1);
}

// Each row is multiplied by its `scale`, has its `offset` added, and is rounded and saturated.
template <auto kType, class Dst, class Src, class Parameter, class... Events>
RecordEvent TQUANT(Dst& dst, Src& src, Parameter& scale, Parameter* offset = nullptr,
                   Events&... events) {
  TSYNC(events...);
  return foothill::tiles::Quantize<kType>(dst, src, scale, offset, foothill::tiles::kFixedScratch);
}

template <auto kType, class Dst, class Src, class Parameter, class Scratch, class... Events,
          foothill::tiles::IfTile<Scratch> = 0>
RecordEvent TQUANT(Dst& dst, Src& src, Parameter& scale, Scratch& scratch,
                   Parameter* offset = nullptr, Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  return Quantize<kType>(dst, src, scale, offset, PlaceOf(call::TQUANT::kName, scratch));
}

// (src - offset) * scale, with the first element of each row of those two.
template <class Dst, class Src, class Parameter, class... Events>
RecordEvent TDEQUANT(Dst& dst, Src& src, Parameter& scale, Parameter& offset, Events&... events) {
  using namespace foothill;
  namespace abi = foothill::abi;
  using Call = tiles::call::TDEQUANT;
  static_assert(tiles::kTakes<Call, typename Src::DType>, "TDEQUANT: src must be int8 or int16");
  static_assert(std::is_same_v<typename Dst::DType, float> &&
                    std::is_same_v<typename Parameter::DType, float>,
                "TDEQUANT: dst, scale and offset must be float");
  TSYNC(events...);
  const abi::VectorOperand rows = tiles::RowsOf<Call>(dst);
  if constexpr (sizeof(typename Src::DType) == 1) {
    tiles::BytesToFloats(Call::kName, dst.state, rows, tiles::RowsOf<Call>(src));
  } else {
    abi::Convert({Call::kName, abi::Type::kF32, abi::Type::kI16, abi::Rounding::kDefault,
                  tiles::LanesOf(dst), rows, tiles::RowsOf<Call>(src)});
  }
  tiles::Barrier<Call>();
  tiles::WithFirstOfEachRow<Call>(abi::Operation::kSub, dst, offset);
  tiles::Barrier<Call>();
  tiles::WithFirstOfEachRow<Call>(abi::Operation::kMul, dst, scale);
  return {};
}

}  // namespace pto
