// Ascend C's printing, dumps and assertions. ASCENDC_DUMP=0 turns them off.
#pragma once

#include "foothill/ascendc/tensor.h"
#include "foothill/cce/assert.h"
#include "foothill/cce/debug.h"

// The device's compiler drops these with their arguments; only the CPU debugger evaluates them.
#if defined(ASCENDC_CPU_DEBUG) && ASCENDC_CPU_DEBUG == 1
#define KERNEL_LOG(level, format, ...) ::AscendC::printf(format "\n", ##__VA_ARGS__)
#define ASCENDC_ASSERT(condition, ...)                                                     \
  do {                                                                                     \
    if (!(condition)) {                                                                    \
      __VA_ARGS__;                                                                         \
      ::foothill::cce::FailAssertion(#condition, __FILE__, __LINE__, __PRETTY_FUNCTION__); \
    }                                                                                      \
  } while (false)
#ifndef ASSERT
#define ASSERT(condition) ASCENDC_ASSERT(condition, )
#endif
#else
#define KERNEL_LOG(...)
#define ASCENDC_ASSERT(...)
#ifndef ASSERT
#define ASSERT(condition)
#endif
#endif

#define ASCENDC_DEBUG_ASSERT(...) ASCENDC_ASSERT(__VA_ARGS__)
#define KERNEL_LOG_INTERNAL(...) KERNEL_LOG(__VA_ARGS__)

namespace foothill::ascendc {

template <class Tensor>
void DumpTensorAs(const char* call, const Tensor& tensor, uint32_t label, uint32_t count,
                  const AscendC::ShapeInfo& shape = {}) {
  cce::DumpAs<typename Tensor::PrimType>(call, AddressOf(tensor), label, count, shape.shape,
                                         shape.shapeDim);
}

}  // namespace foothill::ascendc

namespace AscendC {

using foothill::cce::device::printf;
using foothill::cce::device::PRINTF;

template <class T>
void DumpTensor(const LocalTensor<T>& tensor, uint32_t label, uint32_t count,
                const ShapeInfo& shape = {}) {
  foothill::ascendc::DumpTensorAs("DumpTensor", tensor, label, count, shape);
}

template <class T>
void DumpTensor(const GlobalTensor<T>& tensor, uint32_t label, uint32_t count,
                const ShapeInfo& shape = {}) {
  foothill::ascendc::DumpTensorAs("DumpTensor", tensor, label, count, shape);
}

template <class T, template <class> class Tensor>
void DumpAccChkPoint(const Tensor<T>& tensor, uint32_t label, uint32_t offset, uint32_t count) {
  foothill::ascendc::DumpTensorAs("DumpAccChkPoint", tensor[offset], label, count);
}

inline void PrintTimeStamp(uint32_t label) { asc_time_stamp(label); }

[[noreturn]] inline void Trap() {
  foothill::abi::Fail("Trap", foothill::abi::Fault::kCrash, "the kernel stopped itself");
}

// These mark a stretch for the vendor's profiler, and have no effect without it.
inline void MetricsProfStart() {}
inline void MetricsProfStop() {}

}  // namespace AscendC
