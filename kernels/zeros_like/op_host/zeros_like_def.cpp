// ZerosLike: a tensor of zeros with the shape and type of another, which it never reads.
#include "register/op_def_registry.h"
#include "zeros_like_types.h"

namespace ops {

class ZerosLike : public OpDef {
 public:
  explicit ZerosLike(const char* name) : OpDef(name) {
    using ZerosLikeNs::kTypes;
    Input("x").ParamType(REQUIRED).DataType(std::vector(std::begin(kTypes), std::end(kTypes)));
    Output("y").ParamType(REQUIRED).Follow("x");
    AICore().AddConfig("ascend950");
  }
};
OP_ADD(ZerosLike);

}  // namespace ops
