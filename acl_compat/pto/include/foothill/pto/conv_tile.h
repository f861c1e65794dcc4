// ConvTile: an image or a filter in L1, with the settings of the convolution that reads it.
#pragma once

#include "foothill/pto/cube_vocabulary.h"

namespace pto {

template <int64_t... kExtents>
struct ConvTileShape {
  static constexpr int totalDimCount = sizeof...(kExtents);
  static constexpr int dynamicDimCount = ((kExtents == DYNAMIC) + ... + 0);
  static_assert(totalDimCount >= 1 && totalDimCount <= 6, "a ConvTile has one to six axes");
  static constexpr int64_t staticShape[6] = {kExtents...};
  // A dynamic axis counts as 1.
  static constexpr int64_t kLeastElements = ((kExtents == DYNAMIC ? 1 : kExtents) * ... * 1);
};

#define FOOTHILL_PTO_SETTING(type, Name, member) \
  type Get##Name() const { return member; }      \
  void Set##Name(type value) { (member) = value; }

template <TileType kType, class Element, int kBufferSize, Layout kLayout, class Extents>
struct ConvTile {
  using DType = Element;
  using TileDType = Element*;
  using ShapeType = Extents;

  static constexpr TileType Loc = kType;
  static constexpr Layout layout = kLayout;
  static constexpr int bufferSize = kBufferSize;
  static constexpr int64_t Numel = Extents::kLeastElements;
  static constexpr int totalDimCount = Extents::totalDimCount;
  static constexpr int dynamicDimCount = Extents::dynamicDimCount;
  static constexpr const auto& staticShape = Extents::staticShape;

  ConvTile() = default;
  template <class... Values, std::enable_if_t<(std::is_integral_v<Values> && ...), int> = 0>
  explicit ConvTile(Values... extents) {
    SetDynamicShape(extents...);
  }

  template <class... Values>
  void SetDynamicShape(Values... extents) {
    static_assert(sizeof...(Values) == dynamicDimCount,
                  "a ConvTile takes one extent for each dynamic axis");
    const int64_t given[] = {static_cast<int64_t>(extents)..., 0};
    for (int axis = 0, next = 0; axis < totalDimCount; ++axis) {
      if (staticShape[axis] == DYNAMIC) shape[axis] = given[next++];
    }
  }

  // -1 for an axis that does not exist.
  constexpr int64_t GetShape(int axis) const {
    if (axis < 0 || axis >= totalDimCount) return -1;
    return staticShape[axis] == DYNAMIC ? shape[axis] : staticShape[axis];
  }

  Element* data() const {
    const foothill::abi::Address address = foothill::tiles::PlaceOf("data", *this);
    return static_cast<Element*>(
        foothill::abi::OnChipPointer(address.space, static_cast<uint32_t>(address.value)));
  }

  FOOTHILL_PTO_SETTING(uint16_t, FmapH, height_)
  FOOTHILL_PTO_SETTING(uint16_t, FmapW, width_)
  FOOTHILL_PTO_SETTING(uint16_t, ChannelSize, channels_)
  FOOTHILL_PTO_SETTING(uint16_t, FilterH, down_.size)
  FOOTHILL_PTO_SETTING(uint16_t, FilterW, across_.size)
  FOOTHILL_PTO_SETTING(uint8_t, StrideH, down_.stride)
  FOOTHILL_PTO_SETTING(uint8_t, StrideW, across_.stride)
  FOOTHILL_PTO_SETTING(uint8_t, DilationH, down_.dilation)
  FOOTHILL_PTO_SETTING(uint8_t, DilationW, across_.dilation)
  FOOTHILL_PTO_SETTING(uint16_t, RepeatStride, repeat_.stride)
  FOOTHILL_PTO_SETTING(uint8_t, RepeatTime, repeat_.count)
  FOOTHILL_PTO_SETTING(uint8_t, RepeatMode, repeat_.along_columns)
  FOOTHILL_PTO_SETTING(Element, PadValue, pad_value_)
  FOOTHILL_PTO_SETTING(bool, Transpose, transpose_)

  // Left, right, top and bottom.
  uint8_t GetPadList(uint8_t side) const { return pads_[CheckedSide(side)]; }
  void SetPadList(uint8_t side, uint8_t pixels) { pads_[CheckedSide(side)] = pixels; }
  const uint8_t* GetPadListArray() const { return pads_; }
  void SetPadListArray(const uint8_t pixels[4]) { __builtin_memcpy(pads_, pixels, sizeof(pads_)); }

  int64_t shape[6] = {1, 1, 1, 1, 1, 1};
  foothill::tiles::TileState state = {foothill::tiles::TileState::kUnassigned, 0, 0};

 private:
  static uint8_t CheckedSide(uint8_t side) {
    if (side > 3) {
      foothill::abi::Fail("ConvTile", foothill::abi::Fault::kBadArgument,
                          "the list of paddings has no entry %u", side);
    }
    return side;
  }

  uint16_t height_ = 0;
  uint16_t width_ = 0;
  uint16_t channels_ = 0;
  uint8_t pads_[4] = {};
  foothill::abi::cube::WindowAxis down_ = {1, 1, 1};
  foothill::abi::cube::WindowAxis across_ = {1, 1, 1};
  foothill::abi::cube::LoadRepeatRegister repeat_ = {0, 1, 0, 0};
  Element pad_value_ = static_cast<Element>(0);
  bool transpose_ = false;
};
#undef FOOTHILL_PTO_SETTING

template <class T>
inline constexpr bool is_conv_tile_v = false;
template <TileType kType, class Element, int kBufferSize, Layout kLayout, class Extents>
inline constexpr bool is_conv_tile_v<ConvTile<kType, Element, kBufferSize, kLayout, Extents>> =
    true;

}  // namespace pto

namespace foothill::tiles {

// The product of the extents of the axes from `first` up to `end`.
template <class Conv>
uint32_t ExtentOf(const Conv& tile, int first, int end = Conv::totalDimCount) {
  int64_t product = 1;
  for (int axis = first; axis < end; ++axis) product *= tile.GetShape(axis);
  return static_cast<uint32_t>(product);
}

}  // namespace foothill::tiles
