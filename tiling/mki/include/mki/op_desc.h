#pragma once

#include <cstdint>
#include <string>

#include "mki/utils/any/any.h"

namespace Mki {

struct OpDesc {
  int64_t opId = 0;
  std::string opName;
  Any specificParam;
};

}  // namespace Mki
