// The words of the kernel language that are not C++.
#pragma once

#ifdef __FOOTHILL_CC__

// The driver rewrites these after preprocessing, so they expand to themselves. They are macros all
// the same, because sources supply their own empty definition of any that is missing.
#define __global__ __global__
#define __vector__ __vector__
#define __cube__ __cube__
#define __kfc_workspace__ __kfc_workspace__
#define __BLOCK_LOCAL__ __BLOCK_LOCAL__
#define __gm__ __gm__
#define __ubuf__ __ubuf__
#define __cbuf__ __cbuf__
#define __ca__ __ca__
#define __cb__ __cb__
#define __cc__ __cc__
#define __biasbuf__ __biasbuf__
#define __fbuf__ __fbuf__
#define __mix__(cube, vector) __mix__(cube, vector)
#define __aicore__ [aicore]
// clang-format off
#define __host_aicore__ [host, aicore]
// clang-format on
#define KERNEL_TASK_TYPE_DEFAULT(type) __task_type__(default, type)
#define KERNEL_TASK_TYPE(key, type) __task_type__(key, type)

#else

// A plain compiler erases them, and takes the type of a kernel from its launch.
#define __global__
#define __vector__
#define __cube__
#define __kfc_workspace__
#define __gm__
#define __ubuf__
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __biasbuf__
#define __fbuf__
#define __mix__(cube, vector)
#define __aicore__
#define __host_aicore__
#define KERNEL_TASK_TYPE_DEFAULT(type)
#define KERNEL_TASK_TYPE(key, type)
#define __BLOCK_LOCAL__ \
  __attribute__((unavailable("__BLOCK_LOCAL__ variables need the driver, bisheng")))

#endif

// Hints that change nothing on the host.
#define __host__
#define __in__
#define __out__
#define __tf__
#define __sync_alias__
#define __check_sync_alias__
#define __inout_pipe__(...)
#define __schedmode__(mode)
#define __disable_kernel_type_autoinfer__
#ifndef __forceinline__
#define __forceinline__ inline __attribute__((always_inline))
#endif

#ifndef GM_ADDR
#define GM_ADDR __gm__ uint8_t*
#endif
#define __local_mem__ __ubuf__
#define UB_ADDR __ubuf__ uint8_t*
