#pragma once

#include <cstdlib>
#include <cstring>

#include "mki/utils/assert/assert.h"

namespace Mki {

inline const char* GetEnv(const char* name) {
  return name == nullptr ? nullptr : std::getenv(name);
}

}  // namespace Mki
