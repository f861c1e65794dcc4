// Compute groups.
#ifndef FOOTHILL_ACL_FAMILY_GROUP_H_
#define FOOTHILL_ACL_FAMILY_GROUP_H_

#include "linkage.h"
#include "status.h"

FOOTHILL_ACL_BEGIN

typedef struct tagRtGroupInfo aclrtGroupInfo;

typedef enum aclrtGroupAttr {
  ACL_GROUP_AICORE_INT,
  ACL_GROUP_AIV_INT,
  ACL_GROUP_AIC_INT,
  ACL_GROUP_SDMANUM_INT,
  ACL_GROUP_ASQNUM_INT,
  ACL_GROUP_GROUPID_INT,
} aclrtGroupAttr;

aclrtGroupInfo* aclrtCreateGroupInfo(void);
aclError aclrtDestroyGroupInfo(aclrtGroupInfo* groupInfo);
aclError aclrtGetAllGroupInfo(aclrtGroupInfo* groupInfo);
aclError aclrtGetGroupCount(uint32_t* count);
aclError aclrtGetGroupInfoDetail(const aclrtGroupInfo* groupInfo, int32_t groupIndex,
                                 aclrtGroupAttr attr, void* attrValue, size_t valueLen,
                                 size_t* paramRetSize);
aclError aclrtSetGroup(int32_t groupId);

FOOTHILL_ACL_END

#endif  // FOOTHILL_ACL_FAMILY_GROUP_H_
