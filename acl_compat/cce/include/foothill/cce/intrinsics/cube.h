// The raw intrinsics that only a cube core has.
#pragma once

#include "foothill/cce/intrinsics/operands.h"

namespace __cce_scalar {
// Whether a load steps forwards or backwards through its source.
enum addr_cal_mode_t { inc, dec };
}  // namespace __cce_scalar

using __cce_scalar::addr_cal_mode_t;

namespace foothill::built_in::cube {

using __cce_scalar::dec;
using __cce_scalar::inc;

namespace detail {

using namespace cce::raw;

// 4-bit operands come as pointers to void.
template <class T>
inline constexpr abi::Type kTypeOf =
    cce::TypeOf<std::conditional_t<std::is_void_v<T>, cce::int4b_t, T>>();

constexpr int32_t Stride(uint16_t stride, bool backwards) { return backwards ? -stride : stride; }

// `config` has the runs, their length and the gap between them, in 15 bits of each 16.
template <class Value>
void Fill(const char* call, abi::Address dst, uint64_t config, Value value) {
  constexpr bool kIsShort = sizeof(Value) == 2;
  static_assert(kIsShort || std::is_integral_v<Value>, "the value has 16 bits, or is a word");
  const uint32_t word = cce::WordOfCopies(std::conditional_t<kIsShort, Value, uint32_t>(value));
  abi::cube::Fill(
      {call, dst, word, Field(config, 0, 15), Field(config, 16, 15), Field(config, 32, 15)});
}

// With a bias, the upper half of the result's pointer is its address in the bias table.
template <class T>
void Multiply(const char* call, T* c, const void* a, const void* b, abi::Type left, abi::Type right,
              uint16_t m, uint16_t k, uint16_t n, uint8_t unit_flag, bool left_rows_padded,
              bool from_bias, bool from_zero, bool sparse = false) {
  using abi::cube::Addend;
  const bool is_offset = abi::AddressOf(c).space == Space::kGlobal;
  const abi::Address bias{Space::kBias, is_offset ? reinterpret_cast<uintptr_t>(c) >> 32 : 0};
  const Addend addend = from_zero ? Addend::kZero : from_bias ? Addend::kBias : Addend::kResult;
  abi::cube::Multiply({call, In(Space::kL0C, c), In(Space::kL0A, a), In(Space::kL0B, b), bias,
                       Checked<T, kF32 | kI32>(), left, right, addend,
                       cce::UnitFlagOf(call, unit_flag), left_rows_padded, sparse, m, n, k});
}

template <class To, class From>
void Store(const char* call, Space space, To* dst, const From* src, uint32_t columns, uint32_t rows,
           uint32_t dst_stride, uint32_t src_stride, uint8_t unit_flag, QuantMode_t mode,
           uint8_t relu, bool split_channels, bool to_rows) {
  cce::CheckQuantMode(call, mode, kTypeOf<From>, kTypeOf<To>);
  RefuseIf(relu > 1, call, "a leaky ReLU");
  abi::cube::Store({call, In(space, dst), In(Space::kL0C, src), kTypeOf<To>, kTypeOf<From>,
                    cce::ResultLayoutOf(call, space, to_rows, split_channels),
                    cce::UnitFlagOf(call, unit_flag), cce::IsPerColumn(mode), relu != 0, rows,
                    columns, src_stride, dst_stride});
}

}  // namespace detail

#define FOOTHILL_FILL(name, space)                                          \
  template <class Value>                                                    \
  void name(void* dst, int64_t config, Value value) {                       \
    detail::Fill(#name, detail::In(abi::Space::space, dst), config, value); \
  }
#define FOOTHILL_FILLS(name, space) \
  FOOTHILL_FILL(name, space)        \
  FOOTHILL_FILL(name##_bf16, space) \
  FOOTHILL_FILL(name##_h, space) FOOTHILL_FILL(name##_ui, space)

FOOTHILL_FILLS(create_cbuf_matrix, kL1)
FOOTHILL_FILLS(create_ca_matrix, kL0A)
FOOTHILL_FILLS(create_cb_matrix, kL0B)
#undef FOOTHILL_FILLS
#undef FOOTHILL_FILL

#define FOOTHILL_LOAD_FROM_GM(name, space)                                                     \
  template <class T>                                                                           \
  void name(T* dst, const T* src, uint16_t first, uint8_t count, uint16_t src_stride,          \
            uint16_t dst_gap, uint8_t /*sid*/, addr_cal_mode_t order) {                        \
    using namespace detail;                                                                    \
    abi::cube::Load({#name, In(Space::space, dst), In(Space::kGlobal, src), kTypeOf<T>, false, \
                     first, count, Stride(src_stride, order == dec), dst_gap + 1U, 1});        \
  }

FOOTHILL_LOAD_FROM_GM(load_gm_to_cbuf, kL1)
FOOTHILL_LOAD_FROM_GM(load_gm_to_ca, kL0A)
FOOTHILL_LOAD_FROM_GM(load_gm_to_cb, kL0B)
FOOTHILL_LOAD_FROM_GM(load_gm_to_ca_s4, kL0A)
FOOTHILL_LOAD_FROM_GM(load_gm_to_cb_s4, kL0B)
#undef FOOTHILL_LOAD_FROM_GM

#define FOOTHILL_LOADS(buffer, suffix, space)                                                     \
  template <class T>                                                                              \
  void load_cbuf_to_##buffer##suffix(T* dst, const T* src, uint16_t first, uint8_t count,         \
                                     uint16_t src_stride, uint16_t dst_gap, uint8_t /*sid*/,      \
                                     bool transpose, addr_cal_mode_t order) {                     \
    using namespace detail;                                                                       \
    constexpr const char* kCall = "load_cbuf_to_" #buffer #suffix;                                \
    RefuseIf(transpose&& abi::BitsOf(kTypeOf<T>) != 16, kCall,                                    \
             "transposing elements of other than 16 bits");                                       \
    abi::cube::Load({kCall, In(Space::space, dst), In(Space::kL1, src), kTypeOf<T>, transpose,    \
                     first, count, Stride(src_stride, order == dec), dst_gap + 1U, 1});           \
  }                                                                                               \
  template <class T>                                                                              \
  void load_cbuf_to_##buffer##_transpose##suffix(                                                 \
      T* dst, const T* src, uint16_t first, uint8_t count, uint16_t src_stride, uint16_t dst_gap, \
      bool backwards, uint16_t fractal_gap) {                                                     \
    using namespace detail;                                                                       \
    abi::cube::Load({"load_cbuf_to_" #buffer "_transpose" #suffix, In(Space::space, dst),         \
                     In(Space::kL1, src), kTypeOf<T>, true, first, count,                         \
                     Stride(src_stride, backwards), dst_gap + 1U, fractal_gap + 1U});             \
  }                                                                                               \
  template <class T>                                                                              \
  void img2colv2_cbuf_to_##buffer##suffix(                                                        \
      T* dst, const T* src, uint16_t columns, uint16_t rows, uint16_t first_column,               \
      uint16_t first_row, uint8_t stride_w, uint8_t stride_h, uint8_t filter_w, uint8_t filter_h, \
      uint8_t dilation_w, uint8_t dilation_h, bool wide, bool tall, bool transpose,               \
      bool second_map, uint16_t channels) {                                                       \
    using namespace detail;                                                                       \
    abi::cube::LoadWindows({"img2colv2_cbuf_to_" #buffer #suffix, In(Space::space, dst),          \
                            In(Space::kL1, src), kTypeOf<T>, transpose, second_map, channels,     \
                            abi::cube::WindowAxis{filter_w + 256U * wide, stride_w, dilation_w},  \
                            abi::cube::WindowAxis{filter_h + 256U * tall, stride_h, dilation_h},  \
                            first_row, rows, first_column, columns});                             \
  }

FOOTHILL_LOADS(ca, , kL0A)
FOOTHILL_LOADS(cb, , kL0B)
FOOTHILL_LOADS(ca, _s4, kL0A)
FOOTHILL_LOADS(cb, _s4, kL0B)
#undef FOOTHILL_LOADS

// The upper half of `src` is the address of the positions.
template <class T>
void load_cbuf_to_cb_sp(T* dst, const T* src, uint16_t first, uint8_t count) {
  using namespace detail;
  abi::cube::LoadSparse({"load_cbuf_to_cb_sp", In(Space::kL0B, dst), In(Space::kL1, src),
                         abi::Address{Space::kL1, reinterpret_cast<uintptr_t>(src) >> 32}, first,
                         count});
}

#define FOOTHILL_MULTIPLY(name)                                                                \
  template <class T, class Left, class Right>                                                  \
  void name(T* c, const Left* a, const Right* b, uint16_t m, uint16_t k, uint16_t n,           \
            uint8_t unit_flag, bool left_rows_padded, bool from_bias, bool from_zero) {        \
    detail::Multiply(#name, c, a, b, detail::kTypeOf<Left>, detail::kTypeOf<Right>, m, k, n,   \
                     unit_flag, left_rows_padded, from_bias, from_zero);                       \
  }                                                                                            \
  template <class T, class Left, class Right>                                                  \
  void name(T* c, const Left* a, const Right* b, uint16_t m, uint16_t k, uint16_t n,           \
            uint8_t feature_offset, uint8_t /*weight_offsets*/, uint8_t unit_flag,             \
            bool left_rows_padded, bool offset_weights, bool from_bias, bool from_zero) {      \
    detail::RefuseIf(feature_offset != 0 || offset_weights, #name, "an offset of an operand"); \
    name(c, a, b, m, k, n, unit_flag, left_rows_padded, from_bias, from_zero);                 \
  }

FOOTHILL_MULTIPLY(mad)
FOOTHILL_MULTIPLY(mad_s4)
#undef FOOTHILL_MULTIPLY

template <class T>
void mad_sp(T* c, const int8_t* a, const int8_t* b, uint16_t m, uint16_t k, uint16_t n,
            uint8_t unit_flag, bool from_bias, bool from_zero) {
  detail::Multiply("mad_sp", c, a, b, abi::Type::kI8, abi::Type::kI8, m, k, n, unit_flag, false,
                   from_bias, from_zero, true);
}

#define FOOTHILL_STORE(name, space)                                                               \
  template <class To, class From>                                                                 \
  void name(To* dst, const From* src, uint8_t /*sid*/, uint16_t columns, uint16_t rows,           \
            uint32_t dst_stride, uint16_t src_stride, uint8_t unit_flag, uint64_t mode,           \
            uint8_t relu, bool split_channels, bool to_rows) {                                    \
    detail::Store(#name, abi::Space::space, dst, src, columns, rows, dst_stride, src_stride,      \
                  unit_flag, static_cast<QuantMode_t>(mode), relu, split_channels, to_rows);      \
  }                                                                                               \
  template <class To, class From>                                                                 \
  void name(To* dst, const From* src, uint64_t shape, uint64_t modes) {                           \
    using detail::Field;                                                                          \
    name(dst, src, 0, Field(shape, 4, 12), Field(shape, 16, 16), Field(shape, 32, 32),            \
         Field(modes, 0, 16), Field(modes, 32, 2), static_cast<QuantMode_t>(Field(modes, 34, 5)), \
         Field(modes, 39, 3), Field(modes, 42, 1) != 0, Field(modes, 43, 1) != 0);                \
  }

FOOTHILL_STORE(copy_matrix_cc_to_gm, kGlobal)
FOOTHILL_STORE(copy_matrix_cc_to_cbuf, kL1)
#undef FOOTHILL_STORE

// The top bit also lowers every unit flag.
template <class Word>
void set_fpc(Word config) {
  const auto word = static_cast<uint64_t>(config);
  abi::SetRegister("set_fpc", abi::Register::kFixpipeConfig, word);
  if (word >> 63 != 0) abi::cube::ResetUnitFlags("set_fpc");
}

}  // namespace foothill::built_in::cube
