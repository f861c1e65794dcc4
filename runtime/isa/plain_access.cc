// Plain loads and stores, as a checked twin announces them.
#include "runtime/abi/plain_access.h"

#include <link.h>

#include <atomic>
#include <cstring>

#include "runtime/base/names.h"
#include "runtime/core/enter.h"
#include "runtime/isa/registers/traffic.h"
#include "runtime/memory/blocks.h"

namespace foothill {
namespace {

using abi::PlainAtomic;
using abi::Space;

// A part of a loaded program or library, or a thread's copy of its thread-local variables.
struct Segment {
  uintptr_t begin = 0;
  uint64_t bytes = 0;
  bool writable = false;

  bool Holds(uintptr_t address) const { return address - begin < bytes; }
};

// The last few that this thread found.
[[gnu::tls_model("initial-exec")]] constinit thread_local std::array<Segment, 4> known_segments;

const Segment* KnownSegment(uintptr_t address) {
  const auto found = std::ranges::find_if(
      known_segments, [address](const Segment& segment) { return segment.Holds(address); });
  return found != known_segments.end() ? &*found : nullptr;
}

bool IsInModule(uintptr_t address) {
  const auto search = [](dl_phdr_info* module, size_t, void* wanted) {
    for (const auto& header : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
      if (header.p_type != PT_LOAD && header.p_type != PT_TLS) continue;
      const Segment segment{header.p_type == PT_LOAD
                                ? module->dlpi_addr + header.p_vaddr
                                : reinterpret_cast<uintptr_t>(module->dlpi_tls_data),
                            header.p_memsz, (header.p_flags & PF_W) != 0};
      if (segment.begin == 0 || !segment.Holds(reinterpret_cast<uintptr_t>(wanted))) continue;
      std::shift_right(known_segments.begin(), known_segments.end(), 1);
      known_segments[0] = segment;
      return 1;
    }
    return 0;
  };
  return KnownSegment(address) != nullptr ||
         dl_iterate_phdr(search, reinterpret_cast<void*>(address)) != 0;
}

// Whether the address is meant for global memory, rightly or not. If it is not, it belongs to the
// core's own state or the program's variables, or is so wild that the access will crash.
bool IsMeantForGlobalMemory(Core& core, uintptr_t address, bool may_use_host_memory) {
  if (const Segment* segment = KnownSegment(address); segment != nullptr && !segment->writable)
    return false;
  if (core.Owns(address)) return false;
  if (memory::FindRegion(address)) return true;
  if (may_use_host_memory) return memory::IsInHeap(address) && !memory::FindBlock(address);
  return !IsInModule(address) && IsMapped(address);
}

struct PlainAccess {
  const void* pointer;
  uint64_t bytes;
  bool write;
  Manner manner = Manner::kPlain;
};

void Show(Core& core, const PlainAccess& access, uint32_t flags, const void* code) {
  const auto pointer = reinterpret_cast<uintptr_t>(access.pointer);
  if (access.bytes == 0 || core.IsOnStack(pointer)) return;
  CoreMemory& memory = core.memory();
  const abi::Address address = memory.AddressOf(pointer);
  if (address.space != Space::kGlobal && address.space != Space::kUb) {
    Fail(abi::Fault::kBadArgument, "the scalar pipe reaches only GM and UB, not %s",
         NameOf(address.space));
  }
  if (address.space == Space::kGlobal && memory.AllocationBytes(pointer) == 0) {
    const uint64_t below_ub = reinterpret_cast<uintptr_t>(memory.Ub(0)) - pointer;
    if (core.id().kind == abi::CoreKind::kVector && below_ub <= GuardedMapping::kGuardBytes)
      Fail(abi::Fault::kOutOfBounds, "it lies %d bytes before the start of UB", below_ub);
    const bool may_use_host_memory =
        (flags & abi::kPlainMayUseHostMemory) != 0 || memory.host_memory_is_global();
    if (!IsMeantForGlobalMemory(core, pointer, may_use_host_memory)) return;
  }
  memory.Check("it", Footprint(address, access.bytes), 1);
  if (address.space == Space::kUb && core.in_vector_function())
    return isa::ObservePlainVectorAccess(core, Footprint(address, access.bytes), access.write);
  const PointerAccess shown{address, access.bytes, access.write, reinterpret_cast<uintptr_t>(code),
                            access.manner};
  core.Notify([&](Observer& observer) { observer.OnPointerAccess(core, shown); });
}

// A twin's function that the host has been handed may run outside any kernel.
[[gnu::always_inline]] inline void Announce(const char* call, const PlainAccess& access,
                                            uint32_t flags) {
  if (Core::Current() == nullptr) return;
  const void* code = __builtin_return_address(0);
  Enter(call, [&](Core& core) { Show(core, access, flags, code); });
}

template <class T>
T Combine(PlainAtomic operation, T old, T operand) {
  switch (operation) {
    case PlainAtomic::kAdd:
      return old + operand;
    case PlainAtomic::kSubtract:
      return old - operand;
    case PlainAtomic::kAnd:
      return old & operand;
    case PlainAtomic::kOr:
      return old | operand;
    case PlainAtomic::kXor:
      return old ^ operand;
    case PlainAtomic::kNand:
      return ~(old & operand);
    default:
      return operand;
  }
}

template <class T>
uint64_t PerformAtomic(void* address, PlainAtomic operation, uint64_t operand, uint64_t desired) {
  const std::atomic_ref word(*static_cast<T*>(address));
  if (operation == PlainAtomic::kCompareAndTell)
    return word.compare_exchange_strong(*reinterpret_cast<T*>(operand), static_cast<T>(desired));
  auto old = static_cast<T>(operand);
  if (operation == PlainAtomic::kCompareValue) {
    word.compare_exchange_strong(old, static_cast<T>(desired));
    return old;
  }
  old = word.load();
  while (operation != PlainAtomic::kLoad &&
         !word.compare_exchange_weak(old, Combine(operation, old, static_cast<T>(operand)))) {
  }
  return old;
}

}  // namespace

void abi::foothill_plain_access(const void* address, size_t bytes, uint32_t flags) {
  const bool write = (flags & kPlainWrite) != 0;
  Announce(write ? "a store" : "a load", {address, bytes, write}, flags);
}

void* abi::foothill_plain_copy(void* to, const void* from, size_t bytes, uint32_t flags) {
  Announce("a load", {from, bytes, false}, flags);
  Announce("a store", {to, bytes, true}, flags);
  return std::memmove(to, from, bytes);
}

void* abi::foothill_plain_fill(void* to, int byte, size_t bytes, uint32_t flags) {
  Announce("a store", {to, bytes, true}, flags);
  return std::memset(to, byte, bytes);
}

uint64_t abi::foothill_plain_atomic(void* address, uint64_t operand, uint64_t desired,
                                    uint32_t flags, uint32_t bytes, PlainAtomic operation) {
  if ((flags & kPlainUnseen) == 0)
    Announce("an atomic", {address, bytes, operation != PlainAtomic::kLoad, Manner::kAtomic},
             flags);
  const auto perform = bytes == 1   ? PerformAtomic<uint8_t>
                       : bytes == 2 ? PerformAtomic<uint16_t>
                       : bytes == 4 ? PerformAtomic<uint32_t>
                                    : PerformAtomic<uint64_t>;
  return perform(address, operation, operand, desired);
}

}  // namespace foothill
