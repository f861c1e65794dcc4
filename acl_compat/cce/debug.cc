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

using abi::Type;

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
  std::string (*text_of)(const std::byte*);
};

// By abi::Type.
constexpr DumpType kDumpTypes[] = {{"int4", nullptr},
                                   {"int8", TextOf<int8_t>},
                                   {"uint8", TextOf<uint8_t>},
                                   {"int16", TextOf<int16_t>},
                                   {"uint16", TextOf<uint16_t>},
                                   {"int32", TextOf<int32_t>},
                                   {"uint32", TextOf<uint32_t>},
                                   {"int64", TextOf<int64_t>},
                                   {"uint64", TextOf<uint64_t>},
                                   {"float16", TextOf<half>},
                                   {"bfloat16", TextOf<bfloat16_t>},
                                   {"float32", TextOf<float>}};
constexpr DumpType kBoolean = {
    "bool", [](const std::byte* element) { return std::to_string(*element != std::byte{0}); }};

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

void DumpOn(Core& core, const DumpRequest& request) {
  const abi::Address address = request.address;
  const char* position = PositionOf(address.space);
  const DumpType& type = request.boolean ? kBoolean : kDumpTypes[static_cast<int>(request.type)];
  if (type.text_of == nullptr) Fail(abi::Fault::kBadArgument, "%s cannot be dumped", type.name);
  // Both kinds of core run the whole of a mix kernel, and each dumps only its own buffers.
  const bool on_vector_core = core.id().kind == abi::CoreKind::kVector;
  if (address.space != abi::Space::kGlobal &&
      (address.space == abi::Space::kUb) != on_vector_core) {
    return;
  }
  CheckSize(request);
  const uint64_t width = abi::BitsOf(request.type) / 8;
  core.memory().Check("the tensor", Footprint(address, request.count * width),
                      address.space == abi::Space::kGlobal ? 1 : abi::kBlockBytes);
  std::vector<std::string> elements(request.count);
  for (uint32_t i = 0; i < request.count; ++i) {
    elements[i] = type.text_of(core.memory().At(address) + i * width);
  }
  core.console().Write(absl::StrFormat(
      "[%s Block %u] DumpTensor: desc=%u, addr=0x%x, data_type=%s, position=%s, dump_size=%u\n%s",
      KindOf(core.id()), IndexOf(core.id()), request.label, address.value, type.name, position,
      request.count, FormatElements(elements, {request.extents, request.rank})));
}

}  // namespace

void Print(const char* format, const PrintArgument* arguments, size_t count) {
  Enter("printf", [&](Core& core) { WriteAsCore(core, FormatPrint(format, {arguments, count})); });
}

void Dump(const char* call, const DumpRequest& request) {
  Enter(call, [&](Core& core) {
    core.pipes().Barrier(abi::Pipe::kAll);
    DumpOn(core, request);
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
