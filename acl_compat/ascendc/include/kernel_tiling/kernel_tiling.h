// The vendor declares the tiling structures of its high-level library here. Foothill does not have
// that library, but kernels include this header whether or not they use it.
#pragma once

#include <cstdint>
#include <cstring>
