// Tells the type of a kernel whose source names none, from what the kernel uses.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>

#include "acl_compat/toolchain/driver/rewriter/kernels.h"

namespace foothill::driver {

// The units that each kernel uses, directly or through any declaration that it names.
class UnitsInUse {
 public:
  // Adds what one variant's source shows. Each may hide code from the other behind `#if`.
  void Survey(const Tokens& tokens, const Outline& outline);

  // The cube unit alone makes a cube kernel, both make a mix one, and anything else a vector one.
  Cores CoresOf(std::string_view kernel) const;

 private:
  std::unordered_map<std::string, uint8_t> uses_;
};

}  // namespace foothill::driver
