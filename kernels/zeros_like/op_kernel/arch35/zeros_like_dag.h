// The graph of ZerosLike. Zero is the same bits in every type, so T is an integer of their width.
#pragma once

#include "atvoss/util/dag.h"

namespace ZerosLikeOp {

template <class T>
struct ZerosLikeDAG {
  using Zero = MAKE_CONST(T, 0);
  using Zeros = Ops::Base::Bind<Ops::Base::Vec::Duplicate<T>, Zero>;
  using Result =
      Ops::Base::Bind<Ops::Base::Vec::CopyOut<T>, Ops::Base::Placeholder::Out0<T>, Zeros>;
  using OpDag = Ops::Base::DAGSch<Ops::Base::Elems<Result>>;
};

}  // namespace ZerosLikeOp
