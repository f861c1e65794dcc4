// The overloads of the functions in functions.def, and of those that have the same forms.
#pragma once

#include "foothill/ascendc/library/activation/sizes.h"
#include "foothill/ascendc/library/math/algorithms.h"
#include "foothill/ascendc/library/math/evaluate.h"

namespace foothill::ascendc {

template <class Config>
inline constexpr Config kDefaultAlgorithm = {};

// Faults unless the algorithm takes the type.
template <class Config>
void CheckAlgorithm(const char* /*call*/, const Config& /*config*/, abi::Type /*type*/) {}

inline void CheckAlgorithm(const char* call, const AscendC::AtanConfig& config, abi::Type type) {
  if (config.algo == AscendC::AtanAlgo::POLYNOMIAL_APPROXIMATION) RequireType(call, type, kF32);
}

inline void CheckAlgorithm(const char* call, const AscendC::FmodConfig& config, abi::Type type) {
  if (config.algo != AscendC::FmodAlgo::ITERATION_COMPENSATION) return;
  RequireType(call, type, kF32);
  InRange(call, "iterationNum", config.iterationNum, 1, AscendC::FMOD_ITERATION_NUM_MAX);
}

inline void CheckAlgorithm(const char* call, const AscendC::PowerConfig& config, abi::Type type) {
  const bool is_precise = config.algo == AscendC::PowerAlgo::DOUBLE_FLOAT_TECH;
  RequireType(call, type, is_precise ? kF16 | kBF16 | kF32 : kB8 | kI16 | kU16 | kF16 | kB32);
}

template <class T>
constexpr FunctionRecipe PowerRecipe(bool has_scalar) {
  return {abi::Function::kPower, PowerScratch(std::is_integral_v<T>, has_scalar)};
}

}  // namespace foothill::ascendc

namespace AscendC {

#define FOOTHILL_CONFIG_Plain(name)
#define FOOTHILL_CHECK_Plain(name)
#if __NPU_ARCH__ == 3510
#define FOOTHILL_CONFIG_Tuned(name) \
  , const name##Config& kConfig = foothill::ascendc::kDefaultAlgorithm<name##Config>
#define FOOTHILL_CHECK_Tuned(name) CheckAlgorithm(#name, kConfig, foothill::cce::TypeOf<T>());
#else
#define FOOTHILL_CONFIG_Tuned(name)
#define FOOTHILL_CHECK_Tuned(name)
#endif

// The recipe, the parameters and the arguments are each in parentheses.
#define FOOTHILL_LIST(...) __VA_ARGS__
#define FOOTHILL_OVERLOAD(name, config, recipe, parameters, arguments)         \
  template <class T, bool kReuseSource = false FOOTHILL_CONFIG_##config(name)> \
  void name(const LocalTensor<T>& dst, FOOTHILL_LIST parameters) {             \
    using namespace foothill::ascendc;                                         \
    FOOTHILL_CHECK_##config(name)                                              \
        EvaluateFunction<call::name>(recipe, dst, FOOTHILL_LIST arguments);    \
  }

#define FOOTHILL_COUNTED(name, config, recipe, parameters, ...)                        \
  FOOTHILL_OVERLOAD(                                                                   \
      name, config, recipe,                                                            \
      (FOOTHILL_LIST parameters, const LocalTensor<uint8_t>& scratch, uint32_t count), \
      (&scratch, count, __VA_ARGS__))                                                  \
  FOOTHILL_OVERLOAD(name, config, recipe, (FOOTHILL_LIST parameters, uint32_t count),  \
                    (nullptr, count, __VA_ARGS__))

// Without a count, a call takes all of the tensor `sized`.
#define FOOTHILL_ALL_FORMS(name, config, recipe, parameters, sized, ...)             \
  FOOTHILL_COUNTED(name, config, recipe, parameters, __VA_ARGS__)                    \
  FOOTHILL_OVERLOAD(name, config, recipe,                                            \
                    (FOOTHILL_LIST parameters, const LocalTensor<uint8_t>& scratch), \
                    (&scratch, sized.GetSize(), __VA_ARGS__))                        \
  FOOTHILL_OVERLOAD(name, config, recipe, parameters, (nullptr, sized.GetSize(), __VA_ARGS__))

#define FOOTHILL_ONE (const LocalTensor<T>& src)
#define FOOTHILL_TWO (const LocalTensor<T>& src0, const LocalTensor<T>& src1)
#define FOOTHILL_Unary(...) FOOTHILL_ALL_FORMS(__VA_ARGS__, FOOTHILL_ONE, src, src)
#define FOOTHILL_Binary(...) FOOTHILL_ALL_FORMS(__VA_ARGS__, FOOTHILL_TWO, src0, src0, src1)
#define FOOTHILL_CountedUnary(...) FOOTHILL_COUNTED(__VA_ARGS__, FOOTHILL_ONE, src)
#define FOOTHILL_CountedBinary(...) FOOTHILL_COUNTED(__VA_ARGS__, FOOTHILL_TWO, src0, src1)
#define FOOTHILL_Bare(...)                                                    \
  FOOTHILL_OVERLOAD(__VA_ARGS__, (const LocalTensor<T>& src, uint32_t count), \
                    (nullptr, count, src))                                    \
  FOOTHILL_OVERLOAD(__VA_ARGS__, FOOTHILL_ONE, (nullptr, src.GetSize(), src))

#define FOOTHILL_FUNCTION(name, function, overloads, config, in_place, sizes, scratch) \
  FOOTHILL_##overloads(name, config,                                                   \
                       (FunctionRecipe{foothill::abi::Function::function, scratch,     \
                                       InPlace::in_place, kReuseSource}))
#include "foothill/ascendc/library/math/functions.def"

FOOTHILL_Binary(Power, Tuned, (PowerRecipe<T>(false)))
    FOOTHILL_ALL_FORMS(Power, Tuned, (PowerRecipe<T>(true)),
                       (const LocalTensor<T>& base, const T& exponent), base, base, exponent)
        FOOTHILL_ALL_FORMS(Power, Tuned, (PowerRecipe<T>(true)),
                           (const T& base, const LocalTensor<T>& exponent), exponent, base,
                           exponent)

            FOOTHILL_ALL_FORMS(SwiGLU, Plain,
                               (FunctionRecipe{foothill::abi::Function::kGatedSwish, kSwiGluScratch,
                                               InPlace::kBreaksFloats, kReuseSource, beta}),
                               (const LocalTensor<T>& src0, const LocalTensor<T>& src1, float beta),
                               src0, src0, src1)

#if __NPU_ARCH__ == 3510
                FOOTHILL_Binary(Hypot, Plain, (FunctionRecipe{foothill::abi::Function::kHypot}))
#endif

#undef FOOTHILL_FUNCTION
#undef FOOTHILL_Bare
#undef FOOTHILL_CountedBinary
#undef FOOTHILL_CountedUnary
#undef FOOTHILL_Binary
#undef FOOTHILL_Unary
#undef FOOTHILL_TWO
#undef FOOTHILL_ONE
#undef FOOTHILL_ALL_FORMS
#undef FOOTHILL_COUNTED
#undef FOOTHILL_OVERLOAD
#undef FOOTHILL_LIST
#undef FOOTHILL_CHECK_Tuned
#undef FOOTHILL_CONFIG_Tuned
#undef FOOTHILL_CHECK_Plain
#undef FOOTHILL_CONFIG_Plain

}  // namespace AscendC
