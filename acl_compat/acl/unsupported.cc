// Defines the functions of unsupported.def.
#include <type_traits>

#include "acl/acl_dump.h"
#include "acl/acl_prof.h"
#include "acl/acl_tdt.h"
#include "acl/acl_tdt_queue.h"
#include "acl_compat/acl/call.h"

namespace foothill::acl {

template <class Result, class... Parameters>
Result ResultOf(Result (*function)(Parameters...));

[[gnu::noinline]] static aclError Decline(const char* function, const char* reason) {
  return RecordError(function, ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                     std::string("not supported: ") + reason);
}

template <class Result, class... Value>
static Result Answer([[maybe_unused]] aclError code, Value... value) {
  if constexpr (std::is_same_v<Result, aclError>) {
    return code;
  } else {
    return Result(value...);
  }
}

// A C function may ignore its arguments, so each row defines one without any, under the row's
// symbol.
#define FOOTHILL_UNSUPPORTED(name, reason, ...)                                                 \
  ACL_FUNC_VISIBILITY decltype(ResultOf(name)) Unsupported_##name() asm(#name);                 \
  decltype(ResultOf(name)) Unsupported_##name() {                                               \
    return Answer<decltype(ResultOf(name))>(Decline(#name, reason) __VA_OPT__(, ) __VA_ARGS__); \
  }
#include "acl_compat/acl/unsupported.def"

}  // namespace foothill::acl
