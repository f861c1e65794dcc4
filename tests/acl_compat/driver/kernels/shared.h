// Device code that several files share.
#pragma once

#include "foothill/cce/dialect.h"

// These are defined in library.asc.
__aicore__ int LibraryCoreCode();
extern "C" __aicore__ int LibraryCoreCodeInC();
extern __gm__ int library_total;
extern __BLOCK_LOCAL__ int library_calls;
__global__ __vector__ void StoreFromLibrary(__gm__ int* out, int value);
__aicore__ int LoadInLibrary(__gm__ const int* from);

// In no_twin.asc.
__aicore__ int CoreCodeWithoutTwin();

template <class T>
__global__ __mix__(1, 1) void StoreCoreCode([[maybe_unused]] __gm__ T* out) {
#ifdef __DAV_CUBE__
  out[0] = 10;
#elif defined(__DAV_VEC__)
  out[1] = 20;
#endif
}
