// Tensor descriptions.
#ifndef FOOTHILL_ACL_FAMILY_TENSOR_DESCRIPTION_H_
#define FOOTHILL_ACL_FAMILY_TENSOR_DESCRIPTION_H_

#include "data_types.h"

// What aclGetTensorDescNumDims gives for the shape {-2}. A dimension of -1 is unknown too.
#define ACL_UNKNOWN_RANK 0xFFFFFFFFFFFFFFFE

FOOTHILL_ACL_BEGIN

typedef struct aclTensorDesc aclTensorDesc;

aclTensorDesc* aclCreateTensorDesc(aclDataType dataType, int numDims, const int64_t* dims,
                                   aclFormat format);
void aclDestroyTensorDesc(const aclTensorDesc* desc);
int64_t aclGetTensorDescDim(const aclTensorDesc* desc, size_t index);
aclError aclGetTensorDescDimV2(const aclTensorDesc* desc, size_t index, int64_t* dimSize);
aclFormat aclGetTensorDescFormat(const aclTensorDesc* desc);
const char* aclGetTensorDescName(aclTensorDesc* desc);
size_t aclGetTensorDescNumDims(const aclTensorDesc* desc);
aclDataType aclGetTensorDescType(const aclTensorDesc* desc);
void aclSetTensorDescName(aclTensorDesc* desc, const char* name);

// Both are 0 while any part of the shape is unknown.
size_t aclGetTensorDescElementCount(const aclTensorDesc* desc);
size_t aclGetTensorDescSize(const aclTensorDesc* desc);

FOOTHILL_ACL_END

#endif  // FOOTHILL_ACL_FAMILY_TENSOR_DESCRIPTION_H_
