// ATB's operations on aclTensor arguments. Link with -latb.
#pragma once

#include "atb/atb_infer.h"

extern "C" {

// Checks and tiles one step of MLA preprocessing, and gives the bytes of workspace that it needs.
//
// If *op is null it becomes a new operation, which the caller destroys even if the checks fail.
// Otherwise that operation is set up again, and the modes must be those that it was made with.
// Tensors that the modes have no use for may be null. Pass each cache as both input and output:
// rows that no slot names are not copied. The arguments from wdqDim to transposeWuk have no effect.
FOOTHILL_API atb::Status AtbMLAPreprocessGetWorkspaceSize(
    const aclTensor* input, const aclTensor* gamma0, const aclTensor* beta0,
    const aclTensor* quantScale0, const aclTensor* quantOffset0, const aclTensor* wdqkv,
    const aclTensor* deScale0, const aclTensor* bias0, const aclTensor* gamma1,
    const aclTensor* beta1, const aclTensor* quantScale1, const aclTensor* quantOffset1,
    const aclTensor* wuq, const aclTensor* deScale1, const aclTensor* bias1,
    const aclTensor* gamma2, const aclTensor* cos, const aclTensor* sin, const aclTensor* wuk,
    const aclTensor* kvCache, const aclTensor* kvCacheRope, const aclTensor* slotmapping,
    const aclTensor* ctkvScale, const aclTensor* qNopeScale, uint32_t wdqDim, uint32_t qRopeDim,
    uint32_t kRopeDim, float epsilon, uint32_t qRotaryCoeff, uint32_t kRotaryCoeff,
    bool transposeWdq, bool transposeWuq, bool transposeWuk, uint8_t cacheMode, uint16_t quantMode,
    aclTensor* qOut0, aclTensor* kvCacheOut0, aclTensor* qOut1, aclTensor* kvCacheOut1,
    uint64_t* workspaceSize, atb::Operation** op, atb::Context* context);

// Queues the step on the context's stream. It may be repeated.
FOOTHILL_API atb::Status AtbMLAPreprocess(void* workspace, uint64_t workspaceSize,
                                          atb::Operation* op, atb::Context* context);

}  // extern "C"
