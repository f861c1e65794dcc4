#include "mki/types.h"

#include <algorithm>
#include <utility>

#include "acl/acl.h"

namespace Mki {
namespace {

// The first row of each table also stands for what the table lacks.
constexpr std::pair<TensorDType, std::string_view> kTypes[] = {
    {TENSOR_DTYPE_UNDEFINED, "undefined"},
    {TENSOR_DTYPE_FLOAT, "float"},
    {TENSOR_DTYPE_FLOAT16, "float16"},
    {TENSOR_DTYPE_INT8, "int8"},
    {TENSOR_DTYPE_INT32, "int32"},
    {TENSOR_DTYPE_UINT8, "uint8"},
    {TENSOR_DTYPE_INT16, "int16"},
    {TENSOR_DTYPE_UINT16, "uint16"},
    {TENSOR_DTYPE_UINT32, "uint32"},
    {TENSOR_DTYPE_INT64, "int64"},
    {TENSOR_DTYPE_UINT64, "uint64"},
    {TENSOR_DTYPE_DOUBLE, "double"},
    {TENSOR_DTYPE_BOOL, "bool"},
    {TENSOR_DTYPE_STRING, "string"},
    {TENSOR_DTYPE_COMPLEX64, "complex64"},
    {TENSOR_DTYPE_COMPLEX128, "complex128"},
    {TENSOR_DTYPE_BF16, "bf16"},
    {TENSOR_DTYPE_INT4, "int4"},
    {TENSOR_DTYPE_UINT1, "uint1"},
    {TENSOR_DTYPE_COMPLEX32, "complex32"},
    {TENSOR_DTYPE_HIFLOAT8, "hifloat8"},
    {TENSOR_DTYPE_FLOAT8_E5M2, "float8_e5m2"},
    {TENSOR_DTYPE_FLOAT8_E4M3FN, "float8_e4m3fn"},
    {TENSOR_DTYPE_FLOAT8_E8M0, "float8_e8m0"},
    {TENSOR_DTYPE_FLOAT6_E3M2, "float6_e3m2"},
    {TENSOR_DTYPE_FLOAT6_E2M3, "float6_e2m3"},
    {TENSOR_DTYPE_FLOAT4_E2M1, "float4_e2m1"},
    {TENSOR_DTYPE_FLOAT4_E1M2, "float4_e1m2"},
};

constexpr std::pair<TensorFormat, std::string_view> kFormats[] = {
    {TENSOR_FORMAT_UNDEFINED, "undefined"},
    {TENSOR_FORMAT_NCHW, "nchw"},
    {TENSOR_FORMAT_NHWC, "nhwc"},
    {TENSOR_FORMAT_ND, "nd"},
    {TENSOR_FORMAT_NC1HWC0, "nc1hwc0"},
    {TENSOR_FORMAT_FRACTAL_Z, "fractal_z"},
    {TENSOR_FORMAT_NC1HWC0_C04, "nc1hwc0_c04"},
    {TENSOR_FORMAT_HWCN, "hwcn"},
    {TENSOR_FORMAT_NDHWC, "ndhwc"},
    {TENSOR_FORMAT_FRACTAL_NZ, "fractal_nz"},
    {TENSOR_FORMAT_NCDHW, "ncdhw"},
    {TENSOR_FORMAT_NDC1HWC0, "ndc1hwc0"},
    {TENSOR_FORMAT_FRACTAL_Z_3D, "fractal_z_3d"},
    {TENSOR_FORMAT_NC, "nc"},
    {TENSOR_FORMAT_NCL, "ncl"},
    {TENSOR_FORMAT_FRACTAL_NZ_C0_16, "fractal_nz_c0_16"},
    {TENSOR_FORMAT_FRACTAL_NZ_C0_32, "fractal_nz_c0_32"},
};

template <class Row, size_t kRows, class Key>
const Row& RowWith(const Row (&table)[kRows], Key key) {
  const Row* row = std::ranges::find(table, key, [](const Row& r) { return std::get<Key>(r); });
  return row != std::end(table) ? *row : table[0];
}

}  // namespace

size_t GetTensorElementSize(TensorDType dtype) {
  if (dtype >= TENSOR_DTYPE_FLOAT6_E3M2 && dtype <= TENSOR_DTYPE_FLOAT4_E1M2) return 1;
  return aclDataTypeSize(static_cast<aclDataType>(RowWith(kTypes, dtype).first));
}

const char* NameOf(TensorDType dtype) { return RowWith(kTypes, dtype).second.data(); }
const char* NameOf(TensorFormat format) { return RowWith(kFormats, format).second.data(); }
TensorDType GetDTypeWithStr(std::string_view name) { return RowWith(kTypes, name).first; }
TensorFormat GetFormatWithStr(std::string_view name) { return RowWith(kFormats, name).first; }

}  // namespace Mki
