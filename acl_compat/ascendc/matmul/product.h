// The cube core's work for a Matmul object.
#pragma once

#include "absl/functional/function_ref.h"
#include "acl_compat/ascendc/matmul/geometry.h"

namespace foothill::ascendc::matmul_engine {

struct Task {
  enum class Kind : uint8_t {
    kMultiply,  // One tile, which stays in L0C.
    kStore,     // That tile.
    kAll,       // The tiles from that one on.
    kBatch,
  };

  Kind kind;
  const char* call;
  uint32_t tile = 0;
  bool accumulate = false;  // Onto what is in L0C.
  Output output = {};       // In L0C, it is where the sums are made.
  Batch batch = {};
};

// Calls `progress` after each tile of kAll, and after each loop of kBatch.
void Perform(const Problem& problem, const Task& task, absl::FunctionRef<void()> progress);

// Puts a Problem's `precision` in force on the core.
void UsePrecision(const char* call, uint64_t precision);

// Where the results of a batch are, in elements.
struct BatchResults {
  uint32_t count;
  uint64_t matrix_stride;
  uint64_t row_stride;
  uint64_t start;  // Of the loop's first.
};

BatchResults ResultsOf(const Problem& problem, const Batch& batch, uint32_t loop);

// Faults unless the batch suits the problem's layouts.
void CheckBatch(const char* call, const Problem& problem, const Batch& batch, bool sequential);

}  // namespace foothill::ascendc::matmul_engine
