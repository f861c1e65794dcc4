// Working memory for one instruction, where a fiber's stack is too small.
#pragma once

#include <cstddef>

namespace foothill::numeric {

// At least `bytes`, aligned to a cache line. It belongs to the thread, and the next call takes it
// back, so it must not be held across anything that can park a core.
std::byte* Scratch(size_t bytes);

}  // namespace foothill::numeric
