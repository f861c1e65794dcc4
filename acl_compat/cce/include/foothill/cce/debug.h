// Output from kernels, in the device's format: printf, dumps and time stamps.
#pragma once

#include <cstdio>
#include <type_traits>

#include "foothill/cce/counters.h"
#include "foothill/cce/types.h"
#include "runtime/abi/core.h"

namespace foothill::cce {

#if defined(ASCENDC_DUMP) && ASCENDC_DUMP == 0
constexpr bool kDebugOutput = false;
#else
constexpr bool kDebugOutput = true;
#endif

// One argument of printf. Integers are widened to 64 bits, as on the device.
struct PrintArgument {
  enum class Kind : uint8_t { kInteger, kReal, kString };
  Kind kind;
  uint64_t bits;  // A double's for kReal.
};

// Writes the text to stdout with the core's name in front.
FOOTHILL_API void Print(const char* format, const PrintArgument* arguments, size_t count);

struct DumpRequest {
  abi::Address address;
  abi::Type type;
  bool boolean;
  uint32_t label;
  uint32_t count;
  const uint32_t* extents;
  uint32_t rank;  // 0 prints a flat list.
};

// Waits for every pipe, then prints the elements.
FOOTHILL_API void Dump(const char* call, const DumpRequest& request);

// The same for the first `count` elements of a vector register, which has `bytes`.
FOOTHILL_API void DumpRegister(const char* call, const void* elements, uint32_t bytes,
                               abi::Type type, uint32_t label, uint32_t count);

// The CPU debugger's views of a tensor: a block to a line on stdout, and its bytes in a file.
// Saving returns false if the file cannot be written.
FOOTHILL_API void PrintBlocks(const char* call, abi::Address address, abi::Type type,
                              uint32_t count);
FOOTHILL_API bool SaveBytes(const char* call, abi::Address address, uint32_t bytes,
                            const char* path);

template <class T, bool kEnabled = kDebugOutput>
void DumpAs(const char* call, abi::Address address, uint32_t label, uint32_t count,
            const uint32_t* extents = nullptr, uint32_t rank = 0) {
  if constexpr (kEnabled) {
    Dump(call, {address, TypeOf<T>(), std::is_same_v<std::remove_cv_t<T>, bool>, label, count,
                extents, rank});
  }
}

// An on-chip pointer may be a plain offset, so its space must be known from elsewhere.
inline abi::Address AddressIn(abi::Space space, const volatile void* pointer) {
  return {space, static_cast<uint32_t>(reinterpret_cast<uintptr_t>(pointer))};
}

FOOTHILL_API void PrintTimeStamp(uint32_t label);

// What C's varargs should get for a value: they take neither half nor a class.
template <class T>
auto Promoted(T value) {
  if constexpr (std::is_same_v<T, half> || std::is_same_v<T, bfloat16_t>) {
    return static_cast<double>(static_cast<float>(value));
  } else if constexpr (std::is_class_v<T> || std::is_union_v<T>) {
    return static_cast<int64_t>(value);
  } else {
    return value;
  }
}

template <class T>
PrintArgument ArgumentOf(T value) {
  using Kind = PrintArgument::Kind;
  if constexpr (std::is_floating_point_v<T>) {
    return {Kind::kReal, __builtin_bit_cast(uint64_t, static_cast<double>(value))};
  } else if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
    return {std::is_convertible_v<T, const char*> ? Kind::kString : Kind::kInteger,
            reinterpret_cast<uint64_t>(value)};
  } else {
    return {Kind::kInteger, static_cast<uint64_t>(value)};
  }
}

namespace device {

// Host code that shares a file with a kernel reaches this too, and gets C's printf.
template <bool kEnabled = kDebugOutput, class... Args>
int printf(const char* format, Args... args) {
  if (abi::CurrentCore().chip == nullptr) {
    int (*host_printf)(const char*, ...) = std::printf;
    return host_printf(format, Promoted(args)...);
  }
  if constexpr (kEnabled) {
    const PrintArgument arguments[] = {ArgumentOf(Promoted(args))..., {}};
    Print(format, arguments, sizeof...(args));
  }
  return 0;
}

template <bool kEnabled = kDebugOutput, class... Args>
int PRINTF(const char* format, Args... args) {
  return device::printf<kEnabled>(format, args...);
}

}  // namespace device

}  // namespace foothill::cce

using foothill::cce::device::printf;
using foothill::cce::device::PRINTF;

template <class T>
void asc_dump(T* start, uint32_t label, uint32_t count) {
  foothill::cce::DumpAs<T>("asc_dump", foothill::abi::AddressOf(start), label, count);
}

template <class T>
void asc_dump_gm(T* start, uint32_t label, uint32_t count) {
  asc_dump(start, label, count);
}

#define FOOTHILL_DUMP_FROM(name, space)                                                           \
  template <class T>                                                                              \
  void name(T* start, uint32_t label, uint32_t count) {                                           \
    foothill::cce::DumpAs<T>(#name, foothill::cce::AddressIn(foothill::abi::Space::space, start), \
                             label, count);                                                       \
  }
FOOTHILL_DUMP_FROM(asc_dump_ubuf, kUb)
FOOTHILL_DUMP_FROM(asc_dump_l1buf, kL1)
FOOTHILL_DUMP_FROM(asc_dump_cbuf, kL0C)
#undef FOOTHILL_DUMP_FROM

inline void asc_time_stamp([[maybe_unused]] uint32_t label) {
#ifdef ASCENDC_TIME_STAMP_ON
  foothill::cce::PrintTimeStamp(label);
#endif
}

// These mark a stretch for the vendor's profiler, and have no effect without it.
inline void asc_prof_start() {}
inline void asc_prof_stop() {}
#define TRACE_START(...)
#define TRACE_STOP(...)
