// ReduceMax and ReduceMin along one axis of a matrix whose rows are padded to whole blocks.
#pragma once

#include "foothill/ascendc/arithmetic.h"
#include "foothill/ascendc/library/reduce/sizes.h"
#include "foothill/ascendc/library/scratch.h"
#include "foothill/ascendc/reduce.h"

// A letter for each axis: R is reduced, and A stays.
namespace AscendC::Pattern::Reduce {
struct AR {};
struct RA {};
}  // namespace AscendC::Pattern::Reduce

namespace foothill::ascendc {

template <bool kMax, class T>
class Extremes {
  using Tensor = AscendC::LocalTensor<T>;
  static constexpr uint32_t kLanes = AscendC::ONE_REPEAT_BYTE_SIZE / sizeof(T);
  static constexpr uint32_t kPerBlock = abi::kBlockBytes / sizeof(T);

 public:
  Extremes(const Tensor& src, const uint32_t shape[])
      : src_(src),
        rows_(shape[0]),
        columns_(shape[1]),
        pitch_(AscendC::AlignUp(columns_, kPerBlock)) {}

  void OfColumns(const Tensor& dst) const {
    for (uint32_t row = 0; row < rows_; ++row) {
      Keep(dst, row == 0 ? src_ : dst, src_[row * pitch_], columns_);
    }
  }

  // Rows longer than a repeat are first folded into one repeat each, in `room` or else in place.
  void OfRows(const Tensor& dst, const Tensor* room) const {
    const bool in_room = room != nullptr && columns_ > kLanes;
    const Tensor folded = in_room ? *room : src_;
    const uint32_t pitch = in_room ? kLanes : pitch_;
    for (uint32_t row = 0; row < rows_ && columns_ > kLanes; ++row) {
      const Tensor line = src_[row * pitch_], best = folded[row * pitch];
      if (in_room) Keep(best, line, line, kLanes);
      for (uint32_t at = kLanes; at < columns_; at += kLanes) {
        Keep(best, best, line[at], AscendC::Std::min(kLanes, columns_ - at));
      }
    }
    constexpr uint32_t kBatch = 240;  // The most repeats whose results are whole blocks.
    constexpr auto kKind = kMax ? AscendC::ReduceType::MAX : AscendC::ReduceType::MIN;
    for (uint32_t row = 0; row < rows_; row += kBatch) {
      AscendC::ReduceRepeat<kKind>(dst[row], folded[row * pitch],
                                   AscendC::Std::min(columns_, kLanes),
                                   AscendC::Std::min(kBatch, rows_ - row), 1, 1, pitch / kPerBlock,
                                   AscendC::ReduceOrder::ORDER_ONLY_VALUE);
    }
  }

 private:
  static void Keep(const Tensor& dst, const Tensor& a, const Tensor& b, uint32_t count) {
    kMax ? AscendC::Max(dst, a, b, count) : AscendC::Min(dst, a, b, count);
    Then();
  }

  Tensor src_;
  uint32_t rows_;
  uint32_t columns_;
  uint32_t pitch_;
};

template <class Call, bool kMax, class Axes, bool kReuseSource, class T>
void ReduceAxis(const char* name, const AscendC::LocalTensor<T>& dst,
                const AscendC::LocalTensor<T>& src, const Scratch& scratch, const uint32_t shape[],
                bool padded) {
  constexpr bool kOfRows = std::is_same_v<Axes, AscendC::Pattern::Reduce::AR>;
  static_assert(kOfRows || std::is_same_v<Axes, AscendC::Pattern::Reduce::RA>,
                "this chip reduces by the patterns AR and RA");
  if (OnCubeCore()) return;
  CheckedType<Call, T>();
  if (!padded && shape[1] * sizeof(T) % abi::kBlockBytes != 0) {
    abi::Fail(name, abi::Fault::kBadArgument,
              "rows of %u elements are not padded, and this chip needs whole blocks", shape[1]);
  }
  if (!kReuseSource) {
    RequireScratch(name, scratch, ExtremeScratchBytes(kOfRows, shape[0], shape[1], sizeof(T)));
  }
  const Extremes<kMax, T> extremes(src, shape);
  const AscendC::LocalTensor<T> room = scratch.ReinterpretCast<T>();
  kOfRows ? extremes.OfRows(dst, kReuseSource ? nullptr : &room) : extremes.OfColumns(dst);
}

}  // namespace foothill::ascendc

namespace AscendC {

#define FOOTHILL_REDUCE_AXIS(name, is_max)                                                   \
  template <class T, class Axes, bool kReuseSource = false>                                  \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src,                            \
            const LocalTensor<uint8_t>& scratch, const uint32_t shape[], bool padded) {      \
    foothill::ascendc::ReduceAxis<foothill::ascendc::call::Library##name, is_max, Axes,      \
                                  kReuseSource>(#name, dst, src, scratch, shape, padded);    \
  }                                                                                          \
  template <class T, class Axes, bool kReuseSource = false>                                  \
  void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t shape[],    \
            bool padded) {                                                                   \
    name<T, Axes, kReuseSource>(                                                             \
        dst, src, kReuseSource ? LocalTensor<uint8_t>() : foothill::ascendc::StackScratch(), \
        shape, padded);                                                                      \
  }
FOOTHILL_REDUCE_AXIS(ReduceMax, true)
FOOTHILL_REDUCE_AXIS(ReduceMin, false)
#undef FOOTHILL_REDUCE_AXIS

}  // namespace AscendC
