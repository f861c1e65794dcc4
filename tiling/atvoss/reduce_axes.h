// A reduction as the schedulers see it: axes that are in turn kept and reduced.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "foothill/atvoss/reduce_tiler.h"

namespace foothill::atvoss {

struct ReduceAxes {
  struct Axis {
    uint64_t size;
    int64_t stride;
  };

  static bool IsReduced(size_t index) { return index % 2 == 1; }

  // The first is kept and the last has a stride of 1. Their number is one that a key can name.
  // There are none if the input is empty.
  std::vector<Axis> axes;
  uint64_t results = 1;
  uint64_t elements_per_result = 1;
  bool contiguous = true;
};

// Merges what it can. With `keep_ones`, a kept axis of size 1 counts like any other.
// Logs why if it fails.
std::optional<ReduceAxes> Alternate(const gert::TilingContext* context,
                                    const Ops::Base::ReduceOpInputParam& input, bool keep_ones);

}  // namespace foothill::atvoss
