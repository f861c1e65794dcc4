#pragma once

#include <cstring>
#include <string>

#include "acl_compat/acl/call.h"

namespace foothill::acl {

// Puts `text` and its terminator in the user's buffer, or refuses with `code` if they do not fit.
inline void WriteText(const std::string& text, char* buffer, int64_t capacity,
                      aclError code = ACL_ERROR_RT_PARAM_INVALID) {
  NonNull(buffer, "the buffer");
  if (capacity <= std::ssize(text)) {
    Refuse(code, "the buffer holds %d bytes, and the text needs %d", capacity, text.size() + 1);
  }
  std::memcpy(buffer, text.c_str(), text.size() + 1);
}

}  // namespace foothill::acl
