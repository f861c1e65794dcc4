// DataCopy of a strided part of a tensor with up to eight axes.
#pragma once

#include "foothill/ascendc/data_copy.h"

namespace foothill::ascendc {

// The rows of a slice, in order. A row is a series of bursts along the first axis.
class Slice {
 public:
  static constexpr uint32_t kMaxAxes = 8;

  // `shape` serves when the slice gives no extents of its own.
  Slice(const char* role, abi::Address tensor, uint32_t element_bytes,
        const AscendC::SliceInfo* axes, uint32_t rank, const AscendC::ShapeInfo& shape)
      : start_(tensor), rank_(rank) {
    uint64_t pitch = element_bytes;
    for (uint32_t i = 0; i < rank; ++i) {
      const AscendC::SliceInfo& axis = axes[i];
      const uint64_t extent = axes[0].shapeValue != 0 ? axis.shapeValue : shape.shape[i];
      if (axis.startIndex > axis.endIndex || axis.endIndex > extent || axis.burstLen == 0 ||
          (i > 0 && axis.burstLen != 1)) {
        abi::Fail(
            kCall, abi::Fault::kBadArgument,
            "axis %u of %s goes from %u to %u of %llu with burstLen %u; it must lie within the "
            "axis, and burstLen must be positive on the first axis and 1 on the others",
            i, role, axis.startIndex, axis.endIndex, static_cast<unsigned long long>(extent),
            axis.burstLen);
      }
      const uint64_t piece =
          i == 0 ? uint64_t{axis.burstLen} * abi::kBlockBytes / element_bytes : 1;
      const uint64_t period = piece + axis.stride;
      counts_[i] = (uint64_t{axis.endIndex} - axis.startIndex + 1 + axis.stride) / period;
      steps_[i] = period * pitch;
      start_.value += axis.startIndex * pitch;
      if (i > 0) rows_ *= counts_[i];
      pitch *= extent;
    }
  }

  // Copies each row of `src` to the same row of this slice.
  void CopyFrom(const Slice& src, uint64_t burst_bytes) const {
    if (rows_ < src.rows_) {
      abi::Fail(kCall, abi::Fault::kBadArgument, "the slice of src has %llu rows, but dst has %llu",
                static_cast<unsigned long long>(src.rows_), static_cast<unsigned long long>(rows_));
    }
    for (uint64_t row = 0; row < src.rows_; ++row) {
      abi::MoveInstruction move(kCall, RowAt(row), src.RowAt(row), burst_bytes);
      move.Repeat(src.counts_[0], steps_[0], src.steps_[0]);
      abi::Move(move);
    }
  }

 private:
  static constexpr const char* kCall = call::DataCopy::kName;

  abi::Address RowAt(uint64_t row) const {
    abi::Address address = start_;
    for (uint32_t i = 1; i < rank_; row /= counts_[i++])
      address.value += row % counts_[i] * steps_[i];
    return address;
  }

  abi::Address start_;
  uint32_t rank_;
  uint64_t rows_ = 1;
  uint64_t counts_[kMaxAxes] = {};
  uint64_t steps_[kMaxAxes] = {};  // In bytes.
};

template <class T, class Dst, class Src>
void CopySlice(const Dst& dst, const Src& src, const AscendC::SliceInfo* dst_axes,
               const AscendC::SliceInfo* src_axes, uint32_t rank) {
  constexpr const char* kCall = call::DataCopy::kName;
  if (SkipsCopy(AddressOf(dst).space, AddressOf(src).space)) return;
  if (rank == 0 || rank > Slice::kMaxAxes) {
    abi::Fail(kCall, abi::Fault::kBadArgument, "dimValue is %u; it must be from 1 to %u", rank,
              Slice::kMaxAxes);
  }
  if (dst_axes[0].burstLen != src_axes[0].burstLen) {
    abi::Fail(kCall, abi::Fault::kBadArgument,
              "burstLen is %u for dst and %u for src; they must agree", dst_axes[0].burstLen,
              src_axes[0].burstLen);
  }
  Slice("dst", AddressOf(dst), sizeof(T), dst_axes, rank, dst.GetShapeInfo())
      .CopyFrom(Slice("src", AddressOf(src), sizeof(T), src_axes, rank, src.GetShapeInfo()),
                uint64_t{src_axes[0].burstLen} * abi::kBlockBytes);
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const SliceInfo dstSliceInfo[],
              const SliceInfo srcSliceInfo[], uint32_t dimValue = 1) {
  foothill::ascendc::CopySlice<T>(dst, src, dstSliceInfo, srcSliceInfo, dimValue);
}

template <class T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const SliceInfo dstSliceInfo[],
              const SliceInfo srcSliceInfo[], uint32_t dimValue = 1) {
  foothill::ascendc::CopySlice<T>(dst, src, dstSliceInfo, srcSliceInfo, dimValue);
}

}  // namespace AscendC
