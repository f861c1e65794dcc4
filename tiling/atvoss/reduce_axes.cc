#include "tiling/atvoss/reduce_axes.h"

#include "foothill/gert/log.h"

namespace foothill::atvoss {
namespace {

using Axes = std::vector<ReduceAxes::Axis>;
using Ops::Base::VectorToString;

// Keys name the ranks from 1 to 4, 8 and 9.
constexpr size_t kLastShortRank = 4;

void Append(Axes& axes, ReduceAxes::Axis axis, bool reduced) {
  const int64_t span = axis.stride * static_cast<int64_t>(axis.size);
  if (ReduceAxes::IsReduced(axes.size()) != reduced) {
    if (!axes.empty() && (axes.back().stride == span || axes.back().size == 1)) {
      axes.back() = {axes.back().size * axis.size, axis.stride};
      return;
    }
    axes.push_back({1, span});
  }
  axes.push_back(axis);
}

}  // namespace

std::optional<ReduceAxes> Alternate(const gert::TilingContext* context,
                                    const Ops::Base::ReduceOpInputParam& input, bool keep_ones) {
  const auto rank = static_cast<int64_t>(input.shape.size());
  std::vector<bool> reduced(rank);
  for (const int64_t axis : input.axes) {
    OP_CHECK_IF(
        axis < -rank || axis >= rank,
        OP_LOGE(context, "the shape %s has no axis %ld", VectorToString(input.shape).c_str(), axis),
        return std::nullopt);
    reduced[(axis + rank) % rank] = true;
  }
  OP_CHECK_IF(
      !input.dimStrides.empty() && input.dimStrides.size() != input.shape.size(),
      OP_LOGE(context, "the strides %s do not suit the shape %s",
              VectorToString(input.dimStrides).c_str(), VectorToString(input.shape).c_str()),
      return std::nullopt);

  ReduceAxes result;
  std::vector<int64_t> strides(rank);
  int64_t elements = 1;
  for (int64_t axis = rank - 1; axis >= 0; --axis) {
    const int64_t size = input.shape[axis];
    strides[axis] = input.dimStrides.empty() || size == 1 ? elements : input.dimStrides[axis];
    result.contiguous &= strides[axis] == elements;
    OP_CHECK_IF(size < 0 || __builtin_mul_overflow(elements, size, &elements),
                OP_LOGE(context, "the shape %s has a negative size, or is too large",
                        VectorToString(input.shape).c_str()),
                return std::nullopt);
    (reduced[axis] ? result.elements_per_result : result.results) *= size;
  }
  if (elements == 0) {
    result.contiguous = true;
    return result;
  }

  Axes& axes = result.axes;
  for (int64_t axis = 0; axis < rank; ++axis) {
    const auto size = static_cast<uint64_t>(input.shape[axis]);
    if (size > 1 || (keep_ones && !reduced[axis]))
      Append(axes, {size, strides[axis]}, reduced[axis]);
  }
  if (axes.empty() || axes.back().stride != 1) axes.push_back({1, 1});
  OP_CHECK_IF(axes.size() > kMaxAxes,
              OP_LOGE(context, "with these axes and strides, the shape %s needs %zu axes, not %d",
                      VectorToString(input.shape).c_str(), axes.size(), kMaxAxes),
              return std::nullopt);
  while (axes.size() > kLastShortRank && axes.size() + 2 <= kMaxAxes) {
    axes.insert(axes.begin(), 2, {1, elements});
  }
  return result;
}

}  // namespace foothill::atvoss
