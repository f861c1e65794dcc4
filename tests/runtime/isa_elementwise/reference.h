// Element formats from their definitions, one value at a time, sharing nothing with the library.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "runtime/abi/elementwise.h"

namespace foothill::testing {

// Holds every value of every element type exactly.
using Real = long double;

// The bits of elements, each in the low end of a word.
using Elements = std::vector<uint64_t>;

bool IsFloat(abi::Type type);
std::string NameOf(abi::Type type);

Real Decode(abi::Type type, uint64_t bits);
Real RoundToWhole(Real value, abi::Rounding rounding);

// With `saturate`, a float type gives finite values only, and an integer type clamps, not wraps.
uint64_t Encode(abi::Type type, Real value, abi::Rounding rounding = abi::Rounding::kNearestEven,
                bool saturate = false);

// Zeros, the ends of the range and of the subnormals, infinities and a NaN, as the type has them.
Elements EdgeValues(abi::Type type);

// Elements that lie side by side from `bytes` on.
uint64_t LoadElement(const uint8_t* bytes, uint32_t bits, size_t index);
void StoreElement(uint8_t* bytes, uint32_t bits, size_t index, uint64_t value);

// The first index at which the two are more than `ulps` apart, or their size. All NaNs are equal.
size_t FirstDifference(abi::Type type, const Elements& a, const Elements& b, uint64_t ulps = 0);

// Inside a kernel: passes arrays of any length through UB, a piece at a time. `issue` gets the
// lanes and the operands of a piece. dst starts out holding `previous`, unless that is empty.
using IssuePiece = std::function<void(abi::Lanes, abi::VectorOperand dst, abi::VectorOperand src0,
                                      abi::VectorOperand src1)>;
Elements MapThroughUb(abi::Type dst_type, abi::Type src_type, const Elements& src0,
                      const Elements& src1, const Elements& previous, const IssuePiece& issue);

}  // namespace foothill::testing
