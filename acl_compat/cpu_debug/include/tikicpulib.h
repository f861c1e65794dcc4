// Runs a kernel straight from a test, with no ACL: ICPU_RUN_KF, GmAlloc and their relatives.
#pragma once

// Tests written for the vendor's header count on these.
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "foothill/cce/dialect.h"
#include "foothill/cpu_debug/run.h"
#include "securec.h"

#define ICPU_RUN_KF(kernel, ...) ::foothill::cpu_debug::Run(#kernel, kernel, __VA_ARGS__)
#define ICPU_SET_TILING_KEY(key) ::foothill::cpu_debug::SetTilingKey(key)
