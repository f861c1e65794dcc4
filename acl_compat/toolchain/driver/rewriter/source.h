// The rewriter: from preprocessed kernel language to C++, token by token and line for line. Its
// time is linear in the source, and it leaves plain C++ as it is.
#pragma once

#include <string>

#include "acl_compat/toolchain/driver/rewriter/kernels.h"
#include "acl_compat/toolchain/driver/rewriter/stubs.h"

namespace foothill::driver {

// A source file as preprocessed for one kind of core. Its functions throw Error, with the user's
// file and line, for what they cannot make sense of.
class Source {
 public:
  explicit Source(std::string preprocessed);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  const Tokens& tokens() const { return tokens_; }
  const Outline& outline() const { return outline_; }
  std::vector<KernelDefinition>& kernels() { return kernels_.definitions; }

  // Whether another file's device code could use something that this one defines.
  bool ExportsDeviceCode() const;

  // Every kernel must have been given its cores.
  std::string Rewrite(const Variant& variant) const;

 private:
  Tokens tokens_;
  Outline outline_;
  Kernels kernels_;
};

}  // namespace foothill::driver
