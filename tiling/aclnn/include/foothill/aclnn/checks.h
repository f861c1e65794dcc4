// For an entry in an op_api folder, which checks its arguments and then calls the generated
// aclnnInner entry:
//
//   return foothill::aclnn::Entry(__func__, [&] {
//     const foothill::aclnn::Operand input(x, "x");
//     input.RequireRank(1, 1);
//     return aclnnInnerFooGetWorkspaceSize(x, out, workspaceSize, executor);
//   });
#pragma once

#include <initializer_list>
#include <vector>

#include "aclnn/acl_meta.h"
#include "runtime/abi/machine.h"

namespace foothill::aclnn {

FOOTHILL_API aclnnStatus RunEntry(const char* function, aclnnStatus (*body)(void*), void* state);

// Returns what `body` does, or the code of the first check in it that fails. Messages for
// aclGetRecentErrMsg name `function`, also those of the entries that `body` calls.
template <class Body>
aclnnStatus Entry(const char* function, Body body) {
  return RunEntry(
      function, [](void* state) -> aclnnStatus { return (*static_cast<Body*>(state))(); }, &body);
}

// All that follows may be used only inside an Entry, which it leaves by an exception.

// Ends the entry with ACLNN_ERR_PARAM_INVALID.
[[noreturn]] FOOTHILL_API void Reject(const char* format, ...)
    __attribute__((format(printf, 1, 2)));

// A tensor argument. A null one ends the entry with ACLNN_ERR_PARAM_NULLPTR.
class FOOTHILL_API Operand {
 public:
  Operand(const aclTensor* tensor, const char* name);

  aclDataType type() const { return type_; }
  const std::vector<int64_t>& shape() const { return shape_; }
  int64_t elements() const;

  void RequireType(std::initializer_list<aclDataType> types) const;
  void RequireRank(size_t least, size_t most) const;
  void RequireShape(const std::vector<int64_t>& shape) const;

 private:
  const char* name_;
  aclDataType type_;
  std::vector<int64_t> shape_;
};

// The elements of a tensor, in row-major order, read as another type and shape of as many bits. An
// executor that was given the alias follows the tensor's address, and may outlive the alias.
class FOOTHILL_API Alias {
 public:
  Alias(const aclTensor* tensor, aclDataType type, const std::vector<int64_t>& shape);
  Alias(const Alias&) = delete;
  Alias& operator=(const Alias&) = delete;
  ~Alias();

  aclTensor* get() const { return handle_; }

 private:
  aclTensor* handle_;
};

}  // namespace foothill::aclnn
