// The functions of abi/core.h, abi/buffers.h and abi/registers.h.
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "absl/strings/str_join.h"
#include "runtime/base/names.h"
#include "runtime/core/enter.h"

namespace foothill {

void DieOutsideKernel(const char* call) {
  std::fprintf(stderr,
               "foothill: error: %s is device code, but host code called it; launch the kernel "
               "rather than calling it\n",
               call);
  std::abort();
}

abi::CoreInfo& abi::CurrentCore() {
  static CoreInfo host{.chip = nullptr,
                       .kind = CoreKind::kVector,
                       .block = 0,
                       .blocks = 1,
                       .sub_block = 0,
                       .sub_blocks = 1,
                       .cube_cores = 0,
                       .vector_cores = 1,
                       .dynamic_ub_bytes = 0,
                       .system_workspace = nullptr,
                       .tiling_key = 0,
                       .front_end = {},
                       .checked = false};
  Core* core = Core::Current();
  return core != nullptr ? core->info() : host;
}

void* abi::CoreLocal(const void* key, size_t bytes) {
  return Enter("a block-local variable", [&](Core& core) { return core.Local(key, bytes); });
}

void* abi::OnChipPointer(Space space, uint32_t offset) {
  return Enter("an on-chip pointer",
               [&](Core& core) { return core.memory().ExposePointer(space, offset); });
}

abi::Address abi::AddressOf(const volatile void* pointer) {
  const auto value = reinterpret_cast<uintptr_t>(pointer);
  const Core* core = Core::Current();
  return core != nullptr ? core->memory().AddressOf(value) : Address{Space::kGlobal, value};
}

void abi::CheckRange(const char* call, Address address, uint64_t bytes, uint32_t alignment) {
  Enter(call, [&](Core& core) { core.memory().Check("it", Footprint(address, bytes), alignment); });
}

void abi::NoteBuffer(const char* call, const BufferEvent& event) {
  Enter(call, [&](Core& core) {
    core.Notify([&](Observer& observer) { observer.OnBuffer(core, event); });
  });
}

void abi::Yield() {
  Enter("a poll", [](Core& core) { core.Yield(); });
}

void abi::Fail(const char* call, Fault fault, const char* format, ...) {
  char message[1024];
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(message, sizeof(message), format, arguments);
  va_end(arguments);
  Enter(call, [&](Core&) { foothill::Fail(fault, "%s", message); });
  __builtin_unreachable();
}

void abi::FailOnType(const char* call, Type given, uint32_t accepted) {
  Enter(call, [&](Core& core) {
    std::vector<const char*> names;
    for (int type = 0; type < 32; ++type) {
      if ((accepted >> type & 1) != 0) names.push_back(NameOf(static_cast<Type>(type)));
    }
    foothill::Fail(Fault::kBadArgument, "the element type is %s, but on %s it takes %s",
                   NameOf(given), core.chip().name, absl::StrJoin(names, ", "));
  });
  __builtin_unreachable();
}

void abi::SetRegister(const char* call, Register name, uint64_t value) {
  Enter(call, [&](Core& core) {
    core.registers()[name] = value;
    if (name == Register::kMaskCounts && value != 0) core.NoteMaskCounts();
  });
}

uint64_t abi::GetRegister(const char* call, Register name) {
  return Enter(call, [&](Core& core) { return core.registers()[name]; });
}

}  // namespace foothill
