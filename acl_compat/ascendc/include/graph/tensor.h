// The graph engine's description of a shape.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "graph/error_codes.h"

namespace ge {

class Shape {
 public:
  Shape() = default;
  explicit Shape(const std::vector<int64_t>& extents) : extents_(extents) {}

  size_t GetDimNum() const { return extents_.size(); }
  std::vector<int64_t> GetDims() const { return extents_; }
  // 0 beyond the last axis.
  int64_t GetDim(size_t axis) const { return axis < extents_.size() ? extents_[axis] : 0; }

  graphStatus SetDim(size_t axis, int64_t extent) {
    if (axis >= extents_.size()) return GRAPH_FAILED;
    extents_[axis] = extent;
    return GRAPH_SUCCESS;
  }

  // -1 if an extent is unknown, and 0 if there is none.
  int64_t GetShapeSize() const {
    uint64_t elements = extents_.empty() ? 0 : 1;
    for (const int64_t extent : extents_) {
      if (extent < 0) return -1;
      elements *= static_cast<uint64_t>(extent);
    }
    return static_cast<int64_t>(elements);
  }

 private:
  std::vector<int64_t> extents_;
};

}  // namespace ge
