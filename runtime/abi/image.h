// The cube core's image preprocessor, which crops, converts and pads on the way into L1.
#pragma once

#include "runtime/abi/machine.h"

namespace foothill::abi::cube {

enum class PixelFormat : uint8_t {
  kYuv420,  // A plane of luma, and one of interleaved chroma at half the size each way.
  kXrgb,
  kRgb,
  kLuma,
};

// Where pixels beyond the crop come from.
enum class ImageBorder : uint8_t { kConstant, kNearest, kRepeat, kMirror };

struct ImageSource {
  uint64_t pixels;
  uint64_t chroma;
  PixelFormat format;
  Type output_type;

  bool first_byte_unused;  // Else the fourth is.
  bool swap_red_blue;
  bool swap_chroma;
  bool single_line;

  // (matrix * (pixel - input_bias) >> 8) + output_bias, clamped to a byte.
  bool convert_colours;
  int16_t matrix[3][3];
  uint8_t input_bias[3];
  uint8_t output_bias[3];

  // To int8: value - mean. To half: (value - mean - minimum) * scale.
  uint8_t mean[3];
  float minimum[3];
  float scale[3];

  bool four_channels;  // Else a pixel takes 32 bytes.
  ImageBorder border;
  uint16_t spare_channel;  // These are bits of the output type.
  uint16_t border_pixel[4];
};

// Holds for the core's later image loads.
FOOTHILL_API void SetImageSource(const char* call, const ImageSource& source);

struct ImageSpan {
  uint32_t first;
  uint32_t size;
  uint32_t pad_before;
  uint32_t pad_after;
};

struct ImageLoadInstruction {
  const char* call;
  Address dst;
  Type type;
  uint32_t source_width;
  ImageSpan across;
  ImageSpan down;
};
FOOTHILL_API void LoadImage(const ImageLoadInstruction& load);

}  // namespace foothill::abi::cube
