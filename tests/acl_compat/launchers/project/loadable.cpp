// Without HAVE_TILING, the workspace is the last parameter.
extern "C" __global__ __aicore__ void loaded(GM_ADDR out, GM_ADDR workspace) {
  *reinterpret_cast<__gm__ int64_t*>(out) = workspace - out;
}
