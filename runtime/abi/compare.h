// Comparisons, which give a bit for each lane, and selections, which go by such bits. The bits are
// packed from the low bit of the first byte up, and each repeat takes as many as it has lanes.
#pragma once

#include "runtime/abi/vector.h"

namespace foothill::abi {

// On dav-2201 none holds for a NaN, not even kNotEqual.
enum class Relation : uint8_t { kLess, kGreater, kEqual, kLessEqual, kGreaterEqual, kNotEqual };

// dav-2201 compares half and float, and int32 for equality. dav-3510 adds bfloat16, double and
// every integer.
struct Comparison {
  Relation relation;
  Type type;
  VectorOperand left;
  VectorOperand right;
  bool right_is_scalar = false;
  uint64_t scalar = 0;
};

// Takes every lane of each repeat, whatever the mask.
FOOTHILL_API void CompareToMemory(const char* call, const Comparison& comparison, uint32_t repeats,
                                  Address dst);

// The same with a mask, as dav-3510 has it: the bit of a lane that is left out is 0.
FOOTHILL_API void CompareLanesToMemory(const char* call, const Comparison& comparison, Lanes lanes,
                                       Address dst);

// Takes the first repeat. Lanes that are left out keep their bit of the compare register.
FOOTHILL_API void CompareToRegister(const char* call, const Comparison& comparison, Lanes lanes);

// Moves the 16 bytes of the compare register from and to UB, in the vector pipe's order.
FOOTHILL_API void LoadCompareRegister(const char* call, Address src);
FOOTHILL_API void StoreCompareRegister(const char* call, Address dst);

struct SelectInstruction {
  enum class Bits : uint8_t {
    kInMemory,           // At `bits`.
    kInRegister,         // Every repeat goes by the compare register.
    kAddressInRegister,  // In UB, where the low word of the compare register says.
    kRepeated,           // Every repeat goes by those at `bits`.
  };
  enum class IfClear : uint8_t { kOperand, kScalar, kScalarInRegister };

  const char* call;
  Type type;
  Lanes lanes;
  VectorOperand dst;
  VectorOperand if_set;
  Bits bits_from = Bits::kInMemory;
  Address bits = {};
  IfClear if_clear_from = IfClear::kOperand;
  VectorOperand if_clear = {};
  uint64_t scalar = 0;
  bool inverted = false;  // Whether a set bit means `if_clear`.
};

FOOTHILL_API void Select(const SelectInstruction& select);

}  // namespace foothill::abi
