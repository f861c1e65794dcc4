#pragma once

#include "atvoss/elewise/elewise_base_struct.h"

namespace ZerosLikeNs {

struct ZerosLikeTilingData {
  Ops::Base::EleBaseTilingData baseTiling;
};

}  // namespace ZerosLikeNs
