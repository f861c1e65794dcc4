// The shape that a tensor may carry. No instruction reads it; library calls and dumps do.
#pragma once

#include "foothill/ascendc/data_format.h"
#include "foothill/ascendc/layout.h"
#include "runtime/abi/core.h"

#ifndef K_MAX_SHAPE_DIM
#define K_MAX_SHAPE_DIM 8
#endif

// Gives ShapeInfo's constructor a rank and its extents.
#define ASCENDC_SHAPE(rank, ...) rank, ::foothill::ascendc::Extents{{__VA_ARGS__}}.values

namespace foothill::ascendc {

// Kernels lower K_MAX_SHAPE_DIM to save stack. Ignoring that keeps one layout across a program.
inline constexpr int kMaxRank = AscendC::Std::max(K_MAX_SHAPE_DIM, 8);

struct Extents {
  uint32_t values[kMaxRank];
};

}  // namespace foothill::ascendc

namespace AscendC {

struct ShapeInfo {
  ShapeInfo() = default;
  ShapeInfo(uint8_t rank, const uint32_t extents[], DataFormat format = DataFormat::ND)
      : ShapeInfo(rank, extents, rank, extents, format) {}
  ShapeInfo(uint8_t rank, const uint32_t extents[], uint8_t original_rank,
            const uint32_t original_extents[], DataFormat format)
      : shapeDim(rank), originalShapeDim(original_rank), dataFormat(format) {
    Fill(shape, rank, extents);
    Fill(originalShape, original_rank, original_extents);
  }

  uint8_t shapeDim = 0;
  uint8_t originalShapeDim = 0;
  uint32_t shape[foothill::ascendc::kMaxRank] = {};
  uint32_t originalShape[foothill::ascendc::kMaxRank] = {};
  DataFormat dataFormat = DataFormat::ND;

 private:
  static void Fill(uint32_t* to, int rank, const uint32_t* from) {
    if (rank > foothill::ascendc::kMaxRank) {
      foothill::abi::Fail("ShapeInfo", foothill::abi::Fault::kBadArgument,
                          "the shape has %d dimensions, and the limit is %d", rank,
                          foothill::ascendc::kMaxRank);
    }
    for (int i = 0; i < rank; ++i) to[i] = from[i];
  }
};

inline uint64_t GetShapeSize(const ShapeInfo& info) {
  uint64_t elements = 1;
  for (int i = 0; i < info.shapeDim; ++i) elements *= info.shape[i];
  return elements;
}

}  // namespace AscendC

namespace foothill::ascendc {

// The part of a tensor that describes its shape: a ShapeInfo, or the TensorTrait that T names.
template <class T>
class Shaped {
 public:
  void SetShapeInfo(const AscendC::ShapeInfo& info) { shapeInfo_ = info; }
  AscendC::ShapeInfo GetShapeInfo() const { return shapeInfo_; }

  AscendC::ShapeInfo shapeInfo_;
};

template <class T, AscendC::TPosition kPosition, class Layout>
class Shaped<AscendC::TensorTrait<T, kPosition, Layout>> {
  using Trait = AscendC::TensorTrait<T, kPosition, Layout>;

 public:
  Trait& GetTensorTrait() { return trait_; }
  const Trait& GetTensorTrait() const { return trait_; }
  void SetTensorTrait(const Trait& trait) { trait_ = trait; }
  decltype(auto) GetLayout() const { return trait_.GetLayout(); }
  decltype(auto) GetShape() const { return trait_.GetShape(); }
  decltype(auto) GetStride() const { return trait_.GetStride(); }

 private:
  Trait trait_;
};

}  // namespace foothill::ascendc
