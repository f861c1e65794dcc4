#include "tiling/opbuild/type_row.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "graph/types.h"

namespace foothill::opbuild {

std::string KernelTypeName(uint64_t type) {
  constexpr std::pair<ge::DataType, const char*> kNames[] = {
      {ge::DT_FLOAT, "float"},
      {ge::DT_FLOAT16, "half"},
      {ge::DT_BF16, "bfloat16_t"},
      {ge::DT_DOUBLE, "double"},
      {ge::DT_BOOL, "bool"},
      {ge::DT_INT4, "int4b_t"},
      {ge::DT_INT8, "int8_t"},
      {ge::DT_INT16, "int16_t"},
      {ge::DT_INT32, "int32_t"},
      {ge::DT_INT64, "int64_t"},
      {ge::DT_UINT8, "uint8_t"},
      {ge::DT_UINT16, "uint16_t"},
      {ge::DT_UINT32, "uint32_t"},
      {ge::DT_UINT64, "uint64_t"},
      {ge::DT_COMPLEX32, "complex32"},
      {ge::DT_COMPLEX64, "complex64"},
      {ge::DT_HIFLOAT8, "hifloat8_t"},
      {ge::DT_FLOAT8_E5M2, "fp8_e5m2_t"},
      {ge::DT_FLOAT8_E4M3FN, "fp8_e4m3fn_t"},
      {ge::DT_FLOAT8_E8M0, "fp8_e8m0_t"},
      {ge::DT_FLOAT4_E2M1, "fp4x2_e2m1_t"},
      {ge::DT_FLOAT4_E1M2, "fp4x2_e1m2_t"},
  };
  for (const auto& [code, name] : kNames) {
    if (code == type) return name;
  }
  return "KernelsHaveNoTypeForDataType" + std::to_string(type);
}

std::vector<std::string> TypeDefinitions(const TypeRow& row) {
  std::vector<std::string> options;
  for (const auto* parameters : {&row.inputs, &row.outputs}) {
    for (const TypedParameter& parameter : *parameters) {
      std::string name = parameter.name + "=";
      std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::toupper(c); });
      options.push_back("-DDTYPE_" + name + KernelTypeName(parameter.type));
      options.push_back("-DORIG_DTYPE_" + name + std::to_string(parameter.type));
      options.push_back("-DFORMAT_" + name + std::to_string(parameter.format));
    }
  }
  return options;
}

}  // namespace foothill::opbuild
