// Elementwise arithmetic over the valid region of the destination.
#pragma once

#include "foothill/pto/event.h"
#include "foothill/pto/partial.h"
#include "foothill/pto/rows.h"

namespace foothill::tiles {

template <class Call, class Dst, class Src>
pto::RecordEvent Unary(const Dst& dst, const Src& src) {
  abi::ElementwiseInstruction instruction = Over<Call, Dst, Src>(dst);
  instruction.src0 = RowsOf<Call>(src);
  abi::Elementwise(instruction);
  return {};
}

template <class Call, class Dst, class Src0, class Src1>
pto::RecordEvent Binary(const Dst& dst, const Src0& src0, const Src1& src1) {
  abi::ElementwiseInstruction instruction = Over<Call, Dst, Src0, Src1>(dst);
  instruction.src0 = RowsOf<Call>(src0);
  instruction.src1 = RowsOf<Call>(src1);
  abi::Elementwise(instruction);
  return {};
}

// The scalar is the source that `side` names, and the tile the other.
template <class Call, class Dst, class Src>
abi::ElementwiseInstruction ScalarForm(const Dst& dst, const Src& src, typename Src::DType scalar,
                                       abi::ScalarSource side) {
  abi::ElementwiseInstruction instruction = Over<Call, Dst, Src>(dst);
  instruction.src0 = instruction.src1 = RowsOf<Call>(src);
  instruction.scalar_source = side;
  instruction.scalar = cce::BitsOfScalar(scalar);
  return instruction;
}

template <class Call, class Dst, class Src>
pto::RecordEvent WithScalar(const Dst& dst, const Src& src, typename Src::DType scalar,
                            abi::ScalarSource side = abi::ScalarSource::kSrc1) {
  abi::Elementwise(ScalarForm<Call>(dst, src, scalar, side));
  return {};
}

using Function = abi::TileMapInstruction::Function;

// `second` is a tile or a scalar.
template <class Call, class Dst, class Src, class Second>
pto::RecordEvent Map(Function function, const Dst& dst, const Src& src, const Second& second) {
  CheckTypes<Call, Dst, Src>();
  abi::TileMapInstruction map{Call::kName,
                              function,
                              cce::TypeOf<typename Dst::DType>(),
                              dst.state.valid_rows,
                              dst.state.valid_cols,
                              ElementsOf<Call>(dst),
                              ElementsOf<Call>(src)};
  if constexpr (pto::is_tile_data_v<Second>) {
    CheckTypes<Call, Dst, Second>();
    map.b = ElementsOf<Call>(second);
  } else {
    map.b_is_scalar = true;
    map.scalar = cce::BitsOfScalar(second);
  }
  abi::MapTile(map);
  return {};
}

// Integers drop the fraction. The chip divides int32 as float, and int16 exactly.
template <class Dst, class Src>
pto::RecordEvent Divide(const Dst& dst, const Src& src, typename Src::DType scalar,
                        abi::ScalarSource side) {
  using T = typename Dst::DType;
  if constexpr (!std::is_integral_v<T>) {
    return WithScalar<call::TDIVS>(dst, src, scalar, side);
  } else if constexpr (sizeof(T) == 2) {
    return Map<call::TDIVS>(
        side == abi::ScalarSource::kSrc1 ? Function::kQuotient : Function::kInverseQuotient, dst,
        src, scalar);
  } else {
    constexpr abi::Type kFloat = abi::Type::kF32;
    abi::ElementwiseInstruction divide = ScalarForm<call::TDIVS>(dst, src, scalar, side);
    abi::Convert({divide.call, kFloat, cce::TypeOf<T>(), abi::Rounding::kDefault, divide.lanes,
                  divide.dst, divide.src0});
    divide.dst_type = divide.src_type = kFloat;
    divide.src0 = divide.src1 = divide.dst;
    divide.scalar = cce::BitsOfScalar(static_cast<float>(scalar));
    abi::PipeBarrier(divide.call, abi::Pipe::kVector);
    abi::Elementwise(divide);
    abi::PipeBarrier(divide.call, abi::Pipe::kVector);
    abi::Convert({divide.call, cce::TypeOf<T>(), kFloat, abi::Rounding::kTowardZero, divide.lanes,
                  divide.dst, divide.dst});
    return {};
  }
}

// Only a fill takes a column-major tile, which is a row-major one transposed.
template <class Dst>
pto::RecordEvent Fill(const Dst& dst, typename Dst::DType value) {
  if constexpr (Dst::isRowMajor) {
    return WithScalar<call::TEXPANDS>(dst, dst, value, abi::ScalarSource::kSrc0);
  } else {
    pto::Tile<Dst::Loc, typename Dst::DType, Dst::Cols, Dst::Rows> transposed;
    transposed.state = {dst.state.offset, dst.state.valid_cols, dst.state.valid_rows};
    return Fill(transposed, value);
  }
}

}  // namespace foothill::tiles

namespace pto {

// The Precise forms begin with the algorithm, of which the 910B has only one.
#define FOOTHILL_PTO_UNARY(name, ...)                                     \
  template <__VA_ARGS__ class Src, class... Events>                       \
  RecordEvent name(Dst& dst, Src& src, Events&... events) {               \
    TSYNC(events...);                                                     \
    return foothill::tiles::Unary<foothill::tiles::call::name>(dst, src); \
  }
#define FOOTHILL_PTO_BINARY(name, ...)                                            \
  template <__VA_ARGS__ class Src0, class Src1, class... Events>                  \
  RecordEvent name(Dst& dst, Src0& src0, Src1& src1, Events&... events) {         \
    TSYNC(events...);                                                             \
    return foothill::tiles::Binary<foothill::tiles::call::name>(dst, src0, src1); \
  }
#define FOOTHILL_PTO_Unary(name) FOOTHILL_PTO_UNARY(name, class Dst, )
#define FOOTHILL_PTO_PreciseUnary(name) FOOTHILL_PTO_UNARY(name, auto = 0, class Dst, )
#define FOOTHILL_PTO_Binary(name) FOOTHILL_PTO_BINARY(name, class Dst, )
#define FOOTHILL_PTO_PreciseBinary(name) FOOTHILL_PTO_BINARY(name, auto = 0, class Dst, )
#define FOOTHILL_PTO_Scalar(name)                                                       \
  template <class Dst, class Src, class... Events>                                      \
  RecordEvent name(Dst& dst, Src& src, typename Src::DType scalar, Events&... events) { \
    TSYNC(events...);                                                                   \
    return foothill::tiles::WithScalar<foothill::tiles::call::name>(dst, src, scalar);  \
  }
#define FOOTHILL_PTO_Partial(name)                                                 \
  template <class Dst, class Src0, class Src1, class... Events>                    \
  RecordEvent name(Dst& dst, Src0& src0, Src1& src1, Events&... events) {          \
    TSYNC(events...);                                                              \
    return foothill::tiles::Partial<foothill::tiles::call::name>(dst, src0, src1); \
  }
#define FOOTHILL_PTO_PartialIndex(name)                                                    \
  template <class Dst, class Src0, class Src1, class DstIndex, class Index0, class Index1, \
            class... Events>                                                               \
  RecordEvent name(Dst& dst, Src0& src0, Src1& src1, DstIndex& dst_index, Index0& index0,  \
                   Index1& index1, Events&... events) {                                    \
    TSYNC(events...);                                                                      \
    return foothill::tiles::PartialWithIndex<foothill::tiles::call::name>(                 \
        dst, src0, src1, dst_index, index0, index1);                                       \
  }
#define FOOTHILL_PTO_Custom(name)
#define FOOTHILL_PTO(name, form, operation, types) FOOTHILL_PTO_##form(name)
#include "foothill/pto/table.def"
#undef FOOTHILL_PTO

template <class Dst, class... Events, std::enable_if_t<Dst::Loc == TileType::Vec, int> = 0>
RecordEvent TEXPANDS(Dst& dst, typename Dst::DType scalar, Events&... events) {
  TSYNC(events...);
  return foothill::tiles::Fill(dst, scalar);
}

template <auto = 0, class Dst, class Src, class... Events>
RecordEvent TDIVS(Dst& dst, Src& src, typename Src::DType divisor, Events&... events) {
  TSYNC(events...);
  return foothill::tiles::Divide(dst, src, divisor, foothill::abi::ScalarSource::kSrc1);
}

template <auto = 0, class Dst, class Src, class... Events>
RecordEvent TDIVS(Dst& dst, typename Dst::DType dividend, Src& src, Events&... events) {
  TSYNC(events...);
  return foothill::tiles::Divide(dst, src, dividend, foothill::abi::ScalarSource::kSrc0);
}

template <auto = 0, class Dst, class Src, class... Events,
          std::enable_if_t<!(is_tile_data_v<Events> || ...), int> = 0>
RecordEvent TRSQRT(Dst& dst, Src& src, Events&... events) {
  TSYNC(events...);
  return foothill::tiles::Unary<foothill::tiles::call::TRSQRT>(dst, src);
}

// The precise form divides 1 by the root. The device keeps the 1s in `scratch`, which is lost.
template <auto = 0, class Dst, class Src, class Scratch, class... Events,
          std::enable_if_t<is_tile_data_v<Scratch>, int> = 0>
RecordEvent TRSQRT(Dst& dst, Src& src, Scratch& scratch, Events&... events) {
  TEXPANDS(scratch, 1, events...);
  TSQRT(dst, src);
  TSYNC<Op::VECTOR>();
  return TDIVS(dst, 1, dst);
}

}  // namespace pto
