// The kernel language's flags and barriers.
#pragma once

#include "runtime/abi/core.h"
#include "runtime/abi/sync.h"

enum pipe_t {
  PIPE_S = 0,
  PIPE_V = 1,
  PIPE_M = 2,
  PIPE_MTE1 = 3,
  PIPE_MTE2 = 4,
  PIPE_MTE3 = 5,
  PIPE_ALL = 6,
  PIPE_MTE4 = 7,
  PIPE_MTE5 = 8,
  PIPE_V2 = 9,
  PIPE_FIX = 10,
};

// The fixed underlying type lets a kernel cast any integer to it and get a finding.
enum event_t : int {
  EVENT_ID0,
  EVENT_ID1,
  EVENT_ID2,
  EVENT_ID3,
  EVENT_ID4,
  EVENT_ID5,
  EVENT_ID6,
  EVENT_ID7,
};

enum mem_dsb_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };
enum cache_line_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

namespace foothill::cce {

inline abi::Pipe PipeOf(const char* call, pipe_t pipe) {
  if (pipe <= PIPE_MTE3) return static_cast<abi::Pipe>(pipe);
  if (pipe == PIPE_FIX) return abi::Pipe::kFix;
  if (pipe == PIPE_ALL) return abi::Pipe::kAll;
  abi::Fail(call, abi::Fault::kBadArgument, "this chip has no pipe %d", static_cast<int>(pipe));
}

}  // namespace foothill::cce

inline void set_flag(pipe_t from, pipe_t to, uint64_t id) {
  using foothill::cce::PipeOf;
  foothill::abi::SetFlag("set_flag", PipeOf("set_flag", from), PipeOf("set_flag", to),
                         static_cast<uint32_t>(id));
}

inline void wait_flag(pipe_t from, pipe_t to, uint64_t id) {
  using foothill::cce::PipeOf;
  foothill::abi::WaitFlag("wait_flag", PipeOf("wait_flag", from), PipeOf("wait_flag", to),
                          static_cast<uint32_t>(id));
}

inline void pipe_barrier(pipe_t pipe) {
  foothill::abi::PipeBarrier("pipe_barrier", foothill::cce::PipeOf("pipe_barrier", pipe));
}

// Bits 4 and 5 of `config` hold the mode, and bits 8 to 11 the flag.
inline void ffts_cross_core_sync(pipe_t pipe, uint64_t config) {
  constexpr const char* kCall = "ffts_cross_core_sync";
  foothill::abi::SignalCores(kCall, foothill::cce::PipeOf(kCall, pipe),
                             static_cast<foothill::abi::CrossCoreMode>(config >> 4 & 3),
                             static_cast<uint32_t>(config >> 8 & 15));
}

inline void wait_flag_dev(int64_t id) {
  foothill::abi::WaitCores("wait_flag_dev", static_cast<uint32_t>(id & 15));
}

// Holds the scalar pipe until its earlier loads and stores are done.
inline void dsb(mem_dsb_t /*scope*/) {
#ifndef __SANITIZE_THREAD__  // g++ refuses fences there.
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

inline void dcci(const volatile void* address, uint64_t lines,
                 uint64_t /*destination*/ = CACHELINE_OUT) {
  foothill::abi::RefreshCache("dcci", address, lines == ENTIRE_DATA_CACHE);
}
