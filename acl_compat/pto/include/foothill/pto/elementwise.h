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
pto::RecordEvent WithScalar(const Dst& dst, const Src& src, typename Src::DType scalar,
                            abi::ScalarSource side = abi::ScalarSource::kSrc1) {
  abi::ElementwiseInstruction instruction = Over<Call, Dst, Src>(dst);
  instruction.src0 = instruction.src1 = RowsOf<Call>(src);
  instruction.scalar_source = side;
  instruction.scalar = cce::BitsOfScalar(scalar);
  abi::Elementwise(instruction);
  return {};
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

template <class Dst, class... Events>
RecordEvent TEXPANDS(Dst& dst, typename Dst::DType scalar, Events&... events) {
  TSYNC(events...);
  return foothill::tiles::WithScalar<foothill::tiles::call::TEXPANDS>(
      dst, dst, scalar, foothill::abi::ScalarSource::kSrc0);
}

template <auto = 0, class Dst, class Src, class... Events>
RecordEvent TDIVS(Dst& dst, Src& src, typename Src::DType divisor, Events&... events) {
  TSYNC(events...);
  return foothill::tiles::WithScalar<foothill::tiles::call::TDIVS>(dst, src, divisor);
}

template <auto = 0, class Dst, class Src, class... Events>
RecordEvent TDIVS(Dst& dst, typename Dst::DType dividend, Src& src, Events&... events) {
  TSYNC(events...);
  return foothill::tiles::WithScalar<foothill::tiles::call::TDIVS>(
      dst, src, dividend, foothill::abi::ScalarSource::kSrc0);
}

}  // namespace pto
