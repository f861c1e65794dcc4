// What the operator accepts. A failure has one of ATB's error codes, and names the tensor as the
// public operation does.
#pragma once

#include "call.h"
#include "mki/utils/status/status.h"

namespace AtbOps::mla {

// The chip and the modes.
Mki::Status CheckModes(const OpParam::MlaPreprocess& param);

// Those, and all else but the outputs.
Mki::Status CheckInputs(const Mki::LaunchParam& launch);

// The rest need inputs that have passed.
Mki::Status CheckOutputs(const Call& call);
Mki::Status CheckRopeCache(const Call& call, const char* name, const Mki::TensorDesc& cache);

// Those that the cache mode has no use for have no dimensions.
Mki::TensorDesc InferOutput(const Call& call, Output output);

}  // namespace AtbOps::mla
