// The graph of Dot.
#pragma once

#include "atvoss/reduce/reduce_operator.h"
#include "atvoss/util/dag.h"

namespace Dot {

namespace Placeholder = Ops::Base::Placeholder;
namespace Vec = Ops::Base::Vec;
using Ops::Base::Bind;

inline constexpr int kExact = 0;
inline constexpr int kNearestEven = 1;

// Sums the products as Wide, and leaves it to the operation `Narrow` to make a T of the sum.
template <class T, class Wide, class Narrow>
struct SumOfProducts {
  template <class Input>
  using Widened = Bind<Vec::Cast<Wide, T, kExact>, Bind<Vec::CopyIn<T>, Input>>;
  using Products = Bind<Vec::Mul<Wide>, Widened<Placeholder::In0<T>>, Widened<Placeholder::In1<T>>>;
  using Result = Bind<Narrow, Bind<Vec::ReduceSumOp<Wide>, Products>>;
  using OpDag =
      Ops::Base::DAGSch<Ops::Base::Elems<Bind<Vec::CopyOut<T>, Placeholder::Out0<T>, Result>>>;
};

// A cast would saturate. This overwrites its operand, which nothing else in the graph reads.
template <class Byte, class Wide>
struct LowByte : Vec::ElemwiseUnaryOP<Byte, Wide> {
#ifdef __CCE_AICORE__
  __aicore__ LowByte(const AscendC::LocalTensor<Byte>& bytes,
                     const AscendC::LocalTensor<Wide>& sums, uint32_t count) {
    constexpr uint32_t kHighBits = 24;
    const auto bits = sums.template ReinterpretCast<uint32_t>();
    AscendC::ShiftLeft(bits, bits, kHighBits, count);
    AscendC::PipeBarrier<PIPE_V>();
    AscendC::ShiftRight(bits, bits, kHighBits, count);
    AscendC::PipeBarrier<PIPE_V>();
    AscendC::Cast(bytes.template ReinterpretCast<uint8_t>(), sums, AscendC::RoundMode::CAST_NONE,
                  count);
  }
#endif
};

template <class T, class Wide>
using DotDag = SumOfProducts<T, Wide, Vec::Cast<T, Wide, kNearestEven>>;

// The low byte is the same whether the inputs are taken as signed or not.
template <class Byte, class Wide>
using DotDagI8 = SumOfProducts<Byte, Wide, LowByte<Byte, Wide>>;

}  // namespace Dot
