// TIMG2COL, which unfolds an image into a Left tile, and the registers that it reads.
#pragma once

#include "foothill/pto/conv_tile.h"
#include "foothill/pto/table.h"

namespace foothill::tiles {

constexpr bool IsSecondMap(pto::SetFmatrixMode mode) {
  return mode == pto::SetFmatrixMode::FMATRIX_B_AUTO ||
         mode == pto::SetFmatrixMode::FMATRIX_B_MANUAL;
}

}  // namespace foothill::tiles

namespace pto {

template <class Conv, SetFmatrixMode kMode = SetFmatrixMode::FMATRIX_A_MANUAL, class... Events>
RecordEvent SETFMATRIX(Conv& src, Events&... events) {
  using namespace foothill::tiles;
  using foothill::abi::Register;
  TSYNC(events...);
  const uint8_t* pads = src.GetPadListArray();
  SetFields(call::SETFMATRIX::kName,
            IsSecondMap(kMode) ? Register::kFeatureMapB : Register::kFeatureMap,
            foothill::abi::cube::FeatureMapRegister{src.GetFmapW(), src.GetFmapH(), pads[0],
                                                    pads[1], pads[2], pads[3]});
  return {};
}

template <class Conv, SetFmatrixMode = SetFmatrixMode::FMATRIX_A_MANUAL, class... Events>
RecordEvent SET_IMG2COL_RPT(Conv& src, Events&... events) {
  using namespace foothill::tiles;
  TSYNC(events...);
  SetFields(call::SET_IMG2COL_RPT::kName, foothill::abi::Register::kLoadRepeat,
            foothill::abi::cube::LoadRepeatRegister{src.GetRepeatStride(), src.GetRepeatTime(),
                                                    src.GetRepeatMode(), 0});
  return {};
}

template <class Conv, SetFmatrixMode = SetFmatrixMode::FMATRIX_A_MANUAL, class... Events>
RecordEvent SET_IMG2COL_PADDING(Conv& src, Events&... events) {
  TSYNC(events...);
  foothill::abi::SetRegister(foothill::tiles::call::SET_IMG2COL_PADDING::kName,
                             foothill::abi::Register::kLoadPadding,
                             foothill::cce::BitsOfScalar(src.GetPadValue()));
  return {};
}

// The AUTO modes set the three registers first.
template <class Left, class Conv, SetFmatrixMode kMode = SetFmatrixMode::FMATRIX_A_MANUAL,
          class... Events>
RecordEvent TIMG2COL(Left& dst, Conv& src, uint16_t first_row = 0, uint16_t first_column = 0,
                     Events&... events) {
  using namespace foothill::tiles;
  using foothill::abi::cube::WindowAxis;
  using T = typename Left::DType;
  constexpr const char* kCall = call::TIMG2COL::kName;
  static_assert(Left::Loc == TileType::Left && Conv::Loc == TileType::Mat,
                "TIMG2COL: goes from a ConvTile in Mat to a Left tile");
  static_assert(Conv::layout == Layout::NC1HWC0 || Conv::layout == Layout::NDC1HWC0,
                "TIMG2COL: the image's layout must be NC1HWC0 or NDC1HWC0");
  static_assert(std::is_same_v<T, typename Conv::DType> && kTakes<call::TIMG2COL, T>,
                "TIMG2COL: both tiles must hold int8_t, half, bfloat16_t or float");
  TSYNC(events...);
  if constexpr (kMode == SetFmatrixMode::FMATRIX_A_AUTO ||
                kMode == SetFmatrixMode::FMATRIX_B_AUTO) {
    SETFMATRIX<Conv, kMode>(src);
    SET_IMG2COL_RPT(src);
    SET_IMG2COL_PADDING(src);
  }
  foothill::abi::cube::LoadWindows(
      {kCall, AddressOf(kCall, dst), AddressOf(kCall, src), foothill::cce::TypeOf<T>(),
       src.GetTranspose(), IsSecondMap(kMode), src.GetChannelSize(),
       WindowAxis{src.GetFilterW(), src.GetStrideW(), src.GetDilationW()},
       WindowAxis{src.GetFilterH(), src.GetStrideH(), src.GetDilationH()}, first_row,
       dst.GetValidRow(), first_column, dst.GetValidCol()});
  return {};
}

}  // namespace pto
