// Has the name of another file in its library.
extern "C" __global__ __mix__(1, 1) void mix_workspace(__gm__ int64_t* out, GM_ADDR, int64_t mark) {
  if ASCEND_IS_AIV {
    *out += mark;
  }
}
