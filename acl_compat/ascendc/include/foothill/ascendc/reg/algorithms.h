// The choices of algorithm for division and the transcendental functions on dav-3510.
#pragma once

namespace AscendC {

#define FOOTHILL_ALGORITHMS(Name, kDefault, ...)     \
  enum class Name##Algo{INTRINSIC = 0, __VA_ARGS__}; \
  struct Name##Config {                              \
    Name##Algo algo = Name##Algo::INTRINSIC;         \
  };                                                 \
  inline constexpr Name##Config kDefault = {};

FOOTHILL_ALGORITHMS(Exp, DEFAULT_EXP_CONFIG, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE)
FOOTHILL_ALGORITHMS(Ln, DEFAULT_LN_CONFIG, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE)
FOOTHILL_ALGORITHMS(Log, DEFAULT_Log_CONFIG, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE)
FOOTHILL_ALGORITHMS(Log2, DEFAULT_Log2_CONFIG, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE)
FOOTHILL_ALGORITHMS(Log10, DEFAULT_Log10_CONFIG, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE)
FOOTHILL_ALGORITHMS(Reciprocal, DEFAULT_RECIPROCAL_CONFIG, PRECISION_1ULP_FTZ_TRUE,
                    PRECISION_1ULP_FTZ_FALSE)
FOOTHILL_ALGORITHMS(Div, DEFAULT_DIV_CONFIG, DIFF_COMPENSATION, PRECISION_1ULP_FTZ_TRUE,
                    PRECISION_0ULP_FTZ_TRUE, PRECISION_0ULP_FTZ_FALSE, PRECISION_1ULP_FTZ_FALSE)
FOOTHILL_ALGORITHMS(Sqrt, DEFAULT_SQRT_CONFIG, FAST_INVERSE, PRECISION_1ULP_FTZ_TRUE,
                    PRECISION_0ULP_FTZ_FALSE, PRECISION_1ULP_FTZ_FALSE)
FOOTHILL_ALGORITHMS(Rsqrt, DEFAULT_RSQRT_CONFIG, FAST_INVERSE, PRECISION_1ULP_FTZ_TRUE,
                    PRECISION_0ULP_FTZ_FALSE, PRECISION_1ULP_FTZ_FALSE)

#undef FOOTHILL_ALGORITHMS

}  // namespace AscendC

namespace foothill::ascendc {

// Every algorithm gives the same results here, but for this.
template <class Algo>
constexpr bool KeepsSubnormals(Algo algo) {
  return algo == Algo::PRECISION_1ULP_FTZ_FALSE;
}
constexpr bool KeepsSubnormals(AscendC::DivAlgo algo) {
  return algo >= AscendC::DivAlgo::PRECISION_0ULP_FTZ_FALSE;
}
constexpr bool KeepsSubnormals(AscendC::SqrtAlgo algo) {
  return algo != AscendC::SqrtAlgo::INTRINSIC && algo != AscendC::SqrtAlgo::PRECISION_1ULP_FTZ_TRUE;
}

}  // namespace foothill::ascendc
