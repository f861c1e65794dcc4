#include "foothill/atvoss/packed_scalars.h"

#include <algorithm>

#include "foothill/gert/log.h"

namespace foothill::atvoss {

void PackedScalars::Append(const gert::TilingContext* context, const void* value, size_t bytes) {
  const auto* first = static_cast<const char*>(value);
  bytes_.insert(bytes_.end(), first, first + bytes);
  if (place_ != nullptr) Place(context, place_, capacity_);
}

ge::graphStatus PackedScalars::Place(const gert::TilingContext* context, char* place,
                                     size_t capacity) {
  place_ = place;
  capacity_ = capacity;
  OP_CHECK_IF(bytes_.size() > capacity,
              OP_LOGE(context, "the scalars take %zu bytes, and scalarData has %zu", bytes_.size(),
                      capacity),
              return ge::GRAPH_FAILED);
  std::fill(std::ranges::copy(bytes_, place).out, place + capacity, 0);
  return ge::GRAPH_SUCCESS;
}

}  // namespace foothill::atvoss
