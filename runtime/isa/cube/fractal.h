// The geometry and the checks that the cube core's instructions share.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <initializer_list>

#include "absl/strings/str_join.h"
#include "runtime/abi/cube.h"
#include "runtime/base/names.h"
#include "runtime/core/core.h"

namespace foothill::isa {

using abi::kBlockBytes;
using abi::cube::kFractalBytes;
using abi::cube::kFractalRows;

// L0C holds strips of 16 words, each row after row.
inline constexpr uint32_t kStripColumns = 16;
inline constexpr uint32_t kResultRowBytes = kStripColumns * sizeof(uint32_t);
inline constexpr uint32_t kResultFractalBytes = kFractalRows * kResultRowBytes;

constexpr uint64_t DivideUp(uint64_t value, uint64_t unit) { return (value + unit - 1) / unit; }

// The elements in one row of an operand's fractal.
constexpr uint32_t ElementsPerBlock(abi::Type type) { return 8 * kBlockBytes / abi::BitsOf(type); }

constexpr abi::Address Advance(abi::Address address, uint64_t bytes) {
  return {address.space, address.value + bytes};
}

// In bytes, from one fractal of an operand to the next.
struct FractalStrides {
  uint64_t across_k;  // Along m or n.
  uint64_t along_k;
};

inline FractalStrides RightStrides(uint64_t n_fractals) {
  return {kFractalBytes, n_fractals * kFractalBytes};
}

inline FractalStrides LeftStrides(const abi::Chip& chip, uint64_t m_fractals, uint64_t k_fractals) {
  if (chip.matrix_unit.left_like_right) return RightStrides(m_fractals);
  return {k_fractals * kFractalBytes, kFractalBytes};
}

// The most terms that one product adds, which keeps their sum within an int32.
inline constexpr uint32_t kMostTerms = 4095;

// How the control register has a product round its operands.
struct ReducedPrecision {
  uint32_t dropped_bits;
  bool ties_away;
};

inline ReducedPrecision PrecisionOf(const Core& core, abi::Type type) {
  constexpr uint32_t kFloatMantissaBits = 23;
  const uint64_t control = core.registers()[abi::Register::kControl];
  if (type != abi::Type::kF32 || (control & abi::cube::kReducedPrecision) == 0) return {0, false};
  return {kFloatMantissaBits - core.chip().matrix_unit.reduced_mantissa_bits,
          (control & abi::cube::kReducedTiesAway) != 0};
}

// The positions of a sparse operand: a quarter of L0B's size, and addressed like it.
inline std::byte* SparsePositions(Core& core, uint64_t l0b_offset) {
  static constexpr char kKey = 0;
  void* table = core.Local(&kKey, core.chip().BytesOf(abi::Space::kL0B) / 4);
  return static_cast<std::byte*>(table) + l0b_offset / 4;
}

template <class Layout>
Layout RegisterAs(const Core& core, abi::Register name) {
  return std::bit_cast<Layout>(core.registers()[name]);
}

inline void RequireSpace(const char* role, abi::Address address,
                         std::initializer_list<abi::Space> spaces) {
  if (std::ranges::find(spaces, address.space) != spaces.end()) return;
  Fail(abi::Fault::kBadArgument, "%s is in %s, but must be in %s", role, NameOf(address.space),
       absl::StrJoin(spaces, " or ",
                     [](std::string* out, abi::Space space) { out->append(NameOf(space)); }));
}

inline void RequireRange(const char* what, uint64_t value, uint64_t low, uint64_t high) {
  if (value < low || value > high) {
    Fail(abi::Fault::kBadArgument, "%s is %u, outside [%u, %u]", what, value, low, high);
  }
}

inline void RequireMultiple(const char* what, uint64_t value, uint64_t unit) {
  if (value % unit != 0) {
    Fail(abi::Fault::kBadArgument, "%s is %u, not a multiple of %u", what, value, unit);
  }
}

// In pieces, since g++ makes a slow string instruction of one copy of this size.
inline void CopyFractal(std::byte* to, const std::byte* from) {
  constexpr size_t kPiece = 64;
#pragma GCC unroll 8
  for (size_t at = 0; at < kFractalBytes; at += kPiece) std::memcpy(to + at, from + at, kPiece);
}

// Writes copies of `word` over `bytes`, a multiple of its size.
inline void FillWords(std::byte* to, uint32_t word, size_t bytes) {
  std::fill_n(reinterpret_cast<uint32_t*>(to), bytes / sizeof(word), word);
}

}  // namespace foothill::isa
