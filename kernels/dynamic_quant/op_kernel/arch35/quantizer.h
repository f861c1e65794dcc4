// One core's share of DynamicQuant. It takes its rows a tile at a time: measures them, finds their
// scales, and converts them. A row too long for UB is read twice, in pieces.
//
// Types and modes are values here, not template arguments, so that all the kernels share one copy.
#pragma once

#include "kernel_operator.h"
#include "row_arithmetic.h"

namespace dynamic_quant_rows {

enum class Output : uint8_t { kInt8, kInt4, kE4M3, kE5M2, kHiFloat8 };

struct Mode {
  bool is_bfloat16;
  Output output;
  Levels levels;
  uint8_t buffers;  // In each queue.
};

template <class X, class Y>
constexpr Mode ModeOf(uint32_t buffers) {
  const Output output = std::is_same_v<Y, int8_t>         ? Output::kInt8
                        : std::is_same_v<Y, int4b_t>      ? Output::kInt4
                        : std::is_same_v<Y, fp8_e4m3fn_t> ? Output::kE4M3
                        : std::is_same_v<Y, fp8_e5m2_t>   ? Output::kE5M2
                                                          : Output::kHiFloat8;
  return {std::is_same_v<X, bfloat16_t>, output, LevelsOf<Y>(), static_cast<uint8_t>(buffers)};
}

// `smooth`, `group_ends` and `offset` may be null. With an offset, the quantization is asymmetric.
struct Tensors {
  GM_ADDR x;
  GM_ADDR smooth;
  GM_ADDR group_ends;
  GM_ADDR y;
  GM_ADDR scale;
  GM_ADDR offset;
};

class Quantizer {
 public:
  __aicore__ Quantizer(AscendC::TPipe& pipe, const Mode& mode, const Tensors& tensors,
                       const DynamicQuantTilingData& tiling)
      : mode_(mode),
        tensors_(tensors),
        length_(tiling.rowLen),
        piece_(tiling.innerLoopEle != 0 ? Least(tiling.innerLoopEle, length_) : length_),
        pitch_(RoundUp(piece_, kLanes)),
        groups_(tiling.groupNum) {
    const auto core = static_cast<uint32_t>(AscendC::GetBlockIdx());
    const bool is_head = core < tiling.headCoreNum;
    row_ = uint64_t{core} * tiling.rowPerTailCore + Least(core, tiling.headCoreNum);
    end_ = row_ + (is_head ? tiling.rowPerHeadCore : tiling.rowPerTailCore);
    tile_rows_ = is_head ? tiling.multiRowNumHeadCore : tiling.multiRowNumTailCore;
    lows_at_ = RoundUp(tile_rows_, kLanes);

    const uint32_t elements = tile_rows_ * pitch_;
    pipe.InitBuffer(x_queue_, mode.buffers, elements * sizeof(uint16_t) + kOverreadBytes);
    pipe.InitBuffer(y_queue_, mode.buffers, OutputBytes(elements));
    pipe.InitBuffer(scale_queue_, mode.buffers, 2 * lows_at_ * sizeof(float));
    if (tensors.smooth != nullptr) {
      pipe.InitBuffer(smooth_queue_, mode.buffers, pitch_ * sizeof(uint16_t));
    }
  }

  __aicore__ void Process() {
    // Unless this bit is clear, a cast to an 8-bit float ignores its request to saturate.
    constexpr int8_t kGlobalSaturation = 60;
    const int64_t saved = AscendC::GetCtrlSpr<kGlobalSaturation, kGlobalSaturation>();
    AscendC::SetCtrlSpr<kGlobalSaturation, kGlobalSaturation>(0);
    for (; row_ < end_; row_ += tile_.rows) {
      tile_.rows =
          static_cast<uint16_t>(Least<uint64_t>(Least(end_, EnterGroup()) - row_, tile_rows_));
      QuantizeTile();
    }
    AscendC::SetCtrlSpr<kGlobalSaturation, kGlobalSaturation>(saved);
  }

 private:
  using Bytes = AscendC::LocalTensor<uint8_t>;
  using InQueue = AscendC::TQue<AscendC::TPosition::VECIN, 1>;
  using OutQueue = AscendC::TQue<AscendC::TPosition::VECOUT, 1>;

  static constexpr uint32_t kBlockBytes = 32;

  template <class T>
  __aicore__ static T Least(T a, T b) {
    return a < b ? a : b;
  }

  __aicore__ static uint32_t RoundUp(uint32_t value, uint32_t unit) {
    return (value + unit - 1) / unit * unit;
  }

  template <class T>
  __aicore__ static __ubuf__ T* Address(const Bytes& buffer) {
    return (__ubuf__ T*)buffer.GetPhyAddr();
  }

  __aicore__ static AscendC::GlobalTensor<uint8_t> Global(GM_ADDR address) {
    AscendC::GlobalTensor<uint8_t> tensor;
    tensor.SetGlobalBuffer(address);
    return tensor;
  }

  __aicore__ uint64_t OutputBytes(uint64_t elements) const {
    return mode_.output == Output::kInt4 ? elements / 2 : elements;
  }

  // Moves on to the current row's group, and returns where that ends. The last group takes all
  // that is left, whatever its end says.
  __aicore__ uint64_t EnterGroup() {
    if (tensors_.group_ends == nullptr) return end_;
    AscendC::GlobalTensor<int32_t> ends;
    ends.SetGlobalBuffer((__gm__ int32_t*)tensors_.group_ends);
    for (; group_ + 1 < groups_; ++group_) {
      const int64_t end = ends.GetValue(group_);
      if (end > static_cast<int64_t>(row_)) return end;
    }
    return end_;
  }

  __aicore__ void QuantizeTile() {
    Bytes scales = scale_queue_.AllocTensor<uint8_t>();
    tile_.highs = Address<float>(scales);
    tile_.lows = tensors_.offset != nullptr ? tile_.highs + lows_at_ : nullptr;

    const bool stays_loaded = piece_ == length_;
    for (uint64_t column = 0; column < length_; column += piece_) {
      Load(column);
      mode_.is_bfloat16 ? Measure<bfloat16_t>(tile_, column != 0)
                        : Measure<half>(tile_, column != 0);
      AscendC::PipeBarrier<PIPE_V>();
      if (!stays_loaded) Unload();
    }

    const float span = mode_.levels.highest - (tile_.lows != nullptr ? mode_.levels.lowest : 0);
    AscendC::VF_CALL<FindScales>(tile_, mode_.levels.highest, 1 / span);
    AscendC::PipeBarrier<PIPE_V>();

    for (uint64_t column = 0; column < length_; column += piece_) {
      if (!stays_loaded) Load(column);
      Bytes y = y_queue_.AllocTensor<uint8_t>();
      mode_.is_bfloat16 ? ConvertFrom<bfloat16_t>(y) : ConvertFrom<half>(y);
      Unload();
      Store(y, column);
    }
    StoreScales(scales);
  }

  template <class X>
  __aicore__ void ConvertFrom(const Bytes& buffer) {
    __ubuf__ uint8_t* y = Address<uint8_t>(buffer);
    switch (mode_.output) {
      case Output::kInt8:
        return AscendC::VF_CALL<Convert<X, int8_t>>(tile_, y);
      case Output::kInt4:
        return AscendC::VF_CALL<Convert<X, int4b_t>>(tile_, y);
      case Output::kE4M3:
        return AscendC::VF_CALL<Convert<X, fp8_e4m3fn_t>>(tile_, y);
      case Output::kE5M2:
        return AscendC::VF_CALL<Convert<X, fp8_e5m2_t>>(tile_, y);
      case Output::kHiFloat8:
        return AscendC::VF_CALL<Convert<X, hifloat8_t>>(tile_, y);
    }
  }

  // Rows of `bytes` follow one another in global memory, and are `pitch_bytes` apart in UB.
  __aicore__ static uint32_t GapBlocks(uint32_t bytes, uint32_t pitch_bytes) {
    return (pitch_bytes - bytes) / kBlockBytes;
  }

  __aicore__ Bytes Fetch(InQueue& queue, GM_ADDR tensor, uint64_t element, uint16_t rows) {
    const uint32_t bytes = tile_.length * sizeof(uint16_t);
    const Bytes buffer = queue.AllocTensor<uint8_t>();
    AscendC::DataCopyPad(
        buffer, Global(tensor + element * sizeof(uint16_t)),
        AscendC::DataCopyExtParams{rows, bytes, 0, GapBlocks(bytes, pitch_ * sizeof(uint16_t)), 0},
        AscendC::DataCopyPadExtParams<uint8_t>{});
    queue.EnQue(buffer);
    return queue.DeQue<uint8_t>();
  }

  __aicore__ void Load(uint64_t column) {
    tile_.length = static_cast<uint32_t>(Least<uint64_t>(piece_, length_ - column));
    tile_.pitch = pitch_;
    x_ = Fetch(x_queue_, tensors_.x, row_ * length_ + column, tile_.rows);
    tile_.x = Address<uint16_t>(x_);
    if (tensors_.smooth != nullptr) {
      smooth_ = Fetch(smooth_queue_, tensors_.smooth, uint64_t{group_} * length_ + column, 1);
      tile_.smooth = Address<uint16_t>(smooth_);
    }
  }

  __aicore__ void Unload() {
    x_queue_.FreeTensor(x_);
    if (tensors_.smooth != nullptr) smooth_queue_.FreeTensor(smooth_);
  }

  __aicore__ void Store(Bytes y, uint64_t column) {
    y_queue_.EnQue(y);
    y = y_queue_.DeQue<uint8_t>();
    const auto bytes = static_cast<uint32_t>(OutputBytes(tile_.length));
    AscendC::DataCopyPad(
        Global(tensors_.y + OutputBytes(row_ * length_ + column)), y,
        AscendC::DataCopyExtParams{tile_.rows, bytes, GapBlocks(bytes, OutputBytes(pitch_)), 0, 0});
    y_queue_.FreeTensor(y);
  }

  __aicore__ void StoreScales(Bytes scales) {
    scale_queue_.EnQue(scales);
    scales = scale_queue_.DeQue<uint8_t>();
    const AscendC::DataCopyExtParams all{1, static_cast<uint32_t>(tile_.rows * sizeof(float)), 0, 0,
                                         0};
    AscendC::DataCopyPad(Global(tensors_.scale + row_ * sizeof(float)), scales, all);
    if (tensors_.offset != nullptr) {
      AscendC::DataCopyPad(Global(tensors_.offset + row_ * sizeof(float)),
                           scales[lows_at_ * sizeof(float)], all);
    }
    scale_queue_.FreeTensor(scales);
  }

  const Mode mode_;
  const Tensors tensors_;
  const uint32_t length_;
  const uint32_t piece_;  // The elements of a row that are in UB at once.
  const uint32_t pitch_;
  const uint32_t groups_;
  uint32_t tile_rows_;
  uint32_t lows_at_;  // Where the offsets follow the scales, in floats.
  uint64_t row_;
  uint64_t end_;
  uint32_t group_ = 0;

  InQueue x_queue_;
  InQueue smooth_queue_;
  OutQueue y_queue_;
  OutQueue scale_queue_;
  Bytes x_;
  Bytes smooth_;
  Tile tile_{};
};

__aicore__ inline __attribute__((noinline)) void Quantize(AscendC::TPipe& pipe, const Mode& mode,
                                                          const Tensors& tensors,
                                                          const DynamicQuantTilingData& tiling) {
  Quantizer(pipe, mode, tensors, tiling).Process();
}

// The same, for an entry that has no other use for the pipe or the tiling.
__aicore__ inline __attribute__((noinline)) void Quantize(const Mode& mode, const Tensors& tensors,
                                                          GM_ADDR tiling_data) {
  AscendC::TPipe pipe;
  GET_TILING_DATA_WITH_STRUCT(DynamicQuantTilingData, tiling, tiling_data);
  Quantize(pipe, mode, tensors, tiling);
}

}  // namespace dynamic_quant_rows
