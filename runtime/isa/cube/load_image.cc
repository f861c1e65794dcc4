// The image preprocessor.
#include <array>
#include <cstring>

#include "runtime/abi/image.h"
#include "runtime/isa/cube/fractal.h"
#include "runtime/isa/issue.h"
#include "runtime/numeric/formats.h"

namespace foothill::isa {
namespace {

using abi::Fault;
using abi::cube::ImageBorder;
using abi::cube::ImageSource;
using abi::cube::ImageSpan;
using abi::cube::PixelFormat;

constexpr uint32_t kMaxCoordinate = 4095;
constexpr uint32_t kMaxPadding = 32;

using Colour = std::array<int, 3>;

// Its `pixels` is zero until the kernel sets it.
ImageSource& SourceOf(Core& core) {
  static constexpr char kKey = 0;
  return *static_cast<ImageSource*>(core.Local(&kKey, sizeof(ImageSource)));
}

uint32_t PaddedSize(const ImageSpan& span) { return span.pad_before + span.size + span.pad_after; }

// The source coordinate of a padded one, or nothing where the border is constant.
std::optional<uint32_t> Locate(const ImageSpan& span, ImageBorder border, uint32_t padded) {
  const int64_t size = span.size;
  const int64_t at = int64_t{padded} - span.pad_before;
  if (at >= 0 && at < size) return span.first + at;
  switch (border) {
    case ImageBorder::kNearest:
      return span.first + (at < 0 ? 0 : size - 1);
    case ImageBorder::kRepeat:
      return span.first + (at < 0 ? padded : at - span.pad_after);
    case ImageBorder::kMirror:
      return span.first + (at < 0 ? -at - 1 : 2 * size - 1 - at);
    default:
      return std::nullopt;
  }
}

struct ImageLoadPlan {
  static constexpr abi::Pipe pipe = abi::Pipe::kMte2;
  static constexpr Flow flow = Flow::kIndexed;
  abi::cube::ImageLoadInstruction load;
  ImageSource source;

  uint32_t element_bytes() const { return abi::BitsOf(load.type) / 8; }
  uint32_t dst_pixel_bytes() const {
    return source.four_channels ? 4 * element_bytes() : kBlockBytes;
  }
  uint32_t src_pixel_bytes() const {
    return source.format == PixelFormat::kXrgb ? 4 : source.format == PixelFormat::kRgb ? 3 : 1;
  }
  abi::Address PixelAt(uint64_t x, uint64_t y) const {
    return {abi::Space::kGlobal, source.pixels + (y * load.source_width + x) * src_pixel_bytes()};
  }
  abi::Address ChromaAt(uint64_t x, uint64_t y) const {
    return {abi::Space::kGlobal, source.chroma + y / 2 * load.source_width + x / 2 * 2};
  }

  void Describe(Accesses& accesses) const {
    const ImageSpan& across = load.across;
    const ImageSpan& down = load.down;
    const bool has_chroma = source.format == PixelFormat::kYuv420;
    const uint32_t alignment = has_chroma ? 2 : source.format == PixelFormat::kXrgb ? 4 : 1;
    accesses.Read("src0",
                  Footprint(PixelAt(across.first, down.first), across.size * src_pixel_bytes())
                      .Repeat(down.size, load.source_width * src_pixel_bytes()),
                  alignment);
    if (has_chroma) {
      accesses.Read("src1",
                    Footprint(ChromaAt(across.first, down.first), 2 * DivideUp(across.size, 2))
                        .Repeat(DivideUp(down.size, 2), load.source_width),
                    alignment);
    }
    accesses.Write(
        "dst",
        Footprint(load.dst, uint64_t{PaddedSize(across)} * PaddedSize(down) * dst_pixel_bytes()),
        kBlockBytes);
  }

  Colour Read(const CoreMemory& memory, uint32_t x, uint32_t y) const {
    const uint8_t* pixel = memory.At<uint8_t>(PixelAt(x, y));
    if (source.format == PixelFormat::kLuma) return {pixel[0], 0, 0};
    if (source.format == PixelFormat::kYuv420) {
      const uint8_t* chroma = memory.At<uint8_t>(ChromaAt(x, y));
      return {pixel[0], chroma[source.swap_chroma ? 1 : 0], chroma[source.swap_chroma ? 0 : 1]};
    }
    if (source.format == PixelFormat::kXrgb && source.first_byte_unused) ++pixel;
    return {pixel[source.swap_red_blue ? 2 : 0], pixel[1], pixel[source.swap_red_blue ? 0 : 2]};
  }

  // The bits of one channel of the output.
  uint16_t Convert(const Colour& colour, int channel) const {
    int value = colour[channel];
    if (source.convert_colours) {
      int sum = 0;
      for (int i = 0; i < 3; ++i) {
        sum += source.matrix[channel][i] * (colour[i] - source.input_bias[i]);
      }
      value = std::clamp((sum >> 8) + source.output_bias[channel], 0, UINT8_MAX);
    }
    value -= source.mean[channel];
    if (load.type == abi::Type::kI8) return std::clamp(value, INT8_MIN, INT8_MAX);
    return static_cast<uint16_t>(numeric::ToHalf(
        (static_cast<float>(value) - source.minimum[channel]) * source.scale[channel]));
  }

  void Execute(Core& core) const {
    const int colours = source.format == PixelFormat::kLuma ? 1 : 3;
    std::byte* to = core.memory().At(load.dst);
    for (uint32_t row = 0; row < PaddedSize(load.down); ++row) {
      for (uint32_t column = 0; column < PaddedSize(load.across); ++column) {
        std::array<uint16_t, kBlockBytes> channels;
        channels.fill(source.spare_channel);
        const auto x = Locate(load.across, source.border, column);
        const auto y = Locate(load.down, source.border, row);
        if (x && y) {
          const Colour colour = Read(core.memory(), *x, *y);
          for (int i = 0; i < colours; ++i) channels[i] = Convert(colour, i);
        } else {
          std::ranges::copy(source.border_pixel, channels.begin());
        }
        for (uint32_t i = 0; i < dst_pixel_bytes() / element_bytes(); ++i, to += element_bytes()) {
          std::memcpy(to, &channels[i], element_bytes());
        }
      }
    }
  }
};

void CheckSpan(const char* size, const char* start, const ImageSpan& span, uint32_t max_padding) {
  RequireRange(size, span.size, 2, kMaxCoordinate);
  RequireRange(start, span.first, 0, kMaxCoordinate);
  RequireRange("the padding", std::max(span.pad_before, span.pad_after), 0, max_padding);
}

ImageLoadPlan PlanImageLoad(Core& core, abi::cube::ImageLoadInstruction load) {
  const ImageSource& source = SourceOf(core);
  if (source.pixels == 0) Fail(Fault::kBadArgument, "no source image has been set");
  if (load.type != source.output_type ||
      (load.type != abi::Type::kI8 && load.type != abi::Type::kF16)) {
    Fail(Fault::kBadArgument, "dst holds %s and the image is set to give %s; both must be %s or %s",
         NameOf(load.type), NameOf(source.output_type), NameOf(abi::Type::kI8),
         NameOf(abi::Type::kF16));
  }
  RequireSpace("dst", load.dst, {abi::Space::kL1});
  RequireRange("the source's width", load.source_width, 2, kMaxCoordinate);
  RequireMultiple("the first column", load.across.first, 2);
  if (source.format == PixelFormat::kYuv420) {
    RequireMultiple("the first row", load.down.first, 2);
    RequireMultiple("the source's width", load.source_width, 2);
  }
  const bool copies_blocks = source.border >= ImageBorder::kRepeat;
  const auto most = [&](uint32_t size) {
    return std::min(kMaxPadding, copies_blocks ? size : ~0U);
  };
  CheckSpan("the width", "the first column", load.across, most(load.across.size));
  if (source.single_line) {
    load.down = {load.down.first, 1, 0, 0};
  } else {
    CheckSpan("the height", "the first row", load.down,
              source.border == ImageBorder::kConstant ? 0 : most(load.down.size));
  }
  return {load, source};
}

}  // namespace
}  // namespace foothill::isa

namespace foothill::abi::cube {

void SetImageSource(const char* call, const ImageSource& source) {
  Enter(call, [&](Core& core) {
    core.RequireKind(CoreKind::kCube);
    isa::SourceOf(core) = source;
  });
}

void LoadImage(const ImageLoadInstruction& load) {
  Enter(load.call, [&](Core& core) {
    core.RequireKind(CoreKind::kCube);
    isa::Issue(core, isa::PlanImageLoad(core, load));
  });
}

}  // namespace foothill::abi::cube
