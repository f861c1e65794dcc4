// The two entries. Their parameters are in the order in which MKI fills them.
#pragma once

#include <cstdint>

// Host code lacks the words of the kernel language.
#ifndef GM_ADDR
#include "foothill/cce/qualifiers.h"
#endif

// The sync address, the inputs and outputs, and three scratch buffers.
#define MLA_ARGUMENTS(P)                                                                       \
  P sync, P x, P gamma0, P beta0, P scale0, P offset0, P wdqkv, P bias0, P gamma1, P beta1,    \
      P scale1, P offset1, P gamma2, P k_sin, P k_cos, P q_sin, P q_cos, P cache_in, P slots,  \
      P wuq, P bias1, P wuk, P descale0, P descale1, P kv_scale, P q_factors, P q, P kv_cache, \
      P q_rope, P rope_cache, P codes, P latent, P queries

// For half with scales per tensor, where the fixpipe dequantises.
extern "C" __global__ __aicore__ void MLA_preprocess_attention(MLA_ARGUMENTS(GM_ADDR),
                                                               GM_ADDR tiling);

// For all the rest, half with scales per token included. It has one more scratch buffer.
extern "C" __global__ __aicore__ void MLA_preprocess_attention_bf16(MLA_ARGUMENTS(GM_ADDR),
                                                                    GM_ADDR sums, GM_ADDR tiling);
