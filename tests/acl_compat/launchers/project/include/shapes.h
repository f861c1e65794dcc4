#pragma once

#include <cstdint>

struct Shape {
  int32_t rows;
  int64_t columns;
};

// Unlike a struct, these stay as they are in a launcher.
enum class Order : int32_t { kFirst = 1, kSecond };
using Count = uint16_t;

// Host code in the kernel file.
void LaunchWithChevrons(void* stream, void* out, Shape shape);
