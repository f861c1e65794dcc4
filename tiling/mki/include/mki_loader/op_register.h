// Registration with Mki::Ops, at namespace scope.
#pragma once

#include "mki/utils/assert/assert.h"
#include "mki/utils/log/log.h"
#include "mki_loader/ops.h"

// The build names the operation that a file's kernels belong to. Else any operation may use them.
#ifndef OperationPlaceHolder
#define OperationPlaceHolder ""
#endif

#define FOOTHILL_MKI_JOIN(a, b) a##b
#define FOOTHILL_MKI_NAME(number) FOOTHILL_MKI_JOIN(foothill_mki_registered_, number)
#define FOOTHILL_MKI_REGISTER \
  [[maybe_unused]] static const bool FOOTHILL_MKI_NAME(__COUNTER__) = ::Mki::Ops::Instance()

#define REG_OPERATION(Class) FOOTHILL_MKI_REGISTER.AddOperation<Class>(#Class)
#define REG_KERNEL_BASE(Class) FOOTHILL_MKI_REGISTER.AddKernel<Class>(OperationPlaceHolder, #Class)

// Gives a kernel class its device code for a chip such as ascend910b, as an array of bytes that
// holds the output of `bisheng --aicore-only`.
#define REG_KERNEL(soc, Class, image) \
  FOOTHILL_MKI_REGISTER.AddCode(#Class, {#soc, nullptr, {}, image, sizeof(image)})

// An extension: the same with a __global__ function that is linked into the program, and the
// braced list of the tiling ids that it serves. Without the list it serves all.
#define REG_KERNEL_ENTRY(soc, Class, ...) \
  FOOTHILL_MKI_REGISTER.AddCode(#Class, ::foothill::mki::EntryCode(#soc, __VA_ARGS__))

namespace foothill::mki {

template <class... Params>
Mki::BinHandle::Code EntryCode(const char* soc, void (*entry)(Params...),
                               std::vector<uint64_t> tiling_ids = {}) {
  return {soc, reinterpret_cast<const void*>(entry), std::move(tiling_ids)};
}

}  // namespace foothill::mki
