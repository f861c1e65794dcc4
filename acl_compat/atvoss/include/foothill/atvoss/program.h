// Turns an expression graph into steps, and gives each step's result a buffer.
#pragma once

#include "foothill/atvoss/vec.h"

namespace Ops::Base {

// A node: an operation and its operands, which are nodes, placeholders or constants.
template <class Operation, class... Operands>
struct Bind {
  using Fun = Operation;
  using Args = Elems<Operands...>;
  template <int kIndex>
  using FunRetArgType = typename Fun::template FunRetArgType<kIndex>;
  template <int kIndex>
  using FunInArgType = typename Fun::template FunInArgType<kIndex>;
  using OutDataType = FunRetArgType<0>;
  using DType = OutDataType;
};

}  // namespace Ops::Base

namespace foothill::atvoss {

using Ops::Base::Bind;
using Ops::Base::Elems;

// The same graph without its casts from a type to itself.
template <class Node>
struct Simplified {
  using Type = Node;
};
template <class Operation, class... Operands>
struct Simplified<Bind<Operation, Operands...>> {
  using Type = Bind<Operation, typename Simplified<Operands>::Type...>;
};
template <class T, int kMode, class Operand>
struct Simplified<Bind<Ops::Base::Vec::Cast<T, T, kMode>, Operand>> : Simplified<Operand> {};
template <class... Nodes>
struct Simplified<Elems<Nodes...>> {
  using Type = Elems<typename Simplified<Nodes>::Type...>;
};

enum class Role {
  kInput,
  kOutput,
  kScalar,  // Computed once, before the first tile.
  kLoad,
  kStore,
  kReduction,
  kTensor,
};

// What the schedulers need to know of a node. This is for the leaves.
template <class Node>
struct NodeTraits {
  using Operands = Elems<>;
  static constexpr int kSpareBuffers = 0;
  static constexpr Role kRole = [] {
    if constexpr (std::is_base_of_v<Input, Node>) {
      return Node::Attr::IsScalar == 1 ? Role::kScalar : Role::kInput;
    } else {
      return std::is_base_of_v<Output, Node> ? Role::kOutput : Role::kScalar;
    }
  }();
};

template <class Operation, class... Nodes>
struct NodeTraits<Bind<Operation, Nodes...>> {
  using Operands = Elems<Nodes...>;
  static constexpr int kSpareBuffers = Operation::TempSize;
  static constexpr bool kOfScalars = ((NodeTraits<Nodes>::kRole == Role::kScalar) && ...);
  static constexpr Role kRole = std::is_base_of_v<Store, Operation>       ? Role::kStore
                                : std::is_base_of_v<Reduction, Operation> ? Role::kReduction
                                : std::is_base_of_v<Fill, Operation>      ? Role::kTensor
                                : kOfScalars                              ? Role::kScalar
                                : std::is_base_of_v<Load, Operation>      ? Role::kLoad
                                                                          : Role::kTensor;
};

// Appends to `Known` all that `Roots` need and that it lacks, each node after its operands.
template <class Known, class Roots>
struct InOrder {
  using Type = Known;
};

template <class Known, class Node, bool = Known::template IsExist<Node>()>
struct Visited {
  using Type = Known;
};
template <class Known, class Node>
struct Visited<Known, Node, false> {
  using Type =
      typename InOrder<Known, typename NodeTraits<Node>::Operands>::Type::template Append<Node>;
};

template <class Known, class First, class... Rest>
struct InOrder<Known, Elems<First, Rest...>>
    : InOrder<typename Visited<Known, First>::Type, Elems<Rest...>> {};

inline constexpr int kMaxOperands = 11;

struct Step {
  Role role;
  int element_bytes;
  int spare_buffers;
  int inputs;  // For a placeholder of each kind, its position plus one.
  int outputs;
  int variables;
  int operand_count;
  int operands[kMaxOperands];  // Earlier steps.

  constexpr bool HasBuffer() const {
    return role == Role::kLoad || role == Role::kReduction || role == Role::kTensor;
  }
};

// What a tiler needs to know of a program.
struct Needs {
  int inputs = 0;
  int outputs = 0;
  int variables = 0;
  int min_element_bytes = 8;
  int max_element_bytes = 1;
  int buffers = 0;  // As many as are ever in use at once.
  // Tiles are sized as on the device, where loads and results have two buffers each.
  int loads = 0;
  int results = 0;
  int temporaries = 0;

  constexpr int DeviceBuffers() const { return 2 * loads + 2 * results + temporaries; }
};

template <size_t kSteps>
struct Plan {
  Needs needs;
  int buffer_of[kSteps] = {};
};

constexpr int Larger(int a, int b) { return a > b ? a : b; }

// The first tensor gets buffer 0, and one that nothing uses keeps its buffer to the end.
template <size_t kSteps>
constexpr Plan<kSteps> MakePlan(const Step (&steps)[kSteps]) {
  constexpr int kCount = kSteps;
  int last_use[kSteps] = {};
  bool is_result[kSteps] = {};
  for (int i = 0; i < kCount; ++i) {
    last_use[i] = kCount;
    for (int k = 0; k < steps[i].operand_count; ++k) {
      last_use[steps[i].operands[k]] = i;
      is_result[steps[i].operands[k]] |= steps[i].role == Role::kStore;
    }
  }

  Plan<kSteps> plan;
  Needs& needs = plan.needs;
  for (int i = 0; i < kCount; ++i) {
    const Step& step = steps[i];
    needs.inputs = Larger(needs.inputs, step.inputs);
    needs.outputs = Larger(needs.outputs, step.outputs);
    needs.variables = Larger(needs.variables, step.variables);
    if (!step.HasBuffer()) continue;
    is_result[i] |= last_use[i] == kCount;

    bool taken[kSteps] = {};
    int temporaries = step.spare_buffers;
    for (int live = 0; live <= i; ++live) {
      if (!steps[live].HasBuffer() || last_use[live] < i) continue;
      if (live != i) taken[plan.buffer_of[live]] = true;
      temporaries += steps[live].role == Role::kTensor && !is_result[live];
    }
    while (taken[plan.buffer_of[i]]) ++plan.buffer_of[i];

    needs.buffers = Larger(needs.buffers, plan.buffer_of[i] + 1);
    needs.loads += step.role == Role::kLoad;
    needs.results += is_result[i] && step.role != Role::kLoad;
    needs.temporaries = Larger(needs.temporaries, temporaries);
    needs.max_element_bytes = Larger(needs.max_element_bytes, step.element_bytes);
    if (step.element_bytes < needs.min_element_bytes) needs.min_element_bytes = step.element_bytes;
  }
  return plan;
}

// `Known` are nodes that the scheduler computes by other means.
template <class Roots, class Known = Elems<>, class Order = typename InOrder<Known, Roots>::Type>
struct Program;

template <class Roots, class Known, class... Nodes>
struct Program<Roots, Known, Elems<Nodes...>> {
  using Order = Elems<Nodes...>;

 private:
  template <class Node, class... Operands>
  static constexpr Step StepOf(Elems<Operands...> /*operands*/) {
    Step step{NodeTraits<Node>::kRole,
              sizeof(typename Node::DType),
              NodeTraits<Node>::kSpareBuffers,
              0,
              0,
              0,
              Known::template IsExist<Node>() ? 0 : int{sizeof...(Operands)},
              {Order::template GetIndex<Operands>()...}};
    if constexpr (std::is_base_of_v<Input, Node>) step.inputs = Node::Pos + 1;
    if constexpr (std::is_base_of_v<Output, Node>) step.outputs = Node::Pos + 1;
    if constexpr (std::is_base_of_v<Variable, Node>) step.variables = Node::Pos + 1;
    return step;
  }

  static constexpr Step kSteps[] = {StepOf<Nodes>(typename NodeTraits<Nodes>::Operands{})...};
  static constexpr Plan<sizeof...(Nodes)> kPlan = MakePlan(kSteps);

 public:
  static constexpr Needs kNeeds = kPlan.needs;
  template <class Node>
  static constexpr int kBufferOf = kPlan.buffer_of[Order::template GetIndex<Node>()];

  static constexpr int kReductions = ((NodeTraits<Nodes>::kRole == Role::kReduction) + ...);
  static constexpr int kFirstReduction = [] {
    int index = 0;
    return ((NodeTraits<Nodes>::kRole == Role::kReduction || (++index, false)) || ...) ? index : -1;
  }();
};

}  // namespace foothill::atvoss
