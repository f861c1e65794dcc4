// Which tiling keys a kernel has, read from its source with the macros that say so left unexpanded.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "acl_compat/toolchain/driver/rewriter/kernels.h"
#include "tiling/opbuild/type_row.h"

namespace foothill::opbuild {

struct Key {
  // With their angle brackets. Empty unless the kernel is a template.
  std::string template_arguments = {};
  // Set where the source gives this key a kernel type of its own.
  std::optional<driver::Cores> cores = std::nullopt;
};

using Keys = std::map<uint64_t, Key>;

// Lines to put ahead of a kernel's source, so that preprocessing leaves what the functions below
// read. They throw driver::Error, with the file and line, for a list that makes no sense.
std::string KeyMacrosUnexpanded();

// Each combination that ASCENDC_TPL_SEL selects.
Keys TemplateKeys(const driver::Tokens& tokens, const TypeRow& row);

// Each key that TILING_KEY_IS or TILING_KEY_LIST names.
Keys TestedKeys(const driver::Tokens& tokens);

// What KERNEL_TASK_TYPE_DEFAULT says.
std::optional<driver::Cores> DefaultCores(const driver::Tokens& tokens);

// Whether the source uses one of the macros that were left unexpanded.
bool UsesMacro(const driver::Tokens& tokens, std::string_view name);

}  // namespace foothill::opbuild
