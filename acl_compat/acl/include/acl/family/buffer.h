// Reference-counted buffers and chains of them.
#ifndef FOOTHILL_ACL_FAMILY_BUFFER_H_
#define FOOTHILL_ACL_FAMILY_BUFFER_H_

#include "handles.h"
#include "linkage.h"
#include "status.h"

FOOTHILL_ACL_BEGIN

aclError aclrtAllocBuf(aclrtMbuf* buf, size_t size);
aclError aclrtAppendBufChain(aclrtMbuf headBuf, aclrtMbuf buf);
aclError aclrtCopyBufRef(aclrtMbuf buf, aclrtMbuf* newBuf);
aclError aclrtFreeBuf(aclrtMbuf buf);
aclError aclrtGetBufChainNum(aclrtMbuf headBuf, uint32_t* num);
aclError aclrtGetBufData(aclrtMbuf buf, void** dataPtr, size_t* size);
aclError aclrtGetBufDataLen(aclrtMbuf buf, size_t* len);
aclError aclrtGetBufFromChain(aclrtMbuf headBuf, uint32_t index, aclrtMbuf* buf);
aclError aclrtGetBufUserData(aclrtMbuf buf, void* dataPtr, size_t size, size_t offset);
aclError aclrtSetBufDataLen(aclrtMbuf buf, size_t len);
aclError aclrtSetBufUserData(aclrtMbuf buf, const void* dataPtr, size_t size, size_t offset);

FOOTHILL_ACL_END

#endif  // FOOTHILL_ACL_FAMILY_BUFFER_H_
