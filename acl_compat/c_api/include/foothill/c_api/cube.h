// The C API's calls that load, multiply and store matrices.
#pragma once

#include "foothill/c_api/forms.h"

namespace foothill::c_api {

// With pointers to any other type, the same arguments to asc_copy_gm2l1 mean a copy of blocks.
template <class T>
using IfFractalsOf =
    std::enable_if_t<kIsOneOf<T, int8_t, uint8_t, half, bfloat16_t, int32_t, uint32_t, float>>;

inline void SetControl(uint64_t bit, bool value) {
  const auto others = static_cast<uint64_t>(built_in::scalar::get_ctrl()) & ~bit;
  built_in::scalar::set_ctrl(value ? others | bit : others);
}

inline uint64_t FixpipeField(int first, int bits) {
  return cce::raw::Field(built_in::scalar::get_fpc(), first, bits);
}

}  // namespace foothill::c_api

#define FOOTHILL_TYPED(name, parameters, arguments, ...)                    \
  FOOTHILL_C_BOTH(kCube, (template <class T>), name, parameters, arguments, \
                  built_in::cube::__VA_ARGS__)

#define FOOTHILL_FILL(name, intrinsic)                                            \
  FOOTHILL_TYPED(name, (void* dst, T value, const asc_fill_value_config& config), \
                 (dst, value, config), intrinsic(dst, static_cast<int64_t>(config.config), value))

FOOTHILL_FILL(asc_fill_l0a, create_ca_matrix)
FOOTHILL_FILL(asc_fill_l0b, create_cb_matrix)
FOOTHILL_FILL(asc_fill_l1, create_cbuf_matrix)
#undef FOOTHILL_FILL

#define FOOTHILL_FRACTALS \
  T *dst, T *src, uint16_t first, uint8_t count, uint16_t src_stride, uint16_t dst_gap
#define FOOTHILL_FRACTAL_STEPS dst, src, first, count, src_stride, dst_gap
#define FOOTHILL_WINDOWS                                                                          \
  T *dst, T *src, uint16_t columns, uint16_t rows, uint16_t first_column, uint16_t first_row,     \
      uint8_t stride_w, uint8_t stride_h, uint8_t filter_w, uint8_t filter_h, uint8_t dilation_w, \
      uint8_t dilation_h, bool wide, bool tall, bool transpose, bool second_map, uint16_t channels
#define FOOTHILL_WINDOW_STEPS                                                               \
  dst, src, columns, rows, first_column, first_row, stride_w, stride_h, filter_w, filter_h, \
      dilation_w, dilation_h, wide, tall, transpose, second_map, channels

#define FOOTHILL_LOADS(side)                                                                \
  FOOTHILL_TYPED(asc_copy_gm2l0##side, (FOOTHILL_FRACTALS), (FOOTHILL_FRACTAL_STEPS),       \
                 load_gm_to_c##side(FOOTHILL_FRACTAL_STEPS, 0, __cce_scalar::inc))          \
  FOOTHILL_TYPED(asc_copy_l12l0##side, (FOOTHILL_FRACTALS), (FOOTHILL_FRACTAL_STEPS),       \
                 load_cbuf_to_c##side(FOOTHILL_FRACTAL_STEPS, 0, false, __cce_scalar::inc)) \
  FOOTHILL_TYPED(asc_copy_l12l0##side, (FOOTHILL_WINDOWS), (FOOTHILL_WINDOW_STEPS),         \
                 img2colv2_cbuf_to_c##side(FOOTHILL_WINDOW_STEPS))                          \
  FOOTHILL_TYPED(asc_copy_l12l0##side##_trans,                                              \
                 (FOOTHILL_FRACTALS, bool backwards, uint16_t fractal_gap),                 \
                 (FOOTHILL_FRACTAL_STEPS, backwards, fractal_gap),                          \
                 load_cbuf_to_c##side##_transpose(FOOTHILL_FRACTAL_STEPS, backwards, fractal_gap))

FOOTHILL_LOADS(a)
FOOTHILL_LOADS(b)
FOOTHILL_C_BOTH(kCube, (template <class T, class = foothill::c_api::IfFractalsOf<T>>),
                asc_copy_gm2l1, (FOOTHILL_FRACTALS), (FOOTHILL_FRACTAL_STEPS),
                built_in::cube::load_gm_to_cbuf(FOOTHILL_FRACTAL_STEPS, 0, __cce_scalar::inc))
#undef FOOTHILL_LOADS
#undef FOOTHILL_WINDOW_STEPS
#undef FOOTHILL_WINDOWS
#undef FOOTHILL_FRACTAL_STEPS
#undef FOOTHILL_FRACTALS

FOOTHILL_C_BOTH(kCube, (inline), asc_copy_l12l0b_sparse,
                (int8_t * dst, int8_t* src, int8_t* positions, uint16_t first, uint8_t count),
                (dst, src, positions, first, count),
                const uint64_t both = c_api::OffsetOf(positions) << 32 | c_api::OffsetOf(src);
                built_in::cube::load_cbuf_to_cb_sp(dst, reinterpret_cast<int8_t*>(both), first,
                                                   count))

#define FOOTHILL_MULTIPLY(name, intrinsic, parameters, arguments)                        \
  FOOTHILL_C_BOTH(kCube, (template <class Sum, class T>), name,                          \
                  (Sum * c, T * a, T * b, uint16_t m, uint16_t k, uint16_t n,            \
                   FOOTHILL_C_OPEN parameters, bool from_bias, bool from_zero),          \
                  (c, a, b, m, k, n, FOOTHILL_C_OPEN arguments, from_bias, from_zero),   \
                  built_in::cube::intrinsic(c, a, b, m, k, n, FOOTHILL_C_OPEN arguments, \
                                            from_bias, from_zero))
#define FOOTHILL_DENSE(name, intrinsic)                                                       \
  FOOTHILL_MULTIPLY(name, intrinsic, (uint8_t unit_flag, bool padded), (unit_flag, padded))   \
  FOOTHILL_MULTIPLY(                                                                          \
      name, intrinsic,                                                                        \
      (uint8_t offset, uint8_t weights, uint8_t unit_flag, bool padded, bool offset_weights), \
      (offset, weights, unit_flag, padded, offset_weights))

FOOTHILL_DENSE(asc_mmad, mad)
FOOTHILL_DENSE(asc_mmad_s4, mad_s4)
FOOTHILL_MULTIPLY(asc_mmad_sparse, mad_sp, (uint8_t unit_flag), (unit_flag))
#undef FOOTHILL_DENSE
#undef FOOTHILL_MULTIPLY
#undef FOOTHILL_TYPED

#define FOOTHILL_STORE(name, intrinsic)                                                          \
  FOOTHILL_C_BOTH(                                                                               \
      kCube, (template <class To, class From>), name,                                            \
      (To * dst, From * src, uint16_t columns, uint16_t rows, uint32_t dst_stride,               \
       uint16_t src_stride, uint8_t unit_flag, uint64_t mode, uint8_t relu, bool split_channels, \
       bool to_rows),                                                                            \
      (dst, src, columns, rows, dst_stride, src_stride, unit_flag, mode, relu, split_channels,   \
       to_rows),                                                                                 \
      built_in::cube::intrinsic(dst, src, 0, columns, rows, dst_stride, src_stride, unit_flag,   \
                                static_cast<QuantMode_t>(mode), relu, split_channels, to_rows))

FOOTHILL_STORE(asc_copy_l0c2gm, copy_matrix_cc_to_gm)
FOOTHILL_STORE(asc_copy_l0c2l1, copy_matrix_cc_to_cbuf)
#undef FOOTHILL_STORE

#define FOOTHILL_SETTER(name, parameters, ...) \
  FOOTHILL_C_CALL(kCube, (inline), name, parameters, __VA_ARGS__)

FOOTHILL_SETTER(asc_enable_hf32, (), c_api::SetControl(abi::cube::kReducedPrecision, true))
FOOTHILL_SETTER(asc_set_fp32_mode, (), c_api::SetControl(abi::cube::kReducedPrecision, false))
FOOTHILL_SETTER(asc_enable_hf32_trans, (uint32_t mode),
                c_api::SetControl(abi::cube::kReducedTiesAway, mode != 0))
FOOTHILL_SETTER(asc_set_mmad_direction_m, (), c_api::SetControl(abi::cube::kRowsFirst, false))
FOOTHILL_SETTER(asc_set_mmad_direction_n, (), c_api::SetControl(abi::cube::kRowsFirst, true))

FOOTHILL_SETTER(asc_set_l13d_fmatrix, (const asc_l13d_fmatrix_config& map),
                built_in::scalar::set_fmatrix(map.config))
FOOTHILL_SETTER(asc_set_l13d_fmatrix_b, (const asc_l13d_fmatrix_config& map),
                built_in::scalar::set_fmatrix_b(map.config))
FOOTHILL_SETTER(asc_set_l13d_rpt, (const asc_load3d_v2_config& repeats),
                built_in::scalar::set_l3d_rpt(repeats.config))
FOOTHILL_SETTER(asc_set_l13d_size, (uint64_t bytes), built_in::scalar::set_l1_3d_size(bytes))
FOOTHILL_SETTER(asc_set_l13d_padding, (uint64_t word), built_in::scalar::set_padding(word))
FOOTHILL_SETTER(asc_set_l13d_padding, (half value),
                built_in::scalar::set_padding(cce::WordOfCopies(value)))
FOOTHILL_SETTER(asc_set_l13d_padding, (int16_t value),
                built_in::scalar::set_padding(cce::WordOfCopies(value)))
FOOTHILL_SETTER(asc_set_l13d_padding, (uint16_t value),
                built_in::scalar::set_padding(cce::WordOfCopies(value)))

FOOTHILL_SETTER(asc_set_l0c_copy_prequant, (uint64_t factor),
                built_in::scalar::set_quant_pre(factor))
FOOTHILL_SETTER(asc_set_l0c_copy_params,
                (uint16_t matrices, uint16_t src_matrix, uint16_t dst_matrix),
                built_in::scalar::set_nd_para(matrices | uint64_t{src_matrix} << 16 |
                                              uint64_t{dst_matrix} << 32))
FOOTHILL_SETTER(asc_set_l0c2gm_config, (uint64_t slopes, uint64_t scales, bool reset_flags),
                built_in::cube::set_fpc(slopes | scales << 8 | uint64_t{reset_flags} << 63))
#undef FOOTHILL_SETTER

FOOTHILL_C_CALL(kCube, (template <class T>), asc_set_l0c2gm_lrelu_alpha, (const T& slope),
                static_assert(c_api::kIsOneOf<T, half, float>, "the slope is a half or a float");
                abi::SetRegister("asc_set_l0c2gm_lrelu_alpha", abi::Register::kFixpipeSlope,
                                 cce::BitsOfScalar(static_cast<float>(slope))))

inline uint64_t asc_get_l0c2gm_relu() { return foothill::c_api::FixpipeField(0, 8); }
inline uint64_t asc_get_l0c2gm_prequant() { return foothill::c_api::FixpipeField(8, 8); }
inline uint64_t asc_get_l0c2gm_unitflag() { return foothill::c_api::FixpipeField(63, 1); }

FOOTHILL_C_MISSING("a copy from L1 to L0C") void asc_copy_l12l0c(...);
FOOTHILL_C_MISSING("a copy from L1 to L0C") void asc_copy_l12l0c_sync(...);
FOOTHILL_C_MISSING("image preprocessing") void asc_load_image_to_cbuf(...);
FOOTHILL_C_MISSING("image preprocessing") void asc_load_image_to_cbuf_sync(...);
