// The graph engine's element types and formats.
#pragma once

#ifdef DT_FLOAT
#include "foothill/ascendc/drop_type_codes.h"
#endif
#ifdef DT_FLOAT
#error "DT_FLOAT is a macro here: include the graph engine's headers before kernel_operator.h"
#endif

#include <cstdint>
#include <vector>

#include "graph/c_types.h"

namespace ge {

using char_t = char;
using float32_t = float;
using float64_t = double;

inline constexpr int64_t SHAPE_RANGE_LOWER_LIMIT = 0;
inline constexpr int64_t UNKNOWN_DIM = -1;
inline constexpr int64_t UNKNOWN_DIM_NUM = -2;  // The one extent of a shape of unknown rank.
inline const std::vector<int64_t> UNKNOWN_SHAPE = {UNKNOWN_DIM};
inline const std::vector<int64_t> UNKNOWN_RANK = {UNKNOWN_DIM_NUM};
inline constexpr int32_t kDataTypeSizeBitOffset = 1000;
inline constexpr uint32_t kBitNumOfOneByte = 8;

enum DataType {
#define FOOTHILL_DATA_TYPE(name, bits) DT_##name = C_DT_##name,
#include "graph/data_types.def"
  DT_MAX,
};

// A value may also carry a sub-format in bits 8 to 23, and a code for C0 in bits 24 to 27.
enum Format : int32_t {
#define FOOTHILL_FORMAT(name) FORMAT_##name = C_FORMAT_##name,
#include "graph/formats.def"
  FORMAT_END,
  FORMAT_MAX = C_FORMAT_MAX,
};

}  // namespace ge

namespace foothill::ascendc {

// 0 if elements of the type have no fixed size.
constexpr int BitsOfDataType(ge::DataType type) {
  switch (type) {
#define FOOTHILL_DATA_TYPE(name, bits) \
  case ge::DT_##name:                  \
    return bits;
#include "graph/data_types.def"
    default:
      return 0;
  }
}

}  // namespace foothill::ascendc

namespace ge {

// In bytes, or -1. For a type narrower than a byte, kDataTypeSizeBitOffset plus its bits.
constexpr int GetSizeByDataType(DataType type) {
  const int bits = foothill::ascendc::BitsOfDataType(type);
  if (bits == 0) return -1;
  return bits < 8 ? kDataTypeSizeBitOffset + bits : bits / 8;
}

// Rounded up to whole bytes. -1 for a negative count, a type without a size, or an overflow.
constexpr int64_t GetSizeInBytes(int64_t count, DataType type) {
  const int bits = foothill::ascendc::BitsOfDataType(type);
  if (count < 0 || bits == 0) return -1;
  int64_t bytes = 0;
  const bool overflows = __builtin_mul_overflow(count / 8, bits, &bytes) ||
                         __builtin_add_overflow(bytes, (count % 8 * bits + 7) / 8, &bytes);
  return overflows ? -1 : bytes;
}

constexpr int32_t GetPrimaryFormat(int32_t format) { return format & 0xff; }
constexpr int32_t GetSubFormat(int32_t format) { return (format >> 8) & 0xffff; }
constexpr int32_t GetC0Format(int32_t format) { return (format >> 24) & 0xf; }
constexpr bool HasSubFormat(int32_t format) { return GetSubFormat(format) != 0; }
constexpr bool HasC0Format(int32_t format) { return GetC0Format(format) != 0; }

constexpr int64_t GetC0Value(int32_t format) {
  return HasC0Format(format) ? int64_t{1} << (GetC0Format(format) - 1) : -1;
}

constexpr int32_t GetFormatFromC0(int32_t format, int32_t c0_format) {
  return (format & 0xffffff) | (c0_format & 0xf) << 24;
}

constexpr int32_t GetFormatFromSub(int32_t primary_format, int32_t sub_format) {
  return GetPrimaryFormat(primary_format) | (sub_format & 0xffff) << 8;
}

constexpr int32_t GetFormatFromSubAndC0(int32_t primary_format, int32_t sub_format,
                                        int32_t c0_format) {
  return GetFormatFromC0(GetFormatFromSub(primary_format, sub_format), c0_format);
}

}  // namespace ge
