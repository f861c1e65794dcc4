// One tile's way through the cube core: panels of its operands into L1, their products into L0C,
// and the sums out through the fixpipe. The pipes are ordered as on the device, and no further.
#pragma once

#include "acl_compat/ascendc/matmul/geometry.h"

namespace foothill::ascendc::matmul_engine {

// Where an operand is, from this core's first element on.
struct Source {
  abi::Address address;
  bool rows_along_k;
  bool in_strips;   // Else in plain rows.
  uint64_t stride;  // The rows in a strip, or the elements in a row.
};

// The matrices of one product: those that were set, or one of each from a batch.
struct Matrices {
  explicit Matrices(const Problem& problem);

  Source sources[2];
  bool biased;
  abi::Address bias;
  uint64_t result_row_stride;  // In elements, for a result in plain rows.
};

// Holds `to` until `from` has finished what it has been issued, with none of the kernel's flags.
void Sequence(const char* call, abi::Pipe from, abi::Pipe to);

// Leaves the tile's sums at `l0c`.
void MultiplyTile(const char* call, const Problem& problem, const Matrices& matrices,
                  const Tile& tile, uint32_t l0c, bool accumulate);

// Takes them from the object's own place there. `skip` is the bytes of `output` to leave out.
void StoreTile(const char* call, const Problem& problem, const Matrices& matrices, const Tile& tile,
               const Output& output, uint64_t skip);

}  // namespace foothill::ascendc::matmul_engine
