// Loads, stores and shuffles of whole registers.
#include "runtime/numeric/targets.h"

#include <algorithm>

#include "runtime/isa/registers/routines.h"
#include "runtime/isa/registers/traffic.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/isa/registers/move_routines.cc"
#include "hwy/foreach_target.h"
#include "runtime/isa/registers/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::isa::HWY_NAMESPACE {
namespace {

using abi::kBlockBytes;
using abi::LoadShape;
using abi::StoreShape;

// The low end of each Lane comes from UB.
template <class Lane, class Element>
struct Unpack {
  static constexpr size_t kBytes = kVectorRegisterBytes / sizeof(Lane) * sizeof(Element);

  static HWY_INLINE void Spread(VectorRegister& dst, const void* src) {
    const hn::ScalableTag<Lane> wide;
    HWY_UNROLL(4)
    for (size_t lane = 0; lane < kVectorRegisterBytes / sizeof(Lane); lane += hn::Lanes(wide)) {
      const auto elements =
          hn::LoadU(hn::Rebind<Element, decltype(wide)>(), static_cast<const Element*>(src) + lane);
      if constexpr (sizeof(Lane) == sizeof(Element)) {
        hn::StoreU(elements, wide, reinterpret_cast<Lane*>(&dst) + lane);
      } else {
        hn::StoreU(hn::PromoteTo(wide, elements), wide, reinterpret_cast<Lane*>(&dst) + lane);
      }
    }
  }
};

void Fill(VectorRegister& dst, uint64_t word) {
  const Bytes bytes = hn::BitCast(ByteTag(), hn::Set(hn::ScalableTag<uint64_t>(), word));
  HWY_UNROLL(4)
  for (size_t at = 0; at < kVectorRegisterBytes; at += kStepBytes) {
    hn::StoreU(bytes, ByteTag(), dst.bytes + at);
  }
}

template <class T>
struct Broadcast {
  static constexpr size_t kBytes = sizeof(T);

  static HWY_INLINE void Spread(VectorRegister& dst, const void* src) {
    Fill(dst, LaneAt<T>(src, 0) * (UINT64_MAX / std::numeric_limits<T>::max()));
  }
};

// Lane i is element i * kTimes / kOver, of the first kElements.
template <class T, size_t kTimes, size_t kOver, size_t kElements>
struct Sample {
  static constexpr size_t kBytes = kElements * sizeof(T);

  static HWY_INLINE void Spread(VectorRegister& __restrict dst, const void* __restrict src) {
    for (size_t group = 0; group < kVectorRegisterBytes / sizeof(T) / kOver; ++group) {
      const T element = LaneAt<T>(src, group * kTimes % kElements);
      for (size_t copy = 0; copy < kOver; ++copy) SetLane(&dst, group * kOver + copy, element);
    }
  }
};

template <class Shape>
void Load(const char* call, VectorRegister& dst, const void* src) {
  constexpr uint32_t kAlignment = std::min<size_t>(Shape::kBytes, kBlockBytes);
  constexpr Use kUse = Shape::kBytes <= 4 ? Use::kRead : Use::kReadToBeMasked;
  AccessUb(FOOTHILL_CALLER(call), src, Shape::kBytes, kAlignment, kUse);
  Shape::Spread(dst, src);
}

template <class Lane, class Element>
HWY_INLINE void Pack(void* dst, const VectorRegister& src) {
  const hn::ScalableTag<Lane> wide;
  const hn::Rebind<Element, decltype(wide)> narrow;
  HWY_UNROLL(4)
  for (size_t lane = 0; lane < kVectorRegisterBytes / sizeof(Lane); lane += hn::Lanes(wide)) {
    const auto lanes = hn::LoadU(wide, reinterpret_cast<const Lane*>(&src) + lane);
    if constexpr (sizeof(Lane) == sizeof(Element)) {
      hn::StoreU(lanes, narrow, static_cast<Element*>(dst) + lane);
    } else {
      hn::StoreU(hn::TruncateTo(narrow, lanes), narrow, static_cast<Element*>(dst) + lane);
    }
  }
}

template <class Lane, class Element>
HWY_NOINLINE void StorePartly(Caller caller, void* dst, const VectorRegister& src,
                              const MaskRegister& mask) {
  VectorRegister packed;
  Pack<Lane, Element>(&packed, src);
  StoreSomeLanes(caller, dst, &packed, sizeof(Element), mask, sizeof(Lane));
}

template <class Lane, class Element>
void Store(const char* call, void* dst, const VectorRegister& src, const MaskRegister& mask) {
  if (!AllActive<sizeof(Lane)>(mask)) {
    StorePartly<Lane, Element>(FOOTHILL_CALLER(call), dst, src, mask);
    return KeepFrame();
  }
  AccessUb(FOOTHILL_CALLER(call), dst, Unpack<Lane, Element>::kBytes, kBlockBytes, Use::kWrite);
  Pack<Lane, Element>(dst, src);
}

template <class T>
void Interleave(VectorRegister& dst0, VectorRegister& dst1, const VectorRegister& a,
                const VectorRegister& b) {
  const hn::ScalableTag<T> d;
  VectorRegister both[2];
  for (size_t lane = 0; lane < kVectorRegisterBytes / sizeof(T); lane += hn::Lanes(d)) {
    hn::StoreInterleaved2(hn::LoadU(d, reinterpret_cast<const T*>(&a) + lane),
                          hn::LoadU(d, reinterpret_cast<const T*>(&b) + lane), d,
                          reinterpret_cast<T*>(both) + 2 * lane);
  }
  Pack<T, T>(&dst0, both[0]);
  Pack<T, T>(&dst1, both[1]);
}

template <class T>
void Deinterleave(VectorRegister& dst0, VectorRegister& dst1, const VectorRegister& a,
                  const VectorRegister& b) {
  const hn::ScalableTag<T> d;
  constexpr size_t kLanes = kVectorRegisterBytes / sizeof(T);
  VectorRegister even;
  VectorRegister odd;
  for (size_t lane = 0; lane < kLanes; lane += hn::Lanes(d)) {
    const T* from = reinterpret_cast<const T*>(2 * lane < kLanes ? &a : &b) + 2 * lane % kLanes;
    const auto low = hn::LoadU(d, from);
    const auto high = hn::LoadU(d, from + hn::Lanes(d));
    hn::StoreU(hn::ConcatEven(d, high, low), d, reinterpret_cast<T*>(&even) + lane);
    hn::StoreU(hn::ConcatOdd(d, high, low), d, reinterpret_cast<T*>(&odd) + lane);
  }
  Pack<T, T>(&dst0, even);
  Pack<T, T>(&dst1, odd);
}

template <class... T>
void ListShuffles(abi::RegisterRoutines& routines) {
  ((routines.interleave[std::countr_zero(sizeof(T))] = Interleave<T>), ...);
  ((routines.deinterleave[std::countr_zero(sizeof(T))] = Deinterleave<T>), ...);
}

#define FOOTHILL_LOAD(shape, ...) \
  routines.load[static_cast<int>(LoadShape::shape)] = Load<__VA_ARGS__>
#define FOOTHILL_STORE(shape, Lane, Element) \
  routines.store[static_cast<int>(StoreShape::shape)] = Store<Lane, Element>

void ListMoveRoutines(abi::RegisterRoutines& routines) {
  routines.fill = Fill;
  ListShuffles<uint8_t, uint16_t, uint32_t, uint64_t>(routines);
  FOOTHILL_LOAD(kWhole, Unpack<uint8_t, uint8_t>);
  FOOTHILL_LOAD(kBroadcast8, Broadcast<uint8_t>);
  FOOTHILL_LOAD(kBroadcast16, Broadcast<uint16_t>);
  FOOTHILL_LOAD(kBroadcast32, Broadcast<uint32_t>);
  FOOTHILL_LOAD(kBroadcastBlock, Sample<uint64_t, 1, 1, 4>);
  FOOTHILL_LOAD(kUnpack8, Unpack<uint16_t, uint8_t>);
  FOOTHILL_LOAD(kUnpack16, Unpack<uint32_t, uint16_t>);
  FOOTHILL_LOAD(kUnpack32, Unpack<uint64_t, uint32_t>);
  FOOTHILL_LOAD(kUnpack8To32, Unpack<uint32_t, uint8_t>);
  FOOTHILL_LOAD(kTwice8, Sample<uint8_t, 1, 2, 128>);
  FOOTHILL_LOAD(kTwice16, Sample<uint16_t, 1, 2, 64>);
  FOOTHILL_LOAD(kEven8, Sample<uint8_t, 2, 1, 512>);
  FOOTHILL_LOAD(kEven16, Sample<uint16_t, 2, 1, 256>);
  FOOTHILL_LOAD(kFillBlocks16, Sample<uint16_t, 1, 16, 8>);
  FOOTHILL_LOAD(kFillBlocks32, Sample<uint32_t, 1, 8, 8>);
  FOOTHILL_STORE(k8, uint8_t, uint8_t);
  FOOTHILL_STORE(k16, uint16_t, uint16_t);
  FOOTHILL_STORE(k32, uint32_t, uint32_t);
  FOOTHILL_STORE(k64, uint64_t, uint64_t);
  FOOTHILL_STORE(k16To8, uint16_t, uint8_t);
  FOOTHILL_STORE(k32To16, uint32_t, uint16_t);
  FOOTHILL_STORE(k64To32, uint64_t, uint32_t);
  FOOTHILL_STORE(k32To8, uint32_t, uint8_t);
}

#undef FOOTHILL_STORE
#undef FOOTHILL_LOAD

}  // namespace
}  // namespace foothill::isa::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::isa {

HWY_EXPORT(ListMoveRoutines);

void AddMoveRoutines(abi::RegisterRoutines& routines) {
  HWY_DYNAMIC_DISPATCH(ListMoveRoutines)(routines);
}

}  // namespace foothill::isa
#endif
