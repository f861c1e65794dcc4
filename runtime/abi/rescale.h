// Scales and shifts a matrix in UB while it changes type. On the device it is a sequence of vector
// steps; here it is one, which rounds where they do, and neither heeds nor changes the mask.
#pragma once

#include "runtime/abi/elementwise.h"

namespace foothill::abi {

// The scales or the offsets of a matrix.
struct RescaleFactors {
  enum class Form : uint8_t { kAbsent, kScalar, kTensor };
  static constexpr uint32_t kAll = UINT32_MAX;

  Form form = Form::kAbsent;
  float scalar = 0;
  // A dense matrix with an element for each group of rows and of columns; the last groups may be
  // short. Of a kU64 element, the low half is a float.
  Type type = Type::kF32;
  Address address = {};
  uint32_t group_rows = kAll;
  uint32_t group_columns = kAll;
};

// Converts each element and its factors to the working type, in which it multiplies and adds with
// a rounding each, and then converts the result. Each row is read before it is written.
struct RescaleInstruction {
  struct Matrix {
    Type type;
    Address address;
    uint32_t row_stride;  // In elements. Every row starts on a byte.
  };

  const char* call;
  Matrix dst;
  Matrix src;
  uint32_t rows;
  uint32_t columns;
  uint32_t scaled_columns;         // The rest of a row only changes type.
  Type working_type = Type::kF32;  // Or kF16, or on dav-3510 kBF16.
  bool adds_first = false;
  Rounding src_rounding = Rounding::kNearestEven;
  Rounding dst_rounding = Rounding::kNearestEven;
  RescaleFactors scale = {};
  RescaleFactors offset = {};
};

FOOTHILL_API void Rescale(const RescaleInstruction& rescale);

}  // namespace foothill::abi
