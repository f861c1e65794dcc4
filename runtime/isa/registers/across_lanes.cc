// Instructions in which a lane of the result depends on other lanes, or on its own index.
#include <algorithm>
#include <array>
#include <numeric>

#include "runtime/isa/registers/lanes.h"
#include "runtime/numeric/formats.h"
#include "runtime/numeric/neighbours.h"

namespace foothill {
namespace {

using abi::kVectorRegisterBytes;
using abi::MaskRegister;
using abi::Reduction;
using abi::RegisterLanes;
using abi::Type;
using abi::VectorRegister;
using isa::LaneAt;
using isa::SetLane;
using numeric::Half;

Half SaturatedHalf(float value) {
  return numeric::ToHalf(value != value ? 0
                                        : std::clamp(value, -numeric::kHalfMax, numeric::kHalfMax));
}

// 0 if no lane takes part.
template <class Matches>
size_t FirstLane(const MaskRegister& mask, RegisterLanes lanes, Matches matches) {
  for (size_t lane = 0; lane < lanes.count; ++lane) {
    if (matches(lane) && isa::HasBit(mask, lane * lanes.mask_step())) return lane;
  }
  return 0;
}

// Bits is the unsigned type as wide as the float, in which these are the bits of infinity.
template <class Bits, Bits kInfinity>
void ReduceFloats(Reduction reduction, Type type, uint32_t group, VectorRegister& results,
                  const VectorRegister& src, const MaskRegister& mask) {
  constexpr Bits kSign = Bits{1} << (8 * sizeof(Bits) - 1);
  constexpr RegisterLanes kLanes{sizeof(Bits), kVectorRegisterBytes / sizeof(Bits)};
  const uint64_t identity = reduction == Reduction::kSum   ? 0
                            : reduction == Reduction::kMax ? kSign | kInfinity
                                                           : kInfinity;
  const abi::RegisterRoutines& routines = abi::FindRegisterRoutines();
  VectorRegister lanes;
  routines.fill(lanes, identity * (UINT64_MAX / std::numeric_limits<Bits>::max()));
  routines.compute[static_cast<int>(abi::LaneOperation::kSelect)]
                  [static_cast<int>(numeric::TypeOf<Bits>())](lanes, src, lanes, mask);
  const bool saturate = type == Type::kF16 && isa::HalvesSaturate();
  VectorRegister folded;
  numeric::FoldNeighbours(
      {reduction, type, static_cast<uint32_t>(std::countr_zero(group)), saturate},
      reinterpret_cast<const std::byte*>(&lanes), 1, reinterpret_cast<std::byte*>(&folded));
  const size_t count = kLanes.count / group;
  std::memcpy(&results, &folded, count * sizeof(Bits));
  if (reduction == Reduction::kSum) return;
  for (size_t i = 0; saturate && i < count; ++i) {
    SetLane(&results, i, SaturatedHalf(numeric::ToFloat(LaneAt<Half>(&folded, i))));
  }
  if (count > 1) return;
  const Bits extreme = LaneAt<Bits>(&folded, 0);
  SetLane<Bits>(&results, 1, FirstLane(mask, kLanes, [&](size_t lane) {
    const Bits bits = LaneAt<Bits>(&src, lane);
    return bits == extreme || (bits & (kSign - 1)) > kInfinity;
  }));
}

template <class T>
void ReduceIntegers(Reduction reduction, RegisterLanes lanes, uint32_t group, void* results,
                    const void* src, const MaskRegister& mask) {
  const int shift = std::countr_zero(group);
  if (reduction == Reduction::kSum) {
    using Sum = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;
    return isa::ForEachLane(mask, lanes.mask_step(), [&](size_t lane) {
      SetLane<Sum>(results, lane >> shift,
                   LaneAt<Sum>(results, lane >> shift) + LaneAt<T>(src, lane));
    });
  }
  const bool larger = reduction == Reduction::kMax;
  for (size_t i = 0; i < lanes.count / group; ++i) {
    SetLane(results, i, larger ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max());
  }
  isa::ForEachLane(mask, lanes.mask_step(), [&](size_t lane) {
    const T best = LaneAt<T>(results, lane >> shift);
    const T value = LaneAt<T>(src, lane);
    SetLane(results, lane >> shift, larger ? std::max(best, value) : std::min(best, value));
  });
  if (group < lanes.count) return;
  SetLane<T>(results, 1, FirstLane(mask, lanes, [&](size_t lane) {
               return LaneAt<T>(src, lane) == LaneAt<T>(results, 0);
             }));
}

}  // namespace

void abi::ReduceRegister(Reduction reduction, Type type, RegisterLanes lanes, uint32_t group,
                         void* dst, const void* src, const MaskRegister& mask) {
  VectorRegister results[2] = {};
  const auto& floats = *static_cast<const VectorRegister*>(src);
  if (type == Type::kF32) {
    ReduceFloats<uint32_t, 0x7F800000>(reduction, type, group, results[0], floats, mask);
  } else if (type == Type::kF16) {
    ReduceFloats<uint16_t, 0x7C00>(reduction, type, group, results[0], floats, mask);
  } else {
    isa::WithWidth(lanes.bytes, [&]<class T>(T) {
      const auto reduce =
          type == numeric::TypeOf<T>() ? ReduceIntegers<T> : ReduceIntegers<std::make_signed_t<T>>;
      reduce(reduction, lanes, group, results, src, mask);
    });
  }
  std::memcpy(dst, results, lanes.bytes * lanes.count);
}

void abi::CountLanes(Type type, RegisterLanes lanes, void* dst, uint64_t start, bool descending) {
  const auto count = [&](auto value_at) {
    for (uint32_t lane = 0; lane < lanes.count; ++lane) {
      SetLane(dst, lane, value_at(descending ? lanes.count - 1 - lane : lane));
    }
  };
  if (type == Type::kF32) {
    count([&](uint32_t index) { return LaneAt<float>(&start, 0) + static_cast<float>(index); });
  } else if (type == Type::kF16) {
    const float first = numeric::ToFloat(LaneAt<Half>(&start, 0));
    const auto round = isa::HalvesSaturate() ? SaturatedHalf : numeric::ToHalf;
    count([&](uint32_t index) { return round(first + static_cast<float>(index)); });
  } else {
    isa::WithWidth(lanes.bytes, [&]<class T>(T) {
      count([&](uint32_t index) { return static_cast<T>(start + index); });
    });
  }
}

void abi::PermuteLanes(uint32_t lane_bytes, VectorRegister& dst, const VectorRegister& src,
                       const VectorRegister& indices) {
  const VectorRegister table = src;
  isa::WithWidth(lane_bytes, [&]<class T>(T) {
    constexpr size_t kLanes = kVectorRegisterBytes / sizeof(T);
    for (size_t lane = 0; lane < kLanes; ++lane) {
      SetLane(&dst, lane, LaneAt<T>(&table, LaneAt<T>(&indices, lane) % kLanes));
    }
  });
}

uint32_t abi::SqueezeLanes(uint32_t lane_bytes, VectorRegister& dst, const VectorRegister& src,
                           const MaskRegister& mask) {
  VectorRegister kept{};
  uint32_t count = 0;
  isa::WithWidth(lane_bytes, [&]<class T>(T) {
    isa::ForEachLane(mask, sizeof(T),
                     [&](size_t lane) { SetLane(&kept, count++, LaneAt<T>(&src, lane)); });
  });
  dst = kept;
  return count * lane_bytes;
}

void abi::RankLanes(uint32_t lane_bytes, VectorRegister& dst, const MaskRegister& mask) {
  isa::WithWidth(lane_bytes, [&]<class T>(T rank) {
    for (size_t lane = 0; lane < kVectorRegisterBytes / sizeof(T); ++lane) {
      SetLane(&dst, lane, rank);
      rank += isa::HasBit(mask, lane * sizeof(T));
    }
  });
}

void abi::CountBytes(VectorRegister& bins, const VectorRegister& src, const MaskRegister& mask,
                     uint32_t first_bin, bool cumulative) {
  std::array<uint16_t, 256> counts{};
  isa::ForEachLane(mask, 1, [&](size_t lane) { ++counts[src.bytes[lane]]; });
  if (cumulative) std::partial_sum(counts.begin(), counts.end(), counts.begin());
  for (size_t bin = 0; bin < kVectorRegisterBytes / 2; ++bin) {
    SetLane<uint16_t>(&bins, bin, LaneAt<uint16_t>(&bins, bin) + counts[first_bin + bin]);
  }
}

}  // namespace foothill
