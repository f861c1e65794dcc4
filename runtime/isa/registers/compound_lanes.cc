// Arithmetic on lanes that have two parts: complex numbers, and integers with a carry.
#include "runtime/isa/registers/lanes.h"
#include "runtime/numeric/loop.h"

namespace foothill {

using isa::LaneAt;

void abi::ComputeComplex(Operation operation, Type type, VectorRegister& dst,
                         const VectorRegister& a, const VectorRegister& b,
                         const MaskRegister& mask) {
  const bool of_halves = type == Type::kC32;
  const Type part = of_halves ? Type::kF16 : Type::kF32;
  const bool gives_part = operation == Operation::kAbs;
  const numeric::Loop loop =
      numeric::FindExtendedArithmetic(operation, gives_part ? part : type, type, {}, true);
  VectorRegister results{};
  loop({reinterpret_cast<std::byte*>(&results),
        nullptr,
        {reinterpret_cast<const std::byte*>(&a), reinterpret_cast<const std::byte*>(&b)},
        8 * kVectorRegisterBytes / BitsOf(type)},
       {});
  if (gives_part) {
    VectorRegister unused;
    FindRegisterRoutines().interleave[of_halves ? 1 : 2](results, unused, results, {});
  }
  isa::CopyLanes(BitsOf(type) / 8, dst, results, mask);
}

void abi::AddWithCarry(VectorRegister& dst, MaskRegister& carry, const VectorRegister& a,
                       const VectorRegister& b, bool invert_b, const MaskRegister& mask) {
  VectorRegister sums{};
  MaskRegister carries{};
  isa::ForEachLane(mask, 4, [&](size_t lane) {
    const uint32_t addend = LaneAt<uint32_t>(&b, lane) ^ (invert_b ? UINT32_MAX : 0);
    const uint64_t sum =
        uint64_t{LaneAt<uint32_t>(&a, lane)} + addend + isa::HasBit(carry, 4 * lane);
    isa::SetLane(&sums, lane, static_cast<uint32_t>(sum));
    carries.words[lane / 16] |= sum >> 32 << 4 * lane % 64;
  });
  dst = sums;
  carry = carries;
}

}  // namespace foothill
