// How an ACL function runs, refuses, and leaves its error for the calling thread.
#pragma once

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_format.h"
#include "acl/acl.h"

namespace foothill::acl {

// Thrown by Refuse and caught by Call.
struct Refusal {
  aclError code;
  std::string message;
};

// The message names the value and the limit; Call puts the function's name in front of it.
template <class... Args>
[[noreturn, gnu::cold, gnu::noinline]] void Refuse(aclError code,
                                                   const absl::FormatSpec<Args...>& format,
                                                   const Args&... args) {
  throw Refusal{code, absl::StrFormat(format, args...)};
}

// The body of every ACL function: `return Call(__func__, [&] { ... });`.
aclError Call(const char* function, absl::FunctionRef<void()> body);

// The name of the ACL function that this thread is in.
const char* CurrentCall();

// Keeps the message for aclGetRecentErrMsg, and a code of the runtime's own ranges (x07xxx) as the
// last error. Returns `code`.
aclError RecordError(const char* function, aclError code, const std::string& message);

// Makes aclGetRecentErrMsg collect the messages of all threads.
void ShareErrorMessages(bool shared);

// Refuses a null parameter as the vendor's outer layer does.
template <class T>
T* NonNull(T* pointer, const char* name) {
  if (pointer == nullptr) Refuse(ACL_ERROR_INVALID_PARAM, "%s is null", name);
  return pointer;
}

inline void CheckReserved(const void* reserved) {
  if (reserved != nullptr) Refuse(ACL_ERROR_INVALID_PARAM, "a reserved parameter is not null");
}

// Refuses a value outside [least, most].
void CheckRange(const char* name, int64_t value, int64_t least, int64_t most,
                aclError code = ACL_ERROR_RT_PARAM_INVALID);

}  // namespace foothill::acl
