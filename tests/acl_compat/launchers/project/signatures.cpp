// Each kind of parameter that a launcher has to translate.
#include "shapes.h"

#if defined(HOST_ONLY) || defined(NOT_CHOSEN)
#error "a definition reached the kernel file that should not have"
#endif

extern "C" __global__ __aicore__ void nothing(void) {}

extern "C" __global__ __aicore__ void settings(GM_ADDR out) {
  reinterpret_cast<__gm__ int64_t*>(out)[0] = BARE + DASHED + CHOSEN + DEVICE_OPTION + HOST_OPTION;
  reinterpret_cast<__gm__ int64_t*>(out)[1] = sizeof(TEXT);
}

// The names are those that a launcher would like for its own parameters.
__global__ __aicore__ void scalars(__gm__ int64_t* __restrict__ out, __gm__ const int64_t* in,
                                   int8_t blocks, float stream, Order order, Count, Count count) {
  if (block_idx != 0) return;
  out[0] = block_num;
  out[1] = blocks + static_cast<int64_t>(stream * 2) + static_cast<int64_t>(order) + count;
  out[2] = in == nullptr ? -1 : 1;
}

extern "C" __global__ __aicore__ void area(GM_ADDR out, const Shape shape) {
  *reinterpret_cast<__gm__ int64_t*>(out) += shape.rows * shape.columns;
}

template <class T, int kFactor = (3 > 2 ? 3 : 2)>
__global__ __aicore__ void scaled(__gm__ T* out, Shape shape, T extra) {
  *out += kFactor * shape.rows + extra;
}

// Other files can launch the instantiations that this one makes, here or by a launch.
template __global__ __aicore__ void scaled<int64_t, 100>(__gm__ int64_t*, Shape, int64_t);

void LaunchWithChevrons(void* stream, void* out, Shape shape) {
  area<<<1, nullptr, stream>>>(out, &shape);
  area<<<1, nullptr, stream>>>(static_cast<uint8_t*>(out), &shape);
  // A launch has a value: this one is refused, and the next one is needed for the result.
  if (area<<<0, nullptr, stream>>>(out, &shape) != ACL_ERROR_RT_PARAM_INVALID) return;
  scaled<int64_t><<<1, nullptr, stream>>>(out, shape, 1000);
}
