// Chooses how a product is cut: into a slice for each core, and each slice into tiles.
#pragma once

#include <string>
#include <variant>

#include "foothill/library_tiling/matmul_request.h"
#include "kernel_tiling/kernel_tiling.h"

namespace foothill::tiling {

// The tiling, or why there is none.
using MatmulPlan = std::variant<AscendC::tiling::TCubeTiling, std::string>;

MatmulPlan PlanMatmul(MatmulRequest request);

}  // namespace foothill::tiling
