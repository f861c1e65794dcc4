// Success, or an error's code and message.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "mki/utils/log/log.h"

namespace Mki {

class Status {
 public:
  static Status OkStatus() { return {}; }
  static Status FailStatus(int code, std::string_view message = {}) {
    Status status;
    status.ok_ = false;
    status.code_ = code;
    status.message_.assign(message.begin(), message.end());
    return status;
  }

  bool Ok() const { return ok_; }
  int Code() const { return code_; }
  std::string Message() const { return {message_.begin(), message_.end()}; }
  std::string ToString() const {
    return ok_ ? "ok" : "code:" + std::to_string(code_) + ", msg:" + Message();
  }

 private:
  bool ok_ = true;
  int code_ = 0;
  std::vector<char> message_;  // Unlike a string, the same under both of libstdc++'s ABIs.
};

}  // namespace Mki

#define FOOTHILL_MKI_RETURN_IF_FAILED(status, result)                            \
  do {                                                                           \
    if (const ::Mki::Status foothill_status = (status); !foothill_status.Ok()) { \
      MKI_LOG_ERROR << foothill_status.ToString();                               \
      return result;                                                             \
    }                                                                            \
  } while (false)

#define OP_TILING_CHECK_STATUS_RETURN(status) FOOTHILL_MKI_RETURN_IF_FAILED(status, foothill_status)
#define OP_TILING_CHECK_STATUS_RETURN_VOID(status) FOOTHILL_MKI_RETURN_IF_FAILED(status, )
