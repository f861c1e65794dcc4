// A register as a few of the CPU's vectors. Compiled once for each target.
#if defined(FOOTHILL_ISA_REGISTERS_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_ISA_REGISTERS_LANES_INL_H
#undef FOOTHILL_ISA_REGISTERS_LANES_INL_H
#else
#define FOOTHILL_ISA_REGISTERS_LANES_INL_H
#endif

#include "runtime/isa/registers/lanes.h"
#include "runtime/numeric/rounding-inl.h"

// Unrolling and inlining emulated vectors takes the compiler minutes, for CPUs that are seldom met.
// That target is compiled last, so this reaches no other.
#if HWY_TARGET == HWY_EMU128
#undef HWY_UNROLL
#define HWY_UNROLL(times)
#undef HWY_INLINE
#define HWY_INLINE inline
#endif

HWY_BEFORE_NAMESPACE();
namespace foothill::isa::HWY_NAMESPACE {

using namespace numeric;
using namespace numeric::HWY_NAMESPACE;

using ByteTag = hn::ScalableTag<uint8_t>;
using Bytes = hn::Vec<ByteTag>;

// Routines go through a register in steps of one vector. `at` is the first byte of a step.
inline constexpr size_t kStepBytes = hn::MaxLanes(ByteTag());

HWY_INLINE Ints WordsAt(const VectorRegister& from, size_t at) {
  return hn::BitCast(IntTag(), hn::LoadU(ByteTag(), from.bytes + at));
}

// The step's bits for lanes of kLaneBytes, each read `offset` bits above the lane's first.
template <size_t kLaneBytes>
HWY_INLINE uint64_t MaskBitsAt(const MaskRegister& mask, size_t at, int offset = 0) {
  uint64_t bits = 0;
  std::memcpy(&bits, reinterpret_cast<const uint8_t*>(&mask) + at / 8, kStepBytes / 8);
  return bits >> offset & abi::LaneBitsOf(kLaneBytes);
}

// Every byte of the lanes that take part.
template <size_t kLaneBytes>
HWY_INLINE auto ActiveBytes(const MaskRegister& mask, size_t at, int offset = 0) {
  const uint64_t bits = MaskBitsAt<kLaneBytes>(mask, at, offset) * ((1U << kLaneBytes) - 1);
  return hn::LoadMaskBits(ByteTag(), reinterpret_cast<const uint8_t*>(&bits));
}

HWY_INLINE void StoreWords(Ints words, VectorRegister& to, size_t at) {
  hn::StoreU(hn::BitCast(ByteTag(), words), ByteTag(), to.bytes + at);
}

template <size_t kLaneBytes>
HWY_INLINE bool AllActive(const MaskRegister& mask, int offset = 0) {
  const uint64_t common = mask.words[0] & mask.words[1] & mask.words[2] & mask.words[3];
  return (~common >> offset & abi::LaneBitsOf(kLaneBytes)) == 0;
}

template <size_t kLaneBytes>
HWY_NOINLINE void ClearSome(VectorRegister& lanes, const MaskRegister& mask, int offset) {
  HWY_UNROLL(4)
  for (size_t at = 0; at < kVectorRegisterBytes; at += kStepBytes) {
    const Bytes all = hn::LoadU(ByteTag(), lanes.bytes + at);
    hn::StoreU(hn::IfThenElseZero(ActiveBytes<kLaneBytes>(mask, at, offset), all), ByteTag(),
               lanes.bytes + at);
  }
}

// Routines compute every lane and then call this, since most masks leave none out.
template <size_t kLaneBytes>
HWY_INLINE void ClearInactive(VectorRegister& lanes, const MaskRegister& mask, int offset = 0) {
  if (!AllActive<kLaneBytes>(mask, offset)) ClearSome<kLaneBytes>(lanes, mask, offset);
}

// Stores a bit for each lane that takes part and has all of its bits set.
template <size_t kLaneBytes>
HWY_INLINE void StoreTruths(Ints truths, const MaskRegister& mask, MaskRegister& to, size_t at) {
  uint64_t bits = 0;
  hn::StoreMaskBits(ByteTag(), hn::MaskFromVec(hn::BitCast(ByteTag(), truths)),
                    reinterpret_cast<uint8_t*>(&bits));
  bits &= MaskBitsAt<kLaneBytes>(mask, at);
  std::memcpy(reinterpret_cast<uint8_t*>(&to) + at / 8, &bits, kStepBytes / 8);
}

template <class T>
inline constexpr int kBitsOf = abi::BitsOf(TypeOf<T>());

// Element `part` of each 32-bit word, as Floats or Ints.
template <class T>
HWY_INLINE auto Extract(Ints words, int part) {
  constexpr int kBits = kBitsOf<T>;
  if constexpr (std::is_same_v<T, float>) {
    return FromBits(words);
  } else if constexpr (kBits == 32) {
    return words;
  } else if constexpr (std::is_same_v<T, BFloat16>) {
    return FromBits(hn::And(hn::ShiftLeftSame(words, 16 - 16 * part), SplatInt(~0xFFFF)));
  } else if constexpr (std::is_same_v<T, Half>) {
    const hn::Rebind<uint16_t, IntTag> narrow;
    const auto low = hn::BitCast(hn::RebindToUnsigned<IntTag>(), words);
    uint16_t lanes[hn::MaxLanes(narrow)];
    hn::StoreU(hn::TruncateTo(narrow, hn::ShiftRightSame(low, 16 * part)), narrow, lanes);
    return LoadWide(FloatTag(), reinterpret_cast<const Half*>(lanes));
  } else if constexpr (std::is_unsigned_v<T>) {
    return hn::And(hn::ShiftRightSame(words, kBits * part), SplatInt((1 << kBits) - 1));
  } else {
    return hn::ShiftRight<32 - kBits>(hn::ShiftLeftSame(words, 32 - kBits * (part + 1)));
  }
}

// The reverse, with zeros in the other parts. Floats round to nearest even, and integers wrap.
template <class T, class V>
HWY_INLINE Ints Insert(V value, int part) {
  constexpr int kBits = kBitsOf<T>;
  if constexpr (kBits == 32) {
    return hn::BitCast(IntTag(), value);
  } else if constexpr (kIsFloat<T>) {
    uint16_t lanes[hn::MaxLanes(IntTag())];
    StoreNarrow(value, FloatTag(), reinterpret_cast<T*>(lanes));
    return hn::ShiftLeftSame(LoadWide(IntTag(), lanes), 16 * part);
  } else {
    return hn::ShiftLeftSame(hn::And(value, SplatInt((1 << kBits) - 1)), kBits * part);
  }
}

template <class T>
HWY_INLINE auto& EntryFor(auto& row) {
  return row[static_cast<int>(TypeOf<T>())];
}

}  // namespace foothill::isa::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
