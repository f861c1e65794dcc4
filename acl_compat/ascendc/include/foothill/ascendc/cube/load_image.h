// Image preprocessing (AIPP) on the way from global memory into L1.
#pragma once

#include "foothill/ascendc/cube/common.h"
#include "runtime/abi/image.h"

namespace AscendC {

enum class AippInputFormat : uint8_t {
  YUV420SP_U8 = 0,
  XRGB8888_U8 = 1,
  RGB888_U8 = 4,
  YUV400_U8 = 9,
};

template <class T>
struct AippPaddingParams {
  uint32_t paddingMode = 0;
  T paddingValueCh0{}, paddingValueCh1{}, paddingValueCh2{}, paddingValueCh3{};
};

struct AippSwapParams {
  bool isSwapRB = false;
  bool isSwapUV = false;
  bool isSwapAX = false;
};

struct AippSingleLineParams {
  bool isSingleLineCopy = false;
};

struct AippDataTypeConvParams {
  uint8_t dtcMeanCh0 = 0, dtcMeanCh1 = 0, dtcMeanCh2 = 0;
  half dtcMinCh0 = 0, dtcMinCh1 = 0, dtcMinCh2 = 0;
  half dtcVarCh0 = 1, dtcVarCh1 = 1, dtcVarCh2 = 1;
  uint32_t dtcRoundMode = 0;  // The chip ignores it.
};

template <class T>
struct AippChannelPaddingParams {
  uint32_t cPaddingMode = 0;
  T cPaddingValue{};
};

struct AippColorSpaceConvParams {
  bool isEnableCsc = false;
  int16_t cscMatrixR0C0 = 0, cscMatrixR0C1 = 0, cscMatrixR0C2 = 0;
  int16_t cscMatrixR1C0 = 0, cscMatrixR1C1 = 0, cscMatrixR1C2 = 0;
  int16_t cscMatrixR2C0 = 0, cscMatrixR2C1 = 0, cscMatrixR2C2 = 0;
  uint8_t cscBiasIn0 = 0, cscBiasIn1 = 0, cscBiasIn2 = 0;
  uint8_t cscBiasOut0 = 0, cscBiasOut1 = 0, cscBiasOut2 = 0;
};

template <class T>
struct AippParams {
  AippPaddingParams<T> paddingParams;
  AippSwapParams swapParams;
  AippSingleLineParams singleLineParams;
  AippDataTypeConvParams dtcParams;
  AippChannelPaddingParams<T> cPaddingParams;
  AippColorSpaceConvParams cscParams;
};

struct LoadImageToLocalParams {
  LoadImageToLocalParams() = default;
  LoadImageToLocalParams(uint16_t width, uint16_t height, uint16_t x, uint16_t y,
                         uint16_t source_width, uint8_t top, uint8_t bottom, uint16_t left,
                         uint16_t right)
      : horizSize(width),
        vertSize(height),
        horizStartPos(x),
        vertStartPos(y),
        srcHorizSize(source_width),
        topPadSize(top),
        botPadSize(bottom),
        leftPadSize(left),
        rightPadSize(right) {}

  uint16_t horizSize = 0;
  uint16_t vertSize = 0;
  uint16_t horizStartPos = 0;
  uint16_t vertStartPos = 0;
  uint16_t srcHorizSize = 0;
  uint8_t topPadSize = 0;
  uint8_t botPadSize = 0;
  uint16_t leftPadSize = 0;
  uint16_t rightPadSize = 0;
  uint8_t sid = 0;
};

}  // namespace AscendC

namespace foothill::ascendc {

inline abi::cube::PixelFormat PixelFormatOf(AscendC::AippInputFormat format) {
  switch (format) {
    case AscendC::AippInputFormat::YUV420SP_U8:
      return abi::cube::PixelFormat::kYuv420;
    case AscendC::AippInputFormat::XRGB8888_U8:
      return abi::cube::PixelFormat::kXrgb;
    case AscendC::AippInputFormat::RGB888_U8:
      return abi::cube::PixelFormat::kRgb;
    case AscendC::AippInputFormat::YUV400_U8:
      return abi::cube::PixelFormat::kLuma;
  }
  abi::Fail(call::SetAippFunctions::kName, abi::Fault::kBadArgument, "there is no format %d",
            static_cast<int>(format));
}

template <class T>
void SetImageSource(abi::Address pixels, abi::Address chroma, AscendC::AippInputFormat format,
                    const AscendC::AippParams<T>& config) {
  using Call = call::SetAippFunctions;
  if (!OnCubeCore()) return;
  const auto bits = [](T value) { return static_cast<uint16_t>(cce::BitsOfScalar(value)); };
  const AscendC::AippPaddingParams<T>& border = config.paddingParams;
  const AscendC::AippColorSpaceConvParams& csc = config.cscParams;
  const AscendC::AippDataTypeConvParams& dtc = config.dtcParams;
  CheckField(Call::kName, "paddingMode", border.paddingMode, 0, 3);
  CheckField(Call::kName, "cPaddingMode", config.cPaddingParams.cPaddingMode, 0, 1);
  abi::cube::SetImageSource(Call::kName,
                            {pixels.value,
                             chroma.value,
                             PixelFormatOf(format),
                             CheckedType<Call, T>(),
                             config.swapParams.isSwapAX,
                             config.swapParams.isSwapRB,
                             config.swapParams.isSwapUV,
                             config.singleLineParams.isSingleLineCopy,
                             csc.isEnableCsc,
                             {{csc.cscMatrixR0C0, csc.cscMatrixR0C1, csc.cscMatrixR0C2},
                              {csc.cscMatrixR1C0, csc.cscMatrixR1C1, csc.cscMatrixR1C2},
                              {csc.cscMatrixR2C0, csc.cscMatrixR2C1, csc.cscMatrixR2C2}},
                             {csc.cscBiasIn0, csc.cscBiasIn1, csc.cscBiasIn2},
                             {csc.cscBiasOut0, csc.cscBiasOut1, csc.cscBiasOut2},
                             {dtc.dtcMeanCh0, dtc.dtcMeanCh1, dtc.dtcMeanCh2},
                             {dtc.dtcMinCh0, dtc.dtcMinCh1, dtc.dtcMinCh2},
                             {dtc.dtcVarCh0, dtc.dtcVarCh1, dtc.dtcVarCh2},
                             config.cPaddingParams.cPaddingMode == 1,
                             static_cast<abi::cube::ImageBorder>(border.paddingMode),
                             bits(config.cPaddingParams.cPaddingValue),
                             {bits(border.paddingValueCh0), bits(border.paddingValueCh1),
                              bits(border.paddingValueCh2), bits(border.paddingValueCh3)}});
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T, class U>
void SetAippFunctions(const GlobalTensor<T>& src0, const GlobalTensor<T>& src1,
                      AippInputFormat format, AippParams<U> config) {
  using namespace foothill::ascendc;
  SetImageSource(AddressOf(src0), AddressOf(src1), format, config);
}

template <class T, class U>
void SetAippFunctions(const GlobalTensor<T>& src0, AippInputFormat format, AippParams<U> config) {
  using namespace foothill::ascendc;
  SetImageSource(AddressOf(src0), {}, format, config);
}

template <class T>
void LoadImageToLocal(const LocalTensor<T>& dst, const LoadImageToLocalParams& params) {
  foothill::ascendc::RequireCube<T>();
  using namespace foothill::ascendc;
  using Call = call::LoadImageToLocal;
  if (!OnCubeCore()) return;
  foothill::abi::cube::LoadImage(
      {Call::kName,
       AddressOf(dst),
       CheckedType<Call, PrimT<T>>(),
       params.srcHorizSize,
       {params.horizStartPos, params.horizSize, params.leftPadSize, params.rightPadSize},
       {params.vertStartPos, params.vertSize, params.topPadSize, params.botPadSize}});
}

}  // namespace AscendC
