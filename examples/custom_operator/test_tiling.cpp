// Runs the tiling function alone, for a chip of the test's choosing.
#include <cstdio>

#include "foothill/gert/operation.h"
#include "weighted_sum_tiling.h"

using foothill::tiling::Operation;
using foothill::tiling::TensorSpec;

int main() {
  fe::PlatFormInfos chip;
  chip.SetVectorCoreNum(8);
  const TensorSpec large{{100, 1000}, ge::DT_FLOAT};
  const TensorSpec small{{10}, ge::DT_FLOAT};

  const auto spread =
      Operation("WeightedSum").Input(large).Input(large).Output(large).Attr(0.5F).Tile(chip);
  const auto single = Operation("WeightedSum").Input(small).Input(small).Output(small).Tile(chip);
  const auto unequal = Operation("WeightedSum").Input(large).Input(small).Output(large).Tile(chip);

  const bool right = spread.ok() && spread.blocks == 8 && spread.key == 1 &&
                     spread.As<WeightedSumTiling>().tile_elements == 4096 && single.ok() &&
                     single.blocks == 1 && single.key == 0 && !unequal.ok();
  std::printf("weighted_sum: the tiling is %s\n", right ? "right" : "WRONG");
  return right ? 0 : 1;
}
