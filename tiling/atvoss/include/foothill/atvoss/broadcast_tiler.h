// Cuts the output of a broadcasting operator among cores, and into tiles that fit in UB.
#pragma once

#include <vector>

#include "foothill/atvoss/broadcast_data.h"
#include "foothill/atvoss/packed_scalars.h"

namespace Ops::Base {

inline constexpr uint64_t BROADCAST_MAX_DIMS = BROADCAST_MAX_DIMS_NUM;

// Which modes the operator's key has.
enum class BROADCAST_KERNEL_TYPE : uint32_t {
  KERNEL_TYPE_BOTH,
  KERNEL_TYPE_NDDMA,
  KERNEL_TYPE_UB_BROADCAST,
};

struct BroadcastCompileInfo {
  bool isAscendC = false;
  uint64_t coreNum = 0;
  uint64_t ubSize = 0;
};

}  // namespace Ops::Base

namespace foothill::atvoss {

class FOOTHILL_API BroadcastTiler {
 public:
  // Fills the tiling data, and sets the number of blocks and the workspace, or else logs why not.
  // It leaves `spare_bytes` of UB free, and as much as `spare_buffers` tiles. With `spread`, even a
  // small output is shared among the cores.
  ge::graphStatus DoTiling(int64_t spare_bytes = 0, int64_t spare_buffers = 0, bool spread = false);

  // The value for the operator's key.
  uint64_t GetSchMode() const { return mode_; }

  // Gives the graph's next Var.
  template <class T>
  void SetScalar(T value) {
    scalars_.Append(context_, &value, sizeof(value));
  }

  // For a graph whose inputs are not the operator's, or not in their order.
  ge::graphStatus SetOpInputStorageShapes(const std::vector<gert::Shape>& shapes) {
    shapes_ = shapes;
    return ge::GRAPH_SUCCESS;
  }

 protected:
  struct Graph {
    size_t inputs;
    int64_t buffers;
    int64_t min_element_bytes;
    int64_t max_element_bytes;
  };

  BroadcastTiler(gert::TilingContext* context, uint32_t kernel_type, const Graph& graph)
      : context_(context), kernel_type_(kernel_type), graph_(graph) {}

 private:
  bool DescribeAxes(BroadcastData& tiling) const;

  gert::TilingContext* context_;
  uint32_t kernel_type_;
  Graph graph_;
  std::vector<gert::Shape> shapes_;
  PackedScalars scalars_;
  uint64_t mode_ = 0;
};

}  // namespace foothill::atvoss

namespace Ops::Base {

template <class Dag>
class BroadcastBaseTiling : public foothill::atvoss::BroadcastTiler {
 public:
  explicit BroadcastBaseTiling(gert::TilingContext* context, uint32_t kernel_type = 0)
      : BroadcastTiler(context, kernel_type,
                       {Dag::InputSize, Dag::BufferNum, Dag::MinDtypeBytes, Dag::MaxDtypeBytes}) {}
};

}  // namespace Ops::Base
