// TTRANS: the transpose of a tile, and changes of layout between ConvTiles in UB.
#pragma once

#include "foothill/pto/conv_tile.h"
#include "foothill/pto/vec_copy.h"

namespace foothill::tiles {

// An image with a plane for each channel, and the same with its channels in groups that lie
// innermost. Strides are in elements.
struct ChannelGroups {
  struct Axis {
    uint64_t count;
    uint64_t planar;
    uint64_t grouped;
  };

  // Packing completes the last group with zeros.
  void Move(const Copier& copier, bool packs) const {
    const auto along = [&](const Axis& axis) {
      return packs ? CopyAxis{axis.count, axis.grouped, axis.planar}
                   : CopyAxis{axis.count, axis.planar, axis.grouped};
    };
    const auto copy = [&](uint64_t first, uint64_t groups, uint64_t width) {
      const abi::Address a = copier.Skip(planar, first * group * channel_stride);
      const abi::Address b = copier.Skip(grouped, first * group_stride);
      copier.Copy(packs ? b : a, packs ? a : b,
                  {along({width, channel_stride, 1}), along(others[0]),
                   along({groups, group * channel_stride, group_stride}), along(others[1]),
                   along(others[2])});
    };
    const uint64_t whole = channels / group;
    const uint64_t rest = channels % group;
    copy(0, whole, group);
    if (rest == 0) return;
    copy(whole, 1, rest);
    if (!packs) return;
    copier.Fill(copier.Skip(grouped, whole * group_stride + rest), 0,
                {{group - rest, 1}, along(others[0]), along(others[1]), along(others[2])});
  }

  abi::Address planar;
  abi::Address grouped;
  uint64_t channels;
  uint64_t group;
  uint64_t channel_stride;
  uint64_t group_stride;
  Axis others[3];
};

template <class Planar, class Grouped>
inline constexpr bool kGroupsChannels =
    (Planar::layout == pto::Layout::NCHW && Grouped::layout == pto::Layout::NC1HWC0) ||
    (Planar::layout == pto::Layout::GNCHW && Grouped::layout == pto::Layout::GNC1HWC0);

template <class Planar, class Grouped>
ChannelGroups GroupsOfImages(const char* call, const Planar& planar, const Grouped& grouped) {
  constexpr int kChannel = Planar::totalDimCount - 3;
  const uint64_t images = ExtentOf(planar, 0, kChannel);
  const uint64_t channels = planar.GetShape(kChannel);
  const uint64_t pixels = ExtentOf(planar, kChannel + 1);
  const uint64_t groups = grouped.GetShape(kChannel);
  const uint64_t group = grouped.GetShape(kChannel + 3);
  RequireEqual(call, "grouped images", ExtentOf(grouped, 0, kChannel), images);
  RequireEqual(call, "grouped pixels", ExtentOf(grouped, kChannel + 1, kChannel + 3), pixels);
  RequireEqual(call, "channel groups", groups, pto::CeilDivision(channels, group));
  return {PlaceOf(call, planar),
          PlaceOf(call, grouped),
          channels,
          group,
          pixels,
          pixels * group,
          {{pixels, 1, group}, {images, channels * pixels, groups * pixels * group}, {1, 0, 0}}};
}

// From [N, C, D, H, W] to [D C1 H W, N1, N0, C0].
template <class Src, class Dst>
ChannelGroups GroupsOfVolumes(const char* call, const Src& src, const Dst& dst) {
  const uint64_t filters = src.GetShape(0);
  const uint64_t channels = src.GetShape(1);
  const uint64_t depth = src.GetShape(2);
  const uint64_t pixels = ExtentOf(src, 3);
  const uint64_t group = dst.GetShape(3);
  const uint64_t groups = pto::CeilDivision(channels, group);
  const uint64_t line = ExtentOf(dst, 1);
  RequireEqual(call, "rows of fractals", dst.GetShape(0), depth * groups * pixels);
  RequireEqual(call, "fractals in a row", dst.GetShape(1),
               pto::CeilDivision(filters, dst.GetShape(2)));
  return {PlaceOf(call, src),
          PlaceOf(call, dst),
          channels,
          group,
          depth * pixels,
          pixels * line,
          {{pixels, 1, line},
           {depth, pixels, groups * pixels * line},
           {filters, channels * depth * pixels, group}}};
}

// From [G, N, C1, H, W, C0], where G is optional, to [G C1 H W, N1, N0, C0]. As on the device,
// the source too has room for N1 N0 filters in each of its G sets.
template <class Dst, class Src>
void MakeFractals(const Copier& copier, const char* call, const Dst& dst, const Src& src) {
  constexpr int kFilter = Src::totalDimCount - 5;
  const uint64_t sets = ExtentOf(src, 0, kFilter);
  const uint64_t filters = src.GetShape(kFilter);
  const uint64_t taps = ExtentOf(src, kFilter + 1, kFilter + 4);
  const uint64_t group = src.GetShape(kFilter + 4);
  const uint64_t line = ExtentOf(dst, 1);
  RequireEqual(call, "rows of fractals", dst.GetShape(0), sets * taps);
  RequireEqual(call, "fractals in a row", dst.GetShape(1),
               pto::CeilDivision(filters, dst.GetShape(2)));
  RequireEqual(call, "channels in a fractal", dst.GetShape(3), group);
  copier.Copy(PlaceOf(call, dst), PlaceOf(call, src),
              {{group, 1, 1},
               {filters, group, taps * group},
               {taps, line, group},
               {sets, taps * line, taps * line}});
}

template <class Dst, class Src>
void ChangeLayout(const Copier& copier, const char* call, const Dst& dst, const Src& src) {
  using pto::Layout;
  if constexpr (kGroupsChannels<Src, Dst>) {
    GroupsOfImages(call, src, dst).Move(copier, true);
  } else if constexpr (kGroupsChannels<Dst, Src>) {
    GroupsOfImages(call, dst, src).Move(copier, false);
  } else if constexpr (Src::layout == Layout::NCDHW && Dst::layout == Layout::FRACTAL_Z_3D) {
    GroupsOfVolumes(call, src, dst).Move(copier, true);
  } else {
    static_assert((Src::layout == Layout::NC1HWC0 || Src::layout == Layout::GNC1HWC0) &&
                      Dst::layout == Layout::FRACTAL_Z,
                  "TTRANS: there is no change between these two layouts");
    MakeFractals(copier, call, dst, src);
  }
}

}  // namespace foothill::tiles

namespace pto {

template <class Dst, class Src, class Scratch, class... Events>
RecordEvent TTRANS(Dst& dst, Src& src, Scratch& /*scratch*/, Events&... events) {
  using namespace foothill::tiles;
  using Call = call::TTRANS;
  static_assert(Dst::Loc == TileType::Vec && Src::Loc == TileType::Vec,
                "TTRANS: takes only Vec tiles");
  static_assert(sizeof(typename Dst::DType) == sizeof(typename Src::DType),
                "TTRANS: the tiles' elements must have the same size");
  TSYNC(events...);
  constexpr Copier kCopier = Copier::For<Call, Src>();
  if constexpr (is_conv_tile_v<Src>) {
    ChangeLayout(kCopier, Call::kName, dst, src);
  } else {
    RequireWithin(Call::kName, {0, 0, src.GetValidCol(), src.GetValidRow()}, Dst::Rows, Dst::Cols);
    kCopier.Copy(
        AddressOf(Call::kName, dst), FirstRowOf<Call>(src),
        {{src.GetValidRow(), Dst::ColStride, Src::Cols}, {src.GetValidCol(), Dst::RowStride, 1}});
  }
  return {};
}

}  // namespace pto
