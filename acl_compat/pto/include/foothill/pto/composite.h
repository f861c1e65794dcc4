// Elementwise instructions that the device builds from several steps, most of them in a scratch
// tile. Foothill needs none, and leaves it as it is.
#pragma once

#include "foothill/pto/elementwise.h"

namespace pto {

#define FOOTHILL_PTO_MAP(name, function)                                                        \
  TSYNC(events...);                                                                             \
  return foothill::tiles::Map<foothill::tiles::call::name>(foothill::tiles::Function::function, \
                                                           dst, src, second);

template <class Dst, class Src, class Second, class... Events>
RecordEvent TSHL(Dst& dst, Src& src, Second& second, Events&... events) {
  FOOTHILL_PTO_MAP(TSHL, kShiftLeft)
}

template <class Dst, class Src, class Second, class... Events>
RecordEvent TSHR(Dst& dst, Src& src, Second& second, Events&... events) {
  FOOTHILL_PTO_MAP(TSHR, kShiftRight)
}

template <auto = 0, class Dst, class Src, class Second, class... Events>
RecordEvent TFMOD(Dst& dst, Src& src, Second& second, Events&... events) {
  FOOTHILL_PTO_MAP(TFMOD, kTruncatedRemainder)
}

template <auto = 0, class Dst, class Src, class... Events>
RecordEvent TFMODS(Dst& dst, Src& src, typename Src::DType second, Events&... events) {
  FOOTHILL_PTO_MAP(TFMODS, kTruncatedRemainder)
}

template <auto = 0, class Dst, class Src, class Second, class Scratch, class... Events>
RecordEvent TREM(Dst& dst, Src& src, Second& second, Scratch& /*scratch*/, Events&... events) {
  FOOTHILL_PTO_MAP(TREM, kFlooredRemainder)
}

template <auto = 0, class Dst, class Src, class Scratch, class... Events>
RecordEvent TREMS(Dst& dst, Src& src, typename Src::DType second, Scratch& /*scratch*/,
                  Events&... events) {
  FOOTHILL_PTO_MAP(TREMS, kFlooredRemainder)
}

template <auto = 0, class Dst, class Src, class Second, class Scratch, class... Events>
RecordEvent TPOW(Dst& dst, Src& src, Second& second, Scratch& /*scratch*/, Events&... events) {
  FOOTHILL_PTO_MAP(TPOW, kPower)
}

template <auto = 0, class Dst, class Src, class Scratch, class... Events>
RecordEvent TPOWS(Dst& dst, Src& src, typename Dst::DType second, Scratch& /*scratch*/,
                  Events&... events) {
  FOOTHILL_PTO_MAP(TPOWS, kPower)
}

#undef FOOTHILL_PTO_MAP

template <class Dst, class Src0, class Src1, class Scratch, class... Events>
RecordEvent TXOR(Dst& dst, Src0& src0, Src1& src1, Scratch& /*scratch*/, Events&... events) {
  TSYNC(events...);
  return foothill::tiles::Binary<foothill::tiles::call::TXOR>(dst, src0, src1);
}

template <class Dst, class Src, class Scratch, class... Events>
RecordEvent TXORS(Dst& dst, Src& src, typename Src::DType scalar, Scratch& /*scratch*/,
                  Events&... events) {
  TSYNC(events...);
  return foothill::tiles::WithScalar<foothill::tiles::call::TXORS>(dst, src, scalar);
}

template <class Dst, class Src, class Slopes, class Scratch, class... Events>
RecordEvent TPRELU(Dst& dst, Src& src, Slopes& slopes, Scratch& /*scratch*/, Events&... events) {
  TSYNC(events...);
  return foothill::tiles::Binary<foothill::tiles::call::TPRELU>(dst, src, slopes);
}

}  // namespace pto
