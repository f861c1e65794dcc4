// Under the vendor, this makes `<<<>>>` run on the CPU. Here the driver always does.
#pragma once

#include "acl/acl.h"
#include "tikicpulib.h"
