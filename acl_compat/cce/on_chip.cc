#include "foothill/cce/on_chip.h"

#include "runtime/abi/vector_registers.h"

#include "runtime/base/names.h"

namespace foothill::cce {
namespace {

constexpr const char* kCall = "on-chip variable";

// Where each buffer's lowest variable starts, counted from the end of the buffer.
struct Arenas {
  uint32_t taken[abi::kSpaceCount];
};

// On dav-3510 a load of registers may read on past the variable that lies highest.
uint32_t Capacity(const abi::CoreInfo& core, abi::Space space) {
  const bool has_registers = space == abi::Space::kUb && core.chip->arch == abi::Arch::kDav3510;
  const uint32_t bytes = core.chip->BytesOf(space);
  return has_registers ? bytes - 2 * abi::kVectorRegisterBytes : bytes;
}

uint32_t DynamicBytes(const abi::CoreInfo& core) {
  const uint32_t capacity = Capacity(core, abi::Space::kUb);
  if (core.dynamic_ub_bytes > capacity) {
    abi::Fail(kCall, abi::Fault::kOutOfBounds, "the launch asks for %u bytes of dynamic UB, of %u",
              core.dynamic_ub_bytes, capacity);
  }
  return (core.dynamic_ub_bytes + abi::kBlockBytes - 1) / abi::kBlockBytes * abi::kBlockBytes;
}

}  // namespace

void* PlaceOnChip(abi::Space space, const void* key, const char* name, size_t bytes,
                  size_t alignment) {
  void*& place = *static_cast<void**>(abi::CoreLocal(key, sizeof(void*)));
  if (place != nullptr) return place;
  const abi::CoreInfo& core = abi::CurrentCore();
  auto& arenas = *static_cast<Arenas*>(abi::CoreLocal(&storage_key<Arenas>, sizeof(Arenas)));
  uint32_t& taken = arenas.taken[static_cast<int>(space)];
  if (taken == 0 && space == abi::Space::kUb) taken = DynamicBytes(core);
  const uint32_t capacity = Capacity(core, space);
  if (bytes > capacity - taken) {
    abi::Fail(kCall, abi::Fault::kOutOfBounds, "%s needs %zu bytes of %s, which has %u of %u left",
              name, bytes, NameOf(space), capacity - taken, capacity);
  }
  const auto offset = static_cast<uint32_t>((capacity - taken - bytes) / alignment * alignment);
  taken = capacity - offset;
  place = abi::OnChipPointer(space, offset);
  return place;
}

void* DynamicUbStart() {
  const abi::CoreInfo& core = abi::CurrentCore();
  return abi::OnChipPointer(abi::Space::kUb, Capacity(core, abi::Space::kUb) - DynamicBytes(core));
}

}  // namespace foothill::cce
