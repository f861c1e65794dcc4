// Writes out all that it was given. Its types, and its keys, each need a translation unit.
#include "foothill/ascendc/list_tensor.h"
#include "foothill/ascendc/system.h"
#include "foothill/ascendc/tiling_data.h"

// Units that shared this function would read each other's types.
__aicore__ inline __attribute__((noinline)) double Element(GM_ADDR tensor, int index) {
  return reinterpret_cast<DTYPE_LIST*>(tensor)[index];
}

extern "C" __global__ __aicore__ void report(GM_ADDR list, GM_ADDR scalar, GM_ADDR, GM_ADDR,
                                             GM_ADDR total, GM_ADDR facts, GM_ADDR workspace,
                                             GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  KERNEL_TASK_TYPE(7, KERNEL_TYPE_AIC_ONLY);
  GET_TILING_DATA(data, tiling);
  auto* next = reinterpret_cast<double*>(facts);
  if (TILING_KEY_IS(0)) *next++ = g_coreType;
  if (TILING_KEY_IS(7)) *next++ = -g_coreType;
#if TILING_KEY_VAR == 7
  *next++ = data.first;
  *next++ = data.product.M;
  *next++ = data.product.baseN;
  *next++ = data.last;
#else
  const AscendC::ListTensorDesc tensors(list);
  for (uint32_t i = 0; i < tensors.GetSize(); ++i) {
    uint64_t extents[2];
    AscendC::TensorDesc<uint8_t> tensor;
    tensor.SetShapeAddr(extents);
    tensors.GetDesc(tensor, i);
    *reinterpret_cast<float*>(total) += Element(tensor.GetDataPtr(), extents[0] * extents[1] - 1);
  }
  *next++ = ORIG_DTYPE_LIST;
  *next++ = FORMAT_LIST;
  *next++ = Element(scalar, 0);
  *next++ = data.flag;
  *next++ = data.inner.ratio;
  for (const int64_t value : data.inner.values) *next++ = value;
  *next++ = workspace - GetSysWorkSpacePtr();
  *workspace = 1;
#endif
}
