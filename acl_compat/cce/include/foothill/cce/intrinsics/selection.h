// Raw intrinsics that compare, select and reduce lanes.
#pragma once

#include "foothill/cce/intrinsics/operands.h"
#include "runtime/abi/compare.h"
#include "runtime/abi/reduce.h"

// What vcmax and vcmin write. The values are those of abi::ReduceInstruction::Result.
enum Order_t { VALUE_INDEX, INDEX_VALUE, ONLY_VALUE, ONLY_INDEX };

namespace foothill::built_in::selection {
namespace detail {

using namespace cce::raw;
using Group = abi::ReduceInstruction::Group;

inline constexpr TypeSet kFloats = kF16 | kF32;

template <class T>
void Reduce(const char* call, abi::Reduction reduction, Group group, T* dst, const T* src,
            uint32_t repeats, uint32_t dst_repeat, uint32_t src_block, uint32_t src_repeat,
            Order_t order = ONLY_VALUE) {
  abi::Reduce({call, reduction, group, Checked<T, kFloats>(), abi::Lanes::Registers(repeats),
               Ub(src, src_block, src_repeat), In(Space::kUb, dst), dst_repeat,
               static_cast<abi::ReduceInstruction::Result>(order)});
}

}  // namespace detail

// The bits of a comparison lie side by side, whatever the strides of dst.
#define FOOTHILL_COMPARISONS(suffix, relation, types)                                              \
  template <class T>                                                                               \
  void vcmp_##suffix(const T* src0, const T* src1, uint8_t repeats, uint8_t /*dst_block*/,         \
                     uint8_t src0_block, uint8_t src1_block, uint8_t /*dst_repeat*/,               \
                     uint8_t src0_repeat, uint8_t src1_repeat) {                                   \
    using namespace detail;                                                                        \
    abi::CompareToRegister("vcmp_" #suffix,                                                        \
                           {abi::Relation::relation, Checked<T, kFloats>(),                        \
                            Ub(src0, src0_block, src0_repeat), Ub(src1, src1_block, src1_repeat)}, \
                           abi::Lanes::Registers(repeats));                                        \
  }                                                                                                \
  template <class T>                                                                               \
  void vcmpv_##suffix(void* dst, const T* src0, const T* src1, uint8_t repeats,                    \
                      uint8_t /*dst_block*/, uint8_t src0_block, uint8_t src1_block,               \
                      uint8_t /*dst_repeat*/, uint8_t src0_repeat, uint8_t src1_repeat) {          \
    using namespace detail;                                                                        \
    abi::CompareToMemory("vcmpv_" #suffix,                                                         \
                         {abi::Relation::relation, Checked<T, types>(),                            \
                          Ub(src0, src0_block, src0_repeat), Ub(src1, src1_block, src1_repeat)},   \
                         repeats, In(Space::kUb, dst));                                            \
  }                                                                                                \
  template <class T>                                                                               \
  void vcmpvs_##suffix(void* dst, const T* src, detail::Given<T> scalar, uint8_t repeats,          \
                       uint16_t /*dst_block*/, uint16_t src_block, uint16_t /*dst_repeat*/,        \
                       uint16_t src_repeat) {                                                      \
    using namespace detail;                                                                        \
    abi::CompareToMemory(                                                                          \
        "vcmpvs_" #suffix,                                                                         \
        {abi::Relation::relation, Checked<T, types>(), Ub(src, src_block, src_repeat),             \
         abi::VectorOperand{}, true, cce::BitsOfScalar(scalar)},                                   \
        repeats, In(Space::kUb, dst));                                                             \
  }

FOOTHILL_COMPARISONS(eq, kEqual, kFloats | kI32)
FOOTHILL_COMPARISONS(ne, kNotEqual, kFloats)
FOOTHILL_COMPARISONS(lt, kLess, kFloats)
FOOTHILL_COMPARISONS(le, kLessEqual, kFloats)
FOOTHILL_COMPARISONS(gt, kGreater, kFloats)
FOOTHILL_COMPARISONS(ge, kGreaterEqual, kFloats)
#undef FOOTHILL_COMPARISONS

inline void set_cmpmask(const void* src) {
  abi::LoadCompareRegister("set_cmpmask", detail::In(abi::Space::kUb, src));
}
inline void get_cmpmask(void* dst) {
  abi::StoreCompareRegister("get_cmpmask", detail::In(abi::Space::kUb, dst));
}

// In mode 0 the compare register holds the bits, in mode 1 the second choice while src1 holds the
// bits, and in mode 2 the address of the bits.
template <class T, class Mode = uint8_t>
void vsel(T* dst, const T* src0, const void* src1, uint8_t repeats, uint8_t dst_block,
          uint8_t src0_block, uint8_t src1_block, uint8_t dst_repeat, uint8_t src0_repeat,
          uint8_t src1_repeat, Mode mode = {}) {
  using namespace detail;
  using Select = abi::SelectInstruction;
  constexpr Select::Bits kBits[] = {Select::Bits::kInRegister, Select::Bits::kInMemory,
                                    Select::Bits::kAddressInRegister};
  const auto number = static_cast<unsigned>(mode);
  if (number > 2) abi::Fail("vsel", abi::Fault::kBadArgument, "the mode is %u, not 0 to 2", number);
  abi::Select({"vsel", Checked<T, kFloats>(), abi::Lanes::Registers(repeats),
               Ub(dst, dst_block, dst_repeat), Ub(src0, src0_block, src0_repeat), kBits[number],
               In(Space::kUb, src1),
               number == 1 ? Select::IfClear::kScalarInRegister : Select::IfClear::kOperand,
               Ub(src1, src1_block, src1_repeat)});
}

#define FOOTHILL_REDUCE_PARAMETERS                                                \
  T *dst, const T *src, uint8_t repeats, uint16_t dst_repeat, uint16_t src_block, \
      uint16_t src_repeat
#define FOOTHILL_REDUCE_ARGUMENTS dst, src, repeats, dst_repeat, src_block, src_repeat
#define FOOTHILL_REDUCE(name, reduction, group)                            \
  template <class T>                                                       \
  void name(FOOTHILL_REDUCE_PARAMETERS) {                                  \
    detail::Reduce(#name, abi::Reduction::reduction, detail::Group::group, \
                   FOOTHILL_REDUCE_ARGUMENTS);                             \
  }
#define FOOTHILL_EXTREME(name, reduction)                                    \
  template <class T>                                                         \
  void name(FOOTHILL_REDUCE_PARAMETERS, Order_t order) {                     \
    detail::Reduce(#name, abi::Reduction::reduction, detail::Group::kRepeat, \
                   FOOTHILL_REDUCE_ARGUMENTS, order);                        \
  }

FOOTHILL_REDUCE(vcpadd, kSum, kPair)
FOOTHILL_REDUCE(vcgadd, kSum, kBlock)
FOOTHILL_REDUCE(vcgmax, kMax, kBlock)
FOOTHILL_REDUCE(vcgmin, kMin, kBlock)
FOOTHILL_EXTREME(vcmax, kMax)
FOOTHILL_EXTREME(vcmin, kMin)

// With `to_register`, the sum of all repeats goes to get_acc_val and nothing to dst.
template <class T>
void vcadd(FOOTHILL_REDUCE_PARAMETERS, bool to_register) {
  using detail::Group;
  detail::Reduce("vcadd", abi::Reduction::kSum, to_register ? Group::kAll : Group::kRepeat,
                 FOOTHILL_REDUCE_ARGUMENTS);
}

#undef FOOTHILL_EXTREME
#undef FOOTHILL_REDUCE
#undef FOOTHILL_REDUCE_ARGUMENTS
#undef FOOTHILL_REDUCE_PARAMETERS

}  // namespace foothill::built_in::selection
