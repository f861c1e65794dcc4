// Instructions that make a tile's elements from their positions.
#pragma once

#include "foothill/pto/elementwise.h"
#include "runtime/abi/spread.h"

namespace foothill::tiles {

template <class Dst, class T>
void CheckSequence() {
  CheckTypes<call::TCI, Dst>();
  static_assert(std::is_same_v<typename Dst::DType, T>, "TCI: start must have the tile's type");
  static_assert(Dst::Rows == 1, "TCI: the tile must have one row");
}

}  // namespace foothill::tiles

namespace pto {

// Counts from `start` along the valid columns. This form runs on the scalar pipe.
template <class Dst, class T, int kDescending, class... Events,
          foothill::tiles::IfEvents<Events...> = 0>
RecordEvent TCI(Dst& dst, T start, Events&... events) {
  using namespace foothill;
  namespace abi = foothill::abi;
  using Call = tiles::call::TCI;
  tiles::CheckSequence<Dst, T>();
  TSYNC(events...);
  abi::StoreProgression(Call::kName, cce::TypeOf<T>(), tiles::RowsOf<Call>(dst).address,
                        dst.state.valid_cols, cce::BitsOfScalar(start), kDescending ? -1 : 1);
  return {};
}

// With a scratch tile it runs on the vector pipe, although Op::TCI names the scalar one.
template <class Dst, class Scratch, class T, int kDescending, class... Events>
RecordEvent TCI(Dst& dst, T start, Scratch& /*scratch*/, Events&... events) {
  using namespace foothill;
  namespace abi = foothill::abi;
  using Call = tiles::call::TCI;
  tiles::CheckSequence<Dst, T>();
  static_assert(!std::is_same_v<T, bfloat16_t>, "TCI: the vector pipe cannot count in bfloat16");
  TSYNC(events...);
  constexpr abi::Type kSigned = sizeof(T) == 2 ? abi::Type::kI16 : abi::Type::kI32;
  constexpr abi::Type kType = std::is_integral_v<T> ? kSigned : cce::TypeOf<T>();
  const abi::VectorOperand row{tiles::RowsOf<Call>(dst).address};
  const auto lanes = abi::Lanes::Count(dst.state.valid_cols);
  const uint64_t first = cce::BitsOfScalar(start);
  abi::WriteSequence({Call::kName, kType, lanes, row, kDescending ? 0 : first});
  if constexpr (kDescending != 0) {
    tiles::Barrier<Call>();
    abi::Elementwise({Call::kName, abi::Operation::kSub, kType, kType, abi::ScalarSource::kSrc0,
                      first, lanes, row, row, row});
  }
  return {};
}

// Ones on and below the diagonal, or on and above it, and zeros elsewhere. Diagonal d holds the
// elements whose column is their row plus d.
template <class Dst, int kUpper, class... Events>
RecordEvent TTRI(Dst& dst, int diagonal, Events&... events) {
  using namespace foothill;
  namespace abi = foothill::abi;
  using Call = tiles::call::TTRI;
  using T = typename Dst::DType;
  static_assert(kUpper == 0 || kUpper == 1, "TTRI: the triangle must be 0, lower, or 1, upper");
  TSYNC(events...);
  abi::ElementwiseInstruction fill =
      tiles::ScalarForm<Call>(dst, dst, static_cast<T>(kUpper), abi::ScalarSource::kSrc0);
  abi::Elementwise(fill);
  tiles::Barrier<Call>();
  fill.scalar = cce::BitsOfScalar(static_cast<T>(1 - kUpper));
  const int64_t cols = dst.state.valid_cols;
  for (int64_t row = 0; row < dst.state.valid_rows; ++row) {
    const int64_t before = row + diagonal + 1 - kUpper;
    fill.lanes = abi::Lanes::Rows(1, static_cast<uint32_t>(before < cols ? before : cols));
    if (before > 0) abi::Elementwise(fill);
    fill.dst = tiles::FromRow(fill.dst, 1);
  }
  return {};
}

}  // namespace pto
