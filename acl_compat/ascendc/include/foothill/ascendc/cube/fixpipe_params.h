// The parameters of Fixpipe, and of DataCopy out of L0C.
#pragma once

#include <cstdint>

#include "foothill/cce/cube_types.h"

namespace AscendC {

enum class CO2Layout : uint8_t { NZ = 0, ROW_MAJOR, COLUMN_MAJOR };

struct FixpipeConfig {
  // The other two arguments mean something only to later chips.
  constexpr FixpipeConfig(CO2Layout layout, bool = false, bool = false) : format(layout) {}

  CO2Layout format;
};
inline constexpr FixpipeConfig CFG_NZ = {CO2Layout::NZ};
inline constexpr FixpipeConfig CFG_ROW_MAJOR = {CO2Layout::ROW_MAJOR};
inline constexpr FixpipeConfig CFG_COLUMN_MAJOR = {CO2Layout::COLUMN_MAJOR};

struct FixpipeParamsV220 {
  FixpipeParamsV220() = default;
  FixpipeParamsV220(uint16_t n, uint16_t m, uint16_t src_stride, uint32_t dst_stride, bool relu)
      : nSize(n), mSize(m), srcStride(src_stride), dstStride(dst_stride), reluEn(relu) {}
  FixpipeParamsV220(uint16_t n, uint16_t m, uint16_t src_stride, uint32_t dst_stride, bool relu,
                    QuantMode_t mode, int64_t scale, uint16_t matrices, uint16_t src_matrix_stride,
                    uint16_t dst_matrix_stride, uint8_t unit_flag, bool split = false)
      : nSize(n),
        mSize(m),
        srcStride(src_stride),
        dstStride(dst_stride),
        quantPre(mode),
        deqScalar(static_cast<uint64_t>(scale)),
        ndNum(matrices),
        srcNdStride(src_matrix_stride),
        dstNdStride(dst_matrix_stride),
        reluEn(relu),
        unitFlag(unit_flag),
        isChannelSplit(split) {}

  uint16_t nSize = 0;
  uint16_t mSize = 0;
  uint16_t srcStride = 0;
  uint32_t dstStride = 0;
  QuantMode_t quantPre = NoQuant;
  uint64_t deqScalar = 0;
  uint16_t ndNum = 1;
  uint16_t srcNdStride = 0;
  uint16_t dstNdStride = 0;
  bool reluEn = false;
  uint8_t unitFlag = 0;
  bool isChannelSplit = false;
};
using FixpipeParamsM300 = FixpipeParamsV220;
using FixpipeParamsM310 = FixpipeParamsV220;

struct DataCopyCO12DstParams {
  DataCopyCO12DstParams() = default;
  DataCopyCO12DstParams(uint16_t n, uint16_t m, uint32_t dst_stride, uint16_t src_stride,
                        QuantMode_t mode, uint8_t relu, bool split, bool to_rows)
      : nSize(n),
        mSize(m),
        dstStride(dst_stride),
        srcStride(src_stride),
        quantPre(mode),
        reluPre(relu),
        channelSplit(split),
        nz2ndEn(to_rows) {}

  uint8_t sid = 0;
  uint16_t nSize = 0;
  uint16_t mSize = 0;
  uint32_t dstStride = 0;
  uint16_t srcStride = 0;
  uint8_t unitFlag = 0;
  uint8_t clipReluPre = 0;
  uint8_t eltWiseOp = 0;
  QuantMode_t quantPre = NoQuant;
  uint8_t reluPre = 0;
  bool channelSplit = false;
  bool nz2ndEn = false;
};

// The rest is the superseded form, which describes the result as bursts with gaps between them.
struct QuantParams {
  QuantParams() = default;
  QuantParams(QuantMode_t mode, uint64_t scale = 0) : quantPre(mode), deqScalar(scale) {}

  QuantMode_t quantPre = NoQuant;
  uint64_t deqScalar = 0;
};

struct Nz2NdParams {
  Nz2NdParams() = default;
  Nz2NdParams(bool enable, uint16_t matrices, uint16_t src_stride, uint16_t dst_stride, uint16_t n)
      : nz2ndEn(enable),
        ndNum(matrices),
        srcNdStride(src_stride),
        dstNdStride(dst_stride),
        originalNSize(n) {}

  bool nz2ndEn = false;
  uint16_t ndNum = 1;
  uint16_t srcNdStride = 0;
  uint16_t dstNdStride = 0;
  uint16_t originalNSize = 0;
};

template <class T = int32_t>
struct FixpipeParams {
  FixpipeParams() = default;
  FixpipeParams(uint16_t bursts, uint16_t length, uint16_t src_gap, uint32_t dst_gap)
      : cburstNum(bursts), burstLen(length), dstStride(dst_gap), srcStride(src_gap) {}

  uint16_t cburstNum = 1;
  uint16_t burstLen = 1;
  uint32_t dstStride = 0;
  uint16_t srcStride = 0;
  QuantParams quantParams;
  bool reluEn = false;
  Nz2NdParams nz2ndParams;
  uint8_t unitFlag = 0;
};

}  // namespace AscendC
