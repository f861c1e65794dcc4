// What operators use without including it, because the vendor's headers bring it in.
#pragma once

#include <array>
#include <atomic>
#include <cstring>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "securec.h"

using std::map;
using std::string;
using std::vector;
