// The release of the vendor's kit whose interfaces Foothill follows. An operator's kernels get
// these without including them.
#pragma once

#define ASC_DEVKIT_VERSION_STR "9.1.0"
#define ASC_DEVKIT_MAJOR 9
#define ASC_DEVKIT_MINOR 1
#define ASC_DEVKIT_PATCH 0
#define ASC_DEVKIT_VERSION_NUM 90100000
