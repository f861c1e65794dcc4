// Runs the steps of an expression graph on one tile.
#pragma once

#include <utility>

#include "foothill/atvoss/dag.h"
#include "foothill/atvoss/kernel_util.h"
#include "foothill/atvoss/operations.h"

namespace foothill::atvoss {

using Bytes = Tensor<uint8_t>;

// Makes each step wait for the one before. A core's instructions never overlap on a CPU, so a
// second set of buffers would only crowd its cache.
class Sequence {
 public:
  void Next(pipe_t pipe) {
    using AscendC::HardEvent;
    const pipe_t last = std::exchange(last_, pipe);
    if (last == PIPE_V) {
      if (pipe == PIPE_V) Then();
      if (pipe == PIPE_MTE2) Order<HardEvent::V_MTE2>();
      if (pipe == PIPE_MTE3) Order<HardEvent::V_MTE3>();
    } else if (last == PIPE_MTE2) {
      if (pipe == PIPE_V) Order<HardEvent::MTE2_V>();
      if (pipe == PIPE_MTE3) Order<HardEvent::MTE2_MTE3>();
    } else if (last == PIPE_MTE3) {
      if (pipe == PIPE_V) Order<HardEvent::MTE3_V>();
      if (pipe == PIPE_MTE2) Order<HardEvent::MTE3_MTE2>();
    }
  }

  void Finish() {
    AscendC::PipeBarrier<PIPE_ALL>();
    last_ = PIPE_ALL;
  }

 private:
  pipe_t last_ = PIPE_ALL;
};

// Buffers of one size, end to end.
struct Buffers {
  // Whole registers, since an operation on registers may read to the end of one.
  static uint32_t SizeFor(uint32_t bytes) {
    return AscendC::AlignUp(bytes, AscendC::ONE_REPEAT_BYTE_SIZE);
  }

  template <class T = uint8_t>
  Tensor<T> At(uint32_t index) const {
    Tensor<T> buffer = memory[index * size].template ReinterpretCast<T>();
    buffer.SetBufferLen(size);
    return buffer;
  }

  Bytes memory;
  uint32_t size;
};

// From the pipe or, for a kernel that has none, from the start of UB.
inline Bytes TakeUb(AscendC::TPipe* pipe, uint32_t bytes) {
  if (pipe == nullptr) return {AscendC::TPosition::VECCALC, 0, bytes};
  AscendC::TBuf<AscendC::TPosition::VECCALC> buffer;
  pipe->InitBuffer(buffer, bytes);
  return buffer.Get<uint8_t>();
}

template <class T>
AscendC::GlobalTensor<T> GlobalAt(uint8_t* address) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<T*>(address));
  return tensor;
}

// Lines of bytes, and the distances between their starts. In UB that is whole blocks.
struct Lines {
  uint32_t count;
  uint32_t bytes;
  uint64_t local_stride = 0;
  int64_t global_stride = 0;
};

// Between global memory and UB, in the direction of kPipe.
template <pipe_t kPipe>
void CopyLines(const Bytes& local, uint8_t* global, const Lines& lines) {
  constexpr uint32_t kMaxBursts = 4095;
  const int64_t global_gap = lines.global_stride - lines.bytes;
  const uint64_t local_gap = lines.local_stride / AscendC::ONE_BLK_SIZE -
                             AscendC::DivCeil(lines.bytes, AscendC::ONE_BLK_SIZE);
  const uint32_t batch = global_gap >= 0 && global_gap <= UINT32_MAX ? kMaxBursts : 1;
  for (uint32_t first = 0; first < lines.count; first += batch) {
    const auto bursts = static_cast<uint16_t>(AscendC::Std::min(batch, lines.count - first));
    const auto in_global = static_cast<uint32_t>(bursts > 1 ? global_gap : 0);
    const auto in_local = static_cast<uint32_t>(bursts > 1 ? local_gap : 0);
    const auto there = GlobalAt<uint8_t>(global + first * lines.global_stride);
    const Bytes here = local[first * lines.local_stride];
    if constexpr (kPipe == PIPE_MTE2) {
      AscendC::DataCopyPad(here, there, {bursts, lines.bytes, in_global, in_local, 0},
                           AscendC::DataCopyPadExtParams<uint8_t>{});
    } else {
      AscendC::DataCopyPad(there, here, {bursts, lines.bytes, in_local, in_global, 0});
    }
  }
}

// A tensor in global memory.
struct Argument {
  uint8_t* address;
  uint32_t element_bits;
  int position = 0;  // Among the inputs.
};

// The arguments of a graph and the values of its scalars.
template <class Dag>
class Evaluator {
 public:
  template <class... Addresses>
  void SetArguments(Addresses... addresses) {
    uint8_t* const given[] = {addresses...};
    for (uint32_t i = 0; i < kArguments; ++i) arguments_[i] = given[i];
  }

  uint8_t* input(int position) const { return arguments_[position]; }
  uint8_t* output(int position) const { return arguments_[Dag::InputSize + position]; }
  Sequence& sequence() { return sequence_; }

  template <int kPosition, class T>
  void SetVariable(T value) {
    AssignVariable<kPosition>([&](auto& variable) {
      variable = static_cast<std::remove_reference_t<decltype(variable)>>(value);
    });
  }

  // Sets all the Vars from bytes that hold them in the order of their positions.
  void UnpackVariables(const char* packed, size_t bytes) {
    UnpackVariables(packed, bytes, std::make_index_sequence<Dag::Program::kNeeds.variables>{});
  }

  void ComputeScalars() { ComputeScalars(Nodes{}); }

  // Runs `Steps`, a Program, on `count` elements, which the Load and Store of `tile` move.
  // `Only` can leave some of the steps out.
  template <class Steps, class Only = typename Steps::Order, class Tile>
  void Run(const Buffers& buffers, const Tile& tile, uint32_t count) {
    RunAll<Steps>(Only{}, buffers, tile, count);
  }

  template <class... Node, class Visit>
  static void ForEach(Elems<Node...> /*nodes*/, Visit visit) {
    (visit(static_cast<Node*>(nullptr)), ...);
  }

 private:
  using Nodes = typename Dag::Program::Order;
  static constexpr uint32_t kArguments = Dag::InputSize + Dag::OutputSize;

  // Calls `assign(variable)` for each Var at kPosition, with a reference to its value.
  template <int kPosition, class Assign>
  void AssignVariable(Assign assign) {
    ForEach(Nodes{}, [&](auto* node) {
      using Node = std::remove_pointer_t<decltype(node)>;
      if constexpr (std::is_base_of_v<Variable, Node>) {
        if constexpr (Node::Pos == kPosition) {
          typename Node::DType value;
          assign(value);
          SetScalar<Node>(value);
        }
      }
    });
  }

  template <size_t... kPosition>
  void UnpackVariables(const char* packed, size_t bytes,
                       std::index_sequence<kPosition...> /*all*/) {
    size_t offset = 0;
    [[maybe_unused]] const auto take = [&](auto& variable) {
      if (offset + sizeof(variable) > bytes) {
        abi::Fail("Process", abi::Fault::kBadArgument,
                  "the graph's Vars do not fit in the %zu bytes of scalarData", bytes);
      }
      __builtin_memcpy(static_cast<void*>(&variable), packed + offset, sizeof(variable));
      offset += sizeof(variable);
    };
    (AssignVariable<kPosition>(take), ...);
  }

  template <class Node>
  void SetScalar(const typename Node::DType& value) {
    static_assert(sizeof(value) <= sizeof(uint64_t));
    constexpr int kIndex = Nodes::template GetIndex<Node>();
    __builtin_memcpy(&scalars_[kIndex], &value, sizeof(value));
    is_set_[kIndex] = true;
  }

  // The value of `Node` as an operand of type T.
  template <class T, class Node, class Steps = void>
  auto Operand([[maybe_unused]] const Buffers& buffers) const {
    if constexpr (NodeTraits<Node>::kRole == Role::kScalar) {
      typename Node::DType value;
      __builtin_memcpy(static_cast<void*>(&value), &scalars_[Nodes::template GetIndex<Node>()],
                       sizeof(value));
      return static_cast<T>(value);
    } else {
      static_assert(NodeTraits<Node>::kRole != Role::kInput,
                    "an input that is not a scalar must go through Vec::CopyIn");
      return buffers.At<T>(Steps::template kBufferOf<Node>);
    }
  }

  // Operations take references that are not const, so the operands get names here.
  template <class Operation, class Result, class... Operands>
  static void Invoke(Result& result, uint32_t count, Operands... operands) {
    [[maybe_unused]] const Operation run(result, operands..., count);
  }

  template <class Node, class Steps, class Result, size_t... kIndex>
  void Apply(Result& result, const Buffers& buffers, uint32_t count,
             std::index_sequence<kIndex...> /*operands*/) const {
    Invoke<typename Node::Fun>(
        result, count,
        Operand<typename Node::template FunInArgType<kIndex>,
                typename Node::Args::template At<kIndex>, Steps>(buffers)...);
  }

  template <class... Node>
  void ComputeScalars(Elems<Node...> /*nodes*/) {
    (ComputeScalar<Node>(), ...);
  }

  template <class Node>
  void ComputeScalar() {
    using T = typename Node::DType;
    if constexpr (NodeTraits<Node>::kRole != Role::kScalar) {
      return;
    } else if constexpr (std::is_base_of_v<Constant, Node>) {
      SetScalar<Node>(Node::value);
    } else if constexpr (std::is_base_of_v<Variable, Node>) {
      if (!is_set_[Nodes::template GetIndex<Node>()]) {
        abi::Fail("Process", abi::Fault::kBadArgument,
                  "the graph uses Var %d, which SetVar has not set", Node::Pos);
      }
    } else if constexpr (std::is_base_of_v<Input, Node>) {
      SetScalar<Node>(GlobalAt<T>(input(Node::Pos)).GetValue(0));
    } else if constexpr (std::is_base_of_v<Load, typename Node::Fun>) {
      SetScalar<Node>(Operand<T, typename Node::Args::template At<0>>({}));
    } else {
      T result{};
      Apply<Node, void>(result, {}, 1, std::make_index_sequence<Node::Args::Size>{});
      SetScalar<Node>(result);
    }
  }

  template <class Steps, class Tile, class... Node>
  void RunAll(Elems<Node...> /*nodes*/, const Buffers& buffers, const Tile& tile, uint32_t count) {
    (RunStep<Steps, Node>(buffers, tile, count), ...);
  }

  template <class Node, class Holder>
  static constexpr uint32_t kElementBits =
      std::is_same_v<typename Holder::DType, Ops::Base::uint1_t> ? 1
                                                                 : 8 * sizeof(typename Node::DType);

  template <class Steps, class Node, class Tile>
  void RunStep([[maybe_unused]] const Buffers& buffers, [[maybe_unused]] const Tile& tile,
               [[maybe_unused]] uint32_t count) {
    constexpr Role kRole = NodeTraits<Node>::kRole;
    if constexpr (kRole == Role::kLoad) {
      using Holder = typename Node::Args::template At<0>;
      tile.Load(sequence_, buffers.At(Steps::template kBufferOf<Node>),
                {input(Holder::Pos), kElementBits<Node, Holder>, Holder::Pos});
    } else if constexpr (kRole == Role::kStore) {
      using Holder = typename Node::Args::template At<0>;
      using Source = typename Node::Args::template At<1>;
      static_assert(NodeTraits<Source>::kRole != Role::kScalar,
                    "Vec::CopyOut takes a tensor, which Vec::Duplicate makes of a scalar");
      tile.Store(sequence_, buffers.At(Steps::template kBufferOf<Source>),
                 {output(Holder::Pos), kElementBits<Node, Holder>});
    } else if constexpr (kRole == Role::kTensor) {
      sequence_.Next(PIPE_V);
      auto result = buffers.At<typename Node::DType>(Steps::template kBufferOf<Node>);
      Apply<Node, Steps>(result, buffers, count, std::make_index_sequence<Node::Args::Size>{});
    }
  }

  uint8_t* arguments_[kArguments] = {};
  uint64_t scalars_[Nodes::Size] = {};
  bool is_set_[Nodes::Size] = {};
  Sequence sequence_;
};

// Consecutive elements of every argument.
struct FlatTile {
  template <pipe_t kPipe>
  void Move(Sequence& sequence, const Bytes& local, Argument global) const {
    sequence.Next(kPipe);
    const uint32_t bits = global.element_bits;
    CopyLines<kPipe>(local, global.address + first * bits / 8,
                     {1, AscendC::DivCeil(count * bits, 8)});
  }
  void Load(Sequence& sequence, const Bytes& local, Argument global) const {
    Move<PIPE_MTE2>(sequence, local, global);
  }
  void Store(Sequence& sequence, const Bytes& local, Argument global) const {
    Move<PIPE_MTE3>(sequence, local, global);
  }

  uint64_t first;
  uint32_t count;
};

}  // namespace foothill::atvoss
