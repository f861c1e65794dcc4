// What the stages on a vector core share: its tokens, four rows of floats, and the way in and out.
//
// The queues order the copies against the arithmetic. The compiler's automatic synchronisation
// orders one vector call after another, and against GetValue and SetValue.
#pragma once

#include "layout.h"

namespace AtbOps::mla {

template <class T>
__aicore__ inline float ScalarAt(const GlobalTensor<T>& tensor, uint32_t index) {
  if constexpr (IsSameType<T, bfloat16_t>::value) {
    return ToFloat(tensor.GetValue(index));
  } else {
    return static_cast<float>(tensor.GetValue(index));
  }
}

class VectorUnit {
 public:
  // The most that Load and Store move at once, but for a whole row of the input or of int8.
  static constexpr uint32_t kChunk = 3584;

  // A core has the same tokens in every stage. With few tokens, some cores have none.
  __aicore__ VectorUnit(TPipe& pipe, uint32_t tokens) {
    const uint32_t cores = GetBlockNum() * GetTaskRatio();
    first_token_ = GetBlockIdx() * tokens / cores;
    end_token_ = (GetBlockIdx() + 1) * tokens / cores;
    pipe.InitBuffer(in_, 2, kHidden * sizeof(half));
    pipe.InitBuffer(out_, 2, kHidden * sizeof(int8_t));
    pipe.InitBuffer(rows_, 4 * kHidden * sizeof(float));
    pipe.InitBuffer(halves_, kHidden * sizeof(half));
    pipe.InitBuffer(reduction_, kReductionFloats * sizeof(float));
    pipe.InitBuffer(token_scales_, (tokens / cores + 1) * sizeof(float));
  }

  __aicore__ uint32_t FirstToken() const { return first_token_; }
  __aicore__ uint32_t EndToken() const { return end_token_; }
  __aicore__ bool Idle() const { return first_token_ == end_token_; }

  __aicore__ LocalTensor<float> Row(uint32_t index) { return rows_.Get<float>()[index * kHidden]; }

  // The scale that a token was last quantised with. It never has to leave the core.
  __aicore__ float ScaleOf(uint32_t token) {
    return token_scales_.Get<float>().GetValue(token - first_token_);
  }
  __aicore__ void SetScaleOf(uint32_t token, float scale) {
    token_scales_.Get<float>().SetValue(token - first_token_, scale);
  }

  template <class T>
  __aicore__ void Load(const LocalTensor<float>& to, const Runs<T>& from) {
    LocalTensor<T> staged = in_.AllocTensor<T>();
    DataCopyPad(staged, from.first, Bursts(from, true), DataCopyPadExtParams<T>());
    in_.EnQue(staged);
    staged = in_.DeQue<T>();
    const uint32_t count = from.count * from.length;
    if constexpr (IsSameType<T, float>::value) {
      Muls(to, staged, 1.0f, count);
    } else {
      constexpr bool kRounds = IsSameType<T, int32_t>::value;
      Cast(to, staged, kRounds ? RoundMode::CAST_RINT : RoundMode::CAST_NONE, count);
    }
    in_.FreeTensor(staged);
  }

  // Rounds to nearest, ties to even. The way to int8 is through half, and saturates.
  template <class T>
  __aicore__ void Store(const Runs<T>& to, const LocalTensor<float>& from) {
    LocalTensor<T> staged = out_.AllocTensor<T>();
    const uint32_t count = to.count * to.length;
    if constexpr (IsSameType<T, int8_t>::value) {
      Cast(halves_.Get<half>(), from, RoundMode::CAST_RINT, count);
      Cast(staged, halves_.Get<half>(), RoundMode::CAST_RINT, count);
    } else {
      Cast(staged, from, RoundMode::CAST_RINT, count);
    }
    out_.EnQue(staged);
    staged = out_.DeQue<T>();
    DataCopyPad(to.first, staged, Bursts(to, false));
    out_.FreeTensor(staged);
  }

  // values = values / sqrt(mean(values^2) + epsilon) * gamma. It overwrites `work`.
  __aicore__ void Normalize(const LocalTensor<float>& values, const LocalTensor<float>& gamma,
                            const LocalTensor<float>& work, uint32_t count) {
    constexpr float kEpsilon = 1e-6f;
    const LocalTensor<float> result = reduction_.Get<float>();
    Mul(work, values, values, count);
    ReduceSum(result, work, result[kPerBlock<float>], count);
    Muls(result, result, 1.0f / static_cast<int32_t>(count), 1);
    Adds(result, result, kEpsilon, 1);
    Sqrt(result, result, 1);
    Muls(values, values, 1 / result.GetValue(0), count);
    Mul(values, values, gamma, count);
  }

  // It overwrites `work`.
  __aicore__ float LargestMagnitude(const LocalTensor<float>& values,
                                    const LocalTensor<float>& work, uint32_t count) {
    const LocalTensor<float> result = reduction_.Get<float>();
    Abs(work, values, count);
    ReduceMax(result, work, result[kPerBlock<float>], count);
    return result.GetValue(0);
  }

 private:
  // A block for the result, and then a value and an index for each 64 floats.
  static constexpr uint32_t kReductionFloats = kPerBlock<float> + 2 * kHidden / 64;

  template <class T>
  __aicore__ static DataCopyExtParams Bursts(const Runs<T>& runs, bool inward) {
    const uint32_t bytes = runs.length * sizeof(T);
    const uint32_t gap = runs.count > 1 ? runs.pitch * sizeof(T) - bytes : 0;
    return {static_cast<uint16_t>(runs.count), bytes, inward ? gap : 0, inward ? 0 : gap, 0};
  }

  uint32_t first_token_;
  uint32_t end_token_;
  TQue<TPosition::VECIN, 1> in_;
  TQue<TPosition::VECOUT, 1> out_;
  TBuf<TPosition::VECCALC> rows_;
  TBuf<TPosition::VECCALC> halves_;
  TBuf<TPosition::VECCALC> reduction_;
  TBuf<TPosition::VECCALC> token_scales_;
};

}  // namespace AtbOps::mla
