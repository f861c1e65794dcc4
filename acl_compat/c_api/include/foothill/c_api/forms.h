// The forms that the C API's calls come in. In the macros, `head` is a template head or `inline`,
// and it, `parameters` and `arguments` each stand in parentheses.
#pragma once

#include "foothill/c_api/vocabulary.h"
#include "foothill/cce/intrinsics.h"

namespace foothill::c_api {

using cce::raw::Given;

// A mixed kernel runs the same code on both kinds of core, and each skips the other's calls.
inline bool Runs(abi::CoreKind kind) { return abi::CurrentCore().kind == kind; }

template <class T, class... Types>
inline constexpr bool kIsOneOf = (std::is_same_v<T, Types> || ...);

// The repeat stride at which Ts lie side by side, in a call whose other element type is Other.
template <class T, class Other>
constexpr uint8_t DenseStride() {
  constexpr uint32_t kBits = abi::BitsOf(cce::TypeOf<T>());
  constexpr uint32_t kOtherBits = abi::BitsOf(cce::TypeOf<Other>());
  return abi::kRepeatBlocks * kBits / (kBits > kOtherBits ? kBits : kOtherBits);
}

inline uint64_t OffsetOf(const void* on_chip) {
  return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(on_chip));
}

}  // namespace foothill::c_api

#define FOOTHILL_C_OPEN(...) __VA_ARGS__

// A call of one kind of core.
#define FOOTHILL_C_CALL(core, head, name, parameters, ...) \
  FOOTHILL_C_OPEN head void name parameters {              \
    using namespace ::foothill;                            \
    if (!c_api::Runs(abi::CoreKind::core)) return;         \
    __VA_ARGS__;                                           \
  }

// The twin of a call that also waits for every pipe.
#define FOOTHILL_C_SYNC(head, name, parameters, arguments) \
  FOOTHILL_C_OPEN head void name##_sync parameters {       \
    name arguments;                                        \
    pipe_barrier(PIPE_ALL);                                \
  }

#define FOOTHILL_C_BOTH(core, head, name, parameters, arguments, ...) \
  FOOTHILL_C_CALL(core, head, name, parameters, __VA_ARGS__)          \
  FOOTHILL_C_SYNC(head, name, parameters, arguments)

// The count form and its twin, from the repeat form and what that takes after the operands. As on
// the device, the mask registers keep the count, which a later repeat form reads as bits.
#define FOOTHILL_C_COUNTED(head, name, operands, arguments, ...)                           \
  FOOTHILL_C_BOTH(kVector, head, name, (FOOTHILL_C_OPEN operands, uint32_t count),         \
                  (FOOTHILL_C_OPEN arguments, count), set_mask_count();                    \
                  set_vector_mask(0, count); name(FOOTHILL_C_OPEN arguments, __VA_ARGS__); \
                  set_mask_norm())

#define FOOTHILL_C_UNARY_STRIDES \
  uint8_t repeats, uint16_t dst_block, uint16_t src_block, uint16_t dst_repeat, uint16_t src_repeat
#define FOOTHILL_C_UNARY_STEPS repeats, dst_block, src_block, dst_repeat, src_repeat
#define FOOTHILL_C_BINARY_STRIDES                                                                 \
  uint8_t repeats, uint8_t dst_block, uint8_t src0_block, uint8_t src1_block, uint8_t dst_repeat, \
      uint8_t src0_repeat, uint8_t src1_repeat
#define FOOTHILL_C_BINARY_STEPS \
  repeats, dst_block, src0_block, src1_block, dst_repeat, src0_repeat, src1_repeat

// All three forms of a call from Froms to Tos.
#define FOOTHILL_C_UNARY(head, name, To, From, intrinsic)                                \
  FOOTHILL_C_CALL(kVector, head, name, (To * dst, From * src, FOOTHILL_C_UNARY_STRIDES), \
                  intrinsic(dst, src, FOOTHILL_C_UNARY_STEPS))                           \
  FOOTHILL_C_COUNTED(head, name, (To * dst, From * src), (dst, src), 1, 1, 1,            \
                     c_api::DenseStride<To, From>(), c_api::DenseStride<From, To>())

#define FOOTHILL_C_BINARY(head, name, To, From, intrinsic)                                         \
  FOOTHILL_C_CALL(kVector, head, name,                                                             \
                  (To * dst, From * src0, From * src1, FOOTHILL_C_BINARY_STRIDES),                 \
                  intrinsic(dst, src0, src1, FOOTHILL_C_BINARY_STEPS))                             \
  FOOTHILL_C_COUNTED(head, name, (To * dst, From * src0, From * src1), (dst, src0, src1), 1, 1, 1, \
                     1, c_api::DenseStride<To, From>(), c_api::DenseStride<From, To>(),            \
                     c_api::DenseStride<From, To>())

#define FOOTHILL_C_MISSING(what) __attribute__((unavailable(what " is not supported")))
