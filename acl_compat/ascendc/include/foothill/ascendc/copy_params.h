// The parameters of the copies that keep their data's layout.
#pragma once

#include <cstdint>

#include "foothill/cce/target.h"

namespace AscendC {

// Lengths and gaps count blocks for DataCopy. DataCopyPad reads them as it does DataCopyExtParams.
struct DataCopyParams {
  constexpr DataCopyParams() : DataCopyParams(1, 0, 0, 0) {}
  constexpr DataCopyParams(uint16_t count, uint16_t length, uint16_t src_gap, uint16_t dst_gap)
      : blockCount(count), blockLen(length), srcStride(src_gap), dstStride(dst_gap) {}

  uint16_t blockCount;
  uint16_t blockLen;
  union {
    uint16_t srcGap;
    uint16_t srcStride;
  };
  union {
    uint16_t dstGap;
    uint16_t dstStride;
  };
};

// blockLen counts bytes. A stride is the gap between bursts: bytes in GM, and blocks in UB.
// On dav-3510 it is wider and signed, and the tag keeps the two layouts apart when linking.
#if __NPU_ARCH__ == 3510
struct [[gnu::abi_tag("dav3510")]] DataCopyExtParams {
  using Gap = int64_t;
#else
struct DataCopyExtParams {
  using Gap = uint32_t;
#endif

  constexpr DataCopyExtParams() = default;
  constexpr DataCopyExtParams(uint16_t count, uint32_t length, Gap src_gap, Gap dst_gap,
                              uint32_t reserved)
      : blockCount(count),
        blockLen(length),
        srcStride(src_gap),
        dstStride(dst_gap),
        rsv(reserved) {}

  uint16_t blockCount = 1;
  uint32_t blockLen = 0;
  Gap srcStride = 0;
  Gap dstStride = 0;
  uint32_t rsv = 0;
};

// In UB, Compact leaves no room between bursts. Only dav-3510 has it.
enum class PaddingMode : uint8_t { Normal, Compact };

// The padding counts elements. Without isPad, its value is the one that was set last.
template <class T>
struct DataCopyPadExtParams {
  constexpr DataCopyPadExtParams() = default;
  constexpr DataCopyPadExtParams(bool sets_value, uint8_t left, uint8_t right, T value)
      : isPad(sets_value), leftPadding(left), rightPadding(right), paddingValue(value) {}

  bool isPad = false;
  uint8_t leftPadding = 0;
  uint8_t rightPadding = 0;
  T paddingValue = {};
};

// The same, with the value as its bits.
struct DataCopyPadParams : DataCopyPadExtParams<uint64_t> {
  using DataCopyPadExtParams::DataCopyPadExtParams;
};

// One axis of a slice, the contiguous one first. Indices and the gap between pieces (`stride`)
// count elements, and the end is included. A piece is burstLen blocks on the first axis, and one
// index on the others. A shapeValue of 0 takes the extents from the tensors' ShapeInfo.
struct SliceInfo {
  constexpr SliceInfo() = default;
  constexpr SliceInfo(uint32_t start, uint32_t end, uint32_t gap, uint32_t burst,
                      uint32_t extent = 0)
      : startIndex(start), endIndex(end), stride(gap), burstLen(burst), shapeValue(extent) {}

  uint32_t startIndex = 0;
  uint32_t endIndex = 31;
  uint32_t stride = 0;
  uint32_t burstLen = 32;
  uint32_t shapeValue = 0;
};

}  // namespace AscendC
