// Random registers, and a view of their lanes that shares nothing with the library.
#pragma once

#include <random>

#include "foothill/ascendc/control.h"
#include "foothill/ascendc/reg.h"
#include "tests/runtime/isa_elementwise/reference.h"
#include "tests/support/kernel_test.h"

namespace foothill::testing {

using AscendC::Reg::MaskReg;
using AscendC::Reg::RegTensor;

template <class T>
using Pair = RegTensor<T, AscendC::Reg::RegTraitNumTwo>;

// Room for any RegTensor.
struct alignas(64) Raw {
  template <class R>
  R& As() {
    return *reinterpret_cast<R*>(bytes);
  }

  uint8_t bytes[512];
};

// Where a RegTensor keeps its elements.
struct Form {
  size_t bits() const { return abi::BitsOf(type); }
  size_t lanes() const { return 2048 * registers / bits(); }
  size_t mask_step() const { return 256 / lanes(); }

  Elements Read(const Raw& raw) const;
  void Write(Raw& raw, const Elements& elements) const;

  abi::Type type;
  int registers = 1;
};

template <class R>
inline constexpr Form kForm = {cce::TypeOf<typename R::ActualT>(), R::REG_NUM};

bool Bit(const MaskReg& mask, size_t bit);

// What a call under test reads and writes.
struct Operands {
  template <class T>
  T Scalar() const {
    return ascendc::ScalarOfBits<T>(scalar);
  }

  Raw dst;
  Raw dst1;
  Raw a;
  Raw b;
  MaskReg mask;
  MaskReg result;
  uint64_t scalar;
};

using Call = void (*)(Operands&);

// A Call on registers of type R, which `...` knows as d, d1, a and b, beside the mask m and the
// scalar s.
#define FOOTHILL_CALL_ON(R, ...)                                                   \
  +[](::foothill::testing::Operands& x) {                                          \
    [[maybe_unused]] R &d = x.dst.As<R>(), &d1 = x.dst1.As<R>(), &a = x.a.As<R>(), \
                       &b = x.b.As<R>();                                           \
    [[maybe_unused]] MaskReg& m = x.mask;                                          \
    [[maybe_unused]] const auto s = x.Scalar<typename R::ActualT>();               \
    __VA_ARGS__;                                                                   \
  }

class Dice {
 public:
  uint64_t Below(uint64_t limit) { return engine_() % limit; }
  // An edge of the type's range, any bits, or a small number that often lies on a tie.
  uint64_t Element(abi::Type type);
  // Everything, a prefix, or any bits.
  MaskReg Mask();
  Operands Fill(Form sources);

 private:
  std::mt19937_64 engine_{950};
};

// Runs `body` in a kernel, once on each SIMD target.
void OnEachTarget(const std::function<void(Dice&)>& body);

::testing::AssertionResult Agree(abi::Type type, const Elements& actual, const Elements& expected,
                                 uint64_t ulps = 0);

}  // namespace foothill::testing
