// The opaque handles that several families share.
#ifndef FOOTHILL_ACL_FAMILY_HANDLES_H_
#define FOOTHILL_ACL_FAMILY_HANDLES_H_

#include "linkage.h"

typedef void* aclmdlRI;
typedef void* aclmdlRITask;
typedef void* aclrtAllocator;
typedef void* aclrtAllocatorAddr;
typedef void* aclrtAllocatorBlock;
typedef void* aclrtAllocatorDesc;
typedef void* aclrtBinHandle;
typedef void* aclrtCntNotify;
typedef void* aclrtContext;
typedef void* aclrtEvent;
typedef void* aclrtFuncHandle;
typedef void* aclrtLabel;
typedef void* aclrtLabelList;
typedef void* aclrtMbuf;
typedef void* aclrtNotify;
typedef void* aclrtStream;
typedef void* aclrtTaskGrp;

#endif  // FOOTHILL_ACL_FAMILY_HANDLES_H_
