// The work that the operators and their baselines share.
#pragma once

#include <algorithm>
#include <cstdint>

namespace foothill::bench {

inline constexpr int64_t kZeroElements = (int64_t{64} << 20) / sizeof(float);
inline constexpr int64_t kDotElements = int64_t{16} << 20;
inline constexpr int64_t kQuantRows = 4096;
inline constexpr int64_t kQuantColumns = 7168;

constexpr int LevelAt(int64_t column) { return static_cast<int>(column * 37 % 255) - 127; }

inline void FillRows(_Float16* x, int64_t rows) {
  for (int64_t i = 0; i < kQuantColumns; ++i) x[i] = static_cast<_Float16>(LevelAt(i) / 16.0F);
  for (int64_t row = 1; row < rows; ++row) std::copy_n(x, kQuantColumns, x + row * kQuantColumns);
}

// Whether this is one of those rows, quantized.
inline bool IsQuantized(const int8_t* row) {
  for (int64_t i = 0; i < kQuantColumns; ++i) {
    if (row[i] != LevelAt(i)) return false;
  }
  return true;
}

}  // namespace foothill::bench
