// Comparisons, which give a bit for each lane, and selections, which go by such bits. The bits are
// packed from the low bit of the first byte up, and each repeat takes as many as it has lanes.
#pragma once

#include "runtime/abi/vector.h"

namespace foothill::abi {

// None holds for a NaN, not even kNotEqual.
enum class Relation : uint8_t { kLess, kGreater, kEqual, kLessEqual, kGreaterEqual, kNotEqual };

// Compares half or float. The device has only kEqual for int32.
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
};

FOOTHILL_API void Select(const SelectInstruction& select);

}  // namespace foothill::abi
