// What preprocessing shows of a kernel's source, for one type row.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tiling/opbuild/kernel_job.h"
#include "tiling/opbuild/keys.h"

namespace foothill::opbuild {

struct Survey {
  Keys keys;
  bool is_template = false;
  std::optional<driver::Cores> default_cores;
  // Whether the key must be a constant, as for `#if TILING_KEY_VAR == 1`.
  bool needs_constant_key = false;
  // Whether it declares its tiling struct itself, with REGISTER_TILING_DEFAULT.
  bool default_is_for_older_chips = false;
  bool registers_tiling = false;

  // The entry's definition, with #line directives, and a hash of all else.
  std::string entry;
  size_t surroundings = 0;
  // Whether the text of `entry` can be compiled as it is, in another namespace.
  bool entry_can_move = false;
};

// A Survey for each of `rows`, as indices. `prelude` goes ahead of the source.
std::vector<Survey> SurveyRows(const KernelJob& job, const std::vector<size_t>& rows,
                               const std::string& prelude, driver::Scratch& scratch);

}  // namespace foothill::opbuild
