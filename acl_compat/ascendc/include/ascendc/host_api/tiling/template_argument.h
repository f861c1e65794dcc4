// An operator's list of kernel template arguments. On the host it says how to pack them into a
// tiling key, and it tells the operator's build which instances to compile. A kernel needs neither,
// so there it declares nothing.
#pragma once

#include <cstdint>

// Host code that includes only this may name it in a using-directive.
namespace AscendC {}

// Values that kernels also compare their arguments with.
#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7
#define ASCENDC_TPL_AICORE 8
#define ASCENDC_TPL_VECTORCORE 9
#define ASCENDC_TPL_MIX_AICORE 10
#define ASCENDC_TPL_MIX_VECTOR_CORE 11

#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8

// How the values of a UINT are written: a count and that many inclusive ranges; single values; or
// ranges followed by single values.
#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2

// In a list of types or formats: that of the operator's input or output.
#define ASCENDC_TPL_INPUT_BIAS 100000000
#define ASCENDC_TPL_OUTPUT_BIAS 900000000
#define ASCENDC_TPL_INPUT(index) (ASCENDC_TPL_INPUT_BIAS + (index))
#define ASCENDC_TPL_OUTPUT(index) (ASCENDC_TPL_OUTPUT_BIAS + (index))

#if defined(ASCENDC_TPL_KERNEL) || defined(__CCE_AICORE__)

#define ASCENDC_TPL_ARGS_DECL(...)

#else

#include "foothill/ascendc/template_keys.h"
#include "graph/c_types.h"

inline constexpr uint64_t INVALID_TILING_KEY = ::foothill::ascendc::kInvalidTilingKey;

#define FOOTHILL_TPL_FIELD(name, bits) \
  ::foothill::ascendc::KeyField { #name, bits }

#define ASCENDC_TPL_UINT_DECL(name, bits, ...) \
  ::foothill::ascendc::KeyField::OfValues(#name, bits, {__VA_ARGS__})
#define ASCENDC_TPL_BOOL_DECL(name, ...) FOOTHILL_TPL_FIELD(name, 1)
#define ASCENDC_TPL_DTYPE_DECL(name, ...) FOOTHILL_TPL_FIELD(name, 8)
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) FOOTHILL_TPL_FIELD(name, 8)
#define ASCENDC_TPL_FORMAT_DECL(name, ...) FOOTHILL_TPL_FIELD(name, 8)
#define ASCENDC_TPL_KERNEL_TYPE_DECL(name, ...) FOOTHILL_TPL_FIELD(name, 8)

// Local to the file and found by unqualified lookup, so each operator may have its own.
#define ASCENDC_TPL_ARGS_DECL(op, ...) \
  static const ::foothill::ascendc::KeyLayout g_tilingDeclareParams(#op, {__VA_ARGS__})

#define GET_TPL_TILING_KEY(...) g_tilingDeclareParams.Pack({__VA_ARGS__})
#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__))

#endif

#define ASCENDC_TPL_ARGS_SEL(...)
#define ASCENDC_TPL_SEL(...)
