#pragma once

#include "graph/types.h"

namespace ZerosLikeNs {

inline constexpr ge::DataType kTypes[] = {ge::DT_FLOAT,         ge::DT_FLOAT16,  ge::DT_BF16,
                                          ge::DT_INT8,          ge::DT_UINT8,    ge::DT_INT32,
                                          ge::DT_INT64,         ge::DT_BOOL,     ge::DT_FLOAT8_E5M2,
                                          ge::DT_FLOAT8_E4M3FN, ge::DT_HIFLOAT8, ge::DT_FLOAT4_E2M1,
                                          ge::DT_FLOAT4_E1M2};

}  // namespace ZerosLikeNs
