// The parameters of LoadData, Fill and their setters.
#pragma once

#include "foothill/ascendc/constants.h"

namespace AscendC {

struct LoadData2DParams {
  LoadData2DParams() = default;
  LoadData2DParams(uint16_t start, uint8_t repeats, uint16_t src_stride, uint8_t stream_id,
                   uint16_t dst_gap, bool transpose, uint8_t address_mode)
      : startIndex(start),
        dstGap(dst_gap),
        srcStride(src_stride),
        ifTranspose(transpose),
        repeatTimes(repeats),
        sid(stream_id),
        addrMode(address_mode) {}

  uint16_t startIndex = 0;
  uint16_t dstGap = 0;
  uint16_t srcStride = 0;
  bool ifTranspose = false;
  uint8_t repeatTimes = 0;
  uint8_t sid = 0;
  uint8_t addrMode = 0;
};
using LoadData2dParams = LoadData2DParams;

struct LoadData2dTransposeParams {
  LoadData2dTransposeParams() = default;
  LoadData2dTransposeParams(uint16_t start, uint8_t repeats, uint16_t src_stride, uint16_t dst_gap,
                            uint16_t dst_fractal_gap, uint8_t address_mode = 0)
      : startIndex(start),
        repeatTimes(repeats),
        srcStride(src_stride),
        dstGap(dst_gap),
        dstFracGap(dst_fractal_gap),
        addrMode(address_mode) {}

  uint16_t startIndex = 0;
  uint8_t repeatTimes = 0;
  uint16_t srcStride = 0;
  uint16_t dstGap = 0;
  uint16_t dstFracGap = 0;
  uint8_t addrMode = 0;
};

// For other chips. Kernels written for several name it in branches that dav-2201 does not run.
struct LoadData2DParamsV2 {
  LoadData2DParamsV2() = default;
  LoadData2DParamsV2(uint32_t m_start, uint32_t k_start, uint16_t m_step, uint16_t k_step,
                     int32_t src_stride, uint16_t dst_stride, bool transpose, uint8_t stream_id)
      : mStartPosition(m_start),
        kStartPosition(k_start),
        mStep(m_step),
        kStep(k_step),
        srcStride(src_stride),
        dstStride(dst_stride),
        ifTranspose(transpose),
        sid(stream_id) {}

  uint32_t mStartPosition = 0;
  uint32_t kStartPosition = 0;
  uint16_t mStep = 0;
  uint16_t kStep = 0;
  int32_t srcStride = 0;
  uint16_t dstStride = 0;
  bool ifTranspose = false;
  uint8_t sid = 0;
};

// Likewise.
template <class T>
struct LoadData3DParamsV1 {
  LoadData3DParamsV1() = default;
  LoadData3DParamsV1(const uint8_t pads[PAD_SIZE], uint16_t height, uint16_t width, uint16_t plane,
                     uint8_t fetch_w, uint8_t fetch_h, int16_t left, int16_t top, uint8_t stride_w,
                     uint8_t stride_h, uint8_t filter_w, uint8_t filter_h, uint8_t dilation_w,
                     uint8_t dilation_h, uint8_t jump, uint8_t mode, uint8_t repeats,
                     uint8_t c_size, T pad)
      : padList{pads[0], pads[1], pads[2], pads[3]},
        strideW(stride_w),
        strideH(stride_h),
        filterW(filter_w),
        filterH(filter_h),
        dilationFilterW(dilation_w),
        dilationFilterH(dilation_h),
        jumpStride(jump),
        repeatMode(mode),
        repeatTime(repeats),
        cSize(c_size),
        padValue(pad),
        fetchFilterW(fetch_w),
        fetchFilterH(fetch_h),
        l1H(height),
        l1W(width),
        c1Index(plane),
        leftTopW(left),
        leftTopH(top) {}

  uint8_t padList[PAD_SIZE] = {};
  uint8_t strideW = 0;
  uint8_t strideH = 0;
  uint8_t filterW = 0;
  uint8_t filterH = 0;
  uint8_t dilationFilterW = 0;
  uint8_t dilationFilterH = 0;
  uint8_t jumpStride = 0;
  uint8_t repeatMode = 0;
  uint8_t repeatTime = 0;
  uint8_t cSize = 0;
  T padValue{};
  uint8_t fetchFilterW = 0;
  uint8_t fetchFilterH = 0;
  uint16_t l1H = 0;
  uint16_t l1W = 0;
  uint16_t c1Index = 0;
  int16_t leftTopW = 0;
  int16_t leftTopH = 0;
};

template <class T>
struct LoadData3DParamsV2 {
  LoadData3DParamsV2() = default;
  LoadData3DParamsV2(const uint8_t pads[PAD_SIZE], uint16_t height, uint16_t width,
                     uint16_t channels, uint16_t k, uint16_t m, uint16_t k_start, uint16_t m_start,
                     uint8_t stride_w, uint8_t stride_h, uint8_t filter_w, uint8_t filter_h,
                     uint8_t dilation_w, uint8_t dilation_h, bool transpose, bool small_k, T pad,
                     bool wide_filter = false, bool tall_filter = false, bool right_map = false)
      : padList{pads[0], pads[1], pads[2], pads[3]},
        l1H(height),
        l1W(width),
        channelSize(channels),
        kExtension(k),
        mExtension(m),
        kStartPt(k_start),
        mStartPt(m_start),
        strideW(stride_w),
        strideH(stride_h),
        filterW(filter_w),
        filterH(filter_h),
        dilationFilterW(dilation_w),
        dilationFilterH(dilation_h),
        enTranspose(transpose),
        enSmallK(small_k),
        padValue(pad),
        filterSizeW(wide_filter),
        filterSizeH(tall_filter),
        fMatrixCtrl(right_map) {}

  uint8_t padList[PAD_SIZE] = {};  // Left, right, top, bottom.
  uint16_t l1H = 0;
  uint16_t l1W = 0;
  uint16_t channelSize = 0;
  uint16_t kExtension = 0;
  uint16_t mExtension = 0;
  uint16_t kStartPt = 0;
  uint16_t mStartPt = 0;
  uint8_t strideW = 1;
  uint8_t strideH = 1;
  uint8_t filterW = 1;
  uint8_t filterH = 1;
  uint8_t dilationFilterW = 1;
  uint8_t dilationFilterH = 1;
  bool enTranspose = false;
  bool enSmallK = false;
  T padValue{};
  bool filterSizeW = false;  // Adds 256 to filterW.
  bool filterSizeH = false;
  bool fMatrixCtrl = false;
};

struct LoadData3DParamsV2Pro {
  LoadData3DParamsV2Pro() = default;
  LoadData3DParamsV2Pro(uint16_t channels, bool transpose, bool small_k, bool wide_filter,
                        bool tall_filter, bool right_map, uint64_t extents, uint64_t filter)
      : channelSize(channels),
        enTranspose(transpose),
        enSmallK(small_k),
        filterSizeW(wide_filter),
        filterSizeH(tall_filter),
        fMatrixCtrl(right_map),
        extConfig(extents),
        filterConfig(filter) {}

  uint16_t channelSize = 0;
  bool enTranspose = false;
  bool enSmallK = false;
  bool filterSizeW = false;
  bool filterSizeH = false;
  bool fMatrixCtrl = false;
  uint64_t extConfig = 0;                  // kExtension to mStartPt, 16 bits each from the low end.
  uint64_t filterConfig = 0x010101010101;  // strideW to dilationFilterH, 8 bits each.
};

struct IsResetLoad3dConfig {
  constexpr IsResetLoad3dConfig(bool feature_map, bool padding)
      : isSetFMatrix(feature_map), isSetPadding(padding) {}

  bool isSetFMatrix;
  bool isSetPadding;
};
inline constexpr IsResetLoad3dConfig IS_RESER_LOAD3D_DEFAULT_CONFIG = {true, true};

enum class FmatrixMode : uint8_t { FMATRIX_LEFT = 0, FMATRIX_RIGHT = 1 };

struct LoadDataRepeatParam {
  LoadDataRepeatParam() = default;
  LoadDataRepeatParam(uint16_t stride, uint8_t repeats, uint8_t mode)
      : repeatStride(stride), repeatTime(repeats), repeatMode(mode) {}

  uint16_t repeatStride = 0;
  uint8_t repeatTime = 1;
  uint8_t repeatMode = 0;
  uint8_t reserved = 0;
};

template <class T>
struct InitConstValueParams {
  InitConstValueParams() = default;
  InitConstValueParams(uint16_t repeats, uint16_t blocks, uint16_t gap, T value)
      : repeatTimes(repeats), blockNum(blocks), dstGap(gap), initValue(value) {}
  InitConstValueParams(uint16_t repeats, T value) : repeatTimes(repeats), initValue(value) {}

  uint16_t repeatTimes = 0;
  uint16_t blockNum = 0;
  uint16_t dstGap = 0;
  T initValue{};
};

}  // namespace AscendC
