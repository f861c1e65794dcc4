// The raw intrinsics of the scalar pipe: special registers, bit counts, and global memory past the
// cache.
#pragma once

#include "foothill/cce/counters.h"
#include "foothill/cce/intrinsics/operands.h"
#include "foothill/cce/on_chip.h"
#include "foothill/cce/sync.h"
#include "runtime/abi/scalar.h"

enum atomic_type_t {
  ATOMIC_NONE,
  ATOMIC_F32,
  ATOMIC_F16,
  ATOMIC_S16,
  ATOMIC_S32,
  ATOMIC_S8,
  ATOMIC_BF16
};
enum atomic_op_t { ATOMIC_SUM };

namespace foothill::built_in::scalar {

#define FOOTHILL_SETTER(name, target) \
  inline void name(uint64_t value) { abi::SetRegister(#name, abi::Register::target, value); }
#define FOOTHILL_GETTER(name, source)                                            \
  inline int64_t name() {                                                        \
    return static_cast<int64_t>(abi::GetRegister(#name, abi::Register::source)); \
  }

FOOTHILL_SETTER(set_ctrl, kControl)
FOOTHILL_SETTER(set_fmatrix, kFeatureMap)
FOOTHILL_SETTER(set_fmatrix_b, kFeatureMapB)
FOOTHILL_SETTER(set_l1_3d_size, kLoadBoundary)
FOOTHILL_SETTER(set_l3d_rpt, kLoadRepeat)
FOOTHILL_SETTER(set_mov_pad_val, kCopyPadding)
FOOTHILL_SETTER(set_nd_para, kFixpipeLayout)
FOOTHILL_SETTER(set_padding, kLoadPadding)
FOOTHILL_SETTER(set_quant_pre, kFixpipeScale)
FOOTHILL_SETTER(set_st_atomic_cfg, kScalarAtomic)

FOOTHILL_GETTER(get_acc_val, kReduceSum)
FOOTHILL_GETTER(get_ctrl, kControl)
FOOTHILL_GETTER(get_ffts_base_addr, kSyncBase)
FOOTHILL_GETTER(get_fpc, kFixpipeConfig)
FOOTHILL_GETTER(get_max_min_cnt, kReduceExtreme)
FOOTHILL_GETTER(get_rsvd_cnt, kKeptCount)
FOOTHILL_GETTER(get_st_atomic_cfg, kScalarAtomic)
FOOTHILL_GETTER(get_vms4_sr, kMergeCounts)

#undef FOOTHILL_GETTER
#undef FOOTHILL_SETTER

inline void set_st_atomic_cfg(atomic_type_t type, atomic_op_t operation) {
  set_st_atomic_cfg(static_cast<uint64_t>(type) | static_cast<uint64_t>(operation) << 3);
}

// The index of the core among those of its kind. A block always gets the same one here.
inline int64_t get_coreid() {
  const abi::CoreInfo& core = abi::CurrentCore();
  return core.block * core.sub_blocks + core.sub_block;
}

__attribute__((always_inline)) inline int64_t get_pc() { return cce::ProgramCounter(); }

constexpr uint64_t get_imm(uint64_t value) { return value; }

template <class T>
T* __cce_get_tile_ptr(T* tile) {
  return cce::Reinterpret<T*>(reinterpret_cast<uintptr_t>(tile));
}

constexpr uint64_t sbitset0(uint64_t bits, int64_t index) { return bits & ~(1ULL << (index & 63)); }
constexpr uint64_t sbitset1(uint64_t bits, int64_t index) { return bits | 1ULL << (index & 63); }
constexpr int64_t bcnt1(uint64_t bits) { return __builtin_popcountll(bits); }
constexpr int64_t bcnt0(uint64_t bits) { return bcnt1(~bits); }
// The lowest bit that is set, or clear; -1 if there is none.
constexpr int64_t sff1(uint64_t bits) { return bits == 0 ? -1 : __builtin_ctzll(bits); }
constexpr int64_t sff0(uint64_t bits) { return sff1(~bits); }
constexpr int64_t clz(uint64_t bits) { return bits == 0 ? 64 : __builtin_clzll(bits); }
// How many bits after the sign equal it; -1 if all do.
constexpr int64_t sflbits(int64_t value) {
  const auto bits = static_cast<uint64_t>(value < 0 ? ~value : value);
  return bits == 0 ? -1 : clz(bits) - 1;
}

template <class T>
uint64_t ld_dev(T* address, int16_t offset) {
  return cce::LoadUncached("ld_dev", reinterpret_cast<T*>(uintptr_t(address) + offset));
}

// A store to the address of set_ffts_base_addr is a message to the other cores.
template <class T>
void st_dev(cce::raw::Given<T> value, T* address, int16_t offset) {
  const uintptr_t target = uintptr_t(address) + offset;
  if (target != 0 && target == static_cast<uintptr_t>(get_ffts_base_addr())) {
    return ffts_cross_core_sync(PIPE_S, value);
  }
  cce::StoreUncached("st_dev", reinterpret_cast<T*>(target), value);
}

template <class T>
void st_atomic(cce::raw::Given<T> value, T* address) {
  abi::AddAtomically("st_atomic", address, cce::TypeOf<T>(), cce::BitsOfScalar(value));
}

// Hints, which are over at once.
inline void preload(const void* /*code*/, int64_t /*length*/ = 0) {}
constexpr int64_t get_icache_prl_st() { return 0; }
inline void dc_preload(const void* address, int64_t offset) {
  __builtin_prefetch(static_cast<const char*>(address) + offset);
}

}  // namespace foothill::built_in::scalar
