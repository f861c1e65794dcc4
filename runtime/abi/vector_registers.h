// The vector registers of dav-3510, and the instructions between them. Kernel code owns the
// registers, as variables. These instructions run at once, outside the pipes' queues, and a result
// may be in the same register as a source.
#pragma once

#include "runtime/abi/compare.h"
#include "runtime/abi/elementwise.h"
#include "runtime/abi/reduce.h"

namespace foothill::abi {

inline constexpr uint32_t kVectorRegisterBytes = 256;

struct alignas(64) VectorRegister {
  unsigned char bytes[kVectorRegisterBytes];
};

// A bit for each byte of a vector register. A lane takes part if the bit of its first byte is set.
struct MaskRegister {
  uint64_t words[kVectorRegisterBytes / 64];
};

// The bits of one word of a mask that count for lanes of 1, 2, 4 or 8 bytes.
constexpr uint64_t LaneBitsOf(uint32_t lane_bytes) {
  return UINT64_MAX / ((uint64_t{1} << lane_bytes) - 1);
}

// Lanes that the mask leaves out become zero. The three groups read a; a and b; and dst too.
enum class LaneOperation : uint8_t {
  kCopy,
  kNot,
  kAbs,
  kNeg,
  kRelu,
  kExp,
  kLog,
  kLog2,
  kLog10,
  kSqrt,
  // These take a subnormal operand for zero, and give zero for a subnormal result.
  kFlushedExp,
  kFlushedLog,
  kFlushedLog2,
  kFlushedLog10,
  kFlushedSqrt,

  kFlushedDiv,
  kSelect,  // Lanes that the mask leaves out take b.
  kAnd,
  kOr,
  kXor,
  kAdd,
  kSub,
  kMul,
  kMulHigh,  // The upper half of the product of two integers.
  kDiv,      // An integer divided by zero has every bit set.
  kMin,
  kMax,
  kShiftLeft,  // By any unsigned count.
  kShiftRight,
  kLeakyRelu,  // a * b if a has its sign bit, else a.

  kAccumulateProduct,  // dst + a * b, rounded once.
  kScaleAndAdd,        // dst * a + b, rounded once.
};
inline constexpr int kLaneOperationCount = static_cast<int>(LaneOperation::kScaleAndAdd) + 1;

// A conversion works in containers as wide as the wider type, or of four bytes if one type has
// four bits. The mask goes by the source's elements, and the rest of dst becomes zero. From a float
// type to itself it rounds to a whole number.
struct CastModes {
  Rounding rounding;
  bool saturate;     // Counts only while the control register leaves it to the instruction.
  uint8_t position;  // Of the narrower element in its container. Those of four bits go in pairs.
};

// How the bytes of UB are spread over a register.
enum class LoadShape : uint8_t {
  kWhole,
  kBroadcast8,
  kBroadcast16,
  kBroadcast32,
  kBroadcastBlock,
  kUnpack8,  // Each element, then as many zero bits.
  kUnpack16,
  kUnpack32,
  kUnpack8To32,
  kTwice8,
  kTwice16,
  kEven8,
  kEven16,
  kFillBlocks16,  // Each of eight elements fills a block.
  kFillBlocks32,
};
inline constexpr int kLoadShapeCount = static_cast<int>(LoadShape::kFillBlocks32) + 1;

// The width of the lanes, and how much of the low end of each goes to UB.
enum class StoreShape : uint8_t { k8, k16, k32, k64, k16To8, k32To16, k64To32, k32To8 };
inline constexpr int kStoreShapeCount = static_cast<int>(StoreShape::k32To8) + 1;

// The types up to float are those that lanes compute with.
inline constexpr int kLaneTypeCount = static_cast<int>(Type::kF32) + 1;

// An instruction does so little that choosing its loop each time would cost more than running it.
// Front ends index these with constants instead. An entry that the chip has no use for is null.
struct RegisterRoutines {
  using Compute = void (*)(VectorRegister& dst, const VectorRegister& a, const VectorRegister& b,
                           const MaskRegister& mask);
  // Only kNotEqual holds for a NaN.
  using Compare = void (*)(MaskRegister& dst, const VectorRegister& a, const VectorRegister& b,
                           const MaskRegister& mask);
  using Cast = void (*)(VectorRegister& dst, const VectorRegister& src, const MaskRegister& mask,
                        CastModes modes);
  // Takes a and b as one sequence and dst0 and dst1 as two, or the reverse.
  using Shuffle = void (*)(VectorRegister& dst0, VectorRegister& dst1, const VectorRegister& a,
                           const VectorRegister& b);

  Compute compute[kLaneOperationCount][kLaneTypeCount];
  Compare compare[static_cast<int>(Relation::kNotEqual) + 1][kLaneTypeCount];
  Cast cast[kLaneTypeCount][kLaneTypeCount];  // To, from. Neither has 64 bits.
  Shuffle interleave[4];                      // By the logarithm of an element's bytes.
  Shuffle deinterleave[4];
  void (*fill)(VectorRegister& dst, uint64_t word);

  // As in register_moves.h.
  void (*load[kLoadShapeCount])(const char* call, VectorRegister& dst, const void* src);
  void (*store[kStoreShapeCount])(const char* call, void* dst, const VectorRegister& src,
                                  const MaskRegister& mask);
};

// The fastest for this CPU. They all give the same bits.
FOOTHILL_API __attribute__((const)) const RegisterRoutines& FindRegisterRoutines() noexcept;

// Lanes that lie side by side in one register or in two, and share one mask.
struct RegisterLanes {
  uint32_t bytes;  // Of each.
  uint32_t count;

  constexpr uint32_t mask_step() const { return kVectorRegisterBytes / count; }
};

// The conversions that have no routine. With `paired`, the 64-bit side takes two registers and the
// other side is dense.
FOOTHILL_API void CastRegister(const char* call, Type dst_type, void* dst, Type src_type,
                               const void* src, const MaskRegister& mask, CastModes modes,
                               bool paired);

// Takes kAdd, kSub, kMul, kDiv and kAbs on kC32 and kC64. A modulus is the real part of its lane.
FOOTHILL_API void ComputeComplex(Operation operation, Type type, VectorRegister& dst,
                                 const VectorRegister& a, const VectorRegister& b,
                                 const MaskRegister& mask);

// a + b + carry in 32-bit lanes, with b inverted to subtract. It leaves the new carries.
FOOTHILL_API void AddWithCarry(VectorRegister& dst, MaskRegister& carry, const VectorRegister& a,
                               const VectorRegister& b, bool invert_b, const MaskRegister& mask);

// Each group of neighbours gives an element of dst, and the rest is zero. Lanes that the mask
// leaves out count as the identity. A sum of 16-bit integers has 32 bits. If the group is the
// whole, the index of a maximum or a minimum follows it.
FOOTHILL_API void ReduceRegister(Reduction reduction, Type type, RegisterLanes lanes,
                                 uint32_t group, void* dst, const void* src,
                                 const MaskRegister& mask);

// The sums of `start`, given as its bits, and each lane's index, counted from either end.
FOOTHILL_API void CountLanes(Type type, RegisterLanes lanes, void* dst, uint64_t start,
                             bool descending);

// Indices are as wide as the lanes, and wrap.
FOOTHILL_API void PermuteLanes(uint32_t lane_bytes, VectorRegister& dst, const VectorRegister& src,
                               const VectorRegister& indices);

// Moves the lanes that take part to the front, and returns their bytes.
FOOTHILL_API uint32_t SqueezeLanes(uint32_t lane_bytes, VectorRegister& dst,
                                   const VectorRegister& src, const MaskRegister& mask);

// Gives each lane the number of lanes before it that take part.
FOOTHILL_API void RankLanes(uint32_t lane_bytes, VectorRegister& dst, const MaskRegister& mask);

// Adds to each 16-bit lane how many bytes of src equal `first_bin` plus its index or, if
// `cumulative`, are at most that.
FOOTHILL_API void CountBytes(VectorRegister& bins, const VectorRegister& src,
                             const MaskRegister& mask, uint32_t first_bin, bool cumulative);

// The first `count` lanes, where that is not all of them.
FOOTHILL_API MaskRegister FirstLanesMask(uint32_t lane_bytes, uint32_t count);

struct MaskPair {
  MaskRegister first;
  MaskRegister second;
};

// Like the routines for vectors, on groups of 1, 2 or 4 bits.
FOOTHILL_API MaskPair InterleaveMasks(uint32_t bits, const MaskRegister& a, const MaskRegister& b);
FOOTHILL_API MaskPair DeinterleaveMasks(uint32_t bits, const MaskRegister& a,
                                        const MaskRegister& b);

}  // namespace foothill::abi
