// The Quantizer behind the interface that the vendor's entry files use: construct, Init, Process.
#pragma once

#include "quantizer.h"

namespace dynamic_quant_rows {

template <class X, class Y, bool kHasSmooth, uint32_t kBuffers, bool kIsSymmetric>
class RegbaseKernel {
 public:
  __aicore__ explicit RegbaseKernel(AscendC::TPipe* pipe) : pipe_(pipe) {}

  // The tiling data, or a pointer to it, must last until Process returns.
  template <class Tiling>
  __aicore__ void Init(GM_ADDR x, GM_ADDR smooth, GM_ADDR group_ends, GM_ADDR y, GM_ADDR scale,
                       GM_ADDR offset, GM_ADDR /*workspace*/, const Tiling& tiling) {
    tensors_ = {x,     kHasSmooth ? smooth : nullptr,  group_ends, y,
                scale, kIsSymmetric ? nullptr : offset};
    if constexpr (std::is_pointer_v<Tiling>) {
      tiling_ = tiling;
    } else {
      tiling_ = &tiling;
    }
  }

  template <class Tiling>
  __aicore__ void Init(GM_ADDR x, GM_ADDR smooth, GM_ADDR y, GM_ADDR scale, GM_ADDR offset,
                       GM_ADDR workspace, const Tiling& tiling) {
    Init(x, smooth, nullptr, y, scale, offset, workspace, tiling);
  }

  __aicore__ void Process() { Quantize(*pipe_, ModeOf<X, Y>(kBuffers), tensors_, *tiling_); }

 private:
  AscendC::TPipe* pipe_;
  Tensors tensors_{};
  const DynamicQuantTilingData* tiling_ = nullptr;
};

}  // namespace dynamic_quant_rows
