// What DynamicQuant and DynamicQuantV2 ask of their tensors.
#pragma once

#include <algorithm>
#include <array>

#include "log/log.h"
#include "register/op_impl_registry.h"

namespace optiling::dynamic_quant {

enum Input : size_t { kX, kSmoothScales, kGroupIndex };
enum Output : size_t { kY, kScale, kOffset };

inline constexpr std::array kInputTypes = {ge::DT_FLOAT16, ge::DT_BF16};
inline constexpr std::array kOutputTypes = {ge::DT_INT8, ge::DT_INT4, ge::DT_FLOAT8_E4M3FN,
                                            ge::DT_FLOAT8_E5M2, ge::DT_HIFLOAT8};
inline constexpr int64_t kMostGroups = 1024;

// x's shape without its last axis.
inline gert::Shape RowsOf(gert::Shape x) {
  x.SetDimNum(std::max<size_t>(x.GetDimNum(), 1) - 1);
  return x;
}

// Each check logs why it returns false.
class Checker {
 public:
  explicit Checker(const gert::TilingContext& context) : context_(context) {}

  bool Check() const {
    OP_CHECK_IF(context_.GetInputShape(kX) == nullptr || context_.GetOutputShape(kScale) == nullptr,
                OP_LOGE(&context_, "x, y and scale are required"), return false);
    const gert::Shape& x = context_.GetInputShape(kX)->GetStorageShape();
    const ge::DataType type = context_.GetInputDesc(kX)->GetDataType();
    OP_CHECK_IF(x.GetDimNum() < 2 || x.GetDimNum() > 8,
                OP_LOGE_FOR_INVALID_SHAPEDIM(&context_, "x", x.GetDimNum(), "2 to 8"),
                return false);
    const int64_t length = x[x.GetDimNum() - 1];
    const int64_t rows = RowsOf(x).GetShapeSize();
    OP_CHECK_IF(
        std::min(rows, length) < 0 || std::max(rows, length) > int64_t{UINT32_MAX},
        OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(&context_, "x", Ops::Base::ToString(x),
                                              "the rows, and their length, must fit 32 bits"),
        return false);
    return IsAmong("x", type, kInputTypes) && CheckSmoothing(type, length) && CheckY(x, length) &&
           IsRowResult("scale", kScale, x) &&
           (context_.GetOutputShape(kOffset) == nullptr || IsRowResult("offset", kOffset, x));
  }

 private:
  bool CheckSmoothing(ge::DataType type, int64_t length) const {
    const gert::StorageShape* smooth = context_.GetOptionalInputShape(kSmoothScales);
    const gert::StorageShape* groups = context_.GetOptionalInputShape(kGroupIndex);
    if (smooth == nullptr) {
      OP_CHECK_IF(groups != nullptr, OP_LOGE(&context_, "group_index needs smooth_scales"),
                  return false);
      return true;
    }
    gert::Shape expected = {length};
    if (groups != nullptr) {
      const gert::Shape& ends = groups->GetStorageShape();
      OP_CHECK_IF(ends.GetDimNum() != 1 || ends[0] < 1 || ends[0] > kMostGroups,
                  OP_LOGE_FOR_INVALID_SHAPE(&context_, "group_index", Ops::Base::ToString(ends),
                                            "[1] to [1024]"),
                  return false);
      const ge::DataType end_type = context_.GetOptionalInputDesc(kGroupIndex)->GetDataType();
      if (!IsAmong("group_index", end_type, std::array{ge::DT_INT32})) return false;
      expected = {ends[0], length};
    }
    return IsAmong("smooth_scales", context_.GetOptionalInputDesc(kSmoothScales)->GetDataType(),
                   std::array{type}) &&
           HasShape("smooth_scales", *smooth, expected);
  }

  bool CheckY(const gert::Shape& x, int64_t length) const {
    const ge::DataType type = context_.GetOutputDesc(kY)->GetDataType();
    if (!IsAmong("y", type, kOutputTypes)) return false;
    const int64_t* asked = context_.GetAttrs()->GetInt(0);
    OP_CHECK_IF(asked != nullptr && *asked != type,
                OP_LOGE(&context_, "dst_type is %" PRId64 ", but y is %s (%d)", *asked,
                        Ops::Base::ToString(type).c_str(), type),
                return false);
    OP_CHECK_IF(type == ge::DT_INT4 && length % 2 != 0,
                OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(&context_, "x", Ops::Base::ToString(x),
                                                      "for int4, the last axis must be even"),
                return false);
    return HasShape("y", *context_.GetOutputShape(kY), x);
  }

  bool IsRowResult(const char* name, Output output, const gert::Shape& x) const {
    return IsAmong(name, context_.GetOutputDesc(output)->GetDataType(), std::array{ge::DT_FLOAT}) &&
           HasShape(name, *context_.GetOutputShape(output), RowsOf(x));
  }

  template <size_t kCount>
  bool IsAmong(const char* name, ge::DataType type,
               const std::array<ge::DataType, kCount>& types) const {
    std::string names;
    for (const ge::DataType allowed : types) {
      if (allowed == type) return true;
      names += (names.empty() ? "" : " or ") + Ops::Base::ToString(allowed);
    }
    OP_LOGE_FOR_INVALID_DTYPE(&context_, name, Ops::Base::ToString(type), names);
    return false;
  }

  bool HasShape(const char* name, const gert::StorageShape& shape,
                const gert::Shape& expected) const {
    OP_CHECK_IF(
        shape.GetStorageShape() != expected,
        OP_LOGE_FOR_INVALID_SHAPE(&context_, name, Ops::Base::ToString(shape.GetStorageShape()),
                                  Ops::Base::ToString(expected)),
        return false);
    return true;
  }

  const gert::TilingContext& context_;
};

}  // namespace optiling::dynamic_quant
