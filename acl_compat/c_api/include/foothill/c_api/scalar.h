// The C API's calls of the scalar pipe: flags, special registers, atomic modes and caches.
#pragma once

#include "foothill/c_api/forms.h"

#define FOOTHILL_RENAME(Result, name, parameters, ...) \
  inline Result name parameters {                      \
    using namespace ::foothill::built_in::scalar;      \
    return __VA_ARGS__;                                \
  }

FOOTHILL_RENAME(void, asc_sync, (), pipe_barrier(PIPE_ALL))
FOOTHILL_RENAME(void, asc_sync_vec, (), pipe_barrier(PIPE_ALL))
FOOTHILL_RENAME(void, asc_sync_pipe, (pipe_t pipe), pipe_barrier(pipe))
FOOTHILL_RENAME(void, asc_sync_notify, (pipe_t from, pipe_t to, uint64_t id),
                set_flag(from, to, id))
FOOTHILL_RENAME(void, asc_sync_wait, (pipe_t from, pipe_t to, uint64_t id), wait_flag(from, to, id))
FOOTHILL_RENAME(void, asc_sync_data_barrier, (mem_dsb_t scope), dsb(scope))

FOOTHILL_RENAME(int64_t, asc_get_acc_val, (), get_acc_val())
FOOTHILL_RENAME(int64_t, asc_get_block_idx, (), get_block_idx())
FOOTHILL_RENAME(int64_t, asc_get_block_num, (), get_block_num())
FOOTHILL_RENAME(int64_t, asc_get_core_id, (), get_coreid())
FOOTHILL_RENAME(int64_t, asc_get_ctrl, (), get_ctrl())
FOOTHILL_RENAME(int64_t, asc_get_ffts_base_addr, (), get_ffts_base_addr())
FOOTHILL_RENAME(int64_t, asc_get_rsvd_count, (), get_rsvd_cnt())
FOOTHILL_RENAME(int64_t, asc_get_sub_block_id, (), get_subblockid())
FOOTHILL_RENAME(int64_t, asc_get_sub_block_num, (), get_subblockdim())
FOOTHILL_RENAME(int64_t, asc_get_system_cycle, (), get_sys_cnt())
FOOTHILL_RENAME(uint64_t, asc_get_phy_buf_addr, (uint64_t offset), get_imm(offset))
FOOTHILL_RENAME(void, asc_set_ctrl, (uint64_t word), set_ctrl(word))
FOOTHILL_RENAME(void, asc_set_ffts_base_addr, (uint64_t address), set_ffts_base_addr(address))

FOOTHILL_RENAME(int64_t, asc_clz, (uint64_t bits), clz(bits))
FOOTHILL_RENAME(int64_t, asc_ffs, (uint64_t bits), sff1(bits))
FOOTHILL_RENAME(int64_t, asc_ffz, (uint64_t bits), sff0(bits))
FOOTHILL_RENAME(int64_t, asc_popc, (uint64_t bits), bcnt1(bits))
FOOTHILL_RENAME(int64_t, asc_sflbits, (int64_t value), sflbits(value))
FOOTHILL_RENAME(int64_t, asc_zero_bits_cnt, (uint64_t bits), bcnt0(bits))
FOOTHILL_RENAME(uint64_t, asc_clear_nthbit, (uint64_t bits, int64_t index), sbitset0(bits, index))
FOOTHILL_RENAME(uint64_t, asc_set_nthbit, (uint64_t bits, int64_t index), sbitset1(bits, index))

FOOTHILL_RENAME(void, asc_dcci_single, (void* address), dcci(address, SINGLE_CACHE_LINE))
FOOTHILL_RENAME(void, asc_dcci_entire_all, (), dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_ALL))
FOOTHILL_RENAME(void, asc_dcci_entire_atomic, (),
                dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_ATOMIC))
FOOTHILL_RENAME(void, asc_dcci_entire_out, (), dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_OUT))
FOOTHILL_RENAME(void, asc_datacache_preload, (uint64_t * address, int64_t offset),
                dc_preload(address, offset))
FOOTHILL_RENAME(void, asc_icache_preload, (const void* code, int64_t length), preload(code, length))
FOOTHILL_RENAME(int64_t, asc_get_icache_preload_status, (), get_icache_prl_st())

FOOTHILL_RENAME(void, asc_set_atomic_none, (), set_atomic_none())
FOOTHILL_RENAME(void, asc_set_store_atomic_config_v1, (uint16_t type, uint16_t operation),
                set_st_atomic_cfg((type & 7U) | (operation & 3U) << 3))
#undef FOOTHILL_RENAME

// Scalar accesses to UB are never stale here.
inline void asc_dcci_entire_ub() {}
inline void asc_ub_dcci_single(void* /*address*/) {}

inline void asc_get_store_atomic_config(asc_store_atomic_config& atomic) {
  atomic.config = static_cast<uint64_t>(foothill::built_in::scalar::get_st_atomic_cfg());
}

inline void asc_get_arch_ver(uint32_t& version) { version = 0x220; }

__attribute__((always_inline)) inline int64_t asc_get_program_counter() {
  return foothill::built_in::scalar::get_pc();
}

#define FOOTHILL_ATOMIC(operation, name, type)        \
  inline void asc_set_atomic_##operation##_##name() { \
    set_atomic_##type();                              \
    set_atomic_##operation();                         \
  }
#define FOOTHILL_ATOMICS(name, type) \
  FOOTHILL_ATOMIC(add, name, type) FOOTHILL_ATOMIC(max, name, type) FOOTHILL_ATOMIC(min, name, type)

FOOTHILL_ATOMICS(bfloat, bf16)
FOOTHILL_ATOMICS(float, f32)
FOOTHILL_ATOMICS(float16, f16)
FOOTHILL_ATOMICS(int, s32)
FOOTHILL_ATOMICS(int16, s16)
FOOTHILL_ATOMICS(int8, s8)
#undef FOOTHILL_ATOMICS
#undef FOOTHILL_ATOMIC

// The scalar pipe issues all later work, so holding it holds every pipe.
#define FOOTHILL_AWAIT(name, pipe) \
  inline void name(int id) {       \
    set_flag(pipe, PIPE_S, id);    \
    wait_flag(pipe, PIPE_S, id);   \
  }

FOOTHILL_AWAIT(asc_sync_mte2, PIPE_MTE2)
FOOTHILL_AWAIT(asc_sync_mte3, PIPE_MTE3)
#undef FOOTHILL_AWAIT

#define FOOTHILL_CROSS_CORE(scope, mode)                                                  \
  inline void asc_sync_##scope##_arrive(pipe_t pipe, int64_t id) {                        \
    ffts_cross_core_sync(pipe, 1U | (mode) << 4 | (static_cast<uint64_t>(id) & 15) << 8); \
  }                                                                                       \
  inline void asc_sync_##scope##_wait(pipe_t /*pipe*/, int64_t id) { wait_flag_dev(id); }

FOOTHILL_CROSS_CORE(inter, 0U)
FOOTHILL_CROSS_CORE(subblock, 1U)
FOOTHILL_CROSS_CORE(block, 2U)
#undef FOOTHILL_CROSS_CORE

inline void asc_init() {
  set_atomic_none();
  set_mask_norm();
  if (foothill::c_api::Runs(foothill::abi::CoreKind::kVector)) {
    set_vector_mask(UINT64_MAX, UINT64_MAX);
  } else {
    foothill::built_in::scalar::set_l1_3d_size(0);
    foothill::built_in::scalar::set_padding(0);
  }
}

FOOTHILL_C_MISSING("the status register") int64_t asc_get_status();
FOOTHILL_C_MISSING("the status register") uint64_t asc_get_overflow_status();
FOOTHILL_C_MISSING("the device's address map") int64_t asc_get_phy_stack_base();
FOOTHILL_C_MISSING("the device's address map") int64_t asc_get_smmu_tag_version();
FOOTHILL_C_MISSING("the device's address map") int64_t asc_get_sys_virtual_base();
