// Loads into L0A and L0B, fills of the cube core's buffers, and their setters.
#pragma once

#include "foothill/ascendc/cube/common.h"
#include "foothill/ascendc/cube/load_params.h"

namespace foothill::ascendc {

template <class Call, class T>
void FillCubeBuffer(abi::Address dst, const AscendC::InitConstValueParams<T>& params) {
  if (!OnCubeCore()) return;
  CheckedType<Call, T>();
  CheckField(Call::kName, "repeatTimes", params.repeatTimes, 0, INT16_MAX);
  CheckField(Call::kName, "blockNum", params.blockNum, 0, INT16_MAX);
  CheckField(Call::kName, "dstGap", params.dstGap, 0, INT16_MAX);
  abi::cube::Fill({Call::kName, dst, WordOfCopies(params.initValue), params.repeatTimes,
                   params.blockNum, params.dstGap});
}

// As on the device, only loads from L1 transpose, and only loads into it step backwards.
template <class T>
void LoadFractals(abi::Address dst, abi::Address src, const AscendC::LoadData2DParams& params) {
  if (!OnCubeCore()) return;
  const char* name = call::LoadData::kName;
  const abi::Type type = CheckedType<call::LoadData, AscendC::PrimT<T>>();
  const bool transpose = params.ifTranspose && src.space == abi::Space::kL1;
  if (transpose && abi::BitsOf(type) != 16) {
    abi::Fail(name, abi::Fault::kBadArgument,
              "ifTranspose takes 16-bit elements, not %u-bit ones; use LoadDataWithTranspose",
              abi::BitsOf(type));
  }
  const bool backwards = params.addrMode != 0 && dst.space == abi::Space::kL1;
  abi::cube::Load({name, dst, src, type, transpose, params.startIndex, params.repeatTimes,
                   backwards ? -params.srcStride : params.srcStride, params.dstGap + 1U, 1});
}

template <class T, class Params>
void LoadWindows(abi::Address dst, abi::Address src, const Params& params, uint64_t extents,
                 uint64_t filter) {
  if (!OnCubeCore()) return;
  const char* name = call::LoadData::kName;
  const auto extent = [extents](int index) { return static_cast<uint16_t>(extents >> 16 * index); };
  const auto axis = [filter](int index, bool large) {
    const auto byte = [&](int field) {
      return static_cast<uint8_t>(filter >> 8 * (field + index));
    };
    return abi::cube::WindowAxis{byte(2) + (large ? 256U : 0U), byte(0), byte(4)};
  };
  const abi::cube::WindowAxis across = axis(0, params.filterSizeW);
  const abi::cube::WindowAxis down = axis(1, params.filterSizeH);
  CheckField(name, "strideW", across.stride, 0, 63);
  CheckField(name, "strideH", down.stride, 0, 63);
  CheckField(name, "mStartPt", extent(3), 0, INT16_MAX);
  if (params.enSmallK) FailAsOtherChips(name, "enSmallK");
  abi::cube::LoadWindows({name, dst, src, CheckedType<call::LoadData, AscendC::PrimT<T>>(),
                          params.enTranspose, params.fMatrixCtrl, params.channelSize, across, down,
                          extent(3), extent(1), extent(2), extent(0)});
}

inline void SetFeatureMap(const char* call, abi::Register name, uint16_t height, uint16_t width,
                          const uint8_t pads[AscendC::PAD_SIZE]) {
  CheckField(call, "l1H", height, 0, INT16_MAX);
  CheckField(call, "l1W", width, 0, INT16_MAX);
  SetCubeRegister(call, name,
                  abi::cube::FeatureMapRegister{width, height, pads[0], pads[1], pads[2], pads[3]});
}

}  // namespace foothill::ascendc

namespace AscendC {

template <class T, class U = PrimT<T>, std::enable_if_t<std::is_same_v<PrimT<T>, U>, bool> = true>
void Fill(const LocalTensor<T>& dst, const InitConstValueParams<U>& params) {
  foothill::ascendc::RequireCube<T>();
  using namespace foothill::ascendc;
  FillCubeBuffer<call::Fill>(AddressOf(dst), params);
}

template <class T, class U = PrimT<T>, std::enable_if_t<std::is_same_v<PrimT<T>, U>, bool> = true>
void InitConstValue(const LocalTensor<T>& dst, const InitConstValueParams<U>& params) {
  foothill::ascendc::RequireCube<T>();
  using namespace foothill::ascendc;
  FillCubeBuffer<call::InitConstValue>(AddressOf(dst), params);
}

template <class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
              const LoadData2DParams& params) {
  foothill::ascendc::RequireCube<T>();
  using namespace foothill::ascendc;
  LoadFractals<T>(AddressOf(dst), AddressOf(src), params);
}

template <class T>
void LoadData(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
              const LoadData2DParams& params) {
  foothill::ascendc::RequireCube<T>();
  using namespace foothill::ascendc;
  LoadFractals<T>(AddressOf(dst), AddressOf(src), params);
}

// The vendor's library never passes addrMode on.
template <class T>
void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                           const LoadData2dTransposeParams& params) {
  foothill::ascendc::RequireCube<T>();
  using namespace foothill::ascendc;
  using Call = call::LoadDataWithTranspose;
  if (!OnCubeCore()) return;
  foothill::abi::cube::Load({Call::kName, AddressOf(dst), AddressOf(src),
                             CheckedType<Call, PrimT<T>>(), true, params.startIndex,
                             params.repeatTimes, params.srcStride, params.dstGap + 1U,
                             params.dstFracGap + 1U});
}

template <class T = int8_t, class U = uint8_t,
          std::enable_if_t<std::is_same_v<PrimT<T>, int8_t>, bool> = true,
          std::enable_if_t<std::is_same_v<PrimT<U>, uint8_t>, bool> = true>
void LoadDataWithSparse(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                        const LocalTensor<U>& idx, const LoadData2DParams& params) {
  foothill::ascendc::RequireCube<T>();
  using namespace foothill::ascendc;
  if (!OnCubeCore()) return;
  foothill::abi::cube::LoadSparse({call::LoadDataWithSparse::kName, AddressOf(dst), AddressOf(src),
                                   AddressOf(idx), params.startIndex, params.repeatTimes});
}

inline void SetFmatrix(uint16_t l1H, uint16_t l1W, const uint8_t padList[PAD_SIZE],
                       const FmatrixMode& mode) {
  using foothill::abi::Register;
  using namespace foothill::ascendc;
  SetFeatureMap(call::SetFmatrix::kName,
                mode == FmatrixMode::FMATRIX_LEFT ? Register::kFeatureMap : Register::kFeatureMapB,
                l1H, l1W, padList);
}

// The vendor's library takes a 64-bit value for a byte.
template <class T>
void SetLoadDataPaddingValue(const T value) {
  using namespace foothill::ascendc;
  CheckedType<call::SetLoadDataPaddingValue, T>();
  using Element = std::conditional_t<sizeof(T) == sizeof(uint64_t), uint8_t, T>;
  SetCubeRegister(call::SetLoadDataPaddingValue::kName, foothill::abi::Register::kLoadPadding,
                  WordOfCopies(static_cast<Element>(value)));
}

inline void SetLoadDataBoundary(uint32_t bytes) {
  using namespace foothill::ascendc;
  SetCubeRegister(call::SetLoadDataBoundary::kName, foothill::abi::Register::kLoadBoundary, bytes);
}

inline void SetLoadDataRepeat(const LoadDataRepeatParam& params) {
  using namespace foothill::ascendc;
  const char* name = call::SetLoadDataRepeat::kName;
  CheckField(name, "repeatMode", params.repeatMode, 0, 1);
  SetCubeRegister(name, foothill::abi::Register::kLoadRepeat,
                  foothill::abi::cube::LoadRepeatRegister{params.repeatStride, params.repeatTime,
                                                          params.repeatMode, 0});
}

template <class T, const IsResetLoad3dConfig& kConfig = IS_RESER_LOAD3D_DEFAULT_CONFIG,
          class U = PrimT<T>, std::enable_if_t<std::is_same_v<PrimT<T>, U>, bool> = true>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
              const LoadData3DParamsV2<U>& params) {
  foothill::ascendc::RequireCube<T>();
  using namespace foothill::ascendc;
  using foothill::cce::BitsOfScalar;
  if constexpr (kConfig.isSetFMatrix) {
    SetFeatureMap(call::LoadData::kName, foothill::abi::Register::kFeatureMap, params.l1H,
                  params.l1W, params.padList);
  }
  if constexpr (kConfig.isSetPadding) SetLoadDataPaddingValue(params.padValue);
  const struct {
    uint16_t fields[4];
  } extents = {{params.kExtension, params.mExtension, params.kStartPt, params.mStartPt}};
  const struct {
    uint8_t fields[6];
  } filter = {{params.strideW, params.strideH, params.filterW, params.filterH,
               params.dilationFilterW, params.dilationFilterH}};
  LoadWindows<T>(AddressOf(dst), AddressOf(src), params, BitsOfScalar(extents),
                 BitsOfScalar(filter));
}

template <const IsResetLoad3dConfig& kConfig>
void LoadData(const LocalTensor<bfloat16_t>& dst, const LocalTensor<bfloat16_t>& src,
              const LoadData3DParamsV2<bfloat16_t>& params) {
  LoadData<bfloat16_t, kConfig>(dst, src, params);
}

template <class T>
void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
              const LoadData3DParamsV2Pro& params) {
  foothill::ascendc::RequireCube<T>();
  using namespace foothill::ascendc;
  LoadWindows<T>(AddressOf(dst), AddressOf(src), params, params.extConfig, params.filterConfig);
}

template <class T, const IsResetLoad3dConfig& = IS_RESER_LOAD3D_DEFAULT_CONFIG, class U = PrimT<T>>
void LoadData(const LocalTensor<T>&, const LocalTensor<T>&, const LoadData3DParamsV1<U>&) {
  foothill::ascendc::RequireCube<T>();
  foothill::ascendc::FailAsOtherChips("LoadData", "the form with LoadData3DParamsV1");
}

template <class T, class Source>
void LoadData(const LocalTensor<T>&, const Source&, const LoadData2DParamsV2&) {
  foothill::ascendc::RequireCube<T>();
  foothill::ascendc::FailAsOtherChips("LoadData", "the form with LoadData2DParamsV2");
}

}  // namespace AscendC
