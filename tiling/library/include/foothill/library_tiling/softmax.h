// The softmax family, for host code. A shape's last axis is a row. A request that cannot be met is
// explained on stderr, and gives sizes of 0 or a tiling of no rows at a time.
#pragma once

#include "foothill/ascendc/library/softmax/sizes.h"
#include "foothill/library_tiling/common.h"

namespace foothill::ascendc {

class SoftmaxRequest {
 public:
  // Calls `need_of(rows, columns, arguments...)`.
  template <class NeedOf, class... Arguments>
  SoftmaxRequest(const char* function, const ge::Shape& shape,
                 std::initializer_list<uint32_t> type_bytes, NeedOf need_of, Arguments... arguments)
      : function_(function) {
    const int64_t columns = shape.GetDim(shape.GetDimNum() - 1);
    if (columns <= 0 || shape.GetShapeSize() <= 0 || shape.GetShapeSize() > UINT32_MAX) {
      std::fprintf(stderr, "foothill: %s: the shape is empty, unknown or too large\n", function);
      return;
    }
    for (const uint32_t bytes : type_bytes) {
      if (bytes == 2 || bytes == 4) continue;
      std::fprintf(stderr, "foothill: %s: a type has %u bytes, not 2 or 4\n", function, bytes);
      return;
    }
    need_ = need_of(static_cast<uint32_t>(shape.GetShapeSize() / columns),
                    static_cast<uint32_t>(columns), arguments...);
  }

  uint32_t Least() const { return need_.Least(); }
  uint32_t Most() const { return need_.Most(); }

  template <class Tiling>
  void Fill(uint32_t scratch_bytes, Tiling& tiling) const {
    if (scratch_bytes < Least()) {
      std::fprintf(stderr, "foothill: %s: it needs %u bytes of scratch memory, and has %u\n",
                   function_, Least(), scratch_bytes);
      scratch_bytes = 0;
    }
    need_.Fill(scratch_bytes, tiling);
  }

 private:
  const char* function_;
  SoftmaxNeed need_ = SoftmaxNeed::Plain(0, 0, sizeof(float));
};

inline SoftmaxRequest PlainSoftmaxRequest(const char* function, const ge::Shape& shape,
                                          uint32_t bytes) {
  return {function, shape, {bytes}, SoftmaxNeed::Plain, bytes};
}

inline SoftmaxRequest FlashRequest(const char* function, const ge::Shape& shape, uint32_t bytes,
                                   bool update) {
  return {function, shape, {bytes}, SoftmaxNeed::Flash, bytes, update};
}

inline SoftmaxRequest FlashV2Request(const char* function, const ge::Shape& shape, uint32_t bytes,
                                     uint32_t statistic_bytes, bool basic_block, bool packed) {
  return SoftmaxRequest(function, shape, {bytes, statistic_bytes}, SoftmaxNeed::FlashV2, bytes,
                        statistic_bytes, basic_block, packed);
}

inline SoftmaxRequest FlashV3Request(const char* function, const ge::Shape& shape, uint32_t bytes,
                                     uint32_t statistic_bytes) {
  return {function, shape, {bytes, statistic_bytes}, SoftmaxNeed::FlashV3};
}

inline SoftmaxRequest SoftmaxGradientRequest(const char* function, const ge::Shape& shape,
                                             uint32_t bytes, bool front) {
  return {function, shape, {bytes}, SoftmaxNeed::Gradient, bytes, front};
}

}  // namespace foothill::ascendc

namespace AscendC {

inline uint32_t GetSoftMaxMinTmpSize(const TensorShape& shape, uint32_t statistic_bytes,
                                     bool /*reuse_source*/) {
  return foothill::ascendc::PlainSoftmaxRequest(__func__, shape, statistic_bytes).Least();
}

inline uint32_t GetSoftMaxMaxTmpSize(const TensorShape& shape, uint32_t statistic_bytes,
                                     bool /*reuse_source*/) {
  return foothill::ascendc::PlainSoftmaxRequest(__func__, shape, statistic_bytes).Most();
}

inline void SoftMaxTilingFunc(const TensorShape& shape, uint32_t statistic_bytes,
                              uint32_t scratch_bytes, tiling::SoftMaxTiling& tiling) {
  foothill::ascendc::PlainSoftmaxRequest(__func__, shape, statistic_bytes)
      .Fill(scratch_bytes, tiling);
}

inline bool IsBasicBlockInSoftMax(const tiling::SoftMaxTiling& tiling, uint32_t element_bytes = 2) {
  return tiling.splitM != 0 && tiling.splitM % 8 == 0 && tiling.tailM == 0 &&
         tiling.srcK % 64 == 0 && tiling.srcK * element_bytes >= 256 && tiling.srcK < 2048;
}

inline uint32_t GetLogSoftMaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                        bool /*reuse_source*/) {
  return foothill::ascendc::PlainSoftmaxRequest(__func__, shape, element_bytes).Least();
}

inline uint32_t GetLogSoftMaxMaxTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                        bool /*reuse_source*/) {
  return foothill::ascendc::PlainSoftmaxRequest(__func__, shape, element_bytes).Most();
}

inline void LogSoftMaxTilingFunc(const TensorShape& shape, uint32_t element_bytes,
                                 uint32_t scratch_bytes, tiling::LogSoftMaxTiling& tiling) {
  foothill::ascendc::PlainSoftmaxRequest(__func__, shape, element_bytes)
      .Fill(scratch_bytes, tiling);
}

inline uint32_t GetSoftMaxFlashMinTmpSize(const TensorShape& shape, uint32_t statistic_bytes,
                                          bool update, bool /*reuse_source*/) {
  return foothill::ascendc::FlashRequest(__func__, shape, statistic_bytes, update).Least();
}

inline uint32_t GetSoftMaxFlashMaxTmpSize(const TensorShape& shape, uint32_t statistic_bytes,
                                          bool update, bool /*reuse_source*/) {
  return foothill::ascendc::FlashRequest(__func__, shape, statistic_bytes, update).Most();
}

inline void SoftMaxFlashTilingFunc(const TensorShape& shape, uint32_t statistic_bytes,
                                   uint32_t scratch_bytes, tiling::SoftMaxTiling& tiling,
                                   bool update = false) {
  foothill::ascendc::FlashRequest(__func__, shape, statistic_bytes, update)
      .Fill(scratch_bytes, tiling);
}

// `packed` is for SOFTMAX_OUTPUT_WITHOUT_BRC.
inline uint32_t GetSoftMaxFlashV2MinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                            uint32_t statistic_bytes, bool /*update*/,
                                            bool basic_block = false, bool packed = false) {
  return foothill::ascendc::FlashV2Request(__func__, shape, element_bytes, statistic_bytes,
                                           basic_block, packed)
      .Least();
}

inline uint32_t GetSoftMaxFlashV2MaxTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                            uint32_t statistic_bytes, bool /*update*/,
                                            bool basic_block = false, bool packed = false) {
  return foothill::ascendc::FlashV2Request(__func__, shape, element_bytes, statistic_bytes,
                                           basic_block, packed)
      .Most();
}

inline void SoftMaxFlashV2TilingFunc(const TensorShape& shape, uint32_t element_bytes,
                                     uint32_t statistic_bytes, uint32_t scratch_bytes,
                                     tiling::SoftMaxTiling& tiling, bool /*update*/,
                                     bool basic_block = false, bool packed = false) {
  foothill::ascendc::FlashV2Request(__func__, shape, element_bytes, statistic_bytes, basic_block,
                                    packed)
      .Fill(scratch_bytes, tiling);
}

inline void GetSoftMaxFlashV3MaxMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                           uint32_t statistic_bytes, uint32_t& most,
                                           uint32_t& least, bool /*update*/,
                                           bool /*basic_block*/ = false) {
  const auto request =
      foothill::ascendc::FlashV3Request(__func__, shape, element_bytes, statistic_bytes);
  most = request.Most();
  least = request.Least();
}

inline void SoftMaxFlashV3TilingFunc(const TensorShape& shape, uint32_t element_bytes,
                                     uint32_t statistic_bytes, uint32_t scratch_bytes,
                                     tiling::SoftMaxTiling& tiling, bool /*update*/,
                                     bool /*basic_block*/ = false) {
  foothill::ascendc::FlashV3Request(__func__, shape, element_bytes, statistic_bytes)
      .Fill(scratch_bytes, tiling);
}

inline uint32_t GetSoftMaxGradMinTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                         bool front, bool /*reuse_source*/) {
  return foothill::ascendc::SoftmaxGradientRequest(__func__, shape, element_bytes, front).Least();
}

inline uint32_t GetSoftMaxGradMaxTmpSize(const TensorShape& shape, uint32_t element_bytes,
                                         bool front, bool /*reuse_source*/) {
  return foothill::ascendc::SoftmaxGradientRequest(__func__, shape, element_bytes, front).Most();
}

inline void SoftMaxGradTilingFunc(const TensorShape& shape, uint32_t element_bytes,
                                  uint32_t scratch_bytes, tiling::SoftMaxTiling& tiling,
                                  bool front = false) {
  foothill::ascendc::SoftmaxGradientRequest(__func__, shape, element_bytes, front)
      .Fill(scratch_bytes, tiling);
}

}  // namespace AscendC
