#include "foothill/cce/debug.h"

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "acl_compat/cce/print_format.h"
#include "foothill/cce/assert.h"
#include "runtime/base/names.h"
#include "runtime/core/enter.h"

namespace foothill::cce {
namespace {

// More than this is a mistake, and would only fill the screen or memory.
constexpr uint64_t kMaxDumpElements = uint64_t{1} << 24;

const char* KindOf(const CoreId& id) { return id.kind == abi::CoreKind::kCube ? "AIC" : "AIV"; }
uint32_t IndexOf(const CoreId& id) { return id.block * id.sub_blocks + id.sub_block; }

void WriteAsCore(Core& core, std::string_view text) {
  const CoreId& id = core.id();
  core.console().Write(absl::StrFormat("[%s Block %u/%u] %s", KindOf(id), IndexOf(id),
                                       core.info().blocks * id.sub_blocks, std::string(text)));
}

template <class T>
std::string TextOf(const std::byte* element) {
  T value;
  std::memcpy(&value, element, sizeof(T));
  return std::to_string(std::conditional_t<std::is_integral_v<T>, T, float>(value));
}

struct DumpType {
  const char* name;
  uint64_t bytes;
  std::string (*text_of)(const std::byte*);
};

template <class T>
constexpr DumpType Dumped(const char* name) {
  return {name, sizeof(T), TextOf<T>};
}

// By abi::Type.
constexpr DumpType kDumpTypes[] = {
    {"int4", 1, nullptr},       Dumped<int8_t>("int8"),         Dumped<uint8_t>("uint8"),
    Dumped<int16_t>("int16"),   Dumped<uint16_t>("uint16"),     Dumped<int32_t>("int32"),
    Dumped<uint32_t>("uint32"), Dumped<int64_t>("int64"),       Dumped<uint64_t>("uint64"),
    Dumped<half>("float16"),    Dumped<bfloat16_t>("bfloat16"), Dumped<float>("float32")};
constexpr DumpType kBoolean = {
    "bool", 1, [](const std::byte* element) { return std::to_string(*element != std::byte{0}); }};

const char* PositionOf(abi::Space space) {
  using abi::Space;
  if (space == Space::kGlobal) return "GM";
  if (space == Space::kUb || space == Space::kL1 || space == Space::kL0C) return NameOf(space);
  Fail(abi::Fault::kBadArgument, "the tensor is in %s; this chip dumps only GM, UB, L1 and L0C",
       NameOf(space));
}

void CheckSize(const DumpRequest& request) {
  uint64_t volume = 1;
  for (const uint32_t extent : std::span(request.extents, request.rank)) {
    volume = std::min(volume * extent, kMaxDumpElements + 1);
  }
  if (volume == 0 || std::max<uint64_t>(volume, request.count) > kMaxDumpElements) {
    Fail(abi::Fault::kBadArgument, "a dump and its shape must have from 1 to %u elements",
         kMaxDumpElements);
  }
}

// Where the bytes are, once every pipe is done with them.
const std::byte* Settled(Core& core, abi::Address address, uint64_t bytes, uint32_t alignment) {
  core.pipes().Barrier(abi::Pipe::kAll);
  core.memory().Check("the tensor", Footprint(address, bytes), alignment);
  return core.memory().At(address);
}

std::vector<std::string> TextsOf(const std::byte* data, const DumpType& type, uint32_t count) {
  if (type.text_of == nullptr) Fail(abi::Fault::kBadArgument, "%s cannot be printed", type.name);
  std::vector<std::string> elements(count);
  for (uint32_t i = 0; i < count; ++i) elements[i] = type.text_of(data + i * type.bytes);
  return elements;
}

void DumpOn(Core& core, const DumpRequest& request) {
  const abi::Address address = request.address;
  const char* position = PositionOf(address.space);
  const bool on_chip = address.space != abi::Space::kGlobal;
  // Both kinds of core run the whole of a mix kernel, and each dumps only its own buffers.
  const bool on_vector_core = core.id().kind == abi::CoreKind::kVector;
  if (on_chip && (address.space == abi::Space::kUb) != on_vector_core) return;
  CheckSize(request);
  const DumpType& type = request.boolean ? kBoolean : kDumpTypes[static_cast<int>(request.type)];
  const std::byte* data =
      Settled(core, address, request.count * type.bytes, on_chip ? abi::kBlockBytes : 1);
  core.console().Write(absl::StrFormat(
      "[%s Block %u] DumpTensor: desc=%u, addr=0x%x, data_type=%s, position=%s, dump_size=%u\n%s",
      KindOf(core.id()), IndexOf(core.id()), request.label, address.value, type.name, position,
      request.count,
      FormatElements(TextsOf(data, type, request.count), {request.extents, request.rank})));
}

}  // namespace

void Print(const char* format, const PrintArgument* arguments, size_t count) {
  Enter("printf", [&](Core& core) { WriteAsCore(core, FormatPrint(format, {arguments, count})); });
}

void Dump(const char* call, const DumpRequest& request) {
  Enter(call, [&](Core& core) { DumpOn(core, request); });
}

void DumpRegister(const char* call, const void* elements, uint32_t bytes, abi::Type element,
                  uint32_t label, uint32_t count) {
  Enter(call, [&](Core& core) {
    const DumpType& type = kDumpTypes[static_cast<int>(element)];
    if (count > bytes / type.bytes) {
      Fail(abi::Fault::kBadArgument, "dump_size is %u, but the register has %u elements", count,
           bytes / type.bytes);
    }
    core.console().Write(absl::StrFormat(
        "[%s Block %u] DumpTensor: desc=%u, addr=0x0, data_type=%s, position=REG, dump_size=%u\n%s",
        KindOf(core.id()), IndexOf(core.id()), label, type.name, count,
        FormatElements(TextsOf(static_cast<const std::byte*>(elements), type, count), {})));
  });
}

void PrintBlocks(const char* call, abi::Address address, abi::Type element, uint32_t count) {
  Enter(call, [&](Core& core) {
    const DumpType& type = kDumpTypes[static_cast<int>(element)];
    const std::vector<std::string> elements =
        TextsOf(Settled(core, address, count * type.bytes, 1), type, count);
    std::string text;
    for (uint32_t i = 1; i <= count; ++i) {
      const bool ends_line = i == count || i * type.bytes % abi::kBlockBytes == 0;
      absl::StrAppend(&text, elements[i - 1], ends_line ? "\n" : " ");
    }
    core.console().Write(text);
  });
}

bool SaveBytes(const char* call, abi::Address address, uint32_t bytes, const char* path) {
  return Enter(call, [&](Core& core) {
    const std::byte* data = Settled(core, address, bytes, 1);
    std::FILE* file = std::fopen(path, "wb");
    if (file == nullptr) return false;
    const bool written = std::fwrite(data, 1, bytes, file) == bytes;
    return std::fclose(file) == 0 && written;
  });
}

uint64_t SystemCycle() {
  using Cycles = std::chrono::duration<int64_t, std::ratio<1, 50'000'000>>;
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<Cycles>(now).count();
}

void PrintTimeStamp(uint32_t label) {
  const auto caller = reinterpret_cast<uintptr_t>(__builtin_return_address(0));
  Enter("PrintTimeStamp", [&](Core& core) {
    // The device gives the block's start; the block's first stamp is the nearest that is known.
    static constexpr char kEntryKey = 0;
    auto& entry = *static_cast<uint64_t*>(core.Local(&kEntryKey, sizeof(uint64_t)));
    const uint64_t now = SystemCycle();
    if (entry == 0) entry = now;
    core.console().Write(
        absl::StrFormat("descId is %u, rsv is 0, timeStamp is %u, pcPtr is %u, entry is %u.\n",
                        label, now, caller, entry));
  });
}

void FailAssertion(const char* condition, const char* file, int line, const char* function,
                   const char* format, const PrintArgument* arguments, size_t count) {
  const auto describe = [&] {
    std::string text =
        absl::StrFormat("%s:%d: %s: Assertion `%s' failed.", file, line, function, condition);
    if (*format != '\0') absl::StrAppend(&text, " ", FormatPrint(format, {arguments, count}));
    return text.ends_with('\n') ? text : text + "\n";
  };
  if (Core::Current() == nullptr) {
    std::fputs(describe().c_str(), stderr);
    std::abort();
  }
  Enter("assert", [&](Core& core) {
    WriteAsCore(core, "[ASSERT] " + describe());
    Fail(abi::Fault::kCrash, "`%s' is false", condition);
  });
  __builtin_unreachable();
}

}  // namespace foothill::cce

void foothill_assert_fail(const char* condition, const char* file, unsigned line,
                          const char* function) noexcept {
  foothill::cce::FailAssertion(condition, file, static_cast<int>(line), function);
}
