// Compiles as it is, and must not with any one BREAK_ macro.
#include "pto/pto-inst.hpp"

template <class T, int kCols>
using Vec = pto::Tile<pto::TileType::Vec, T, 4, kCols>;

void Kernel() {
  Vec<float, 8> floats;
  Vec<int32_t, 8> integers;
  pto::TASSIGN<0>(floats);
  pto::TASSIGN<128>(integers);
#if defined(BREAK_ROW_BYTES)
  Vec<float, 7> ragged;
#elif defined(BREAK_TYPE)
  TEXP(integers, integers);
#elif defined(BREAK_MIXED_TYPES)
  TADD(floats, floats, integers);
#elif defined(BREAK_ADDRESS)
  pto::TASSIGN<192 * 1024 - 32>(floats);
#endif
}
