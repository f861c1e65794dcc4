// Arithmetic on lanes that have two parts: complex numbers, and integers with a carry.
#include <cmath>

#include "runtime/isa/registers/lanes.h"
#include "runtime/numeric/formats.h"

namespace foothill {
namespace {

using abi::LaneOperation;
using abi::MaskRegister;
using abi::VectorRegister;
using isa::LaneAt;

struct Complex {
  double real;
  double imaginary;
};

// By the textbook's formulas, as on the device. Doubles keep the terms in range.
Complex Apply(LaneOperation operation, Complex a, Complex b) {
  if (operation == LaneOperation::kAbs) return {std::hypot(a.real, a.imaginary), 0};
  if (operation == LaneOperation::kAdd) return {a.real + b.real, a.imaginary + b.imaginary};
  if (operation == LaneOperation::kSub) return {a.real - b.real, a.imaginary - b.imaginary};
  if (operation == LaneOperation::kMul) {
    return {a.real * b.real - a.imaginary * b.imaginary,
            a.real * b.imaginary + a.imaginary * b.real};
  }
  const double norm = b.real * b.real + b.imaginary * b.imaginary;
  const Complex product = Apply(LaneOperation::kMul, a, {b.real, -b.imaginary});
  return {product.real / norm, product.imaginary / norm};
}

template <class Part>
VectorRegister ApplyToLanes(LaneOperation operation, const VectorRegister& a,
                            const VectorRegister& b, const MaskRegister& mask) {
  VectorRegister results{};
  isa::ForEachLane(mask, 2 * sizeof(Part), [&](size_t lane) {
    const auto read = [lane](const VectorRegister& from) {
      return Complex{LaneAt<Part>(&from, 2 * lane), LaneAt<Part>(&from, 2 * lane + 1)};
    };
    const Complex result = Apply(operation, read(a), read(b));
    isa::SetLane(&results, 2 * lane, static_cast<Part>(result.real));
    isa::SetLane(&results, 2 * lane + 1, static_cast<Part>(result.imaginary));
  });
  return results;
}

}  // namespace

void abi::ComputeComplex(LaneOperation operation, Type part, VectorRegister& dst,
                         const VectorRegister& a, const VectorRegister& b,
                         const MaskRegister& mask) {
  dst = (part == Type::kF16 ? ApplyToLanes<_Float16> : ApplyToLanes<float>)(operation, a, b, mask);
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
