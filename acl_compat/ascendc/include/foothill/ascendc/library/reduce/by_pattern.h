// Reductions along one axis of a matrix.
#pragma once

#include "foothill/ascendc/library/reduce/fold.h"

// A letter for each axis: R is reduced, and A stays. The calls take only the first two.
namespace AscendC::Pattern::Reduce {
struct AR {};
struct RA {};
struct R {};
struct ARA {};
struct ARAR {};
struct ARARA {};
struct ARARAR {};
struct ARARARA {};
struct ARARARAR {};
struct ARARARARA {};
struct RAR {};
struct RARA {};
struct RARAR {};
struct RARARA {};
struct RARARAR {};
struct RARARARA {};
}  // namespace AscendC::Pattern::Reduce

namespace foothill::ascendc {

struct AxisCall {
  const char* name;
  TileFold fold;
  AxisFold need;
  bool dense_on_3510;  // Whether that chip takes rows to be unpadded, whatever it is told.
};

// Without `scratch` it takes what it needs from the stack.
inline void ReduceAxis(const AxisCall& call, abi::Type type, bool of_rows, bool reuse_source,
                       abi::Address dst, abi::Address src, const Scratch* scratch,
                       const uint32_t shape[], bool padded) {
  const uint32_t rows = shape[0], columns = shape[1], bytes = abi::BitsOf(type) / 8;
  if (rows == 0 || columns == 0) {
    if (shape[of_rows ? 0 : 1] == 0) return;
    abi::Fail(call.name, abi::Fault::kBadArgument,
              "the shape is %u by %u; the axis to reduce may not be empty", rows, columns);
  }
  const bool dense = OnDav3510() && (call.dense_on_3510 || !padded);
  const uint32_t pitch = dense ? columns : AscendC::AlignUp(columns, abi::kBlockBytes / bytes);
  if (!padded && pitch != columns) {
    abi::Fail(call.name, abi::Fault::kBadArgument,
              "rows of %u elements are not padded, and this chip needs whole blocks", columns);
  }
  if (!of_rows) abi::CheckRange(call.name, dst, uint64_t{columns} * bytes, abi::kBlockBytes);
  const auto need = [&](bool reuse) {
    return AxisScratchBytes(call.need, of_rows, rows, columns, bytes, reuse);
  };
  if (const uint32_t least = need(reuse_source); least != 0) {
    ClaimScratch(call.name, scratch != nullptr ? *scratch : StackScratch(), least, least);
  }
  Then();
  abi::FoldTile({call.name, call.fold, type, of_rows, rows, columns, {src, pitch}, {dst, 1}});
  // The device works in the source only where that spares it scratch memory.
  if (reuse_source && need(true) < need(false) && (of_rows || rows > 1)) {
    RuinReducedSource(call.name, src, ((rows - 1) * pitch + columns) * bytes, dst,
                      (of_rows ? rows : columns) * bytes);
  }
  FinishCall();
}

template <class Call, class Axes, bool kReuseSource, class T>
void ReduceByPattern(const AxisCall& call, const AscendC::LocalTensor<T>& dst,
                     const AscendC::LocalTensor<T>& src, const Scratch* scratch,
                     const uint32_t shape[], bool padded) {
  constexpr bool kOfRows = std::is_same_v<Axes, AscendC::Pattern::Reduce::AR>;
  static_assert(kOfRows || std::is_same_v<Axes, AscendC::Pattern::Reduce::RA>,
                "this chip reduces by the patterns AR and RA");
  if (OnCubeCore()) return;
  ReduceAxis(call, CheckedType<Call, T>(), kOfRows, kReuseSource, AddressOf(dst), AddressOf(src),
             scratch, shape, padded);
}

}  // namespace foothill::ascendc

namespace AscendC {

#define FOOTHILL_REDUCE_AXIS(name, row, fold, need, dense_on_3510)                                 \
  template <class T, class Axes, bool kReuseSource = false>                                        \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src,                                  \
            const LocalTensor<uint8_t>& scratch, const uint32_t shape[], bool padded) {            \
    using namespace foothill::ascendc;                                                             \
    ReduceByPattern<call::row, Axes, kReuseSource>(                                                \
        {#name, TileFold::fold, AxisFold::need, dense_on_3510}, dst, src, &scratch, shape,         \
        padded);                                                                                   \
  }                                                                                                \
  template <class T, class Axes, bool kReuseSource = false>                                        \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t shape[],          \
            bool padded) {                                                                         \
    using namespace foothill::ascendc;                                                             \
    ReduceByPattern<call::row, Axes, kReuseSource>(                                                \
        {#name, TileFold::fold, AxisFold::need, dense_on_3510}, dst, src, nullptr, shape, padded); \
  }
FOOTHILL_REDUCE_AXIS(ReduceSum, LibraryReduceSum, kSum, kSum, true)
FOOTHILL_REDUCE_AXIS(ReduceMax, LibraryReduceMax, kMax, kExtreme, true)
FOOTHILL_REDUCE_AXIS(ReduceMin, LibraryReduceMin, kMin, kExtreme, true)
FOOTHILL_REDUCE_AXIS(ReduceMean, ReduceMean, kMean, kSum, false)
FOOTHILL_REDUCE_AXIS(ReduceProd, ReduceProd, kProduct, kProduct, false)
// The elements of these two must be 0 or 1.
FOOTHILL_REDUCE_AXIS(ReduceAny, ReduceAny, kMax, kLogical, false)
FOOTHILL_REDUCE_AXIS(ReduceAll, ReduceAll, kMin, kLogical, false)
#undef FOOTHILL_REDUCE_AXIS

}  // namespace AscendC
