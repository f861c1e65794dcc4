// DAGSch: a whole expression graph, as tilers and schedulers take it.
#pragma once

#include "foothill/atvoss/program.h"

namespace Ops::Base {

// On the device these trade memory for overlap between the pipes. No result depends on them.
enum class MemLevel : uint8_t { LEVEL_0, LEVEL_1, LEVEL_2 };

template <MemLevel kLevel = MemLevel::LEVEL_0, bool kReuseInputs = false>
struct MemOptCfg {
  static constexpr MemLevel memoryLevel = kLevel;
  static constexpr bool reuseIn = kReuseInputs;
};

// `Outputs` lists the CopyOut nodes. `ComputeOrder` may list nodes in the order to compute them.
template <class Outputs, class ComputeOrder = void, class Memory = MemOptCfg<>>
struct DAGSch {
  using OutList = typename foothill::atvoss::Simplified<Outputs>::Type;
  using MemOpt = Memory;
  using Program =
      foothill::atvoss::Program<typename foothill::atvoss::Simplified<std::conditional_t<
          std::is_void_v<ComputeOrder>, Elems<>, ComputeOrder>>::Type::template Concat<OutList>>;

  static constexpr uint32_t InputSize = Program::kNeeds.inputs;
  static constexpr uint32_t OutputSize = Program::kNeeds.outputs;
  static constexpr uint32_t BufferNum = Program::kNeeds.DeviceBuffers();
  static constexpr uint32_t MinDtypeBytes = Program::kNeeds.min_element_bytes;
  static constexpr uint32_t MaxDtypeBytes = Program::kNeeds.max_element_bytes;
};

}  // namespace Ops::Base

namespace foothill::atvoss {

// The parts of a graph on either side of its reduction.
template <class Dag>
struct Stages {
  static_assert(Dag::Program::kReductions == 1,
                "the graph of a reduce operator must have exactly one reduction");
  using Node = typename Dag::Program::Order::template At<Dag::Program::kFirstReduction>;
  using Operand = typename Node::Args::template At<0>;
  using Before = Program<Elems<Operand>>;
  using After = Program<typename Dag::OutList, Elems<Node>>;
};

}  // namespace foothill::atvoss
