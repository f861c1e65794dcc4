// The values of a graph's Vars, on their way into tiling data.
#pragma once

#include <vector>

#include "foothill/gert/tiling_context.h"

namespace foothill::atvoss {

// Values may be given before or after their place is. Those that do not fit are logged as an error,
// and the kernel faults on them.
class FOOTHILL_API PackedScalars {
 public:
  void Append(const gert::TilingContext* context, const void* value, size_t bytes);
  ge::graphStatus Place(const gert::TilingContext* context, char* place, size_t capacity);

 private:
  std::vector<char> bytes_;
  char* place_ = nullptr;
  size_t capacity_ = 0;
};

}  // namespace foothill::atvoss
