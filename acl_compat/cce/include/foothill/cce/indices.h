// Which core is running.
#pragma once

#include "runtime/abi/core.h"

inline int64_t get_block_idx() { return foothill::abi::CurrentCore().block; }
inline int64_t get_block_num() { return foothill::abi::CurrentCore().blocks; }
inline int64_t get_subblockid() { return foothill::abi::CurrentCore().sub_block; }
inline int64_t get_subblockdim() { return foothill::abi::CurrentCore().sub_blocks; }

namespace foothill::cce {

// A built-in variable. It cannot be a macro, since kernels reuse the names for their own variables,
// nor thread-local, since a core may move to another thread between any two machine instructions.
template <int64_t (*kRead)()>
struct BuiltInVariable {
  operator int64_t() const { return kRead(); }
};

}  // namespace foothill::cce

inline constexpr foothill::cce::BuiltInVariable<get_block_idx> block_idx{};
inline constexpr foothill::cce::BuiltInVariable<get_block_num> block_num{};
